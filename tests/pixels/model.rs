//! A tree described as plain data, which can become a scene or be drawn by the reference.

use tilestage::{
    BVec2, Color, Container, DAffine2, DVec2, ImageFill, Insets, NineSliceSprite, Node, NodeId,
    NodeKind, PixelSnap, RepeatFit, RepeatingSprite, Scene, Sprite, Vec2, View, dvec2, vec2,
};

use crate::canvas::{Canvas, Lens, texel};
use crate::stage::Art;

/// How a picture fills its rectangle.
#[derive(Clone, Copy, Debug)]
pub enum Look {
    Plain,
    /// `fills` are for the left, top, right and bottom edges, then the centre.
    Nine {
        slices: Insets,
        borders: Insets,
        fills: [ImageFill; 5],
        edge_fit: RepeatFit,
        center_fit: RepeatFit,
    },
    Repeat {
        fill: [ImageFill; 2],
        fit: [RepeatFit; 2],
        scale: Vec2,
        offset: DVec2,
    },
}

impl Look {
    /// A stretched nine-slice with borders of their own size.
    pub fn nine(slices: impl Into<Insets>) -> Self {
        let (slices, fills) = (slices.into(), [ImageFill::Stretch; 5]);
        Self::Nine {
            slices,
            borders: slices,
            fills,
            edge_fit: RepeatFit::Round,
            center_fit: RepeatFit::Round,
        }
    }

    /// A repeat with the default settings.
    pub fn repeat(offset: DVec2) -> Self {
        Self::Repeat {
            fill: [ImageFill::Repeat; 2],
            fit: [RepeatFit::Clip; 2],
            scale: Vec2::ONE,
            offset,
        }
    }
}

/// A node and its children. Without `art` it is a container.
#[derive(Clone, Debug)]
pub struct Item {
    pub art: Option<Art>,
    pub look: Look,
    pub size: Vec2,
    pub anchor: Vec2,
    pub flip: BVec2,
    pub position: Vec2,
    pub rotation: f32,
    pub scale: Vec2,
    pub tint: Color,
    pub snap: Option<PixelSnap>,
    pub snap_root: bool,
    pub retained: bool,
    pub children: Vec<Item>,
}

impl Item {
    pub fn group(children: impl IntoIterator<Item = Self>) -> Self {
        Self {
            art: None,
            look: Look::Plain,
            size: Vec2::ZERO,
            anchor: Vec2::ZERO,
            flip: BVec2::FALSE,
            position: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            tint: Color::WHITE,
            snap: None,
            snap_root: false,
            retained: false,
            children: children.into_iter().collect(),
        }
    }

    pub fn sprite(art: &Art) -> Self {
        Self { art: Some(art.clone()), size: art.pixels.size().as_vec2(), ..Self::group([]) }
    }

    pub fn sized(art: &Art, look: Look, width: f32, height: f32) -> Self {
        Self { look, size: vec2(width, height), ..Self::sprite(art) }
    }

    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: vec2(x, y), ..self }
    }

    pub fn snap(self, snap: PixelSnap) -> Self {
        Self { snap: Some(snap), ..self }
    }

    /// Adds it and its children to a scene.
    pub fn spawn(&self, scene: &mut Scene, parent: NodeId) -> NodeId {
        macro_rules! boxed {
            ($kind:ident, $art:ident) => {
                $kind::new($art.frame)
                    .size(self.size.x, self.size.y)
                    .anchor(self.anchor.x, self.anchor.y)
                    .flip(self.flip.x, self.flip.y)
            };
        }
        match (&self.art, self.look) {
            (None, _) => self.add(scene, parent, Container::new()),
            (Some(art), Look::Plain) => self.add(scene, parent, boxed!(Sprite, art)),
            (Some(art), Look::Nine { slices, borders, fills, edge_fit, center_fit }) => {
                let panel = boxed!(NineSliceSprite, art).slices(slices).borders(borders);
                let panel = panel.edges(ImageFill::Stretch, edge_fit).center(fills[4], center_fit);
                self.add(scene, parent, panel.each_edge(fills[0], fills[1], fills[2], fills[3]))
            }
            (Some(art), Look::Repeat { fill, fit, scale, offset }) => {
                let node = boxed!(RepeatingSprite, art).fill(fill[0], fill[1]).fit(fit[0], fit[1]);
                self.add(scene, parent, node.tile_scale(scale).offset(offset))
            }
        }
    }

    fn add<T: NodeKind>(&self, scene: &mut Scene, parent: NodeId, node: Node<T>) -> NodeId {
        let node = node.position(self.position).rotation(self.rotation).scale(self.scale);
        let mut node = node.tint(self.tint).snap_root(self.snap_root).retained(self.retained);
        if let Some(snap) = self.snap {
            node = node.snap(snap);
        }
        let node = scene.add(parent, node).unwrap().any();
        for child in &self.children {
            child.spawn(scene, node);
        }
        node
    }

    /// What a view of it must show.
    pub fn reference(&self, view: View) -> Canvas {
        let mut canvas = Canvas::new(view.viewport);
        self.paint(&mut canvas, Lens::of(view), DAffine2::IDENTITY, PixelSnap::None, Color::WHITE);
        canvas
    }

    fn paint(&self, canvas: &mut Canvas, lens: Lens, parent: DAffine2, snap: PixelSnap, t: Color) {
        let (scale, position) = (self.scale.as_dvec2(), self.position.as_dvec2());
        let world_from_local =
            parent * DAffine2::from_scale_angle_translation(scale, self.rotation.into(), position);
        let (snap, origin) = (self.snap.unwrap_or(snap), world_from_local.translation);
        let own = self.tint;
        let tint = Color { r: t.r * own.r, g: t.g * own.g, b: t.b * own.b, a: t.a * own.a };
        let is_root = self.snap_root || (snap == PixelSnap::Position && self.art.is_some());
        let lens = if is_root { lens.rooted_at(origin) } else { lens };

        if let Some(art) = &self.art {
            let (size, corner) = (self.size.as_dvec2(), -(self.size * self.anchor).as_dvec2());
            let local_from_unit = DAffine2::from_translation(corner) * DAffine2::from_scale(size);
            let flipped = |u: f64, v: f64| {
                [if self.flip.x { 1.0 - u } else { u }, if self.flip.y { 1.0 - v } else { v }]
            };
            let world_from_unit = world_from_local * local_from_unit;
            let quad = lens.place(world_from_unit, origin, snap);
            let inner_edge = |unit: DVec2| {
                if snap != PixelSnap::Geometry || !lens.aligns(world_from_unit) {
                    return unit;
                }
                let point = world_from_unit.transform_point2(flipped(unit.x, unit.y).into());
                let unit = quad.inverse().transform_point2(lens.snapped(point));
                flipped(unit.x, unit.y).into()
            };
            let source = self.look.source(art.pixels.size().as_dvec2(), size, inner_edge);
            canvas.fill(quad, tint, |u, v| {
                let [x, y] = source(flipped(u, v));
                texel(&art.pixels, x, y)
            });
        }
        for child in &self.children {
            child.paint(canvas, lens, world_from_local, snap, tint);
        }
    }
}

