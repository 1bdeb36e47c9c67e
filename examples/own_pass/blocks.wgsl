// Lit boxes. Each instance is one, and its 36 vertices come from their numbers.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec3f,
    @location(1) size: vec3f,
    @location(2) color: vec3f,
) -> Corner {
    var axes = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    var square = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
    let face = index / 6u;
    let side = select(1.0, -1.0, face >= 3u);
    let normal = axes[face % 3u] * side;
    let at = square[index % 6u];
    let unit = normal + axes[(face + 1u) % 3u] * at.x * side + axes[(face + 2u) % 3u] * at.y;

    let sun = max(dot(normal, normalize(vec3f(0.55, 0.8, 0.25))), 0.0);
    let light = vec3f(0.3, 0.33, 0.45) + vec3f(0.85, 0.8, 0.62) * sun;
    return Corner(clip_from_world * vec4f(center + unit * size * 0.5, 1.0), color * light);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1.0);
}
