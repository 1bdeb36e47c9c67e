//! What the model holds, from either syntax and from old versions of both.

use std::path::Path;
use std::time::Duration;

use tilestage::formats::tiled::*;
use tilestage::glam::BVec2;
use tilestage::{Blend, Color, PixelRect, ivec2, uvec2, vec2};

use crate::{corpus, load, tmj, tmx};

pub const XML: &str = include_str!("fixtures/model/everything.tmx");
pub const JSON: &str = include_str!("fixtures/model/everything.tmj");

#[test]
fn both_syntaxes_give_the_same_model() {
    assert_eq!(format!("{:#?}", load(XML).unwrap()), format!("{:#?}", load(JSON).unwrap()));
}

#[test]
fn map_and_layers() {
    let map = load(XML).unwrap();
    let stagger = Stagger { axis: StaggerAxis::X, index: StaggerIndex::Even };
    assert_eq!(map.orientation, Orientation::Hexagonal { stagger, side: 6 });
    assert_eq!((map.size, map.tile_size), (uvec2(3, 2), uvec2(16, 12)));
    assert_eq!((map.render_order, map.parallax_origin), (RenderOrder::LeftUp, vec2(4.5, -2.0)));
    assert_eq!(map.background, Some(Color::rgba8(0x10, 0x20, 0x30, 0x80)));
    let names: Vec<_> = map.all_layers().map(|layer| &layer.name).collect();
    assert_eq!(names, ["Floor", "Upper", "Sky", "Things"]);

    let floor = map.layer("Floor").unwrap();
    assert_eq!((floor.visible, floor.opacity, floor.tint), (true, 1.0, Color::WHITE));
    assert_eq!(floor.blend_mode, Blend::ColorDodge);
    let upper = map.layer("Upper").unwrap();
    assert_eq!((upper.visible, upper.opacity, upper.tint), (false, 0.5, Color::hex(0xff8000)));
    assert_eq!((upper.offset, upper.parallax), (vec2(1.5, -2.0), vec2(0.5, 2.0)));
    let LayerKind::Image(sky) = &map.layer("Sky").unwrap().kind else { panic!() };
    assert_eq!(sky.repeat, BVec2::new(true, false));
    assert_eq!(sky.image.as_ref().unwrap().color_key, Some([1, 2, 3]));
}

#[test]
fn cells_name_their_tile_set_tile_and_flips() {
    let map = load(XML).unwrap();
    let tiles = map.layers[0].tiles().unwrap();
    let at = |x, y| map.tile(tiles.get(ivec2(x, y))).map(|t| (t.tileset, t.id, t.flips));
    let plain = Flips::default();
    assert_eq!(at(0, 0), Some((0, 0, plain)));
    assert_eq!(at(0, 1), Some((0, 2, Flips { horizontal: true, ..plain })));
    assert_eq!(at(1, 1), Some((1, 5, plain)));
    assert_eq!(at(2, 1), Some((0, 0, Flips { diagonal: true, rotated_120: true, ..plain })));
    assert_eq!([at(1, 0), at(-1, 1), at(3, 0), at(0, 2)], [None; 4]);
    assert_eq!(tiles.cells().count(), 5);
}

#[test]
fn tile_sets() {
    let map = load(XML).unwrap();
    let [ground, props] = &map.tilesets[..] else { panic!() };
    assert_eq!((ground.tile_size, ground.margin, ground.spacing), (uvec2(16, 20), 1, 2));
    assert_eq!((ground.offset, ground.object_alignment), (ivec2(3, -4), Some(vec2(1.0, 0.0))));
    assert_eq!(ground.render_size, RenderSize::Grid);
    assert_eq!(ground.fill_mode, FillMode::PreserveAspectFit);
    assert_eq!(ground.isometric_grid, Some(uvec2(16, 8)));
    let image = ground.image.as_ref().unwrap();
    assert_eq!(image.source, ImageSource::File("maps/art/ground.png".into()));
    assert_eq!((image.size, image.color_key), (Some(uvec2(72, 44)), Some([255, 0, 254])));

    let water = &ground.tiles[&1];
    assert_eq!(water.animation[1], Frame { tile: 2, duration: Duration::from_millis(250) });
    assert_eq!((water.collision[0].position, water.probability), (vec2(1.0, 2.0), 0.5));
    let shore = &ground.wang_sets[0];
    assert_eq!((shore.kind, shore.tile, shore.colors[1].tile), (WangKind::Corner, None, Some(1)));
    assert_eq!(shore.tiles[&3], [0, 1, 0, 2, 0, 2, 0, 1]);
    assert_eq!((&props.image, props.tiles[&5].region), (&None, Some(PixelRect::new(2, 3, 30, 40))));
}

#[test]
fn objects() {
    let map = load(XML).unwrap();
    let object = |id| map.object(id).unwrap();
    let first = object(1);
    assert_eq!((&*first.name, &*first.class, first.size), ("box", "Crate", vec2(3.0, 4.0)));
    assert_eq!((first.rotation, first.visible), (std::f32::consts::FRAC_PI_2, false));
    assert_eq!((first.opacity, &*object(2).class), (0.25, "Door"));
    let polygon = Shape::Polygon(vec![vec2(0.0, 0.0), vec2(4.5, 0.0), vec2(-1.0, 3.0)]);
    let polyline = Shape::Polyline(vec![vec2(0.0, 0.0), vec2(2.0, 2.0)]);
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|id| object(id).shape.clone()),
        [Shape::Rectangle, Shape::Point, Shape::Ellipse, Shape::Capsule, polygon, polyline]
    );
    let Shape::Text(text) = &object(7).shape else { panic!() };
    assert_eq!((&*text.text, &*text.font_family, text.pixel_size), ("Hi\nthere", "Serif", 9.0));
    assert_eq!([text.wrap, text.bold, text.italic, text.kerning], [true, true, false, false]);
    assert_eq!(text.horizontal_align, HorizontalAlign::Right);
}

