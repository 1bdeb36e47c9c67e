//! Two ways to reuse freed space: numbered values, and ranges of addresses.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

/// Values named by plain numbers. A freed value stays in place, so its buffers are reused too.
#[derive(Default)]
pub(crate) struct Pool<T> {
    values: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> Pool<T> {
    /// A new or a freed value, which the caller must reset.
    pub fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.values.push(T::default());
            // Room to free every value, so that freeing never allocates.
            self.free.reserve(self.values.len());
            self.values.len() as u32 - 1
        })
    }

    pub fn insert(&mut self, value: T) -> u32 {
        let index = self.take();
        self[index] = value;
        index
    }

    /// Room for `total` values in all, so that taking that many never allocates.
    pub fn reserve(&mut self, total: usize) {
        self.values.reserve(total.saturating_sub(self.values.len()));
        self.free.reserve(total.saturating_sub(self.free.len()));
    }

    pub fn free(&mut self, index: u32) {
        self.free.push(index);
    }

    /// Two different values at once.
    pub fn pair(&mut self, a: u32, b: u32) -> [&mut T; 2] {
        self.values.get_disjoint_mut([a as usize, b as usize]).expect("two different values")
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.values[index as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.values[index as usize]
    }
}

/// Hands out ranges of an address space that grows at its end. Address 0 is never used.
///
/// A freed range is kept for the next of its size. Only when much lies free and yet none fits are
/// free neighbours merged, into gaps that serve any size. Nothing is ever moved. Every range starts
/// at an even address.
pub(crate) struct Ranges {
    end: u32,
    /// The length of all that is in use, and of all that is in the size classes.
    used: u32,
    loose: u32,
    /// Length and start.
    gaps: BTreeSet<(u32, u32)>,
    small: [SizeClass; Self::SMALL as usize / 2 + 1],
    large: FxHashMap<u32, SizeClass>,
}

#[derive(Default)]
struct SizeClass {
    free: Vec<u32>,
    made: usize,
}

impl Default for Ranges {
    fn default() -> Self {
        let (gaps, small, large) = Default::default();
        Self { end: Self::RESERVED, used: 0, loose: 0, gaps, small, large }
    }
}

impl Ranges {
    /// Addresses below this stay zero, so that following a null address finds an empty value.
    pub const RESERVED: u32 = 8;
    const SMALL: u32 = 32;
    /// Less than this is not worth merging.
    const LITTLE: u32 = 1 << 16;

    #[inline]
    pub fn take(&mut self, len: u32) -> u32 {
        let len = Self::class(len);
        self.used += len;
        let Some(start) = self.of_size(len).free.pop() else { return self.make(len) };
        self.loose -= len;
        start
    }

    #[inline]
    fn make(&mut self, len: u32) -> u32 {
        self.merge_if_due();
        // Room to free every range, so that freeing never allocates.
        let class = self.of_size(len);
        class.made += 1;
        class.free.reserve(class.made);
        if self.gaps.last().is_some_and(|gap| gap.0 >= len) {
            return self.cut_from_gap(len);
        }
        self.end += len;
        self.end - len
    }

    /// From the smallest that is long enough.
    fn cut_from_gap(&mut self, len: u32) -> u32 {
        let &(room, start) = self.gaps.range((len, 0)..).next().expect("the longest is enough");
        self.gaps.remove(&(room, start));
        self.gaps.extend((room > len).then_some((room - len, start + len)));
        start
    }

    #[inline]
    pub fn free(&mut self, start: u32, len: u32) {
        let len = Self::class(len);
        (self.used, self.loose) = (self.used - len, self.loose + len);
        self.of_size(len).free.push(start);
    }

    /// Makes `count` more calls of `take(len)` free of allocation. Returns the room that they need.
    pub fn reserve(&mut self, count: u32, len: u32) -> u32 {
        self.merge_if_due();
        let class = self.of_size(Self::class(len));
        class.free.reserve(class.made + count as usize);
        count * Self::class(len)
    }

