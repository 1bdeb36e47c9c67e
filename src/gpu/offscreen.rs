//! A target with no window, and reading its picture back.

use glam::{UVec2, Vec4};
use wgpu::{TextureFormat, TextureUsages};

use super::attachments::Attachments;
use super::device::{texture_descriptor, texture_size};
use super::texels::Encoding;
use super::{Gpu, Renderer, Target};
use crate::error::check;
use crate::{Color, Error, Pixels, Result, Scene, View};

/// A texture to draw to, for screenshots, tests and tools.
///
/// ```no_run
/// use tilestage::{Assets, Gpu, Offscreen, Renderer, Scene, Target, View};
///
/// let gpu = Gpu::headless()?;
/// let mut renderer = Renderer::new(&gpu);
/// let mut scene = Scene::new(&Assets::new());
/// let offscreen = Offscreen::new(&gpu, (640, 360), Target::default())?;
/// let view = View::of(scene.root(), offscreen.size());
/// offscreen.draw(&mut renderer, &mut scene, &[view])?;
/// assert_eq!(offscreen.read()?.get(0, 0), Some([0; 4]));
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Debug)]
pub struct Offscreen {
    /// What each frame starts from. The default is transparent.
    pub clear: Color,
    gpu: Gpu,
    target: Target,
    view: wgpu::TextureView,
    attachments: Attachments,
}

impl Offscreen {
    /// A target of `size` physical pixels. Fails if that is zero, or the device cannot make it.
    pub fn new(gpu: &Gpu, size: impl Into<UVec2>, target: Target) -> Result<Self> {
        let size = size.into();
        check::positive("a target's size", &size.as_vec2().to_array())?;
        check::limit(
            "a target's longer side, on this device,",
            size.max_element().into(),
            gpu.max_texture_side().into(),
        )?;
        gpu.check_target(target)?;
        gpu.validated(|device| {
            let usage = TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::TEXTURE_BINDING;
            let descriptor = texture_descriptor("tilestage.offscreen", size, target.format, usage);
            let view = device.create_texture(&descriptor).create_view(&Default::default());
            let attachments = Attachments::new(device, size, target);
            Self { clear: Color::TRANSPARENT, gpu: gpu.clone(), target, view, attachments }
        })
    }

    /// The same, with another [`clear`](Self::clear) colour.
    pub fn with_clear(self, clear: Color) -> Self {
        Self { clear, ..self }
    }

    /// Its size in physical pixels.
    pub fn size(&self) -> UVec2 {
        texture_size(self.texture())
    }

    /// Its kind, to [prepare](Renderer::prepare) a frame with.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The texture that holds the picture, premultiplied. It can be [bound](Renderer::bind_texture).
    pub fn texture(&self) -> &wgpu::Texture {
        self.view.texture()
    }

