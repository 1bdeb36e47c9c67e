//! Bad WGSL is an error at the game's own line, and good WGSL cannot break ours.

use tilestage::{Assets, Error, Scene, Sprite};

use crate::stage::*;

const GOOD: &str = "fn fragment(in: Pixel) -> vec3f { return vec3f(0.0, 1.0, 0.0); }";

#[test]
fn errors_have_the_line_in_the_games_own_source() {
    let cases = [
        ("fn fragment(in: Pixel) -> vec3f {\n\n  return in.colour.rgb;\n}", 3, "colour"),
        ("// é\r\nfn fragment(in: Pixel) -> vec3f {\r\n  let a = 1\r\n}", 4, "expected `;`"),
        (
            "fn fragment(in: Pixel) -> vec3f {\n  let a = 1;\n  return in.uv;\n}",
            3,
            "function's return type",
        ),
        ("fn fragment(in: Pixel) -> vec3f {\n  return heap_floats(0u).rgb;\n}", 2, "heap_floats"),
        ("fn fragment(in: Pixel) -> vec3f {\n  return vec3f();\n", 2, "not closed"),
        ("\nfn fragment(in: vec2f) -> vec3f { return vec3f(); }", 2, "must take a `Pixel`"),
        ("fn main() {}", 1, "it needs `fn fragment"),
        ("", 1, "it needs `fn fragment"),
        ("\n\nfn step(x: f32) -> f32 { return x; }\n$", 3, "`step` is built into WGSL"),
        ("\nconst vec2u = 1.0;\n$", 2, "`vec2u` is built into WGSL"),
        ("\nfn now() -> f32 { return stand_in_clock; }\n$", 2, "is reserved"),
        ("\nvar<workgroup> w: f32;\n$", 2, "`var<private>`"),
        ("\nenable f16;\n$", 2, "f16"),
        ("$\n/* to the end", 2, "unterminated"),
        ("\nfn cycle() {}\n$", 2, "redefinition"),
        ("\n@group(0) @binding(0) var t: texture_2d<f32>;\n$", 2, "`@group(1)`"),
        ("\n@group(1) @binding(0) var s: sampler;\n$", 2, "linear_repeat"),
        ("\n@group(1) @binding(0) var<uniform> u: f32;\n$", 2, "must be a struct"),
        ("\n@group(1) @binding(0) var<storage> u: array<f32>;\n$", 2, "one uniform struct"),
        ("$\nfn displace(in: Corner) -> vec2f { return in.uv; }", 2, "MAX_DISPLACEMENT"),
        ("$\n@fragment fn main() -> @location(0) vec4f {\nreturn vec4f(); }", 3, "no `@fragment`"),
    ];
    for (source, line, words) in cases {
        match Assets::new().add_material(&source.replace('$', GOOD)) {
            Err(Error::Shader { line: found, message, .. }) => {
                assert!(
                    found == line && message.contains(words),
                    "{source}: line {found}: {message}"
                );
            }
            other => panic!("{source}: {other:?}"),
        }
    }
}

#[test]
fn only_a_fragment_may_take_derivatives() {
    let source = format!(
        "{GOOD} const MAX_DISPLACEMENT = 1.0; fn displace(in: Corner) -> vec2f {{ return dpdx(in.uv); }}"
    );
    assert!(matches!(Assets::new().add_material(&source), Err(Error::Shader { .. })));
}

#[test]
fn a_source_may_use_any_name_of_ours_and_be_saved_any_way() {
    let mut stage = Stage::new();
    let source = "\u{feff}diagnostic(off, derivative_uniformity);\r\n\
        struct Quad { view: f32 } const FEATURES = 1.0; const color = 0.0; var<private> view: Quad;\r\n\
        fn heap(x: f32) -> f32 { return x; } fn has() {} fn vertex_main() {} fn fragment_main() {}\r\n\
        fn fragment(in: Pixel) -> vec3f { return vec3f(view.view, heap(FEATURES), color); } // {ours}";
    stage.add(Sprite::new(stage.solid(WHITE)).material(stage.material(source)));
    assert_eq!(stage.pixel(1, 1), GREEN);
}

#[test]
fn a_freed_or_foreign_material_and_a_huge_source_are_refused() {
    let (assets, other) = (Assets::new(), Assets::new());
    let (freed, foreign) = (assets.add_material(GOOD).unwrap(), other.add_material(GOOD).unwrap());
    assets.free_material(freed).unwrap();
    let mut scene = Scene::new(&assets);
    let root = scene.root();
    assert!(matches!(
        scene.add(root, Sprite::empty().material(freed)),
        Err(Error::Stale("material"))
    ));
    assert!(matches!(
        scene.get_mut(root).unwrap().set_material(foreign),
        Err(Error::Foreign("material"))
    ));
    assert!(matches!(assets.reload_material(freed, GOOD), Err(Error::Stale("material"))));
    assert!(matches!(assets.add_material(&" ".repeat(1 << 20)), Err(Error::Limit { .. })));
}
