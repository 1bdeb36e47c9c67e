//! Reading and writing the properties that every node has.

use std::marker::PhantomData;
use std::ops::Deref;

use glam::{Vec2, Vec4};

use super::{Scene, dirty};
use crate::drawable::NodeKind;
use crate::error::check;
use crate::{
    Audience, Blend, Clip, Color, DepthMode, Footprint, HitArea, Parallax, Picking, PixelSnap,
    Result, Sort,
};

/// A node to read. With a typed handle, it also derefs to the kind, such as [`Sprite`](crate::Sprite).
pub struct NodeRef<'a, T> {
    pub(super) scene: &'a Scene,
    pub(super) index: u32,
    kind: PhantomData<T>,
}

/// A node to edit. It has all the getters of [`NodeRef`] too.
///
/// A setter takes constant time and allocates nothing. One that is given the current value, or
/// that fails, marks nothing. Before the next frame, an edit to a drawable patches its record, and
/// an inherited one patches every drawable below, down to the retained containers.
pub struct NodeMut<'a, T> {
    pub(super) scene: &'a mut Scene,
    pub(super) index: u32,
    kind: PhantomData<T>,
}

impl<'a, T> NodeRef<'a, T> {
    #[inline]
    pub(super) fn new(scene: &'a Scene, index: u32) -> Self {
        Self { scene, index, kind: PhantomData }
    }
}

impl<'a, T> NodeMut<'a, T> {
    #[inline]
    pub(super) fn new(scene: &'a mut Scene, index: u32) -> Self {
        Self { scene, index, kind: PhantomData }
    }

    /// Sets the position in the parent's space.
    #[inline]
    pub fn set_position(&mut self, position: Vec2) -> Result<()> {
        check::finite("position", &position.to_array())?;
        self.scene.write_position(self.index, position);
        Ok(())
    }

    /// Adds to the position.
    #[inline]
    pub fn translate(&mut self, step: Vec2) -> Result<()> {
        self.set_position(self.position() + step)
    }

    /// Sets a name to [find](Scene::find) it by. This setter allocates.
    pub fn set_name(&mut self, name: &str) {
        self.scene.props_mut(self.index).name = Some(name.into());
    }

    /// Sets where picking finds the node, in place of what it draws. The default is none.
    pub fn set_hit_area(&mut self, area: impl Into<Option<HitArea>>) -> Result<()> {
        let area = area.into();
        HitArea::check(&area)?;
        if self.hit_area() != area.as_ref() {
            self.scene.props_mut(self.index).hit_area = area;
            self.scene.touch(self.index, dirty::PROPERTY);
        }
        Ok(())
    }

    /// Sets a number of the game's own, such as an entity id.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.scene.props_mut(self.index).user_data = user_data;
    }
}

impl Scene {
    #[inline]
    pub(super) fn write_position(&mut self, node: u32, position: Vec2) {
        let hot = &mut self.hot[node as usize];
        if hot.position != position {
            hot.position = position;
            self.journal.edit(node, hot, dirty::POSITION);
        }
    }
}

/// What both kinds of access have, besides the getters of `properties`.
macro_rules! readers {
    ($($access:ident),*) => {$(
        impl<T> $access<'_, T> {
            /// The position in the parent's space.
            #[inline]
            pub fn position(&self) -> Vec2 {
                self.scene.hot[self.index as usize].position
            }

            /// The name, if it has one.
            pub fn name(&self) -> Option<&str> {
                self.scene.props_of(self.index).name.as_deref()
            }

            /// The value of [`NodeMut::set_hit_area`].
            pub fn hit_area(&self) -> Option<&HitArea> {
                self.scene.props_of(self.index).hit_area.as_ref()
            }

            /// The game's own number. The default is 0.
            pub fn user_data(&self) -> u64 {
                self.scene.props_of(self.index).user_data
            }

            /// The name of its kind, such as `"Sprite"`.
            pub fn kind_name(&self) -> &'static str {
                self.scene.slots[self.index as usize].kind.name()
            }
        }

        impl<T: NodeKind> Deref for $access<'_, T> {
            type Target = T;

            #[inline]
            fn deref(&self) -> &T {
                let kind = &self.scene.slots[self.index as usize].kind;
                T::from_kind(kind).expect("a live handle has its node's kind")
            }
        }
    )*};
}

