//! Draws a scene of `benches/peers/SCENES.md` through the public API, and prints its JSON line.

mod args;
mod art;
mod effects;
mod iso;
mod lights;
mod looks;
mod measure;
mod rng;
mod sprites;
mod steps;
mod text;
mod tiles;
mod turned;
mod ui;

use tilestage::{Assets, DVec2, Result, Scene, UVec2, View, dvec2, uvec2};

use crate::args::Args;
use crate::rng::Rng;

const SIZE: UVec2 = uvec2(1920, 1080);
const MIDDLE: DVec2 = dvec2(960.0, 540.0);
/// The top left corners that keep a cell in the first view.
const AREA: tilestage::Vec2 = tilestage::vec2(1904.0, 1064.0);

/// A scene's changes from frame to frame.
trait Script {
    /// The camera's centre before the pan, and its zoom.
    fn camera(&self, _frame: u32) -> (DVec2, f64) {
        (MIDDLE, 1.0)
    }

    fn view(&self, scene: &Scene, frame: u32) -> View {
        let (home, zoom) = self.camera(frame);
        View::of(scene.root(), SIZE)
            .centered_on(home + dvec2(0.37, 0.21) * f64::from(frame))
            .zoomed(zoom)
    }

    /// Draws the frame's random numbers.
    fn roll(&mut self, _rng: &mut Rng, _view: &View) {}

    /// Makes the frame's changes.
    fn apply(&mut self, _scene: &mut Scene) -> Result<()> {
        Ok(())
    }
}

type Built = (Scene, Box<dyn Script>);

fn build(args: &Args, rng: &mut Rng) -> Result<Built> {
    let mut scene = Scene::new(&Assets::new());
    let script: Box<dyn Script> = match args.scene.as_str() {
        "ui" => Box::new(ui::Widgets::new(&mut scene, args.n, rng)?),
        "containers" | "windows" => Box::new(ui::Windows::new(&mut scene, args, rng)?),
        "scroll" => Box::new(text::List::new(&mut scene, args.n, rng)?),
        "labels" => Box::new(text::Labels::new(&mut scene, args.n, rng)?),
        "tiles" | "tiles-far" => Box::new(tiles::Map::new(&mut scene, args, rng)?),
        "iso" => Box::new(iso::Sweep::new(&mut scene, args, rng)?),
        "iso-walk" => Box::new(iso::Walk::new(&mut scene, args.n, rng)?),
        "rotated" | "spinning" => Box::new(turned::Tops::new(&mut scene, args, rng)?),
        "meshes" => Box::new(lights::Cubes::new(&mut scene, args.n, rng)?),
        "lit" => Box::new(lights::Night::new(&mut scene, args, rng)?),
        "material-walk" => Box::new(looks::walk(&mut scene, args, rng)?),
        "effects" => Box::new(effects::Badges::new(&mut scene, args.n, rng)?),
        "deep" => Box::new(turned::trees(&mut scene, args.n, rng)?),
        "batch" => Box::new(sprites::Particles::new(&mut scene, args.n, rng)?),
        "animated" | "material" | "material-alpha" | "material-pair" | "blend-add"
        | "blend-multiply" | "images" | "translucent" => {
            Box::new(looks::Still::new(&mut scene, args, rng)?)
        }
        _ => Box::new(sprites::Crowd::new(&mut scene, args, rng)?),
    };
    Ok((scene, script))
}

/// In a browser, `web/bench.mjs` calls this with the command line.
#[cfg(target_arch = "wasm32")]
#[allow(deprecated, reason = "that is how wasm-bindgen marks JSPI as experimental")]
mod browser {
    #[wasm_bindgen::prelude::wasm_bindgen(jspi)]
    pub fn measure(words: Vec<String>) -> Result<String, String> {
        let args = crate::Args::parse(words.into_iter())?;
        crate::measure::run(&args).map_err(|error| error.to_string())
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use std::process::ExitCode;

    let args = match Args::parse(std::env::args().skip(1)) {
        Ok(args) => args,
        Err(message) => {
            eprintln!("{message}\n\n{}", args::USAGE);
            return ExitCode::FAILURE;
        }
    };
    match measure::run(&args) {
        Ok(line) => println!("{line}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
