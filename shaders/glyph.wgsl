// Glyphs: picking a raster and placing it on whole pixels, and distance fields.
//
// A text's origin, its corner and each pen are rounded one from the other. So neither a pan nor a
// move changes a glyph's pixels. `src/record/glyphs.rs` describes the records, and
// `src/assets/font/cache.rs` the entries.

const GLYPHS = (FEATURES & FEATURE_GLYPHS) != 0u;
const DISTANCE = (FEATURES & FEATURE_DISTANCE) != 0u;

fn scale_of(linear: mat2x2f) -> f32 {
    return max(length(linear[0]), length(linear[1]));
}

// A raster's size in quarters of a pixel to the em, and whether it may be drawn unscaled.
struct Level {
    quarters: u32,
    is_close: bool,
}

// `level_for` in `src/assets/font/level.rs` must agree.
fn glyph_level(px_per_em: f32) -> Level {
    let quarters = clamp(px_per_em * 4.0, f32(GLYPH_MIN_LEVEL), f32(GLYPH_MAX_LEVEL));
    let nearest = rnd(vec2f(quarters)).x;
    let octave = floor(log2(quarters));
    if abs(quarters - nearest) < 1.0 / 128.0 {
        return Level(u32(nearest), abs(px_per_em * 4.0 - nearest) < 1.0);
    }
    if quarters < f32(GLYPH_LARGE_LEVEL) {
        let step = 1u << u32(max(octave - 4.0, 0.0));
        return Level(u32(rnd(vec2f(quarters / f32(step))).x) * step, true);
    }
    let step = 1u << u32(octave - 2.0);
    return Level(u32(ceil(quarters / f32(step))) * step, false);
}

