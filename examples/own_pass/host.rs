//! The usual start of a wgpu program: a winit window, a device and a surface. tilestage has no part
//! in it, but for saving a picture.

use std::sync::Arc;

use tilestage::winit::application::ApplicationHandler;
use tilestage::winit::dpi::LogicalSize;
use tilestage::winit::event::WindowEvent;
use tilestage::winit::event_loop::{ActiveEventLoop, EventLoop};
use tilestage::winit::window::{Window, WindowId};
use tilestage::{Gpu, Offscreen, Target};
use wgpu::{CurrentSurfaceTexture, TextureFormat};

use crate::common::{Arguments, Outcome};

const SIZE: (u32, u32) = (1280, 720);

pub trait Program: Sized {
    const TITLE: &str;
    /// Whether it wants an `*Srgb` target, which blends in linear light.
    const SRGB: bool;

    fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TextureFormat) -> Outcome<Self>;

    fn event(&mut self, window: &Window, event: &WindowEvent);

    /// Draws a frame and submits it. There is no window when it is saved to a file.
    fn draw(&mut self, output: &wgpu::Texture, window: Option<&Window>) -> Outcome;
}

/// Runs a program in a window, or saves its fifth frame if there is a `--png`.
pub fn run<P: Program>() -> Outcome {
    let Arguments { png, frames, .. } = Arguments::parse()?;
    let Some(path) = png else {
        let mut host = Host::<P> { running: None, outcome: Ok(()) };
        let advice = |error| format!("cannot open a window; try --png PATH ({error})");
        EventLoop::new().map_err(advice)?.run_app(&mut host)?;
        return host.outcome;
    };
    let gpu = Gpu::headless()?;
    let format = if P::SRGB { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let output = Offscreen::new(&gpu, SIZE, Target::new(format))?;
    let mut program = P::new(&gpu.device, &gpu.queue, format)?;
    (0..frames.unwrap_or(5)).try_for_each(|_| program.draw(output.texture(), None))?;
    output.read()?.save_png(&path)?;
    println!("saved {}", path.display());
    Ok(())
}

struct Host<P> {
    running: Option<Running<P>>,
    outcome: Outcome,
}

struct Running<P> {
    program: P,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
}

impl<P: Program> Running<P> {
    fn open(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let attributes = Window::default_attributes().with_title(P::TITLE);
        let attributes = attributes.with_inner_size(LogicalSize::<u32>::from(SIZE));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("an unusable surface")?;
        let mut formats = surface.get_capabilities(&adapter).formats.into_iter();
        let suits = |format: &TextureFormat| {
            format.is_srgb() == P::SRGB && format.add_srgb_suffix().is_srgb()
        };
        config.format = formats.find(suits).unwrap_or(config.format);
        let program = P::new(&device, &queue, config.format)?;
        Ok(Self { program, surface, config, device, queue, window })
    }

    fn redraw(&mut self) -> Outcome {
        let size: (u32, u32) = self.window.inner_size().into();
        if size.0 == 0 || size.1 == 0 {
            return Ok(());
        }
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(output) | CurrentSurfaceTexture::Suboptimal(output) => {
                self.program.draw(&output.texture, Some(&self.window))?;
                self.queue.present(output);
            }
            CurrentSurfaceTexture::Outdated => self.surface.configure(&self.device, &self.config),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err("the surface is lost")?
            }
        }
        self.window.request_redraw();
        Ok(())
    }
}

impl<P: Program> ApplicationHandler for Host<P> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.running.is_none() {
            self.outcome = Running::open(event_loop).map(|running| self.running = Some(running));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = self.running.as_mut().filter(|_| self.outcome.is_ok()) else { return };
        running.program.event(&running.window, &event);
        match event {
            WindowEvent::RedrawRequested => self.outcome = running.redraw(),
            WindowEvent::Resized(_) => running.window.request_redraw(),
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    // A surface must not outlive the connection to its display.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
