//! What a group covers, from the records of its lists.

use glam::{DAffine2, DMat2, Vec2};
use smallvec::SmallVec;

use super::MAX_DEPTH;
use super::area::Area;
use super::chain::Chain;
use crate::error::check;
use crate::record::Recorder;
use crate::record::encode::{self, InList};
use crate::record::entry::{SPECIAL, traits};
use crate::record::plan::Stage;
use crate::record::sight::STRAY_PX;
use crate::record::survey::MIN_CULLED;
use crate::{PixelSnap, Rect, Result, View};

/// Stands for what may draw anywhere. Unlike infinity, it can be multiplied by zero.
const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e12), max: Vec2::splat(1e12) };

/// What one list holds, whatever the view.
#[derive(Default)]
pub(super) struct Contents {
    /// The list's `version` and `edited` when this was found.
    stamp: (u64, u64),
    /// Bounds, each in the space of a row: the list's own, and those of nodes of fixed size.
    parts: SmallVec<[(u32, Rect); 1]>,
    /// The lists within it, in order.
    nested: Vec<u32>,
    snaps: bool,
}

/// What a group covers before its effects, in the space of its row.
#[derive(Clone)]
pub(super) struct Extent {
    pub content: Rect,
    pub mask: Rect,
    /// The lists of its mask, and those within it that are drawn on top instead.
    pub masks: SmallVec<[u32; 2]>,
    pub on_top: SmallVec<[u32; 2]>,
    /// Whether a part of it moves against the rest in a pan.
    pub follows_camera: bool,
    /// Whether any of it may be snapped, so that the snap rule must place it.
    pub snaps: bool,
}

impl Extent {
    /// The pixels of its content and of its mask.
    pub fn areas(&self, linear: DMat2) -> [Area; 2] {
        let linear = DAffine2::from_mat2(linear).as_affine2();
        [self.content, self.mask].map(|rect| Area::around(rect.transformed(linear).grown(STRAY_PX)))
    }
}

impl Recorder {
    /// Costs a step for each list within it, and more for those that have changed.
    pub(super) fn extent(
        &self,
        known: &mut Vec<Contents>,
        stage: &Stage,
        view: &View,
        (top, depth): (u32, u32),
    ) -> Result<Extent> {
        check::limit("the depth of nested groups", depth.into(), MAX_DEPTH.into())?;
        let (scene, own) = (stage.scene, &self.rows.all[self.lists[top].row]);
        let from_screen = own.screen_from_row(view).inverse();
        let bring = |row: u32, rect: Rect| match row == self.lists[top].row {
            true => rect,
            false => rect
                .transformed((from_screen * self.rows.all[row].screen_from_row(view)).as_affine2()),
        };
        let (masks, on_top, follows_camera, snaps) = Default::default();
        let mut extent = Extent {
            content: Rect::EMPTY,
            mask: Rect::EMPTY,
            masks,
            on_top,
            follows_camera,
            snaps,
        };
        let mut stack = SmallVec::<[(u32, bool); 8]>::from_slice(&[(top, false)]);
        while let Some((index, mut in_mask)) = stack.pop() {
            let list = &self.lists[index];
            let (props, row) = (scene.props_of(list.node), &self.rows.all[list.row]);
            if index != top && props.effects.is_mask {
                if scene.tree.parent(list.node) != self.lists[top].node {
                    continue;
                }
                in_mask = true;
                extent.masks.push(index);
            } else if index != top && props.on_top {
                extent.on_top.extend((!in_mask).then_some(index));
                continue;
            }
            if !row.shows_in(view) {
                continue;
            }
            let is_projected = self.rows.is_projected(view, list.row);
            extent.follows_camera |= is_projected || row.world.factor != own.world.factor;
            let mut bounds = Rect::EMPTY;
            if index != top && props.isolates() {
                let linear = row.screen_from_row(view).matrix2;
                if !linear.determinant().is_normal() {
                    continue;
                }
                let inner = self.extent(known, stage, view, (index, depth + 1))?;
                let [content, mask] = inner.areas(linear);
                let chain = Chain::new(&props.effects.list, linear, stage);
                let from_px = DAffine2::from_mat2(linear.inverse()).as_affine2();
                bounds = bring(list.row, chain.covers(content, mask).rect().transformed(from_px));
                extent.follows_camera |= inner.follows_camera;
                extent.snaps |= inner.snaps;
                extent.on_top.extend(inner.on_top.into_iter().filter(|_| !in_mask));
            } else {
                let contents = self.contents(known, stage, index);
                for &(row, rect) in &contents.parts {
                    bounds = bounds.union(bring(row, rect));
                }
                extent.snaps |= contents.snaps;
                stack.extend(contents.nested.iter().rev().map(|&list| (list, in_mask)));
            }
            let all = if in_mask { &mut extent.mask } else { &mut extent.content };
            *all = all.union(if is_projected { EVERYWHERE } else { bounds });
        }
        let is_flat = !self.rows.is_projected(view, self.lists[top].row);
        let limit = own.local.clip.filter(|_| is_flat).map_or(EVERYWHERE, |clip| clip.rect);
        extent.content = extent.content.intersection(limit);
        extent.mask = extent.mask.intersection(limit);
        Ok(extent)
    }

