//! A picture in memory, and its files.

use glam::{UVec2, uvec2};

use crate::error::check;
use crate::{Error, PixelRect, Result};

/// The longest side of an image, in pixels.
pub const MAX_IMAGE_SIDE: u32 = 16_384;

/// Rows of sRGB bytes with straight alpha, from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Pixels {
    /// Wraps `width * height * 4` bytes. Fails if their number differs, or a side is zero.
    pub fn new(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let rgba = rgba.into();
        check::positive("an image's size", &[width as f32, height as f32])?;
        let expected = (width as usize).saturating_mul(height as usize).saturating_mul(4);
        check::length("the pixel data", rgba.len(), expected)?;
        Ok(Self { size: uvec2(width, height), rgba })
    }

    /// Asks `texel` for the colour at each x and y.
    pub fn from_fn(width: u32, height: u32, mut texel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            for x in 0..width {
                rgba.extend(texel(x, y));
            }
        }
        Self { size: uvec2(width, height), rgba }
    }

    /// One colour all over.
    pub fn filled(width: u32, height: u32, rgba: [u8; 4]) -> Self {
        Self { size: uvec2(width, height), rgba: rgba.repeat(width as usize * height as usize) }
    }

    /// Declares that the colours were exported premultiplied, and turns them into straight ones.
    pub fn from_premultiplied(mut self) -> Self {
        for texel in self.texels_mut() {
            let alpha = u32::from(texel[3]);
            if (1..255).contains(&alpha) {
                for channel in &mut texel[..3] {
                    *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
                }
            }
        }
        self
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Columns.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// Rows.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The colour at a pixel, or `None` outside the picture.
    pub fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size.x && y < self.size.y).then(|| self.row(PixelRect::new(x, y, 1, 1), 0)[0])
    }

    /// All pixels, row by row.
    pub fn texels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// All pixels, row by row, to change.
    pub fn texels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    /// Copies `other` in, with its top left at `at`. Fails if it would reach outside.
    pub fn paste(&mut self, at: UVec2, other: &Pixels) -> Result<()> {
        let rect = PixelRect::at(at, other.size);
        check_region(rect, self.size)?;
        for y in 0..rect.height {
            let range = self.row_range(rect, y);
            let row = other.row(PixelRect::at(UVec2::ZERO, other.size), y);
            self.texels_mut()[range].copy_from_slice(row);
        }
        Ok(())
    }

    /// Row `y` of `rect`.
    pub(crate) fn row(&self, rect: PixelRect, y: u32) -> &[[u8; 4]] {
        &self.texels()[self.row_range(rect, y)]
    }

    fn row_range(&self, rect: PixelRect, y: u32) -> std::ops::Range<usize> {
        let start = (rect.y + y) as usize * self.size.x as usize + rect.x as usize;
        start..start + rect.width as usize
    }

    /// Whether every pixel is either clear or opaque.
    pub(crate) fn is_cutout(&self) -> bool {
        self.texels().iter().fold(true, |all, texel| all & matches!(texel[3], 0 | 255))
    }
}

#[cfg(feature = "images")]
impl Pixels {
    /// Decodes a PNG, JPEG, GIF, BMP, TGA, WebP or QOI file, told apart by content.
    ///
    /// Fails if the file is broken or cut off, a side is longer than [`MAX_IMAGE_SIDE`], or its
    /// pixels take over 1 GiB. Those that are not 8-bit RGBA count both before and after conversion.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_if(bytes, |_| Ok(()))
    }

    /// Asks `admit` about the size before any memory is taken for it.
    pub(crate) fn decode_if(bytes: &[u8], admit: impl FnOnce(UVec2) -> Result<()>) -> Result<Self> {
        use image::{ColorType, DynamicImage, ImageDecoder as _, ImageFormat, ImageReader};

        // TGA alone has no signature.
        let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
        let broken = |error: image::ImageError| match format {
            ImageFormat::Tga => Error::Image("not PNG, JPEG, GIF, BMP, TGA, WebP or QOI".into()),
            _ => Error::Image(error.to_string()),
        };
        if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
            return Err(Error::Image("the JPEG file is cut off".into()));
        }
        let reader = ImageReader::with_format(std::io::Cursor::new(bytes), format);
        let decoder = reader.into_decoder().map_err(broken)?;
        let size = UVec2::from(decoder.dimensions());
        check_size(size)?;
        let converted = u64::from(decoder.color_type() != ColorType::Rgba8);
        let needed = decoder.total_bytes() + converted * 4 * size.as_u64vec2().element_product();
        check::limit("the number of bytes that an image unpacks to", needed, 1 << 30)?;
        admit(size)?;
        let rgba = DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8();
        Self::new(size.x, size.y, rgba.into_raw())
    }

    /// Reads a file and [decodes](Self::decode) it. An error names the path.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        in_file(path.as_ref(), |path| Self::decode(&super::file::read_file(path)?))
    }

    /// Writes a PNG file.
    pub fn save_png(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        let (color, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
        in_file(path.as_ref(), |path| {
            image::save_buffer_with_format(
                path,
                &self.rgba,
                self.size.x,
                self.size.y,
                color,
                format,
            )
            .map_err(|error| Error::Io(std::io::Error::other(error)))
        })
    }
}

/// Whether the picture's data has its end marker. The decoder would fill what is missing with grey.
#[cfg(feature = "images")]
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    // The segments before the data are skipped, since a thumbnail there has an end marker too.
    let mut rest = &bytes[2..];
    while let &[0xFF, 0xC0..=0xD9 | 0xDB..=0xFE, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xFF, 0xD9])
}

#[cfg(any(feature = "images", feature = "text"))]
pub(super) fn in_file<T>(
    path: &std::path::Path,
    work: impl FnOnce(&std::path::Path) -> Result<T>,
) -> Result<T> {
    work(path).map_err(|cause| Error::File { path: path.to_owned(), cause: Box::new(cause) })
}

impl std::fmt::Debug for Pixels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Pixels({} x {})", self.size.x, self.size.y)
    }
}

pub(super) fn check_size(size: UVec2) -> Result<()> {
    check::positive("an image's size", &size.as_vec2().to_array())?;
    check::limit("an image's longer side", size.max_element().into(), MAX_IMAGE_SIDE.into())
}

pub(crate) fn check_region(rect: PixelRect, size: UVec2) -> Result<()> {
    if rect.fits_in(size) { Ok(()) } else { Err(Error::Region { rect, size }) }
}
