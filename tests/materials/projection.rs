//! Views with the game's own matrix, and containers with a `Mat4`.

use tilestage::{
    Clip, Color, Container, DepthMode, Effect, Geometry, Grid, Light, Mat4, Mesh, NodeId, Outline,
    Parallax, Pixels, RetainedContainer, Shape, SheetGrid, Sprite, TileLayer, TileRect, Vec2, Vec3,
    Vec4, View, vec2, vec3,
};

use crate::gpu::{assert_close, assert_close_however_cut, assert_pixels};
use crate::stage::*;

/// A camera 40 units before the origin that looks along z, with y down.
fn camera() -> Mat4 {
    let (near, far) = (1.0, 200.0);
    let depth = far / (far - near);
    let lens = Mat4::from_cols(
        Vec4::X * 2.0,
        Vec4::NEG_Y * 2.0,
        Vec4::new(0.0, 0.0, depth, 1.0),
        Vec4::Z * -near * depth,
    );
    lens * Mat4::from_translation(Vec3::Z * 40.0)
}

fn model() -> Mat4 {
    Mat4::from_rotation_y(0.9)
        * Mat4::from_rotation_x(0.3)
        * Mat4::from_translation(vec3(-8.0, -8.0, 0.0))
}

/// The point of the plane z = 0 that `clip_from_plane` takes to a pixel's centre.
fn unproject(clip_from_plane: Mat4, x: u32, y: u32) -> Vec2 {
    let ndc = (vec2(x as f32, y as f32) + 0.5) / SIDE as f32 * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let [from, to] = [0.0, 0.5].map(|z| clip_from_plane.inverse().project_point3(ndc.extend(z)));
    from.lerp(to, from.z / (from.z - to.z)).truncate()
}

/// Asserts that a picture is the ramp, or white, within `limit` of the plane's origin, and black outside.
#[track_caller]
fn assert_shows(picture: &Pixels, clip_from_plane: Mat4, limit: Vec2, kind: Kind) {
    assert!(lit_count(picture) > 60, "{kind:?}");
    assert_pixels(picture, 0, format_args!("{kind:?}"), |x, y| {
        let point = unproject(clip_from_plane, x, y);
        let inside = point.min(limit - point).min_element();
        let is_clear_of_edges = (point - point.round()).abs().min_element() > 0.05;
        let texel = [point.x as u8 % 16 * 16, point.y as u8 % 16 * 16, 200, 255];
        let color = if kind == Kind::Shape { WHITE } else { texel };
        // Shapes and clips fade over a unit.
        (inside.abs() > 0.8 && is_clear_of_edges).then_some(if inside > 0.0 {
            color
        } else {
            BLACK
        })
    });
}

#[test]
fn every_kind_is_drawn_in_perspective_and_picked_there() {
    let mut stage = Stage::with(tilestage::Preset::pixel_art());
    let (ramp, root) = (stage.ramp(), stage.scene.root());
    stage.view = stage.view.projected(camera());
    stage.edit(root).set_matrix(model()).unwrap();
    for kind in KINDS {
        let node = stage.only(kind, ramp);
        assert_shows(&stage.draw(), camera() * model(), Vec2::splat(16.0), kind);

        let view = stage.view;
        let [inside, outside] = [vec2(13.0, 3.0), vec2(17.5, 3.0)].map(|local| {
            let point = stage.scene.local_to_screen(node, &view, local).unwrap();
            stage.rig.renderer().pick(&mut stage.scene, &view, point).unwrap()
        });
        let hit = inside.unwrap_or_else(|| panic!("{kind:?} is not found"));
        assert!(hit.node == node && hit.local.distance((13.0, 3.0).into()) < 1e-3, "{hit:?}");
        assert_eq!(outside, None, "{kind:?}");
    }
}

#[test]
fn matrices_nest_with_the_transforms_between_them_and_clips_follow_their_plane() {
    let mut stage = Stage::new();
    stage.view = stage.view.projected(camera());
    let outer = stage.add(Container::new().matrix(Mat4::from_rotation_y(0.5)).depth(3.0));
    let between =
        stage.scene.add(outer, RetainedContainer::new().at(-8.0, -6.0).depth(2.0)).unwrap();
    let inner = Container::new().scale(vec2(1.5, 1.0)).matrix(Mat4::from_rotation_x(0.4));
    let inner = stage.scene.add(between, inner.clip(Clip::new(0.0, 0.0, 10.0, 12.0))).unwrap();
    let sprite = stage.scene.add(inner, Sprite::new(stage.ramp())).unwrap();
    let world = Mat4::from_translation(Vec3::Z * 3.0)
        * Mat4::from_rotation_y(0.5)
        * Mat4::from_translation(vec3(-8.0, -6.0, 2.0))
        * Mat4::from_scale(vec3(1.5, 1.0, 1.0))
        * Mat4::from_rotation_x(0.4);
    assert!(stage.scene.world_from_local_3d(sprite).unwrap().as_mat4().abs_diff_eq(world, 1e-5));
    assert_shows(&stage.draw(), camera() * world, vec2(10.0, 12.0), Kind::Sprite);
}

