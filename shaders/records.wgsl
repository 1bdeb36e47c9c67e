// Draws records in the order of a list. An instance is a block, and its vertices are 64 quads.

// The range of the unit square that covers the viewport.
fn viewport_range(placed: Placed) -> vec4f {
    let to_unit = invert(placed.axes);
    // A plane has no viewport, so there it is merely long.
    let half_size = select(view.viewport_size * 0.5 + select(0.0, 256.0, DISPLACES), vec2f(32768.0), PROJECTED);
    let middle = to_unit * (select(view.viewport_origin + view.viewport_size * 0.5, vec2f(), PROJECTED) - placed.corner);
    let reach = abs(to_unit[0]) * (half_size.x + 1.0) + abs(to_unit[1]) * (half_size.y + 1.0);
    return vec4f(middle - reach, middle + reach);
}

// Cuts a quad to the cell that this copy of it is drawn for.
fn cut_to_cell(quad: ptr<function, Quad>, footer: vec4u) {
    let cut = cell_cut(footer);
    if cut.aligned && !WARPED {
        (*quad).limit = overlap((*quad).limit, cut.rect);
        if (*quad).placed.aligned {
            return;
        }
    }
    (*quad).to_cell = cut.to_cell;
    (*quad).cell = cut.cell;
    (*quad).picture.info |= FRAME_SHARED;
}

// Gives a glyph or a piece of a shape, once it is placed, its quad in its row's and its node's space.
fn find_headed_shapes(quad: ptr<function, Quad>, header: u32) {
    let row_from_px = invert(px_from_row((*quad).space));
    let step = row_from_px * ((*quad).placed.corner - (*quad).origin_px);
    let axes = row_from_px * (*quad).placed.axes;
    let to_local = invert(as_matrix(heap_floats(header)));
    (*quad).shape = Shape(heap_floats(header + 1u).xy, step, axes[0], axes[1]);
    (*quad).local = Shape(heap_floats((*quad).extras.more + 1u).xy, to_local * step, to_local * axes[0], to_local * axes[1]);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Fragment {
    let link = select(instance, BLOCK_REVERSED - instance, FRONT_TO_BACK);
    let block = heap_word(0u, link);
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
    let extras = extras_of(second);
    let time = time_of(second.z & ROW_WORD_ADDRESS, extras.more);
    var picture = load_picture((flags % MAX_FRAMES) * 2u, time);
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
            picture = crop(picture, unpack_pair(rest.z), unpack_pair(rest.w));
        }
        side += 2u;
    }
    if has(second.w, SIDE_TINT) {
        tint *= wide_tint(heap(side));
        side += 1u;
    }

    let wanted = select(SNAP_NONE, (flags >> RECORD_SNAP_SHIFT) & 3u, SNAPS);
    var snap = wanted;
    let is_tile = has(second.z, ROW_WORD_TILE);
    let endless = vec2(PATTERN && has(flags, RECORD_ENDLESS_X), PATTERN && has(flags, RECORD_ENDLESS_Y));
    if is_tile || any(endless) {
        // An endless pattern with a snapped period would drift from the world.
        let interlocks = has(second.z, ROW_WORD_INTERLOCKS);
        snap = tile_snap(&space, snap, interlocks || any(endless));
        picture.info |= select(0u, FRAME_INTERLOCKS, interlocks);
    }
    let is_long = SNAPS && (any(picture.size > vec2i(i32(MAX_INTERPOLATED_SIDE)))
        || any(abs(vec4f(shape.across, shape.down)) > vec4f(f32(MAX_INTERPOLATED_SIZE))));
    picture.info |= select(0u, FRAME_EXACT, wanted != SNAP_NONE || is_long);
    let flip = vec2(has(flags, RECORD_FLIP_X), has(flags, RECORD_FLIP_Y));
    var quad = new_quad(space, shape, snap, flip, picture, tint, extras, time);
    if GLYPHS && has(second.z, ROW_WORD_GLYPH) {
        place_glyph(&quad, first, second, snap);
    }

    let is_pattern = PATTERN && has(second.w, SIDE_PATTERN);
    if is_pattern {
        quad.range = vec4f(0.0, 0.0, 1.0, 1.0);
        quad.picture.info |= FRAME_PATTERN;
    }
    if FINE && view.soft_edges != 0u {
        let px = per_pixel(invert(quad.placed.axes));
        if (!quad.placed.aligned && !is_tile) || max(px.x, px.y) > 1.0 {
            quad.range += vec4f(-px, px);
            quad.picture.info |= FRAME_SOFT_EDGES;
        }
    }
    let is_figure = SHAPES && has(second.z, ROW_WORD_SHAPE);
    var figure: Figure;
    if is_figure {
        figure = place_figure(&quad, first, second, snap);
    }
    if MATERIAL && has(second.z, ROW_WORD_GLYPH | ROW_WORD_SHAPE) {
        find_headed_shapes(&quad, second.w);
    } else if MATERIAL {
        let box = heap_floats(extras.more + 1u);
        quad.local = Shape(box.xy, vec2f(), vec2f(box.z, 0.0), vec2f(0.0, box.w));
    }
    if has(second.w, SIDE_STRIP) {
        let strip = heap_floats(side).xy;
        quad.range.x = select(max(quad.range.x, strip.x), quad.range.x, strip.x <= 0.0 && strip.y > 0.0);
        quad.range.z = max(quad.range.x, select(min(quad.range.z, strip.y), quad.range.z, strip.y >= 1.0 && strip.x < 1.0));
        side += 1u;
    }
    if any(endless) {
        quad.range = select(quad.range, viewport_range(quad.placed), endless.xyxy);
        quad.picture.info |= select(0u, FRAME_ENDLESS_X, endless.x) | select(0u, FRAME_ENDLESS_Y, endless.y);
    }
    if CELLS && has(word, BLOCK_SHARED) {
        cut_to_cell(&quad, heap(block + BLOCK_LEN / 4u));
    }

    var out = quad_vertex(quad, vertex);
    if is_pattern {
        set_pattern(&out, quad, side);
    }
    if is_figure {
        set_figure(&out, figure);
    }
    if DISTANCE && has(quad.picture.info, FRAME_DISTANCE) {
        out.packed.z = distance_params(first, second, quad.picture);
    }
    if FRONT_TO_BACK {
        // Any one depth would do, but a GPU rejects whole tiles of pixels only if they are clearly behind.
        let footer = heap(block + BLOCK_LEN / 4u);
        out.position.z = 0.99 - 0.98 * f32(link - footer.x) / f32(footer.y);
    }
    return out;
}
