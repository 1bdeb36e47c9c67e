// The steps of effects. An instance fills one sheet from one or two others. The function that
// does it is named when the source is put together. All colours are premultiplied, in the blending space.

@group(2) @binding(0) var first_page: texture_2d<f32>;

struct Instance {
    // The sheet's corners, in clip space.
    @location(0) place: vec4f,
    // For each input: its corners on its page, and the scale and offset that lead there.
    @location(1) first: vec4f,
    @location(2) to_first: vec4f,
    @location(3) second: vec4f,
    @location(4) to_second: vec4f,
    @location(5) a: vec4f,
    @location(6) b: vec4f,
    @location(7) c: vec4f,
    @location(8) d: vec4f,
    @location(9) e: vec4f,
}

struct Step {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) first: vec4f,
    @location(1) @interpolate(flat, either) to_first: vec4f,
    @location(2) @interpolate(flat, either) second: vec4f,
    @location(3) @interpolate(flat, either) to_second: vec4f,
    @location(4) @interpolate(flat, either) a: vec4f,
    @location(5) @interpolate(flat, either) b: vec4f,
    @location(6) @interpolate(flat, either) c: vec4f,
    @location(7) @interpolate(flat, either) d: vec4f,
    @location(8) @interpolate(flat, either) e: vec4f,
}

@vertex
fn step_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Step {
    let position = vec4f(select(in.place.xy, in.place.zw, unit_corner(index)), 0.0, 1.0);
    return Step(position, in.first, in.to_first, in.second, in.to_second, in.a, in.b, in.c, in.d, in.e);
}

fn first_point(in: Step) -> vec2f {
    return in.position.xy * in.to_first.x + in.to_first.yz;
}

// Outside its sheet an input is clear, whatever its neighbours on the page are.
fn sheet_texel(page: texture_2d<f32>, rect: vec4f, point: vec2f) -> vec4f {
    let inside = clamp(point, rect.xy + 0.5, rect.zw - 0.5);
    return select(vec4f(), textureLoad(page, vec2i(inside), 0), all(abs(point - inside) < vec2f(0.5)));
}

fn sheet_filtered(page: texture_2d<f32>, rect: vec4f, point: vec2f) -> vec4f {
    let inside = clamp(point, rect.xy + 0.5, rect.zw - 0.5);
    let share = saturate(1.0 - abs(point - inside));
    return textureSampleLevel(page, linear_sampler, inside / vec2f(textureDimensions(page)), 0.0) * (share.x * share.y);
}

@fragment
fn step_fragment(in: Step) -> @location(0) vec4f {
    return STEP(in);
}
