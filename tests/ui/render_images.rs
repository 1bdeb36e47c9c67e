//! Views that draw to images.

use tilestage::{Container, Error, Handle, Image, PixelRect, Sprite, Target, View, wgpu};

use crate::gpu::assert_close;
use crate::stage::{BLUE, GREEN, RED, Stage, assert_boxes};

/// A world with a red box, an image of 64 x 64, and a view that draws one to the other. The stage's
/// own view shows the image at (90, 90).
fn screen() -> (Stage, Handle<Container>, Image, View) {
    let mut stage = Stage::new();
    let [world, hud] = [(); 2].map(|()| stage.add(stage.root, Container::new()));
    let image = stage.scene.assets().add_render_image((64, 64)).unwrap();
    stage.paint(world, RED, [4, 8, 20, 10]);
    stage.add(hud, Sprite::new(image).at(90.0, 90.0));
    stage.view.root = hud.any();
    (stage, world, image, View::of(world, (64, 64)).to_image(image))
}

#[test]
fn a_sprite_shows_what_a_view_drew_until_it_draws_again() {
    let (mut stage, _, _, inner) = screen();
    stage.expect(&[]);
    assert_boxes(&stage.draw_views(&[inner, stage.view]), &[(RED, [94, 98, 20, 10])]);
    assert_eq!(stage.rig.stats().pictures_drawn, 1);
    stage.expect(&[(RED, [94, 98, 20, 10])]);
    assert_eq!(stage.rig.stats().pictures_drawn, 0);
    // The first view clears it and the second does not, wherever they are in the list.
    let corner = inner.in_viewport(PixelRect::new(32, 40, 16, 16));
    let picture = stage.draw_views(&[stage.view, inner.zoomed(2.0), corner]);
    assert_boxes(&picture, &[(RED, [98, 106, 40, 20]), (RED, [126, 138, 12, 8])]);
}

#[test]
fn a_clip_on_an_image_has_the_images_scale_factor() {
    let (mut stage, world, _, inner) = screen();
    stage.scene.clear_children(world).unwrap();
    let window = stage.clip(world, [10, 10, 20, 20]);
    stage.flood(window, GREEN);
    let direct = View::of(world, (160, 160)).with_scale_factor(2.0);
    let picture = stage.draw_views(&[inner, direct, stage.view]);
    assert_boxes(&picture, &[(GREEN, [20, 20, 40, 40]), (GREEN, [100, 100, 20, 20])]);
}

#[test]
fn going_through_an_image_changes_no_colour_on_any_target() {
    use wgpu::TextureFormat::{Bgra8Unorm, Rgba8UnormSrgb, Rgba16Float};
    let formats = [Bgra8Unorm, Rgba8UnormSrgb, Rgba16Float].map(Target::new);
    for target in formats.into_iter().chain([Target::default().with_samples(4)]) {
        let (mut stage, world, _, inner) = screen();
        (stage.rig.target, stage.rig.clear) = (target, tilestage::Color::hex(0x406080));
        stage.paint(world, [40, 200, 120, 128], [10, 2, 30, 30]);
        let direct = View::of(world, (64, 64)).in_viewport(PixelRect::new(90, 90, 64, 64));
        assert_close(
            &stage.draw_views(&[inner, stage.view]),
            &stage.draw_views(&[direct]),
            2,
            format!("{target:?}"),
        );
    }
}

#[test]
fn one_image_can_be_drawn_into_another() {
    let (mut stage, _, _, inner) = screen();
    let outer = stage.scene.assets().add_render_image((160, 160)).unwrap();
    let shown = stage.add(stage.root, Sprite::new(outer).at(-50.0, -50.0));
    let views = [inner, stage.view.to_image(outer), View::of(shown, (160, 160))];
    assert_boxes(&stage.draw_views(&views), &[(RED, [44, 48, 20, 10])]);
}

#[track_caller]
fn refusal(stage: &mut Stage, view: View) -> Error {
    let offscreen = stage.rig.offscreen((160, 160));
    offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view]).unwrap_err()
}

#[test]
fn a_view_that_shows_its_own_image_is_an_error_and_the_next_frame_is_fine() {
    let (mut stage, world, image, inner) = screen();
    let mirror = stage.add(world, Sprite::new(image));
    assert!(matches!(refusal(&mut stage, inner), Error::Feedback));
    stage.scene.remove(mirror).unwrap();
    stage.paint(world, BLUE, [0, 0, 2, 2]);
    assert_boxes(
        &stage.draw_views(&[inner, stage.view]),
        &[(RED, [94, 98, 20, 10]), (BLUE, [90, 90, 2, 2])],
    );
}

#[test]
fn a_wrong_image_or_a_viewport_past_its_edge_is_an_error() {
    let (mut stage, _, image, inner) = screen();
    let plain = inner.to_image(stage.white);
    assert!(matches!(refusal(&mut stage, plain), Error::NotExternal));
    let foreign = tilestage::Assets::new().add_render_image((64, 64)).unwrap();
    assert!(matches!(refusal(&mut stage, inner.to_image(foreign)), Error::Foreign(_)));
    assert!(stage.scene.assets().add_render_image((0, 64)).is_err());

    let wide = inner.in_viewport(PixelRect::new(50, 0, 500, 500));
    assert!(matches!(refusal(&mut stage, wide), Error::Region { .. }));
    stage.scene.assets().free_image(image).unwrap();
    assert!(matches!(refusal(&mut stage, inner), Error::Stale(_)));
    stage.expect(&[]);
}
