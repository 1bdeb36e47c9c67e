// Sampling for an image with a texture of its own, which may be the game's.

@group(0) @binding(4) var linear_sampler: sampler;
@group(1) @binding(0) var own_texture: texture_2d<f32>;

// A texel, premultiplied in the blending space.
fn converted(x: u32, y: u32) -> vec4f {
    let texel = textureLoad(own_texture, vec2u(x, y), 0);
    var color = texel.rgb;
    if !has(FEATURES, FEATURE_STRAIGHT) {
        color /= max(texel.a, 1e-6);
    }
    if has(FEATURES, FEATURE_DECODE) {
        color = decode_srgb(color);
    }
    if has(FEATURES, FEATURE_ENCODE) {
        color = select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
    }
    return vec4f(color * texel.a, texel.a);
}

fn sample_texture(texel: vec2f, layer: u32, level: f32) -> vec4f {
    let size = textureDimensions(own_texture);
    if !has(FEATURES, FEATURE_STRAIGHT | FEATURE_DECODE | FEATURE_ENCODE) {
        return textureSampleLevel(own_texture, linear_sampler, texel / vec2f(size), level);
    }
    // Converted before it is filtered, or clear texels would darken their neighbours.
    let first = vec2u(texel - 0.5);
    let last = min(first + 1u, size - 1u);
    let weight = fract(texel - 0.5);
    let top = mix(converted(first.x, first.y), converted(last.x, first.y), weight.x);
    let bottom = mix(converted(first.x, last.y), converted(last.x, last.y), weight.x);
    return mix(top, bottom, weight.y);
}
