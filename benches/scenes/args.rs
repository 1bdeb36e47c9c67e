//! The command line.

pub const USAGE: &str = "\
usage: cargo bench --all-features --bench scenes -- SCENE N [OPTIONS]

SCENE: static world zoom sparse dynamic batch churn textures images ysort
SCENE: rotated spinning deep translucent animated
SCENE: material material-alpha material-pair material-walk blend-add blend-multiply
SCENE: meshes lit effects
SCENE: tiles tiles-far iso iso-walk
SCENE: ui containers windows scroll labels

  --frames F    timed frames (default 300)
  --warmup W    untimed frames before them (default 30)
  --png PATH    save the last frame
  --pipelined   let two frames overlap, and report mean throughput
  --no-draw     use wgpu's no-op device, to time the CPU alone";

pub struct Args {
    pub scene: String,
    pub n: u32,
    pub frames: u32,
    pub warmup: u32,
    pub png: Option<String>,
    pub pipelined: bool,
    pub no_draw: bool,
}

impl Args {
    /// With no words, as from a bare `cargo bench`, it times `static 10000`.
    pub fn parse(words: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut words = words.filter(|word| word != "--bench");
        let mut args = Self {
            scene: "static".into(),
            n: 10_000,
            frames: 300,
            warmup: 30,
            png: None,
            pipelined: false,
            no_draw: false,
        };
        let mut positionals = Vec::new();
        while let Some(word) = words.next() {
            match word.as_str() {
                "--frames" => args.frames = number(&word, words.next(), 1)?,
                "--warmup" => args.warmup = number(&word, words.next(), 0)?,
                "--png" => args.png = Some(words.next().ok_or("--png needs a path")?),
                "--pipelined" => args.pipelined = true,
                "--no-draw" => args.no_draw = true,
                _ if word.starts_with('-') || positionals.len() == 2 => {
                    return Err(format!("unknown argument `{word}`"));
                }
                _ => positionals.push(word),
            }
        }
        let mut positionals = positionals.into_iter();
        if let Some(scene) = positionals.next() {
            let mut known = USAGE
                .lines()
                .filter_map(|line| line.strip_prefix("SCENE: "))
                .flat_map(str::split_whitespace);
            if !known.any(|name| name == scene) {
                return Err(format!("unknown scene `{scene}`"));
            }
            (args.scene, args.n) = (scene, number("N", positionals.next(), 1)?);
        }
        if args.no_draw && args.png.is_some() {
            return Err("--no-draw makes no picture for --png".into());
        }
        Ok(args)
    }
}

fn number(name: &str, word: Option<String>, least: u32) -> Result<u32, String> {
    let value = word.and_then(|word| word.parse().ok()).filter(|&value| value >= least);
    value.ok_or_else(|| format!("{name} needs a whole number of at least {least}"))
}
