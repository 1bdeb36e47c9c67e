//! In random scenes, the topmost pick at each pixel is the node whose colour is drawn there.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Audience, Clip, Container, NineSliceSprite, NodeId, Parallax, Picking, PixelRect, PixelSnap,
    Pixels, RepeatingSprite, Sort, Sprite, TileRect, Vec2, vec2,
};

use crate::gpu::Random;
use crate::stage::{CLEAR, Rgba, Stage, tint};

/// Fills the stage with nodes of one colour each. With `exact`, no edge is slanted or round.
fn build(stage: &mut Stage, random: &mut Random, exact: bool) -> HashMap<NodeId, Rgba> {
    let notched = Pixels::from_fn(8, 8, |x, y| if x >= 4 && y < 2 { CLEAR } else { [255; 4] });
    let image = stage.scene.assets().add_image(notched).unwrap();
    stage.edit(stage.root).set_picking(Picking::OPAQUE).unwrap();
    let image = if exact { stage.white } else { image };
    let (mut parents, mut colors) = (vec![stage.root.any()], HashMap::new());
    for _ in 0..24 {
        let (parent, color) = (random.pick(&parents), random.rgba());
        let (width, height) = (random.eighths(8..40), random.eighths(8..40));
        let id = match random.below(7) {
            0 | 1 => stage.add(parent, Container::new()).any(),
            2 => stage.tiles(parent, color, TileRect::new(-1, 0, 2, 1)).any(),
            3 => {
                stage.add(parent, NineSliceSprite::new(image).slices(3.0).size(width, height)).any()
            }
            4 => stage.add(parent, RepeatingSprite::new(image).size(width, height)).any(),
            _ => stage
                .add(
                    parent,
                    Sprite::new(image)
                        .size(width, height)
                        .anchor(0.5, 0.5)
                        .flip(random.one_in(3), false),
                )
                .any(),
        };
        colors.insert(id, color);
        parents.extend([id, stage.root.any()]);
        let mut node = stage.edit(id);
        node.set_self_tint(tint(color)).unwrap();
        node.set_position(vec2(random.eighths(-20..20), random.eighths(-20..20))).unwrap();
        node.set_z_index(random.int(0..2));
        node.set_retained(random.one_in(4));
        node.set_snap(random.pick(&[
            None,
            Some(PixelSnap::None),
            Some(PixelSnap::Position),
            Some(PixelSnap::Geometry),
        ]));
        let turn = if exact { FRAC_PI_2 * random.int(0..4) as f32 } else { random.float(0.0..6.0) };
        let clip = Clip::new(-9.25, -6.625, width, height).rounded(if exact { 0.0 } else { 5.0 });
        match random.below(16) {
            0 | 1 => node.set_rotation(turn).unwrap(),
            2 => node.set_scale(random.pick(&[vec2(2.0, 0.5), vec2(-1.0, 1.0)])).unwrap(),
            3..=5 => node.set_clip(Some(clip)).unwrap(),
            6 => node.set_on_top(true),
            7 => node.set_visible(false),
            8 => node.set_parallax(Parallax::new(Vec2::splat(0.5))).unwrap(),
            9 => node.set_fixed_size(true),
            10 => node.set_audience(Audience::layers(random.pick(&[1, 2]))).unwrap(),
            11 => node.set_sort(Sort::Y),
            12 => node.set_snap_root(true),
            13 => node.set_joins_sort(true),
            _ => {}
        }
    }
    colors
}

fn check(seed: u64, exact: bool) {
    let (mut stage, random) = (Stage::new(), &mut Random(seed));
    let colors = build(&mut stage, random, exact);
    // The odd sixty-fourths keep unsnapped edges off the centres of pixels, where either side is right.
    let camera = vec2(random.eighths(-8..8), random.eighths(-8..8)) + 1.0 / 64.0;
    let view = stage.view.in_viewport(PixelRect::new(3, 2, 61, 56)).centered_on(camera);
    stage.view = view.with_layers(1).zoomed(random.pick(&[0.5, 1.0, 2.0])).shifted((0.004, 0.004));
    let picture = stage.draw();
    assert!(picture.texels().iter().any(|&texel| texel != CLEAR), "seed {seed} shows nothing");
    for (x, y) in (0..58).flat_map(|y| (0..64).map(move |x| (x, y))) {
        let drawn = picture.get(x, y).unwrap();
        let mut agrees = |step: Vec2| {
            let node = stage.pick(x as f32 + 0.5 + step.x, y as f32 + 0.5 + step.y);
            node.map_or(CLEAR, |node| colors[&node]) == drawn
        };
        // A round or slanted clip blends its edge, and the GPU places a slanted quad to 1/256 pixel.
        let blended = drawn != CLEAR && !colors.values().any(|&color| color == drawn);
        let near = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|step| Vec2::from(step) * 0.02);
        let is_right = agrees(Vec2::ZERO) || !exact && (blended || near.into_iter().any(agrees));
        assert!(
            is_right,
            "seed {seed}: ({x}, {y}) shows {drawn:?} of {:?}, but the pick is {:?}\n{}",
            colors.iter().find(|entry| *entry.1 == drawn).map(|entry| entry.0),
            stage.pick(x as f32 + 0.5, y as f32 + 0.5),
            tilestage::debug::dump(&stage.scene, stage.root, None, &Default::default()).unwrap(),
        );
    }
}

#[test]
fn the_pick_is_what_is_drawn_at_every_pixel_of_upright_scenes() {
    (0..24).for_each(|seed| check(seed, true));
}

#[test]
fn the_pick_is_what_is_drawn_with_rotation_round_clips_and_holes() {
    (100..124).for_each(|seed| check(seed, false));
}
