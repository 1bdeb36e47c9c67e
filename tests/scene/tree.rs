//! Handles, structure and traversal.

use tilestage::{
    Assets, Container, Error, Handle, NodeId, Pixels, Recorder, Renderer, RetainedContainer, Scene,
    Sprite, vec2,
};

use crate::stage::{RED, Stage};

fn children<T>(scene: &Scene, parent: Handle<T>) -> Vec<NodeId> {
    scene.children(parent).unwrap().collect()
}

#[test]
fn a_removed_nodes_handle_stays_stale_when_its_slot_is_reused() {
    let mut stage = Stage::new();
    let chain = stage.nest(stage.root, Container::new(), 3);
    stage.scene.remove(chain[1]).unwrap();
    let newer = stage.scatter(stage.root, 10);
    assert!(stage.scene.contains(chain[0]));
    for &gone in &chain[1..] {
        assert!(!stage.scene.contains(gone) && newer.iter().all(|&sprite| sprite != gone));
    }
    assert_eq!(stage.scene.node_count(), 12);
}

#[test]
fn an_untyped_handle_gives_back_only_its_own_kind() {
    let mut stage = Stage::new();
    let sprite = stage.add(stage.root, stage.sprite());
    assert_eq!(stage.scene.downcast::<Sprite>(sprite.any()).unwrap(), sprite);
    assert_eq!(stage.scene.get(sprite.any()).unwrap().kind_name(), "Sprite");
    let wrong = stage.scene.downcast::<Container>(sprite.any());
    assert!(matches!(wrong, Err(Error::WrongKind { expected: "Container" })));
}

#[test]
fn traversal_goes_parents_first_and_ignores_z_index() {
    let Stage { mut scene, root, .. } = Stage::new();
    let a = scene.add(root, Container::new().z_index(5)).unwrap();
    let c = scene.add(root, Container::new().name("twin")).unwrap();
    let b = scene.insert(root, 1, Container::new()).unwrap();
    let inner = scene.add(a, Container::new().name("twin").user_data(7)).unwrap();
    assert_eq!(scene.descendants(root).unwrap().collect::<Vec<_>>(), [a, inner, b, c]);
    assert_eq!(scene.children(root).unwrap().rev().collect::<Vec<_>>(), [c, b, a]);
    assert_eq!(scene.ancestors(inner).unwrap().collect::<Vec<_>>(), [a.any(), root.any()]);
    assert_eq!((scene.child_index(b).unwrap(), scene.child_index(root).unwrap()), (Some(1), None));
    assert_eq!(scene.child_at(root, 3).unwrap(), None);
    assert_eq!(scene.find(root, "twin").unwrap(), Some(inner.any()));
    assert_eq!(scene.find(c, "twin").unwrap(), None);
    assert_eq!(scene.get(inner).unwrap().user_data(), 7);
}

#[test]
fn a_long_list_of_children_keeps_its_order_through_edits_anywhere() {
    let mut stage = Stage::new();
    let mut model: Vec<NodeId> = Vec::new();
    for round in 0..20_000 {
        // Always the same place at first, which uses up the gaps between ranks there.
        let random = stage.random.below(model.len() + 1);
        let index = if round < 6000 { model.len().min(300) } else { random };
        model.insert(index, stage.scene.insert(stage.root, index, stage.sprite()).unwrap().any());
        if round >= 6000 {
            let node = model.remove(stage.random.below(model.len()));
            if round % 3 == 0 {
                model.insert(index, node);
                stage.scene.reorder(node, index).unwrap();
            } else {
                stage.scene.remove(node).unwrap();
            }
        }
        if round % 500 == 0 {
            assert_eq!(stage.order(stage.root), model);
        }
    }
    assert_eq!(children(&stage.scene, stage.root), model);
    for (index, &node) in model.iter().enumerate().step_by(97) {
        assert_eq!(stage.scene.child_index(node).unwrap(), Some(index));
        assert_eq!(stage.scene.child_at(stage.root, index).unwrap(), Some(node));
    }
}

#[test]
fn a_subtree_is_drawn_only_while_it_is_attached() {
    let mut stage = Stage::new();
    let panel = stage.scene.create(RetainedContainer::new()).unwrap();
    let sprites = stage.scatter(panel, 2);
    assert!(stage.order(stage.root).is_empty());
    stage.scene.reparent(panel, stage.root).unwrap();
    assert_eq!(stage.order(stage.root), sprites);
    stage.scene.detach(panel).unwrap();
    assert!(stage.order(stage.root).is_empty());
    assert_eq!(stage.scene.parent(panel).unwrap(), None);
    assert_eq!(children(&stage.scene, panel), sprites);
}

