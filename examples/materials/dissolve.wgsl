// Burns a sprite away, texel by texel, as `params.x` goes from 0 to 1.

struct Look {
    ember: vec3f,
    ember_width: f32,
}

@group(1) @binding(0) var<uniform> look: Look;
@group(1) @binding(1) var noise: texture_2d<f32>;

fn fragment(in: Pixel) -> vec4f {
    let grain = textureSample(noise, nearest_repeat, (in.local + in.params.y) / 32.0).r;
    // From the head down.
    let left = mix(grain, in.uv.y, 0.6) + look.ember_width - in.params.x * (1.0 + look.ember_width);
    let color = in.color * in.tint;
    let glow = 1.0 - saturate(left / look.ember_width);
    return vec4f(mix(color.rgb, look.ember, sqrt(glow)), select(0.0, color.a, left > 0.0));
}
