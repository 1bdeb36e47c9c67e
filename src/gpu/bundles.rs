//! The render bundles of each recording, and building them again when they are out of date.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::calls::Call;
use super::replay::Replayer;
use super::resolve::Lens;
use super::shaders::Shader;
use super::{Target, overdraw};
use crate::layout::{block_bits, feature};
use crate::record::{Draw, List, is_large};
use crate::{Reason, Recorder, Result};

/// The quads between two barriers.
pub(super) struct Bundle {
    /// A bundle binds one view's uniform. Other views issue its calls directly.
    pub view_offset: u32,
    pub calls: Vec<Call>,
    pub forward: wgpu::RenderBundle,
    pub reversed: Option<(Vec<Call>, wgpu::RenderBundle)>,
}

/// One recording's bundles for one kind of target.
struct Recorded {
    /// With what pipelines depend on of the view.
    target: (Target, Lens),
    /// Of the list and of the textures, when they were last found up to date.
    versions: (u64, u64),
    scene: wgpu::BindGroup,
    /// One that is regrouped, or drawn directly, has none.
    segments: Vec<Option<Bundle>>,
}

/// By list.
#[derive(Default)]
pub(super) struct Bundles(FxHashMap<u32, SmallVec<[Recorded; 1]>>);

impl Bundles {
    /// Drops those of lists that are empty or gone, and with them the textures that they hold.
    pub fn sweep(&mut self, recorder: &Recorder) {
        self.0.retain(|&list, _| !recorder.lists[list].segments.is_empty());
    }

    /// One that `update` has made.
    pub fn get(&self, list: u32, target: (Target, Lens), segment: usize) -> Option<&Bundle> {
        let recorded = self.0[&list].iter().find(|recorded| recorded.target == target);
        recorded.expect("a list's step comes before its segments'").segments[segment].as_ref()
    }

    /// Brings a list's bundles for the replayer's target up to date, and notes why for each it builds.
    pub fn update(
        &mut self,
        replayer: &mut Replayer,
        (index, list): (u32, &List),
        view_offset: u32,
        mut note: impl FnMut(Reason),
    ) -> Result<()> {
        if list.segments.is_empty() {
            return Ok(());
        }
        let (target, versions, kept) = (
            (replayer.target, replayer.lens),
            (list.version, replayer.texture_version),
            self.0.entry(index).or_default(),
        );
        let found = kept.iter().position(|recorded| recorded.target == target);
        if found
            .is_some_and(|at| kept[at].versions == versions && kept[at].scene == *replayer.scene)
        {
            return Ok(());
        }
        let old = found.map(|at| kept.swap_remove(at));
        let reason = match &old {
            Some(old) if old.versions.0 != list.version => Reason::Structure,
            Some(_) => Reason::Resources,
            None if kept.is_empty() => Reason::New,
            None => Reason::Target,
        };
        let mut old =
            old.filter(|old| old.scene == *replayer.scene).into_iter().flat_map(|old| old.segments);
        let mut segments = Vec::with_capacity(list.segments.len());
        let mut ready = FxHashSet::default();
        for draws in list.segments.iter().map(|runs| &list.draws[runs.clone()]) {
            let old = old.next().flatten();
            if list.regroups(segments.len(), replayer.lens.projects) {
                segments.push(None);
                continue;
            }
            if list.draws_directly(segments.len()) {
                // Their pipelines are still made now, so that a pan does not stall.
                for draw in draws.iter().filter(|draw| ready.insert((draw.features, draw.batch))) {
                    replayer.call(draw, target.0)?;
                }
                segments.push(None);
                continue;
            }
            let calls = replayer.calls(draws.iter().cloned(), target.0)?;
            segments.push(Some(match old.filter(|old| old.calls == calls) {
                Some(same) => same,
                None => build(replayer, draws, calls, view_offset).inspect(|_| note(reason))?,
            }));
        }
        kept.push(Recorded { target, versions, scene: replayer.scene.clone(), segments });
        Ok(())
    }
}

fn build(
    replayer: &mut Replayer,
    draws: &[Draw],
    calls: Vec<Call>,
    view_offset: u32,
) -> Result<Bundle> {
    let (target, mut reversed) = (replayer.target, None);
    if is_large(draws) && draws.iter().all(|draw| overdraw::can_draw(draw.batch, target)) {
        replayer.pipelines.get(Shader::Composite, target)?;
        let crowd = overdraw::target_for(target);
        let calls = replayer.calls(draws.iter().rev().map(front_to_back), crowd)?;
        let bundle = replayer.bindings(view_offset).bundle(replayer.gpu, crowd, &calls)?;
        reversed = Some((calls, bundle));
    }
    let forward = replayer.bindings(view_offset).bundle(replayer.gpu, target, &calls)?;
    Ok(Bundle { view_offset, calls, forward, reversed })
}

/// The same blocks from last to first, and each block's quads likewise.
pub(super) fn front_to_back(draw: &Draw) -> Draw {
    let mirror = |range: &std::ops::Range<u32>, end: u32| end - range.end..end - range.start;
    Draw {
        features: draw.features | feature::FRONT_TO_BACK,
        instances: mirror(&draw.instances, block_bits::REVERSED + 1),
        quads: mirror(&draw.quads, block_bits::LEN),
        ..*draw
    }
}
