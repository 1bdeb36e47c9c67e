//! Slots with items, a tooltip, and drag and drop.

use tilestage::formats::atlas::Atlas;
use tilestage::winit::event::MouseButton;
use tilestage::{
    Container, Frame, Handle, NineSliceSprite, Picking, Rect, Result, Scene, Span, Sprite, Text,
    Tick, Vec2, View, vec2,
};

use crate::common::Outcome;
use crate::theme::{CREAM, GOLD, INK, frame};

/// Each item's first slot, icon, count, name and story.
const ITEMS: [(usize, &str, u32, &str, &str); 10] = [
    (0, "sword", 1, "Ferryman’s sword", "Notched, salty and still the best on the island."),
    (1, "axe", 1, "Woodcutter’s axe", "Borrowed. He has probably noticed by now."),
    (2, "potion", 3, "Plum tonic", "Restores two hearts, and stains for good."),
    (3, "apple", 12, "Orchard apple", "Crisp. The mill’s horse will do a lot for one."),
    (6, "fish", 5, "Silver bream", "Caught off the pier. Best sold before noon."),
    (7, "key", 1, "Lighthouse key", "The keeper would like it back before dark."),
    (9, "heart", 2, "Heart of glass", "Warm to the touch. Adds a heart for a day."),
    (13, "coin", 40, "Old crowns", "Nobody takes them, but the mage collects them."),
    (14, "potion", 1, "Unlabelled flask", "It hums when the wind turns."),
    (22, "apple", 2, "Windfall apple", "Somebody lives in one of these."),
];
const PADDING: f32 = 16.0;

struct Slot {
    node: Handle<NineSliceSprite>,
    middle: Vec2,
    item: Option<Handle<Container>>,
}

pub struct Bag {
    slots: Vec<Slot>,
    /// A slot's look, and a hovered slot's.
    looks: [Frame; 2],
    /// The slot whose item is being dragged.
    dragged: Option<usize>,
    tooltip: Handle<NineSliceSprite>,
    tooltip_text: Handle<Text>,
}

impl Bag {
    pub fn new(
        scene: &mut Scene,
        parent: Handle<Container>,
        ui: &Atlas,
        count: usize,
    ) -> Outcome<Self> {
        let mut slots = Vec::new();
        for _ in 0..count {
            // A pick on the item or its count gives the slot.
            let node = scene.add(parent, frame(ui, "slot")?.picking(Picking::GROUP))?;
            slots.push(Slot { node, middle: Vec2::ZERO, item: None });
        }
        for (&(slot, icon, count, ..), index) in ITEMS.iter().zip(0..) {
            let item = scene.add(slots[slot].node, Container::new().user_data(index))?;
            scene
                .add(item, Sprite::new(ui.frame(icon)?).anchor(0.5, 0.5).scale(Vec2::splat(4.0)))?;
            if count > 1 {
                let count = Text::new(count.to_string()).font_size(14.0).weight(700).color(CREAM);
                scene.add(item, count.outline(2.0, INK).anchor(1.0, 1.0).at(30.0, 32.0))?;
            }
            slots[slot].item = Some(item);
        }
        let tooltip =
            scene.add(parent, frame(ui, "panel-dark")?.on_top(true).picking(Picking::IGNORE))?;
        let text = Text::new("").font_size(13.0).color(CREAM).wrap(200.0).line_height(1.35);
        let tooltip_text = scene.add(tooltip, text.at(PADDING, PADDING))?;
        let looks = [ui.frame("slot")?, ui.frame("slot-chosen")?];
        Ok(Self { slots, looks, dragged: None, tooltip, tooltip_text })
    }

    pub fn place(&mut self, scene: &mut Scene, areas: impl Iterator<Item = Rect>) -> Result<()> {
        self.slots.iter_mut().zip(areas).try_for_each(|(slot, area)| {
            slot.middle = area.size() / 2.0;
            scene.get_mut(slot.node)?.set_size(area.size())?;
            scene.get_mut(slot.node)?.set_position(area.min)
        })
    }

    pub fn update(&mut self, scene: &mut Scene, tick: &mut Tick, view: &View) -> Result<()> {
        let cursor = tick.input.cursor().unwrap_or(Vec2::NEG_ONE);
        let hit = tick.renderer.pick(scene, view, cursor)?;
        let hovered = hit.and_then(|hit| self.slots.iter().position(|slot| slot.node == hit.node));
        if tick.input.button_pressed(MouseButton::Left) {
            self.dragged = hovered;
        }
        if !tick.input.button_down(MouseButton::Left)
            && let Some((from, to)) = self.dragged.take().zip(hovered)
        {
            self.swap(scene, from, to)?;
        }

        // Setting a value to what it already is costs nothing, so all is set on every frame.
        for (index, slot) in self.slots.iter().enumerate() {
            scene.get_mut(slot.node)?.set_frame(self.looks[usize::from(hovered == Some(index))])?;
            let (Some(item), held) = (slot.item, self.dragged == Some(index)) else { continue };
            let at_cursor = scene.screen_to_local(slot.node, view, cursor)?.as_vec2();
            let mut item = scene.get_mut(item)?;
            item.set_position(if held { at_cursor } else { slot.middle })?;
            item.set_on_top(held);
            item.set_picking(if held { Picking::IGNORE } else { Picking::NORMAL })?;
        }

        let described =
            hovered.filter(|_| self.dragged.is_none()).and_then(|slot| self.slots[slot].item);
        scene.get_mut(self.tooltip)?.set_visible(described.is_some());
        described.map_or(Ok(()), |item| self.describe(scene, item, view, cursor))
    }

    fn swap(&mut self, scene: &mut Scene, from: usize, to: usize) -> Result<()> {
        let (moved, replaced) = (self.slots[from].item, self.slots[to].item);
        if let Some(moved) = moved.filter(|_| from != to) {
            (self.slots[from].item, self.slots[to].item) = (replaced, Some(moved));
            scene.reparent(moved, self.slots[to].node)?;
            replaced.map_or(Ok(()), |item| scene.reparent(item, self.slots[from].node))?;
        }
        Ok(())
    }

    /// Puts the tooltip beside the cursor, and inside the window.
    fn describe(
        &self,
        scene: &mut Scene,
        item: Handle<Container>,
        view: &View,
        cursor: Vec2,
    ) -> Result<()> {
        let (.., name, story) = ITEMS[scene.get(item)?.user_data() as usize];
        let mut text = scene.get_mut(self.tooltip_text)?;
        let name = Span::new(name).font_size(15.0).weight(700).color(GOLD);
        text.set_spans([name, Span::new("\n"), Span::new(story)])?;
        let size = text.size() + 2.0 * PADDING;
        let beside = view.screen_to_world(cursor).as_vec2() + vec2(16.0, 18.0);
        scene.get_mut(self.tooltip)?.set_size(size)?;
        scene.get_mut(self.tooltip)?.set_position(beside.min(view.world_bounds().max - size))
    }
}
