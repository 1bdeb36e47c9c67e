// Lays finished pictures over what has been drawn, pixel for pixel, tinted and clipped.

@group(1) @binding(0) var page: texture_2d<f32>;

struct Instance {
    // Its corners, from the viewport's top left.
    @location(0) rect: vec4f,
    @location(1) tint: vec4u,
    // Its top left on its page, the row of the innermost clip, and its blend mode.
    @location(2) rest: vec4u,
    // With `w` at 0, `z` is its depth in the world. Otherwise `xyz` leads from a pixel of the
    // viewport to its value in the depth buffer.
    @location(3) depth: vec4f,
}

struct Laid {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) tint: vec4f,
    @location(1) @interpolate(flat, either) to_page: vec2f,
    // The row of a clip that each pixel must ask, or 0, and the blend mode.
    @location(2) @interpolate(flat, either) rest: vec2u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, in: Instance) -> Laid {
    let rect = in.rect + view.viewport_origin.xyxy;
    let clipped = clip_bounds(in.rest.z, rect, true);
    let seen = overlap(rect, round(clipped.rect));
    let px = select(seen.xy, max(seen.zw, seen.xy), unit_corner(index));
    let unit = (px - view.viewport_origin) / view.viewport_size;
    var z = 0.0;
    if DEPTH {
        let sloping = dot(in.depth.xyz, vec3f(px - view.viewport_origin, 1.0));
        z = select(flat_depth(in.depth.z), within_range(sloping, 1.0), in.depth.w != 0.0);
    }
    return Laid(
        vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, z, 1.0),
        premultiply(wide_tint(in.tint)),
        vec2f(in.rest.xy) - rect.xy,
        vec2u(select(0u, in.rest.z, clipped.per_pixel), in.rest.w),
    );
}

@fragment
fn fragment(in: Laid) -> @location(0) vec4f {
    var color = textureLoad(page, vec2i(in.position.xy + in.to_page), 0);
    if CLIPS && in.rest.x != 0u {
        color *= clip_coverage(in.rest.x, in.position.xy);
    }
    if has(FEATURES, FEATURE_WRITES_DEPTH) {
        if color.a < 0.5 {
            discard;
        }
        return vec4f();
    }
    color *= in.tint;
    if is_left_out(color.a, color.a) {
        discard;
    }
    return for_blending(blended(mixed_with_backdrop(color, in), in.rest.y == BLEND_ADD));
}
