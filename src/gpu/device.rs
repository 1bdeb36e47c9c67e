//! The device, and short ways to describe its textures and passes.

use std::sync::mpsc;
use std::task::{Context, Poll, Waker};

use glam::UVec2;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use pollster::block_on;
use wgpu::TextureFormat;

use super::Target;

#[cfg(all(target_arch = "wasm32", feature = "jspi"))]
pub(super) use crate::browser::block_on;
use crate::{Error, Result};

pub(crate) const NO_ADAPTER: &str = if cfg!(target_arch = "wasm32") {
    "this browser offers neither WebGPU nor WebGL2"
} else {
    "install a graphics driver, or Mesa's software Vulkan"
};

/// A device and its queue: the game's own, or one opened here.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The device. Any limits will do, down to WebGL2's, and no feature is needed.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Wraps the game's own device.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { device, queue }
    }

    /// Opens the fastest adapter, with no window. wgpu's variables, such as `WGPU_BACKEND`, apply.
    ///
    /// In a browser, await [`headless_adapter`](Self::headless_adapter) and [`open`](Self::open).
    #[cfg(any(not(target_arch = "wasm32"), feature = "jspi"))]
    pub fn headless() -> Result<Self> {
        block_on(async { Self::open(&Self::headless_adapter().await?).await })
    }

    /// Finds the fastest adapter, with no window. In a browser that is WebGPU, or else WebGL2.
    pub async fn headless_adapter() -> Result<wgpu::Adapter> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        // WebGL has no context without a canvas.
        #[cfg(target_arch = "wasm32")]
        let surface = web_sys::OffscreenCanvas::new(1, 1).ok().and_then(|canvas| {
            instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas)).ok()
        });
        #[cfg(not(target_arch = "wasm32"))]
        let surface = None;
        Self::adapter(&instance, surface.as_ref()).await
    }

    /// Finds the fastest adapter that can draw to `surface`.
    pub async fn adapter(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<wgpu::Adapter> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await;
        adapter.map_err(|error| Error::Gpu(format!("no adapter; {NO_ADAPTER} ({error})")))
    }

    /// Opens an adapter with all of its limits.
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("tilestage"),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| Error::Gpu(error.to_string()))?;
        Ok(Self { device, queue })
    }

    /// Blocks until all submitted work is done. In a browser, await [`finished`](Self::finished).
    #[cfg(any(not(target_arch = "wasm32"), feature = "jspi"))]
    pub fn wait(&self) -> Result<()> {
        block_on(self.finished())
    }

    /// Waits until all submitted work is done. Outside a browser, it blocks when it is polled.
    pub async fn finished(&self) -> Result<()> {
        let (done, answer) = mpsc::channel();
        self.queue.on_submitted_work_done(move || done.send(()).unwrap_or_default());
        self.receive(answer).await
    }

    /// Keeps the device going until one of its callbacks has answered.
    pub(super) async fn receive<T>(&self, answer: mpsc::Receiver<T>) -> Result<T> {
        let failed = |error: &dyn std::error::Error| Error::Gpu(error.to_string());
        #[cfg(target_arch = "wasm32")]
        loop {
            self.device.poll(wgpu::PollType::Poll).map_err(|error| failed(&error))?;
            match answer.try_recv() {
                // The GPU's progress shows only between the browser's tasks.
                Err(mpsc::TryRecvError::Empty) => crate::browser::sleep(0).await,
                answered => return answered.map_err(|error| failed(&error)),
            }
        }
        #[cfg(not(target_arch = "wasm32"))]
        {
            self.device
                .poll(wgpu::PollType::wait_indefinitely())
                .map_err(|error| failed(&error))?;
            // A poll on another thread may be the one that runs the callback.
            answer.recv().map_err(|error| failed(&error))
        }
    }

    /// The longest side that a texture can have.
    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Turns what wgpu would panic on into an error. WebGPU reports too late for that, so there
    /// the error goes to the device's handler.
    pub(super) fn validated<T>(&self, make: impl FnOnce(&wgpu::Device) -> T) -> Result<T> {
        if self.reports_late() {
            return Ok(make(&self.device));
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let made = make(&self.device);
        match std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => Err(Error::Unsupported(error.to_string())),
            _ => Ok(made),
        }
    }

    /// On WebGPU, finds beforehand what [`validated`](Self::validated) finds elsewhere.
    pub(super) fn check_target(&self, Target { format, samples, depth }: Target) -> Result<()> {
        let suits = |format: TextureFormat| {
            let allowed = format.guaranteed_format_features(self.device.features());
            allowed.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
                && allowed.flags.sample_count_supported(samples)
        };
        let is_sound = suits(format)
            && format.has_color_aspect()
            && depth.is_none_or(|depth| suits(depth) && depth.has_depth_aspect());
        if is_sound || !self.reports_late() {
            return Ok(());
        }
        Err(Error::Unsupported(format!(
            "WebGPU cannot draw to {format:?} with {samples} samples and the depth {depth:?}"
        )))
    }

    /// The same, for a target that is blended to.
    pub(super) fn check_blending(&self, target: Target) -> Result<()> {
        let flags = target.format.guaranteed_format_features(self.device.features()).flags;
        if !flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE) && self.reports_late() {
            return Err(Error::Unsupported(format!("WebGPU cannot blend to {:?}", target.format)));
        }
        self.check_target(target)
    }

    /// The same, for a texture that is sampled with a filter.
    pub(super) fn check_sampled(&self, texture: &wgpu::Texture) -> Result<()> {
        let filters = wgpu::TextureSampleType::Float { filterable: true };
        let is_sound = texture.format().sample_type(None, Some(self.device.features()))
            == Some(filters)
            && texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
            && texture.dimension() == wgpu::TextureDimension::D2
            && (texture.sample_count(), texture.depth_or_array_layers()) == (1, 1);
        if is_sound || !self.reports_late() {
            return Ok(());
        }
        Err(Error::Unsupported(
            "it is not a plain 2D texture that can be bound and filtered".into(),
        ))
    }

    fn reports_late(&self) -> bool {
        cfg!(target_arch = "wasm32")
            && self.device.adapter_info().backend == wgpu::Backend::BrowserWebGpu
    }
}

/// A 2D texture with one level, one layer and one sample.
pub(super) fn texture_descriptor(
    label: &'static str,
    size: UVec2,
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(super) fn texture_bytes(texture: &wgpu::Texture) -> u64 {
    let level = |level: u32| {
        let size = texture.size().mip_level_size(level, wgpu::TextureDimension::D2);
        u64::from(size.width) * u64::from(size.height) * u64::from(size.depth_or_array_layers)
    };
    (0..texture.mip_level_count()).map(level).sum::<u64>()
        * u64::from(texture.format().block_copy_size(None).unwrap_or(4))
}

/// Starts a pass with one colour attachment, and a depth buffer that is cleared to a value.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    view: &wgpu::TextureView,
    resolve_target: Option<&wgpu::TextureView>,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<(&wgpu::TextureView, f32)>,
) -> wgpu::RenderPass<'a> {
    let store =
        if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: wgpu::Operations { load, store },
        })],
        depth_stencil_attachment: depth.map(|(view, farthest)| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(farthest),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    })
}

pub(crate) fn texture_size(texture: &wgpu::Texture) -> UVec2 {
    UVec2::new(texture.width(), texture.height())
}
