// The world as the lights show it, but for what shines by itself: that has `params.x` at 1.

fn fragment(in: Pixel) -> vec3f {
    let color = in.color.rgb * in.tint.rgb;
    return mix(lit(in, color), color, in.params.x);
}
