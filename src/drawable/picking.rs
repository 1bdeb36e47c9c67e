//! How a node answers when something is looked for at a point.

use std::sync::Arc;

use glam::Vec2;

use crate::error::check;
use crate::{Rect, Result};

/// What picking makes of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picking {
    /// Whether the node itself can be found.
    pub own: bool,
    /// Whether its descendants can.
    pub descendants: bool,
    /// Whether it and its descendants hide what lies below them from a pick at a point, even if they
    /// cannot be found themselves.
    pub blocks: bool,
    /// Whether it is reported in place of its descendants, as a button is for its label.
    pub answers: bool,
    /// Texels with less alpha than this, from 0 to 1, are missed. It holds for descendants too.
    pub min_alpha: f32,
}

impl Picking {
    /// Found anywhere in its rectangle.
    pub const NORMAL: Self =
        Self { own: true, descendants: true, blocks: false, answers: false, min_alpha: 0.0 };
    /// Neither it nor its descendants are found.
    pub const IGNORE: Self = Self { own: false, descendants: false, ..Self::NORMAL };
    /// Only its descendants are found.
    pub const IGNORE_SELF: Self = Self { own: false, ..Self::NORMAL };
    /// It is found, and nothing below it is.
    pub const BLOCK: Self = Self { blocks: true, ..Self::NORMAL };
    /// It answers for its descendants.
    pub const GROUP: Self = Self { answers: true, ..Self::NORMAL };
    /// Found only where its image is at least half opaque.
    pub const OPAQUE: Self = Self { min_alpha: 0.5, ..Self::NORMAL };

    pub(crate) fn check(&self) -> Result<()> {
        check::not_negative("the least alpha to pick", &[self.min_alpha])
    }
}

/// Where a node is found, in its own space, in place of what it draws. A container can have one too.
#[derive(Clone, Debug, PartialEq)]
pub enum HitArea {
    /// A rectangle.
    Rect(Rect),
    /// The ellipse that fills a rectangle.
    Ellipse(Rect),
    /// The inside of a closed line, by the even-odd rule.
    Polygon(Arc<[Vec2]>),
}

impl HitArea {
    /// Whether a point is inside.
    pub fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Rect(rect) => rect.contains(point),
            Self::Ellipse(rect) => ((point - rect.center()) / rect.size()).length_squared() <= 0.25,
            Self::Polygon(points) => {
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                let crosses = |(a, b): &(&Vec2, &Vec2)| {
                    (a.y > point.y) != (b.y > point.y)
                        && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                sides.filter(crosses).count() % 2 == 1
            }
        }
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) | Self::Ellipse(rect) => *rect,
            Self::Polygon(points) => {
                let around = points.iter().map(|&point| Rect::from_corners(point, point));
                around.reduce(Rect::union).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0))
            }
        }
    }

    pub(crate) fn check(area: &Option<Self>) -> Result<()> {
        let Some(area) = area else { return Ok(()) };
        if let Self::Polygon(points) = area {
            check::finite("a hit area", bytemuck::cast_slice(points))?;
        }
        check::finite("a hit area", &area.bounds().min.to_array())?;
        check::not_negative("a hit area's size", &area.bounds().size().to_array())
    }
}

impl From<Rect> for HitArea {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}
