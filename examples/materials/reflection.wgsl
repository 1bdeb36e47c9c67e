// A sprite as it shows in water: it sways, wavers and fades towards its head.

const MAX_DISPLACEMENT = 2.0;
const TURN = 6.2831853;

fn displace(in: Corner) -> vec2f {
    return vec2f((1.0 - in.uv.y) * MAX_DISPLACEMENT * sin(cycle(4.0) * TURN + in.world.x), 0.0);
}

fn fragment(in: Pixel) -> vec4f {
    let waver = round(sin(floor(in.world.y) * 1.1 - cycle(1.5) * TURN) * 0.7);
    let color = color_at(in.uv + vec2f(waver, 0.0) / frame_size()) * in.tint;
    return vec4f(color.rgb, color.a * (0.15 + 0.5 * in.uv.y));
}
