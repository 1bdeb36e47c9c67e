//! The shared device, a rig that draws views to pictures, and assertions on pictures.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

#[cfg(target_arch = "wasm32")]
#[path = "browser.rs"]
pub mod browser;

use std::ops::Range;
use std::sync::LazyLock;

#[cfg(target_arch = "wasm32")]
pub use browser::block_on;
use parking_lot::Mutex;
#[cfg(not(target_arch = "wasm32"))]
pub use pollster::block_on;
use tilestage::{Color, Gpu, Offscreen, Pixels, Renderer, Scene, Stats, Target, UVec2, View, wgpu};

/// The one device of this process. Without an adapter, every test that asks for it fails.
///
/// `WGPU_BACKEND` chooses its back end. `TILESTAGE_LIMITS=webgl2` gives it WebGL2's default limits.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| match std::env::var("TILESTAGE_LIMITS") {
        Ok(limits) => {
            assert_eq!(limits, "webgl2", "TILESTAGE_LIMITS has no other value");
            device(wgpu::Limits::downlevel_webgl2_defaults())
        }
        Err(_) => watched(Gpu::headless().expect("pixel tests need a GPU")),
    });
    &GPU
}

pub fn is_webgl() -> bool {
    cfg!(target_arch = "wasm32") && gpu().device.adapter_info().backend == wgpu::Backend::Gl
}

/// WebGPU gives no device less than its default limits. There, this reports the test as not run.
pub fn cannot_lower_limits() -> bool {
    let cannot = gpu().device.adapter_info().backend == wgpu::Backend::BrowserWebGpu;
    #[cfg(target_arch = "wasm32")]
    if cannot {
        web_sys::console::log_1(&"NOT RUN: WebGPU has no limits this low".into());
    }
    cannot
}

/// Another device, with these limits where the adapter has them.
pub fn device(limits: wgpu::Limits) -> Gpu {
    let adapter = block_on(Gpu::headless_adapter()).expect("pixel tests need a GPU");
    let required_limits = limits.or_worse_values_from(&adapter.limits());
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&descriptor)).unwrap();
    watched(Gpu::new(device, queue))
}

/// Natively, wgpu's errors panic. In a browser they would only be logged.
fn watched(gpu: Gpu) -> Gpu {
    #[cfg(target_arch = "wasm32")]
    {
        web_sys::console::debug_1(
            &format!("adapter: {:?}", gpu.device.adapter_info().backend).into(),
        );
        let fail = |error: wgpu::Error| browser::fail(&error.to_string());
        gpu.device.on_uncaptured_error(std::sync::Arc::new(fail));
    }
    gpu
}

/// Renderers that finished tests have left, with their pipelines already compiled.
static SPARE: Mutex<Vec<Renderer>> = Mutex::new(Vec::new());

/// A renderer, and the kind of target that it draws to.
pub struct Rig {
    /// The default is `Rgba8Unorm` with one sample.
    pub target: Target,
    /// The default is transparent.
    pub clear: Color,
    renderer: Option<Renderer>,
    shared: bool,
}

impl Rig {
    /// A rig whose renderer may have drawn the scenes of other tests.
    pub fn new() -> Self {
        let spare = SPARE.lock().pop();
        Self::with(spare.unwrap_or_else(|| Renderer::new(gpu())), true)
    }

    /// A rig with a new renderer, for tests of memory or of another device. It is slower.
    pub fn fresh(gpu: &Gpu) -> Self {
        Self::with(Renderer::new(gpu), false)
    }

    fn with(renderer: Renderer, shared: bool) -> Self {
        let renderer = Some(renderer);
        Self { target: Target::default(), clear: Color::TRANSPARENT, renderer, shared }
    }

    pub fn with_target(mut self, target: Target) -> Self {
        self.target = target;
        self
    }

    pub fn with_clear(mut self, clear: Color) -> Self {
        self.clear = clear;
        self
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        self.renderer.as_mut().unwrap()
    }

    /// What the last frame cost.
    pub fn stats(&self) -> &Stats {
        self.renderer.as_ref().unwrap().stats()
    }

    /// A target of this rig's kind and clear colour.
    pub fn offscreen(&mut self, size: impl Into<UVec2>) -> Offscreen {
        let (target, clear) = (self.target, self.clear);
        Offscreen::new(self.renderer().gpu(), size, target).unwrap().with_clear(clear)
    }

    /// Draws one view, on a target that ends where its viewport does.
    #[track_caller]
    pub fn draw(&mut self, scene: &mut Scene, view: View) -> Pixels {
        self.draw_views(scene, view.viewport.end(), &[view])
    }

