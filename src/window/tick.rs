//! What the game gets before each frame, and what it may ask for.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use winit::event_loop::EventLoopProxy;

use super::Input;
use crate::{Color, Handle, Renderer, Result, Scene, Stats, View};

pub(super) type Update<'a> = dyn FnMut(&mut Scene, &mut Tick) -> Result<()> + 'a;

/// One turn of a [`Window`](super::Window)'s loop.
#[non_exhaustive]
pub struct Tick<'a> {
    /// The time to move the game on by. It is zero at first and never over 0.1 s, so that nothing
    /// leaps after a stall or a sleep. The scene's clock has moved by the real time.
    pub dt: Duration,
    /// The window's size in physical pixels. It is never zero.
    pub size: UVec2,
    /// Physical pixels per logical pixel.
    pub scale_factor: f64,
    /// The keyboard and the pointer.
    pub input: &'a Input,
    /// The renderer, to bind the game's own textures and callbacks on.
    pub renderer: &'a mut Renderer,
    /// True on the first frame and after the device was replaced: the time to bind them.
    pub new_renderer: bool,
    /// What this frame and later ones start from.
    pub clear: &'a mut Color,
    /// The window, for its title, cursor and so on. There is none in a capture.
    pub window: Option<&'a Arc<winit::window::Window>>,
    pub(super) proxy: Option<&'a EventLoopProxy<()>>,
    views: &'a mut Vec<View>,
    wishes: Wishes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Wishes {
    pub exit: bool,
    pub another_frame: bool,
}

impl<'a> Tick<'a> {
    pub(super) fn new(
        size: UVec2,
        input: &'a Input,
        renderer: &'a mut Renderer,
        clear: &'a mut Color,
        views: &'a mut Vec<View>,
    ) -> Self {
        Self {
            dt: Duration::ZERO,
            size,
            scale_factor: 1.0,
            input,
            renderer,
            new_renderer: false,
            clear,
            window: None,
            proxy: None,
            views,
            wishes: Wishes::default(),
        }
    }

    /// Calls the game, which leaves at least one view to draw.
    pub(super) fn run(mut self, scene: &mut Scene, update: &mut Update) -> Result<Wishes> {
        self.views.clear();
        update(scene, &mut self)?;
        if self.views.is_empty() {
            self.show(self.view(scene.root()));
        }
        Ok(self.wishes)
    }

    /// A view of `root` that fills the window, with one unit to a logical pixel.
    pub fn view<T>(&self, root: Handle<T>) -> View {
        View::of(root, self.size).with_scale_factor(self.scale_factor)
    }

    /// Draws a view in this frame, over those shown before it. A frame that is given none shows the
    /// [`view`](Self::view) of the scene's root.
    pub fn show(&mut self, view: View) {
        self.views.push(view);
    }

    /// What the previous frame cost.
    pub fn stats(&self) -> &Stats {
        self.renderer.stats()
    }

    /// Keeps an [on-demand](super::Window::on_demand) window awake for one more frame.
    pub fn request_frame(&mut self) {
        self.wishes.another_frame = true;
    }

    /// Lets another thread ask for a frame, as when it has loaded an image.
    pub fn waker(&self) -> Waker {
        Waker(self.proxy.cloned())
    }

    /// Closes the window after this frame.
    pub fn exit(&mut self) {
        self.wishes.exit = true;
    }
}

/// Wakes an [on-demand](super::Window::on_demand) window from any thread.
#[derive(Clone, Debug)]
pub struct Waker(pub(super) Option<EventLoopProxy<()>>);

impl Waker {
    /// Asks for a frame. Does nothing once the window has closed.
    pub fn wake(&self) {
        if let Some(proxy) = &self.0 {
            proxy.send_event(()).ok();
        }
    }
}

/// For a game that polls a future, such as a download, in each frame.
impl From<Waker> for std::task::Waker {
    fn from(waker: Waker) -> Self {
        // The proxy is not `Sync` on every platform.
        struct Shared(parking_lot::Mutex<Waker>);

        impl std::task::Wake for Shared {
            fn wake(self: Arc<Self>) {
                let waker = self.0.lock().clone();
                waker.wake();
            }
        }

        Arc::new(Shared(waker.into())).into()
    }
}
