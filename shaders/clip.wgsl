// Clips: a rounded rectangle on a row, and a link to the row of the clip outside it.

// Rectangles are two corners, in pixels.
fn overlap(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(max(a.xy, b.xy), min(a.zw, b.zw));
}

// Where a quad may be laid out.
fn viewport_rect() -> vec4f {
    if WARPED {
        return vec4f(-1e30, -1e30, 1e30, 1e30);
    }
    return vec4f(view.viewport_origin, view.viewport_origin + view.viewport_size);
}

fn bounds_of(corner: vec2f, axes: mat2x2f) -> vec4f {
    return vec4f(corner + min(axes[0], vec2f()) + min(axes[1], vec2f()), corner + max(axes[0], vec2f()) + max(axes[1], vec2f()));
}

// The signed distance from a box about the origin. Its radii go clockwise from the top left.
fn box_distance(point: vec2f, half_size: vec2f, radii: vec4f) -> f32 {
    let pair = select(radii.xw, radii.yz, point.x > 0.0);
    let radius = min(select(pair.x, pair.y, point.y > 0.0), min(half_size.x, half_size.y));
    let outside = abs(point) - half_size + radius;
    return length(max(outside, vec2f())) + min(max(outside.x, outside.y), 0.0) - radius;
}

struct ClipBox {
    corner: vec2f,
    axes: mat2x2f,
    // In pixels.
    radii: vec4f,
    aligned: bool,
    outer: u32,
    plane: u32,
}

fn load_clip(row: u32) -> ClipBox {
    let rect = heap_floats(row + 5u);
    let shape = Shape(vec2f(), rect.xy, vec2f(rect.z, 0.0), vec2f(0.0, rect.w));
    let space = load_space(row);
    var placed = place(space, shape, select(SNAP_NONE, SNAP_GEOMETRY, has(heap(row + 2u).w, ROW_CLIP_SNAPS)));
    let scale = px_from_row(space);
    if placed.aligned {
        // Whole pixels: those whose centres are inside, as for a quad.
        let first = ceil(placed.corner - 0.5);
        placed.axes = mat2x2f(ceil(placed.corner + placed.axes[0] - 0.5) - first, ceil(placed.corner + placed.axes[1] - 0.5) - first);
        placed.corner = first;
    }
    let radii = heap_floats(row + 6u) * min(length(scale[0]), length(scale[1]));
    return ClipBox(placed.corner, placed.axes, radii, placed.aligned, clip_in_pass(heap(row + 3u).z), space.plane);
}

fn clip_distance(box: ClipBox, px: vec2f) -> f32 {
    let size = vec2f(length(box.axes[0]), length(box.axes[1]));
    if min(size.x, size.y) == 0.0 {
        return 1.0;
    }
    return box_distance((invert(box.axes) * (px - box.corner) - 0.5) * size, size * 0.5, box.radii);
}

// How much of a pixel lies inside a clip and all those outside it.
fn clip_coverage(innermost: u32, px: vec2f) -> f32 {
    var coverage = 1.0;
    for (var row = innermost; row != 0u;) {
        let box = load_clip(row);
        let is_on_screen = !PROJECTED || (box.plane | view.projects) == 0u;
        if is_on_screen || box.plane == own_plane {
            // Widened a little, so that rounding error leaves a whole pixel whole.
            coverage = min(coverage, saturate(0.5 - clip_distance(box, select(laid_out, px, is_on_screen)) * 1.002));
        }
        row = box.outer;
    }
    return coverage;
}

struct Clipped {
    // Holds all that the clips let through.
    rect: vec4f,
    // Whether the rectangle is not enough, so that each pixel must ask `clip_coverage`.
    per_pixel: bool,
}

// What the clips leave of a quad with these bounds. Only an aligned quad can be cut to a rectangle.
fn clip_bounds(innermost: u32, bounds: vec4f, aligned: bool) -> Clipped {
    var out = Clipped(viewport_rect(), WARPED);
    for (var row = innermost; row != 0u && !WARPED;) {
        let box = load_clip(row);
        let around = bounds_of(box.corner, box.axes);
        out.rect = overlap(out.rect, around + select(vec4f(-1.0, -1.0, 1.0, 1.0), vec4f(), box.aligned));
        if !(aligned && box.aligned && all(box.radii == vec4f())) {
            // A clip is convex, so it holds every pixel if it holds the four at the corners.
            let seen = select(bounds, overlap(bounds, out.rect), aligned);
            let first = floor(seen.xy) + 0.5;
            let last = ceil(seen.zw) - 0.5;
            for (var corner = 0u; corner < 4u; corner++) {
                out.per_pixel |= clip_distance(box, select(first, last, unit_corner(corner))) > -0.4995;
            }
        }
        row = box.outer;
    }
    return out;
}
