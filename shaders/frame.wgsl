// Frames: finding one in the table, and sampling it without ever touching a neighbour.

// A picture of `size` texels, of which `stored` are in a texture and the rest are clear.
struct Picture {
    size: vec2f,
    // Where the stored part is in the picture, and its upright size.
    trim: vec2f,
    stored: vec2f,
    // Its top left in the texture.
    at: vec2f,
    info: u32,
}

// The address of the step that an animation shows now.
fn animate(animation: u32) -> u32 {
    let header = table(animation);
    let time = ((view.clock.y & 255u) * header.z % header.y + view.clock.x % header.y) % header.y;
    var low = 1u;
    var high = header.x;
    while low < high {
        let middle = (low + high) / 2u;
        if table(animation + middle).x > time {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return table(animation + low).y;
}

fn load_picture(frame: u32) -> Picture {
    var address = frame;
    var entry = table(address);
    if FINE && entry.w != 0u {
        address = animate(entry.w);
        entry = table(address);
    }
    let stored = vec2f(unpack_pair(entry.y));
    var picture = Picture(stored, vec2f(), stored, vec2f(unpack_pair(entry.x)), entry.z);
    if FINE && has(entry.z, FRAME_TRIMMED) {
        let trim = table(address + 1u);
        picture.trim = vec2f(unpack_pair(trim.x));
        picture.size = vec2f(unpack_pair(trim.y));
    }
    return picture;
}

// A rectangle of a picture is a picture too.
fn crop(whole: Picture, origin: vec2f, size: vec2f) -> Picture {
    let first = max(origin, whole.trim);
    let end = min(origin + size, whole.trim + whole.stored);
    let stored = max(end - first, vec2f());
    var skipped = first - whole.trim;
    if FINE && has(whole.info, FRAME_ROTATED) {
        skipped = vec2f(whole.trim.y + whole.stored.y - end.y, skipped.x);
    }
    return Picture(select(stored, size, FINE), first - origin, stored, whole.at + skipped, whole.info);
}

// The mipmap level for a pixel that spans this many texels.
fn level_for(picture: Picture, texels_per_px: f32) -> f32 {
    // A hair over one texel is rounding error, and must not turn a hard filter soft.
    let level = select(log2(texels_per_px), 0.0, texels_per_px < 1.001);
    return min(level, f32((picture.info >> FRAME_LEVEL_SHIFT) & 15u));
}

// The premultiplied colour at `point`, in texels. Nothing outside `low..high` is blended in.
fn sample_picture(picture: Picture, point: vec2f, low: vec2f, high: vec2f, wanted_level: f32) -> vec4f {
    let layer = picture.info & ((1u << FRAME_LEVEL_SHIFT) - 1u);
    let is_hard = !has(picture.info, FRAME_LINEAR) && !(FINE && wanted_level > 0.0);
    var p = min(max(select(point, floor(point) + 0.5, is_hard), low + 0.5), high - 0.5);
    if !FINE {
        return sample_texture(picture.at + max(p, vec2f(0.5)), layer, 0.0);
    }

    // Trimmed margins are clear, so the stored part fades into them as the filter would.
    p -= picture.trim;
    let blur = exp2(wanted_level);
    let before = select(vec2f(1.0), saturate(p / blur + 0.5), picture.trim > low);
    let after = select(vec2f(1.0), saturate((picture.stored - p) / blur + 0.5), picture.trim + picture.stored < high);
    let weight = before * after;

    var extent = picture.stored;
    if has(picture.info, FRAME_ROTATED) {
        p = vec2f(extent.y - p.y, p.x);
        extent = extent.yx;
    }
    // Only mipmap texels that lie wholly in the frame are read, so an unpadded sheet cannot bleed.
    var level = wanted_level;
    var first = picture.at;
    var end = picture.at + extent;
    var side = f32(1u << u32(ceil(level)));
    while side > 1.0 && any(ceil(first / side) >= floor(end / side)) {
        side *= 0.5;
        level = ceil(level) - 1.0;
    }
    first = (ceil(first / side) + 0.5) * side;
    end = (floor(end / side) - 0.5) * side;
    var color = sample_texture(clamp(picture.at + p, first, end), layer, level);

    if has(picture.info, FRAME_INTERLOCKS) && !is_hard && color.a > 0.0 {
        // Two soft edges that meet would let the background through, so they fade only outward.
        let texel = clamp(floor(p), vec2f(), extent - 1.0) + 0.5;
        color *= max(1.0, sample_texture(picture.at + texel, layer, 0.0).a / color.a);
    }
    return color * (weight.x * weight.y);
}

// A texel's edge that falls on a pixel's centre goes to the texel after it, as a quad's edge does.
fn tie_break(info: u32) -> f32 {
    return select(1.0 / 512.0, 0.0, has(info, FRAME_LINEAR));
}
