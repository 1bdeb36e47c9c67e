//! What a still picture from Tiled cannot show: parallax, and sprites among a map's tiles.

use tilestage::formats::MapNodes;
use tilestage::formats::tiled::{MapOrWorld, SpawnOptions};
use tilestage::{Assets, Handle, Pixels, Preset, Scene, Sprite, View, dvec2, vec2};

use crate::gpu::Rig;
use crate::png::encode;
use crate::{reader_of, tmx};

const GRASS: [u8; 4] = [0, 200, 0, 255];
const TREE: [u8; 4] = [0, 60, 0, 255];
const CLOUD: [u8; 4] = [250, 250, 250, 255];
const HERO: [u8; 4] = [200, 0, 0, 255];

/// Tile 1 is grass, 2 is cloud, and 3 to 7 are the rows of a tree from the top.
fn tile_set() -> String {
    let row = |id: i32| {
        let offset = format!("<property name='sort_offset' type='int' value='{}'/>", 8 * (6 - id));
        format!("<tile id='{id}'><properties>{offset}</properties></tile>")
    };
    let rows: String = (2..7).map(row).collect();
    format!(
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/>{rows}</tileset>"
    )
}

fn layer(name: &str, attributes: &str, gid: impl Fn(u32, u32) -> u32) -> String {
    let csv: Vec<_> = (0..64).map(|index| gid(index % 8, index / 8).to_string()).collect();
    let data = format!("<data encoding='csv'>{}</data>", csv.join(","));
    format!("<layer name='{name}' width='8' height='8' {attributes}>{data}</layer>")
}

fn spawn(files: &[(&str, &str)], y_sort: &[&str]) -> (Scene, MapNodes) {
    let sheet = Pixels::from_fn(56, 8, |x, _| [GRASS, CLOUD, TREE][(x as usize / 8).min(2)]);
    let reader = reader_of(files).with("sheet.png", encode(&sheet));
    let mut scene = Scene::new(&Assets::with_preset(Preset::pixel_art()));
    let y_sort = y_sort.iter().map(|&name| name.into()).collect();
    let (root, options) = (scene.root(), SpawnOptions { y_sort, ..Default::default() });
    let file = MapOrWorld::load_with(&reader, files[0].0).unwrap();
    let nodes = file.spawn_with(&reader, &mut scene, root, &options).unwrap();
    (scene, nodes)
}

/// A hero so large that it overlaps everything, with its feet at its position.
fn add_hero(scene: &mut Scene, nodes: &MapNodes) -> Handle<Sprite> {
    let image = scene.assets().add_image(Pixels::filled(1, 1, HERO)).unwrap();
    scene.add(nodes.root, Sprite::new(image).size(512.0, 512.0).anchor(0.5, 0.5)).unwrap()
}

fn with_hero_at(rig: &mut Rig, scene: &mut Scene, hero: Handle<Sprite>, y: f32) -> Pixels {
    scene.get_mut(hero).unwrap().set_position(vec2(0.0, y)).unwrap();
    rig.draw(scene, View::of(scene.root(), (64, 128)))
}

fn count(picture: &Pixels, color: [u8; 4]) -> usize {
    picture.texels().iter().filter(|&&texel| texel == color).count()
}

/// Grass, a tree of 3 x 5 tiles whose foot is at y = 48, and one cloud above it all.
fn wood() -> String {
    let tree = |x, y| if (1..4).contains(&x) && (1..6).contains(&y) { y + 2 } else { 0 };
    let layers = [
        layer("Grass", "", |_, _| 1),
        format!("<group name='Plants'>{}</group>", layer("Trees", "", tree)),
        layer("Clouds", "", |x, y| if (x, y) == (7, 0) { 2 } else { 0 }),
    ];
    tmx(&(tile_set() + &layers.concat()))
}

#[test]
fn a_hero_is_wholly_behind_or_in_front_of_a_tree_of_many_tiles() {
    let mut rig = Rig::new();
    for chosen in ["Trees", "Plants"] {
        let (mut scene, nodes) = spawn(&[("map", &wood())], &[chosen]);
        let hero = add_hero(&mut scene, &nodes);
        for (y, tree) in [(-9.0, 15 * 64), (20.0, 15 * 64), (47.5, 15 * 64), (48.5, 0), (99.0, 0)] {
            let picture = with_hero_at(&mut rig, &mut scene, hero, y);
            let counts = [GRASS, TREE, CLOUD].map(|color| count(&picture, color));
            assert_eq!(counts, [0, tree, 64], "{chosen}, hero at {y}");
        }
    }
}

#[test]
fn the_maps_of_a_world_share_one_sort() {
    let world = r#"{"maps": [{"fileName": "map"}, {"fileName": "map", "y": 64}]}"#;
    let mut rig = Rig::new();
    let (mut scene, nodes) = spawn(&[("world", world), ("map", &wood())], &["Trees"]);
    let hero = add_hero(&mut scene, &nodes);
    for (y, trees) in [(47.0, 2), (49.0, 1), (111.0, 1), (113.0, 0)] {
        let picture = with_hero_at(&mut rig, &mut scene, hero, y);
        let counts = [GRASS, TREE, CLOUD].map(|color| count(&picture, color));
        assert_eq!(counts, [0, trees * 15 * 64, 2 * 64], "hero at {y}");
    }
}

#[test]
fn an_object_sorts_at_its_bottom_edge_plus_its_offset() {
    let set = tile_set().replace("<tileset ", "<tileset objectalignment='center' ");
    let objects =
        "<objectgroup name='Things' offsety='2'><object gid='6' x='20' y='20'/></objectgroup>";
    let mut rig = Rig::new();
    let (mut scene, nodes) = spawn(&[("map", &tmx(&(set + objects)))], &["Things"]);
    let hero = add_hero(&mut scene, &nodes);
    let seen = [33.5, 34.5].map(|y| count(&with_hero_at(&mut rig, &mut scene, hero, y), TREE));
    assert_eq!(seen, [64, 0]);
}

#[test]
fn parallax_factors_multiply_about_the_origin() {
    let cloud =
        layer("Cloud", "parallaxx='0.5' parallaxy='2'", |x, y| 2 * u32::from((x, y) == (4, 4)));
    let map = tmx(&format!("{}<group parallaxx='0.5'>{cloud}</group>", tile_set()))
        .replace("<map ", "<map parallaxoriginx='40' parallaxoriginy='24' ");
    let mut rig = Rig::new();
    let (mut scene, _) = spawn(&[("map", &map)], &[]);
    for (camera, corner) in [(dvec2(40.0, 24.0), (24, 40)), (dvec2(80.0, 30.0), (14, 28))] {
        let view = View::of(scene.root(), (64, 64)).centered_on(camera);
        let picture = rig.draw(&mut scene, view);
        let first = picture.texels().iter().position(|&texel| texel == CLOUD).unwrap();
        assert_eq!((first % 64, first / 64), corner);
    }
}
