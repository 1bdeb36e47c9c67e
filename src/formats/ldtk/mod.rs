//! Projects of the LDtk level editor, from version 0.5 on.
//!
//! A [`Project`] is the file as plain data: worlds hold levels, levels hold layers, and layers
//! hold tiles, IntGrid values or entities. Definitions are shared by `Arc`, so a [`Level`] is
//! complete without its project. [`Level::spawn`] and [`World::spawn`] make nodes from them.

mod allowance;
mod definitions;
mod field;
mod load;
mod model;
mod raw;
mod spawn;

pub use definitions::{
    EntityDefinition, Enum, EnumValue, IntGridValue, LayerDefinition, LayerKind, SheetRect,
    TileRenderMode, TileSheet,
};
pub use field::{EntityRef, FieldValue, Fields};
pub use model::{
    BackgroundImage, Entity, Layer, Level, Neighbour, PlacedTile, Project, World, WorldLayout,
};
pub use spawn::SpawnOptions;
