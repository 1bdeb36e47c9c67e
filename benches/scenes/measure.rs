//! The timing loop and the JSON line.

use std::collections::VecDeque;

use tilestage::{Color, Error, Gpu, Offscreen, Renderer, Result, Stats, Target, wgpu};
use web_time::Instant;

use crate::args::Args;
use crate::rng::Rng;

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

// This one passes `realloc` on to the system, so that it does not change the time or the peak memory.
#[global_allocator]
static ALLOCATOR: &stats_alloc::StatsAlloc<std::alloc::System> = &stats_alloc::INSTRUMENTED_SYSTEM;

fn allocations() -> u64 {
    (ALLOCATOR.stats().allocations + ALLOCATOR.stats().reallocations) as u64
}

/// Sums over the timed frames.
#[derive(Default)]
struct Totals {
    upload_bytes: u64,
    recordings: u32,
    bundle_replays: u32,
    draws: u32,
    edit_allocations: u64,
    whole_ms: Vec<f64>,
    cpu_ms: Vec<f64>,
}

impl Totals {
    fn add(&mut self, stats: &Stats, allocations: u64) {
        self.upload_bytes += stats.upload_bytes;
        self.recordings += stats.recordings;
        self.bundle_replays += stats.bundle_replays;
        self.draws = self.draws.max(stats.draws);
        self.edit_allocations += allocations;
    }
}

fn open(args: &Args) -> Result<Gpu> {
    if !args.no_draw {
        return Gpu::headless();
    }
    let (device, queue) = wgpu::Device::noop(&Default::default());
    Ok(Gpu::new(device, queue))
}

pub fn run(args: &Args) -> Result<String> {
    let gpu = open(args)?;
    let target = Target::new(wgpu::TextureFormat::Rgba8UnormSrgb);
    let offscreen = Offscreen::new(&gpu, crate::SIZE, target)?.with_clear(Color::BLACK);

    let (start, mut rng) = (Instant::now(), Rng::new());
    let mut renderer = Renderer::new(&gpu);
    let (mut scene, mut script) = crate::build(args, &mut rng)?;
    let view = script.view(&scene, 0);
    offscreen.draw(&mut renderer, &mut scene, &[view])?;
    gpu.wait()?;
    let setup_ms = ms_since(start);

    let (mut totals, mut in_flight, mut timed_from) = (Totals::default(), VecDeque::new(), start);
    for frame in 1..=args.warmup + args.frames {
        if frame == args.warmup + 1 {
            gpu.wait()?;
            (totals, timed_from) = (Totals::default(), Instant::now());
        }
        let mut start = Instant::now();
        let view = script.view(&scene, frame);
        script.roll(&mut rng, &view);
        // As PixiJS is timed.
        if args.no_draw || IN_BROWSER {
            start = Instant::now();
        }
        let before = allocations();
        script.apply(&mut scene)?;
        let allocations = allocations() - before;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer
            .prepare(&mut encoder, &mut scene, target, &[view])?
            .render(&mut offscreen.begin_pass(&mut encoder));
        in_flight.push_back(gpu.queue.submit([encoder.finish()]));
        totals.cpu_ms.push(ms_since(start));

        if IN_BROWSER {
            gpu.wait()?;
        } else if in_flight.len() > if args.pipelined { 2 } else { 0 } {
            let wait =
                wgpu::PollType::Wait { submission_index: in_flight.pop_front(), timeout: None };
            gpu.device.poll(wait).map_err(|error| Error::Gpu(error.to_string()))?;
        }
        totals.whole_ms.push(ms_since(start));
        totals.add(renderer.stats(), allocations);
    }
    gpu.wait()?;
    let (mean_ms, peak_rss_mb) = (ms_since(timed_from) / f64::from(args.frames), peak_rss_mb());
    if let Some(path) = &args.png {
        offscreen.read()?.save_png(path)?;
    }

    let times = if args.pipelined {
        format!(r#""frame_ms":null,"cpu_ms":null,"throughput_ms":{mean_ms:.4}"#)
    } else {
        let [median, p99] = [50, 99].map(|percent| percentile(&mut totals.whole_ms, percent));
        let cpu = percentile(&mut totals.cpu_ms, 50);
        format!(
            r#""frame_ms":{{"median":{median:.4},"p99":{p99:.4}}},"cpu_ms":{cpu:.4},"throughput_ms":null"#
        )
    };
    let (info, per_frame) =
        (gpu.device.adapter_info(), |total: u64| total as f64 / f64::from(args.frames));
    let adapter = format!("{} ({:?})", info.name, info.backend)
        .replace(|c: char| "\"\\".contains(c) || c.is_control(), " ");
    let flags = [(args.pipelined, "--pipelined"), (args.no_draw, "--no-draw")];
    let options: Vec<_> = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
    let fields = [
        format!(
            r#""peer":"tilestage","version":"{}","adapter":"{adapter}""#,
            env!("CARGO_PKG_VERSION")
        ),
        format!(r#""scene":"{}","n":{},"frames":{},{times}"#, args.scene, args.n, args.frames),
        format!(
            r#""setup_ms":{setup_ms:.1},"peak_rss_mb":{peak_rss_mb},"options":"{}""#,
            options.join(" ")
        ),
        format!(
            r#""upload_bytes":{:.1},"recordings":{}"#,
            per_frame(totals.upload_bytes),
            totals.recordings
        ),
        format!(r#""bundle_replays":{},"draws":{}"#, totals.bundle_replays, totals.draws),
        format!(
            r#""edit_allocations":{:.2},"gpu_bytes":{}"#,
            per_frame(totals.edit_allocations),
            renderer.stats().gpu_bytes
        ),
    ];
    Ok(format!("{{{}}}", fields.join(",")))
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// By nearest rank.
fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() * percent).div_ceil(100) - 1]
}

/// As JSON: `null` where the system does not tell.
fn peak_rss_mb() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    kib.map_or("null".into(), |kib| format!("{:.1}", kib / 1024.0))
}
