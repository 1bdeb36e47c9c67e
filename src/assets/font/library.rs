//! All that layout needs: the fonts, the shaper, and each glyph's entry in the table.

use std::sync::Arc;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride};
use parley::{FontContext, FontFamilyName, LayoutContext};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use swash::scale::ScaleContext;

use super::face::{self, Face};
use super::raster::{Glyph, Style, Variant};
use super::{BitmapFont, Font, FontEdges};
use crate::{Assets, Error, Result};

/// The number of the font that is built in.
const DEFAULT: u32 = 0;

pub(crate) enum Family {
    /// Its own name in the collection, then those of its fallbacks.
    Vector(Vec<FontFamilyName<'static>>),
    Bitmap(BitmapFont),
}

pub(crate) struct Library {
    pub collection: FontContext,
    pub shaper: LayoutContext<()>,
    pub families: Families,
    pub glyphs: Entries,
}

pub(crate) struct Families {
    owner: u32,
    all: Vec<Family>,
    fallbacks: Vec<u32>,
}

/// Gives each glyph in each style an entry, the first time it is laid out.
#[derive(Default)]
pub(crate) struct Entries {
    /// By the id of the file, and the index there.
    faces: FxHashMap<(u64, u32), Arc<Face>>,
    numbers: FxHashMap<((u64, u32), Style), u32>,
    variants: Vec<Arc<Variant>>,
    addresses: FxHashMap<(u32, u16), Option<u32>>,
    context: ScaleContext,
}

impl Library {
    pub fn new(owner: u32) -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut library = Self {
            collection: FontContext { collection, source_cache: Default::default() },
            shaper: LayoutContext::new(),
            families: Families { owner, all: Vec::new(), fallbacks: Vec::new() },
            glyphs: Entries::default(),
        };
        let faces = face::read(dejavu::sans::regular().into(), FontEdges::Smooth);
        library.add_family(vec![faces.expect("the default font is sound")]);
        library
    }

    pub(super) fn add_family(&mut self, files: Vec<Vec<Face>>) -> Font {
        // Named by number, so that two fonts with one name stay apart.
        let index = self.families.all.len() as u32;
        let name = index.to_string();
        for faces in files {
            let info = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            self.collection.collection.register_fonts(faces[0].blob.clone(), Some(info));
            let keyed = faces.into_iter().zip(0..);
            self.glyphs.faces.extend(keyed.map(|(face, at)| ((face.blob.id(), at), face.into())));
        }
        self.families.push(Family::Vector(self.families.names(index)))
    }

    pub(super) fn add_bitmap(&mut self, font: BitmapFont) -> Font {
        self.families.push(Family::Bitmap(font))
    }

    pub(super) fn add_fallback(&mut self, font: Font) -> Result<()> {
        let families = &mut self.families;
        if let Family::Bitmap(_) = families.get(Some(font))? {
            return Err(Error::Font("a bitmap font cannot be a fallback".into()));
        }
        if !families.fallbacks.contains(&font.index) {
            families.fallbacks.push(font.index);
        }
        for index in 0..families.all.len() {
            if let Family::Vector(_) = families.all[index] {
                families.all[index] = Family::Vector(families.names(index as u32));
            }
        }
        Ok(())
    }
}

impl Families {
    /// A font, or the default one.
    pub fn get(&self, font: Option<Font>) -> Result<&Family> {
        match font {
            Some(font) if font.owner != self.owner => Err(Error::Foreign("font")),
            _ => Ok(&self.all[font.map_or(DEFAULT, |font| font.index) as usize]),
        }
    }

    fn push(&mut self, family: Family) -> Font {
        self.all.push(family);
        Font { index: self.all.len() as u32 - 1, owner: self.owner }
    }

    fn names(&self, first: u32) -> Vec<FontFamilyName<'static>> {
        let rest = self.fallbacks.iter().chain(&[DEFAULT]).filter(|&&index| index != first);
        let all = std::iter::once(&first).chain(rest);
        all.map(|index| FontFamilyName::Named(index.to_string().into())).collect()
    }
}

impl Entries {
    /// The number of a run's font and style, grown by an outline of this many ems.
    pub fn variant(&mut self, run: &parley::Run<()>, outline: f32) -> u32 {
        let (face, synthesis) = ((run.font().data.id(), run.font().index), run.synthesis());
        let coords: SmallVec<_> = run.normalized_coords().iter().map(|at| at.to_bits()).collect();
        let style = Style::new(coords, synthesis.embolden(), synthesis.skew().is_some(), outline);
        *self.numbers.entry((face, style)).or_insert_with_key(|(face, style)| {
            let (face, style) = (self.faces[face].clone(), style.clone());
            self.variants.push(Arc::new(Variant { face, style }));
            self.variants.len() as u32 - 1
        })
    }

    /// The address of a glyph's entry, unless it has no ink. Fails if the table is full.
    #[inline]
    pub fn address(&mut self, assets: &Assets, variant: u32, id: u16) -> Result<Option<u32>> {
        if let Some(&address) = self.addresses.get(&(variant, id)) {
            return Ok(address);
        }
        let glyph = Glyph::measure(&mut self.context, &self.variants[variant as usize], id);
        let address = glyph.map(|glyph| assets.write().add_glyph(glyph)).transpose()?;
        self.addresses.insert((variant, id), address);
        Ok(address)
    }
}
