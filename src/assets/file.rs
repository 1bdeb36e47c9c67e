//! Reads a file from disk, unless it would never end or not fit in memory.

use std::io::{self, ErrorKind};
use std::path::Path;

/// The largest file of any kind, in bytes.
pub(crate) const MAX_FILE_BYTES: u64 = 512 << 20;

/// Refuses folders, devices, pipes and files over [`MAX_FILE_BYTES`] without opening them.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
    }
    check_file_length(metadata.len())?;
    std::fs::read(path)
}

pub(crate) fn check_file_length(bytes: u64) -> io::Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("it has {bytes} bytes, over the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Err(io::Error::new(ErrorKind::FileTooLarge, message))
}
