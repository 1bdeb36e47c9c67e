//! Turns one glyph into pixels.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use smallvec::SmallVec;
use swash::scale::image::{Content, Image};
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{self, Angle, Join, Mask, Stroke, Transform};

use super::face::Face;
use crate::layout::glyph_bits;
use crate::{Pixels, Rect};

/// Outlines come in steps of this many ems, up to half an em, so that their number is bounded.
const OUTLINE_STEP: f32 = 1.0 / 256.0;
/// Ink that reaches further from the pen, in ems, is taken for damage and not drawn.
const MAX_REACH: f32 = 15.0;
/// The longest side of the ink in a raster. With its margins it still fits in the atlas.
const MAX_SIDE: f32 = 1000.0;
/// Up to these sizes, glyphs are fitted to rows of pixels, and placed to a quarter of a pixel.
const MAX_HINTED_PX: f32 = 32.0;
const MAX_PHASED_PX: f32 = 24.0;
/// The size at which ink is measured.
const MEASURED_PX: f32 = 64.0;

/// What is done to a face's glyphs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Style {
    /// The place on each axis of a variable font.
    coords: SmallVec<[i16; 4]>,
    /// Imitated, as the font has no such face.
    bold: bool,
    slanted: bool,
    outline: u8,
}

impl Style {
    pub fn new(coords: SmallVec<[i16; 4]>, bold: bool, slanted: bool, outline: f32) -> Self {
        let steps = (outline.min(0.5) / OUTLINE_STEP).round() as u8;
        Self { coords, bold, slanted, outline: steps.max(u8::from(outline > 0.0)) }
    }
}

pub(super) struct Variant {
    pub face: Arc<Face>,
    pub style: Style,
}

/// A glyph at no particular size.
pub(super) struct Glyph {
    variant: Arc<Variant>,
    id: u16,
    /// In ems from the pen, with y down.
    pub ink: Rect,
    /// What the font holds for it in place of an outline, if anything.
    picture: Option<Content>,
}

pub(super) struct Raster {
    /// One picture for each phase, from the top down. Each has a clear margin.
    pub pixels: Pixels,
    pub phases: u32,
    /// From the pen to the top left.
    pub corner: IVec2,
}

impl Glyph {
    /// `None` if it has no ink.
    pub fn measure(context: &mut ScaleContext, variant: &Arc<Variant>, id: u16) -> Option<Self> {
        let mut glyph = Self { variant: variant.clone(), id, ink: Rect::EMPTY, picture: None };
        let size = glyph.pixels_per_em().unwrap_or(MEASURED_PX);
        let mut scaler = glyph.scaler(context, size, false);
        let ink = if let Some(layers) = scaler.scale_color_outline(id) {
            glyph.picture = Some(Content::Color);
            bounds(&layers)
        } else if let Some(image) = glyph.embedded_bitmap(&mut scaler) {
            glyph.picture = Some(image.content);
            let zeno::Placement { left, top, width, height } = image.placement;
            Rect::new(left as f32, -top as f32, width as f32, height as f32)
        } else {
            let outline = glyph.outline(&mut scaler, size)?;
            bounds(&outline).grown(glyph.stroke_px(size))
        };
        glyph.ink = Rect { min: ink.min / size, max: ink.max / size };
        let reach = glyph.ink.min.abs().max(glyph.ink.max.abs()).max_element();
        let is_drawn = glyph.picture.is_none() || variant.style.outline == 0;
        let fits = glyph.pixels_per_em().is_none() || ink.size().max_element() <= MAX_SIDE;
        (is_drawn && fits && ink.area() > 0.0 && reach <= MAX_REACH).then_some(glyph)
    }

    /// For a pixel font, the one size at which it is rasterised.
    pub fn pixels_per_em(&self) -> Option<f32> {
        self.variant.face.pixels
    }

    pub fn has_colors(&self) -> bool {
        self.picture == Some(Content::Color)
    }

    /// The level that stands in for `wanted`.
    pub fn level(&self, wanted: u32) -> u32 {
        let largest = (MAX_SIDE * 4.0 / self.ink.size().max_element()) as u32;
        self.pixels_per_em().map_or(wanted.min(largest), |_| glyph_bits::MIN_LEVEL)
    }

    /// No fewer than the bytes of a raster.
    pub fn bytes_at(&self, level: u32) -> usize {
        let size = self.size_at(level);
        let (_, extent) = self.frame_at(size);
        (extent.element_product() * self.phases(size)) as usize * 4
    }

    pub fn rasterise(&self, context: &mut ScaleContext, level: u32) -> Raster {
        let size = self.size_at(level);
        let is_hinted = size <= MAX_HINTED_PX && self.pixels_per_em().is_none();
        let mut scaler = self.scaler(context, size, is_hinted && self.picture.is_none());
        let raster = match self.picture {
            Some(_) => self.paint(&mut scaler, size),
            None => self.fill(&mut scaler, size),
        };
        raster.unwrap_or_else(|| Raster {
            pixels: Pixels::filled(1, 1, [0; 4]),
            phases: 1,
            corner: IVec2::ZERO,
        })
    }

    fn size_at(&self, level: u32) -> f32 {
        self.pixels_per_em().unwrap_or(level as f32 / 4.0)
    }

    /// Square glyphs, of which a font has thousands, are evenly spaced without phases.
    fn phases(&self, size: f32) -> u32 {
        let is_plain = self.picture.is_none() && self.pixels_per_em().is_none();
        if is_plain && size <= MAX_PHASED_PX && self.ink.area() < 0.7 { 4 } else { 1 }
    }

