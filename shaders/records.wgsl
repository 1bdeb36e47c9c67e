// Draws records in the order of a list. An instance is a block, and its vertices are 64 quads.

// The range of the unit square that covers the viewport.
fn viewport_range(placed: Placed) -> vec4f {
    let to_unit = invert(placed.axes);
    let half_size = view.viewport_size * 0.5;
    let middle = to_unit * (view.viewport_origin + half_size - placed.corner);
    let reach = abs(to_unit[0]) * (half_size.x + 1.0) + abs(to_unit[1]) * (half_size.y + 1.0);
    return vec4f(middle - reach, middle + reach);
}

// Every copy of a record must compute the same cell for a pixel, so this depends only on the list.
fn set_cell(out: ptr<function, Fragment>, header: vec4u) {
    let space = load_space(header.z);
    let size = bitcast<f32>(header.w);
    let to_cells = invert(px_from_row(space)) * (1.0 / size);
    // Counted from a cell near the camera, for precision.
    let near = round(to_cells * (view.focus - local_px(space, vec2f()) - space.exact));
    let near_px = local_px(space, near * size) + space.exact;
    (*out).to_cells = vec4f(to_cells[0], to_cells[1]);
    (*out).cell = vec4f(-(to_cells * near_px), vec2f(bitcast<vec2i>(header.xy)) - near);
    (*out).packed.x |= FRAME_SHARED;
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Fragment {
    let block = heap_word(0u, select(instance, BLOCK_REVERSED - instance, FRONT_TO_BACK));
    if block == 0u {
        return no_quad();
    }
    let word = heap_word(block, select(vertex >> 2u, BLOCK_LEN - 1u - (vertex >> 2u), FRONT_TO_BACK));
    if word == 0u {
        return no_quad();
    }
    let record = word & ~BLOCK_SHARED;
    let first = heap_floats(record);
    let second = heap(record + 1u);
    let flags = second.y;
    var picture = load_picture((flags % MAX_FRAMES) * 2u);
    var space = load_space(second.z & ROW_WORD_ADDRESS);
    var tint = select(space.tint * byte_tint(second.x), vec4f(), has(flags, RECORD_HIDDEN));

    let anchor = vec2f((vec2u(flags, flags >> 2u) >> vec2u(RECORD_ANCHOR_SHIFT)) & vec2u(3u)) * 0.5;
    var shape = Shape(first.xy, -anchor * first.zw, vec2f(first.z, 0.0), vec2f(0.0, first.w));
    var side = second.w & SIDE_ADDRESS;
    if has(second.w, SIDE_SHAPE) {
        let edges = heap_floats(side);
        let rest = heap(side + 1u);
        shape = Shape(first.xy, bitcast<vec2f>(rest.xy), edges.xy, edges.zw);
        if rest.w != 0u {
            picture = crop(picture, vec2f(unpack_pair(rest.z)), vec2f(unpack_pair(rest.w)));
        }
        side += 2u;
    }
    if has(second.w, SIDE_TINT) {
        tint *= wide_tint(heap(side));
        side += 1u;
    }

    var snap = (flags >> RECORD_SNAP_SHIFT) & 3u;
    let is_tile = has(second.z, ROW_WORD_TILE);
    let endless = vec2(PATTERN && has(flags, RECORD_ENDLESS_X), PATTERN && has(flags, RECORD_ENDLESS_Y));
    if is_tile || any(endless) {
        // An endless pattern with a snapped period would drift from the world.
        let interlocks = has(second.z, ROW_WORD_INTERLOCKS);
        snap = tile_snap(&space, snap, interlocks || any(endless));
        picture.info |= select(0u, FRAME_INTERLOCKS, interlocks);
    }
    let placed = place(space, shape, snap);
    let flip = vec2(has(flags, RECORD_FLIP_X), has(flags, RECORD_FLIP_Y));
    let is_pattern = PATTERN && has(second.w, SIDE_PATTERN);

    var range = select(stored_range(picture, placed, flip), vec4f(0.0, 0.0, 1.0, 1.0), is_pattern);
    if FINE && view.soft_edges != 0u {
        let to_unit = invert(placed.axes);
        let px = vec2f(length(vec2f(to_unit[0].x, to_unit[1].x)), length(vec2f(to_unit[0].y, to_unit[1].y)));
        if (!placed.aligned && !is_tile) || max(px.x, px.y) > 1.0 {
            range += vec4f(-px, px);
            picture.info |= FRAME_SOFT_EDGES;
        }
    }
    if has(second.w, SIDE_STRIP) {
        let strip = heap_floats(side).xy;
        range.x = select(max(range.x, strip.x), range.x, strip.x <= 0.0 && strip.y > 0.0);
        range.z = max(range.x, select(min(range.z, strip.y), range.z, strip.y >= 1.0 && strip.x < 1.0));
        side += 1u;
    }
    if any(endless) {
        range = select(range, viewport_range(placed), endless.xyxy);
        picture.info |= select(0u, FRAME_ENDLESS_X, endless.x) | select(0u, FRAME_ENDLESS_Y, endless.y);
    }

    var out = quad_vertex(space, shape, placed, select(range.xy, range.zw, unit_corner(vertex)), flip, picture, tint);
    if is_pattern {
        // The edges are in the picture's direction, and are snapped in the quad's.
        let edges = heap_floats(side);
        let near = inner_edge(space, shape, placed, select(edges.xy, 1.0 - edges.xy, flip));
        let far = inner_edge(space, shape, placed, select(edges.zw, 1.0 - edges.zw, flip));
        out.edges = select(vec4f(near, far), 1.0 - vec4f(near, far), flip.xyxy);
        out.slices = heap_floats(side + 1u);
        out.across = heap_floats(side + 2u);
        out.down = heap_floats(side + 3u);
        out.packed.x |= FRAME_PATTERN;
    }
    if CELLS && has(word, BLOCK_SHARED) {
        set_cell(&out, heap(block + BLOCK_LEN / 4u));
    }
    return out;
}
