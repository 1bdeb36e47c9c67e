//! Which frame an animation shows, on the GPU and as the CPU tells it.

use std::time::Duration;

use tilestage::{
    AnimationDesc, Direction, Error, FrameDesc, Handle, PixelRect, Pixels, Sprite, vec2,
};

use crate::gpu::{Random, assert_pixels};
use crate::stage::*;

impl Stage {
    /// The number of the frame that a sprite shows, on which the GPU and the CPU must agree.
    #[track_caller]
    pub fn shown(&mut self, sprite: Handle<Sprite>) -> usize {
        let at = self.scene.local_to_world(sprite, (1.0, 1.0)).unwrap().as_uvec2();
        let [number, is_drawn, ..] = self.pixel(at.x, at.y);
        assert_eq!((Some(number.into()), is_drawn), (self.edit(sprite).frame_index(), 255));
        number.into()
    }
}

#[test]
fn the_frame_is_the_floor_of_time_times_fps_even_after_weeks() {
    let mut random = Random(9);
    // Frames per second as a fraction, so that the formula is in whole numbers here.
    for (count, frames, seconds) in [(8, 12, 1), (7, 15, 2), (200, 60, 1), (3, 1, 8)] {
        let mut stage = Stage::new();
        let sprite = stage.add(Sprite::new(stage.counter(count, frames as f32 / seconds as f32)));
        for days in [0, 1, 10] {
            for step in 0..8 {
                let edge = (days * 86_400 + step) * seconds * 1_000_000;
                for micros in [edge, edge.max(10) - 10, edge + random.below(1_000_000) as u64] {
                    stage.scene.set_time(Duration::from_micros(micros));
                    let expected = micros * frames / (seconds * 1_000_000) % u64::from(count);
                    assert_eq!(stage.shown(sprite) as u64, expected, "{count} frames at {micros}");
                }
            }
        }
    }
}

#[test]
fn a_rate_of_zero_or_less_holds_the_frame() {
    for fps in [0.0, -5.0] {
        let mut stage = Stage::new();
        let sprite = stage.add(Sprite::new(stage.counter(4, fps)));
        stage.advance(1300);
        assert_eq!(stage.shown(sprite), 0);
    }
}

#[test]
fn directions_passes_and_ends() {
    use Direction::{Forward, PingPong, PingPongReverse, Reverse};
    // `|` is where it ends.
    let cases = [
        (Forward, 0, "01201201"),
        (Reverse, 0, "21021021"),
        (PingPong, 0, "01210121"),
        (PingPongReverse, 0, "21012101"),
        (Forward, 1, "012|22222"),
        (Reverse, 2, "210210|00"),
        (PingPong, 1, "012|22222"),
        (PingPong, 2, "01210|000"),
        (PingPongReverse, 3, "2101210|0"),
    ];
    let times = [100, 30, 250].map(Duration::from_millis);
    for (direction, passes, expected) in cases {
        let mut stage = Stage::new();
        let desc = AnimationDesc::timed(stage.numbered(3).into_iter().zip(times));
        let animation =
            stage.assets.add_animation(&desc.direction(direction).passes(passes)).unwrap();
        // One that ends starts when it is added.
        stage.advance(if passes == 0 { 0 } else { 12_345 });
        let (sprite, mut has_ended) = (stage.add(Sprite::new(animation)), false);
        for sign in expected.chars() {
            let Some(frame) = sign.to_digit(10).map(|it| it as usize) else {
                has_ended = true;
                continue;
            };
            for wait in [times[frame] - Duration::from_micros(1), Duration::from_micros(1)] {
                let found = (stage.shown(sprite), stage.edit(sprite).has_ended());
                assert_eq!(found, (frame, has_ended), "{expected} at {:?}", stage.scene.time());
                stage.scene.advance(wait);
            }
        }
    }
}

