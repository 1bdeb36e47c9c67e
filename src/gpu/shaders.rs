//! Puts the source of each shader variant together.

use crate::layout::{feature, wgsl_constants};
use crate::record::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shader {
    Quads(Program, u32),
    Scatter,
    Composite,
}

macro_rules! wgsl {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*)
    };
}

impl Shader {
    /// The integer textures are `1 << width_shift` texels wide.
    pub fn source(self, width_shift: u32) -> String {
        let width = format!("const WIDTH_SHIFT = {width_shift}u;\n");
        let (program, features) = match self {
            Self::Scatter => return width + wgsl!("scatter"),
            Self::Composite => return wgsl_constants() + wgsl!("composite"),
            Self::Quads(program, features) => (program, features),
        };
        let texture = if features & feature::OWN_TEXTURE == 0 {
            wgsl!("atlas")
        } else {
            wgsl!("own_texture")
        };
        let program = match program {
            Program::Records => wgsl!("quad", "pattern", "glyph", "shape", "outline", "records"),
            Program::Tiles => {
                wgsl!("quad", "pattern", "glyph", "shape", "outline", "layer", "tiles")
            }
            Program::FarTiles => wgsl!("layer", "far_tiles"),
        };
        let (constants, common) = (wgsl_constants(), wgsl!("data", "snap", "clip", "frame"));
        format!("{width}const FEATURES = {features}u;\n{constants}{common}{texture}{program}")
    }
}

#[cfg(test)]
mod tests {
    use naga::back::glsl;

    use super::super::uniform::ViewUniform;
    use super::*;

    fn parse(shader: Shader) -> naga::Module {
        let source = shader.source(11);
        naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{shader:?}: {}", error.emit_to_string(&source)))
    }

    #[test]
    fn every_program_validates_and_translates_to_webgl2() {
        let programs = [Program::Records, Program::Tiles, Program::FarTiles];
        let variants = [0, feature::OWN_TEXTURE, !feature::OWN_TEXTURE, u32::MAX];
        let quads = programs
            .into_iter()
            .flat_map(|program| variants.map(|features| Shader::Quads(program, features)));
        for shader in quads.chain([Shader::Scatter, Shader::Composite]) {
            let module = parse(shader);
            let capabilities = naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32;
            let info =
                naga::valid::Validator::new(naga::valid::ValidationFlags::all(), capabilities)
                    .validate(&module)
                    .unwrap_or_else(|error| {
                        panic!("{shader:?}: {}", error.emit_to_string(&shader.source(11)))
                    });
            for entry in &module.entry_points {
                let version = glsl::Version::Embedded { version: 300, is_webgl: true };
                let options = glsl::Options { version, ..Default::default() };
                let stage = glsl::PipelineOptions {
                    shader_stage: entry.stage,
                    entry_point: entry.name.clone(),
                    multiview: None,
                };
                let mut text = String::new();
                glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
                    .and_then(|mut writer| writer.write())
                    .unwrap_or_else(|error| panic!("{shader:?}: {error}"));
                assert!(text.contains("void main()"));
            }
        }
    }

    #[test]
    fn the_view_uniform_has_the_layout_that_the_shader_reads() {
        let module = parse(Shader::Quads(Program::Records, 0));
        let view =
            module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("View")).unwrap().1;
        let naga::TypeInner::Struct { members, span } = &view.inner else {
            panic!("View is a struct")
        };
        let found: Vec<_> = members
            .iter()
            .map(|member| (member.name.as_deref().unwrap(), member.offset as usize))
            .collect();
        macro_rules! offsets {
            ($($field:ident),*) => { [$((stringify!($field), std::mem::offset_of!(ViewUniform, $field))),*] };
        }
        let expected = offsets!(
            linear,
            reference,
            fraction,
            camera,
            followed,
            focus,
            viewport_origin,
            viewport_size,
            atlas_texel,
            clock,
            blends_linear,
            soft_edges,
            unzoom,
            zoom,
            layers
        );
        assert_eq!(found, expected);
        assert_eq!(*span as usize, size_of::<ViewUniform>());
    }
}