    /// Clears it, draws the views in order, and submits the work without waiting for it.
    ///
    /// Fails as [`Renderer::prepare`] does, or if a view shows this very texture.
    pub fn draw(&self, renderer: &mut Renderer, scene: &mut Scene, views: &[View]) -> Result<()> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let frame = renderer.prepare_alone(&mut encoder, scene, self.target, views, self.clear)?;
        if frame.commands.sampled.contains(self.texture()) {
            return Err(Error::Feedback);
        }
        frame.render(&mut self.attachments.begin_pass(&mut encoder, &self.view, self.clear, views));
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Starts a pass that clears it, for drawing with an encoder of your own. Depth is cleared to 1.
    pub fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        self.attachments.begin_pass(encoder, &self.view, self.clear, &[])
    }

    /// Waits for the GPU and returns the picture, as sRGB with straight alpha.
    ///
    /// Fails unless the format is 8-bit RGBA or BGRA, `Rgb10a2Unorm` or `Rgba16Float`. In a
    /// browser, await [`read_async`](Self::read_async).
    #[cfg(any(not(target_arch = "wasm32"), feature = "jspi"))]
    pub fn read(&self) -> Result<Pixels> {
        super::device::block_on(self.read_async())
    }

    /// Like [`read`](Self::read), on every platform. Outside a browser, it blocks when it is polled.
    pub async fn read_async(&self) -> Result<Pixels> {
        let encoding = Encoding { linear: self.target.blends_linear() };
        let from_bytes = move |bytes: [u8; 4]| {
            if bytes[3] == 255 { bytes } else { encoding.straighten(encoding.load(bytes)) }
        };
        match self.target.format.remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm => self.read_with(from_bytes).await,
            #[cfg(target_arch = "wasm32")]
            TextureFormat::Bgra8Unorm => self.as_rgba()?.read_with(from_bytes).await,
            #[cfg(not(target_arch = "wasm32"))]
            TextureFormat::Bgra8Unorm => {
                self.read_with(|[b, g, r, a]| from_bytes([r, g, b, a])).await
            }
            TextureFormat::Rgb10a2Unorm => {
                self.read_with(|bytes| {
                    let fields = (glam::UVec4::splat(u32::from_le_bytes(bytes))
                        >> glam::uvec4(0, 10, 20, 30))
                        & 1023;
                    encoding.straighten(fields.as_vec4() / Vec4::new(1023.0, 1023.0, 1023.0, 3.0))
                })
                .await
            }
            TextureFormat::Rgba16Float => {
                self.read_with(|bytes: [u8; 8]| {
                    let halves: [u16; 4] = bytemuck::cast(bytes);
                    encoding
                        .straighten(halves.map(|bits| half::f16::from_bits(bits).to_f32()).into())
                })
                .await
            }
            format => Err(Error::Unsupported(format!("{format:?} cannot be read back"))),
        }
    }

    /// WebGL2 draws to BGRA, but cannot read it.
    #[cfg(target_arch = "wasm32")]
    fn as_rgba(&self) -> Result<Self> {
        let (Gpu { device, queue }, format) = (&self.gpu, TextureFormat::Rgba8Unorm);
        let format = if self.target.format.is_srgb() { format.add_srgb_suffix() } else { format };
        let copy = Self::new(&self.gpu, self.size(), Target::new(format))?;
        let mut encoder = device.create_command_encoder(&Default::default());
        wgpu::util::TextureBlitter::new(device, format).copy(
            device,
            &mut encoder,
            &self.view,
            &copy.view,
        );
        queue.submit([encoder.finish()]);
        Ok(copy)
    }

    async fn read_with<const N: usize>(
        &self,
        convert: impl Fn([u8; N]) -> [u8; 4],
    ) -> Result<Pixels> {
        self.gpu.check_not_lost()?;
        let (size, Gpu { device, queue }) = (self.size(), &self.gpu);
        let stride = (size.x * N as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        // In strips, so that the buffer is within any device's limit.
        let strip = ((32 << 20) / stride).clamp(1, size.y);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("tilestage.read"),
            size: u64::from(stride * strip),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut texels = Vec::with_capacity(size.x as usize * size.y as usize);
        for y in (0..size.y).step_by(strip as usize) {
            let (rows, mut encoder) =
                (strip.min(size.y - y), device.create_command_encoder(&Default::default()));
            let from = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y, z: 0 },
                ..self.texture().as_image_copy()
            };
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            encoder.copy_texture_to_buffer(
                from,
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                super::device::extent(size.with_y(rows)),
            );
            queue.submit([encoder.finish()]);
            let (done, mapped) = std::sync::mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(done.send(result)));
            self.gpu.receive(mapped).await?.map_err(|error| Error::Gpu(error.to_string()))?;
            let bytes =
                buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
            for row in bytes.chunks(stride as usize).take(rows as usize) {
                texels.extend(
                    row.as_chunks().0[..size.x as usize].iter().map(|&texel| convert(texel)),
                );
            }
            drop(bytes);
            buffer.unmap();
        }
        Pixels::new(size.x, size.y, texels.into_flattened())
    }
}
