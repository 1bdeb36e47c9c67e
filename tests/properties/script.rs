//! Scripts of edits and frames: drawing them at random, playing them, and shrinking one that fails.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::edits::{EDITS, MAKERS};
use crate::gpu::Random;
use crate::world::World;

/// One edit, and whether a frame follows it. The seed gives its nodes and values.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    edit: usize,
    seed: u64,
    frame: bool,
}

impl World {
    /// Makes the edits, and calls `frame` where the script has one. With no frames, the result is a
    /// fresh build of the same scene.
    pub fn play(&mut self, script: &[Step], mut frame: impl FnMut(&mut Self)) {
        for step in script {
            self.apply(step);
            if step.frame {
                self.log.push("-- frame".into());
                frame(self);
            }
        }
    }

    /// Returns whether the edit was accepted.
    fn apply(&mut self, step: &Step) -> bool {
        let (_, name, edit) = EDITS[step.edit];
        self.random = Random(step.seed);
        self.log.push(name.into());
        edit(self).map_err(|error| self.note(error)).is_ok()
    }
}

fn steps(edits: usize, len: Range<usize>) -> impl Strategy<Value = Vec<Step>> {
    let weighted = (0..edits).flat_map(|edit| vec![edit; EDITS[edit].0 as usize]);
    let parts = (prop::sample::select(weighted.collect::<Vec<_>>()), any::<u64>()).no_shrink();
    let step = (parts, prop::bool::weighted(0.3));
    prop::collection::vec(step.prop_map(|((edit, seed), frame)| Step { edit, seed, frame }), len)
}

/// A number from the environment, for longer runs by hand.
pub fn setting(name: &str) -> u32 {
    std::env::var(name).map_or(1, |value| value.parse().expect("a whole number"))
}

/// Calls `property` with random scripts of up to `len` edits. If it panics, this panics with the
/// shortest script that it finds, as played on `start()`.
pub fn for_scripts(cases: u32, len: usize, start: fn() -> World, property: impl Fn(&[Step])) {
    let mut runner = TestRunner::new(Config {
        cases: cases * setting("TILESTAGE_CASES"),
        rng_seed: RngSeed::Fixed(setting("TILESTAGE_SEED").into()),
        failure_persistence: None,
        max_shrink_iters: 1000,
        ..Config::default()
    });
    let scripts = (steps(MAKERS, 0..30), steps(EDITS.len(), 0..len));
    let result = runner.run(&scripts.prop_map(|(first, rest)| [first, rest].concat()), |script| {
        property(&script);
        Ok(())
    });
    if let Err(TestError::Fail(why, script)) = result {
        // An edit may itself be what panics.
        let mut world = start();
        drop(catch_unwind(AssertUnwindSafe(|| world.play(&script, |_| ()))));
        panic!("{why}\nshortest script:\n{}", world.log.join("\n"));
    }
    result.unwrap();
}

#[test]
fn scripts_make_every_edit_and_most_are_accepted() {
    let accepted = std::cell::RefCell::new(vec![(0, 0); EDITS.len()]);
    for_scripts(
        100,
        150,
        || World::new(false),
        |script| {
            let mut world = World::new(false);
            for step in script {
                let (done, tried) = &mut accepted.borrow_mut()[step.edit];
                (*done, *tried) = (*done + u32::from(world.apply(step)), *tried + 1);
            }
        },
    );
    let accepted = accepted.into_inner();
    for ((_, name, _), (done, tried)) in EDITS.iter().zip(&accepted) {
        assert!(*done > 0, "{name} was refused all {tried} times");
    }
    let (done, tried) = accepted.iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    assert!(done * 2 > tried, "only {done} of {tried} edits were accepted");
}
