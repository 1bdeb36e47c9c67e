//! Reads a project's files, checks them, and fills in what old versions leave out.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use serde::de::DeserializeOwned;

use super::allowance::Allowance;
use super::definitions::Definitions;
use super::field::FieldReader;
use super::{
    BackgroundImage, Entity, Fields, Layer, LayerKind, Level, Neighbour, PlacedTile, Project,
    World, WorldLayout, raw,
};
use crate::formats::reader::resolve;
use crate::formats::text::{parse_json, read_text};
use crate::formats::{Cause, DiskReader, FormatError, Reader};
use crate::{Color, Rect};

/// The most text in a project's file, and in each external level's.
pub(super) const MAX_FILE_BYTES: usize = 256 << 20;
/// The most text in the values of all fields of a project.
pub(super) const MAX_FIELD_BYTES: usize = 16 << 20;
/// The greatest size or offset in pixels, of a level or anything in it.
pub(super) const MAX_PIXELS: u32 = 1 << 22;
/// The most IntGrid cells in a project, over all its levels.
pub(super) const MAX_INT_GRID_CELLS: u64 = 1 << 27;
/// What the editor leaves between the levels of a linear layout.
const LINEAR_GAP: i32 = 48;

impl Project {
    /// Reads a project from disk, with its external levels. No image is opened.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FormatError> {
        Self::load_with(&DiskReader, path)
    }

    /// Like [`load`](Self::load), with the files from `reader`.
    pub fn load_with(reader: &dyn Reader, path: impl AsRef<Path>) -> Result<Self, FormatError> {
        let file = path.as_ref();
        let mut allowance = Allowance::new();
        let mut raw: raw::Project = read_json(reader, file, &mut allowance)?;
        let background_color = raw.bg_color.map_or(Color::BLACK, |hex| hex.0);
        let mut project = Self {
            file: file.to_owned(),
            version: raw.json_version,
            iid: raw.iid,
            background_color,
            worlds: Vec::new(),
            tile_sheets: Vec::new(),
            enums: Vec::new(),
            layer_definitions: Vec::new(),
            entity_definitions: Vec::new(),
        };
        let mut loader = Loader {
            reader,
            file,
            definitions: Definitions::read(raw.defs, &mut project)?,
            level_color: raw.default_level_bg_color.map_or(background_color, |hex| hex.0),
            level_files: HashSet::new(),
            allowance,
            cells: 0,
            field_bytes: 0,
        };
        if raw.worlds.is_empty() {
            raw.worlds.push(raw::World {
                identifier: "World".into(),
                iid: raw.dummy_world_iid,
                levels: raw.levels,
                world_layout: raw.world_layout,
                world_grid_width: raw.world_grid_width,
                world_grid_height: raw.world_grid_height,
            });
        }
        let worlds = raw.worlds.into_iter().map(|world| loader.world(world));
        project.worlds = worlds.collect::<Result<_, _>>()?;
        Ok(project)
    }
}

struct Loader<'a> {
    reader: &'a dyn Reader,
    /// The project's file. All paths are relative to it, even in an external level.
    file: &'a Path,
    definitions: Definitions,
    level_color: Color,
    level_files: HashSet<PathBuf>,
    allowance: Allowance,
    cells: u64,
    field_bytes: usize,
}

