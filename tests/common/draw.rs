//! One picture of a scene, on a device that a test binary's threads share.

use std::sync::LazyLock;

use tilestage::{Gpu, Offscreen, Pixels, Renderer, Scene, Target, View};

/// Draws on a clear target of the view's size.
pub fn draw(scene: &mut Scene, view: View) -> Pixels {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
    let offscreen = Offscreen::new(&GPU, view.viewport.size(), Target::default()).unwrap();
    offscreen.draw(&mut Renderer::new(&GPU), scene, &[view]).unwrap();
    offscreen.read().unwrap()
}
