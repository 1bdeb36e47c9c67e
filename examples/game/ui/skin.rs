//! What the interface is made of: an atlas, a pixel font, and panels pinned to the window's edges.

use tilestage::formats::atlas::Atlas;
use tilestage::formats::bmfont::BmFont;
use tilestage::{
    Color, Container, Font, Frame, Handle, NineSliceSprite, Node, Rect, Result, Scene, Span,
    Sprite, Text, Vec2,
};

use crate::common::{Outcome, asset, files};
use crate::items::ITEMS;

const MARGIN: f32 = 6.0;

pub struct Skin {
    pub root: Handle<Container>,
    pub atlas: Atlas,
    /// One for each of [`ITEMS`].
    pub items: Vec<Frame>,
    font: Font,
    panels: Vec<(Handle<NineSliceSprite>, Vec2)>,
}

impl Skin {
    pub fn load(scene: &mut Scene) -> Outcome<Self> {
        let atlas = Atlas::load_with(scene.assets(), files(), asset("ui.json"))?;
        let font = BmFont::load_with(files(), asset("font.fnt"))?;
        Ok(Self {
            root: scene.add(scene.root(), Container::new())?,
            items: ITEMS.iter().map(|item| atlas.frame(item.0)).collect::<Result<_, _>>()?,
            font: font.add_with(files(), scene.assets())?,
            atlas,
            panels: Vec::new(),
        })
    }

    pub fn text(&self, text: &str, color: Color) -> Node<Text> {
        Text::new(text).font(self.font).color(color)
    }

    /// An icon with its middle at the origin.
    pub fn icon(&self, name: &str) -> Outcome<Node<Sprite>> {
        Ok(Sprite::new(self.atlas.frame(name)?).anchor(0.5, 0.5))
    }

    /// A nine-slice, cut where the atlas says.
    pub fn frame(&self, name: &str, size: Vec2) -> Outcome<Node<NineSliceSprite>> {
        Ok(NineSliceSprite::new(self.atlas.frame(name)?).size(size.x, size.y))
    }

    /// Adds a frame that keeps to a `place` in the window, from (0, 0) at the top left to (1, 1).
    pub fn panel(
        &mut self,
        scene: &mut Scene,
        name: &str,
        size: Vec2,
        place: Vec2,
    ) -> Outcome<Handle<NineSliceSprite>> {
        // Being retained, it is moved or hidden with all that it holds by one write.
        let panel = self.frame(name, size)?.pivot(size * place).retained(true);
        let panel = scene.add(self.root, panel)?;
        self.panels.push((panel, place));
        Ok(panel)
    }

    pub fn pin_panels(&self, scene: &mut Scene, window: Rect) -> Result<()> {
        let room = window.grown(-MARGIN);
        self.panels.iter().try_for_each(|&(panel, place)| {
            scene.get_mut(panel)?.set_position((room.min + room.size() * place).floor())
        })
    }
}

/// Gives a colour to what stands between stars.
pub fn stressed(text: &str, color: Color) -> impl Iterator<Item = Span<'_>> {
    let parts = text.split('*').map(Span::new).enumerate();
    parts.map(move |(index, span)| if index % 2 == 1 { span.color(color) } else { span })
}
