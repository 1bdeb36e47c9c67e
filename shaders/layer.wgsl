// Reading a tile layer, for both ways of drawing one.

struct Layer {
    header: u32,
    // The steps to the next column and row, where slot (0, 0) is, and what odd rows add.
    axes: mat2x2f,
    origin: vec2f,
    odd: vec2f,
    cell: vec2f,
    interlocks: bool,
    space: Space,
    // The mode that tiles are placed with, and whether any was asked for.
    snap: u32,
    is_snapped: bool,
    // The slot at the origin of `space`.
    base: vec2i,
    extras: Extras,
    time: vec2u,
}

fn load_layer(header: u32) -> Layer {
    let offsets = heap_floats(header + 1u);
    let third = heap(header + 2u);
    let record = heap(third.z + 1u);
    var space = load_space(record.z & ROW_WORD_ADDRESS);
    space.tint *= byte_tint(record.x);
    if has(record.w, SIDE_TINT) {
        space.tint *= wide_tint(heap((record.w & SIDE_ADDRESS) + select(0u, 2u, has(record.w, SIDE_SHAPE))));
    }
    let wanted = select(SNAP_NONE, (record.y >> RECORD_SNAP_SHIFT) & 3u, SNAPS);
    let interlocks = has(third.w, LAYER_INTERLOCKS);
    let snap = tile_snap(&space, wanted, interlocks);
    if has(third.w, LAYER_HAS_OFFSET) {
        let offset = space.linear * heap_floats(header + LAYER_OFFSET_AT).xy;
        space.coarse += offset;
        space.world += offset;
    }

    // Slots are counted in integers from one near the camera, so a far map is as exact as a near one.
    let axes = as_matrix(heap_floats(header));
    let seen = invert(px_from_row(space) * axes) * (view.focus - local_px(space, vec2f()) - space.exact);
    let base = select(round(clamp(seen, vec2f(-2e9), vec2f(2e9)) / 1024.0) * 1024.0, vec2f(), PROJECTED);
    space.coarse += space.linear * (axes * base);
    space.world += space.linear * (axes * base);
    let extras = extras_of(record);
    let time = time_of(record.z & ROW_WORD_ADDRESS, extras.more);
    return Layer(header, axes, offsets.xy, offsets.zw, bitcast<vec2f>(third.xy), interlocks, space, snap, wanted != SNAP_NONE, vec2i(base), extras, time);
}

fn load_tile(tiles: u32, is_wide: bool, index: u32) -> u32 {
    let word = heap_word(tiles, select(index >> 1u, index, is_wide));
    return select((word >> ((index & 1u) * 16u)) & 0xffffu, word, is_wide);
}

fn load_tile_tint(tints: u32, index: u32) -> vec4f {
    if tints == 0u {
        return vec4f(1.0);
    }
    return byte_tint(heap_word(tints, index));
}

// Its entry in the table, or 0 if its set has been freed.
fn tile_address(header: u32, first_set: u32, tile: u32) -> u32 {
    var start = first_set;
    if (tile >> TILE_SET_SHIFT) != 0u {
        start = heap_word(header + LAYER_SETS_AT, tile >> TILE_SET_SHIFT);
    }
    let id = ((tile << (32u - TILE_SET_SHIFT)) >> (32u - TILE_SET_SHIFT + TILE_ID_SHIFT)) - 1u;
    return select(start + id * TILE_ENTRY, 0u, start == 0u);
}

fn is_diagonal(tile: u32) -> bool {
    return (tile & TILE_TURN_120) == TILE_DIAGONAL;
}

// Along the picture's own axes.
fn tile_flips(tile: u32) -> vec2<bool> {
    let flips = vec2(has(tile, TILE_FLIP_X), has(tile, TILE_FLIP_Y));
    return select(flips, flips.yx, is_diagonal(tile));
}

// A tile stands on the bottom left of its cell's box, whose top left is `corner`.
fn tile_shape(tile: u32, address: u32, corner: vec2f, cell: vec2f) -> Shape {
    let geometry = bitcast<vec4f>(table(address + 2u));
    let size = geometry.zw;
    let height = select(size.y, size.x, is_diagonal(tile));
    var shape = Shape(corner + geometry.xy + vec2f(0.0, cell.y - height), vec2f(), vec2f(size.x, 0.0), vec2f(0.0, size.y));
    if is_diagonal(tile) {
        shape.across = shape.across.yx;
        shape.down = shape.down.yx;
    } else if has(tile, TILE_TURN_60) {
        let turn = vec2f(select(0.5, -0.5, has(tile, TILE_DIAGONAL)), 0.8660254);
        shape.across = turn * size.x;
        shape.down = vec2f(-turn.y, turn.x) * size.y;
        shape.step = (size - shape.across - shape.down) * 0.5;
    }
    return shape;
}
