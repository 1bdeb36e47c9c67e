//! How text in the default font looks.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Assets, Color, Container, PixelRect, PixelSnap, Pixels, Preset, Rect, RetainedContainer, Scene,
    Span, Target, Text, Vec2, View, vec2,
};

use crate::gpu::{Rig, assert_close, assert_pixels, assert_same};
use crate::{
    RED, WHITE, bounds_where, coverage, cropped, draw, draw_zoomed, greys, ink, scene_of, view,
};

#[test]
fn white_text_over_white_is_white() {
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        for rotation in [0.0, 0.3] {
            let text = Text::new("Wg&").font_size(10.0).rotation(rotation);
            let (mut scene, _) = scene_of(&Assets::new(), text);
            let view = view(&scene).zoomed(8.0);
            let mut rig = Rig::new().with_target(Target::new(format));
            assert!(greys(&rig.draw(&mut scene, view)) > 100);
            let picture = rig.with_clear(Color::WHITE).draw(&mut scene, view);
            assert_pixels(&picture, 0, format!("{format:?}"), |_, _| Some(WHITE));
        }
    }
}

#[test]
fn a_hidden_text_shows_what_it_was_last_set_to() {
    let assets = Assets::new();
    let (mut scene, text) = scene_of(&assets, Text::new("first"));
    let (mut rig, view) = (Rig::new(), view(&scene));
    rig.draw(&mut scene, view);
    scene.get_mut(text).unwrap().set_visible(false);
    for content in ["a", "b"] {
        scene.get_mut(text).unwrap().set_text(content).unwrap();
        assert_eq!(coverage(&rig.draw(&mut scene, view)), 0.0);
    }
    scene.get_mut(text).unwrap().set_visible(true);
    let shown = cropped(&rig.draw(&mut scene, view));
    assert_same(&shown, &cropped(&draw(&Assets::new(), Text::new("b"))), "b");
}

#[test]
fn text_is_rasterised_at_its_size_on_the_screen() {
    let text = |size| Text::new("Hamburg 42").font_size(size);
    let expected = cropped(&draw(&Assets::new(), text(20.0)));
    let assets = Assets::new();
    let (mut scene, _) = scene_of(&assets, text(16.0));
    let scaled = view(&scene).with_scale_factor(1.25);
    assert_same(&cropped(&Rig::new().draw(&mut scene, scaled)), &expected, "scale factor");
    assert_same(&cropped(&draw_zoomed(&assets, text(10.0), 2.0)), &expected, "zoom");
    let doubled = text(10.0).scale(Vec2::splat(2.0));
    assert_same(&cropped(&draw(&assets, doubled)), &expected, "the node's scale");

    let mut scene = Scene::new(&Assets::new());
    let row = scene.add(scene.root(), RetainedContainer::new()).unwrap();
    scene.add(row, text(10.0)).unwrap();
    let (mut rig, view) = (Rig::new(), view(&scene));
    rig.draw(&mut scene, view);
    scene.get_mut(row).unwrap().set_scale(Vec2::splat(2.0)).unwrap();
    assert_same(&cropped(&rig.draw(&mut scene, view)), &expected, "a container's scale");
    assert_eq!(rig.stats().records_patched, 0);
}

#[test]
fn small_text_is_crisp_at_any_scale() {
    for step in 0..24 {
        let zoom = 0.75 + f64::from(step) * 0.0917;
        let picture = cropped(&draw_zoomed(&Assets::new(), Text::new("T").at(3.3, 2.7), zoom));
        // The bar's top edge is a row of pixels, not a blend of two.
        let top = picture.get(picture.width() / 4, 0).unwrap()[3];
        let exact = (16.0 * zoom * 4.0).round() as f32 / 4.0;
        assert!(top > 200 || exact > 32.0, "zoom {zoom}: {top}");
        assert!((picture.height() as f32 - exact * 0.729).abs() <= 2.0, "zoom {zoom}");
    }
}

#[test]
fn a_centred_label_of_odd_width_has_the_pixels_of_one_on_a_whole_pixel() {
    let (assets, label) =
        (Assets::new(), || Text::new("Start").wrap(51.0).snap(PixelSnap::Position));
    let centred = draw(&assets, label().anchor(0.5, 0.5).at(100.0, 50.0));
    assert_same(&cropped(&centred), &cropped(&draw(&assets, label().at(8.0, 8.0))), "the label");
}

