//! The data behind [`Assets`](super::Assets): images, frames, and the table that shaders read.
//!
//! Every frame has an entry in the table. Records hold only its address, so moving an image in
//! the atlas or animating a frame changes no record.

use glam::UVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::{DefaultKey, SlotMap};

use super::animation::AnimationData;
use super::changes::{Change, ChangeLog};
use super::material::Materials;
use super::normal_map::NormalLinks;
use super::packer::{MAX_LEVEL, PAGE_SIDE, Packer, Piece};
use super::tile_set::TileSetData;
use super::{Frame, FrameDesc, Image, Pixels, Sampling, TextureFilter};
use crate::error::check;
use crate::id::Id;
use crate::layout::{self, Texel, feature, frame_flags, pack_pair};
use crate::pool::Ranges;
use crate::{Error, PixelRect, Result};

/// An image larger than a page goes into the atlas in blocks of this side, as its frames need them.
const BLOCK_SIDE: u32 = 1024;
/// A frame with a longer side is packed alone, as too many such frames would cross blocks.
const MAX_SIDE_IN_BLOCK: u32 = BLOCK_SIDE / 4;

pub(crate) enum Content {
    Reserved,
    Pixels { pixels: Pixels, cutout: bool },
    External(UVec2),
}

pub(crate) struct ImageData {
    pub content: Content,
    pub sampling: Sampling,
    pub normals: NormalLinks,
    /// By their sources: all of an image that fits a page, or else the parts that frames show.
    pub pieces: FxHashMap<PixelRect, Piece>,
    /// The texels in `pieces`.
    packed: u64,
    /// The whole image first.
    pub frames: Vec<DefaultKey>,
    /// The end of the log after its latest change, for a reader that the log has left behind.
    pub changed: u64,
}

impl ImageData {
    pub fn size(&self) -> UVec2 {
        match &self.content {
            Content::Reserved => UVec2::ZERO,
            Content::Pixels { pixels, .. } => pixels.size(),
            Content::External(size) => *size,
        }
    }

    pub fn external_size(&self) -> Result<UVec2> {
        if let Content::External(size) = self.content { Ok(size) } else { Err(Error::NotExternal) }
    }

    pub fn pixels(&self) -> Option<&Pixels> {
        match &self.content {
            Content::Pixels { pixels, .. } => Some(pixels),
            _ => None,
        }
    }

    fn is_cutout(&self) -> bool {
        matches!(self.content, Content::Pixels { cutout: true, .. })
    }

    /// The part of it to pack for a frame at `rect`, unless no page could hold that.
    fn source_for(&self, rect: PixelRect) -> Option<PixelRect> {
        let size = self.pixels()?.size();
        if size.max_element() <= PAGE_SIDE {
            return Some(PixelRect::at(UVec2::ZERO, size));
        }
        let (corner, longest) =
            (rect.origin() / BLOCK_SIDE * BLOCK_SIDE, rect.size().max_element());
        let block = PixelRect::at(corner, (size - corner).min(UVec2::splat(BLOCK_SIDE)));
        let source =
            if longest <= MAX_SIDE_IN_BLOCK && rect.fits_in(block.end()) { block } else { rect };
        (longest <= PAGE_SIDE && area(rect.size()) > 0).then_some(source)
    }

    /// The coarsest mipmap level of its own texture.
    pub fn max_level(&self) -> u32 {
        let mipmaps = self.sampling.mipmaps && self.pixels().is_some();
        if mipmaps { self.size().min_element().ilog2().min(MAX_LEVEL) } else { 0 }
    }
}

fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

pub(crate) struct FrameData {
    pub image: Image,
    pub desc: FrameDesc,
    /// Of its entry in the table.
    pub address: u32,
    /// Whether its entry belongs to a tile set or an animation.
    pub is_owned: bool,
    /// The address of its timeline in the table, or 0.
    pub animation: u32,
    /// Whether all that it shows is known to be of its image, and neither trimmed nor rotated.
    pub has_one_image: bool,
    pub has_plain_steps: bool,
    /// Whether it is sampled from the image's own texture rather than the atlas.
    pub own_texture: bool,
    /// Whether every pixel it draws is clear or opaque.
    pub cutout: bool,
    /// Whether the simplest fragment shader can draw it.
    pub plain: bool,
}

