//! A material's uniforms and images, and new source for it.

use tilestage::wgpu::TextureFormat;
use tilestage::{
    Color, Container, Error, Mat4, NextFrame, Pixels, Sprite, Target, Vec4, View, uvec2, vec2, vec3,
};

use crate::stage::*;

const ONE_FLOAT: &str = "struct Look { red: f32 }
    @group(1) @binding(0) var<uniform> look: Look;
    fn fragment(in: Pixel) -> vec3f { return vec3f(look.red, 0.0, 0.0); }";

const TEXTURED: &str = "@group(1) @binding(3) var extra: texture_2d<f32>;
    fn fragment(in: Pixel) -> vec3f { return textureSample(extra, nearest_repeat, in.uv * 2.0).rgb; }";

#[test]
fn each_type_reaches_its_field() {
    let mut stage = Stage::new();
    let material = stage.material(
        "struct All { a: f32, b: vec3f, c: i32, d: vec2f, e: mat4x4f, f: u32, g: array<vec4f, 3> }
        @group(1) @binding(7) var<uniform> u: All;
        fn fragment(in: Pixel) -> vec3f {
            return vec3f(u.a + u.b.z + u.d.y, f32(u.c + i32(u.f)) / 255.0, u.e[3].y + u.g[1].w + u.g[2].x);
        }",
    );
    stage.add(Sprite::new(stage.solid(WHITE)).material(material));
    assert_eq!(stage.pixel(1, 1), BLACK);
    let assets = stage.assets.clone();
    assets.set_uniform(material, "a", 0.1).unwrap();
    assets.set_uniform(material, "b", vec3(9.0, 9.0, 0.2)).unwrap();
    assets.set_uniform(material, "c", -5).unwrap();
    assets.set_uniform(material, "d", vec2(9.0, 0.4)).unwrap();
    assets.set_uniform(material, "e", Mat4::from_translation(vec3(9.0, 0.25, 9.0))).unwrap();
    assets.set_uniform(material, "f", 56u32).unwrap();
    assets.set_uniform(material, "g", &[Vec4::ONE, Vec4::W * 0.5][..]).unwrap();
    assert_near(stage.pixel(1, 1), bytes(0.7, 0.2, 0.75), "all");
}

#[test]
fn a_colour_is_the_same_in_both_blending_spaces() {
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut stage = Stage::new();
        stage.rig.target = Target::new(format);
        let material = stage.material(
            "struct Look { color: vec3f } @group(1) @binding(0) var<uniform> look: Look;
            fn fragment(in: Pixel) -> vec3f { return select(look.color, from_srgb(vec4f(0.2)).rgb, in.uv.x > 0.5); }",
        );
        stage.assets.set_uniform(material, "color", Color::rgb8(85, 160, 158)).unwrap();
        stage.add(Sprite::new(stage.solid(WHITE)).material(material));
        assert_near(stage.pixel(1, 1), [85, 160, 158, 255], format);
        assert_near(stage.pixel(12, 1), [51, 51, 51, 255], format);
    }
}

#[test]
fn a_new_value_uploads_only_its_struct_and_redraws_a_cached_picture() {
    let mut stage = Stage::new();
    let (material, panel) = (stage.material(ONE_FLOAT), stage.add(Container::new().cached(true)));
    stage.scene.add(panel, Sprite::new(stage.solid(WHITE)).material(material)).unwrap();
    stage.draw();
    stage.assets.set_uniform(material, "red", 1.0).unwrap();
    assert_eq!(stage.rig.renderer().next_frame(&stage.scene), NextFrame::Now);
    assert_eq!(stage.pixel(1, 1), RED);

    stage.edit(panel).set_cached(false);
    stage.draw();
    stage.draw();
    let idle = stage.rig.stats().upload_bytes;
    stage.assets.set_uniform(material, "red", 0.2).unwrap();
    assert_eq!(stage.pixel(1, 1), [51, 0, 0, 255]);
    assert_eq!((stage.rig.stats().upload_bytes, stage.rig.stats().recordings), (idle + 16, 0));
    assert_eq!(stage.rig.renderer().next_frame(&stage.scene), NextFrame::Never);
}