    fn contents<'a>(
        &self,
        known: &'a mut Vec<Contents>,
        stage: &Stage,
        index: u32,
    ) -> &'a Contents {
        known.resize_with(known.len().max(index as usize + 1), Contents::default);
        let (list, contents) = (&self.lists[index], &mut known[index as usize]);
        let stamp = (list.version, list.edited);
        if std::mem::replace(&mut contents.stamp, stamp) == stamp {
            return contents;
        }
        contents.nested.clear();
        contents.parts.clear();
        contents.snaps = list.len >= MIN_CULLED && list.traits & traits::STRAYS != 0;
        let mut add = |row: u32, rect: Rect| {
            let rect = rect.intersection(EVERYWHERE);
            match contents.parts.last_mut() {
                _ if rect.is_empty() => {}
                Some(last) if last.0 == row => last.1 = last.1.union(rect),
                _ => contents.parts.push((row, rect)),
            }
        };
        let mut add_record = |record: u32| {
            let entry = &self.memory.entries[record];
            let home = self.home(entry.node);
            contents.snaps |=
                encode::snap_of(self.memory.heap.get(record + 1)[1]) != PixelSnap::None;
            if entry.traits & traits::NESTED != 0 {
                contents.nested.push(home.list);
            } else if let Some(bounds) = self.small_layer_bounds(stage, entry.node) {
                add(home.row, bounds);
            } else if home.list_from_row == InList::Anywhere && entry.batch & SPECIAL == 0 {
                add(home.row, encode::bounds(&self.memory.heap, record, &InList::Own));
            } else if entry.traits & traits::HIT_AREA == 0 {
                add(list.row, self.bounds_in_list(record));
            }
        };
        if list.len < MIN_CULLED {
            list.chain.records(&self.memory.heap).for_each(add_record);
        } else {
            let specials = list.runs.iter().filter(|run| run.is_special());
            specials.for_each(|run| add_record(run.batch & !SPECIAL));
            add(list.row, list.bounds.unwrap_or(Rect::EMPTY));
        }
        contents
    }

    /// A tile layer's record covers whole chunks, which is far too much for a few tiles.
    fn small_layer_bounds(&self, stage: &Stage, node: u32) -> Option<Rect> {
        let bands =
            &self.tiles_of(node).filter(|_| self.home(node).style.traits.reach == 0.0)?.bands;
        (bands.len() <= 2 && bands.values().all(|band| band.chunks.len() <= 2)).then(|| {
            let bounds = stage.scene.slots[node as usize].kind.drawable().bounds(stage.store);
            bounds.transformed(self.home(node).transform.as_affine2())
        })
    }
}
