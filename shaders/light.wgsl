// Lighting, for any material that calls `lit`. `src/record/lights/` writes the tables that it reads.
// Each program has its own `surface_at`.

// In the world, and in linear light.
struct Surface {
    point: vec3f,
    normal: vec3f,
    // Only a mesh has highlights.
    shines: bool,
    metalness: f32,
    roughness: f32,
}

// The light that a surface sends to the eye: what its colour multiplies, and what it does not.
struct Reflected {
    colored: vec3f,
    white: vec3f,
}

fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn to_eye(point: vec3f) -> vec3f {
    return view.eye.xyz - point * view.eye.w;
}

// The unit normal of a plane, on the side that is seen.
fn facing_eye(across: vec3f, down: vec3f, point: vec3f) -> vec3f {
    let normal = unit_or_zero(cross(unit_or_zero(across), unit_or_zero(down)));
    return select(normal, -normal, dot(normal, to_eye(point)) < 0.0);
}

fn as_linear(color: vec3f) -> vec3f {
    if view.blends_linear != 0u {
        return color;
    }
    return decode_srgb(max(color, vec3f()));
}

fn from_linear(color: vec3f) -> vec3f {
    if view.blends_linear != 0u {
        return color;
    }
    return encode_srgb(max(color, vec3f()));
}

// Where a pixel is seen to be. Parallax and fixed sizes show a point far from its place in the
// world. Snapping does not, and is left out so that light does not crawl over the art in a pan.
fn apparent_point(in: Pixel) -> vec3f {
    if PROJECTED && view.projects != 0u {
        return in.world;
    }
    let seen_px = in.screen - view.to_target - view.focus + as_matrix(view.linear) * view.camera;
    let stray_px = seen_px - as_matrix(view.linear) * (in.world.xy - view.reference);
    // A plane is never snapped.
    let is_far = dot(stray_px, stray_px) > select(16.0, 0.01, PROJECTED);
    let stray = select(vec2f(), invert(as_matrix(view.linear)) * stray_px, is_far);
    return vec3f(in.world.xy + stray, in.world.z);
}

// The normal map's normal at `uv` of the picture at hand, with y down and z out of the picture.
fn map_normal(uv: vec2f) -> vec3f {
    let picture = material_picture;
    let words = table(picture.entry + 1u).zw;
    if picture.entry == 0u || words.y == 0u || has(picture.info, FRAME_GLYPH | FRAME_SHAPE | FRAME_OWN_TEXTURE) {
        return vec3f(0.0, 0.0, 1.0);
    }
    let sampling = (FRAME_LINEAR << 1u) - 1u;
    material_picture.at += unpack_pair(words.x) - unpack_pair(table(picture.entry).x);
    material_picture.info = (picture.info & ~sampling) | (words.y & sampling);
    let texel = color_at(uv);
    material_picture = picture;
    // An atlas for linear blending has taken the bytes for sRGB.
    let bytes = select(texel.rgb, encode_srgb(texel.rgb), view.blends_linear != 0u) * 255.0;
    return mix(vec3f(0.0, 0.0, 1.0), (bytes - 128.0) / vec3f(127.0, -127.0, 127.0), texel.a);
}

// Takes a map's normal through the inverse transpose of a surface's axes, which are the steps of one
// texel across and down. Relief is as much higher as the surface is larger.
fn mapped_normal(local: vec3f, across: vec3f, down: vec3f, normal: vec3f) -> vec3f {
    let area = dot(cross(across, down), normal);
    if !(abs(area) > 1e-30) || all(local.xy == vec2f()) {
        return normal;
    }
    let tilt = local.x * cross(down, normal) + local.y * cross(normal, across);
    return unit_or_zero(tilt * sign(area) * inverseSqrt(abs(area)) + local.z * normal);
}

// A quad or a tile, given its map's normal and how its texels lie in the pixels that it was laid out in.
fn flat_surface(in: Pixel, local: vec3f, texels_from_px: mat2x2f) -> Surface {
    if !PROJECTED && all(local.xy == vec2f()) {
        return Surface(apparent_point(in), vec3f(0.0, 0.0, -1.0), false, 0.0, 1.0);
    }
    let axes = invert(texels_from_px * as_matrix(view.linear));
    var across = vec3f(axes[0], 0.0);
    var down = vec3f(axes[1], 0.0);
    var normal = vec3f(0.0, 0.0, -1.0);
    if PROJECTED {
        let plane = world_from_plane(own_plane);
        across = (plane * vec4f(across, 0.0)).xyz;
        down = (plane * vec4f(down, 0.0)).xyz;
        normal = facing_eye(plane[0].xyz, plane[1].xyz, in.world);
    }
    if determinant(texels_from_px) != 0.0 {
        normal = mapped_normal(local, across, down, normal);
    }
    return Surface(apparent_point(in), normal, false, 0.0, 1.0);
}

