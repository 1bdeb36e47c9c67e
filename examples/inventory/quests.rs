//! A list that scrolls under a clip. Scrolling moves one container, however long the list is.

use tilestage::formats::atlas::Atlas;
use tilestage::{
    Clip, Color, Container, Handle, NineSliceSprite, Picking, Rect, Result, Scene, Sprite, Text,
    Tick, Vec2, View, vec2,
};

use crate::common::Outcome;
use crate::theme::{CREAM, MUTED, frame};

pub const WIDTH: f32 = 340.0;
pub const START: Vec2 = PLACES[0].1;
const ROW: f32 = 50.0;
const PLAIN: Color = Color::hex(0x453c5c);
const HOVERED: Color = Color::hex(0x7a68a8);

const PLACES: [(&str, Vec2); 5] = [
    ("the square", vec2(718.0, 470.0)),
    ("the mill", vec2(374.0, 410.0)),
    ("the pier", vec2(766.0, 590.0)),
    ("the falls", vec2(494.0, 330.0)),
    ("the farm", vec2(382.0, 540.0)),
];
const ERRANDS: [(&str, &str, &str); 6] = [
    ("fish", "Bring fish to", "Five silver bream, while they are fresh."),
    ("key", "The locked chest at", "Nobody remembers who put it there, or where the key went."),
    ("sword", "Trouble at", "Something with claws comes by at night."),
    ("apple", "A picnic at", "A dozen apples, and none with lodgers."),
    ("axe", "Clear the way to", "The storm brought down three old pines across the road."),
    ("potion", "A cure for", "Ask the mage what went into the last one."),
];

pub struct Quests {
    window: Handle<Container>,
    list: Handle<Container>,
    rows: Vec<Handle<NineSliceSprite>>,
    thumb: Handle<NineSliceSprite>,
    area: Rect,
    scroll: f32,
    chosen: usize,
}

impl Quests {
    pub fn new(scene: &mut Scene, parent: Handle<Container>, ui: &Atlas) -> Outcome<Self> {
        let window = scene.add(parent, Container::new())?;
        let list = scene.add(window, Container::new())?;
        let mut rows = Vec::new();
        for index in 0..PLACES.len() * ERRANDS.len() {
            let ((icon, errand, story), (place, _)) =
                (ERRANDS[index % ERRANDS.len()], PLACES[index % PLACES.len()]);
            let row = frame(ui, "slot")?.size(WIDTH - 14.0, ROW - 4.0).at(0.0, ROW * index as f32);
            let row = scene.add(list, row.picking(Picking::GROUP))?;
            let icon = Sprite::new(ui.frame(icon)?).anchor(0.5, 0.5).scale(Vec2::splat(2.0));
            scene.add(row, icon.at(24.0, 23.0))?;
            let title = Text::new(format!("{errand} {place}")).font_size(14.0).color(CREAM);
            scene.add(row, title.at(48.0, 6.0))?;
            let story =
                Text::new(story).font_size(12.0).color(MUTED).wrap(WIDTH - 72.0).max_lines(1);
            scene.add(row, story.at(48.0, 25.0))?;
            rows.push(row);
        }
        let thumb = scene.add(window, NineSliceSprite::new(ui.frame("bar-blue")?).borders(2.0))?;
        Ok(Self { window, list, rows, thumb, area: Rect::EMPTY, scroll: 0.0, chosen: 0 })
    }

    pub fn place(&mut self, scene: &mut Scene, area: Rect) -> Result<()> {
        self.area = area;
        let mut window = scene.get_mut(self.window)?;
        window.set_position(area.min)?;
        window.set_clip(Some(Clip::new(0.0, 0.0, area.size().x, area.size().y).rounded(4.0)))
    }

    /// Returns the place of the quest that was last hovered over.
    pub fn update(&mut self, scene: &mut Scene, tick: &mut Tick, view: &View) -> Result<Vec2> {
        let cursor = tick.input.cursor().unwrap_or(Vec2::NEG_ONE);
        let (height, total) = (self.area.size().y, ROW * self.rows.len() as f32);
        if self.area.contains(view.screen_to_world(cursor).as_vec2()) {
            self.scroll -= tick.input.scroll().y * 36.0;
        }
        self.scroll = self.scroll.min(total - height).max(0.0);
        scene.get_mut(self.list)?.set_position(vec2(0.0, -self.scroll))?;
        let mut thumb = scene.get_mut(self.thumb)?;
        thumb.set_size(vec2(6.0, height * height / total))?;
        thumb.set_position(vec2(WIDTH - 8.0, self.scroll * height / total))?;

        // The clip hides rows from the pick as it does from the eye.
        let hit = tick.renderer.pick(scene, view, cursor)?;
        let hovered = hit.and_then(|hit| self.rows.iter().position(|&row| row == hit.node));
        self.chosen = hovered.unwrap_or(self.chosen);
        for (index, &row) in self.rows.iter().enumerate() {
            scene.get_mut(row)?.set_self_tint(if index == self.chosen {
                HOVERED
            } else {
                PLAIN
            })?;
        }
        Ok(PLACES[self.chosen % PLACES.len()].1)
    }
}
