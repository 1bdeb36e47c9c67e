//! An X server of the test's own, from Xvfb, with xdotool for its keyboard and mouse.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};

/// Polls until `done`, and says whether that happened within a generous time.
pub fn eventually(mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(60) {
        if done() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    false
}

/// A process that ends with the test, even one that fails.
pub struct Process(pub Child);

impl Process {
    pub fn assert_ends_well(&mut self) {
        assert!(eventually(|| self.0.try_wait().unwrap().is_some()), "it is still running");
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// 1280 x 720 pixels with no window manager, so a window opens at the top left.
pub struct Screen {
    display: String,
    folder: PathBuf,
    _server: Process,
}

impl Screen {
    pub fn start(folder: &Path) -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 -fbdir".split(' '));
        command.arg(folder).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(command.spawn().expect("Xvfb, which scripts/test installs"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), folder: folder.to_owned(), _server: server }
    }

    pub fn launch(&self, command: &mut Command) -> Process {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        let command = command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        Process(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Runs xdotool's commands.
    pub fn input(&self, commands: &str) {
        self.launch(Command::new("xdotool").args(commands.split(' '))).assert_ends_well();
    }

    /// Xvfb keeps its pixels in an XWD file.
    fn picture(&self) -> RgbaImage {
        let file = std::fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (header, width, height, stride, colors) =
            (field(0), field(4), field(5), field(12), field(19));
        RgbaImage::from_fn(width, height, |x, y| {
            let bgr = &file[(header + colors * 12 + y * stride + x * 4) as usize..];
            Rgba([bgr[2], bgr[1], bgr[0], 255])
        })
    }

    /// Waits until these pixels have these colours.
    #[track_caller]
    pub fn expect(&self, pixels: &[(u32, u32, [u8; 4])]) {
        self.expect_that(|picture| pixels.iter().all(|&(x, y, color)| picture[(x, y)].0 == color));
    }

    #[track_caller]
    pub fn expect_that(&self, holds: impl Fn(&RgbaImage) -> bool) {
        if !eventually(|| holds(&self.picture())) {
            let path = self.folder.join("screen.png");
            self.picture().save(&path).unwrap();
            panic!("the screen never showed what was expected; see {}", path.display());
        }
    }
}
