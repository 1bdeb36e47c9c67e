//! Bad input is a typed error that names its cause and changes nothing.

use std::fmt::Write as _;

use tilestage::{
    Affine2, BatchItem, Color, Container, Error, Footprint, Grid, Handle, Insets, NextFrame,
    NineSliceSprite, Parallax, PixelRect, Pixels, Placements, Rect, RepeatingSprite, Result, Scene,
    SheetGrid, Sprite, SpriteBatch, SpriteData, Tile, TileLayer, TileRect, Vec2, View, ivec2,
    uvec2, vec2,
};

use crate::stage::{RED, Stage};

type Call<'a> = &'a dyn Fn(&mut Scene) -> Result<()>;

/// A recorded scene with a node of each kind.
struct Cast {
    stage: Stage,
    group: Handle<Container>,
    sprites: Vec<Handle<Sprite>>,
    panel: Handle<NineSliceSprite>,
    pattern: Handle<RepeatingSprite>,
    batch: Handle<SpriteBatch>,
    map: Handle<TileLayer>,
}

fn cast() -> Cast {
    let mut stage = Stage::new();
    let (group, frame) = (stage.add(stage.root, Container::new()), stage.frames[0]);
    let batch = stage.add(group, SpriteBatch::new(frame));
    stage.scene.get_mut(batch).unwrap().push_item(BatchItem::at(Vec2::ONE)).unwrap();
    Cast {
        sprites: stage.scatter(group, 2),
        panel: stage.add(group, NineSliceSprite::new(frame).slices(4.0)),
        pattern: stage.add(group, RepeatingSprite::new(frame)),
        map: stage.map(group, 2),
        stage,
        group,
        batch,
    }
}

impl Cast {
    /// All that can be read of the scene.
    fn describe(&self) -> Result<String> {
        let Stage { scene, root, assets, .. } = &self.stage;
        let mut text = format!("{} nodes, {} images", scene.node_count(), assets.image_count());
        for id in scene.descendants(*root)? {
            let node = scene.get(id)?;
            let place =
                (id, scene.parent(id)?, scene.world_from_local(id)?, scene.local_bounds(id)?);
            let look = (node.tint(), node.self_tint(), node.opacity(), node.parallax());
            write!(text, "\n{place:?} {look:?} {:?}", (node.sort_offset(), node.footprint()))
                .unwrap();
        }
        let (batch, map) = (scene.get(self.batch)?, scene.get(self.map)?);
        let tiles: Vec<_> = map.tiles().map(|tile| (tile, map.tile_tint(tile.0))).collect();
        let kinds =
            (*scene.get(self.sprites[0])?, *scene.get(self.panel)?, *scene.get(self.pattern)?);
        Ok(format!("{text}\n{kinds:?} {:?} {tiles:?} {:?}", batch.items(), map.tile_sets()))
    }

    /// Returns the error, once it has seen that the call left no trace.
    #[track_caller]
    fn refusal<T>(&mut self, call: impl FnOnce(&mut Scene) -> Result<T>) -> Error {
        self.stage.record();
        let before = self.describe().unwrap();
        let error = call(&mut self.stage.scene).err().expect("the call was accepted");
        assert_eq!(self.describe().unwrap(), before);
        assert_eq!(self.stage.recorder.next_frame(&self.stage.scene), NextFrame::Never);
        error
    }
}

/// Asserts that each call, in which `$scene` is the scene, fails with the error before it.
macro_rules! refused {
    ($cast:ident, $scene:ident: $($error:pat => $call:expr,)*) => {$(
        let error = $cast.refusal(|$scene| $call);
        assert!(matches!(error, $error), "{} gave {error:?}", stringify!($call));
    )*};
}

/// The cause of an error that must blame the item at `expected`.
#[track_caller]
fn in_item<T>(expected: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| {
        assert!(error.to_string().starts_with(&format!("item {expected}: ")), "{error}");
        let Error::Item { cause, .. } = error else { panic!("{error:?} names no item") };
        *cause
    })
}

