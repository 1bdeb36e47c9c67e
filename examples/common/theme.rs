//! The colours and frames that the examples' panels share.

#![allow(dead_code, reason = "each example uses a part of this module")]

use tilestage::formats::atlas::Atlas;
use tilestage::{Color, NineSliceSprite, Node};

use crate::common::Outcome;

pub const CREAM: Color = Color::hex(0xfdf5de);
pub const GOLD: Color = Color::hex(0xf2d36c);
pub const MUTED: Color = Color::hex(0xa9a5bd);
pub const INK: Color = Color::hex(0x2a2238);

/// A frame of the atlas, with its borders two units to the texel.
pub fn frame(ui: &Atlas, name: &str) -> Outcome<Node<NineSliceSprite>> {
    let border = if name.starts_with("panel") { 6.0 } else { 2.0 };
    Ok(NineSliceSprite::new(ui.frame(name)?).borders(border * 2.0))
}
