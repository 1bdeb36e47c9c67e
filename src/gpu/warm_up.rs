//! Making pipelines ahead of the frame that first needs them.

use rustc_hash::FxHashSet;

use super::pipelines::{DATA_FORMAT, Key, Pipelines, State};
use super::replay::Replayer;
use super::resolve::Lens;
use super::shaders::Shader;
use super::{Renderer, Target, overdraw};
use crate::assets::Store;
use crate::layout::feature;
use crate::record::{Batch, Destination, Plan, Program, Step, is_large};
use crate::{Blend, DepthMode, Material, Reason, Recorder, Result, Scene, View};

/// This many of a segment's draws are enough to tell which pipelines it is likely to need.
const MAX_LOOKED_AT: usize = 64;

impl Renderer {
    /// Makes the pipelines that `scene`, as it is now, needs in such a view, and those that it would
    /// need if any of its nodes were given one of these materials with its blend mode.
    ///
    /// That includes the effects of all its nodes, hidden ones too.
    ///
    /// Until the driver has cached it, a pipeline can take a third of a second, so call this while
    /// a level loads.
    /// [`Stats::pipelines_made`](crate::Stats::pipelines_made) tells if a frame still had to.
    pub fn warm_up(
        &mut self,
        scene: &mut Scene,
        target: Target,
        view: &View,
        looks: &[(Material, Blend)],
    ) -> Result<()> {
        let (assets, views) = (scene.assets().clone(), std::slice::from_ref(view));
        Recorder::check_views(scene, views)?;
        let store = assets.read();
        let look = |&(material, blend): &(Material, Blend)| {
            let slot = material.0.map(|id| store.material(material).map(|_| id.index()));
            Ok((slot.transpose()?.unwrap_or_default(), blend))
        };
        let looks = looks.iter().map(look).collect::<Result<Vec<_>>>()?;
        let recorder = self.recorder(scene);
        recorder.apply_edits(scene, &store, views)?;

        let groups = recorder.all_groups(scene);
        let has_pictures = !groups.is_empty() || looks.iter().any(|look| look.1.reads_backdrop());
        let draws_ahead = has_pictures || view.image.is_some();
        let targets = &[target, target.ahead_for(view)][..if draws_ahead { 2 } else { 1 }];
        let draws = recorder
            .all_draws(scene)
            .map(|(it, large)| ((it.program, it.features, it.batch), large));
        let draws: FxHashSet<_> =
            draws.chain(recorder.programs.iter().map(|&it| (it, false))).collect();
        let lens = Lens::of(view);
        let mut keys = vec![(Shader::Scatter, State::default(), Target::new(DATA_FORMAT))];
        for ((program, features, own), is_large) in draws.iter().copied() {
            let restyled =
                looks.iter().map(|&(material, blend)| Batch { material, ..own }.with_blend(blend));
            for batch in restyled.chain([own]) {
                for &target in targets {
                    let draw = (program, features, batch);
                    self.pipelines.add_keys(&mut keys, (&store, lens, target), draw, is_large);
                }
            }
        }
        self.pipelines.make_side_by_side(keys.clone());
        keys.into_iter().try_for_each(|key| self.pipelines.get_with(key).map(drop))?;
        if has_pictures {
            self.warm_up_steps(&store, target, groups.iter().flat_map(|group| group.0))?;
            let blends = groups.iter().map(|it| it.1).chain(looks.iter().map(|it| it.1));
            let blends = blends.chain([Blend::Normal]).collect();
            let modes = draws.iter().map(|((.., batch), _)| batch.depth_mode);
            let modes = modes.chain([DepthMode::None]).collect();
            for &target in targets {
                self.warm_up_overlays((target, view), &blends, &modes)?;
            }
        }
        self.pipelines.newly_made = 0;
        Ok(())
    }
}

impl Replayer<'_> {
    /// Makes together what new recordings are about to ask for one by one.
    pub fn warm_up(&mut self, recorder: &Recorder) {
        if recorder.stats.reasons.iter().all(|(_, reason)| *reason != Reason::New) {
            return;
        }
        let (Plan { passes, steps, .. }, mut keys) = (&recorder.plan, Vec::new());
        let mut add = |(lens, target), draw, is_large| {
            self.pipelines.add_keys(&mut keys, (self.store, lens, target), draw, is_large);
        };
        recorder.programs.iter().for_each(|&program| add((self.lens, self.target), program, false));
        for pass in passes {
            let target = match pass.destination {
                Destination::Target => self.target,
                _ => self.target.ahead_for(&pass.view),
            };
            let seen = (Lens::of(&pass.view), target);
            for step in &steps[pass.steps.clone()] {
                let &Step::List(index, _) = step else { continue };
                let list = &recorder.lists[index];
                for draws in list.segments.iter().map(|runs| &list.draws[runs.clone()]) {
                    // A texture of the game's may need features that only binding it tells.
                    let plain = draws.iter().take(MAX_LOOKED_AT).filter(|it| it.batch.texture == 0);
                    let is_large = draws.len() == 1 && is_large(draws);
                    plain.for_each(|it| add(seen, (it.program, it.features, it.batch), is_large));
                }
            }
        }
        self.pipelines.make_side_by_side(keys);
    }
}

impl Pipelines {
    /// Adds the key of a draw, and for a large one that of drawing it front to back.
    fn add_keys(
        &mut self,
        keys: &mut Vec<Key>,
        (store, lens, target): (&Store, Lens, Target),
        (program, features, batch): (Program, u32, Batch),
        is_large: bool,
    ) {
        keys.push(self.key_for(store, lens, (program, features, batch), target));
        if is_large && overdraw::can_draw(batch, target) {
            let draw = (program, features | feature::FRONT_TO_BACK, batch);
            keys.push(self.key_for(store, lens, draw, overdraw::target_for(target)));
            keys.push((Shader::Composite, State::default(), target));
        }
    }
}
