//! The Starling (Sparrow) XML form, which Kenney's packs use too.

use glam::{Vec2, Vec2Swizzles, vec2};
use roxmltree::Node;

use super::load::{Builder, Draft};
use crate::Rect;
use crate::formats::FormatError;
use crate::formats::xml::parse_xml;

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), FormatError> {
    let document = parse_xml(&builder.file, text)?;
    let root = document.root_element();
    let invalid = |builder: &Builder, node: Node, cause| {
        builder.invalid(format!("line {}", document.text_pos_at(node.range().start).row), cause)
    };
    if !root.has_tag_name("TextureAtlas") {
        let cause = format!("the root is <{}>, not <TextureAtlas>", root.tag_name().name());
        return Err(invalid(builder, root, cause));
    }
    let scale = number(root, "scale").map_err(|cause| invalid(builder, root, cause))?;
    let page = builder.page(root.attribute("imagePath"), scale.unwrap_or(1.0))?;
    page.fallback_image = Some(page.file.with_extension("png")).filter(|own| *own != page.image);

    let mut pivot = None;
    for node in root.children().filter(|node| node.has_tag_name("SubTexture")) {
        let mut draft = draft(node).map_err(|cause| invalid(builder, node, cause))?;
        // Adobe Animate gives the pivot on an animation's first frame only.
        let animation = draft.name.trim_end_matches(|c: char| c.is_ascii_digit());
        match (draft.pivot, &pivot) {
            (Some(own), _) => pivot = Some((animation.to_owned(), own)),
            (None, Some((last, shared))) if last == animation => draft.pivot = Some(*shared),
            (None, _) => {}
        }
        builder.frame(draft)?;
    }
    Ok(())
}

fn draft(node: Node) -> Result<Draft, String> {
    let missing = |name| format!("<SubTexture> has no {name:?}");
    let required = |name| number(node, name)?.ok_or_else(|| missing(name));
    let pair = |x, y| -> Result<Option<Vec2>, String> {
        let (x, y) = (number(node, x)?, number(node, y)?);
        Ok(x.or(y).map(|_| vec2(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    };
    let name = node.attribute("name").ok_or_else(|| missing("name"))?.to_owned();
    let stored = Rect::new(required("x")?, required("y")?, required("width")?, required("height")?);
    let rotated = node
        .attribute("rotated")
        .is_some_and(|flag| flag.eq_ignore_ascii_case("true") || flag == "1");
    let trimmed = if rotated { stored.size().yx() } else { stored.size() };
    let size = pair("frameWidth", "frameHeight")?.filter(|size| *size != Vec2::ZERO);
    Ok(Draft {
        name,
        stored,
        rotated,
        offset: -pair("frameX", "frameY")?.unwrap_or(Vec2::ZERO),
        size: size.unwrap_or(trimmed),
        pivot: pair("pivotX", "pivotY")?,
        borders: None,
        duration: None,
    })
}

fn number(node: Node, name: &str) -> Result<Option<f32>, String> {
    let parse = |text: &str| {
        let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("{name}={text:?} is not a number"))
    };
    node.attribute(name).map(parse).transpose()
}
