//! Downloads, through the browser.

use std::io;
use std::path::Path;

use js_sys::futures::JsFuture;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Response, XmlHttpRequest};

#[wasm_bindgen]
extern "C" {
    // Unlike the one on web-sys's `Window`, it exists in workers too.
    fn fetch(url: &str) -> Promise;
}

/// Starts at once, not when it is first polled, so that downloads overlap.
pub fn download(folder: &Path, path: &Path) -> impl Future<Output = io::Result<Vec<u8>>> + use<> {
    let answer = JsFuture::from(fetch(&url(folder, path)));
    async {
        let response: Response = answer.await.map_err(failed)?.unchecked_into();
        check(response.status())?;
        let body = JsFuture::from(response.array_buffer().map_err(failed)?).await;
        Ok(Uint8Array::new(&body.map_err(failed)?).to_vec())
    }
}

/// Blocks until the file has arrived.
pub fn download_now(folder: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let send = || {
        let request = XmlHttpRequest::new()?;
        request.open_with_async("GET", &url(folder, path), false)?;
        // A blocking request gives only text. This charset keeps each byte in a character's low bits.
        request.override_mime_type("text/plain; charset=x-user-defined")?;
        request.send()?;
        Ok((request.status()?, request.response_text()?.unwrap_or_default()))
    };
    let (status, text) = send().map_err(failed)?;
    check(status)?;
    // A byte order mark overrules the charset, and then the text is what the file says.
    let is_bytes = text.chars().all(|it| it.is_ascii() || ('\u{f780}'..='\u{f7ff}').contains(&it));
    Ok(if is_bytes { text.chars().map(|it| it as u8).collect() } else { text.into_bytes() })
}

/// A file's name may hold `#`, `?` or `%`. The folder is a URL already.
fn url(folder: &Path, path: &Path) -> String {
    let (folder, path) = (folder.to_string_lossy(), path.to_string_lossy());
    let folder = if folder.is_empty() { "." } else { folder.trim_end_matches('/') };
    let parts = path.split('/').filter(|part| !part.is_empty()).map(js_sys::encode_uri_component);
    parts.fold(folder.to_owned(), |url, part| format!("{url}/{part}"))
}

fn check(status: u16) -> io::Result<()> {
    let kind = match status {
        200..300 => return Ok(()),
        404 | 410 => io::ErrorKind::NotFound,
        401 | 403 => io::ErrorKind::PermissionDenied,
        _ => io::ErrorKind::Other,
    };
    Err(io::Error::new(kind, format!("the server answered with status {status}")))
}

fn failed(thrown: JsValue) -> io::Error {
    io::Error::other(String::from(thrown.unchecked_into::<js_sys::Error>().message()))
}
