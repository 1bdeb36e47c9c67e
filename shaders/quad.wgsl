// A textured quad, from its place on the screen to its pixels.
//
// Nothing is interpolated. A pixel finds its texel from its own position and the quad's flat corner,
// so a snapped quad shows the same texels wherever it is.

struct Fragment {
    @builtin(position) position: vec4f,
    // From pixels after the corner to texels of the picture.
    @location(0) @interpolate(flat, either) to_texels: vec4f,
    @location(1) @interpolate(flat, either) corner_and_size: vec4f,
    @location(2) @interpolate(flat, either) at: vec2f,
    // The frame's info, the premultiplied tint in four halves, and the stored size.
    @location(3) @interpolate(flat, either) packed: vec4u,
    @location(4) @interpolate(flat, either) trim: u32,
    @location(5) @interpolate(flat, either) edges: vec4f,
    @location(6) @interpolate(flat, either) slices: vec4f,
    @location(7) @interpolate(flat, either) across: vec4f,
    @location(8) @interpolate(flat, either) down: vec4f,
    // From pixels to cells, and the cell that this copy of the quad is drawn for.
    @location(9) @interpolate(flat, either) to_cells: vec4f,
    @location(10) @interpolate(flat, either) cell: vec4f,
}

fn no_quad() -> Fragment {
    var out: Fragment;
    out.position = NOWHERE;
    return out;
}

// The unit square's range that is worth rasterising: a trimmed frame's margins are not.
fn stored_range(picture: Picture, placed: Placed, flip: vec2<bool>) -> vec4f {
    if !FINE || !has(picture.info, FRAME_TRIMMED) {
        return vec4f(0.0, 0.0, 1.0, 1.0);
    }
    let margin = 1.0 / picture.size + 2.0 / vec2f(length(placed.axes[0]), length(placed.axes[1]));
    let first = max(picture.trim / picture.size - margin, vec2f(0.0));
    let end = min((picture.trim + picture.stored) / picture.size + margin, vec2f(1.0));
    return vec4f(select(first, 1.0 - end, flip), select(end, 1.0 - first, flip));
}

// The vertex at `unit`, with all that a plain quad's pixels need.
fn quad_vertex(space: Space, shape: Shape, placed: Placed, unit: vec2f, flip: vec2<bool>, picture: Picture, tint: vec4f) -> Fragment {
    let area = placed.axes[0].x * placed.axes[1].y - placed.axes[0].y * placed.axes[1].x;
    if area == 0.0 || tint.a == 0.0 || min(picture.stored.x, picture.stored.y) == 0.0 {
        return no_quad();
    }
    let to_unit = invert(placed.axes);
    let scale = select(picture.size, -picture.size, flip);
    let corner = placed.corner + placed.axes * vec2f(flip) - tie_break(picture.info);
    let color = vec4f(tint.rgb * tint.a, tint.a);

    var out: Fragment;
    out.position = clip_position(placed_point(space, shape, placed, unit));
    out.to_texels = vec4f(to_unit[0] * scale, to_unit[1] * scale);
    out.corner_and_size = vec4f(corner, picture.size);
    out.at = picture.at;
    out.packed = vec4u(picture.info, pack2x16float(color.rg), pack2x16float(color.ba), pack_pair(vec2u(picture.stored)));
    out.trim = pack_pair(vec2u(picture.trim));
    return out;
}

// One axis of a pattern: the texel that a pixel shows, and the part of the picture it is in.
struct Band {
    point: f32,
    low: f32,
    high: f32,
    // Texels shown per texel of a plain quad.
    density: f32,
    // How much of the part's other end a linear filter blends in.
    wrap: f32,
}

// 0, 1 or 2. An empty border holds nothing, not even what lies outside the quad.
fn band_of(unit: f32, edges: vec2f) -> u32 {
    return select(select(1u, 2u, unit >= edges.y && edges.y < 1.0), 0u, unit < edges.x && edges.x > 0.0);
}

fn pick(values: vec3f, index: u32) -> f32 {
    return select(select(values.x, values.y, index == 1u), values.z, index == 2u);
}

