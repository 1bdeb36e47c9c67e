//! Values and scenes that are refused.

use tilestage::{ColorMatrix, Container, Effect, Error, Outline, Recorder, Shadow, Vec2, View};

use crate::stage::{RED, Stage};

#[test]
fn a_bad_effect_is_refused_and_changes_nothing() {
    let mut stage = Stage::new();
    let group = stage.group(stage.root, &[Effect::Group]);
    for (effect, message) in [
        (Effect::Blur(-1.0), "a blur must not be negative"),
        (Effect::Blur(f32::NAN), "a blur must be finite"),
        (Outline::new(f32::INFINITY, RED).into(), "an outline's width must be finite"),
        (Outline::new(1.0, RED.with_alpha(-1.0)).into(), "an outline's colour must not"),
        (Shadow::new(Vec2::NAN, 1.0, RED).into(), "a shadow's offset must be finite"),
        (Shadow::new(Vec2::ONE, 1.0, RED).spread(-1.0).into(), "blur or spread must not"),
        (ColorMatrix::hue(f32::NAN).into(), "a colour matrix must be finite"),
    ] {
        let added = stage.scene.add(stage.root, Container::new().effect(effect)).unwrap_err();
        let set = stage.edit(group).set_effects(&[Effect::Blur(1.0), effect]).unwrap_err();
        assert!([added, set].iter().all(|error| error.to_string().contains(message)), "{message}");
    }
    let many = stage.edit(group).set_effects(&[Effect::Group; 17]);
    assert!(matches!(many, Err(Error::Limit { limit: 16, .. })));
    assert_eq!(stage.edit(group).effects(), [Effect::Group]);
    assert_eq!(stage.scene.node_count(), 2);
}

#[test]
fn groups_nest_up_to_a_limit() {
    let mut stage = Stage::new();
    let top = stage.group(stage.root, &[Effect::Group]);
    let inner = (2..32).fold(top, |parent, _| stage.group(parent, &[Effect::Group]));
    let (last, figure) = stage.figure(inner, &[Effect::Group]);
    stage.expect(&figure, 0, "32 deep");

    let (extra, mut recorder) = (stage.group(last, &[Effect::Group]), Recorder::new());
    (0..5000).fold(extra, |parent, _| stage.group(parent, &[Effect::Group]));
    let error = recorder.record(&mut stage.scene, &[stage.view]).unwrap_err();
    assert_eq!(error.to_string(), "the depth of nested groups is 33, over the limit of 32");
    stage.scene.remove(extra).unwrap();
    assert_eq!(recorder.record(&mut stage.scene, &[stage.view]).unwrap().pictures_drawn, 32);
}

#[test]
fn more_pixels_than_a_gpu_could_hold_are_refused() {
    let mut stage = Stage::new();
    for _ in 0..200 {
        stage.add(stage.root, stage.block(RED, [0, 0, 2000, 2000]).effect(Effect::Group));
    }
    let view = View::of(stage.root, (2000, 2000));
    let error = Recorder::new().record(&mut stage.scene, &[view]).unwrap_err();
    assert!(error.to_string().starts_with("the pixels of a frame's effects"), "{error}");
}
