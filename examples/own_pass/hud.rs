//! What lies over the 3D scene: a title, a compass and the last frame's cost.

use tilestage::{
    Color, Container, Handle, Result, RetainedContainer, Scene, Shadow, Shape, Stats, Text, View,
    vec2,
};

const PANEL: Color = Color::hex(0x1b2233);
const MUTED: Color = Color::hex(0xb4c0d8);
const MARGIN: f32 = 20.0;
const DIAL_RADIUS: f32 = 40.0;

pub struct Hud {
    pub root: Handle<Container>,
    dial: Handle<Shape>,
    needle: Handle<RetainedContainer>,
    cost: Handle<Text>,
}

impl Hud {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let root = scene.add(scene.root(), Container::new())?;
        let shadow = Shadow::new(vec2(0.0, 3.0), 10.0, Color::BLACK.with_alpha(0.5));
        let panel = Shape::rect(330.0, 92.0).radius(10.0).fill(PANEL).shadow(shadow);
        let panel = scene.add(root, panel.at(MARGIN, MARGIN))?;
        scene.add(panel, Text::new("The old ring").font_size(22.0).at(16.0, 10.0))?;
        let line = |text: &str, y| Text::new(text).font_size(14.0).color(MUTED).at(16.0, y);
        scene.add(panel, line("Drag to turn, scroll to come closer", 42.0))?;
        let cost = scene.add(panel, line("", 62.0))?;

        let dial = Shape::circle(DIAL_RADIUS).fill(PANEL).border(2.0, MUTED).shadow(shadow);
        let dial = scene.add(root, dial)?;
        let needle = scene.add(dial, RetainedContainer::new())?;
        for (tip, color) in [(-30.0, Color::hex(0xe8554a)), (30.0, MUTED)] {
            scene.add(needle, Shape::polygon([(-8.0, 0.0), (0.0, tip), (8.0, 0.0)]).fill(color))?;
        }
        Ok(Self { root, dial, needle, cost })
    }

    pub fn update(&self, scene: &mut Scene, view: &View, yaw: f32, stats: &Stats) -> Result<()> {
        let (right, inset) = (view.world_bounds().max.x, MARGIN + DIAL_RADIUS);
        scene.get_mut(self.dial)?.set_position(vec2(right - inset, inset))?;
        scene.get_mut(self.needle)?.set_rotation(yaw)?;
        let Stats { draws, quads, recordings, .. } = stats;
        let cost = format!("{draws} draws, {quads} quads, {recordings} recordings");
        scene.get_mut(self.cost)?.set_text(&cost)
    }
}