#[test]
fn a_card_turns_in_a_flat_view_under_a_flat_clip() {
    let mut stage = Stage::new();
    let list = stage.add(Container::new().clip(Clip::new(0.0, 0.0, 64.0, 30.0)));
    let card = Sprite::new(stage.solid(WHITE)).anchor(0.5, 0.5).at(32.0, 26.0);
    let turn = Mat4::from_rotation_y(std::f32::consts::FRAC_PI_3);
    stage.scene.add(list, card.matrix(turn)).unwrap();
    assert_pixels(&stage.draw(), 0, "half as wide", |x, y| {
        Some(if (28..36).contains(&x) && (18..30).contains(&y) { WHITE } else { BLACK })
    });
}

#[test]
fn planes_cut_through_each_other_by_depth() {
    let mut stage = Stage::with_depth();
    stage.view = stage.view.projected(camera());
    for (color, angle) in [(RED, 0.6), (GREEN, -0.6)] {
        let sprite =
            Sprite::new(stage.solid(color)).anchor(0.5, 0.5).matrix(Mat4::from_rotation_y(angle));
        stage.add(sprite.depth_mode(DepthMode::TestAndWrite));
    }
    assert_eq!([stage.pixel(26, 32), stage.pixel(38, 32)], [GREEN, RED]);
}

#[test]
fn a_moving_camera_or_matrix_records_nothing_and_a_huge_floor_is_culled() {
    let mut stage = Stage::new();
    let set = stage.assets.add_tile_set(stage.solid(GREEN), SheetGrid::new(16, 16)).unwrap();
    let floor = TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]).at(0.0, 10.0);
    let floor = stage.add(floor.matrix(Mat4::from_rotation_x(std::f32::consts::FRAC_PI_2)));
    stage.edit(floor).fill_tiles(TileRect::new(-256, -256, 512, 512), 0u32).unwrap();
    stage.add(Sprite::new(stage.solid(RED)));
    stage.view = stage.view.projected(camera());
    assert_eq!([stage.pixel(5, 60), stage.pixel(5, 38), stage.pixel(5, 30)], [GREEN, GREEN, BLACK]);
    assert!(stage.rig.stats().quads < 400, "{}", stage.rig.stats());

    stage.view = stage.view.projected(camera() * Mat4::from_rotation_y(1.0));
    assert_eq!(stage.pixel(5, 60), GREEN);
    assert!(stage.rig.stats().recordings == 0 && stage.rig.stats().upload_bytes <= VIEW_BYTES);
    stage.edit(floor).set_matrix(Mat4::from_rotation_x(1.5)).unwrap();
    stage.draw();
    let stats = stage.rig.stats();
    assert_eq!((stats.recordings, stats.records_patched, stats.rows_patched), (0, 0, 1));
}

#[test]
fn a_clip_culls_the_tiles_of_its_own_plane() {
    let mut stage = Stage::new();
    let set = stage.assets.add_tile_set(stage.solid(GREEN), SheetGrid::new(16, 16)).unwrap();
    let floor = TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]).at(0.0, 10.0);
    let floor = stage.add(floor.matrix(Mat4::from_rotation_x(std::f32::consts::FRAC_PI_2)));
    stage.edit(floor).fill_tiles(TileRect::new(-256, -256, 512, 512), 0u32).unwrap();
    stage.view = stage.view.projected(camera());
    stage.draw();
    let all = stage.rig.stats().quads;
    stage.edit(floor).set_clip(Some(Clip::new(-8.0, -8.0, 16.0, 16.0))).unwrap();
    assert!(stage.draw().texels().contains(&GREEN));
    assert!(stage.rig.stats().quads <= 4 && all > 40, "{all}; {}", stage.rig.stats());
}

#[test]
fn a_projected_view_converts_points() {
    let view = Stage::new().view.projected(camera());
    assert!(view.world_to_screen((10.0, 5.0)).distance(vec2(48.0, 40.0)) < 1e-4);
    assert!(view.screen_to_world(vec2(48.0, 40.0)).distance((10.0, 5.0).into()) < 1e-4);
    assert!(view.world_bounds().max.distance(Vec2::splat(20.0)) < 1e-2);
}

