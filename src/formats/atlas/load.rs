//! Follows a sheet's files, and checks what the formats have in common.

use std::collections::{HashMap, HashSet, VecDeque};
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::{Animation, Page, Sheet, SheetFrame, Slice, SliceKey, aseprite, json, starling};
use crate::formats::aseprite::recognizes;
use crate::formats::reader::resolve;
use crate::formats::text::{decode_text, read_bytes};
use crate::formats::{Cause, DiskReader, FormatError, Reader};
use crate::{Direction, Insets, PixelRect, Rect};

/// The most text in a sheet's description, over all its files.
pub(super) const MAX_BYTES: usize = 32 << 20;
/// The most pages in a sheet.
pub(super) const MAX_PAGES: usize = 1024;
/// The most frames in a sheet, over all its pages.
pub(super) const MAX_FRAMES: usize = 1 << 18;
/// The most frames that a sheet's animations list, added up.
pub(super) const MAX_ANIMATION_STEPS: usize = 1 << 22;
/// Far past any image, and small enough that sums stay exact in `f32`.
const MAX_COORDINATE: f32 = (1 << 20) as f32;

impl Sheet {
    /// Reads a sheet's description from disk, with the other files of its multipack.
    /// No image is opened.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FormatError> {
        Self::load_with(&DiskReader, path)
    }

    /// Like [`load`](Self::load), with the files from `reader`.
    pub fn load_with(reader: &dyn Reader, path: impl AsRef<Path>) -> Result<Self, FormatError> {
        let mut builder = Builder::default();
        builder.include(path.as_ref().to_owned())?;
        let mut bytes = 0;
        while let Some(file) = builder.unread.pop_front() {
            let content = read_bytes(reader, &file)?;
            builder.file = file;
            if builder.included.len() == 1 && recognizes(&content) {
                aseprite::read(&content, &mut builder)?;
                break;
            }
            bytes += content.len();
            builder.within(bytes, MAX_BYTES, "bytes")?;
            let text = decode_text(&builder.file, content)?;
            match text.trim_start().bytes().next() {
                Some(b'{') => json::read(&text, &mut builder)?,
                Some(b'<') => starling::read(&text, &mut builder)?,
                _ => {
                    let cause = "it is neither JSON nor XML, so not a sheet's description";
                    return Err(FormatError::new(&builder.file, Cause::Syntax(cause.into())));
                }
            }
        }
        builder.finish()
    }
}

/// A frame as a format gives it, before any check.
pub(super) struct Draft {
    pub name: String,
    pub stored: Rect,
    pub rotated: bool,
    pub offset: Vec2,
    pub size: Vec2,
    /// In pixels from the top left of `size`.
    pub pivot: Option<Vec2>,
    pub borders: Option<Insets>,
    pub duration: Option<Duration>,
}

/// A slice's key as a format gives it, before any check.
pub(super) struct KeyDraft {
    pub frame: usize,
    pub bounds: Rect,
    /// From the top left of `bounds`, as is `pivot`.
    pub center: Option<Rect>,
    pub pivot: Option<Vec2>,
}

/// The sheet so far, and the file being read.
#[derive(Default)]
pub(super) struct Builder {
    pub file: PathBuf,
    pub sheet: Sheet,
    unread: VecDeque<PathBuf>,
    included: HashSet<PathBuf>,
    /// Animations that list frames by name, which may be on a page not yet read.
    /// Each has the index of a page of its file.
    listed: Vec<(usize, String, Vec<String>)>,
    steps: usize,
}

impl Builder {
    pub fn invalid(&self, place: String, cause: String) -> FormatError {
        FormatError::new(&self.file, Cause::Invalid(cause)).at(place)
    }

    fn within(&self, count: usize, limit: usize, what: &str) -> Result<(), FormatError> {
        if count <= limit {
            return Ok(());
        }
        let cause = format!("the sheet has more than {limit} {what}");
        Err(FormatError::new(&self.file, Cause::Limit(cause)))
    }

