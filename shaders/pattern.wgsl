// Nine-slices and repeats: three bands each way, of which the middle one can repeat.

fn set_pattern(out: ptr<function, Fragment>, quad: Quad, side: u32) {
    // The edges are in the picture's direction, and are snapped in the quad's.
    let edges = heap_floats(side);
    let near = inner_edge(quad.space, quad.shape, quad.placed, select(edges.xy, 1.0 - edges.xy, quad.flip));
    let far = inner_edge(quad.space, quad.shape, quad.placed, select(edges.zw, 1.0 - edges.zw, quad.flip));
    let slices = heap_floats(side + 1u);
    var across = heap_floats(side + 2u);
    var down = heap_floats(side + 3u);
    if ANIMATED && quad.extras.more != 0u {
        // A cycle is two repeats, so that a mirrored pattern does not jump.
        let rates = heap(quad.extras.more + 2u);
        across.w += 2.0 * fraction_of(phase_at(quad.time, rates.xy));
        down.w += 2.0 * fraction_of(phase_at(quad.time, rates.zw));
    }
    (*out).edges = select(vec4f(near, far), 1.0 - vec4f(near, far), quad.flip.xyxy);
    (*out).slices = slices;
    (*out).across = across;
    (*out).down = down;

    let once = vec4f(1.0, 1.0, 1.0, 0.0);
    let endless = has(quad.picture.info, FRAME_ENDLESS_X | FRAME_ENDLESS_Y);
    let is_sliced = any(edges != vec4f(0.0, 0.0, 1.0, 1.0)) || any(slices != vec4f(vec2f(), vec2f(quad.picture.size)));
    (*out).frame.x |= select(0u, FRAME_SLICED, is_sliced) | select(0u, FRAME_REPEATS, any(across != once) || any(down != once) || endless);
}

fn by_band(first: vec2<bool>, last: vec2<bool>, before: vec2f, middle: vec2f, after: vec2f) -> vec2f {
    return select(select(middle, after, last), before, first);
}

fn sample_pattern(in: Fragment, picture: Picture, unit: vec2f) -> vec4f {
    // The part of the picture that this pixel shows, how far along it, and how fast that changes.
    var low = vec2f();
    var high = vec2f(picture.size);
    var along = unit;
    var rate = vec2f(1.0);
    var first = vec2(false);
    var last = vec2(false);
    if has(picture.info, FRAME_SLICED) {
        // An empty border holds nothing, not even what lies outside the quad.
        first = (unit < in.edges.xy) & (in.edges.xy > vec2f());
        last = (unit >= in.edges.zw) & (in.edges.zw < vec2f(1.0));
        let start = by_band(first, last, vec2f(), in.edges.xy, in.edges.zw);
        rate = 1.0 / max(by_band(first, last, in.edges.xy, in.edges.zw, vec2f(1.0)) - start, vec2f(1e-9));
        along = (unit - start) * rate;
        low = by_band(first, last, low, in.slices.xy, in.slices.zw);
        high = by_band(first, last, in.slices.xy, in.slices.zw, high);
    }
    let texels = high - low;
    if min(texels.x, texels.y) <= 0.0 {
        return vec4f();
    }

    // How much of the part's other end a linear filter blends in.
    var wrap = vec2f();
    var heading = vec2f(1.0);
    if has(picture.info, FRAME_REPEATS) {
        let of_band = by_band(first.yx, last.yx, vec2f(in.across.x, in.down.x), vec2f(in.across.y, in.down.y), vec2f(in.across.z, in.down.z));
        let repeats = select(of_band, vec2f(1.0), first | last);
        let count = abs(repeats);
        let endless = vec2(has(picture.info, FRAME_ENDLESS_X), has(picture.info, FRAME_ENDLESS_Y));
        let turns = select(clamp(along, vec2f(), vec2f(1.0 - 1e-6)), along, endless) * count;
        let scrolled = turns + vec2f(in.across.w, in.down.w);
        let turn = floor(scrolled);
        along = scrolled - turn;
        if min(repeats.x, repeats.y) < 0.0 {
            let is_mirrored = (repeats < vec2f()) & (fract(turn * 0.5) != vec2f());
            along = select(along, 1.0 - along, is_mirrored);
            heading = select(heading, -heading, is_mirrored);
        }
        rate *= count;
        if FINE && has(picture.info, FRAME_LINEAR) {
            let joins = (repeats > vec2f()) & (endless | (min(turns, count - turns) * texels > vec2f(0.5)));
            wrap = select(wrap, max(0.5 - min(along, 1.0 - along) * texels, vec2f()), joins);
        }
    }

    if MATERIAL {
        texels_per_point = heading * rate * texels;
    }
    if !FINE {
        return load_texel(picture, vec2i(max(min(low + along * texels, high - 0.5), low)));
    }
    let texels_per_px = per_pixel(as_matrix(in.to_point)) * rate * texels;
    let level = level_for(picture, max(texels_per_px.x, texels_per_px.y));
    let point = low + along * texels - 0.5;
    let first_texel = vec2i(low);
    let end_texel = max(vec2i(ceil(high - 0.5)), first_texel + 1);
    if wrap.x + wrap.y == 0.0 {
        return sample_picture(picture, point, first_texel, end_texel, level);
    }
    // The sampler cannot wrap within a frame, so the join between repeats is filtered here.
    var sum = vec4f();
    for (var tap = 0u; tap < 4u; tap++) {
        let weight = select(1.0 - wrap, wrap, unit_corner(tap));
        let at = select(point, low + high - 1.0 - point, unit_corner(tap));
        sum += filter_picture(picture, at, first_texel, end_texel, level) * weight.x * weight.y;
    }
    return sum;
}