pub(crate) struct Store {
    pub owner: u32,
    pub images: SlotMap<DefaultKey, ImageData>,
    pub frames: SlotMap<DefaultKey, FrameData>,
    pub tile_sets: SlotMap<DefaultKey, TileSetData>,
    /// By the frame that animates.
    pub animations: FxHashMap<DefaultKey, AnimationData>,
    pub materials: Materials,
    pub packer: Packer,
    pub table: Vec<Texel>,
    pub log: ChangeLog,
    /// How often the game has changed an image's pixels in place.
    pub pastes: u64,
    #[cfg(feature = "text")]
    pub glyphs: super::GlyphCache,
    addresses: Ranges,
    /// The latest key of each slot of `images`.
    image_keys: Vec<DefaultKey>,
}

impl Store {
    pub fn new() -> Self {
        Self {
            owner: Id::new_owner(),
            images: SlotMap::new(),
            frames: SlotMap::new(),
            tile_sets: SlotMap::new(),
            animations: FxHashMap::default(),
            materials: Materials::default(),
            packer: Packer::default(),
            table: vec![[0; 4]; Ranges::RESERVED as usize],
            log: ChangeLog::default(),
            pastes: 0,
            #[cfg(feature = "text")]
            glyphs: Default::default(),
            addresses: Ranges::default(),
            image_keys: Vec::new(),
        }
    }

    pub fn image(&self, image: Image) -> Result<&ImageData> {
        image.id.find(self.owner, &self.images, "image")
    }

    #[inline]
    pub fn frame(&self, frame: Frame) -> Result<&FrameData> {
        frame.0.find(self.owner, &self.frames, "frame")
    }

    pub fn image_in_slot(&self, slot: u32) -> Option<DefaultKey> {
        self.image_keys.get(slot as usize).copied().filter(|&key| self.images.contains_key(key))
    }

    pub fn id(&self, key: DefaultKey) -> Id {
        Id { key, owner: self.owner }
    }

    /// Fails if entries of `len` texels in all would not fit in the table.
    pub fn check_room(&self, len: usize) -> Result<()> {
        let used = u64::from(Ranges::RESERVED + self.addresses.used()) + len as u64;
        check::limit("the number of frames", used.div_ceil(2), layout::MAX_FRAMES.into())
    }

    /// Room for `len` texels in the table.
    pub fn take_entries(&mut self, len: usize) -> Result<u32> {
        self.check_room(len)?;
        let Some(address) = self.addresses.take_below(len as u32, layout::MAX_FRAMES * 2) else {
            let (what, limit) =
                ("the number of frames, with the gaps between them,", layout::MAX_FRAMES);
            let found = (u64::from(self.addresses.end()) + len as u64 * 9 / 8).div_ceil(2);
            return Err(Error::Limit { what, found, limit: limit.into() });
        };
        self.table.resize(self.table.len().max(self.addresses.end() as usize), [0; 4]);
        Ok(address)
    }

    pub fn free_entries(&mut self, address: u32, len: usize) {
        self.table[address as usize..][..len].fill([0; 4]);
        self.log.push(Change::Entries(address..address + len as u32));
        self.addresses.free(address, len as u32);
    }

    pub fn write_entries(&mut self, address: u32, texels: &[Texel]) {
        self.table[address as usize..][..texels.len()].copy_from_slice(texels);
        self.log.push(Change::Entries(address..address + texels.len() as u32));
    }

    /// Logs a change to an image that exists.
    pub fn note(&mut self, change: Change) {
        if let Change::Pixels(key, _) | Change::Placed(key, _) | Change::Replaced(key) = change {
            self.images[key].changed = self.log.end() + 1;
        }
        self.log.push(change);
    }

