//! Operations on the tree. Those with no prefix act on one leaf.

use std::time::Duration;

use tilestage::{
    Blend, Color, Container, DVec2, DepthMode, Effect, Footprint, Insets, Mat4, Parallax,
    PixelRect, PixelSnap, Recorder, Sort, Sprite, SpriteData, Vec2, Vec4,
};

use crate::fixture::{Fixture, Operation, read, toggle};

const GREY: Color = Color::rgb8(128, 128, 128);
const TWO: Vec2 = Vec2::splat(2.0);

pub const OPERATIONS: &[Operation] = &[
    ("idle frame", Fixture::record),
    ("pan", |f| {
        f.view = f.view.centered_on(f.either((700.0, 400.0), (640.0, 360.0)));
        f.record()
    }),
    // Setters.
    ("set_position", |f| {
        let step = f.either(TWO, -TWO);
        f.scene.get_mut(f.leaf)?.translate(step)
    }),
    ("set_position, far", |f| {
        let step = f.either(Vec2::splat(-4000.0), Vec2::splat(4000.0));
        f.scene.get_mut(f.leaf)?.translate(step)
    }),
    toggle!("", leaf.set_rotation(1.0, 0.0)),
    toggle!("", leaf.set_scale(TWO, Vec2::ONE)),
    toggle!("", leaf.set_skew(Vec2::X, Vec2::ZERO)),
    toggle!("", leaf.set_pivot(TWO, Vec2::ZERO)),
    toggle!("", leaf.set_tint(GREY, Color::WHITE)),
    toggle!("", leaf.set_self_tint(GREY, Color::WHITE)),
    toggle!("", leaf.set_opacity(0.5, 1.0)),
    toggle!("", leaf.set_visible(false, true)),
    toggle!("", leaf.set_snap(Some(PixelSnap::Geometry), None)),
    toggle!("", leaf.set_z_index(1, 0)),
    toggle!("", leaf.set_sort_offset(9.0, 0.0)),
    toggle!("", leaf.set_name("on", "off")),
    toggle!("", leaf.set_user_data(1, 0)),
    toggle!("", leaf.set_size(Some(TWO), None)),
    toggle!("", leaf.set_anchor(Some(Vec2::ONE), None)),
    toggle!("", leaf.set_flip([true; 2], [false; 2])),
    toggle!("", leaf.set_region(Some(PixelRect::new(0, 0, 8, 8)), None)),
    ("set_frame", |f| f.scene.get_mut(f.leaf)?.set_frame(f.frames[usize::from(f.on)])),
    toggle!("", leaf.set_footprint(Some(Footprint::isometric(TWO, 8.0, 4.0)), None)),
    toggle!("", leaf.set_snap_root(true, false)),
    toggle!("", leaf.set_retained(true, false)),
    toggle!("", leaf.set_parallax(Parallax::new(TWO), Parallax::NONE)),
    toggle!("nine-slice ", panel.set_borders(Some(Insets::all(2.0)), None)),
    toggle!("repeating ", pattern.set_offset(DVec2::ONE, DVec2::ZERO)),
    toggle!("retained ", retained.set_position(TWO, Vec2::ZERO)),
    toggle!("retained ", retained.set_tint(GREY, Color::WHITE)),
    toggle!("retained ", retained.set_visible(false, true)),
    toggle!("retained ", retained.set_z_index(1, 0)),
    // Materials, blending and depth.
    toggle!("", leaf.set_params(Vec4::ONE, Vec4::ZERO)),
    ("set_material", |f| {
        let material = f.on.then_some(f.material);
        f.scene.get_mut(f.leaf)?.set_material(material)
    }),
    toggle!("", leaf.set_blend(Some(Blend::Multiply), None)),
    toggle!("", leaf.set_depth_mode(Some(DepthMode::Test), None)),
    toggle!("", leaf.set_depth(0.5, 0.0)),
    toggle!("retained ", retained.set_matrix(Some(Mat4::from_rotation_y(0.5)), None)),
    toggle!("", leaf.set_effects(&[Effect::Blur(4.0)][..], &[])),
    // Time.
    ("play", |f| {
        let frame = f.either(f.animation, f.frames[0]);
        f.scene.get_mut(f.leaf)?.play(frame)
    }),
    toggle!("", leaf.seek(Duration::from_secs(1), Duration::ZERO)),
    toggle!("", leaf.set_speed(2.0, 1.0)),
    toggle!("", leaf.set_paused(true, false)),
    toggle!("retained ", retained.set_time_scale(0.5, 1.0)),
    ("advance", |f| {
        f.scene.advance(Duration::from_millis(16));
        f.record()
    }),
    read!("time", |f| f.scene.get(f.leaf)?.time()),
    // Structure. What is added is drawn, and removed again, in the same run.
    ("add, remove", |f| {
        let sprite = f.scene.add(f.parent, Sprite::new(f.frames[0]))?;
        f.record().and_then(|()| f.scene.remove(sprite))
    }),
    ("insert, remove", |f| {
        let sprite = f.scene.insert(f.parent, f.index, Sprite::new(f.frames[0]))?;
        f.record().and_then(|()| f.scene.remove(sprite))
    }),
    ("add_many of 100, clear_children", |f| {
        f.scene.add_many(f.pattern, std::iter::repeat_n(Sprite::new(f.frames[0]), 100))?;
        f.record().and_then(|()| f.scene.clear_children(f.pattern))
    }),
    read!("create, remove", |f| f.scene.create(Container::new()).map(|n| f.scene.remove(n))??),
    read!("clone_subtree, remove", |f| f
        .scene
        .clone_subtree(f.leaf)
        .map(|n| f.scene.remove(n))??),
    ("reorder", |f| f.scene.reorder(f.leaf, f.either(f.index / 2 + 1, f.index))),
    ("detach, reparent_at", |f| match f.on {
        true => f.scene.detach(f.leaf),
        false => f.scene.reparent_at(f.leaf, f.parent, f.index),
    }),
    ("reparent", |f| f.scene.reparent(f.pattern, f.either(f.retained.any(), f.parent))),
    ("reparent_keeping_world", |f| {
        f.scene.reparent_keeping_world(f.pattern, f.either(f.retained.any(), f.parent))
    }),
    // Reading.
    read!("get", |f| f.scene.get(f.leaf)?.position()),
    read!("downcast", |f| f.scene.downcast::<Sprite>(f.leaf.any())?),
    read!("parent", |f| f.scene.parent(f.leaf)?),
    read!("child_at", |f| f.scene.child_at(f.parent, f.index)?),
    read!("child_index", |f| f.scene.child_index(f.leaf)?),
    read!("first of descendants", |f| f.scene.descendants(f.plain)?.next()),
    read!("ancestors", |f| f.scene.ancestors(f.leaf)?.count()),
    read!("world_from_local", |f| f.scene.world_from_local(f.leaf)?),
    read!("screen_to_local", |f| f.scene.screen_to_local(f.leaf, &f.view, TWO)?),
    read!("world_bounds", |f| f.scene.world_bounds(f.leaf)?),
    // Jobs as large as the scene.
    read!("all: children", |f| f.scene.children(f.parent)?.count()),
    read!("all: descendants", |f| f.scene.descendants(f.plain)?.count()),
    read!("all: find", |f| f.scene.find(f.plain, "nobody")?),
    read!("all: local_bounds", |f| f.scene.local_bounds(f.plain)?),
    read!("all: recordability", |f| f.scene.recordability(f.plain)?),
    read!("all: instruction_set", |f| f.recorder.instruction_set(&mut f.scene, f.plain)?),
    toggle!("all: container ", plain.set_position(TWO, Vec2::ZERO)),
    toggle!("all: container ", plain.set_tint(GREY, Color::WHITE)),
    toggle!("all: container ", plain.set_joins_sort(true, false)),
    ("all: container set_sort", |f| {
        let mut node = f.scene.get_mut(f.plain)?;
        node.set_sort(if node.sort() == Sort::Y { Sort::Layer } else { Sort::Y });
        Ok(())
    }),
    ("all: set_positions", |f| f.scene.set_positions(&f.sprites, &f.positions[usize::from(f.on)])),
    ("all: sync_sprites", |f| {
        let (positions, sizes) =
            (&f.positions[usize::from(f.on)], vec![Vec2::splat(16.0); f.sprites.len()]);
        let data =
            SpriteData { positions: Some(positions), sizes: Some(&sizes), ..SpriteData::default() };
        f.scene.sync_sprites(&f.sprites, data)
    }),
    ("all: sync_sprites of params", |f| {
        let params = vec![f.either(Vec4::ONE, Vec4::ZERO); f.sprites.len()];
        f.scene.sync_sprites(&f.sprites, SpriteData { params: Some(&params), ..Default::default() })
    }),
    ("all: container set_material", |f| {
        let material = f.on.then_some(f.material);
        f.scene.get_mut(f.plain)?.set_material(material)
    }),
    read!("all: clone_subtree, remove", |f| f
        .scene
        .clone_subtree(f.plain)
        .map(|n| f.scene.remove(n))??),
    ("all: detach, reparent", |f| {
        f.scene.detach(f.plain).and_then(|()| f.scene.reparent_at(f.plain, f.retained, 0))
    }),
    ("all: first frame", |f| {
        f.recorder = Recorder::new();
        Ok(())
    }),
    read!("all: build, record, drop", |f| Fixture::new(f.shape, f.sprites.len())?),
];
