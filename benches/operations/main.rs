//! Times each public operation, with the frame that follows it, in scenes of three sizes.
//!
//! A benchmark's name is `SHAPE/OPERATION/SIZE`. Its time should not rise with the size, unless
//! the operation's name starts with `all`, or its documentation says so.
//! `cargo bench --all-features --bench operations -- 'deep/.*/10000$'` runs a part.

mod content;
#[cfg(feature = "cli")]
mod files;
mod fixture;
mod nodes;
mod picks;

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use fixture::{Fixture, Operation, Shape};

fn time(criterion: &mut Criterion, shape: Shape, operations: &[Operation]) {
    let mut group = criterion.benchmark_group(format!("{shape:?}").to_lowercase());
    group.sampling_mode(SamplingMode::Flat);
    for size in [100, 10_000, 1_000_000] {
        // Made on first use, so that a run of small sizes builds no large scene.
        let mut fixture = None;
        for &(name, operation) in operations {
            group.bench_function(BenchmarkId::new(name, size), |bencher| {
                let fixture = fixture.get_or_insert_with(|| Fixture::new(shape, size).unwrap());
                bencher.iter(|| fixture.run(operation).unwrap());
                // The next operation finds the scene as this one did.
                if fixture.on {
                    fixture.run(operation).unwrap();
                }
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(40))
        .measurement_time(Duration::from_millis(150))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    for shape in [Shape::Wide, Shape::Sorted, Shape::Deep] {
        time(&mut criterion, shape, nodes::OPERATIONS);
    }
    time(&mut criterion, Shape::Batch, content::BATCH);
    time(&mut criterion, Shape::Tiles, content::TILES);
    time(&mut criterion, Shape::Wide, content::ASSETS);
    picks::time(&mut criterion);
    #[cfg(feature = "cli")]
    files::time(&mut criterion);
    criterion.final_summary();
}
