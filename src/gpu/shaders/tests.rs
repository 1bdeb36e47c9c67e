//! Every shader is valid, and translates for every back end.

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::super::uniform::ViewUniform;
use super::*;
use crate::Assets;

/// It uses all that a material can, and takes names that our own source has.
const MATERIAL: &str = "
    struct View { heap: f32 }
    @group(1) @binding(0) var<uniform> view: View;
    @group(1) @binding(1) var table: texture_2d<f32>;
    const MAX_DISPLACEMENT = 2;
    fn has(x: f32) -> f32 { return x * view.heap; }
    fn displace(in: Corner) -> vec2f { return in.uv + in.local + in.world.xy + cycle(in.time); }
    fn fragment(in: Pixel) -> vec4f {
        let texel = from_srgb(textureSample(table, linear_repeat, in.screen / frame_size()));
        return texel * color_at(in.uv + in.local) * has(in.world.z) * in.params * in.color * lit(in, in.tint.rgb).x;
    }";

fn parse(shader: impl std::fmt::Debug, source: &str) -> naga::Module {
    match naga::front::wgsl::parse_str(source) {
        Ok(module) => module,
        Err(error) => panic!("{shader:?}: {}", error.emit_to_string(source)),
    }
}

fn translate(shader: Shader, material: Option<&MaterialShader>) {
    translate_source(shader, shader.source(11, material));
}

fn translate_source(shader: impl std::fmt::Debug, source: String) {
    let module = parse(&shader, &source);
    let info = Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32)
        .validate(&module)
        .unwrap_or_else(|error| panic!("{shader:?}: {}", error.emit_to_string(&source)));
    for entry in &module.entry_points {
        let version = glsl::Version::Embedded { version: 300, is_webgl: true };
        let options = glsl::Options { version, ..Default::default() };
        let (shader_stage, entry_point) = (entry.stage, entry.name.clone());
        let stage = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
            .and_then(|mut writer| writer.write())
            .unwrap_or_else(|error| panic!("{shader:?} for WebGL2: {error}"));
        assert!(text.contains("void main()"));
    }

    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, metal) = msl::write_string(&module, &info, &options, &Default::default())
        .unwrap_or_else(|error| panic!("{shader:?} for Metal: {error}"));
    assert!(metal.entry_point_names.iter().all(Result::is_ok), "{shader:?} for Metal");

    let direct_x = hlsl::Writer::new(&mut String::new(), &Default::default(), &Default::default())
        .write(&module, &info, None)
        .unwrap_or_else(|error| panic!("{shader:?} for DirectX: {error}"));
    assert!(direct_x.entry_point_names.iter().all(Result::is_ok), "{shader:?} for DirectX");
}

/// Features are constants in one source, so none, each alone and all cover every line of every variant.
#[test]
fn every_shader_translates_for_webgl2_metal_and_direct_x() {
    let assets = Assets::new();
    let material = assets.add_material(MATERIAL).unwrap();
    let material = assets.read().material(material).unwrap().shader.clone();
    let alone = feature::ALL.iter().map(|feature| feature.1);
    for features in alone.chain([0, !feature::OWN_TEXTURE, u32::MAX]) {
        for program in [Program::Records, Program::Tiles, Program::FarTiles, Program::Meshes] {
            let material = (features & feature::MATERIAL != 0).then_some(&*material);
            translate(Shader::Quads(program, features, 0), material);
        }
    }
    translate(Shader::Scatter, None);
    translate(Shader::Composite, None);
    for shader in super::super::effects::EffectShader::all() {
        translate_source(shader, shader.source(11, Some(&material)));
    }
}

#[test]
fn the_view_uniform_has_the_layout_that_the_shader_reads() {
    let module = parse("plain", &Shader::Quads(Program::Records, 0, 0).source(11, None));
    let view = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("View")).unwrap().1;
    let naga::TypeInner::Struct { members, span } = &view.inner else { panic!("View is a struct") };
    let found: Vec<_> =
        members.iter().map(|it| (it.name.as_deref().unwrap(), it.offset as usize)).collect();
    macro_rules! offsets {
        ($($field:ident),*) => { [$((stringify!($field), std::mem::offset_of!(ViewUniform, $field))),*] };
    }
    let expected = offsets! {
        linear, reference, fraction, camera, followed, focus, viewport_origin, viewport_size,
        atlas_texel, clock, blends_linear, soft_edges, unzoom, zoom, layers, clip_from_world, eye, projects,
        deferred_clip, nudge, to_target, lights
    };
    assert_eq!(found, expected);
    assert_eq!(*span as usize, size_of::<ViewUniform>());
}
