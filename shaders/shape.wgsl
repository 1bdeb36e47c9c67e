// Shapes: each pixel finds its distance from the outline. `src/record/shapes.rs` describes the records.
//
// Points are from the centre of the shape's box. A rectangle's are in pixels along its own axes, so
// that its edges can be snapped. All others are in the shape's units.

const SHAPES = (FEATURES & FEATURE_SHAPES) != 0u;
const PATHS = (FEATURES & FEATURE_PATHS) != 0u;

// What a shape's pixels need, on its way from `place_figure` to the varyings.
struct Figure {
    header: u32,
    // With the number of the piece above them.
    bits: u32,
    // A pixel that is whole if the shape is snapped, and the step from there to the centre.
    anchor: vec2f,
    to_centre: vec2f,
    to_point: mat2x2f,
    half_size: vec2f,
    // A rectangle's alone.
    border: vec2f,
    details: vec4f,
    // Offset, standard deviation and spread.
    shadow: vec4f,
}

// Snaps a rectangle, and turns its lengths into pixels.
fn place_rect(figure: ptr<function, Figure>, space: Space, shape: Shape, size: vec3f, snap: u32, scale: vec2f) {
    var placed = place(space, shape, snap);
    let is_whole = placed.snap == SNAP_GEOMETRY;
    var size_px = size.xy * scale;
    var border = size.z * scale;
    if placed.aligned {
        let to_axes = mat2x2f(round((*figure).to_point[0]), round((*figure).to_point[1]));
        if !is_whole && all((*figure).details == vec4f()) {
            // The pixels whose centres are inside, as for a sprite, so that no join opens. A
            // hairline would vanish, so it fades instead.
            let first = round(placed.corner * 256.0) / 256.0;
            let last = round(placed_point(space, shape, placed, vec2f(1.0)) * 256.0) / 256.0;
            let is_thin = abs(last - first) < vec2f(0.99);
            placed.corner = select(ceil(first - 0.5), first, is_thin);
            size_px = to_axes * (select(ceil(last - 0.5), last, is_thin) - placed.corner);
        } else {
            size_px = to_axes * (placed.axes[0] + placed.axes[1]);
        }
        (*figure).to_point = to_axes;
    }
    let least = min(scale.x, scale.y);
    var shadow = (*figure).shadow * vec4f(scale, least, least);
    if is_whole {
        border = max(rnd(border), sign(border));
        shadow = vec4f(rnd(shadow.xy), shadow.z, rnd(shadow.ww).x);
    }
    (*figure).anchor = placed.corner;
    (*figure).to_centre = size_px * 0.5;
    (*figure).half_size = size_px * 0.5;
    (*figure).border = border;
    (*figure).details *= least;
    (*figure).shadow = shadow;
}

// Gives a quad the place and tint of one piece of a shape.
fn place_figure(quad: ptr<function, Quad>, piece: vec4f, second: vec4u, snap: u32) -> Figure {
    let space = (*quad).space;
    let own = as_matrix(heap_floats(second.w));
    let start = heap_floats(second.w + 1u);
    let size = heap_floats(second.w + SHAPE_SIZE_AT);
    let words = heap(second.w + SHAPE_BITS_AT);
    let linear = px_from_row(space) * own;

    let origin = local_px(space, start.xy);
    (*quad).origin_px = select(rnd(origin) + space.snapped, origin + space.exact, snap == SNAP_NONE);

    var figure: Figure;
    figure.header = second.w;
    figure.bits = words.x | (second.x << 16u);
    figure.to_point = invert(linear);
    figure.details = heap_floats(second.w + SHAPE_DETAILS_AT);
    figure.shadow = heap_floats(second.w + SHAPE_SHADOW_AT);
    let px = per_pixel(figure.to_point);
    var first = piece.xy;
    var last = piece.xy + piece.zw;
    var margin = px;
    if has(words.x, SHAPE_RECT) {
        let shape = Shape(start.xy, own * bitcast<vec2f>(words.zw), own[0] * size.x, own[1] * size.y);
        figure.to_point = mat2x2f(figure.to_point[0] / px, figure.to_point[1] / px);
        place_rect(&figure, space, shape, size.xyz, snap, 1.0 / px);
        first = (first + size.xy * 0.5) / px - figure.half_size;
        last = (last - size.xy * 0.5) / px + figure.half_size;
        margin = vec2f(select(1.0, 2.0, has(words.x, SHAPE_SHADOWED)));
    } else {
        // Only the origin is snapped, so that circles stay round and about one centre.
        figure.anchor = (*quad).origin_px;
        figure.to_centre = start.zw;
        figure.half_size = size.xy * 0.5;
    }

    let to_px = invert(figure.to_point);
    let extent = last - first + 2.0 * margin;
    let corner = figure.anchor + to_px * (figure.to_centre + first - margin);
    let is_flat = !(abs(determinant(linear)) > 1e-30) || min(figure.half_size.x, figure.half_size.y) <= 0.0;
    (*quad).placed = Placed(corner, mat2x2f(to_px[0] * extent.x, to_px[1] * extent.y), SNAP_POSITION, is_aligned(linear));
    (*quad).picture = Picture(vec2i(1), vec2i(), vec2i(1), vec2i(), FRAME_SHAPE, 0u);
    (*quad).range = vec4f(0.0, 0.0, 1.0, 1.0);
    (*quad).tint = select(space.tint * wide_tint(heap(second.w + 2u)), vec4f(), is_flat || has(second.y, RECORD_HIDDEN));
    return figure;
}

