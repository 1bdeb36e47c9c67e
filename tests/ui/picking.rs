//! What is found at a point or in a rectangle.

use tilestage::{
    Audience, BatchItem, Clip, Color, Container, Error, HitArea, NodeId, Parallax, Picking,
    PixelRect, PixelSnap, Pixels, Rect, RepeatingSprite, RetainedContainer, Shadow, Shape, Sort,
    Sprite, SpriteBatch, Text, TileRect, Vec2, dvec2, ivec2, vec2,
};

use crate::stage::{CLEAR, RED, Stage, tint};

impl Stage {
    fn all(&mut self, x: f32, y: f32) -> Vec<NodeId> {
        let hits = self.rig.renderer().pick_all(&mut self.scene, &self.view, vec2(x, y));
        hits.unwrap().iter().map(|hit| hit.node).collect()
    }

    fn within(&mut self, rect: Rect) -> Vec<NodeId> {
        let hits = self.rig.renderer().pick_rect(&mut self.scene, &self.view, rect);
        hits.unwrap().iter().map(|hit| hit.node).collect()
    }

    /// Which of these points find anything.
    fn finds<const N: usize>(&mut self, points: [(f32, f32); N]) -> [bool; N] {
        points.map(|(x, y)| self.pick(x, y).is_some())
    }
}

#[test]
fn hits_come_in_the_order_of_the_picture_from_the_top() {
    let mut stage = Stage::new();
    let [a, b, c] = [0, 2, 1].map(|y| stage.paint(stage.root, RED, [0, y, 20, 20]).any());
    let ground = stage.tiles(stage.root, RED, TileRect::new(0, 0, 1, 1)).any();
    assert_eq!(stage.all(5.0, 5.0), [ground, c, b, a]);
    stage.edit(ground).set_z_index(-1);
    stage.edit(stage.root).set_sort(Sort::Y);
    assert_eq!(stage.all(5.0, 5.0), [b, c, a, ground]);
    stage.edit(a).set_on_top(true);
    stage.scene.remove(c).unwrap();
    assert_eq!((stage.all(5.0, 5.0), stage.pick(5.0, 5.0)), (vec![a, b, ground], Some(a)));
}

#[test]
fn a_clip_hides_from_a_pick_also_after_its_group_has_moved() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new());
    let window = stage.clip(group, [0, 0, 100, 100]);
    let button = stage.paint(window, RED, [0, 80, 100, 60]);
    assert_eq!(stage.finds([(50.0, 90.0), (50.0, 130.0), (50.0, 100.0)]), [true, false, false]);
    stage.draw();
    stage.edit(group).set_position(vec2(55.0, -50.0)).unwrap();
    assert_eq!(stage.finds([(50.0, 90.0), (105.0, 40.0), (105.0, 80.0)]), [false, true, false]);
    stage.edit(window).set_clip(Some(Clip::new(0.0, 0.0, 100.0, 100.0).rounded(20.0))).unwrap();
    assert_eq!(stage.finds([(56.0, 49.0), (80.0, 49.0)]), [false, true]);
    stage.edit(window).set_clip(Some(Clip::new(100.0, 100.0, -100.0, -100.0))).unwrap();
    assert_eq!(stage.pick(105.0, 40.0), None);
    stage.edit(button).set_on_top(true);
    assert_eq!(stage.pick(105.0, 80.0), Some(button.any()));
}

#[test]
fn a_pick_is_in_pixels_of_the_whole_target_and_can_test_alpha() {
    let mut stage = Stage::new();
    let half = Pixels::from_fn(16, 16, |x, _| if x < 8 { RED } else { CLEAR });
    let half = stage.scene.assets().add_image(half).unwrap();
    let sprite = stage.add(stage.root, Sprite::new(half).at(10.0, 10.0));
    stage.view = stage.view.in_viewport(PixelRect::new(200, 100, 160, 160)).with_scale_factor(2.0);
    let points = [(225.0, 125.0), (25.0, 25.0), (245.0, 125.0)];
    assert_eq!(stage.finds(points), [true, false, true]);
    assert_eq!(stage.hit(225.0, 125.0).unwrap().local, dvec2(2.5, 2.5));
    stage.edit(sprite).set_picking(Picking::OPAQUE).unwrap();
    assert_eq!(stage.finds(points), [true, false, false]);
    stage.edit(sprite).set_flip([true, false]).unwrap();
    assert_eq!(stage.finds(points), [false, false, true]);
    // What the viewport cuts off is not found.
    stage.edit(sprite).set_position(vec2(-12.0, 0.0)).unwrap();
    assert_eq!(stage.finds([(199.0, 110.0), (200.0, 110.0)]), [false, true]);
}

