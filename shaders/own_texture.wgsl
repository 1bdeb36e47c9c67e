// Sampling for an image with a texture of its own, which may be the game's.

@group(0) @binding(4) var linear_sampler: sampler;
// It comes after a material's group.
@group(1u + u32(MATERIAL)) @binding(0) var own_texture: texture_2d<f32>;

const CONVERTS = (FEATURES & (FEATURE_STRAIGHT | FEATURE_DECODE | FEATURE_ENCODE)) != 0u;

// A texel, premultiplied in the blending space.
fn load_texture(at: vec2i, layer: u32) -> vec4f {
    let texel = textureLoad(own_texture, at, 0);
    if !CONVERTS {
        return texel;
    }
    var color = texel.rgb;
    if !has(FEATURES, FEATURE_STRAIGHT) {
        color /= max(texel.a, 1e-6);
    }
    if has(FEATURES, FEATURE_DECODE) {
        color = decode_srgb(color);
    }
    if has(FEATURES, FEATURE_ENCODE) {
        color = encode_srgb(color);
    }
    return premultiply(vec4f(color, texel.a));
}

fn sample_texture(texel: vec2f, layer: u32, level: f32) -> vec4f {
    let size = vec2i(textureDimensions(own_texture));
    if !CONVERTS {
        return textureSampleLevel(own_texture, linear_sampler, texel / vec2f(size), level);
    }
    // Converted before it is filtered, or clear texels would darken their neighbours.
    let first = vec2i(texel - 0.5);
    let last = min(first + 1, size - 1);
    let weight = fract(texel - 0.5);
    let top = mix(load_texture(first, layer), load_texture(vec2i(last.x, first.y), layer), weight.x);
    let bottom = mix(load_texture(vec2i(first.x, last.y), layer), load_texture(last, layer), weight.x);
    return mix(top, bottom, weight.y);
}
