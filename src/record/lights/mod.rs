//! Keeps each light's two texels in step with the tree, and lists them for each view's root.
//!
//! They are in world space, so no record names a light and no camera changes one.

mod table;

use glam::{DAffine2, DVec3, Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use table::{Reach, Table};

use super::Recorder;
use super::parts::Visit;
use super::rows::Rows;
use super::tint::Tint;
use crate::id::NONE;
use crate::layout::{Texel, floats, light_bits};
use crate::{Audience, Light, LightKind, View};

const LIGHT_TEXELS: u32 = 2;

/// What the recorder keeps for a light.
struct Kept {
    light: Light,
    /// In its row.
    place: DAffine2,
    depth: f32,
    /// Since the row. It is clear if the light is hidden.
    tint: Tint,
    row: u32,
    list: u32,
    address: u32,
    reach: Reach,
}

#[derive(Default)]
pub(super) struct Lights {
    /// By branch.
    all: FxHashMap<u32, Kept>,
    by_row: FxHashMap<u32, FxHashSet<u32>>,
    stale: Vec<u32>,
    /// By the list of a view's root.
    tables: FxHashMap<u32, Table>,
    /// The lists that have had anything lit.
    lit: FxHashSet<u32>,
    /// Whether a light has changed since the last frame.
    changed: bool,
}

impl Kept {
    fn in_world(&self, rows: &Rows) -> ([Texel; 2], Reach) {
        let (light, row) = (&self.light, &rows.all[self.row]);
        let world = rows.world_in(self.row, self.place, self.depth);
        let scale = world.x_axis.truncate().cross(world.y_axis.truncate()).length().sqrt() as f32;
        let tint =
            Tint::of(light.color, 1.0).times(self.tint).times(row.world.tint).times(row.held_tint);
        // Bounded, so that no sum in the shader is infinite.
        let color = (tint.linear() * tint.alpha * light.intensity).min(Vec3::splat(1e6));
        let (place, kind) = match light.kind {
            LightKind::Ambient => (glam::Vec4::ZERO, light_bits::AMBIENT),
            LightKind::Directional => {
                let direction = world.transform_vector3(light.direction.as_dvec3());
                (direction.normalize_or_zero().as_vec3().extend(0.0), 0)
            }
            LightKind::Point => {
                let position = world.project_point3(DVec3::NEG_Z * f64::from(light.height));
                (position.as_vec3().extend(light.radius * scale), light_bits::POINT)
            }
        };
        let (is_point, has_parallax) = (light.kind == LightKind::Point, row.world.has_parallax());
        let needs_row = has_parallax || row.world.audience != Audience::ALL;
        let is_on = row.world.visible && color != Vec3::ZERO && place.is_finite();
        let reach = match is_on && (place.w > 0.0 || !is_point) {
            false => Reach::Nowhere,
            true if is_point && !has_parallax => {
                Reach::around(Vec2::new(place.x, place.y), place.w, !needs_row)
            }
            true => Reach::Everywhere,
        };
        let [red, green, blue] = color.to_array().map(f32::to_bits);
        (
            [floats(place.into()), [red, green, blue, kind | (u32::from(needs_row) * row.address)]],
            reach,
        )
    }
}

impl Recorder {
    /// The address of the table of a recorded view's lights, or 0.
    pub(crate) fn lights_of(&self, view: &View) -> u32 {
        self.lights.tables.get(&self.home(view.root.id.index()).list).map_or(0, Table::address)
    }

    /// Takes note of a light. It is written once the rows are known.
    pub(super) fn write_light(&mut self, visit: &Visit, light: &Light) {
        let branch = self.states[visit.node as usize].branch;
        let (context, lights) = (&self.branches[branch].context, &mut self.lights);
        let (row, list, heap) = (context.row, context.list, &mut self.memory.heap);
        let tint =
            visit.look.tint.times(Tint::of(crate::Color::WHITE, f32::from(visit.look.visible)));
        let (place, depth) = (visit.row_from_local(), visit.look.extras.depth);
        let old = lights.all.get(&branch).map(|kept| (kept.row, kept.address, kept.reach));
        let (old_row, address, reach) =
            old.unwrap_or_else(|| (NONE, heap.take(LIGHT_TEXELS), Reach::Nowhere));
        if old_row != row {
            lights.leave_row(old_row, branch);
            lights.by_row.entry(row).or_default().insert(branch);
        }
        lights
            .all
            .insert(branch, Kept { light: *light, place, depth, tint, row, list, address, reach });
        lights.stale.push(branch);
    }

    /// Takes note that a node has a material that reads the lights.
    pub(super) fn note_lit(&mut self, node: u32) {
        let list = self.home(node).list;
        if !std::mem::replace(&mut self.lists[list].is_lit, true) {
            self.lights.lit.insert(list);
        }
    }

    /// Frees what is kept for a branch that has left the tree, and for its list if it has one.
    pub(super) fn free_light(&mut self, branch: u32, list: Option<u32>) {
        if let Some(kept) = self.lights.all.remove(&branch) {
            self.relist_light(&kept, Reach::Nowhere);
            self.lights.leave_row(kept.row, branch);
            self.memory.heap.free(kept.address, LIGHT_TEXELS);
        }
        if let Some(list) = list {
            self.lights.lit.remove(&list);
            self.lights
                .tables
                .remove(&list)
                .into_iter()
                .for_each(|it| it.free(&mut self.memory.heap));
        }
    }

    /// Writes the lights that were edited, or whose rows were.
    pub(super) fn place_lights(&mut self) {
        let lights = &mut self.lights;
        let rows = self.rows.composed.iter().take_while(|_| !lights.all.is_empty());
        lights.stale.extend(rows.filter_map(|row| lights.by_row.get(row)).flatten());
        while let Some(branch) = self.lights.stale.pop() {
            let Some(kept) = self.lights.all.get_mut(&branch) else { continue };
            let (texels, reach) = kept.in_world(&self.rows);
            self.lights.changed |= self.memory.heap.set_all(kept.address, &texels);
            if reach != kept.reach {
                let old = Kept { reach: std::mem::replace(&mut kept.reach, reach), ..*kept };
                self.relist_light(&old, reach);
            }
        }
        for index in 0..self.wanted_lists.len() {
            let root = self.home(self.wanted_lists[index]).list;
            if !self.lights.all.is_empty() && !self.lights.tables.contains_key(&root) {
                let mut table = Table::default();
                let is_under =
                    |kept: &&Kept| lists_above(&self.lists, kept.list).any(|it| it == root);
                for kept in self.lights.all.values().filter(is_under) {
                    table.relist(&mut self.memory.heap, kept.address, Reach::Nowhere, kept.reach);
                }
                self.lights.tables.insert(root, table);
            }
        }
        self.touch_lit_lists();
    }

    /// Moves a light in the table of each view's root above it.
    fn relist_light(&mut self, old: &Kept, reach: Reach) {
        self.lights.changed = true;
        for list in lists_above(&self.lists, old.list) {
            if let Some(table) = self.lights.tables.get_mut(&list) {
                table.relist(&mut self.memory.heap, old.address, old.reach, reach);
            }
        }
    }

    /// A kept picture of anything lit is stale once a light has changed, or a pan may have moved one
    /// against it.
    fn touch_lit_lists(&mut self) {
        let changed = std::mem::take(&mut self.lights.changed);
        if self.plan.pictures.is_empty() || self.lights.lit.is_empty() {
            return;
        }
        let has_parallax = |rows: &Rows, row: u32| rows.all[row].world.has_parallax();
        let changed =
            changed || self.lights.by_row.keys().any(|&row| has_parallax(&self.rows, row));
        let lit = std::mem::take(&mut self.lights.lit);
        for &list in &lit {
            if changed || has_parallax(&self.rows, self.lists[list].row) {
                self.touch_list(list);
            }
        }
        self.lights.lit = lit;
    }
}

impl Lights {
    fn leave_row(&mut self, row: u32, branch: u32) {
        if self.by_row.get_mut(&row).is_some_and(|set| set.remove(&branch) && set.is_empty()) {
            self.by_row.remove(&row);
        }
    }
}

/// A list, and those that it is nested in.
fn lists_above(lists: &crate::pool::Pool<super::List>, list: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(list), |&list| Some(lists[list].parent).filter(|&it| it != NONE))
}
