//! A camera that trails a moving target.

use std::time::Duration;

use glam::DVec2;

use crate::error::check;
use crate::{Result, View};

/// Nearer than this many units to where it is going, the camera has arrived.
const ARRIVED: f64 = 1e-3;

/// A camera that trails a target, along the same path at any frame rate.
///
/// While it keeps pace with a snapped target, that stays on one screen pixel. While it rests, the
/// world does.
///
/// ```
/// use std::time::Duration;
/// use tilestage::{Assets, Follow, Scene, View, dvec2};
///
/// # let scene = Scene::new(&Assets::new());
/// let mut camera = Follow::new((0.0, 0.0)).with_dead_zone((16.0, 8.0));
/// camera.update((10.0, 0.0), Duration::from_millis(16))?;
/// let view = camera.aim(View::of(scene.root(), (640, 360)));
/// assert_eq!(view.center, Some(dvec2(0.0, 0.0)));
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// How far the camera runs behind a target of steady speed. Zero is rigid. The default is 0.15 s.
    pub lag: Duration,
    /// How far the target may stray from the middle before the camera moves, in units along each
    /// world axis. The default is 0.
    pub dead_zone: DVec2,
    target: DVec2,
    center: DVec2,
    /// The point that the view rounds from: where the target last was while the camera kept pace.
    anchor: DVec2,
}

impl Follow {
    /// A camera at rest on `target`.
    pub fn new(target: impl Into<DVec2>) -> Self {
        let (target, lag) = (target.into(), Duration::from_millis(150));
        Self { lag, dead_zone: DVec2::ZERO, target, center: target, anchor: target }
    }

    /// The same, with another [`lag`](Self::lag).
    pub fn with_lag(self, lag: Duration) -> Self {
        Self { lag, ..self }
    }

    /// The same, with another [`dead_zone`](Self::dead_zone).
    pub fn with_dead_zone(self, dead_zone: impl Into<DVec2>) -> Self {
        Self { dead_zone: dead_zone.into(), ..self }
    }

    /// Puts the camera on `target` at once, as after a teleport.
    pub fn jump_to(&mut self, target: impl Into<DVec2>) {
        *self = Self::new(target).with_lag(self.lag).with_dead_zone(self.dead_zone);
    }

    /// Moves on by `dt`, in which the target went straight to its new place. Fails, changing
    /// nothing, if that is not finite or the dead zone is negative.
    pub fn update(&mut self, target: impl Into<DVec2>, dt: Duration) -> Result<()> {
        let target = target.into();
        check::finite("a camera's target", &target.as_vec2().to_array())?;
        check::not_negative("a camera's dead zone", &self.dead_zone.as_vec2().to_array())?;
        let (step, offset) = (target - self.target, self.center - self.target);
        let (lag, dt) = (self.lag.as_secs_f64(), dt.as_secs_f64());
        for axis in 0..2 {
            let zone = self.dead_zone[axis];
            let moved = travel(offset[axis], step[axis], zone, lag, dt);
            self.center[axis] += moved;
            if (moved - step[axis]).abs() < moved.abs() {
                self.anchor[axis] = target[axis];
            }
        }
        self.target = target;
        Ok(())
    }

    /// The world point that the camera looks at.
    pub fn center(&self) -> DVec2 {
        self.center
    }

    /// Whether it has yet to catch up, so that a game that draws on demand needs another frame.
    pub fn is_moving(&self) -> bool {
        ((self.center - self.target).abs() - self.dead_zone).max_element() > ARRIVED
    }

    /// Points `view` where the camera looks.
    pub fn aim(&self, view: View) -> View {
        View { target: Some(self.anchor), ..view.centered_on(self.center) }
    }
}

/// How far the camera goes along one axis, from `offset` beside a target that goes `step` in `dt`.
///
/// Its speed is its distance from the dead zone over `lag`. Solving that exactly, rather than
/// stepping it, is what makes the frame rate play no part.
fn travel(offset: f64, step: f64, zone: f64, lag: f64, dt: f64) -> f64 {
    if step < 0.0 {
        return -travel(-offset, -step, zone, lag, dt);
    }
    if lag == 0.0 {
        return (offset - step).clamp(-zone, zone) - (offset - step);
    }
    if dt == 0.0 {
        return 0.0;
    }
    // The target passes through up to three stretches: behind the zone, inside it, and ahead.
    let (speed, mut offset, mut left, mut moved) = (step.abs() / dt, offset, dt, 0.0);
    let chase =
        |excess: f64, time: f64| speed * time + (excess + speed * lag) * (-time / lag).exp_m1();
    if offset > zone {
        let time = (lag * ((offset - zone) / (speed * lag)).ln_1p()).min(left);
        moved = chase(offset - zone, time);
        (offset, left) = (offset + moved - speed * time, left - time);
    }
    if offset >= -zone {
        // With the target still this divides by zero, and `min` leaves `left`.
        let time = ((offset + zone) / speed).min(left);
        (offset, left) = (offset - speed * time, left - time);
    }
    moved + chase(offset + zone, left)
}
