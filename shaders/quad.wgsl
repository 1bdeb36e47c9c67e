// A textured quad, from its place on the screen to its pixels.
//
// Reading a varying costs a pixel more than a dozen sums do. So they are packed, and each is read
// only on the path that needs it: a plain sprite reads seven numbers.

struct Fragment {
    @builtin(position) position: vec4f,
    // In texels from the centre of the first; for a pattern, in fractions of the quad.
    @location(0) point: vec2f,
    // The frame's info, where it is in its texture, its stored size, and the row of a clip.
    @location(1) @interpolate(flat, either) frame: vec4u,
    // The premultiplied tint in four halves, then the trim and the whole size.
    @location(2) @interpolate(flat, either) packed: vec4u,
    // `point` again, from pixels after a corner; and the mipmap level.
    @location(3) @interpolate(flat, either) to_point: vec4f,
    @location(4) @interpolate(flat, either) corner: vec3f,
    @location(5) @interpolate(flat, either) edges: vec4f,
    @location(6) @interpolate(flat, either) slices: vec4f,
    @location(7) @interpolate(flat, either) across: vec4f,
    @location(8) @interpolate(flat, either) down: vec4f,
    // From pixels to cells, and the cell that this copy of the quad is drawn for.
    @location(9) @interpolate(flat, either) to_cell: vec4f,
    @location(10) @interpolate(flat, either) cell: vec4f,
}

struct Quad {
    space: Space,
    shape: Shape,
    placed: Placed,
    flip: vec2<bool>,
    picture: Picture,
    // With straight alpha.
    tint: vec4f,
    // The part of the unit square that is rasterised, and the pixels that it must stay within.
    range: vec4f,
    limit: vec4f,
    to_cell: vec4f,
    cell: vec4f,
}

fn no_quad() -> Fragment {
    var out: Fragment;
    out.position = NOWHERE;
    return out;
}

// How far each coordinate moves in one pixel.
fn per_pixel(from_px: mat2x2f) -> vec2f {
    return sqrt(from_px[0] * from_px[0] + from_px[1] * from_px[1]);
}

fn new_quad(space: Space, shape: Shape, snap: u32, flip: vec2<bool>, picture: Picture, tint: vec4f) -> Quad {
    let placed = place(space, shape, snap);
    var range = vec4f(0.0, 0.0, 1.0, 1.0);
    if FINE && has(picture.info, FRAME_TRIMMED) {
        // A trimmed frame's margins are not worth rasterising.
        let margin = 2.0 * per_pixel(invert(placed.axes));
        let first = max(vec2f(picture.trim - 1) / vec2f(picture.size) - margin, vec2f(0.0));
        let end = min(vec2f(picture.trim + picture.stored + 1) / vec2f(picture.size) + margin, vec2f(1.0));
        range = vec4f(select(first, 1.0 - end, flip), select(end, 1.0 - first, flip));
    }
    return Quad(space, shape, placed, flip, picture, tint, range, viewport_rect(), vec4f(), vec4f());
}

