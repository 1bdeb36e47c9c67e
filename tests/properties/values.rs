//! Random values that `f32` holds exactly: eighths, powers of two and quarter turns.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Affine2, Audience, BatchItem, Clip, Color, Footprint, Form, Gradient, HitArea, ImageFill,
    Paint, Parallax, Picking, PixelRect, PixelSnap, Pixels, Rect, RepeatFit, Shadow, Tile,
    TileRect, Vec2, vec2,
};

use crate::gpu::Random;

impl Random {
    /// A point near the origin. Many lie on a coarse grid, so that sorts have ties.
    pub fn point(&mut self) -> Vec2 {
        let point = self.within(20);
        if self.one_in(3) { (point / 8.0).round() * 8.0 } else { point }
    }

    pub fn within(&mut self, reach: i32) -> Vec2 {
        vec2(self.eighths(-reach..reach), self.eighths(-reach..reach))
    }

    pub fn size(&mut self) -> Vec2 {
        vec2(self.int(0..24) as f32, self.int(1..24) as f32)
    }

    pub fn anchor(&mut self) -> Vec2 {
        vec2(self.pick(&[0.0, 0.5, 1.0, 0.25]), self.pick(&[0.0, 0.5, 1.0, -1.0]))
    }

    pub fn turn(&mut self) -> f32 {
        self.int(0..4) as f32 * FRAC_PI_2
    }

    pub fn scale(&mut self) -> Vec2 {
        vec2(self.pick(&[1.0, 1.0, 2.0, 0.5, -1.0]), self.pick(&[1.0, 1.0, 2.0, 0.5, -1.0]))
    }

    pub fn color(&mut self) -> Color {
        let [r, g, b, _] = self.rgba().map(|channel| channel | 128);
        let tint = Color::rgba8(r, g, b, self.pick(&[255, 255, 255, 160]));
        if self.one_in(4) { Color::WHITE } else { tint }
    }

    pub fn snap(&mut self) -> PixelSnap {
        self.pick(&[PixelSnap::None, PixelSnap::Position, PixelSnap::Geometry])
    }

    pub fn fill(&mut self) -> ImageFill {
        self.pick(&[ImageFill::Stretch, ImageFill::Repeat, ImageFill::Mirror])
    }

    pub fn fit(&mut self) -> RepeatFit {
        self.pick(&[RepeatFit::Round, RepeatFit::Clip])
    }

    /// One so shallow that it is cut into the fewest strips.
    pub fn footprint(&mut self) -> Footprint {
        Footprint { left: vec2(0.0, self.eighths(-8..8)), right: vec2(8.0, self.eighths(-8..8)) }
    }

    pub fn parallax(&mut self) -> Parallax {
        let factor = vec2(self.pick(&[0.0, 0.5, 2.0]), self.pick(&[0.5, 1.0]));
        Parallax { factor, origin: self.point() }
    }

    pub fn clip(&mut self) -> Clip {
        let (corner, size) = (self.within(8) - 8.0, self.size() * 2.0);
        Clip::new(corner.x, corner.y, size.x, size.y).rounded(self.pick(&[0.0, 0.0, 4.0]))
    }

    pub fn audience(&mut self) -> Audience {
        self.pick(&[Audience::ALL, Audience::layers(1), Audience::zoom(0.75..1.5)])
    }

    pub fn picking(&mut self) -> Picking {
        use Picking as P;
        self.pick(&[P::NORMAL, P::IGNORE, P::IGNORE_SELF, P::BLOCK, P::GROUP, P::OPAQUE])
    }

    pub fn hit_area(&mut self) -> HitArea {
        let corner = self.within(8);
        let rect = Rect::from_corners(corner, corner + self.size());
        match self.below(3) {
            0 => HitArea::Rect(rect),
            1 => HitArea::Ellipse(rect),
            _ => HitArea::Polygon(self.many(4, Self::point).into()),
        }
    }

    pub fn words(&mut self) -> &'static str {
        self.pick(&["", " ", "W", "Hi", "12 / 40", "Two\nlines", "Some words to wrap"])
    }

    pub fn form(&mut self) -> Form {
        let (radius, start, sweep) = (self.eighths(1..12), self.turn(), self.turn() + FRAC_PI_2);
        match self.below(8) {
            0 => Form::Ellipse(self.size()),
            1 => Form::Arc { radius, start, sweep },
            2 => Form::Pie { radius, start, sweep },
            3 => Form::Polyline(self.path().into()),
            4 => Form::Polygon(self.path().into()),
            _ => Form::Rect(self.size()),
        }
    }

    /// The longest is cut into several records.
    pub fn path(&mut self) -> Vec<Vec2> {
        let count = self.pick(&[3, 5, 40]);
        self.many(count, |random| random.within(20))
    }

    pub fn paint(&mut self) -> Paint {
        let (top, bottom) = (self.color(), self.color());
        if self.one_in(3) { Gradient::vertical(top, bottom).into() } else { top.into() }
    }

    pub fn shadow(&mut self) -> Shadow {
        Shadow::new(self.within(6), self.pick(&[0.0, 4.0]), self.color())
    }

    /// A part of a frame of at least 4 x 4.
    pub fn region(&mut self) -> PixelRect {
        PixelRect::new(self.pick(&[0, 1, 2]), self.pick(&[0, 2]), self.pick(&[1, 2]), 2)
    }

    pub fn transform(&mut self) -> Affine2 {
        let across = self.pick(&[Vec2::X, Vec2::X, Vec2::Y, Vec2::NEG_X * 2.0]);
        Affine2::from_cols(across, across.perp(), self.point())
    }

    pub fn item(&mut self) -> BatchItem {
        let (size, source) = (self.maybe(Self::size), self.maybe(Self::region));
        BatchItem { transform: self.transform(), size, source, color: self.color() }
    }

    pub fn tile(&mut self) -> Tile {
        let tile = Tile::of_set(self.pick(&[0, 0, 0, 1]), self.below(4) as u32);
        let tile = tile.flipped(self.one_in(3), self.one_in(3));
        self.pick(&[tile, tile, tile, tile.diagonal(), Tile::EMPTY])
    }

    /// A few cells about the origin, where four chunks meet.
    pub fn area(&mut self) -> TileRect {
        let size = (self.int(1..7) as u32, self.int(1..7) as u32);
        TileRect::new(self.int(-5..2), self.int(-5..2), size.0, size.1)
    }

    /// Noise with a few holes, and now and then with translucent texels.
    pub fn pixels(&mut self, width: u32, height: u32) -> Pixels {
        let hole = self.pick(&[0, 0, 0, 128]);
        Pixels::from_fn(width, height, |_, _| {
            let [r, g, b, _] = self.rgba();
            [r, g, b, if self.one_in(8) { hole } else { 255 }]
        })
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(2).then(|| make(self))
    }

    pub fn many<T>(&mut self, count: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| make(self)).collect()
    }
}