#[test]
fn a_repeat_that_is_given_an_anchor_is_found_where_it_is_drawn() {
    let mut stage = Stage::new();
    stage.view = tilestage::View::of(stage.root, (400, 400)).centered_on((0.0, 0.0));
    let repeat = stage.add(stage.root, RepeatingSprite::new(stage.white).size(200.0, 300.0));
    stage.draw();
    stage.edit(repeat).set_anchor(Vec2::splat(0.5)).unwrap();
    stage.expect(&[([255; 4], [100, 50, 200, 300])]);
    assert_eq!(stage.finds([(299.0, 349.0), (100.0, 50.0), (300.0, 349.0)]), [true, true, false]);
}

#[test]
fn what_a_view_does_not_show_is_not_found() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new().audience(Audience::layers(1)));
    let sprite = stage.paint(group, RED, [0, 0, 9, 9]);
    for node in [sprite.any(), group.any()] {
        stage.edit(node).set_visible(false);
        assert_eq!(stage.pick(1.0, 1.0), None);
        stage.edit(node).set_visible(true);
        assert_eq!(stage.pick(1.0, 1.0), Some(sprite.any()));
    }
    stage.view.layers = 2;
    assert_eq!(stage.pick(1.0, 1.0), None);
    stage.view = tilestage::View::of(stage.add(stage.root, Container::new()), (9, 9));
    assert_eq!(stage.pick(1.0, 1.0), None);
}

#[test]
fn parallax_fixed_size_and_snapping_move_the_hit() {
    let mut stage = Stage::new();
    let sprite = stage.add(
        stage.root,
        stage.block(RED, [0, 0, 10, 10]).parallax(Parallax::new(Vec2::splat(0.5))),
    );
    stage.view = stage.view.centered_on((60.0, 0.0));
    assert_eq!(stage.finds([(25.0, 85.0), (55.0, 85.0)]), [false, true]);
    assert_eq!(stage.hit(55.0, 85.0).unwrap().local, dvec2(5.0, 5.0));

    stage.edit(sprite).set_parallax(Parallax::NONE).unwrap();
    stage.edit(sprite).set_fixed_size(true);
    stage.view.zoom = 0.1;
    assert_eq!(stage.finds([(83.0, 89.0), (85.0, 89.0)]), [true, false]);

    let mut stage = Stage::new();
    let sprite = stage.add(stage.root, stage.block(RED, [0, 0, 10, 10]).at(4.4, 0.0));
    assert_eq!(stage.finds([(4.1, 1.0), (14.2, 1.0)]), [false, true]);
    stage.edit(sprite).set_snap(Some(PixelSnap::Position));
    assert_eq!(stage.finds([(4.1, 1.0), (14.2, 1.0)]), [true, false]);
}

#[test]
fn a_hit_area_replaces_what_is_drawn_and_draws_nothing() {
    let mut stage = Stage::new();
    let sprite = stage.paint(stage.root, RED, [50, 50, 10, 10]);
    let around = Rect::new(-20.0, -20.0, 40.0, 40.0);
    let triangle = [vec2(-20.0, -20.0), vec2(15.0, -20.0), vec2(-20.0, 15.0)];
    let points = [(32.0, 32.0), (55.0, 55.0), (50.0, 33.0), (75.0, 50.0)];
    for (area, found) in [
        (Some(HitArea::Rect(around)), [true, true, true, false]),
        (Some(HitArea::Ellipse(around)), [false, true, true, false]),
        (Some(HitArea::Polygon(triangle.into())), [true, false, true, false]),
        (Some(HitArea::Polygon([].into())), [false; 4]),
        (None, [false, true, false, false]),
    ] {
        stage.edit(sprite).set_hit_area(area.clone()).unwrap();
        assert_eq!(stage.finds(points), found, "{area:?}");
        stage.expect(&[(RED, [50, 50, 10, 10])]);
    }
    let zone = stage.add(stage.root, Container::new().hit_area(around.into()));
    stage.edit(zone).set_position(vec2(120.0, 120.0)).unwrap();
    assert_eq!((stage.pick(105.0, 105.0), stage.pick(5.0, 5.0)), (Some(zone.any()), None));
}

