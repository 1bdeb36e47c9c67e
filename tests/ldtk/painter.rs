//! Paints a level's tiles one pixel at a time, in file order, as the format describes it.

use tilestage::formats::ldtk::Layer;
use tilestage::{Pixels, UVec2, ivec2};

/// A picture in premultiplied floats.
pub struct Painter {
    size: UVec2,
    pixels: Vec<[f32; 4]>,
}

impl Painter {
    pub fn new(size: UVec2) -> Self {
        Self { size, pixels: vec![[0.0; 4]; size.element_product() as usize] }
    }

    /// For tiles as large as their cells.
    pub fn tiles(&mut self, layer: &Layer, sheet: &Pixels) {
        let side = layer.definition.grid_size as i32;
        for tile in &layer.tiles {
            for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
                let from = ivec2(
                    if tile.flip_x { side - 1 - x } else { x },
                    if tile.flip_y { side - 1 - y } else { y },
                );
                // Negative coordinates wrap to ones far outside.
                let from = (tile.source + from).as_uvec2();
                let to = (tile.position + layer.offset + ivec2(x, y)).as_uvec2();
                if let Some(texel) = sheet.get(from.x, from.y).filter(|_| to.cmplt(self.size).all())
                {
                    let alpha = f32::from(texel[3]) / 255.0 * tile.alpha * layer.opacity;
                    let color = [texel[0], texel[1], texel[2], 255].map(f32::from);
                    let pixel = &mut self.pixels[(to.y * self.size.x + to.x) as usize];
                    *pixel = std::array::from_fn(|c| color[c] * alpha + pixel[c] * (1.0 - alpha));
                }
            }
        }
    }

    /// Panics if a premultiplied channel of `picture` is off by more than 3 levels.
    #[track_caller]
    pub fn assert_matches(&self, picture: &Pixels, name: &str) {
        assert_eq!(picture.size(), self.size);
        for ((own, found), index) in self.pixels.iter().zip(picture.texels()).zip(0..) {
            let alpha = f32::from(found[3]) / 255.0;
            let weighed = [found[0], found[1], found[2], 255].map(|c| f32::from(c) * alpha);
            let (x, y) = (index % self.size.x, index / self.size.x);
            let close = own.iter().zip(weighed).all(|(own, found)| (own - found).abs() <= 3.0);
            assert!(close, "{name}: pixel ({x}, {y}) is {weighed:?}, not {own:?}");
        }
    }
}
