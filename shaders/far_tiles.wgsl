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
    // For each layer from the bottom up, or zeros: its chunk's tiles with flags, and its first tile set.
    @location(10) @interpolate(flat, either) layers: vec4u,
    @location(11) @interpolate(flat, either) sets: vec4u,
    // The address of the texel that names their entries, whether it adds, and its time.
    @location(12) @interpolate(flat, either) context: vec4u,
    // For a material: the point in the layer's space and in the world. It never stacks, so `layers`
    // holds its parameters and `sets` its depth.
    @location(13) places: vec4f,
}

const STACK = (FEATURES & FEATURE_STACK) != 0u;
const MIPMAPS = (FEATURES & FEATURE_MIPMAPS) != 0u;

// Above the address of a chunk's tiles.
const FAR_WIDE = 1u << 26u;
const FAR_TINTED = 1u << 28u;
const FAR_INTERLOCKS = 1u << 29u;
// On an axis that is drawn backwards.
const FAR_BACK_X = 1u << 30u;
const FAR_BACK_Y = 1u << 31u;

fn entries_of(stack: u32) -> vec4u {
    if STACK {
        return heap(stack);
    }
    return vec4u(stack, 0u, 0u, 0u);
}

fn tiles_and_set(address: u32) -> vec2u {
    let entry = heap(address);
    let flags = select(0u, FAR_WIDE, has(entry.w, CHUNK_WIDE)) | select(0u, FAR_TINTED, entry.y != 0u);
    return vec2u(entry.x | flags, heap(entry.z + LAYER_SETS_AT).x);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> FarFragment {
    var out: FarFragment;
    let stack = (instance + (vertex >> 2u)) * 2u;
    let entries = entries_of(stack);
    // Stacked layers are placed alike, so any of them will do.
    let address = max(max(entries.x, entries.y), max(entries.z, entries.w));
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
    let in_row = layer.axes * (first + select(vec2f(), vec2f(f32(CHUNK)), is_end) + extra);
    var px = local_px(layer.space, in_row);
    let is_rounded = layer.snap == SNAP_GEOMETRY;
    px = round(select(px + layer.space.exact, rnd(px) + layer.space.snapped, is_rounded) * 256.0) / 256.0;
    px = select(px, on_sample_grid(px), is_aligned(px_from_row(layer.space) * layer.axes));
    out.position = position_of(layer.space, px, 0.0);
    out.context = vec4u(stack, u32(layer.extras.adds), layer.time);

    // A snapped tile covers the pixels whose centres, less the rounding bias, lie in it unsnapped.
    let shift = select(layer.space.exact - 1.0 / 512.0, layer.space.snapped + 1.0 / 1024.0, is_rounded);
    let to_point = invert(px_from_row(layer.space) * layer.axes);
    let centre = select(spread.xy + 0.5, vec2f(), OVERLAP);
    out.corner = local_px(layer.space, layer.axes * (first + centre)) + shift;
    out.to_point = vec4f(to_point[0], to_point[1]);
    out.point = to_point * (px - out.corner);
    let own = tiles_and_set(address);
    let flags = select(0u, FAR_INTERLOCKS, layer.interlocks)
        | select(0u, FAR_BACK_X, layer.axes[0].x < 0.0) | select(0u, FAR_BACK_Y, layer.axes[1].y < 0.0);
    out.packed = vec4u(own.x | flags, own.y, pack_color(select(blended(premultiply(layer.space.tint), layer.extras.adds), layer.space.tint, MATERIAL)));
    if MATERIAL {
        let world = world_point(layer.space, in_row, 0.0);
        out.places = vec4f(in_row + layer.axes * vec2f(layer.base), world.xy);
        out.layers = heap(layer.extras.params);
        out.sets.x = bitcast<u32>(world.z);
    }
    if STACK {
        let each = array(tiles_and_set(entries.x), tiles_and_set(entries.y), tiles_and_set(entries.z), tiles_and_set(entries.w));
        out.layers = vec4u(each[0].x, each[1].x, each[2].x, each[3].x);
        out.sets = vec4u(each[0].y, each[1].y, each[2].y, each[3].y);
    }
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

var<private> material_uv: vec2f;
// Zero where a tile is only its mean colour.
var<private> texels_from_px: mat2x2f;

fn surface_at(in: Pixel) -> Surface {
    return flat_surface(in, map_normal(in.uv), texels_from_px);
}

// For a material, which runs once on all the tiles at a pixel: the last of them at another `uv`.
fn color_at(uv: vec2f) -> vec4f {
    let color = sample_picture(material_picture, uv * frame_size() - 0.5, vec2i(), material_picture.size, 0.0);
    return select(straighten(color), vec4f(), any(uv < vec2f()) || any(uv > vec2f(1.0)));
}

// The colour of a tile at an offset from its centre, in fractions of its size.
fn tile_color(in: FarFragment, tile: u32, frame: u32, offset: vec2f) -> vec4f {
    var picture = load_picture(frame, in.context.zw);
    picture.info |= select(0u, FRAME_INTERLOCKS, OVERLAP && has(in.packed.x, FAR_INTERLOCKS));
    let uv = select(offset, -offset, tile_flips(tile)) + 0.5;
    if MATERIAL {
        material_picture = picture;
        material_uv = uv;
        let shape = tile_shape(tile, frame, vec2f(), in.cell);
        let size = select(vec2f(picture.size), -vec2f(picture.size), tile_flips(tile));
        texels_from_px = invert(mat2x2f(shape.across / size.x, shape.down / size.y)) * as_matrix(in.axes) * as_matrix(in.to_point);
    }
    let point = uv * vec2f(picture.size) - 0.5;
    return select(sample_picture(picture, point, vec2i(), picture.size, 0.0), vec4f(), picture.stored.x == 0);
}

fn tile_of(layer: u32, index: u32) -> u32 {
    return select(load_tile(layer % FAR_WIDE, has(layer, FAR_WIDE), index), 0u, layer == 0u);
}

// The layers at a point, tinted, where each tile fills its cell.
fn plain_color(in: FarFragment, point: vec2f, tint: vec4f) -> vec4f {
    let slot = clamp(floor(point + 0.5), vec2f(), vec2f(f32(CHUNK - 1u)));
    let index = u32(slot.y * f32(CHUNK) + slot.x);
    let layers = select(vec4u(in.packed.x, 0u, 0u, 0u), in.layers, STACK);
    var tiles = vec4u(tile_of(layers.x, index), 0u, 0u, 0u);
    if STACK {
        tiles = vec4u(tiles.x, tile_of(layers.y, index), tile_of(layers.z, index), tile_of(layers.w, index));
    }
    let offset = select(point - slot, slot - point, vec2(has(in.packed.x, FAR_BACK_X), has(in.packed.x, FAR_BACK_Y)));
    var sum = vec4f();
    // Each pixel starts at its own topmost tile, so neighbours that differ still work in step.
    while sum.a < 1.0 && any(tiles != vec4u()) {
        let top = select(select(0u, 1u, tiles.y != 0u), select(2u, 3u, tiles.w != 0u), (tiles.z | tiles.w) != 0u);
        let tile = component(tiles, top);
        // WebGL2 cannot `select` integers by a vector.
        tiles *= vec4u(vec4u(0u, 1u, 2u, 3u) != vec4u(top));
        var entry = vec4u();
        if (tile >> TILE_SET_SHIFT) != 0u || has(component(layers, top), FAR_TINTED) {
            entry = heap(component(entries_of(in.context.x), top));
        }
        let frame = tile_address(entry.z, select(in.packed.y, component(in.sets, top), STACK), tile);
        let color = tile_color(in, tile, frame, select(offset, offset.yx, is_diagonal(tile)));
        sum += (1.0 - sum.a) * color * tint * premultiply(load_tile_tint(entry.y, index));
    }
    return sum;
}

// The same, where tiles may overlap. Here the point is from the corner of the first slot.
fn overlapped_color(in: FarFragment, point: vec2f) -> vec4f {
    let axes = as_matrix(in.axes);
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
                let color = tile_color(in, tile, frame, offset);
                sum += (1.0 - sum.a) * color * premultiply(load_tile_tint(entry.y, index));
            }
        }
    }
    return sum;
}