#[test]
fn a_node_can_opt_out_block_or_answer_for_its_descendants() {
    let mut stage = Stage::new();
    let below = stage.paint(stage.root, RED, [0, 0, 50, 50]).any();
    let button = stage.paint(stage.root, RED, [10, 10, 30, 30]).any();
    let label = stage.paint(button, RED, [5, 5, 50, 10]).any();
    for (picking, found) in [
        (Picking::NORMAL, vec![label, button, below]),
        (Picking::IGNORE, vec![below]),
        (Picking::IGNORE_SELF, vec![label, below]),
        (Picking::BLOCK, vec![label, button]),
        (Picking { own: false, ..Picking::BLOCK }, vec![label]),
        (Picking::GROUP, vec![button, below]),
    ] {
        stage.edit(button).set_picking(picking).unwrap();
        assert_eq!(stage.all(20.0, 20.0), found, "{picking:?}");
        assert_eq!(stage.pick(20.0, 20.0), Some(found[0]));
    }
    let hit = stage.hit(60.0, 20.0).unwrap();
    assert_eq!((hit.node, hit.local), (button, dvec2(50.0, 10.0)));
}

#[test]
fn a_tile_layer_gives_the_cell_and_a_batch_the_item() {
    for sorted in [false, true] {
        let mut stage = Stage::new();
        stage.view = stage.view.centered_on((0.0, 0.0));
        let layer = stage.tiles(stage.root, RED, TileRect::new(-3, -3, 4, 4));
        stage.edit(stage.root).set_sort(Sort::Y);
        stage.edit(layer).set_joins_sort(sorted);
        let cells = [(79.0, 79.0), (64.0, 80.0), (63.5, 80.0), (97.0, 80.0)]
            .map(|(x, y)| stage.hit(x, y)?.cell);
        assert_eq!(cells, [Some(ivec2(-1, -1)), Some(ivec2(-1, 0)), Some(ivec2(-2, 0)), None]);

        let batch = stage.add(stage.root, SpriteBatch::new(stage.white).at(0.0, 40.0));
        for x in [0.0, 10.0, 40.0] {
            stage.edit(batch).push_item(BatchItem::at(vec2(x, 0.0))).unwrap();
        }
        let items = [82.0, 92.0, 110.0, 125.0].map(|x| stage.hit(x, 125.0)?.item);
        assert_eq!(items, [Some(0), Some(1), None, Some(2)]);
    }
}

#[test]
fn a_text_is_found_anywhere_in_its_box() {
    for words in ["Open the door", "i                    i", ".\n\n\nA long last line"] {
        let mut stage = Stage::new();
        let text = stage.add(stage.root, Text::new(words).anchor(0.5, 0.5).at(80.0, 80.0));
        let half = stage.scene.get(text).unwrap().size() / 2.0;
        let points = [Vec2::ZERO, 1.0 - half, vec2(half.x - 1.0, 1.0 - half.y), half + 1.0];
        let found = stage.finds(points.map(|point| (point + 80.0).into()));
        assert_eq!(found, [true, true, true, false], "{words:?}");
    }
}

