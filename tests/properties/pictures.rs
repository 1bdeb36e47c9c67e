//! Two routes to one picture: edited or built fresh, and retained or plain.

use std::cell::{Cell, RefCell};

use tilestage::{Color, NodeId, Pixels, View};

use crate::gpu::{Random, Rig, assert_close, assert_same, gpu};
use crate::script::{Step, for_scripts};
use crate::world::World;

const SIZE: (u32, u32) = (96, 80);
const BACKGROUND: Color = Color::rgb8(20, 30, 40);

pub fn rig() -> RefCell<Rig> {
    RefCell::new(Rig::new().with_clear(BACKGROUND))
}

/// A view near the origin that keeps exact values exact.
pub fn exact_view(root: NodeId, random: &mut Random) -> View {
    let view = View::of(root, SIZE).centered_on(random.within(12)).rotated(random.turn());
    view.zoomed(random.pick(&[0.5, 1.0, 1.0, 2.0])).with_layers(random.pick(&[1, 2]))
}

/// One of the views that differ only by a pan, and so share their cached pictures.
fn panned_view(root: NodeId, random: &mut Random) -> View {
    View::of(root, SIZE).centered_on(random.within(12))
}

impl World {
    pub fn picture(&mut self, rig: &mut Rig, view: View) -> Pixels {
        let views = self.views(view);
        rig.draw_views(&mut self.scene, view.viewport.end(), &views)
    }

    /// Plays a script, with each frame's uploads made but nothing drawn, and picks in between.
    pub fn play_on(&mut self, rig: &mut Rig, script: &[Step]) {
        self.play(script, |world| {
            let any_view = if world.random.one_in(2) { exact_view } else { panned_view };
            let (view, target) = (any_view(world.root(), &mut world.random), rig.target);
            if !world.maybe_pick(&view, |scene, point| rig.renderer().pick(scene, &view, point)) {
                return;
            }
            let (views, mut encoder) =
                (world.views(view), gpu().device.create_command_encoder(&Default::default()));
            let _ = rig.renderer().prepare(&mut encoder, &mut world.scene, target, &views).unwrap();
            gpu().queue.submit([encoder.finish()]);
        });
    }

    /// The root, as caches may still hold it and in any other way, then each node that is shown on its own.
    fn pictures(&mut self, rig: &mut Rig) -> Vec<Pixels> {
        let mut random = Random(self.scene.node_count() as u64);
        let roots = [self.root()].into_iter().chain(self.shown_now());
        let first = panned_view(self.root(), &mut random);
        let views = [first].into_iter().chain(roots.map(|root| exact_view(root, &mut random)));
        views.map(|view| self.picture(rig, view)).collect()
    }
}

/// Compares the pictures of a scene that was drawn as it was edited with those of a fresh build.
fn compare(cases: u32, plain: bool, assert: impl Fn(&Pixels, &Pixels)) {
    let start = || World::new(false);
    let (rig, tried, blank) = (rig(), Cell::new(0), Cell::new(0));
    for_scripts(cases, 100, start, |script| {
        let (rig, mut edited) = (&mut *rig.borrow_mut(), start());
        edited.play_on(rig, script);
        let found = edited.pictures(rig);
        let mut fresh = start();
        fresh.plain = plain;
        fresh.play(script, |_| ());
        found.iter().zip(&fresh.pictures(rig)).for_each(|(a, b)| assert(a, b));
        let is_blank = found[0].texels().iter().all(|&pixel| pixel == BACKGROUND.to_rgba8());
        tried.set(tried.get() + 1);
        blank.set(blank.get() + u32::from(is_blank));
    });
    assert!(blank.get() * 5 < tried.get(), "{blank:?} of {tried:?} pictures were blank");
}

#[test]
fn edits_draw_what_a_fresh_build_does() {
    compare(40, false, |edited, fresh| assert_same(edited, fresh, "edited against fresh"));
}

#[test]
fn retained_nodes_draw_what_plain_ones_do() {
    compare(24, true, |retained, plain| assert_close(retained, plain, 1, "retained against plain"));
}
