//! One view of an XML element and a JSON object, so that one piece of code reads both.
//!
//! An element knows the elements around it, so every error names its place.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use glam::Vec2;

use super::field::{self, Field, Raw};
use super::json::Json;
use super::limits::{MAX_LIST, check_list};
use crate::Color;
use crate::formats::reader::resolve;
use crate::formats::xml::parse_xml;
use crate::formats::{Cause, FormatError};

/// Parses `text` as XML or JSON, by its first character, and hands its root to `read`.
pub(super) fn with_root<T>(
    file: &Path,
    text: &str,
    read: impl FnOnce(&Element) -> Result<T, FormatError>,
) -> Result<T, FormatError> {
    let root = |node| Element { node, file, label: "", parent: None };
    match text.trim_start().bytes().next() {
        Some(b'<') => read(&root(Node::Xml(parse_xml(file, text)?.root_element()))),
        Some(b'{') => {
            let tree = Json::parse(file, text)?;
            read(&Element { node: Node::Json(&tree), file, label: "", parent: None })
        }
        Some(_) => Err(FormatError::new(file, Cause::Syntax("it is neither XML nor JSON".into()))),
        None => Err(FormatError::new(file, Cause::Syntax("it is empty".into()))),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Json<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub node: Node<'a>,
    pub file: &'a Path,
    /// What errors call it.
    label: &'a str,
    parent: Option<&'a Element<'a>>,
}

impl<'a> Element<'a> {
    /// The XML tag, or the JSON `type`.
    pub fn kind(&self) -> &'a str {
        match self.node {
            Node::Xml(node) => node.tag_name().name(),
            Node::Json(_) => self.raw("type").and_then(Field::read).unwrap_or(""),
        }
    }

    /// Picks a name by syntax.
    pub fn spelled<T>(&self, xml: T, json: T) -> T {
        if matches!(self.node, Node::Xml(_)) { xml } else { json }
    }

    /// The member of that name, if this is JSON.
    pub fn json(&self, key: &str) -> Option<&'a Json<'a>> {
        if let Node::Json(json) = self.node { json.get(key) } else { None }
    }

    pub fn raw(&self, name: &str) -> Option<Raw<'a>> {
        match self.node {
            Node::Xml(node) => node.attribute(name).map(Raw::Text),
            Node::Json(json) => json.get(name).map(Raw::from),
        }
    }

    /// A field that may be absent. An empty one counts as absent.
    pub fn get<T: Field<'a>>(&self, name: &str) -> Result<Option<T>, FormatError> {
        match self.raw(name) {
            None | Some(Raw::Text("")) => Ok(None),
            Some(raw) => self.convert(name, raw).map(Some),
        }
    }

    pub fn convert<T: Field<'a>>(&self, name: &str, raw: Raw<'a>) -> Result<T, FormatError> {
        T::read(raw)
            .ok_or_else(|| self.invalid(format!("{name} is {raw}, but should be {}", T::EXPECTED)))
    }

    pub fn or<T: Field<'a>>(&self, name: &str, default: T) -> Result<T, FormatError> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    pub fn required<T: Field<'a>>(&self, name: &str) -> Result<T, FormatError> {
        self.get(name)?.ok_or_else(|| self.invalid(format!("{name} is missing")))
    }

    pub fn string(&self, name: &str) -> Result<String, FormatError> {
        self.or(name, String::new())
    }

    /// Two fields as a vector.
    pub fn pair<T, V>(&self, x: &str, y: &str, default: V) -> Result<V, FormatError>
    where
        T: Field<'a>,
        V: From<[T; 2]> + Into<[T; 2]>,
    {
        let [default_x, default_y] = default.into();
        Ok([self.or(x, default_x)?, self.or(y, default_y)?].into())
    }

    pub fn vec2(&self, x: &str, y: &str, default: Vec2) -> Result<Vec2, FormatError> {
        self.pair::<f32, _>(x, y, default)
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, FormatError> {
        Ok(self.get(name)?.and_then(field::color))
    }

    pub fn path(&self, name: &str) -> Result<Option<PathBuf>, FormatError> {
        Ok(self.get(name)?.map(|reference| resolve(self.file, reference)))
    }

    /// One of some keywords. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, FormatError> {
        let word = self.or(name, choices[0].0)?;
        let found = choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(own, _)| own).collect();
            let (word, words) = (Raw::Text(word), words.join(", "));
            self.invalid(format!("{name} is {word}, but should be one of {words}"))
        })
    }

    /// The text inside an XML element. Comments may cut it into pieces.
    pub fn text(&self) -> Cow<'a, str> {
        let Node::Xml(node) = self.node else { return "".into() };
        let mut text = Cow::Borrowed("");
        for piece in node.children().filter(|child| child.is_text()) {
            text += piece.text().unwrap_or("");
        }
        text
    }

    pub fn wrap<'s>(&'s self, label: &'s str, node: Node<'s>) -> Element<'s> {
        Element { node, file: self.file, label, parent: Some(self) }
    }

    /// The first XML child with that tag, or the JSON member of that name.
    pub fn child<'s>(&'s self, name: &'s str) -> Option<Element<'s>> {
        let node = match self.node {
            Node::Xml(node) => Node::Xml(node.children().find(|own| own.has_tag_name(name))?),
            Node::Json(json) => Node::Json(json.get(name)?),
        };
        Some(self.wrap(name, node))
    }

    /// The XML children with the tag `tag`, or the items of the JSON array `key`.
    pub fn list<'s>(&'s self, tag: &'s str, key: &str) -> Result<Vec<Element<'s>>, FormatError> {
        match self.node {
            Node::Xml(node) => self.xml_list(node, &[tag]),
            Node::Json(_) => self.json_list(tag, key),
        }
    }

    /// Like [`list`](Self::list), where XML has an element `key` around the children.
    pub fn wrapped_list<'s>(
        &'s self,
        tag: &'s str,
        key: &'s str,
    ) -> Result<Vec<Element<'s>>, FormatError> {
        match self.child(key).map(|wrapper| wrapper.node) {
            Some(Node::Xml(wrapper)) => self.xml_list(wrapper, &[tag]),
            _ => self.json_list(tag, key),
        }
    }

    pub fn xml_list<'s>(
        &'s self,
        node: roxmltree::Node<'s, 's>,
        tags: &[&str],
    ) -> Result<Vec<Element<'s>>, FormatError> {
        let wanted = node.children().filter(|child| tags.contains(&child.tag_name().name()));
        let wanted = wanted.map(|child| self.wrap(child.tag_name().name(), Node::Xml(child)));
        let listed: Vec<_> = wanted.take(MAX_LIST + 1).collect();
        check_list(self, listed.len()).map(|()| listed)
    }

    fn json_list<'s>(&'s self, label: &'s str, key: &str) -> Result<Vec<Element<'s>>, FormatError> {
        match self.json(key) {
            None => Ok(Vec::new()),
            Some(Json::Array(items)) if items.iter().all(|own| matches!(own, Json::Object(_))) => {
                check_list(self, items.len())?;
                Ok(items.iter().map(|item| self.wrap(label, Node::Json(item))).collect())
            }
            Some(_) => Err(self.invalid(format!("{key} should be an array of objects"))),
        }
    }

    pub fn invalid(&self, message: impl Into<String>) -> FormatError {
        self.error(Cause::Invalid(message.into()))
    }

    /// An error at a place such as `line 7, layer "Things", object 12`.
    pub fn error(&self, cause: Cause) -> FormatError {
        let around = std::iter::successors(Some(self), |element| element.parent);
        let mut parts: Vec<_> =
            around.filter(|own| !own.label.is_empty()).take(4).map(Self::describe).collect();
        if let Node::Xml(node) = self.node {
            parts.push(format!("line {}", node.document().text_pos_at(node.range().start).row));
        }
        parts.reverse();
        let error = FormatError::new(self.file, cause);
        if parts.is_empty() { error } else { error.at(parts.join(", ")) }
    }

    fn describe(&self) -> String {
        let number = |name| self.raw(name).and_then(i64::read);
        match (self.raw("name"), number("id"), number("x").zip(number("y"))) {
            (Some(name @ Raw::Text(text)), ..) if !text.is_empty() => {
                format!("{} {name}", self.label)
            }
            (_, Some(id), _) => format!("{} {id}", self.label),
            (.., Some((x, y))) => format!("{} at ({x}, {y})", self.label),
            _ => self.label.to_owned(),
        }
    }
}
