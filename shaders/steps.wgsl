// The built-in steps of effects.

@group(1) @binding(0) var second_page: texture_2d<f32>;

// Fainter pixels, such as those of a soft shadow, get no outline.
const FAINT = 0.125;

fn second_point(in: Step) -> vec2f {
    return in.position.xy * in.to_second.x + in.to_second.yz;
}

fn straight_srgb(color: vec4f) -> vec4f {
    let straight = color.rgb / max(color.a, 1e-6);
    return vec4f(select(straight, encode_srgb(straight), view.blends_linear != 0u), color.a);
}

fn copy(in: Step) -> vec4f {
    return sheet_texel(first_page, in.first, first_point(in));
}

fn resample(in: Step) -> vec4f {
    return sheet_filtered(first_page, in.first, first_point(in));
}

// `a` is the direction, the deviation and the radius. One filtered read serves two pixels.
fn blur(in: Step) -> vec4f {
    let point = first_point(in);
    let falloff = -0.5 / (in.a.z * in.a.z);
    var sum = copy(in);
    var total = 1.0;
    for (var near = 1.0; near <= in.a.w; near += 2.0) {
        let pair = vec2f(near, near + 1.0);
        let weights = exp(pair * pair * falloff) * vec2f(pair <= vec2f(in.a.w));
        let weight = weights.x + weights.y;
        let offset = in.a.xy * (near + weights.y / weight);
        sum += (sheet_filtered(first_page, in.first, point + offset) + sheet_filtered(first_page, in.first, point - offset)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}

// The nearest pixel of the shape in this row, within `a.x`: its alpha in red, and in alpha, which
// no format encodes, 1 less its distance in 255ths. A partly covered pixel counts as further.
fn row_distance(in: Step) -> vec4f {
    let point = first_point(in);
    for (var away = 0.0; away <= in.a.x; away += 1.0) {
        let offset = vec2f(away, 0.0);
        let alpha = max(sheet_texel(first_page, in.first, point + offset).a, sheet_texel(first_page, in.first, point - offset).a);
        if alpha >= FAINT {
            return vec4f(min(alpha, 1.0), 0.0, 0.0, 1.0 - away / 255.0);
        }
    }
    return vec4f();
}

// From those rows, how much of a pixel is within `a.x` of the shape. `a.y` is 1 for square corners.
fn grow(in: Step) -> vec4f {
    let point = first_point(in);
    var nearest = in.a.x + 1.0;
    for (var away = 0.0; away < nearest && nearest > in.a.x; away += 1.0) {
        let offset = vec2f(0.0, away);
        let above = sheet_texel(first_page, in.first, point - offset);
        let below = sheet_texel(first_page, in.first, point + offset);
        let across = round((1.0 - vec2f(above.a, below.a)) * 255.0);
        let apart = select(sqrt(across * across + away * away), max(across, vec2f(away)), in.a.y != 0.0);
        let found = apart + 1.0 - vec2f(above.r, below.r);
        nearest = min(nearest, min(found.x, found.y));
    }
    return vec4f(saturate(in.a.x + 1.0 - nearest));
}

// Whether a pixel is within the shape, rather than on the slope of a soft edge.
fn is_inside(in: Step, alpha: f32) -> bool {
    var least = alpha;
    for (var side = 0u; side < 4u; side++) {
        let away = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), side < 2u) * (f32(side & 1u) * 2.0 - 1.0);
        least = min(least, sheet_texel(first_page, in.first, first_point(in) + away).a);
    }
    return least >= FAINT && alpha - least < FAINT * 0.5;
}

// `a` is the colour, with straight alpha that may be over 1. `b.x` is 1 to leave the inside alone.
fn back(in: Step) -> vec4f {
    let front = copy(in);
    if in.b.x != 0.0 && front.a >= FAINT && front.a < 1.0 {
        if is_inside(in, front.a) {
            return front;
        }
    }
    let alpha = saturate(sheet_filtered(second_page, in.second, second_point(in)).a * in.a.a);
    return front + vec4f(in.a.rgb, 1.0) * (alpha * (1.0 - saturate(front.a)));
}

// `a` to `d` are the matrix, and `e` is the offset.
fn recolor(in: Step) -> vec4f {
    let old = straight_srgb(copy(in));
    // Only what is over 1 already, on a float target, can stay so.
    let brightest = max(max(old.r, old.g), max(old.b, 1.0));
    let color = clamp(mat4x4f(in.a, in.b, in.c, in.d) * old + in.e, vec4f(), vec4f(vec3f(brightest), 1.0));
    return select(vec4f(), premultiply(from_srgb(color)), old.a > 0.0);
}

// `a` weighs the mask's alpha, its brightness and a constant.
fn mask(in: Step) -> vec4f {
    let shape = sheet_texel(second_page, in.second, second_point(in));
    var share = shape.a * in.a.x + in.a.z;
    if in.a.y != 0.0 {
        share = dot(straight_srgb(shape).rgb, vec3f(0.2126, 0.7152, 0.0722)) * shape.a;
    }
    return copy(in) * saturate(share);
}
