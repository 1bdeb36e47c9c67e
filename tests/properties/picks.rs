//! Picks between frames, and what picks find after any edits.

use tilestage::{Hit, Recorder, Rect, Result, Scene, Vec2, View};

use crate::gpu::Random;
use crate::pictures::exact_view;
use crate::world::World;

/// A point near the middle of a view, where most nodes are. It lies on no exact edge.
fn point_in(view: &View, random: &mut Random) -> Vec2 {
    view.viewport.end().as_vec2() / 2.0 + random.within(24) + 1.0 / 64.0
}

impl World {
    /// Half the time makes a pick, which applies edits outside a frame. Returns whether a frame is
    /// to follow.
    pub fn maybe_pick(
        &mut self,
        view: &View,
        pick: impl FnOnce(&mut Scene, Vec2) -> Result<Option<Hit>>,
    ) -> bool {
        if self.random.one_in(2) {
            return true;
        }
        let (point, goes_on) = (point_in(view, &mut self.random), self.random.one_in(2));
        self.note((if goes_on { "after a pick at" } else { "only a pick at" }, point));
        pick(&mut self.scene, point).unwrap();
        goes_on
    }

    /// The hits of a few picks, in terms that all worlds share.
    fn picks(&mut self, recorder: &mut Recorder) -> Vec<Vec<String>> {
        let (mut random, mut lists) = (Random(self.scene.node_count() as u64), Vec::new());
        for _ in 0..4 {
            let (view, scene) = (exact_view(self.root(), &mut random), &mut self.scene);
            let point = point_in(&view, &mut random);
            let all = recorder.pick_all(scene, &view, point).unwrap();
            assert_eq!(recorder.pick(scene, &view, point).unwrap(), all.first().copied());
            let rect = Rect::from_corners(point, point + random.size());
            lists.extend([all, recorder.pick_rect(scene, &view, rect).unwrap()]);
        }
        let describe =
            |hit: &Hit| format!("{:?}", (self.number(hit.node), hit.local, hit.cell, hit.item));
        lists.iter().map(|hits| hits.iter().map(describe).collect()).collect()
    }
}

/// Returns how many hits there were.
#[track_caller]
pub fn assert_same_picks(
    edited: (&mut World, &mut Recorder),
    fresh: (&mut World, &mut Recorder),
) -> usize {
    let found = edited.0.picks(edited.1);
    assert_eq!(found, fresh.0.picks(fresh.1), "the picks differ");
    found.iter().map(Vec::len).sum()
}
