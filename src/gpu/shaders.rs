//! Puts the source of each shader variant together.

use crate::assets::{MaterialShader, MaterialTraits};
use crate::layout::{feature, wgsl_constants};
use crate::record::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shader {
    /// With its features, and the serial number of its material's shader or 0.
    Quads(Program, u32, u32),
    Scatter,
    Composite,
}

macro_rules! wgsl {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))),*)
    };
}
pub(super) use wgsl;

impl Shader {
    pub fn features(self) -> u32 {
        if let Self::Quads(_, features, _) = self { features } else { 0 }
    }

    pub fn material(self) -> u32 {
        if let Self::Quads(.., material) = self { material } else { 0 }
    }

    /// The integer textures are `1 << width_shift` texels wide.
    pub fn source(self, width_shift: u32, material: Option<&MaterialShader>) -> String {
        let (program, features) = match self {
            Self::Scatter => {
                return format!("const WIDTH_SHIFT = {width_shift}u;\n") + wgsl!("scatter");
            }
            Self::Composite => return wgsl!("composite").into(),
            Self::Quads(program, features, _) => (program, features),
        };
        let texture = if features & feature::OWN_TEXTURE == 0 {
            wgsl!("atlas")
        } else {
            wgsl!("own_texture")
        };
        let program = match program {
            Program::Records => {
                wgsl!("light", "cells", "quad", "pattern", "glyph", "shape", "outline", "records")
            }
            Program::Tiles => {
                wgsl!(
                    "light", "cells", "quad", "pattern", "glyph", "shape", "outline", "layer",
                    "tiles"
                )
            }
            Program::FarTiles => wgsl!("light", "layer", "far_tiles"),
            Program::Meshes => wgsl!("light", "cells", "mesh"),
        };
        with_material(common(width_shift, features) + texture + program, material)
    }
}

/// What every program that binds a scene starts with.
pub(super) fn common(width_shift: u32, features: u32) -> String {
    let files = wgsl!(
        "data",
        "clock",
        "extras",
        "snap",
        "plane",
        "clip",
        "frame",
        "material_inputs",
        "material"
    );
    let constants = wgsl_constants();
    format!(
        "const WIDTH_SHIFT = {width_shift}u;\nconst FEATURES = {features}u;\n{constants}{files}"
    )
}

/// Joins our source to a material's, or to none, through the two functions that `material.wgsl` calls.
pub(super) fn with_material(ours: String, material: Option<&MaterialShader>) -> String {
    let colors = match material.map(|material| material.traits.sets_alpha) {
        None => "in.color * in.tint",
        Some(true) => "fragment(in)",
        Some(false) => "vec4f(fragment(in), in.color.a * in.tint.a)",
    };
    let skip = MaterialTraits::SKIP;
    let colors = match material.is_some_and(|material| material.traits.can_be_skipped) {
        true => format!(
            "select({colors}, in.color * in.tint, all(in.params.xy == vec2({:e}f, {:e}f)))",
            skip.x, skip.y
        ),
        false => colors.into(),
    };
    let step = match material.map_or(0.0, |material| material.traits.reach) {
        0.0 => "vec2f()".into(),
        // Culling relies on the bound.
        reach => format!("clamp(displace(in), vec2f(-{reach:?}), vec2f({reach:?}))"),
    };
    let ours = format!(
        "{ours}fn material_colors(in: Pixel) -> vec4f {{ return {colors}; }}
        fn material_step(in: Corner) -> vec2f {{ return {step}; }}"
    );
    match material {
        // Theirs is first, since it may start with directives.
        Some(theirs) => {
            format!("{}\n{}", theirs.source, crate::wgsl::avoiding(ours, &theirs.names))
        }
        None => ours,
    }
}

#[cfg(test)]
mod tests;
