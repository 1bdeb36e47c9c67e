//! Picks at random points, among sprites scattered at the same density whatever their number.

use criterion::{BenchmarkId, Criterion};
use tilestage::{Assets, Pixels, Recorder, Rect, Result, Scene, Sprite, Vec2, View, vec2};

/// Points that fill the unit square evenly, in no order.
fn point(index: u32) -> Vec2 {
    vec2(index.wrapping_mul(0xc13f_a9a9) as f32, index.wrapping_mul(0x91e1_0da5) as f32)
        / u32::MAX as f32
}

fn world(size: u32) -> Result<(Scene, Recorder, f32)> {
    let assets = Assets::new();
    let image = assets.add_image(Pixels::filled(16, 16, [255; 4]))?;
    let (mut scene, mut recorder, side) =
        (Scene::new(&assets), Recorder::new(), (size as f32 * 103.68).sqrt());
    scene.add_many(
        scene.root(),
        (0..size).map(|index| Sprite::new(image).position(point(index) * side)),
    )?;
    recorder.record(&mut scene, &[])?;
    Ok((scene, recorder, side))
}

pub fn time(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scattered");
    for size in [100, 10_000, 1_000_000] {
        let (mut fixture, mut turn) = (None, 0u32);
        for name in ["pick", "pick_all", "pick_rect"] {
            group.bench_function(BenchmarkId::new(name, size), |bencher| {
                let (scene, recorder, side) = fixture.get_or_insert_with(|| world(size).unwrap());
                bencher.iter(|| {
                    turn += 1;
                    let view =
                        View::of(scene.root(), (800, 600)).centered_on(point(turn * 7 + 3) * *side);
                    match name {
                        "pick" => {
                            recorder.pick(scene, &view, vec2(400.0, 300.0)).unwrap().iter().len()
                        }
                        "pick_all" => {
                            recorder.pick_all(scene, &view, vec2(400.0, 300.0)).unwrap().len()
                        }
                        _ => recorder
                            .pick_rect(scene, &view, Rect::new(380.0, 280.0, 40.0, 40.0))
                            .unwrap()
                            .len(),
                    }
                });
            });
        }
    }
}
