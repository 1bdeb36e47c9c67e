// A firefly wanders and blinks by the clock alone. `params.x`, from 0 to 1, tells it from others.

const MAX_DISPLACEMENT = 24.0;
const TURN = 6.2831853;

fn wave(seconds: f32, seed: f32) -> f32 {
    return sin((cycle(seconds) + seed) * TURN);
}

fn displace(in: Corner) -> vec2f {
    let seed = in.params.x;
    let x = 16.0 * wave(17.0, seed) + 6.0 * wave(5.0, 7.0 * seed);
    return vec2f(x, 12.0 * wave(13.0, 3.0 * seed) + 4.0 * wave(3.0, 11.0 * seed));
}

fn fragment(in: Pixel) -> vec4f {
    let away = 2.0 * distance(in.uv, vec2f(0.5));
    let halo = saturate(1.0 - away);
    let glow = max(step(away, 0.14), 0.45 * halo * halo);
    return vec4f(in.tint.rgb, in.tint.a * glow * saturate(0.6 + wave(4.0, 5.0 * in.params.x)));
}
