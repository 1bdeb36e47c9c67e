//! An edit patches only the records and rows that it affects.

use tilestage::{
    BatchItem, Container, Handle, Insets, NextFrame, NineSliceSprite, NodeMut, Parallax, PixelRect,
    PixelSnap, Pixels, Placements, RepeatingSprite, Result, RetainedContainer, Sort, Sprite,
    SpriteBatch, SpriteData, Vec2, ivec2, vec2,
};

use crate::stage::{RED, Stage};

type Setter<'a, T> = &'a dyn Fn(&mut NodeMut<T>) -> Result<()>;

/// Setters whose values reach descendants.
fn inherited<T>(mut check: impl FnMut(Setter<T>)) {
    check(&|node| node.set_position(vec2(5.0, 6.0)));
    check(&|node| node.set_rotation(0.5));
    check(&|node| node.set_scale(vec2(2.0, 3.0)));
    check(&|node| node.set_skew(vec2(0.1, 0.0)));
    check(&|node| node.set_pivot(Vec2::ONE));
    check(&|node| node.set_tint(tilestage::Color::hex(0x80c0e0)));
    check(&|node| node.set_opacity(0.5));
    for visible in [false, true] {
        check(&|node| {
            node.set_visible(visible);
            Ok(())
        });
    }
}

fn snap<T>(node: &mut NodeMut<T>) -> Result<()> {
    node.set_snap(Some(PixelSnap::Geometry));
    Ok(())
}

impl Stage {
    /// Asserts the records and rows that a setter patches, and that calling it again marks nothing.
    #[track_caller]
    fn assert_patches<T>(&mut self, node: Handle<T>, expected: (u32, u32), setter: Setter<T>) {
        self.record();
        setter(&mut self.scene.get_mut(node).unwrap()).unwrap();
        assert_eq!(self.work(), (expected.0, expected.1, 0));
        setter(&mut self.scene.get_mut(node).unwrap()).unwrap();
        assert_eq!(self.recorder.next_frame(&self.scene), NextFrame::Never);
    }
}

#[test]
fn an_edit_to_a_drawable_patches_one_record_at_any_depth() {
    for (depth, retained) in [(1, false), (1, true), (200, false), (200, true)] {
        let mut stage = Stage::new();
        let chain = stage.nest(stage.root, Container::new().at(1.0, 1.0).retained(retained), depth);
        let (parent, frame) = (chain[depth - 1], stage.frames[1]);
        let sprite = stage.scatter(parent, 100)[50];
        let panel = stage.add(parent, NineSliceSprite::new(frame).slices(4.0));
        let pattern = stage.add(parent, RepeatingSprite::new(frame));

        inherited(|setter| stage.assert_patches(sprite, (1, 0), setter));
        stage.assert_patches(sprite, (1, 0), &snap);
        stage.assert_patches(sprite, (1, 0), &|node| node.set_self_tint(RED));
        stage.assert_patches(sprite, (1, 0), &|node| node.set_frame(frame));
        stage.assert_patches(sprite, (1, 0), &|node| node.set_size(vec2(9.0, 9.0)));
        stage.assert_patches(sprite, (1, 0), &|node| node.set_anchor(vec2(0.3, 0.3)));
        stage.assert_patches(sprite, (1, 0), &|node| node.set_flip([true, false]));
        stage.assert_patches(sprite, (1, 0), &|node| node.set_region(PixelRect::new(1, 1, 2, 2)));
        stage.assert_patches(sprite, (1, 0), &|node| node.clear_frame());
        stage.assert_patches(panel, (1, 0), &|node| node.set_size(vec2(90.0, 30.0)));
        stage.assert_patches(panel, (1, 0), &|node| node.set_borders(Insets::all(6.0)));
        stage.assert_patches(pattern, (1, 0), &|node| node.set_offset((3.0, 0.0)));
        stage.assert_patches(pattern, (1, 0), &|node| node.set_tile_scale(Vec2::splat(2.0)));
    }
}

#[test]
fn an_edit_to_a_plain_container_patches_down_to_the_retained_ones() {
    let mut stage = Stage::new();
    stage.scatter(stage.root, 100);
    let group = stage.add(stage.root, Container::new());
    stage.scatter(group, 7);
    let inner = stage.add(group, RetainedContainer::new());
    stage.scatter(inner, 100);
    inherited(|setter| stage.assert_patches(group, (7, 1), setter));
    stage.assert_patches(group, (107, 0), &snap);
}

#[test]
fn an_edit_to_a_retained_container_patches_a_row_for_it_and_each_one_below() {
    for shares_draws in [false, true] {
        let mut stage = Stage::new();
        if shares_draws {
            stage.crowd_out_small_recordings();
        }
        let chain = stage.nest(stage.root, RetainedContainer::new(), 3);
        chain.iter().for_each(|&group| drop(stage.scatter(group, 50)));
        inherited(|setter| stage.assert_patches(chain[2], (0, 1), setter));
        inherited(|setter| stage.assert_patches(chain[0], (0, 3), setter));
    }
}

