//! A prepared frame: a list of commands, ready for the game's pass.

use std::ops::Range;

use glam::DAffine2;
use rustc_hash::FxHashMap;

use super::Target;
use super::calls::{Bindings, Call};
use crate::{NodeId, PixelRect, View};

/// What a [`CustomDraw`](crate::CustomDraw)'s callback is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawInfo {
    /// The node being drawn.
    pub node: NodeId,
    /// The view being drawn. The pass's viewport is already set to it.
    pub view: View,
    /// The pass's attachments.
    pub target: Target,
    /// From the node's space to physical pixels of the target, unsnapped.
    pub screen_from_local: DAffine2,
    /// The node's opacity, with that of its ancestors.
    pub opacity: f32,
}

/// The game's own draw code. It may set any pipeline, bindings and viewport.
pub(super) trait DrawCallback:
    Fn(&mut wgpu::RenderPass<'_>, &DrawInfo) + wgpu::WasmNotSendSync + 'static
{
}

impl<F: Fn(&mut wgpu::RenderPass<'_>, &DrawInfo) + wgpu::WasmNotSendSync + 'static> DrawCallback
    for F
{
}

pub(super) type Callbacks = FxHashMap<u64, Box<dyn DrawCallback>>;

pub(super) enum Command {
    Bundle(wgpu::RenderBundle),
    /// These of the frame's calls.
    Calls(Range<usize>),
    /// A picture with its top left at a pixel of the target, and the part of the target to fill.
    Composite(wgpu::RenderPipeline, wgpu::BindGroup, glam::IVec2, PixelRect),
    Callback(u64, Box<DrawInfo>),
}

/// The commands of one view.
#[derive(Clone, Default)]
pub(super) struct ViewCommands {
    pub viewport: PixelRect,
    pub view_offset: u32,
    pub list: Range<usize>,
}

/// The commands of a frame. The room is kept from one frame to the next.
#[derive(Default)]
pub(super) struct Commands {
    /// What each of the game's views draws in its pass.
    pub views: Vec<ViewCommands>,
    /// What is drawn to textures ahead of that pass, in order.
    pub pictures: Vec<(wgpu::TextureView, wgpu::LoadOp<wgpu::Color>, ViewCommands)>,
    pub list: Vec<Command>,
    pub calls: Vec<Call>,
    /// The textures of the game's own that its pass samples.
    pub sampled: Vec<wgpu::Texture>,
    /// The first command of the view being built.
    pub view_start: usize,
}

impl Commands {
    pub fn clear(&mut self, views: usize) {
        self.views.clear();
        self.views.resize(views, ViewCommands::default());
        self.pictures.clear();
        self.list.clear();
        self.calls.clear();
        self.sampled.clear();
    }

    pub fn push_call(&mut self, call: Call) {
        self.calls.push(call);
        let end = self.calls.len();
        match self.list[self.view_start..].last_mut() {
            Some(Command::Calls(calls)) => calls.end = end,
            _ => self.list.push(Command::Calls(end - 1..end)),
        }
    }
}

/// A frame whose uploads are in the encoder, and which is ready to be drawn.
///
/// Rendering sets the pass's viewport, pipeline, bind groups and index buffer, and leaves its
/// scissor as it is.
#[must_use = "a prepared frame draws nothing until it is rendered"]
pub struct PreparedFrame<'a> {
    pub(super) commands: &'a Commands,
    pub(super) scene: &'a wgpu::BindGroup,
    pub(super) indices: &'a wgpu::Buffer,
    pub(super) callbacks: &'a Callbacks,
}

impl PreparedFrame<'_> {
    /// Draws every view, in order. The pass must be on the encoder that the frame was prepared
    /// with, or a later one, and must match its [`Target`].
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        (0..self.commands.views.len()).for_each(|view| self.render_view(pass, view));
    }

    /// Draws one view, by its index among those prepared. One that draws to an image has been drawn
    /// already; it and any other index draw nothing.
    pub fn render_view(&self, pass: &mut wgpu::RenderPass<'_>, index: usize) {
        self.commands.views.get(index).into_iter().for_each(|view| self.run(pass, view));
    }

    pub(super) fn draw_pictures(&self, encoder: &mut wgpu::CommandEncoder) {
        for (canvas, load, view) in &self.commands.pictures {
            self.run(
                &mut super::device::begin_pass(
                    encoder,
                    "tilestage.picture",
                    canvas,
                    None,
                    *load,
                    None,
                ),
                view,
            );
        }
    }

    fn run(&self, pass: &mut wgpu::RenderPass<'_>, view: &ViewCommands) {
        let (viewport, view_offset) = (view.viewport, view.view_offset);
        let (commands, calls) = (&self.commands.list[view.list.clone()], &self.commands.calls);
        if !commands.is_empty() {
            set_viewport(pass, viewport);
        }
        for command in commands {
            match command {
                Command::Bundle(bundle) => pass.execute_bundles([bundle]),
                Command::Calls(range) => {
                    Bindings { scene: self.scene, view_offset, indices: self.indices }
                        .draw(pass, &calls[range.clone()]);
                }
                Command::Composite(pipeline, picture, corner, seen) => {
                    // The instance number carries the corner, which saves a binding.
                    let instance = crate::layout::pack_pair(
                        (*corner + crate::layout::MAX_PICTURE_SIDE as i32).as_uvec2(),
                    );
                    set_viewport(pass, *seen);
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(0, picture, &[]);
                    pass.draw(0..3, instance..instance + 1);
                    set_viewport(pass, viewport);
                }
                Command::Callback(callback, info) => {
                    self.callbacks.get(callback).inspect(|callback| callback(pass, info));
                    set_viewport(pass, viewport);
                }
            }
        }
    }
}

pub(super) fn set_viewport(
    pass: &mut wgpu::RenderPass,
    PixelRect { x, y, width, height }: PixelRect,
) {
    pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
}
