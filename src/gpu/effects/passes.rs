//! Turns the schedule's filter steps and overlays into commands.

use glam::UVec2;

use super::EffectShader;
use super::instances::{OverlayInstance, StepInstance};
use crate::gpu::canvas::Canvas;
use crate::gpu::frame::{Command, Commands, Instances, ViewCommands};
use crate::gpu::replay::Replayer;
use crate::record::{Job, Operation, Schedule, Step, Work};
use crate::{PixelRect, Result};

impl<'a> Replayer<'a> {
    /// The texture that holds a sheet.
    pub fn page_of(&self, schedule: &Schedule, sheet: usize) -> &'a Canvas {
        self.pages[schedule.sheets[sheet].spot.page].as_ref().expect("each page has a texture")
    }

    /// Adds the draws of a pass of filter steps, on a page of this size.
    pub fn filter(
        &mut self,
        schedule: &Schedule,
        jobs: &[Job],
        page: UVec2,
        commands: &mut Commands,
    ) -> Result<()> {
        let linear = self.target.blends_linear();
        // They need only the sampler and the blending space, so any view will do.
        commands.begin_view(ViewCommands {
            viewport: PixelRect::at(UVec2::ZERO, page),
            ..Default::default()
        });
        for jobs in schedule.draws(jobs) {
            let mut steps = jobs
                .iter()
                .filter_map(|job| match job.work {
                    Work::Filter(step) => Some((&schedule.filters[step], job.sheet?)),
                    Work::Draw(..) => None,
                })
                .peekable();
            let Some(&(first, _)) = steps.peek() else { continue };
            let start = self.effects.steps.len() as u32;
            self.effects.steps.extend(
                steps.map(|(step, sheet)| StepInstance::new(step, schedule, sheet, page, linear)),
            );

            let [source, mut other] =
                first.inputs.map(|input| self.page_of(schedule, input.sheet).group.clone());
            let (mut shader, mut theirs) = (EffectShader::Step(first.operation.name()), None);
            if let Operation::Shade(index) = first.operation
                && let Some(id) = schedule.shadings[index].material.0
            {
                let (data, images) =
                    (&self.store.materials.all[id.key], (self.store, self.externals));
                other = self.materials.bind(
                    self.gpu,
                    self.pipelines,
                    images,
                    (id.key, data),
                    linear,
                )?;
                (shader, theirs) = (EffectShader::Shade(data.shader.serial), Some(&data.shader));
            }
            commands.list.push(Command::Instances(Instances {
                pipeline: self.effects.pipelines.get(
                    (self.gpu, self.pipelines),
                    shader,
                    theirs,
                    self.target,
                )?,
                groups: (other, Some(source)),
                are_steps: true,
                range: start..self.effects.steps.len() as u32,
            }));
        }
        commands.end_ahead_view();
        Ok(())
    }

    /// Adds one draw that lays down the pictures of these steps.
    pub fn overlay(
        &mut self,
        schedule: &Schedule,
        steps: &[Step],
        commands: &mut Commands,
    ) -> Result<()> {
        let overlays = steps.iter().filter_map(Step::overlay);
        let Some(first) = overlays.clone().next() else { return Ok(()) };
        let mut backdrop = None;
        if first.blend.reads_backdrop() {
            let all = overlays.clone().map(|overlay| overlay.to).fold(first.to, PixelRect::union);
            let all = PixelRect::at(commands.open.viewport.origin() + all.origin(), all.size());
            let (size, format) = (commands.size_ahead(), self.target.format);
            let copy = self.effects.attachments.backdrop(self.gpu, self.pipelines, size, format)?;
            commands.copy_backdrop(&copy.view, all);
            backdrop = Some(copy.group.clone());
        }
        let clips = overlays.clone().any(|overlay| overlay.clip != 0);
        let depth = self.lens.depth(first.depth_mode, self.target);
        let shader = match schedule.sheets[first.sheet].clear {
            Some(_) => EffectShader::WHOLE_PASS,
            None => EffectShader::overlay(first.blend, clips, depth),
        };
        let start = self.effects.overlays.len() as u32;
        self.effects
            .overlays
            .extend(overlays.map(|overlay| OverlayInstance::new(overlay, schedule)));
        commands.list.push(Command::Instances(Instances {
            pipeline: self.effects.pipelines.get(
                (self.gpu, self.pipelines),
                shader,
                None,
                self.target,
            )?,
            groups: (self.page_of(schedule, first.sheet).group.clone(), backdrop),
            are_steps: false,
            range: start..self.effects.overlays.len() as u32,
        }));
        Ok(())
    }
}
