// Draws meshes in the order of a list. An instance is one slot of a block.
// `src/record/meshes.rs` writes a mesh's header, and `src/drawable/mesh/` its vertices and edges.

const OUTLINES = (FEATURES & FEATURE_OUTLINES) != 0u;

struct MeshFragment {
    @builtin(position) position: vec4f,
    // The UV, and the point in the node's space.
    @location(0) coordinates: vec4f,
    // At the centroid, since a sliver's values run wild at a pixel's centre outside it.
    @location(1) @interpolate(perspective, centroid) world: vec3f,
    @location(2) @interpolate(perspective, centroid) normal: vec3f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    // In the world, from the mesh's origin, so that its derivatives are as exact far away.
    @location(4) offset: vec3f,
    @location(5) laid_out: vec2f,
    // As for a quad.
    @location(6) @interpolate(flat, either) frame: vec4u,
    @location(7) @interpolate(flat, either) packed: vec4u,
    @location(8) @interpolate(flat, either) context: vec4u,
    @location(9) @interpolate(flat, either) to_cell: vec4f,
    @location(10) @interpolate(flat, either) cell: vec4f,
    @location(11) @interpolate(flat, either) params: vec4f,
    // The emissive colour in halves, metalness and roughness likewise, and the bits. For an edge, its
    // width takes the colour's place.
    @location(12) @interpolate(flat, either) surface: vec4u,
    // An edge's two ends on the screen.
    @location(13) @interpolate(flat, either) ends: vec4f,
}

struct Instance {
    header: u32,
    // The addresses of its vertices and edges, the number of vertices, and the bits.
    geometry: vec4u,
    space: Space,
    extras: Extras,
    snaps: bool,
}

struct MeshPoint {
    position: vec4f,
    laid_out: vec2f,
    local: vec2f,
    world: vec3f,
    offset: vec3f,
}

// A mesh grows in z as it does in x and y, so that a scaled ball is still a ball.
// A plane's matrix takes a fixed size back out of x and y alone.
fn scale_of_z(plane: u32, linear: mat2x2f) -> f32 {
    return sqrt(abs(determinant(linear))) / select(1.0, length(view.unzoom), is_anchored(plane));
}

fn place_vertex(mesh: Instance, vertex: u32) -> MeshPoint {
    let own = vec4f(heap_floats(mesh.geometry.x + vertex * 2u).xyz, 1.0);
    let rows = mesh.header + MESH_TRANSFORM_AT;
    var local = vec3f(dot(heap_floats(rows), own), dot(heap_floats(rows + 1u), own), dot(heap_floats(rows + 2u), own));
    let linear = as_matrix(heap_floats(mesh.header));
    let origin = heap_floats(mesh.header + 1u);
    let z = local.z * scale_of_z(mesh.space.plane, mesh.space.linear * linear);
    let depth = depth_of(mesh.extras) + z;
    var out: MeshPoint;
    out.local = local.xy;
    var step = linear * (local.xy + origin.zw);
    out.world = world_point(mesh.space, origin.xy + step, depth);
    if DISPLACES {
        let uv = heap_floats(mesh.geometry.x + vertex * 2u + 1u).xy;
        step += linear * material_step(Corner(uv, local.xy, out.world, heap_floats(mesh.extras.params), seconds_in_hour()));
    }
    out.laid_out = local_px(mesh.space, origin.xy + step) + mesh.space.exact;
    if mesh.snaps {
        out.laid_out = rnd(local_px(mesh.space, origin.xy)) + mesh.space.snapped + px_from_row(mesh.space) * step;
    }
    out.position = position_of(mesh.space, out.laid_out, depth);
    out.offset = vec3f(mesh.space.linear * step, z);
    if PROJECTED {
        out.offset = (world_from_plane(mesh.space.plane) * vec4f(out.offset, 0.0)).xyz;
    }
    return out;
}

// The header has the instance's inverse transpose. Those of its row and plane follow.
fn world_normal(mesh: Instance, packed: vec2u) -> vec3f {
    let columns = mesh.header + MESH_NORMALS_AT;
    let own = vec3f(unpack2x16snorm(packed.x), unpack2x16snorm(packed.y).x);
    var normal = mat3x3f(heap_floats(columns).xyz, heap_floats(columns + 1u).xyz, heap_floats(columns + 2u).xyz) * own;
    normal = vec3f(normal.xy * invert(mesh.space.linear) * scale_of_z(mesh.space.plane, mesh.space.linear), normal.z);
    if PROJECTED {
        let plane = world_from_plane(mesh.space.plane);
        let cofactors = mat3x3f(cross(plane[1].xyz, plane[2].xyz), cross(plane[2].xyz, plane[0].xyz), cross(plane[0].xyz, plane[1].xyz));
        normal = cofactors * select(normal, -normal, dot(cofactors[0], plane[0].xyz) < 0.0);
    }
    return unit_or_zero(normal);
}

fn screen_of(position: vec4f) -> vec2f {
    return (position.xy / position.w * vec2f(0.5, -0.5) + 0.5) * view.viewport_size + view.viewport_origin;
}

