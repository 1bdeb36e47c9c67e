// Draws far tiles, a quad for each chunk. A pixel looks up the tiles that may cover it.
//
// Chunks side by side share out the pixels, and each can read its neighbours, so tiles that overlap
// stay in order across the border.

struct FarFragment {
    @builtin(position) position: vec4f,
    // In slots of this chunk, from the centre of the first.
    @location(0) point: vec2f,
    // The chunk's tiles with its flags, the first tile set, and the premultiplied tint in four halves.
    @location(1) @interpolate(flat, either) packed: vec4u,
    // The chunk's tints, the layer's header, the chunk's entry, and the row of a clip.
    @location(2) @interpolate(flat, either) addresses: vec4u,
    // `point` again, from pixels after a corner.
    @location(3) @interpolate(flat, either) to_point: vec4f,
    @location(4) @interpolate(flat, either) corner: vec2f,
    // The slots, from a tile's own, that it can cover.
    @location(5) @interpolate(flat, either) spread: vec4f,
    @location(6) @interpolate(flat, either) axes: vec4f,
    @location(7) @interpolate(flat, either) offsets: vec4f,
    @location(8) @interpolate(flat, either) reach: vec4f,
    @location(9) @interpolate(flat, either) cell: vec2f,
}

const MIPMAPS = (FEATURES & FEATURE_MIPMAPS) != 0u;

// Above the address of a chunk's tiles.
const FAR_WIDE = 1u << 26u;
const FAR_TINTED = 1u << 28u;
const FAR_INTERLOCKS = 1u << 29u;
// On an axis that is drawn backwards.
const FAR_BACK_X = 1u << 30u;
const FAR_BACK_Y = 1u << 31u;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> FarFragment {
    var out: FarFragment;
    let address = (instance + (vertex >> 2u)) * 2u;
    let entry = heap(address);
    if entry.x == 0u {
        out.position = NOWHERE;
        return out;
    }
    let layer = load_layer(entry.z);
    let reach = heap_floats(layer.header + 3u);
    let low = reach.xy + layer.origin + min(layer.odd, vec2f());
    let high = reach.zw + layer.origin + max(layer.odd, vec2f());
    let to_slots = invert(layer.axes);
    let middle = to_slots * (low + high) * 0.5;
    let extent = (abs(to_slots[0]) * (high.x - low.x) + abs(to_slots[1]) * (high.y - low.y)) * 0.5;
    // Tiles that fill their cells span exactly one slot, whatever the division gave.
    var spread = vec4f(middle - extent, middle + extent);
    spread = select(round(spread), spread, OVERLAP);

    // With no neighbour to draw them, it draws what its own tiles spill.
    let spills = vec2(!has(entry.w, CHUNK_HAS_RIGHT), heap(address + 1u).w == 0u);
    let is_end = unit_corner(vertex);
    let first = vec2f(bitcast<vec2i>(heap(address + 1u).xy * CHUNK) - layer.base);
    let extra = select(spread.xy, spread.zw - 1.0, is_end & spills);
    var px = local_px(layer.space, layer.axes * (first + select(vec2f(), vec2f(f32(CHUNK)), is_end) + extra));
    let is_rounded = layer.snap == SNAP_GEOMETRY;
    px = round(select(px + layer.space.exact, rnd(px) + layer.space.snapped, is_rounded) * 256.0) / 256.0;
    out.position = clip_position(px);

    // A snapped tile covers the pixels whose centres, less the rounding bias, lie in it unsnapped.
    let shift = select(layer.space.exact - 1.0 / 512.0, layer.space.snapped + 1.0 / 1024.0, is_rounded);
    let to_point = invert(px_from_row(layer.space) * layer.axes);
    let centre = select(spread.xy + 0.5, vec2f(), OVERLAP);
    out.corner = local_px(layer.space, layer.axes * (first + centre)) + shift;
    out.to_point = vec4f(to_point[0], to_point[1]);
    out.point = to_point * (px - out.corner);
    let flags = select(0u, FAR_WIDE, has(entry.w, CHUNK_WIDE))
        | select(0u, FAR_TINTED, entry.y != 0u) | select(0u, FAR_INTERLOCKS, layer.interlocks)
        | select(0u, FAR_BACK_X, layer.axes[0].x < 0.0) | select(0u, FAR_BACK_Y, layer.axes[1].y < 0.0);
    out.packed = vec4u(entry.x | flags, heap(layer.header + 4u).x, pack_color(premultiply(layer.space.tint)));
    out.addresses = vec4u(entry.y, layer.header, address, layer.space.clip);
    out.spread = spread;
    out.axes = vec4f(layer.axes[0], layer.axes[1]);
    out.offsets = vec4f(layer.origin, layer.odd);
    out.reach = reach;
    out.cell = layer.cell;
    return out;
}

