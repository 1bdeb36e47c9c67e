//! What a material sees, on every kind of drawable.

use std::time::Duration;

use tilestage::{Clip, Color, Container, Material, PixelSnap, Pixels, Preset, Sprite, Vec2, vec2};

use crate::gpu::{assert_close, assert_pixels};
use crate::stage::*;

const SAME: &str = "fn fragment(in: Pixel) -> vec4f { return in.color * in.tint; }";

fn centre(x: u32, y: u32) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

#[test]
fn one_that_changes_nothing_inherits_snapping_and_clips() {
    for preset in [Preset::default(), Preset::pixel_art(), Preset::smooth()] {
        let mut stage = Stage::with(preset);
        let (ramp, same, root) = (stage.ramp(), stage.material(SAME), stage.scene.root());
        stage.edit(root).set_clip(Some(Clip::new(4.0, 4.0, 14.0, 14.0).rounded(5.0))).unwrap();
        stage.edit(root).set_tint(Color::rgba8(255, 200, 100, 160)).unwrap();
        stage.view = stage.view.zoomed(1.37).centered_on((10.3, 9.1));
        for kind in KINDS {
            let node = stage.only(kind, ramp);
            stage.edit(node).set_position(vec2(1.3, 2.6)).unwrap();
            let plain = stage.draw();
            assert!(lit_count(&plain) > 200);
            stage.edit(node).set_material(same).unwrap();
            assert_close(&stage.draw(), &plain, 1, format_args!("{kind:?} with {preset:?}"));
        }
    }
}

#[test]
fn local_world_and_screen_positions() {
    let mut stage = Stage::new();
    let white = stage.solid(WHITE);
    // The node's point (x, y) is at (2x + 8, y + 20) in the world, and the camera is 4 to the left.
    stage.view = stage.view.centered_on((28.0, 32.0));
    type Expected = fn(Vec2) -> Vec2;
    let inputs: [(_, Expected); 3] = [
        ("in.local", |px| (px - vec2(12.0, 20.0)) / vec2(2.0, 1.0)),
        ("in.world.xy", |px| px - vec2(4.0, 0.0)),
        ("in.screen", |px| px),
    ];
    for (input, expected) in inputs {
        let material = stage.showing(&format!("vec3f({input} / 64.0, in.world.z)"));
        for kind in KINDS {
            let node = stage.only(kind, white);
            let mut node = stage.edit(node);
            node.set_material(material).unwrap();
            node.set_scale(vec2(2.0, 1.0)).unwrap();
            node.set_pivot(vec2(3.0, 5.0)).unwrap();
            node.set_position(vec2(14.0, 25.0)).unwrap();
            node.set_depth(0.4).unwrap();
            assert_pixels(&stage.draw(), 1, format_args!("{input} of {kind:?}"), |x, y| {
                let (is_inside, at) =
                    ((12..44).contains(&x) && (20..36).contains(&y), expected(centre(x, y)) / 64.0);
                Some(if is_inside { bytes(at.x, at.y, 0.4) } else { BLACK })
            });
        }
    }
}

#[test]
fn uv_runs_across_a_frame_a_tile_or_a_whole_pattern() {
    let mut stage = Stage::new();
    let (white, material) = (stage.solid(WHITE), stage.showing("vec3f(in.uv, 1.0)"));
    for kind in KINDS {
        let node = stage.only(kind, white);
        stage.edit(node).set_material(material).unwrap();
        let side = match kind {
            Kind::NearTiles => 8.0,
            Kind::FarTiles => 2.0,
            _ => 16.0,
        };
        assert_pixels(&stage.draw(), 1, format_args!("{kind:?}"), |x, y| {
            let uv = (centre(x, y) / side).fract();
            Some(if x.max(y) < 16 { bytes(uv.x, uv.y, 1.0) } else { BLACK })
        });
    }
}

