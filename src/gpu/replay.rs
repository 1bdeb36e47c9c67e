//! Turns a recorder's plan into commands.

use rustc_hash::FxHashMap;

use super::bundles::{Bundle, Bundles};
use super::calls::Bindings;
use super::canvas::Canvas;
use super::frame::{Command, Commands, DrawInfo, ViewCommands};
use super::materials::Materials;
use super::overdraw::Pictures;
use super::pipelines::Pipelines;
use super::resolve::Lens;
use super::shaders::Shader;
use super::textures::Textures;
use super::{External, Gpu, Target};
use crate::assets::Store;
use crate::id::Id;
use crate::record::{CacheId, Destination, Draw, Pass, Replay, Step};
use crate::{Error, Recorder, Result, View};

/// All that one frame's commands are made from.
pub(super) struct Replayer<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a mut Pipelines,
    pub textures: &'a mut Textures,
    pub materials: &'a mut Materials,
    pub store: &'a Store,
    pub externals: &'a FxHashMap<Id, External>,
    pub pictures: &'a mut Pictures,
    pub caches: &'a mut FxHashMap<CacheId, Canvas>,
    pub scene: &'a wgpu::BindGroup,
    /// That of the pass being built.
    pub target: Target,
    pub lens: Lens,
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
        self.lens =
            recorder.plan.passes.last().map(|pass| Lens::of(&pass.view)).unwrap_or_default();
        for &program in &recorder.programs {
            self.pipelines.for_draw(self.store, self.lens, program, target)?;
        }
        for index in 0..recorder.plan.passes.len() {
            let pass = recorder.plan.passes[index].clone();
            self.target = if pass.destination == Destination::Target {
                target
            } else {
                target.for_pictures()
            };
            self.lens = Lens::of(&pass.view);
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
                Destination::Image(image) => &self.externals[&image.id].view,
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
            commands.pictures.push((canvas.clone(), load, view));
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
        for step in &recorder.plan.steps[pass.steps.clone()] {
            if let Step::Draw(draw) = step {
                self.note_sampled(std::slice::from_ref(draw), pass, commands)?;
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
                &Step::List(index, node) => {
                    let note = |reason| recorder.stats.note(node, reason);
                    bundles.update(self, (index, &recorder.lists[index]), view_offset, note)?;
                }
                &Step::Segment { list, number, replay } => {
                    let (bundle, list) = (
                        bundles.get(list, (self.target, self.lens), number),
                        &recorder.lists[list],
                    );
                    self.note_sampled(&list.draws[list.segments[number].clone()], pass, commands)?;
                    let reverse = replay == Replay::FrontToBack && bundle.reversed.is_some();
                    recorder.stats.bundle_replays -= u32::from(bundle.view_offset != view_offset);
                    recorder.stats.draws += u32::from(reverse);
                    self.replay(encoder, bundle, reverse, &pass.view, view_offset, commands)?;
                }
            }
        }
        Ok(())
    }

    /// Fails if a draw would read the image that the pass writes.
    fn note_sampled(&self, draws: &[Draw], pass: &Pass, commands: &mut Commands) -> Result<()> {
        let images_of = |draw: &Draw| {
            let material = self.store.materials.in_slot(draw.batch.material).into_iter();
            let own = self.store.image_in_slot(draw.batch.texture).map(|key| self.store.id(key));
            material.flat_map(|(_, data)| data.images.values().map(|image| image.id)).chain(own)
        };
        for id in draws.iter().take_while(|_| !self.externals.is_empty()).flat_map(images_of) {
            match pass.destination {
                Destination::Image(image) if image.id == id => return Err(Error::Feedback),
                Destination::Target => commands.sampled.extend(
                    self.externals.get(&id).map(|external| external.view.texture().clone()),
                ),
                _ => {}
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

    pub fn bindings(&self, view_offset: u32) -> Bindings<'_> {
        Bindings { scene: self.scene, view_offset, indices: &self.pipelines.indices }
    }
}
