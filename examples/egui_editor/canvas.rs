//! The map: panning and zooming, selecting and moving nodes, and painting tiles.

use egui::PointerButton;
use tilestage::{IVec2, Renderer, Result, Tile, Vec2};

use crate::editor::{Editor, Tool};
use crate::views::{Views, outline, outline_cell, to_pixels};

impl Editor {
    pub fn canvas(
        &mut self,
        ui: &mut egui::Ui,
        renderer: &mut Renderer,
        views: &mut Views,
    ) -> Result<()> {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), egui::Sense::click_and_drag());
        let cursor = response.hover_pos().map(|point| to_pixels(ui, point));
        let dragged = to_pixels(ui, response.drag_delta().to_pos2());

        self.camera = views.placed(ui, response.rect, self.camera);
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.camera = self.camera.panned(dragged);
        }
        let scrolled = ui.input(|input| f64::from(input.smooth_scroll_delta.y));
        if let Some(cursor) = cursor.filter(|_| scrolled != 0.0) {
            let zoom = (self.camera.zoom * (scrolled / 300.0).exp()).clamp(0.25, 16.0);
            self.camera = self.camera.zoomed_about(cursor, zoom);
        }
        views.paint(ui, response.rect, self.camera);

        // A quick click may come and go within one frame.
        let is_down = response.clicked()
            || response.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.primary_down());
        let last_cell = self.stroke.take();
        match (self.tool, cursor, self.layer()) {
            (Tool::Select, Some(cursor), _) if response.clicked() => {
                if let Some(hit) = renderer.pick(&mut self.scene, &self.camera, cursor)? {
                    (self.selected, self.reveal) = (hit.node, true);
                }
            }
            (Tool::Select, Some(cursor), None) if response.dragged_by(PointerButton::Primary) => {
                self.drag_selected(cursor - dragged, cursor)?;
            }
            (Tool::Paint | Tool::Erase, Some(cursor), Some(layer)) => {
                let point = self.scene.screen_to_local(layer, &self.camera, cursor)?;
                let cell = self.scene.get(layer)?.grid().cell_at(point);
                outline_cell(&painter, &self.scene, &self.camera, layer, cell)?;
                if is_down {
                    let tile =
                        if self.tool == Tool::Paint { self.palette.brush } else { Tile::EMPTY };
                    let mut layer = self.scene.get_mut(layer)?;
                    line(last_cell.unwrap_or(cell), cell)
                        .try_for_each(|at| layer.set_tile(at, tile))?;
                    self.stroke = Some(cell);
                }
            }
            _ => {}
        }

        if self.tool == Tool::Select {
            let place = self.scene.screen_from_local(self.selected, &self.camera)?;
            outline(&painter, place, self.scene.local_bounds(self.selected)?, egui::Color32::GOLD);
        }
        Ok(())
    }

    fn drag_selected(&mut self, from: Vec2, to: Vec2) -> Result<()> {
        let Some(parent) = self.scene.parent(self.selected)? else { return Ok(()) };
        let in_parent = |pixel| self.scene.screen_to_local(parent, &self.camera, pixel);
        let step = in_parent(to)? - in_parent(from)?;
        self.scene.get_mut(self.selected)?.translate(step.as_vec2())
    }
}

/// The cells from one to another, so that a fast stroke leaves no gap.
fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element().max(1);
    (0..=steps).map(move |step| {
        from + ((to - from).as_vec2() * step as f32 / steps as f32).round().as_ivec2()
    })
}
