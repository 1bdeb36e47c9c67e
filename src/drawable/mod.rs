//! The kinds of node: what each is, and the quads it becomes.

mod batch;
mod blend;
mod clip;
mod container;
mod effects;
mod light;
pub(crate) mod mesh;
mod nine_slice;
mod node;
mod picking;
mod quad;
mod repeating;
pub(crate) mod shape;
mod sprite;
#[cfg(feature = "text")]
pub(crate) mod text;
pub(crate) mod tile;
mod values;

pub(crate) use batch::Refill;
pub use batch::{BatchItem, Placements, SpriteBatch};
pub use blend::{Blend, DepthMode};
pub use clip::{Audience, Clip};
pub use container::{Container, CustomDraw, RetainedContainer};
pub(crate) use effects::Effects;
pub use effects::{ColorMatrix, Effect, Mask, Outline};
pub use light::{Light, LightKind};
pub use mesh::{Geometry, Mesh, MeshOutline, Triangles};
pub use nine_slice::NineSliceSprite;
pub(crate) use node::Props;
pub use node::{Footprint, Node, Parallax, Sort};
pub use picking::{HitArea, Picking};
pub(crate) use quad::{Pattern, Quad};
pub use repeating::{ImageFill, RepeatFit, RepeatingSprite};
pub use shape::{Border, Cap, Form, Gradient, Paint, Shadow, Shape};
pub use sprite::Sprite;
#[cfg(feature = "text")]
use text::Text;
pub use tile::{Axis, Grid, Parity, RenderOrder, Tile, TileLayer, TileRect};
pub(crate) use values::Values;

use crate::assets::{FrameData, Store};
use crate::{Frame, FrameDesc, Result};

/// A kind of node: one of the types that [`Scene::add`](crate::Scene::add) takes.
#[allow(private_bounds, reason = "the trait is sealed")]
pub trait NodeKind: Stored + Drawable {}

/// How a kind goes in and out of [`Kind`].
pub(crate) trait Stored: Sized + 'static {
    const NAME: &'static str;
    fn into_kind(self) -> Kind;
    fn from_kind(kind: &Kind) -> Option<&Self>;
    fn from_kind_mut(kind: &mut Kind) -> Option<&mut Self>;
}

/// What the scene and the recorder need to know of a kind.
pub(crate) trait Drawable {
    /// The frame that it shows.
    fn shown(&self) -> Option<Frame> {
        None
    }

    /// Works out what it keeps besides its values, once those are checked. The assets are not locked.
    #[inline]
    fn prepare(&mut self, _assets: &crate::Assets) -> Result<()> {
        Ok(())
    }

    /// Checks its values, against its frame if that is known.
    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        Ok(())
    }

    /// Checks its handles to assets other than its frame.
    fn check_assets(&self, _store: &Store) -> Result<()> {
        Ok(())
    }

    /// The one quad that it is, for kinds that are one.
    fn quad(&self, _frame: Option<&FrameDesc>) -> Option<Quad> {
        None
    }

    /// Whether a point within its bounds is on it, for kinds that show no frame.
    fn contains(&self, _point: glam::Vec2) -> bool {
        true
    }

    /// What it covers in its own space, children aside.
    fn bounds(&self, store: &Store) -> crate::Rect {
        let quad = self.quad(frame_data(store, self.shown()).map(|data| &data.desc));
        quad.map_or(crate::Rect::EMPTY, |quad| quad.rect())
    }
}

/// A frame's data, unless it has been freed.
#[inline]
pub(crate) fn frame_data(store: &Store, frame: Option<Frame>) -> Option<&FrameData> {
    store.frames.get(frame?.0.key)
}

/// Lists the kinds. Large ones are boxed, so that a plain sprite's node stays small.
macro_rules! kinds {
    ($($(#[$cfg:meta])* $name:ident($stored:ty),)*) => {
        #[derive(Clone)]
        pub(crate) enum Kind {
            $($(#[$cfg])* $name($stored),)*
        }

        impl Kind {
            #[inline]
            pub fn drawable(&self) -> &dyn Drawable {
                match self {
                    $($(#[$cfg])* Self::$name(value) => { let value: &$name = value; value })*
                }
            }

            pub fn name(&self) -> &'static str {
                match self {
                    $($(#[$cfg])* Self::$name(_) => $name::NAME,)*
                }
            }
        }

        $($(#[$cfg])* impl NodeKind for $name {}

        $(#[$cfg])*
        impl Stored for $name {
            const NAME: &'static str = stringify!($name);

            #[inline]
            fn into_kind(self) -> Kind {
                Kind::$name(self.into())
            }

            #[inline]
            fn from_kind(kind: &Kind) -> Option<&Self> {
                if let Kind::$name(value) = kind { Some(value) } else { None }
            }

            #[inline]
            fn from_kind_mut(kind: &mut Kind) -> Option<&mut Self> {
                if let Kind::$name(value) = kind { Some(value) } else { None }
            }
        })*
    };
}

kinds! {
    Container(Container),
    RetainedContainer(RetainedContainer),
    Sprite(Sprite),
    NineSliceSprite(Box<NineSliceSprite>),
    RepeatingSprite(Box<RepeatingSprite>),
    SpriteBatch(Box<SpriteBatch>),
    TileLayer(Box<TileLayer>),
    CustomDraw(CustomDraw),
    Shape(Box<Shape>),
    Mesh(Box<Mesh>),
    Light(Box<Light>),
    #[cfg(feature = "text")]
    Text(Box<Text>),
}

impl Kind {
    /// Whether the recorder keeps more for it than one record.
    #[inline]
    pub fn has_header(&self) -> bool {
        self.is_text() || matches!(self, Self::Shape(_) | Self::Mesh(_) | Self::Light(_))
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        #[cfg(feature = "text")]
        return matches!(self, Self::Text(_));
        #[cfg(not(feature = "text"))]
        false
    }
}
