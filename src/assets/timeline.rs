//! Which step an animation shows when, as the table holds it. `shaders/clock.wgsl` reads the same.
//!
//! A phase is a 64-bit fraction of a cycle, so multiplying the time by a rate wraps by itself and
//! never loses precision. A timeline is two texels, then a texel for each step:
//!
//! | Texel | Words |
//! |---|---|
//! | 0 | The number of steps, flags, and the phase that a microsecond adds |
//! | 1 | The time at which it ends, and the entry that it then holds |
//! | Step | The phase at which it ends, in 32 bits, and its frame's entry |

use super::store::Store;
use crate::Result;
use crate::error::check;
use crate::layout::{Texel, clock_bits};

const CYCLE: f64 = (1u128 << 64) as f64;

pub(super) fn check_length(micros: f64) -> Result<()> {
    check::limit("an animation's length in milliseconds", (micros / 1e3) as u64, (1 << 24) - 1)
}

pub(crate) struct Timeline<'a> {
    rate: u64,
    /// When it ends, and the entry that it then holds.
    end: Option<(i64, u32)>,
    steps: &'a [Texel],
}

impl Store {
    #[inline]
    pub fn timeline_of(&self, frame: Option<super::Frame>) -> Option<Timeline<'_>> {
        let address = self.frames.get(frame?.0.key)?.animation;
        if address == 0 { None } else { self.timeline(address) }
    }

    /// `None` for address 0.
    pub fn timeline(&self, address: u32) -> Option<Timeline<'_>> {
        let [[count, flags, rate @ ..], [end @ .., held, _], steps @ ..] =
            &self.table[address as usize..]
        else {
            return None;
        };
        let wide = |[low, high]: [u32; 2]| u64::from(low) | (u64::from(high) << 32);
        (address != 0).then(|| Timeline {
            rate: wide(*rate),
            end: (flags & clock_bits::ENDS != 0).then_some((wide(*end) as i64, *held)),
            steps: &steps[..*count as usize],
        })
    }
}

impl Timeline<'_> {
    pub(super) fn texels(steps: usize) -> usize {
        steps + 2
    }

    /// From each step's entry and microseconds, and how many steps are shown before it ends.
    /// If no time passes in it, it holds the first.
    pub(super) fn encode(cycle: &[(u32, f64)], shown: Option<u64>) -> Vec<Texel> {
        let is_even = cycle.iter().all(|step| step.1 == cycle[0].1);
        // A product, where there is one, has less rounding error than a sum.
        let time_of = |steps: &[(u32, f64)]| match is_even {
            true => steps.len() as f64 * cycle[0].1,
            false => steps.iter().map(|step| step.1).sum(),
        };
        let (length, mut passed) = (time_of(cycle), 0.0);
        let mut texels = vec![[0; 4]; 2];
        for &(entry, time) in cycle.iter().filter(|step| step.1 > 0.0) {
            passed += time;
            texels.push([(passed / length * CYCLE.sqrt()) as u32, entry, 0, 0]);
        }
        if length == 0.0 {
            texels.push([u32::MAX, cycle[0].0, 0, 0]);
        }
        // Rounded up, so that a step never starts late.
        let rate = if length > 0.0 { ((CYCLE / length) as u64).saturating_add(1) } else { 0 };
        let mut flags = u32::from(is_even) * clock_bits::EVEN;
        if let Some(shown) = shown {
            let (cycles, rest) =
                (shown / cycle.len() as u64, (shown % cycle.len() as u64) as usize);
            let end = (cycles as f64 * length + time_of(&cycle[..rest]) - 1e-3).ceil() as i64;
            let held = cycle[(rest + cycle.len() - 1) % cycle.len()].0;
            texels[1] = [end as u32, (end >> 32) as u32, held, 0];
            flags |= clock_bits::ENDS;
        }
        texels[0] = [texels.len() as u32 - 2, flags, rate as u32, (rate >> 32) as u32];
        texels
    }

    pub fn ends(&self) -> bool {
        self.end.is_some()
    }

    pub fn has_ended(&self, time: i64) -> bool {
        self.end.is_some_and(|(end, _)| time >= end)
    }

    /// The entry of the frame that it shows.
    pub fn entry_at(&self, time: i64) -> u32 {
        match self.end {
            Some((end, held)) if time >= end => held,
            _ => self.steps[self.step_at(time)][1],
        }
    }

    /// The time of the next step, or of the end.
    pub fn next_step(&self, time: i64) -> Option<i64> {
        if self.has_ended(time) || self.rate == 0 {
            return None;
        }
        let step = self.step_at(time);
        let end = if step + 1 == self.steps.len() { 1 << 32 } else { self.steps[step][0].into() };
        let wait = ((end << 32) - u128::from(self.phase(time))).div_ceil(self.rate.into());
        let next = time.saturating_add(wait as i64);
        Some(self.end.map_or(next, |(end, _)| next.min(end)))
    }

    fn phase(&self, time: i64) -> u64 {
        (time as u64).wrapping_mul(self.rate)
    }

    fn step_at(&self, time: i64) -> usize {
        let phase = (self.phase(time) >> 32) as u32;
        self.steps[..self.steps.len() - 1].partition_point(|step| step[0] <= phase)
    }
}
