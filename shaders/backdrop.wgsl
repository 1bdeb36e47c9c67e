// The blend modes that read what is behind, by the W3C's "Compositing and Blending".

@group(2) @binding(0) var backdrop: texture_2d<f32>;

fn hard_light(back: vec3f, source: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - back) * (1.0 - source), 2.0 * back * source, source <= vec3f(0.5));
}

fn dodge(back: vec3f, source: vec3f) -> vec3f {
    return min(back / max(1.0 - source, vec3f(1e-6)), vec3f(1.0));
}

fn soft_light(back: vec3f, source: vec3f) -> vec3f {
    let lifted = select(sqrt(back), ((16.0 * back - 12.0) * back + 4.0) * back, back <= vec3f(0.25));
    return back + (2.0 * source - 1.0) * select(lifted - back, back * (1.0 - back), source <= vec3f(0.5));
}

// Both colours are straight. Only some formulas mean anything above 1.
fn mixed(mode: u32, bright_back: vec3f, bright_source: vec3f) -> vec3f {
    let back = saturate(bright_back);
    let source = saturate(bright_source);
    switch mode {
        case BLEND_OVERLAY: { return hard_light(source, back); }
        case BLEND_DARKEN: { return min(bright_back, bright_source); }
        case BLEND_LIGHTEN: { return max(bright_back, bright_source); }
        case BLEND_COLORDODGE: { return dodge(back, source); }
        case BLEND_COLORBURN: { return 1.0 - dodge(near_zero(1.0 - back), 1.0 - source); }
        case BLEND_HARDLIGHT: { return hard_light(back, source); }
        case BLEND_SOFTLIGHT: { return soft_light(back, source); }
        case BLEND_DIFFERENCE: { return abs(bright_back - bright_source); }
        default: { return back + source - 2.0 * back * source; }
    }
}

// Dividing out alpha can leave white a hair under 1, which a burn would turn black.
fn near_zero(value: vec3f) -> vec3f {
    return select(value, vec3f(), value < vec3f(1e-5));
}

// The result is then laid over the backdrop in the normal way.
fn mixed_with_backdrop(color: vec4f, in: Laid) -> vec4f {
    let back = textureLoad(backdrop, vec2i(in.position.xy), 0);
    let mix_in = mixed(in.rest.y, back.rgb / max(back.a, 1e-6), color.rgb / max(color.a, 1e-6));
    return vec4f(mix(color.rgb, mix_in * color.a, saturate(back.a)), color.a);
}