#[test]
fn neither_a_pan_nor_a_move_changes_a_glyph() {
    for (zoom, far) in [(1.0, 0.0), (1.37, 0.0), (3.3, 0.0), (1.37, 1e6)] {
        let label = Text::new("Wil\nfly").anchor(0.5, 0.5).shadow(vec2(0.5, 0.5), Color::BLACK);
        let (mut scene, text) = scene_of(&Assets::new(), label.at(far, 0.0));
        let (mut rig, view) = (Rig::new(), view(&scene).zoomed(zoom));
        let first = cropped(&rig.draw(&mut scene, view.centered_on((f64::from(far), 0.0))));
        for step in 1..12 {
            let step = step as f32 * 0.093;
            scene.get_mut(text).unwrap().set_position(vec2(far + step * 2.0, 0.0)).unwrap();
            let view = view.centered_on((f64::from(far) - f64::from(step), f64::from(step / 4.0)));
            assert_same(&cropped(&rig.draw(&mut scene, view)), &first, format!("zoom {zoom}"));
        }
    }
}

#[test]
fn views_at_different_zooms_each_match_that_view_alone() {
    let text = || Text::new("Split");
    let (mut scene, _) = scene_of(&Assets::new(), text());
    let zooms = [0.6, 1.0, 2.3, 5.1];
    let views = [0, 1, 2, 3].map(|index| {
        view(&scene).zoomed(zooms[index]).in_viewport(PixelRect::new(
            0,
            index as u32 * 128,
            256,
            128,
        ))
    });
    let alone = zooms.map(|zoom| draw_zoomed(&Assets::new(), text(), zoom));
    let together = Rig::new().draw_views(&mut scene, (256, 512), &views);
    assert_pixels(&together, 0, "four views", |x, y| alone[y as usize / 128].get(x, y % 128));
}

#[test]
fn a_quarter_turn_keeps_every_pixel_and_any_turn_the_ink() {
    for preset in [Preset::default(), Preset::smooth(), Preset::pixel_art()] {
        let (assets, text) = (Assets::with_preset(preset), || Text::new("Turn").at(60.0, 30.0));
        let upright = cropped(&draw(&assets, text()));
        let turned = cropped(&draw(&assets, text().rotation(FRAC_PI_2)));
        assert_pixels(&turned, 0, "turned", |x, y| upright.get(y, upright.height() - 1 - x));
        let ink = coverage(&draw(&assets, text().rotation(0.6))) / coverage(&upright);
        assert!((ink - 1.0).abs() < 0.03, "{ink}");
    }
}

#[test]
fn huge_glyphs_draw_whole() {
    let (assets, mut rig) = (Assets::new(), Rig::new());
    let areas = [60.0, 600.0, 60_000.0].map(|size| {
        let (mut scene, _) = scene_of(&assets, Text::new("W").font_size(size));
        let view = View::of(scene.root(), (700, 700));
        let picture = rig.draw(&mut scene, view.zoomed(600.0 / f64::from(size)));
        // In the default font it is 1888 x 1493 units, of 2048 to the em.
        assert!(ink(&picture).size().as_vec2().abs_diff_eq(vec2(553.0, 438.0), 2.0), "{size}");
        // Far past the largest raster, the screen lies inside one of its strokes.
        let inside = rig.draw(
            &mut scene,
            view.zoomed(6e4 / f64::from(size)).centered_on((vec2(0.17, 0.5) * size).as_dvec2()),
        );
        assert_pixels(&inside, 0, size, |_, _| Some(WHITE));
        coverage(&picture)
    });
    assert!((areas[0] / areas[2] - 1.0).abs() < 0.01);
}

#[test]
fn the_last_of_many_glyphs_is_right() {
    let assets = Assets::new();
    let page = format!("{}\n\nEnd", "0123456789\n".repeat(1700));
    let (mut scene, text) = scene_of(&assets, Text::new(page));
    let top = scene.get(text).unwrap().layout().unwrap().lines().last().unwrap().rect.min;
    let view = View::of(scene.root(), (256, 40)).centered_on((top + vec2(20.0, 10.0)).as_dvec2());
    let last = cropped(&Rig::new().draw(&mut scene, view));
    assert_same(&last, &cropped(&draw(&assets, Text::new("End"))), "the last line");
}

#[test]
fn revealed_characters_stand_where_they_will_in_the_whole() {
    let assets = Assets::new();
    let styled = |text| Text::new(text).wrap(70.0).outline(1.0, Color::BLACK).at(4.0, 4.0);
    let partial = draw(&assets, styled("añb longword").revealed(6));
    assert_same(&partial, &draw(&assets, styled("añb\nlo")), "six characters");
    assert_eq!(coverage(&draw(&assets, styled("abc").revealed(0))), 0.0);
}

