//! A sheet whose images and frames are in an [`Assets`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use glam::{IVec2, UVec2};

use super::load::MAX_FRAMES;
use super::{Animation, Page, Sheet, SheetFrame, SliceKey, aseprite};
use crate::formats::image::Images;
use crate::formats::text::read_bytes;
use crate::formats::{Cause, DiskReader, FormatError, Reader};
use crate::{AnimationDesc, Assets, Frame, FrameDesc, Image, PixelRect, Pixels};

/// How long a frame is shown if its sheet does not say.
const DEFAULT_DURATION: Duration = Duration::from_millis(100);

/// A sprite sheet, ready to draw: its frames by name and in file order, its slices and animations.
///
/// Dropping it leaves the images in their [`Assets`]; [`free`](Self::free) removes them.
#[derive(Clone, Debug)]
pub struct Atlas {
    file: PathBuf,
    sheet: Sheet,
    images: Vec<Image>,
    frames: Vec<Frame>,
    by_name: HashMap<String, Frame>,
    /// For each slice, its part of each frame.
    slices: Vec<Vec<Option<Frame>>>,
    /// For each animation, its frame, once that has been asked for.
    playable: Vec<OnceLock<Frame>>,
    assets: Assets,
}

impl Atlas {
    /// Reads a sheet and its images from disk, and adds them to `assets`.
    ///
    /// A failure leaves `assets` as they were.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self, FormatError> {
        Self::load_with(assets, &DiskReader, path)
    }

    /// Like [`load`](Self::load), with the files from `reader`.
    pub fn load_with(
        assets: &Assets,
        reader: &dyn Reader,
        path: impl AsRef<Path>,
    ) -> Result<Self, FormatError> {
        let sheet = Sheet::load_with(reader, &path)?;
        let mut atlas = Self {
            file: path.as_ref().to_owned(),
            playable: vec![OnceLock::new(); sheet.animations.len()],
            assets: assets.clone(),
            sheet,
            images: Vec::new(),
            frames: Vec::new(),
            by_name: HashMap::new(),
            slices: Vec::new(),
        };
        if let Err(error) = atlas.add(assets, reader) {
            atlas.free(assets).expect("the images were just added");
            return Err(error);
        }
        Ok(atlas)
    }

    /// The first frame of this name. The error names it and the file.
    pub fn frame(&self, name: &str) -> Result<Frame, FormatError> {
        self.by_name.get(name).copied().ok_or_else(|| self.missing("frame", name))
    }

    /// All frames in file order: the same order as [`Sheet::frames`], which animations index.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The first animation or tag of this name.
    pub fn animation(&self, name: &str) -> Result<&Animation, FormatError> {
        let found = self.sheet.animations.iter().find(|animation| animation.name == name);
        found.ok_or_else(|| self.missing("animation", name))
    }

    /// That animation as one frame, which [plays](crate::NodeMut::play) on the GPU with its own
    /// durations, direction and repeat count. A frame with no duration is shown for 100 ms.
    ///
    /// The first call for a name adds it to the assets, and fails as [`Assets::add_animation`] does.
    pub fn playable(&self, name: &str) -> Result<Frame, FormatError> {
        let index = self.sheet.animations.iter().position(|animation| animation.name == name);
        let index = index.ok_or_else(|| self.missing("animation", name))?;
        if let Some(&frame) = self.playable[index].get() {
            return Ok(frame);
        }
        let frame = self.assets.add_animation(&self.animation_desc(name)?);
        let frame = frame.map_err(|error| {
            FormatError::new(&self.file, error.into()).at(format!("animation {name:?}"))
        })?;
        Ok(*self.playable[index].get_or_init(|| frame))
    }

    /// What [`playable`](Self::playable) would add, to change first: to play it
    /// [once](AnimationDesc::once), for example.
    pub fn animation_desc(&self, name: &str) -> Result<AnimationDesc, FormatError> {
        let Animation { frames, direction, repeat, .. } = self.animation(name)?;
        let desc = self.timed(frames.iter().copied()).direction(*direction);
        Ok(desc.passes(repeat.map_or(0, u32::from)))
    }

    /// A loop of all its frames with their durations, for a file that has no tags.
    pub fn loop_of_all(&self) -> AnimationDesc {
        self.timed(0..self.frames.len())
    }

    fn timed(&self, steps: impl Iterator<Item = usize>) -> AnimationDesc {
        let duration = |step: usize| self.sheet.frames[step].duration.unwrap_or(DEFAULT_DURATION);
        AnimationDesc::timed(steps.map(|step| (self.frames[step], duration(step))))
    }

    /// An Aseprite slice as a frame of its own, with the slice's pivot and borders. It is cut from
    /// the first frame that has the slice.
    pub fn slice(&self, name: &str) -> Result<Frame, FormatError> {
        let first = self.slice_frames(name)?.iter().find_map(|frame| *frame);
        first.ok_or_else(|| self.missing("frame with the slice", name))
    }

    /// A slice cut from each of [`frames`](Self::frames), or `None` where the frame lacks it.
    pub fn slice_frames(&self, name: &str) -> Result<&[Option<Frame>], FormatError> {
        let index = self.sheet.slices.iter().position(|slice| slice.name == name);
        Ok(&self.slices[index.ok_or_else(|| self.missing("slice", name))?])
    }

    /// What the file says: names, durations, all animations and slices.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The images that it added.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// Frees its images and frames, as [`Assets::free_image`] does.
    ///
    /// Fails, changing nothing, if they are in other assets or one has been freed already.
    pub fn free(&self, assets: &Assets) -> crate::Result<()> {
        self.images.iter().try_for_each(|&image| assets.image_size(image).map(drop))?;
        self.images.iter().try_for_each(|&image| assets.free_image(image))
    }

    fn missing(&self, what: &str, name: &str) -> FormatError {
        FormatError::new(&self.file, Cause::Invalid(format!("there is no {what} {name:?}")))
    }

    fn add(&mut self, assets: &Assets, reader: &dyn Reader) -> Result<(), FormatError> {
        let Sheet { pages, frames, slices, .. } = &self.sheet;
        if slices.len().saturating_mul(frames.len()) > MAX_FRAMES {
            let cause = format!("its slices times its frames are more than {MAX_FRAMES}");
            return Err(FormatError::new(&self.file, Cause::Limit(cause)));
        }
        let (mut by_path, mut decoder) = (HashMap::new(), Images::default());
        for page in pages {
            if !by_path.contains_key(&page.image) {
                let image = assets.add_image(page_pixels(reader, page, &mut decoder)?);
                let image = image.map_err(|error| FormatError::new(&page.image, error.into()))?;
                self.images.push(image);
                by_path.insert(&page.image, image);
            }
        }
        let add = |frame: &SheetFrame, desc: FrameDesc, what: &str, name: &str| {
            let page = &pages[frame.page];
            let added =
                assets.add_frame(by_path[&page.image], FrameDesc { density: page.scale, ..desc });
            added.map_err(|error| {
                FormatError::new(&page.file, error.into()).at(format!("{what} {name:?}"))
            })
        };
        for frame in frames {
            let added = add(frame, whole(frame), "frame", &frame.name)?;
            self.frames.push(added);
            self.by_name.entry(frame.name.clone()).or_insert(added);
        }
        for slice in slices {
            let parts = frames.iter().enumerate().map(|(index, frame)| {
                let key = slice.key_at(index);
                key.map(|key| add(frame, part(frame, key), "slice", &slice.name)).transpose()
            });
            self.slices.push(parts.collect::<Result<_, _>>()?);
        }
        Ok(())
    }
}