    /// Nothing in use lies past this.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// The length of all ranges in use.
    pub fn used(&self) -> u32 {
        self.used
    }

    /// Like `take`, unless there is no such room below `limit`.
    pub fn take_below(&mut self, len: u32, limit: u32) -> Option<u32> {
        let len = Self::class(len);
        let fits =
            |it: &Self| it.end + len <= limit || it.gaps.last().is_some_and(|gap| gap.0 >= len);
        if self.of_size(len).free.is_empty() && !fits(self) {
            self.merge();
            if !fits(self) {
                return None;
            }
        }
        Some(self.take(len))
    }

    /// A quarter must have been freed since the last time, which pays for the sort.
    #[inline]
    fn merge_if_due(&mut self) {
        if self.loose > Self::LITTLE.max(self.end / 4) {
            self.merge();
        }
    }

    #[cold]
    fn merge(&mut self) {
        let gaps = std::mem::take(&mut self.gaps).into_iter();
        let mut free: Vec<_> = gaps.map(|(len, start)| start..start + len).collect();
        let large = self.large.iter_mut().map(|(&len, class)| (len, class));
        for (len, class) in (0..).step_by(2).zip(&mut self.small).chain(large) {
            class.made -= class.free.len();
            free.extend(class.free.drain(..).map(|start| start..start + len));
        }
        free.sort_unstable_by_key(|range| range.start);
        free.dedup_by(|next, last| (next.start == last.end).then(|| last.end = next.end).is_some());
        self.end = free.pop_if(|last| last.end == self.end).map_or(self.end, |last| last.start);
        self.gaps = free.into_iter().map(|range| (range.len() as u32, range.start)).collect();
        self.loose = 0;
    }

    /// Rounds up to one of eight sizes per power of two, so that like sizes share freed ranges.
    #[inline]
    fn class(len: u32) -> u32 {
        len.max(1).next_multiple_of((len.next_power_of_two() / 16).max(2))
    }

    #[inline]
    fn of_size(&mut self, len: u32) -> &mut SizeClass {
        match self.small.get_mut(len as usize / 2) {
            Some(list) => list,
            None => self.large.entry(len).or_default(),
        }
    }
}

/// Where `words` holds `wanted` in the bits of `mask`. It tests 16 at a time, which vectorises.
#[inline]
pub(crate) fn position_of(words: &[u32], wanted: u32, mask: u32) -> Option<usize> {
    let holds =
        |group: &[u32; 16]| group.iter().fold(false, |any, word| any | (word & mask == wanted));
    let start = words.as_chunks().0.iter().take_while(|group| !holds(group)).count() * 16;
    Some(start + words[start..].iter().position(|word| word & mask == wanted)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_of_drifting_sizes_never_overlap_and_reuse_each_others_room() {
        let (mut ranges, mut taken, mut peak) = (Ranges::default(), Vec::new(), 0);
        for round in 0..200u32 {
            let lens = (0..2000).map(|index| 1 + round * 3 + index % 7);
            taken.extend(lens.map(|len| (ranges.take(len), len)));
            taken.sort_unstable();
            assert!(taken.is_sorted_by(|a, b| a.0 + a.1 <= b.0));
            assert!(
                taken.iter().all(|&(start, len)| start % 2 == 0 && start + len <= ranges.end())
            );
            peak = peak.max(ranges.used());
            assert!(ranges.end() <= peak * 2 + Ranges::LITTLE, "round {round}");
            // A few stay for a while, and part the free ones.
            let goes = |(start, _): &mut (u32, u32)| (*start / 2 + round) % 13 != 0;
            taken.extract_if(.., goes).for_each(|(start, len)| ranges.free(start, len));
        }
        taken.into_iter().for_each(|(start, len)| ranges.free(start, len));
        let limit = (1 << 20) + Ranges::RESERVED;
        assert_eq!(ranges.take_below(1 << 20, limit), Some(Ranges::RESERVED));
        assert_eq!((ranges.take_below(1, limit), ranges.used()), (None, 1 << 20));
    }
}
