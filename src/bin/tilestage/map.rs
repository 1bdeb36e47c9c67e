//! Opens a map of any format, and adds it to a scene.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tilestage::formats::tiled::{self, MapOrWorld};
use tilestage::formats::{MapNodes, Reader, ldtk};
use tilestage::{Assets, Color, Preset, Scene};

use crate::arguments::Source;
use crate::{Outcome, report};

pub struct Map {
    pub nodes: MapNodes,
    /// What the editor shows behind it.
    pub background: Option<Color>,
    /// What was left out, besides the warnings of `nodes`.
    note: Option<String>,
}

/// What a picture may leave out.
#[derive(Clone, Copy)]
pub struct Shown {
    pub parallax: bool,
    pub text: bool,
}

/// An empty scene that samples nearest, and snaps as asked.
pub fn scene_for(source: &Source) -> Scene {
    Scene::new(&Assets::with_preset(Preset { snap: source.snap.into(), ..Preset::pixel_art() }))
}

impl Map {
    /// Fails, changing nothing, if the map cannot be drawn.
    pub fn spawn(
        scene: &mut Scene,
        reader: &dyn Reader,
        source: &Source,
        shown: Shown,
    ) -> Outcome<Self> {
        let spawn = if is_ldtk(reader, &source.map) { spawn_ldtk } else { spawn_tiled };
        spawn(scene, reader, source, shown)
    }

    pub fn report_warnings(&self) {
        self.nodes.warnings.iter().for_each(|warning| report("warning", warning));
        self.note.iter().for_each(|note| report("warning", note));
    }
}

/// Whatever is not LDtk's goes to the Tiled loader, which tells its own kinds apart.
fn is_ldtk(reader: &dyn Reader, file: &Path) -> bool {
    #[derive(Deserialize)]
    struct Project {
        #[serde(rename = "jsonVersion")]
        _version: IgnoredAny,
    }
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("ldtk" | "ldtkl") => true,
        Some("tmx" | "tmj" | "world") => false,
        _ => {
            let bytes = reader.read(file).unwrap_or_default();
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            serde_json::from_slice::<Project>(json).is_ok()
        }
    }
}

fn spawn_tiled(
    scene: &mut Scene,
    reader: &dyn Reader,
    source: &Source,
    shown: Shown,
) -> Outcome<Map> {
    let file = match (MapOrWorld::load_with(reader, &source.map)?, &source.level) {
        (file, None) => file,
        (MapOrWorld::World(world), Some(name)) => {
            let stem = |own: &tiled::WorldMap| {
                own.file.file_stem().unwrap_or_default().display().to_string()
            };
            let named = |own: &&tiled::WorldMap| stem(own) == *name || own.file.ends_with(name);
            let Some(entry) = world.maps.iter().find(named) else {
                return Err(no_level(source, name, world.maps.iter().map(stem)).into());
            };
            MapOrWorld::Map(tiled::Map::load_with(reader, &entry.file)?.into())
        }
        (MapOrWorld::Map(_), Some(_)) => {
            return Err(format!(
                "{}: it is a single Tiled map, so --level does not apply",
                source.map.display()
            )
            .into());
        }
    };
    let options =
        tiled::SpawnOptions { parallax: shown.parallax, text: shown.text, ..Default::default() };
    let nodes = file.spawn_with(reader, scene, scene.root(), &options)?;
    let background = if let MapOrWorld::Map(map) = file { map.background } else { None };
    Ok(Map { nodes, background, note: None })
}

fn spawn_ldtk(
    scene: &mut Scene,
    reader: &dyn Reader,
    source: &Source,
    shown: Shown,
) -> Outcome<Map> {
    let project = ldtk::Project::load_with(reader, &source.map)?;
    let (root, options) =
        (scene.root(), ldtk::SpawnOptions { parallax: shown.parallax, ..Default::default() });
    let nodes = match &source.level {
        None => project.spawn_with(reader, scene, root, &options)?,
        Some(name) => match (project.level(name), project.world(name)) {
            (Some(level), _) => level.spawn_with(reader, scene, root, &options)?,
            (None, Some(world)) => world.spawn_with(reader, scene, root, &options)?,
            (None, None) => {
                return Err(
                    no_level(source, name, project.levels().map(|own| own.name.clone())).into()
                );
            }
        },
    };
    let note = (source.level.is_none() && project.worlds.len() > 1).then(|| {
        let worlds = list(project.worlds.iter().map(|world| world.name.clone()));
        format!(
            "{}: only the first world is drawn; --level picks one of {worlds}",
            source.map.display()
        )
    });
    Ok(Map { nodes, background: Some(project.background_color), note })
}

fn no_level(source: &Source, name: &str, names: impl Iterator<Item = String>) -> String {
    format!("{}: there is no level {name:?}; it has {}", source.map.display(), list(names))
}

fn list(mut names: impl Iterator<Item = String>) -> String {
    let shown = names.by_ref().take(30).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 if shown.is_empty() => "none".into(),
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
