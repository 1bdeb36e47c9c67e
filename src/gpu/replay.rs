//! Turns a recorder's plan into commands, and keeps the bundles that they replay.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calls::{Bindings, Call};
use super::canvas::Canvas;
use super::device::begin_pass;
use super::frame::{Callbacks, Command, Commands, DrawInfo, PreparedFrame, ViewCommands};
use super::overdraw::{self, Pictures};
use super::pipelines::Pipelines;
use super::shaders::Shader;
use super::textures::Textures;
use super::{External, Gpu, Target};
use crate::assets::Store;
use crate::id::Id;
use crate::layout::{block_bits, feature};
use crate::record::{CacheId, Destination, Draw, Pass, Replay, Step, is_large};
use crate::{Error, Reason, Recorder, Result, View};

/// The quads between two barriers of one recording, for one kind of target.
struct Bundle {
    target: Target,
    /// Of the list and of the textures, when it was last found up to date.
    versions: (u64, u64),
    /// A bundle binds one view's uniform and one bind group. Other views issue its calls directly.
    view_offset: u32,
    scene: wgpu::BindGroup,
    calls: Vec<Call>,
    forward: wgpu::RenderBundle,
    reversed: Option<(Vec<Call>, wgpu::RenderBundle)>,
}

/// By list and segment.
#[derive(Default)]
pub(super) struct Bundles(FxHashMap<(u32, usize), SmallVec<[Bundle; 1]>>);

impl Bundles {
    /// Drops those of lists and segments that no longer exist, and with them the textures they hold.
    pub fn sweep(&mut self, recorder: &Recorder) {
        self.0.retain(|&(list, number), _| number < recorder.lists[list].segment_count());
    }
}

/// All that one frame's commands are made from.
pub(super) struct Replayer<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a mut Pipelines,
    pub textures: &'a mut Textures,
    pub store: &'a Store,
    pub externals: &'a FxHashMap<Id, External>,
    pub pictures: &'a mut Pictures,
    pub caches: &'a mut FxHashMap<CacheId, Canvas>,
    pub callbacks: &'a Callbacks,
    pub scene: &'a wgpu::BindGroup,
    /// That of the pass being built.
    pub target: Target,
    pub view_stride: u32,
    /// Changes whenever a texture that a call binds may have.
    pub texture_version: u64,
}

