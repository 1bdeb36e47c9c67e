//! Objects: shapes, texts and freely placed tiles.

use std::path::PathBuf;

use glam::Vec2;

use super::{Properties, Tile};
use crate::Color;

/// An object of an object layer, or one of a tile's collision shapes.
///
/// What it does not set itself comes from its template. A tile object then takes its class and
/// further properties from its tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Unique in the map, or 0 in an old file.
    pub id: u32,
    /// Its name, or an empty string.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// As stored. On isometric and oblique maps, that is along the grid's axes.
    pub position: Vec2,
    /// Width and height. Where a tile object has 0, its tile's size applies.
    pub size: Vec2,
    /// Clockwise about `position`, in radians.
    pub rotation: f32,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What it is.
    pub shape: Shape,
    /// The file of its template.
    pub template: Option<PathBuf>,
    /// Custom properties.
    pub properties: Properties,
}

/// What an [`Object`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box with its top left at the object's position.
    Rectangle,
    /// An ellipse that fills that box.
    Ellipse,
    /// That box with its shorter sides fully rounded.
    Capsule,
    /// Just the position.
    Point,
    /// A closed outline, relative to the position.
    Polygon(Vec<Vec2>),
    /// An open line, relative to the position.
    Polyline(Vec<Vec2>),
    /// Text laid out in the box.
    Text(Box<Text>),
    /// A tile stretched to the object's size, aligned as its tile set says.
    Tile(Tile),
}

/// The content and style of a text object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// The name of the font family.
    pub font_family: String,
    /// The font size in pixels.
    pub pixel_size: f32,
    /// The colour of the glyphs.
    pub color: Color,
    /// Whether lines break at the object's width.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck through.
    pub strikeout: bool,
    /// Whether pairs of glyphs are kerned.
    pub kerning: bool,
    /// Where lines sit between the box's sides.
    pub horizontal_align: HorizontalAlign,
    /// Where the text sits between the box's top and bottom.
    pub vertical_align: VerticalAlign,
}

/// Where the lines of a [`Text`] sit between the sides of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HorizontalAlign {
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// Stretched to both sides.
    Justify,
}

/// Where a [`Text`] sits between the top and bottom of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerticalAlign {
    /// At the top.
    Top,
    /// In the middle.
    Center,
    /// At the bottom.
    Bottom,
}