fn map_band(unit: f32, band: u32, edges: vec2f, slices: vec2f, size: f32, repeats: f32, phase: f32, endless: bool) -> Band {
    let start = pick(vec3f(0.0, edges), band);
    let low = pick(vec3f(0.0, slices), band);
    let high = pick(vec3f(slices, size), band);
    let count = select(1.0, abs(repeats), band == 1u);
    let rate = count / max(pick(vec3f(edges, 1.0), band) - start, 1e-9);
    let texels = high - low;

    var along = (unit - start) * rate;
    if !endless {
        along = clamp(along, 0.0, count * (1.0 - 1e-6));
    }
    let turn = floor(along + phase);
    var inside = along + phase - turn;
    if repeats < 0.0 && fract(turn * 0.5) != 0.0 {
        inside = 1.0 - inside;
    }
    var wrap = 0.0;
    if FINE && repeats > 0.0 && (endless || min(along, count - along) * texels > 0.5) {
        wrap = max(0.5 - min(inside, 1.0 - inside) * texels, 0.0);
    }
    return Band(low + inside * texels, low, high, rate * texels / size, wrap);
}

fn sample_pattern(in: Fragment, picture: Picture, unit: vec2f, texels_per_px: vec2f) -> vec4f {
    let band = vec2u(band_of(unit.x, in.edges.xz), band_of(unit.y, in.edges.yw));
    let x = map_band(unit.x, band.x, in.edges.xz, in.slices.xz, picture.size.x, pick(in.across.xyz, band.y), in.across.w, has(picture.info, FRAME_ENDLESS_X));
    let y = map_band(unit.y, band.y, in.edges.yw, in.slices.yw, picture.size.y, pick(in.down.xyz, band.x), in.down.w, has(picture.info, FRAME_ENDLESS_Y));
    let point = vec2f(x.point, y.point);
    let low = vec2f(x.low, y.low);
    let high = vec2f(x.high, y.high);
    if any(high <= low) {
        return vec4f();
    }
    let level = level_for(picture, max(texels_per_px.x * x.density, texels_per_px.y * y.density));
    let color = sample_picture(picture, point, low, high, level);
    if !FINE || !has(picture.info, FRAME_LINEAR) || x.wrap + y.wrap == 0.0 {
        return color;
    }
    // The sampler cannot wrap within a frame, so the join between repeats is filtered here.
    let other = low + high - point;
    var sum = color * (1.0 - x.wrap) * (1.0 - y.wrap);
    for (var tap = 1u; tap < 4u; tap++) {
        let weight = select(1.0 - vec2f(x.wrap, y.wrap), vec2f(x.wrap, y.wrap), unit_corner(tap));
        sum += sample_picture(picture, select(point, other, unit_corner(tap)), low, high, level) * weight.x * weight.y;
    }
    return sum;
}

// How much of a pixel a quad with soft edges covers. They fade outward, so that no join opens.
fn soft_coverage(point: vec2f, size: vec2f, texels_per_px: vec2f, alpha: f32, info: u32) -> f32 {
    let size_px = size / texels_per_px;
    let inside_px = min(point, size - point) / texels_per_px;
    var coverage = saturate(inside_px + 1.0);
    // A speck is spread over the pixels around it, or it would twinkle. An opaque one may be part
    // of a solid area, so it keeps its hard edge.
    let speck = select(size_px * saturate(1.0 + inside_px - size_px * 0.5), step(vec2f(-0.01), inside_px), alpha >= 1.0);
    coverage = select(coverage, speck, size_px < vec2f(1.0));
    coverage = select(coverage, vec2f(1.0), vec2(has(info, FRAME_ENDLESS_X), has(info, FRAME_ENDLESS_Y)));
    return coverage.x * coverage.y;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let info = in.packed.x;
    if CELLS && has(info, FRAME_SHARED) {
        if any(floor(as_matrix(in.to_cells) * in.position.xy + in.cell.xy) != in.cell.zw) {
            discard;
        }
    }
    let size = in.corner_and_size.zw;
    let picture = Picture(size, vec2f(unpack_pair(in.trim)), vec2f(unpack_pair(in.packed.w)), in.at, info);
    let point = as_matrix(in.to_texels) * (in.position.xy - in.corner_and_size.xy);
    let texels_per_px = vec2f(length(in.to_texels.xz), length(in.to_texels.yw));

    var color: vec4f;
    if PATTERN && has(info, FRAME_PATTERN) {
        color = sample_pattern(in, picture, point / size, texels_per_px);
    } else {
        color = sample_picture(picture, point, vec2f(), size, level_for(picture, max(texels_per_px.x, texels_per_px.y)));
    }
    if FINE && has(info, FRAME_SOFT_EDGES) {
        color *= soft_coverage(point, size, texels_per_px, color.a, info);
    }
    if FRONT_TO_BACK && color.a < 0.5 {
        discard;
    }
    return color * vec4f(unpack2x16float(in.packed.y), unpack2x16float(in.packed.z));
}
