// Draws near tiles, a quad each. An instance is one row of a band, and runs on across its chunks.

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Fragment {
    let inside = vec2u(vertex >> 2u, instance) % CHUNK;
    let address = (instance / CHUNK + (vertex >> 2u) / CHUNK) * 2u;
    let entry = heap(address);
    let index = inside.y * CHUNK + inside.x;
    let tile = load_tile(entry.x, has(entry.w, CHUNK_WIDE), index);
    if tile == 0u {
        return no_quad();
    }
    let layer = load_layer(entry.z);
    let slot = bitcast<vec2i>(heap(address + 1u).xy * CHUNK + inside);
    let corner = layer.axes * vec2f(slot - layer.base) + layer.origin + layer.odd * f32(slot.y & 1);
    let frame = tile_address(entry.z, heap(entry.z + LAYER_SETS_AT).x, tile);
    let shape = tile_shape(tile, frame, corner, layer.cell);
    var picture = load_picture(frame, layer.time);
    picture.info |= select(0u, FRAME_INTERLOCKS, layer.interlocks) | select(0u, FRAME_EXACT, layer.is_snapped);
    let tint = layer.space.tint * load_tile_tint(entry.y, index);
    var quad = new_quad(layer.space, shape, layer.snap, tile_flips(tile), picture, tint, layer.extras, layer.time);
    quad.local.origin += layer.axes * vec2f(layer.base);
    return quad_vertex(quad, vertex);
}
