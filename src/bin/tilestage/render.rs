//! `tilestage render`.
//!
//! The picture is drawn in pieces. All share one camera and differ by a shift of whole pixels, so
//! they join exactly, whatever the zoom and parallax.

use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tilestage::formats::DiskReader;
use tilestage::{DVec2, Gpu, Offscreen, Pixels, Rect, Renderer, Scene, Target, UVec2, View, uvec2};

use crate::Outcome;
use crate::arguments::Render;
use crate::map::{Map, Shown, scene_for};
use crate::png_file::PngFile;

const MAX_SIDE: f64 = (1_u64 << 20) as f64;
const MAX_PIXELS: f64 = (1_u64 << 32) as f64;
const PIECE_WIDTH: u32 = 4096;
/// A band is a row of pieces. Three at most are in memory: drawn, waiting and being compressed.
const BAND_PIXELS: u32 = 1 << 22;
/// Work that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn run(arguments: &Render) -> Outcome {
    let Render { source, output, center, size, time, .. } = arguments;
    if output.extension().is_some_and(|own| !own.eq_ignore_ascii_case("png")) {
        return Err(format!("{}: only PNG files can be written", output.display()).into());
    }
    let mut scene = scene_for(source);
    let shown = Shown { parallax: center.is_some() || size.is_some(), text: arguments.text };
    let map = Map::spawn(&mut scene, &DiskReader, source, shown)?;
    // Tiled still shows a 100 ms frame at 100 ms, where the scene has just moved on.
    scene.set_time(Duration::from_millis(time.saturating_sub(1)));
    let shot = Shot::of(arguments, map.nodes.canvas)
        .map_err(|cause| format!("{}: {cause}", source.map.display()))?;
    let cannot_write = |error| format!("{}: cannot write it: {error}", output.display());
    let file = PngFile::create(output).map_err(cannot_write)?;

    let gpu = Gpu::headless()?;
    let (bands, received) = mpsc::sync_channel(1);
    let writer = std::thread::spawn(move || file.write(shot.size, received));
    let drawn = shot.draw(&gpu, &mut scene, move |band| bands.send(band).is_ok());
    let written = writer.join().expect("writing a file does not panic");
    drawn?;
    written.map_err(cannot_write)?;
    map.report_warnings();
    Ok(())
}

/// What the picture shows.
#[derive(Clone, Copy)]
struct Shot {
    size: UVec2,
    zoom: f64,
    /// The map pixel that the camera looks at.
    camera: DVec2,
    /// Where that is in the picture.
    focus: DVec2,
}

impl Shot {
    fn of(&Render { zoom, center, size, .. }: &Render, canvas: Rect) -> Result<Self, String> {
        if canvas.is_empty() && (size.is_none() || center.is_none()) {
            return Err("it is empty, so there is nothing to draw".into());
        }
        let (min, max) = (canvas.min.as_dvec2(), canvas.max.as_dvec2());
        let pixels =
            size.map_or(((max - min) * zoom).round().max(DVec2::ONE), |own| own.as_dvec2());
        if pixels.max_element() > MAX_SIDE || pixels.element_product() > MAX_PIXELS {
            let DVec2 { x, y } = pixels;
            return Err(format!(
                "a picture of {x} x {y} pixels is over the limit of {MAX_SIDE} a side and \
                 {MAX_PIXELS} in all; use a smaller --zoom or --size"
            ));
        }
        let (camera, focus) = match (center, size) {
            (None, None) => (min, DVec2::ZERO),
            _ => (center.unwrap_or((min + max) / 2.0), pixels / 2.0),
        };
        Ok(Self { size: pixels.as_uvec2(), zoom, camera, focus })
    }

    /// Hands over the bands from the top down, until `take` refuses one.
    fn draw(&self, gpu: &Gpu, scene: &mut Scene, take: impl Fn(Pixels) -> bool) -> Outcome {
        let most =
            uvec2(PIECE_WIDTH, BAND_PIXELS / self.size.x).min(UVec2::splat(gpu.max_texture_side()));
        // Equal pieces, so that little is drawn outside the picture.
        let share = |side: u32, most: u32| side.div_ceil(side.div_ceil(most));
        let piece = uvec2(share(self.size.x, most.x), share(self.size.y, most.y));
        let offscreen = Offscreen::new(gpu, piece, Target::default())?;
        let mut renderer = Renderer::new(gpu);
        let view = View::of(scene.root(), piece).centered_on(self.camera).zoomed(self.zoom);
        let progress = progress_bar(self.size.y)?;

        for top in (0..self.size.y).step_by(piece.y as usize) {
            let mut band = Pixels::filled(self.size.x, piece.y.min(self.size.y - top), [0; 4]);
            for left in (0..self.size.x).step_by(piece.x as usize) {
                let shift = self.focus - uvec2(left, top).as_dvec2() - piece.as_dvec2() / 2.0;
                offscreen.draw(&mut renderer, scene, &[view.shifted(shift)])?;
                let (pixels, width) = (offscreen.read()?, piece.x.min(self.size.x - left) as usize);
                let rows = band.texels_mut().chunks_mut(self.size.x as usize);
                for (to, from) in rows.zip(pixels.texels().chunks(piece.x as usize)) {
                    to[left as usize..][..width].copy_from_slice(&from[..width]);
                }
            }
            if progress.is_hidden() && progress.elapsed() > PATIENCE {
                progress.set_draw_target(ProgressDrawTarget::stderr());
            }
            progress.inc(band.height().into());
            if !take(band) {
                break;
            }
        }
        Ok(())
    }
}

/// It starts hidden, shows only on a terminal, and clears itself when dropped.
fn progress_bar(rows: u32) -> Outcome<ProgressBar> {
    let style = ProgressStyle::with_template("Drawing {wide_bar} {percent}%, {eta} left")?;
    Ok(ProgressBar::with_draw_target(Some(rows.into()), ProgressDrawTarget::hidden())
        .with_style(style))
}
