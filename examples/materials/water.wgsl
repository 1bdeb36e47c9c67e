// Ripples of light that lie still in the world, whatever they are drawn on.

struct Look {
    deep: vec3f,
    crest: vec3f,
}

@group(1) @binding(0) var<uniform> look: Look;

const TURN = 6.2831853;

fn fragment(in: Pixel) -> vec3f {
    // Whole units, so that it is pixel art too.
    let at = floor(in.world.xy);
    let swell = sin(at.x * 0.11 + cycle(5.0) * TURN) + sin(at.x * 0.23 - at.y * 0.4 - cycle(3.0) * TURN);
    let wave = sin(at.y * 0.9 + swell * 1.3 - cycle(4.0) * TURN) * (0.75 + 0.125 * swell);
    let shallows = saturate(1.0 - in.local.y / 36.0);
    return mix(look.deep, look.crest, max(step(0.8, wave + shallows * 0.15), floor(shallows * 4.0) * 0.11));
}
