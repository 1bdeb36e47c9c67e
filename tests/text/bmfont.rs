//! BMFont files, and how their text is laid out and drawn.

use serde_json::{Value, json};
use tilestage::formats::bmfont::BmFont;
use tilestage::formats::{FormatError, MemoryReader};
use tilestage::{Align, Assets, Color, Font, PixelRect, Pixels, Target, Text, vec2};

use crate::gpu::{Rig, assert_pixels, assert_same};
use crate::{RED, WHITE, bounds_where, corpus, coverage, cropped, draw, draw_zoomed, greys, ink};
use crate::{mutate, png, scene_of, view};

/// `A` is 4 x 6 and white, and `B` is 2 x 3 and red, on a page of its own.
pub const TEXT: &str = r#"info face="Two words" size=-8 charset= unicode=""
common lineHeight=10 base=7 pages=2 packed=0
page id=0 file="white page.png"
page id=1 file=red.png
chars count=3
char id=32 letter=""" x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65 x=1 y=1 width=4 height=6 xoffset=1 yoffset=1 xadvance=6 page=0 chnl=15
char id=66 x=0 y=0 width=2 height=3 xoffset=-1 yoffset=4 xadvance=4 page=1 chnl=15
kerning first=65 second=66 amount=-2
"#;

const FIELDS: [&str; 10] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"];
const CHARS: [[i32; 10]; 3] = [
    [32, 0, 0, 0, 0, 0, 0, 3, 0, 15],
    [65, 1, 1, 4, 6, 1, 1, 6, 0, 15],
    [66, 0, 0, 2, 3, -1, 4, 4, 1, 15],
];

fn as_json() -> Value {
    let object = |it: [i32; 10]| FIELDS.into_iter().zip(it).collect::<Value>();
    json!({
        "pages": ["white page.png", "red.png"],
        "chars": CHARS.map(object),
        "info": { "face": "Two words", "size": 8, "padding": [0, 0, 0, 0] },
        "common": { "lineHeight": 10, "base": 7, "packed": false },
        "kernings": [{ "first": 65, "second": 66, "amount": -2 }],
    })
}

fn as_xml() -> String {
    let attributes = |it: [i32; 10]| FIELDS.into_iter().zip(it).map(|(k, v)| format!("{k}='{v}' "));
    let chars = CHARS.map(|it| format!("<char {}/>", attributes(it).collect::<String>())).concat();
    format!(
        "<font><info face='Two words' size='8'/><common lineHeight='10' base='7'/><pages>\
        <page id='1' file='red.png'/><page id='0' file='white page.png'/></pages>\
        <chars>{chars}</chars><kernings><kerning first='65' second='66' amount='-2'/></kernings></font>"
    )
}

fn as_binary() -> Vec<u8> {
    let fields = |values: &[i32], widths: &[usize]| -> Vec<u8> {
        values.iter().zip(widths).flat_map(|(it, &len)| it.to_le_bytes()[..len].to_vec()).collect()
    };
    let blocks = [
        [fields(&[-8, 0, 0, 0], &[2, 4, 4, 4]), b"Two words\0".to_vec()].concat(),
        fields(&[10, 7, 8, 8, 2, 0, 0], &[2, 2, 2, 2, 2, 1, 4]),
        b"white page.png\0red.png\0".to_vec(),
        CHARS.map(|it| fields(&it, &[4, 2, 2, 2, 2, 2, 2, 2, 1, 1])).concat(),
        fields(&[65, 66, -2], &[4, 4, 2]),
    ];
    let block =
        |(it, kind): (&Vec<u8>, i32)| [fields(&[kind, it.len() as i32], &[1, 4]), it.clone()];
    [b"BMF\x03".to_vec(), blocks.iter().zip(1..).flat_map(block).flatten().collect()].concat()
}

fn reader(file: impl Into<Vec<u8>>) -> MemoryReader {
    let page = |rgba| png::encode(&Pixels::filled(8, 8, rgba));
    let pages =
        MemoryReader::new().with("f/white page.png", page(WHITE)).with("f/red.png", page(RED));
    pages.with("f/font.fnt", file)
}

fn read(file: impl Into<Vec<u8>>) -> Result<BmFont, FormatError> {
    BmFont::load_with(&reader(file), "f/font.fnt")
}

fn add_from(assets: &Assets, reader: &MemoryReader) -> Result<Font, FormatError> {
    BmFont::load_with(reader, "f/font.fnt")?.add_with(reader, assets)
}

pub fn add(assets: &Assets, file: &str) -> Font {
    add_from(assets, &reader(file)).unwrap()
}

#[test]
fn every_form_reads_the_same() {
    let text = read(TEXT).unwrap();
    assert_eq!(
        (&*text.face, text.size, text.line_height, text.base),
        ("Two words", 8.0, 10.0, 7.0)
    );
    assert_eq!(
        (text.chars[2].offset, &text.kernings[..]),
        (vec2(-1.0, 4.0), &[(65, 66, -2.0)][..])
    );
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    for file in [windows.into(), as_xml().into(), as_json().to_string().into(), as_binary()] {
        assert_eq!(read(file).unwrap(), text);
    }
}

#[test]
fn glyphs_are_placed_by_offset_advance_and_kerning() {
    let assets = Assets::new();
    let text = || Text::new("AB\nB A?").font(add(&assets, TEXT)).at(10.0, 0.0);
    let glyphs =
        [(11, 1, 4, 6, WHITE), (13, 4, 2, 3, RED), (9, 14, 2, 3, RED), (18, 11, 4, 6, WHITE)];
    for zoom in [1, 3] {
        assert_pixels(&draw_zoomed(&assets, text(), zoom.into()), 0, zoom, |x, y| {
            let pixel = PixelRect::new(x / zoom, y / zoom, 1, 1);
            let mut under = glyphs.iter().rev();
            let top = under
                .find(|it| PixelRect::new(it.0, it.1, it.2, it.3).intersection(pixel).is_some());
            Some(top.map_or([0; 4], |it| it.4))
        });
    }
    assert_eq!(text().layout(&assets).unwrap().size(), vec2(13.0, 20.0));
    assert_eq!(text().font_size(16.0).layout(&assets).unwrap().size(), vec2(26.0, 40.0));
}

#[test]
fn bitmap_text_wraps_aligns_and_shortens() {
    let assets = Assets::new();
    let dot = "char id=46 x=0 y=0 width=1 height=1 xadvance=1 page=1";
    let text = || Text::new("AA A AAAAA A").font(add(&assets, &format!("{TEXT}{dot}"))).wrap(25.0);
    let spans = |text: tilestage::Node<Text>| {
        let layout = text.layout(&assets).unwrap();
        layout
            .lines()
            .iter()
            .map(|it| (it.range.end, it.rect.min.x, it.rect.max.x))
            .collect::<Vec<_>>()
    };
    assert_eq!(spans(text()), [(5, 0.0, 21.0), (9, 0.0, 24.0), (12, 0.0, 15.0)]);
    assert_eq!(spans(text().align(Align::Center))[0], (5, 2.0, 23.0));
    assert_eq!(spans(text().align(Align::Justify))[0], (5, 0.0, 25.0));
    assert_eq!(spans(text().max_lines(1)), [(12, 0.0, 24.0)]);
    let layout = text().line_height(2.0).layout(&assets).unwrap();
    assert_eq!((layout.caret(6).min, layout.offset_at(vec2(7.0, 20.0))), (vec2(6.0, 16.0), 6));
}

#[test]
fn a_bitmap_glyph_has_an_outline_and_a_stand_in() {
    let assets = Assets::new();
    let font = add(&assets, &TEXT.replace("id=65", "id=-1"));
    let text = Text::new("é").font(font).outline(1.0, Color::BLACK).at(5.0, 5.0);
    let picture = cropped(&draw(&assets, text));
    assert_eq!((coverage(&picture), picture.get(0, 0)), (48.0, Some([0, 0, 0, 255])));
    assert_eq!(bounds_where(&picture, |it| it == WHITE), PixelRect::new(1, 1, 4, 6));
}

#[test]
fn packed_channels_and_grey_pages_are_coverage() {
    let shown = |packed: u8, channel: u8, texel: [u8; 4]| {
        let file = TEXT.replace("packed=0", &format!("packed={packed}"));
        let file = file.replace("xadvance=6 page=0 chnl=15", &format!("chnl={channel}"));
        let reader =
            reader(file).with("f/white page.png", png::encode(&Pixels::filled(8, 8, texel)));
        let assets = Assets::new();
        draw(&assets, Text::new("A").font(add_from(&assets, &reader).unwrap())).get(2, 2).unwrap()
    };
    for (channel, alpha) in [(4, 50), (2, 100), (1, 150), (8, 200)] {
        assert_eq!(shown(1, channel, [50, 100, 150, 200]), [255, 255, 255, alpha]);
    }
    assert_eq!(shown(0, 15, [90, 90, 90, 255]), [255, 255, 255, 90]);
}

#[test]
fn a_distance_field_has_a_sharp_edge_in_both_blending_spaces() {
    // The field crosses its middle at x = 2.25 of the glyph. Blue is outvoted.
    let page = Pixels::from_fn(8, 8, |x, _| {
        let value = (127.5 + (3.25 - (x as f32 + 0.5)) / 4.0 * 255.0).round() as u8;
        [value, value, 255, 9]
    });
    let file = format!("{TEXT}distanceField fieldType=msdf distanceRange=4");
    let (assets, reader) =
        (Assets::new(), reader(file).with("f/white page.png", png::encode(&page)));
    let text = || Text::new("A").font(add_from(&assets, &reader).unwrap());
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        for (outline, edge) in [(0.0, 52), (0.5, 60)] {
            let (mut scene, _) = scene_of(&assets, text().outline(outline, Color::WHITE));
            let view = view(&scene).zoomed(16.0);
            let picture = Rig::new().with_target(Target::new(format)).draw(&mut scene, view);
            let alpha = |x| picture.get(x, 50).unwrap()[3];
            let around = [edge - 2, edge - 1, edge, edge + 1].map(alpha);
            assert!(
                around[0] == 255 && around[1] > 200 && around[2] < 55 && around[3] == 0,
                "{around:?}"
            );
        }
    }
}

#[test]
fn corpus_fonts_draw_their_pages() {
    for entry in corpus::entries("bmfont") {
        let (assets, file) = (Assets::new(), BmFont::load(&entry.path).unwrap());
        let font = file.add_to(&assets).unwrap();
        let pages: Vec<_> = file.pages.iter().map(|page| Pixels::load(page).unwrap()).collect();
        assert!(file.chars.len() >= 95);
        for it in file.chars.iter().filter(|it| it.id > 32) {
            let text = Text::new(char::from_u32(it.id).unwrap()).font(font).at(20.0, 20.0);
            let (picture, corner) = (draw(&assets, text), (it.offset + 20.0).as_uvec2());
            let mut expected = Pixels::filled(256, 128, [0; 4]);
            let glyph = Pixels::from_fn(it.rect.width, it.rect.height, |x, y| {
                let mut texel = pages[it.page].get(it.rect.x + x, it.rect.y + y).unwrap();
                if let Some(range) = file.distance_range {
                    texel[..3].sort_unstable();
                    let cover = (f32::from(texel[1]) - 127.5) * range + 127.5;
                    texel = [255, 255, 255, cover.round() as u8];
                }
                if texel[3] == 0 { [0; 4] } else { texel }
            });
            expected.paste(corner, &glyph).unwrap();
            let alphas =
                |it: &Pixels| Pixels::from_fn(256, 128, |x, y| [it.get(x, y).unwrap()[3]; 4]);
            let what = format!("{}: char {}", entry.name, it.id);
            match file.distance_range {
                Some(_) => crate::gpu::assert_close(&alphas(&picture), &alphas(&expected), 2, what),
                None => assert_same(&picture, &expected, what),
            }
        }
        let large = draw_zoomed(&assets, Text::new("l").font(font), 3.3);
        assert!(
            greys(&large) as u32 <= (ink(&large).width + ink(&large).height) * 4,
            "{}",
            entry.name
        );
    }
}

#[test]
fn a_bad_file_names_its_place_and_adds_nothing() {
    let assets = Assets::new();
    let refusal = |file: Vec<u8>| add_from(&assets, &reader(file)).unwrap_err().to_string();
    let changed = |old, new| refusal(TEXT.replace(old, new).into());
    assert_eq!(
        changed("width=4", "width=four"),
        "f/font.fnt: line 7: width is \"four\", not a usable number"
    );
    assert_eq!(
        changed("page=1", "page=2"),
        "f/font.fnt: char 66: it is on page 2, which has no file"
    );
    assert!(changed("width=2", "width=20").contains("char 66: the rectangle 20 x 3"));
    assert!(changed("red.png", "lost.png").starts_with("f/lost.png: cannot read it"));
    assert!(changed("page id=1", "page id=999999").contains("over 256 pages"));
    assert!(refusal(b"hello".into()).contains("not a BMFont file"));
    assert!(refusal(b"BMF\x02".into()).contains("version 3"));
    assert!(refusal(as_binary()[..60].into()).ends_with("block 3: it is cut short"));
    assert_eq!(assets.image_count(), 0);
}

#[test]
fn a_damaged_file_never_panics() {
    let assets = Assets::new();
    let accepts = |file: Vec<u8>| {
        let font = add_from(&assets, &reader(file));
        font.is_ok_and(|font| Text::new("AB A").font(font).wrap(9.0).layout(&assets).is_ok())
    };
    let (accepted, refused) =
        mutate::each_mutation(&as_json(), |it| accepts(it.to_string().into()));
    assert!(accepted > 50 && refused > 50);
    let whole = as_binary();
    let damaged = (0..whole.len())
        .flat_map(|at| [whole[..at].to_vec(), [&whole[..at], &[255], &whole[at + 1..]].concat()]);
    assert!(damaged.filter(|file| !accepts(file.clone())).count() > whole.len());
}