    pub fn add_image(&mut self, content: Content, sampling: Sampling) -> Result<Image> {
        let address = self.take_entries(2)?;
        let data = ImageData {
            content,
            sampling,
            normals: NormalLinks::default(),
            pieces: FxHashMap::default(),
            packed: 0,
            frames: Vec::new(),
            changed: 0,
        };
        let key = self.images.insert(data);
        let (id, owner) = (self.id(key), self.owner);
        let slot = id.index() as usize;
        self.image_keys.resize(self.image_keys.len().max(slot + 1), DefaultKey::default());
        self.image_keys[slot] = key;
        let whole = self.frames.insert_with_key(|key| {
            let image = Image { id, whole: Frame(Id { key, owner }) };
            FrameData::new(image, PixelRect::default().into(), address)
        });
        self.images[key].frames.push(whole);
        self.repack(key);
        Ok(self.frames[whole].image)
    }

    /// Adds a frame that has been checked, at an address that has been taken.
    pub fn insert_frame(&mut self, data: FrameData) -> Frame {
        let image = data.image.id.key;
        let key = self.frames.insert(data);
        self.images[image].frames.push(key);
        self.describe(key);
        Frame(self.id(key))
    }

    /// Places an image anew, after its content or sampling has changed.
    pub fn repack(&mut self, key: DefaultKey) {
        let image = &mut self.images[key];
        image.pieces.drain().for_each(|(_, piece)| self.packer.free(piece));
        image.packed = 0;
        self.frames[image.frames[0]].desc = PixelRect::at(UVec2::ZERO, image.size()).into();
        self.note(Change::Replaced(key));
        self.describe_all(key);
    }

    /// Describes an image's frames, and those that it is the normal map of.
    pub fn describe_all(&mut self, image: DefaultKey) {
        for index in 0..self.images[image].normals.users.len() {
            self.describe_frames(self.images[image].normals.users[index]);
        }
        self.describe_frames(image);
    }

    pub fn describe_frames(&mut self, image: DefaultKey) {
        for index in 0..self.images[image].frames.len() {
            self.describe(self.images[image].frames[index]);
        }
    }

    /// Brings a frame's entry and flags up to date with its image.
    pub fn describe(&mut self, key: DefaultKey) {
        let (image, rect) = (self.frames[key].image.id.key, self.frames[key].desc.rect);
        let (piece, [normals_at, normals_info]) =
            (self.piece_of(image, rect), self.normal_words(image, rect));
        let frame = &mut self.frames[key];
        let image = &self.images[frame.image.id.key];
        let (desc, trimmed) = (frame.desc, frame.desc.trimmed());
        let (at, page, max_level) = match piece {
            Some(p) => (p.at + desc.rect.origin() - p.source.origin(), p.page, p.max_level),
            None => (desc.rect.origin(), 0, image.max_level()),
        };
        let linear = image.sampling.filter == TextureFilter::Linear;
        let is_trimmed = trimmed.size() != desc.source_size;
        let hard = !linear && max_level == 0 && frame.has_one_image;
        frame.own_texture = piece.is_none() && area(desc.rect.size()) > 0;
        frame.cutout = hard && image.is_cutout();
        frame.plain = hard && frame.has_plain_steps && desc.is_plain();

        let flags = (u32::from(linear) * frame_flags::LINEAR)
            | (u32::from(desc.rotated) * frame_flags::ROTATED)
            | (u32::from(is_trimmed) * frame_flags::TRIMMED)
            | (u32::from(frame.own_texture) * frame_flags::OWN_TEXTURE);
        let info = page | (max_level << frame_flags::LEVEL_SHIFT) | flags;
        let entry = [
            [pack_pair(at), pack_pair(trimmed.size()), info, frame.animation],
            [pack_pair(trimmed.origin()), pack_pair(desc.source_size), normals_at, normals_info],
        ];
        let address = frame.address;
        self.write_entries(address, &entry);
    }

    /// The piece of the atlas that holds a frame. The first frame to need a piece makes it.
    pub fn piece_of(&mut self, image_key: DefaultKey, rect: PixelRect) -> Option<Piece> {
        let image = &mut self.images[image_key];
        let source = image.source_for(rect)?;
        if let Some(&piece) = image.pieces.get(&source) {
            return Some(piece);
        }
        // Only frames that overlap can need more, and they could need any amount.
        let packed = image.packed + area(source.size());
        if packed > 2 * area(image.size()) {
            return None;
        }
        let piece = self.packer.place(source, image.sampling.mipmaps);
        image.pieces.insert(source, piece);
        image.packed = packed;
        if source.size() != image.size() {
            self.note(Change::Placed(image_key, source));
        }
        Some(piece)
    }

