//! Every grid against drawing its tiles one by one, back to front, from near and far.

use tilestage::glam::DMat2;
use tilestage::{
    Axis, Color, DAffine2, DVec2, Grid, IVec2, Parity, PixelRect, PixelSnap, Pixels, RenderOrder,
    Sampling, Tile, TileDesc, TileLayer, TileRect, Vec2, View, dvec2, ivec2, vec2,
};

use crate::canvas::{Canvas, Lens, texel};
use crate::stage::*;

/// The size of a cell's box.
const CELL: Vec2 = vec2(16.0, 12.0);
const SIDE: f32 = 4.0;
const SKEW: Vec2 = vec2(4.0, -2.0);

/// A grid, described apart from the library's.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Rows(Vec2, RenderOrder),
    Isometric,
    Interlocked(f32, Axis, Parity),
}

const ORTHOGONAL: Layout = Layout::Rows(Vec2::ZERO, RenderOrder::RightDown);

impl Layout {
    fn grid(self) -> Grid {
        match self {
            Self::Rows(skew, order) => Grid::oblique(CELL.x, CELL.y, skew).render_order(order),
            Self::Isometric => Grid::isometric(CELL.x, CELL.y),
            Self::Interlocked(side, axis, odd) => Grid::hexagonal(CELL.x, CELL.y, side, axis, odd),
        }
    }

    /// The top left of a cell's box.
    fn corner(self, cell: IVec2) -> Vec2 {
        let (x, y) = (cell.x as f32, cell.y as f32);
        let shift = |line: i32, parity| f32::from((line & 1 == 1) == (parity == Parity::Odd)) / 2.0;
        match self {
            Self::Rows(skew, _) => vec2(x, y) * CELL + vec2(y + 1.0, x) * skew,
            Self::Isometric => vec2(x - y - 1.0, x + y) * CELL / 2.0,
            Self::Interlocked(side, Axis::X, parity) => {
                vec2(x * (CELL.x + side) / 2.0, (y + shift(cell.x, parity)) * CELL.y)
            }
            Self::Interlocked(side, Axis::Y, parity) => {
                vec2((x + shift(cell.y, parity)) * CELL.x, y * (CELL.y + side) / 2.0)
            }
        }
    }

    /// Cells are drawn in the order of this key.
    fn depth(self, cell: IVec2) -> (i32, i32) {
        match self {
            Self::Rows(_, RenderOrder::RightDown) => (cell.y, cell.x),
            Self::Rows(_, RenderOrder::RightUp) => (-cell.y, cell.x),
            Self::Rows(_, RenderOrder::LeftDown) => (cell.y, -cell.x),
            Self::Rows(_, RenderOrder::LeftUp) => (-cell.y, -cell.x),
            _ => (self.corner(cell).y as i32, self.corner(cell).x as i32),
        }
    }
}

/// What a map's tiles are like.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tiles {
    /// Opaque, and the size of a cell.
    Plain,
    /// Cut-outs of several sizes and offsets from two sets, flipped in every way.
    Oversized,
    /// The same, tinted and translucent.
    Tinted,
    /// The same, turned by sixths.
    Turned,
}

/// A random map around the origin, where four chunks meet.
struct Map {
    stage: Stage,
    layout: Layout,
    /// Each tile's picture and offset, by set and id.
    sets: [Vec<(Pixels, Vec2)>; 2],
    /// Back to front.
    cells: Vec<(IVec2, Tile, Color)>,
}

