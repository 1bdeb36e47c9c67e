//! Plans the steps that take a group's content through its effects.
//!
//! Each step fills one sheet from one or two others. Coarser levels lie on a grid through the
//! group's origin, so a pixel comes out the same whichever part of the group is drawn.

use glam::{Affine2, I64Vec2, Vec2, Vec4};
use smallvec::SmallVec;

use super::area::Area;
use super::chain::{Backing, Blur, Chain, Link};
use super::schedule::{Schedule, Work};
use crate::{Color, ColorMatrix, Effect, Mask, Material, Rect};

/// What a step does to each pixel. See `shaders/filters.wgsl`.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Copy,
    Resample,
    Blur {
        direction: Vec2,
        sigma: f32,
        radius: f32,
    },
    /// The two halves of an outline: how far it is to the shape along the row, and then in all.
    Distance {
        radius: f32,
    },
    Grow {
        width: f32,
        square: bool,
    },
    /// The second input's alpha in this colour, behind the first.
    Back {
        color: Color,
        hollow: bool,
    },
    Recolor(ColorMatrix),
    Mask(Mask),
    /// One of the schedule's shadings.
    Shade(usize),
}

/// What a game's material is told of a group.
pub(crate) struct Shading {
    pub material: Material,
    pub local_from_sheet: Affine2,
    pub world_from_local: Affine2,
    /// The sheet's top left in the target.
    pub on_screen: Vec2,
    /// In the node's space.
    pub bounds: Rect,
    pub params: Vec4,
    /// In microseconds.
    pub time: i64,
}

impl Operation {
    /// The name of its function in the shader.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Copy => "copy",
            Self::Resample => "resample",
            Self::Blur { .. } => "blur",
            Self::Distance { .. } => "row_distance",
            Self::Grow { .. } => "grow",
            Self::Back { .. } => "back",
            Self::Recolor(_) => "recolor",
            Self::Mask(_) => "mask",
            Self::Shade(_) => "shade",
        }
    }

    /// The names of those that an effect may need at any size, but for a shader of the game's.
    pub fn names_for(effect: &Effect) -> &'static [&'static str] {
        match effect {
            Effect::Group | Effect::Shader { .. } => &[],
            Effect::Mask(_) => &["mask"],
            Effect::Blur(_) => &["blur", "resample"],
            Effect::Recolor(_) => &["recolor"],
            Effect::Outline(_) => &["row_distance", "grow", "back"],
            Effect::DropShadow(_) => &["row_distance", "grow", "blur", "resample", "back"],
        }
    }
}

/// A sheet that a step reads: at `point * scale + offset`, for a point of the sheet that it fills.
#[derive(Clone, Copy)]
pub(crate) struct Input {
    pub sheet: usize,
    pub scale: f32,
    pub offset: Vec2,
}

#[derive(Clone, Copy)]
pub(crate) struct FilterStep {
    pub operation: Operation,
    /// One that needs a single input has it twice.
    pub inputs: [Input; 2],
}

/// A sheet, and the part of the group that it shows, in pixels of its level.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub sheet: usize,
    pub area: Area,
    level: u32,
    /// How far it is moved when it is read, in whole pixels.
    shift: I64Vec2,
}

impl Layer {
    pub fn new(sheet: usize, area: Area) -> Self {
        Self { sheet, area, level: 0, shift: I64Vec2::ZERO }
    }
}

/// The part of the content that `wanted` of the result needs, then the part of each link's result.
pub(super) fn needs(chain: &Chain, content: Area, mask: Area, wanted: Area) -> SmallVec<[Area; 4]> {
    let mut areas = SmallVec::from_slice(&[content]);
    for link in &chain.0 {
        areas.push(link.covers(areas[areas.len() - 1], mask));
    }
    let mut needed = wanted;
    for (index, area) in areas.iter_mut().enumerate().rev() {
        *area = needed.within(*area);
        needed = index.checked_sub(1).map_or(needed, |link| area.gathered(chain.0[link].reach()));
    }
    areas
}

