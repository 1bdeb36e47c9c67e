//! Operations on batches, tile layers and assets.

use std::sync::atomic::{AtomicU64, Ordering};

use tilestage::{
    AnimationDesc, BatchItem, Color, IVec2, PixelRect, Placements, SheetGrid, Tile, TileRect,
    UVec2, Vec2,
};

use crate::fixture::{FLASH, Fixture, Operation, read, square, toggle};

const REGION: TileRect = TileRect::new(-64, -64, 64, 64);

pub const BATCH: &[Operation] = &[
    ("set_item", |f| {
        let item = BatchItem::at(f.positions[usize::from(f.on)][50]);
        f.scene.get_mut(f.batch)?.set_item(50, item)
    }),
    toggle!("", batch.set_position(Vec2::ONE, Vec2::ZERO)),
    toggle!("", batch.set_tint(Color::BLACK, Color::WHITE)),
    ("all: refill", |f| {
        let items = Placements::Positions(&f.positions[usize::from(f.on)]);
        f.scene.get_mut(f.batch)?.refill(items, None, None)
    }),
    ("all: clear_items, push_item", |f| {
        let mut batch = f.scene.get_mut(f.batch)?;
        batch.clear_items()?;
        f.positions[usize::from(f.on)].iter().try_for_each(|&at| batch.push_item(BatchItem::at(at)))
    }),
];

pub const TILES: &[Operation] = &[
    ("idle frame", Fixture::record),
    read!("tile", |f| f.scene.get(f.map)?.tile(IVec2::ONE)),
    read!("cell_at", |f| f.scene.get(f.map)?.grid().cell_at(f.positions[0][50])),
    ("set_tile", |f| f.scene.get_mut(f.map)?.set_tile(IVec2::ONE, u32::from(f.on))),
    ("set_tile_tint", |f| {
        let tint = f.either(Color::BLACK, Color::WHITE);
        f.scene.get_mut(f.map)?.set_tile_tint(IVec2::ONE, tint)
    }),
    ("copy_tiles, clear_tiles of a chunk", |f| {
        f.scene.get_mut(f.map)?.copy_tiles(REGION, &[Tile::new(1); 64 * 64])?;
        f.record()?;
        f.scene.get_mut(f.map).map(|mut map| map.clear_tiles(REGION))
    }),
    toggle!("", map.set_position(Vec2::ONE, Vec2::ZERO)),
    ("set_tile_set_image", |f| f.scene.assets().set_tile_set_image(f.tiles, f.sheet)),
    ("all: fill_tiles", |f| f.scene.get_mut(f.map)?.fill_tiles(f.area, u32::from(f.on))),
    read!("all: tiles", |f| f.scene.get(f.map)?.tiles().count()),
    read!("all: local_bounds", |f| f.scene.local_bounds(f.map)?),
];

pub const ASSETS: &[Operation] = &[
    ("add_image, add_grid, add_frame, free_image", |f| {
        let assets = f.scene.assets();
        let image = assets.add_image(square(64))?;
        assets.add_grid(image, SheetGrid::new(16, 16))?;
        assets.add_frame(image, PixelRect::new(0, 0, 8, 8))?;
        assets.free_image(image)
    }),
    ("add_tile_set, free_tile_set", |f| {
        let assets = f.scene.assets();
        assets.free_tile_set(assets.add_tile_set(f.sheet, SheetGrid::new(16, 16))?)
    }),
    ("update_image", |f| f.scene.assets().update_image(f.sheet, UVec2::ZERO, &square(8))),
    ("replace_image", |f| f.scene.assets().replace_image(f.icon, square(f.either(32, 16)))),
    ("add_animation, free_animation", |f| {
        let assets = f.scene.assets();
        assets.free_animation(assets.add_animation(&AnimationDesc::at_fps(&f.frames, 8.0))?)
    }),
    ("add_material of a known source, free_material", |f| {
        f.scene.assets().free_material(f.scene.assets().add_material(FLASH)?)
    }),
    ("add_material of a new source, free_material", |f| {
        f.scene.assets().free_material(f.scene.assets().add_material(&new_source())?)
    }),
    ("reload_material", |f| {
        let assets = f.scene.assets();
        if f.on {
            assets.reload_material(f.material, &new_source())
        } else {
            assets.reload_material(f.material, FLASH)
        }
    }),
    ("set_uniform", |f| f.scene.assets().set_uniform(f.material, "glow", f.either(1.0f32, 0.0))),
    ("set_material_image", |f| {
        f.scene.assets().set_material_image(f.material, "noise", f.either(f.icon, f.sheet))
    }),
];

/// One that no cache has seen.
fn new_source() -> String {
    static MADE: AtomicU64 = AtomicU64::new(0);
    format!("{FLASH} // {}", MADE.fetch_add(1, Ordering::Relaxed))
}