#[test]
fn stale_and_foreign_nodes() {
    let (mut cast, other) = (cast(), cast());
    let Cast { group, stage: Stage { view, .. }, .. } = cast;
    let (good, stale) = (cast.sprites[0], cast.stage.add(group, Sprite::empty()));
    cast.stage.scene.remove(stale).unwrap();
    cast.stage.add(group, Sprite::empty());
    let positions = SpriteData { positions: Some(&[Vec2::ONE; 2]), ..SpriteData::default() };
    for (bad, cause) in [(stale, "stale handle"), (other.sprites[0], "foreign handle")] {
        let calls: &[Call] = &[
            &|scene| scene.get(bad).map(drop),
            &|scene| scene.get_mut(bad).map(drop),
            &|scene| scene.add(bad, Container::new()).map(drop),
            &|scene| scene.insert(bad, 0, Container::new()).map(drop),
            &|scene| scene.add_many(bad, [Container::new()]).map(drop),
            &|scene| scene.remove(bad),
            &|scene| scene.detach(bad),
            &|scene| scene.clear_children(bad),
            &|scene| scene.reparent(bad, group),
            &|scene| scene.reparent(good, bad),
            &|scene| scene.reparent_at(good, bad, 0),
            &|scene| scene.reparent_keeping_world(good, bad),
            &|scene| scene.reorder(bad, 0),
            &|scene| scene.clone_subtree(bad).map(drop),
            &|scene| scene.downcast::<Sprite>(bad.any()).map(drop),
            &|scene| scene.children(bad).map(drop),
            &|scene| scene.find(bad, "").map(drop),
            &|scene| scene.world_bounds(bad).map(drop),
            &|scene| scene.screen_from_local(bad, &view).map(drop),
            &|scene| scene.recordability(bad).map(drop),
            &|scene| in_item(1, scene.set_positions(&[good, bad], &[Vec2::ONE; 2])),
            &|scene| in_item(1, scene.sync_sprites(&[good, bad], positions)),
        ];
        for call in calls {
            let error = cast.refusal(call);
            assert!(matches!(error, Error::Stale("node") | Error::Foreign("node")));
            assert!(error.to_string().starts_with(cause), "{error}");
        }
    }
}

#[test]
fn stale_and_foreign_assets() {
    let (mut cast, other) = (cast(), Stage::new());
    let (Cast { group, map, .. }, sprite, grid) =
        (&cast, cast.sprites[0], Grid::isometric(2.0, 1.0));
    let (group, map, assets) = (*group, *map, cast.stage.assets.clone());
    let freed = assets.add_image(Pixels::filled(1, 1, [0; 4])).unwrap();
    assets.free_image(freed).unwrap();
    refused! { cast, scene:
        Error::Stale("frame") => scene.add(group, Sprite::new(freed)),
        Error::Stale("frame") => scene.get_mut(sprite)?.set_frame(freed),
        Error::Stale("image") => scene.assets().free_image(freed),
        Error::Foreign("frame") => scene.add(group, SpriteBatch::new(other.sheet)),
        Error::Foreign("frame") => scene.get_mut(sprite)?.set_frame(other.sheet),
        Error::Foreign("tile set") => scene.add(group, TileLayer::new(grid, [other.tiles])),
        Error::Foreign("tile set") => scene.get_mut(map)?.add_tile_set(other.tiles),
    }
}

#[test]
fn impossible_trees() {
    let mut cast = cast();
    let (root, group, sprite) = (cast.stage.root, cast.group, cast.sprites[0]);
    let loose = cast.stage.scene.create(Container::new()).unwrap();
    let flat = cast.stage.add(root, Container::new().scale(vec2(0.0, 1.0)));
    refused! { cast, scene:
        Error::Cycle => scene.reparent(group, group),
        Error::Cycle => scene.reparent(group, sprite),
        Error::Cycle => scene.reparent_at(group, sprite, 0),
        Error::Cycle => scene.reparent_keeping_world(group, sprite),
        Error::Root => scene.remove(root),
        Error::Root => scene.detach(root),
        Error::Root => scene.reparent(root, loose),
        Error::Root => scene.reorder(root, 0),
        Error::Detached => scene.reorder(loose, 0),
        Error::OutOfRange { index: 3, len: 2, .. } => scene.insert(root, 3, Container::new()),
        Error::OutOfRange { index: 2, .. } => scene.reorder(group, 2),
        Error::OutOfRange { index: 3, .. } => scene.reparent_at(sprite, root, 3),
        Error::Singular => scene.reparent_keeping_world(sprite, flat),
        Error::Singular => scene.world_to_local(flat, (0.0, 0.0)),
    }
}

