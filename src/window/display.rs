//! A window's surface, device and renderer: all that is made anew when the device is lost.

use std::sync::{Arc, OnceLock};

use glam::UVec2;
use wgpu::TextureFormat;
use winit::event_loop::OwnedDisplayHandle;

use super::Waker;
use super::swap_chain::{Port, SwapChain};
use crate::gpu::attachments::Attachments;
use crate::gpu::device::{NO_ADAPTER, texture_size};
use crate::{Color, Error, Gpu, Renderer, Result, Scene, Target, View};

pub(super) struct Display {
    pub renderer: Renderer,
    /// Whether the game has yet to see this renderer.
    pub new: bool,
    #[cfg(feature = "text")]
    pub overlay: Option<crate::debug::Overlay>,
    target: Target,
    attachments: Option<Attachments>,
    port: WindowPort,
    swap_chain: SwapChain<WindowPort>,
    #[cfg(target_arch = "wasm32")]
    webgl: Option<web_sys::WebGl2RenderingContext>,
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

struct WindowPort {
    window: Arc<winit::window::Window>,
    instance: wgpu::Instance,
    device: wgpu::Device,
    config: wgpu::SurfaceConfiguration,
    faults: Arc<Faults>,
}

impl Port for WindowPort {
    type Surface = wgpu::Surface<'static>;

    fn create(&self) -> Result<Self::Surface> {
        self.instance.create_surface(self.window.clone()).map_err(failed)
    }

    fn configure(&self, surface: &Self::Surface, size: UVec2) -> Result<()> {
        let (width, height) = size.into();
        let config = wgpu::SurfaceConfiguration { width, height, ..self.config.clone() };
        surface.configure(&self.device, &config);
        self.faults.error.get().or(self.faults.lost.get()).map_or(Ok(()), |it| Err(failed(it)))
    }

    fn texture(&self, surface: &Self::Surface) -> wgpu::CurrentSurfaceTexture {
        surface.get_current_texture()
    }
}

impl Display {
    pub async fn open(
        window: Arc<winit::window::Window>,
        handle: OwnedDisplayHandle,
        vsync: bool,
        target: Target,
        waker: Waker,
    ) -> Result<Self> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(handle));
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance
            .create_surface(window.clone())
            .map_err(|error| failed(format!("no surface; {NO_ADAPTER} ({error})")))?;

        let faults = Arc::new(Faults::default());
        let (on_loss, on_error) = (faults.clone(), faults.clone());
        let lose = move |cause| {
            on_loss.lost.get_or_init(|| cause);
            waker.wake();
        };
        #[cfg(target_arch = "wasm32")]
        let webgl = super::canvas::live_webgl(&window, lose.clone()).await;
        let adapter = Gpu::adapter(&instance, Some(&surface)).await?;
        let gpu = Gpu::open(&adapter).await?;
        gpu.device.set_device_lost_callback(move |_, cause| lose(cause));
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.error.get_or_init(|| error.to_string());
        }));

        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or_else(|| failed("the adapter cannot draw to this window"))?;
        let formats = surface.get_capabilities(&adapter).formats;
        let encoded = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        config.format =
            formats.into_iter().find(|own| encoded.contains(own)).unwrap_or(config.format);
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        Ok(Self {
            renderer: Renderer::new(&gpu),
            new: true,
            #[cfg(feature = "text")]
            overlay: None,
            target: Target { format: config.format, ..target },
            attachments: None,
            port: WindowPort { window, instance, device: gpu.device, config, faults },
            swap_chain: SwapChain::new(surface),
            #[cfg(target_arch = "wasm32")]
            webgl,
        })
    }

    /// The size to draw at, unless there is nothing to draw to.
    pub fn size(&self) -> Option<UVec2> {
        let size = self.port.window.inner_size();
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
        // The event comes a little after the loss.
        #[cfg(target_arch = "wasm32")]
        if self.webgl.as_ref().is_some_and(|context| context.is_context_lost()) {
            return Some(super::canvas::CONTEXT_LOST);
        }
        self.port.faults.lost.get().map(String::as_str)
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
        // On WebGPU, the renderer meets a loss before the callback is told of it.
        let lost = || crate::gpu::allocation::lost().to_string();
        if drawn.as_ref().is_err_and(|error| error.to_string() == lost()) {
            self.port.faults.lost.get_or_init(lost);
        }
        let drawn = self.port.faults.error.get().map_or(drawn, |error| Err(failed(error)));
        if drawn.is_err() {
            // wgpu reports some losses only once the queue is empty.
            self.port.device.poll(wgpu::PollType::wait_indefinitely()).ok();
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
        let Some(output) = self.swap_chain.acquire(&self.port, size)? else { return Ok(false) };
        let (Gpu { device, queue }, target) = (self.renderer.gpu().clone(), self.target);
        let view = output.texture.create_view(&Default::default());
        let size = texture_size(&output.texture);
        self.attachments.take_if(|old| old.size != size);
        let attachments =
            self.attachments.get_or_insert_with(|| Attachments::new(&device, size, target));
        let mut encoder = device.create_command_encoder(&Default::default());
        let frame = self.renderer.prepare_alone(&mut encoder, scene, target, views, clear)?;
        frame.render(&mut attachments.begin_pass(&mut encoder, &view, clear, views));
        #[cfg(feature = "text")]
        if let Some(overlay) = &mut self.overlay {
            overlay.draw(&self.renderer, scene, views, &mut encoder, &view, target.format)?;
        }
        queue.submit([encoder.finish()]);
        self.port.window.pre_present_notify();
        queue.present(output);
        Ok(true)
    }
}
