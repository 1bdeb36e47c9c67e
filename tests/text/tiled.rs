//! Tiled's text objects.

use tilestage::formats::tiled::{Map, SpawnOptions};
use tilestage::formats::{FormatError, MemoryReader};
use tilestage::{Assets, Color, FontEdges, PixelRect, Pixels, Scene, Text};

use crate::font_file::{SQUARE, font};
use crate::gpu::{Rig, assert_same};
use crate::{coverage, draw, ink, view};

/// Draws a text in a box of 100 x 60 at (110, 10).
fn picture(
    assets: &Assets,
    options: &SpawnOptions,
    (object, text): (&str, &str),
    content: &str,
) -> Result<Pixels, FormatError> {
    let map = format!(
        "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>\
        <objectgroup name='Signs'><object id='4' x='110' y='10' width='100' height='60' {object}>\
        <text {text}>{content}</text></object></objectgroup></map>"
    );
    let (reader, mut scene) = (MemoryReader::new().with("map", map), Scene::new(assets));
    let (root, view) = (scene.root(), view(&scene));
    Map::load_with(&reader, "map")?.spawn_with(&reader, &mut scene, root, options)?;
    Ok(Rig::new().draw(&mut scene, view))
}

#[test]
fn a_text_object_draws_in_its_style_unless_text_is_off() {
    let (assets, content) = (Assets::new(), "Mind the gap");
    let style = ("", "wrap='1' pixelsize='20' bold='1' italic='1' color='#ff0000'");
    let text = Text::new(content).wrap(100.0).font_size(20.0).weight(700).italic(true);
    let expected = draw(&assets, text.color(Color::hex(0xff0000)).at(110.0, 10.0));
    let mut options = SpawnOptions::default();
    assert_same(&picture(&assets, &options, style, content).unwrap(), &expected, "the sign");
    assert_eq!(coverage(&picture(&assets, &options, ("visible='0'", ""), content).unwrap()), 0.0);
    let error = picture(&assets, &options, ("", "pixelsize='0'"), content).unwrap_err().to_string();
    assert!(error.contains("object 4") && error.contains("font size"), "{error}");
    options.text = false;
    assert_eq!(coverage(&picture(&assets, &options, style, content).unwrap()), 0.0);
}

#[test]
fn a_text_object_is_aligned_turned_and_cut_in_its_box() {
    let assets = Assets::new();
    let squares = assets.add_font_family([font(400, 512)], FontEdges::Smooth).unwrap();
    let options = SpawnOptions { fonts: vec![("squares".into(), squares)], ..Default::default() };
    // At 40 pixels, the glyph is (0, 10, 20, 20) of a square of 40.
    let cases = [
        ("", "", 1, (110, 20, 20, 20)),
        ("", "halign='center' valign='center'", 1, (140, 30, 20, 20)),
        ("", "halign='right' valign='bottom' wrap='1'", 1, (170, 40, 20, 20)),
        ("rotation='90'", "halign='right' valign='bottom'", 1, (60, 70, 20, 20)),
        ("", "", 4, (110, 20, 100, 20)),
        ("", "wrap='1'", 6, (110, 20, 60, 50)),
    ];
    for (object, text, count, (x, y, width, height)) in cases {
        let text = format!("fontfamily='Squares' pixelsize='40' {text}");
        let picture =
            picture(&assets, &options, (object, &text), &SQUARE.to_string().repeat(count));
        assert_eq!(ink(&picture.unwrap()), PixelRect::new(x, y, width, height), "{object} {text}");
    }
}
