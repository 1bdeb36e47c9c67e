// Turns a sprite towards the colour in `params`, by its fourth number. The alpha stays the sprite's.
fn fragment(in: Pixel) -> vec3f {
    return mix(in.color.rgb * in.tint.rgb, in.params.rgb, in.params.a);
}
