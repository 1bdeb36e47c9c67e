// Sampling for frames that are in the shared atlas.

@group(0) @binding(3) var atlas: texture_2d_array<f32>;
@group(0) @binding(4) var linear_sampler: sampler;

// Nearest filtering samples a texel's centre, so one sampler serves both.
fn sample_texture(texel: vec2f, layer: u32, level: f32) -> vec4f {
    return textureSampleLevel(atlas, linear_sampler, texel * view.atlas_texel, layer, level);
}
