//! Trees 100,000 deep.
//!
//! A step that recursed would overflow the small stack that these run on. One that took quadratic
//! time would need five billion steps, and so would not end in any time that a test is given.

use tilestage::debug::{History, dump};
use tilestage::glam::camera::rh::proj::directx::perspective;
use tilestage::glam::{Mat4, vec3};
use tilestage::{
    Clip, Container, CustomDraw, Effect, Error, Image, Node, NodeId, NodeKind, Parallax, Picking,
    PixelSnap, Rect, Sort, Sprite, Text, View, dvec2, vec2,
};

use crate::gpu::{assert_pixels, gpu};
use crate::stage::*;

const DEPTH: usize = 100_000;
const MAX_CLIPS: usize = 256;

fn on_a_small_stack(test: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, test).unwrap().join().unwrap());
}

/// A chain of nodes below the root, from the top down.
fn nest<T: NodeKind>(
    stage: &mut Stage,
    depth: usize,
    node: impl Fn(usize) -> Node<T>,
) -> Vec<NodeId> {
    let mut parent = stage.scene.root().any();
    let add = |level| {
        parent = stage.scene.add(parent, node(level)).unwrap().any();
        parent
    };
    (0..depth).map(add).collect()
}

/// Does all that a game can to a chain of sprites that lie one over another.
fn exercise(style: fn(Node<Sprite>, usize) -> Node<Sprite>) {
    on_a_small_stack(|| {
        let mut stage = Stage::on(gpu(), (4, 1));
        let [red, green] = [RED, GREEN].map(|rgba| stage.solid(1, 1, rgba));
        let image = |level| -> Image { if level + 1 == DEPTH { green } else { red } };
        let chain = nest(&mut stage, DEPTH, |level| style(Sprite::new(image(level)), level));
        let (top, bottom) = (chain[0], chain[DEPTH - 1]);
        assert_eq!(stage.picture().texels(), [GREEN, [0; 4], [0; 4], [0; 4]]);

        // Every node is edited, the deepest first.
        for &node in chain.iter().rev() {
            stage.scene.get_mut(node).unwrap().set_z_index(1);
        }
        stage.scene.get_mut(top).unwrap().set_time_scale(0.5).unwrap();
        stage.scene.get_mut(top).unwrap().set_position(vec2(1.0, 0.0)).unwrap();
        stage.scene.get_mut(bottom).unwrap().set_position(vec2(1.0, 0.0)).unwrap();
        assert_eq!(stage.picture().texels(), [[0; 4], RED, GREEN, [0; 4]]);

        let Stage { scene, renderer, view, .. } = &mut stage;
        let hits = renderer.pick_all(scene, view, vec2(1.5, 0.25)).unwrap();
        assert!(hits.iter().map(|hit| hit.node).eq(chain[..DEPTH - 1].iter().rev().copied()));
        assert!(hits.iter().all(|hit| hit.local == dvec2(0.5, 0.25)));
        scene.get_mut(top).unwrap().set_picking(Picking::GROUP).unwrap();
        let hits = renderer.pick_rect(scene, view, Rect::new(0.0, 0.0, 4.0, 1.0)).unwrap();
        assert!(hits.iter().map(|hit| hit.node).eq([top]));
        scene.get_mut(top).unwrap().set_picking(Picking::IGNORE).unwrap();
        assert_eq!(renderer.pick(scene, view, vec2(1.5, 0.5)).unwrap(), None);

        let text = dump(scene, top, renderer.recorder_of(scene), &History::default()).unwrap();
        assert!(text.lines().count() == DEPTH && text.len() < DEPTH * 200);
        assert_eq!(scene.world_bounds(top).unwrap(), Rect::new(1.0, 0.0, 2.0, 1.0));
        assert!(matches!(scene.reparent(top, bottom), Err(Error::Cycle)));

        let copy = scene.clone_subtree(top).unwrap();
        scene.get_mut(copy).unwrap().set_position(vec2(2.0, 0.0)).unwrap();
        scene.reparent(copy, scene.root()).unwrap();
        scene.remove(top).unwrap();
        assert_eq!(scene.node_count(), DEPTH + 1);
        assert_eq!(stage.picture().texels(), [[0; 4], [0; 4], RED, GREEN]);
    });
}

