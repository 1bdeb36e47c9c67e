//! One reader for a game's files, on disk and on the web.

#[cfg(target_arch = "wasm32")]
mod http;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::reader::normalize;
use super::{Cause, FormatError, Reader};

/// Reads a game's own files: natively from a folder on disk, and in a browser over HTTP.
///
/// In a browser, a read waits for its download and holds up the page meanwhile.
/// [`prefetch`](Self::prefetch) gets many files at once without that.
///
/// ```no_run
/// use tilestage::formats::{AssetReader, Reader};
///
/// tilestage::launch(async {
///     let mut files = AssetReader::new("assets");
///     files.prefetch(["hero.png", "maps/town.tmx"]).await?;
///     tilestage::Assets::new().decode_image(&files.read("hero.png".as_ref())?)?;
///     Ok::<(), Box<dyn std::error::Error>>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AssetReader {
    folder: PathBuf,
    fetched: HashMap<PathBuf, Vec<u8>>,
}

impl AssetReader {
    /// Paths will be relative to `folder`. In a browser, that is a URL, whole or relative to the page.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), fetched: HashMap::new() }
    }

    /// Gets files side by side, and keeps them in memory until the reader is dropped.
    ///
    /// Fails, keeping none of them, if one cannot be had.
    pub async fn prefetch(
        &mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), FormatError> {
        let paths = paths.into_iter().map(|path| normalize(path.as_ref()));
        let wanted = paths.filter(|path| !self.fetched.contains_key(path));
        #[cfg(target_arch = "wasm32")]
        let start = |path: &Path| http::download(&self.folder, path);
        #[cfg(not(target_arch = "wasm32"))]
        let start = |path: &Path| std::future::ready(self.read(path));
        let started: Vec<_> = wanted.map(|path| (start(&path), path)).collect();
        let mut files = Vec::new();
        for (download, path) in started {
            let failed = |error| FormatError::new(&path, Cause::Read(error));
            let bytes = download.await.map_err(failed)?;
            files.push((path, bytes));
        }
        self.fetched.extend(files);
        Ok(())
    }
}

impl Reader for AssetReader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = normalize(path);
        match self.fetched.get(&path) {
            Some(bytes) => Ok(bytes.clone()),
            #[cfg(target_arch = "wasm32")]
            None => http::download_now(&self.folder, &path),
            #[cfg(not(target_arch = "wasm32"))]
            None => super::DiskReader.read(&self.folder.join(path)),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        super::DiskReader.list(&self.folder.join(folder))
    }

    /// HTTP has no listings, so these are the files that were prefetched.
    #[cfg(target_arch = "wasm32")]
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names =
            self.fetched.keys().fold(super::MemoryReader::new(), |all, path| all.with(path, []));
        names.list(folder)
    }
}
