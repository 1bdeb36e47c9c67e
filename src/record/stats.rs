//! What a frame cost, in counts.

use std::fmt;

use crate::NodeId;

/// Why an instruction set or a bundle was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It had not been recorded before.
    New,
    /// Its draws changed: it outgrew its slack, or has other textures, barriers or shader features.
    Structure,
    /// It had not been drawn to this kind of target before.
    Target,
    /// A texture or buffer that it uses was replaced, as when the atlas grows.
    Resources,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::New => "new",
            Self::Structure => "its draws changed",
            Self::Target => "new kind of target",
            Self::Resources => "a texture or buffer was replaced",
        })
    }
}

/// The work of one frame. It prints as a line of text.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls, those inside bundles included.
    pub draws: u32,
    /// Render bundles executed.
    pub bundle_replays: u32,
    /// Quads sent to the GPU after culling, hidden ones and empty cells of tile layers included.
    pub quads: u64,
    /// Records that were written or changed.
    pub records_patched: u32,
    /// Records of lists that were gone through whole, to join draws of materials that alternate.
    pub records_regrouped: u32,
    /// Rows of retained containers that were written or changed.
    pub rows_patched: u32,
    /// Rows of tile chunks, 64 cells each, that were copied.
    pub tile_rows_patched: u32,
    /// Groups and cached subtrees that were not culled, and so were measured against a view.
    pub groups_visited: u32,
    /// Groups and cached subtrees drawn again, and views drawn to an image or a picture.
    pub pictures_drawn: u32,
    /// Render passes for those, ahead of the game's. Small pictures share theirs.
    pub offscreen_passes: u32,
    /// Instruction sets and bundles built anew.
    pub recordings: u32,
    /// For each of those, its container and why.
    pub reasons: Vec<(NodeId, Reason)>,
    /// Pipelines that had to be made, each of which can stall a frame. Only a renderer counts them.
    pub pipelines_made: u32,
    /// Bytes sent to the GPU, views included. Only a renderer counts them.
    pub upload_bytes: u64,
    /// Bytes of the renderer's live buffers and textures. Only a renderer counts them.
    pub gpu_bytes: u64,
    /// The renderer's live bind groups.
    pub bind_groups: u32,
}

impl Stats {
    pub(crate) fn note(&mut self, node: NodeId, reason: Reason) {
        self.recordings += 1;
        self.reasons.push((node, reason));
    }

    /// Back to zero, keeping the room for reasons.
    pub(crate) fn reset(&mut self) {
        self.reasons.clear();
        *self = Self { reasons: std::mem::take(&mut self.reasons), ..Self::default() };
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            draws,
            bundle_replays,
            quads,
            records_patched,
            rows_patched,
            upload_bytes,
            recordings,
            ..
        } = self;
        write!(f, "{draws} draws, {bundle_replays} bundles replayed, {quads} quads, ")?;
        write!(f, "{records_patched} records and {rows_patched} rows patched, ")?;
        write!(
            f,
            "{upload_bytes} bytes uploaded, {:.1} MB on the GPU, ",
            self.gpu_bytes as f64 / 1e6
        )?;
        write!(f, "{recordings} recordings")?;
        match self.reasons.first() {
            Some((node, reason)) => write!(f, " (first {node:?}: {reason})"),
            None => Ok(()),
        }
    }
}