// The mean colour of the tile in a slot, times the slots that it covers.
fn mean_color(in: FarFragment, wanted: vec2i, slots_per_area: f32) -> vec4f {
    var slot = wanted;
    var entry = chunk_at(in, slot);
    if !OVERLAP && entry.x == 0u {
        // The quad ends here, so nothing would draw the other half of a fade.
        slot = clamp(slot, vec2i(), vec2i(i32(CHUNK) - 1));
        entry = chunk_at(in, slot);
    }
    let tile = load_tile(entry.x, has(entry.w, CHUNK_WIDE), index_of(slot));
    if tile == 0u || entry.x == 0u {
        return vec4f();
    }
    let frame = far_tile_address(in, tile);
    let picture = load_picture(frame, in.context.zw);
    if MATERIAL {
        material_picture = picture;
        material_uv = vec2f(0.5);
    }
    var color = filter_picture(picture, vec2f(picture.size - 1) * 0.5, vec2i(), picture.size, level_for(picture, 1e4));
    if OVERLAP {
        let size = bitcast<vec4f>(table(frame + 2u)).zw;
        color *= size.x * size.y * slots_per_area;
        // Interlocking ground covers its cell, though its mipmaps make it a little less than half its box.
        color *= select(1.0, 1.3, has(in.packed.x, FAR_INTERLOCKS));
    }
    return select(color / max(color.a, 1.0), vec4f(), picture.stored.x == 0) * premultiply(load_tile_tint(entry.y, index_of(slot)));
}

