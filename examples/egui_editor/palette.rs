//! The tiles to paint with: a tile layer of their own, in a second view of the same scene.

use tilestage::{Container, Handle, Result, Scene, Tile, TileLayer, TileSet, View, ivec2};

use crate::views::{Views, outline_cell, to_pixels};

const COLUMNS: u32 = 24;

pub struct Palette {
    pub brush: Tile,
    root: Handle<Container>,
    shown: Option<(TileSet, Handle<TileLayer>)>,
}

impl Palette {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        Ok(Self {
            brush: Tile::new(0),
            root: scene.add(scene.root(), Container::new())?,
            shown: None,
        })
    }

    /// Offers the first tile set of `layer`.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        scene: &mut Scene,
        layer: Handle<TileLayer>,
        views: &mut Views,
    ) -> Result<()> {
        let Some(sheet) = self.sheet_for(scene, layer)? else { return Ok(()) };
        let (bounds, room) =
            (scene.world_bounds(sheet)?, ui.available_size().max(egui::Vec2::ZERO));
        let size = egui::vec2(room.x, room.y.min(room.x * bounds.size().y / bounds.size().x));
        let (response, painter) = ui.allocate_painter(size, egui::Sense::click());
        let view = views.placed(ui, response.rect, View::of(self.root, (0, 0)));
        let view = view.fitted(bounds);
        views.paint(ui, response.rect, view);

        if let Some(point) = response.interact_pointer_pos() {
            let point = scene.screen_to_local(sheet, &view, to_pixels(ui, point))?;
            let sheet = scene.get(sheet)?;
            let tile = sheet.tile(sheet.grid().cell_at(point));
            self.brush = if tile.is_empty() { self.brush } else { tile };
        }
        outline_cell(&painter, scene, &view, sheet, cell_of(self.brush.id().unwrap_or(0)))
    }

    fn sheet_for(
        &mut self,
        scene: &mut Scene,
        layer: Handle<TileLayer>,
    ) -> Result<Option<Handle<TileLayer>>> {
        let layer = scene.get(layer)?;
        let (Some(&set), grid) = (layer.tile_sets().first(), *layer.grid()) else {
            return Ok(None);
        };
        if self.shown.is_none_or(|(shown, _)| shown != set) {
            scene.clear_children(self.root)?;
            let sheet = scene.add(self.root, TileLayer::new(grid, [set]))?;
            let mut tiles = scene.get_mut(sheet)?;
            (0..set.tile_count()).try_for_each(|id| tiles.set_tile(cell_of(id), id))?;
            self.shown = Some((set, sheet));
        }
        Ok(self.shown.map(|(_, sheet)| sheet))
    }
}

fn cell_of(id: u32) -> tilestage::IVec2 {
    ivec2((id % COLUMNS) as i32, (id / COLUMNS) as i32)
}
