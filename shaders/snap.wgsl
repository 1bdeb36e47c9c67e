// From a row's space to physical pixels, and the snap rule. Every kind of quad goes through here.
//
//     snapped(p) = rnd(M * p) + offset                       p in world space
//     snapped(p) = snapped(r) + rnd(M * (p - r))             under a snap root with origin r
//     offset     = rnd(focus) - rnd(M * camera)
//
// Content and camera are rounded apart, so a pan is a shift by whole pixels and no join opens.

const SNAP_NONE = 0u;
const SNAP_POSITION = 1u;
const SNAP_GEOMETRY = 2u;

// Not round(), which sends halves to even. The bias keeps exact halves off the boundary.
fn rnd(px: vec2f) -> vec2f {
    return floor(px + (0.5 + 1.0 / 1024.0));
}

// Some GPUs round vertices to sixteenths of a pixel. Samples lie on sixteenths too, so an upright
// edge that is moved on to the next one covers the same samples as before, on any GPU.
fn on_sample_grid(px: vec2f) -> vec2f {
    return select(ceil(px * 16.0) / 16.0, px, WARPED);
}

// A row, as one view sees it.
struct Space {
    linear: mat2x2f,
    // The translation in two parts, from the reference point or from the nearest snap root.
    coarse: vec2f,
    fine: vec2f,
    fraction: vec2f,
    // What takes `local_px` to the screen: as it is, and once it is rounded.
    exact: vec2f,
    snapped: vec2f,
    tint: vec4f,
    // The row of the innermost clip, or 0.
    clip: u32,
    // Its origin and depth in the world; or in a plane, if that has the address of a matrix.
    world: vec2f,
    depth: f32,
    plane: u32,
}

// Sums in world units before scaling, so that a shared edge is the same bits on both sides.
fn local_px(space: Space, point: vec2f) -> vec2f {
    return as_matrix(view.linear) * ((space.coarse + space.linear * point) + space.fine) + space.fraction;
}

fn px_from_row(space: Space) -> mat2x2f {
    return as_matrix(view.linear) * space.linear;
}

// Undoes the view's zoom and rotation.
fn view_unzoom() -> mat2x2f {
    return mat2x2f(view.unzoom, vec2f(-view.unzoom.y, view.unzoom.x));
}

// How far a parallax's factor and shift seem to move things in the world.
fn parallax_shift(parallax: vec4f) -> vec2f {
    return (1.0 - parallax.xy) * (view.reference + view.camera) - parallax.zw;
}

fn clip_in_pass(row: u32) -> u32 {
    return select(row, 0u, row == view.deferred_clip);
}

fn load_space(row: u32) -> Space {
    let m = as_matrix(view.linear);
    var translation = heap_floats(row + 1u);
    let tint = heap(row + 2u);
    let flags = tint.w;

    var reference = view.reference;
    var fraction = view.fraction;
    var camera = view.camera;
    var followed = view.followed;
    if has(flags, ROW_PARALLAX) {
        // Parallax changes the camera, never the content.
        let parallax = heap_floats(row + 4u);
        reference = parallax.zw + parallax.xy * reference;
        fraction = fract(fraction + m * (reference - view.reference));
        camera *= parallax.xy;
        followed = camera;
    }

    var space: Space;
    let last = heap(row + 7u);
    space.depth = bitcast<f32>(last.z);
    space.plane = last.w;
    var focus = view.focus;
    var nudge = view.nudge;
    if PROJECTED && (space.plane | view.projects) != 0u {
        // A plane's pixels start at its origin, wherever the camera is.
        reference = vec2f();
        fraction = vec2f();
        camera = vec2f();
        followed = vec2f();
        focus = vec2f();
        nudge = vec2f();
    }
    space.linear = as_matrix(heap_floats(row));
    space.tint = select(wide_tint(tint), vec4f(0.0), has(flags, ROW_HIDDEN));
    let unzoom = view_unzoom();
    if has(flags, ROW_CLIPPED | ROW_FILTERED) {
        let links = heap(row + 3u);
        let zooms = bitcast<vec2f>(last.xy);
        space.clip = clip_in_pass(links.y);
        let shows = has(links.w, view.layers) && zooms.x <= view.zoom && view.zoom < zooms.y;
        space.tint.a *= f32(shows || !has(flags, ROW_FILTERED));
    }
    if has(flags, ROW_FIXED) {
        space.linear = unzoom * space.linear;
    }
    space.exact = focus + nudge - (m * camera + fraction);
    space.snapped = rnd(focus) - rnd(m * followed + fraction) - rnd(m * (camera - followed));
    if !has(flags, ROW_IS_ROOT | ROW_UNDER_ROOT) {
        space.coarse = translation.xy - reference;
        space.fine = translation.zw;
        space.fraction = fraction;
        space.world = translation.xy + translation.zw;
        return space;
    }

    // Each snap root is rounded from the one above it, and the outermost from the world.
    var root = row;
    var is_own = !has(flags, ROW_IS_ROOT);
    while root != 0u {
        translation = heap_floats(root + 1u);
        if has(heap(root + 2u).w, ROW_FIXED_ORIGIN) {
            translation = vec4f(unzoom * translation.xy, unzoom * translation.zw);
        }
        root = heap(root + 3u).x;
        space.world += translation.xy + translation.zw;
        if is_own {
            space.coarse = translation.xy;
            space.fine = translation.zw;
            is_own = false;
            continue;
        }
        var px = m * (translation.xy + translation.zw);
        if root == 0u {
            px = m * ((translation.xy - reference) + translation.zw) + fraction;
        }
        space.exact += px;
        space.snapped += rnd(px);
    }
    return space;
}

