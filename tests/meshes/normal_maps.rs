//! Normal maps on every kind of drawable, under flips, turns and uneven scale.

use tilestage::glam::{Mat2, Mat3};
use tilestage::{
    Color, Container, FrameDesc, Grid, Image, ImageFill, Light, Mesh, NodeId, PixelRect, Pixels,
    RepeatingSprite, Scene, SheetGrid, Sprite, Tile, TileLayer, TileRect, Vec2, Vec3, vec2, vec3,
};

use crate::gpu::{Rig, assert_pixels, distance};
use crate::model::bytes;
use crate::{WHITE, lit_scene, square, targets, view};

/// To the right and up, and its normal in the picture's space, where y is down and z is inward.
const TILTED: [u8; 4] = [200, 160, 225, 255];
const NORMAL: Vec3 = vec3(72.0, -32.0, -97.0);
const FLAT: [u8; 4] = [128, 128, 255, 255];

/// Each channel has a light of its own, so that a pixel's colour tells its normal.
const WAYS: [Vec3; 3] = [vec3(0.5, 0.0, 1.0), vec3(0.0, 0.5, 1.0), vec3(-0.4, -0.4, 1.0)];

fn stage() -> (Scene, NodeId) {
    let (mut scene, world) = lit_scene();
    for (way, color) in WAYS.into_iter().zip([0xff0000, 0x00ff00, 0x0000ff]) {
        scene.add(world, Light::directional(Color::hex(color), way)).unwrap();
    }
    (scene, world)
}

fn mapped(scene: &Scene, normals: Pixels) -> (Image, Image) {
    let assets = scene.assets();
    let image = assets.add_image(Pixels::filled(normals.width(), normals.height(), WHITE)).unwrap();
    let normals = assets.add_image(normals).unwrap();
    assets.set_normal_map(image, normals).unwrap();
    (image, normals)
}

/// The colour of a normal after the inverse transpose of a picture's transform.
fn color_of(normal: Vec3, linear: Mat2) -> [u8; 4] {
    let mut solid = Mat3::from_mat2(linear);
    solid.z_axis.z = linear.determinant().abs().sqrt();
    let normal = (solid.inverse().transpose() * normal).normalize();
    bytes(WAYS.map(|way| (-normal.dot(way.normalize())).max(0.0)).into())
}

#[track_caller]
fn assert_at(picture: &Pixels, (x, y): (u32, u32), expected: [u8; 4], what: impl std::fmt::Debug) {
    let found = picture.get(x, y).unwrap();
    assert!(distance(found, expected) <= 3, "{what:?}: {found:?} is not {expected:?}");
}

#[test]
fn normals_go_through_the_inverse_transpose() {
    let cases =
        [(0.0, 1.0, 1.0), (0.0, 3.0, 3.0), (0.0, -1.0, 1.0), (1.0, 1.0, 1.0), (2.0, 3.0, -1.0)];
    for (target, retained) in targets().into_iter().zip([false, true]) {
        let mut rig = Rig::new().with_target(target);
        for ((angle, x, y), is_mesh) in cases.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let (mut scene, world) = stage();
            let (image, _) = mapped(&scene, Pixels::filled(16, 16, TILTED));
            let holder = Container::new().retained(retained).rotation(angle).scale(vec2(x, y));
            let holder = scene.add(world, holder.at(48.0, 48.0)).unwrap();
            match is_mesh {
                true => _ = scene.add(holder, Mesh::new(&square(16.0)).frame(image)).unwrap(),
                false => _ = scene.add(holder, Sprite::new(image).anchor(0.5, 0.5)).unwrap(),
            }
            let expected = color_of(NORMAL, Mat2::from_scale_angle(vec2(x, y), angle));
            let view = view(&scene).centered_on((48.0, 48.0)).zoomed(1.5).rotated(0.3);
            // A mesh also has a faint highlight.
            let levels = if is_mesh { 6 } else { 2 };
            assert_pixels(
                &rig.draw(&mut scene, view),
                levels,
                format!("{angle}, {x}, {y}, {is_mesh}"),
                |x, y| (x.abs_diff(48) < 4 && y.abs_diff(48) < 4).then_some(expected),
            );
        }
    }
}

