//! Subtrees that are kept as a picture.

use tilestage::{
    Audience, Blend, Clip, Color, Container, CustomDraw, Handle, Parallax, PixelRect, Pixels,
    Preset, RetainedContainer, Sprite, Target, Text, TileLayer, TileRect, Vec2, ivec2, vec2,
};

use crate::gpu::assert_close;
use crate::stage::{BLUE, GREEN, RED, Stage};

struct Panel {
    stage: Stage,
    top: Handle<Container>,
    group: Handle<RetainedContainer>,
    sprite: Handle<Sprite>,
    label: Handle<Text>,
    tiles: Handle<TileLayer>,
}

/// The same panel twice, cached and not.
struct Twins([Panel; 2]);

impl Twins {
    fn new() -> Self {
        Self([true, false].map(|cached| {
            let mut stage = Stage::with(Preset::pixel_art());
            stage.rig.clear = Color::hex(0x304050);
            stage.paint(stage.root, BLUE, [0, 0, 40, 40]);
            let top = stage
                .add(stage.root, Container::new().at(20.0, 20.0).snap_root(true).cached(cached));
            let tiles = stage.tiles(top, GREEN, TileRect::new(0, 0, 3, 3));
            let group = stage.add(top, RetainedContainer::new().at(10.0, 10.0));
            let sprite = stage.paint(group, [255, 0, 0, 128], [0, 0, 60, 20]);
            let label = stage.add(group, Text::new("Map").outline(1.0, Color::BLACK).at(0.0, 30.0));
            stage.paint(stage.root, RED, [60, 0, 10, 100]);
            Panel { stage, top, group, sprite, label, tiles }
        }))
    }

    /// Changes both, compares their pictures, and returns how many the cached one drew anew.
    #[track_caller]
    fn after(&mut self, what: &str, change: impl Fn(&mut Panel)) -> u32 {
        let [cached, plain] = self.0.each_mut().map(|panel| {
            change(panel);
            panel.stage.draw()
        });
        assert_close(&cached, &plain, 2, what);
        self.0[0].stage.rig.stats().pictures_drawn
    }
}

#[test]
fn a_pan_or_a_move_reuses_the_picture() {
    let mut twins = Twins::new();
    assert_eq!(twins.after("first", |_| {}), 1);
    for step in 0..12 {
        let camera = vec2(7.3, 11.9) * step as f32;
        assert_eq!(twins.after("pan", |it| it.stage.view = it.stage.view.centered_on(camera)), 0);
    }
    assert_eq!(
        twins.after("move", |it| it.stage.edit(it.top).translate(vec2(9.4, 50.7)).unwrap()),
        0
    );
    assert_eq!(
        twins.after("a sibling", |it| _ = it.stage.paint(it.stage.root, RED, [0, 90, 99, 9])),
        0
    );
}

#[test]
fn any_edit_below_draws_it_again_once() {
    type Edit = fn(&mut Panel);
    let edits: [(&str, Edit); 17] = [
        ("move", |it| it.stage.edit(it.sprite).translate(vec2(-25.0, 70.0)).unwrap()),
        ("tint", |it| it.stage.edit(it.sprite).set_tint(Color::hex(0x808080)).unwrap()),
        ("move a row", |it| it.stage.edit(it.group).translate(vec2(5.0, -9.0)).unwrap()),
        ("fade a row", |it| it.stage.edit(it.group).set_opacity(0.5).unwrap()),
        ("text", |it| it.stage.edit(it.label).set_text("Map of the isle").unwrap()),
        ("reveal", |it| it.stage.edit(it.label).set_revealed(5)),
        ("tile", |it| it.stage.edit(it.tiles).set_tile(ivec2(5, 1), 0u32).unwrap()),
        ("tile tint", |it| {
            it.stage.edit(it.tiles).set_tile_tint(ivec2(1, 1), Color::BLACK).unwrap()
        }),
        ("order", |it| it.stage.edit(it.tiles).set_z_index(1)),
        ("add", |it| _ = it.stage.paint(it.group, BLUE, [70, 70, 9, 9])),
        ("shape", |it| {
            let shadow = tilestage::Shadow::new(vec2(6.0, 6.0), 12.0, Color::BLACK);
            it.stage.add(it.top, tilestage::Shape::circle(9.0).shadow(shadow).at(100.0, 100.0));
        }),
        ("clip", |it| {
            it.stage.edit(it.group).set_clip(Some(Clip::new(0.0, 0.0, 75.0, 75.0))).unwrap()
        }),
        ("hide", |it| it.stage.edit(it.label).set_visible(false)),
        ("texels", |it| {
            let grey = Pixels::filled(16, 16, [99, 99, 99, 255]);
            it.stage.scene.assets().replace_image(it.stage.white, grey).unwrap();
        }),
        ("remove", |it| it.stage.scene.remove(it.sprite).unwrap()),
        ("move out", |it| it.stage.scene.reparent(it.group, it.stage.root).unwrap()),
        ("own clip", |it| {
            it.stage
                .edit(it.top)
                .set_clip(Some(Clip::new(3.0, 3.0, 30.0, 30.0).rounded(8.0)))
                .unwrap()
        }),
    ];
    let mut twins = Twins::new();
    twins.after("first", |_| {});
    for (what, edit) in edits {
        assert_eq!((twins.after(what, edit), twins.after(what, |_| {})), (1, 0), "{what}");
    }
}