/// Adds the steps of one picture to a schedule.
pub(super) struct Steps<'a> {
    pub schedule: &'a mut Schedule,
    /// How many pictures it is inside.
    pub depth: u32,
}

impl Steps<'_> {
    /// Fills `area` from `source`. `mask` is needed by a mask's link only.
    pub fn apply(
        &mut self,
        link: &Link,
        [source, mask]: [Layer; 2],
        area: Area,
        shading: impl FnOnce(Material) -> Shading,
    ) -> Layer {
        match *link {
            Link::Shader(material, _) => {
                self.schedule.shadings.push(shading(material));
                let shade = Operation::Shade(self.schedule.shadings.len() - 1);
                self.step(shade, [source; 2], area, 0)
            }
            Link::Mask(mode) => self.step(Operation::Mask(mode), [source, mask], area, 0),
            Link::Recolor(matrix) => self.step(Operation::Recolor(matrix), [source; 2], area, 0),
            Link::Blur(blur) => match self.blur(blur, source, area) {
                done if blur.level == 0 => done,
                coarse => self.step(Operation::Resample, [coarse; 2], area, 0),
            },
            Link::Backing(backing) => {
                let shape = self.backing(&backing, source, area.moved(-backing.offset));
                let shape = Layer { shift: backing.offset, ..shape };
                self.step(
                    Operation::Back { color: backing.color, hollow: backing.hollow },
                    [source, shape],
                    area,
                    0,
                )
            }
        }
    }

    pub fn copy(&mut self, source: Layer) -> Layer {
        self.step(Operation::Copy, [source; 2], source.area, 0)
    }

    fn backing(&mut self, backing: &Backing, mut shape: Layer, area: Area) -> Layer {
        let Backing { width, square, blur, .. } = *backing;
        if width > 0.0 {
            let (across, down) =
                (Area::radius(backing.radius(), 0), Area::radius(0, backing.radius()));
            let (needed, rows) = (area.gathered(backing.blur_reach()), shape.area.spread(across));
            let distance = Operation::Distance { radius: width.ceil() };
            shape = self.step(distance, [shape; 2], needed.gathered(down).within(rows), 0);
            let grown = needed.within(rows.spread(down));
            shape = self.step(Operation::Grow { width, square }, [shape; 2], grown, 0);
        }
        let Some(blur) = blur else { return shape };
        self.blur(blur, shape, area.within(shape.area.spread(blur.reach())))
    }

    /// The result is at the blur's level, and is enough to fill `area` from.
    fn blur(
        &mut self,
        Blur { level, sigma, radius }: Blur,
        mut source: Layer,
        area: Area,
    ) -> Layer {
        for level in 1..=level {
            source = self.step(Operation::Resample, [source; 2], source.area.coarser(1), level);
        }
        let margin = i64::from(level > 0);
        let area = area.coarser(level).spread(Area::radius(margin, margin));
        let rows = area.gathered(Area::radius(0, radius));
        let rows = rows.within(source.area.spread(Area::radius(radius, 0)));
        let along = |direction| Operation::Blur { direction, sigma, radius: radius as f32 };
        let rows = self.step(along(Vec2::X), [source; 2], rows, level);
        self.step(along(Vec2::Y), [rows; 2], area, level)
    }

    fn step(&mut self, operation: Operation, inputs: [Layer; 2], area: Area, level: u32) -> Layer {
        let inputs = inputs.map(|input| {
            let scale = f64::from(1 << level) / f64::from(1 << input.level);
            let offset = (area.min - input.shift).as_dvec2() * scale - input.area.min.as_dvec2();
            Input { sheet: input.sheet, scale: scale as f32, offset: offset.as_vec2() }
        });
        let sheet = self.schedule.add_sheet(area.size());
        let step = self.schedule.filters.len();
        self.schedule.filters.push(FilterStep { operation, inputs });
        self.schedule.add_job(Work::Filter(step), Some(sheet), self.depth);
        Layer { level, ..Layer::new(sheet, area) }
    }
}