    pub fn replace_pixels(&mut self, image: Image, content: Content, size: UVec2) -> Result<()> {
        let (old, key) = (self.image(image)?, image.id.key);
        if old.pixels().is_none_or(|old| old.size() != size) {
            for &frame in &old.frames[1..] {
                self.frames[frame].desc.check(size)?;
            }
            self.images[key].content = content;
            self.repack(key);
            return Ok(());
        }
        // It keeps its place, so unless its traits change, so does every entry and record.
        let was_cutout = old.is_cutout();
        self.images[key].content = content;
        self.note(Change::Pixels(key, PixelRect::at(UVec2::ZERO, size)));
        self.pastes += 1;
        if self.images[key].is_cutout() != was_cutout {
            self.describe_all(key);
        }
        Ok(())
    }

    pub fn paste(&mut self, image: Image, at: UVec2, patch: &Pixels) -> Result<()> {
        self.image(image)?;
        let key = image.id.key;
        let Content::Pixels { pixels, cutout } = &mut self.images[key].content else {
            return Err(Error::NoPixels);
        };
        pixels.paste(at, patch)?;
        let was_cutout = std::mem::replace(cutout, *cutout && patch.is_cutout());
        self.note(Change::Pixels(key, PixelRect::at(at, patch.size())));
        if self.images[key].is_cutout() != was_cutout {
            self.describe_all(key);
        }
        Ok(())
    }

    pub fn free_image(&mut self, image: Image) -> Result<()> {
        self.image(image)?;
        self.unlink_normal_map(image.id.key);
        let data = self.images.remove(image.id.key).expect("checked above");
        data.normals.users.into_iter().for_each(|user| self.describe_frames(user));
        data.pieces.into_values().for_each(|piece| self.packer.free(piece));
        for frame in data.frames {
            self.remove_frame(frame);
        }
        self.log.push(Change::Replaced(image.id.key));
        Ok(())
    }

    /// Removes a frame, but not from its image's list.
    pub fn remove_frame(&mut self, key: DefaultKey) {
        self.free_animation(key);
        match self.frames.remove(key) {
            Some(frame) if frame.is_owned => self.write_entries(frame.address, &[[0; 4]; 2]),
            Some(frame) => self.free_entries(frame.address, 2),
            None => {}
        }
    }

    /// Takes those of the frames that are alive off their images' lists.
    pub fn unlist(&mut self, frames: &[DefaultKey]) {
        let gone: FxHashSet<_> = frames.iter().collect();
        let images: FxHashSet<_> =
            frames.iter().filter_map(|&key| Some(self.frames.get(key)?.image.id.key)).collect();
        for image in images {
            self.images.get_mut(image).into_iter().for_each(|image| {
                image.frames.retain(|frame| !gone.contains(frame));
            });
        }
    }

    /// Removes frames whose entries are about to be freed together.
    pub fn drop_frames(&mut self, frames: &[DefaultKey]) {
        self.unlist(frames);
        frames.iter().for_each(|&key| _ = self.frames.remove(key));
    }
}

impl FrameData {
    /// The slot of its image if it is sampled from that image's own texture, or else 0.
    #[inline]
    pub fn texture_slot(&self) -> u32 {
        if self.own_texture { self.image.id.index() } else { 0 }
    }

    /// What a shader needs to draw it.
    #[inline]
    pub fn features(&self) -> u32 {
        (u32::from(!self.plain) * feature::FINE)
            | (u32::from(self.animation != 0) * feature::ANIMATED)
    }

    pub fn new(image: Image, desc: FrameDesc, address: u32) -> Self {
        Self {
            image,
            desc,
            address,
            is_owned: false,
            animation: 0,
            has_one_image: true,
            has_plain_steps: true,
            own_texture: false,
            cutout: false,
            plain: false,
        }
    }
}