/// Four nested containers, each moved and two scaled. The numbers say which has each property.
fn nest(stage: &mut Stage, [matrix, parallax, fixed]: [usize; 3], turn: Mat4) -> NodeId {
    (0..4).fold(stage.scene.root().any(), |parent, level| {
        let scale = [2.0, 1.0, 0.5, 1.0][level];
        let mut node =
            Container::new().at(2.0, -2.0).scale(Vec2::splat(scale)).pivot(vec2(2.0, 4.0));
        if level == matrix {
            node = node.matrix(turn);
        }
        if level == parallax {
            node = node.parallax(Parallax { factor: vec2(0.5, 0.25), origin: vec2(6.0, -12.0) });
        }
        stage.scene.add(parent, node.fixed_size(level == fixed)).unwrap().any()
    })
}

#[test]
fn a_matrix_that_does_nothing_leaves_parallax_and_a_fixed_size_as_they_are() {
    for (parallax, fixed) in [(0, 9), (2, 9), (9, 1), (9, 2), (1, 2)] {
        for is_group in [false, true] {
            let [with, without] = [2, 9].map(|matrix| {
                let mut stage = Stage::with(tilestage::Preset::pixel_art());
                stage.view =
                    View::of(stage.view.root, (256, 256)).centered_on((14.0, 8.0)).zoomed(2.0);
                let parent = nest(&mut stage, [matrix, parallax, fixed], Mat4::IDENTITY);
                let sprite = Sprite::new(stage.ramp())
                    .size(32.0, 32.0)
                    .material(stage.assets.lit_material());
                let sprite = stage.scene.add(parent, sprite).unwrap();
                stage.edit(sprite).set_effects(&[Effect::Group][..usize::from(is_group)]).unwrap();
                stage.add(Light::point(Color::WHITE, 90.0).at(10.0, 10.0));
                stage.draw()
            });
            assert!(lit_count(&without) > 200);
            assert_close(&with, &without, 2, format!("{parallax}, {fixed}, {is_group}"));
        }
    }
}

#[test]
fn conversions_and_picks_agree_with_the_picture_wherever_a_matrix_is() {
    let views: [fn(View) -> View; 2] = [
        |view| view.centered_on((5.0, 4.0)).zoomed(1.5).rotated(0.2),
        |view| {
            view.centered_on((5.0, 4.0))
                .zoomed(1.5)
                .projected(camera() * Mat4::from_translation(Vec3::Z * 50.0))
        },
    ];
    let mut stage = Stage::new();
    let (white, plain) = (stage.solid(WHITE), View::of(stage.view.root, (256, 256)));
    let square = Geometry::cuboid(vec3(4.0, 4.0, 0.01)).unwrap();
    let set = stage.assets.add_tile_set(white, SheetGrid::new(4, 4)).unwrap();
    for case in 0..2 * 4 * 4 * 4 {
        let levels = [1, 4, 16].map(|step| [0, 1, 3, 9][case / step % 4]);
        stage.clear();
        stage.view = views[case / 64](plain);
        let parent = nest(&mut stage, levels, Mat4::from_rotation_y(0.4));
        let (scene, view) = (&mut stage.scene, stage.view);
        let sprite = scene.add(parent, Sprite::new(white).size(4.0, 4.0).at(-2.0, 4.0)).unwrap();
        let mesh = scene.add(parent, Mesh::new(&square).at(6.0, 6.0)).unwrap();
        let layer = TileLayer::new(Grid::orthogonal(4.0, 4.0), [set]).at(4.0, 10.0);
        let layer = scene.add(parent, layer.clip(Clip::new(0.0, 0.0, 4.0, 4.0))).unwrap();
        stage.edit(layer).fill_tiles(TileRect::new(-9, -9, 18, 18), 0u32).unwrap();
        let picture = stage.draw();
        for (node, middle) in [(sprite.any(), 2.0), (mesh.any(), 0.0), (layer.any(), 2.0)] {
            let (what, middle) = (format!("{levels:?}, view {}", case / 64), Vec2::splat(middle));
            let point = stage.scene.local_to_screen(node, &view, middle).unwrap();
            assert_eq!(picture.get(point.x as u32, point.y as u32), Some(WHITE), "{what}: {point}");
            let hit = stage.rig.renderer().pick(&mut stage.scene, &view, point).unwrap();
            let is_right =
                |hit: tilestage::Hit| hit.node == node && hit.local.distance(middle.into()) < 1e-3;
            assert!(hit.is_some_and(is_right), "{what}: {hit:?}");
        }
    }
}

