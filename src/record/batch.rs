//! What entries must have in common to be one draw.

use rustc_hash::FxHashMap;

use super::entry::SPECIAL;
use crate::assets::{MaterialTraits, Store};
use crate::drawable::Props;
use crate::layout::feature;
use crate::pool::Pool;
use crate::{Blend, DepthMode, Material};

/// How a node is drawn, as it inherits that.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Style {
    /// Its material's slot, or 0.
    pub material: u32,
    pub traits: MaterialTraits,
    /// Whether it is plain, but is drawn with the material above it so as to share its draws.
    pub skips_material: bool,
    pub blend: Blend,
    pub depth_mode: DepthMode,
    /// Whether it is under a matrix.
    pub is_projected: bool,
    /// For a mesh itself, the serial number of its topology.
    pub triangles: u32,
}

impl Style {
    /// That of a child. In a y-sort, what moves would otherwise keep changing the draws.
    #[inline]
    pub fn below(mut self, store: &Store, props: &Props, is_sorted: bool) -> Self {
        if is_sorted && self.traits.can_be_skipped && props.material == Some(Material::PLAIN) {
            self.skips_material = true;
        } else if let Some(material) = props.material {
            self.skips_material = false;
            let found = material.0.zip(store.material(material).ok());
            (self.material, self.traits) =
                found.map(|(id, data)| (id.index(), data.shader.traits)).unwrap_or_default();
        }
        // A group's mode is for its picture as a whole.
        self.blend =
            if props.isolates() { Blend::Normal } else { props.blend.unwrap_or(self.blend) };
        self.depth_mode = props.depth_mode.unwrap_or(self.depth_mode);
        self.is_projected |= props.matrix.is_some();
        self
    }

    /// Whether a pixel that is opaque in its image simply covers what is behind it.
    #[inline]
    pub fn covers(&self) -> bool {
        (self.blend, self.depth_mode) == Default::default()
            && !(self.traits.sets_alpha || self.is_projected)
    }

    #[inline]
    pub fn batch(&self, texture: u32) -> Batch {
        let Self { material, blend, depth_mode, is_projected, triangles, .. } = *self;
        Batch { texture, material, blend, depth_mode, is_projected, triangles }.with_blend(blend)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Batch {
    /// The slot of the image whose own texture it samples, or 0.
    pub texture: u32,
    /// The slot of its material, or 0.
    pub material: u32,
    pub blend: Blend,
    pub depth_mode: DepthMode,
    pub is_projected: bool,
    /// The serial number of its meshes' topology, or 0 for quads.
    pub triangles: u32,
}

impl Batch {
    #[inline]
    pub fn with_blend(self, blend: Blend) -> Self {
        // A record says itself that it adds.
        Self { blend: if blend == Blend::Add { Blend::Normal } else { blend }, ..self }
    }

    /// The shader features that follow from it, apart from those of its material and depth mode.
    pub fn features(&self) -> u32 {
        (u32::from(self.texture != 0) * feature::OWN_TEXTURE)
            | (u32::from(self.is_projected) * feature::PROJECTED)
            | self.blend.features()
    }
}

/// Numbers the batches, so that an entry holds only a word. The default is number 0.
///
/// Only those of meshes are dropped: the rest are made of slots, which are used again.
#[derive(Default)]
pub(super) struct Batches {
    all: Pool<Batch>,
    numbers: FxHashMap<Batch, u32>,
}

impl Batches {
    #[inline]
    pub fn number(&mut self, batch: Batch) -> u32 {
        if batch == Batch::default() { 0 } else { self.look_up(batch) }
    }

    fn look_up(&mut self, batch: Batch) -> u32 {
        *self.numbers.entry(batch).or_insert_with(|| self.all.insert(batch) + 1)
    }

    /// Drops one that no entry has.
    pub fn free(&mut self, number: u32) {
        self.numbers.remove(&self.all[number - 1]);
        self.all.free(number - 1);
    }

    pub fn get(&self, number: u32) -> Batch {
        let is_listed = number != 0 && number & SPECIAL == 0;
        if is_listed { self.all[number - 1] } else { Batch::default() }
    }
}
