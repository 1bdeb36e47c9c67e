// Lays a picture that was drawn ahead of the pass over the target, pixel for pixel.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) corner: vec2f,
}

// One triangle that covers the viewport. The instance is the picture's top left, made positive.
@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Fragment {
    let position = vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    return Fragment(position, vec2f(vec2u(instance & 0xffffu, instance >> 16u)) - f32(MAX_PICTURE_SIDE));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureLoad(picture, vec2u(in.position.xy - in.corner), 0);
}
