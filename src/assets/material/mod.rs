//! Materials: a game's own WGSL, with the values and images that it reads.

mod source;
mod uniforms;

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SlotMap};
pub(crate) use source::{MaterialShader, MaterialTraits};
pub use uniforms::Uniform;

use super::{Assets, Image, Store};
use crate::id::Id;
use crate::{Error, Result};

/// Names a material in an [`Assets`]: WGSL that colours the pixels of any drawable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub(crate) Option<Id>);

impl Material {
    /// No material, for a node that should not inherit its parent's.
    pub const PLAIN: Self = Self(None);
}

pub(crate) struct MaterialData {
    pub shader: Arc<MaterialShader>,
    /// By name, so that they outlive a change of source.
    pub uniforms: FxHashMap<Box<str>, Uniform>,
    pub images: FxHashMap<Box<str>, Image>,
    /// `Materials::edits` when it last changed.
    pub edited: u64,
}

#[derive(Default)]
pub(crate) struct Materials {
    pub all: SlotMap<DefaultKey, MaterialData>,
    /// The latest key of each slot.
    keys: Vec<DefaultKey>,
    /// By source, so that materials of one source share their pipelines.
    shaders: FxHashMap<Box<str>, Weak<MaterialShader>>,
    /// The built-in one, once it has been asked for. It may have been freed since.
    lit: Option<Material>,
    /// Counts every change.
    pub edits: u64,
    /// Counts the changes that draw calls depend on, and those that records do.
    pub rebinds: u64,
    pub restyles: u64,
}

impl Materials {
    pub fn in_slot(&self, slot: u32) -> Option<(DefaultKey, &MaterialData)> {
        let key = *self.keys.get(slot as usize)?;
        Some((key, self.all.get(key)?))
    }
}

impl Store {
    pub fn material(&self, material: Material) -> Result<&MaterialData> {
        material.0.ok_or(Error::Stale("material"))?.find(
            self.owner,
            &self.materials.all,
            "material",
        )
    }

    pub fn insert_material(&mut self, shader: Arc<MaterialShader>) -> Material {
        let (uniforms, images) = Default::default();
        let key = self.materials.all.insert(MaterialData { shader, uniforms, images, edited: 0 });
        let (id, keys) = (self.id(key), &mut self.materials.keys);
        keys.resize(keys.len().max(id.index() as usize + 1), DefaultKey::default());
        keys[id.index() as usize] = key;
        self.materials.rebinds += 1;
        Material(Some(id))
    }

    /// Counts a change to a material that has been checked.
    fn edit_material(&mut self, material: Material) -> &mut MaterialData {
        self.materials.edits += 1;
        let data = &mut self.materials.all[material.0.expect("it has been checked").key];
        data.edited = self.materials.edits;
        data
    }
}

impl Assets {
    /// Makes a material from WGSL that has a function `fragment`, as the manual describes. It needs
    /// no GPU. Materials of the same source share their pipelines.
    ///
    /// Fails with [`Error::Shader`], which has the line in `source`.
    ///
    /// ```
    /// let flash = tilestage::Assets::new().add_material(
    ///     "fn fragment(in: Pixel) -> vec3f {
    ///         return mix(in.color.rgb * in.tint.rgb, vec3f(1.0), in.params.x);
    ///     }",
    /// )?;
    /// # Ok::<(), tilestage::Error>(())
    /// ```
    pub fn add_material(&self, source: &str) -> Result<Material> {
        let shader = self.shader_of(source)?;
        Ok(self.write().insert_material(shader))
    }

    /// The built-in material that shows a drawable under the scene's [`Light`](crate::Light)s, with
    /// its image's [normal map](Self::set_normal_map) if it has one. With no light, that is black.
    ///
    /// It is the same at every call. A material of the game's own can call `lit(in, color)` as it does.
    pub fn lit_material(&self) -> Material {
        const SOURCE: &str =
            "fn fragment(in: Pixel) -> vec3f { return lit(in, in.color.rgb * in.tint.rgb); }";
        let shader = self.shader_of(SOURCE).expect("the built-in source is valid");
        let mut store = self.write();
        let kept = store.materials.lit.filter(|&lit| store.material(lit).is_ok());
        let lit = kept.unwrap_or_else(|| store.insert_material(shader));
        *store.materials.lit.insert(lit)
    }

    /// Gives a material new source, as for a hot reload. It keeps the uniforms and textures whose
    /// names and types are the same. If the source is bad, the last good one goes on drawing.
    ///
    /// A scene looks through its nodes once if the new source reads or returns other things.
    pub fn reload_material(&self, material: Material, source: &str) -> Result<()> {
        let shader = self.shader_of(source)?;
        let mut store = self.write();
        store.materials.restyles +=
            u64::from(store.material(material)?.shader.traits != shader.traits);
        store.materials.rebinds += 1;
        store.edit_material(material).shader = shader;
        Ok(())
    }

    /// Sets a field of a material's uniform struct. All start as zero. It uploads only that struct.
    ///
    /// Fails if there is no such field, it has another type, or the value is not finite.
    pub fn set_uniform(
        &self,
        material: Material,
        name: &str,
        value: impl Into<Uniform>,
    ) -> Result<()> {
        let (value, mut store) = (value.into(), self.write());
        let data = store.material(material)?;
        data.shader.uniforms.check(name, &value)?;
        if data.uniforms.get(name) != Some(&value) {
            let uniforms = &mut store.edit_material(material).uniforms;
            match uniforms.get_mut(name) {
                Some(old) => *old = value,
                None => drop(uniforms.insert(name.into(), value)),
            }
        }
        Ok(())
    }

    /// Gives one of a material's `texture_2d<f32>` variables an image. Its texels come as they are
    /// stored, with straight alpha and no sRGB decoding. With no image, or a freed one, it is white.
    pub fn set_material_image(&self, material: Material, name: &str, image: Image) -> Result<()> {
        let mut store = self.write();
        store.image(image)?;
        let data = store.material(material)?;
        let textures = data.shader.textures.iter().map(|texture| &*texture.0);
        if !textures.clone().any(|texture| texture == name) {
            return Err(uniforms::no_such("texture", name, textures));
        }
        if data.images.get(name) != Some(&image) {
            store.materials.rebinds += 1;
            store.edit_material(material).images.insert(name.into(), image);
        }
        Ok(())
    }

    /// Frees a material. Nodes that still have it draw as they would with [`Material::PLAIN`], and
    /// a scene that has used any material looks through its nodes once.
    pub fn free_material(&self, material: Material) -> Result<()> {
        let mut store = self.write();
        store.material(material)?;
        store.edit_material(material);
        let materials = &mut store.materials;
        material.0.and_then(|id| materials.all.remove(id.key));
        (materials.rebinds, materials.restyles) = (materials.rebinds + 1, materials.restyles + 1);
        Ok(())
    }

    /// Compiles with the assets unlocked.
    fn shader_of(&self, source: &str) -> Result<Arc<MaterialShader>> {
        let known = self.read().materials.shaders.get(source).and_then(Weak::upgrade);
        if let Some(shader) = known {
            return Ok(shader);
        }
        let shader = Arc::new(MaterialShader::compile(source)?);
        let shaders = &mut self.write().materials.shaders;
        shaders.retain(|_, shader| shader.strong_count() > 0);
        shaders.insert(source.into(), Arc::downgrade(&shader));
        Ok(shader)
    }
}