    /// Draws views in order, on a target of `size`.
    #[track_caller]
    pub fn draw_views(
        &mut self,
        scene: &mut Scene,
        size: impl Into<UVec2>,
        views: &[View],
    ) -> Pixels {
        let offscreen = self.offscreen(size);
        offscreen.draw(self.renderer(), scene, views).unwrap();
        offscreen.read().unwrap()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if self.shared && !std::thread::panicking() {
            SPARE.lock().extend(self.renderer.take());
        }
    }
}

/// Asserts that two pictures are equal. `what` names the case in the message.
#[track_caller]
pub fn assert_same(found: &Pixels, expected: &Pixels, what: impl std::fmt::Display) {
    assert_close(found, expected, 0, what);
}

/// Asserts that no channel differs by more than `levels`.
#[track_caller]
pub fn assert_close(found: &Pixels, expected: &Pixels, levels: u8, what: impl std::fmt::Display) {
    assert_eq!(found.size(), expected.size(), "{what}: the sizes differ");
    assert_pixels(found, levels, what, |x, y| expected.get(x, y));
}

/// Like [`assert_close`], for turned quads that the two targets' borders cut differently.
///
/// The browser's software GPU rounds the new corners to 1/16 of a pixel, which moves an edge across
/// a sample here and there.
#[track_caller]
pub fn assert_close_however_cut(
    found: &Pixels,
    expected: &Pixels,
    levels: u8,
    what: impl std::fmt::Display,
) {
    let pairs = found.texels().iter().zip(expected.texels());
    let off = pairs.filter(|&(&a, &b)| distance(a, b) > levels).count();
    let is_excused = cfg!(target_arch = "wasm32") && off * 2000 <= found.texels().len();
    assert_close(found, expected, if is_excused { u8::MAX } else { levels }, what);
}

/// Asserts that each pixel for which `expected` gives a colour is within `levels` of it.
///
/// A failure names the first pixel that is not, and saves both pictures under `target/tmp`.
#[track_caller]
pub fn assert_pixels(
    found: &Pixels,
    levels: u8,
    what: impl std::fmt::Display,
    expected: impl Fn(u32, u32) -> Option<[u8; 4]>,
) {
    let width = found.width();
    let mut wrong = found.texels().iter().zip(0..).filter_map(|(&pixel, index)| {
        let (x, y) = (index % width, index / width);
        let wanted = expected(x, y)?;
        (pixel != wanted && distance(pixel, wanted) > levels).then_some((x, y, pixel, wanted))
    });
    let Some((x, y, pixel, wanted)) = wrong.next() else { return };
    let whole = Pixels::from_fn(width, found.height(), |x, y| {
        expected(x, y).or(found.get(x, y)).unwrap_or_default()
    });
    panic!(
        "{what}: pixel ({x}, {y}) is {pixel:?}, not {wanted:?}; {} more differ\n{}\n{}",
        wrong.count(),
        save(found, "found"),
        save(&whole, "expected"),
    );
}

/// The largest difference in any channel.
pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

/// Saves a picture under the name of the running test, and returns its path.
#[cfg(all(feature = "images", not(target_arch = "wasm32")))]
pub fn save(picture: &Pixels, suffix: &str) -> String {
    let test = std::thread::current().name().unwrap_or("test").replace("::", ".");
    let path = format!("{}/{test}.{suffix}.png", env!("CARGO_TARGET_TMPDIR"));
    picture.save_png(&path).map_or_else(|error| error.to_string(), |()| path)
}

#[cfg(all(feature = "images", target_arch = "wasm32"))]
pub fn save(picture: &Pixels, suffix: &str) -> String {
    use image::ImageEncoder as _;

    let (mut png, bytes) = (Vec::new(), picture.texels().as_flattened());
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(bytes, picture.width(), picture.height(), image::ExtendedColorType::Rgba8)
        .map_or_else(|error| error.to_string(), |()| browser::save(suffix, &png))
}

#[cfg(not(feature = "images"))]
pub fn save(_picture: &Pixels, suffix: &str) -> String {
    format!("the {suffix} picture is not saved without the `images` feature")
}

/// Seeded random numbers (splitmix64), the same on every platform.
#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A whole number under `end`, which is not zero.
    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub fn int(&mut self, range: Range<i32>) -> i32 {
        range.start + self.below(range.len()) as i32
    }

    pub fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A multiple of 1/8, which sums and power-of-two scales keep exact.
    pub fn eighths(&mut self, range: Range<i32>) -> f32 {
        self.int(range.start * 8..range.end * 8) as f32 / 8.0
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// An opaque colour.
    pub fn rgba(&mut self) -> [u8; 4] {
        let [r, g, b, ..] = self.bits().to_le_bytes();
        [r, g, b, 255]
    }
}