#[test]
fn a_clip_cuts_a_pick_at_the_depth_of_what_it_cuts() {
    for is_retained in [false, true] {
        let mut stage = Stage::new();
        stage.view = stage.view.projected(camera());
        let clip = stage.add(Container::new().depth(4.0).clip(Clip::new(0.0, 0.0, 5.0, 5.0)));
        let sprite = Sprite::new(stage.solid(WHITE)).depth(-24.0).retained(is_retained);
        stage.scene.add(clip, sprite).unwrap();
        let (picture, view) = (stage.draw(), stage.view);
        for (x, is_drawn) in [(34, true), (43, true), (50, false)] {
            let hit = stage.rig.renderer().pick(&mut stage.scene, &view, vec2(x as f32, 34.0));
            assert_eq!(
                [picture.get(x, 34) == Some(WHITE), hit.unwrap().is_some()],
                [is_drawn; 2],
                "{x}"
            );
        }
    }
}

#[test]
fn a_clip_in_another_plane_cuts_neither_the_picture_nor_a_pick() {
    let mut stage = Stage::new();
    stage.view = stage.view.projected(camera());
    let clip = stage.add(Container::new().clip(Clip::new(0.0, 0.0, 2.0, 2.0)));
    stage.scene.add(clip, Sprite::new(stage.solid(WHITE)).matrix(Mat4::IDENTITY)).unwrap();
    assert_eq!(stage.pixel(44, 44), WHITE);
    let hit = stage.rig.renderer().pick(&mut stage.scene, &stage.view, vec2(44.0, 44.0));
    assert!(hit.unwrap().is_some());
}

#[test]
fn a_plane_of_fixed_size_is_as_sharp_as_a_flat_node_at_any_zoom() {
    let contents: [fn(&mut Stage, NodeId) -> tilestage::Result<NodeId>; 5] = [
        |it, tag| Ok(it.scene.add(tag, Shape::circle(14.0))?.any()),
        |it, tag| {
            let sprite = Sprite::new(it.solid(WHITE)).retained(true).at(3.0, -9.0);
            Ok(it.scene.add(tag, sprite.clip(Clip::new(1.0, 1.0, 14.0, 14.0).rounded(6.0)))?.any())
        },
        |it, tag| {
            let outline = Outline::new(2.0, Color::WHITE);
            Ok(it.scene.add(tag, Sprite::new(it.solid(RED)).effect(outline))?.any())
        },
        |it, tag| {
            let places = it.showing("vec3f(in.world.xy / 255.0, 1.0)");
            Ok(it.scene.add(tag, Sprite::new(it.solid(WHITE)).material(places))?.any())
        },
        |it, tag| {
            Ok(it
                .scene
                .add(tag, Mesh::new(&Geometry::sphere(14.0, 12)?).shows_normals(true))?
                .any())
        },
    ];
    for (index, content) in contents.into_iter().enumerate() {
        for zoom in [0.125, 4.0] {
            let [with, without] = [Some(Mat4::IDENTITY), None].map(|matrix| {
                let mut stage = Stage::new();
                stage.view = stage.view.centered_on((8.0, 8.0)).zoomed(zoom);
                let tag = stage.add(Container::new().at(8.0, 8.0).fixed_size(true));
                stage.edit(tag).set_matrix(matrix).unwrap();
                content(&mut stage, tag.any()).unwrap();
                stage.draw()
            });
            assert!(lit_count(&without) > 100);
            assert_close_however_cut(&with, &without, 2, format!("content {index}, zoom {zoom}"));
        }
    }
}

#[test]
fn a_turned_mesh_of_fixed_size_looks_the_same_at_any_zoom() {
    let [near, far] = [4.0, 0.25].map(|zoom| {
        let mut stage = Stage::new();
        stage.view = stage.view.centered_on((0.0, 0.0)).zoomed(zoom);
        let bar = Mesh::new(&Geometry::cuboid(vec3(8.0, 8.0, 40.0)).unwrap()).shows_normals(true);
        stage.add(bar.fixed_size(true).matrix(Mat4::from_rotation_y(1.2)));
        let (picture, view) = (stage.draw(), stage.view);
        let mut is_hit = |x| {
            stage.rig.renderer().pick(&mut stage.scene, &view, vec2(x, 32.0)).unwrap().is_some()
        };
        assert_eq!([48.0, 56.0].map(&mut is_hit), [true, false], "zoom {zoom}");
        picture
    });
    assert!(lit_count(&near) > 300);
    assert_close(&near, &far, 2, "a bar");
}
