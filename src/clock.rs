//! Clocks that run at a rate of another, in whole microseconds.
//!
//! `shaders/clock.wgsl` does the same sums in integers, so the CPU and the GPU agree however long a
//! game has run.

use std::time::Duration;

use crate::Result;
use crate::error::check;
use crate::layout::clock_bits::{RATE_ONE, RATE_SHIFT};

/// The most that a clock can be sped up.
const MAX_SPEED: f32 = 255.0;

pub(crate) fn micros(time: Duration) -> i64 {
    time.as_micros().min(1 << 62) as i64
}

/// A time from an outer time: `base + rate * outer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    base: i64,
    rate: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self::SAME
    }
}

impl Clock {
    /// It shows the outer time.
    pub const SAME: Self = Self { base: 0, rate: RATE_ONE };

    /// Time stops at zero.
    pub fn at(self, outer: i64) -> i64 {
        self.base.wrapping_add(self.scaled(outer)).max(0)
    }

    /// The same clock, from the time that `outer` is from.
    #[inline]
    pub fn within(self, outer: Self) -> Self {
        if self == Self::SAME {
            return outer;
        }
        let rate = self.scaled(outer.rate.into()).min(u32::MAX.into()) as u32;
        Self { base: self.base.wrapping_add(self.scaled(outer.base)), rate }
    }

    /// The first outer time at which it shows `time`, unless it stands still.
    pub fn when(self, time: i64) -> Option<i64> {
        let wait = (i128::from(time) - i128::from(self.base)) << RATE_SHIFT;
        let outer = (wait + i128::from(self.rate) - 1).checked_div_euclid(self.rate.into())?;
        outer.try_into().ok()
    }

    /// Zeros stand for [`SAME`](Self::SAME), so that a null address reads as that.
    pub fn words(self) -> [u32; 3] {
        [self.base as u32, (self.base >> 32) as u32, self.rate ^ RATE_ONE]
    }

    fn scaled(self, outer: i64) -> i64 {
        ((i128::from(outer) * i128::from(self.rate)) >> RATE_SHIFT) as i64
    }
}

/// A clock with the settings that its rate comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub clock: Clock,
    pub speed: f32,
    pub paused: bool,
}

impl Pace {
    pub const NORMAL: Self = Self { clock: Clock::SAME, speed: 1.0, paused: false };

    /// The same settings, with a clock that shows `time` when the outer one shows `outer`.
    pub fn showing(self, time: i64, outer: i64) -> Self {
        let speed = if self.paused { 0.0 } else { f64::from(self.speed.clamp(0.0, MAX_SPEED)) };
        let mut clock = Clock { base: 0, rate: (speed * f64::from(RATE_ONE)).round() as u32 };
        clock.base = time.wrapping_sub(clock.scaled(outer));
        Self { clock, ..self }
    }

    /// The same after a change of settings, going on from the time that it shows now.
    pub fn resumed(self, outer: i64) -> Self {
        self.showing(self.clock.at(outer), outer)
    }

    pub fn check_speed(speed: f32) -> Result<()> {
        check::finite("a speed or time scale", &[speed])?;
        check::limit("a speed or time scale", speed.ceil() as u64, MAX_SPEED as u64)
    }
}
