//! Where importers get their files.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Hands files to the importers, so that embedded and downloaded assets work like those on disk.
///
/// Paths arrive already joined to the file that named them, with `.` and inner `..` removed.
pub trait Reader {
    /// The whole content of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder. Only Tiled worlds with patterns ask for them.
    fn list(&self, _folder: &Path) -> io::Result<Vec<String>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this reader cannot list a folder"))
    }
}

/// Reads from the file system. It refuses devices, pipes and files over 512 MiB.
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskReader;

impl Reader for DiskReader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        crate::assets::file::read_file(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        std::fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect()
    }
}

/// Reads from one folder on disk and those below it, for files that players supply.
///
/// Paths are relative to that folder. One that leads outside, by `..`, by being absolute or
/// through a link, is refused. Nothing else may change the folder during a read.
#[derive(Clone, Debug)]
pub struct ConfinedReader {
    folder: PathBuf,
}

impl ConfinedReader {
    /// Fails if `folder` does not exist.
    pub fn new(folder: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { folder: folder.as_ref().canonicalize()? })
    }

    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let outside =
            || io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the allowed folder");
        let wanted = normalize(&self.folder.join(path));
        // Each step is checked before the next, so that errors do not tell what exists outside.
        let mut real = self.folder.clone();
        for step in wanted.strip_prefix(&self.folder).map_err(|_| outside())? {
            real.push(step);
            if real.symlink_metadata()?.is_symlink() {
                let target = real.canonicalize().ok().filter(|own| own.starts_with(&self.folder));
                real = target.ok_or_else(outside)?;
            }
        }
        // Windows gives a meaning of its own to names such as `CON` and `.. `.
        Some(real.canonicalize()?).filter(|own| own.starts_with(&self.folder)).ok_or_else(outside)
    }
}

impl Reader for ConfinedReader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        DiskReader.read(&self.locate(path)?)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        DiskReader.list(&self.locate(folder)?)
    }
}

/// Reads from files held in memory, such as those from `include_bytes!` or a download.
#[derive(Clone, Debug, Default)]
pub struct MemoryReader {
    files: HashMap<PathBuf, Vec<u8>>,
}

impl MemoryReader {
    /// A reader with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at that path.
    pub fn with(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(normalize(path.as_ref()), content.into());
        self
    }
}

impl Reader for MemoryReader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.get(&normalize(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = normalize(folder);
        let inside = self.files.keys().filter(|path| path.parent() == Some(&folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect())
    }
}

/// The path that `file` means by `reference`. Editors on Windows may write backslashes.
pub(crate) fn resolve(file: &Path, reference: &str) -> PathBuf {
    normalize(&file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/")))
}

pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}
