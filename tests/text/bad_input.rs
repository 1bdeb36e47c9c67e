//! Broken fonts and bad values: a clear error that changes nothing, or a harmless result.

use tilestage::{
    Assets, BitmapFont, Color, Error, FontEdges, Node, Pixels, Recorder, Scene, Span, Text, Vec2,
    vec2,
};

use crate::font_file::{FLAG, SQUARE, font};
use crate::gpu::{Random, assert_same};
use crate::{coverage, draw, scene_of, view};

#[test]
fn a_file_that_is_no_font_is_refused() {
    let assets = Assets::new();
    let refusal = |bytes: &[u8]| assets.add_font(bytes.to_vec()).unwrap_err().to_string();
    assert_eq!(refusal(b""), "not a usable font: not a TTF, OTF or TTC file");
    assert_eq!(refusal(b"wOF2 and then some more"), refusal(b""));
    let whole = dejavu::sans::regular();
    assert!(refusal(&whole[..whole.len() / 2]).contains("missing or cut short"));
    assert!(assets.load_font("no/such.ttf").unwrap_err().to_string().starts_with("no/such.ttf: "));
    assert!(assets.add_font_family(Vec::<Vec<u8>>::new(), FontEdges::Detect).is_err());
    assert!(assets.add_font_family([whole], FontEdges::Hard(f32::NAN)).is_err());
}

#[test]
fn a_damaged_font_never_panics() {
    let (whole, random, assets) = (font(400, 500), &mut Random(1), Assets::new());
    let (mut accepted, mut refused) = (0, 0);
    let cut = (0..whole.len()).step_by(7).map(|len| whole[..len].to_vec());
    let changed = (0..whole.len() * 2).map(|index| {
        let mut file = whole.clone();
        file[index / 2] = if index % 2 == 0 { random.bits() as u8 } else { 255 };
        file
    });
    for (index, file) in cut.chain(changed).enumerate() {
        // Shown only if the test fails, where the last line is the culprit.
        println!("copy {index}");
        let Ok(font) = assets.add_font(file) else {
            refused += 1;
            continue;
        };
        let text = Text::new(format!("{SQUARE}{FLAG}a")).font(font).outline(1.0, Color::BLACK);
        let (mut scene, _) = scene_of(&assets, text);
        let view = view(&scene);
        Recorder::new().record(&mut scene, &[view]).unwrap();
        accepted += 1;
    }
    assert!(accepted > 100 && refused > 100, "{accepted} and {refused}");
}

#[test]
fn bad_values_are_refused_and_change_nothing() {
    let (assets, other) = (Assets::new(), Assets::new());
    let foreign = other.add_font(font(400, 512)).unwrap();
    let bitmap = assets.add_bitmap_font(BitmapFont { size: 8.0, ..Default::default() }).unwrap();
    let freed = assets.add_image(Pixels::filled(1, 1, [0; 4])).unwrap();
    assets.free_image(freed).unwrap();
    let text = || Text::new("a");
    let cases: [(Node<Text>, &str); 16] = [
        (text().font_size(0.0), "font size must be greater than zero"),
        (text().font_size(f32::NAN), "font size must be finite"),
        (text().font_size(1e9), "font size is 1000000000, over the limit"),
        (text().weight(1001), "weight is 1001"),
        (text().wrap(-1.0), "wrap width must not be negative"),
        (text().line_height(f32::INFINITY), "line height must be finite"),
        (text().letter_spacing(-1e6), "letter spacing is 1000000"),
        (text().max_lines(0), "most lines must be greater than zero"),
        (text().outline(-1.0, Color::BLACK), "outline's width"),
        (text().shadow(Vec2::NAN, Color::BLACK), "shadow's offset"),
        (text().font(foreign), "foreign handle: this font"),
        (Text::new("a".repeat((1 << 20) + 1)), "length in bytes"),
        (Text::rich(vec!["a"; 32_769]), "number of spans"),
        (Text::rich([Span::new("a").font_size(-2.0)]), "font size"),
        (Text::rich([Span::icon(freed)]), "stale handle"),
        (Text::rich([Span::new("a").font(bitmap)]), "bitmap font cannot share"),
    ];
    let (mut scene, good) = scene_of(&assets, text());
    for (node, expected) in cases {
        assert!(node.layout(&assets).is_err());
        let error = scene.add(scene.root(), node).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(scene.node_count(), 2);
    let mut good = scene.get_mut(good).unwrap();
    let before = (*good.style(), good.size());
    assert!(matches!(good.set_font(foreign), Err(Error::Foreign("font"))));
    assert!(good.set_color(Color::srgb(f32::NAN, 0.0, 0.0)).is_err());
    assert!(good.set_spans([Span::icon(freed)]).is_err());
    assert_eq!((*good.style(), good.size(), good.text()), (before.0, before.1, "a"));
    assert!(assets.add_fallback_font(bitmap).is_err() && assets.set_glyph_budget(1).is_err());
}

#[test]
fn control_characters_draw_nothing() {
    let assets = Assets::new();
    assert_eq!(coverage(&draw(&assets, Text::new("\0\t\r\n\u{7}\u{200b}\u{feff} "))), 0.0);
    assert_same(&draw(&assets, Text::new("a\r\nb")), &draw(&assets, Text::new("a\nb")), "CRLF");
}

#[test]
fn awkward_texts_are_laid_out_and_recorded() {
    let (random, assets) = (&mut Random(2), Assets::new());
    let icon = assets.reserve_image().unwrap();
    let bitmap = crate::bmfont::add(&assets, crate::bmfont::TEXT);
    let pieces =
        ["", " ", "\n", "\r", "A", "BA-", "\u{301}", "ש", "لا", "\u{202e}", "\u{fffc}", "👩‍👧", "ffi"];
    let mut scene = Scene::new(&assets);
    let (mut recorder, view) = (Recorder::new(), view(&scene));
    for _ in 0..1500 {
        let spans: Vec<_> = (0..random.below(7))
            .map(|_| match random.below(8) {
                0 => Span::icon(icon),
                1 => Span::new(random.pick(&pieces)).font_size(random.pick(&[1e-30, 3.0, 6e4])),
                _ => Span::new(random.pick(&pieces)),
            })
            .collect();
        let mut text = Text::rich(spans).letter_spacing(random.pick(&[0.0, 0.0, -40.0, 6e4]));
        text = text.wrap(random.pick(&[0.0, 20.0, 3e38])).max_lines(random.pick(&[1, 2, 99]));
        text = text.line_height(random.pick(&[0.0, 1.0, 1.0, 6e4]));
        let text = if random.one_in(3) { text.font(bitmap) } else { text };
        println!("{text:?}");
        let text = scene.add(scene.root(), text).unwrap();
        let node = scene.get(text).unwrap();
        let layout = node.layout().unwrap();
        assert!(node.text().is_char_boundary(layout.offset_at(vec2(9.0, 9.0))));
        assert!(layout.caret(random.below(9)).min.is_finite());
        recorder.record(&mut scene, &[view]).unwrap();
        scene.remove(text).unwrap();
    }
}
