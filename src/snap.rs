//! How content lands on the pixel grid. The rule itself runs on the GPU, in `shaders/snap.wgsl`.

/// What of a drawable is moved to whole physical pixels.
///
/// Snapping happens in the vertex shader, so it changes no position or bounds that you read and
/// never causes a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PixelSnap {
    /// Exact positions.
    #[default]
    None,
    /// The origin is snapped and the size is kept. The drawable's children move rigidly with it.
    /// For things that move.
    Position,
    /// Every edge is snapped, so neighbours stay joined at any zoom. For tiles and panels.
    /// A quad that is not axis-aligned on screen gets `Position` instead.
    Geometry,
}

/// The most snap roots that can nest. Deeper ones move with the innermost that counts.
pub(crate) const MAX_ROOT_DEPTH: u8 = 16;