// The smallest raster that is no smaller than `level`, or else the largest.
fn find_raster(entry: u32, level: u32) -> vec4u {
    let list = table(entry + 2u);
    var low = 0u;
    var high = max(list.y, 1u) - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if table(list.x + middle).z >> 16u >= level {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return table(select(list.x + low, 0u, list.y == 0u));
}

// Gives a quad its glyph's place and tint, and a vector glyph its picture.
fn place_glyph(quad: ptr<function, Quad>, first: vec4f, second: vec4u, snap: u32) {
    let space = (*quad).space;
    let own = as_matrix(heap_floats(second.w));
    let start = heap_floats(second.w + 1u);
    let linear = px_from_row(space) * own;

    // From the text's corner.
    var placed = Placed(linear * first.xy, linear, SNAP_POSITION, is_aligned(linear));
    var picture = (*quad).picture;
    if has(second.y, GLYPH_VECTOR) {
        let scale = scale_of(px_from_row(space)) * scale_of(own);
        picture = pick_raster(&placed, (second.y % MAX_FRAMES) * 2u, first.xyz, scale);
    } else {
        placed.axes = mat2x2f(linear[0] * first.z, linear[1] * first.w);
        let px_per_texel = length(placed.axes[0]) / f32(picture.size.x);
        if has(second.y, GLYPH_DISTANCE) {
            picture.info |= FRAME_DISTANCE;
        } else if placed.aligned && abs(px_per_texel - round(px_per_texel)) < 1e-3 {
            placed.corner = rnd(placed.corner);
        }
    }

    let origin = local_px(space, start.xy);
    let step = linear * start.zw;
    if placed.aligned || snap != SNAP_NONE {
        // In 256ths, so that adding whole pixels loses no bit.
        let within = round((placed.corner + select(step, rnd(step), placed.aligned)) * 256.0) / 256.0;
        placed.corner = (rnd(origin) + space.snapped) + within;
    } else {
        placed.corner += origin + space.exact + step;
    }
    let is_snapped = placed.aligned || snap != SNAP_NONE;
    (*quad).origin_px = select(origin + space.exact, rnd(origin) + space.snapped, is_snapped);
    picture.info |= FRAME_EXACT | FRAME_GLYPH;
    (*quad).picture = picture;
    (*quad).placed = placed;
    (*quad).range = vec4f(0.0, 0.0, 1.0, 1.0);
    (*quad).tint *= wide_tint(heap(second.w + 2u));
}

// Turns the pen and the axes of a text's units into the quad of the best raster.
fn pick_raster(placed: ptr<function, Placed>, entry: u32, pen_and_em: vec3f, scale: f32) -> Picture {
    let linear = (*placed).axes;
    let level = glyph_level(pen_and_em.z * scale);
    let raster = find_raster(entry, level.quarters);
    let size = unpack_pair(raster.y);
    var picture = Picture(size, vec2i(), size, unpack_pair(raster.x), raster.z % (1u << GLYPH_PHASES_SHIFT), 0u);

    let pixel_font = bitcast<f32>(table(entry + 1u).y);
    let is_even = (*placed).aligned && min(length(linear[0]), length(linear[1])) > scale * 0.999;
    var pen = (*placed).corner;
    var px_from_texels = linear * (pen_and_em.z / select(f32(raster.z >> 16u) * 0.25, pixel_font, pixel_font > 0.0));
    if pixel_font > 0.0 {
        pen = select(pen, rnd(pen), (*placed).aligned);
    } else if is_even && level.is_close && raster.z >> 16u == level.quarters {
        // Along the line, a small raster has a picture for each fraction of a pixel.
        px_from_texels = mat2x2f(round(linear[0] / scale), round(linear[1] / scale));
        let phases = f32(((raster.z & 0xffffu) >> GLYPH_PHASES_SHIFT) + 1u);
        let steps = rnd(pen_and_em.xy * scale * vec2f(phases, 1.0));
        let whole = floor((steps.x + 0.5) / phases);
        picture.at.y += i32(steps.x - whole * phases) * size.y;
        pen = px_from_texels * vec2f(whole, steps.y);
    } else {
        picture.info |= FRAME_SCALED_GLYPH | FRAME_LINEAR;
    }
    let bearing = vec2f(bitcast<vec2i>(vec2u(raster.w << 16u, raster.w)) >> vec2u(16u));
    (*placed).corner = pen + px_from_texels * bearing;
    (*placed).axes = mat2x2f(px_from_texels[0] * f32(size.x), px_from_texels[1] * f32(size.y));
    return picture;
}

// A distance field's range, and how far its edge is moved out, in texels.
fn distance_params(first: vec4f, second: vec4u, picture: Picture) -> u32 {
    let field = heap_floats(second.w + 3u);
    // The field says nothing beyond half its range, and the edge needs room to fade.
    let grown = min(field.y * f32(picture.size.x) / first.z, max(field.x * 0.5 - 0.5, 0.0));
    return pack2x16float(vec2f(field.x, select(0.0, grown, has(second.y, GLYPH_GROWN))));
}

// A texture that blends in linear light decodes its texels, so they are encoded again one by one.
fn field_texel(picture: Picture, texel: vec2i) -> vec3f {
    let value = load_texture(picture.at + min(texel, picture.stored - 1), page_of(picture)).rgb;
    return encode_srgb(value);
}

// A glyph that is filtered. It has its own path, so that the sprites in its draw need no filter.
fn sample_glyph(in: Fragment, picture: Picture, point: vec2f) -> vec4f {
    let p = clamp(point, vec2f(), vec2f(picture.stored - 1));
    let color = sample_texture(vec2f(picture.at) + p + 0.5, page_of(picture), 0.0);
    if !(DISTANCE && has(picture.info, FRAME_DISTANCE)) {
        // White is its own alpha, and a hair more: some GPUs round what they blend to sRGB bytes, and
        // over white it would come out a level darker.
        let white = vec4f(vec3f(min(color.a * select(1.0, 1.005, view.blends_linear != 0u), 1.0)), color.a);
        return select(color, white, all(abs(color - color.a) < vec4f(0.01)));
    }
    var field = color.rgb;
    if view.blends_linear != 0u {
        let texel = vec2i(p);
        let top = mix(field_texel(picture, texel), field_texel(picture, texel + vec2i(1, 0)), fract(p.x));
        let bottom = mix(field_texel(picture, texel + vec2i(0, 1)), field_texel(picture, texel + 1), fract(p.x));
        field = mix(top, bottom, fract(p.y));
    }
    let median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    let range = unpack2x16float(in.packed.z);
    // Shrunk far, the fade would be wider than the field, and the whole quad would show.
    let fade = min(dot(per_pixel(as_matrix(in.to_point)), vec2f(0.5)), range.x - range.y * 2.0);
    return vec4f(saturate(((median - 0.5) * range.x + range.y) / fade + 0.5));
}
