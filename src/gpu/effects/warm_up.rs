//! Making the pipelines of effects ahead.

use rustc_hash::FxHashSet;

use super::EffectShader;
use crate::assets::Store;
use crate::gpu::resolve::Lens;
use crate::gpu::{Renderer, Target};
use crate::record::{Operation, Overlay};
use crate::{Blend, DepthMode, Effect, Result, View};

impl Renderer {
    /// Makes those that take a picture through any of these effects.
    pub(in crate::gpu) fn warm_up_steps<'a>(
        &mut self,
        store: &Store,
        target: Target,
        effects: impl Iterator<Item = &'a Effect>,
    ) -> Result<()> {
        let mut make = |shader, material| {
            let shared = (&self.gpu, &mut self.pipelines);
            self.effects.pipelines.get(shared, shader, material, target.for_pictures()).map(drop)
        };
        make(EffectShader::Step(Operation::Copy.name()), None)?;
        for effect in effects {
            for name in Operation::names_for(effect) {
                make(EffectShader::Step(name), None)?;
            }
            if let Some(Ok(data)) = effect.material().map(|material| store.material(material)) {
                make(EffectShader::Shade(data.shader.serial), Some(&data.shader))?;
            }
        }
        Ok(())
    }

    /// Makes those that lay down a picture with any of these modes, under a clip or not.
    pub(in crate::gpu) fn warm_up_overlays(
        &mut self,
        (target, view): (Target, &View),
        blends: &FxHashSet<Blend>,
        depth_modes: &FxHashSet<DepthMode>,
    ) -> Result<()> {
        let pairs =
            blends.iter().flat_map(|&blend| depth_modes.iter().map(move |&mode| (blend, mode)));
        let draws = pairs.flat_map(|(blend, mode)| Overlay::draw_modes(blend, mode));
        let shaders = draws.flat_map(|(blend, mode)| {
            [false, true].map(|clips| {
                EffectShader::overlay(blend, clips, Lens::of(view).depth(mode, target))
            })
        });
        let whole =
            blends.iter().any(|blend| blend.reads_backdrop()).then_some(EffectShader::WHOLE_PASS);
        shaders.chain(whole).try_for_each(|shader| {
            self.effects
                .pipelines
                .get((&self.gpu, &mut self.pipelines), shader, None, target)
                .map(drop)
        })
    }
}
