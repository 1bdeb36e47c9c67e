//! The CPU's copy of a scene's data on the GPU, and which texels of it have changed.

use std::ops::Range;

use crate::layout::Texel;
use crate::pool::Ranges;

/// Side data is addressed in 26 bits, which makes 1 GiB.
pub(crate) const MAX_TEXELS: u32 = 1 << 26;

pub(crate) struct Heap {
    texels: Vec<Texel>,
    ranges: Ranges,
    /// A bit per texel.
    changed: Vec<u64>,
    /// The words of `changed` that are not zero.
    changed_groups: Vec<u32>,
}

impl Default for Heap {
    fn default() -> Self {
        let (texels, changed) = (vec![[0; 4]; 64], vec![0]);
        Self { texels, ranges: Ranges::default(), changed, changed_groups: Vec::new() }
    }
}

impl Heap {
    /// Room for `len` texels, which may hold anything.
    #[inline]
    pub fn take(&mut self, len: u32) -> u32 {
        let address = self.ranges.take(len);
        if self.ranges.end() as usize > self.texels.len() {
            self.grow();
        }
        address
    }

    /// Makes `count` more calls of `take(len)` free of allocation.
    pub fn reserve(&mut self, count: u32, len: u32) {
        let groups = self.ranges.reserve(count, len) as usize / 64 + 4;
        self.texels.reserve(groups * 64);
        self.changed.reserve(groups);
        self.changed_groups.reserve(self.changed.len() + groups);
    }

    pub fn take_zeroed(&mut self, len: u32) -> u32 {
        let address = self.take(len);
        for address in address..address + len {
            self.set(address, [0; 4]);
        }
        address
    }

    #[inline]
    pub fn free(&mut self, address: u32, len: u32) {
        self.ranges.free(address, len);
    }

    #[cold]
    fn grow(&mut self) {
        let groups = (self.ranges.end() as usize).div_ceil(64).next_multiple_of(4);
        self.texels.resize(groups * 64, [0; 4]);
        self.changed.resize(groups, 0);
        self.changed_groups.reserve(groups - self.changed_groups.len());
    }

    /// The texels that it can grow to without allocating.
    pub fn capacity(&self) -> usize {
        self.texels.capacity()
    }

    /// Whether at least three quarters of it, and 4 MiB, lie unused.
    pub fn is_sparse(&self) -> bool {
        let used = self.ranges.used() as usize;
        self.texels.len() - used >= (used * 3).max(1 << 18)
    }

    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }

    #[inline]
    pub fn get(&self, address: u32) -> Texel {
        self.texels[address as usize]
    }

    #[inline]
    pub fn get_floats(&self, address: u32) -> [f32; 4] {
        self.get(address).map(f32::from_bits)
    }

    /// Returns whether the texel differed.
    #[inline]
    pub fn set(&mut self, address: u32, texel: Texel) -> bool {
        let differs = std::mem::replace(&mut self.texels[address as usize], texel) != texel;
        if differs {
            self.mark(address / 64, 1 << (address % 64));
        }
        differs
    }

    #[inline]
    pub fn set_all(&mut self, address: u32, texels: &[Texel]) -> bool {
        texels.iter().zip(address..).fold(false, |any, (&texel, at)| self.set(at, texel) | any)
    }

    /// Moves a record. Returns whether it differed.
    #[inline(always)]
    pub fn set_origin(&mut self, record: u32, origin: glam::Vec2) -> bool {
        let (words, origin) =
            (&mut self.texels[record as usize][..2], origin.to_array().map(f32::to_bits));
        let differs = words != origin;
        words.copy_from_slice(&origin);
        if differs {
            self.mark(record / 64, 1 << (record % 64));
        }
        differs
    }

    /// Like `set_all`, from a whole number of texels with no alignment.
    pub fn set_bytes(&mut self, address: u32, bytes: &[u8]) {
        for (&texel, at) in bytes.as_chunks::<16>().0.iter().zip(address..) {
            self.set(at, bytemuck::cast(texel));
        }
    }

    /// Sets word `index` of the array that starts at `address`.
    #[inline]
    pub fn set_word(&mut self, address: u32, index: usize, word: u32) {
        let address = address + index as u32 / 4;
        let mut texel = self.get(address);
        texel[index % 4] = word;
        self.set(address, texel);
    }

    #[inline]
    pub fn words(&self, address: u32, len: usize) -> &[u32] {
        &self.texels.as_flattened()[address as usize * 4..][..len]
    }

    /// Part of an array of at most 256 words, all taken to have changed.
    #[inline]
    pub fn words_mut(&mut self, address: u32, words: Range<usize>) -> &mut [u32] {
        let (first, end) =
            (address + words.start as u32 / 4, address + words.end.div_ceil(4) as u32);
        let bits = ((1u128 << (end - first)) - 1) << (first % 64);
        for (group, bits) in [(first / 64, bits as u64), (first / 64 + 1, (bits >> 64) as u64)] {
            if bits != 0 {
                self.mark(group, bits);
            }
        }
        &mut self.texels.as_flattened_mut()[address as usize * 4..][words]
    }

    #[inline]
    fn mark(&mut self, group: u32, bits: u64) {
        let word = &mut self.changed[group as usize];
        if *word == 0 {
            self.changed_groups.push(group);
        }
        *word |= bits;
    }

    /// Moves out each group of 64 texels that has changed, with a bit per texel, in no order.
    pub fn take_changes(&mut self, into: &mut Vec<(u32, u64)>) {
        into.clear();
        let taken = |group: u32| (group, std::mem::take(&mut self.changed[group as usize]));
        into.extend(self.changed_groups.drain(..).map(taken));
    }

    pub fn has_changes(&self) -> bool {
        !self.changed_groups.is_empty()
    }
}

/// A stretch of the heap, or none.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub address: u32,
    pub len: u32,
}

impl Span {
    /// Makes it `len` texels long. Returns whether it moved, and so holds anything.
    pub fn resize(&mut self, heap: &mut Heap, len: u32) -> bool {
        if self.len == len {
            return false;
        }
        if self.len > 0 {
            heap.free(self.address, self.len);
        }
        *self = Self { address: if len == 0 { 0 } else { heap.take(len) }, len };
        true
    }

    /// Makes it hold just these. Returns whether anything differed.
    pub fn write(&mut self, heap: &mut Heap, texels: &[Texel]) -> bool {
        self.resize(heap, texels.len() as u32);
        heap.set_all(self.address, texels)
    }
}
