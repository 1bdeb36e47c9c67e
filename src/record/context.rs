//! What a node hands down to its own record and its children.
//!
//! It is cached for each node that has children or a row. So a leaf is patched without looking at
//! its ancestors, and a change travels down only as far as it changes a context.

use glam::{DAffine2, DVec2, DVec3, Vec2};

use super::batch::Style;
use super::encode::{InList, Look, Placement};
use super::extras::Extras;
use super::lineage::Lineage;
use super::tint::Tint;
use crate::assets::{MaterialTraits, Store};
use crate::drawable::{Props, Values};
use crate::id::NONE;
use crate::{PixelSnap, Sort};

/// The sort that a node's children take part in.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sorter {
    /// Its parent is the node whose sort it is: the nearest that does not join the one above.
    pub lineage: Lineage,
    /// In a y-sort, the sorted y of a point is its dot product with this, after appending a 1.
    pub y: Option<DVec3>,
    /// The z-indices of the nodes that joined on the way here.
    pub z: i32,
}

impl Sorter {
    pub fn new(lineage: Lineage, props: &Props) -> Self {
        Self { lineage, y: (props.sort == Sort::Y).then_some(DVec3::Y), z: 0 }
    }

    /// The same sort, from inside a child that joins it.
    pub fn joined(&self, transform: DAffine2, props: &Props) -> Self {
        let y = self.y.map(|y| {
            let of = |v: DVec2| y.truncate().dot(v);
            let shift = of(transform.translation) + y.z + f64::from(props.sort_offset);
            DVec3::new(of(transform.matrix2.x_axis), of(transform.matrix2.y_axis), shift)
        });
        Self { y, z: self.z.saturating_add(props.z_index), ..*self }
    }

    /// The z-index above the y, both as unsigned numbers of the same order. It is neither least nor greatest.
    #[inline]
    pub fn key(&self, z: i32, point: DVec2, offset: f32) -> u64 {
        let y = self.y.map_or(0.0, |y| y.dot(point.extend(1.0)) as f32 + offset);
        // Adding zero turns -0 into 0.
        let bits = (y + 0.0).to_bits();
        let y = bits ^ (((bits as i32 >> 31) as u32) | (1 << 31));
        (u64::from(self.z.saturating_add(z) as u32 ^ (1 << 31)) << 32)
            | u64::from(y.clamp(1, u32::MAX - 1))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Context {
    pub row: u32,
    pub row_address: u32,
    pub list: u32,
    /// From the node's space to the row's, and whether that is the identity.
    pub transform: DAffine2,
    pub is_identity: bool,
    /// Since the row.
    pub tint: Tint,
    pub visible: bool,
    pub depth: f32,
    pub snap: PixelSnap,
    pub style: Style,
    /// For a row that shares the list above it: where it is, and if it is faded or hidden.
    pub list_from_row: InList,
    pub row_fades: bool,
    pub row_hides: bool,
    /// Whether any clip cuts it, and whether the node has one itself.
    pub is_clipped: bool,
    pub clips: bool,
    pub snap_roots: u8,
    pub lineage: Lineage,
    pub sorter: Sorter,
    /// The key of the ancestor that is sorted directly under the list's node, once there is one.
    pub unit_key: Option<u64>,
}

impl Default for Context {
    /// What the root's parent would hand down.
    fn default() -> Self {
        Self {
            row: NONE,
            row_address: 0,
            list: NONE,
            transform: DAffine2::IDENTITY,
            is_identity: true,
            tint: Tint::WHITE,
            visible: true,
            depth: 0.0,
            snap: PixelSnap::None,
            style: Style::default(),
            list_from_row: InList::Own,
            row_fades: false,
            row_hides: false,
            is_clipped: false,
            clips: false,
            snap_roots: 0,
            lineage: Lineage::TOP,
            sorter: Sorter { lineage: Lineage::TOP, y: None, z: 0 },
            unit_key: None,
        }
    }
}

impl Context {
    #[inline]
    pub fn origin(&self, position: Vec2) -> DVec2 {
        if self.is_identity {
            position.as_dvec2()
        } else {
            self.transform.transform_point2(position.as_dvec2())
        }
    }

    /// Where a child with no row of its own is.
    #[inline(always)]
    pub fn placement(&self, position: Vec2, values: &Values) -> Placement {
        let own = values.linear();
        let linear = if self.is_identity { own } else { self.transform.matrix2 * own };
        Placement { origin: self.origin(position), linear, pivot: values.pivot }
    }

    /// How a child with no row of its own looks, before its own tint.
    #[inline]
    pub fn look(&self, store: &Store, values: &Values, props: &Props) -> Look {
        // A mask is a shape, which the lights on its group must not dim.
        let plain = Style { is_projected: self.style.is_projected, ..Style::default() };
        let above = if props.effects.masks_parent { plain } else { self.style };
        let style = above.below(store, props, self.sorter.y.is_some());
        let params = if style.skips_material { MaterialTraits::SKIP } else { values.params };
        Look {
            tint: self.tint.times(Tint::of(values.tint, values.opacity)),
            visible: self.visible && props.visible,
            snap: props.snap.unwrap_or(self.snap),
            row: self.row_address,
            style,
            extras: Extras {
                params,
                playback: props.playback.clock,
                depth: self.depth + props.depth,
            },
        }
    }
}
