//! Where the hero can walk, from the collision shapes that the tile sets give their tiles.
//!
//! A shape's class is `wall` or `floor`, and higher layers overrule lower ones. So the sea is a
//! wall, the beach is a floor on it, a cliff is a wall on that, and its stairs are a floor again.

use tilestage::formats::tiled::Map;
use tilestage::{IVec2, Rect, Vec2, vec2};

/// The side of the squares that are either solid or not, in map pixels.
const GRAIN: f32 = 2.0;
/// The ground that someone covers, about their position.
const FEET: Rect = Rect::new(-4.0, -2.0, 8.0, 4.0);
/// How far someone steps aside to get round a corner.
const DODGE: u8 = 7;

pub struct Walls {
    size: IVec2,
    solid: Vec<bool>,
}

impl Walls {
    pub fn new(map: &Map) -> Self {
        let size = (map.bounds().max / GRAIN).as_ivec2();
        let mut solid = vec![false; size.element_product() as usize];
        for collider in map.colliders() {
            if let class @ ("wall" | "floor") = collider.object.class.as_str() {
                squares(size, collider.bounds()).for_each(|index| solid[index] = class == "wall");
            }
        }
        Self { size, solid }
    }

    /// Whether someone can stand there.
    pub fn is_free(&self, position: Vec2) -> bool {
        !squares(self.size, FEET.moved(position)).any(|index| self.solid[index])
    }

    /// Where a walk of `step` ends. It goes a pixel at a time, so that no wall is leapt.
    pub fn slide(&self, mut position: Vec2, step: Vec2) -> Vec2 {
        let count = step.length().ceil();
        for _ in 0..count as u32 {
            for part in [vec2(step.x, 0.0) / count, vec2(0.0, step.y) / count] {
                if self.is_free(position + part) {
                    position += part;
                } else if step.x == 0.0 || step.y == 0.0 {
                    position += self.dodge(position, part).unwrap_or_default();
                }
            }
        }
        position
    }

    /// A step to the side, if what is in the way ends close by.
    fn dodge(&self, position: Vec2, step: Vec2) -> Option<Vec2> {
        let mut sides = (1..=DODGE).flat_map(|reach| [(step.perp(), reach), (-step.perp(), reach)]);
        let (side, _) = sides.find(|&(side, reach)| {
            let beyond = position + step + side.normalize() * f32::from(reach);
            self.is_free(beyond) && self.is_free(position + side)
        })?;
        Some(side)
    }
}

/// The indices of the squares that `area` touches, in a grid of `size`.
fn squares(size: IVec2, area: Rect) -> impl Iterator<Item = usize> {
    let min = (area.min / GRAIN).floor().as_ivec2().max(IVec2::ZERO);
    let max = (area.max / GRAIN).ceil().as_ivec2().min(size);
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| (y * size.x + x) as usize))
}
