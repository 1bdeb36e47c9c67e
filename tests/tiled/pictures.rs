//! Pictures, against those that Tiled draws.

use std::path::Path;
use std::time::Duration;

use image::RgbaImage;
use tilestage::formats::tiled::{Layer, Map, MapOrWorld, SpawnOptions};
use tilestage::formats::{DiskReader, MapNodes};
use tilestage::{Assets, Color, DVec2, NodeId, Preset, Rect, Scene, Sprite, View};

use crate::corpus::{self, Entry, RESAMPLED, UNSCALED};
use crate::gpu::Rig;
use crate::png::to_image;

/// A file spawned without parallax, as `tmxrasterizer` draws it.
struct Case {
    scene: Scene,
    nodes: MapNodes,
    /// The model of each of `nodes.layers`.
    layers: Vec<Layer>,
}

impl Case {
    fn new(file: &Path) -> Self {
        let mut scene = Scene::new(&Assets::with_preset(Preset::pixel_art()));
        let (root, options) =
            (scene.root(), SpawnOptions { parallax: false, text: false, ..Default::default() });
        let loaded = MapOrWorld::load(file).unwrap();
        let nodes = loaded.spawn_with(&DiskReader, &mut scene, root, &options).unwrap();
        let maps = match loaded {
            MapOrWorld::Map(map) => vec![*map],
            MapOrWorld::World(own) => {
                own.maps.iter().map(|at| Map::load(&at.file).unwrap()).collect()
            }
        };
        Self { scene, nodes, layers: maps.iter().flat_map(Map::all_layers).cloned().collect() }
    }

    fn draw(&mut self, rig: &mut Rig, milliseconds: u64) -> RgbaImage {
        self.scene.set_time(Duration::from_millis(milliseconds));
        let view = View::of(self.scene.root(), self.nodes.canvas.size().as_uvec2());
        to_image(&rig.draw(&mut self.scene, view.centered_on(self.nodes.canvas.center())))
    }

    /// Whether an object is scaled or rotated.
    fn resamples(&self) -> bool {
        let nodes = self.scene.descendants(self.nodes.root).unwrap();
        nodes.filter_map(|node| self.scene.downcast::<Sprite>(node).ok()).any(|node| {
            let sprite = self.scene.get(node).unwrap();
            let own = sprite.frame.map(|frame| self.scene.assets().frame(frame).unwrap().1.size());
            sprite.rotation() != 0.0 || sprite.size.is_some_and(|size| Some(size) != own)
        })
    }

    /// The rasterizer reads no templates: it draws a grey box where an instance is, not its tile.
    /// These are the bounds of both, in the picture.
    fn template_areas(&self) -> Vec<Rect> {
        let mut areas = Vec::new();
        for (layer, spawned) in self.layers.iter().zip(&self.nodes.layers) {
            for object in layer.objects().iter().filter(|object| object.template.is_some()) {
                let is_it = |&node: &NodeId| {
                    self.scene.get(node).unwrap().user_data() == u64::from(object.id)
                };
                let sprite = self.scene.children(spawned.node).unwrap().find(is_it).unwrap();
                let at = self.scene.local_to_world(sprite, DVec2::ZERO).unwrap().as_vec2();
                let tile = self.scene.world_bounds(sprite).unwrap();
                // An instance with a size of its own gets a box of that size.
                let sized = Rect::from_corners(at, at + object.size);
                areas.extend([tile, Rect::from_corners(at, at).grown(10.0), sized]);
            }
        }
        let corner = self.nodes.canvas.min;
        areas
            .iter()
            .map(|area| Rect::from_corners(area.min - corner, area.max - corner).grown(3.0))
            .collect()
    }

    /// The rasterizer's tint washes out half-transparent texels. This draws the tinted layers alone
    /// and at full opacity, to find them.
    fn tinted_layers(&mut self, rig: &mut Rig) -> RgbaImage {
        for (layer, spawned) in self.layers.iter().zip(&self.nodes.layers) {
            let mut node = self.scene.get_mut(spawned.node).unwrap();
            node.set_opacity(f32::from(layer.tint != Color::WHITE)).unwrap();
        }
        self.draw(rig, 0)
    }
}

fn check(picture: &RgbaImage, reference: &Path, allowed: f64) -> Option<String> {
    let name = reference.file_name().unwrap().to_str().unwrap();
    let share = corpus::compare(name, picture, reference, allowed);
    share.inspect(|share| println!("{name}: {:.3}% off", share * 100.0)).err()
}

/// Where a reference shows one of the rasterizer's two faults, it is not compared.
fn check_entry(rig: &mut Rig, entry: &Entry, reference: &Path, time: u64) -> Option<String> {
    let mut case = Case::new(&entry.path);
    let mut picture = case.draw(rig, time);
    let (areas, tinted) =
        (case.template_areas(), entry.has("tint").then(|| case.tinted_layers(rig)));
    if !areas.is_empty() || tinted.is_some() {
        let expected = image::open(reference).unwrap().into_rgba8();
        let mut skip = |x, y| picture.put_pixel(x, y, expected[(x, y)]);
        for area in areas {
            let (min, max) =
                (area.min.as_uvec2(), area.max.as_uvec2().min(expected.dimensions().into()));
            (min.y..max.y).for_each(|y| (min.x..max.x).for_each(|x| skip(x, y)));
        }
        let texels = tinted.iter().flat_map(RgbaImage::enumerate_pixels);
        texels.filter(|(.., own)| (1..255).contains(&own.0[3])).for_each(|(x, y, _)| skip(x, y));
    }
    let allowed = if case.resamples() || entry.has("hex-rot60") { RESAMPLED } else { UNSCALED };
    check(&picture, reference, allowed)
}

#[test]
fn corpus_maps_match_their_references() {
    let (mut rig, mut failures) = (Rig::new(), Vec::new());
    for entry in corpus::entries("tiled") {
        let Some(reference) = &entry.expected else { continue };
        failures.extend(check_entry(&mut rig, &entry, reference, 0));
        if entry.has("also-t1130") {
            let later = entry.path.with_extension("t1130.expected.png");
            failures.extend(check_entry(&mut rig, &entry, &later, 1130));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn our_own_maps_match_their_references() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tiled/fixtures/pictures");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> = files.filter(|file| file.extension().unwrap() == "tmx").collect();
    assert!(maps.len() > 30);
    let (mut rig, mut failures) = (Rig::new(), Vec::new());
    for map in maps {
        let name = map.file_name().unwrap().to_str().unwrap();
        let time = if name.contains("t1130") { 1130 } else { 0 };
        let picture = Case::new(&map).draw(&mut rig, time);
        let allowed = if name.starts_with("resampled") { RESAMPLED } else { 0.0 };
        failures.extend(check(&picture, &map.with_extension("expected.png"), allowed));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
