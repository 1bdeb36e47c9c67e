//! A barrier and a sprite that take each other's place leave the same number of runs.

use tilestage::{CustomDraw, Sprite};

use crate::gpu::gpu;
use crate::stage::*;

#[test]
fn a_sprite_may_take_the_place_of_a_barrier_and_give_it_back() {
    let mut stage = Stage::on(gpu(), (3, 1));
    // Each of these has a texture of its own, and so a draw.
    for (rgba, x) in [(RED, 0.0), (BLUE, 2.0)] {
        stage.add(Sprite::new(stage.solid(2049, 1, rgba)).size(1.0, 1.0).at(x, 0.0));
    }
    let (root, green) = (stage.scene.root(), stage.solid(1, 1, GREEN));
    for _ in 0..2 {
        let barrier = stage.scene.insert(root, 1, CustomDraw::new(0)).unwrap();
        assert_eq!(stage.picture().texels(), [RED, [0; 4], BLUE]);
        stage.scene.remove(barrier).unwrap();
        let sprite = stage.scene.insert(root, 1, Sprite::new(green).at(1.0, 0.0)).unwrap();
        assert_eq!(stage.picture().texels(), [RED, GREEN, BLUE]);
        stage.scene.remove(sprite).unwrap();
    }
}
