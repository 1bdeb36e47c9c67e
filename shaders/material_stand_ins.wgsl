// The functions that a material may call, for checking it alone. Other files have the real ones.

var<private> stand_in_clock: f32;
var<private> stand_in_lights: f32;

fn color_at(uv: vec2f) -> vec4f { return vec4f(); }
fn frame_size() -> vec2f { return vec2f(); }
fn from_srgb(color: vec4f) -> vec4f { return color; }
fn cycle(seconds: f32) -> f32 { return stand_in_clock; }
fn lit(in: Pixel, color: vec3f) -> vec3f { return color * stand_in_lights; }