impl Map {
    fn new(layout: Layout, tiles: Tiles, snap: PixelSnap, reach: i32) -> Self {
        let mut stage = Stage::sampling(Sampling::NEAREST, snap);
        let sets =
            [[(16, 12, 0, 0), (16, 30, 0, 0)], [(26, 18, -5, 3), (7, 9, 4, -2)]].map(|set| {
                let tile = |(width, height, x, y)| match tiles {
                    Tiles::Plain => (stage.noise(16, 12), Vec2::ZERO),
                    _ => (stage.cut_out(width, height), ivec2(x, y).as_vec2()),
                };
                Vec::from(set.map(tile))
            });
        let handles = sets.each_ref().map(|set| {
            let describe = |(pixels, offset): &(Pixels, Vec2)| {
                let rect = PixelRect::at(pixels.size(), pixels.size());
                TileDesc {
                    offset: *offset,
                    ..TileDesc::new(stage.image(&surrounded(pixels)), rect)
                }
            };
            stage.assets.add_tiles(set.iter().map(describe)).unwrap()
        });
        let (random, side) = (&mut stage.random, reach * 2);
        let mut cell = |index: i32| {
            let plain = Tile::of_set(random.below(2) as u8, random.below(2) as u32);
            let flipped = plain.flipped(random.one_in(2), random.one_in(2));
            let tile = match tiles {
                _ if random.one_in(6) => Tile::EMPTY,
                Tiles::Turned => flipped.turned(random.below(6) as u32),
                Tiles::Oversized | Tiles::Tinted if random.one_in(3) => flipped.diagonal(),
                _ => flipped,
            };
            let [r, g, b, _] = random.rgba();
            let tinted = tiles == Tiles::Tinted && random.one_in(2);
            let tint =
                if tinted { Color::rgba8(r, g, b, random.pick(&[255, 150])) } else { Color::WHITE };
            (ivec2(index % side, index / side) - reach, tile, tint)
        };
        let mut cells: Vec<_> = (0..side * side).map(&mut cell).collect();
        let layer = stage.add(TileLayer::new(layout.grid(), handles));
        let area = TileRect::new(-reach, -reach, side as u32, side as u32);
        let (values, tints): (Vec<_>, Vec<_>) = cells.iter().map(|cell| (cell.1, cell.2)).unzip();
        stage.edit(layer).copy_tiles(area, &values).unwrap();
        if tiles == Tiles::Tinted {
            stage.edit(layer).copy_tile_tints(area, &tints).unwrap();
        }
        cells.sort_by_cached_key(|cell| layout.depth(cell.0));
        Self { stage, layout, sets, cells }
    }

    fn reference(&self, view: View) -> Canvas {
        let (mut canvas, lens) = (Canvas::new(view.viewport), Lens::of(view));
        let (snap, near) = (self.stage.assets.preset().snap, view.world_bounds().grown(64.0));
        for &(cell, tile, tint) in &self.cells {
            let corner = self.layout.corner(cell);
            let Some(id) = tile.id().filter(|_| near.contains(corner)) else { continue };
            let (pixels, offset) = &self.sets[usize::from(tile.set())][id as usize];
            let texels = pixels.size().as_dvec2();
            let size = if tile.is_diagonal() { dvec2(texels.y, texels.x) } else { texels };
            let bottom_left = (corner + *offset + vec2(0.0, CELL.y)).as_dvec2();
            let middle = bottom_left + size * dvec2(0.5, -0.5);
            let turn = DMat2::from_angle(f64::from(tile.sixths() * 60).to_radians());
            let mirror = 1.0 - 2.0 * DVec2::from(tile.flips());
            let sides = turn * DMat2::from_diagonal(size * mirror);
            let quad = DAffine2::from_mat2_translation(sides, middle - sides * DVec2::splat(0.5));
            let diagonal = tile.is_diagonal();
            canvas.fill(lens.place(quad, middle, snap), tint, |u, v| {
                let (u, v) = if diagonal { (v, u) } else { (u, v) };
                texel(pixels, u * texels.x, v * texels.y)
            });
        }
        canvas
    }

    #[track_caller]
    fn check(&mut self, zoom: f64, rotation: f32) {
        let view = self.stage.view(56, 40).centered_on((1.3, 2.9)).zoomed(zoom).rotated(rotation);
        let (layout, snap) = (self.layout, self.stage.assets.preset().snap);
        let what = format!("{layout:?}, {snap:?}, zoom {zoom}, turned {rotation}");
        self.reference(view).assert_matches(&self.stage.draw(view), what);
    }
}

fn layouts() -> Vec<Layout> {
    use RenderOrder::*;
    let mut all =
        vec![Layout::Isometric, Layout::Rows(SKEW, RightDown), Layout::Rows(SKEW, LeftUp)];
    all.extend([RightDown, RightUp, LeftDown, LeftUp].map(|order| Layout::Rows(Vec2::ZERO, order)));
    for (axis, parity) in [(Axis::X, Parity::Odd), (Axis::Y, Parity::Even)] {
        all.push(Layout::Interlocked(0.0, axis, parity));
    }
    all.extend(hexagonal());
    all
}

