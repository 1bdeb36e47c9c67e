// Frames: finding one in the table, and sampling it without ever touching a neighbour.

// A picture of `size` texels, of which `stored` are in a texture and the rest are clear.
struct Picture {
    size: vec2i,
    // Where the stored part is in the picture, and its upright size.
    trim: vec2i,
    stored: vec2i,
    // Its top left in the texture.
    at: vec2i,
    info: u32,
    // Its entry in the table, or 0.
    entry: u32,
}

fn load_picture(frame: u32, time: vec2u) -> Picture {
    var address = frame;
    var entry = table(address);
    if ANIMATED && entry.w != 0u {
        address = entry_at(entry.w, time);
        entry = table(address);
    }
    let stored = unpack_pair(entry.y);
    var picture = Picture(stored, vec2i(), stored, unpack_pair(entry.x), entry.z, address);
    if FINE && has(entry.z, FRAME_TRIMMED) {
        let trim = table(address + 1u);
        picture.trim = unpack_pair(trim.x);
        picture.size = unpack_pair(trim.y);
    }
    return picture;
}

// A rectangle of a picture is a picture too.
fn crop(whole: Picture, origin: vec2i, size: vec2i) -> Picture {
    let first = max(origin, whole.trim);
    let end = min(origin + size, whole.trim + whole.stored);
    let stored = max(end - first, vec2i());
    var skipped = first - whole.trim;
    if FINE && has(whole.info, FRAME_ROTATED) {
        skipped = vec2i(whole.trim.y + whole.stored.y - end.y, skipped.x);
    }
    return Picture(select(stored, size, FINE), first - origin, stored, whole.at + skipped, whole.info, whole.entry);
}

// The mipmap level for a pixel that spans this many texels.
fn level_for(picture: Picture, texels_per_px: f32) -> f32 {
    let span = texels_per_px * select(1.0, stretch, PROJECTED);
    // A hair over one texel is rounding error, and must not turn a hard filter soft.
    let level = select(log2(span), 0.0, span < 1.001);
    return min(level, f32((picture.info >> FRAME_LEVEL_SHIFT) & 15u));
}

fn page_of(picture: Picture) -> u32 {
    return picture.info & (FRAME_GLYPH - 1u);
}

// The premultiplied colour of one texel of the picture.
fn load_texel(picture: Picture, texel: vec2i) -> vec4f {
    var p = texel;
    if FINE {
        p -= picture.trim;
        if any(p < vec2i()) || any(p >= picture.stored) {
            return vec4f();
        }
        p = select(p, vec2i(picture.stored.y - 1 - p.y, p.x), has(picture.info, FRAME_ROTATED));
    }
    return load_texture(picture.at + p, page_of(picture));
}

// The premultiplied colour at `point`, in texels from the centre of the first. Nothing outside
// `low..high` is blended in.
fn sample_picture(picture: Picture, point: vec2f, low: vec2i, high: vec2i, level: f32) -> vec4f {
    // Truncation will do, as what is below zero is clamped anyway.
    let texel = clamp(vec2i(point + 0.5), low, high - 1);
    if !FINE || (!has(picture.info, FRAME_LINEAR) && level == 0.0) {
        let color = load_texel(picture, texel);
        if has(FEATURES, FEATURE_INTERLOCKS) && color.a == 0.0 && has(picture.info, FRAME_INTERLOCKS) {
            // On the very edge between two tiles, rounding could make each leave a pixel to the other.
            let inside = point - vec2f(texel);
            let beyond = select(vec2f(), sign(inside), abs(inside) > vec2f(0.5 - 1.0 / 8192.0));
            return load_texel(picture, clamp(texel + vec2i(beyond), low, high - 1));
        }
        return color;
    }
    var color = filter_picture(picture, point, low, high, level);
    if has(picture.info, FRAME_INTERLOCKS) && color.a > 0.0 {
        // Two soft edges that meet would let the background through, so they fade only outward.
        color *= max(1.0, load_texel(picture, texel).a / color.a);
    }
    return color;
}

fn filter_picture(picture: Picture, point: vec2f, low: vec2i, high: vec2i, wanted_level: f32) -> vec4f {
    var p = clamp(point, vec2f(low), vec2f(high - 1)) + 0.5;
    var weight = vec2f(1.0);
    if has(picture.info, FRAME_TRIMMED) {
        // Trimmed margins are clear, so the stored part fades into them as the filter would.
        p -= vec2f(picture.trim);
        let sharpness = exp2(-wanted_level);
        weight = select(weight, saturate(p * sharpness + 0.5), picture.trim > low)
            * select(weight, saturate((vec2f(picture.stored) - p) * sharpness + 0.5), picture.trim + picture.stored < high);
    }
    var end = picture.at + picture.stored;
    if has(picture.info, FRAME_ROTATED) {
        p = vec2f(f32(picture.stored.y) - p.y, p.x);
        end = picture.at + picture.stored.yx;
    }
    // Only mipmap texels that lie wholly in the frame are read, so an unpadded sheet cannot bleed.
    var level = wanted_level;
    var side = 1i << u32(ceil(level));
    while side > 1 && any(((picture.at + side - 1) & vec2i(-side)) >= (end & vec2i(-side))) {
        side /= 2;
        level = ceil(level) - 1.0;
    }
    let first = vec2f(((picture.at + side - 1) & vec2i(-side)) * 2 + side) * 0.5;
    let last = vec2f((end & vec2i(-side)) * 2 - side) * 0.5;
    return sample_texture(clamp(vec2f(picture.at) + p, first, last), page_of(picture), level) * (weight.x * weight.y);
}

// A texel's edge that falls on a pixel's centre goes to the texel after it, as a quad's edge does.
fn tie_break(info: u32) -> f32 {
    return select(1.0 / 512.0, 0.0, has(info, FRAME_LINEAR));
}
