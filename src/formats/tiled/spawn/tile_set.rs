//! Tile sets: their images are loaded, and each tile gets its size, offset and animation.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use glam::{UVec2, Vec2, vec2};

use super::Job;
use super::order::sort_offset;
use crate::error::check;
use crate::formats::map_nodes::{Spawner, Unusable, refused};
use crate::formats::tiled::placement::fill_scale;
use crate::formats::tiled::{
    self, FillMode, ImageSource, Map, Quoted, RenderSize, TileData, Tileset,
};
use crate::formats::{Cause, FormatError};
use crate::{Frame, Image, PixelRect, SheetGrid, TileDesc, TileSet};

/// The most in all sets of one spawn, even those that then fail.
const MAX_TILES_IN_ALL: u64 = 1 << 20;
/// The longest animation that a tile can have.
const LONGEST: Duration = Duration::from_millis((1 << 24) - 1);

/// Sets with files of their own, by that and the map's cell size, to which tiles may be scaled.
pub(super) type TileSets = HashMap<(PathBuf, UVec2), Rc<LoadedSet>>;

#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// `size` is that of its image.
    Ready {
        frame: Frame,
        size: Vec2,
    },
    Absent,
}

pub(super) struct LoadedSet {
    pub set: TileSet,
    /// What to add to the id of a diagonally flipped cell.
    pub first_diagonal: u32,
    slots: Result<Vec<Result<Slot, Unusable>>, Unusable>,
}

impl LoadedSet {
    pub fn slot(&self, id: u32) -> Result<Slot, Unusable> {
        let slots = self.slots.as_ref().map_err(|&unusable| unusable)?;
        slots.get(id as usize).copied().unwrap_or(Ok(Slot::Absent))
    }
}

/// Where a tile's pixels are. `None` for an id that the set skips.
type Source = Option<Result<(Image, PixelRect), Unusable>>;

impl Job<'_, '_> {
    pub(super) fn tile_set(
        &mut self,
        map: &Map,
        set: &Tileset,
    ) -> Result<Rc<LoadedSet>, FormatError> {
        let key = (set.file.clone(), map.tile_size);
        if let Some(known) = self.tile_sets.get(&key) {
            return Ok(known.clone());
        }
        let loaded = Rc::new(match self.load_set(map, set) {
            Ok(loaded) => loaded,
            // An empty set keeps the numbers of those after it.
            Err(unusable) => {
                let empty = self.spawner.add_tile_set(&set.name, None::<TileDesc>);
                let set = empty.map_err(refused(&set.file))?;
                LoadedSet { set, first_diagonal: 0, slots: Err(unusable) }
            }
        });
        if set.file != map.file {
            self.tile_sets.insert(key, loaded.clone());
        }
        Ok(loaded)
    }

    fn load_set(&mut self, map: &Map, set: &Tileset) -> Result<LoadedSet, Unusable> {
        let sources = match &set.image {
            Some(image) => self.sheet(set, image)?,
            None => self.collection(set)?,
        };
        // A tile that is centred in its cell needs another offset when x and y are swapped.
        let centred =
            (set.render_size, set.fill_mode) == (RenderSize::Grid, FillMode::PreserveAspectFit);
        let mut descs: Vec<_> = sources.iter().map(|own| describe(map, set, own, false)).collect();
        if centred {
            descs.extend(sources.iter().map(|own| describe(map, set, own, true)));
        }
        let mut spoilt = HashMap::new();
        for (&id, data) in set.tiles.range(..sources.len() as u32) {
            let offset = self.tile_sort_offset(set, id, data)?;
            let steps = self.animation(set, id, data, &sources);
            spoilt.extend(steps.as_ref().err().map(|&unusable| (id, unusable)));
            for desc in descs.iter_mut().skip(id as usize).step_by(sources.len()).flatten() {
                (desc.animation, desc.sort_offset) = (steps.clone().unwrap_or_default(), offset);
            }
        }
        let added = self.spawner.add_tile_set(&set.name, descs).map_err(|e| self.spoil(set, e))?;
        let assets = self.spawner.scene.assets();
        let slot = |(id, source): (u32, &Source)| {
            spoilt.get(&id).map_or(Ok(()), |&unusable| Err(unusable))?;
            let size = source.transpose()?.map(|(_, rect)| rect.size().as_vec2());
            let frame = assets.tile_frame(added, id).ok().flatten();
            Ok(frame.zip(size).map_or(Slot::Absent, |(frame, size)| Slot::Ready { frame, size }))
        };
        let first_diagonal = if centred { sources.len() as u32 } else { 0 };
        Ok(LoadedSet {
            set: added,
            first_diagonal,
            slots: Ok((0..).zip(&sources).map(slot).collect()),
        })
    }

