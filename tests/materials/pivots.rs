//! A snap root's row starts at its pivot, and every kind of drawable must allow for that.

use tilestage::{AnyNode, Clip, Effect, Material, NodeMut, Preset, Vec2, vec2};

use crate::gpu::assert_same;
use crate::stage::*;

const ROOTS: [fn(NodeMut<'_, AnyNode>); 5] = [
    |mut node| node.set_snap_root(true),
    |mut node| node.set_fixed_size(true),
    |mut node| node.set_cached(true),
    |mut node| node.set_effects(&[Effect::Group]).unwrap(),
    |mut node| node.set_clip(Some(Clip::new(-8.0, -8.0, 99.0, 99.0))).unwrap(),
];

#[test]
fn becoming_a_snap_root_moves_nothing() {
    let mut stage = Stage::with(Preset::pixel_art());
    let ramp = stage.ramp();
    let places = stage.showing("vec3f(in.local.x, in.world.xy) * 2.0 / 255.0");
    for kind in KINDS {
        for (index, make_root) in ROOTS.into_iter().enumerate() {
            let [root, plain] = [true, false].map(|is_root| {
                let node = stage.only(kind, ramp);
                if is_root {
                    make_root(stage.edit(node));
                }
                // The second is far enough to leave its chunk, and to be culled if it is overlooked.
                [vec2(8.0, 4.0), vec2(-900.0, 700.0)].map(|pivot| {
                    stage.edit(node).set_pivot(pivot).unwrap();
                    stage.edit(node).set_position(pivot + Vec2::splat(20.0)).unwrap();
                    let material = if pivot.x > 0.0 { places } else { Material::PLAIN };
                    stage.edit(node).set_material(material).unwrap();
                    let (picture, view) = (stage.draw(), stage.view);
                    let hit = stage.rig.renderer().pick(&mut stage.scene, &view, vec2(22.5, 33.5));
                    assert_eq!(hit.unwrap().map(|hit| hit.node), Some(node), "{kind:?}, {index}");
                    picture
                })
            });
            for (root, plain) in root.iter().zip(&plain) {
                assert_eq!(lit_count(plain), 256);
                assert_same(root, plain, format!("{kind:?}, {index}"));
            }
        }
    }
}

#[test]
fn far_layers_of_different_pivots_are_not_drawn_as_one() {
    let mut stage = Stage::new();
    for (color, pivot) in [(RED, 0.0), (GREEN, -16.0)] {
        let layer = stage.add_kind(Kind::FarTiles, stage.solid(color));
        stage.edit(layer).set_snap_root(true);
        stage.edit(layer).set_pivot(vec2(pivot, 0.0)).unwrap();
    }
    assert_eq!([stage.pixel(8, 8), stage.pixel(24, 8)], [RED, GREEN]);
}
