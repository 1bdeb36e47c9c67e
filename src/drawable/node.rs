//! What every node has, whatever its kind, and a node that is not yet in a scene.

use std::time::Duration;

use glam::{Mat4, Vec2, Vec4, vec2};

use super::{Effect, Effects, Values};
use crate::clock::{Pace, micros};
use crate::error::check;
use crate::{
    Audience, Blend, Clip, Color, DepthMode, HitArea, Material, Picking, PixelSnap, Result,
};

/// How a node orders its children. A higher z-index is always on top, and ties keep child order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// By z-index alone, which serves as an integer layer.
    #[default]
    Layer,
    /// By z-index, then by y plus the sort offset: lower on the screen is in front.
    Y,
}

/// Makes a subtree scroll at another speed than the camera.
///
/// It is drawn as if the camera were at `origin + factor * (camera - origin)`. Nested factors
/// multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    /// 1 moves with the world, 0 stays on the screen.
    pub factor: Vec2,
    /// The camera position, in world space, at which the subtree is at its own place.
    pub origin: Vec2,
}

impl Parallax {
    /// No parallax.
    pub const NONE: Self = Self::new(Vec2::ONE);

    /// A factor per axis, about the world's origin.
    pub const fn new(factor: Vec2) -> Self {
        Self { factor, origin: Vec2::ZERO }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::finite("parallax", &[self.factor.x, self.factor.y, self.origin.x, self.origin.y])
    }
}

/// The ground that a sprite stands on, for a y-sort in which one y is not enough.
///
/// The sprite is sorted in upright strips, each by the y of this line below it. So a walker is in
/// front of a long building on its near side and behind it on its far side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// The leftmost corner of the ground it covers, in the sprite's own space.
    pub left: Vec2,
    /// The rightmost corner.
    pub right: Vec2,
}

impl Footprint {
    /// A building of `columns` x `rows` cells on an isometric grid of `cell` units, whose front
    /// (lowest) corner is at the sprite's origin. Columns run down to the right.
    pub fn isometric(cell: Vec2, columns: f32, rows: f32) -> Self {
        let half = cell * 0.5;
        Self { left: -half * columns, right: vec2(half.x, -half.y) * rows }
    }

    pub(crate) fn check(footprint: &Option<Self>) -> Result<()> {
        let Some(Self { left, right }) = footprint else { return Ok(()) };
        check::finite("a footprint", &[left.x, left.y, right.x, right.y])?;
        check::positive("a footprint's width", &[right.x - left.x])
    }
}

/// A node's common properties but its position and [`Values`]. Most sprites never change one, and
/// share the default.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Props {
    pub visible: bool,
    pub snap: Option<PixelSnap>,
    pub snap_root: bool,
    pub snaps_as_tile: bool,
    pub retained: bool,
    pub z_index: i32,
    pub sort: Sort,
    pub sort_offset: f32,
    pub joins_sort: bool,
    pub footprint: Option<Footprint>,
    pub parallax: Parallax,
    pub clip: Option<Clip>,
    pub on_top: bool,
    pub audience: Audience,
    pub fixed_size: bool,
    pub cached: bool,
    pub effects: Effects,
    pub material: Option<Material>,
    pub blend: Option<Blend>,
    pub depth_mode: Option<DepthMode>,
    pub depth: f32,
    pub matrix: Option<Box<Mat4>>,
    /// The time of its subtree, from its parent's; and its own time, from that.
    pub subtree_time: Pace,
    pub playback: Pace,
    pub picking: Picking,
    pub hit_area: Option<HitArea>,
    pub name: Option<Box<str>>,
    pub user_data: u64,
}

impl Default for Props {
    fn default() -> Self {
        Self {
            visible: true,
            snap: None,
            snap_root: false,
            snaps_as_tile: false,
            retained: false,
            z_index: 0,
            sort: Sort::Layer,
            sort_offset: 0.0,
            joins_sort: false,
            footprint: None,
            parallax: Parallax::NONE,
            clip: None,
            on_top: false,
            audience: Audience::ALL,
            fixed_size: false,
            cached: false,
            effects: Effects::default(),
            material: None,
            blend: None,
            depth_mode: None,
            depth: 0.0,
            matrix: None,
            subtree_time: Pace::NORMAL,
            playback: Pace::NORMAL,
            picking: Picking::NORMAL,
            hit_area: None,
            name: None,
            user_data: 0,
        }
    }
}

impl Props {
    /// Whether its subtree is drawn to a picture, which is then shown.
    #[inline]
    pub fn is_group(&self) -> bool {
        self.cached || self.isolates()
    }

    /// Whether that is more than a cache, so that its tint and blend mode apply to the picture.
    #[inline]
    pub fn isolates(&self) -> bool {
        !self.effects.list.is_empty() || self.reads_backdrop()
    }

    #[inline]
    pub fn reads_backdrop(&self) -> bool {
        self.blend.is_some_and(Blend::reads_backdrop)
    }

    pub fn check_matrix(matrix: Option<&Mat4>) -> Result<()> {
        matrix.map_or(Ok(()), |matrix| check::finite("a matrix", matrix.as_ref()))
    }

    pub fn check(&self) -> Result<()> {
        check::finite("sort offset", &[self.sort_offset])?;
        check::finite("depth", &[self.depth])?;
        Self::check_matrix(self.matrix.as_deref())?;
        Pace::check_speed(self.subtree_time.speed)?;
        Pace::check_speed(self.playback.speed)?;
        Effect::check_all(&self.effects.list)?;
        Footprint::check(&self.footprint)?;
        Clip::check(&self.clip)?;
        self.audience.check()?;
        self.picking.check()?;
        HitArea::check(&self.hit_area)?;
        self.parallax.check()
    }
}

