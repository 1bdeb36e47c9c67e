//! A retained 2D renderer on wgpu for UI- and tilemap-heavy games.

mod color;
#[cfg(any(feature = "atlas", feature = "tiled", feature = "ldtk"))]
pub mod formats;
mod math;

pub use color::Color;
pub use glam::{self, Affine2, DVec2, IVec2, UVec2, Vec2, dvec2, ivec2, uvec2, vec2};
pub use math::{Insets, PixelRect, Rect};
