//! What the tests need in a browser. `web/test.mjs` is the other side.

use std::process::{ExitCode, Termination};
use std::task::{Context, Poll, Waker};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Ends the running test as a failure.
    #[wasm_bindgen(js_namespace = runner)]
    pub fn fail(message: &str);

    /// Saves a picture under the name of the running test, and returns its path.
    #[wasm_bindgen(js_namespace = runner)]
    pub fn save(suffix: &str, png: &[u8]) -> String;

    #[wasm_bindgen(js_namespace = runner)]
    fn pause() -> js_sys::Promise;
}

/// The body of each test's export.
pub fn run<T: Termination + std::fmt::Debug>(test: fn() -> T) {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    let outcome = test();
    let shown = format!("{outcome:?}");
    assert!(outcome.report() == ExitCode::SUCCESS, "{shown}");
    // WebGPU reports an error in its own time, but before later work is done.
    super::gpu().wait().unwrap();
}

#[expect(deprecated, reason = "that is how wasm-bindgen marks JSPI as experimental")]
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = std::pin::pin!(future);
    loop {
        match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => return value,
            Poll::Pending => drop(js_sys::futures::jspi_block_on_promise(&pause())),
        }
    }
}