#[test]
fn a_clone_is_detached_and_independent() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, Container::new().at(3.0, 4.0).name("group"));
    let sprite = stage.add(group, stage.sprite().tint(RED).size(5.0, 6.0));
    let scene = &mut stage.scene;
    let copy = scene.clone_subtree(group).unwrap();
    scene.get_mut(sprite).unwrap().set_size(None).unwrap();
    scene.remove(group).unwrap();

    assert_eq!(scene.parent(copy).unwrap(), None);
    let top = scene.get(copy).unwrap();
    assert_eq!((top.position(), top.name()), (vec2(3.0, 4.0), Some("group")));
    let child = scene.get(scene.downcast::<Sprite>(children(scene, copy)[0]).unwrap()).unwrap();
    assert_eq!((child.tint(), child.size), (RED, Some(vec2(5.0, 6.0))));
}

#[test]
fn clearing_removes_all_descendants_and_keeps_the_node() {
    let mut stage = Stage::new();
    let chain = stage.nest(stage.root, stage.sprite(), 4);
    stage.record();
    stage.scene.clear_children(chain[0]).unwrap();
    assert_eq!(stage.scene.node_count(), 2);
    assert_eq!(stage.order(stage.root), chain[..1]);
}

#[test]
fn a_reused_slot_starts_with_default_properties() {
    let mut stage = Stage::new();
    let old = stage.add(stage.root, stage.sprite().tint(RED).name("old").at(1.0, 1.0));
    stage.scene.remove(old).unwrap();
    let new = stage.add(stage.root, stage.sprite());
    stage.scene.get_mut(new).unwrap().set_z_index(1);
    let node = stage.scene.get(new).unwrap();
    assert_eq!((node.tint(), node.name()), (tilestage::Color::WHITE, None));
    assert_eq!(node.position(), vec2(0.0, 0.0));
}

#[test]
fn a_tree_can_be_100_000_deep() {
    const DEPTH: usize = 100_000;
    for retained in [false, true] {
        let mut stage = Stage::new();
        let chain = stage.nest(stage.root, stage.sprite().at(1.0, 0.0).retained(retained), DEPTH);
        let (top, bottom) = (chain[0], chain[DEPTH - 1]);
        assert!(stage.order(stage.root) == chain);
        stage.scene.get_mut(top).unwrap().set_position(vec2(2.0, 0.0)).unwrap();
        let (records, rows, _) = stage.work();
        assert_eq!(if retained { rows } else { records }, DEPTH as u32);

        let scene = &mut stage.scene;
        assert_eq!(scene.world_from_local(bottom).unwrap().translation.x, DEPTH as f64 + 1.0);
        assert_eq!(scene.world_bounds(top).unwrap().size().x, DEPTH as f32 + 15.0);
        assert!(matches!(scene.reparent(top, bottom), Err(Error::Cycle)));
        assert!(scene.recordability(top).unwrap().is_recordable());
        let copy = scene.clone_subtree(top).unwrap();
        assert_eq!(scene.descendants(copy).unwrap().count(), DEPTH - 1);
        scene.remove(top).unwrap();
        assert_eq!(stage.record().quads, 0);
    }
}

#[test]
fn images_load_on_other_threads_while_a_scene_is_drawn() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Scene, Assets, Recorder, Renderer, NodeId, Handle<Sprite>)>();

    let mut stage = Stage::new();
    let images: Vec<_> = (0..50).map(|_| stage.assets.reserve_image().unwrap()).collect();
    stage.scene.add_many(stage.root, images.iter().map(|&image| Sprite::new(image))).unwrap();
    let assets = stage.assets.clone();
    std::thread::scope(|scope| {
        let loader = scope.spawn(|| {
            for &image in &images {
                assets.replace_image(image, Pixels::filled(8, 4, [255; 4])).unwrap();
            }
        });
        while !loader.is_finished() {
            stage.record();
        }
    });
    let set = stage.recorder.instruction_set(&mut stage.scene, stage.root).unwrap();
    let loaded = set.records().iter().filter(|record| record.shape.x_axis == vec2(8.0, 0.0));
    assert_eq!(loaded.count(), 50);
}
