//! Writes a PNG file from bands of rows, so that the whole picture is never in memory.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tilestage::{Pixels, UVec2};

/// Larger pictures are compressed less, since compressing takes longer than drawing.
const MAX_PIXELS_TO_COMPRESS_WELL: u64 = 1 << 22;

/// A file being written. One that was there before is replaced only by a complete picture.
pub struct PngFile {
    file: File,
    path: PathBuf,
    /// Where it is until it is complete. Devices and pipes are written directly.
    draft: Option<PathBuf>,
}

impl PngFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Follows a link, so that it is not the link that gets replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = (path.is_file() || !path.exists())
            .then(|| path.with_added_extension(format!("{}.part", std::process::id())));
        Ok(Self { file: File::create(draft.as_ref().unwrap_or(&path))?, path, draft })
    }

    /// Fails if the bands end early.
    pub fn write(self, size: UVec2, bands: impl IntoIterator<Item = Pixels>) -> io::Result<()> {
        let mut encoder = png::Encoder::new(&self.file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        if size.as_u64vec2().element_product() > MAX_PIXELS_TO_COMPRESS_WELL {
            encoder.set_compression(png::Compression::Fast);
        }
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(1 << 20)?;
        for band in bands {
            rows.write_all(band.texels().as_flattened())?;
        }
        rows.finish()?;
        writer.finish()?;
        self.draft.as_ref().map_or(Ok(()), |draft| fs::rename(draft, &self.path))
    }
}

impl Drop for PngFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            fs::remove_file(draft).ok();
        }
    }
}
