//! Notices when a file that a map uses is saved.
//!
//! It polls, which works alike on every file system, and for editors that save by renaming.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tilestage::Waker;
use tilestage::formats::{DiskReader, Reader};

const INTERVAL: Duration = Duration::from_millis(100);

/// When a file was modified and its length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(Path::new(".").join(path)).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Reads from disk, and watches all that it was asked for, missing files too.
#[derive(Default)]
pub struct Watcher {
    files: Mutex<HashMap<PathBuf, Stamp>>,
    changed: AtomicBool,
}

impl Watcher {
    pub fn start(self: Arc<Self>, waker: Waker) {
        std::thread::spawn(move || {
            // A save is over when a round finds no further change.
            let mut saving = false;
            loop {
                std::thread::sleep(INTERVAL);
                let changing = self.poll();
                if saving && !changing {
                    self.changed.store(true, Ordering::Relaxed);
                    waker.wake();
                }
                saving = changing;
            }
        });
    }

    /// Whether something was saved. If so, it forgets all files, for the reload to name them again.
    pub fn take_change(&self) -> bool {
        let changed = self.changed.swap(false, Ordering::Relaxed);
        if changed {
            self.files.lock().clear();
        }
        changed
    }

    fn poll(&self) -> bool {
        let mut changed = false;
        for (path, known) in self.files.lock().iter_mut() {
            let now = stamp(path);
            changed |= std::mem::replace(known, now) != now;
        }
        changed
    }

    /// Comes before the read, so that a save during it is noticed.
    fn watch(&self, path: &Path) {
        self.files.lock().entry(path.to_owned()).or_insert_with(|| stamp(path));
    }
}

impl Reader for Watcher {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.watch(path);
        DiskReader.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.watch(folder);
        DiskReader.list(folder)
    }
}
