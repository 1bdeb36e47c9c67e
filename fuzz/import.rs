//! Hands one input to every importer. The tests use it too, to check the seeds.
//!
//! An input is files with a line of `====` between them, named `0`, `1` and so on. The first is
//! opened. Any other name is an image of 64 x 64 pixels.

use std::io;
use std::path::Path;

use tilestage::formats::atlas::Atlas;
use tilestage::formats::bmfont::BmFont;
use tilestage::formats::{FormatError, MapNodes, Reader, ldtk, tiled};
use tilestage::{Assets, Recorder, Scene, Sprite, Text, View};

const SEPARATOR: &[u8] = b"\n====\n";

struct Files<'a>(Vec<&'a [u8]>);

impl Reader for Files<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Ok(index) = path.to_string_lossy().parse::<usize>() else {
            // A TGA file: 32 runs of 128 pixels.
            let header = [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 0, 32, 8];
            return Ok([header.to_vec(), [255; 5].repeat(32)].concat());
        };
        self.0.get(index).map(|file| file.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _folder: &Path) -> io::Result<Vec<String>> {
        Ok((1..self.0.len()).map(|index| format!("0{index}")).collect())
    }
}

/// Returns how many importers accepted it. Panics if one does, or leaves anything behind.
pub fn import(mut input: &[u8]) -> usize {
    let mut files = Files(Vec::new());
    while let Some(end) = input.windows(SEPARATOR.len()).position(|own| own == SEPARATOR) {
        files.0.push(&input[..end]);
        input = &input[end + SEPARATOR.len()..];
    }
    files.0.push(input);

    let accepts = |importer: &Importer| {
        let mut scene = Scene::new(&Assets::new());
        let Err(error) = importer(&files, &mut scene) else { return true };
        let message = error.to_string();
        assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0), "{message}");
        false
    };
    [tiled as Importer, ldtk, sheet, font].into_iter().filter(accepts).count()
}

type Importer = fn(&Files, &mut Scene) -> Result<(), FormatError>;

/// A layer with this name is y-sorted.
const SORTED: &str = "sorted";

fn tiled(files: &Files, scene: &mut Scene) -> Result<(), FormatError> {
    let file = tiled::MapOrWorld::load_with(files, "0")?;
    let sorts = matches!(&file, tiled::MapOrWorld::Map(map) if map.layer(SORTED).is_some());
    let y_sort = sorts.then(|| SORTED.into()).into_iter().collect();
    let options = tiled::SpawnOptions { y_sort, ..Default::default() };
    show(file.spawn_with(files, scene, scene.root(), &options)?, scene);
    Ok(())
}

fn ldtk(files: &Files, scene: &mut Scene) -> Result<(), FormatError> {
    let project = ldtk::Project::load_with(files, "0")?;
    let sorts = project.layer_definitions.iter().any(|layer| layer.name == SORTED);
    let y_sort = sorts.then(|| SORTED.into()).into_iter().collect();
    let options = ldtk::SpawnOptions { y_sort, ..Default::default() };
    show(project.spawn_with(files, scene, scene.root(), &options)?, scene);
    Ok(())
}

fn sheet(files: &Files, scene: &mut Scene) -> Result<(), FormatError> {
    let atlas = Atlas::load_with(scene.assets(), files, "0")?;
    let animations = atlas.sheet().animations.iter().take(16);
    let animations = animations.filter_map(|animation| atlas.playable(&animation.name).ok());
    for frame in animations.chain(atlas.frames().iter().copied()) {
        scene.add(scene.root(), Sprite::new(frame)).unwrap();
    }
    record(scene);
    atlas.free(scene.assets()).unwrap();
    Ok(())
}

fn font(files: &Files, scene: &mut Scene) -> Result<(), FormatError> {
    let font = BmFont::load_with(files, "0")?.add_with(files, scene.assets())?;
    scene.add(scene.root(), Text::new("AB A?").font(font).wrap(20.0)).ok();
    record(scene);
    Ok(())
}

fn show(nodes: MapNodes, scene: &mut Scene) {
    record(scene);
    nodes.despawn(scene);
    assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));
}

/// A scene may be over a limit of drawing, which is an error like any other.
fn record(scene: &mut Scene) {
    let view = View::of(scene.root(), (64, 64));
    Recorder::new().record(scene, &[view]).ok();
}
