//! winit's side of a [`Window`]: when to draw, when to sleep, and when to start afresh.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::display::Display;
use super::tick::Update;
use super::{Input, Tick, Waker, Window};
use crate::{Error, NextFrame, Result, Scene, View};

const MAX_DT: Duration = Duration::from_millis(100);
/// The pause after a frame that could not be shown.
const RETRY: Duration = Duration::from_millis(100);
/// A driver that is being reset offers no adapter for some seconds.
const MAX_RECOVERY: Duration = Duration::from_secs(10);

pub(super) fn run(options: Window, scene: &mut Scene, update: &mut Update) -> Result<()> {
    #[cfg(target_arch = "wasm32")]
    let options = super::canvas::prepare_page(options)?;
    let event_loop = EventLoop::new().map_err(no_window)?;
    let mut game = Game {
        options,
        scene,
        update,
        proxy: event_loop.create_proxy(),
        window: None,
        opening: None,
        display: None,
        input: Input::default(),
        views: Vec::new(),
        last_frame: None,
        lost_at: None,
        slept: false,
        occluded: false,
        outcome: Ok(()),
    };
    let ended = event_loop.run_app(&mut game);
    game.outcome.and(ended.map_err(no_window))
}

fn no_window(error: impl std::fmt::Display) -> Error {
    // winit starts its message with a line of its own source.
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    Error::Window(cause.map_or(&*message, |(_, cause)| cause).to_owned())
}

struct Game<'a, 'u> {
    options: Window,
    scene: &'a mut Scene,
    update: &'a mut Update<'u>,
    proxy: EventLoopProxy<()>,
    window: Option<Arc<winit::window::Window>>,
    /// A browser takes its time to give a device.
    opening: Option<Pin<Box<dyn Future<Output = Result<Display>>>>>,
    display: Option<Display>,
    input: Input,
    views: Vec<View>,
    last_frame: Option<Instant>,
    /// When the device was lost, until a frame has been shown again.
    lost_at: Option<Instant>,
    slept: bool,
    occluded: bool,
    outcome: Result<()>,
}

impl Game<'_, '_> {
    /// Draws a frame if it can. Returns the pause before the next, or `None` to wait for an event.
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<Option<Duration>> {
        let Some(window) = self.window.clone().filter(|_| !self.occluded) else { return Ok(None) };
        self.drop_if_lost()?;
        let display = match &mut self.display {
            Some(display) => display,
            none => {
                let waker = Waker(Some(self.proxy.clone()));
                let opening = self.opening.get_or_insert_with(|| {
                    let (handle, Window { vsync, target, .. }) =
                        (event_loop.owned_display_handle(), &self.options);
                    Box::pin(Display::open(window.clone(), handle, *vsync, *target, waker.clone()))
                });
                let polled = opening.as_mut().poll(&mut Context::from_waker(&waker.into()));
                let Poll::Ready(opened) = polled else { return Ok(None) };
                self.opening = None;
                match opened {
                    Err(_) if self.lost_at.is_some_and(|at| at.elapsed() < MAX_RECOVERY) => {
                        return Ok(Some(RETRY));
                    }
                    opened => none.insert(opened?),
                }
            }
        };
        let Some(size) = display.size() else { return Ok(None) };

        let now = Instant::now();
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        self.scene.advance(elapsed);
        let (renderer, clear) = (&mut display.renderer, &mut self.options.clear);
        let mut tick = Tick::new(size, &self.input, renderer, clear, &mut self.views);
        tick.dt = elapsed.min(if self.slept { Window::STEP } else { MAX_DT });
        tick.scale_factor = window.scale_factor();
        tick.new_renderer = std::mem::take(&mut display.new);
        (tick.window, tick.proxy) = (Some(&window), Some(&self.proxy));
        let wishes = tick.run(self.scene, self.update)?;
        #[cfg(feature = "text")]
        if self.options.debug_key.is_some_and(|key| self.input.key_pressed(key)) {
            display.cycle_overlay()?;
        }
        self.input.end_frame();
        if wishes.exit {
            event_loop.exit();
        }

        if !display.draw(self.scene, &self.views, size, self.options.clear)? {
            return Ok(Some(RETRY));
        }
        self.lost_at = None;
        #[cfg(feature = "text")]
        if display.overlay.as_ref().is_some_and(crate::debug::Overlay::is_flashing) {
            return Ok(Some(Duration::ZERO));
        }
        if !self.options.on_demand || wishes.another_frame {
            return Ok(Some(Duration::ZERO));
        }
        Ok(match display.renderer.next_frame(self.scene) {
            NextFrame::Now => Some(Duration::ZERO),
            NextFrame::At(due) => Some(due.saturating_sub(self.scene.time() + now.elapsed())),
            NextFrame::Never => None,
        })
    }

    /// A window can have only one swap chain, so the old one goes before another is made.
    fn drop_if_lost(&mut self) -> Result<()> {
        if let Some(cause) = self.display.as_ref().and_then(Display::loss) {
            log::warn!("the device was lost, and is being replaced: {cause}");
            if self.lost_at.get_or_insert_with(Instant::now).elapsed() > MAX_RECOVERY {
                return Err(Error::Gpu(format!("the device is lost again and again: {cause}")));
            }
            self.display = None;
        }
        Ok(())
    }

    fn request_frame(&self) {
        if let Some(window) = &self.window {
            window.request_redraw();
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        // There, `run` has no way to return it.
        #[cfg(target_arch = "wasm32")]
        crate::browser::report(&error);
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Game<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            match event_loop.create_window(self.options.attributes.clone()) {
                Ok(window) => self.window = Some(Arc::new(window)),
                Err(error) => self.fail(event_loop, no_window(error)),
            }
        }
        self.occluded = false;
        self.request_frame();
    }

    /// Phones take the surface away.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        (self.opening, self.display, self.occluded) = (None, None, true);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must not outlive the connection to the display.
        (self.opening, self.display, self.window) = (None, None, None);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.request_frame();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        // Now, since a restored WebGL context would refuse to delete the lost one's objects.
        match self.drop_if_lost() {
            Ok(()) => self.request_frame(),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            _ if event_loop.exiting() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => match self.frame(event_loop) {
                Ok(pause) => {
                    self.slept = pause != Some(Duration::ZERO);
                    let timer = pause.filter(|_| self.slept).map(ControlFlow::wait_duration);
                    event_loop.set_control_flow(timer.unwrap_or(ControlFlow::Wait));
                    if !self.slept {
                        self.request_frame();
                    }
                }
                Err(error) => self.fail(event_loop, error),
            },
            _ => {
                if let WindowEvent::Occluded(occluded) = event {
                    self.occluded = occluded;
                    // Time out of sight is not time spent on recovery.
                    self.lost_at = self.lost_at.map(|_| Instant::now());
                }
                self.input
                    .take_in(event, self.window.as_ref().map_or(1.0, |own| own.scale_factor()));
                self.request_frame();
            }
        }
    }
}
