//! One `main` for desktops and browsers.

/// Runs a game that awaits, as for downloads. Natively, it blocks and returns the game's result.
///
/// In a browser it returns `Ok` at once, and the game follows. Its error, or a panic, then reaches
/// the console and the page's `error` listeners.
///
/// ```
/// fn main() -> tilestage::Result<()> {
///     tilestage::launch(async {
///         let gpu = tilestage::Gpu::open(&tilestage::Gpu::headless_adapter().await?).await?;
///         gpu.finished().await
///     })
/// }
/// ```
pub fn launch<E: std::fmt::Display>(
    game: impl Future<Output = Result<(), E>> + 'static,
) -> Result<(), E> {
    #[cfg(target_arch = "wasm32")]
    {
        crate::browser::report_panics();
        js_sys::futures::spawn_local(async { game.await.unwrap_or_else(crate::browser::report) });
        Ok(())
    }
    #[cfg(not(target_arch = "wasm32"))]
    pollster::block_on(game)
}