#[test]
fn a_reload_keeps_the_values_and_a_bad_one_keeps_the_shader() {
    let mut stage = Stage::new();
    let material = stage.material(ONE_FLOAT);
    stage.assets.set_uniform(material, "red", 1.0).unwrap();
    stage.add(Sprite::new(stage.solid(WHITE)).at(8.0, 8.0).material(material));
    assert_eq!(stage.pixel(9, 9), RED);
    assert!(stage.assets.reload_material(material, "fn fragment(").is_err());
    assert_eq!(stage.pixel(9, 9), RED);

    let moved = ONE_FLOAT.replace("{ red", "{ first: vec4f, red");
    let moved = moved.replace("look.red, 0.0, 0.0", "0.0, look.red, in.local.x / 16.0");
    stage.assets.reload_material(material, &moved).unwrap();
    assert_near(stage.pixel(15, 9), bytes(0.0, 1.0, 7.5 / 16.0), "it now reads `local`");
}

#[test]
fn an_image_is_white_until_it_is_given_and_follows_its_pixels() {
    let mut stage = Stage::new();
    let (material, ramp) = (stage.material(TEXTURED), stage.ramp());
    // Too wide for the atlas, so both its group and the material's are bound.
    let wide = stage.assets.add_image(Pixels::filled(2049, 1, WHITE)).unwrap();
    let fits = stage.rig.renderer().gpu().max_texture_side() > 2048;
    let image = if fits { wide } else { stage.solid(WHITE) };
    stage.add(Sprite::new(image).size(32.0, 32.0).material(material));
    assert_eq!(stage.pixel(19, 5), WHITE);
    stage.assets.set_material_image(material, "extra", ramp).unwrap();
    assert_eq!(stage.pixel(19, 5), [3 * 16, 5 * 16, 200, 255]);
    stage.assets.update_image(ramp, uvec2(3, 5), &Pixels::filled(1, 1, [10, 20, 30, 0])).unwrap();
    assert_eq!((stage.pixel(19, 5), stage.rig.stats().recordings), ([10, 20, 30, 255], 0));
    stage.assets.replace_image(ramp, Pixels::filled(3, 3, BLUE)).unwrap();
    assert_eq!(stage.pixel(19, 5), BLUE);
    stage.assets.free_image(ramp).unwrap();
    assert_eq!(stage.pixel(19, 5), WHITE);
}

#[test]
fn it_can_read_what_a_view_drew_but_not_what_its_own_view_draws() {
    let mut stage = Stage::new();
    let (material, film) =
        (stage.material(TEXTURED), stage.assets.add_render_image((8, 8)).unwrap());
    stage.assets.set_material_image(material, "extra", film).unwrap();
    let filmed = stage.add(Sprite::new(stage.solid(GREEN)));
    let screen = stage.add(Sprite::new(stage.solid(WHITE)).at(32.0, 0.0).material(material));
    let views = [View::of(filmed, (8, 8)).to_image(film), stage.view];
    assert_eq!(
        stage.rig.draw_views(&mut stage.scene, (SIDE, SIDE), &views).get(40, 4),
        Some(GREEN)
    );

    let (offscreen, view) =
        (stage.rig.offscreen((8, 8)), View::of(screen, (8, 8)).centered_on((36.0, 4.0)));
    let drawn = offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view.to_image(film)]);
    assert!(matches!(drawn, Err(Error::Feedback)));
}

#[test]
fn a_wrong_name_type_or_value_is_refused() {
    let stage = Stage::new();
    let (assets, material) = (&stage.assets, stage.material(ONE_FLOAT));
    let errors = [
        (assets.set_uniform(material, "rot", 1.0), "the material has no uniform `rot`; it has red"),
        (
            assets.set_uniform(material, "red", 1),
            "the uniform `red` is f32, so it cannot be Int(1)",
        ),
        (
            assets.set_uniform(material, "red", f32::NAN),
            "a uniform must be finite, not NaN or infinite",
        ),
        (
            assets.set_material_image(material, "red", stage.ramp()),
            "the material has no texture `red`; it has none",
        ),
    ];
    for (result, message) in errors {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
}

#[test]
fn a_struct_of_any_size_and_spelling_is_bound() {
    for fields in ["@align(4) red: f32", "a: vec2f, red: f32, // }\n", "a: vec3f, red: f32"] {
        let mut stage = Stage::new();
        let material = stage.material(&ONE_FLOAT.replace("red: f32", fields));
        stage.assets.set_uniform(material, "red", 1.0).unwrap();
        stage.add(Sprite::new(stage.solid(WHITE)).material(material));
        assert_eq!(stage.pixel(1, 1), RED, "{fields}");
    }
}