#[test]
fn plain_nodes() {
    exercise(|node, _| node);
}

#[test]
fn retained_nodes() {
    exercise(|node, _| node.retained(true));
}

#[test]
fn snap_roots() {
    exercise(|node, _| node.snap_root(true).snap(PixelSnap::Position));
}

#[test]
fn nodes_under_clips() {
    exercise(|node, level| match level % (DEPTH / 4) {
        0 => node.clip(Clip::new(0.0, 0.0, 2.0, 1.0)),
        _ => node,
    });
}

#[test]
fn nodes_under_matrices() {
    exercise(|node, level| if level % 1000 == 500 { node.matrix(Mat4::IDENTITY) } else { node });
}

#[test]
fn nested_sorts() {
    exercise(|node, level| node.sort(Sort::Y).joins_sort(level % 3 == 1));
}

#[test]
fn clips_nest_up_to_a_limit_and_more_are_refused() {
    on_a_small_stack(|| {
        let mut stage = Stage::on(gpu(), (MAX_CLIPS as u32 + 4, 1));
        let green = stage.solid(MAX_CLIPS as u32 + 4, 1, GREEN);
        // The outermost clip is the narrowest, and the innermost starts furthest right.
        let clip = |level: usize| Clip::new(level as f32, 0.0, MAX_CLIPS as f32 + 2.0, 1.0);
        let chain = nest(&mut stage, DEPTH, |level| Sprite::new(green).clip(clip(level)));
        let error = stage.try_draw().unwrap_err();
        assert!(matches!(error, Error::Limit { found: 100_000, limit: 256, .. }), "{error}");
        assert!(error.to_string().contains("nested clips"), "{error}");
        let picked = stage.renderer.pick(&mut stage.scene, &stage.view, vec2(0.5, 0.5));
        assert!(matches!(picked, Err(Error::Limit { .. })));

        stage.scene.remove(chain[MAX_CLIPS + 1]).unwrap();
        assert!(matches!(stage.try_draw(), Err(Error::Limit { found: 257, .. })));
        stage.scene.remove(chain[MAX_CLIPS]).unwrap();
        let blue = Sprite::new(stage.solid(MAX_CLIPS as u32 + 4, 1, BLUE));
        stage.scene.add(chain[MAX_CLIPS - 1], blue).unwrap();
        assert_pixels(&stage.picture(), 0, "at the limit", |x, _| match x {
            0..255 => Some(GREEN),
            255..258 => Some(BLUE),
            _ => Some([0; 4]),
        });
    });
}

#[test]
fn callbacks_learn_their_place_and_opacity() {
    on_a_small_stack(|| {
        let mut stage = Stage::idle();
        let chain = nest(&mut stage, DEPTH, |level| {
            let opacity = if level % 50_000 == 1 { 0.5 } else { 1.0 };
            CustomDraw::new(0).at(1.0, 0.0).opacity(opacity).retained(level % 1000 == 999)
        });
        let (sender, calls) = std::sync::mpsc::channel();
        stage.renderer.bind_callback(0, move |_, info| sender.send(*info).unwrap());
        stage.draw();
        let calls: Vec<_> = calls.try_iter().collect();
        assert!(calls.iter().map(|info| info.node).eq(chain));
        for (info, level) in calls.iter().zip(0..) {
            assert_eq!(info.screen_from_local.translation, dvec2(f64::from(level) + 1.0, 0.0));
            assert_eq!(info.opacity, 0.5f32.powi((level + 49_999) / 50_000));
        }
    });
}

#[test]
fn cached_nodes_are_drawn_to_sixteen_pictures_at_most() {
    on_a_small_stack(|| {
        let mut stage = Stage::on(gpu(), (2, 1));
        let chain = nest(&mut stage, DEPTH, |_| Container::new().cached(true));
        let sprite = Sprite::new(stage.solid(1, 1, GREEN));
        stage.scene.add(chain[DEPTH - 1], sprite).unwrap();
        assert_eq!(stage.picture().texels(), [GREEN, [0; 4]]);
        assert_eq!(stage.renderer.stats().pictures_drawn, 16);
    });
}