// A point of a shape's own space, as a fraction of its box.
fn figure_uv(header: u32, local: vec2f) -> vec2f {
    let centre = heap_floats(header + 1u).zw + heap_floats(header - SIDE_EXTRAS_TEXELS + 2u).xy;
    return (local - centre) / heap_floats(header + SHAPE_SIZE_AT).xy + 0.5;
}

fn figure_color(address: u32) -> vec4f {
    return premultiply(wide_tint(heap(address)));
}

// A shape has no picture and no pattern, so it takes their varyings.
fn set_figure(out: ptr<function, Fragment>, figure: Figure) {
    let fill = figure.header + SHAPE_FILL_AT;
    (*out).frame = vec4u((*out).frame.x, figure.header, figure.bits, (*out).frame.w);
    (*out).packed = vec4u((*out).packed.xy, pack_color(figure_color(figure.header + SHAPE_BORDER_AT)));
    (*out).to_point = vec4f(figure.to_point[0], figure.to_point[1]);
    (*out).corner = vec3f(figure.anchor, 0.0);
    (*out).edges = vec4f(figure.half_size, select(figure.to_centre, figure.border, has(figure.bits, SHAPE_RECT)));
    (*out).slices = figure.details;
    (*out).across = select(figure_color(fill), heap_floats(fill), has(figure.bits, SHAPE_LINEAR | SHAPE_RADIAL));
    (*out).down = figure.shadow;
}

// How much of a pixel lies before an edge this far ahead. Steeper by a hair, so that rounding error
// leaves a whole pixel whole.
fn before(edge_px: vec2f) -> vec2f {
    return saturate(edge_px * 1.002 + 0.5);
}

