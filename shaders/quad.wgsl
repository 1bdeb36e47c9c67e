// A textured quad, from its place on the screen to its pixels.
//
// Reading a varying costs a pixel more than a dozen sums do. So they are packed, and each is read
// only on the path that needs it: a plain sprite reads seven numbers.

struct Fragment {
    @builtin(position) position: vec4f,
    // In texels from the centre of the first; for a pattern, in fractions of the quad; for a warped
    // quad, in pixels as it was laid out. Then its z in the world.
    @location(0) point: vec3f,
    // The frame's info, where it is in its texture, its stored size, and the row of a clip.
    @location(1) @interpolate(flat, either) frame: vec4u,
    // The tint in four halves, premultiplied unless there is a material; the trim; the whole size.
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
    // For a material: the point in the node's space and in the world, and its parameters.
    @location(11) places: vec4f,
    @location(12) @interpolate(flat, either) params: vec4f,
    // Its time, its frame's entry, and its plane. The top bit says that it adds.
    @location(13) @interpolate(flat, either) context: vec4u,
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
    extras: Extras,
    time: vec2u,
    // For a material: the same quad in the node's space. A glyph or shape is placed from `origin_px`.
    local: Shape,
    origin_px: vec2f,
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

fn new_quad(space: Space, shape: Shape, snap: u32, flip: vec2<bool>, picture: Picture, tint: vec4f, extras: Extras, time: vec2u) -> Quad {
    let placed = place(space, shape, snap);
    var range = vec4f(0.0, 0.0, 1.0, 1.0);
    if FINE && !has(FEATURES, FEATURE_REPLACES | FEATURE_SETS_ALPHA) && has(picture.info, FRAME_TRIMMED) {
        // A trimmed frame's margins are not worth rasterising.
        let margin = 2.0 * per_pixel(invert(placed.axes));
        let first = max(vec2f(picture.trim - 1) / vec2f(picture.size) - margin, vec2f(0.0));
        let end = min(vec2f(picture.trim + picture.stored + 1) / vec2f(picture.size) + margin, vec2f(1.0));
        range = vec4f(select(first, 1.0 - end, flip), select(end, 1.0 - first, flip));
    }
    return Quad(space, shape, placed, flip, picture, tint, range, viewport_rect(), vec4f(), vec4f(), extras, time, shape, vec2f());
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
    px = select(px, on_sample_grid(min(max(px, limit.xy), max(limit.zw, limit.xy))), quad.placed.aligned);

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
    var moved = px;
    out.point = vec3f(select(to_point * (px - corner + tie_break(info)) - select(0.5, 0.0, is_pattern), px, WARPED), 0.0);
    out.context = vec4u(quad.time, picture.entry, quad.space.plane | (u32(quad.extras.adds) << 31u));
    if MATERIAL {
        let within = to_unit * (px - quad.placed.corner);
        let world = world_point(quad.space, shape_point(quad.shape, within), depth_of(quad.extras));
        out.places = vec4f(shape_point(quad.local, within), world.xy);
        out.point.z = world.z;
        out.params = heap_floats(quad.extras.params);
        if DISPLACES {
            material_time = quad.time;
            material_picture = picture;
            let uv = select(within, 1.0 - within, quad.flip);
            let step = material_step(Corner(uv, out.places.xy, world, out.params, seconds_in_hour()));
            moved += axes * (invert(mat2x2f(quad.local.across, quad.local.down)) * step);
        }
    }
    out.position = position_of(quad.space, moved, depth_of(quad.extras));
    out.frame = vec4u(info, pack_pair(picture.at), pack_pair(picture.stored), quad.space.clip);
    out.packed = vec4u(pack_color(select(blended(premultiply(quad.tint), quad.extras.adds), quad.tint, MATERIAL)), pack_pair(picture.trim), pack_pair(picture.size));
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

// The premultiplied colour of a quad of any kind.
fn sample_quad(in: Fragment, picture: Picture, point: vec2f) -> vec4f {
    if PATTERN && has(picture.info, FRAME_PATTERN) {
        return sample_pattern(in, picture, point);
    } else if SHAPES && has(picture.info, FRAME_SHAPE) {
        return sample_figure(in);
    } else if GLYPHS && has(picture.info, FRAME_SCALED_GLYPH | FRAME_DISTANCE) {
        return sample_glyph(in, picture, point);
    }
    return sample_picture(picture, point, vec2i(), picture.size, select(0.0, in.corner.z, FINE));
}

var<private> material_fragment: Fragment;

// For a material: the drawable's own colour at another `uv`. A shape has only the one at this pixel.
fn color_at(uv: vec2f) -> vec4f {
    let point = select(uv * frame_size() - 0.5, uv, PATTERN && has(material_picture.info, FRAME_PATTERN));
    let endless = vec2(has(material_picture.info, FRAME_ENDLESS_X), has(material_picture.info, FRAME_ENDLESS_Y));
    let is_outside = any(((uv < vec2f()) | (uv > vec2f(1.0))) & !endless);
    return select(straighten(sample_quad(material_fragment, material_picture, point)), vec4f(), is_outside);
}

// Texels for each unit of `point`, at the pixel that was last sampled. Only a pattern changes it.
var<private> texels_per_point: vec2f = vec2f(1.0);

fn surface_at(in: Pixel) -> Surface {
    let local = map_normal(in.uv);
    let to_point = as_matrix(material_fragment.to_point);
    return flat_surface(in, local, mat2x2f(to_point[0] * texels_per_point, to_point[1] * texels_per_point));
}

@fragment
fn fragment_main(given: Fragment) -> @location(0) vec4f {
    let info = given.frame.x;
    let screen = given.position.xy;
    var in = given;
    let stored = unpack_pair(in.frame.z);
    var picture = Picture(stored, vec2i(), stored, unpack_pair(in.frame.y), info, in.context.z);
    if WARPED {
        in.position = vec4f(given.point, 1.0);
    }
    if PROJECTED {
        laid_out = given.point.xy;
        own_plane = in.context.w & SIDE_ADDRESS;
        stretch = max(length(dpdx(laid_out)), length(dpdy(laid_out)));
        let texels_per_px = per_pixel(as_matrix(in.to_point));
        in.corner.z = level_for(picture, max(texels_per_px.x, texels_per_px.y));
    }
    if CELLS && has(info, FRAME_SHARED) {
        if is_outside_cell(in.to_cell, in.cell, screen) {
            discard;
        }
    }
    if FINE && has(info, FRAME_TRIMMED) {
        picture.trim = unpack_pair(in.packed.z);
        picture.size = unpack_pair(in.packed.w);
    }
    let is_pattern = PATTERN && has(info, FRAME_PATTERN);
    var point: vec2f;
    if WARPED || (SNAPS && has(info, FRAME_EXACT)) || (FINE && has(info, FRAME_SOFT_EDGES)) {
        // From whole pixels and a flat corner, so that a quad shows the same texels wherever it is.
        point = as_matrix(in.to_point) * (in.position.xy - in.corner.xy) - select(0.5, 0.0, is_pattern);
    } else {
        point = in.point.xy;
    }

    var color = sample_quad(in, picture, point);
    let from_corner = point + select(0.5, 0.0, is_pattern);
    let size = select(vec2f(picture.size), vec2f(1.0), is_pattern);
    var coverage = 1.0;
    if FINE && has(info, FRAME_SOFT_EDGES) {
        coverage = soft_coverage(in, from_corner, size, color.a);
    }
    if CLIPS && has(info, FRAME_CLIPPED) {
        coverage *= clip_coverage(in.frame.w, screen);
    }
    if FRONT_TO_BACK && color.a < 0.5 {
        discard;
    }
    // The quad of a glyph or a shape is no part of its looks.
    let reach = select(coverage, coverage * color.a, has(info, FRAME_GLYPH | FRAME_SHAPE));
    var alpha = color.a;
    if MATERIAL {
        material_time = in.context.xy;
        material_picture = picture;
        material_fragment = in;
        var uv = from_corner / size;
        if SHAPES && has(info, FRAME_SHAPE) {
            uv = figure_uv(in.frame.y, in.places.xy);
        }
        color = run_material(color, unpack_color(in.packed.xy), uv, in.places, given.point.z, screen, in.params);
        alpha = color.a;
        color = blended(color, in.context.w >> 31u != 0u);
    } else {
        color *= unpack_color(in.packed.xy);
    }
    if is_left_out(alpha * coverage, reach) {
        discard;
    }
    return for_blending(color * coverage);
}