#[test]
fn flips_regions_and_turned_frames_find_their_own_normals() {
    let (mut scene, world) = stage();
    let (image, _) =
        mapped(&scene, Pixels::from_fn(16, 8, |x, _| if x < 8 { FLAT } else { TILTED }));
    let right = PixelRect::new(8, 0, 8, 8);
    let turned = FrameDesc { rotated: true, ..FrameDesc::new(right) };
    let turned = scene.assets().add_frame(image, turned).unwrap();
    scene.add(world, Sprite::new(image)).unwrap();
    scene.add(world, Sprite::new(image).flip(true, true).at(0.0, 10.0)).unwrap();
    scene.add(world, Sprite::new(image).region(right).at(0.0, 20.0)).unwrap();
    scene.add(world, Sprite::new(turned).at(0.0, 30.0)).unwrap();
    let mirrored =
        RepeatingSprite::new(image).size(32.0, 8.0).fill(ImageFill::Mirror, ImageFill::Repeat);
    scene.add(world, mirrored.at(0.0, 40.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    let picture = rig.draw(&mut scene, view);
    assert_eq!(rig.stats().draws, 1);

    let tilted = |x: f32, y: f32| color_of(NORMAL, Mat2::from_diagonal(vec2(x, y)));
    assert_at(&picture, (4, 4), color_of(Vec3::NEG_Z, Mat2::IDENTITY), "the flat half");
    assert_at(&picture, (12, 4), tilted(1.0, 1.0), "the tilted half");
    assert_at(&picture, (4, 14), tilted(-1.0, -1.0), "flipped");
    assert_at(&picture, (4, 24), tilted(1.0, 1.0), "a region");
    assert_at(&picture, (4, 34), tilted(1.0, 1.0), "stored turned");
    assert_at(&picture, (12, 44), tilted(1.0, 1.0), "a repeat");
    assert_at(&picture, (20, 44), tilted(-1.0, 1.0), "its mirrored turn");
}

#[test]
fn tiles_turn_their_normals_in_all_eight_orientations_near_and_far() {
    let mut rig = Rig::new();
    for bits in 0..8 {
        let (mut scene, world) = stage();
        let (image, _) = mapped(&scene, Pixels::filled(8, 8, TILTED));
        let set = scene.assets().add_tile_set(image, SheetGrid::new(8, 8)).unwrap();
        let layer = scene.add(world, TileLayer::new(Grid::orthogonal(8.0, 8.0), [set])).unwrap();
        let [x, y, diagonal] = [1, 2, 4].map(|bit| bits & bit != 0);
        let tile = if diagonal { Tile::new(0).diagonal() } else { Tile::new(0) }.flipped(x, y);
        scene.get_mut(layer).unwrap().fill_tiles(TileRect::new(0, 0, 64, 64), tile).unwrap();
        let swap = if diagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let flips = Vec2::select([x, y].into(), Vec2::NEG_ONE, Vec2::ONE);
        let expected = color_of(NORMAL, Mat2::from_diagonal(flips) * swap);
        for view in [1.0, 0.25].map(|zoom| view(&scene).zoomed(zoom)) {
            assert_pixels(&rig.draw(&mut scene, view), 2, bits, |_, _| Some(expected));
        }
    }
}

#[test]
fn a_map_can_come_late_be_replaced_and_go() {
    let (mut scene, world) = stage();
    let assets = scene.assets().clone();
    let image = assets.add_image(Pixels::filled(8, 8, WHITE)).unwrap();
    scene.add(world, Sprite::new(image)).unwrap();
    let (view, mut rig, normals) = (view(&scene), Rig::new(), assets.reserve_image().unwrap());
    let mut shows = |normal: Vec3, what: &str| {
        assert_at(&rig.draw(&mut scene, view), (4, 4), color_of(normal, Mat2::IDENTITY), what);
    };
    assets.set_normal_map(image, normals).unwrap();
    shows(Vec3::NEG_Z, "reserved");
    assets.replace_image(normals, Pixels::filled(8, 8, TILTED)).unwrap();
    shows(NORMAL, "filled in");
    assets.replace_image(normals, Pixels::filled(8, 8, [200, 160, 225, 0])).unwrap();
    shows(Vec3::NEG_Z, "clear");
    assets.replace_image(normals, Pixels::filled(4, 4, TILTED)).unwrap();
    shows(Vec3::NEG_Z, "of another size");
    assets.replace_image(normals, Pixels::filled(8, 8, TILTED)).unwrap();
    assets.set_normal_map(image, None).unwrap();
    shows(Vec3::NEG_Z, "taken away");
    assets.set_normal_map(image, normals).unwrap();
    shows(NORMAL, "given back");
    assets.free_image(normals).unwrap();
    assets.add_image(Pixels::filled(8, 8, TILTED)).unwrap();
    shows(Vec3::NEG_Z, "freed");
}
