//! Turns a recorder's plan into commands.

use glam::DAffine2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ahead::Ahead;
use super::bundles::{Bundle, Bundles, front_to_back};
use super::calls::Bindings;
use super::canvas::Canvas;
use super::effects::Effects;
use super::frame::{Command, Commands, DrawInfo, ViewCommands};
use super::materials::Materials;
use super::overdraw::{self, Crowds};
use super::pipelines::Pipelines;
use super::resolve::Lens;
use super::shaders::Shader;
use super::textures::Textures;
use super::{External, Gpu, Target};
use crate::assets::Store;
use crate::id::Id;
use crate::pool::Pool;
use crate::record::{Destination, Draw, List, Overlay, Page, Pass, Plan, Replay, Step};
use crate::{Color, Error, Recorder, Result, Stats};

/// All that one frame's commands are made from.
pub(super) struct Replayer<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a mut Pipelines,
    pub textures: &'a mut Textures,
    pub materials: &'a mut Materials,
    pub store: &'a Store,
    pub externals: &'a FxHashMap<Id, External>,
    pub crowds: &'a mut Crowds,
    pub effects: &'a mut Effects,
    pub pages: &'a [Option<Canvas>],
    pub scene: &'a wgpu::BindGroup,
    /// That of the pass being built.
    pub target: Target,
    pub lens: Lens,
    pub view_stride: u32,
    /// Changes whenever a texture that a call binds may have.
    pub texture_version: u64,
}

