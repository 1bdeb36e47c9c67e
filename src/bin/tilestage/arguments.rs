//! The command line. The doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tilestage::{DVec2, PixelSnap, UVec2};

const RENDER_EXAMPLES: &str = "\
Examples:
  tilestage render town.tmx -o town.png
  tilestage render town.tmx -o shot.png --zoom 2.5 --center 640,-80 --size 1280x720
  tilestage render game.ldtk -o cave.png --level Cave";

const VIEW_CONTROLS: &str = "\
Controls:
  Drag, arrows, WASD   Pan
  Wheel, + and -       Zoom; the wheel zooms about the cursor
  F, Home              Fit the map in the window
  0                    Zoom to 100%
  1 to 9, click        Show or hide a layer; the wheel scrolls a long list
  P                    Switch parallax off or on
  Tab                  Hide or show the panels
  Esc, Q               Quit";

/// Draws Tiled and LDtk maps as their editors do.
#[derive(Parser)]
#[command(name = "tilestage", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a map to a PNG file
    ///
    /// Without --center and --size, the picture is the whole map on a transparent
    /// canvas, with no parallax. With either, it is what a camera sees, parallax
    /// included. It needs no display.
    #[command(after_help = RENDER_EXAMPLES, verbatim_doc_comment)]
    Render(Render),
    /// Show a map in a window, and reload it whenever it is saved
    ///
    /// Its tile sets, templates, levels and images are watched too. If a save is
    /// broken, the last good picture stays, and the error is shown.
    #[command(after_help = VIEW_CONTROLS, verbatim_doc_comment)]
    View(Source),
}

/// What to open.
#[derive(Args)]
pub struct Source {
    /// A Tiled map or world (.tmx, .tmj, .world) or an LDtk project (.ldtk), under any name
    pub map: PathBuf,
    /// Only this level or world of an LDtk project, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// What is moved to whole pixels
    #[arg(long, value_name = "MODE", value_enum, ignore_case = true, default_value = "geometry")]
    pub snap: Snap,
}

#[derive(Args)]
pub struct Render {
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// Picture pixels per map pixel
    #[arg(long, value_name = "Z", value_parser = zoom, allow_hyphen_values = true, default_value = "1")]
    pub zoom: f64,
    /// The map pixel in the middle of the picture [default: the map's middle]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub center: Option<DVec2>,
    /// The picture's size in pixels [default: the map's size times the zoom]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// How long animations have run, in milliseconds
    #[arg(long, value_name = "MS", allow_hyphen_values = true, default_value = "0")]
    pub time: u64,
    /// Draw Tiled's text objects, all in the built-in font
    #[arg(long)]
    pub text: bool,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Snap {
    /// Nothing: positions are exact
    None,
    /// The origin of each sprite, and the edges of tiles
    Position,
    /// Every edge
    Geometry,
}

impl From<Snap> for PixelSnap {
    fn from(snap: Snap) -> Self {
        match snap {
            Snap::None => Self::None,
            Snap::Position => Self::Position,
            Snap::Geometry => Self::Geometry,
        }
    }
}

/// A number that stays finite on the GPU.
fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|&value: &f64| (value as f32).is_finite())
}

fn zoom(text: &str) -> Result<f64, &'static str> {
    number(text).filter(|&zoom| zoom > 0.0).ok_or("expected a number above 0, such as 2.5")
}

fn point(text: &str) -> Result<DVec2, &'static str> {
    let point = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(number(x)?, number(y)?)));
    point.ok_or("expected two numbers, such as 640,-80")
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X']).and_then(|(x, y)| Some(UVec2::new(side(x)?, side(y)?)));
    size.ok_or("expected two whole numbers above 0, such as 1280x720")
}
