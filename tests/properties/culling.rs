//! Worlds of many screens draw the same whether they are culled or not.

use std::cell::Cell;

use tilestage::{
    Audience, Container, Grid, Node, NodeId, NodeKind, PixelRect, RepeatingSprite,
    RetainedContainer, Sort, Sprite, Tile, TileLayer, TileRect, View,
};

use crate::gpu::{Random, assert_same};
use crate::pictures::{exact_view, rig};
use crate::script::{for_scripts, setting};
use crate::world::World;

const SPRITES: usize = 6000;
/// Half the side of the world.
const REACH: i32 = 600;

#[derive(Clone)]
enum Thing {
    Sprite(Node<Sprite>),
    Tiles(Node<TileLayer>, TileRect, Tile),
}

/// Small sprites all over the world, and a heap at the origin, where four cells meet. Among them
/// are hidden ones and, if `cluttered`, what splits a draw: small tile layers, and images too large
/// for the atlas.
fn scattered(world: &World, random: &mut Random, cluttered: bool) -> Vec<Thing> {
    random.many(SPRITES, |random| {
        let reach = if random.one_in(20) { 40 } else { REACH };
        let (at, tint) = (random.within(reach), random.color());
        let sprite = match random.below(600) {
            0..7 if !cluttered => Sprite::new(world.images[0]),
            0..5 => {
                let side = random.pick(&[2.0, 2.0, 8.0]);
                let layer = TileLayer::new(Grid::orthogonal(side, side), world.sets).position(at);
                return Thing::Tiles(layer, random.area(), random.tile());
            }
            5 => Sprite::new(world.images[3]),
            6 => Sprite::new(world.images[3]).size(96.0, 64.0),
            7..50 => Sprite::new(world.images[0]).visible(false),
            _ => Sprite::new(world.images[0]),
        };
        Thing::Sprite(sprite.position(at).tint(tint))
    })
}

impl World {
    fn add_things(&mut self, parent: NodeId, things: impl IntoIterator<Item = Thing>) {
        for thing in things {
            match thing {
                Thing::Sprite(sprite) => self.add_all(parent, vec![sprite]).unwrap(),
                Thing::Tiles(layer, area, tile) => {
                    self.add_all(parent, vec![layer]).unwrap();
                    let layer = self.scene.downcast::<TileLayer>(self.last_child(parent)).unwrap();
                    self.scene.get_mut(layer).unwrap().fill_tiles(area, tile).unwrap();
                }
            }
        }
    }

    fn add_group(&mut self, parent: NodeId, group: Node<impl NodeKind>) -> NodeId {
        self.add_all(parent, vec![group]).unwrap();
        self.last_child(parent)
    }

    fn last_child(&self, parent: NodeId) -> NodeId {
        *self.children(parent).last().unwrap()
    }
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
    let things = scattered(&world, &mut Random(2), true);
    world.add_groups().unwrap();
    world.add_things(world.root(), things);
    world
}

/// Adds endless sprites on a layer that no view shows. Culled, each would be a draw of its own, so
/// replaying the whole recording is always cheaper than culling it.
fn defeat_culling(world: &mut World) {
    let image = world.scene.assets().add_image(tilestage::Pixels::filled(1, 1, [0; 4])).unwrap();
    let veil = RepeatingSprite::new(image).endless(true, true).audience(Audience::layers(4));
    world.add_all(world.root(), vec![veil.z_index(100); 1000]).unwrap();
}

#[test]
fn edited_worlds_draw_what_a_fresh_unculled_build_does() {
    let (rig, views, telling) = (rig(), Cell::new(0), Cell::new(0));
    for_scripts(8, 80, large_world, |script| {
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
/// Returns how many views were culled, and how many there were.
fn compare_with_small_groups(cluttered: bool) -> (u32, u32) {
    let (mut rig, mut random) = (rig().into_inner(), Random(setting("TILESTAGE_SEED").into()));
    let (mut views, mut culled) = (0, 0);
    for case in 0..2 * setting("TILESTAGE_CASES") {
        let (mut world, snap) = (World::new(false), random.snap());
        let mut things = scattered(&world, &mut random, cluttered);
        for (index, thing) in things.iter_mut().enumerate().step_by(25) {
            let Thing::Sprite(sprite) = thing else { continue };
            let side = if index % 3000 == 0 { 2000.0 } else { random.float(1.0..200.0) };
            *sprite = sprite.clone().size(side, 3.0).rotation(random.float(0.0..7.0));
        }
        let root = world.root();
        let sort = if case % 2 == 0 { Sort::Y } else { Sort::Layer };
        let whole = world.add_group(root, RetainedContainer::new().sort(sort).snap(snap));
        world.add_things(whole, things.clone());

        let mut order: Vec<_> = (0..SPRITES).collect();
        if sort == Sort::Y {
            let y =
                |index: usize| world.scene.get(world.children(whole)[index]).unwrap().position().y;
            order.sort_by(|&a, &b| y(a).partial_cmp(&y(b)).unwrap());
        }
        let reference = world.add_group(root, Container::new().snap(snap));
        for group in order.chunks(500) {
            let parent = world.add_group(reference, RetainedContainer::new());
            world.add_things(parent, group.iter().map(|&index| things[index].clone()));
        }

        let scene = &mut world.scene;
        for _ in 0..12 {
            rig.target.samples = random.pick(&[1, 1, 4]);
            let view = any_view(whole, &mut random);
            let found = rig.draw(scene, view);
            (views, culled) = (views + 1, culled + u32::from(rig.stats().quads < 3000));
            let expected = rig.draw(scene, View { root: reference, ..view });
            let what = format_args!("{snap:?}, {} samples, {view:?}", rig.target.samples);
            assert_same(&found, &expected, what);
        }
    }
    (culled, views)
}

#[test]
fn any_view_of_a_culled_world_shows_every_sprite_in_order() {
    let (culled, views) = compare_with_small_groups(false);
    assert!(culled * 2 > views, "only {culled} of {views} views were culled");
}

/// Fewer views are worth culling here, as each barrier cuts the draw of every cell that is seen.
#[test]
fn culling_keeps_the_order_among_tile_layers_and_own_textures() {
    let (culled, views) = compare_with_small_groups(true);
    assert!(culled * 5 > views, "only {culled} of {views} views were culled");
}
