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
        pub(crate) const ALL: &[(&str, u32)] = &[$((concat!($prefix, stringify!($name)), $name)),*];
    };
}

shared! { "":
    /// A record names its frame in 20 bits.
    MAX_FRAMES = 1 << 20;
    /// Texels of a tile in the table: its frame's two, then offset and size.
    TILE_ENTRY = 4;
    /// The side of a chunk of tiles.
    CHUNK = 64;
    /// Across a longer frame, interpolation errs enough that where a quad is cut picks its texels.
    MAX_INTERPOLATED_SIDE = 256;
    /// The same for a quad, in units, on a GPU that places vertices coarsely.
    MAX_INTERPOLATED_SIZE = 4096;
}

/// The third word of a frame's entry. Its low bits are the atlas page.
pub(crate) mod frame_flags {
    shared! { "FRAME_":
        LEVEL_SHIFT = 12;
        LINEAR = 1 << 16;
        ROTATED = 1 << 17;
        TRIMMED = 1 << 18;
        OWN_TEXTURE = 1 << 19;
        /// Set by the vertex shader, for the fragment shader.
        INTERLOCKS = 1 << 20;
        /// In the last word of an entry, with the low bits of this one for its normal map.
        NORMALS = 1 << 20;
        /// Neither is in an entry, and a scene cannot hold so many pages.
        GLYPH = 1 << 10;
        SHAPE = 1 << 11;
        SOFT_EDGES = 1 << 21;
        PATTERN = 1 << 22;
        SHARED = 1 << 23;
        ENDLESS_X = 1 << 24;
        ENDLESS_Y = 1 << 25;
        /// A glyph that is filtered, and one that is a distance field.
        SCALED_GLYPH = 1 << 26;
        DISTANCE = 1 << 27;
        /// Its texels are worked out for each pixel, and not interpolated.
        EXACT = 1 << 28;
        CLIPPED = 1 << 29;
        SLICED = 1 << 30;
        REPEATS = 1 << 31;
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

/// A record is two texels: origin and size; then colour, frame and flags, row, and side data.
pub(crate) mod record_bits {
    shared! { "RECORD_":
        /// Two bits: 0 for none, then position and geometry.
        SNAP_SHIFT = 20;
        FLIP_X = 1 << 22;
        FLIP_Y = 1 << 23;
        HIDDEN = 1 << 24;
        /// Two bits for x and two for y, in halves of the size.
        ANCHOR_SHIFT = 25;
        ENDLESS_X = 1 << 29;
        ENDLESS_Y = 1 << 30;
        ADDS = 1 << 31;
    }
}

/// The third word of a record's second texel: the address of its row, and more flags.
pub(crate) mod row_word {
    shared! { "ROW_WORD_":
        ADDRESS = (1 << 26) - 1;
        /// It is a tile, and snaps as one.
        TILE = 1 << 26;
        /// Its grid is not orthogonal, so tiles meet along the edges of their art.
        INTERLOCKS = 1 << 27;
        /// It is a glyph: its side data is its text's header.
        GLYPH = 1 << 28;
        /// It is a piece of a shape: its side data is the shape's header.
        SHAPE = 1 << 29;
        /// That header comes after parameters and more, as in side data.
        EXTRAS = 1 << 30;
        /// Its material moves its corners.
        DISPLACED = 1 << 31;
    }
}

/// Flags of a glyph's record, where a sprite has its anchor; then facts about rasters.
pub(crate) mod glyph_bits {
    shared! { "GLYPH_":
        /// It names a glyph's entry rather than a frame's.
        VECTOR = 1 << 25;
        DISTANCE = 1 << 26;
        /// A distance field whose edge is moved out, as an outline.
        GROWN = 1 << 27;
        /// A glyph's bounds are four signed bytes, in such steps.
        BOUNDS_PER_EM = 8;
        /// Above a raster's page: how many more pictures it has, for fractions of a pixel.
        PHASES_SHIFT = 12;
        /// Sizes of rasters, in quarters of a pixel to the em.
        MIN_LEVEL = 4;
        LARGE_LEVEL = 192;
        MAX_LEVEL = 8192;
    }
}

/// The parts of a shape's header, then the bits that say what it is.
pub(crate) mod shape_bits {
    shared! { "SHAPE_":
        /// The box's size, the border's width and half the stroke's.
        SIZE_AT = 3;
        /// The bits, the address of its path, and the step from its origin to the box's corner.
        BITS_AT = 4;
        /// A rectangle's radii or an arc's directions.
        DETAILS_AT = 5;
        /// A colour, or where a gradient lies.
        FILL_AT = 6;
        BORDER_AT = 7;
        SHADOW_AT = 8;
        SHADOW_COLOR_AT = 9;
        STOPS_AT = 10;
        RECT = 1;
        ELLIPSE = 2;
        ARC = 4;
        POLYLINE = 8;
        POLYGON = 16;
        FLAT_ENDS = 32;
        ROUND_ENDS = 64;
        SQUARE_ENDS = 128;
        LINEAR = 256;
        RADIAL = 512;
        SHADOWED = 1024;
        /// Where a path's items start, and how many of them one pixel may look at.
        PATH_ITEMS = 3;
        MAX_STEPS = 16384;
    }
}

/// The parts of a mesh's header, then the bits that say how it is shaded.
pub(crate) mod mesh_bits {
    shared! { "MESH_":
        /// Three rows, from the geometry's space to the node's.
        TRANSFORM_AT = 3;
        /// Three columns, to the row's space. They end with metalness, roughness and the outline's bias.
        NORMALS_AT = 6;
        /// The addresses of its vertices and edges, the number of vertices, and the bits.
        GEOMETRY_AT = 9;
        COLOR_AT = 10;
        /// With the outline's width.
        EMISSIVE_AT = 11;
        OUTLINE_AT = 12;
        FLAT = 1;
        SHOWS_NORMALS = 2;
        HIDES_BACK = 4;
        REPEATS = 8;
        /// Set by the vertex shader, for a quad of the outline.
        EDGE = 16;
    }
}

/// The last word of a light. One that is of neither kind is directional.
pub(crate) mod light_bits {
    shared! { "LIGHT_":
        ROW = (1 << 26) - 1;
        AMBIENT = 1 << 26;
        POINT = 1 << 27;
    }
}

/// The last word of a record: the address of its side data, and which parts it has, in this order.
pub(crate) mod side_bits {
    shared! { "SIDE_":
        ADDRESS = (1 << 26) - 1;
        /// Two texels: the quad's edges; the step from origin to corner, and the region.
        SHAPE = 1 << 26;
        /// One texel, as in a row: a tint that bytes cannot hold.
        TINT = 1 << 27;
        /// One texel: the strip of the quad's width that is drawn.
        STRIP = 1 << 28;
        /// Four texels: inner edges, slices, repeats across and repeats down.
        PATTERN = 1 << 29;
        /// One texel, for a material.
        PARAMS = 1 << 30;
        /// Four texels, which `shaders/extras.wgsl` lists.
        MORE = 1 << 31;
        /// Those two together, rounded up.
        EXTRAS_TEXELS = 6;
    }
}

/// A row is nine texels: linear part; translation; tint with these flags; snap root, innermost
/// clip, the clip outside its own, and layers; parallax; its clip's rectangle and radii; zoom range,
/// depth and plane; clock.
pub(crate) mod row_bits {
    shared! { "ROW_":
        HIDDEN = 1 << 16;
        IS_ROOT = 1 << 17;
        /// Its translation is then from the origin of the snap root above it.
        UNDER_ROOT = 1 << 18;
        PARALLAX = 1 << 19;
        CLIPPED = 1 << 20;
        CLIP_SNAPS = 1 << 21;
        /// Some views do not show it.
        FILTERED = 1 << 22;
        /// Its size, and its distance from the snap root above it, ignore the view's zoom and rotation.
        FIXED = 1 << 23;
        FIXED_ORIGIN = 1 << 24;
        /// Its time is not the scene's.
        CLOCKED = 1 << 25;
        CLOCK_AT = 8;
    }
}

/// A block is a run of record addresses in painter's order. One more texel follows: the cell that
/// it is for, or else the place and size of its table.
pub(crate) mod block_bits {
    shared! { "BLOCK_":
        LEN = 64;
        /// On an address: the record is in other cells too, so it is cut to this one.
        SHARED = 1 << 31;
        /// A block is drawn front to back by subtracting its place in the table from this.
        REVERSED = 1 << 29;
    }
}

/// A chunk's entry in its band is two texels: tiles, tints, layer and these flags; its position,
/// and the entries above and below it.
pub(crate) mod chunk_bits {
    shared! { "CHUNK_":
        WIDE = 1;
        HAS_LEFT = 2;
        HAS_RIGHT = 4;
    }
}

/// A tile layer's header: its axes; its origin and what odd rows add; its cell, record and these
/// flags; its reach; its offset in its row; and then the addresses of its tile sets.
pub(crate) mod layer_bits {
    shared! { "LAYER_":
        INTERLOCKS = 1;
        HAS_OFFSET = 2;
        OFFSET_AT = 4;
        SETS_AT = 5;
    }
}

/// A clock's rate, and the flags of a timeline.
pub(crate) mod clock_bits {
    shared! { "CLOCK_":
        RATE_SHIFT = 24;
        RATE_ONE = 1 << RATE_SHIFT;
        /// All its steps take the same time.
        EVEN = 1;
        ENDS = 2;
    }
}

/// Where a material's own variables are bound.
pub(crate) mod material_bits {
    shared! { "MATERIAL_":
        GROUP = 1;
        FIRST_SAMPLER = 100;
    }
}

/// What a shader variant can do. Each costs time in every pixel, so a draw asks only for its own.
pub(crate) mod feature {
    shared! { "FEATURE_":
        /// Trimmed and rotated frames, filtering, mipmaps and soft edges.
        FINE = 1;
        PATTERN = 2;
        SNAPS = 4;
        CLIPS = 8;
        SHAPES = 16;
        /// Shapes that are polylines or polygons.
        PATHS = 2048;
        GLYPHS = 32;
        /// Glyphs that are distance fields.
        DISTANCE = 64;
        /// Frames that animate and patterns that scroll.
        ANIMATED = 128;
        /// Meshes that have an outline.
        OUTLINES = 256;
        /// Tiles with slanted edges that must meet.
        INTERLOCKS = 512;
        /// Those of a record's features that a mesh has no use for.
        NOT_OF_MESHES = PATTERN | SHAPES | PATHS | GLYPHS | DISTANCE | INTERLOCKS;
        /// The features up to here are those that a record can ask for.
        OF_RECORDS = (1 << 12) - 1;
        MULTIPLIES = 1 << 15;
        CELLS = 1 << 16;
        OWN_TEXTURE = 1 << 17;
        FRONT_TO_BACK = 1 << 18;
        /// Far tiles that can overlap.
        OVERLAP = 1 << 19;
        /// Far tiles that must not twinkle.
        MIPMAPS = 1 << 20;
        /// What a game's own texture needs, to be premultiplied in the blending space.
        DECODE = 1 << 21;
        ENCODE = 1 << 22;
        STRAIGHT = 1 << 23;
        /// Several far tile layers at once.
        STACK = 1 << 24;
        MATERIAL = 1 << 25;
        SETS_ALPHA = 1 << 26;
        DISPLACES = 1 << 27;
        /// It is under a matrix, or in a view that has one.
        PROJECTED = 1 << 28;
        DEPTH = 1 << 29;
        WRITES_DEPTH = 1 << 30;
        REPLACES = 1 << 31;
    }
}

/// All the constants above, as WGSL.
pub(crate) fn wgsl_constants() -> String {
    let groups = [
        ALL,
        frame_flags::ALL,
        tile_bits::ALL,
        record_bits::ALL,
        row_word::ALL,
        glyph_bits::ALL,
        shape_bits::ALL,
        mesh_bits::ALL,
        light_bits::ALL,
        side_bits::ALL,
        row_bits::ALL,
        block_bits::ALL,
        chunk_bits::ALL,
        layer_bits::ALL,
        clock_bits::ALL,
        material_bits::ALL,
        feature::ALL,
    ];
    as_wgsl(&groups.concat())
}

/// The ones that a material is checked with.
pub(crate) fn material_constants() -> String {
    as_wgsl(material_bits::ALL)
}

fn as_wgsl(constants: &[(&str, u32)]) -> String {
    constants.iter().map(|(name, value)| format!("const {name} = {value}u;\n")).collect()
}