#[test]
fn it_follows_the_view_and_its_ancestors() {
    let mut twins = Twins::new();
    twins.after("layers", |it| it.stage.edit(it.group).set_audience(Audience::layers(2)).unwrap());
    twins.after("zoom", |it| it.stage.view.zoom = 1.5);
    twins.after("scale factor", |it| it.stage.view.scale_factor = 1.25);
    twins.after("mask", |it| it.stage.view.layers = 1);
    twins.after("viewport", |it| it.stage.view.viewport = PixelRect::new(30, 17, 71, 60));
    twins.after("tint", |it| it.stage.edit(it.stage.root).set_opacity(0.5).unwrap());
    twins.after("samples", |it| it.stage.rig.target = Target::default().with_samples(4));
    twins.after("format", |it| {
        it.stage.rig.target = Target::new(tilestage::wgpu::TextureFormat::Rgba8UnormSrgb)
    });
    twins.after("hidden", |it| it.stage.edit(it.top).set_visible(false));
    twins.after("shown", |it| it.stage.edit(it.top).set_visible(true));
    twins.after("not cached", |it| it.stage.edit(it.top).set_cached(false));
}

#[test]
fn only_what_a_picture_would_change_is_drawn_as_usual() {
    type Edit = fn(&mut Panel);
    let edits: [(u32, Edit); 7] = [
        (0, |it| it.stage.edit(it.group).set_parallax(Parallax::new(Vec2::splat(0.5))).unwrap()),
        (0, |it| it.stage.edit(it.group).set_blend(Some(Blend::Multiply))),
        (0, |it| _ = it.stage.add(it.group, CustomDraw::new(7))),
        (1, |it| it.stage.edit(it.group).set_on_top(true)),
        (1, |it| it.stage.edit(it.group).set_fixed_size(true)),
        (1, |it| it.stage.edit(it.sprite).set_size(vec2(9000.0, 20.0)).unwrap()),
        (1, |it| {
            it.stage.edit(it.stage.root).set_clip(Some(Clip::new(0.0, 0.0, 50.0, 50.0))).unwrap()
        }),
    ];
    for (index, (drawn, edit)) in edits.into_iter().enumerate() {
        let mut twins = Twins::new();
        twins.after("first", |_| {});
        assert_eq!(twins.after("edit", edit), drawn, "edit {index}");
        assert_eq!(
            twins.after("pan", |it| it.stage.view = it.stage.view.centered_on((40.0, 40.0))),
            0
        );
    }
}

#[test]
fn a_cache_may_hold_another_and_its_nodes_can_be_picked() {
    let mut twins = Twins::new();
    let it = &mut twins.0[0];
    it.stage.edit(it.group).set_cached(true);
    twins.after("first", |_| {});
    assert!(
        twins.after("edit", |it| it.stage.edit(it.sprite).translate(vec2(0.0, 60.0)).unwrap()) > 0
    );
    let Panel { stage, sprite, .. } = &mut twins.0[0];
    assert_eq!(stage.pick(35.0, 95.0), Some(sprite.any()));
}

#[test]
fn an_edit_is_not_lost_when_a_pick_reads_it_first() {
    let mut twins = Twins::new();
    twins.after("first", |_| {});
    twins.after("edit", |it| {
        it.stage.edit(it.sprite).translate(vec2(0.0, 60.0)).unwrap();
        it.stage.pick(0.0, 0.0);
        assert_eq!(it.stage.rig.renderer().next_frame(&it.stage.scene), tilestage::NextFrame::Now);
    });
}
