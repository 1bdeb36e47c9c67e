//! The one error type of scenes, assets and rendering.

use std::path::PathBuf;

use glam::UVec2;

use crate::{Insets, PixelRect};

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A call that fails has changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// The handle's node or asset has been removed.
    #[error("stale handle: this {0} has been removed")]
    Stale(&'static str),
    /// The handle comes from another [`Scene`](crate::Scene) or [`Assets`](crate::Assets).
    #[error("foreign handle: this {0} belongs to another scene or set of assets")]
    Foreign(&'static str),
    /// The node is of another kind than the call needs.
    #[error("this node is not a {expected}")]
    WrongKind { expected: &'static str },
    /// The move would put a node inside itself.
    #[error("a node cannot become a child of itself or of its own descendant")]
    Cycle,
    /// The root cannot be removed or given a parent.
    #[error("the root cannot be removed, moved in the tree or given siblings")]
    Root,
    /// The call needs a node that is in the tree.
    #[error("this node is detached: it is not below the scene's root")]
    Detached,
    /// An index lies past the end of a list.
    #[error("{what} {index} is out of range: there are {len}")]
    OutOfRange { what: &'static str, index: usize, len: usize },
    /// Slices that go together differ in length.
    #[error("{what} has {found} items, but {expected} are needed")]
    Length { what: &'static str, found: usize, expected: usize },
    /// A number is NaN or infinite.
    #[error("{0} must be finite, not NaN or infinite")]
    NotFinite(&'static str),
    /// A number is below zero.
    #[error("{0} must not be negative")]
    Negative(&'static str),
    /// A number is zero or below.
    #[error("{0} must be greater than zero")]
    NotPositive(&'static str),
    /// A transform flattens space, so it cannot be undone.
    #[error("the transform has a scale of zero, so it has no inverse")]
    Singular,
    /// A matrix holds a perspective where none can be.
    #[error(
        "a mesh's transform must be affine: give a perspective to the view, or to `set_matrix`"
    )]
    NotAffine,
    /// Opposite slices overlap.
    #[error("slices {slices:?} do not fit in a frame of {} x {}", size.x, size.y)]
    Slices { slices: Insets, size: UVec2 },
    /// A rectangle reaches outside its image or frame.
    #[error("the rectangle {rect} does not fit in {} x {} pixels", size.x, size.y)]
    Region { rect: PixelRect, size: UVec2 },
    /// The image is reserved or is the game's own texture.
    #[error("this image has no pixels: it is only reserved, or is the game's own texture")]
    NoPixels,
    /// The image has pixels of its own, or is only reserved.
    #[error("this image was not made by `add_render_image` or `add_external_image`")]
    NotExternal,
    /// A view would read and write one texture.
    #[error("a view cannot draw to an image that a node under it shows, even a hidden one")]
    Feedback,
    /// Something is larger than a stated limit of the library or the device.
    #[error("{what} is {found}, over the limit of {limit}")]
    Limit { what: &'static str, found: u64, limit: u64 },
    /// One of the many items that a call was given is bad.
    #[error("item {index}: {cause}")]
    Item { index: usize, cause: Box<Error> },
    /// An image file is broken, or in an unknown format.
    #[error("not a usable image: {0}")]
    Image(String),
    /// A font file is broken, or a font cannot be used as asked.
    #[error("not a usable font: {0}")]
    Font(String),
    /// A material's WGSL is bad. Lines and columns count from 1, in the game's own source.
    #[error("shader error at line {line}, column {column}: {message}")]
    Shader { line: usize, column: usize, message: String },
    /// A material has no such uniform or texture, or it has another type.
    #[error("{0}")]
    Uniform(String),
    /// Frames cannot be made into an animation.
    #[error("not a usable animation: {0}")]
    Animation(&'static str),
    /// The frame is a still one, or a tile's.
    #[error("this frame was not made by `add_animation`")]
    NotAnimation,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Something went wrong with a file.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: Box<Error> },
    /// A target or texture has a format or sample count that cannot be used.
    #[error("unsupported target or texture: {0}")]
    Unsupported(String),
    /// No device could be opened, or it failed.
    #[error("GPU: {0}")]
    Gpu(String),
    /// There is no display, or it refused a window.
    #[error("cannot open a window: {0}")]
    Window(String),
    /// Any other error, such as an importer's or the game's own, on its way out of a game loop.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    #[cold]
    pub(crate) fn in_item(self, index: usize) -> Self {
        Self::Item { index, cause: Box::new(self) }
    }
}

/// Checks at the door, shared by every setter.
pub(crate) mod check {
    use super::{Error, Result};
    use crate::Color;

    #[inline]
    pub fn finite(what: &'static str, values: &[f32]) -> Result<()> {
        // A fold has no early exit, so it vectorises.
        let all = values.iter().fold(true, |all, value| all & value.is_finite());
        if all { Ok(()) } else { Err(Error::NotFinite(what)) }
    }

    #[inline]
    pub fn not_negative(what: &'static str, values: &[f32]) -> Result<()> {
        finite(what, values)?;
        if values.iter().all(|&value| value >= 0.0) { Ok(()) } else { Err(Error::Negative(what)) }
    }

    pub fn positive(what: &'static str, values: &[f32]) -> Result<()> {
        finite(what, values)?;
        if values.iter().all(|&v| v > 0.0) { Ok(()) } else { Err(Error::NotPositive(what)) }
    }

    #[inline]
    pub fn color(what: &'static str, color: Color) -> Result<()> {
        not_negative(what, &color.to_array())
    }

    /// Checks each item. An error names the index of the first bad one.
    #[inline]
    pub fn each<T>(
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut items = items.into_iter().enumerate();
        items.try_for_each(|(index, item)| check(item).map_err(|cause| cause.in_item(index)))
    }

    pub fn length(what: &'static str, found: usize, expected: usize) -> Result<()> {
        if found == expected { Ok(()) } else { Err(Error::Length { what, found, expected }) }
    }

    pub fn index(what: &'static str, index: usize, len: usize) -> Result<()> {
        if index < len { Ok(()) } else { Err(Error::OutOfRange { what, index, len }) }
    }

    pub fn limit(what: &'static str, found: u64, limit: u64) -> Result<()> {
        if found <= limit { Ok(()) } else { Err(Error::Limit { what, found, limit }) }
    }
}
