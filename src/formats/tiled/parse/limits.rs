//! What a file may ask for. `docs/limits.md` states these figures.

use super::element::Element;
use crate::formats::{Cause, FormatError};

/// Cells in all layers of a map, which take 1 GiB.
pub(super) const MAX_CELLS: u64 = 1 << 28;
/// A cell's distance from zero on either axis, so that sums of coordinates cannot overflow.
pub(super) const MAX_COORDINATE: i32 = crate::drawable::tile::MAX_COORDINATE as i32;
/// A tile's width or height, and a sheet's margin or spacing.
pub(super) const MAX_TILE_PIXELS: u32 = 1 << 16;
/// Groups in groups, or classes and lists in each other. The JSON parser gives up soon after.
pub(super) const MAX_NESTING: usize = 50;
/// Templates and tile sets that refer to each other in a chain.
pub(super) const MAX_FILE_CHAIN: usize = 8;
/// Values in one JSON file, apart from cells.
pub(super) const MAX_JSON_VALUES: usize = 10_000_000;
/// Stands for the cells that a JSON file writes as numbers, which are held twice while it is read.
pub(super) const MAX_JSON_COMMAS: usize = 1 << 27;
/// Items of one kind in one place, such as a layer's objects or chunks.
pub(super) const MAX_LIST: usize = 2_000_000;
/// Text in all tile sets and templates of a map. Several may be open at once.
const MAX_REFERENCED_BYTES: usize = 32 << 20;
/// Memory for layers, objects, tiles and properties, with all they copy from templates and tiles.
pub(super) const MAX_MODEL_BYTES: usize = 1 << 29;
/// Patterns in a world.
pub(super) const MAX_PATTERNS: usize = 256;
/// Maps in a world.
pub(super) const MAX_WORLD_MAPS: usize = 1 << 20;

/// What one load has used, charged before the memory is taken.
#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    bytes: usize,
    referenced: usize,
}

impl Budget {
    pub fn take_cells(&mut self, at: &Element, cells: u64) -> Result<(), FormatError> {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MAX_CELLS {
            let message = format!("the map's layers have over {MAX_CELLS} cells in all");
            return Err(at.error(Cause::Limit(message)));
        }
        Ok(())
    }

    /// `at` refers to a file of this length.
    pub fn take_file(&mut self, at: &Element, bytes: usize) -> Result<(), FormatError> {
        self.referenced += bytes;
        if self.referenced > MAX_REFERENCED_BYTES {
            let limit = MAX_REFERENCED_BYTES >> 20;
            let message =
                format!("the map's tile sets and templates have over {limit} MiB of text");
            return Err(at.error(Cause::Limit(message)));
        }
        Ok(())
    }

    pub fn take_bytes(&mut self, at: &Element, bytes: usize) -> Result<(), FormatError> {
        // Any item may hold a path, which starts with the folder of its file.
        self.bytes = self.bytes.saturating_add(bytes).saturating_add(at.file.as_os_str().len());
        if self.bytes > MAX_MODEL_BYTES {
            let limit = MAX_MODEL_BYTES >> 20;
            let message = format!("the map's layers, objects and properties need over {limit} MiB");
            return Err(at.error(Cause::Limit(message)));
        }
        Ok(())
    }
}

pub(super) fn check_nesting(at: &Element, depth: usize) -> Result<(), FormatError> {
    if depth > MAX_NESTING {
        return Err(at.error(Cause::Limit(format!("it is nested over {MAX_NESTING} deep"))));
    }
    Ok(())
}

pub(super) fn check_list(at: &Element, items: usize) -> Result<(), FormatError> {
    if items > MAX_LIST {
        return Err(at.error(Cause::Limit(format!("it lists over {MAX_LIST} items"))));
    }
    Ok(())
}
