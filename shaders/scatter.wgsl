// Writes scattered texels of the heap by drawing a point for each, which WebGL2 can do too.

struct Point {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) texel: vec4u,
}

// The instance number carries the heap's height, which saves a binding.
@vertex
fn vertex(@location(0) address: u32, @location(1) texel: vec4u, @builtin(instance_index) height: u32) -> Point {
    let width = 1u << WIDTH_SHIFT;
    let unit = (vec2f(vec2u(address % width, address / width)) + 0.5) / vec2f(vec2u(width, height));
    return Point(vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0), texel);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4u {
    return point.texel;
}
