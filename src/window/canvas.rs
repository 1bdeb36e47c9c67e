//! A window in a browser: its place in the page, and the loss of a WebGL context.

use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, EventTarget, HtmlCanvasElement, WebGl2RenderingContext};
use winit::platform::web::{WindowAttributesExtWebSys, WindowExtWebSys};

use super::Window;
use crate::{Error, Result, browser};

pub(super) const CONTEXT_LOST: &str = "the browser took the WebGL context away";

/// Points the window at its canvas, and readies the page for an event loop.
pub(super) fn prepare_page(mut options: Window) -> Result<Window> {
    let no_page = || Error::Window("there is no page; a worker cannot open a window".into());
    let page = web_sys::window().ok_or_else(no_page)?;
    let id = &options.canvas;
    if let Some(element) = page.document().ok_or_else(no_page)?.get_element_by_id(id) {
        let not_canvas = |_| Error::Window(format!("the element with the id {id} is no canvas"));
        let canvas = element.dyn_into().map_err(not_canvas)?;
        if is_sized_by_css(&canvas) {
            options.attributes.inner_size = None;
        }
        options = options.attributes(|own| own.with_canvas(Some(canvas)));
    }

    browser::report_panics();
    // winit leaves `run` by throwing, so that the stack is never unwound. That is no error.
    listen(&page, "error", |event| {
        let message = event.dyn_ref().map(ErrorEvent::message).unwrap_or_default();
        if message.contains("Using exceptions for control flow") {
            event.prevent_default();
        }
    });
    Ok(options.attributes(|own| own.with_append(true)))
}

/// Any other canvas is laid out as large as its pixels, so on a dense screen it would grow each
/// time that it was given pixels to match.
fn is_sized_by_css(canvas: &HtmlCanvasElement) -> bool {
    let (width, height) = (canvas.width().max(1), canvas.height().max(1));
    let [doubled, own] = [2, 1].map(|times| {
        canvas.set_width(width.saturating_mul(times));
        canvas.set_height(height.saturating_mul(times));
        (canvas.client_width(), canvas.client_height())
    });
    doubled == own
}

/// The window's WebGL context, once it is not lost, or `None` on WebGPU. wgpu does not watch it,
/// so `on_loss` is called from here. The surface must exist already.
pub(super) async fn live_webgl(
    window: &winit::window::Window,
    on_loss: impl Fn(String) + 'static,
) -> Option<WebGl2RenderingContext> {
    let canvas = window.canvas()?;
    let context: WebGl2RenderingContext = canvas.get_context("webgl2").ok()??.unchecked_into();
    while context.is_context_lost() {
        browser::sleep(50).await;
    }
    listen(&canvas, "webglcontextlost", move |event| {
        // This asks the browser to restore it.
        event.prevent_default();
        on_loss(CONTEXT_LOST.into());
    });
    Some(context)
}

/// Listens for as long as `target` lives.
fn listen(target: &EventTarget, kind: &str, listener: impl Fn(Event) + 'static) {
    let listener = Closure::<dyn Fn(Event)>::new(listener).into_js_value();
    target.add_event_listener_with_callback(kind, listener.unchecked_ref()).ok();
}
