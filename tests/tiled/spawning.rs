//! The nodes that a map becomes, and what a spawn leaves behind. None of this needs a GPU.

use std::path::Path;

use tilestage::formats::tiled::{MapOrWorld, SpawnOptions};
use tilestage::formats::{FormatError, MapNodes, MemoryReader};
use tilestage::{
    Assets, Container, NodeId, Parallax, Rect, Scene, Sprite, Tile, dvec2, ivec2, vec2,
};

use crate::model::XML;
use crate::{SHEET, corpus, load, reader_of, tmx, with_extreme_numbers};

/// Four columns and four rows of the tiles of [`SHEET`].
const PNG: &[u8] = include_bytes!("fixtures/pictures/square.png");
const GONE: &str = r#"<tileset firstgid="17" name="gone" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>"#;

fn cells(name: &str, attributes: &str, csv: &str) -> String {
    format!("<layer name='{name}' {attributes}><data encoding='csv'>{csv}</data></layer>")
}

/// Spawns the file `map` of `reader`, which also gets the sheet.
fn spawn_in(
    scene: &mut Scene,
    reader: MemoryReader,
    options: &SpawnOptions,
) -> Result<MapNodes, FormatError> {
    let (reader, root) = (reader.with("sheet.png", PNG), scene.root());
    MapOrWorld::load_with(&reader, "map")?.spawn_with(&reader, scene, root, options)
}

fn spawn(content: &str) -> Result<(Scene, MapNodes), FormatError> {
    let mut scene = Scene::new(&Assets::new());
    let nodes = spawn_in(&mut scene, reader_of(&[("map", &tmx(content))]), &Default::default())?;
    Ok((scene, nodes))
}

fn failure(content: &str) -> String {
    spawn(content).unwrap_err().to_string()
}

#[test]
fn layers_are_found_by_name_and_mirror_the_groups() {
    let inner = cells("Floor", "id='7' offsetx='1'", "1,0,2147483650,16");
    let things = "<objectgroup name='Things'><object id='9' name='key' gid='2' x='3' y='20'/><object/></objectgroup>";
    let content =
        format!("{SHEET}<group name='Upper' offsetx='4' visible='0'>{inner}</group>{things}");
    let (scene, nodes) = spawn(&content).unwrap();
    let names: Vec<_> = nodes.layers.iter().map(|layer| &layer.name).collect();
    assert_eq!(names, ["Upper", "Floor", "Things"]);
    assert_eq!(nodes.canvas, Rect::new(0.0, 0.0, 21.0, 16.0));

    let floor = nodes.tile_layer("Floor").unwrap();
    assert_eq!(scene.parent(floor).unwrap(), nodes.layer("Upper"));
    assert_eq!(scene.local_to_world(floor, dvec2(0.0, 0.0)).unwrap(), dvec2(5.0, 0.0));
    let floor = scene.get(floor).unwrap();
    let tiles = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| floor.tile(ivec2(x, y)));
    assert_eq!(
        tiles,
        [Tile::new(0), Tile::EMPTY, Tile::new(1).flipped(true, false), Tile::new(15)]
    );
    assert_eq!(
        (floor.user_data(), floor.tile_sets()),
        (7, &[nodes.tile_set("sheet").unwrap()][..])
    );

    let key = scene.find(nodes.root, "key").unwrap().unwrap();
    assert_eq!(scene.world_bounds(key).unwrap(), Rect::new(3.0, 12.0, 8.0, 8.0));
    assert_eq!(scene.get(scene.downcast::<Sprite>(key).unwrap()).unwrap().user_data(), 9);
    assert_eq!(scene.child_count(nodes.layer("Things").unwrap()).unwrap(), 1);
    assert_eq!((nodes.tile_layer("Things"), nodes.layer("things")), (None, None));
}

#[test]
fn cells_of_wide_and_tall_layers_keep_their_places() {
    for (width, height) in [(20_000, 2), (3, 9_000)] {
        let id = |index: i32| (index % 13) as u32;
        let csv: Vec<_> = (0..width * height).map(|index| (id(index) + 1).to_string()).collect();
        let size = format!("width='{width}' height='{height}'");
        let (scene, nodes) =
            spawn(&(SHEET.to_owned() + &cells("a", &size, &csv.join(",")))).unwrap();
        let layer = scene.get(nodes.tile_layer("a").unwrap()).unwrap();
        assert_eq!(layer.tiles().count(), csv.len());
        assert!(layer.tiles().all(|(at, tile)| tile == Tile::new(id(at.y * width + at.x))));
    }
}