// The same for a normal distribution, to within 0.0002.
fn blurred_before(deviations: vec2f) -> vec2f {
    let x = clamp(deviations, vec2f(-6.0), vec2f(6.0));
    return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

// Below this standard deviation, a blur is no wider than a pixel.
const SHARP_PX = 0.3;

fn box_coverage(point: vec2f, half_size: vec2f, radii: vec4f) -> f32 {
    let spans = max(before(half_size - abs(point)) - before(-half_size - abs(point)), vec2f());
    return min(spans.x * spans.y, before(vec2f(-box_distance(point, half_size, radii))).x);
}

// Blurs exactly along x, and sums rows along y.
fn box_shadow(point: vec2f, half_size: vec2f, radii: vec4f, deviation: f32) -> f32 {
    if deviation < SHARP_PX {
        return box_coverage(point, half_size, radii);
    }
    let held = min(radii, vec4f(min(half_size.x, half_size.y)));
    let rows = clamp(point.y + vec2f(-3.0, 3.0) * deviation, vec2f(-half_size.y), vec2f(half_size.y));
    let step = (rows.y - rows.x) / 8.0;
    var sum = 0.0;
    for (var row = 0.5; row < 8.0; row += 1.0) {
        let y = rows.x + step * row;
        let radius = select(held.xy, held.wz, y > 0.0);
        let into = max(abs(y) - half_size.y + radius, vec2f());
        let reach = half_size.x - radius + sqrt(max(radius * radius - into * into, vec2f()));
        let across = blurred_before((vec2f(-reach.x, reach.y) - point.x) / deviation);
        let down = blurred_before((y + vec2f(-0.5, 0.5) * step - point.y) / deviation);
        sum += (across.y - across.x) * (down.y - down.x);
    }
    return sum;
}

// How much of a pixel the whole shape, its fill and its shadow cover.
fn rect_coverage(in: Fragment, point: vec2f) -> vec3f {
    let half_size = in.edges.xy;
    let radii = min(in.slices, vec4f(min(half_size.x, half_size.y)));
    let border = in.edges.zw;
    var covered = vec3f(vec2f(box_coverage(point, half_size, radii)), 0.0);
    if border.x > 0.0 {
        let inner = box_coverage(point, half_size - border, max(radii - min(border.x, border.y), vec4f()));
        covered.y = min(inner, covered.x);
    }
    if has(in.frame.z, SHAPE_SHADOWED) && covered.x < 1.0 {
        let spread = in.down.w;
        let grown = select(max(radii + spread, vec4f()), vec4f(), radii == vec4f());
        covered.z = box_shadow(point - in.down.xy, max(half_size + spread, vec2f()), grown, in.down.z);
    }
    return covered;
}

// How much of a pixel `px` wide, or of a blur, lies before the first edge and past the second.
fn between(edges: vec2f, px: f32, deviation: f32) -> f32 {
    var parts = before(edges / px);
    if deviation >= SHARP_PX * px {
        parts = blurred_before(edges / deviation);
    }
    return max(parts.x - parts.y, 0.0);
}

// The same as `rect_coverage`, for every other form.
fn outline_coverage(in: Fragment, point: vec2f) -> vec3f {
    let bits = in.frame.z;
    let size = heap_floats(in.frame.y + SHAPE_SIZE_AT);
    let to_point = as_matrix(in.to_point);
    let widest_px = scale_of(to_point) * 1.5;
    let thickness = select(min(size.x, size.y), size.w * 2.0, size.w > 0.0);
    var covered = vec3f();
    var piece = 0u;
    // The body, then the shadow. It is a loop so that the shader holds each distance function once.
    for (var layer = 0u; layer <= u32(has(bits, SHAPE_SHADOWED)) && covered.x < 1.0; layer++) {
        let shadow = select(vec4f(), in.down, layer == 1u);
        let p = point - shadow.xy;
        var nearest: Nearest;
        if has(bits, SHAPE_ELLIPSE) {
            nearest = ellipse_distance(p, in.edges.xy);
        } else if has(bits, SHAPE_ARC) {
            nearest = arc_distance(p, in.edges.x - size.w, size.w, in.slices, bits);
        } else if PATHS {
            let fade = shadow.z * 3.5 + widest_px * 0.5;
            let path = heap(in.frame.y + SHAPE_BITS_AT).y;
            nearest = path_distance(p, path, size.w, bits, fade + max(size.z, -shadow.w), fade + max(shadow.w, 0.0), widest_px);
        }
        let normal = select(nearest.normal, vec2f(1.0, 0.0), dot(nearest.normal, nearest.normal) < 1e-30);
        let px = length(normalize(normal) * to_point);
        // The near edge and the far one, and the two ends, so that what is thin or small fades.
        let edges = vec2f(shadow.w, -max(thickness + shadow.w, -shadow.w)) - nearest.distance;
        let ends = vec2f(1.0, -1.0) * max(max(size.x, size.y) * 0.5 + shadow.w, 0.0);
        let along = between(ends, px, shadow.z);
        let whole = between(edges, px, shadow.z) * along;
        if covered.x == 0.0 {
            piece = nearest.piece;
        }
        if layer == 0u {
            covered = vec3f(whole, between(edges + vec2f(-size.z, size.z), px, 0.0) * along, 0.0);
        } else {
            covered.z = whole;
        }
    }
    return select(vec3f(), covered, piece == bits >> 16u);
}

fn gradient_color(in: Fragment, point: vec2f) -> vec4f {
    let p = point / in.edges.xy * 0.5 + 0.5 - in.across.xy;
    let reach = in.across.zw;
    let offset = select(dot(p, reach) / dot(reach, reach), length(p) / reach.x, has(in.frame.z, SHAPE_RADIAL));
    // A stop is a colour, an offset, and the number of stops after it.
    var at = in.frame.y + SHAPE_STOPS_AT;
    var low = heap(at);
    var high = low;
    while high.w != 0u && bitcast<f32>(high.z) <= offset {
        at++;
        low = high;
        high = heap(at);
    }
    let ends = bitcast<vec2f>(vec2u(low.z, high.z));
    let weight = select(saturate((offset - ends.x) / max(ends.y - ends.x, 1e-20)), 1.0, offset >= ends.y);
    let color = mix(premultiply(unpack_color(low.xy)), premultiply(unpack_color(high.xy)), weight);
    if view.blends_linear == 0u {
        return color;
    }
    return premultiply(vec4f(decode_srgb(color.rgb / max(color.a, 1e-6)), color.a));
}

// Fill, border and shadow share a pixel by area, so none shows through another.
fn sample_figure(in: Fragment) -> vec4f {
    var point = as_matrix(in.to_point) * (in.position.xy - in.corner.xy);
    var covered: vec3f;
    if has(in.frame.z, SHAPE_RECT) {
        point -= in.edges.xy;
        covered = rect_coverage(in, point);
    } else {
        point -= in.edges.zw;
        covered = outline_coverage(in, point);
    }
    var fill = in.across;
    if has(in.frame.z, SHAPE_LINEAR | SHAPE_RADIAL) {
        fill = gradient_color(in, point);
    }
    var color = fill * covered.y + unpack_color(in.packed.zw) * (covered.x - covered.y);
    if covered.z > 0.0 {
        color += figure_color(in.frame.y + SHAPE_SHADOW_COLOR_AT) * (covered.z * (1.0 - covered.x));
    }
    return color;
}
