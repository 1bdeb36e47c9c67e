//! Someone at the keyboard, who finds their way about and notes what each frame costs.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use tilestage::winit::keyboard::KeyCode::{self, *};
use tilestage::{IVec2, Input, Pixels, Rect, Scene, Stats, UVec2, Vec2, View, ivec2, uvec2};

use crate::game::Game;
use crate::gpu::{Rig, save};

pub const ARROWS: [(KeyCode, IVec2); 4] = [
    (ArrowLeft, ivec2(-1, 0)),
    (ArrowRight, ivec2(1, 0)),
    (ArrowUp, ivec2(0, -1)),
    (ArrowDown, ivec2(0, 1)),
];
/// The hero covers four map pixels in this time.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 21);
const STRIDE: f32 = 4.0;

pub struct Player {
    pub game: Game,
    pub scene: Scene,
    pub size: UVec2,
    /// Of each frame but the first.
    pub costs: Vec<Stats>,
    input: Input,
    rig: Rig,
}

impl Player {
    pub fn new() -> Self {
        let (game, scene) = Game::load().unwrap();
        let (size, input, rig) = (uvec2(480, 330), Input::default(), Rig::new());
        let mut player = Self { game, scene, size, costs: Vec::new(), input, rig };
        player.frame();
        player.costs.clear();
        player
    }

    pub fn position(&self) -> Vec2 {
        self.game.hero.position()
    }

    pub fn views(&mut self) -> [View; 3] {
        self.game.views(&mut self.scene, self.size).unwrap()
    }

    /// Does all that a window would, but for filling the pixels.
    pub fn frame(&mut self) {
        self.scene.advance(FRAME);
        self.game.update(&mut self.scene, &self.input, FRAME).unwrap();
        self.input.end_frame();
        let (views, target) = (self.views(), self.rig.target);
        let gpu = self.rig.renderer().gpu().clone();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let _ = self.rig.renderer().prepare(&mut encoder, &mut self.scene, target, &views).unwrap();
        gpu.queue.submit([encoder.finish()]);
        self.costs.push(self.rig.stats().clone());
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()).ceil() as u32 {
            self.frame();
        }
    }

    pub fn hold(&mut self, key: KeyCode, seconds: f32) {
        self.input.set_key(key, true);
        self.wait(seconds);
        self.input.set_key(key, false);
    }

    /// Holds a key for one frame.
    pub fn press(&mut self, key: KeyCode) {
        self.hold(key, 0.001);
    }

    pub fn dig(&mut self) {
        self.press(Space);
        self.wait(0.5);
    }

    pub fn finish_talking(&mut self) {
        for _ in 0..20 {
            if self.game.ui.dialogue.is_open() {
                self.press(Space);
            }
        }
        assert!(!self.game.ui.dialogue.is_open(), "the talk has no end");
    }

    /// The keys of a shortest walk to within `reach` of a place, if there is one.
    pub fn way_to(&self, place: Vec2, reach: f32) -> Option<Vec<KeyCode>> {
        let at = |steps: IVec2| self.position() + steps.as_vec2() * STRIDE;
        // A margin, as the rounding of many small steps adds up.
        let is_free = |point| [-0.1, 0.1].iter().all(|&by| self.game.walls.is_free(point + by));
        let (mut came, mut pending) = (HashMap::new(), VecDeque::from([IVec2::ZERO]));
        while let Some(mut here) = pending.pop_front() {
            if at(here).distance(place) <= reach {
                let mut keys = Vec::new();
                while here != IVec2::ZERO {
                    let (key, step) = came[&here];
                    keys.push(key);
                    here -= step;
                }
                return Some(keys.into_iter().rev().collect());
            }
            for (key, step) in ARROWS {
                if !came.contains_key(&(here + step)) && is_free(at(here + step)) {
                    came.insert(here + step, (key, step));
                    pending.push_back(here + step);
                }
            }
        }
        None
    }

    #[track_caller]
    pub fn walk_to(&mut self, place: Vec2, reach: f32) {
        let keys = self.way_to(place, reach).unwrap_or_else(|| panic!("no way leads to {place}"));
        keys.into_iter().for_each(|key| self.press(key));
        assert!(self.position().distance(place) < reach + 1.0, "stuck at {}", self.position());
    }

    /// Draws the frame, and saves it under `target/tmp` to be looked at.
    pub fn picture(&mut self, name: &str) -> Picture {
        let views = self.views();
        let pixels = self.rig.draw_views(&mut self.scene, self.size, &views);
        save(&pixels, name);
        Picture { pixels, views }
    }
}

pub struct Picture {
    pub pixels: Pixels,
    pub views: [View; 3],
}

impl Picture {
    /// The pixels that show an area of the map.
    pub fn of_world(&self, area: Rect) -> Vec<[u8; 4]> {
        self.through(&self.views[0], area)
    }

    pub fn through(&self, view: &View, area: Rect) -> Vec<[u8; 4]> {
        let [min, max] = [area.min, area.max].map(|at| view.world_to_screen(at).round().as_uvec2());
        let points = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y)));
        points.map(|(x, y)| self.pixels.get(x, y).expect("the area is in view")).collect()
    }
}

pub fn around(center: Vec2, reach: f32) -> Rect {
    Rect::from_corners(center, center).grown(reach)
}

/// The mean of red, green and blue.
pub fn brightness(pixels: &[[u8; 4]]) -> f32 {
    let sum: u32 = pixels.iter().flat_map(|pixel| &pixel[..3]).map(|&level| u32::from(level)).sum();
    sum as f32 / (3 * pixels.len()) as f32
}
