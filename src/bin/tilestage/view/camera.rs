//! A camera that the mouse and keyboard pan and zoom. The demo uses it too.

use tilestage::winit::keyboard::KeyCode;
use tilestage::{DVec2, Handle, Tick, Vec2, View};

/// In logical pixels a second.
const KEY_SPEED: f64 = 600.0;
const STEPS_TO_DOUBLE: f64 = 4.0;
const MAX_ZOOM: f64 = 64.0;

pub struct Camera {
    pub center: DVec2,
    pub zoom: f64,
    pub min_zoom: f64,
}

impl Camera {
    pub fn view<T>(&self, tick: &Tick, root: Handle<T>) -> View {
        tick.view(root).centered_on(self.center).zoomed(self.zoom)
    }

    /// Applies a frame's input. Returns whether it panned.
    pub fn steer(&mut self, tick: &mut Tick) -> bool {
        let input = tick.input;
        if input.direction() != Vec2::ZERO {
            tick.request_frame();
        }
        let keys = input.direction().as_dvec2() * KEY_SPEED * tick.dt.as_secs_f64();
        let pan = keys - input.drag().as_dvec2() / tick.scale_factor;
        self.center += pan / self.zoom;

        // The point under the cursor stays there.
        let middle = tick.size.as_vec2() / 2.0;
        let cursor = (input.cursor().unwrap_or(middle) - middle).as_dvec2() / tick.scale_factor;
        self.zoom_about(cursor, input.scroll().y.into());
        let presses =
            |keys: [KeyCode; 2]| f64::from(keys.iter().any(|&key| input.key_pressed(key)));
        let closer = presses([KeyCode::Equal, KeyCode::NumpadAdd]);
        self.zoom_about(DVec2::ZERO, closer - presses([KeyCode::Minus, KeyCode::NumpadSubtract]));
        pan != DVec2::ZERO
    }

    /// `point` is in logical pixels from the middle of the window.
    fn zoom_about(&mut self, point: DVec2, steps: f64) {
        let zoom = (self.zoom * (steps / STEPS_TO_DOUBLE).exp2()).clamp(self.min_zoom, MAX_ZOOM);
        self.center += point / self.zoom - point / zoom;
        self.zoom = zoom;
    }
}
