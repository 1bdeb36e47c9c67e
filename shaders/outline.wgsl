// Signed distances from ellipses, arcs, polylines and polygons, in the shape's units.

// The nearest part of an outline.
struct Nearest {
    // Negative inside.
    distance: f32,
    // Across the outline there, of any length.
    normal: vec2f,
    piece: u32,
}

// Each step takes the ellipse for the circle that fits it best at the last guess.
fn ellipse_distance(point: vec2f, radii: vec2f) -> Nearest {
    if radii.x == radii.y {
        return Nearest(length(point) - radii.x, point, 0u);
    }
    let p = abs(point);
    let focal = (radii * radii - radii.yx * radii.yx) / radii;
    var turn = vec2f(0.70710678);
    for (var step = 0; step < 4; step++) {
        let centre = focal * turn * turn * turn;
        let scale = length(radii * turn - centre) / max(length(p - centre), 1e-20);
        turn = normalize(clamp(((p - centre) * scale + centre) / radii, vec2f(1e-9), vec2f(1.0)));
    }
    let normal = normalize(turn * radii.yx);
    return Nearest(dot(p - radii * turn, normal), select(normal, -normal, point < vec2f()), 0u);
}

fn arc_distance(point: vec2f, radius: f32, reach: f32, directions: vec4f, bits: u32) -> Nearest {
    let ring = Nearest(abs(length(point) - radius) - reach, point, 0u);
    if !has(bits, SHAPE_FLAT_ENDS | SHAPE_ROUND_ENDS) {
        return ring;
    }
    // Out from the centre through the nearer end, and on past that end.
    let left = vec2f(-directions.y, directions.x);
    let side = select(left, -left, dot(point, left) < 0.0);
    let out = directions.xy * directions.z + side * directions.w;
    let on = side * directions.z - directions.xy * directions.w;
    let past = dot(point, on);
    if has(bits, SHAPE_ROUND_ENDS) {
        let away = point - out * radius;
        return Nearest(select(ring.distance, length(away) - reach, past > 0.0), select(point, away, past > 0.0), 0u);
    }
    let extra = select(0.0, reach, has(bits, SHAPE_SQUARE_ENDS));
    let along = dot(point, out);
    let to_face = out * (along - clamp(along, max(radius - reach, 0.0), radius + reach)) + on * (past - extra);
    if past > extra {
        return Nearest(length(to_face), to_face, 0u);
    }
    var body = ring;
    if past > 0.0 {
        body = Nearest(abs(along - radius) - reach, out, 0u);
    }
    if -length(to_face) > body.distance {
        return Nearest(-length(to_face), to_face, 0u);
    }
    return body;
}

// Walks the tree of `src/drawable/shape/path.rs`. Distances are exact only from `depth` inside to
// `margin` outside. Every piece gets the same answer, so exactly one of them draws the pixel.
fn path_distance(point: vec2f, path: u32, reach: f32, bits: u32, depth: f32, margin: f32, px: f32) -> Nearest {
    let is_polygon = has(bits, SHAPE_POLYGON);
    let first = heap_floats(path);
    let last = heap_floats(path + 1u);
    let counts = heap(path + 2u);
    let lengths = bitcast<vec2f>(counts.xy);
    let past = vec2f(dot(point - first.xy, first.zw), dot(point - last.xy, last.zw));
    let enough = select(max(-depth, px / 256.0 - reach), -1.0, is_polygon);

    var best = Nearest(select(margin, max(margin, depth), is_polygon), vec2f(1.0, 0.0), 0u);
    var is_inside = false;
    var start = vec3f(first.xy, 0.0);
    var at = SHAPE_PATH_ITEMS;
    for (var steps = 0u; at < counts.z && best.distance > enough && steps < SHAPE_MAX_STEPS; steps++) {
        let item = heap(path + at);
        if item.z != 0u {
            let bounds = heap_floats(path + at + 1u);
            let gap = distance(point, clamp(point, bounds.xy, bounds.zw));
            if gap <= best.distance + reach && distance(bounds.xy, bounds.zw) > px / 8.0 {
                at += 2u;
                continue;
            }
        }
        at += max(item.z, 1u);
        let end = bitcast<vec3f>(item.xyw);
        let step = end.xy - start.xy;
        let p = point - start.xy;
        let t = saturate(dot(p, step) / max(dot(step, step), 1e-30));
        let along = mix(start.z, end.z, t);
        let normal = select(p - step * t, vec2f(-step.y, step.x), t > 0.0 && t < 1.0);
        var found = Nearest(length(p - step * t) - reach, normal, min(u32(along * lengths.y), counts.w - 1u));
        // A flat end also cuts the joins that are near enough to stand out of it.
        if has(bits, SHAPE_FLAT_ENDS) && along <= reach && past.x > found.distance {
            found = Nearest(past.x, first.zw, found.piece);
        }
        if has(bits, SHAPE_FLAT_ENDS) && lengths.x - along <= reach && past.y > found.distance {
            found = Nearest(past.y, last.zw, found.piece);
        }
        if found.distance < best.distance {
            best = found;
        }
        let crosses = (start.y > point.y) != (end.y > point.y) && (step.x * p.y > step.y * p.x) == (step.y > 0.0);
        is_inside = is_inside != crosses;
        start = end;
    }
    best.distance *= select(1.0, -1.0, is_polygon && is_inside);
    return best;
}
