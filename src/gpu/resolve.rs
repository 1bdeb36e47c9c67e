//! Finds the pipeline and the bindings for each draw.

use super::Target;
use super::calls::Call;
use super::pipelines::{Key, Pipelines, State};
use super::replay::Replayer;
use super::shaders::Shader;
use crate::assets::Store;
use crate::layout::{block_bits, feature};
use crate::record::{Batch, Draw, Program};
use crate::{DepthMode, Result, View};

/// What pipelines depend on of a view.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lens {
    pub projects: bool,
    reversed_depth: bool,
}

impl Lens {
    pub fn of(view: &View) -> Self {
        Self { projects: view.projection.is_some(), reversed_depth: view.reversed_depth }
    }

    /// The shader features of a depth mode on a target, and whether its test is reversed.
    pub fn depth(self, mode: DepthMode, target: Target) -> (u32, bool) {
        match target.depth.map_or(DepthMode::None, |_| mode) {
            DepthMode::None => (0, false),
            DepthMode::Test => (feature::DEPTH, self.reversed_depth),
            DepthMode::TestAndWrite => {
                (feature::DEPTH | feature::WRITES_DEPTH, self.reversed_depth)
            }
        }
    }
}

impl Replayer<'_> {
    pub fn calls(
        &mut self,
        draws: impl Iterator<Item = Draw>,
        target: Target,
    ) -> Result<Vec<Call>> {
        draws.filter_map(|draw| self.call(&draw, target).transpose()).collect()
    }

    /// `None` if the draw's texture has not been bound.
    pub fn call(&mut self, draw: &Draw, target: Target) -> Result<Option<Call>> {
        let (mut features, mut texture) = (draw.features, None);
        if draw.batch.texture != 0 {
            let Some(key) = self.store.image_in_slot(draw.batch.texture) else { return Ok(None) };
            let own = self.textures.own_texture(self.gpu, self.pipelines, self.store, key)?;
            let external = self.externals.get(&self.store.id(key)).filter(|_| own.is_none());
            let Some(group) = own.or(external.map(|external| &external.group)) else {
                return Ok(None);
            };
            features |= external.map_or(0, |external| external.conversion(target.blends_linear()));
            texture = Some(group.clone());
        }
        let material = self.store.materials.in_slot(draw.batch.material);
        let material = material.map(|(key, data)| {
            let linear = target.blends_linear();
            let images = (self.store, self.externals);
            self.materials.bind(self.gpu, self.pipelines, images, (key, data), linear)
        });
        let material = material.transpose()?;
        let key = self.pipelines.key_for(
            self.store,
            self.lens,
            (draw.program, features, draw.batch),
            target,
        );
        let pipeline = self.pipelines.get_with(key)?.clone();
        let writes_depth = key.0.features() & (feature::WRITES_DEPTH | feature::FRONT_TO_BACK) != 0;
        let (mut instances, quads, mut triangles) =
            (draw.instances.clone(), draw.quads.clone(), None);
        if draw.program == Program::Meshes {
            let outlined = features & feature::OUTLINES != 0;
            let buffer = self.pipelines.triangles.get(self.gpu, draw.batch.triangles, outlined);
            triangles =
                Some(buffer.expect("a recorder tells of each topology that it draws").clone());
            instances = instances.start * block_bits::LEN + quads.start
                ..(instances.end - 1) * block_bits::LEN + quads.end;
        }
        Ok(Some(Call { pipeline, material, texture, triangles, writes_depth, instances, quads }))
    }
}

impl Pipelines {
    /// That of the pipeline for a draw.
    pub fn key_for(
        &mut self,
        store: &Store,
        lens: Lens,
        (program, mut features, batch): (Program, u32, Batch),
        target: Target,
    ) -> Key {
        let material = store.materials.in_slot(batch.material).map(|(_, data)| &data.shader);
        let (depth, reversed_depth) = lens.depth(batch.depth_mode, target);
        features |= batch.features() | (u32::from(lens.projects) * feature::PROJECTED) | depth;
        if let Some(shader) = material {
            self.add_material(shader);
            features |= feature::MATERIAL
                | (u32::from(shader.traits.sets_alpha) * feature::SETS_ALPHA)
                | (u32::from(shader.traits.reach > 0.0) * feature::DISPLACES);
        }
        let shader = Shader::Quads(program, features, material.map_or(0, |shader| shader.serial));
        (shader, State { blend: batch.blend, reversed_depth }, target)
    }
}