// GGX, with Smith's shadowing and Schlick's Fresnel term, times pi: a light of 1 shows white as white.
fn reflect_light(surface: Surface, to_light: vec3f) -> Reflected {
    let facing = max(dot(surface.normal, to_light), 0.0);
    if !surface.shines {
        return Reflected(vec3f(facing), vec3f());
    }
    let eye = unit_or_zero(to_eye(surface.point));
    let half_way = unit_or_zero(to_light + eye);
    let width = max(surface.roughness * surface.roughness, 0.01);
    let aligned = saturate(dot(surface.normal, half_way));
    let seen = max(dot(surface.normal, eye), 1e-3);
    let peak = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    let highlight = peak * peak * 0.5 / mix(2.0 * facing * seen, facing + seen, width);
    let grazing = pow(max(1.0 - dot(eye, half_way), 1e-6), 5.0);
    let colored = 1.0 - surface.metalness + highlight * surface.metalness * (1.0 - grazing);
    let white = highlight * mix(0.04 * (1.0 - surface.metalness), 1.0, grazing);
    return Reflected(vec3f(colored * facing), vec3f(white * facing));
}

// A light is two texels: its position and radius, or its direction; its colour, and its kind with
// the address of its row if that has parallax or an audience. A plain one is a point with no row.
fn add_light(sum: ptr<function, Reflected>, surface: Surface, light: u32, is_listed_near: bool, is_plain: bool) {
    let place = heap_floats(light);
    var offset = place.xyz - surface.point;
    if is_listed_near && dot(offset, offset) >= place.w * place.w {
        return;
    }
    let second = heap(light + 1u);
    let kind = select(second.w, LIGHT_POINT, is_plain);
    let row = kind & LIGHT_ROW;
    if row != 0u {
        let zooms = heap_floats(row + 7u).xy;
        if has(heap(row + 2u).w, ROW_FILTERED) && !(has(heap(row + 3u).w, view.layers) && zooms.x <= view.zoom && view.zoom < zooms.y) {
            return;
        }
        let shift = parallax_shift(heap_floats(row + 4u));
        offset += vec3f(select(shift, vec2f(), view.projects != 0u), 0.0);
    }
    var reflected = Reflected(vec3f(1.0), vec3f());
    var color = bitcast<vec3f>(second.xyz);
    if has(kind, LIGHT_POINT) {
        let fade = saturate(1.0 - dot(offset, offset) / (place.w * place.w));
        color *= fade * fade;
    }
    if !has(kind, LIGHT_AMBIENT) {
        reflected = reflect_light(surface, select(-place.xyz, unit_or_zero(offset), has(kind, LIGHT_POINT)));
    }
    // Whole steps add up the same in any order, and lists are in the order of their edits.
    (*sum).colored += round(reflected.colored * color * LIGHT_STEPS);
    (*sum).white += round(reflected.white * color * LIGHT_STEPS);
}

const LIGHT_STEPS = 65536.0;

// Adds the lights of a surface's cell in each grid from `first` to `last`, and at least in the
// first. Grid 0 stands for the list at `everywhere`.
//
// A renderer in software runs a loop's whole body, taken or not, once more than a test at its top
// allows. So these test at the bottom, and light 0, which is all zeros, stands for an empty list.
fn add_grids(sum: ptr<function, Reflected>, surface: Surface, everywhere: u32, first: u32, last: u32, is_plain: bool) {
    var grid = first;
    loop {
        var list = everywhere;
        if grid > 0u && grid <= last {
            let cells = heap(view.lights + grid);
            let cell = bitcast<vec2u>(vec2i(floor(surface.point.xy * bitcast<f32>(cells.x))));
            list = heap_word(cells.y, (cell.y * cells.w + cell.x) & cells.z);
        }
        var lights = heap(list);
        loop {
            add_light(sum, surface, lights.x, grid > 0u || lights.x == 0u, is_plain);
            continuing {
                // The last word of a texel moves on to the next.
                lights = vec4u(lights.yzw, LIGHT_ROW);
                if lights.x == LIGHT_ROW {
                    list++;
                    lights = heap(list);
                }
                break if lights.x == 0u;
            }
        }
        continuing {
            grid++;
            break if grid > last;
        }
    }
}

// `color` as the view's lights show it.
fn lit(in: Pixel, color: vec3f) -> vec3f {
    if !has(FEATURES, FEATURE_SETS_ALPHA) && in.color.a == 0.0 {
        return color;
    }
    let surface = surface_at(in);
    let header = heap(view.lights);
    var sum: Reflected;
    add_grids(&sum, surface, header.x, 0u, header.y, false);
    add_grids(&sum, surface, 0u, header.y + 1u, header.z, true);
    return from_linear((as_linear(color) * sum.colored + sum.white) / LIGHT_STEPS);
}
