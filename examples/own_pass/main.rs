//! tilestage as a guest in a 3D program that has its own window, device, pass, depth buffer and MSAA.
//!
//! The program draws the stones. tilestage draws the ground, the trees and the people among them,
//! through the program's matrix and depth buffer, and a HUD over it all.
//!
//! Drag to turn the camera, and use the wheel to come closer.

mod blocks;
mod cast;
#[path = "../common/mod.rs"]
mod common;
mod host;
mod hud;

use std::time::{Duration, Instant};

use blocks::{Attachments, Blocks};
use common::Outcome;
use tilestage::glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use tilestage::glam::{EulerRot, Mat4, Quat, Vec3};
use tilestage::winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use tilestage::winit::window::Window;
use tilestage::{Assets, Color, Gpu, Preset, Renderer, Scene, Target, Vec2, View, uvec2, vec2};

const SKY: Color = Color::hex(0x8fc4e8);

fn main() -> Outcome {
    host::run::<Game>()
}

struct Game {
    blocks: Blocks,
    attachments: Option<Attachments>,
    camera: Orbit,
    last_frame: Instant,
    renderer: Renderer,
    scene: Scene,
    cast: cast::Cast,
    hud: hud::Hud,
}

impl host::Program for Game {
    const TITLE: &str = "tilestage in a pass of your own";
    const SRGB: bool = true;

    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Outcome<Self> {
        let mut scene = Scene::new(&Assets::with_preset(Preset::pixel_art()));
        Ok(Self {
            blocks: Blocks::new(device, format),
            attachments: None,
            camera: Orbit {
                angles: vec2(0.55, -0.42),
                distance: 19.0,
                cursor: None,
                is_held: false,
            },
            last_frame: Instant::now(),
            renderer: Renderer::new(&Gpu::new(device.clone(), queue.clone())),
            cast: cast::Cast::new(&mut scene)?,
            hud: hud::Hud::new(&mut scene)?,
            scene,
        })
    }

    fn event(&mut self, _: &Window, event: &WindowEvent) {
        self.camera.event(event);
    }

    fn draw(&mut self, output: &wgpu::Texture, window: Option<&Window>) -> Outcome {
        let Gpu { device, queue } = self.renderer.gpu().clone();
        let size = uvec2(output.width(), output.height());
        let clip_from_world = self.camera.clip_from_world(size.as_vec2());
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.scene.advance(if window.is_some() { elapsed } else { Duration::from_secs(1) / 60 });

        let scale_factor = window.map_or(1.0, Window::scale_factor);
        let hud = View::of(self.hud.root, size).with_scale_factor(scale_factor);
        self.hud.update(&mut self.scene, &hud, self.camera.angles.x, self.renderer.stats())?;

        // The zoom says how many pixels a unit is likely to cover, for the sharpness of text.
        let world = View::of(self.cast.root, size).projected(clip_from_world).zoomed(4.0);
        self.cast.update(&mut self.scene, self.camera.angles.x)?;

        // Before the pass: the uploads go into the encoder. The target describes the pass.
        let target =
            Target::new(output.format()).with_samples(blocks::SAMPLES).with_depth(blocks::DEPTH);
        let mut encoder = device.create_command_encoder(&Default::default());
        let frame = self.renderer.prepare(&mut encoder, &mut self.scene, target, &[world, hud])?;

        self.attachments.take_if(|attachments| !attachments.fit(output));
        let attachments = self.attachments.get_or_insert_with(|| Attachments::new(&device, output));
        let mut pass = attachments.begin_pass(&mut encoder, output, target.clear_color(SKY));
        self.blocks.draw(&queue, &mut pass, clip_from_world);
        frame.render(&mut pass);
        drop(pass);
        queue.submit([encoder.finish()]);
        Ok(())
    }
}

/// A camera that circles the middle of the ruin.
struct Orbit {
    /// Yaw and pitch.
    angles: Vec2,
    distance: f32,
    cursor: Option<Vec2>,
    is_held: bool,
}

impl Orbit {
    fn event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::MouseInput { state, .. } => self.is_held = state == ElementState::Pressed,
            WindowEvent::CursorMoved { position, .. } => {
                let cursor = vec2(position.x as f32, position.y as f32);
                if let Some(last) = self.cursor.replace(cursor).filter(|_| self.is_held) {
                    self.angles += (last - cursor) * 0.005;
                    self.angles.y = self.angles.y.clamp(-1.0, -0.05);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let steps = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 50.0,
                };
                self.distance = (self.distance * 0.92f32.powf(steps)).clamp(5.0, 40.0);
            }
            _ => {}
        }
    }

    fn clip_from_world(&self, size: Vec2) -> Mat4 {
        let (middle, turn) =
            (Vec3::Y * 0.6, Quat::from_euler(EulerRot::YXZ, self.angles.x, self.angles.y, 0.0));
        let eye = middle + turn * Vec3::Z * self.distance;
        perspective(0.7, size.x / size.y, 0.1, 100.0) * look_at_mat4(eye, middle, Vec3::Y)
    }
}
