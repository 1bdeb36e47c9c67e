//! Puts a font's pages in the assets, and makes a frame of each glyph.

use std::collections::{BTreeMap, HashMap};

use super::{BmFont, Char};
use crate::formats::image::Images;
use crate::formats::{DiskReader, FormatError, Reader};
use crate::{Assets, BitmapFont, BitmapGlyph, Font, Image, Pixels, Sampling};

impl BmFont {
    /// Reads its pages from disk, and adds it to `assets`. If it fails, it has added nothing.
    ///
    /// Pages with only clear and opaque pixels keep hard edges at any size. Others are filtered.
    pub fn add_to(&self, assets: &Assets) -> Result<Font, FormatError> {
        self.add_with(&DiskReader, assets)
    }

    /// Like [`add_to`](Self::add_to), with the pages from `reader`.
    pub fn add_with(&self, reader: &dyn Reader, assets: &Assets) -> Result<Font, FormatError> {
        let mut images = Vec::new();
        self.add(reader, assets, &mut images).inspect_err(|_| {
            images.into_iter().for_each(|image| drop(assets.free_image(image)));
        })
    }

    fn add(
        &self,
        reader: &dyn Reader,
        assets: &Assets,
        images: &mut Vec<Image>,
    ) -> Result<Font, FormatError> {
        let refused = |error: crate::Error| self.error(error.into());
        let character = |id| if id == u32::MAX { Some('\u{fffd}') } else { char::from_u32(id) };
        let glyph = |it: &Char, frame| {
            Some((character(it.id)?, BitmapGlyph { frame, offset: it.offset, advance: it.advance }))
        };
        let mut glyphs: HashMap<_, _> =
            self.chars.iter().filter_map(|it| glyph(it, None)).collect();

        let mut planes = BTreeMap::<_, Vec<&Char>>::new();
        for it in self.drawn() {
            let channel = [4, 2, 1, 8].iter().position(|&bit| self.packed && bit == it.channel);
            planes.entry((it.page, channel)).or_default().push(it);
        }
        let mut decoder = Images::default();
        for ((page, channel), chars) in planes {
            let file = self.pages.get(page).map_or(std::path::Path::new(""), |file| file);
            let pixels = self.plane(decoder.read(reader, file)?, channel);
            let is_hard = self.distance_range.is_none() && pixels.is_cutout();
            let image = assets.add_image(pixels).map_err(refused)?;
            images.push(image);
            let sampling = if is_hard { Sampling::NEAREST } else { Sampling::LINEAR };
            assets.set_sampling(image, sampling).map_err(refused)?;
            for it in chars {
                let frame = assets.add_frame(image, it.rect);
                let frame = frame.map_err(|error| refused(error).at(format!("char {}", it.id)))?;
                glyphs.extend(glyph(it, Some(frame)));
            }
        }

        let kerning = self.kernings.iter().filter_map(|&(first, second, amount)| {
            Some(((character(first)?, character(second)?), amount))
        });
        let Self { size, line_height, base: baseline, distance_range, .. } = *self;
        let kerning = kerning.collect();
        let font = BitmapFont { size, line_height, baseline, glyphs, kerning, distance_range };
        assets.add_bitmap_font(font).map_err(refused)
    }

    /// The glyphs of one channel or of all: as coverage in alpha, or as opaque distances.
    fn plane(&self, mut page: Pixels, channel: Option<usize>) -> Pixels {
        let is_grey = page.texels().iter().all(|&[r, g, b, _]| r == g && g == b);
        let is_opaque = page.texels().iter().all(|texel| texel[3] == 255);
        let channel = match self.distance_range {
            // An 8-bit page has no alpha, and a single distance may be kept in nothing else.
            None => channel.or((is_grey && is_opaque).then_some(0)),
            Some(_) => channel.or((is_grey && !is_opaque).then_some(3)),
        };
        for texel in page.texels_mut() {
            let [r, g, b, _] = *texel;
            *texel = match (channel.map(|channel| texel[channel]), self.distance_range) {
                (Some(value), None) => [255, 255, 255, value],
                (Some(value), Some(_)) => [value, value, value, 255],
                (None, Some(_)) => [r, g, b, 255],
                (None, None) => *texel,
            };
        }
        page
    }
}
