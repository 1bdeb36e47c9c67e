//! What a Tiled file says, with defaults filled in and references followed.

mod layer;
mod map;
mod object;
mod property;
mod tileset;
mod world;

pub use layer::{Chunk, DrawOrder, ImageLayer, Layer, LayerKind, ObjectLayer, TileLayer};
pub(crate) use map::GidRanges;
pub use map::{
    Flips, Gid, Map, Orientation, RenderOrder, Stagger, StaggerAxis, StaggerIndex, Tile,
};
pub use object::{HorizontalAlign, Object, Shape, Text, VerticalAlign};
pub use property::{Properties, Property, Value};
pub use tileset::{
    FillMode, Frame, Image, ImageSource, RenderSize, TileData, Tileset, WangColor, WangKind,
    WangSet,
};
pub use world::{MapOrWorld, World, WorldMap};
