//! Ordered lists of children, in chunks, so that an edit anywhere in a long list is cheap and two
//! siblings compare without a search.

use smallvec::SmallVec;

use crate::id::NONE;
use crate::pool::Pool;

const CHUNK: usize = 256;

/// A node's place in the tree.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub parent: u32,
    /// Its children, or `NONE`.
    family: u32,
    chunk: u32,
    /// Rises along the chunk, with gaps.
    place: u32,
}

impl Link {
    pub const LOOSE: Self = Self { parent: NONE, family: NONE, chunk: NONE, place: 0 };
}

#[derive(Default)]
struct Family {
    chunks: SmallVec<[u32; 4]>,
    len: usize,
}

#[derive(Default)]
struct Chunk {
    /// Rises along the family, with gaps.
    rank: u64,
    nodes: SmallVec<[u32; 4]>,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub links: Vec<Link>,
    families: Pool<Family>,
    chunks: Pool<Chunk>,
}

impl Tree {
    #[inline]
    pub fn parent(&self, node: u32) -> u32 {
        self.links[node as usize].parent
    }

    /// The node, its parent, and so on up.
    pub fn lineage(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node)).filter(|&up| up != NONE))
    }

    #[inline]
    pub fn child_count(&self, node: u32) -> usize {
        self.family(node).map_or(0, |family| family.len)
    }

    pub fn children(&self, node: u32) -> impl DoubleEndedIterator<Item = u32> {
        let chunks = self.family(node).map_or(&[][..], |family| &family.chunks);
        chunks.iter().flat_map(|&chunk| self.chunks[chunk].nodes.iter().copied())
    }

    /// The node and all below it, parents first and children in order.
    pub fn subtree(&self, node: u32) -> impl Iterator<Item = u32> {
        let mut stack = SmallVec::<[_; 8]>::new();
        stack.push(self.children(node));
        std::iter::once(node).chain(std::iter::from_fn(move || {
            loop {
                let Some(next) = stack.last_mut()?.next() else {
                    stack.pop();
                    continue;
                };
                stack.extend((self.child_count(next) > 0).then(|| self.children(next)));
                return Some(next);
            }
        }))
    }

    /// Orders the children of one parent.
    #[inline]
    pub fn sibling_key(&self, node: u32) -> (u64, u32) {
        let link = &self.links[node as usize];
        (self.chunks[link.chunk].rank, link.place)
    }

    pub fn child_at(&self, parent: u32, index: usize) -> Option<u32> {
        let family = self.family(parent).filter(|family| index < family.len)?;
        let (chunk, offset) = self.seek(family, index);
        Some(self.chunks[family.chunks[chunk]].nodes[offset])
    }

    /// The index of a node that has a parent.
    pub fn index_of(&self, node: u32) -> usize {
        let link = self.links[node as usize];
        let chunks = &self.family(link.parent).expect("it has a parent").chunks;
        let before = chunks.iter().take_while(|&&chunk| chunk != link.chunk);
        before.map(|&chunk| self.chunks[chunk].nodes.len()).sum::<usize>() + self.offset_of(node)
    }

    /// Puts a node that has no parent at `index`, which is at most the number of children.
    #[inline]
    pub fn insert(&mut self, parent: u32, index: usize, node: u32) {
        let mut family = self.links[parent as usize].family;
        if family == NONE {
            family = self.families.take();
            self.links[parent as usize].family = family;
        }
        let (chunk, offset) = self.make_room(family, index);
        self.families[family].len += 1;
        let nodes = &mut self.chunks[chunk].nodes;
        let previous = offset.checked_sub(1).map(|before| self.links[nodes[before] as usize].place);
        nodes.insert(offset, node);
        let link = &mut self.links[node as usize];
        (link.parent, link.chunk) = (parent, chunk);
        match previous.map_or(Some(0), |place| place.checked_add(1)) {
            Some(place) if offset + 1 == nodes.len() => link.place = place,
            _ => self.renumber(chunk),
        }
    }

    /// Takes a node from its parent, if it has one.
    pub fn unlink(&mut self, node: u32) {
        let link = self.links[node as usize];
        if link.parent == NONE {
            return;
        }
        let offset = self.offset_of(node);
        self.chunks[link.chunk].nodes.remove(offset);
        self.links[node as usize].parent = NONE;
        let family = &mut self.families[self.links[link.parent as usize].family];
        family.len -= 1;
        if self.chunks[link.chunk].nodes.is_empty() {
            let rank = self.chunks[link.chunk].rank;
            let at = family.chunks.partition_point(|&chunk| self.chunks[chunk].rank < rank);
            self.chunks.free(family.chunks.remove(at));
        }
    }

    /// Forgets a node's list of children, all of which are being removed.
    pub fn drop_children(&mut self, node: u32) {
        let family = std::mem::replace(&mut self.links[node as usize].family, NONE);
        if family != NONE {
            for chunk in self.families[family].chunks.drain(..) {
                self.chunks[chunk].nodes.clear();
                self.chunks.free(chunk);
            }
            self.families[family].len = 0;
            self.families.free(family);
        }
    }

    #[inline]
    fn family(&self, node: u32) -> Option<&Family> {
        let family = self.links[node as usize].family;
        (family != NONE).then(|| &self.families[family])
    }

    fn offset_of(&self, node: u32) -> usize {
        let nodes = &self.chunks[self.links[node as usize].chunk].nodes;
        crate::pool::position_of(nodes, node, u32::MAX).expect("a child is in its chunk")
    }

    /// The chunk's place in the family and the offset in it, searching from the nearer end.
    #[inline]
    fn seek(&self, family: &Family, index: usize) -> (usize, usize) {
        let mut lens =
            family.chunks.iter().map(|&chunk| self.chunks[chunk].nodes.len()).enumerate();
        let mut start = 0;
        let found = if index < family.len / 2 {
            lens.find(|&(_, len)| {
                let holds = index < start + len;
                start += if holds { 0 } else { len };
                holds
            })
        } else {
            start = family.len;
            lens.rfind(|&(_, len)| {
                start -= len;
                start <= index
            })
        };
        (found.expect("the index is in range").0, index - start)
    }

    /// A chunk with room for one more at `index`, and the offset there.
    #[inline]
    fn make_room(&mut self, family: u32, index: usize) -> (u32, usize) {
        if self.families[family].len == 0 {
            return (self.add_chunk(family, 0), 0);
        }
        let (at, offset) = self.seek(&self.families[family], index);
        let chunk = self.families[family].chunks[at];
        if self.chunks[chunk].nodes.len() < CHUNK {
            return (chunk, offset);
        }
        let next = self.add_chunk(family, at + 1);
        let kept = if offset == CHUNK { CHUNK } else { CHUNK / 2 };
        let [full, new] = self.chunks.pair(chunk, next);
        new.nodes.reserve(CHUNK);
        new.nodes.extend(full.nodes.drain(kept..));
        self.renumber(next);
        if offset < kept { (chunk, offset) } else { (next, offset - kept) }
    }

    fn add_chunk(&mut self, family: u32, at: usize) -> u32 {
        let chunk = self.chunks.take();
        let chunks = &mut self.families[family].chunks;
        chunks.insert(at, chunk);
        let low = at.checked_sub(1).map_or(0, |before| self.chunks[chunks[before]].rank);
        let high = chunks.get(at + 1).map_or(low + (1 << 21), |&after| self.chunks[after].rank);
        self.chunks[chunk].rank = low.midpoint(high);
        if high - low < 2 {
            chunks.iter().zip(1..).for_each(|(&chunk, rank)| self.chunks[chunk].rank = rank << 20);
        }
        chunk
    }

    fn renumber(&mut self, chunk: u32) {
        for (&node, place) in self.chunks[chunk].nodes.iter().zip(0..) {
            let link = &mut self.links[node as usize];
            (link.chunk, link.place) = (chunk, place);
        }
    }
}