#[test]
fn a_shape_is_found_where_it_is_drawn_but_not_on_its_shadow() {
    let zigzag = (0..40).map(|i| vec2(i as f32 * 1.5, (i / 8 % 2 * 40) as f32));
    let shapes = [
        Shape::rect(50.0, 30.0).radius(14.0).shadow(Shadow::new(vec2(9.0, 9.0), 4.0, Color::BLACK)),
        Shape::ellipse(50.0, 24.0).rotation(0.6),
        Shape::arc(24.0, 0.5, 4.0).width(8.0),
        Shape::pie(24.0, 0.5, 4.0),
        Shape::polyline(zigzag).width(5.0),
        Shape::polygon([(0.0, 0.0), (50.0, 5.0), (12.0, 16.0), (20.0, 50.0)]),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let mut stage = Stage::new();
        stage.add(stage.root, shape.fill(tint(RED)).at(30.0, 30.0));
        let picture = stage.draw();
        assert!(picture.texels().contains(&RED));
        for (x, y) in (0..100).flat_map(|y| (0..100).map(move |x| (x, y))) {
            let (red, found) =
                (picture.get(x, y).unwrap()[0], stage.pick(x as f32 + 0.5, y as f32 + 0.5));
            let is_solid = picture.get(x, y) == Some(RED);
            assert!(
                if found.is_some() { red > 0 } else { !is_solid },
                "shape {index} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn a_rectangle_finds_what_reaches_into_it() {
    let mut stage = Stage::new();
    let first = stage.paint(stage.root, RED, [0, 0, 20, 20]).any();
    let window = stage.clip(stage.root, [30, 0, 10, 10]);
    let clipped = stage.paint(window, RED, [30, 0, 50, 50]).any();
    let diamond =
        stage.block(RED, [100, 100, 40, 40]).anchor(0.5, 0.5).rotation(std::f32::consts::FRAC_PI_4);
    let diamond = stage.add(stage.root, diamond).any();
    let tiles = stage.tiles(stage.root, RED, TileRect::new(0, 8, 2, 1)).any();
    assert_eq!(stage.within(Rect::new(-1e6, -1e6, 2e6, 2e6)), [tiles, diamond, clipped, first]);
    assert_eq!(stage.within(Rect::new(35.0, 30.0, -20.0, -25.0)), [clipped, first]);
    assert_eq!(stage.within(Rect::new(20.0, 15.0, 60.0, 65.0)), Vec::<NodeId>::new());
    assert_eq!(stage.within(Rect::new(30.0, 90.0, 50.0, 40.0)), [tiles, diamond]);
}

#[test]
fn a_pick_finds_one_among_many_and_follows_it() {
    let mut stage = Stage::new();
    let sprites: Vec<_> = (0..40_000)
        .map(|i| stage.paint(stage.root, RED, [i % 200 * 50, i / 200 * 50, 20, 20]))
        .collect();
    stage.view = stage.view.centered_on((5000.0, 5000.0));
    assert_eq!(
        (stage.pick(85.0, 85.0), stage.pick(105.0, 85.0)),
        (Some(sprites[20_100].any()), None)
    );
    stage.edit(sprites[7]).set_position(vec2(5010.0, 5000.0)).unwrap();
    assert_eq!(stage.all(95.0, 85.0), [sprites[20_100].any(), sprites[7].any()]);
}

#[test]
fn a_bad_point_or_view_is_an_error() {
    let mut stage = Stage::new();
    let (renderer, view) = (stage.rig.renderer(), stage.view);
    assert!(matches!(renderer.pick(&mut stage.scene, &view, Vec2::NAN), Err(Error::NotFinite(_))));
    assert!(matches!(
        renderer.pick(&mut stage.scene, &view.zoomed(0.0), Vec2::ONE),
        Err(Error::NotPositive(_))
    ));
}

#[test]
fn a_blocking_container_hides_what_is_below_its_descendants() {
    let mut stage = Stage::new();
    let below = stage.paint(stage.root, RED, [0, 0, 40, 40]).any();
    let dialog = stage.add(stage.root, Container::new().picking(Picking::BLOCK));
    let [panel, button] = [20, 10].map(|side| stage.paint(dialog, RED, [0, 0, side, side]).any());
    assert_eq!(stage.all(5.0, 5.0), [button, panel]);
    assert_eq!(stage.all(30.0, 30.0), [below]);
}

#[test]
fn what_has_faded_out_is_not_found_whether_retained_or_not() {
    for retained in [false, true] {
        let mut stage = Stage::new();
        let popup = stage.add(stage.root, Container::new().retained(retained).opacity(0.01));
        stage.paint(popup, RED, [0, 0, 20, 20]);
        assert_eq!(stage.finds([(5.0, 5.0)]), [true]);
        stage.edit(popup).set_opacity(0.0).unwrap();
        assert_eq!(stage.finds([(5.0, 5.0)]), [false]);
    }
}

#[test]
fn a_wrapped_text_is_found_across_its_whole_width() {
    for words in ["OK", ""] {
        let mut stage = Stage::new();
        stage.add(stage.root, Text::new(words).font_size(6.0).wrap(90.0));
        assert_eq!(stage.finds([(2.0, 3.0), (88.0, 3.0), (92.0, 3.0)]), [true, true, false]);
    }
}

#[test]
fn a_tag_of_fixed_size_ignores_a_flipped_and_scaled_parent() {
    let mut stage = Stage::new();
    let hero = stage.add(stage.root, Container::new().at(20.0, 20.0).scale(vec2(-2.0, 2.0)));
    let tag = stage.add(hero, stage.block(RED, [-5, 0, 10, 4]).fixed_size(true));
    stage.view = stage.view.zoomed(2.0);
    stage.expect(&[(RED, [60, 40, 10, 4])]);
    let hit = stage.hit(63.0, 41.0).unwrap();
    assert_eq!((hit.node, hit.local), (tag.any(), dvec2(3.0, 1.0)));
}
