// Runs a game's material as a step of effects. `a` and `b` lead from the sheet to the node's space
// and the screen, `c` is the group's bounds, `d` its parameters and `e` its time, 16 bits apiece.

var<private> shaded: Step;
var<private> shaded_uv: vec2f;

// Filtered, and clear outside the picture.
fn color_at(uv: vec2f) -> vec4f {
    let away = invert(as_matrix(shaded.a)) * ((uv - shaded_uv) * shaded.c.zw);
    return straighten(sheet_filtered(first_page, shaded.first, first_point(shaded) + away));
}

// A picture has no surface to light.
fn lit(in: Pixel, color: vec3f) -> vec3f {
    return color;
}

fn shade(in: Step) -> vec4f {
    let px = in.position.xy - in.to_second.zw;
    let local = as_matrix(in.a) * px + in.b.xy;
    let time = vec4u(in.e);
    shaded = in;
    shaded_uv = (local - in.c.xy) / in.c.zw;
    material_time = time.xz | (time.yw << vec2u(16u));
    material_picture.size = vec2i(round(in.c.zw));
    let places = vec4f(local, as_matrix(in.second) * local + in.to_second.xy);
    let color = sheet_texel(first_page, in.first, first_point(in));
    return run_material(color, vec4f(1.0), shaded_uv, places, 0.0, px + in.b.zw, in.d);
}
