//! A retained 2D renderer on wgpu for UI- and tilemap-heavy games.

mod assets;
mod color;
mod drawable;
mod error;
#[cfg(any(feature = "atlas", feature = "bmfont", feature = "tiled", feature = "ldtk"))]
pub mod formats;
mod gpu;
mod id;
mod layout;
mod math;
mod pool;
mod record;
mod scene;
mod snap;
mod view;

pub use assets::{
    Assets, Filter, Frame, FrameDesc, Image, MAX_IMAGE_SIDE, Pixels, Preset, Sampling, SheetGrid,
    TileDesc, TileSet,
};
#[cfg(feature = "text")]
pub use assets::{BitmapFont, BitmapGlyph, Font, FontEdges};
pub use color::Color;
#[cfg(feature = "text")]
pub use drawable::text::{
    Align, Span, Text, TextLayout, TextLine, TextOutline, TextShadow, TextStyle,
};
pub use drawable::{
    Audience, Axis, BatchItem, Clip, Container, CustomDraw, Fill, Fit, Footprint, Grid, HitArea,
    NineSliceSprite, Node, NodeKind, Parallax, Parity, Picking, Placements, RenderOrder,
    RepeatingSprite, RetainedContainer, Sort, Sprite, SpriteBatch, Tile, TileLayer, TileRect,
};
pub use error::{Error, Result};
pub use glam::{
    self, Affine2, BVec2, DAffine2, DVec2, IVec2, UVec2, Vec2, dvec2, ivec2, uvec2, vec2,
};
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub use gpu::window::{Input, Tick, Waker, Window};
pub use gpu::{Alpha, DrawInfo, Gpu, Offscreen, PreparedFrame, Renderer, Target};
pub use id::{AnyNode, Handle, NodeId};
pub use math::{Insets, PixelRect, Rect};
pub use record::{
    Barrier, Hit, Instruction, InstructionSet, NextFrame, Reason, Record, Recordability, Recorder,
    Stats,
};
pub use scene::{NodeMut, NodeRef, Scene, SpriteData};
pub use snap::PixelSnap;
pub use view::View;
pub use wgpu;
#[cfg(feature = "window")]
pub use winit;