#[test]
fn the_outline_surrounds_the_fill_and_the_shadow_lies_below_both() {
    let (assets, text) = (Assets::new(), || Text::new("HH").font_size(64.0).at(10.0, 10.0));
    let plain = draw(&assets, text());
    let styled = text().outline(4.0, Color::hex(0xff0000)).shadow(vec2(9.0, 7.0), Color::BLACK);
    let (styled, fill) = (draw(&assets, styled), ink(&plain));
    assert_pixels(&styled, 0, "the fill", |x, y| plain.get(x, y).filter(|&it| it == WHITE));
    let outline = bounds_where(&styled, |pixel| pixel[0] > 0);
    assert_eq!(outline, PixelRect::at(fill.origin() - 4, fill.size() + 8));
    assert_eq!(ink(&styled).end(), outline.end() + tilestage::uvec2(9, 7));
    assert_eq!(styled.get(fill.x - 2, fill.y + 20), Some(RED));
}

#[test]
fn spans_have_their_own_colour_weight_and_slant() {
    let assets = Assets::new();
    let spans = [Span::new("H"), Span::new("H").color(Color::hex(0xff0000)), Span::new("H")];
    let picture = draw(&assets, Text::rich(spans).font_size(40.0).color(Color::BLACK));
    let red = bounds_where(&picture, |pixel| pixel[0] > 0);
    assert!(red.x >= 30 && red.end().x <= 60, "{red}");
    let styled = |span: Span| draw(&assets, Text::rich([span]).font_size(40.0).at(9.0, 0.0));
    let regular = styled(Span::new("l"));
    assert!(coverage(&styled(Span::new("l").weight(700))) > coverage(&regular) * 1.4);
    assert!(ink(&styled(Span::new("l").italic(true))).width > ink(&regular).width + 4);
}

#[test]
fn an_icon_keeps_its_colours_and_follows_its_image() {
    let assets = Assets::new();
    let icon = assets.add_image(Pixels::filled(8, 8, RED)).unwrap();
    let text = Text::rich([Span::new("a "), Span::icon(icon)]).color(Color::BLACK);
    let (mut scene, text) = scene_of(&assets, text.shadow(vec2(0.0, 30.0), Color::BLACK));
    let (mut rig, view) = (Rig::new(), view(&scene));
    let red = bounds_where(&rig.draw(&mut scene, view), |pixel| pixel == RED);
    assert_eq!(red, PixelRect::new(15, 1, 16, 16));
    let side = crate::gpu::gpu().max_texture_side().min(2050);
    assets.replace_image(icon, Pixels::filled(side, side, WHITE)).unwrap();
    assert_eq!(bounds_where(&rig.draw(&mut scene, view), |pixel| pixel == WHITE), red);
    assets.free_image(icon).unwrap();
    assets.add_image(Pixels::filled(8, 8, RED)).unwrap();
    assert!(ink(&rig.draw(&mut scene, view)).end().x < 15);
    scene.get_mut(text).unwrap().set_font_size(17.0).unwrap();
}

#[test]
fn text_takes_its_ancestors_tint_and_clip() {
    let (assets, text) = (Assets::new(), || Text::new("Clipped text").font_size(30.0));
    let whole = draw(&assets, text().color(Color::hex(0x8000ff).with_alpha(0.5)));
    let mut scene = Scene::new(&assets);
    let panel = Container::new().clip(Rect::new(20.0, 12.0, 90.0, 10.0).into()).opacity(0.5);
    let panel = scene.add(scene.root(), panel).unwrap();
    scene.add(panel, text().color(Color::hex(0x80ffff)).tint(Color::hex(0xff00ff))).unwrap();
    let expected = Pixels::from_fn(256, 128, |x, y| {
        let is_inside = (20..110).contains(&x) && (12..22).contains(&y);
        whole.get(x, y).filter(|_| is_inside).unwrap_or_default()
    });
    let view = view(&scene);
    let over_black = |picture: &Pixels| {
        let weigh = |[r, g, b, a]: [u8; 4]| {
            [r, g, b, 255].map(|it| (u32::from(it) * u32::from(a) / 255) as u8)
        };
        Pixels::from_fn(256, 128, |x, y| weigh(picture.get(x, y).unwrap()))
    };
    assert!(coverage(&expected) > 50.0);
    assert_close(
        &over_black(&Rig::new().draw(&mut scene, view)),
        &over_black(&expected),
        2,
        "clip",
    );
}
