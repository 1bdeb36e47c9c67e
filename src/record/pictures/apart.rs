//! Views that read the backdrop. The game's pass cannot be read, so they are drawn on a sheet, and
//! that is laid down in their place.

use std::ops::Range;

use glam::{UVec2, Vec4};

use super::{Lane, Overlay};
use crate::record::plan::{Destination, Pass, Plan, Step};
use crate::record::tint::Tint;
use crate::{Blend, Color, DepthMode, PixelRect, View};

impl Pass {
    fn is_on_target(&self) -> bool {
        self.destination == Destination::Target && self.view.viewport.size().min_element() > 0
    }
}

impl Plan {
    /// With the colour that the game's pass starts from, all its views share one sheet. Without,
    /// the game may draw between them, so each that needs a sheet has its own.
    pub(in crate::record) fn draw_apart(&mut self, clear: Option<Color>) {
        let count = self.passes.len();
        for index in 0..count {
            if self.passes[index].reads_backdrop && self.passes[index].is_on_target() {
                let passes = if clear.is_some() { 0..count } else { index..index + 1 };
                self.move_to_sheet(passes, clear);
            }
        }
        self.pictures.schedule.give_turns(&self.passes, &self.steps);
    }

    fn move_to_sheet(&mut self, passes: Range<usize>, clear: Option<Color>) {
        let moving = self.passes[passes.clone()].iter().filter(|pass| pass.is_on_target());
        let Some(first) = moving.clone().next().cloned() else { return };
        let reversed_depth = View::reverse_depth(moving.clone().map(|pass| &pass.view));
        let all = moving.map(|pass| pass.view.viewport).fold(first.view.viewport, PixelRect::union);
        self.pictures.schedule.wait_for_all();
        let sheet = self.pictures.schedule.add_sheet(all.size());
        self.pictures.schedule.sheets[sheet].clear = clear;
        for index in passes {
            let pass = &mut self.passes[index];
            if pass.is_on_target() {
                pass.destination = Destination::Sheet(sheet);
                pass.on_sheet = pass.view.viewport.origin() - all.origin();
                self.schedule(index, Lane::of(&View { reversed_depth, ..first.view }));
            }
        }

        let step = self.steps.len();
        self.steps.push(Step::Picture(Overlay {
            sheet,
            from: UVec2::ZERO,
            to: PixelRect::at(UVec2::ZERO, all.size()),
            tint: Tint::WHITE.texel(),
            clip: 0,
            blend: Blend::Normal,
            depth_mode: DepthMode::None,
            depth: Vec4::ZERO,
            leads: 0,
        }));
        self.passes.push(Pass {
            view: first.view.in_viewport(all),
            steps: step..step + 1,
            bundle_replays: 0,
            ..first
        });
        self.stats.pictures_drawn += 1;
    }
}
