//! What a group covers, from the records of its lists.

use glam::{DAffine2, DMat2, DVec2, Vec2};
use smallvec::SmallVec;

use super::MAX_DEPTH;
use super::area::Area;
use super::chain::Chain;
use super::depth::Planes;
use crate::drawable::Kind;
use crate::error::check;
use crate::record::encode::{self, InList};
use crate::record::entry::{SPECIAL, traits};
use crate::record::plan::{Pass, Stage};
use crate::record::sight::STRAY_PX;
use crate::record::survey::MIN_CULLED;
use crate::record::{Recorder, extras};
use crate::{Rect, Result};

/// Stands for what may draw anywhere. Unlike infinity, it can be multiplied by zero.
const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e12), max: Vec2::splat(1e12) };

/// Bounds in the space of a row, and their depth from it if they have only one.
#[derive(Clone, Copy)]
struct Part {
    row: u32,
    rect: Rect,
    depth: Option<f32>,
}

/// What one list holds, whatever the view.
#[derive(Default)]
pub(super) struct Contents {
    /// The list's `version` and `edited` when this was found.
    stamp: (u64, u64),
    parts: SmallVec<[Part; 1]>,
    /// The lists within it, in order.
    nested: Vec<u32>,
}

impl Contents {
    fn add(&mut self, row: u32, rect: Rect, depth: Option<f32>) {
        let rect = rect.intersection(EVERYWHERE);
        match self.parts.last_mut() {
            _ if rect.is_empty() => {}
            Some(last) if (last.row, last.depth) == (row, depth) => {
                last.rect = last.rect.union(rect)
            }
            _ => self.parts.push(Part { row, rect, depth }),
        }
    }
}

/// What a group covers before its effects, in the space of its picture.
#[derive(Clone)]
pub(super) struct Extent {
    pub content: Rect,
    pub mask: Rect,
    pub planes: Planes,
    /// The lists of its mask, and those within it that are drawn on top instead.
    pub masks: SmallVec<[u32; 2]>,
    pub on_top: SmallVec<[u32; 2]>,
    /// Whether a part of it moves against the rest in a pan.
    pub follows_camera: bool,
}

impl Extent {
    /// The pixels of its content and of its mask.
    pub fn areas(&self, linear: DMat2) -> [Area; 2] {
        let linear = DAffine2::from_mat2(linear).as_affine2();
        [self.content, self.mask].map(|rect| Area::around(rect.transformed(linear).grown(STRAY_PX)))
    }
}

impl Recorder {
    /// From the space of a row's picture to a pass's pixels. That space is the row's own, unless it
    /// is projected: then it is the target's, scaled by the zoom.
    pub(super) fn screen_from_picture(&self, pass: &Pass, row: u32) -> DAffine2 {
        let scale = DVec2::splat(pass.view.zoom * pass.view.scale_factor);
        match self.rows.is_projected(&pass.view, row) {
            true => DAffine2::from_scale_angle_translation(scale, 0.0, -pass.to_target),
            false => self.rows.all[row].screen_from_row(&pass.view),
        }
    }

