//! A winit window that draws a scene, for games that do not want to own the event loop.

#[cfg(target_arch = "wasm32")]
mod canvas;
mod display;
mod event_loop;
mod free_camera;
mod input;
mod swap_chain;
mod tick;

use std::time::Duration;

use winit::dpi::LogicalSize;
use winit::window::WindowAttributes;

pub use free_camera::FreeCamera;
pub use input::Input;
pub use tick::{Tick, Waker};

use crate::{Color, Result, Scene, Target};

/// Opens a window, and calls the game before each frame.
///
/// It blends in encoded sRGB, as image and map editors do, wherever the surface allows that. It
/// follows resizes, pauses while it cannot be seen, and replaces a lost surface or device. In a
/// browser it is a [canvas](Self::canvas), drawn with WebGPU or else WebGL2.
///
/// ```no_run
/// use tilestage::{Assets, Scene, Sprite, Window};
///
/// let assets = Assets::new();
/// let mut scene = Scene::new(&assets);
/// let hero = scene.add(scene.root(), Sprite::new(assets.load_image("hero.png")?))?;
/// Window::new("My game").run(&mut scene, |scene, tick| {
///     let step = tick.input.direction() * 100.0 * tick.dt.as_secs_f32();
///     scene.get_mut(hero)?.translate(step)
/// })?;
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Window {
    attributes: WindowAttributes,
    canvas: String,
    clear: Color,
    vsync: bool,
    /// Its format is left to the surface.
    target: Target,
    on_demand: bool,
    #[cfg(feature = "text")]
    debug_key: Option<winit::keyboard::KeyCode>,
}

impl Window {
    const DEFAULT_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
    /// The time between captured frames, and the first step after a sleep.
    const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

    /// A black window of 1280 x 720 logical pixels, drawn at every refresh of the display.
    pub fn new(title: &str) -> Self {
        let attributes =
            WindowAttributes::default().with_title(title).with_inner_size(Self::DEFAULT_SIZE);
        Self {
            attributes,
            canvas: "tilestage".into(),
            clear: Color::BLACK,
            vsync: true,
            target: Target::default(),
            on_demand: false,
            #[cfg(feature = "text")]
            debug_key: None,
        }
    }

    /// Sets its size at the start, in logical pixels.
    pub fn size(self, width: u32, height: u32) -> Self {
        self.attributes(|own| own.with_inner_size(LogicalSize::new(width, height)))
    }

    /// Sets the id of the page's `<canvas>` to draw in. The default is `tilestage`. Outside a
    /// browser it has no effect.
    ///
    /// If the page has none, one is added at its end. A canvas that the page's CSS gives a size
    /// follows that, and any other gets the window's [`size`](Self::size).
    pub fn canvas(mut self, id: &str) -> Self {
        id.clone_into(&mut self.canvas);
        self
    }

    /// Sets what each frame starts from. [`Tick::clear`] changes it later.
    pub fn clear(self, clear: Color) -> Self {
        Self { clear, ..self }
    }

    /// Sets whether frames wait for the display. The default is true.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets whether it has a depth buffer, for a [`DepthMode`](crate::DepthMode).
    /// The default is false.
    pub fn depth_buffer(mut self, has_one: bool) -> Self {
        self.target.depth = has_one.then_some(wgpu::TextureFormat::Depth32Float);
        self
    }

    /// Sets whether each pixel has four samples, which smooths the edges of [meshes](crate::Mesh).
    /// The default is false.
    pub fn multisampled(mut self, multisampled: bool) -> Self {
        self.target.samples = if multisampled { 4 } else { 1 };
        self
    }

    /// Sleeps between frames until there is input,
    /// [`Renderer::next_frame`](crate::Renderer::next_frame) says that an animation
    /// has moved on, or the game calls [`Tick::request_frame`] or [`Waker::wake`].
    pub fn on_demand(self, on_demand: bool) -> Self {
        Self { on_demand, ..self }
    }

    /// Makes a key show the [debug overlay](crate::debug::Overlay), then its bounds too, then neither.
    #[cfg(feature = "text")]
    pub fn debug_key(self, key: winit::keyboard::KeyCode) -> Self {
        Self { debug_key: Some(key), ..self }
    }

    /// Changes anything else that winit offers, such as the icon or full screen.
    pub fn attributes(self, change: impl FnOnce(WindowAttributes) -> WindowAttributes) -> Self {
        Self { attributes: change(self.attributes), ..self }
    }

    /// Advances the scene's clock, calls `update` and draws, until the window is closed.
    ///
    /// Call it on the main thread, once in a process. It fails if there is no display or adapter,
    /// and with the first error from `update` or from drawing.
    ///
    /// In a browser it never returns: the page goes on, and what `update` borrows stays alive. An
    /// error stops the game, and reaches the console and the page's `error` listeners.
    pub fn run(
        self,
        scene: &mut Scene,
        mut update: impl FnMut(&mut Scene, &mut Tick) -> Result<()>,
    ) -> Result<()> {
        event_loop::run(self, scene, &mut update)
    }

    /// Like [`run`](Self::run) with no display and no input: draws `frames` frames, at least one,
    /// 1/60 s apart at scale factor 1. Returns the last one and its statistics.
    #[cfg(any(not(target_arch = "wasm32"), feature = "jspi"))]
    pub fn capture(
        mut self,
        scene: &mut Scene,
        frames: u32,
        mut update: impl FnMut(&mut Scene, &mut Tick) -> Result<()>,
    ) -> Result<(crate::Pixels, crate::Stats)> {
        use crate::{Gpu, Offscreen, Renderer, UVec2};

        let gpu = Gpu::headless()?;
        let size = self.attributes.inner_size.unwrap_or(Self::DEFAULT_SIZE.into()).to_physical(1.0);
        let size = UVec2::new(size.width, size.height);
        let mut offscreen = Offscreen::new(&gpu, size, self.target)?;
        let (mut renderer, input, mut views) = (Renderer::new(&gpu), Input::default(), Vec::new());
        for frame in 0..frames.max(1) {
            let mut tick = Tick::new(size, &input, &mut renderer, &mut self.clear, &mut views);
            tick.dt = if frame == 0 { Duration::ZERO } else { Self::STEP };
            tick.new_renderer = frame == 0;
            scene.advance(tick.dt);
            let wishes = tick.run(scene, &mut update)?;
            offscreen.clear = self.clear;
            offscreen.draw(&mut renderer, scene, &views)?;
            if wishes.exit {
                break;
            }
        }
        Ok((offscreen.read()?, renderer.stats().clone()))
    }
}