fn far_tile_address(in: FarFragment, tile: u32) -> u32 {
    if (tile >> TILE_SET_SHIFT) == 0u {
        return tile_address(0u, in.packed.y, tile);
    }
    return tile_address(in.addresses.y, 0u, tile);
}

// The entry of the chunk that holds a slot, which may be a neighbour. It has no tiles if there is none.
fn chunk_at(in: FarFragment, slot: vec2i) -> vec4u {
    let side = slot >> vec2u(6u);
    if all(side == vec2i()) {
        return vec4u(in.packed.x % FAR_WIDE, in.addresses.x, 0u, select(0u, CHUNK_WIDE, has(in.packed.x, FAR_WIDE)));
    }
    let by_column = beside(above_or_below(in.addresses.z, side.y), side.x);
    if by_column != 0u {
        return heap(by_column);
    }
    return heap(above_or_below(beside(in.addresses.z, side.x), side.y));
}

// These two follow a link from an entry. Address 0 holds zeros, so it leads only to itself.
fn beside(address: u32, side: i32) -> u32 {
    let is_there = side == 0 || has(heap(address).w, select(CHUNK_HAS_LEFT, CHUNK_HAS_RIGHT, side > 0));
    return select(0u, u32(i32(address) + sign(side) * 2), is_there);
}

fn above_or_below(address: u32, side: i32) -> u32 {
    let links = heap(address + 1u);
    return select(select(links.z, links.w, side > 0), address, side == 0);
}

fn index_of(slot: vec2i) -> u32 {
    let inside = bitcast<vec2u>(slot) % CHUNK;
    return inside.y * CHUNK + inside.x;
}

// The colour of a tile at an offset from its centre, in fractions of its size, for a pixel that
// spans `blur` of it.
fn tile_color(in: FarFragment, tile: u32, frame: u32, offset: vec2f, blur: vec2f) -> vec4f {
    var picture = load_picture(frame);
    if picture.stored.x == 0 {
        return vec4f();
    }
    picture.info |= select(0u, FRAME_INTERLOCKS, OVERLAP && has(in.packed.x, FAR_INTERLOCKS));
    let size = vec2f(picture.size);
    let point = (select(offset, -offset, tile_flips(tile)) + 0.5) * size - 0.5;
    return sample_picture(picture, point, vec2i(), picture.size, level_for(picture, max(blur.x * size.x, blur.y * size.y)));
}

// The layer at a point, where each tile fills its cell.
fn plain_color(in: FarFragment, point: vec2f, blur: vec2f) -> vec4f {
    var slot = nearest_int(point);
    let own = clamp(slot, vec2i(), vec2i(i32(CHUNK) - 1));
    // Only a blend of several points reaches into the next chunk.
    var entry = chunk_at(in, select(own, slot, MIPMAPS));
    if !MIPMAPS || entry.x == 0u {
        slot = own;
        entry = chunk_at(in, own);
    }
    let index = index_of(slot);
    let tile = load_tile(entry.x, has(entry.w, CHUNK_WIDE), index);
    if tile == 0u {
        return vec4f();
    }
    var offset = point - vec2f(slot);
    offset = select(offset, -offset, vec2(has(in.packed.x, FAR_BACK_X), has(in.packed.x, FAR_BACK_Y)));
    var color = tile_color(in, tile, far_tile_address(in, tile), select(offset, offset.yx, is_diagonal(tile)), blur);
    if MIPMAPS || has(in.packed.x, FAR_TINTED) {
        color *= premultiply(load_tile_tint(entry.y, index));
    }
    return color;
}