/// What commands are built from, and into.
struct Frame<'a> {
    encoder: &'a mut wgpu::CommandEncoder,
    plan: &'a Plan,
    lists: &'a Pool<List>,
    stats: &'a mut Stats,
    bundles: &'a mut Bundles,
    commands: &'a mut Commands,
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
        self.lens = recorder
            .plan
            .passes
            .iter()
            .rfind(|pass| pass.destination == Destination::Target)
            .map(|pass| Lens::of(&pass.view))
            .unwrap_or_default();
        self.warm_up(recorder);
        for &program in &recorder.programs {
            let key = self.pipelines.key_for(self.store, self.lens, program, target);
            self.pipelines.get_with(key)?;
        }
        let Recorder { plan, lists, stats, .. } = recorder;
        let (schedule, pages) = (&plan.pictures.schedule, &plan.pictures.pages.all);
        let mut frame = Frame { encoder, plan, lists, stats, bundles, commands };
        let mut cleared = SmallVec::<[Destination; 4]>::new();
        for jobs in schedule.passes() {
            self.target = target.for_pictures();
            let page =
                jobs[0].sheet.map(|sheet| (self.page_of(schedule, sheet), &schedule.sheets[sheet]));
            let first = jobs[0].work.pass().map(|index| &plan.passes[index]);
            let ahead = match (page, first) {
                (Some((page, sheet)), Some(pass)) => Ahead {
                    clear_color: target.clear_color(sheet.clear.unwrap_or(Color::TRANSPARENT)),
                    ..self.attach(page, pass, target, jobs[0].work.is_reversed())?
                },
                (Some((page, sheet)), None) => Ahead::new(
                    &page.view,
                    !pages[sheet.spot.page].as_ref().is_some_and(Page::holds_others),
                ),
                (None, Some(&Pass { destination: to @ Destination::Image(image), .. })) => {
                    let is_first = !cleared.contains(&to);
                    cleared.push(to);
                    Ahead::new(&self.externals[&image.id].view, is_first)
                }
                (None, _) => continue,
            };
            frame.commands.begin_ahead(ahead);
            if let (Some((page, _)), None) = (page, first) {
                self.filter(schedule, jobs, page.size(), frame.commands)?;
            }
            for index in jobs.iter().filter_map(|job| job.work.pass()) {
                self.build(&mut frame, index)?;
                frame.commands.end_ahead_view();
            }
        }
        self.target = target;
        for (index, pass) in plan.passes.iter().enumerate() {
            if pass.destination == Destination::Target {
                self.build(&mut frame, index)?;
                frame.commands.views[pass.index] = frame.commands.end_view();
            }
        }
        Ok(())
    }

    /// A pass that draws on a page as it would on `target`, with samples and depth if that has them.
    fn attach(
        &mut self,
        page: &Canvas,
        pass: &Pass,
        target: Target,
        reversed: bool,
    ) -> Result<Ahead> {
        self.target = target.ahead_for(&pass.view);
        let samples = self.target.samples;
        let mut drawn =
            |format| self.effects.attachments.drawn(self.gpu, page.size(), format, samples);
        let farthest = f32::from(!reversed);
        Ok(Ahead {
            samples: (samples > 1).then(|| drawn(self.target.format)).transpose()?,
            depth: self.target.depth.map(drawn).transpose()?.map(|view| (view, farthest)),
            ..Ahead::new(&page.view, true)
        })
    }

    /// Begins the view of one of the plan's passes, and adds its commands.
    fn build(&mut self, frame: &mut Frame, index: usize) -> Result<()> {
        let (plan, pass) = (frame.plan, &frame.plan.passes[index]);
        let (view, moved) = plan.placed_view(pass);
        let is_picture = matches!(pass.destination, Destination::Sheet(_));
        let view_offset = if is_picture { index } else { pass.index } as u32 * self.view_stride;
        self.lens = Lens::of(&view);
        frame.commands.begin_view(ViewCommands {
            viewport: view.viewport,
            is_picture,
            view_offset,
            list: 0..0,
        });
        for (at, step) in pass.steps.clone().zip(&plan.steps[pass.steps.clone()]) {
            match *step {
                Step::Picture(Overlay { leads, .. }) => {
                    self.overlay(
                        &plan.pictures.schedule,
                        &plan.steps[at..at + leads],
                        frame.commands,
                    )?;
                }
                Step::Draw(ref draw) => {
                    self.note_sampled(std::slice::from_ref(draw), pass, frame.commands)?;
                    self.push_draws(std::slice::from_ref(draw), frame.commands)?;
                }
                Step::Callback { callback, node, screen_from_local, opacity } => {
                    let screen_from_local =
                        DAffine2::from_translation(moved + pass.nudge) * screen_from_local;
                    let info =
                        DrawInfo { node, view, target: self.target, screen_from_local, opacity };
                    frame.commands.list.push(Command::Callback(callback, Box::new(info)));
                }
                Step::List(..) if is_picture => {}
                Step::List(index, node) => {
                    let note = |reason| frame.stats.note(node, reason);
                    frame.bundles.update(self, (index, &frame.lists[index]), view_offset, note)?;
                }
                Step::Segment { list: index, number, replay } => {
                    let list = &frame.lists[index];
                    let draws = match replay {
                        Replay::Regrouped => list.regrouped_draws(number),
                        _ => &list.draws[list.segments[number].clone()],
                    };
                    self.note_sampled(draws, pass, frame.commands)?;
                    let is_crowd = replay == Replay::FrontToBack
                        && draws.iter().all(|draw| overdraw::can_draw(draw.batch, self.target));
                    frame.stats.draws += u32::from(is_crowd);
                    let bundle = (!is_picture)
                        .then(|| frame.bundles.get(index, (self.target, self.lens), number))
                        .flatten();
                    let is_direct = bundle.is_some_and(|bundle| bundle.view_offset != view_offset);
                    frame.stats.bundle_replays -= u32::from(is_direct);
                    match bundle {
                        _ if is_crowd => {
                            self.draw_crowd(frame.encoder, draws, bundle, frame.commands)?
                        }
                        None => self.push_draws(draws, frame.commands)?,
                        Some(bundle) if is_direct => {
                            bundle
                                .calls
                                .iter()
                                .for_each(|call| frame.commands.push_call(call.clone()));
                        }
                        Some(bundle) => {
                            frame.commands.list.push(Command::Bundle(bundle.forward.clone()))
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn push_draws(&mut self, draws: &[Draw], commands: &mut Commands) -> Result<()> {
        for draw in draws {
            self.call(draw, self.target)?.into_iter().for_each(|call| commands.push_call(call));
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
                _ if pass.view.image.is_some_and(|image| image.id == id) => {
                    return Err(Error::Feedback);
                }
                Destination::Target => commands.sampled.extend(
                    self.externals.get(&id).map(|external| external.view.texture().clone()),
                ),
                _ => {}
            }
        }
        Ok(())
    }

    /// Draws a segment front to back now, and adds the command that lays it down.
    fn draw_crowd(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        draws: &[Draw],
        bundle: Option<&Bundle>,
        commands: &mut Commands,
    ) -> Result<()> {
        let (view, kept) = (&commands.open, bundle.and_then(|bundle| bundle.reversed.as_ref()));
        let unkept = draws.iter().rev().filter(|_| kept.is_none()).map(front_to_back);
        let calls = self.calls(unkept, overdraw::target_for(self.target))?;
        let composite = self.pipelines.get(Shader::Composite, self.target)?.clone();
        let (mut pass, picture) = self.crowds.begin_pass(
            self.gpu,
            self.pipelines,
            encoder,
            self.target.format,
            view.viewport,
        )?;
        match kept {
            Some((_, reversed)) if bundle.is_some_and(|it| it.view_offset == view.view_offset) => {
                pass.execute_bundles([reversed]);
            }
            _ => commands
                .bindings(view, &self.pipelines.indices)
                .draw(&mut pass, kept.map_or(&calls, |it| &it.0)),
        }
        commands.list.push(Command::Composite(composite, picture));
        Ok(())
    }

    pub fn bindings(&self, view_offset: u32) -> Bindings<'_> {
        Bindings { scene: self.scene, view_offset, indices: &self.pipelines.indices }
    }
}
