//! Fonts of the game's own: families, fallbacks, colours and pixel fonts.

use tilestage::{Assets, Color, FontEdges, PixelRect, Pixels, Text};

use crate::font_file::{FLAG, SQUARE, font};
use crate::gpu::{assert_pixels, assert_same};
use crate::{RED, WHITE, bounds_where, corpus, coverage, cropped, draw, draw_zoomed, greys, ink};

#[test]
fn a_glyph_stands_on_the_baseline_at_its_size() {
    let assets = Assets::new();
    let font = assets.add_font_family([font(400, 512)], FontEdges::Smooth).unwrap();
    let picture = draw(&assets, Text::new(SQUARE).font(font).font_size(40.0).at(10.0, 5.0));
    assert_eq!(ink(&picture), PixelRect::new(10, 15, 20, 20));
    assert_eq!(coverage(&picture), 400.0);
}

#[test]
fn small_glyphs_are_placed_to_a_quarter_of_a_pixel() {
    let assets = Assets::new();
    let font = assets.add_font_family([font(400, 512)], FontEdges::Smooth).unwrap();
    let text = Text::new(SQUARE.to_string().repeat(4)).font(font).letter_spacing(0.25);
    let picture = draw(&assets, text);
    let edges = [0, 16, 32, 48].map(|x| picture.get(x, 8).unwrap()[3].div_ceil(2) / 32);
    assert_eq!(edges, [4, 3, 2, 1]);
}

#[test]
fn a_family_gives_each_weight_its_own_file() {
    let assets = Assets::new();
    let files = [font(400, 256), font(700, 512)];
    let family = assets.add_font_family(files, FontEdges::Smooth).unwrap();
    let text = |weight| Text::new(SQUARE).font(family).font_size(40.0).weight(weight);
    assert_eq!([400, 700].map(|weight| coverage(&draw(&assets, text(weight)))), [100.0, 400.0]);
}

#[test]
fn a_missing_character_comes_from_a_fallback_or_is_a_box() {
    let assets = Assets::new();
    let squares = assets.add_font_family([font(400, 512)], FontEdges::Smooth).unwrap();
    let letter = |text: tilestage::Node<Text>| cropped(&draw(&assets, text.font_size(40.0)));
    assert_same(&letter(Text::new("g").font(squares)), &letter(Text::new("g")), "the default font");
    assert_same(&letter(Text::new(SQUARE)), &letter(Text::new('\u{10fff0}')), "the box");
    assets.add_fallback_font(squares).unwrap();
    assert_same(&letter(Text::new(SQUARE)), &Pixels::filled(20, 20, WHITE), "the fallback");
}

#[test]
fn a_colour_glyph_ignores_the_colour_of_its_text() {
    let assets = Assets::new();
    let font = assets.add_font_family([font(400, 512)], FontEdges::Smooth).unwrap();
    let text = Text::new(FLAG).font(font).font_size(40.0).color(Color::BLACK);
    let picture = cropped(&draw(&assets, text));
    assert_eq!(picture.size(), (40, 20).into());
    assert_pixels(&picture, 3, "the flag", |x, _| {
        Some(if x < 20 { RED } else { [0, 0, 255, 255] })
    });
}

#[test]
fn only_a_font_on_a_coarse_grid_is_taken_for_a_pixel_font() {
    let assets = Assets::new();
    let is_hard = |file: Vec<u8>, edges, text: char| {
        let font = assets.add_font_family([file], edges).unwrap();
        greys(&draw(&assets, Text::new(text).font(font).font_size(37.0))) == 0
    };
    assert!(is_hard(font(400, 384), FontEdges::Detect, SQUARE));
    assert!(!is_hard(font(400, 384), FontEdges::Smooth, SQUARE));
    assert!(!is_hard(font(400, 31), FontEdges::Detect, SQUARE));
    assert!(!is_hard(dejavu::sans::regular().into(), FontEdges::Detect, 'g'));
    assert!(is_hard(dejavu::sans::regular().into(), FontEdges::Hard(12.0), 'g'));
}

#[test]
fn the_corpus_pixel_font_is_hard_at_any_zoom_and_even_at_whole_ones() {
    for entry in corpus::entries("ttf") {
        let assets = Assets::new();
        let font = assets.load_font(&entry.path).unwrap();
        let text =
            || Text::new("Pixel, gy").font(font).outline(1.0, Color::hex(0xff0000)).at(2.3, 2.6);
        let native = cropped(&draw(&assets, text()));
        assert_eq!(
            bounds_where(&native, |it| it == WHITE),
            PixelRect::at((1, 1).into(), native.size() - 2)
        );
        let bytes = assets.glyph_bytes();
        for zoom in [1.25, 1.37, 3.0] {
            assert_eq!(greys(&draw_zoomed(&assets, text(), zoom)), 0);
        }
        let tripled = cropped(&draw_zoomed(&assets, text(), 3.0));
        assert_eq!(tripled.size(), native.size() * 3);
        assert_pixels(&tripled, 0, "tripled", |x, y| native.get(x / 3, y / 3));
        assert_eq!(assets.glyph_bytes(), bytes);
    }
}
