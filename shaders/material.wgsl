// Runs a material for any program. `material_colors` and `material_step` are written for each
// material, and call its own functions.

const MATERIAL = (FEATURES & FEATURE_MATERIAL) != 0u;

// The drawable that the material is running for: its time, and the picture at this pixel.
var<private> material_time: vec2u;
var<private> material_picture: Picture;

fn frame_size() -> vec2f {
    return vec2f(material_picture.size);
}

fn from_srgb(color: vec4f) -> vec4f {
    return vec4f(select(color.rgb, decode_srgb(color.rgb), view.blends_linear != 0u), color.a);
}

// From 0 to 1 in each period, however long the clock has run.
fn cycle(seconds: f32) -> f32 {
    // 2^32 over the period in microseconds is the rate's high word, and its fraction the low.
    let rate = 4294.967296 / max(seconds, 1e-4);
    return fraction_of(phase_at(material_time, vec2u(u32(fract(rate) * 4294967040.0), u32(rate))));
}

fn seconds_in_hour() -> f32 {
    // 2^64 over an hour in microseconds.
    return fraction_of(phase_at(material_time, vec2u(829128281u, 1u))) * 3600.0;
}

fn straighten(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

// The material's colour for a pixel, premultiplied. `color` is so too, and `tint` is not.
fn run_material(color: vec4f, tint: vec4f, uv: vec2f, places: vec4f, depth: f32, screen: vec2f, params: vec4f) -> vec4f {
    let pixel = Pixel(straighten(color), tint, uv, places.xy, vec3f(places.zw, depth), screen + view.to_target, params, seconds_in_hour());
    let result = material_colors(pixel);
    return premultiply(vec4f(result.rgb, saturate(result.a)));
}