// A quad in a row's space: its corner is `origin + step`.
struct Shape {
    origin: vec2f,
    step: vec2f,
    across: vec2f,
    down: vec2f,
}

fn shape_point(shape: Shape, unit: vec2f) -> vec2f {
    return shape.origin + (shape.step + shape.across * unit.x + shape.down * unit.y);
}

// The same quad on the screen.
struct Placed {
    corner: vec2f,
    axes: mat2x2f,
    // The mode that applied.
    snap: u32,
    aligned: bool,
}

// Quarter turns and flips count.
fn is_aligned(axes: mat2x2f) -> bool {
    let across = abs(axes[0]);
    let down = abs(axes[1]);
    return min(across.x, across.y) <= 1e-5 * max(across.x, across.y)
        && min(down.x, down.y) <= 1e-5 * max(down.x, down.y);
}

fn place(space: Space, shape: Shape, snap: u32) -> Placed {
    let linear = px_from_row(space);
    var placed = Placed(vec2f(), linear * mat2x2f(shape.across, shape.down), snap, true);
    placed.aligned = is_aligned(placed.axes);
    let corner = local_px(space, shape_point(shape, vec2f(0.0)));
    if snap == SNAP_NONE {
        placed.corner = corner + space.exact;
    } else if snap == SNAP_GEOMETRY && placed.aligned {
        let diagonal = rnd(local_px(space, shape_point(shape, vec2f(1.0)))) - rnd(corner);
        let upright = abs(placed.axes[0].x) + abs(placed.axes[1].y) >= abs(placed.axes[0].y) + abs(placed.axes[1].x);
        let across = select(vec2f(0.0, diagonal.y), vec2f(diagonal.x, 0.0), upright);
        placed.corner = rnd(corner) + space.snapped;
        placed.axes = mat2x2f(across, diagonal - across);
    } else {
        let to_corner = linear * shape.step;
        let origin = rnd(local_px(space, shape.origin)) + space.snapped;
        placed.corner = origin + select(to_corner, rnd(to_corner), placed.aligned);
        placed.snap = SNAP_POSITION;
    }
    return placed;
}

// Where a point of the unit square lands. Unsnapped neighbours must compute a shared vertex alike.
fn placed_point(space: Space, shape: Shape, placed: Placed, unit: vec2f) -> vec2f {
    if placed.snap == SNAP_NONE {
        return local_px(space, shape_point(shape, unit)) + space.exact;
    }
    return placed.corner + placed.axes * unit;
}

// An inner edge of a quad, as a fraction of its size on the screen.
fn inner_edge(space: Space, shape: Shape, placed: Placed, unit: vec2f) -> vec2f {
    if placed.snap != SNAP_GEOMETRY {
        return unit;
    }
    let px = rnd(local_px(space, shape_point(shape, unit))) + space.snapped - placed.corner;
    // A whole side must stay exactly 1, which a division need not give.
    return select(invert(placed.axes) * px, vec2f(1.0), unit >= vec2f(1.0));
}

// Tiles must stay joined, so they never snap one by one by their origins. Where their edges cannot
// be snapped, they keep their exact places and only the camera is snapped.
fn tile_snap(space: ptr<function, Space>, snap: u32, interlocks: bool) -> u32 {
    if snap == SNAP_NONE {
        return SNAP_NONE;
    }
    if !interlocks && is_aligned(px_from_row(*space)) {
        return SNAP_GEOMETRY;
    }
    // The hair makes an edge on a pixel's centre go the way that `rnd` would take it.
    (*space).exact = (*space).snapped + 1.0 / 256.0;
    return SNAP_NONE;
}
