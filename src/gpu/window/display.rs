//! A window's surface, device and renderer: all that is made anew when the device is lost.

use std::sync::{Arc, OnceLock};

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;

use super::Waker;
use crate::gpu::device::begin_pass;
use crate::{Color, Error, Gpu, Renderer, Result, Scene, Target, View};

pub(super) struct Display {
    pub renderer: Renderer,
    /// Whether the game has yet to see this renderer.
    pub new: bool,
    #[cfg(feature = "text")]
    pub overlay: Option<crate::debug::Overlay>,
    window: Arc<winit::window::Window>,
    instance: wgpu::Instance,
    /// `None` once it is lost.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    faults: Arc<Faults>,
}

/// What wgpu's callbacks report. Its errors would otherwise panic, even those that a loss causes.
#[derive(Default)]
struct Faults {
    lost: OnceLock<String>,
    error: OnceLock<String>,
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::Gpu(error.to_string())
}

impl Display {
    pub fn open(
        window: &Arc<winit::window::Window>,
        handle: OwnedDisplayHandle,
        vsync: bool,
        waker: Waker,
    ) -> Result<Self> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(handle));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).map_err(failed)?;
        let adapter = pollster::block_on(Gpu::adapter(&instance, Some(&surface)))?;
        let gpu = pollster::block_on(Gpu::open(&adapter))?;

        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or_else(|| failed("the adapter cannot draw to this window"))?;
        let formats = surface.get_capabilities(&adapter).formats;
        let encoded = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        config.format =
            formats.into_iter().find(|own| encoded.contains(own)).unwrap_or(config.format);
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };

        let faults = Arc::new(Faults::default());
        let (on_loss, on_error) = (faults.clone(), faults.clone());
        gpu.device.set_device_lost_callback(move |_, message| {
            on_loss.lost.get_or_init(|| message);
            waker.wake();
        });
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.error.get_or_init(|| error.to_string());
        }));
        let (renderer, window, surface) = (Renderer::new(&gpu), window.clone(), Some(surface));
        Ok(Self {
            renderer,
            new: true,
            #[cfg(feature = "text")]
            overlay: None,
            window,
            instance,
            surface,
            config,
            configured: false,
            faults,
        })
    }

    /// The size to draw at, unless there is nothing to draw to.
    pub fn size(&self) -> Option<UVec2> {
        let size = self.window.inner_size();
        let size = UVec2::new(size.width, size.height);
        let limit = UVec2::splat(self.renderer.gpu().max_texture_side());
        (size.min_element() > 0).then(|| size.min(limit))
    }

    /// From no overlay to statistics, to bounds as well, and back.
    #[cfg(feature = "text")]
    pub fn cycle_overlay(&mut self) -> Result<()> {
        match &mut self.overlay {
            None => self.overlay = Some(crate::debug::Overlay::new()?),
            Some(overlay) if !overlay.bounds => overlay.bounds = true,
            Some(_) => self.overlay = None,
        }
        Ok(())
    }

    /// Why the device was lost, if it was.
    pub fn loss(&self) -> Option<&str> {
        self.faults.lost.get().map(String::as_str)
    }

    /// Returns whether the frame was shown. A loss of the device is no error.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        views: &[View],
        size: UVec2,
        clear: Color,
    ) -> Result<bool> {
        let drawn = self.try_draw(scene, views, size, clear);
        let drawn = self.faults.error.get().map_or(drawn, |error| Err(failed(error)));
        if drawn.is_err() {
            // wgpu reports some losses only once the queue is empty.
            self.renderer.gpu().wait().ok();
        }
        if self.loss().is_some() { Ok(false) } else { drawn }
    }

    fn try_draw(
        &mut self,
        scene: &mut Scene,
        views: &[View],
        size: UVec2,
        clear: Color,
    ) -> Result<bool> {
        // The second try follows a repair of the surface.
        let Some(output) =
            self.acquire(size)?.map_or_else(|| self.acquire(size), |own| Ok(Some(own)))?
        else {
            return Ok(false);
        };
        let (Gpu { device, queue }, target) =
            (self.renderer.gpu().clone(), Target::new(self.config.format));
        let view = output.texture.create_view(&Default::default());
        let load = wgpu::LoadOp::Clear(target.clear_color(clear));
        let mut encoder = device.create_command_encoder(&Default::default());
        let frame = self.renderer.prepare(&mut encoder, scene, target, views)?;
        frame.render(&mut begin_pass(&mut encoder, "tilestage.window", &view, None, load, None));
        #[cfg(feature = "text")]
        if let Some(overlay) = &mut self.overlay {
            overlay.draw(&self.renderer, scene, views, &mut encoder, &view, target.format)?;
        }
        queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        queue.present(output);
        Ok(true)
    }

    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(self.instance.create_surface(self.window.clone()).map_err(failed)?),
        };
        if !self.configured || (self.config.width, self.config.height) != size.into() {
            (self.config.width, self.config.height) = size.into();
            surface.configure(&self.renderer.gpu().device, &self.config);
            // wgpu panics when a surface that failed to configure is asked for a texture.
            if let Some(fault) = self.faults.error.get().or(self.faults.lost.get()) {
                return Err(failed(fault));
            }
            self.configured = true;
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(output) => return Ok(Some(output)),
            CurrentSurfaceTexture::Suboptimal(output) => {
                self.configured = false;
                return Ok(Some(output));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.configured = false,
            CurrentSurfaceTexture::Lost => (self.surface, self.configured) = (None, false),
            CurrentSurfaceTexture::Validation => return Err(failed("the surface gave no texture")),
        }
        Ok(None)
    }
}
