//! The corpus's projects, against the editor's own exports where there are any.

use std::path::Path;

use tilestage::formats::ldtk::{Level, Project, SpawnOptions};
use tilestage::formats::{DiskReader, aseprite};
use tilestage::{Assets, Pixels, Preset, Scene, View};

use crate::gpu::Rig;
use crate::painter::Painter;
use crate::{corpus, png};

/// A level with no entities, and only the layers that `shows` accepts.
fn picture(level: &Level, background: bool, shows: impl Fn(&str) -> bool) -> Pixels {
    let mut scene = Scene::new(&Assets::with_preset(Preset::pixel_art()));
    let options = SpawnOptions {
        background,
        parallax: false,
        entities: false,
        int_grid_colors: false,
        ..Default::default()
    };
    let root = scene.root();
    let nodes = level.spawn_with(&DiskReader, &mut scene, root, &options).unwrap();
    for layer in nodes.layers.iter().filter(|layer| !shows(&layer.name)) {
        scene.get_mut(layer.node).unwrap().set_visible(false);
    }
    Rig::new().draw(&mut scene, View::of(root, level.size))
}

/// Draws what the export's name stands for: `LEVEL`, `LEVEL__LAYER` or `LEVEL_bg`.
fn compare(project: &Project, reference: &Path) -> Result<f64, String> {
    let name = reference.file_stem().unwrap().to_str().unwrap();
    let level = |name| project.level(name).unwrap();
    let (picture, allowed) = match (name.split_once("__"), name.strip_suffix("_bg")) {
        (Some((name, layer)), _) => {
            (picture(level(name), false, |own| own == layer), corpus::UNSCALED)
        }
        (_, Some(name)) => (picture(level(name), true, |_| false), corpus::RESAMPLED),
        _ => (picture(level(name), true, |_| true), corpus::UNSCALED),
    };
    corpus::compare(name, &png::to_image(&picture), reference, allowed)
}

#[test]
fn every_export_of_the_editor_is_matched() {
    let mut failures = Vec::new();
    for entry in corpus::entries("ldtk") {
        let Some(folder) = &entry.expected else { continue };
        let project = Project::load(&entry.path).unwrap();
        let references: Vec<_> =
            folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        assert!(references.len() >= project.levels().count());
        for reference in references {
            match compare(&project, &reference) {
                Ok(share) => println!("{}: {:.3}% off", reference.display(), share * 100.0),
                Err(failure) => failures.push(failure),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn levels_without_an_export_match_their_tiles_painted_in_order() {
    for entry in corpus::entries("ldtk").iter().filter(|entry| entry.expected.is_none()) {
        for level in Project::load(&entry.path).unwrap().levels() {
            let mut painter = Painter::new(level.size);
            for layer in level.layers.iter().filter(|layer| layer.visible) {
                let Some(file) = layer.sheet.as_ref().and_then(|sheet| sheet.image.as_ref()) else {
                    continue;
                };
                let bytes = std::fs::read(file).unwrap();
                painter.tiles(
                    layer,
                    &Pixels::decode(&bytes).or_else(|_| aseprite::decode(&bytes)).unwrap(),
                );
            }
            painter.assert_matches(
                &picture(level, false, |_| true),
                &format!("{}: {}", entry.name, level.name),
            );
        }
    }
}

#[test]
fn every_project_spawns_whole_and_warns_only_of_the_built_in_icons() {
    for entry in corpus::entries("ldtk") {
        let project = Project::load(&entry.path).unwrap();
        let mut scene = Scene::new(&Assets::new());
        let root = scene.root();
        let nodes = project.spawn(&mut scene, root).unwrap();
        assert_eq!(nodes.canvas, project.worlds[0].bounds());
        assert_eq!(nodes.levels.len(), project.levels().count());
        assert_eq!(
            nodes.warnings.len(),
            usize::from(entry.has("embedded-icons")),
            "{:?}",
            nodes.warnings
        );
    }
}