    fn sheet(&mut self, set: &Tileset, image: &tiled::Image) -> Result<Vec<Source>, Unusable> {
        let image = load_image(self.spawner, &set.file, image, true)?;
        let grid = SheetGrid::new(set.tile_size.x, set.tile_size.y)
            .margin(set.margin)
            .spacing(set.spacing);
        let cells = self.spawner.scene.assets().image_size(image).and_then(|size| grid.cells(size));
        let cells = cells.map_err(|error| self.spoil(set, error))?;
        self.check_count(set, cells.len() as u64)?;
        Ok(cells.map(|cell| Some(Ok((image, cell)))).collect())
    }

    fn collection(&mut self, set: &Tileset) -> Result<Vec<Source>, Unusable> {
        let count = set.tiles.keys().next_back().map_or(0, |&last| u64::from(last) + 1);
        self.check_count(set, count)?;
        let mut sources = vec![None; count as usize];
        for (&id, data) in &set.tiles {
            sources[id as usize] = data.image.as_ref().map(|image| {
                let image = load_image(self.spawner, &set.file, image, false)?;
                let rect = self.spawner.scene.assets().image_size(image).and_then(|size| {
                    let rect = data.region.unwrap_or(PixelRect::at(UVec2::ZERO, size));
                    crate::assets::check_region(rect, size).map(|()| rect)
                });
                let at_tile = |error| refused(&set.file)(error).at(tile_place(set, id));
                Ok((image, rect.map_err(|error| self.spawner.warn(at_tile(error)))?))
            });
        }
        Ok(sources)
    }

    fn animation(
        &mut self,
        set: &Tileset,
        id: u32,
        data: &TileData,
        sources: &[Source],
    ) -> Result<Vec<(u32, Duration)>, Unusable> {
        let (mut steps, mut total) = (Vec::new(), Duration::ZERO);
        for frame in &data.animation {
            if sources.get(frame.tile as usize).copied().flatten().transpose()?.is_none() {
                let message = format!("it is not animated, since there is no tile {}", frame.tile);
                let warning = FormatError::new(&set.file, Cause::Invalid(message));
                self.spawner.warn(warning.at(tile_place(set, id)));
                return Ok(Vec::new());
            }
            // Tiled stays on a frame of no duration, which is how an animation is played once.
            let rest = LONGEST - total;
            let duration = if frame.duration.is_zero() { rest } else { frame.duration.min(rest) };
            steps.push((frame.tile, duration));
            total += duration;
            if total == LONGEST {
                break;
            }
        }
        Ok(steps)
    }

    fn tile_sort_offset(
        &mut self,
        set: &Tileset,
        id: u32,
        data: &TileData,
    ) -> Result<f32, Unusable> {
        if self.options.y_sort.is_empty() {
            return Ok(0.0);
        }
        sort_offset(&set.file, &data.properties, &self.options.sort_offset_property)
            .map_err(|error| self.spawner.warn(error.at(tile_place(set, id))))
    }

    fn check_count(&mut self, set: &Tileset, count: u64) -> Result<(), Unusable> {
        check::limit("the number of tile ids", count, crate::assets::MAX_TILES as u64)
            .map_err(|e| self.spoil(set, e))?;
        self.tile_ids += count;
        check::limit("the number of tile ids in all sets", self.tile_ids, MAX_TILES_IN_ALL)
            .map_err(|error| self.spoil(set, error))
    }

    fn spoil(&mut self, set: &Tileset, error: crate::Error) -> Unusable {
        self.spawner.warn(refused(&set.file)(error).at(format!("tileset {}", Quoted(&set.name))))
    }
}

fn tile_place(set: &Tileset, id: u32) -> String {
    format!("tileset {}, tile {id}", Quoted(&set.name))
}

/// A still tile as a layer of `map` draws it.
fn describe(map: &Map, set: &Tileset, source: &Source, diagonal: bool) -> Option<TileDesc> {
    let (image, rect) = (*source)?.ok()?;
    let own = rect.size().as_vec2();
    let outer = if set.render_size == RenderSize::Grid { map.tile_size.as_vec2() } else { own };
    let scale = fill_scale(set.fill_mode, own, outer);
    let Vec2 { x: spare_x, y: spare_y } = (outer - own * scale) / 2.0;
    let centering = if diagonal { vec2(spare_y, -spare_x) } else { vec2(spare_x, -spare_y) };
    let offset = set.offset.as_vec2() * scale + centering;
    Some(TileDesc { size: Some(own * scale), offset, ..TileDesc::new(image, rect) })
}

/// Loads an image that `holder` names or embeds.
pub(super) fn load_image(
    spawner: &mut Spawner,
    holder: &Path,
    image: &tiled::Image,
    keyed: bool,
) -> Result<Image, Unusable> {
    let key = image.color_key.filter(|_| keyed);
    match &image.source {
        ImageSource::File(file) => spawner.image(file, key),
        ImageSource::Embedded(bytes) => spawner.add_image(holder, key, |images| {
            images.decode(bytes).map_err(|error| refused(holder)(error).at("embedded image"))
        }),
    }
}
