//! The tree of nodes, and the properties of the selected one.

use egui::collapsing_header::CollapsingState;
use egui::{DragValue, Slider};
use tilestage::{Color, NodeId, Result, Vec2};

use crate::editor::Editor;

impl Editor {
    pub fn tree(&mut self, ui: &mut egui::Ui) -> Result<()> {
        let unfold =
            if self.reveal { self.scene.ancestors(self.selected)?.collect() } else { Vec::new() };
        let shown = self.branch(ui, self.camera.root, &unfold);
        self.reveal = false;
        shown
    }

    /// Only what is unfolded is visited.
    fn branch(&mut self, ui: &mut egui::Ui, node: NodeId, unfold: &[NodeId]) -> Result<()> {
        if self.scene.child_count(node)? == 0 {
            let row = ui.horizontal(|ui| {
                ui.add_space(ui.spacing().indent);
                self.row(ui, node)
            });
            return row.inner;
        }
        let (id, is_top) = (ui.make_persistent_id(node), node == self.camera.root);
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, is_top);
        state.set_open(state.is_open() || unfold.contains(&node));
        let (_, header, body) = state.show_header(ui, |ui| self.row(ui, node)).body(|ui| {
            let children: Vec<_> = self.scene.children(node)?.collect();
            children.into_iter().try_for_each(|child| self.branch(ui, child, unfold))
        });
        header.inner.and(body.map_or(Ok(()), |body| body.inner))
    }

    fn row(&mut self, ui: &mut egui::Ui, id: NodeId) -> Result<()> {
        let mut node = self.scene.get_mut(id)?;
        let mut visible = node.visible();
        ui.checkbox(&mut visible, "");
        node.set_visible(visible);
        let name = node.name().filter(|name| !name.is_empty()).unwrap_or(node.kind_name());
        let label = ui.selectable_value(&mut self.selected, id, name);
        if self.reveal && id == self.selected {
            label.scroll_to_me(Some(egui::Align::Center));
        }
        Ok(())
    }

    /// Every value is set in every frame: setting one to what it is costs the renderer nothing.
    pub fn properties(&mut self, ui: &mut egui::Ui) -> Result<()> {
        let mut node = self.scene.get_mut(self.selected)?;
        ui.heading(format!("{} {}", node.kind_name(), node.name().unwrap_or_default()));
        let (mut position, mut scale, mut rotation) =
            (node.position(), node.scale(), node.rotation());
        let (mut opacity, mut z_index) = (node.opacity(), node.z_index());
        let [r, g, b, _] = node.tint().to_rgba8();
        let mut tint = [r, g, b];
        egui::Grid::new("properties").show(ui, |ui| {
            field(ui, "Position", |ui| pair(ui, &mut position, 1.0));
            field(ui, "Scale", |ui| pair(ui, &mut scale, 0.01));
            field(ui, "Rotation", |ui| ui.drag_angle(&mut rotation));
            field(ui, "Opacity", |ui| ui.add(Slider::new(&mut opacity, 0.0..=1.0)));
            field(ui, "Tint", |ui| ui.color_edit_button_srgb(&mut tint));
            field(ui, "Z-index", |ui| ui.add(DragValue::new(&mut z_index).speed(0.05)));
        });
        node.set_position(position)?;
        node.set_scale(scale)?;
        node.set_rotation(rotation)?;
        node.set_opacity(opacity)?;
        node.set_z_index(z_index);
        if tint != [r, g, b] {
            node.set_tint(Color::rgb8(tint[0], tint[1], tint[2]).with_alpha(node.tint().a))?;
        }
        Ok(())
    }
}

fn field<R>(ui: &mut egui::Ui, name: &str, widget: impl FnOnce(&mut egui::Ui) -> R) {
    ui.label(name);
    ui.horizontal(widget);
    ui.end_row();
}

fn pair(ui: &mut egui::Ui, value: &mut Vec2, speed: f32) {
    ui.add(DragValue::new(&mut value.x).speed(speed));
    ui.add(DragValue::new(&mut value.y).speed(speed));
}
