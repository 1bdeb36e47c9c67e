//! Camera helpers: arithmetic on a [`View`](crate::View). None of it causes a recording.

mod follow;
mod framing;
mod low_resolution;

pub use follow::Follow;
pub use low_resolution::LowResolution;
