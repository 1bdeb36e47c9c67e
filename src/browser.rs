//! What the library asks of a browser.

use std::sync::Once;

use js_sys::futures::JsFuture;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, milliseconds: u32);

    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: &js_sys::Error);
}

/// Lets the browser run other tasks, for at least this long.
pub async fn sleep(milliseconds: u32) {
    let timer = Promise::new(&mut |resolve, _| set_timeout(&resolve, milliseconds));
    JsFuture::from(timer).await.ok();
}

/// Shows an error in the console, and gives it to the page as an `error` event.
pub fn report(error: impl std::fmt::Display) {
    report_error(&js_sys::Error::new(&error.to_string()));
}

/// A panic's message otherwise goes nowhere.
pub fn report_panics() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            report(panic);
            earlier(panic);
        }));
    });
}

/// Suspends the calling export until `future` is done.
#[cfg(feature = "jspi")]
#[expect(deprecated, reason = "that is how wasm-bindgen marks JSPI as experimental")]
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    use std::sync::Arc;
    use std::task::{Context, Poll, Wake, Waker};

    struct Resolve(Function);

    impl Wake for Resolve {
        fn wake(self: Arc<Self>) {
            self.0.call0(&JsValue::UNDEFINED).ok();
        }
    }

    let mut future = std::pin::pin!(future);
    loop {
        let mut waker = Waker::noop().clone();
        let woken = Promise::new(&mut |resolve, _| waker = Arc::new(Resolve(resolve)).into());
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return value;
        }
        js_sys::futures::jspi_block_on_promise(&woken).ok();
    }
}
