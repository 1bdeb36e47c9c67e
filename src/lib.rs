//! A retained 2D renderer on wgpu for UI- and tilemap-heavy games.
//!
//! A scene is recorded once and kept on the GPU. A frame then costs what changed and what is
//! visible, and moving the camera uploads only the camera.
//!
//! ```
//! use tilestage::{Assets, Gpu, Offscreen, Pixels, Renderer, Scene, Sprite, Target, View};
//!
//! let assets = Assets::new();
//! let image = assets.add_image(Pixels::filled(16, 16, [255; 4]))?;
//! let mut scene = Scene::new(&assets);
//! scene.add(scene.root(), Sprite::new(image).at(64.0, 32.0))?;
//!
//! let gpu = Gpu::headless()?;
//! let mut renderer = Renderer::new(&gpu);
//! let offscreen = Offscreen::new(&gpu, (640, 360), Target::default())?;
//! let view = View::of(scene.root(), offscreen.size());
//! offscreen.draw(&mut renderer, &mut scene, &[view])?;
//!
//! offscreen.draw(&mut renderer, &mut scene, &[view.zoomed(2.0)])?;
//! assert_eq!(renderer.stats().recordings, 0);
//! # Ok::<(), tilestage::Error>(())
//! ```
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Load images, tile sets and fonts | [`Assets`], with a [`Preset`] |
//! | Build and edit a tree of nodes | [`Scene`], [`Node`], [`NodeMut`] |
//! | Show images | [`Sprite`], [`NineSliceSprite`], [`RepeatingSprite`], [`SpriteBatch`] |
//! | Show a map | [`TileLayer`], or the importers in `formats` |
//! | Show text and shapes | `Text`, [`Shape`] |
//! | Show triangles, and light things | [`Mesh`], [`Light`] |
//! | Animate | [`AnimationDesc`], [`NodeMut::set_time_scale`] |
//! | Shade, blend and filter | [`Material`], [`Blend`], [`Effect`] |
//! | Move much at once, cheaply | [`RetainedContainer`] |
//! | Order, snap and clip | [`Sort`], [`PixelSnap`], [`Clip`] |
//! | Set a camera | [`View`], [`Follow`] |
//! | Find what is under the cursor | [`Renderer::pick`] |
//! | Draw | `Window`, [`Offscreen`], or [`Renderer::prepare`] for a pass of your own |
//! | Test what a frame costs, with no GPU | [`Recorder`], [`Scene::recordability`] |
//! | See why a frame is slow | [`Stats`], [`debug`] |
//!
//! The manual is in the repository's `docs` folder.
//!
//! # Conventions
//!
//! X points right, y points down, and angles are clockwise radians. Scenes are in units, and a unit
//! covers `zoom * scale_factor` physical pixels. Colours are sRGB with straight alpha. A call that
//! fails returns an [`Error`] and changes nothing.
//!
//! # Features
//!
//! All but `cli` and `jspi` are on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `images` | Decoding image files, and saving PNG |
//! | `atlas` | TexturePacker, Aseprite and Starling sprite sheets |
//! | `tiled`, `ldtk` | Those editors' maps |
//! | `text` | `Text` nodes, TTF and OTF fonts, and a default font |
//! | `bmfont` | BMFont files, distance fields included |
//! | `window` | `Window`, on winit |
//! | `jspi` | In a browser, the calls that block, such as `Offscreen::read` |
//! | `cli` | The `tilestage` program |

mod assets;
#[cfg(target_arch = "wasm32")]
mod browser;
mod camera;
mod clock;
mod color;
pub mod debug;
mod drawable;
mod error;
#[cfg(any(feature = "atlas", feature = "bmfont", feature = "tiled", feature = "ldtk"))]
pub mod formats;
mod gpu;
mod id;
mod launch;
mod layout;
#[cfg(doctest)]
mod manual;
mod math;
mod pool;
mod projection;
mod record;
mod scene;
mod snap;
mod view;
mod wgsl;
#[cfg(feature = "window")]
mod window;

pub use assets::{
    AnimationDesc, Assets, Direction, Frame, FrameDesc, Image, MAX_IMAGE_SIDE, Material, Pixels,
    Preset, Sampling, SheetGrid, TextureFilter, TileDesc, TileSet, Uniform,
};
#[cfg(feature = "text")]
pub use assets::{BitmapFont, BitmapGlyph, Font, FontEdges};
pub use camera::{Follow, LowResolution};
pub use color::Color;
#[cfg(feature = "text")]
pub use drawable::text::{
    Align, Span, Text, TextLayout, TextLine, TextOutline, TextShadow, TextStyle,
};
pub use drawable::{
    Audience, Axis, BatchItem, Blend, Clip, Container, CustomDraw, DepthMode, Footprint, Grid,
    HitArea, ImageFill, NineSliceSprite, Node, NodeKind, Parallax, Parity, Picking, Placements,
    RenderOrder, RepeatFit, RepeatingSprite, RetainedContainer, Sort, Sprite, SpriteBatch, Tile,
    TileLayer, TileRect,
};
pub use drawable::{Border, Cap, Form, Gradient, Paint, Shadow, Shape};
pub use drawable::{ColorMatrix, Effect, Mask, Outline};
pub use drawable::{Geometry, Light, LightKind, Mesh, MeshOutline, Triangles};
pub use error::{Error, Result};
pub use glam::{
    self, Affine2, BVec2, DAffine2, DVec2, IVec2, Mat4, UVec2, Vec2, Vec3, Vec4, dvec2, ivec2,
    uvec2, vec2, vec3, vec4,
};
pub use gpu::{Alpha, DrawInfo, Gpu, Offscreen, PreparedFrame, Renderer, Target};
pub use id::{AnyNode, Handle, NodeId};
pub use launch::launch;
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
pub use window::{FreeCamera, Input, Tick, Waker, Window};
#[cfg(feature = "window")]
pub use winit;
