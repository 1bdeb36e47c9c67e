//! A group's effects at one scale: their sizes in pixels, and how far each reaches.

use glam::{DMat2, I64Vec2};
use smallvec::SmallVec;

use super::area::Area;
use crate::record::plan::Stage;
use crate::{Color, ColorMatrix, Effect, Mask, Material};

/// A blur is done on a picture that is halved until the deviation is at most this many pixels.
const MAX_SIGMA: f64 = 4.0;
/// A distance is held in one byte.
const MAX_OUTLINE_PX: f64 = 250.0;
/// About the most that a group's effects reach together. Larger ones are scaled down.
const MAX_REACH_PX: u32 = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Blur {
    /// How often the picture is halved first.
    pub level: u32,
    /// In pixels of that level.
    pub sigma: f32,
    pub radius: i64,
}

impl Blur {
    /// `None` if it would change nothing that can be seen.
    fn new(sigma: f64) -> Option<Self> {
        let level = (sigma / MAX_SIGMA).log2().ceil().max(0.0) as u32;
        let area = f64::from(1 << level).powi(2);
        // Halving and enlarging blur a little too, and variances add up.
        let spent = if level == 0 { 0.0 } else { (area - 1.0) / 12.0 + area / 6.0 };
        let sigma = ((sigma * sigma - spent) / area).sqrt();
        (sigma > 0.2).then(|| Self {
            level,
            sigma: sigma as f32,
            radius: (sigma * 3.0).ceil() as i64,
        })
    }

    pub fn reach(self) -> Area {
        let reach = (self.radius + if self.level == 0 { 0 } else { 2 }) << self.level;
        Area::radius(reach, reach)
    }
}

/// The picture's shape, grown, blurred and moved, in one colour behind it: an outline or a shadow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Backing {
    pub width: f32,
    pub square: bool,
    /// Whether it is left out behind the inside of the picture, where that is translucent.
    pub hollow: bool,
    pub blur: Option<Blur>,
    pub offset: I64Vec2,
    pub color: Color,
}

impl Backing {
    pub fn radius(&self) -> i64 {
        self.width.ceil() as i64
    }

    pub fn blur_reach(&self) -> Area {
        self.blur.map_or(Area::default(), Blur::reach)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Mask(Mask),
    Blur(Blur),
    Recolor(ColorMatrix),
    Backing(Backing),
    /// With its reach.
    Shader(Material, i64),
}

impl Link {
    /// How far it can carry a pixel.
    pub fn reach(&self) -> Area {
        match self {
            Self::Mask(_) | Self::Recolor(_) => Area::default(),
            Self::Blur(blur) => blur.reach(),
            &Self::Shader(_, reach) => Area::radius(reach, reach),
            Self::Backing(backing) => Area::radius(backing.radius(), backing.radius())
                .spread(backing.blur_reach())
                .moved(backing.offset)
                .union(Area::default()),
        }
    }

    /// What its result covers, given what the picture and the mask do.
    pub fn covers(&self, picture: Area, mask: Area) -> Area {
        match self {
            _ if picture.is_empty() => picture,
            Self::Mask(Mask::Inside | Mask::Brightness) => picture.intersection(mask),
            _ => picture.spread(self.reach()),
        }
    }
}

/// The mean, and the most along an axis of the screen.
fn scales_of(linear: DMat2) -> (f64, f64) {
    (linear.determinant().abs().sqrt(), linear.row(0).length().max(linear.row(1).length()))
}

/// The most that effects reach together after `linear`, but for rounding.
pub(in crate::record) fn reach_of(effects: &[Effect], linear: DMat2) -> f64 {
    let (scale, longest) = scales_of(linear);
    let reach = |effect: &Effect| match *effect {
        Effect::Group | Effect::Mask(_) | Effect::Recolor(_) => 0.0,
        Effect::Blur(blur) => f64::from(blur) * 2.25 * scale,
        Effect::Shader { reach, .. } => f64::from(reach) * longest,
        Effect::Outline(outline) => f64::from(outline.width) * scale,
        Effect::DropShadow(shadow) => {
            (f64::from(shadow.blur) * 2.25 + f64::from(shadow.spread)) * scale
                + (linear * shadow.offset.as_dvec2()).abs().max_element()
        }
    };
    effects.iter().map(reach).sum()
}

#[derive(Default)]
pub(super) struct Chain(pub SmallVec<[Link; 2]>);

impl Chain {
    /// `linear` takes the node's units to pixels.
    pub fn new(effects: &[Effect], linear: DMat2, stage: &Stage) -> Self {
        let (scale, longest) = scales_of(linear);
        let most = f64::from(MAX_REACH_PX.min(stage.output.max_side / 4));
        let shrink = (most / reach_of(effects, linear)).min(1.0);
        let px = |units: f32| f64::from(units) * scale * shrink;
        let backing = |width: f32, color: Color| Backing {
            width: px(width).min(MAX_OUTLINE_PX) as f32,
            square: false,
            hollow: false,
            blur: None,
            offset: I64Vec2::ZERO,
            color,
        };
        let link = |effect: &Effect| match *effect {
            Effect::Group => None,
            Effect::Mask(mask) => Some(Link::Mask(mask)),
            Effect::Blur(blur) => Blur::new(px(blur) * 0.5).map(Link::Blur),
            Effect::Shader { material, reach } => {
                stage.store.material(material).is_ok().then(|| {
                    // Filtering reads one more.
                    Link::Shader(material, (f64::from(reach) * longest * shrink).ceil() as i64 + 1)
                })
            }
            Effect::Recolor(matrix) => Some(Link::Recolor(matrix)),
            Effect::Outline(outline) => (outline.width > 0.0).then(|| {
                Link::Backing(Backing {
                    square: outline.square,
                    hollow: true,
                    ..backing(outline.width, outline.color)
                })
            }),
            Effect::DropShadow(shadow) => Some(Link::Backing(Backing {
                blur: Blur::new(px(shadow.blur) * 0.5),
                // Whole pixels, so that a sharp shadow stays sharp.
                offset: (linear * shadow.offset.as_dvec2() * shrink).round().as_i64vec2(),
                ..backing(shadow.spread, shadow.color)
            })),
        };
        Self(effects.iter().filter_map(link).collect())
    }

    pub fn reach(&self) -> Area {
        self.0.iter().fold(Area::default(), |reach, link| reach.spread(link.reach()))
    }

    pub fn covers(&self, content: Area, mask: Area) -> Area {
        self.0.iter().fold(content, |picture, link| link.covers(picture, mask))
    }
}
