//! The finished pictures that are kept from frame to frame, and when each goes stale.

use glam::{DMat2, DVec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::area::Area;
use super::contents::Contents;
use super::extent::Extent;
use super::pages::{IDLE_FRAMES, Pages, Spot};
use super::schedule::Schedule;
use super::sways::{Moment, Sways};
use crate::clock::Clock;
use crate::record::levels::Levels;
use crate::record::plan::{Output, Pass, Step};
use crate::record::rows::RowValues;
use crate::record::tint::Tint;
use crate::{Clip, NodeId, Result, Scene, Stats, View};

/// While the pages have more pixels than this, nothing idle is kept.
const SPARE_AREA: u64 = 1 << 25;

/// A node, the index of the view that shows it, and the kind of pixels.
pub(super) type PictureId = (NodeId, usize, u8);

/// What every picture depends on. [`Sways`] has what only some do.
#[derive(PartialEq)]
pub(super) struct Key {
    pub edits: Edits,
    /// Any other change to an image marks the nodes that show it.
    pub images: u64,
    pub linear: DMat2,
    /// Zero, unless it is nested too deep to be a snap root.
    pub phase: DVec2,
    pub tint: Tint,
    pub clip: Option<Clip>,
    pub clock: Clock,
    /// The view's, whose lights it has.
    pub root: crate::NodeId,
    pub layers: u32,
    pub zoom: f64,
    pub scale_factor: f64,
    pub samples: u32,
    pub is_flat: bool,
    pub needs_depths: bool,
}

/// Counts of changes to what is in a picture.
#[derive(PartialEq)]
pub(super) struct Edits {
    pub draws: u64,
    pub records: u64,
    pub effects: u32,
    pub restyles: u64,
}

/// The game's view and the group's own row, for a picture whose parts move against each other.
pub(super) type Stance = (View, RowValues);

/// A part of a finished picture.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub area: Area,
    /// Its sheet in the last frame that it was in, and that frame.
    pub sheet: usize,
    used: u64,
    /// It has none until the frame that draws it has been planned.
    spot: Option<Spot>,
}

impl Piece {
    pub fn new(area: Area, sheet: usize, frame: u64) -> Self {
        Self { area, sheet, used: frame, spot: None }
    }
}

struct Picture {
    key: Key,
    extent: Extent,
    /// Only while its extent follows the camera.
    stance: Option<Box<Stance>>,
    /// Found only once there is a picture to reuse, so a subtree that keeps changing is not searched.
    sways: Option<Sways>,
    /// When its pieces were drawn.
    moment: Moment,
    pieces: SmallVec<[Piece; 1]>,
    /// The last frame that it was in, and the last two in which it went stale.
    used: u64,
    spoiled: [Option<u64>; 2],
}

impl Picture {
    fn drop_pieces(&mut self, pages: &mut Pages, frame: u64, keeps: impl Fn(&Piece) -> bool) {
        self.pieces.retain(|piece| {
            piece.spot.filter(|_| !keeps(piece)).inspect(|&spot| pages.release(spot, frame));
            keeps(piece)
        });
    }

    /// Pieces that this frame shows already stay until the next.
    fn spoil(&mut self, pages: &mut Pages, frame: u64) {
        if self.spoiled[0] != Some(frame) && !self.pieces.is_empty() {
            self.spoiled = [Some(frame), self.spoiled[0]];
        }
        self.drop_pieces(pages, frame, |piece| piece.used == frame);
    }
}

#[derive(Default)]
pub(crate) struct Pictures {
    all: FxHashMap<PictureId, Picture>,
    /// By list.
    contents: Vec<Contents>,
    pub pages: Pages,
    pub schedule: Schedule,
}

impl Pictures {
    /// While it is, lists need not note when they were edited.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[cfg(feature = "text")]
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub(in crate::record) fn begin_frame(&mut self, scene: &Scene, frame: u64) {
        self.schedule.clear();
        let idle = if self.pages.area() > SPARE_AREA { 3 } else { IDLE_FRAMES };
        self.all.retain(|id, picture| {
            let is_wanted = picture.used + idle > frame && scene.contains(id.0);
            picture.drop_pieces(&mut self.pages, frame, |it| is_wanted && it.used + idle > frame);
            is_wanted
        });
        frame.checked_sub(idle).inspect(|&since| self.pages.drop_idle(since));
        if self.all.is_empty() {
            self.contents.clear();
        }
    }