#[test]
fn an_own_tint_or_size_leaves_the_children_alone() {
    let mut stage = Stage::new();
    let parent = stage.add(stage.root, stage.sprite());
    stage.scatter(parent, 20);
    stage.assert_patches(parent, (1, 0), &|node| node.set_self_tint(RED));
    stage.assert_patches(parent, (1, 0), &|node| node.set_size(Vec2::ONE));
    stage.assert_patches(parent, (21, 0), &|node| node.set_position(Vec2::ONE));
}

#[test]
fn many_edits_before_a_frame_cost_one_patch_and_one_that_is_undone_costs_none() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, 10);
    stage.record();
    (0..100).for_each(|_| stage.nudge(sprites[0]));
    for visible in [false, true] {
        stage.scene.get_mut(sprites[1]).unwrap().set_visible(visible);
    }
    assert_eq!(stage.work(), (1, 0, 0));
}

#[test]
fn calls_that_change_nothing_drawn_mark_nothing() -> Result<()> {
    let mut stage = Stage::new();
    let (root, sprites) = (stage.root, stage.scatter(stage.root, 2));
    let (map, batch) = (stage.map(root, 4), stage.add(root, SpriteBatch::new(stage.sheet)));
    stage.scene.get_mut(batch)?.push_item(BatchItem::at(Vec2::ONE))?;
    stage.record();

    let scene = &mut stage.scene;
    let positions = [scene.get(sprites[0])?.position(), scene.get(sprites[1])?.position()];
    let frames = [stage.frames[0]; 2];
    let same =
        SpriteData { rotations: Some(&[0.0; 2]), frames: Some(&frames), ..SpriteData::default() };
    scene.set_positions(&sprites, &positions)?;
    scene.sync_sprites(&sprites, same)?;
    scene.reorder(sprites[1], 1)?;
    scene.reparent(batch, root)?;
    scene.get_mut(map)?.set_tile(ivec2(1, 1), 1u32)?;
    scene.get_mut(map)?.set_tile(ivec2(500, 1), None)?;
    scene.get_mut(batch)?.set_item(0, BatchItem::at(Vec2::ONE))?;
    let loose = scene.create(Container::new())?;
    scene.add(loose, Sprite::new(stage.sheet))?;
    scene.get_mut(loose)?.set_tint(RED)?;
    let mut node = scene.get_mut(sprites[0])?;
    node.set_name("hero");
    node.set_user_data(7);
    node.set_z_index(0);
    node.set_sort(Sort::Layer);
    node.set_parallax(Parallax::NONE)?;
    assert_eq!(stage.recorder.next_frame(&stage.scene), NextFrame::Never);
    Ok(())
}

#[test]
fn clearing_a_node_with_no_children_marks_nothing() {
    let mut stage = Stage::new();
    let overlay = stage.add(stage.root, Container::new());
    stage.record();
    stage.scene.clear_children(overlay).unwrap();
    assert_eq!(stage.recorder.next_frame(&stage.scene), NextFrame::Never);
}

#[test]
fn structural_edits_patch_only_what_arrives() -> Result<()> {
    let mut stage = Stage::new();
    let (root, sprites) = (stage.root, stage.scatter(stage.root, 5000));
    let group = stage.add(root, Container::new());
    stage.record();
    stage.scene.insert(root, 2500, stage.sprite())?;
    assert_eq!(stage.work(), (1, 0, 0));
    stage.scene.remove(sprites[1000])?;
    assert_eq!(stage.work(), (0, 0, 0));
    stage.scene.reorder(sprites[0], 4000)?;
    assert_eq!(stage.work(), (0, 0, 0));
    stage.scene.get_mut(sprites[1])?.set_z_index(1);
    assert_eq!(stage.work(), (0, 0, 0));
    stage.scene.reparent(sprites[2], group)?;
    assert_eq!(stage.work(), (1, 0, 0));
    Ok(())
}

#[test]
fn a_batch_patches_only_the_items_that_differ() {
    let mut stage = Stage::new();
    let batch = stage.add(stage.root, SpriteBatch::new(stage.frames[0]));
    let mut positions: Vec<_> = (0..1000).map(|_| stage.point()).collect();
    stage.record();
    for changed in [1000, 3, 0] {
        positions[..changed].iter_mut().for_each(|position| position.x += 1.0);
        let mut node = stage.scene.get_mut(batch).unwrap();
        node.refill(Placements::Positions(&positions), None, None).unwrap();
        assert_eq!(stage.record().records_patched, changed as u32);
    }
    stage.assert_patches(batch, (1, 0), &|node| node.set_item(500, BatchItem::at(Vec2::ONE)));
    inherited(|setter| stage.assert_patches(batch, (0, 1), setter));
}

#[test]
fn a_replaced_image_patches_only_the_nodes_that_show_it() {
    let mut stage = Stage::new();
    stage.scatter(stage.root, 100);
    let image = stage.assets.reserve_image().unwrap();
    stage.scene.add_many(stage.root, vec![Sprite::new(image); 3]).unwrap();
    stage.record();
    stage.assets.replace_image(image, Pixels::filled(8, 8, [255; 4])).unwrap();
    assert_eq!(stage.work(), (3, 0, 0));
    stage.assets.add_image(Pixels::filled(8, 8, [255; 4])).unwrap();
    assert_eq!(stage.work(), (0, 0, 0));
    stage.assets.free_image(image).unwrap();
    assert_eq!(stage.work(), (3, 0, 0));
}
