//! Two ways to reuse freed space: numbered values, and ranges of addresses.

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
/// Freed ranges are kept by size and never moved, so there is nothing to compact. Every range
/// starts at an even address.
pub(crate) struct Ranges {
    end: u32,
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
        Self { end: Self::RESERVED, small: Default::default(), large: FxHashMap::default() }
    }
}

impl Ranges {
    /// Addresses below this stay zero, so that following a null address finds an empty value.
    pub const RESERVED: u32 = 8;
    const SMALL: u32 = 32;

    #[inline]
    pub fn take(&mut self, len: u32) -> u32 {
        let len = Self::class(len);
        let class = self.of_size(len);
        if let Some(start) = class.free.pop() {
            return start;
        }
        // Room to free every range, so that freeing never allocates.
        class.made += 1;
        class.free.reserve(class.made);
        self.end += len;
        self.end - len
    }

    #[inline]
    pub fn free(&mut self, start: u32, len: u32) {
        self.of_size(Self::class(len)).free.push(start);
    }

    /// Makes `count` more calls of `take(len)` free of allocation. Returns the room that they need.
    pub fn reserve(&mut self, count: u32, len: u32) -> u32 {
        let class = self.of_size(Self::class(len));
        class.free.reserve(class.made + count as usize);
        count * Self::class(len)
    }

    pub fn end(&self) -> u32 {
        self.end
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
