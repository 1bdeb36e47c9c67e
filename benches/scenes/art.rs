//! The generated textures.

use tilestage::{Assets, Frame, Pixels, Result, SheetGrid};

pub const CELLS: SheetGrid = SheetGrid::new(16, 16);

pub fn cell_color(cell: u32, atlas: u32) -> [u8; 4] {
    [40 + 14 * (cell % 16), 40 + 14 * (cell / 16), 40 + (97 * cell + 53 * atlas) % 216, 255]
        .map(|value| value as u8)
}

/// 256 cells of one colour each. Sprites have their corners cut.
pub fn sheet(atlas: u32, cut_corners: bool) -> Pixels {
    let distance = |v: u32| (2 * (v % 16)).abs_diff(15).saturating_sub(8);
    Pixels::from_fn(256, 256, |x, y| {
        let [r, g, b, _] = cell_color(y / 16 * 16 + x / 16, atlas);
        let is_cut = cut_corners && distance(x).pow(2) + distance(y).pow(2) > 64;
        [r, g, b, if is_cut { 0 } else { 255 }]
    })
}

pub fn sprite_frames(assets: &Assets, atlas: u32) -> Result<Vec<Frame>> {
    assets.add_grid(assets.add_image(sheet(atlas, true))?, CELLS)
}
