//! The state of the keyboard and pointer, summed up from winit's events.

use glam::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// What is held now, and what has happened since the previous frame.
///
/// Keys are named by their place on a US keyboard. For typed text, read the [events](Self::events).
#[derive(Debug, Default)]
pub struct Input {
    keys: Switches<KeyCode>,
    buttons: Switches<MouseButton>,
    cursor: Option<Vec2>,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
    motion: Vec2,
    drag: Vec2,
    scroll: Vec2,
    events: Vec<WindowEvent>,
}

#[derive(Debug)]
struct Switches<T> {
    down: Vec<T>,
    pressed: Vec<T>,
    released: Vec<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { down: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Switches<T> {
    fn set(&mut self, switch: T, state: ElementState) {
        match (state, self.down.iter().position(|&own| own == switch)) {
            (ElementState::Pressed, None) => {
                self.down.push(switch);
                self.pressed.push(switch);
            }
            (ElementState::Released, Some(index)) => self.released.push(self.down.remove(index)),
            _ => {}
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.down);
    }

    fn end_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl Input {
    /// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
    const NOTCH: f64 = 40.0;

    /// Whether a key is held.
    pub fn key_down(&self, key: KeyCode) -> bool {
        self.keys.down.contains(&key)
    }

    /// Whether a key went down since the previous frame. Repeats do not count.
    pub fn key_pressed(&self, key: KeyCode) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// Whether a key came up since the previous frame.
    pub fn key_released(&self, key: KeyCode) -> bool {
        self.keys.released.contains(&key)
    }

    /// Where the arrow keys or W, A, S and D point: a unit vector, or zero.
    pub fn direction(&self) -> Vec2 {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
        let held = |a, b| f32::from(u8::from(self.key_down(a) || self.key_down(b)));
        let x = held(ArrowRight, KeyD) - held(ArrowLeft, KeyA);
        vec2(x, held(ArrowDown, KeyS) - held(ArrowUp, KeyW)).normalize_or_zero()
    }

    /// Whether a mouse button is held.
    pub fn button_down(&self, button: MouseButton) -> bool {
        self.buttons.down.contains(&button)
    }

    /// Whether a mouse button went down since the previous frame.
    pub fn button_pressed(&self, button: MouseButton) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Whether a mouse button came up since the previous frame.
    pub fn button_released(&self, button: MouseButton) -> bool {
        self.buttons.released.contains(&button)
    }

    /// The pointer's position in physical pixels, as [`View::screen_to_world`] takes it, unless it
    /// has left the window.
    ///
    /// [`View::screen_to_world`]: crate::View::screen_to_world
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// How far the pointer moved since the previous frame, in physical pixels.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// The part of that [`motion`](Self::motion) during which a button was held.
    pub fn drag(&self) -> Vec2 {
        self.drag
    }

    /// Notches that the wheel turned since the previous frame. Away from the user is positive y.
    pub fn scroll(&self) -> Vec2 {
        self.scroll
    }

    /// Every event since the previous frame, in order.
    pub fn events(&self) -> &[WindowEvent] {
        &self.events
    }

    /// Presses or releases a key, as the keyboard would. With [`end_frame`](Self::end_frame), it
    /// lets a test or a replay drive a game through an `Input` of its own.
    pub fn set_key(&mut self, key: KeyCode, down: bool) {
        self.keys.set(key, if down { ElementState::Pressed } else { ElementState::Released });
    }

    /// Takes in one of winit's events. A [`Window`](super::Window) does this for its own input.
    pub fn take_in(&mut self, event: WindowEvent, scale_factor: f64) {
        match event {
            // On gaining focus, winit makes up presses of keys that were meant for another window.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.keys.set(key, event.state);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => self.buttons.set(button, state),
            WindowEvent::CursorMoved { position, .. } => self.move_cursor(position),
            WindowEvent::Touch(touch) => self.touch(touch),
            // A drag goes on outside the window.
            WindowEvent::CursorLeft { .. } if self.buttons.down.is_empty() => self.cursor = None,
            WindowEvent::MouseWheel { delta, .. } => {
                self.scroll += match delta {
                    MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                    MouseScrollDelta::PixelDelta(step) => {
                        (glam::dvec2(step.x, step.y) / (Self::NOTCH * scale_factor)).as_vec2()
                    }
                }
            }
            // The releases will go to another window.
            WindowEvent::Focused(false) => {
                self.keys.release_all();
                self.buttons.release_all();
                self.finger = None;
            }
            _ => {}
        }
        self.events.push(event);
    }

    fn move_cursor(&mut self, position: PhysicalPosition<f64>) {
        let position = vec2(position.x as f32, position.y as f32);
        let step = position - self.cursor.replace(position).unwrap_or(position);
        self.motion += step;
        if !self.buttons.down.is_empty() {
            self.drag += step;
        }
    }

    fn touch(&mut self, touch: Touch) {
        let state = match touch.phase {
            TouchPhase::Started if self.finger.is_none() => {
                // A finger lands: it has not come from where the last one was.
                (self.finger, self.cursor) = (Some(touch.id), None);
                ElementState::Pressed
            }
            _ if self.finger != Some(touch.id) => return,
            TouchPhase::Started | TouchPhase::Moved => ElementState::Pressed,
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                ElementState::Released
            }
        };
        self.move_cursor(touch.location);
        self.buttons.set(MouseButton::Left, state);
    }

    /// Forgets what has happened since the previous frame, and keeps what is held.
    pub fn end_frame(&mut self) {
        self.keys.end_frame();
        self.buttons.end_frame();
        (self.motion, self.drag, self.scroll) = Default::default();
        self.events.clear();
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    fn button(input: &mut Input, state: ElementState) {
        let (device_id, button) = (DeviceId::dummy(), MouseButton::Left);
        input.take_in(WindowEvent::MouseInput { device_id, state, button }, 1.0);
    }

    fn move_to(input: &mut Input, x: f64) {
        let (device_id, position) = (DeviceId::dummy(), (x, 0.0).into());
        input.take_in(WindowEvent::CursorMoved { device_id, position }, 1.0);
    }

    #[test]
    fn a_whole_drag_between_two_frames_is_not_lost() {
        let input = &mut Input::default();
        move_to(input, 10.0);
        move_to(input, 15.0);
        button(input, ElementState::Pressed);
        move_to(input, 35.0);
        button(input, ElementState::Released);
        move_to(input, 36.0);
        assert_eq!((input.motion().x, input.drag().x, input.events().len()), (26.0, 20.0, 6));
        assert!(input.button_pressed(MouseButton::Left) && !input.button_down(MouseButton::Left));
        input.end_frame();
        assert!(input.drag() == Vec2::ZERO && !input.button_pressed(MouseButton::Left));
    }

    #[test]
    fn the_first_finger_is_the_left_button() {
        use TouchPhase::{Ended, Moved, Started};
        let input = &mut Input::default();
        move_to(input, 500.0);
        let steps =
            [(1, Started, 10), (2, Started, 90), (1, Moved, 25), (2, Ended, 80), (1, Ended, 30)];
        for (id, phase, x) in steps {
            let (device_id, location) = (DeviceId::dummy(), (x, 0).into());
            input.take_in(
                WindowEvent::Touch(Touch { device_id, phase, location, force: None, id }),
                1.0,
            );
            assert_eq!(input.button_down(MouseButton::Left), x != 30);
        }
        assert_eq!((input.cursor().unwrap().x, input.drag().x), (30.0, 20.0));
    }

    #[test]
    fn a_held_key_is_pressed_once_and_released_with_the_focus() {
        let input = &mut Input::default();
        input.set_key(KeyCode::KeyD, true);
        input.end_frame();
        input.set_key(KeyCode::KeyD, true);
        assert!(!input.key_pressed(KeyCode::KeyD) && input.direction() == Vec2::X);
        input.take_in(WindowEvent::Focused(false), 1.0);
        assert!(input.key_released(KeyCode::KeyD) && input.direction() == Vec2::ZERO);
    }
}