// With mipmaps, a far tile is just its mean colour. Those would twinkle as the camera moves, so they
// are taken at points fixed in the world, a pixel or two apart, and the four around a pixel are blended.
fn steady_color(in: FarFragment, point: vec2f) -> vec4f {
    let blur = vec2f(length(in.to_point.xz), length(in.to_point.yw));
    let shift = vec2u(clamp(ceil(log2(blur)), vec2f(), vec2f(5.0)));
    let spacing = vec2i(1) << shift;
    let centred = point - select(vec2f(), (in.spread.xy + in.spread.zw) * 0.5, OVERLAP);
    let lattice = (centred + 0.5) / vec2f(spacing) - 0.5;
    let first = floor(lattice);
    let slots_per_area = 1.0 / abs(determinant(as_matrix(in.axes)));
    var sum = vec4f();
    for (var tap = 0u; tap < 4u; tap++) {
        let weight = select(1.0 - (lattice - first), lattice - first, unit_corner(tap));
        let square = (vec2i(first) + vec2i(unit_corner(tap))) << shift;
        // Each point has a slot of its own in its square, or it would beat with a regular map. The
        // choice repeats in every chunk, so that neighbours agree.
        let hash = (index_of(square) + 1u) * 0x9e3779b1u;
        let jitter = vec2i((vec2u(hash, hash * hash) >> vec2u(27u)) >> (5u - shift));
        sum += mean_color(in, square + jitter, slots_per_area) * weight.x * weight.y;
    }
    return sum;
}

@fragment
fn fragment_main(in: FarFragment) -> @location(0) vec4f {
    var point = in.point;
    // A slanted chunk's corners may have been rounded, and then so has what is interpolated.
    if SNAPS || (OVERLAP && !WARPED) {
        point = as_matrix(in.to_point) * (in.position.xy - in.corner);
    }
    var coverage = 1.0;
    if CLIPS {
        coverage = clip_coverage(in.addresses.w, in.position.xy);
    }
    let tint = select(unpack_color(in.packed.zw) * coverage, vec4f(1.0), MATERIAL);
    var color: vec4f;
    if MIPMAPS {
        color = tint * steady_color(in, point);
    } else if OVERLAP {
        color = tint * overlapped_color(in, point);
    } else {
        color = plain_color(in, point, tint);
    }
    let has_tile = material_picture.size.x != 0;
    if MATERIAL {
        material_time = in.context.zw;
        let params = bitcast<vec4f>(in.layers);
        color = run_material(color, unpack_color(in.packed.zw), material_uv, in.places, bitcast<f32>(in.sets.x), in.position.xy, params);
        color = blended(color, in.context.y != 0u) * select(0.0, coverage, has_tile);
    }
    if is_left_out(max(color.a, dot(color.rgb, vec3f(1.0))), color.a) {
        discard;
    }
    return for_blending(color);
}