#[test]
fn numbers_that_are_not_finite() {
    let mut cast = cast();
    let Cast { group, panel, pattern, batch, map, .. } = cast;
    let sprite = cast.sprites[0];
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (pair, color) = (vec2(1.0, bad), RED.with_alpha(bad));
        let ground = Footprint { left: Vec2::ZERO, right: pair };
        refused! { cast, scene:
            Error::NotFinite("position") => scene.get_mut(group)?.set_position(pair),
            Error::NotFinite("position") => scene.get_mut(group)?.translate(pair),
            Error::NotFinite("rotation") => scene.get_mut(group)?.set_rotation(bad),
            Error::NotFinite("scale") => scene.get_mut(group)?.set_scale(pair),
            Error::NotFinite("skew") => scene.get_mut(group)?.set_skew(pair),
            Error::NotFinite("pivot") => scene.get_mut(group)?.set_pivot(pair),
            Error::NotFinite("tint") => scene.get_mut(group)?.set_tint(color),
            Error::NotFinite("tint") => scene.get_mut(group)?.set_self_tint(color),
            Error::NotFinite("opacity") => scene.get_mut(group)?.set_opacity(bad),
            Error::NotFinite("sort offset") => scene.get_mut(group)?.set_sort_offset(bad),
            Error::NotFinite("parallax") => scene.get_mut(group)?.set_parallax(Parallax::new(pair)),
            Error::NotFinite("a footprint") => scene.get_mut(sprite)?.set_footprint(Some(ground)),
            Error::NotFinite("size") => scene.get_mut(sprite)?.set_size(pair),
            Error::NotFinite("anchor") => scene.get_mut(sprite)?.set_anchor(pair),
            Error::NotFinite("slices") => scene.get_mut(panel)?.set_slices(Insets::all(bad)),
            Error::NotFinite("borders") => scene.get_mut(panel)?.set_borders(Insets::all(bad)),
            Error::NotFinite("tile scale") => scene.get_mut(pattern)?.set_tile_scale(pair),
            Error::NotFinite("scroll offset") => scene.get_mut(pattern)?.set_offset(pair),
            Error::NotFinite(_) => scene.get_mut(batch)?.set_item(0, BatchItem::at(pair)),
            Error::NotFinite(_) => scene.get_mut(map)?.set_tile_tint(ivec2(0, 0), color),
            Error::NotFinite("position") => scene.add(group, Container::new().position(pair)),
            Error::NotFinite("rotation") => scene.create(Container::new().rotation(bad)),
            Error::NotFinite("scale") => scene.insert(group, 0, Container::new().scale(pair)),
            Error::NotFinite(_) => scene.add(group, TileLayer::new(Grid::isometric(bad, 1.0), [])),
        }
    }
}

#[test]
fn sizes_slices_and_regions_that_do_not_fit() {
    let mut cast = cast();
    let Cast { group, panel, pattern, stage: Stage { sheet, .. }, .. } = cast;
    let (sprite, negative, outside) =
        (cast.sprites[0], vec2(4.0, -1.0), PixelRect::new(9, 0, 8, 8));
    let tiny = cast.stage.assets.add_image(Pixels::filled(7, 7, [0; 4])).unwrap();
    let backwards = Footprint { left: Vec2::X, right: Vec2::ZERO };
    refused! { cast, scene:
        Error::Negative("size") => scene.get_mut(sprite)?.set_size(negative),
        Error::Negative("size") => scene.get_mut(panel)?.set_size(negative),
        Error::Negative("size") => scene.add(group, RepeatingSprite::new(sheet).size(-1.0, 1.0)),
        Error::Negative("tint") => scene.get_mut(group)?.set_tint(Color::srgb(-1.0, 0.0, 0.0)),
        Error::Negative("slices") => scene.get_mut(panel)?.set_slices(Insets::all(-1.0)),
        Error::NotPositive("tile scale") => scene.get_mut(pattern)?.set_tile_scale(Vec2::X),
        Error::NotPositive(_) => scene.get_mut(sprite)?.set_footprint(Some(backwards)),
        Error::Slices { .. } => scene.get_mut(panel)?.set_slices(Insets::all(8.5)),
        Error::Slices { .. } => scene.get_mut(panel)?.set_frame(tiny),
        Error::Slices { .. } => scene.add(group, NineSliceSprite::new(tiny).slices(4.0)),
        Error::Region { .. } => scene.get_mut(sprite)?.set_region(outside),
        Error::Region { .. } => scene.get_mut(sprite)?.edit(|sprite| {
            (sprite.size, sprite.region) = (Some(Vec2::ONE), Some(outside));
        }),
    }
}

