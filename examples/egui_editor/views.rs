//! A tilestage view as an egui widget. egui counts in points, and a view's screen in physical pixels.

use tilestage::{Rect, Renderer, UVec2, Vec2, View};

/// The views that this frame's widgets show, to be prepared together before egui paints.
pub struct Views {
    target_size: UVec2,
    pub all: Vec<View>,
}

impl Views {
    pub fn new(target_size: UVec2) -> Self {
        Self { target_size, all: Vec::new() }
    }

    /// The view with its viewport at `rect`, and egui's scale factor.
    pub fn placed(&self, ui: &egui::Ui, rect: egui::Rect, view: View) -> View {
        let scale_factor = ui.pixels_per_point().into();
        let whole = View::of(view.root, self.target_size).with_scale_factor(scale_factor);
        let rect = Rect::new(rect.min.x, rect.min.y, rect.width(), rect.height());
        view.in_viewport(whole.viewport_of(rect)).with_scale_factor(scale_factor)
    }

    /// Paints a view at this place in egui's order. egui's scissor cuts it as it does any widget.
    pub fn paint(&mut self, ui: &egui::Ui, rect: egui::Rect, view: View) {
        ui.painter().add(egui_wgpu::Callback::new_paint_callback(rect, Paint(self.all.len())));
        self.all.push(view);
    }
}

/// Draws the prepared view with this index.
struct Paint(usize);

impl egui_wgpu::CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &egui_wgpu::CallbackResources,
    ) {
        if let Some(frame) = resources.get().and_then(Renderer::prepared_frame) {
            frame.render_view(pass, self.0);
        }
    }
}

pub fn to_pixels(ui: &egui::Ui, point: egui::Pos2) -> Vec2 {
    Vec2::new(point.x, point.y) * ui.pixels_per_point()
}

/// Outlines a rectangle of a node's own space.
pub fn outline(
    painter: &egui::Painter,
    screen_from_local: tilestage::DAffine2,
    rect: Rect,
    color: egui::Color32,
) {
    let Rect { min, max } = rect;
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)].map(|corner| {
        let pixel = screen_from_local.transform_point2(corner.into()).as_vec2();
        egui::pos2(pixel.x, pixel.y) / painter.pixels_per_point()
    });
    if !rect.is_empty() {
        painter.add(egui::Shape::closed_line(corners.into(), (2.0, color)));
    }
}

/// Outlines one cell of a tile layer.
pub fn outline_cell(
    painter: &egui::Painter,
    scene: &tilestage::Scene,
    view: &View,
    layer: tilestage::Handle<tilestage::TileLayer>,
    cell: tilestage::IVec2,
) -> tilestage::Result<()> {
    let grid = *scene.get(layer)?.grid();
    let min = grid.cell_origin(cell).as_vec2();
    let rect = Rect { min, max: min + grid.cell_size() };
    outline(painter, scene.screen_from_local(layer, view)?, rect, egui::Color32::RED);
    Ok(())
}
