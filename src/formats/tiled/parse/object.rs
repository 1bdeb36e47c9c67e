//! Objects, and the templates that they start from.

use std::path::Path;
use std::rc::Rc;

use glam::Vec2;

use super::Loader;
use super::element::{Element, Node};
use super::field::Raw;
use super::property::properties;
use super::tileset::gid_ranges;
use crate::Color;
use crate::formats::FormatError;
use crate::formats::tiled::model::GidRanges;
use crate::formats::tiled::{Gid, HorizontalAlign, Object, Properties, Shape, Text, VerticalAlign};

impl Loader<'_> {
    /// The objects of an object layer, or with no `gids`, a tile's collision shapes.
    pub(super) fn objects(
        &mut self,
        group: &Element,
        gids: Option<&GidRanges>,
    ) -> Result<Vec<Object>, FormatError> {
        let listed = group.list("object", "objects")?;
        self.budget.take_bytes(group, listed.len().saturating_mul(size_of::<Object>()))?;
        let mut objects = Vec::with_capacity(listed.len());
        for at in &listed {
            let mut object = self.object(at, gids)?;
            if let Shape::Tile(tile) = object.shape
                && let Some(data) = self.tilesets[tile.tileset].tiles.get(&tile.id)
            {
                self.budget.take_bytes(at, data.class.len() + data.properties.bytes())?;
                object.properties.inherit(&data.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&data.class);
                }
            }
            objects.push(object);
        }
        Ok(objects)
    }

    fn object(&mut self, at: &Element, gids: Option<&GidRanges>) -> Result<Object, FormatError> {
        let template = at.path("template")?;
        let base = match &template {
            Some(file) => {
                let base = self.template(at, file)?;
                self.budget.take_bytes(at, copied_bytes(&base) + file.as_os_str().len())?;
                Object::clone(&base)
            }
            None => blank(),
        };
        let mut own = properties(at, &mut self.budget)?;
        own.inherit(&base.properties);
        Ok(Object {
            id: at.or("id", 0)?,
            name: at.or("name", base.name)?,
            class: class(at)?.unwrap_or(base.class),
            position: at.vec2("x", "y", Vec2::ZERO)?,
            size: at.vec2("width", "height", base.size)?,
            rotation: at.get("rotation")?.map_or(base.rotation, f32::to_radians),
            visible: at.or("visible", base.visible)?,
            opacity: at.or("opacity", base.opacity)?.clamp(0.0, 1.0),
            shape: shape(at, gids)?.unwrap_or(base.shape),
            template,
            properties: own,
        })
    }

    fn template(&mut self, from: &Element, file: &Path) -> Result<Rc<Object>, FormatError> {
        if let Some(known) = self.templates.get(file) {
            return Ok(known.clone());
        }
        let object = self.follow(from, file, "template", |loader, root| {
            let gids = gid_ranges(loader, root.child("tileset").as_slice())?;
            let object = root.child("object").ok_or_else(|| root.invalid("it has no object"))?;
            loader.object(&object, Some(&gids))
        })?;
        Ok(self.templates.entry(file.to_owned()).or_insert(Rc::new(object)).clone())
    }
}

fn blank() -> Object {
    Object {
        id: 0,
        name: String::new(),
        class: String::new(),
        position: Vec2::ZERO,
        size: Vec2::ZERO,
        rotation: 0.0,
        visible: true,
        opacity: 1.0,
        shape: Shape::Rectangle,
        template: None,
        properties: Properties::default(),
    }
}

/// Roughly the heap memory that each instance of a template takes.
fn copied_bytes(template: &Object) -> usize {
    let shape = match &template.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
        Shape::Text(text) => size_of::<Text>() + text.text.len() + text.font_family.len(),
        _ => 0,
    };
    template.name.len() + template.class.len() + template.properties.bytes() + shape
}

/// The class of a tile or an object, which only Tiled 1.9 calls `class`.
pub(super) fn class(at: &Element) -> Result<Option<String>, FormatError> {
    Ok(at.get("type")?.or(at.get("class")?))
}

/// `None` if the object does not say.
fn shape(at: &Element, gids: Option<&GidRanges>) -> Result<Option<Shape>, FormatError> {
    let gid = Gid(at.or("gid", 0)?);
    if let (Some(gids), number @ 1..) = (gids, gid.number()) {
        let unknown = || at.invalid(format!("tile {number} is in no tile set"));
        return Ok(Some(Shape::Tile(gids.tile(gid).ok_or_else(unknown)?)));
    }
    if let Some(text) = at.child("text") {
        return Ok(Some(Shape::Text(Box::new(self::text(&text)?))));
    }
    if let Some(points) = points(at, "polygon")? {
        return Ok(Some(Shape::Polygon(points)));
    }
    if let Some(points) = points(at, "polyline")? {
        return Ok(Some(Shape::Polyline(points)));
    }
    let marked =
        [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
    for (name, shape) in marked {
        if at.or(name, at.child(name).is_some())? {
            return Ok(Some(shape));
        }
    }
    Ok(None)
}

fn points(object: &Element, name: &str) -> Result<Option<Vec<Vec2>>, FormatError> {
    let Some(at) = object.child(name) else { return Ok(None) };
    let from_text = |point: &str| {
        let (x, y) = point.split_once(',').unwrap_or((point, ""));
        let x = at.convert("a point's x", Raw::Text(x))?;
        Ok(Some(Vec2::new(x, at.convert("a point's y", Raw::Text(y))?)))
    };
    match at.node {
        Node::Xml(_) => at.or("points", "")?.split_ascii_whitespace().map(from_text).collect(),
        Node::Json(_) => {
            let listed = object.list("point", name)?;
            listed.iter().map(|point| point.vec2("x", "y", Vec2::ZERO).map(Some)).collect()
        }
    }
}

fn text(at: &Element) -> Result<Text, FormatError> {
    Ok(Text {
        text: at.or("text", at.text().into_owned())?,
        font_family: at.or("fontfamily", "sans-serif")?.to_owned(),
        pixel_size: at.or("pixelsize", 16.0)?,
        color: at.color("color")?.unwrap_or(Color::BLACK),
        wrap: at.or("wrap", false)?,
        bold: at.or("bold", false)?,
        italic: at.or("italic", false)?,
        underline: at.or("underline", false)?,
        strikeout: at.or("strikeout", false)?,
        kerning: at.or("kerning", true)?,
        horizontal_align: at.choice(
            "halign",
            &[
                ("left", HorizontalAlign::Left),
                ("center", HorizontalAlign::Center),
                ("right", HorizontalAlign::Right),
                ("justify", HorizontalAlign::Justify),
            ],
        )?,
        vertical_align: at.choice(
            "valign",
            &[
                ("top", VerticalAlign::Top),
                ("center", VerticalAlign::Center),
                ("bottom", VerticalAlign::Bottom),
            ],
        )?,
    })
}
