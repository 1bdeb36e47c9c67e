// Draws far tiles, a quad for each chunk. A pixel looks up the tiles that may cover it.
//
// Chunks side by side share out the pixels, and each also reads its left neighbour, so tiles that
// overlap stay in order across the border.

struct FarFragment {
    @builtin(position) position: vec4f,
    // From pixels after the corner to slots of this chunk.
    @location(0) @interpolate(flat, either) to_slots: vec4f,
    @location(1) @interpolate(flat, either) corner: vec2f,
    @location(2) @interpolate(flat, either) entry: vec4u,
    // The first tile set, the entry's address, and the premultiplied tint in four halves.
    @location(3) @interpolate(flat, either) packed: vec4u,
    // The slots, from a tile's own, that it can cover.
    @location(4) @interpolate(flat, either) spread: vec4f,
    @location(5) @interpolate(flat, either) axes: vec4f,
    @location(6) @interpolate(flat, either) offsets: vec4f,
    @location(7) @interpolate(flat, either) reach: vec4f,
    // The cell's size, and whether tiles interlock.
    @location(8) @interpolate(flat, either) cell: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> FarFragment {
    var out: FarFragment;
    let address = (instance + (vertex >> 2u)) * 2u;
    out.entry = heap(address);
    if out.entry.x == 0u {
        out.position = NOWHERE;
        return out;
    }
    let layer = load_layer(out.entry.z);
    let reach = heap_floats(layer.header + 3u);
    let low = reach.xy + layer.origin + min(layer.odd, vec2f());
    let high = reach.zw + layer.origin + max(layer.odd, vec2f());
    let to_slots = invert(layer.axes);
    let middle = to_slots * (low + high) * 0.5;
    let extent = (abs(to_slots[0]) * (high.x - low.x) + abs(to_slots[1]) * (high.y - low.y)) * 0.5;
    // Tiles that fill their cells span exactly one slot, whatever the division gave.
    out.spread = vec4f(middle - extent, middle + extent);
    out.spread = select(round(out.spread), out.spread, OVERLAP);

    let spills = vec2(!has(out.entry.w, CHUNK_HAS_RIGHT), true);
    let is_end = unit_corner(vertex);
    let first = vec2f(bitcast<vec2i>(heap(address + 1u).xy * CHUNK) - layer.base);
    let extra = select(out.spread.xy, out.spread.zw - 1.0, is_end & spills);
    let px = local_px(layer.space, layer.axes * (first + select(vec2f(), vec2f(f32(CHUNK)), is_end) + extra));
    let is_snapped = layer.snap == SNAP_GEOMETRY;
    out.position = clip_position(select(px + layer.space.exact, rnd(px) + layer.space.snapped, is_snapped));

    // A snapped tile covers the pixels whose centres, less the rounding bias, lie in it unsnapped.
    let shift = select(layer.space.exact - 1.0 / 512.0, layer.space.snapped + 1.0 / 1024.0, is_snapped);
    let from_px = invert(px_from_row(layer.space) * layer.axes);
    let tint = vec4f(layer.space.tint.rgb, 1.0) * layer.space.tint.a;
    out.corner = local_px(layer.space, layer.axes * first) + shift;
    out.to_slots = vec4f(from_px[0], from_px[1]);
    out.packed = vec4u(heap(layer.header + 4u).x, address, pack2x16float(tint.rg), pack2x16float(tint.ba));
    out.axes = vec4f(layer.axes[0], layer.axes[1]);
    out.offsets = vec4f(layer.origin, layer.odd);
    out.reach = reach;
    out.cell = vec3f(layer.cell, f32(layer.interlocks));
    return out;
}

// The colour of a tile at a point of its unit square, for a pixel that spans `blur` of it.
fn tile_color(in: FarFragment, entry: vec4u, index: u32, tile: u32, frame: u32, unit: vec2f, blur: vec2f) -> vec4f {
    var picture = load_picture(frame);
    picture.info |= select(0u, FRAME_INTERLOCKS, OVERLAP && in.cell.z != 0.0);
    let point = select(unit, 1.0 - unit, tile_flips(tile)) * picture.size;
    let level = level_for(picture, max(blur.x * picture.size.x, blur.y * picture.size.y));
    let tint = load_tile_tint(entry, index);
    let color = sample_picture(picture, point, vec2f(), picture.size, level) * vec4f(tint.rgb, 1.0) * tint.a;
    return select(color, vec4f(), picture.stored.x == 0.0);
}

// The layer at a point, in slots, where each tile fills its cell.
fn plain_color(in: FarFragment, point: vec2f, blur: vec2f) -> vec4f {
    let slot = clamp(floor(point - in.spread.xy), vec2f(), vec2f(f32(CHUNK - 1u)));
    let index = u32(slot.y * f32(CHUNK) + slot.x);
    let tile = load_tile(in.entry, index);
    if tile == 0u {
        return vec4f();
    }
    // An axis that is drawn backwards has a spread of -1 to 0.
    let unit = abs(point - slot);
    let frame = tile_address(in.entry.z, in.packed.x, tile);
    return tile_color(in, in.entry, index, tile, frame, select(unit, unit.yx, is_diagonal(tile)), blur);
}

// The same, where tiles may overlap.
fn stacked_color(in: FarFragment, point: vec2f, blur: vec2f) -> vec4f {
    let axes = as_matrix(in.axes);
    let blur_units = max(length(axes[0]) * blur.x, length(axes[1]) * blur.y);
    let leftmost = select(0, -i32(CHUNK), has(in.entry.w, CHUNK_HAS_LEFT));
    let first = max(vec2i(ceil(point - in.spread.zw)), vec2i(leftmost, 0));
    let last = min(vec2i(floor(point - in.spread.xy)), vec2i(i32(CHUNK) - 1));
    var sum = vec4f();
    // Front to back, so that an opaque tile ends the search.
    for (var row = last.y; row >= first.y && sum.a < 1.0; row--) {
        for (var column = last.x; column >= first.x; column--) {
            let local = axes * (point - vec2f(vec2i(column, row))) - in.offsets.xy - in.offsets.zw * f32(row & 1);
            if any(local < in.reach.xy) || any(local > in.reach.zw) {
                continue;
            }
            var entry = in.entry;
            if column < 0 {
                entry = heap(in.packed.y - 2u);
            }
            let index = u32(row) * CHUNK + u32(column + i32(CHUNK)) % CHUNK;
            let tile = load_tile(entry, index);
            if tile == 0u {
                continue;
            }
            let frame = tile_address(entry.z, in.packed.x, tile);
            let shape = tile_shape(tile, frame, vec2f(), in.cell.xy);
            let unit = invert(mat2x2f(shape.across, shape.down)) * (local - shape.origin - shape.step);
            if all(unit >= vec2f()) && all(unit <= vec2f(1.0)) {
                let blur_unit = blur_units / vec2f(length(shape.across), length(shape.down));
                sum += (1.0 - sum.a) * tile_color(in, entry, index, tile, frame, unit, blur_unit);
            }
        }
    }
    return sum;
}

fn layer_color(in: FarFragment, point: vec2f, blur: vec2f) -> vec4f {
    if OVERLAP {
        return stacked_color(in, point, blur);
    }
    return plain_color(in, point, blur);
}

@fragment
fn fragment(in: FarFragment) -> @location(0) vec4f {
    let point = as_matrix(in.to_slots) * (in.position.xy - in.corner);
    let blur = vec2f(length(in.to_slots.xz), length(in.to_slots.yw));
    let tint = vec4f(unpack2x16float(in.packed.z), unpack2x16float(in.packed.w));
    if !has(FEATURES, FEATURE_MIPMAPS) || max(blur.x, blur.y) < 0.5 {
        return layer_color(in, point, blur) * tint;
    }

    // Tiles smaller than a pixel would twinkle as the camera moves. So the layer is sampled at points
    // fixed in the world, a pixel or two apart, and the four around this pixel are blended.
    let spacing = max(exp2(ceil(log2(blur))), vec2f(0.5));
    let lattice = point / spacing - 0.5;
    // The next band blends separately, so at the border this pixel's own coverage is the least.
    let at_border = OVERLAP && (point.y - in.spread.w < spacing.y - 1.0 || point.y - in.spread.y > f32(CHUNK) - spacing.y);
    var sum = vec4f();
    for (var tap = 0u; tap < select(4u, 5u, at_border); tap++) {
        let is_end = unit_corner(tap);
        let weight = select(1.0 - fract(lattice), fract(lattice), is_end);
        // Off the middle of a slot, which on an interlocking grid is the edge of a tile.
        let fixed = (floor(lattice) + vec2f(is_end)) * spacing + spacing * 0.5 + vec2f(0.11, 0.07);
        let color = layer_color(in, select(fixed, point, tap == 4u), blur);
        sum += color * select(weight.x * weight.y, max(color.a - sum.a, 0.0) / max(color.a, 1e-6), tap == 4u);
    }
    return sum * tint;
}
