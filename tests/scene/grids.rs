//! Conversion between points and cells.

use tilestage::{
    Axis, DVec2, Grid, IVec2, Parity, RenderOrder, Tile, TileLayer, TileRect, dvec2, ivec2, vec2,
};

use crate::gpu::Random;
use crate::stage::Stage;

/// Every kind of grid, with the corners of a cell about its middle, clockwise.
fn grids() -> Vec<(Grid, Vec<DVec2>)> {
    // The other half of the corners lies opposite these.
    let outline = |half: &[(f64, f64)]| -> Vec<_> {
        [1.0, -1.0]
            .iter()
            .flat_map(|&sign| half.iter().map(move |&(x, y)| dvec2(x, y) * sign))
            .collect()
    };
    let diamond = outline(&[(0.0, -8.0), (16.0, 0.0)]);
    let mut all = vec![(Grid::isometric(32.0, 16.0), diamond.clone())];
    use RenderOrder::{LeftDown, LeftUp, RightDown, RightUp};
    for order in [RightDown, RightUp, LeftDown, LeftUp] {
        let (square, slanted) =
            (Grid::orthogonal(32.0, 16.0), Grid::oblique(32.0, 16.0, vec2(6.0, -4.0)));
        all.push((square.render_order(order), outline(&[(-16.0, -8.0), (16.0, -8.0)])));
        all.push((slanted.render_order(order), outline(&[(-19.0, -6.0), (13.0, -10.0)])));
    }
    for parity in [Parity::Odd, Parity::Even] {
        let flat = outline(&[(-3.0, -8.0), (3.0, -8.0), (16.0, 0.0)]);
        let pointed = outline(&[(0.0, -8.0), (16.0, -3.0), (16.0, 3.0)]);
        for (axis, hexagon) in [(Axis::X, flat), (Axis::Y, pointed)] {
            all.push((Grid::staggered(32.0, 16.0, axis, parity), diamond.clone()));
            all.push((Grid::hexagonal(32.0, 16.0, 6.0, axis, parity), hexagon));
        }
    }
    all
}

#[test]
fn negative_points_round_down() {
    let grid = Grid::orthogonal(16.0, 16.0);
    assert_eq!(grid.cell_at((-1.0, -1.0)), ivec2(-1, -1));
    assert_eq!(grid.cell_at((-16.0, 0.0)), ivec2(-1, 0));
    assert_eq!(grid.cell_at((-16.5, 0.0)), ivec2(-2, 0));
}

#[test]
fn cells_lie_where_their_grid_says() {
    let cases = [
        (Grid::orthogonal(32.0, 16.0), (96.0, 16.0)),
        (Grid::isometric(32.0, 16.0), (16.0, 32.0)),
        (Grid::staggered(32.0, 16.0, Axis::Y, Parity::Odd), (112.0, 8.0)),
        (Grid::staggered(32.0, 16.0, Axis::Y, Parity::Even), (96.0, 8.0)),
        (Grid::staggered(32.0, 16.0, Axis::X, Parity::Odd), (48.0, 24.0)),
        (Grid::hexagonal(32.0, 16.0, 6.0, Axis::Y, Parity::Odd), (112.0, 11.0)),
        (Grid::hexagonal(32.0, 16.0, 6.0, Axis::X, Parity::Even), (57.0, 16.0)),
    ];
    for (grid, origin) in cases {
        assert_eq!(grid.cell_origin(ivec2(3, 1)), origin.into(), "{grid:?}");
    }
}

#[test]
fn a_cells_middle_is_in_that_cell() {
    for (grid, _) in grids() {
        for base in [IVec2::ZERO, ivec2(10_000_000, -20_001)] {
            for cell in (0..81).map(|index| base + ivec2(index % 9 - 4, index / 9 - 4)) {
                assert_eq!(grid.cell_at(grid.cell_center(cell)), cell, "{grid:?}");
            }
        }
    }
}

#[test]
fn a_point_is_inside_the_outline_of_its_cell() {
    let mut random = Random(1);
    for (grid, corners) in grids() {
        for _ in 0..1000 {
            let point = vec2(random.float(-99.0..99.0), random.float(-99.0..99.0)).as_dvec2();
            let inner = point - grid.cell_center(grid.cell_at(point));
            let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
            assert!(edges.all(|(&a, &b)| (b - a).perp_dot(inner - a) > -1e-9), "{grid:?} {point}");
        }
    }
}

#[test]
fn a_layer_gives_back_the_tiles_that_it_was_given() {
    let mut stage = Stage::new();
    let (area, hole) = (TileRect::new(-70, -3, 140, 9), TileRect::new(-66, -1, 5, 100));
    let tiles: Vec<_> =
        (0..140 * 9).map(|i| Tile::new(i % 13).flipped(i % 2 == 0, false)).collect();
    let cells = (0..140 * 9).map(|index| area.origin + ivec2(index % 140, index / 140));
    let expected: Vec<_> = cells.zip(tiles.clone()).filter(|at| !hole.contains(at.0)).collect();
    for (grid, _) in grids() {
        let layer = stage.add(stage.root, TileLayer::new(grid, [stage.tiles]));
        let mut layer = stage.scene.get_mut(layer).unwrap();
        layer.copy_tiles(area, &tiles).unwrap();
        layer.clear_tiles(hole);
        let mut found: Vec<_> = layer.tiles().collect();
        found.sort_by_key(|(cell, _)| (cell.y, cell.x));
        assert!(found == expected, "{grid:?}");
        assert!(expected.iter().all(|&(cell, tile)| layer.tile(cell) == tile), "{grid:?}");
    }
}
