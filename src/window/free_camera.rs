//! A camera that the mouse and keyboard pan and zoom.

use glam::{DVec2, Vec2};
use winit::keyboard::KeyCode;

use super::Tick;
use crate::View;

/// In logical pixels a second.
const KEY_SPEED: f64 = 600.0;
const STEPS_TO_DOUBLE: f64 = 4.0;

/// A camera for editors and viewers. A drag or the arrow keys pan it, the wheel zooms it about the
/// cursor, and plus and minus about the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeCamera {
    /// The world point that it looks at. The default is the origin.
    pub center: DVec2,
    /// Logical pixels per unit. The default is 1.
    pub zoom: f64,
    /// How far the user can zoom out. The default is 1/64.
    pub min_zoom: f64,
    /// How far the user can zoom in. The default is 64.
    pub max_zoom: f64,
}

impl Default for FreeCamera {
    fn default() -> Self {
        Self { center: DVec2::ZERO, zoom: 1.0, min_zoom: 1.0 / 64.0, max_zoom: 64.0 }
    }
}

impl FreeCamera {
    /// Gives `view` the camera's centre and zoom.
    pub fn aim(&self, view: View) -> View {
        view.centered_on(self.center).zoomed(self.zoom)
    }

    /// Applies a frame's input, for a camera that is shown in `view`. Returns whether it panned.
    pub fn steer(&mut self, tick: &mut Tick, view: View) -> bool {
        let input = tick.input;
        if input.direction() != Vec2::ZERO {
            tick.request_frame();
        }
        let keys = KEY_SPEED * tick.dt.as_secs_f64() * view.scale_factor;
        let pan = input.drag() - input.direction() * keys as f32;
        let mut view = self.aim(view).panned(pan);

        let pressed =
            |keys: [KeyCode; 2]| f64::from(keys.iter().any(|&key| input.key_pressed(key)));
        let closer = pressed([KeyCode::Equal, KeyCode::NumpadAdd])
            - pressed([KeyCode::Minus, KeyCode::NumpadSubtract]);
        let middle = view.screen_rect().center();
        for (point, steps) in
            [(input.cursor().unwrap_or(middle), input.scroll().y.into()), (middle, closer)]
        {
            let zoom = view.zoom * (steps / STEPS_TO_DOUBLE).exp2();
            view = view.zoomed_about(point, zoom.max(self.min_zoom).min(self.max_zoom));
        }
        (self.center, self.zoom) = (view.middle(), view.zoom);
        pan != Vec2::ZERO
    }
}
