//! No gap between neighbours, and no texel from next door in a sheet.

use tilestage::{
    Axis, Container, Grid, NineSliceSprite, Parity, PixelRect, PixelSnap, Pixels, Preset,
    RepeatingSprite, RetainedContainer, Sampling, Sort, Sprite, TileRect, View, dvec2, ivec2, vec2,
};

use crate::gpu::Rig;
use crate::stage::*;

const ZOOMS: [f64; 3] = [0.3, 1.075, 1.939_262_6];
const MODES: [PixelSnap; 2] = [PixelSnap::None, PixelSnap::Geometry];

/// Draws a pan from x = 0 to 1 in 64 steps, as panes of one picture, which must be all green.
#[track_caller]
fn assert_green_pan(stage: &mut Stage, zoom: f64, rotation: f32, what: &str) {
    let pane = |step: u32| -> View {
        let viewport = PixelRect::new(step % 8 * 24, step / 8 * 16, 24, 16);
        let view = stage.view(0, 0).in_viewport(viewport).zoomed(zoom).rotated(rotation);
        view.centered_on(dvec2(1.0, 0.7) * f64::from(step) / 64.0)
    };
    let views: Vec<_> = (0..64).map(pane).collect();
    let picture = stage.rig.draw_views(&mut stage.scene, (192, 128), &views);
    let (preset, samples) = (stage.assets.preset(), stage.rig.target.samples);
    assert_all(&picture, GREEN, 0, format!("{what}, zoom {zoom}, {samples} samples, {preset:?}"));
}

/// Pans over green squares from an unpadded sheet, first as tiles and then as sprites.
fn assert_green_squares(mut stage: Stage, zooms: &[f64], rotation: f32) {
    let set = stage.tile_set(&surrounded(&Pixels::filled(16, 16, GREEN)), 16, 16);
    stage.layer(Grid::orthogonal(16.0, 16.0), set, TileRect::new(-8, -8, 16, 16), 4);
    zooms.iter().for_each(|&zoom| assert_green_pan(&mut stage, zoom, rotation, "tiles"));

    stage.clear();
    let frame = stage.assets.tile_frame(set, 4).unwrap().unwrap();
    for cell in 0..256 {
        stage.add(Sprite::new(frame).position((ivec2(cell % 16, cell / 16) - 8).as_vec2() * 16.0));
    }
    zooms.iter().for_each(|&zoom| assert_green_pan(&mut stage, zoom, rotation, "sprites"));
}

#[test]
fn squares_from_an_unpadded_sheet_neither_part_nor_bleed() {
    for snap in MODES {
        for sampling in [Sampling::NEAREST, Sampling::LINEAR] {
            assert_green_squares(Stage::sampling(sampling, snap), &ZOOMS, 0.0);
        }
    }
}

#[test]
fn multisampling_opens_no_seam() {
    for snap in MODES {
        for sampling in [Sampling::NEAREST, Sampling::LINEAR] {
            let mut stage = Stage::sampling(sampling, snap);
            stage.rig.target.samples = 4;
            assert_green_squares(stage, &ZOOMS, 0.0);
        }
    }
}

#[test]
fn mipmaps_do_not_bleed() {
    for snap in MODES {
        for sampling in [Sampling::NEAREST, Sampling::LINEAR] {
            let stage = Stage::sampling(sampling.with_mipmaps(), snap);
            assert_green_squares(stage, &[0.6, 0.3, 0.25, 0.125], 0.0);
        }
    }
}

#[test]
fn mipmaps_do_not_bleed_into_a_frame_at_an_odd_place() {
    let mut stage = Stage::with(Preset::smooth(), Rig::new());
    let frame = stage.framed(Pixels::filled(21, 13, GREEN)).frame;
    stage.add(RepeatingSprite::new(frame).size(600.0, 600.0).anchor(0.5, 0.5));
    for zoom in [0.6, 0.3, 0.125, 0.05] {
        assert_green_pan(&mut stage, zoom, 0.0, "a 21 x 13 frame");
    }
}

#[test]
fn a_turned_camera_opens_no_seam() {
    for preset in [Preset::default(), Preset::smooth()] {
        assert_green_squares(Stage::with(preset, Rig::new()), &ZOOMS, 0.4);
    }
}

#[test]
fn a_turned_camera_opens_no_seam_between_snapped_tiles() {
    let mut stage = Stage::pixel_art();
    let set = stage.tile_set(&surrounded(&Pixels::filled(16, 16, GREEN)), 16, 16);
    stage.layer(Grid::orthogonal(16.0, 16.0), set, TileRect::new(-8, -8, 16, 16), 4);
    ZOOMS.iter().for_each(|&zoom| assert_green_pan(&mut stage, zoom, 0.4, "tiles"));
}

/// Pans over tiles that are cut to the shape of their cells, so that they just meet.
fn assert_green_cells(snap: PixelSnap) {
    let grids = [
        Grid::isometric(32.0, 16.0),
        Grid::staggered(32.0, 16.0, Axis::X, Parity::Even),
        Grid::hexagonal(28.0, 32.0, 16.0, Axis::Y, Parity::Odd),
        Grid::hexagonal(32.0, 28.0, 16.0, Axis::X, Parity::Odd),
    ];
    for (grid, is_sorted) in grids.into_iter().flat_map(|grid| [(grid, false), (grid, true)]) {
        let mut stage = Stage::sampling(Sampling::NEAREST, snap);
        let (size, corner) = (grid.cell_size().as_uvec2(), grid.cell_origin(ivec2(0, 0)));
        let shape = Pixels::from_fn(size.x, size.y, |x, y| {
            let cell = grid.cell_at(corner + dvec2(x.into(), y.into()) + 0.5);
            if cell == ivec2(0, 0) { GREEN } else { CLEAR }
        });
        let set = stage.tile_set(&surrounded(&shape), size.x, size.y);
        let layer = stage.layer(grid, set, TileRect::new(-24, -24, 48, 48), 4);
        if is_sorted {
            stage.edit(layer).set_joins_sort(true);
            stage.edit(stage.scene.root()).set_sort(Sort::Y);
        }
        for zoom in [1.0, 2.0, 0.11].into_iter().chain(ZOOMS) {
            assert_green_pan(&mut stage, zoom, 0.0, &format!("{grid:?}, sorted: {is_sorted}"));
        }
    }
}

#[test]
fn diamonds_and_hexagons_meet() {
    assert_green_cells(PixelSnap::None);
}

#[test]
fn snapped_diamonds_and_hexagons_meet() {
    assert_green_cells(PixelSnap::Geometry);
}

#[test]
fn abutting_translucent_panels_neither_part_nor_overlap() {
    for snap in MODES {
        let mut stage = Stage::sampling(Sampling::NEAREST, snap);
        let image = stage.solid(8, 8, WHITE);
        let panel = || NineSliceSprite::new(image).slices(2.0).size(100.0, 100.0).opacity(0.5);
        let left = stage.add(RetainedContainer::new().at(-89.5, -50.0));
        let right = stage.add(Container::new().position(vec2(10.5, -50.0)));
        stage.add_to(left, panel());
        stage.add_to(right, panel());
        for step in 0..100 {
            let view = stage.view(48, 4).centered_on((0.1 * f64::from(step), 0.0)).zoomed(1.37);
            assert_all(
                &stage.draw(view),
                [128, 128, 128, 255],
                1,
                format!("{snap:?}, step {step}"),
            );
        }
    }
}