fn page_pixels(
    reader: &dyn Reader,
    page: &Page,
    images: &mut Images,
) -> Result<Pixels, FormatError> {
    if page.image == page.file {
        let drawn = aseprite::pixels(&read_bytes(reader, &page.file)?, images);
        return drawn.map_err(|error| FormatError::new(&page.file, error.into()));
    }
    images.read(reader, &page.image).or_else(|error| match (&error.cause, &page.fallback_image) {
        (Cause::Read(_), Some(other)) => images.read(reader, other).map_err(|_| error),
        _ => Err(error),
    })
}

fn whole(frame: &SheetFrame) -> FrameDesc {
    FrameDesc {
        rotated: frame.rotated,
        source_size: frame.size,
        trim_offset: frame.offset,
        pivot: frame.pivot,
        slices: frame.borders,
        ..FrameDesc::new(frame.stored)
    }
}

/// The part of `frame` under a slice. What was trimmed away, or lies outside, is trim again.
fn part(frame: &SheetFrame, key: &SliceKey) -> FrameDesc {
    // Both from the top left of the stored pixels, upright.
    let (slice, kept) = (key.position - frame.offset.as_ivec2(), frame.trimmed_size().as_ivec2());
    let min = slice.clamp(IVec2::ZERO, kept);
    let max = (slice + key.size.as_ivec2()).clamp(IVec2::ZERO, kept);
    let (at, size) = (min.as_uvec2(), (max - min).as_uvec2());
    let (at, stored_size) = match frame.rotated {
        true => (UVec2::new((kept.y - max.y) as u32, at.x), UVec2::new(size.y, size.x)),
        false => (at, size),
    };
    FrameDesc {
        rotated: frame.rotated,
        source_size: key.size,
        trim_offset: (min - slice).clamp(IVec2::ZERO, key.size.as_ivec2()).as_uvec2(),
        pivot: key.pivot,
        slices: key.borders,
        ..FrameDesc::new(PixelRect::at(frame.stored.origin() + at, stored_size))
    }
}
