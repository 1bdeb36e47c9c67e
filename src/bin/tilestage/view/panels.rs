//! What the viewer draws over the map: the list of layers, the statistics and the last error.

use tilestage::{
    Color, Container, Handle, Image, PixelSnap, Pixels, Rect, Result, Scene, Span, Sprite, Text,
    Tick, Vec2, View, vec2,
};

use super::layers::Layers;

const FONT_SIZE: f32 = 13.0;
const LINE: f32 = 18.0;
const MARGIN: f32 = 8.0;
const PADDING: f32 = 12.0;
const MAX_NAME: usize = 28;
/// Lines of the window that are left for the error.
const ERROR_LINES: u32 = 4;
const HIDDEN_LAYER: Color = Color::hex(0x777b93);

pub struct Panels {
    pub visible: bool,
    root: Handle<Container>,
    list: Panel,
    /// The first layer in the list, with what a touchpad has scrolled towards the next.
    scroll: f32,
    statistics: Panel,
    error: Panel,
}

/// Text on a backdrop that fits it.
struct Panel {
    backdrop: Handle<Sprite>,
    text: Handle<Text>,
    bounds: Rect,
}

impl Panel {
    fn new(scene: &mut Scene, root: Handle<Container>, dark: Image, color: u32) -> Result<Self> {
        let backdrop = scene.add(root, Sprite::new(dark))?;
        let text = Text::new("").font_size(FONT_SIZE).line_height(LINE / FONT_SIZE);
        let text = scene.add(backdrop, text.color(Color::hex(color)).at(PADDING, PADDING))?;
        Ok(Self { backdrop, text, bounds: Rect::EMPTY })
    }

    /// Fits it to its text, at `align` in the window: (1, 1) is the bottom right.
    fn place(&mut self, scene: &mut Scene, window: Vec2, align: Vec2) -> Result<()> {
        let text = scene.get(self.text)?;
        let (size, is_empty) = (text.size() + 2.0 * PADDING, text.text().is_empty());
        let min = MARGIN + (window - 2.0 * MARGIN - size) * align;
        self.bounds = Rect { min, max: min + size };
        let mut backdrop = scene.get_mut(self.backdrop)?;
        backdrop.set_visible(!is_empty);
        backdrop.set_size(size)?;
        backdrop.set_position(min)
    }
}

impl Panels {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let dark = scene.assets().add_image(Pixels::filled(1, 1, [20, 20, 32, 230]))?;
        let root = scene.add(scene.root(), Container::new().snap(PixelSnap::Geometry))?;
        let list = Panel::new(scene, root, dark, 0xfdf5de)?;
        let statistics = Panel::new(scene, root, dark, 0xf2d36c)?;
        let error = Panel::new(scene, root, dark, 0xff9080)?;
        scene.get_mut(error.text)?.set_max_lines(ERROR_LINES)?;
        Ok(Self { visible: true, root, list, scroll: 0.0, statistics, error })
    }

    pub fn view(&self, tick: &Tick) -> View {
        tick.view(self.root)
    }

    /// The layer whose line the cursor is on.
    pub fn pointed_layer(&self, tick: &Tick) -> Option<usize> {
        let point = self.view(tick).screen_to_world(tick.input.cursor()?).as_vec2();
        let lines = self.list.bounds.grown(-PADDING);
        (self.visible && lines.contains(point))
            .then(|| ((point.y - lines.min.y) / LINE) as usize + self.scroll as usize)
    }

    pub fn scroll_list(&mut self, lines: f32) {
        self.scroll += lines;
    }

    pub fn update(
        &mut self,
        scene: &mut Scene,
        window: Vec2,
        layers: &Layers,
        statistics: &str,
        error: &str,
    ) -> Result<()> {
        let room = ((window.y - 4.0 * (MARGIN + PADDING)) / LINE) as usize;
        let room = room.saturating_sub(ERROR_LINES as usize).max(1);
        self.scroll = self.scroll.clamp(0.0, layers.entries.len().saturating_sub(room) as f32);
        let first = self.scroll as usize;
        let lines: Vec<_> = (layers.entries.iter().enumerate().skip(first).take(room))
            .map(|(index, entry)| {
                let name = entry.name().replace(|c: char| c.is_control() || c.is_whitespace(), " ");
                let start = if index == first { "" } else { "\n" };
                (format!("{start}{}  {name:.MAX_NAME$}", index + 1), entry.visible)
            })
            .collect();
        scene.get_mut(self.list.text)?.set_spans(lines.iter().map(|(line, visible)| {
            if *visible { Span::new(line) } else { Span::new(line).color(HIDDEN_LAYER) }
        }))?;
        self.list.place(scene, window, Vec2::ZERO)?;

        scene.get_mut(self.statistics.text)?.set_text(statistics)?;
        self.statistics.place(scene, window, Vec2::X)?;

        // A message can quote a file, which may be longer than a text can be.
        let mut text = scene.get_mut(self.error.text)?;
        text.set_wrap((window.x - 2.0 * (MARGIN + PADDING)).max(FONT_SIZE))?;
        text.set_text(&format!("{error:.2000}"))?;
        self.error.place(scene, window, vec2(0.0, 1.0))
    }
}