    /// The corner and size of the pixels that a raster may take, with room for hinting and phases.
    fn frame_at(&self, size: f32) -> (IVec2, UVec2) {
        let first = (self.ink.min * size).floor().as_ivec2() - 2;
        (first, ((self.ink.max * size).ceil().as_ivec2() + 2 - first).as_uvec2())
    }

    fn stroke_px(&self, size: f32) -> f32 {
        let width = f32::from(self.variant.style.outline) * OUTLINE_STEP * size;
        if self.pixels_per_em().is_some() && width > 0.0 { width.round().max(1.0) } else { width }
    }

    fn scaler<'a>(&'a self, context: &'a mut ScaleContext, size: f32, hint: bool) -> Scaler<'a> {
        let Variant { face, style } = &*self.variant;
        context.builder(face.font()).size(size).hint(hint).normalized_coords(&style.coords).build()
    }

    /// Bitmaps without colour are used only where there is nothing to scale.
    fn embedded_bitmap(&self, scaler: &mut Scaler) -> Option<Image> {
        let color = scaler.scale_color_bitmap(self.id, StrikeWith::BestFit);
        let is_needed = color.is_none() && !scaler.has_outlines();
        color.or(is_needed.then(|| scaler.scale_bitmap(self.id, StrikeWith::BestFit)).flatten())
    }

    fn outline(&self, scaler: &mut Scaler, size: f32) -> Option<Outline> {
        let mut outline = scaler.scale_outline(self.id).filter(|it| !it.points().is_empty())?;
        if self.variant.style.bold {
            // It grows to the right, by twice this. A pixel font must stay on its grid.
            let (by, back) =
                self.pixels_per_em().map_or((size / 36.0, size / 36.0), |_| (0.5, 0.0));
            outline.embolden(by, 0.0);
            outline.transform(&Transform::translation(-back, 0.0));
        }
        if self.variant.style.slanted {
            outline.transform(&Transform::skew(Angle::from_degrees(12.0), Angle::ZERO));
        }
        Some(outline)
    }

    /// White, with the outline's coverage as alpha.
    fn fill(&self, scaler: &mut Scaler, size: f32) -> Option<Raster> {
        let outline = self.outline(scaler, size)?;
        let (stroke_px, is_hard) = (self.stroke_px(size), self.pixels_per_em().is_some());
        let phases = self.phases(size);
        let mut ink = bounds(&outline).grown(stroke_px);
        ink.max.x += 1.0 - 1.0 / phases as f32;
        let (corner, extent) = self.margins(ink, size)?;

        let mut stroke = Stroke::new(stroke_px * 2.0);
        stroke.join(if is_hard { Join::Miter } else { Join::Round });
        let styles = [zeno::Style::default(), stroke.into()];
        let mut pixels = Pixels::filled(extent.x, extent.y * phases, [255, 255, 255, 0]);
        let mut mask = vec![0; extent.element_product() as usize];
        for (texels, phase) in pixels.texels_mut().chunks_mut(mask.len()).zip(0..) {
            let pen = vec2(phase as f32 / phases as f32, 0.0) - corner.as_vec2();
            let transform = Transform::scale(1.0, -1.0).then_translate(pen.x, pen.y);
            for &style in &styles[..1 + usize::from(stroke_px > 0.0)] {
                mask.fill(0);
                Mask::new(outline.path())
                    .style(style)
                    .transform(Some(transform))
                    .size(extent.x, extent.y)
                    .render_into(&mut mask, None);
                for (texel, &cover) in texels.iter_mut().zip(&mask) {
                    let cover = if is_hard { u8::from(cover >= 128) * 255 } else { cover };
                    texel[3] = texel[3].saturating_add(cover);
                }
            }
        }
        Some(Raster { pixels, phases, corner })
    }

    /// The font's own picture.
    fn paint(&self, scaler: &mut Scaler, size: f32) -> Option<Raster> {
        let layers = Render::new(&[Source::ColorOutline(0)]).render(scaler, self.id);
        let is_premultiplied = layers.is_some();
        let Image { placement, data, content, .. } =
            layers.or_else(|| self.embedded_bitmap(scaler))?;
        let (at, len) =
            (ivec2(placement.left, -placement.top), uvec2(placement.width, placement.height));
        let ink = Rect { min: at.as_vec2(), max: at.as_vec2() + len.as_vec2() };
        let (corner, extent) = self.margins(ink, size)?;
        let pixels = Pixels::from_fn(extent.x, extent.y, |x, y| {
            let inner = (uvec2(x, y).as_ivec2() + corner - at).as_uvec2();
            let index = inner.cmplt(len).all().then(|| (inner.y * len.x + inner.x) as usize);
            let texel = index.and_then(|index| match content {
                Content::Mask => data.get(index).map(|&cover| [255, 255, 255, cover]),
                _ => data.as_chunks().0.get(index).copied(),
            });
            texel.unwrap_or_default()
        });
        let pixels = if is_premultiplied { pixels.from_premultiplied() } else { pixels };
        Some(Raster { pixels, phases: 1, corner })
    }

    /// The pixels around `ink` and a clear margin, as far as they lie where the glyph was measured.
    fn margins(&self, ink: Rect, size: f32) -> Option<(IVec2, UVec2)> {
        let (corner, extent) = self.frame_at(size);
        let first = (ink.min.floor() - 1.0).as_ivec2().max(corner);
        let end = (ink.max.ceil() + 1.0).as_ivec2().min(corner + extent.as_ivec2());
        first.cmplt(end).all().then(|| (first, (end - first).as_uvec2()))
    }
}

/// With y down.
fn bounds(outline: &Outline) -> Rect {
    let zeno::Bounds { min, max } = outline.bounds();
    Rect { min: Vec2::new(min.x, -max.y), max: Vec2::new(max.x, -min.y) }
}
