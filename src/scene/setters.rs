//! Editing what is particular to each kind of node.

use glam::{BVec2, DVec2, IVec2, Vec2, Vec3};

use super::{NodeMut, check_kind, dirty};
use crate::drawable::{Drawable as _, NodeKind, frame_data};
use crate::error::check;
use crate::{
    Assets, BatchItem, Color, Frame, FrameDesc, ImageFill, Insets, Light, NineSliceSprite,
    PixelRect, Placements, RepeatFit, RepeatingSprite, Result, Sprite, SpriteBatch, Tile,
    TileLayer, TileRect, TileSet,
};

impl<T: NodeKind> NodeMut<'_, T> {
    #[inline]
    pub(super) fn kind_mut(&mut self) -> &mut T {
        self.kind_and_assets().0
    }

    #[inline]
    pub(super) fn kind_and_assets(&mut self) -> (&mut T, &Assets) {
        let kind = &mut self.scene.slots[self.index as usize].kind;
        (T::from_kind_mut(kind).expect("a live handle has its node's kind"), &self.scene.assets)
    }

    /// Marks the node if an edit to its tiles or items changed any.
    #[inline]
    fn items_changed(&mut self, changed: bool) {
        if changed {
            self.scene.touch(self.index, dirty::ITEMS);
        }
    }
}

impl<T: NodeKind + Copy + PartialEq> NodeMut<'_, T> {
    /// Changes several of the kind's fields at once, such as a frame and its region. They are
    /// checked together, and if any is bad none changes.
    #[inline]
    pub fn edit(&mut self, change: impl FnOnce(&mut T)) -> Result<()> {
        let old = **self;
        let mut new = old;
        change(&mut new);
        if new != old {
            check_kind(&self.scene.assets.read(), &new, new.shown() != old.shown())?;
            *self.kind_mut() = new;
            self.scene.touch(self.index, dirty::CONTENT);
        }
        Ok(())
    }
}

/// Makes the setters of a kind's frame, from its method that edits and checks it.
macro_rules! frame_setters {
    ($edit:ident) => {
        /// Shows another [`Image`](crate::Image) or [`Frame`]. Fails if it has been freed, or is
        /// too small for a region or slices that the node has.
        #[inline]
        pub fn set_frame(&mut self, frame: impl Into<Frame>) -> Result<()> {
            self.$edit(|kind| kind.frame = Some(frame.into()))
        }

        /// Shows an [animation](crate::Assets::add_animation) from its start, and ends a pause.
        /// [`set_frame`](Self::set_frame) would keep the node's time instead.
        pub fn play(&mut self, animation: Frame) -> Result<()> {
            self.set_frame(animation)?;
            self.set_paused(false);
            self.seek(std::time::Duration::ZERO);
            Ok(())
        }

        /// Shows no picture until it is given a frame again: a sprite is blank, and a mesh has only its
        /// colours.
        pub fn clear_frame(&mut self) -> Result<()> {
            self.$edit(|kind| kind.frame = None)
        }
    };
}
pub(super) use frame_setters;

/// Makes a setter for each field of a kind, which documents the field.
macro_rules! setters {
    ($kind:ident: $($setter:ident($field:ident: $type:ty);)*) => {
        impl NodeMut<'_, $kind> {
            frame_setters!(edit);

            setters!(@each $kind:
                set_size(size: impl Into<Option<Vec2>>);
                set_anchor(anchor: impl Into<Option<Vec2>>);
                set_flip(flip: impl Into<BVec2>);
                $($setter($field: $type);)*
            );
        }
    };
    (@each $kind:ident: $($setter:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`", stringify!($kind), "::", stringify!($field), "`].")]
        #[inline]
        pub fn $setter(&mut self, $field: $type) -> Result<()> {
            self.edit(|kind| kind.$field = $field.into())
        }
    )*};
}

/// An edit uploads this light alone, and nothing that it shines on.
impl NodeMut<'_, Light> {
    setters! { @each Light:
        set_color(color: Color);
        set_intensity(intensity: f32);
        set_radius(radius: f32);
        set_height(height: f32);
        set_direction(direction: Vec3);
    }
}

setters! { Sprite:
    set_region(region: impl Into<Option<PixelRect>>);
}

setters! { NineSliceSprite:
    set_slices(slices: impl Into<Option<Insets>>);
    set_borders(borders: impl Into<Option<Insets>>);
    set_edges(edges: [ImageFill; 4]);
    set_center(center: ImageFill);
    set_edge_fit(edge_fit: RepeatFit);
    set_center_fit(center_fit: RepeatFit);
}

setters! { RepeatingSprite:
    set_fill(fill: [ImageFill; 2]);
    set_fit(fit: [RepeatFit; 2]);
    set_tile_scale(tile_scale: Vec2);
    set_offset(offset: impl Into<DVec2>);
    set_endless(endless: impl Into<BVec2>);
}