    /// Queues a file of the multipack, once: packs name each other in circles.
    pub fn include(&mut self, file: PathBuf) -> Result<(), FormatError> {
        if self.included.insert(resolve(Path::new(""), &file.to_string_lossy())) {
            self.unread.push_back(file);
        }
        self.within(self.included.len(), MAX_PAGES, "files")
    }

    /// Starts the page that the next frames belong to.
    pub fn page(&mut self, image: Option<&str>, scale: f32) -> Result<&mut Page, FormatError> {
        self.within(self.sheet.pages.len() + 1, MAX_PAGES, "pages")?;
        if !(1e-3..=1e3).contains(&scale) {
            let cause = format!("{scale} is not between 0.001 and 1000");
            return Err(self.invalid("scale".into(), cause));
        }
        let image = match image.filter(|image| !image.is_empty()) {
            Some(image) => resolve(&self.file, portable(image)),
            None => self.file.with_extension("png"),
        };
        let page = Page { file: self.file.clone(), image, fallback_image: None, scale };
        Ok(self.sheet.pages.push_mut(page))
    }

    pub fn frame(&mut self, draft: Draft) -> Result<(), FormatError> {
        self.within(self.sheet.frames.len() + 1, MAX_FRAMES, "frames")?;
        let frame = checked(&draft, self.sheet.pages.len() - 1)
            .map_err(|cause| self.invalid(format!("frame {:?}", draft.name), cause))?;
        self.sheet.frames.push(frame);
        Ok(())
    }

    /// `first` is the sheet's index for this file's frame 0.
    pub fn tag(
        &mut self,
        name: String,
        first: usize,
        frames: RangeInclusive<usize>,
        direction: Direction,
        repeat: Option<NonZeroU32>,
    ) -> Result<(), FormatError> {
        let ((from, to), count) = (frames.into_inner(), self.sheet.frames.len() - first);
        if from > to || to >= count {
            let cause = format!("it runs from frame {from} to {to}, but there are {count}");
            return Err(self.invalid(format!("tag {name:?}"), cause));
        }
        self.count_steps(to - from + 1)?;
        let frames = (first + from..=first + to).collect();
        self.sheet.animations.push(Animation { name, frames, direction, repeat });
        Ok(())
    }

    /// `first` is the sheet's index for this file's frame 0.
    pub fn slice(
        &mut self,
        name: String,
        data: Option<String>,
        first: usize,
        keys: impl Iterator<Item = KeyDraft>,
    ) -> Result<(), FormatError> {
        let keys: Result<Vec<_>, _> = keys.map(|key| checked_key(&key, first)).collect();
        let mut keys = keys.map_err(|cause| self.invalid(format!("slice {name:?}"), cause))?;
        keys.sort_by_key(|key| key.frame);
        self.sheet.slices.push(Slice { name, data, keys });
        Ok(())
    }

    /// Call before building an animation: a short tag can stand for many frames.
    fn count_steps(&mut self, steps: usize) -> Result<(), FormatError> {
        self.steps += steps;
        self.within(self.steps, MAX_ANIMATION_STEPS, "animation steps")
    }

    pub fn listed_animation(
        &mut self,
        name: String,
        frames: Vec<String>,
    ) -> Result<(), FormatError> {
        self.count_steps(frames.len())?;
        self.listed.push((self.sheet.pages.len().saturating_sub(1), name, frames));
        Ok(())
    }

    fn finish(mut self) -> Result<Sheet, FormatError> {
        if self.listed.is_empty() {
            return Ok(self.sheet);
        }
        // Reversed, so that the first frame of a name wins.
        let frames = self.sheet.frames.iter().enumerate().rev();
        let by_name: HashMap<_, _> = frames.map(|(index, frame)| (&frame.name, index)).collect();
        for (page, name, listed) in self.listed {
            let file = self.sheet.pages.get(page).map_or(&self.file, |page| &page.file);
            let find = |frame: &String| {
                by_name.get(frame).copied().ok_or_else(|| {
                    FormatError::new(file, Cause::Invalid(format!("there is no frame {frame:?}")))
                        .at(format!("animation {name:?}"))
                })
            };
            let frames = listed.iter().map(find).collect::<Result<_, _>>()?;
            let direction = Direction::Forward;
            self.sheet.animations.push(Animation { name, frames, direction, repeat: None });
        }
        Ok(self.sheet)
    }
}