impl Look {
    /// From a point of the unit square to a point of the picture, in texels.
    fn source(
        self,
        texels: DVec2,
        size: DVec2,
        inner_edge: impl Fn(DVec2) -> DVec2,
    ) -> Box<dyn Fn([f64; 2]) -> [f64; 2]> {
        match self {
            Self::Plain => Box::new(move |[u, v]| [u * texels.x, v * texels.y]),
            Self::Repeat { fill, fit, scale, offset } => {
                let periods = size / (texels * scale.as_dvec2());
                let phase = offset / texels;
                Box::new(move |unit| {
                    [0, 1].map(|i| texels[i] * wrap(fill[i], fit[i], periods[i], unit[i], phase[i]))
                })
            }
            Self::Nine { slices, borders, fills, edge_fit, center_fit } => {
                let ends = |insets: Insets| {
                    let [left, top, right, bottom] = insets.to_array().map(f64::from);
                    [dvec2(left, top), dvec2(right, bottom)]
                };
                let shrink = (size / borders.sum().as_dvec2()).min_element().min(1.0);
                let (slices, borders) = (ends(slices), ends(borders).map(|end| end * shrink));
                let (middle, source) =
                    (size - borders[0] - borders[1], texels - slices[0] - slices[1]);
                let cuts = [borders[0] / size, 1.0 - borders[1] / size].map(inner_edge);
                Box::new(move |unit| {
                    let part = [0, 1].map(|i| cuts.iter().filter(|cut| unit[i] >= cut[i]).count());
                    [0, 1].map(|i| match part[i] {
                        0 => unit[i] / cuts[0][i] * slices[0][i],
                        2 => texels[i] - (1.0 - unit[i]) / (1.0 - cuts[1][i]) * slices[1][i],
                        _ => {
                            let (other, end) = (1 - i, part[1 - i] / 2);
                            let (fill, fit) = match part[other] {
                                1 => (fills[4], center_fit),
                                _ => (fills[other + 2 * end], edge_fit),
                            };
                            let period = source[i] * borders[end][other] / slices[end][other];
                            let along = (unit[i] - cuts[0][i]) / (cuts[1][i] - cuts[0][i]);
                            slices[0][i]
                                + source[i] * wrap(fill, fit, middle[i] / period, along, 0.0)
                        }
                    })
                })
            }
        }
    }
}

/// How far through its source a point is, that is `along` a length with room for `periods`.
fn wrap(fill: ImageFill, fit: RepeatFit, periods: f64, along: f64, phase: f64) -> f64 {
    let count = match (fill, fit) {
        (ImageFill::Stretch, _) => 1.0,
        (_, RepeatFit::Round) => periods.round().max(1.0),
        (_, RepeatFit::Clip) => periods,
    };
    let at = along * count + phase;
    let mirrored = fill == ImageFill::Mirror && at.rem_euclid(2.0) >= 1.0;
    if mirrored { 1.0 - at.rem_euclid(1.0) } else { at.rem_euclid(1.0) }
}
