//! What went wrong in a file, and where.

use std::path::{Path, PathBuf};

/// A file that could not be imported. It prints as `file: place: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}{cause}", file.display(), place.as_ref().map_or(String::new(), |place| format!("{place}: ")))]
pub struct FormatError {
    /// The file at fault, which may be one that the opened file refers to.
    pub file: PathBuf,
    /// Where in it: a line and column, or the name of a layer or frame.
    pub place: Option<String>,
    /// What is wrong there.
    pub cause: Cause,
}

/// The kind of a [`FormatError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The reader could not deliver the file.
    #[error("cannot read it: {0}")]
    Read(std::io::Error),
    /// It is not well-formed text, XML or JSON.
    #[error("{0}")]
    Syntax(String),
    /// It is well-formed, but breaks a rule of its format.
    #[error("{0}")]
    Invalid(String),
    /// It goes past a stated limit of size or nesting.
    #[error("{0}")]
    Limit(String),
}

/// What the scene or the assets refused of a file's content.
impl From<crate::Error> for Cause {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Limit { .. } => Self::Limit(error.to_string()),
            _ => Self::Invalid(error.to_string()),
        }
    }
}

impl FormatError {
    pub(crate) fn new(file: &Path, cause: Cause) -> Self {
        Self { file: file.to_owned(), place: None, cause }
    }

    pub(crate) fn at(self, place: impl Into<String>) -> Self {
        Self { place: Some(place.into()), ..self }
    }
}

impl From<FormatError> for crate::Error {
    /// So that `?` works on importers inside a game loop.
    fn from(error: FormatError) -> Self {
        Self::Other(error.into())
    }
}
