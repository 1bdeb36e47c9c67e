// What a material is given. Colours are in the blending space, with straight alpha.

struct Pixel {
    // The drawable's own colour here, and its tint with its opacity.
    color: vec4f,
    tint: vec4f,
    // From 0 to 1 across the frame, glyph or tile; across the whole of a shape, nine-slice or repeat.
    uv: vec2f,
    // In the node's own space, in the world with the depth as z, and in pixels of the target.
    local: vec2f,
    world: vec3f,
    screen: vec2f,
    params: vec4f,
    // The node's time in seconds. It starts again every hour, to stay precise.
    time: f32,
}

// A corner of a quad, before it is displaced.
struct Corner {
    uv: vec2f,
    local: vec2f,
    world: vec3f,
    params: vec4f,
    time: f32,
}

@group(MATERIAL_GROUP) @binding(MATERIAL_FIRST_SAMPLER) var nearest_clamp: sampler;
@group(MATERIAL_GROUP) @binding(MATERIAL_FIRST_SAMPLER + 1u) var nearest_repeat: sampler;
@group(MATERIAL_GROUP) @binding(MATERIAL_FIRST_SAMPLER + 2u) var linear_clamp: sampler;
@group(MATERIAL_GROUP) @binding(MATERIAL_FIRST_SAMPLER + 3u) var linear_repeat: sampler;
