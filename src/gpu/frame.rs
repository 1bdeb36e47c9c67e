//! A prepared frame: a list of commands, ready for the game's pass.

use std::ops::Range;

use glam::{DAffine2, UVec2};
use rustc_hash::FxHashMap;

use super::Target;
use super::ahead::Ahead;
use super::calls::{Bindings, Call};
use super::device::texture_size;
use crate::{NodeId, PixelRect, View};

/// What a [`CustomDraw`](crate::CustomDraw)'s callback is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawInfo {
    /// The node being drawn.
    pub node: NodeId,
    /// The view being drawn, which inside a group is that of its picture. The pass's viewport is
    /// already set to it.
    pub view: View,
    /// The pass's attachments.
    pub target: Target,
    /// From the node's space to physical pixels of the target, unsnapped.
    pub screen_from_local: DAffine2,
    /// The node's opacity, with that of its ancestors below the nearest group.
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
    /// A crowd's picture, over the whole viewport.
    Composite(wgpu::RenderPipeline, wgpu::BindGroup),
    Instances(Instances),
    Callback(u64, Box<DrawInfo>),
}

/// One draw of overlays or of filter steps.
pub(super) struct Instances {
    pub pipeline: wgpu::RenderPipeline,
    /// Those after the scene's.
    pub groups: (wgpu::BindGroup, Option<wgpu::BindGroup>),
    pub are_steps: bool,
    pub range: Range<u32>,
}

/// The commands of one view.
#[derive(Clone, Default)]
pub(super) struct ViewCommands {
    pub viewport: PixelRect,
    /// Whether its uniform is in the buffer of pictures' views, and where in its buffer it is.
    pub is_picture: bool,
    pub view_offset: u32,
    pub list: Range<usize>,
}

/// The commands of a frame. The room is kept from one frame to the next.
#[derive(Default)]
pub(super) struct Commands {
    /// What each of the game's views draws in its pass.
    pub views: Vec<ViewCommands>,
    /// The passes on textures ahead of that one, in order, and what they draw.
    ahead: Vec<Ahead>,
    views_ahead: Vec<ViewCommands>,
    pub list: Vec<Command>,
    pub calls: Vec<Call>,
    /// The scene's bindings, with the game's views and with those of pictures.
    pub scene: [Option<wgpu::BindGroup>; 2],
    /// The instances of overlays, and of filter steps.
    pub instances: [Option<wgpu::Buffer>; 2],
    /// The textures of the game's own that its pass samples.
    pub sampled: Vec<wgpu::Texture>,
    /// The view being built.
    pub open: ViewCommands,
}

impl Commands {
    pub fn clear(&mut self, views: usize) {
        self.views.clear();
        self.views.resize(views, ViewCommands::default());
        self.ahead.clear();
        self.views_ahead.clear();
        self.list.clear();
        self.calls.clear();
        self.sampled.clear();
    }

    pub fn begin_ahead(&mut self, pass: Ahead) {
        self.ahead.push(Ahead { views: self.views_ahead.len()..self.views_ahead.len(), ..pass });
    }

    pub fn begin_view(&mut self, view: ViewCommands) {
        self.open = ViewCommands { list: self.list.len()..self.list.len(), ..view };
    }

    pub fn end_view(&mut self) -> ViewCommands {
        self.open.list.end = self.list.len();
        self.open.clone()
    }

    /// Ends a view of the last pass ahead.
    pub fn end_ahead_view(&mut self) {
        let view = self.end_view();
        self.views_ahead.push(view);
        self.ahead.last_mut().expect("a pass has begun").views.end += 1;
    }

    /// The size of the texture that the last pass ahead draws on.
    pub fn size_ahead(&self) -> UVec2 {
        texture_size(self.ahead.last().expect("a pass has begun").color.texture())
    }

    /// Stops the pass ahead to copy a part of what it has drawn, and goes on in a new one.
    pub fn copy_backdrop(&mut self, to: &wgpu::TextureView, rect: PixelRect) {
        self.end_ahead_view();
        let pass = self.ahead.last_mut().expect("a pass has begun");
        let rest = Ahead { clears: false, ..pass.clone() };
        pass.copy = Some((to.texture().clone(), rect));
        self.begin_ahead(rest);
        self.begin_view(self.open.clone());
    }

    pub fn push_call(&mut self, call: Call) {
        self.calls.push(call);
        let end = self.calls.len();
        match self.list[self.open.list.start..].last_mut() {
            Some(Command::Calls(calls)) => calls.end = end,
            _ => self.list.push(Command::Calls(end - 1..end)),
        }
    }

    /// Those of a view of this frame.
    pub fn bindings<'a>(&'a self, view: &ViewCommands, indices: &'a wgpu::Buffer) -> Bindings<'a> {
        let scene = self.scene[usize::from(view.is_picture)].as_ref().expect("bound for its views");
        Bindings { scene, view_offset: view.view_offset, indices }
    }
}

/// A frame whose uploads are in the encoder, and which is ready to be drawn.
///
/// Rendering sets the pass's viewport, pipeline, bind groups, index buffer and first vertex buffer,
/// and leaves its scissor as it is.
#[must_use = "a prepared frame draws nothing until it is rendered"]
pub struct PreparedFrame<'a> {
    pub(super) commands: &'a Commands,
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
        for ahead in &self.commands.ahead {
            let views = &self.commands.views_ahead[ahead.views.clone()];
            ahead.run(encoder, |pass| views.iter().for_each(|view| self.run(pass, view)));
        }
    }

    fn run(&self, pass: &mut wgpu::RenderPass<'_>, view: &ViewCommands) {
        let (commands, viewport) = (&self.commands.list[view.list.clone()], view.viewport);
        if commands.is_empty() {
            return;
        }
        let bindings = self.commands.bindings(view, self.indices);
        set_viewport(pass, viewport);
        for command in commands {
            match command {
                Command::Bundle(bundle) => pass.execute_bundles([bundle]),
                Command::Calls(range) => bindings.draw(pass, &self.commands.calls[range.clone()]),
                Command::Composite(pipeline, picture) => {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(0, picture, &[]);
                    pass.draw(0..3, 0..1);
                }
                Command::Instances(Instances { pipeline, groups, are_steps, range }) => {
                    let buffer = self.commands.instances[usize::from(*are_steps)].as_ref();
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(0, bindings.scene, &[bindings.view_offset]);
                    pass.set_bind_group(1, &groups.0, &[]);
                    groups.1.as_ref().inspect(|&group| pass.set_bind_group(2, group, &[]));
                    pass.set_vertex_buffer(0, buffer.expect("it has been filled").slice(..));
                    pass.draw(0..4, range.clone());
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
