//! The importers and `tilestage render`, on generated files. The size is the cells in a layer.
//!
//! A map has a full layer, a sparse one, and an object for every 64 cells.

use std::path::{Path, PathBuf};
use std::{fs, process};

use base64::Engine;
use criterion::{BenchmarkId, Criterion, SamplingMode};
use serde_json::{Value, json};
use tilestage::formats::atlas::Atlas;
use tilestage::formats::{ldtk, tiled};
use tilestage::{Assets, Pixels, Recorder, Scene, View};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A file's name, and its content for a side in cells.
type File = (&'static str, fn(u32) -> String);

const FILES: [File; 5] = [
    ("csv.tmx", |side| tmx(side, csv)),
    ("zlib.tmx", |side| tmx(side, zlib)),
    ("map.tmj", tmj),
    ("map.ldtk", ldtk_project),
    ("atlas.json", atlas),
];

/// Each layer's tiles, counted from 1. An empty cell is 0.
fn layers(side: u32) -> [(&'static str, Vec<u32>); 2] {
    let noise = (0..side * side).map(|cell| cell.wrapping_mul(cell ^ 0x9E37_79B9) >> 12);
    let sparse = noise.clone().map(|it| if it % 4 == 0 { 1 + it / 4 % 256 } else { 0 });
    [("ground", noise.map(|it| 1 + it % 256).collect()), ("details", sparse.collect())]
}

/// Each object's id, x and y.
fn objects(side: u32) -> impl Iterator<Item = [u32; 3]> {
    let across = side / 8;
    (0..across * across).map(move |at| [at + 1, at % across * 128, at / across * 128 + 16])
}

fn csv(cells: &[u32]) -> String {
    let numbers: Vec<_> = cells.iter().map(u32::to_string).collect();
    format!(r#"<data encoding="csv">{}</data>"#, numbers.join(","))
}

fn zlib(cells: &[u32]) -> String {
    let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut packer, &bytes).unwrap();
    let text = base64::prelude::BASE64_STANDARD.encode(packer.finish().unwrap());
    format!(r#"<data encoding="base64" compression="zlib">{text}</data>"#)
}

fn tmx(side: u32, data: fn(&[u32]) -> String) -> String {
    let (size, tile) =
        (format!(r#"width="{side}" height="{side}""#), r#"tilewidth="16" tileheight="16""#);
    let layer = |(name, cells): (_, Vec<_>)| {
        format!(r#"<layer name="{name}" {size}>{}</layer>"#, data(&cells))
    };
    let object = |[id, x, y]: [u32; 3]| {
        format!(r#"<object id="{id}" gid="1" x="{x}" y="{y}" width="16" height="16"/>"#)
    };
    format!(
        r#"<map version="1.10" orientation="orthogonal" {size} {tile}>
        <tileset firstgid="1" name="tiles" {tile} tilecount="256" columns="16">
        <image source="tiles.png" width="256" height="256"/></tileset>
        {}<objectgroup name="things">{}</objectgroup></map>"#,
        layers(side).map(layer).concat(),
        objects(side).map(object).collect::<String>(),
    )
}

fn tmj(side: u32) -> String {
    let [ground, details] = layers(side).map(|(name, cells)| {
        json!({"type": "tilelayer", "name": name, "width": side, "height": side, "data": cells})
    });
    let things: Value = objects(side)
        .map(|[id, x, y]| json!({"id": id, "gid": 1, "x": x, "y": y, "width": 16, "height": 16}))
        .collect();
    json!({
        "type": "map", "orientation": "orthogonal", "width": side, "height": side,
        "tilewidth": 16, "tileheight": 16,
        "tilesets": [{
            "firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": 256,
            "columns": 16, "image": "tiles.png", "imagewidth": 256, "imageheight": 256,
        }],
        "layers": [ground, details, {"type": "objectgroup", "name": "things", "objects": things}],
    })
    .to_string()
}

fn ldtk_project(side: u32) -> String {
    let layer = |name: &str, uid: u32, list: &str, items: Vec<String>| {
        format!(
            r#"{{"__identifier":"{name}","layerDefUid":{uid},"__cWid":{side},"__cHei":{side},
            "__tilesetDefUid":9,"{list}":[{}]}}"#,
            items.join(",")
        )
    };
    let tiles = |cells: &[u32]| {
        let tile = |(at, tile): (u32, u32)| {
            let [x, y, u, v] = [at % side, at / side, tile % 16, tile / 16].map(|it| it * 16);
            format!(r#"{{"px":[{x},{y}],"src":[{u},{v}],"f":0,"t":{tile},"d":[{at}],"a":1}}"#)
        };
        (0..)
            .zip(cells)
            .filter_map(|(at, cell)| Some((at, cell.checked_sub(1)?)))
            .map(tile)
            .collect()
    };
    let entity = |[_, x, y]: [u32; 3]| {
        let tile = json!({"tilesetUid": 9, "x": 0, "y": 0, "w": 16, "h": 16});
        json!({"__identifier": "Thing", "defUid": 8, "px": [x, y - 16], "__tile": tile}).to_string()
    };
    let [ground, details] = layers(side).map(|(_, cells)| tiles(&cells));
    let instances = [
        layer("things", 3, "entityInstances", objects(side).map(entity).collect()),
        layer("details", 2, "gridTiles", details),
        layer("ground", 1, "gridTiles", ground),
    ];
    let definitions = json!({
        "layers": [
            {"identifier": "things", "uid": 3, "__type": "Entities", "gridSize": 16},
            {"identifier": "details", "uid": 2, "__type": "Tiles", "gridSize": 16},
            {"identifier": "ground", "uid": 1, "__type": "Tiles", "gridSize": 16},
        ],
        "entities": [{"identifier": "Thing", "uid": 8, "width": 16, "height": 16}],
        "tilesets": [{
            "identifier": "tiles", "uid": 9, "relPath": "tiles.png",
            "pxWid": 256, "pxHei": 256, "tileGridSize": 16,
        }],
    });
    format!(
        r#"{{"jsonVersion":"1.5.3","defs":{definitions},"levels":[{{"identifier":"Level",
        "pxWid":{0},"pxHei":{0},"layerInstances":[{1}]}}]}}"#,
        side * 16,
        instances.join(",")
    )
}

/// As TexturePacker writes it, with a frame for each object.
fn atlas(side: u32) -> String {
    let frame = |[id, ..]: [u32; 3]| {
        let rect = json!({"x": id % 16 * 16, "y": id / 16 % 16 * 16, "w": 16, "h": 16});
        (format!("thing-{id}.png"), json!({"frame": rect}))
    };
    let frames: Value = objects(side).map(frame).collect();
    json!({"frames": frames, "meta": {"image": "tiles.png"}}).to_string()
}

fn write(folder: &Path, name: &str, content: String) -> Outcome<PathBuf> {
    fs::create_dir_all(folder)?;
    let texel = |x: u32, y: u32| [x as u8, y as u8, (x ^ y) as u8, 255];
    Pixels::from_fn(256, 256, texel).save_png(folder.join("tiles.png"))?;
    fs::write(folder.join(name), content)?;
    Ok(folder.join(name))
}

/// From the disk to the first recorded frame.
fn import(file: &Path) -> Outcome {
    let mut scene = Scene::new(&Assets::new());
    let root = scene.root();
    let nodes = match file.extension().and_then(|it| it.to_str()) {
        Some("json") => return Ok(Atlas::load(scene.assets(), file).map(drop)?),
        Some("ldtk") => ldtk::Project::load(file)?.spawn(&mut scene, root)?,
        _ => tiled::Map::load(file)?.spawn(&mut scene, root)?,
    };
    assert_eq!((nodes.layers.len(), nodes.warnings.len()), (3, 0));
    Recorder::new().record(&mut scene, &[View::of(root, (1920, 1080))])?;
    Ok(())
}

/// The whole process, for one screenful. It needs a graphics adapter.
fn render(file: &Path) -> Outcome {
    let output = process::Command::new(env!("CARGO_BIN_EXE_tilestage"))
        .args(["render", "--size", "1920x1080", "-o"])
        .args([&file.with_extension("png"), file])
        .output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

pub fn time(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("files");
    group.sampling_mode(SamplingMode::Flat);
    for side in [32, 1000] {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("maps-{side}"));
        for (name, content) in FILES {
            let mut file = None;
            let jobs = [("import", import as fn(&Path) -> Outcome), ("render", render)];
            for (verb, job) in jobs.into_iter().take(if name == "atlas.json" { 1 } else { 2 }) {
                let id = BenchmarkId::new(format!("all: {verb} {name}"), side * side);
                group.bench_function(id, |bencher| {
                    let file =
                        file.get_or_insert_with(|| write(&folder, name, content(side)).unwrap());
                    bencher.iter(|| job(file).unwrap());
                });
            }
        }
    }
}
