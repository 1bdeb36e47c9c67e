//! The editor's state, and the layout of its panels.

use std::time::Duration;

use tilestage::formats::{DiskReader, tiled};
use tilestage::{
    Assets, Handle, NodeId, Picking, Preset, Renderer, Result, Scene, TileLayer, View,
};

use crate::common::{Outcome, asset};
use crate::palette::Palette;
use crate::views::Views;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Paint,
    Erase,
}

pub struct Editor {
    pub scene: Scene,
    /// Its node is the map.
    pub camera: View,
    pub tool: Tool,
    pub selected: NodeId,
    /// Whether the tree has yet to unfold and scroll to the selection.
    pub reveal: bool,
    /// The cell that a stroke has reached.
    pub stroke: Option<tilestage::IVec2>,
    pub palette: Palette,
    /// The last error. A call that fails has changed nothing, so the editor can go on.
    problem: Option<String>,
}

impl Editor {
    pub fn new() -> Outcome<Self> {
        let mut scene = Scene::new(&Assets::with_preset(Preset::pixel_art()));
        let (map, root) = (tiled::Map::load(asset("island.tmx"))?, scene.root());
        let nodes = map.spawn_with(&DiskReader, &mut scene, root, &Default::default())?;
        scene.get_mut(nodes.root)?.set_name("island.tmx");
        // A click goes through what is mostly clear, such as the shadows of clouds.
        scene.get_mut(nodes.root)?.set_picking(Picking::OPAQUE)?;
        let layer =
            nodes.layers.iter().rev().find_map(|layer| layer.tiles).ok_or("no tile layer")?;
        Ok(Self {
            camera: View::of(nodes.root, (0, 0)).centered_on(nodes.canvas.center()).zoomed(2.0),
            tool: Tool::Paint,
            selected: layer.any(),
            reveal: false,
            stroke: None,
            palette: Palette::new(&mut scene)?,
            problem: None,
            scene,
        })
    }

    /// The selected node, if tiles can be painted on it.
    pub fn layer(&self) -> Option<Handle<TileLayer>> {
        self.scene.downcast(self.selected).ok()
    }

    pub fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.problem = Some(error.to_string());
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, renderer: &mut Renderer, views: &mut Views) {
        self.scene.set_time(Duration::from_secs_f64(ui.time()));
        let shown = self.panels(ui, renderer, views);
        self.report(shown);
    }

    fn panels(
        &mut self,
        ui: &mut egui::Ui,
        renderer: &mut Renderer,
        views: &mut Views,
    ) -> Result<()> {
        egui::Panel::top("tools").show(ui, |ui| ui.horizontal(|ui| self.tools(ui)));
        egui::Panel::bottom("cost").show(ui, |ui| ui.small(renderer.stats().to_string()));
        let tree = egui::Panel::left("tree").default_size(230.0).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.tree(ui)).inner
        });
        let side = egui::Panel::right("node").default_size(320.0).show(ui, |ui| {
            self.properties(ui)?;
            ui.separator();
            match self.layer() {
                Some(layer) => self.palette.show(ui, &mut self.scene, layer, views),
                None => Ok(_ = ui.label("Select a tile layer to paint on.")),
            }
        });
        let panel =
            egui::CentralPanel::default().frame(egui::Frame::canvas(ui.style()).inner_margin(0));
        let canvas = panel.show(ui, |ui| self.canvas(ui, renderer, views));
        tree.inner.and(side.inner).and(canvas.inner)
    }

    fn tools(&mut self, ui: &mut egui::Ui) {
        for (tool, name) in
            [(Tool::Select, "Select"), (Tool::Paint, "Paint"), (Tool::Erase, "Erase")]
        {
            ui.selectable_value(&mut self.tool, tool, name);
        }
        ui.separator();
        ui.weak("The left button uses the tool, the right one pans, and the wheel zooms.");
        if let Some(problem) = &self.problem
            && ui.button(egui::RichText::new(problem).color(egui::Color32::LIGHT_RED)).clicked()
        {
            self.problem = None;
        }
    }
}
