//! Closed paths, drawn as polygons in Tiled.

use tilestage::Vec2;
use tilestage::formats::tiled::{Object, Shape};

pub struct Route {
    /// The first is also the last.
    points: Vec<Vec2>,
    length: f32,
}

impl Route {
    /// `None` unless the object is a polygon.
    pub fn of(object: &Object) -> Option<Self> {
        let Shape::Polygon(corners) = &object.shape else { return None };
        let closed = corners.iter().chain(corners.first());
        let points: Vec<_> = closed.map(|&corner| object.position + corner).collect();
        let length = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        Some(Self { points, length })
    }

    /// The place and heading after `distance`, round and round.
    pub fn at(&self, distance: f32) -> (Vec2, Vec2) {
        let mut left = distance.rem_euclid(self.length);
        for leg in self.points.windows(2) {
            let (heading, length) = (leg[1] - leg[0]).normalize_and_length();
            if left < length {
                return (leg[0] + heading * left, heading);
            }
            left -= length;
        }
        (self.points.first().copied().unwrap_or_default(), Vec2::Y)
    }
}
