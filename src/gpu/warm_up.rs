//! Making pipelines ahead of the frame that first needs them.

use rustc_hash::FxHashSet;

use super::resolve::Lens;
use super::{Renderer, Target, overdraw};
use crate::layout::feature;
use crate::record::Batch;
use crate::{Blend, Material, Recorder, Result, Scene, View};

impl Renderer {
    /// Makes the pipelines that `scene`, as it is now, needs in such a view, and those that it would
    /// need if any of its nodes were given one of these materials with its blend mode.
    ///
    /// A pipeline takes some milliseconds to make, so call this while a level loads.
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

        let draws = recorder
            .all_draws(scene)
            .map(|(it, large)| ((it.program, it.features, it.batch), large));
        let draws: FxHashSet<_> =
            draws.chain(recorder.programs.iter().map(|&it| (it, false))).collect();
        for ((program, features, own), is_large) in draws {
            let restyled =
                looks.iter().map(|&(material, blend)| Batch { material, ..own }.with_blend(blend));
            for batch in restyled.chain([own]) {
                self.pipelines.for_draw(
                    &store,
                    Lens::of(view),
                    (program, features, batch),
                    target,
                )?;
                if is_large && overdraw::can_draw(batch, target) {
                    let draw = (program, features | feature::FRONT_TO_BACK, batch);
                    self.pipelines.for_draw(
                        &store,
                        Lens::of(view),
                        draw,
                        overdraw::target_for(target),
                    )?;
                }
            }
        }
        self.pipelines.newly_made = 0;
        Ok(())
    }
}
