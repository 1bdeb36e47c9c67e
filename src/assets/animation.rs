//! Animations: frames that show other frames in turn.

use std::time::Duration;

use glam::UVec2;
use slotmap::DefaultKey;

use super::store::{FrameData, Store};
use super::timeline::{Timeline, check_length};
use super::{Assets, Frame, FrameDesc};
use crate::error::check;
use crate::{Error, Result};

/// The most frames in an animation.
const MAX_STEPS: usize = 1 << 16;
const MAX_FPS: u64 = 10_000;

/// The order in which an animation's frames play. A turn does not show the end frame twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// From the first to the last.
    #[default]
    Forward,
    /// From the last to the first.
    Reverse,
    /// Forward, then back.
    PingPong,
    /// Back, then forward.
    PingPongReverse,
}

/// The frames of an animation and how they play, for [`Assets::add_animation`].
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationDesc {
    frames: Vec<Frame>,
    timing: Timing,
    direction: Direction,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Never,
    Once,
    After(u32),
}

#[derive(Clone, Debug, PartialEq)]
enum Timing {
    Fps(f32),
    Each(Vec<Duration>),
}

impl AnimationDesc {
    /// A loop that shows frame `floor(time * fps) % count`. A rate of zero or less holds the one that
    /// it starts on, for ever.
    pub fn at_fps(frames: &[Frame], fps: f32) -> Self {
        Self::new(frames.to_vec(), Timing::Fps(fps))
    }

    /// A loop in which each frame has a time of its own.
    pub fn timed(steps: impl IntoIterator<Item = (Frame, Duration)>) -> Self {
        let (frames, times) = steps.into_iter().unzip();
        Self::new(frames, Timing::Each(times))
    }

    fn new(frames: Vec<Frame>, timing: Timing) -> Self {
        Self { frames, timing, direction: Direction::Forward, end: End::Never }
    }

    /// Sets the order of the frames.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Plays once, and then holds the last frame shown. A ping-pong goes there and back.
    pub fn once(self) -> Self {
        Self { end: End::Once, ..self }
    }

    /// Ends after this many passes, as an Aseprite tag does: each way of a ping-pong is one.
    /// Zero is endless.
    pub fn passes(self, passes: u32) -> Self {
        Self { end: if passes == 0 { End::Never } else { End::After(passes) }, ..self }
    }

    fn turns(&self) -> bool {
        matches!(self.direction, Direction::PingPong | Direction::PingPongReverse)
    }

    /// The indices of the frames of one cycle.
    fn cycle(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.frames.len()).collect();
        if matches!(self.direction, Direction::Reverse | Direction::PingPongReverse) {
            order.reverse();
        }
        let back = order.iter().skip(1).rev().skip(1).copied().filter(|_| self.turns());
        order.iter().copied().chain(back).collect()
    }

    /// How many steps it shows before it ends.
    fn step_count(&self) -> Option<u64> {
        let passes = match self.end {
            End::Never => return None,
            End::Once => 1 + u64::from(self.turns()),
            End::After(passes) => passes.into(),
        };
        let count = self.frames.len() as u64;
        Some(if self.turns() && count > 1 { passes * (count - 1) + 1 } else { passes * count })
    }

    /// Each frame's time in microseconds.
    fn times(&self) -> Result<Vec<f64>> {
        check::positive("an animation's number of frames", &[self.frames.len() as f32])?;
        check::limit(
            "an animation's number of frames",
            self.frames.len() as u64,
            MAX_STEPS as u64,
        )?;
        let times: Vec<_> = match self.timing {
            Timing::Each(ref times) => times.iter().map(|time| time.as_micros() as f64).collect(),
            Timing::Fps(fps) => {
                check::finite("an animation's frames per second", &[fps])?;
                check::limit("an animation's frames per second", fps as u64, MAX_FPS)?;
                vec![if fps > 0.0 { 1e6 / f64::from(fps) } else { 0.0 }; self.frames.len()]
            }
        };
        check_length(times.iter().sum()).map(|()| times)
    }
}

/// What an animation's frame owns in the table: its own entry, its frames', then its timeline.
pub(crate) struct AnimationData {
    texels: usize,
    address: u32,
    /// Copies of the frames that it was given, so that no other can come to their addresses.
    frames: Vec<DefaultKey>,
}

