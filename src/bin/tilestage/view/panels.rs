//! What the viewer draws over the map: the list of layers, the statistics and the last error.

use tilestage::formats::MemoryReader;
use tilestage::formats::atlas::Atlas;
use tilestage::{
    Color, Handle, NineSliceSprite, PixelSnap, Rect, Result, RetainedContainer, Scene, Tick, Vec2,
    View, vec2,
};

use super::label::{LINE, Label};
use super::layers::Layers;
use crate::Outcome;

const ZOOM: f64 = 2.0;
const MARGIN: f32 = 4.0;
const PADDING: f32 = 8.0;
const MAX_NAME: usize = 28;
/// Lines of the window that are left for the error.
const ERROR_LINES: usize = 4;

pub struct Panels {
    pub visible: bool,
    root: Handle<RetainedContainer>,
    font: Atlas,
    list: Panel,
    /// The lines of `list` for hidden layers, which are dimmed.
    hidden_layers: Label,
    /// The first layer in the list, with what a touchpad has scrolled towards the next.
    scroll: f32,
    statistics: Panel,
    error: Panel,
}

/// Text in a frame that fits it.
struct Panel {
    node: Handle<RetainedContainer>,
    frame: Handle<NineSliceSprite>,
    label: Label,
    bounds: Rect,
}

impl Panel {
    fn new(
        scene: &mut Scene,
        root: Handle<RetainedContainer>,
        font: &Atlas,
        color: u32,
    ) -> Outcome<Self> {
        let node = scene.add(root, RetainedContainer::new())?;
        let frame = scene.add(node, NineSliceSprite::new(font.frame("panel-dark")?))?;
        Ok(Self { node, frame, label: label(scene, node, color)?, bounds: Rect::EMPTY })
    }

    /// Fits it to text of `size`, at `align` in the window: (1, 1) is the bottom right.
    fn place(&mut self, scene: &mut Scene, size: Vec2, window: Vec2, align: Vec2) -> Result<()> {
        let outer = size + 2.0 * PADDING - vec2(0.0, 3.0);
        let min = MARGIN + (window - 2.0 * MARGIN - outer) * align;
        self.bounds = Rect { min, max: min + outer };
        scene.get_mut(self.frame)?.set_size(outer)?;
        scene.get_mut(self.node)?.set_visible(size.y > 0.0);
        scene.get_mut(self.node)?.set_position(min)
    }
}

fn label(scene: &mut Scene, panel: Handle<RetainedContainer>, color: u32) -> Result<Label> {
    Label::new(scene, panel, RetainedContainer::new().at(PADDING, PADDING).tint(Color::hex(color)))
}

impl Panels {
    pub fn new(scene: &mut Scene) -> Outcome<Self> {
        let files = MemoryReader::new()
            .with("ui.json", *include_bytes!("../../../../examples/assets/ui.json"))
            .with("ui.png", *include_bytes!("../../../../examples/assets/ui.png"));
        let font = Atlas::load_with(scene.assets(), &files, "ui.json")?;
        let root = scene.add(scene.root(), RetainedContainer::new().snap(PixelSnap::Geometry))?;
        let list = Panel::new(scene, root, &font, 0xfdf5de)?;
        let hidden_layers = label(scene, list.node, 0x777b93)?;
        let statistics = Panel::new(scene, root, &font, 0xf2d36c)?;
        let error = Panel::new(scene, root, &font, 0xff9080)?;
        Ok(Self { visible: true, root, font, list, hidden_layers, scroll: 0.0, statistics, error })
    }

    pub fn view(&self, tick: &Tick) -> View {
        tick.view(self.root).zoomed(ZOOM)
    }

    /// The layer whose line the cursor is on.
    pub fn pointed_layer(&self, tick: &Tick) -> Option<usize> {
        let point = self.view(tick).screen_to_world(tick.input.cursor()?).as_vec2();
        let lines = self.list.bounds.grown(1.5 - PADDING);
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
        let room = room.saturating_sub(ERROR_LINES).max(1);
        self.scroll = self.scroll.clamp(0.0, layers.entries.len().saturating_sub(room) as f32);
        let (mut shown, mut hidden) = (String::new(), String::new());
        for (index, entry) in
            layers.entries.iter().enumerate().skip(self.scroll as usize).take(room)
        {
            let name = entry.name().replace('\n', " ");
            *(if entry.visible { &mut shown } else { &mut hidden }) +=
                &format!("{} {name:.MAX_NAME$}", index + 1);
            shown.push('\n');
            hidden.push('\n');
        }
        let size = self.list.label.set(scene, &self.font, &shown)?;
        let size = size.max(self.hidden_layers.set(scene, &self.font, &hidden)?);
        self.list.place(scene, size, window, Vec2::ZERO)?;

        let size = self.statistics.label.set(scene, &self.font, statistics)?;
        self.statistics.place(scene, size, window, Vec2::X)?;

        let letters: Vec<_> = error.chars().collect();
        let columns = (((window.x - 2.0 * (MARGIN + PADDING)) / 5.2) as usize).max(1);
        let lines: Vec<_> =
            letters.chunks(columns).take(ERROR_LINES).map(String::from_iter).collect();
        let size = self.error.label.set(scene, &self.font, &lines.join("\n"))?;
        self.error.place(scene, size, window, Vec2::Y)
    }
}
