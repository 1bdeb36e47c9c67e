// Depth, and quads that are seen in perspective.
//
// A projected quad is laid out in pixels of its own plane, as if that were the screen, and only its
// corners are then taken through the matrices. So every kind of quad works there unchanged.

const DEPTH = (FEATURES & FEATURE_DEPTH) != 0u;
const DISPLACES = (FEATURES & FEATURE_DISPLACES) != 0u;
// Whether pixels are not where the quad was laid out, so that only interpolation can find them.
const WARPED = PROJECTED || DISPLACES;

// For the pixel being shaded: where it was laid out, how many such pixels it spans, and its plane.
var<private> laid_out: vec2f;
var<private> stretch: f32 = 1.0;
var<private> own_plane: u32;

// Whether a plane has a fixed size. Its rows then do too, so that they are laid out as large as they are seen.
fn is_anchored(plane: u32) -> bool {
    return PROJECTED && plane != 0u && heap_floats(plane + 5u).z != 0.0;
}

fn world_from_plane(plane: u32) -> mat4x4f {
    if plane == 0u {
        return mat4x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
    }
    var axes = mat2x4f(heap_floats(plane), heap_floats(plane + 1u));
    if is_anchored(plane) {
        axes = axes * invert(view_unzoom());
    }
    return mat4x4f(axes[0], axes[1], heap_floats(plane + 2u), heap_floats(plane + 3u));
}

// A point of a plane, in the world. In a flat view, a fixed size draws it toward the anchor.
fn plane_point(plane: u32, point: vec3f) -> vec4f {
    let world = world_from_plane(plane) * vec4f(point, 1.0);
    if !is_anchored(plane) || view.projects != 0u {
        return world;
    }
    let anchor = heap_floats(plane + 5u).xy * world.w;
    return vec4f(anchor + view_unzoom() * (world.xy - anchor), world.zw);
}

// A point of a row's space, in the world.
fn world_point(space: Space, point: vec2f, depth: f32) -> vec3f {
    let in_plane = vec3f(space.world + space.linear * point, space.depth + depth);
    if !PROJECTED {
        return in_plane;
    }
    let world = plane_point(space.plane, in_plane);
    return world.xyz / world.w;
}

// Where a point of a plane is seen in the world, after the parallax that the plane is under.
fn seen_point(plane: u32, point: vec3f) -> vec4f {
    let world = plane_point(plane, point);
    if plane == 0u || view.projects != 0u {
        return world;
    }
    return vec4f(world.xy + parallax_shift(heap_floats(plane + 4u)) * world.w, world.zw);
}

// A view with no projection of its own cuts nothing off for being too near or too far.
fn within_range(z: f32, w: f32) -> f32 {
    return select(clamp(z, 0.0, max(w, 0.0)), z, view.projects != 0u);
}

fn clip_from_world(world: vec4f) -> vec4f {
    let clip = view.clip_from_world * world;
    return vec4f(clip.xy, within_range(clip.z, clip.w), clip.w);
}

// What the depth buffer holds for a depth in the world, where no matrix has a part.
fn flat_depth(depth: f32) -> f32 {
    return clip_from_world(vec4f(0.0, 0.0, depth, 1.0)).z;
}

// The position of a vertex that was laid out at `px`.
fn position_of(space: Space, px: vec2f, depth: f32) -> vec4f {
    if PROJECTED {
        let in_plane = vec3f(invert(as_matrix(view.linear)) * px, space.depth + depth);
        return clip_from_world(seen_point(space.plane, in_plane));
    }
    var position = clip_position(px);
    if DEPTH {
        position.z = flat_depth(space.depth + depth);
    }
    return position;
}