impl Loader<'_> {
    fn world(&mut self, raw: raw::World) -> Result<World, FormatError> {
        // Before there were layouts, levels were a list.
        let layout = raw.world_layout.unwrap_or(WorldLayout::LinearHorizontal);
        let levels = raw.levels.into_iter().map(|level| self.level(level));
        let mut levels: Vec<Level> = levels.collect::<Result<_, _>>()?;
        let along = match layout {
            WorldLayout::LinearHorizontal => Some(IVec2::X),
            WorldLayout::LinearVertical => Some(IVec2::Y),
            WorldLayout::Free | WorldLayout::GridVania => None,
        };
        if let Some(along) = along {
            let mut next = IVec2::ZERO;
            for level in &mut levels {
                level.position = next;
                next = next.saturating_add((level.size.as_ivec2() + LINEAR_GAP) * along);
            }
        }
        let grid_size = raw.world_grid_width.zip(raw.world_grid_height).map(Into::into);
        let grid_size = grid_size.filter(|_| layout == WorldLayout::GridVania);
        let file = self.file.to_owned();
        Ok(World { name: raw.identifier, iid: raw.iid, file, layout, grid_size, levels })
    }

    fn level(&mut self, mut raw: raw::Level) -> Result<Level, FormatError> {
        let place = format!("level {:?}", raw.identifier);
        let project_file = self.file;
        let at = |cause| FormatError::new(project_file, cause).at(&place);
        let size = size(raw.px_wid, raw.px_hei).map_err(at)?;
        let background_image = self.background(&raw).map_err(at)?;
        let fields = self.fields(raw.field_instances).map_err(at)?;

        let mut file = self.file.to_owned();
        if let (None, Some(path)) = (&raw.layer_instances, &raw.external_rel_path) {
            file = resolve(self.file, path);
            if !self.level_files.insert(file.clone()) {
                return Err(at(Cause::Invalid(format!("another level is in {path:?} too"))));
            }
            let external: raw::Level = read_json(self.reader, &file, &mut self.allowance)?;
            raw.layer_instances = external.layer_instances;
        }
        let Some(raw_layers) = raw.layer_instances else {
            let cause = Cause::Invalid("it has no \"layerInstances\"".into());
            return Err(FormatError::new(&file, cause).at(place));
        };
        let mut layers = Vec::with_capacity(raw_layers.len());
        for raw in raw_layers.into_iter().rev() {
            let mut place = format!("{place}, layer {:?}", raw.identifier);
            let layer = self.layer(raw, &mut place);
            layers.push(layer.map_err(|cause| FormatError::new(&file, cause).at(place))?);
        }

        let neighbour = |raw: raw::Neighbour| {
            let level_iid = raw.level_iid.or(raw.level_uid.map(|uid| uid.to_string()))?;
            Some(Neighbour { level_iid, direction: raw.dir })
        };
        Ok(Level {
            name: raw.identifier,
            iid: raw.iid.unwrap_or_else(|| raw.uid.to_string()),
            file,
            position: ivec2(raw.world_x, raw.world_y),
            depth: raw.world_depth,
            size,
            background_color: raw.background.map_or(self.level_color, |hex| hex.0),
            background_image,
            layers,
            fields,
            neighbours: raw.neighbours.into_iter().filter_map(neighbour).collect(),
        })
    }

    fn background(&self, raw: &raw::Level) -> Result<Option<BackgroundImage>, Cause> {
        // The editor writes no placement if it could not open the image, and shows none.
        let (Some(path), Some(placement)) = (&raw.bg_rel_path, &raw.placement) else {
            return Ok(None);
        };
        let [x, y, width, height] = placement.crop_rect;
        let (crop, min) = (Rect::new(x, y, width, height), Vec2::from(placement.top_left_px));
        let area = Rect { min, max: min + vec2(width, height) * Vec2::from(placement.scale) };
        let pivot = vec2(raw.bg_pivot_x.unwrap_or(0.5), raw.bg_pivot_y.unwrap_or(0.5));
        for point in [crop.min, crop.max, area.min, area.max, pivot] {
            finite("background's placement", point)?;
        }
        if crop.is_empty() || area.is_empty() {
            return Err(Cause::Invalid("its background has a negative size".into()));
        }
        let repeats = raw.bg_pos.as_deref() == Some("Repeat");
        Ok(Some(BackgroundImage { image: resolve(self.file, path), crop, area, repeats, pivot }))
    }

    /// Extends `place` if the fault is in an entity.
    fn layer(&mut self, raw: raw::Layer, place: &mut String) -> Result<Layer, Cause> {
        let defaults = self.definitions.layers.get(&raw.layer_def_uid);
        let defaults = defaults.ok_or_else(|| undefined("layer", raw.layer_def_uid))?.clone();
        let own_offset = ivec2(raw.px_offset_x, raw.px_offset_y).saturating_add(defaults.offset);
        let offset = raw.total_offset_x.zip(raw.total_offset_y).map_or(own_offset, IVec2::from);
        let offset = position("offset", offset)?;

        let sheet_uid = raw.tileset_uid.or(defaults.sheet_uid);
        let sheet = sheet_uid.and_then(|uid| self.definitions.sheets.get(&uid)).cloned();
        let count = raw.grid_tiles.len() + raw.auto_layer_tiles.len();
        if let (Some(uid), None, 1..) = (sheet_uid, &sheet, count) {
            return Err(undefined("tileset", uid));
        }
        let mut tiles = Vec::with_capacity(count);
        for raw in raw.grid_tiles.into_iter().chain(raw.auto_layer_tiles) {
            let source = IVec2::from(raw.src);
            tiles.push(PlacedTile {
                position: position("tile position", raw.px.into())?,
                source,
                id: raw.t.or_else(|| Some(sheet.as_ref()?.id_at(source))).unwrap_or(0),
                flip_x: raw.f & 1 != 0,
                flip_y: raw.f & 2 != 0,
                alpha: raw.a.unwrap_or(1.0).clamp(0.0, 1.0),
            });
        }

        let mut int_grid = Vec::new();
        if defaults.definition.kind == LayerKind::IntGrid {
            let cells = u64::from(raw.columns) * u64::from(raw.rows);
            self.cells = self.cells.saturating_add(cells);
            if self.cells > MAX_INT_GRID_CELLS {
                let cause = format!("the project has more than {MAX_INT_GRID_CELLS} IntGrid cells");
                return Err(Cause::Limit(cause));
            }
            int_grid = dense(raw.int_grid_csv, raw.int_grid, cells as usize)?;
        }

        let mut entities = Vec::with_capacity(raw.entity_instances.len());
        for entity in raw.entity_instances {
            let (name, [x, y]) = (entity.identifier.clone(), entity.px);
            entities.push(self.entity(entity, offset).inspect_err(|_| {
                *place += &format!(", entity {name:?} at ({x}, {y})");
            })?);
        }
        Ok(Layer {
            definition: defaults.definition,
            iid: raw.iid,
            cells: uvec2(raw.columns, raw.rows),
            offset,
            opacity: raw.opacity.unwrap_or(defaults.opacity).clamp(0.0, 1.0),
            visible: raw.visible.unwrap_or(true),
            sheet,
            tiles,
            int_grid,
            entities,
        })
    }

    fn entity(&mut self, raw: raw::Entity, offset: IVec2) -> Result<Entity, Cause> {
        let definition = self.definitions.entities.get(&raw.def_uid);
        let definition = definition.ok_or_else(|| undefined("entity", raw.def_uid))?.clone();
        let usual = definition.size;
        Ok(Entity {
            iid: raw.iid,
            position: position("position", raw.px.into())? + offset,
            size: size(raw.width.unwrap_or(usual.x), raw.height.unwrap_or(usual.y))?,
            pivot: finite("pivot", raw.pivot.map_or(definition.pivot, Vec2::from))?,
            tile: raw.tile.and_then(|tile| self.definitions.tile_rect(tile)),
            fields: self.fields(raw.field_instances)?,
            definition,
        })
    }

    fn fields(&mut self, raw: Vec<raw::Field>) -> Result<Fields, Cause> {
        let values = raw.iter().filter_map(|field| field.value.as_ref());
        self.field_bytes += values.map(|text| text.get().len()).sum::<usize>();
        if self.field_bytes > MAX_FIELD_BYTES {
            let cause = format!("the project's fields hold more than {MAX_FIELD_BYTES} bytes");
            return Err(Cause::Limit(cause));
        }
        FieldReader { project_file: self.file, definitions: &self.definitions }.read(raw)
    }
}

