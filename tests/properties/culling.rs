//! Worlds of many screens draw the same whether they are culled or not.

use std::cell::Cell;

use tilestage::{
    Container, Node, NodeId, PixelRect, RepeatingSprite, RetainedContainer, Sort, Sprite, View,
};

use crate::gpu::{Random, assert_same};
use crate::pictures::{exact_view, rig};
use crate::script::{for_scripts, setting};
use crate::world::World;

const SPRITES: usize = 6000;
/// Half the side of the world.
const REACH: i32 = 600;

/// Small sprites all over the world, and a heap at the origin, where four cells meet.
fn scattered(world: &World, random: &mut Random) -> Vec<Node<Sprite>> {
    random.many(SPRITES, |random| {
        let reach = if random.one_in(20) { 40 } else { REACH };
        Sprite::new(world.images[0]).position(random.within(reach)).tint(random.color())
    })
}

/// Any view at all: near the origin, where the edits are, or anywhere.
fn any_view(root: NodeId, random: &mut Random) -> View {
    let (view, reach) = (exact_view(root, random), random.pick(&[30, 30, 150, REACH + 100]));
    let view = view.centered_on(random.within(reach));
    if random.one_in(2) {
        return view;
    }
    let viewport = PixelRect::new(random.below(9) as u32, random.below(9) as u32, 101, 67);
    view.zoomed(random.float(-1.5..2.5).exp2().into())
        .rotated(if random.one_in(2) { random.float(0.0..7.0) } else { 0.0 })
        .with_scale_factor(random.pick(&[1.0, 1.25]))
        .in_viewport(viewport)
}

/// Its free recordings are used up, so that what scripts add shares the root's cells.
fn large_world() -> World {
    let mut world = World::new(false);
    let sprites = scattered(&world, &mut Random(2));
    world.add_groups().and_then(|()| world.add_all(world.root(), sprites)).unwrap();
    world
}

/// Adds endless, clear sprites. Each would cut every cell's draw in two, so that replaying the
/// whole recording is always cheaper than culling it.
fn defeat_culling(world: &mut World) {
    let image = world.scene.assets().add_image(tilestage::Pixels::filled(1, 1, [0; 4])).unwrap();
    let veil = RepeatingSprite::new(image).endless(true, true).z_index(100);
    world.add_all(world.root(), vec![veil; 100]).unwrap();
}

#[test]
fn edited_worlds_draw_what_a_fresh_unculled_build_does() {
    let (rig, views, telling) = (rig(), Cell::new(0), Cell::new(0));
    for_scripts(12, 80, large_world, |script| {
        let (rig, mut edited, mut fresh) = (&mut *rig.borrow_mut(), large_world(), large_world());
        edited.play_on(rig, script);
        fresh.play(script, |_| ());
        defeat_culling(&mut fresh);
        let mut random = Random(edited.scene.node_count() as u64);
        for _ in 0..4 {
            let view = any_view(edited.root(), &mut random);
            let (found, culled) = (edited.picture(rig, view), rig.stats().quads);
            let expected = fresh.picture(rig, View { root: fresh.root(), ..view });
            assert_same(&found, &expected, format_args!("{view:?}"));
            views.set(views.get() + 1);
            telling.set(telling.get() + u32::from(culled * 2 < rig.stats().quads));
        }
    });
    assert!(telling.get() * 4 > views.get(), "only {telling:?} of {views:?} views were culled");
}

/// The reference is sorted here and cut into recordings too small to be culled, so it shares no
/// sorting and no cells with the scene under test.
#[test]
fn any_view_of_a_culled_world_shows_every_sprite_in_order() {
    let (mut rig, mut random) = (rig().into_inner(), Random(setting("TILESTAGE_SEED").into()));
    let (mut views, mut culled) = (0, 0);
    for case in 0..3 * setting("TILESTAGE_CASES") {
        let (mut world, snap) = (World::new(false), random.snap());
        let mut sprites = scattered(&world, &mut random);
        for (index, sprite) in sprites.iter_mut().enumerate().step_by(25) {
            let side = if index % 3000 == 0 { 2000.0 } else { random.float(1.0..200.0) };
            *sprite = sprite.clone().size(side, 3.0).rotation(random.float(0.0..7.0));
        }
        let (root, scene) = (world.root(), &mut world.scene);
        let sort = if case % 2 == 0 { Sort::Y } else { Sort::Layer };
        let whole = scene.add(root, RetainedContainer::new().sort(sort).snap(snap)).unwrap();
        let handles = scene.add_many(whole, sprites.clone()).unwrap();

        let mut order: Vec<_> = (0..SPRITES).collect();
        if sort == Sort::Y {
            let y = |index: usize| scene.get(handles[index]).unwrap().position().y;
            order.sort_by(|&a, &b| y(a).partial_cmp(&y(b)).unwrap());
        }
        let reference = scene.add(root, Container::new().snap(snap)).unwrap();
        for group in order.chunks(500) {
            let parent = scene.add(reference, RetainedContainer::new()).unwrap();
            scene.add_many(parent, group.iter().map(|&index| sprites[index].clone())).unwrap();
        }

        for _ in 0..12 {
            rig.target.samples = random.pick(&[1, 1, 4]);
            let view = any_view(whole.any(), &mut random);
            let found = rig.draw(scene, view);
            (views, culled) = (views + 1, culled + u32::from(rig.stats().quads < 3000));
            let expected = rig.draw(scene, View { root: reference.any(), ..view });
            let what = format_args!("{snap:?}, {} samples, {view:?}", rig.target.samples);
            assert_same(&found, &expected, what);
        }
    }
    assert!(culled * 2 > views, "only {culled} of {views} views were culled");
}