// A corner of the quad that lies outside an edge, if the edge is on the silhouette: that is, if both
// its triangles are on one side of it.
fn place_edge(out: ptr<function, MeshFragment>, mesh: Instance, corner: u32) {
    let edge = heap(mesh.geometry.y + (corner >> 2u));
    let is_far = unit_corner(corner);
    var screen: array<vec2f, 4>;
    var end: MeshPoint;
    for (var index = 0u; index < 4u; index++) {
        let point = place_vertex(mesh, component(edge, index));
        if point.position.w <= 0.0 {
            return;
        }
        screen[index] = screen_of(point.position);
        if index == u32(is_far.x) {
            end = point;
        }
    }
    let along = unit_or_zero(vec3f(screen[1] - screen[0], 0.0)).xy;
    let across = vec2f(-along.y, along.x);
    var sides = vec2f(dot(screen[2] - screen[0], across), dot(screen[3] - screen[0], across));
    // A triangle that is seen edge on is on neither side, whatever rounding made of it.
    sides = select(sign(sides), vec2f(), abs(sides) < vec2f(0.002));
    if sides.x + sides.y == 0.0 {
        return;
    }
    let width = heap_floats(mesh.header + MESH_EMISSIVE_AT).w * length(view.linear.xy) / view.zoom;
    let reach = width + select(0.5, 0.0, has(FEATURES, FEATURE_WRITES_DEPTH));
    // It starts a hair inside, so that no crack opens.
    let step = along * select(-reach, reach, is_far.x) - across * sign(sides.x + sides.y) * select(-0.05, reach, is_far.y);
    var position = end.position + vec4f(step * vec2f(2.0, -2.0) / view.viewport_size * end.position.w, 0.0, 0.0);
    let bias = heap_floats(mesh.header + MESH_NORMALS_AT + 2u).w;
    if DEPTH && bias != 0.0 {
        let behind = clip_from_world(vec4f(end.world - unit_or_zero(to_eye(end.world)) * bias, 1.0));
        position.z = behind.z / behind.w * position.w;
    }
    (*out).position = position;
    (*out).laid_out = end.laid_out;
    (*out).ends = vec4f(screen[0], screen[1]);
    (*out).color = wide_tint(heap(mesh.header + MESH_OUTLINE_AT));
    (*out).surface = vec4u(bitcast<u32>(width), 0u, 0u, MESH_EDGE);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> MeshFragment {
    var out: MeshFragment;
    out.position = NOWHERE;
    let block = heap_word(0u, instance / BLOCK_LEN);
    let word = select(heap_word(block, instance % BLOCK_LEN), 0u, block == 0u);
    if word == 0u {
        return out;
    }
    let second = heap((word & ~BLOCK_SHARED) + 1u);
    let header = second.w;
    let geometry = heap(header + MESH_GEOMETRY_AT);
    let is_edge = OUTLINES && vertex >= geometry.z;
    if has(second.y, RECORD_HIDDEN) || (is_edge && geometry.y == 0u) {
        return out;
    }
    let row = second.z & ROW_WORD_ADDRESS;
    let snaps = SNAPS && ((second.y >> RECORD_SNAP_SHIFT) & 3u) != SNAP_NONE;
    let mesh = Instance(header, geometry, load_space(row), extras_of(second), snaps);
    let tint = mesh.space.tint * wide_tint(heap(header + 2u));
    material_time = time_of(row, mesh.extras.more);
    let picture = load_picture((second.y % MAX_FRAMES) * 2u, material_time);
    material_picture = picture;
    if tint.a == 0.0 || (picture.entry != 0u && min(picture.stored.x, picture.stored.y) == 0) {
        return out;
    }

    out.frame = vec4u(picture.info, pack_pair(picture.at), pack_pair(picture.stored), mesh.space.clip);
    out.packed = vec4u(pack_color(tint), pack_pair(picture.trim), pack_pair(picture.size));
    out.context = vec4u(material_time, picture.entry, mesh.space.plane | (u32(mesh.extras.adds) << 31u));
    if CELLS && has(word, BLOCK_SHARED) {
        let cut = cell_cut(heap(block + BLOCK_LEN / 4u));
        out.to_cell = cut.to_cell;
        out.cell = cut.cell;
        out.frame.x |= FRAME_SHARED;
    }
    if is_edge {
        place_edge(&out, mesh, vertex - geometry.z);
        return out;
    }
    let point = place_vertex(mesh, vertex);
    let rest = heap(geometry.x + vertex * 2u + 1u);
    out.position = point.position;
    out.coordinates = vec4f(bitcast<vec2f>(rest.xy), point.local);
    out.world = point.world;
    out.offset = point.offset;
    out.laid_out = point.laid_out;
    out.normal = world_normal(mesh, rest.zw);
    out.color = byte_tint(heap(geometry.x + vertex * 2u).w) * wide_tint(heap(header + MESH_COLOR_AT));
    out.params = heap_floats(mesh.extras.params);
    let finish = vec2f(heap_floats(header + MESH_NORMALS_AT).w, heap_floats(header + MESH_NORMALS_AT + 1u).w);
    out.surface = vec4u(pack_color(heap_floats(header + MESH_EMISSIVE_AT)), pack2x16float(finish), geometry.w);
    return out;
}

// For the pixel being shaded: its surface with no normal map, the steps in the world of one texel
// across and down, its mipmap level, and the mesh's bits.
var<private> mesh_surface: Surface;
var<private> mesh_axes: mat2x3f;
var<private> mesh_level: f32;
var<private> mesh_bits: u32;

// The mesh's picture at any `uv`, without its colours.
fn color_at(uv: vec2f) -> vec4f {
    if material_picture.entry == 0u {
        return vec4f(1.0);
    }
    let point = select(uv, fract(uv), has(mesh_bits, MESH_REPEATS)) * frame_size() - 0.5;
    return straighten(sample_picture(material_picture, point, vec2i(), material_picture.size, mesh_level));
}

fn surface_at(in: Pixel) -> Surface {
    var surface = mesh_surface;
    surface.point = apparent_point(in);
    surface.normal = mapped_normal(map_normal(in.uv), mesh_axes[0], mesh_axes[1], surface.normal);
    return surface;
}

fn edge_coverage(in: MeshFragment) -> f32 {
    let along = in.ends.zw - in.ends.xy;
    let point = in.position.xy - in.ends.xy;
    let distance = length(point - along * saturate(dot(point, along) / max(dot(along, along), 1e-12)));
    let coverage = saturate(bitcast<f32>(in.surface.x) + 0.5 - distance);
    // A soft fringe that wrote depth would cut a halo out of what is drawn behind it later.
    return select(coverage, ceil(coverage), has(FEATURES, FEATURE_WRITES_DEPTH));
}

// The premultiplied colour of a pixel of a triangle, whose picture and surface have been found.
fn shade(in: MeshFragment, tint: vec4f) -> vec4f {
    let uv = in.coordinates.xy;
    let own = color_at(uv) * in.color;
    let pixel = Pixel(own, tint, uv, in.coordinates.zw, in.world, in.position.xy + view.to_target, in.params, seconds_in_hour());
    // Under no condition, since a material may take derivatives.
    var color = material_colors(pixel);
    if has(mesh_bits, MESH_SHOWS_NORMALS) {
        return premultiply(from_srgb(vec4f(surface_at(pixel).normal * 0.5 + 0.5, own.a)) * tint);
    }
    let emissive = unpack_color(in.surface.xy).rgb;
    if any(emissive > vec3f()) {
        color = vec4f(from_linear(as_linear(color.rgb) + emissive * as_linear(tint.rgb)), color.a);
    }
    return premultiply(vec4f(color.rgb, saturate(color.a)));
}

@fragment
fn fragment_main(in: MeshFragment) -> @location(0) vec4f {
    let stored = unpack_pair(in.frame.z);
    material_picture = Picture(unpack_pair(in.packed.w), unpack_pair(in.packed.z), stored, unpack_pair(in.frame.y), in.frame.x, in.context.z);
    material_time = in.context.xy;
    laid_out = in.laid_out;
    own_plane = in.context.w & SIDE_ADDRESS;
    mesh_bits = in.surface.w;

    let steps = mat2x3f(dpdx(in.offset), dpdy(in.offset));
    let texels = mat2x2f(dpdx(in.coordinates.xy) * frame_size(), dpdy(in.coordinates.xy) * frame_size());
    mesh_level = level_for(material_picture, max(length(texels[0]), length(texels[1])));
    if determinant(texels) != 0.0 {
        mesh_axes = steps * invert(texels);
    }
    // Normals say which side is the outside, so neither winding nor flips matter.
    let face = facing_eye(steps[0], steps[1], in.world);
    let is_back = dot(face, in.normal) < 0.0;
    let normal = select(unit_or_zero(select(in.normal, -in.normal, is_back)), face, has(mesh_bits, MESH_FLAT));
    let finish = unpack2x16float(in.surface.z);
    mesh_surface = Surface(in.world, normal, true, finish.x, finish.y);

    let is_elsewhere = CELLS && has(in.frame.x, FRAME_SHARED) && is_outside_cell(in.to_cell, in.cell, in.position.xy);
    if is_elsewhere || (is_back && has(mesh_bits, MESH_HIDES_BACK)) {
        discard;
    }
    let tint = unpack_color(in.packed.xy);
    var color = shade(in, tint);
    var coverage = 1.0;
    if OUTLINES && has(mesh_bits, MESH_EDGE) {
        color = premultiply(in.color * tint);
        coverage = edge_coverage(in);
    }
    if CLIPS {
        coverage *= clip_coverage(in.frame.w, in.position.xy);
    }
    if is_left_out(color.a * coverage, coverage) {
        discard;
    }
    return for_blending(blended(color, in.context.w >> 31u != 0u) * coverage);
}