#[test]
fn a_map_may_have_more_tile_sets_than_a_layer_can() {
    let set = |n| SHEET.replace("firstgid=\"1\"", &format!("firstgid='{}'", 1 + 16 * n));
    let sets: String = (0..300).map(set).collect();
    let (scene, nodes) = spawn(&(sets + &cells("a", "", "4787,0,18,0"))).unwrap();
    let layer = scene.get(nodes.tile_layer("a").unwrap()).unwrap();
    assert_eq!([0, 1].map(|y| layer.tile(ivec2(0, y))), [Tile::of_set(1, 2), Tile::of_set(0, 1)]);
    assert_eq!(scene.assets().image_count(), 1);
}

#[test]
fn a_missing_image_is_an_error_only_where_it_would_show() {
    let collection = r#"<tileset firstgid="17"><tile id="0"><image source="gone.png"/></tile>
        <tile id="1"><image source="sheet.png"/></tile><tile id="2"><image source="sheet.png"/>
        <animation><frame tileid="0" duration="9"/></animation></tile></tileset>"#;
    let object = |gid, visible| {
        format!("<objectgroup><object gid='{gid}' visible='{visible}'/></objectgroup>")
    };
    let image = |visible| {
        format!("<imagelayer visible='{visible}'><image source='gone.png'/></imagelayer>")
    };
    let hidden_group = format!("<group visible='0'>{}</group>", cells("a", "", "17,0,0,0"));
    for (set, unused, used) in [
        (GONE, cells("a", "", "1,2,3,4"), cells("a", "", "1,2,3,99")),
        (GONE, hidden_group, cells("a", "", "17,0,0,0")),
        (GONE, object(17, 0), object(17, 1)),
        (collection, object(18, 1), object(17, 1)),
        (collection, cells("a", "", "18,0,0,0"), cells("a", "", "19,0,0,0")),
        ("", image(0), image(1)),
    ] {
        let (_, nodes) = spawn(&format!("{SHEET}{set}{unused}")).unwrap();
        let [warning] = &nodes.warnings[..] else { panic!("{:?}", nodes.warnings) };
        assert_eq!(warning.file, Path::new("gone.png"));
        assert!(failure(&format!("{SHEET}{set}{used}")).starts_with("gone.png: cannot read it"));
    }
}

#[test]
fn tiles_past_the_end_of_a_sheet_are_left_out_with_a_warning() {
    let (scene, nodes) = spawn(&(SHEET.to_owned() + &cells("a", "", "17,18,1,0"))).unwrap();
    assert_eq!(scene.get(nodes.tile_layer("a").unwrap()).unwrap().tiles().count(), 1);
    let warnings: Vec<_> = nodes.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(
        warnings,
        [r#"map: layer "a": tile set "sheet" has no tile 16; such tiles are left out"#]
    );
}

#[test]
fn a_failed_spawn_and_a_despawn_leave_nothing_behind() {
    let mut scene = Scene::new(&Assets::new());
    let good = format!("{SHEET}{GONE}{}", cells("a", "", "1,2,3,4"));
    let bad = good.clone() + &cells("b", "", "17,0,0,0");
    let mut with = |content: &str| {
        spawn_in(&mut scene, reader_of(&[("map", &tmx(content))]), &Default::default())
    };
    with(&bad).unwrap_err();
    let nodes = with(&good).unwrap();
    assert_eq!((scene.node_count(), scene.assets().image_count()), (3, 1));
    let set = nodes.tile_set("sheet").unwrap();
    nodes.despawn(&mut scene);
    assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));
    assert!(scene.assets().tile_frame(set, 0).is_err());
}

#[test]
fn a_stale_parent_is_refused() {
    let mut scene = Scene::new(&Assets::new());
    let parent = scene.add(scene.root(), Container::new()).unwrap();
    scene.remove(parent).unwrap();
    let error = load(&tmx("")).unwrap().spawn(&mut scene, parent).unwrap_err();
    assert!(error.to_string().contains("stale handle"), "{error}");
    assert_eq!(scene.node_count(), 1);
}

#[test]
fn a_world_places_its_maps_and_shares_their_tile_sets() {
    let world =
        r#"{"maps": [{"fileName": "a.tmx", "x": -20, "y": 4}, {"fileName": "b.tmx", "x": 30}]}"#;
    let map = tmx(&("<tileset firstgid='1' source='set'/>".to_owned()
        + &cells("Floor", "parallaxx='0.5'", "1,1,1,1")))
    .replace("<map ", "<map parallaxoriginy='3' ");
    let files = [("map", world), ("a.tmx", &map), ("b.tmx", &map), ("set", SHEET)];
    let mut scene = Scene::new(&Assets::new());
    spawn_in(&mut scene, reader_of(&[files[0], files[1], files[3]]), &Default::default())
        .unwrap_err();
    assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));

    let nodes = spawn_in(&mut scene, reader_of(&files), &Default::default()).unwrap();
    assert_eq!(nodes.canvas, Rect::new(-20.0, 0.0, 66.0, 20.0));
    let [a, b] = [0, 1].map(|index| scene.get(nodes.layers[index].tiles.unwrap()).unwrap());
    assert_eq!(a.tile_sets(), b.tile_sets());
    assert_eq!(a.parallax(), Parallax { factor: vec2(0.5, 1.0), origin: vec2(-20.0, 7.0) });
    assert_eq!(nodes.layers[1].level, Some(1));
    let second: NodeId = nodes.level("b").unwrap().any();
    assert_eq!(scene.world_bounds(second).unwrap(), Rect::new(30.0, 0.0, 16.0, 16.0));
}

