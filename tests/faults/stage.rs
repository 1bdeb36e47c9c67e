//! A scene with a renderer of its own, on a device with chosen limits.

use tilestage::wgpu::{self, Limits};
use tilestage::{
    Assets, Gpu, Handle, Image, Node, NodeKind, Offscreen, Pixels, Preset, Renderer, Result, Scene,
    Stats, Target, View,
};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const PAGE_BYTES: u64 = 2048 * 2048 * 4;

/// A device that validates every call and draws nothing.
pub fn idle_device(required_limits: Limits) -> Gpu {
    let (device, queue) =
        wgpu::Device::noop(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
    Gpu::new(device, queue)
}

pub fn webgl2() -> Limits {
    Limits::downlevel_webgl2_defaults()
}

/// An opaque picture in which near texels, and the same texel of another seed, differ.
pub fn pattern(width: u32, height: u32, seed: u8) -> Pixels {
    Pixels::from_fn(width, height, |x, y| [(x * 7) as u8, (y * 11) as u8, seed, 255])
}

pub struct Stage {
    pub assets: Assets,
    pub scene: Scene,
    pub view: View,
    pub renderer: Renderer,
    pub offscreen: Offscreen,
}

impl Stage {
    pub fn on(gpu: &Gpu, size: (u32, u32)) -> Self {
        Self::with(Preset::default(), gpu, size)
    }

    pub fn idle() -> Self {
        Self::on(&idle_device(Limits::default()), (256, 256))
    }

    pub fn with(preset: Preset, gpu: &Gpu, size: (u32, u32)) -> Self {
        let assets = Assets::with_preset(preset);
        let scene = Scene::new(&assets);
        Self {
            view: View::of(scene.root(), size),
            renderer: Renderer::new(gpu),
            offscreen: Offscreen::new(gpu, size, Target::default()).unwrap(),
            assets,
            scene,
        }
    }

    /// Goes on with a new renderer, as after device loss.
    pub fn move_to(&mut self, gpu: &Gpu) {
        self.renderer = Renderer::new(gpu);
        self.offscreen = Offscreen::new(gpu, self.offscreen.size(), Target::default()).unwrap();
    }

    pub fn image(&self, pixels: Pixels) -> Image {
        self.assets.add_image(pixels).unwrap()
    }

    pub fn solid(&self, width: u32, height: u32, rgba: [u8; 4]) -> Image {
        self.image(Pixels::new(width, height, rgba.repeat((width * height) as usize)).unwrap())
    }

    #[track_caller]
    pub fn add<T: NodeKind>(&mut self, node: Node<T>) -> Handle<T> {
        self.scene.add(self.scene.root(), node).unwrap()
    }

    pub fn try_draw(&mut self) -> Result<&Stats> {
        self.offscreen.draw(&mut self.renderer, &mut self.scene, &[self.view])?;
        // As a window would, so that uploads do not queue up.
        self.renderer.gpu().wait()?;
        Ok(self.renderer.stats())
    }

    #[track_caller]
    pub fn draw(&mut self) -> &Stats {
        self.try_draw().unwrap()
    }

    /// Draws until all that is no longer needed has been given back, and returns the bytes left.
    #[track_caller]
    pub fn settle(&mut self) -> u64 {
        (0..300).fold(0, |_, _| self.draw().gpu_bytes)
    }

    #[track_caller]
    pub fn picture(&mut self) -> Pixels {
        self.draw();
        self.offscreen.read().unwrap()
    }
}