#[test]
fn bad_images() {
    let mut cast = cast();
    let (sheet, dot) = (cast.stage.sheet, Pixels::filled(1, 1, [0; 4]));
    let reserved = cast.stage.assets.reserve_image().unwrap();
    let (grid, too_wide) = (SheetGrid::new(16, 16), SheetGrid::new(65, 16));
    let long = Pixels::filled(tilestage::MAX_IMAGE_SIDE + 1, 1, [0; 4]);
    refused! { cast, scene:
        Error::Limit { .. } => scene.assets().add_image(long.clone()),
        Error::Limit { .. } => scene.assets().replace_image(sheet, long),
        Error::NotPositive(_) => scene.assets().add_image(Pixels::filled(0, 4, [0; 4])),
        Error::Length { .. } => scene.assets().add_image(Pixels::new(2, 2, [0; 15])?),
        Error::Region { .. } => scene.assets().update_image(sheet, uvec2(64, 0), &dot),
        Error::Region { .. } => scene.assets().replace_image(sheet, dot),
        Error::NoPixels => scene.assets().add_grid(reserved, grid),
        Error::NoPixels => scene.assets().add_tile_set(reserved, grid),
        Error::Region { .. } => scene.assets().add_grid(sheet, too_wide),
        Error::Region { .. } => scene.assets().add_tile_set(sheet, grid.margin(49)),
        Error::Region { .. } => scene.assets().add_frame(sheet, PixelRect::new(u32::MAX, 0, 2, 2)),
    }
    #[cfg(feature = "images")]
    refused! { cast, scene:
        Error::Image(_) => scene.assets().decode_image(b"\x89PNG\r\n\x1a\n cut short"),
        Error::File { .. } => scene.assets().load_image("no such file.png"),
    }
}

#[test]
fn a_bulk_call_with_one_bad_value_changes_none() {
    let mut cast = cast();
    let (group, batch, sprites) = (cast.group, cast.batch, &cast.sprites.clone());
    let frames = [cast.stage.frames[1], Stage::new().frames[0]];
    let (two, last_bad) = ([Vec2::ONE; 2], [Vec2::ONE, Vec2::NAN]);
    let moved = SpriteData { positions: Some(&two), ..SpriteData::default() };
    let (items, sources) = (Placements::Positions(&two), [PixelRect::new(0, 0, 17, 1); 2]);
    let (sizes, transforms) = ([Vec2::X, Vec2::NEG_X], [Affine2::IDENTITY, Affine2::NAN]);
    let backwards = Placements::Rects(&[Rect::new(0.0, 0.0, -1.0, 1.0)]);
    refused! { cast, scene:
        Error::Length { found: 1, expected: 2, .. } => scene.set_positions(sprites, &two[..1]),
        Error::NotFinite(_) => in_item(1, scene.set_positions(sprites, &last_bad)),
        Error::Length { found: 3, .. } =>
            scene.sync_sprites(sprites, SpriteData { rotations: Some(&[1.0; 3]), ..moved }),
        Error::Length { found: 0, .. } =>
            scene.sync_sprites(sprites, SpriteData { tints: Some(&[]), ..moved }),
        Error::Length { found: 1, .. } =>
            scene.sync_sprites(sprites, SpriteData { frames: Some(&frames[..1]), ..moved }),
        Error::NotFinite(_) =>
            in_item(1, scene.sync_sprites(sprites, SpriteData { scales: Some(&last_bad), ..moved })),
        Error::Negative(_) =>
            in_item(1, scene.sync_sprites(sprites, SpriteData { sizes: Some(&sizes), ..moved })),
        Error::Foreign("frame") =>
            in_item(1, scene.sync_sprites(sprites, SpriteData { frames: Some(&frames), ..moved })),
        Error::NotFinite(_) =>
            in_item(1, scene.add_many(group, last_bad.map(|at| Sprite::empty().position(at)))),
        Error::Length { .. } => scene.get_mut(batch)?.refill(items, Some(&sources[..1]), None),
        Error::Length { .. } => scene.get_mut(batch)?.refill(items, None, Some(&[RED])),
        Error::Region { .. } =>
            in_item(0, scene.get_mut(batch)?.refill(items, Some(&sources), None)),
        Error::Negative("size") => in_item(0, scene.get_mut(batch)?.refill(backwards, None, None)),
        Error::NotFinite(_) =>
            in_item(1, scene.get_mut(batch)?.refill(Placements::Transforms(&transforms), None, None)),
        Error::OutOfRange { .. } => scene.get_mut(batch)?.set_item(1, BatchItem::at(Vec2::ONE)),
        Error::Limit { .. } => scene.get_mut(batch)?.reserve(usize::MAX),
    }
}

