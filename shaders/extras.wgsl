// What a record has besides its looks, at the end of its side data or ahead of its header.

// Addresses. One that it lacks is 0, where there are only zeros.
struct Extras {
    params: u32,
    // Four texels: its playback and depth; its box or pivot; how it scrolls; how far it is displaced.
    more: u32,
    adds: bool,
}

fn extras_of(second: vec4u) -> Extras {
    let adds = has(second.y, RECORD_ADDS);
    if has(second.z, ROW_WORD_EXTRAS) {
        let params = second.w - SIDE_EXTRAS_TEXELS;
        return Extras(params, params + 1u, adds);
    }
    let params = (second.w & SIDE_ADDRESS) + select(0u, 2u, has(second.w, SIDE_SHAPE)) + u32(has(second.w, SIDE_TINT))
        + u32(has(second.w, SIDE_STRIP)) + select(0u, 4u, has(second.w, SIDE_PATTERN));
    let has_params = has(second.w, SIDE_PARAMS);
    return Extras(select(0u, params, has_params), select(0u, params + u32(has_params), has(second.w, SIDE_MORE)), adds);
}

fn depth_of(extras: Extras) -> f32 {
    return heap_floats(extras.more).w;
}

// What is added has no alpha, so one blend state serves for adding and for covering.
fn blended(color: vec4f, adds: bool) -> vec4f {
    return vec4f(color.rgb, select(color.a, 0.0, adds));
}

// What the blend state takes. To multiply, that is the factor, with the alpha of a shadow as dark.
fn for_blending(color: vec4f) -> vec4f {
    if !has(FEATURES, FEATURE_MULTIPLIES) {
        return color;
    }
    let factor = color.rgb + (1.0 - color.a);
    return vec4f(factor, saturate(1.0 - dot(factor, vec3f(1.0 / 3.0))));
}

// Whether a pixel must leave the target wholly alone, as blending alone would not.
fn is_left_out(alpha: f32, coverage: f32) -> bool {
    return (has(FEATURES, FEATURE_WRITES_DEPTH) && alpha == 0.0) || (has(FEATURES, FEATURE_REPLACES) && coverage == 0.0);
}
