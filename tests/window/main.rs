//! The window helper in a real window.
//!
//! winit wants the main thread, so there is no harness: the program runs a copy of itself as the
//! game, and works its keyboard. Built for a browser it is only the game, which
//! `web/window-tests.mjs` plays.

#[cfg(any(target_os = "linux", target_arch = "wasm32"))]
mod game;
#[cfg(target_os = "linux")]
#[path = "../common/screen.rs"]
mod screen;

#[cfg(not(any(target_os = "linux", target_arch = "wasm32")))]
fn main() {
    eprintln!("NOT RUN: the window test needs Xvfb");
}

#[cfg(target_arch = "wasm32")]
fn main() -> tilestage::Result<()> {
    game::run()
}

#[cfg(target_os = "linux")]
fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("--game") => game::run().unwrap(),
        Some("--list") => {}
        _ => linux::play(),
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;
    use std::process::Command;
    use std::time::Duration;

    use crate::game::{BLUE, RED};
    use crate::screen::{Screen, eventually};

    const GREY: [u8; 4] = [100, 100, 100, 255];

    pub fn play() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window");
        std::fs::create_dir_all(&folder).unwrap();
        let screen = Screen::start(&folder);
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut game = screen.launch(command.arg("--game").current_dir(&folder));

        println!("it blends in encoded sRGB");
        screen.expect(&[(10, 10, RED), (30, 10, GREY)]);

        println!("it follows resizes");
        screen.input(
            "search --name game windowfocus --sync windowsize --sync 1 1 windowsize 600 400",
        );
        screen.expect(&[(19, 19, RED), (20, 19, GREY), (599, 399, [200, 200, 200, 255])]);

        println!("it comes back after being hidden");
        screen.input("search --name game windowunmap --sync windowmap --sync windowfocus --sync");
        screen.expect(&[(10, 10, RED)]);

        println!("it replaces a lost device, twice");
        for x in [50, 70] {
            screen.input("key l");
            screen.expect(&[(10, 10, RED), (30, 10, GREY), (x, 10, RED)]);
        }

        println!("it sleeps while nothing changes");
        let frames = || std::fs::read_to_string(folder.join("frames")).unwrap();
        assert!(eventually(|| {
            let before = frames();
            std::thread::sleep(Duration::from_millis(500));
            !before.is_empty() && before == frames()
        }));

        println!("it wakes for animations");
        screen.input("key a");
        for color in [RED, BLUE, RED, BLUE] {
            screen.expect(&[(10, 30, color)]);
        }

        screen.input("key q");
        game.assert_ends_well();
    }
}