#[test]
fn a_sort_that_cannot_be_made_is_an_error() {
    let property = "<properties><property name='sort_offset' value='low'/></properties>";
    let map = tmx(&format!(
        "{SHEET}<objectgroup name='a'><object id='4' gid='1'>{property}</object></objectgroup>"
    ));
    let message = |layer: &str| {
        let options = SpawnOptions { y_sort: vec![layer.into()], ..Default::default() };
        let mut scene = Scene::new(&Assets::new());
        spawn_in(&mut scene, reader_of(&[("map", &map)]), &options).unwrap_err().to_string()
    };
    assert_eq!(message("b"), r#"map: there is no layer "b" to sort by y"#);
    assert_eq!(
        message("a"),
        r#"map: layer "a", object 4: property "sort_offset" should be a number"#
    );
}

#[test]
fn sets_and_layers_that_would_take_too_much_memory_are_refused() {
    let sparse = r#"<tileset firstgid="1"><tile id="4000000000"><image source="sheet.png"/></tile></tileset>"#;
    let message = failure(&(sparse.to_owned() + &cells("a", "", "1,0,0,0")));
    assert!(message.ends_with("over the limit of 262144"), "{message}");
    let chunk = |n| format!("<chunk x='{}' y='0' width='1' height='1'>1</chunk>", 64 * n);
    let message =
        failure(&(SHEET.to_owned() + &cells("a", "", &(0..70_000).map(chunk).collect::<String>())));
    assert!(message.ends_with("is 65537, over the limit of 65536"), "{message}");
}

#[test]
fn extreme_numbers_in_any_field_spawn_or_change_nothing() {
    let art = ["art/ground.png", "art/props.png", "art/sky.png"];
    let shown = XML.replace("visible=\"0\"", "").replace("height=\"40\">", "height=\"20\">");
    let (mut scene, mut spawned) = (Scene::new(&Assets::new()), 0);
    for orientation in ["hexagonal", "isometric", "oblique"] {
        for text in with_extreme_numbers(&shown.replace("hexagonal", orientation)) {
            let reader =
                art.iter().fold(reader_of(&[("map", &text)]), |all, file| all.with(file, PNG));
            if let Ok(nodes) = spawn_in(&mut scene, reader, &Default::default()) {
                nodes.despawn(&mut scene);
                spawned += 1;
            }
            assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));
        }
    }
    assert!(spawned > 1000, "{spawned}");
}

#[test]
fn the_canvas_of_every_corpus_file_is_that_of_its_reference() {
    for entry in corpus::entries("tiled") {
        let mut scene = Scene::new(&Assets::new());
        let root = scene.root();
        let nodes = MapOrWorld::load(&entry.path).and_then(|file| file.spawn(&mut scene, root));
        let canvas = nodes.unwrap_or_else(|error| panic!("{error}")).canvas;
        if let Some(expected) = &entry.expected {
            let size = image::image_dimensions(expected).unwrap();
            assert_eq!(canvas.size().as_uvec2(), size.into(), "{}", entry.name);
        }
        if !entry.has("world") && entry.expected.is_some() {
            let origin = format!("{}:{}", canvas.min.x + 0.0, canvas.min.y + 0.0);
            assert_eq!(origin, entry.value("origin").unwrap_or("0:0"), "{}", entry.name);
        }
    }
}

#[test]
fn the_canvas_of_an_infinite_isometric_map_holds_every_cell() {
    let chunk = "<chunk x='0' y='64' width='1' height='1'>1</chunk>";
    let content = SHEET.to_owned() + &cells("a", "", chunk);
    let map = load(&tmx(&content).replace("\"orthogonal\"", "'isometric' infinite='1'")).unwrap();
    assert_eq!(map.canvas(), Rect::new(-312.0, 256.0, 128.0, 128.0));
}

#[test]
fn a_world_cannot_multiply_a_map_without_bound() {
    let map = tmx(&format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(1 << 16)));
    let world = format!(r#"{{"maps": [{}]}}"#, [r#"{"fileName": "a"}"#; 40].join(","));
    let reader = reader_of(&[("map", &world), ("a", &map)]);
    let error = spawn_in(&mut Scene::new(&Assets::new()), reader, &Default::default()).unwrap_err();
    assert!(error.to_string().ends_with("over the limit of 536870912"), "{error}");
}