// The same, where tiles may overlap. Here the point is from the corner of the first slot.
fn stacked_color(in: FarFragment, point: vec2f, blur: vec2f) -> vec4f {
    let axes = as_matrix(in.axes);
    let blur_units = max(length(axes[0]) * blur.x, length(axes[1]) * blur.y);
    let first = nearest_int(point - in.spread.zw + 0.499);
    let last = nearest_int(point - in.spread.xy - 0.499);
    var sum = vec4f();
    // Front to back, so that an opaque tile ends the search.
    for (var row = last.y; row >= first.y && sum.a < 1.0; row--) {
        for (var column = last.x; column >= first.x; column--) {
            let local = axes * (point - vec2f(vec2i(column, row))) - in.offsets.xy - select(vec2f(), in.offsets.zw, (row & 1) != 0);
            if any(local < in.reach.xy) || any(local > in.reach.zw) {
                continue;
            }
            let entry = chunk_at(in, vec2i(column, row));
            let index = index_of(vec2i(column, row));
            let tile = select(load_tile(entry.x, has(entry.w, CHUNK_WIDE), index), 0u, entry.x == 0u);
            if tile == 0u {
                continue;
            }
            let frame = far_tile_address(in, tile);
            let shape = tile_shape(tile, frame, vec2f(), in.cell);
            let to_unit = invert(mat2x2f(shape.across, shape.down));
            let offset = to_unit * (local - shape.origin - shape.step) - 0.5;
            if all(abs(offset) <= vec2f(0.5)) {
                let color = tile_color(in, tile, frame, offset, blur_units * (abs(to_unit[0]) + abs(to_unit[1])));
                sum += (1.0 - sum.a) * color * premultiply(load_tile_tint(entry.y, index));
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

// Tiles smaller than a pixel would twinkle as the camera moves. So the layer is sampled at points
// fixed in the world, a pixel or two apart, and the four around this pixel are blended.
fn steady_color(in: FarFragment, point: vec2f, blur: vec2f) -> vec4f {
    let is_fine = max(blur.x, blur.y) < 0.5;
    let spacing = vec2f(vec2u(1u) << vec2u(clamp(ceil(log2(blur)) + 1.0, vec2f(), vec2f(6.0)))) * 0.5;
    let lattice = point / spacing - 0.5;
    var sum = vec4f();
    for (var tap = 0u; tap < select(4u, 1u, is_fine); tap++) {
        let is_end = unit_corner(tap);
        let weight = select(1.0 - fract(lattice), fract(lattice), is_end);
        // Each point is at a place of its own in its square, or it would beat with a regular map.
        let square = floor(lattice) + vec2f(is_end);
        // The places repeat in every chunk, so that neighbours agree.
        let seed = fract(square * spacing / f32(CHUNK)) * f32(CHUNK) / spacing;
        let jitter = fract(seed.yx * seed.yx * vec2f(0.7548777, 0.5698403) + seed * vec2f(0.381966, 0.618034) + 0.3);
        let color = layer_color(in, select((square + jitter) * spacing, point, is_fine), blur);
        sum += color * select(weight.x * weight.y, 1.0, is_fine);
    }
    return sum;
}

@fragment
fn fragment(in: FarFragment) -> @location(0) vec4f {
    var point = in.point;
    if SNAPS {
        point = as_matrix(in.to_point) * (in.position.xy - in.corner);
    }
    var color = unpack_color(in.packed.zw);
    if CLIPS {
        color *= clip_coverage(in.addresses.w, in.position.xy);
    }
    if MIPMAPS {
        return color * steady_color(in, point, vec2f(length(in.to_point.xz), length(in.to_point.yw)));
    }
    return color * layer_color(in, point, vec2f());
}
