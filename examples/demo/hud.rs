//! Three panels over the map: the player's state, their tools, and what a frame costs.

use tilestage::formats::atlas::Atlas;
use tilestage::{
    BitmapFont, BitmapGlyph, Color, Font, Handle, NineSliceSprite, Result, RetainedContainer,
    Scene, Sprite, Text, Tick, Vec2, vec2,
};

use crate::common::Outcome;

const ZOOM: f64 = 2.0;
const MARGIN: f32 = 6.0;
const TOOLS: [&str; 6] = ["sword", "axe", "potion", "apple", "fish", "key"];
const SLOT: f32 = 20.0;
const CREAM: Color = Color::hex(0xfdf5de);
const GOLD: Color = Color::hex(0xf2d36c);

pub struct Hud {
    root: Handle<RetainedContainer>,
    panels: [Panel; 3],
    stamina: Handle<NineSliceSprite>,
    chosen: Handle<NineSliceSprite>,
    figures: Handle<Text>,
    ticks: u32,
}

struct Panel {
    node: Handle<RetainedContainer>,
    size: Vec2,
    /// Its place in the window: (0, 0) is the top left and (1, 1) the bottom right.
    align: Vec2,
}

impl Hud {
    pub fn new(scene: &mut Scene, ui: &Atlas) -> Outcome<Self> {
        let root = scene.add(scene.root(), RetainedContainer::new())?;
        // The slices come from the atlas.
        let slice = |name| ui.frame(name).map(NineSliceSprite::new);
        let icon = |name| ui.frame(name).map(Sprite::new);
        let mut panel = |name, size: Vec2, align| -> Outcome<Panel> {
            let node = scene.add(root, RetainedContainer::new())?;
            scene.add(node, slice(name)?.size(size.x, size.y))?;
            Ok(Panel { node, size, align })
        };
        let player = panel("panel-dark", vec2(108.0, 36.0), vec2(0.0, 0.0))?;
        let costs = panel("panel-dark", vec2(120.0, 45.0), vec2(1.0, 0.0))?;
        let tools = panel("panel", vec2(SLOT * TOOLS.len() as f32 + 10.0, 30.0), vec2(0.5, 1.0))?;
        let font = letters(scene, ui)?;
        let text = |scene: &mut Scene, panel: &Panel, at, color, text: &str| {
            scene.add(panel.node, Text::new(text).font(font).color(color).position(at))
        };

        for (i, name) in ["heart", "heart", "heart", "heart", "no-heart"].into_iter().enumerate() {
            scene.add(player.node, icon(name)?.at(6.0 + 12.0 * i as f32, 7.0))?;
        }
        scene.add(player.node, icon("coin")?.at(74.0, 7.0))?;
        text(scene, &player, vec2(86.0, 9.0), GOLD, "250")?;
        scene.add(player.node, slice("bar")?.at(6.0, 20.0).size(96.0, 8.0))?;
        let stamina = scene.add(player.node, slice("bar-green")?.at(8.0, 22.0))?;

        let place = |i: usize| vec2(6.0 + SLOT * i as f32, 6.0);
        for i in 0..TOOLS.len() {
            scene.add(tools.node, slice("slot")?.position(place(i)).size(18.0, 18.0))?;
        }
        let chosen = scene.add(tools.node, slice("slot-chosen")?.size(SLOT, SLOT))?;
        for (i, name) in TOOLS.into_iter().enumerate() {
            scene.add(tools.node, icon(name)?.position(place(i) + 9.0).anchor(0.5, 0.5))?;
        }

        text(scene, &costs, vec2(8.0, 8.0), CREAM, "draws\nquads\nbytes uploaded\nrecordings")?;
        let figures = text(scene, &costs, vec2(84.0, 8.0), GOLD, "")?;
        Ok(Self { root, panels: [player, tools, costs], stamina, chosen, figures, ticks: 0 })
    }

    pub fn show(&mut self, scene: &mut Scene, tick: &mut Tick) -> Result<()> {
        // Setting a value to what it already is costs nothing, so all is set on every frame.
        let view = tick.view(self.root).zoomed(ZOOM);
        let room = view.world_bounds().size() - 2.0 * MARGIN;
        for Panel { node, size, align } in &self.panels {
            scene.get_mut(*node)?.set_position(MARGIN + (room - *size) * *align)?;
        }
        let seconds = scene.time().as_secs_f32();
        let stamina = (64.0 + 24.0 * (seconds * 0.4).sin()).round();
        scene.get_mut(self.stamina)?.set_size(vec2(stamina, 4.0))?;
        let tool = (seconds / 3.0) as usize % TOOLS.len();
        scene.get_mut(self.chosen)?.set_position(vec2(5.0 + SLOT * tool as f32, 5.0))?;

        // A few times a second, so that they can be read.
        if self.ticks % 15 == 2 {
            let stats = tick.stats();
            let figures =
                [stats.draws.into(), stats.quads, stats.upload_bytes, stats.recordings.into()];
            scene
                .get_mut(self.figures)?
                .set_text(&figures.map(|figure| figure.to_string()).join("\n"))?;
        }
        self.ticks += 1;
        tick.show(view);
        Ok(())
    }
}

/// The atlas's pixel capitals as a font, which serve for small letters too.
fn letters(scene: &Scene, ui: &Atlas) -> Result<Font> {
    let mut font = BitmapFont { size: 5.0, line_height: 8.0, baseline: 5.0, ..Default::default() };
    for letter in ' '..='z' {
        let frame = ui.frame(&format!("letter/{}", letter.to_ascii_uppercase())).ok();
        let width = frame.map(|frame| scene.assets().frame(frame)).transpose()?;
        let advance = width.map_or(3.0, |(_, desc)| desc.size().x + 1.0);
        font.glyphs.insert(letter, BitmapGlyph { frame, offset: Vec2::ZERO, advance });
    }
    scene.assets().add_bitmap_font(font)
}
