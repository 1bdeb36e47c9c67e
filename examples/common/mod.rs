//! The examples' command line: `--png PATH` saves a frame instead of opening a window.
//!
//! An example that begins with [`start`] and reads through [`files`] also runs in a browser.

#![allow(dead_code, reason = "each example uses a part of this module")]

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tilestage::formats::{AssetReader, Reader};
use tilestage::{Scene, Tick, Window};

/// What an example's `main` returns.
pub type Outcome<T = ()> = Result<T, Failure>;

/// Any error. `main` prints it as its message, not as its fields.
pub struct Failure(Box<dyn std::error::Error>);

impl<E: Into<Box<dyn std::error::Error>>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl std::fmt::Debug for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0)
    }
}

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

static FILES: OnceLock<AssetReader> = OnceLock::new();

/// Calls `game`. In a browser, first downloads the files that `scripts/serve` has listed.
pub fn start(game: impl FnOnce() -> Outcome + 'static) -> Outcome {
    let launched = tilestage::launch(async {
        let mut files = AssetReader::new("");
        if IN_BROWSER {
            files.prefetch(["assets.txt"]).await?;
            let list = String::from_utf8(files.read("assets.txt".as_ref())?)?;
            files.prefetch(list.lines()).await?;
        }
        FILES.get_or_init(|| files);
        game().map_err(|failure| failure.0)
    });
    launched.map_err(Failure)
}

/// The reader for paths from [`asset`].
pub fn files() -> &'static dyn Reader {
    FILES.get_or_init(|| AssetReader::new(""))
}

/// The path of a file in `examples/assets`.
pub fn asset(name: &str) -> PathBuf {
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
    Path::new(if IN_BROWSER { "assets" } else { on_disk }).join(name)
}

/// The command line.
#[derive(Default)]
pub struct Arguments {
    /// Where to save a frame.
    pub png: Option<PathBuf>,
    /// How many frames to draw before that, at 60 a second.
    pub frames: Option<u32>,
    /// The arguments that are not options.
    pub files: Vec<PathBuf>,
}

impl Arguments {
    /// Fails on an option that it does not know.
    pub fn parse() -> Outcome<Self> {
        const USAGE: &str = "options: [--png PATH] [--frames COUNT]";
        let (mut parsed, mut words) = (Self::default(), std::env::args_os().skip(1));
        while let Some(word) = words.next() {
            match word.to_str().unwrap_or_default() {
                "--png" => parsed.png = Some(words.next().ok_or("--png needs a path")?.into()),
                "--frames" => {
                    let count = words.next().and_then(|count| count.to_str()?.parse().ok());
                    parsed.frames = Some(count.ok_or("--frames needs a whole number")?);
                }
                "--help" | "-h" => {
                    println!("{USAGE}");
                    std::process::exit(0);
                }
                option if option.starts_with('-') => Err(format!("unknown {option}; {USAGE}"))?,
                _ => parsed.files.push(word.into()),
            }
        }
        Ok(parsed)
    }
}

/// [`Window::run`], unless there is a `--png` or no display. Then it saves the fifth frame, by
/// which the scene has been recorded, and prints its statistics.
pub fn run(
    window: Window,
    scene: &mut Scene,
    update: impl FnMut(&mut Scene, &mut Tick) -> tilestage::Result<()>,
) -> Outcome {
    #[cfg(not(target_arch = "wasm32"))]
    {
        let Arguments { png, frames, .. } = Arguments::parse()?;
        if let Some(path) = png.or_else(|| (!has_display()).then(default_path)) {
            let (picture, stats) = window.capture(scene, frames.unwrap_or(5), update)?;
            picture.save_png(&path)?;
            println!("saved {}\n{stats}", path.display());
            return Ok(());
        }
    }
    Ok(window.run(scene, update)?)
}

fn default_path() -> PathBuf {
    concat!(env!("CARGO_CRATE_NAME"), ".png").into()
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
