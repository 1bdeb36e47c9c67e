//! What a group covers, from the records of its lists.

use glam::{DAffine2, DMat2, DVec2};
use smallvec::SmallVec;

use super::MAX_DEPTH;
use super::area::Area;
use super::chain::Chain;
use super::contents::{Contents, EVERYWHERE, Part};
use super::depth::{Depths, Nearest, Planes};
use crate::error::check;
use crate::projection::Projection;
use crate::record::Recorder;
use crate::record::plan::{Pass, Stage};
use crate::record::sight::STRAY_PX;
use crate::{Rect, Result, View};

/// What a group covers before its effects, in the space of its picture.
#[derive(Clone)]
pub(super) struct Extent {
    pub content: Rect,
    pub mask: Rect,
    /// Only if they were asked for.
    pub depths: Depths,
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
    /// is projected: then it is the target's, scaled by the zoom unless its size is fixed.
    pub(super) fn screen_from_picture(&self, pass: &Pass, row: u32) -> DAffine2 {
        let zoom = if self.rows.all[row].world.fixed_at.is_some() { 1.0 } else { pass.view.zoom };
        let scale = DVec2::splat(zoom * pass.view.scale_factor);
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
        (top, nesting): (u32, u32),
        needs_depths: bool,
    ) -> Result<Extent> {
        check::limit("the depth of nested groups", nesting.into(), MAX_DEPTH.into())?;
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
            depths: Depths::NONE,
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
            let (mut bounds, mut depths) = (Rect::EMPTY, Depths::NONE);
            if index != top && props.isolates() {
                let linear = self.screen_from_picture(pass, list.row).matrix2;
                if !linear.determinant().is_normal() {
                    continue;
                }
                let inner = self.extent(known, stage, pass, (index, nesting + 1), needs_depths)?;
                let [content, mask] = inner.areas(linear);
                let chain = Chain::new(&props.effects.list, linear, stage);
                let from_px = DAffine2::from_mat2(linear.inverse()).as_affine2();
                bounds = bring(list.row, chain.covers(content, mask).rect().transformed(from_px));
                depths = if row.group_tint.alpha > 0.0 { inner.depths } else { depths };
                extent.follows_camera |= inner.follows_camera;
                extent.on_top.extend(inner.on_top.into_iter().filter(|_| !in_mask));
            } else {
                let contents = self.contents(known, stage, index, needs_depths);
                for &part in &contents.parts {
                    let needs_depths = needs_depths
                        && part.takes_up_depth
                        && self.rows.all[part.row].shows_in(view);
                    let seen = (is_projected || needs_depths).then(|| self.project(view, part));
                    bounds = bounds.union(match seen.filter(|_| is_projected) {
                        Some((rect, _)) => rect.transformed(from_screen.as_affine2()),
                        None => bring(part.row, part.rect),
                    });
                    if let Some((_, nearest)) = seen.filter(|_| needs_depths) {
                        let [low, high] = self.depths_of(view, part);
                        let planes = match is_projected && low != high {
                            true => Planes::Any,
                            false => Planes::Parallel([(part.row, low), (part.row, high)]),
                        };
                        depths = depths.join(Depths { planes, nearest }, &self.rows);
                    }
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
                extent.depths = extent.depths.join(depths, &self.rows);
            }
        }
        let clip =
            self.rows.all[own_row].local.clip.filter(|_| !self.rows.is_projected(view, own_row));
        let limit = clip.map_or(EVERYWHERE, |clip| clip.rect);
        extent.content = extent.content.intersection(limit);
        extent.mask = extent.mask.intersection(limit);
        Ok(extent)
    }

    /// The pixels that a part covers, and how near it comes.
    fn project(&self, view: &View, part: Part) -> (Rect, Nearest) {
        let row = &self.rows.all[part.row];
        // Soft edges are made in the plane's own pixels, before they are projected.
        let laid_out = part.rect.transformed(row.layout_from_row(view).as_affine2());
        let Rect { min, max } =
            laid_out.grown(STRAY_PX).transformed(view.layout_from_plane().inverse().as_affine2());
        let (mut bounds, mut nearest, mut any_in_front) = (Rect::EMPTY, Nearest::NOTHING, false);
        let (depths, plane) = (self.depths_of(view, part), self.rows.seen_plane(view, part.row));
        for depth in &depths[..1 + usize::from(depths[0] != depths[1])] {
            let projection = Projection::new(view, plane.as_ref(), row.world.depth + depth);
            for corner in [min, max, min.with_x(max.x), min.with_y(max.y)] {
                let seen = projection.seen(corner.into());
                any_in_front |= seen.is_some();
                bounds = bounds.union(seen.map_or(EVERYWHERE, |(at, _)| Rect { min: at, max: at }));
                nearest = nearest.min(Nearest::of(view, seen.map(|(_, depth)| depth)));
            }
        }
        match part.has_other_depths {
            true => (EVERYWHERE, nearest),
            false if any_in_front || part.rect.size().max_element() >= EVERYWHERE.max.x => {
                (bounds.intersection(EVERYWHERE), nearest)
            }
            false => (Rect::EMPTY, Nearest::NOTHING),
        }
    }

    /// The least and the greatest, from its row.
    fn depths_of(&self, view: &View, part: Part) -> [f32; 2] {
        let scale = self.rows.solid_in(view, part.row, DAffine2::IDENTITY, 0.0).z_axis.z as f32;
        part.mesh_z.map(|z| part.depth + z * scale)
    }
}
