//! The corpus of third-party files, and comparing a picture with its reference.
//!
//! The corpus is not part of the repository: `TILESTAGE_CORPUS` names its folder.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::io::Write;
use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};

/// The share of drawn pixels that may be off, where images are drawn texel for pixel.
pub const UNSCALED: f64 = 0.001;
/// The share of drawn pixels that may be off, where images are scaled or rotated.
pub const RESAMPLED: f64 = 0.03;
/// A pixel is off when a channel differs by more than this.
const LEVELS: u8 = 3;

/// One line of the corpus's `manifest.tsv`.
#[derive(Debug)]
pub struct Entry {
    /// The path inside the corpus, for messages.
    pub name: String,
    pub path: PathBuf,
    pub kind: String,
    /// The reference picture, or the folder of them.
    pub expected: Option<PathBuf>,
    pub features: Vec<String>,
}

impl Entry {
    pub fn has(&self, feature: &str) -> bool {
        self.features.iter().any(|own| own == feature)
    }

    /// The value of a `key=value` feature.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.features.iter().find_map(|feature| feature.strip_prefix(key)?.strip_prefix('='))
    }
}

/// The corpus's folder. When there is none, says so where the test harness cannot hide it.
#[expect(clippy::explicit_write, reason = "the harness captures eprintln!")]
pub fn root() -> Option<PathBuf> {
    let root = std::env::var_os("TILESTAGE_CORPUS")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus"), From::from);
    if root.join("manifest.tsv").is_file() {
        return Some(root);
    }
    let (thread, root) = (std::thread::current(), root.display());
    let test = thread.name().unwrap_or("a test");
    writeln!(std::io::stderr(), "NOT RUN: {test}: no corpus at {root}; set TILESTAGE_CORPUS")
        .unwrap();
    #[cfg(target_arch = "wasm32")]
    web_sys::console::log_1(&"NOT RUN: a browser cannot read the corpus".into());
    None
}

/// The entries whose kind starts with `kind`: at least one, unless there is no corpus.
pub fn entries(kind: &str) -> Vec<Entry> {
    let Some(root) = root() else { return Vec::new() };
    let manifest = std::fs::read_to_string(root.join("manifest.tsv")).unwrap();
    let entry = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        Entry {
            name: fields[0].to_owned(),
            path: root.join(fields[0]),
            kind: fields[1].to_owned(),
            expected: (fields[2] != "-").then(|| root.join(fields[2])),
            features: fields[3].split(',').map(str::to_owned).collect(),
        }
    };
    let found: Vec<_> =
        manifest.lines().skip(1).map(entry).filter(|entry| entry.kind.starts_with(kind)).collect();
    assert!(!found.is_empty(), "the corpus has no entry of kind {kind}");
    found
}

/// Compares a straight-alpha picture with the one in the file `reference`, and returns the share
/// of drawn pixels that are off.
///
/// Past `allowed`, saves the picture and a map of the differences, and the error names them.
pub fn compare(
    name: &str,
    picture: &RgbaImage,
    reference: &Path,
    allowed: f64,
) -> Result<f64, String> {
    let expected = image::open(reference)
        .map_err(|error| format!("{}: {error}", reference.display()))?
        .into_rgba8();
    let (size, expected_size) = (picture.dimensions(), expected.dimensions());
    if size != expected_size {
        let saved = save(name, "actual", picture);
        return Err(format!("{name}: size {size:?} is not {expected_size:?}; see {saved}"));
    }
    let (mut drawn, mut off) = (0_u32, 0_u32);
    let mut differences = RgbaImage::from_pixel(size.0, size.1, Rgba([0, 0, 0, 255]));
    for ((a, b), mark) in picture.pixels().zip(expected.pixels()).zip(differences.pixels_mut()) {
        drawn += u32::from(a.0[3] > 0 || b.0[3] > 0);
        if a.0 != b.0 && differ(a.0, b.0) {
            off += 1;
            *mark = Rgba([255, 0, 255, 255]);
        }
    }
    let share = f64::from(off) / f64::from(drawn.max(1));
    if share <= allowed {
        return Ok(share);
    }
    let saved = [save(name, "actual", picture), save(name, "diff", &differences)].join(" and ");
    Err(format!("{name}: {off} of {drawn} drawn pixels ({:.3}%) are off; see {saved}", share * 1e2))
}

/// Weighs colours by alpha, since rounding makes the colour of a nearly clear pixel arbitrary.
fn differ(a: [u8; 4], b: [u8; 4]) -> bool {
    let weighed = |pixel: [u8; 4], channel: usize| {
        ((u32::from(pixel[channel]) * u32::from(pixel[3]) + 127) / 255) as u8
    };
    a[3].abs_diff(b[3]) > LEVELS || (0..3).any(|c| weighed(a, c).abs_diff(weighed(b, c)) > LEVELS)
}

fn save(name: &str, role: &str, picture: &RgbaImage) -> String {
    let file = format!("{}.{role}.png", name.replace(['/', '\\', ' '], "_"));
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    picture.save(&path).unwrap();
    path.display().to_string()
}