#[test]
fn a_tile_object_inherits_from_its_tile() {
    let map = load(XML).unwrap();
    let pond = map.object(8).unwrap();
    assert_eq!(pond.class, "Water");
    assert_eq!(pond.properties.get("depth"), Some(&Value::Int(9)));
    assert_eq!(pond.properties.get("wet"), Some(&Value::Bool(true)));
}

#[test]
fn properties_of_every_type() {
    let properties = load(XML).unwrap().properties;
    let get = |name| properties.get(name).unwrap();
    assert_eq!(get("title").as_str(), Some("Höhle & more"));
    assert_eq!(get("story").as_str(), Some("line one\nline two"));
    assert_eq!((get("lives").as_int(), get("lives").as_float()), (Some(-3), Some(-3.0)));
    assert_eq!((get("gravity").as_float(), get("dark").as_bool()), (Some(9.5), Some(true)));
    assert_eq!(
        (get("fog").as_color(), get("unset").as_color()),
        (Some(Color::hex(0x55aa00)), None)
    );
    assert_eq!(get("music").as_file(), Some(Path::new("sound/cave.ogg")));
    assert_eq!(get("exit").as_object(), Some(2));
    assert_eq!(properties.property("weather").unwrap().custom_type, "Weather");
    let drop = get("boss").as_class().unwrap().get("drop").unwrap().as_class().unwrap();
    assert_eq!(drop.get("chance"), Some(&Value::Float(0.25)));
    let [four, rest, inner] = get("waves").as_list().unwrap() else { panic!() };
    assert_eq!((four.value.as_int(), rest.value.as_str()), (Some(4), Some("rest")));
    assert_eq!(inner.value.as_list().unwrap()[0].value, Value::Bool(false));
}

#[test]
fn json_from_before_version_1_2() {
    let map = load(
        r#"{"version": 1, "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"name": "old", "speed": "2"}, "propertytypes": {"speed": "float"},
        "tilesets": [{"firstgid": 1, "image": "a.png", "tilewidth": 8, "tileheight": 8,
            "terrains": [{"name": "Grass", "tile": 0}, {"name": "Mud", "tile": -1}],
            "tiles": {"3": {"terrain": [0, 1, -1, 0], "animation": [{"tileid": 0, "duration": 5}]}},
            "tileproperties": {"3": {"solid": true}, "4": {"cost": 2}},
            "tilepropertytypes": {"4": {"cost": "float"}}}],
        "layers": [{"type": "tilelayer", "name": "a", "data": [4]}]}"#,
    )
    .unwrap();
    assert_eq!(map.properties.get("speed"), Some(&Value::Float(2.0)));
    let set = &map.tilesets[0];
    assert_eq!(set.tiles[&3].properties.get("solid"), Some(&Value::Bool(true)));
    assert_eq!(set.tiles[&3].animation.len(), 1);
    assert_eq!(set.tiles[&4].properties.get("cost"), Some(&Value::Float(2.0)));
    assert_eq!(set.wang_sets[0].tiles[&3], [0, 2, 0, 1, 0, 0, 0, 1]);
    assert_eq!((map.layers[0].visible, map.layers[0].opacity), (true, 1.0));
}

#[test]
fn xml_from_before_version_1_5() {
    let map = load(&tmx(r##"<tileset firstgid="1" tilewidth="8" tileheight="8">
        <image format="png"><data encoding="base64"> AQID </data></image>
        <terraintypes><terrain name="Grass" tile="0"/><terrain name="Mud" tile="1"/></terraintypes>
        <tile id="3" terrain="0,1,,0"/>
        <wangsets><wangset name="Roads" tile="-1">
            <wangedgecolor name="Road" color="#000000"/><wangcornercolor name="Lawn"/>
            <wangtile tileid="0" wangid="0x10000001"/>
        </wangset></wangsets></tileset>
        <imagelayer x="5" y="6" tintcolor="123456"/>"##))
    .unwrap();
    let set = &map.tilesets[0];
    assert_eq!(set.image.as_ref().unwrap().source, ImageSource::Embedded(vec![1, 2, 3]));
    assert_eq!(set.wang_sets[0].tiles[&0], [1, 0, 0, 0, 0, 0, 0, 2]);
    assert_eq!(set.wang_sets[0].colors[1].name, "Lawn");
    assert_eq!(set.wang_sets[1].tiles[&3], [0, 2, 0, 1, 0, 0, 0, 1]);
    assert_eq!((map.layers[0].offset, map.layers[0].tint), (vec2(5.0, 6.0), Color::WHITE));
}

#[test]
fn unknown_layers_and_null_members_are_ignored() {
    let layers =
        r#"{"type": "hologram", "data": {}}, {"type": "group", "name": "g", "class": null}"#;
    assert_eq!(load(&tmj(layers)).unwrap().layers.len(), 1);
}

#[test]
fn every_corpus_file_loads() {
    for entry in corpus::entries("tiled") {
        match MapOrWorld::load(&entry.path).unwrap_or_else(|error| panic!("{error}")) {
            MapOrWorld::World(world) => assert!(entry.has("world") && !world.maps.is_empty()),
            MapOrWorld::Map(map) => {
                let tile_objects = map.objects().any(|own| matches!(own.shape, Shape::Tile(_)));
                assert_eq!(tile_objects, entry.has("tile-object"), "{}", entry.name);
                assert_eq!(map.infinite, entry.has("infinite"), "{}", entry.name);
                assert!(!map.layers.is_empty() && map.warnings.is_empty(), "{}", entry.name);
            }
        }
    }
}