#[cfg(feature = "text")]
#[test]
fn text_has_one_local_space_and_its_own_coverage() {
    let mut stage = Stage::new();
    let text = stage.add(tilestage::Text::new("HIM").font_size(24.0).at(6.0, 10.0));
    let plain = stage.draw();
    let material = stage.showing("vec3f(in.local / 64.0, in.params.x)");
    stage.edit(text).set_material(material).unwrap();
    stage.edit(text).set_params(tilestage::Vec4::X).unwrap();
    assert!(lit_count(&plain) > 200);
    assert_pixels(&stage.draw(), 2, "text", |x, y| {
        let (at, alpha) =
            ((centre(x, y) - vec2(6.0, 10.0)) / 64.0, f32::from(plain.get(x, y)?[0]) / 255.0);
        Some(bytes(at.x * alpha, at.y * alpha, alpha))
    });
}

#[test]
fn it_can_read_its_picture_elsewhere_but_never_a_neighbour() {
    let mut stage = Stage::new();
    let (_, ramp, _) = (stage.solid(RED), stage.ramp(), stage.solid(RED));
    let source = "fn fragment(in: Pixel) -> vec4f { return color_at(in.uv + vec2f(4.0, 0.0) / frame_size()); }";
    stage.add(Sprite::new(ramp).material(stage.material(source)));
    assert_pixels(&stage.draw(), 0, "shifted", |x, y| {
        Some(if x < 12 && y < 16 { [(x as u8 + 4) * 16, y as u8 * 16, 200, 255] } else { BLACK })
    });
}

#[test]
fn a_world_position_holds_still_under_a_snapped_pan() {
    let mut stage = Stage::new();
    let material = stage.showing("vec3f(fract(in.world.xy / 4.0), 1.0)");
    stage.add(
        Sprite::new(stage.solid(WHITE)).at(0.3, 0.6).snap(PixelSnap::Geometry).material(material),
    );
    let mut shown = |camera: f64| {
        stage.view = stage.view.zoomed(1.5).centered_on((camera, 8.0));
        let picture = stage.draw();
        let lit = picture.texels().iter().filter(|&&pixel| pixel != BLACK);
        Pixels::new(24, 24, lit.flatten().copied().collect::<Vec<_>>()).unwrap()
    };
    assert_close(&shown(8.0), &shown(9.27), 1, "after a pan");
}

#[test]
fn time_stays_precise_after_days() {
    let mut stage = Stage::new();
    let material = stage.showing("vec3f(fract(in.time), cycle(0.25), in.time / 3600.0)");
    stage.add(Sprite::new(stage.solid(WHITE)).material(material));
    stage.scene.set_time(Duration::from_secs(30 * 86_400 + 1800) + Duration::from_millis(100));
    let before = stage.pixel(1, 1);
    assert_near([before[0], 0, before[2], 255], bytes(0.1, 0.0, 0.5), "in.time");
    stage.advance(10);
    let after = stage.pixel(1, 1);
    assert_near([after[0], 0, 0, 255], bytes(0.11, 0.0, 0.0), "in.time, later");
    assert!((9..=11).contains(&after[1].wrapping_sub(before[1])), "{before:?}, then {after:?}");
}

#[test]
fn descendants_inherit_it_unless_they_set_their_own() {
    let mut stage = Stage::new();
    let (white, red, blue) =
        (stage.solid(WHITE), stage.showing("vec3f(1, 0, 0)"), stage.showing("vec3f(0, 0, 1)"));
    let group = stage.add(Container::new().material(red));
    let sprite = Sprite::new(white);
    let nodes = [sprite.clone(), sprite.clone().material(blue), sprite.material(Material::PLAIN)];
    for (node, x) in nodes.into_iter().zip([0.0, 20.0, 40.0]) {
        stage.scene.add(group, node.at(x, 0.0)).unwrap();
    }
    let colors = |stage: &mut Stage| [1, 21, 41].map(|x| stage.pixel(x, 1));
    assert_eq!(colors(&mut stage), [RED, BLUE, WHITE]);
    stage.assets.free_material(red).unwrap();
    stage.showing("vec3f(0, 1, 0)");
    assert_eq!(colors(&mut stage), [WHITE, BLUE, WHITE], "none takes a freed one's place");
}
