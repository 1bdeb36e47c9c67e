//! Draws the `labels` scene of `../SCENES.md` with glyphon, and prints its JSON line.

mod args;
mod labels;
#[path = "../../bevy/src/rng.rs"]
mod rng;
mod target;

use std::collections::VecDeque;
use std::process::ExitCode;
use std::time::Instant;

use crate::args::Args;
use crate::labels::Labels;
use crate::target::Target;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The version pinned in `Cargo.toml`.
const GLYPHON_VERSION: &str = "0.12.0";

fn main() -> ExitCode {
    match Args::parse().and_then(|args| run(&args)) {
        Ok(line) => println!("{line}"),
        Err(error) => {
            eprintln!("{error}\n\n{}", args::USAGE);
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn run(args: &Args) -> Result<String> {
    let ms_since = |start: Instant| start.elapsed().as_secs_f64() * 1e3;
    let target = Target::open()?;
    let mut timed_from = Instant::now();
    let mut labels = Labels::new(&target, args);
    labels.draw(&target, 0)?;
    target.wait(None)?;
    let setup_ms = ms_since(timed_from);

    let (mut whole_ms, mut cpu_ms, mut in_flight) = (Vec::new(), Vec::new(), VecDeque::new());
    for frame in 1..=args.warmup + args.frames {
        if frame == args.warmup + 1 {
            target.wait(None)?;
            (whole_ms, cpu_ms, timed_from) = (Vec::new(), Vec::new(), Instant::now());
        }
        let start = Instant::now();
        labels.change();
        in_flight.push_back(labels.draw(&target, frame)?);
        cpu_ms.push(ms_since(start));
        if in_flight.len() > if args.pipelined { 2 } else { 0 } {
            target.wait(in_flight.pop_front())?;
        }
        whole_ms.push(ms_since(start));
    }
    target.wait(None)?;
    let (mean_ms, peak_rss_mb) = (ms_since(timed_from) / f64::from(args.frames), peak_rss_mb());
    if let Some(path) = &args.png {
        target.save_png(path)?;
    }

    let times = if args.pipelined {
        format!(r#""frame_ms":null,"cpu_ms":null,"throughput_ms":{mean_ms:.4}"#)
    } else {
        let [median, p99] = [50, 99].map(|percent| percentile(&mut whole_ms, percent));
        let frame = format!(r#""frame_ms":{{"median":{median:.4},"p99":{p99:.4}}}"#);
        format!(r#"{frame},"cpu_ms":{:.4},"throughput_ms":null"#, percentile(&mut cpu_ms, 50))
    };
    let info = target.device.adapter_info();
    let adapter = format!("{} ({:?})", info.name, info.backend);
    let options = args.chunk.map_or(String::new(), |chunk| format!("--chunk {chunk}"));
    let fields = [
        format!(r#""peer":"glyphon","version":"{GLYPHON_VERSION}","adapter":{adapter:?}"#),
        format!(r#""scene":"labels","n":{},"frames":{},{times}"#, args.n, args.frames),
        format!(r#""setup_ms":{setup_ms:.1},"peak_rss_mb":{peak_rss_mb},"options":"{options}""#),
    ];
    Ok(format!("{{{}}}", fields.join(",")))
}

/// By nearest rank.
fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() * percent).div_ceil(100) - 1]
}

/// As JSON: `null` where the system does not tell.
fn peak_rss_mb() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kib = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok());
    kib.map_or("null".into(), |kib| format!("{:.1}", kib / 1024.0))
}