fn read_json<T: DeserializeOwned>(
    reader: &dyn Reader,
    file: &Path,
    allowance: &mut Allowance,
) -> Result<T, FormatError> {
    let text = read_text(reader, file)?;
    if text.len() > MAX_FILE_BYTES {
        let cause = format!("it has {} bytes; the limit is {MAX_FILE_BYTES}", text.len());
        return Err(FormatError::new(file, Cause::Limit(cause)));
    }
    allowance.spend(|| parse_json(file, &text))
}

/// An IntGrid's numbers from today's list of all cells, or from the old list of the filled ones.
fn dense(
    all: Option<Vec<u32>>,
    filled: Option<Vec<raw::SparseCell>>,
    cells: usize,
) -> Result<Vec<u32>, Cause> {
    if let Some(mut values) = all {
        if values.len() != cells {
            let cause = format!("it has {} values, but its size needs {cells}", values.len());
            return Err(Cause::Invalid(cause));
        }
        values.shrink_to_fit();
        return Ok(values);
    }
    let mut values = vec![0; cells];
    for raw::SparseCell { coord_id, v } in filled.unwrap_or_default() {
        let outside = || Cause::Invalid(format!("cell {coord_id} is not among its {cells}"));
        *values.get_mut(coord_id).ok_or_else(outside)? = u32::try_from(v).map_or(0, |v| v + 1);
    }
    Ok(values)
}

fn undefined(what: &str, uid: i64) -> Cause {
    Cause::Invalid(format!("the project defines no {what} with uid {uid}"))
}

pub(super) fn length(what: &str, value: u32, least: u32) -> Result<u32, Cause> {
    if value < least {
        Err(Cause::Invalid(format!("its {what} is {value}")))
    } else if value > MAX_PIXELS {
        Err(Cause::Limit(format!("its {what} is {value} pixels; the limit is {MAX_PIXELS}")))
    } else {
        Ok(value)
    }
}

fn size(width: u32, height: u32) -> Result<glam::UVec2, Cause> {
    Ok(uvec2(length("width", width, 0)?, length("height", height, 0)?))
}

fn position(what: &str, point: IVec2) -> Result<IVec2, Cause> {
    length(what, point.x.unsigned_abs().max(point.y.unsigned_abs()), 0).map(|_| point)
}

/// JSON has no infinity, but has numbers that are too large for `f32`.
pub(super) fn finite(what: &str, value: Vec2) -> Result<Vec2, Cause> {
    if value.abs().cmple(Vec2::splat(MAX_PIXELS as f32)).all() {
        return Ok(value);
    }
    Err(Cause::Limit(format!("its {what} is {value}; the limit is {MAX_PIXELS}")))
}