impl Assets {
    /// Makes a frame that animates, on the GPU, wherever it is shown. It lives until it or the
    /// image of its first frame is freed. Frames that differ in size are lined up by their pivots.
    ///
    /// Fails if there are no frames or over 65,536, a cycle is longer than 4.6 hours, a frame is
    /// itself an animation, or the frames need more than one texture.
    pub fn add_animation(&self, desc: &AnimationDesc) -> Result<Frame> {
        self.write().add_animation(desc)
    }

    /// Frees an animation, but not the frames that it was made from. Nodes that show it draw nothing.
    pub fn free_animation(&self, animation: Frame) -> Result<()> {
        let mut store = self.write();
        store.frame(animation)?;
        if store.free_animation(animation.0.key) { Ok(()) } else { Err(Error::NotAnimation) }
    }
}

impl Store {
    fn add_animation(&mut self, desc: &AnimationDesc) -> Result<Frame> {
        let times = desc.times()?;
        let sources = desc.frames.iter().map(|&frame| self.frame(frame));
        let sources = sources.collect::<Result<Vec<_>>>()?;
        let texture = |frame: &FrameData| frame.own_texture.then_some(frame.image);
        if sources.iter().any(|frame| frame.animation != 0) {
            return Err(Error::Animation("one of its frames is an animation itself"));
        } else if sources.iter().any(|frame| texture(frame) != texture(sources[0])) {
            return Err(Error::Animation("its frames are in several textures"));
        }
        let images: Vec<_> = sources.iter().map(|frame| frame.image).collect();
        let mut descs: Vec<_> = sources.iter().map(|frame| frame.desc).collect();
        line_up(&mut descs)?;

        let (cycle, entries) = (desc.cycle(), (descs.len() + 1) * 2);
        let texels = entries + Timeline::texels(cycle.len());
        let address = self.take_entries(texels)?;
        let entry_of = |index: usize| address + (index as u32 + 1) * 2;
        let steps: Vec<_> = cycle.iter().map(|&index| (entry_of(index), times[index])).collect();
        let is_held = matches!(desc.timing, Timing::Fps(fps) if fps <= 0.0);
        let (timeline, shown) = (address + entries as u32, desc.step_count().filter(|_| !is_held));
        self.write_entries(timeline, &Timeline::encode(&steps, shown));

        let owned = |index: usize, address: u32| FrameData {
            is_owned: true,
            ..FrameData::new(images[index], descs[index], address)
        };
        let frames = (0..descs.len()).map(|at| self.insert_frame(owned(at, entry_of(at))).0.key);
        let frames = frames.collect();
        let frame = self.insert_frame(FrameData {
            animation: timeline,
            has_one_image: images.iter().all(|&image| image == images[0]),
            has_plain_steps: descs.iter().all(FrameDesc::is_plain),
            ..owned(0, address)
        });
        self.animations.insert(frame.0.key, AnimationData { texels, address, frames });
        Ok(frame)
    }

    /// Returns whether the frame was an animation.
    pub(super) fn free_animation(&mut self, key: DefaultKey) -> bool {
        let Some(mut data) = self.animations.remove(&key) else { return false };
        data.frames.push(key);
        self.drop_frames(&data.frames);
        self.free_entries(data.address, data.texels);
        true
    }

    /// The index of the frame that an animation shows at a time, and that frame unless it is freed.
    pub fn shown_at(&self, frame: Frame, time: i64) -> Option<(usize, Option<&FrameData>)> {
        let data = self.animations.get(&frame.0.key)?;
        let entry = self.timeline(self.frames[frame.0.key].animation)?.entry_at(time);
        let index = (entry - data.address) as usize / 2 - 1;
        Some((index, self.frames.get(data.frames[index])))
    }
}

/// Gives frames one size, with clear margins that put their pivots on one point.
fn line_up(descs: &mut [FrameDesc]) -> Result<()> {
    let first = descs[0];
    if descs.iter().all(|desc| (desc.source_size, desc.pivot) == (first.source_size, first.pivot)) {
        return Ok(());
    }
    let corner =
        |desc: &FrameDesc| -(desc.pivot.unwrap_or_default() * desc.source_size.as_vec2()).round();
    let min = descs.iter().map(corner).fold(corner(&first), glam::Vec2::min);
    let end = |desc: &FrameDesc| (corner(desc) - min).as_uvec2().saturating_add(desc.source_size);
    let size = descs.iter().map(end).fold(UVec2::ONE, UVec2::max);
    check::limit("a frame's longer side", size.max_element().into(), 65_535)?;
    for desc in descs {
        desc.trim_offset += (corner(desc) - min).as_uvec2();
        (desc.source_size, desc.pivot) = (size, Some(-min / size.as_vec2()));
    }
    Ok(())
}
