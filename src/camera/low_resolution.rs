//! Pixel art on its own coarse grid, scrolled by the screen's fine one.

use glam::UVec2;

use crate::{Error, Handle, Image, PixelRect, PixelSnap, Result, Sampling, Scene, Sprite, View};

/// Draws the world at a low resolution, and still scrolls it smoothly.
///
/// The world goes to a small image, from a camera on whole texels. The image is scaled by a whole
/// number and shifted by what was left of the camera's position. Layers with parallax move with
/// that shift too, so show them in a view of their own.
///
/// ```
/// use tilestage::{Assets, Container, LowResolution, Scene, View};
///
/// let mut scene = Scene::new(&Assets::new());
/// let world = scene.add(scene.root(), Container::new())?;
/// let screen = LowResolution::new(&mut scene, (320, 180))?;
/// let views = screen.views(View::of(world, (1280, 720)).centered_on((10.25, 0.0)));
/// assert_eq!(views[1].zoom, 4.0);
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LowResolution {
    size: UVec2,
    /// With a margin for the shift, and even, so that its middle lies between texels.
    padded: UVec2,
    image: Image,
    sprite: Handle<Sprite>,
}

impl LowResolution {
    /// Makes a picture of `size` texels. Its sprite is a child of the scene's root, so the world must
    /// be in another child. Fails if the size is zero or too large for an image.
    pub fn new(scene: &mut Scene, size: impl Into<UVec2>) -> Result<Self> {
        let size = size.into();
        if size.min_element() == 0 {
            return Err(Error::NotPositive("a low resolution"));
        }
        let padded = size.saturating_add(UVec2::splat(3)) / 2 * 2;
        let image = scene.assets().add_render_image(padded)?;
        scene.assets().set_sampling(image, Sampling::NEAREST)?;
        let sprite = Sprite::new(image).anchor(0.5, 0.5).snap(PixelSnap::Geometry);
        Ok(Self { size, padded, image, sprite: scene.add(scene.root(), sprite)? })
    }

    /// The two views to draw in place of `world`, whose zoom here counts texels to the unit.
    pub fn views(&self, world: View) -> [View; 2] {
        let small = View { scale_factor: 1.0, shift: Default::default(), target: None, ..world };
        let (seen, texels_from_world) = (self.on_screen(world), small.linear());
        let camera = texels_from_world * seen.screen_to_world(seen.screen_rect().center());
        let small = small
            .in_viewport(PixelRect::at(UVec2::ZERO, self.padded))
            .centered_on(texels_from_world.inverse() * camera.round());
        let large = View::of(self.sprite, self.size).with_scale_factor(world.scale_factor);
        let large = large.in_viewport(world.viewport).letterboxed(self.size);
        [small.to_image(self.image), large.centered_on(camera - camera.round())]
    }

    /// The world as those two show it on the target, to pick with and to convert the cursor.
    pub fn on_screen(&self, world: View) -> View {
        let boxed = world.letterboxed(self.size);
        boxed.zoomed(boxed.zoom * world.zoom)
    }

    /// Removes its sprite and frees its image.
    pub fn remove(self, scene: &mut Scene) -> Result<()> {
        scene.remove(self.sprite)?;
        scene.assets().free_image(self.image)
    }
}
