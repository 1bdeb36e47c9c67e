//! The command line.

use std::num::NonZeroU32;
use std::path::PathBuf;

use lexopt::prelude::*;

use crate::Result;

pub const USAGE: &str = "\
usage: peer-glyphon labels N [--frames F] [--warmup W] [--png PATH] [--pipelined] [--chunk K]

  --frames F    timed frames (default 300)
  --warmup W    untimed frames before them (default 30)
  --png PATH    save the last frame
  --pipelined   let two frames overlap, and report mean throughput
  --chunk K     give every K labels a TextRenderer, prepare only those that changed, and pan by
                moving the render pass's viewport";

pub struct Args {
    pub n: u32,
    pub frames: u32,
    pub warmup: u32,
    pub png: Option<PathBuf>,
    pub pipelined: bool,
    pub chunk: Option<u32>,
}

impl Args {
    pub fn parse() -> Result<Self> {
        let mut words = lexopt::Parser::from_env();
        let positive = |words: &mut lexopt::Parser| -> Result<u32> {
            Ok(words.value()?.parse::<NonZeroU32>()?.get())
        };
        if words.value()? != "labels" {
            return Err("the only scene is `labels`".into());
        }
        let n = positive(&mut words)?;
        let mut args =
            Self { n, frames: 300, warmup: 30, png: None, pipelined: false, chunk: None };
        while let Some(word) = words.next()? {
            match word {
                Long("frames") => args.frames = positive(&mut words)?,
                Long("warmup") => args.warmup = words.value()?.parse()?,
                Long("png") => args.png = Some(words.value()?.into()),
                Long("pipelined") => args.pipelined = true,
                Long("chunk") => args.chunk = Some(positive(&mut words)?),
                _ => return Err(word.unexpected().into()),
            }
        }
        Ok(args)
    }
}