    /// Costs a step for each list within it, and more for those that have changed.
    pub(super) fn extent(
        &self,
        known: &mut Vec<Contents>,
        stage: &Stage,
        pass: &Pass,
        (top, depth): (u32, u32),
    ) -> Result<Extent> {
        check::limit("the depth of nested groups", depth.into(), MAX_DEPTH.into())?;
        let (scene, view, own_row) = (stage.scene, &pass.view, self.lists[top].row);
        let from_screen = self.screen_from_picture(pass, own_row).inverse();
        let bring = |row: u32, rect: Rect| match row == own_row {
            true => rect,
            false => {
                rect.transformed((from_screen * self.screen_from_picture(pass, row)).as_affine2())
            }
        };
        let (masks, on_top) = Default::default();
        let mut extent = Extent {
            content: Rect::EMPTY,
            mask: Rect::EMPTY,
            planes: Planes::None,
            masks,
            on_top,
            follows_camera: false,
        };
        let mut stack = SmallVec::<[(u32, bool); 8]>::from_slice(&[(top, false)]);
        while let Some((index, mut in_mask)) = stack.pop() {
            let list = &self.lists[index];
            let (props, row) = (scene.props_of(list.node), &self.rows.all[list.row]);
            if index != top && props.effects.masks_parent {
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
            extent.follows_camera |=
                is_projected || row.world.factor != self.rows.all[own_row].world.factor;
            let (mut bounds, mut planes) = (Rect::EMPTY, Planes::None);
            if index != top && props.isolates() {
                let linear = self.screen_from_picture(pass, list.row).matrix2;
                if !linear.determinant().is_normal() {
                    continue;
                }
                let inner = self.extent(known, stage, pass, (index, depth + 1))?;
                let [content, mask] = inner.areas(linear);
                let chain = Chain::new(&props.effects.list, linear, stage);
                let from_px = DAffine2::from_mat2(linear.inverse()).as_affine2();
                bounds = bring(list.row, chain.covers(content, mask).rect().transformed(from_px));
                planes = inner.planes;
                extent.follows_camera |= inner.follows_camera;
                extent.on_top.extend(inner.on_top.into_iter().filter(|_| !in_mask));
            } else {
                let contents = self.contents(known, stage, index);
                for &part in &contents.parts {
                    let own =
                        part.depth.map_or(Planes::Any, |it| Planes::Parallel([(part.row, it); 2]));
                    planes = planes.join(own, &self.rows);
                    bounds = bounds.union(match is_projected {
                        true => self.projected(pass, part).transformed(from_screen.as_affine2()),
                        false => bring(part.row, part.rect),
                    });
                }
                let (outline_px, units) =
                    (f64::from(list.widest_outline) * view.scale_factor, from_screen.matrix2.abs());
                bounds =
                    bounds.grown((outline_px * (units.x_axis + units.y_axis).max_element()) as f32);
                stack.extend(contents.nested.iter().rev().map(|&list| (list, in_mask)));
            }
            let all = if in_mask { &mut extent.mask } else { &mut extent.content };
            *all = all.union(bounds);
            if !in_mask {
                extent.planes = extent.planes.join(planes, &self.rows);
            }
        }
        let clip =
            self.rows.all[own_row].local.clip.filter(|_| !self.rows.is_projected(view, own_row));
        let limit = clip.map_or(EVERYWHERE, |clip| clip.rect);
        extent.content = extent.content.intersection(limit);
        extent.mask = extent.mask.intersection(limit);
        Ok(extent)
    }

    /// The pixels that a part covers, through a matrix.
    fn projected(&self, pass: &Pass, Part { row, rect, depth }: Part) -> Rect {
        let (view, flat) = (&pass.view, pass.view.of_plane());
        let Some(projection) = depth.and_then(|depth| self.rows.projection(view, row, depth))
        else {
            return EVERYWHERE;
        };
        // Soft edges are made in the plane's own pixels, before they are projected.
        let laid_out = rect.transformed(self.rows.all[row].screen_from_row(&flat).as_affine2());
        let Rect { min, max } =
            laid_out.grown(STRAY_PX).transformed(flat.screen_from_world().inverse().as_affine2());
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let corners = corners.map(|corner| projection.to_screen(corner.into()));
        // A point behind the camera does not lead back to the plane.
        match corners.iter().filter(|&&corner| projection.to_plane(corner).is_some()).count() {
            0 if rect.size().max_element() < EVERYWHERE.max.x => Rect::EMPTY,
            4 => Rect::from_corners(corners[0], corners[1])
                .union(Rect::from_corners(corners[2], corners[3])),
            _ => EVERYWHERE,
        }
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
        let mut add = |record: u32| {
            let (entry, heap) = (&self.memory.entries[record], &self.memory.heap);
            let home = self.home(entry.node);
            let is_solid = matches!(stage.scene.slots[entry.node as usize].kind, Kind::Mesh(_));
            let depth = (!is_solid).then(|| extras::depth(heap, record));
            if entry.traits & traits::NESTED != 0 {
                contents.nested.push(home.list);
            } else if entry.traits & traits::HIT_AREA != 0 || !self.rows.all[home.row].world.visible
            {
                // It draws nothing.
            } else if let Some(bounds) = self.small_layer_bounds(stage, entry.node) {
                contents.add(home.row, bounds, depth);
            } else if entry.batch & SPECIAL != 0 && self.tiles_of(entry.node).is_none() {
                contents.add(home.row, EVERYWHERE, None);
            } else {
                contents.add(home.row, encode::bounds(heap, record, &InList::Own), depth);
            }
        };
        if list.len < MIN_CULLED {
            list.chain.records(&self.memory.heap).for_each(add);
        } else {
            let specials = list.runs.iter().filter(|run| run.is_special());
            specials.for_each(|run| add(run.batch & !SPECIAL));
            contents.add(list.row, list.bounds.unwrap_or(Rect::EMPTY), None);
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
