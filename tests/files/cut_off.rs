//! A file that is cut off is an error, never a part of the picture.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use tilestage::formats::MemoryReader;
use tilestage::formats::bmfont::BmFont;
use tilestage::{Assets, Pixels};

fn encoded(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(24, 24, |x, y| Rgb([x as u8 * 10, y as u8 / 4 * 40, 7]));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn an_image_is_whole_or_an_error() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Qoi, Tga, WebP};
    let jpeg = encoded(Jpeg);
    let thumbnail = [&[0xFF, 0xD8, 0xFF, 0xE1, 0, 6, 0xFF, 0xD8, 0xFF, 0xD9], &jpeg[2..]].concat();
    let files = [Png, Jpeg, Gif, Bmp, Tga, WebP, Qoi].map(encoded).into_iter().chain([thumbnail]);
    for (index, file) in files.enumerate() {
        let whole = Pixels::decode(&file).unwrap();
        // The last bytes of some formats hold no pixels.
        let partial = |&end: &usize| Pixels::decode(&file[..end]).is_ok_and(|own| own != whole);
        assert_eq!((0..file.len()).find(partial), None, "format {index} of {} bytes", file.len());
    }
    assert!(Pixels::decode(&[&jpeg[..], b"a phone's video \xFF\xDA"].concat()).is_ok());
}

#[test]
fn a_font_that_lacks_any_table_is_an_error() {
    let (assets, whole) = (Assets::new(), dejavu::sans::regular());
    // Up to three bytes at the end are padding.
    for end in (0..whole.len() - 3).rev().step_by(4999) {
        assert!(assets.add_font(&whole[..end]).is_err(), "{end} of {}", whole.len());
    }
}

#[test]
fn a_text_bmfont_that_ends_inside_a_list_is_an_error() {
    let read = |text: &str| BmFont::load_with(&MemoryReader::new().with("f", text), "f");
    let chars = "common lineHeight=8\nchars count=3\nchar id=1 xadvance=4\nchar id=2 xadvance=4\nchar id=3 xadvance=4\n";
    let kernings = "kernings count=2\nkerning first=1 second=2 amount=-1\nkerning first=2 second=1 amount=-1\n";
    let text = [chars, kernings].concat();
    let whole = read(&text).unwrap();
    assert_eq!(read(text.trim_end()).unwrap(), whole);
    for end in
        ["id=1 xadvance=4\n", "id=2 xadvance=4", "id=3 xadv", "count=2\n", "second=1 amount="]
    {
        let cut = &text[..text.find(end).unwrap() + end.len()];
        assert!(read(cut).unwrap_err().to_string().contains("cut off"), "{end}");
    }
    for count in ["count=0", "count=2", "count=4"] {
        assert_eq!(read(&chars.replace("count=3", count)).unwrap().chars, whole.chars, "{count}");
    }
}
