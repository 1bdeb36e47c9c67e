// What every program binds, and how it reads the two integer textures. `src/layout.rs` has the bits.

struct View {
    // Zoom, scale factor and rotation: `M` in the snap rule.
    linear: vec4f,
    // A world point near the camera that seldom moves, and the fraction of a pixel in `M * reference`.
    reference: vec2f,
    fraction: vec2f,
    // From the reference point.
    camera: vec2f,
    followed: vec2f,
    // The screen point that the camera looks at.
    focus: vec2f,
    viewport_origin: vec2f,
    viewport_size: vec2f,
    atlas_texel: vec2f,
    // Microseconds: the low word, then the high.
    clock: vec2u,
    blends_linear: u32,
    soft_edges: u32,
    // What undoes zoom and rotation, for nodes that keep their size on the screen.
    unzoom: vec2f,
    zoom: f32,
    layers: u32,
    clip_from_world: mat4x4f,
    // A point, or a direction with a `w` of 0.
    eye: vec4f,
    // Whether that is the game's own matrix.
    projects: u32,
    // For a group's picture: the row of the first clip that waits until it is laid down, or 0; how
    // far it moves what is not snapped; and what takes its pixels to those of the target.
    deferred_clip: u32,
    nudge: vec2f,
    to_target: vec2f,
    // The address of its table of lights, or 0.
    lights: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var heap_texture: texture_2d<u32>;
@group(0) @binding(2) var table_texture: texture_2d<u32>;

const FINE = (FEATURES & FEATURE_FINE) != 0u;
const PATTERN = (FEATURES & FEATURE_PATTERN) != 0u;
const PROJECTED = (FEATURES & FEATURE_PROJECTED) != 0u;
const SNAPS = (FEATURES & FEATURE_SNAPS) != 0u && !PROJECTED;
const CLIPS = (FEATURES & FEATURE_CLIPS) != 0u;
const CELLS = (FEATURES & FEATURE_CELLS) != 0u;
const FRONT_TO_BACK = (FEATURES & FEATURE_FRONT_TO_BACK) != 0u;
const OVERLAP = (FEATURES & FEATURE_OVERLAP) != 0u;

fn texel_at(address: u32) -> vec2u {
    return vec2u(address & ((1u << WIDTH_SHIFT) - 1u), address >> WIDTH_SHIFT);
}

fn heap(address: u32) -> vec4u {
    return textureLoad(heap_texture, texel_at(address), 0);
}

fn heap_floats(address: u32) -> vec4f {
    return bitcast<vec4f>(heap(address));
}

// Selects, since indexing a vector by a variable sends it through memory on some GPUs.
fn component(words: vec4u, index: u32) -> u32 {
    let pair = select(words.xy, words.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

fn heap_word(address: u32, index: u32) -> u32 {
    return component(heap(address + (index >> 2u)), index);
}

fn table(address: u32) -> vec4u {
    return textureLoad(table_texture, texel_at(address), 0);
}

fn has(bits: u32, flag: u32) -> bool {
    return (bits & flag) != 0u;
}

fn unpack_pair(word: u32) -> vec2i {
    return vec2i(vec2u(word & 0xffffu, word >> 16u));
}

fn pack_pair(pair: vec2i) -> u32 {
    return (u32(pair.x) & 0xffffu) | (u32(pair.y) << 16u);
}

fn pack_color(color: vec4f) -> vec2u {
    return vec2u(pack2x16float(color.rg), pack2x16float(color.ba));
}

fn unpack_color(words: vec2u) -> vec4f {
    return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn as_matrix(columns: vec4f) -> mat2x2f {
    return mat2x2f(columns.xy, columns.zw);
}

fn invert(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / (m[0].x * m[1].y - m[1].x * m[0].y));
}

fn clip_position(px: vec2f) -> vec4f {
    let unit = (px - view.viewport_origin) / view.viewport_size;
    return vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0);
}

// Outside the clip volume, so a quad of these is dropped before it is rasterised.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

// The corner of the unit square that a vertex of the shared index buffer stands for.
fn unit_corner(vertex: u32) -> vec2<bool> {
    return vec2(has(vertex, 1u), has(vertex, 2u));
}

fn nearest_int(value: vec2f) -> vec2i {
    return vec2i(floor(value + 0.5));
}

fn decode_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn encode_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

// A straight-alpha tint in the blending space, from sRGB bytes.
fn byte_tint(word: u32) -> vec4f {
    if word == 0xffffffffu {
        return vec4f(1.0);
    }
    let color = vec4f((vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
    return vec4f(select(color.rgb, decode_srgb(color.rgb), view.blends_linear != 0u), color.a);
}

// The same, from half floats for both spaces.
fn wide_tint(words: vec4u) -> vec4f {
    let encoded = unpack_color(words.xy);
    let linear = vec3f(unpack2x16float(words.z), unpack2x16float(words.w).x);
    return vec4f(select(encoded.rgb, linear, view.blends_linear != 0u), encoded.a);
}
