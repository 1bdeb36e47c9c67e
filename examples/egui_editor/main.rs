//! A map editor in egui: the scene in a panel, a tree of its nodes, their properties, and tile painting.
//!
//! tilestage draws straight into egui's pass, through a paint callback for each view.

mod canvas;
#[path = "../common/mod.rs"]
mod common;
mod editor;
#[path = "../own_pass/host.rs"]
mod host;
mod inspector;
mod palette;
mod views;

use common::Outcome;
use editor::Editor;
use tilestage::winit::{event::WindowEvent, window::Window};
use tilestage::{Gpu, Renderer, Target, uvec2};
use views::Views;

fn main() -> Outcome {
    host::run::<App>()
}

struct App {
    gpu: Gpu,
    context: egui::Context,
    input: Option<egui_winit::State>,
    /// Its callback resources hold tilestage's renderer, where a paint callback can reach it.
    painter: egui_wgpu::Renderer,
    editor: Editor,
}

impl App {
    fn input(&mut self, window: &Window) -> &mut egui_winit::State {
        self.input.get_or_insert_with(|| {
            let (context, scale) = (self.context.clone(), window.scale_factor() as f32);
            egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), None, None)
        })
    }
}

impl host::Program for App {
    const TITLE: &str = "tilestage in egui";
    const SRGB: bool = false;

    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Outcome<Self> {
        let gpu = Gpu::new(device.clone(), queue.clone());
        let mut painter = egui_wgpu::Renderer::new(device, format, Default::default());
        painter.callback_resources.insert(Renderer::new(&gpu));
        Ok(Self { gpu, context: Default::default(), input: None, painter, editor: Editor::new()? })
    }

    fn event(&mut self, window: &Window, event: &WindowEvent) {
        // It draws every frame anyway, for the water.
        _ = self.input(window).on_window_event(window, event);
    }

    fn draw(&mut self, output: &wgpu::Texture, window: Option<&Window>) -> Outcome {
        let size = uvec2(output.width(), output.height());
        let input = match window {
            Some(window) => self.input(window).take_egui_input(window),
            None => egui::RawInput {
                screen_rect: Some([egui::Pos2::ZERO, size.as_vec2().to_array().into()].into()),
                ..Default::default()
            },
        };
        let Gpu { device, queue } = &self.gpu;
        let renderer: &mut Renderer = self.painter.callback_resources.get_mut().expect("inserted");

        // egui may run the closure more than once, and paints only the last run.
        let mut views = Views::new(size);
        let mut frame = self.context.run_ui(input, |ui| {
            views = Views::new(size);
            self.editor.show(ui, renderer, &mut views);
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let target = Target::new(output.format());
        let prepared = renderer.prepare(&mut encoder, &mut self.editor.scene, target, &views.all);
        self.editor.report(prepared.map(drop));

        for (id, deltas) in frame.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(device, queue, id, delta));
        }
        let pixels_per_point = frame.pixels_per_point;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point };
        let shapes = self.context.tessellate(frame.shapes, pixels_per_point);
        let extra = self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &output.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(extra.into_iter().chain([encoder.finish()]));

        frame.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
        if let Some(window) = window {
            self.input(window).handle_platform_output(window, frame.platform_output);
        }
        Ok(())
    }
}