readers!(NodeRef, NodeMut);

/// Makes each property's setter, and its getter on both kinds of access. It is first told how to
/// read and write the part of a node that holds them, and what a change marks.
macro_rules! properties {
    (@setter $part:tt $(#[$doc:meta])* $field:ident, $setter:ident: $type:ty, |$value:ident| $check:expr) => {
        $(#[$doc])*
        #[inline]
        pub fn $setter(&mut self, $value: $type) -> Result<()> {
            $check?;
            properties!(@write $part self, $field, $value);
            Ok(())
        }
    };
    (@setter $part:tt $(#[$doc:meta])* $field:ident, $setter:ident: $type:ty) => {
        $(#[$doc])*
        #[inline]
        pub fn $setter(&mut self, $field: $type) {
            properties!(@write $part self, $field, $field);
        }
    };
    (@write [$read:ident, $write:ident, $dirty:expr] $node:ident, $field:ident, $value:ident) => {
        if $node.$field() != $value {
            $node.scene.$write($node.index).$field = $value;
            $node.scene.touch($node.index, $dirty);
        }
    };
    (@getters [$read:ident, $write:ident, $dirty:expr] $access:ident $($field:ident, $setter:ident: $type:ty;)*) => {
        impl<T> $access<'_, T> {
            $(#[doc = concat!("The value of [`NodeMut::", stringify!($setter), "`].")]
            #[inline]
            pub fn $field(&self) -> $type {
                self.scene.$read(self.index).$field
            })*
        }
    };
    ($part:tt $($(#[$doc:meta])* $field:ident, $setter:ident: $type:ty $(, |$value:ident| $check:expr)?;)*) => {
        impl<T> NodeMut<'_, T> {
            $(properties!(@setter $part $(#[$doc])* $field, $setter: $type $(, |$value| $check)?);)*
        }
        properties!(@getters $part NodeRef $($field, $setter: $type;)*);
        properties!(@getters $part NodeMut $($field, $setter: $type;)*);
    };
}

properties! { [values_of, values_mut, dirty::TRANSFORM]
    /// Sets the clockwise rotation about the pivot, in radians. The default is 0.
    rotation, set_rotation: f32, |rotation| check::finite("rotation", &[rotation]);
    /// Sets the scale about the pivot. A negative one mirrors. The default is 1.
    scale, set_scale: Vec2, |scale| check::finite("scale", &scale.to_array());
    /// Sets the skew in radians: x leans the y axis to the right, and y leans the x axis down.
    /// The default is 0.
    skew, set_skew: Vec2, |skew| check::finite("skew", &skew.to_array());
    /// Sets the point of the node's own space that lies at its position. Unlike an anchor, it is in
    /// units and moves the children too. The default is the origin.
    pivot, set_pivot: Vec2, |pivot| check::finite("pivot", &pivot.to_array());
}

properties! { [values_of, values_mut, dirty::COLORS]
    /// Sets the colour that multiplies the node and its descendants. The default is white.
    tint, set_tint: Color, |tint| check::color("tint", tint);
    /// Sets the colour that multiplies the node but not its descendants. The default is white.
    self_tint, set_self_tint: Color, |tint| check::color("tint", tint);
    /// Sets the opacity, from 0 to 1, which multiplies that of each descendant. The default is 1.
    /// A value outside that range draws as the nearer end.
    opacity, set_opacity: f32, |opacity| check::finite("opacity", &[opacity]);
    /// Sets the four numbers that the node's material gets as `params`. Descendants do not inherit
    /// them, and nodes that differ only in them share a draw. The default is zeros, which take no room.
    params, set_params: Vec4, |params| check::finite("parameters", params.as_ref());
}

properties! { [props_of, props_mut, dirty::PROPERTY]
    /// Shows or hides the node and its descendants. The default is shown.
    visible, set_visible: bool;
    /// Sets the snap mode. With `None`, the default, it inherits its parent's.
    snap, set_snap: Option<PixelSnap>;
    /// Makes the node a snap root: its origin is snapped, and snapped drawables in its subtree are
    /// rounded from there, so that they move as one rigid thing. It is then retained too.
    ///
    /// A [`PixelSnap::Position`] drawable with children is one anyway. Up to 16 can nest.
    snap_root, set_snap_root: bool;
    /// Snaps the node's own quads as a tile layer's: `Position` counts as `Geometry`, and under
    /// rotation only the camera is snapped. So neighbours stay joined in every mode.
    snaps_as_tile, set_snaps_as_tile: bool;
    /// Records the subtree in the node's own space, as a [`RetainedContainer`](crate::RetainedContainer)
    /// does, or stops. The picture stays the same.
    retained, set_retained: bool;
    /// Sets the layer among its siblings: a higher one is on top. Children always draw above their
    /// parent. The default is 0.
    z_index, set_z_index: i32;
    /// Sets how the node orders its children. The default is [`Sort::Layer`].
    sort, set_sort: Sort;
    /// Sets what is added to the node's y when its parent sorts by y. The default is 0.
    sort_offset, set_sort_offset: f32, |offset| check::finite("sort offset", &[offset]);
    /// Makes the node's children, or its tiles or batch items, take part one by one in its parent's
    /// sort, with its z-index added to theirs. By default a subtree sorts as one unit.
    ///
    /// A node that has parallax, a matrix or effects, is on top or cached, or has ever been a view's root stays one unit.
    joins_sort, set_joins_sort: bool;
    /// Sets the ground that a sprite stands on, for when its parent sorts by y. The default is none.
    footprint, set_footprint: Option<Footprint>, |footprint| Footprint::check(&footprint);
    /// Makes the subtree scroll at another speed than the camera. It is then retained too.
    /// The default is [`Parallax::NONE`].
    parallax, set_parallax: Parallax, |parallax| parallax.check();
    /// Cuts the node and its descendants to a rectangle of its own space. Clips nest, and what they
    /// hide is culled. The default is none.
    ///
    /// The node becomes a snap root, and so does each container directly in it. So to scroll, move
    /// one container inside the clip: that writes one row, and keeps its content rigid.
    clip, set_clip: Option<Clip>, |clip| Clip::check(&clip);
    /// Draws the subtree after everything else in its view, and outside its ancestors' clips, as a
    /// tooltip or a dragged card is. It keeps their transform and tint. It takes a draw of its own,
    /// and a change records it again.
    on_top, set_on_top: bool;
    /// Sets which views show the subtree, by layer and zoom. A descendant can only narrow it.
    /// The default is [`Audience::ALL`].
    audience, set_audience: Audience, |audience| audience.check();
    /// Keeps the subtree's size and angle on the screen as the camera zooms and turns, as for a name
    /// tag: its position stays in the world, its units are logical pixels, and its ancestors' scale,
    /// flip and rotation do not reach it. Only the GPU can cull
    /// such nodes, so keep many of them in a retained container apart from a large world.
    fixed_size, set_fixed_size: bool;
    /// Draws the subtree once to a picture in screen pixels, and shows that as one quad, moved by
    /// whole pixels. The picture is drawn again when anything in it changes, any image is updated, or its
    /// scale, angle or tint on the screen does. It pays where many layers overlap and seldom change.
    ///
    /// It is drawn as usual while it is projected, or holds parallax, a callback, an external image,
    /// a depth mode, or a blend mode other than normal and add.
    cached, set_cached: bool;
    /// Sets the blend mode. With `None`, the default, it inherits its parent's. Neighbours in the
    /// painter's order share a draw if their modes are the same, or are `Normal` and `Add`.
    blend, set_blend: Option<Blend>;
    /// Sets what it does with the depth buffer. With `None`, the default, it inherits its parent's.
    depth_mode, set_depth_mode: Option<DepthMode>;
    /// Sets its z, which is added to that of its descendants. It never changes the painter's order.
    /// A [`View`](crate::View) says which are near; by default 0 is nearest and 1 farthest.
    depth, set_depth: f32, |depth| check::finite("depth", &[depth]);
    /// Sets what picking makes of the node. The default is [`Picking::NORMAL`].
    picking, set_picking: Picking, |picking| picking.check();
}
