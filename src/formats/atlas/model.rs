//! What a sheet's file says, in one form for all formats. Lengths are pixels of the sheet's image.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use crate::{Direction, Insets, PixelRect};

/// A sprite sheet's description, with every page of a multipack.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// The images that hold the frames.
    pub pages: Vec<Page>,
    /// All frames in file order, page by page.
    pub frames: Vec<SheetFrame>,
    /// TexturePacker's animations and Aseprite's tags.
    pub animations: Vec<Animation>,
    /// Aseprite's slices.
    pub slices: Vec<Slice>,
}

/// One image of a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// The file that describes this page.
    pub file: PathBuf,
    /// The image, as a path for the reader. An `.aseprite` file is its own: a grid of its frames.
    pub image: PathBuf,
    /// Where to look if there is no `image`: Starling files often name the wrong one.
    pub fallback_image: Option<PathBuf>,
    /// Image pixels per drawn unit: 2 for a sheet exported at double size.
    pub scale: f32,
}

/// A named picture in a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its name, which other frames may share.
    pub name: String,
    /// An index into [`Sheet::pages`].
    pub page: usize,
    /// The pixels that it occupies there: if `rotated`, the width is the picture's height.
    pub stored: PixelRect,
    /// Whether it is stored turned a quarter clockwise.
    pub rotated: bool,
    /// The size before trimming.
    pub size: UVec2,
    /// Where the stored pixels' top left lies in `size`. They always fit.
    pub offset: UVec2,
    /// The pivot, as a fraction of `size`.
    pub pivot: Option<Vec2>,
    /// The nine-slice borders, from the edges of `size`.
    pub borders: Option<Insets>,
    /// How long it shows in an animation. Only Aseprite gives it.
    pub duration: Option<Duration>,
}

impl SheetFrame {
    /// The size of the stored pixels when upright.
    pub fn trimmed_size(&self) -> UVec2 {
        let PixelRect { width, height, .. } = self.stored;
        if self.rotated { UVec2::new(height, width) } else { UVec2::new(width, height) }
    }
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// Its name.
    pub name: String,
    /// Indices into [`Sheet::frames`], in forward order whatever the `direction`.
    pub frames: Vec<usize>,
    /// How `frames` are played.
    pub direction: Direction,
    /// How many passes are played, or `None` for no end. There and back is two passes.
    pub repeat: Option<NonZeroU32>,
}

/// A named rectangle in an Aseprite sprite, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// The user data typed in the editor.
    pub data: Option<String>,
    /// Its shapes, in order of their frames.
    pub keys: Vec<SliceKey>,
}

impl Slice {
    /// Its shape in a frame, or `None` before its first key and where a key has no area.
    pub fn key_at(&self, frame: usize) -> Option<&SliceKey> {
        let key = self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()?;
        (key.size.min_element() > 0).then_some(key)
    }
}

/// The shape of a [`Slice`] from one frame until its next key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The index in [`Sheet::frames`] at which it starts.
    pub frame: usize,
    /// The top left in the untrimmed frame. A slice may reach outside it.
    pub position: IVec2,
    /// Width and height.
    pub size: UVec2,
    /// The pivot, as a fraction of `size`.
    pub pivot: Option<Vec2>,
    /// The nine-slice borders.
    pub borders: Option<Insets>,
}
