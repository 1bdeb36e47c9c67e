//! The sizes at which glyphs are rasterised. A *level* is a size in quarters of a pixel to the em.

use crate::layout::glyph_bits;

/// The level for text of this many pixels to the em. `glyph_level` in `shaders/glyph.wgsl` must agree.
///
/// Quarter pixels are exact. Other small sizes take the nearest of 16 steps an octave, and are drawn
/// unscaled. Other large ones take the next of 4 steps an octave, and are shrunk.
pub(crate) fn level_for(px_per_em: f32) -> u32 {
    let quarters =
        (px_per_em * 4.0).clamp(glyph_bits::MIN_LEVEL as f32, glyph_bits::MAX_LEVEL as f32);
    let (nearest, octave) = (|value: f32| (value + (0.5 + 1.0 / 1024.0)).floor(), quarters.log2());
    let level = if (quarters - nearest(quarters)).abs() < 1.0 / 128.0 {
        nearest(quarters)
    } else if quarters < glyph_bits::LARGE_LEVEL as f32 {
        let step = (octave.floor() - 4.0).exp2().max(1.0);
        nearest(quarters / step) * step
    } else {
        let step = (octave.floor() - 2.0).exp2();
        (quarters / step).ceil() * step
    };
    (level as u32).max(glyph_bits::MIN_LEVEL)
}