impl Replayer<'_> {
    pub fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        recorder: &mut Recorder,
        bundles: &mut Bundles,
        commands: &mut Commands,
    ) -> Result<()> {
        let target = self.target;
        for &(program, features) in &recorder.programs {
            self.pipelines.get(Shader::Quads(program, features), target)?;
        }
        for index in 0..recorder.plan.passes.len() {
            let pass = recorder.plan.passes[index].clone();
            self.target = if pass.destination == Destination::Target {
                target
            } else {
                target.for_pictures()
            };
            commands.view_start = commands.list.len();
            let view_offset = pass.slot as u32 * self.view_stride;
            self.build(encoder, recorder, bundles, &pass, view_offset, commands)?;
            let view = ViewCommands {
                viewport: pass.view.viewport,
                view_offset,
                list: commands.view_start..commands.list.len(),
            };
            let canvas = match pass.destination {
                Destination::Target => {
                    commands.views[pass.index] = view;
                    continue;
                }
                Destination::Image(image) => {
                    self.externals[&image.id].drawn.as_ref().expect("made for this frame")
                }
                Destination::Cache(id) => {
                    let size = pass.view.viewport.size();
                    if !self.caches.get(&id).is_some_and(|cache| {
                        size.cmple(cache.size()).all() && cache.size().cmple(size * 2 + 32).all()
                    }) {
                        // Rounded up, so that a slow zoom does not need a new one every frame.
                        let size = size.map(|side| side.next_multiple_of(32));
                        self.caches.insert(
                            id,
                            Canvas::new(self.gpu, self.pipelines, size, self.target.format)?,
                        );
                    }
                    &self.caches[&id].view
                }
            };
            let is_first = !recorder.plan.passes[..index]
                .iter()
                .any(|earlier| earlier.destination == pass.destination);
            let load = if is_first {
                wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
            } else {
                wgpu::LoadOp::Load
            };
            let frame = PreparedFrame {
                commands,
                scene: self.scene,
                indices: &self.pipelines.indices,
                callbacks: self.callbacks,
            };
            frame.run(
                &mut begin_pass(encoder, "tilestage.picture", canvas, None, load, None),
                &view,
            );
        }
        Ok(())
    }

    /// Adds the commands of one pass.
    fn build(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        recorder: &mut Recorder,
        bundles: &mut Bundles,
        pass: &Pass,
        view_offset: u32,
        commands: &mut Commands,
    ) -> Result<()> {
        let check_feedback = |draws: &[Draw]| match pass.destination {
            Destination::Image(image)
                if draws.iter().any(|draw| draw.texture == image.id.index()) =>
            {
                Err(Error::Feedback)
            }
            _ => Ok(()),
        };
        for step in &recorder.plan.steps[pass.steps.clone()] {
            if let Step::Draw(draw) = step {
                check_feedback(std::slice::from_ref(draw))?;
            }
            match step {
                Step::Picture { id, corner, seen } => {
                    let composite = self.pipelines.get(Shader::Composite, self.target)?.clone();
                    commands.list.push(Command::Composite(
                        composite,
                        self.caches[id].group.clone(),
                        *corner,
                        *seen,
                    ));
                }
                Step::Draw(draw) => self
                    .call(draw, self.target)?
                    .into_iter()
                    .for_each(|call| commands.push_call(call)),
                &Step::Callback { callback, node, screen_from_local, opacity } => {
                    let info = DrawInfo {
                        node,
                        view: pass.view,
                        target: self.target,
                        screen_from_local,
                        opacity,
                    };
                    commands.list.push(Command::Callback(callback, Box::new(info)));
                }
                Step::Segment { list, node, number, draws, replay } => {
                    let (kept, list) =
                        (bundles.0.entry((*list, *number)).or_default(), &recorder.lists[*list]);
                    let (bundle, reason) =
                        self.bundle(kept, list.version, &list.draws[draws.clone()], view_offset)?;
                    reason.into_iter().for_each(|reason| recorder.stats.note(*node, reason));
                    if *replay != Replay::Skip {
                        check_feedback(&list.draws[draws.clone()])?;
                        let is_direct = bundle.view_offset != view_offset;
                        recorder.stats.bundle_replays -= u32::from(is_direct);
                        let reverse = *replay == Replay::FrontToBack && bundle.reversed.is_some();
                        recorder.stats.draws += u32::from(reverse);
                        self.replay(encoder, bundle, reverse, &pass.view, view_offset, commands)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn replay(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        bundle: &Bundle,
        reverse: bool,
        view: &View,
        view_offset: u32,
        commands: &mut Commands,
    ) -> Result<()> {
        let is_direct = bundle.view_offset != view_offset;
        match &bundle.reversed {
            Some((calls, reversed)) if reverse => {
                let composite = self.pipelines.get(Shader::Composite, self.target)?.clone();
                let (mut pass, picture) = self.pictures.begin_pass(
                    self.gpu,
                    self.pipelines,
                    encoder,
                    self.target.format,
                    view.viewport,
                )?;
                if is_direct {
                    self.bindings(view_offset).draw(&mut pass, calls);
                } else {
                    pass.execute_bundles([reversed]);
                }
                commands.list.push(Command::Composite(
                    composite,
                    picture,
                    glam::IVec2::ZERO,
                    view.viewport,
                ));
            }
            _ if is_direct => bundle.calls.iter().for_each(|call| commands.push_call(call.clone())),
            _ => commands.list.push(Command::Bundle(bundle.forward.clone())),
        }
        Ok(())
    }

    fn bindings(&self, view_offset: u32) -> Bindings<'_> {
        Bindings { scene: self.scene, view_offset, indices: &self.pipelines.indices }
    }

    /// The bundle for this frame's target, and why it was built if it was.
    fn bundle<'b>(
        &mut self,
        kept: &'b mut SmallVec<[Bundle; 1]>,
        version: u64,
        draws: &[Draw],
        view_offset: u32,
    ) -> Result<(&'b Bundle, Option<Reason>)> {
        let (target, versions) = (self.target, (version, self.texture_version));
        let found = kept.iter().position(|bundle| bundle.target == target);
        if let Some(index) = found
            .filter(|&index| kept[index].versions == versions && kept[index].scene == *self.scene)
        {
            return Ok((&kept[index], None));
        }
        let calls = self.calls(draws.iter().cloned(), target)?;
        let reason = match found {
            Some(index) if kept[index].calls == calls && kept[index].scene == *self.scene => {
                kept[index].versions = versions;
                return Ok((&kept[index], None));
            }
            Some(index) if kept[index].versions.0 != version => Reason::Structure,
            Some(_) => Reason::Resources,
            None if kept.is_empty() => Reason::New,
            None => Reason::Target,
        };

        // The picture needs alpha, to be laid over the target.
        let mut reversed = None;
        if is_large(draws) && target.samples == 1 && target.format.components() == 4 {
            self.pipelines.get(Shader::Composite, target)?;
            let crowd = overdraw::target_for(target);
            let calls = self.calls(draws.iter().rev().map(front_to_back), crowd)?;
            let bundle = self.bindings(view_offset).bundle(&self.gpu.device, crowd, true, &calls);
            reversed = Some((calls, bundle));
        }
        let forward = self.bindings(view_offset).bundle(&self.gpu.device, target, false, &calls);
        kept.retain(|bundle| bundle.target != target);
        kept.push(Bundle {
            target,
            versions,
            view_offset,
            scene: self.scene.clone(),
            calls,
            forward,
            reversed,
        });
        Ok((&kept[kept.len() - 1], Some(reason)))
    }

    fn calls(&mut self, draws: impl Iterator<Item = Draw>, target: Target) -> Result<Vec<Call>> {
        draws.filter_map(|draw| self.call(&draw, target).transpose()).collect()
    }

    /// `None` if the draw's texture has not been bound.
    fn call(&mut self, draw: &Draw, target: Target) -> Result<Option<Call>> {
        let (mut features, mut texture) = (draw.features, None);
        if draw.texture != 0 {
            let Some(key) = self.store.image_in_slot(draw.texture) else { return Ok(None) };
            let own = self.textures.own_texture(self.gpu, self.pipelines, self.store, key)?;
            let external = self.externals.get(&self.store.id(key)).filter(|_| own.is_none());
            let Some(group) = own.or(external.map(|external| &external.group)) else {
                return Ok(None);
            };
            features |= external.map_or(0, |external| external.conversion(target.blends_linear()));
            texture = Some(group.clone());
        }
        let pipeline = self.pipelines.get(Shader::Quads(draw.program, features), target)?.clone();
        Ok(Some(Call {
            pipeline,
            texture,
            instances: draw.instances.clone(),
            quads: draw.quads.clone(),
        }))
    }
}

/// The same blocks from last to first, and each block's quads likewise.
fn front_to_back(draw: &Draw) -> Draw {
    let mirror = |range: &std::ops::Range<u32>, end: u32| end - range.end..end - range.start;
    Draw {
        features: draw.features | feature::FRONT_TO_BACK,
        instances: mirror(&draw.instances, block_bits::REVERSED + 1),
        quads: mirror(&draw.quads, block_bits::LEN),
        ..*draw
    }
}
