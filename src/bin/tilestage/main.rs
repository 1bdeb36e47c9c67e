//! The `tilestage` program: draws Tiled and LDtk maps to a PNG file or in a window.

mod arguments;
mod map;
mod png_file;
mod render;
mod view;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

/// A failure is only ever printed, so any error will do.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("off"));
    let outcome = match Arguments::try_parse() {
        Ok(Arguments { command: Command::Render(arguments) }) => render::run(&arguments),
        Ok(Arguments { command: Command::View(arguments) }) => view::run(&arguments),
        Err(error) => {
            error.print().ok();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", error);
            ExitCode::FAILURE
        }
    }
}

/// Prints a line on stderr. Unlike `eprintln!`, it does not panic when nobody reads it any more.
fn report(kind: &str, message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{kind}: {message}").ok();
}
