//! The window helper in a real window.
//!
//! winit wants the main thread, so there is no harness: the program runs a copy of itself as the
//! game, and works its keyboard. The game's sprite is a texture of its own, bound on each renderer.

#[cfg(target_os = "linux")]
#[path = "../common/screen.rs"]
mod screen;

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("NOT RUN: the window test needs Xvfb");
}

#[cfg(target_os = "linux")]
fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("--game") => linux::game().unwrap(),
        Some("--list") => {}
        _ => linux::play(),
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;
    use std::process::Command;
    use std::time::Duration;

    use tilestage::winit::keyboard::KeyCode;
    use tilestage::{
        Alpha, Assets, Color, Offscreen, PixelRect, Pixels, Result, Scene, Sprite, Target,
        TileDesc, Window, uvec2,
    };

    use crate::screen::{Screen, eventually};

    const GREY: [u8; 4] = [100, 100, 100, 255];
    const RED: [u8; 4] = [255, 0, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];

    pub fn game() -> Result<()> {
        let assets = Assets::new();
        let mut scene = Scene::new(&assets);
        let (root, own) = (scene.root(), assets.add_external_image(uvec2(20, 20))?);
        scene.add(root, Sprite::new(own))?;
        let black = assets.add_image(Pixels::filled(20, 20, [0, 0, 0, 255]))?;
        scene.add(root, Sprite::new(black).at(20.0, 0.0).opacity(0.5))?;

        let mut frames = 0;
        let window = Window::new("game").size(200, 100).clear(Color::rgb8(200, 200, 200));
        window.on_demand().run(&mut scene, |scene, tick| {
            frames += 1;
            std::fs::write("frames", frames.to_string())?;
            if tick.new_renderer {
                let paint = Offscreen::new(tick.renderer.gpu(), (20, 20), Target::default())?;
                let paint = paint.with_clear(Color::hex(0xff0000));
                paint.draw(tick.renderer, scene, &[])?;
                tick.renderer.bind_texture(&assets, own, paint.texture(), Alpha::Straight)?;
            }
            if tick.input.key_pressed(KeyCode::KeyL) {
                tick.renderer.gpu().device.destroy();
                let x = 20.0 * (scene.child_count(root)? as f32);
                scene.add(root, Sprite::new(own).at(x, 0.0))?;
            }
            if tick.input.key_pressed(KeyCode::KeyA) {
                let sheet =
                    assets.add_image(Pixels::from_fn(2, 1, |x, _| [RED, BLUE][x as usize]))?;
                let tile = |x| TileDesc::new(sheet, PixelRect::new(x, 0, 1, 1));
                let animation = [0, 1].map(|id| (id, Duration::from_millis(300))).into();
                let set = assets.add_tiles([TileDesc { animation, ..tile(0) }, tile(1)])?;
                let frame = assets.tile_frame(set, 0)?.unwrap();
                scene.add(root, Sprite::new(frame).at(0.0, 20.0).size(20.0, 20.0))?;
            }
            if tick.input.key_pressed(KeyCode::KeyQ) {
                tick.exit();
            }
            Ok(())
        })
    }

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