#[test]
fn bad_tiles() {
    let mut cast = cast();
    let (map, cell, pair) = (cast.map, ivec2(0, 0), TileRect::new(0, 0, 2, 1));
    refused! { cast, scene:
        Error::OutOfRange { what: "tile id", .. } => scene.get_mut(map)?.set_tile(cell, 16u32),
        Error::OutOfRange { what: "tile id", .. } => scene.get_mut(map)?.set_tile(cell, u32::MAX),
        Error::OutOfRange { what: "tile id", .. } => scene.get_mut(map)?.copy_tiles(pair, &[2u32, 99]),
        Error::OutOfRange { what: "tile set", .. } =>
            scene.get_mut(map)?.set_tile(cell, Tile::of_set(1, 0)),
        Error::Length { .. } => scene.get_mut(map)?.copy_tiles(pair, &[2u32]),
        Error::Length { .. } => scene.get_mut(map)?.copy_tile_tints(pair, &[RED; 3]),
        Error::Limit { .. } => scene.get_mut(map)?.set_tile(ivec2(i32::MIN, 0), 2u32),
        Error::Limit { .. } =>
            scene.get_mut(map)?.fill_tiles(TileRect::new(0, 0, 1 << 20, 1 << 20), 2u32),
        Error::NotPositive(_) => scene.create(TileLayer::new(Grid::orthogonal(0.0, 1.0), [])),
        Error::Singular => scene.create(TileLayer::new(Grid::oblique(1.0, 1.0, Vec2::ONE), [])),
    }
}

#[test]
fn a_bad_view_loses_no_edit() {
    let Cast { mut stage, sprites, .. } = cast();
    let (view, loose) = (stage.view, stage.scene.create(Container::new()).unwrap());
    stage.record();
    stage.nudge(sprites[0]);
    let mut record = |bad| stage.recorder.record(&mut stage.scene, &[view, bad]).unwrap_err();
    assert!(matches!(record(view.zoomed(0.0)), Error::NotPositive("a view's zoom")));
    assert!(matches!(record(view.with_scale_factor(-1.0)), Error::NotPositive(_)));
    assert!(matches!(record(view.rotated(f32::NAN)), Error::NotFinite(_)));
    assert!(matches!(record(view.centered_on((f64::NAN, 0.0))), Error::NotFinite(_)));
    assert!(matches!(record(View::of(loose, (1, 1))), Error::Detached));
    assert!(matches!(record(Stage::new().view), Error::Foreign("node")));
    assert_eq!(stage.work(), (1, 0, 0));
}

#[test]
fn huge_and_tiny_values_that_are_finite_never_panic() {
    let Cast { mut stage, group, sprites, .. } = cast();
    stage.scatter(group, 2000);
    stage.add(group, stage.sprite().at(9000.0, 9000.0));
    let normal = (stage.view, stage.record().quads);
    for value in [f32::MAX, -f32::MAX, 1e20, 1e9, 1e-30, f32::MIN_POSITIVE, 0.0] {
        for (scale, position) in [(value, 0.0), (1.0, value), (value, value), (1.0, 0.0)] {
            for node in [sprites[0].any(), group.any(), stage.root.any()] {
                let mut node = stage.scene.get_mut(node).unwrap();
                node.set_scale(Vec2::splat(scale)).unwrap();
                node.set_position(Vec2::splat(position)).unwrap();
                stage.record();
            }
        }
        let far = normal.0.centered_on(Vec2::splat(value));
        let zoomed = normal.0.zoomed(value.abs().max(1e-30).into());
        stage.recorder.record(&mut stage.scene, &[far, zoomed]).unwrap();
    }
    assert!(stage.record().quads > 2000 && normal.1 > 2000);
}