/// A node of kind `T` being built, to give to [`Scene::add`](crate::Scene::add).
///
/// Its values are checked when it is added. Each has a setter on [`NodeMut`](crate::NodeMut),
/// which documents it in full.
#[derive(Clone, Debug)]
#[must_use = "a node does nothing until it is added to a scene"]
pub struct Node<T> {
    pub(crate) kind: T,
    pub(crate) position: Vec2,
    pub(crate) values: Option<Values>,
    pub(crate) props: Option<Props>,
    /// Its own time when it is added, unless that is the time of the clock above it.
    pub(crate) start: Option<i64>,
}

/// Builder methods that each set one of the common properties.
macro_rules! builders {
    ($part:ident: $($(#[$doc:meta])* $method:ident($field:ident: $type:ty);)*) => {$(
        $(#[$doc])*
        pub fn $method(mut self, $field: $type) -> Self {
            self.$part.get_or_insert_default().$field = $field.into();
            self
        }
    )*};
}

impl<T> Node<T> {
    #[inline]
    pub(super) fn of(kind: T) -> Self {
        Self { kind, position: Vec2::ZERO, values: None, props: None, start: None }
    }

    #[inline]
    pub(super) fn with(mut self, change: impl FnOnce(&mut T)) -> Self {
        change(&mut self.kind);
        self
    }

    /// Sets the position in the parent's space.
    #[inline]
    pub fn at(self, x: f32, y: f32) -> Self {
        self.position(vec2(x, y))
    }

    /// Sets the position in the parent's space, from a vector.
    #[inline]
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets a name to [find](crate::Scene::find) it by.
    pub fn name(mut self, name: &str) -> Self {
        self.props.get_or_insert_default().name = Some(name.into());
        self
    }

    /// Places the subtree in three dimensions, inside the node's own transform.
    pub fn matrix(mut self, matrix: Mat4) -> Self {
        self.props.get_or_insert_default().matrix = Some(Box::new(matrix));
        self
    }

    /// Sets how fast time passes in the subtree.
    pub fn time_scale(mut self, scale: f32) -> Self {
        let time = &mut self.props.get_or_insert_default().subtree_time;
        *time = Pace { speed: scale, ..*time }.showing(0, 0);
        self
    }

    /// Sets the node's own time at the moment that it is added, so that it plays from there.
    pub fn playing_from(self, time: Duration) -> Self {
        Self { start: Some(micros(time)), ..self }
    }

    /// Sets how fast the node itself plays. It then starts when it is added.
    pub fn speed(mut self, speed: f32) -> Self {
        self.props.get_or_insert_default().playback.speed = speed;
        Self { start: self.start.or(Some(0)), ..self }
    }

    /// Holds the node's own time, at its start.
    pub fn paused(mut self, paused: bool) -> Self {
        self.props.get_or_insert_default().playback.paused = paused;
        Self { start: self.start.or(Some(0)), ..self }
    }

    builders! { values:
        /// Sets the clockwise rotation, in radians.
        rotation(rotation: f32);
        /// Sets the scale per axis.
        scale(scale: Vec2);
        /// Sets the skew per axis, in radians.
        skew(skew: Vec2);
        /// Sets the local point that lies at the position.
        pivot(pivot: Vec2);
        /// Sets the tint of the node and its descendants.
        tint(tint: Color);
        /// Sets the tint of the node alone.
        self_tint(self_tint: Color);
        /// Sets the opacity of the node and its descendants.
        opacity(opacity: f32);
        /// Sets the four numbers that its material gets.
        params(params: Vec4);
    }

    builders! { props:
        /// Shows or hides the node and its descendants.
        visible(visible: bool);
        /// Sets the snap mode of the node, and of descendants that set none.
        snap(snap: PixelSnap);
        /// Makes snapped descendants move as one rigid thing.
        snap_root(snap_root: bool);
        /// Snaps the node's own quads as a tile layer's, so that neighbours stay joined in every mode.
        snaps_as_tile(snaps_as_tile: bool);
        /// Records the subtree in its own space, as a [`RetainedContainer`](crate::RetainedContainer) does.
        retained(retained: bool);
        /// Sets the layer among its siblings.
        z_index(z_index: i32);
        /// Sets how it orders its children.
        sort(sort: Sort);
        /// Sets what is added to its y in a y-sort.
        sort_offset(sort_offset: f32);
        /// Makes its children, or its tiles, take part one by one in its parent's sort.
        joins_sort(joins_sort: bool);
        /// Sets the ground it stands on in a y-sort.
        footprint(footprint: Footprint);
        /// Makes the subtree scroll at another speed than the camera.
        parallax(parallax: Parallax);
        /// Cuts the node and its descendants to a rectangle.
        clip(clip: Clip);
        /// Draws the subtree above everything else in its view, and outside its ancestors' clips.
        on_top(on_top: bool);
        /// Sets which views show the subtree.
        audience(audience: Audience);
        /// Keeps the subtree's size and angle on the screen as the camera zooms and turns.
        fixed_size(fixed_size: bool);
        /// Draws the subtree once to a picture, and then shows that until anything in it changes.
        cached(cached: bool);
        /// Sets the material of the node, and of descendants that set none.
        material(material: Material);
        /// Sets the blend mode of the node, and of descendants that set none.
        blend(blend: Blend);
        /// Sets the depth mode of the node, and of descendants that set none.
        depth_mode(depth_mode: DepthMode);
        /// Sets its z, which is added to that of its descendants.
        depth(depth: f32);
        /// Sets what picking makes of it.
        picking(picking: Picking);
        /// Sets where picking finds it, in place of what it draws.
        hit_area(hit_area: HitArea);
        /// Sets a number of the game's own.
        user_data(user_data: u64);
    }
}
