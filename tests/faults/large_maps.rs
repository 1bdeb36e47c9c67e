//! Maps of many chunks, with all of their tiles in view at once.

use tilestage::{Grid, IVec2, Pixels, SheetGrid, TileLayer, TileRect, dvec2, ivec2};

use crate::gpu::{Random, assert_pixels, assert_same, gpu};
use crate::stage::*;

#[test]
fn each_of_160_000_tiles_is_drawn_as_a_quad() {
    let mut stage = Stage::on(gpu(), (2000, 2000));
    let colors = [RED, GREEN, BLUE];
    // Taller than their cells, which makes them large enough for a quad each.
    let sheet = stage.image(Pixels::from_fn(15, 7, |x, y| match y {
        0..2 => [0; 4],
        _ => colors[x as usize / 5],
    }));
    let set = stage.assets.add_tile_set(sheet, SheetGrid::new(5, 7)).unwrap();
    let map = stage.add(TileLayer::new(Grid::orthogonal(5.0, 5.0), [set]));
    let mut random = Random(1);
    let ids: Vec<_> = (0..160_000).map(|_| random.below(3) as u32).collect();
    stage.scene.get_mut(map).unwrap().copy_tiles(TileRect::new(0, 0, 400, 400), &ids).unwrap();
    let expected = |x, y| Some(colors[ids[(y / 5 * 400 + x / 5) as usize] as usize]);
    assert_pixels(&stage.picture(), 0, "400 x 400", expected);
    assert!(stage.renderer.stats().quads >= 160_000);
}

#[test]
fn tall_isometric_tiles_overlap_in_order_where_chunks_meet() {
    const SIZE: IVec2 = ivec2(320, 256);
    let mut stage = Stage::on(gpu(), SIZE.as_uvec2().into());
    let mut random = Random(2);
    let sheet =
        Pixels::from_fn(64 * 4, 96, |_, _| if random.one_in(2) { [0; 4] } else { random.rgba() });
    let set = stage.assets.add_tile_set(stage.image(sheet.clone()), SheetGrid::new(64, 96));
    let map = stage.add(TileLayer::new(Grid::isometric(64.0, 32.0), [set.unwrap()]));
    let ids: Vec<_> = (0..10_000).map(|_| random.below(4) as u32).collect();
    stage.scene.get_mut(map).unwrap().copy_tiles(TileRect::new(0, 0, 100, 100), &ids).unwrap();

    let top_of = |cell: IVec2| ivec2((cell.x - cell.y) * 32, (cell.x + cell.y) * 16);
    let mut cells: Vec<_> = (0..10_000).map(|index| ivec2(index % 100, index / 100)).collect();
    cells.sort_by_key(|&cell| (top_of(cell).y, top_of(cell).x));
    for middle in [(0, 0), (64, 20), (20, 64), (64, 64), (99, 64), (99, 99)] {
        let middle = top_of(middle.into());
        let mut expected = Pixels::filled(SIZE.x as u32, SIZE.y as u32, [0; 4]);
        let near = cells.iter().filter(|&&cell| (top_of(cell) - middle).abs().max_element() < 256);
        for &cell in near {
            let corner = top_of(cell) - ivec2(32, 64) - middle + SIZE / 2;
            let left = ids[(cell.y * 100 + cell.x) as usize] * 64;
            for texel in (0..64 * 96).map(|index| ivec2(index % 64, index / 64)) {
                let color = sheet.get(left + texel.x as u32, texel.y as u32).unwrap();
                let at = corner + texel;
                if color[3] != 0 && at.min_element() >= 0 && at.cmplt(SIZE).all() {
                    expected.texels_mut()[(at.y * SIZE.x + at.x) as usize] = color;
                }
            }
        }
        stage.view = stage.view.centered_on(dvec2(middle.x.into(), middle.y.into()));
        assert_same(&stage.picture(), &expected, format!("around {middle}"));
    }
}