#[test]
fn frames_of_other_sizes_are_lined_up_by_their_pivots() {
    let mut stage = Stage::new();
    let frames = [(2, 2, RED), (6, 4, GREEN)].map(|(width, height, color)| {
        let image = stage.assets.add_image(Pixels::filled(width, height, color)).unwrap();
        let desc =
            FrameDesc { pivot: Some(vec2(0.5, 1.0)), ..PixelRect::new(0, 0, width, height).into() };
        stage.assets.add_frame(image, desc).unwrap()
    });
    let animation = stage.assets.add_animation(&AnimationDesc::at_fps(&frames, 1.0)).unwrap();
    stage.add(Sprite::new(animation).at(10.0, 10.0));
    for (across, down, color) in [(9..11, 8..10, RED), (7..13, 6..10, GREEN)] {
        let expected =
            |x, y| Some(if across.contains(&x) && down.contains(&y) { color } else { BLACK });
        assert_pixels(&stage.draw(), 0, "a frame", expected);
        stage.advance(1000);
    }
}

#[test]
fn a_freed_animation_or_image_draws_nothing_and_no_other_takes_its_place() {
    let mut stage = Stage::new();
    let images = [stage.solid(RED), stage.solid(GREEN)];
    let desc = AnimationDesc::at_fps(&images.map(Into::into), 1.0);
    let [first, second] = [(); 2].map(|()| stage.assets.add_animation(&desc).unwrap());
    stage.add(Sprite::new(first));
    stage.add(Sprite::new(second).at(20.0, 0.0));
    stage.advance(1000);
    assert_eq!([stage.pixel(1, 1), stage.pixel(21, 1)], [GREEN; 2]);
    stage.assets.free_animation(second).unwrap();
    assert_eq!([stage.pixel(1, 1), stage.pixel(21, 1)], [GREEN, BLACK]);
    for image in images.into_iter().rev() {
        stage.assets.free_image(image).unwrap();
        stage
            .assets
            .add_animation(&AnimationDesc::at_fps(&[stage.solid(BLUE).into(); 2], 1.0))
            .unwrap();
        assert_eq!(lit_count(&stage.draw()), 0);
    }
    assert!(matches!(stage.assets.free_animation(first), Err(Error::Stale("frame"))));
}

#[test]
fn bad_animations_are_refused() {
    let stage = Stage::new();
    let (frames, animation) = (stage.numbered(2), stage.counter(2, 1.0));
    let external = stage.assets.add_render_image((4, 4)).unwrap().into();
    let cases = [
        (AnimationDesc::at_fps(&[], 1.0), "number of frames must be greater than zero"),
        (AnimationDesc::at_fps(&frames, f32::NAN), "must be finite"),
        (AnimationDesc::at_fps(&frames, 1e-30), "length in milliseconds"),
        (AnimationDesc::timed([(frames[0], Duration::MAX)]), "length in milliseconds"),
        (AnimationDesc::at_fps(&[animation], 1.0), "is an animation itself"),
        (AnimationDesc::at_fps(&[frames[0], external], 1.0), "several textures"),
    ];
    for (desc, words) in cases {
        let error = stage.assets.add_animation(&desc).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(matches!(stage.assets.free_animation(frames[0]), Err(Error::NotAnimation)));
}

#[test]
fn once_means_there_and_back_in_any_order_and_no_time_ends_at_once() {
    let mut stage = Stage::new();
    let frames = stage.numbered(3);
    let turning = AnimationDesc::at_fps(&frames, 1.0).once().direction(Direction::PingPong);
    let instant = AnimationDesc::timed(frames.iter().map(|&frame| (frame, Duration::ZERO))).once();
    for (desc, expected) in [(turning, (1, false)), (instant, (2, true))] {
        let sprite = stage.add(Sprite::new(stage.assets.add_animation(&desc).unwrap()));
        stage.advance(3000);
        assert_eq!((stage.shown(sprite), stage.edit(sprite).has_ended()), expected);
    }
}
