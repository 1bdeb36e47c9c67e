//! The scene. Each label keeps its shaped buffer, and is shaped again only when it changes.
//!
//! glyphon has no camera: it bakes screen positions into its vertices, so a pan prepares every
//! label. `--chunk` gets round that, as far as a pan by whole pixels goes.

use std::sync::Arc;

use glyphon::{
    Attrs, Buffer, Cache, Color, Family, FontSystem, Metrics, Resolution, Shaping, SwashCache,
    TextArea, TextAtlas, TextBounds, TextRenderer, Viewport, fontdb,
};

use crate::Result;
use crate::args::Args;
use crate::rng::{Picker, Rng};
use crate::target::{FORMAT, HEIGHT, Target, WIDTH};

const METRICS: Metrics = Metrics::new(14.0, 16.0);

struct Label {
    buffer: Buffer,
    at: [f32; 2],
    color: Color,
}

impl Label {
    fn renumber(&mut self, fonts: &mut FontSystem, rng: &mut Rng) {
        let text = format!("Score {}", 100_000 + rng.below(900_000));
        let attrs = Attrs::new().family(Family::Name("DejaVu Sans"));
        self.buffer.set_text(&text, &attrs, Shaping::Advanced, None);
        self.buffer.shape_until_scroll(fonts, false);
    }

    fn area(&self, offset: [f32; 2]) -> TextArea<'_> {
        TextArea {
            buffer: &self.buffer,
            left: self.at[0] + offset[0],
            top: self.at[1] + offset[1],
            scale: 1.0,
            bounds: TextBounds::default(),
            default_color: self.color,
            custom_glyphs: &[],
        }
    }
}

struct Chunk {
    renderer: TextRenderer,
    is_stale: bool,
}

pub struct Labels {
    labels: Vec<Label>,
    chunks: Vec<Chunk>,
    chunk_len: usize,
    pans_viewport: bool,
    fonts: FontSystem,
    rasters: SwashCache,
    atlas: TextAtlas,
    viewport: Viewport,
    rng: Rng,
    picker: Picker,
}

impl Labels {
    pub fn new(Target { device, queue, .. }: &Target, args: &Args) -> Self {
        let mut files = fontdb::Database::new();
        files.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
        let mut fonts = FontSystem::new_with_locale_and_db("en-US".into(), files);
        let cache = Cache::new(device);
        let mut atlas = TextAtlas::new(device, queue, &cache, FORMAT);
        let mut viewport = Viewport::new(device, &cache);
        viewport.update(queue, Resolution { width: WIDTH, height: HEIGHT });

        let mut rng = Rng::new();
        let label = |_| {
            let at = [1820.0, 1064.0].map(|side| (rng.unit() * side).floor());
            let [r, g, b] = [(); 3].map(|()| 128 + rng.below(128) as u8);
            let mut label =
                Label { buffer: Buffer::new_empty(METRICS), at, color: Color::rgb(r, g, b) };
            label.renumber(&mut fonts, &mut rng);
            label
        };
        let labels = (0..args.n).map(label).collect();
        let chunk_len = args.chunk.unwrap_or(args.n);
        let chunk = |_| Chunk {
            renderer: TextRenderer::new(&mut atlas, device, Default::default(), None),
            is_stale: true,
        };
        Self {
            labels,
            chunks: (0..args.n.div_ceil(chunk_len)).map(chunk).collect(),
            chunk_len: chunk_len as usize,
            pans_viewport: args.chunk.is_some(),
            fonts,
            rasters: SwashCache::new(),
            atlas,
            viewport,
            rng,
            picker: Picker::new(args.n),
        }
    }

    pub fn change(&mut self) {
        for &index in self.picker.pick(&mut self.rng, 50) {
            self.labels[index as usize].renumber(&mut self.fonts, &mut self.rng);
            self.chunks[index as usize / self.chunk_len].is_stale = true;
        }
    }

    /// The atlas is never trimmed: the scene has only a few dozen glyphs.
    pub fn draw(&mut self, target: &Target, frame: u32) -> Result<wgpu::SubmissionIndex> {
        let pan = [0.37, 0.21].map(|speed| -(speed * f64::from(frame)).round() as f32);
        let (baked, moved) = if self.pans_viewport { ([0.0; 2], pan) } else { (pan, [0.0; 2]) };
        for (chunk, labels) in self.chunks.iter_mut().zip(self.labels.chunks(self.chunk_len)) {
            if std::mem::take(&mut chunk.is_stale) {
                chunk.renderer.prepare(
                    &target.device,
                    &target.queue,
                    &mut self.fonts,
                    &mut self.atlas,
                    &self.viewport,
                    labels.iter().map(|label| label.area(baked)),
                    &mut self.rasters,
                )?;
            }
        }
        let mut encoder = target.device.create_command_encoder(&Default::default());
        let mut pass = target.begin_pass(&mut encoder);
        pass.set_viewport(moved[0], moved[1], WIDTH as f32, HEIGHT as f32, 0.0, 1.0);
        for chunk in &self.chunks {
            chunk.renderer.render(&self.atlas, &self.viewport, &mut pass)?;
        }
        drop(pass);
        Ok(target.queue.submit([encoder.finish()]))
    }
}