fn quad_vertex(quad: Quad, vertex: u32) -> Fragment {
    let axes = quad.placed.axes;
    let picture = quad.picture;
    if axes[0].x * axes[1].y == axes[0].y * axes[1].x || quad.tint.a == 0.0 || min(picture.stored.x, picture.stored.y) == 0 {
        return no_quad();
    }
    var info = picture.info;
    var limit = quad.limit;
    if CLIPS && quad.space.clip != 0u {
        let extent = quad.range.zw - quad.range.xy;
        let bounds = bounds_of(quad.placed.corner + axes * quad.range.xy, mat2x2f(axes[0] * extent.x, axes[1] * extent.y));
        let clipped = clip_bounds(quad.space.clip, bounds, quad.placed.aligned);
        limit = overlap(limit, clipped.rect);
        let left = overlap(limit, bounds);
        if any(left.zw <= left.xy) {
            return no_quad();
        }
        info |= select(0u, FRAME_CLIPPED, clipped.per_pixel);
    }

    // On the rasteriser's own grid, so that `point` is the same wherever the quad is cut.
    let unit = select(quad.range.xy, quad.range.zw, unit_corner(vertex));
    var px = round(placed_point(quad.space, quad.shape, quad.placed, unit) * 256.0) / 256.0;
    px = select(px, min(max(px, limit.xy), max(limit.zw, limit.xy)), quad.placed.aligned);

    let is_pattern = PATTERN && has(info, FRAME_PATTERN);
    let size = select(vec2f(picture.size), vec2f(1.0), is_pattern);
    let scale = select(size, -size, quad.flip);
    let to_unit = invert(axes);
    let to_point = mat2x2f(to_unit[0] * scale, to_unit[1] * scale);
    let corner = quad.placed.corner + axes * vec2f(quad.flip);
    let texels_per_px = per_pixel(to_point);

    // Where texels cover whole pixels, no pixel is near the edge of one, so interpolation is exact too.
    let px_per_texel = abs(vec4f(axes[0] / size.x, axes[1] / size.y));
    if SNAPS && !is_pattern && all(abs(px_per_texel - round(px_per_texel)) < vec4f(1e-5)) && all(corner == round(corner))
        && quad.placed.aligned && !has(info, FRAME_LINEAR) {
        info &= ~FRAME_EXACT;
    }

    var out: Fragment;
    out.position = clip_position(px);
    out.point = to_point * (px - corner + tie_break(info)) - select(0.5, 0.0, is_pattern);
    out.frame = vec4u(info, pack_pair(picture.at), pack_pair(picture.stored), quad.space.clip);
    out.packed = vec4u(pack_color(premultiply(quad.tint)), pack_pair(picture.trim), pack_pair(picture.size));
    out.to_point = vec4f(to_point[0], to_point[1]);
    out.corner = vec3f(corner - tie_break(info), level_for(picture, max(texels_per_px.x, texels_per_px.y)));
    out.to_cell = quad.to_cell;
    out.cell = quad.cell;
    return out;
}

// How much of a pixel a quad with soft edges covers. They fade outward, so that no join opens.
fn soft_coverage(in: Fragment, point: vec2f, size: vec2f, alpha: f32) -> f32 {
    let step_size = per_pixel(as_matrix(in.to_point));
    let size_px = size / step_size;
    let inside_px = min(point, size - point) / step_size;
    var coverage = saturate(inside_px + 1.0);
    // A speck is spread over the pixels around it, or it would twinkle. An opaque one may be part
    // of a solid area, so it keeps its hard edge.
    let speck = select(size_px * saturate(1.0 + inside_px - size_px * 0.5), step(vec2f(-0.01), inside_px), alpha >= 1.0);
    coverage = select(coverage, speck, size_px < vec2f(1.0));
    coverage = select(coverage, vec2f(1.0), vec2(has(in.frame.x, FRAME_ENDLESS_X), has(in.frame.x, FRAME_ENDLESS_Y)));
    return coverage.x * coverage.y;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let info = in.frame.x;
    if CELLS && has(info, FRAME_SHARED) {
        if any(floor(as_matrix(in.to_cell) * in.position.xy + in.cell.xy) != in.cell.zw) {
            discard;
        }
    }
    let stored = unpack_pair(in.frame.z);
    var picture = Picture(stored, vec2i(), stored, unpack_pair(in.frame.y), info);
    if FINE && has(info, FRAME_TRIMMED) {
        picture.trim = unpack_pair(in.packed.z);
        picture.size = unpack_pair(in.packed.w);
    }
    let is_pattern = PATTERN && has(info, FRAME_PATTERN);
    var point: vec2f;
    if SNAPS && has(info, FRAME_EXACT) {
        // From whole pixels and a flat corner, so that a quad shows the same texels wherever it is.
        point = as_matrix(in.to_point) * (in.position.xy - in.corner.xy) - select(0.5, 0.0, is_pattern);
    } else {
        point = in.point;
    }

    var color: vec4f;
    if is_pattern {
        color = sample_pattern(in, picture, point);
    } else if SHAPES && has(info, FRAME_SHAPE) {
        color = sample_figure(in);
    } else if GLYPHS && has(info, FRAME_SCALED_GLYPH | FRAME_DISTANCE) {
        color = sample_glyph(in, picture, point);
    } else {
        color = sample_picture(picture, point, vec2i(), picture.size, select(0.0, in.corner.z, FINE));
    }
    if FINE && has(info, FRAME_SOFT_EDGES) {
        color *= soft_coverage(in, point + select(0.5, 0.0, is_pattern), select(vec2f(picture.size), vec2f(1.0), is_pattern), color.a);
    }
    if CLIPS && has(info, FRAME_CLIPPED) {
        color *= clip_coverage(in.frame.w, in.position.xy);
    }
    if FRONT_TO_BACK && color.a < 0.5 {
        discard;
    }
    return color * unpack_color(in.packed.xy);
}
