//! Materials that move corners.

use tilestage::{Clip, Container, Sprite, Vec4, vec2, vec4};

use crate::gpu::{Random, assert_close, assert_same};
use crate::stage::*;

const MOVES: &str = "const MAX_DISPLACEMENT = 40;
    fn displace(in: Corner) -> vec2f { return in.params.xy; }
    fn fragment(in: Pixel) -> vec3f { return in.color.rgb; }";

#[test]
fn an_even_displacement_is_a_move_in_the_nodes_own_units_under_the_same_clip() {
    let mut stage = Stage::new();
    let (ramp, moves, root) = (stage.ramp(), stage.material(MOVES), stage.scene.root());
    stage.edit(root).set_clip(Some(Clip::new(0.0, 0.0, 40.0, 40.0))).unwrap();
    for kind in KINDS.into_iter().filter(|&kind| kind != Kind::FarTiles) {
        let node = stage.only(kind, ramp);
        stage.edit(node).set_scale(vec2(2.0, 1.0)).unwrap();
        stage.edit(node).set_position(vec2(20.0, 10.0)).unwrap();
        let moved = stage.draw();
        // From outside the view, so it shows only if culling allows for the displacement.
        stage.edit(node).set_position(vec2(-50.0, -25.0)).unwrap();
        stage.edit(node).set_material(moves).unwrap();
        stage.edit(node).set_params(vec4(35.0, 35.0, 0.0, 0.0)).unwrap();
        assert_close(&stage.draw(), &moved, 1, format_args!("{kind:?}"));
    }
}

#[test]
fn it_never_passes_its_stated_bound() {
    let mut stage = Stage::new();
    stage.add(
        Sprite::new(stage.solid(WHITE)).material(stage.material(MOVES)).params(Vec4::X * 500.0),
    );
    assert_eq!([39, 40, 55, 56].map(|x| stage.pixel(x, 1)), [BLACK, WHITE, WHITE, BLACK]);
}

#[test]
fn a_culled_crowd_draws_as_a_moved_one() {
    let [displaced, moved] = [true, false].map(|displaces| {
        let (mut stage, mut random) = (Stage::new(), Random(5));
        let (ramp, moves) = (stage.ramp(), stage.material(MOVES));
        let crowd =
            stage.add(if displaces { Container::new().material(moves) } else { Container::new() });
        for reach in (0..6000).map(|index| if index % 20 == 0 { 60 } else { 20_000 }) {
            let [at, step] = [-reach..reach, -40..40]
                .map(|it| vec2(random.int(it.clone()) as f32, random.int(it) as f32));
            let sprite = Sprite::new(ramp).region(tilestage::PixelRect::new(3, 7, 4, 4));
            let sprite = sprite.position(if displaces { at } else { at + step });
            stage.scene.add(crowd, sprite.params(step.extend(0.0).extend(0.0))).unwrap();
        }
        stage.view = stage.view.centered_on((0.0, 0.0));
        let picture = stage.draw();
        assert!(
            stage.rig.stats().quads < 4000 && lit_count(&picture) > 400,
            "{}",
            stage.rig.stats()
        );
        picture
    });
    assert_same(&displaced, &moved, "displaced");
}