impl NodeMut<'_, RepeatingSprite> {
    /// Sets [`RepeatingSprite::velocity`], and moves the offset so that the pattern does not jump.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<()> {
        let seconds = self.time().as_secs_f64();
        check::finite("scroll velocity", &velocity.to_array())?;
        self.edit(|sprite| {
            sprite.offset += (sprite.velocity.as_dvec2() - velocity.as_dvec2()) * seconds;
            sprite.velocity = velocity;
        })
    }
}

/// Each call costs time in proportion to the cells it names, and uploads only what differs. The
/// first tile in a chunk allocates it. A call fails if a tile's set or id does not exist, or if it
/// names more than 2^28 cells.
impl NodeMut<'_, TileLayer> {
    /// Sets a cell to a [`Tile`], to an id of the first set, or to [`Tile::EMPTY`].
    #[inline]
    pub fn set_tile(&mut self, cell: IVec2, tile: impl Into<Tile>) -> Result<()> {
        self.fill_tiles(cell.into(), tile)
    }

    /// Sets every cell of an area to one tile.
    #[inline]
    pub fn fill_tiles(&mut self, area: TileRect, tile: impl Into<Tile>) -> Result<()> {
        let tile = tile.into();
        let changed = self.kind_mut().write(area, None, |_| tile)?;
        self.items_changed(changed);
        Ok(())
    }

    /// Sets an area from a slice with one tile or id per cell, row by row. It loads a region of a
    /// streamed world.
    pub fn copy_tiles(&mut self, area: TileRect, tiles: &[impl Into<Tile> + Copy]) -> Result<()> {
        let changed =
            self.kind_mut().write(area, Some(tiles.len()), |index| tiles[index].into())?;
        self.items_changed(changed);
        Ok(())
    }

    /// Empties an area of any size and resets its tints. Chunks left empty are freed, so it drops a
    /// region of a streamed world. Costs a step per chunk, plus the cells of those it touches.
    pub fn clear_tiles(&mut self, area: TileRect) {
        let changed = self.kind_mut().clear(area);
        self.items_changed(changed);
    }

    /// Tints a cell, whatever tile it holds. A chunk with any tint takes four more bytes a cell.
    pub fn set_tile_tint(&mut self, cell: IVec2, tint: Color) -> Result<()> {
        self.copy_tile_tints(cell.into(), &[tint])
    }

    /// Tints an area from a slice with one colour per cell, row by row, as for fog or a heat map.
    pub fn copy_tile_tints(&mut self, area: TileRect, tints: &[Color]) -> Result<()> {
        let changed = self.kind_mut().write_tints(area, tints)?;
        self.items_changed(changed);
        Ok(())
    }

    /// Adds a tile set, and returns its number for [`Tile::of_set`].
    pub fn add_tile_set(&mut self, set: TileSet) -> Result<u8> {
        self.scene.assets.read().tile_set(set)?;
        let number = self.kind_mut().add_set(set)?;
        self.scene.touch(self.index, dirty::CONTENT);
        Ok(number)
    }
}

impl NodeMut<'_, SpriteBatch> {
    /// Makes room for `total` items, so that filling it up to that allocates nothing.
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        check::limit("the number of items in a batch", total as u64, 1 << 24)?;
        self.kind_mut().reserve(total);
        Ok(())
    }

    /// Adds an item above the others.
    pub fn push_item(&mut self, item: BatchItem) -> Result<()> {
        self.put(self.items().len(), item)
    }

    /// Replaces the item at `index`.
    pub fn set_item(&mut self, index: usize, item: BatchItem) -> Result<()> {
        check::index("batch item", index, self.items().len())?;
        self.put(index, item)
    }

    /// Removes every item, and keeps the room.
    pub fn clear_items(&mut self) -> Result<()> {
        self.refill(Placements::Rects(&[]), None, None)
    }

    /// Replaces all items with one per placement. Without `sources` each shows the whole frame, and
    /// without `colors` none is tinted. Costs O(items). Fails if the lengths differ, or with
    /// the [index](crate::Error::Item) of a bad item.
    pub fn refill(
        &mut self,
        placements: Placements,
        sources: Option<&[PixelRect]>,
        colors: Option<&[Color]>,
    ) -> Result<()> {
        let (frame, was_empty) = (self.frame_desc(), self.items().is_empty());
        self.kind_mut().refill(frame.as_ref(), placements, sources, colors)?;
        self.items_changed(!(was_empty && self.items().is_empty()));
        Ok(())
    }

    fn put(&mut self, index: usize, item: BatchItem) -> Result<()> {
        if self.items().get(index) != Some(&item) {
            item.check(self.frame_desc().as_ref())?;
            self.kind_mut().put(index, item);
            self.items_changed(true);
        }
        Ok(())
    }

    fn frame_desc(&self) -> Option<FrameDesc> {
        let desc = frame_data(&self.scene.assets.read(), self.shown()).map(|data| data.desc);
        desc.filter(|desc| desc.source_size.x > 0)
    }
}