fn hexagonal() -> [Layout; 2] {
    [(Axis::X, Parity::Even), (Axis::Y, Parity::Odd)].map(|(a, p)| Layout::Interlocked(SIDE, a, p))
}

fn check_all(layouts: &[Layout], tiles: Tiles, snap: PixelSnap, views: &[(f64, f32)]) {
    let reach = if views.iter().any(|view| view.0 < 0.5) { 24 } else { 10 };
    for &layout in layouts {
        let mut map = Map::new(layout, tiles, snap, reach);
        views.iter().for_each(|&(zoom, rotation)| map.check(zoom, rotation));
    }
}

#[test]
fn every_grid_from_near() {
    for tiles in [Tiles::Plain, Tiles::Oversized] {
        check_all(&layouts(), tiles, PixelSnap::None, &[(1.0, 0.0), (0.73, 0.6)]);
    }
}

#[test]
fn every_grid_from_far() {
    for tiles in [Tiles::Plain, Tiles::Oversized] {
        check_all(&layouts(), tiles, PixelSnap::None, &[(0.117, 0.0), (0.043, 0.6)]);
    }
}

#[test]
fn every_grid_snapped_at_whole_zooms() {
    check_all(&layouts(), Tiles::Oversized, PixelSnap::Geometry, &[(1.0, 0.0), (2.0, 0.0)]);
}

#[test]
fn a_snapped_orthogonal_grid_follows_the_rule_at_any_zoom() {
    let quarter = std::f32::consts::FRAC_PI_2;
    let views = [(1.37, 0.0), (0.73, 0.0), (1.075, quarter), (0.51, quarter * 2.0)];
    for tiles in [Tiles::Plain, Tiles::Oversized] {
        check_all(&[ORTHOGONAL], tiles, PixelSnap::Geometry, &views);
    }
}

#[test]
fn a_pan_over_any_snapped_grid_is_an_exact_shift() {
    for layout in layouts() {
        let mut stage = Map::new(layout, Tiles::Oversized, PixelSnap::Position, 24).stage;
        for zoom in [1.37, 0.5, 0.117] {
            let start = stage.view(48, 32).centered_on((0.0, 0.0)).zoomed(zoom);
            let first = stage.draw(start);
            for step in [dvec2(0.3, 0.7), dvec2(-5.6, 3.2), dvec2(17.4, -9.9)] {
                let picture = stage.draw(start.centered_on(step / zoom));
                let what = format!("{layout:?}, zoom {zoom}, by {step}");
                assert_shifted(&picture, &first, -step.round().as_ivec2(), what);
            }
        }
    }
}

#[test]
fn tinted_tiles_blend_in_order() {
    let layouts = [ORTHOGONAL, Layout::Isometric];
    check_all(&layouts, Tiles::Tinted, PixelSnap::None, &[(1.0, 0.0), (0.117, 0.0)]);
}

#[test]
fn hexagons_turn_by_sixths() {
    check_all(&hexagonal(), Tiles::Turned, PixelSnap::None, &[(1.37, 0.0), (0.117, 0.0)]);
}

#[test]
fn a_map_of_many_chunks_is_whole_from_far() {
    for layout in [ORTHOGONAL, Layout::Isometric] {
        Map::new(layout, Tiles::Oversized, PixelSnap::None, 70).check(0.023, 0.0);
    }
}

#[test]
fn cells_are_found_where_they_are_drawn() {
    for layout in layouts() {
        for cell in [ivec2(0, 0), ivec2(-3, 2), ivec2(70, -65)] {
            assert_eq!(
                layout.grid().cell_origin(cell),
                layout.corner(cell).as_dvec2(),
                "{layout:?}"
            );
            assert_eq!(layout.grid().cell_at(layout.grid().cell_center(cell)), cell, "{layout:?}");
        }
    }
    for (x, y, cell) in [(-1.0, -1.0, (-1, -1)), (-16.0, 0.0, (-1, 0)), (-16.5, 0.0, (-2, 0))] {
        assert_eq!(Grid::orthogonal(16.0, 16.0).cell_at((x, y)), IVec2::from(cell));
    }
}
