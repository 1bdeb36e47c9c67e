//! The bits that Rust writes and the shaders read.
//!
//! All data is 16-byte texels in two integer textures: the assets' table and a scene's heap. The
//! constants here are written into the shaders' source, so the two sides cannot disagree.

use glam::UVec2;

/// Four words: the unit of every address.
pub(crate) type Texel = [u32; 4];

/// Declares constants for Rust, and the same for WGSL under a prefix.
macro_rules! shared {
    ($prefix:literal: $($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u32 = $value;)*
        pub(super) const SHARED: &[(&str, u32)] = &[$((concat!($prefix, stringify!($name)), $name)),*];
    };
}

shared! { "":
    /// A record names its frame in 20 bits.
    MAX_FRAMES = 1 << 20;
    /// Texels of a tile in the table: its frame's two, then offset and size.
    TILE_ENTRY = 4;
    /// The side of a chunk of tiles.
    CHUNK = 64;
}

/// The third word of a frame's entry. Its low bits are the atlas page.
pub(crate) mod frame_flags {
    shared! { "FRAME_":
        LEVEL_SHIFT = 12;
        LINEAR = 1 << 16;
        ROTATED = 1 << 17;
        TRIMMED = 1 << 18;
        OWN_TEXTURE = 1 << 19;
    }
}

/// Two numbers below 65,536 in a word.
#[inline]
pub(crate) fn pack_pair(pair: UVec2) -> u32 {
    pair.x | (pair.y << 16)
}

#[inline]
pub(crate) fn floats(values: [f32; 4]) -> Texel {
    values.map(f32::to_bits)
}

/// A cell of a tile layer. The stored id is one more than the tile's, so that 0 is empty.
pub(crate) mod tile_bits {
    shared! { "TILE_":
        FLIP_X = 1;
        FLIP_Y = 2;
        /// This and the next two are the values of a two-bit field.
        DIAGONAL = 4;
        TURN_60 = 8;
        TURN_120 = 12;
        ID_SHIFT = 4;
        SET_SHIFT = 24;
    }
}
