//! Pictures as files, for readers that hold them in memory.

use image::{ImageFormat, RgbaImage};
use tilestage::Pixels;

pub fn to_image(pixels: &Pixels) -> RgbaImage {
    RgbaImage::from_raw(pixels.width(), pixels.height(), pixels.texels().concat()).unwrap()
}

pub fn encode(pixels: &Pixels) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    to_image(pixels).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}
