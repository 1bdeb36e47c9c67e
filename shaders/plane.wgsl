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

fn world_from_plane(plane: u32) -> mat4x4f {
    if plane == 0u {
        return mat4x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
    }
    return mat4x4f(heap_floats(plane), heap_floats(plane + 1u), heap_floats(plane + 2u), heap_floats(plane + 3u));
}

// A point of a row's space, in the world.
fn world_point(space: Space, point: vec2f, depth: f32) -> vec3f {
    let in_plane = vec3f(space.world + space.linear * point, space.depth + depth);
    if !PROJECTED {
        return in_plane;
    }
    let world = world_from_plane(space.plane) * vec4f(in_plane, 1.0);
    return world.xyz / world.w;
}

// Where a world point of a plane is seen, after the parallax and fixed size that the plane is under.
fn seen_point(plane: u32, world: vec4f) -> vec4f {
    if plane == 0u || view.projects != 0u {
        return world;
    }
    var point = world.xy;
    let anchor = heap_floats(plane + 5u);
    if anchor.z != 0.0 {
        point = anchor.xy * world.w + view_unzoom() * (point - anchor.xy * world.w);
    }
    return vec4f(point + parallax_shift(heap_floats(plane + 4u)) * world.w, world.zw);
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
        let in_plane = vec4f(invert(as_matrix(view.linear)) * px, space.depth + depth, 1.0);
        return clip_from_world(seen_point(space.plane, world_from_plane(space.plane) * in_plane));
    }
    var position = clip_position(px);
    if DEPTH {
        position.z = flat_depth(space.depth + depth);
    }
    return position;
}