    /// Places the frame's sheets, and counts its work.
    pub(in crate::record) fn end_frame(
        &mut self,
        (passes, steps, levels): (&[Pass], &mut [Step], &mut Levels),
        output: Output,
        frame: u64,
        stats: &mut Stats,
    ) {
        self.schedule.place(&mut self.pages, (passes, steps), output, frame);
        passes
            .iter()
            .for_each(|pass| self.schedule.regroup(&mut steps[pass.steps.clone()], levels));
        self.schedule.count(passes, steps, stats);
        for (index, sheet) in self.schedule.sheets.iter().enumerate() {
            let Some(picture) = sheet.kept_by.and_then(|id| self.all.get_mut(&id)) else {
                continue;
            };
            let is_it = |piece: &&mut Piece| piece.spot.is_none() && piece.sheet == index;
            picture.pieces.iter_mut().filter(is_it).for_each(|piece| piece.spot = Some(sheet.spot));
        }
    }

    /// Notes that a picture is in this frame, and measures it again if its key has changed.
    pub(super) fn extent(
        &mut self,
        id: PictureId,
        key: Key,
        stance: impl Fn() -> Stance,
        frame: u64,
        measure: impl FnOnce(&mut Vec<Contents>) -> Result<Extent>,
    ) -> Result<Extent> {
        let Some(picture) = self.all.get_mut(&id) else {
            let extent = measure(&mut self.contents)?;
            let (sways, moment, pieces, spoiled) = Default::default();
            let stance = extent.follows_camera.then(|| Box::new(stance()));
            let picture = Picture {
                key,
                extent: extent.clone(),
                stance,
                sways,
                moment,
                pieces,
                used: frame,
                spoiled,
            };
            self.all.insert(id, picture);
            return Ok(extent);
        };
        let is_first = std::mem::replace(&mut picture.used, frame) != frame;
        // A projected one also depends on the matrices and clips above it.
        let has_moved =
            picture.stance.as_ref().is_some_and(|old| !key.is_flat || **old != stance());
        if picture.key != key || has_moved && is_first {
            picture.sways.take_if(|_| picture.key.edits != key.edits);
            (picture.key, picture.extent) = (key, measure(&mut self.contents)?);
            picture.stance = picture.extent.follows_camera.then(|| Box::new(stance()));
            picture.spoil(&mut self.pages, frame);
        }
        Ok(picture.extent.clone())
    }

    pub(super) fn sways(&mut self, id: &PictureId, find: impl FnOnce() -> Sways) -> &Sways {
        self.all.get_mut(id).expect("it has been measured").sways.get_or_insert_with(find)
    }

    /// Drops a picture's pieces if they do not hold `now`. Returns whether that has happened in
    /// this frame and the last, so that a margin would be wasted.
    pub(super) fn expire(
        &mut self,
        id: &PictureId,
        frame: u64,
        now: Moment,
        holds: impl FnOnce(&mut Option<Sways>, &mut Moment) -> bool,
    ) -> bool {
        let picture = self.all.get_mut(id).expect("it has been measured");
        let is_old = picture.pieces.iter().any(|piece| piece.used != frame);
        if is_old && !holds(&mut picture.sways, &mut picture.moment) {
            picture.spoil(&mut self.pages, frame);
        }
        if picture.pieces.is_empty() {
            picture.moment = now;
        }
        picture.spoiled == [Some(frame), frame.checked_sub(1)]
    }

    /// A piece that holds all of `part`, with a sheet in this frame.
    pub(super) fn find(&mut self, id: &PictureId, part: Area, frame: u64) -> Option<Piece> {
        let piece = self.all.get_mut(id)?.pieces.iter_mut().find(|piece| piece.area.holds(part))?;
        if std::mem::replace(&mut piece.used, frame) != frame {
            piece.sheet = self.schedule.add_sheet(piece.area.size());
            self.schedule.sheets[piece.sheet].spot = piece.spot?;
        }
        Some(*piece)
    }

    /// Adds a piece that is being drawn, in place of those that this frame has not shown.
    pub(super) fn keep(&mut self, id: &PictureId, piece: Piece) -> Piece {
        let picture = self.all.get_mut(id).expect("it has been measured");
        picture.drop_pieces(&mut self.pages, piece.used, |old| old.used == piece.used);
        picture.pieces.push(piece);
        self.schedule.sheets[piece.sheet].kept_by = Some(*id);
        piece
    }
}
