// Sampling for frames that are in the shared atlas.

@group(0) @binding(3) var atlas: texture_2d_array<f32>;
@group(0) @binding(4) var linear_sampler: sampler;

fn load_texture(texel: vec2i, layer: u32) -> vec4f {
    return textureLoad(atlas, texel, layer, 0);
}

fn sample_texture(texel: vec2f, layer: u32, level: f32) -> vec4f {
    return textureSampleLevel(atlas, linear_sampler, texel * view.atlas_texel, layer, level);
}
