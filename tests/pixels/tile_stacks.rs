//! Far tile layers that are drawn in one pass give the picture of separate ones.

use tilestage::{
    Color, Grid, Handle, RenderOrder, Sprite, Tile, TileLayer, TileRect, TileSet, ivec2, vec2,
};

use crate::gpu::{Random, assert_close};
use crate::stage::*;

/// Five layers, so that one is left over. A sprite between layers keeps them from stacking.
fn layers(apart: bool, order: RenderOrder) -> (Stage, Vec<Handle<TileLayer>>) {
    let mut stage = Stage::new();
    let sets: [TileSet; 2] = [(); 2].map(|()| {
        let sheet = stage.cut_out(32, 8);
        stage.tile_set(&sheet, 8, 8)
    });
    let mut add = |index: usize| {
        if apart {
            stage.add(Sprite::empty());
        }
        let grid = Grid::orthogonal(8.0, 8.0).render_order(order);
        stage.add(TileLayer::new(grid, [sets[index % 2], sets[1 - index % 2]]))
    };
    let layers = (0..5).map(&mut add).collect();
    (stage, layers)
}

fn edit(stage: &mut Stage, layers: &[Handle<TileLayer>], mut random: Random) {
    let mut layer = stage.edit(random.pick(layers));
    let area = TileRect::new(
        random.int(-90..60),
        random.int(-90..60),
        random.int(1..90) as u32,
        random.int(1..90) as u32,
    );
    let tile = Tile::of_set(u8::from(random.one_in(4)), random.below(4) as u32)
        .flipped(random.one_in(2), false);
    match random.below(12) {
        0 => layer.clear_tiles(TileRect { size: area.size * 3, ..area }),
        1 => layer
            .set_tile_tint(ivec2(random.int(-9..9), 0), Color::hex(0x80ff40).with_alpha(0.5))
            .unwrap(),
        2 => layer.set_opacity(random.pick(&[1.0, 1.0, 1.0, 0.5])).unwrap(),
        3 => layer
            .set_position(random.pick(&[vec2(0.0, 0.0), vec2(0.0, 0.0), vec2(8.0, 0.0)]))
            .unwrap(),
        4 => layer.set_visible(!random.one_in(4)),
        _ => layer.fill_tiles(area, if random.one_in(3) { tile.diagonal() } else { tile }).unwrap(),
    }
}

#[test]
fn stacked_layers_draw_what_separate_ones_do() {
    for (seed, order) in [(0, RenderOrder::RightDown), (1000, RenderOrder::LeftUp)] {
        let mut both = [false, true].map(|apart| layers(apart, order));
        let mut frames_stacked = 0;
        for step in 0..40 {
            let [stacked, separate] = both.each_mut().map(|(stage, layers)| {
                edit(stage, layers, Random(seed + step));
                let picture =
                    stage.draw(stage.view(160, 160).centered_on((3.0, 5.0)).zoomed(0.125));
                (picture, stage.rig.stats().quads)
            });
            assert_close(&stacked.0, &separate.0, 2, format!("{order:?}, step {step}"));
            frames_stacked += u32::from(stacked.1 < separate.1);
        }
        assert!(frames_stacked >= 5, "only {frames_stacked} frames had fewer chunks to draw");
    }
}