#[test]
fn cached_nodes_around_what_cannot_be_cached() {
    on_a_small_stack(|| {
        let mut stage = Stage::idle();
        let chain = nest(&mut stage, DEPTH, |_| Container::new().cached(true));
        stage.scene.add(chain[DEPTH - 1], CustomDraw::new(0)).unwrap();
        assert_eq!(stage.draw().pictures_drawn, 0);
    });
}

#[test]
fn groups_nest_up_to_a_limit_and_more_are_refused() {
    on_a_small_stack(|| {
        let mut stage = Stage::on(gpu(), (1, 1));
        let green = stage.solid(1, 1, GREEN);
        let chain = nest(&mut stage, DEPTH, |_| Sprite::new(green).effect(Effect::Group));
        assert!(matches!(stage.try_draw(), Err(Error::Limit { limit: 32, .. })));
        stage.scene.remove(chain[32]).unwrap();
        assert_eq!(stage.picture().texels(), [GREEN]);
    });
}

#[test]
fn texts_that_each_have_a_recording() {
    on_a_small_stack(|| {
        let mut stage = Stage::idle();
        let chain = nest(&mut stage, 1, |_| Text::new("a").on_top(true));
        let (scene, mut top) = (&mut stage.scene, chain[0]);
        // From the bottom up, so that each step moves all that has been built.
        for _ in 1..DEPTH {
            let above = scene.add(scene.root(), Text::new("a").on_top(true)).unwrap().any();
            scene.reparent(top, above).unwrap();
            top = above;
        }
        let mut recorder = tilestage::Recorder::new();
        assert_eq!(recorder.record(scene, &[stage.view]).unwrap().quads, DEPTH as u64);
        assert!(stage.assets.glyph_bytes() > 0);
    });
}

#[test]
fn small_subtrees_are_attached_ever_deeper() {
    on_a_small_stack(|| {
        let mut stage = Stage::idle();
        let (scene, mut bottom) = (&mut stage.scene, stage.view.root);
        for _ in 0..DEPTH {
            let branch = scene.create(Container::new()).unwrap();
            let leaf = scene.add(branch, Container::new()).unwrap();
            scene.reparent(branch, bottom).unwrap();
            assert!(matches!(scene.reparent(branch, leaf), Err(Error::Cycle)));
            bottom = branch.any();
        }
        assert_eq!(scene.ancestors(bottom).unwrap().count(), DEPTH);
    });
}

/// A pick finds this from the recording, and the scene by going through every ancestor.
#[test]
fn a_hit_has_the_point_that_the_scene_works_out() {
    let tilt = Mat4::from_rotation_x(0.3) * Mat4::from_rotation_y(0.2);
    let lens = perspective(1.0, 1.0, 1.0, 1e4) * Mat4::from_translation(vec3(0.0, 0.0, -300.0));
    for (is_flat, projection) in [(true, None), (false, None), (false, Some(lens))] {
        let mut stage = Stage::idle();
        let image = stage.solid(1, 1, GREEN);
        nest(&mut stage, 12, |level| {
            let node = Sprite::new(image).size(400.0, 400.0).anchor(0.5, 0.5).at(3.0, -2.0);
            let node = node.rotation(0.2).scale(vec2(1.1, 0.9)).pivot(vec2(1.0, 2.0)).depth(0.5);
            match level {
                2 if is_flat => node.parallax(Parallax::new(vec2(0.5, 0.25))),
                4 => node.snap_root(true),
                6 if is_flat => node.fixed_size(true),
                6 => node.matrix(tilt),
                _ => node.retained(level == 10),
            }
        });
        let view = stage.view.centered_on((20.0, 9.0)).zoomed(1.5).rotated(0.1);
        let (view, point) = (View { projection, ..view }, vec2(100.0, 140.0));
        let hits = stage.renderer.pick_all(&mut stage.scene, &view, point).unwrap();
        assert_eq!(hits.len(), 12);
        for hit in hits {
            let expected = stage.scene.screen_to_local(hit.node, &view, point).unwrap();
            assert!(hit.local.abs_diff_eq(expected, 1e-3), "{hit:?} is not at {expected}");
        }
    }
}