/// Aseprite may write the image's absolute path on the artist's machine. It is beside the file.
fn portable(image: &str) -> &str {
    let absolute = image.starts_with(['/', '\\']) || image.as_bytes().get(1) == Some(&b':');
    if absolute { image.rsplit(['/', '\\']).next().unwrap_or(image) } else { image }
}

fn checked(draft: &Draft, page: usize) -> Result<SheetFrame, String> {
    let origin = pixels("position", draft.stored.min)?;
    let stored = PixelRect::at(origin, pixels("size", draft.stored.size())?);
    let mut frame = SheetFrame {
        name: draft.name.clone(),
        page,
        stored,
        rotated: draft.rotated,
        size: pixels("untrimmed size", draft.size)?,
        offset: pixels("trim offset", draft.offset.abs())?,
        pivot: None,
        borders: draft.borders,
        duration: draft.duration,
    };
    // Exporters that scale or add padding let pixels stick out of the untrimmed box. It grows to
    // hold them, and the pivot stays on its pixel.
    let grown = UVec2::select(draft.offset.cmplt(Vec2::ZERO), frame.offset, UVec2::ZERO);
    frame.offset -= grown;
    frame.size = (frame.size + grown).max(frame.offset + frame.trimmed_size());
    frame.pivot = draft.pivot.map(|at| fraction(at + grown.as_vec2(), frame.size)).transpose()?;
    check_borders(frame.borders, frame.size)?;
    Ok(frame)
}

fn checked_key(key: &KeyDraft, first: usize) -> Result<SliceKey, String> {
    pixels("position", key.bounds.min.abs())?;
    let size = pixels("size", key.bounds.size())?;
    let borders = key.center.map(|center| borders_around(center, size.as_vec2()));
    // A key with no area hides the slice, and keeps its old centre.
    let borders = borders.filter(|_| size.min_element() > 0);
    check_borders(borders, size)?;
    Ok(SliceKey {
        frame: first.saturating_add(key.frame),
        position: key.bounds.min.round().as_ivec2(),
        size,
        pivot: key.pivot.map(|pivot| fraction(pivot, size)).transpose()?,
        borders,
    })
}

/// The borders of a box of `size` that has this centre.
pub(super) fn borders_around(center: Rect, size: Vec2) -> Insets {
    let far = size - center.max;
    Insets::new(center.min.x, center.min.y, far.x, far.y)
}

fn pixels(what: &str, value: Vec2) -> Result<UVec2, String> {
    if value.cmpge(Vec2::ZERO).all() && value.cmple(Vec2::splat(MAX_COORDINATE)).all() {
        return Ok(value.round().as_uvec2());
    }
    Err(format!("its {what} ({}, {}) is not between 0 and {MAX_COORDINATE}", value.x, value.y))
}

fn fraction(pivot: Vec2, size: UVec2) -> Result<Vec2, String> {
    let fraction = pivot / size.max(UVec2::ONE).as_vec2();
    if fraction.is_finite() { Ok(fraction) } else { Err("its pivot is not finite".into()) }
}

fn check_borders(borders: Option<Insets>, size: UVec2) -> Result<(), String> {
    let Some(borders) = borders else { return Ok(()) };
    let sides = borders.to_array();
    if sides.iter().all(|side| *side >= 0.0) && borders.sum().cmple(size.as_vec2()).all() {
        return Ok(());
    }
    Err(format!("its nine-slice borders {sides:?} do not fit in {} x {}", size.x, size.y))
}
