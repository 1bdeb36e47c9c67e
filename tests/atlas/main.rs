//! Sprite sheets: reading them, loading them into `Assets`, and drawing their frames.

#![cfg(feature = "atlas")]

mod aseprite;
#[path = "../ldtk/aseprite_file.rs"]
mod aseprite_file;
mod bad_input;
#[path = "../common/corpus.rs"]
mod corpus;
#[path = "../common/gpu.rs"]
mod gpu;
mod loading;
#[path = "../common/mutate.rs"]
mod mutate;
mod pictures;
#[path = "../common/png.rs"]
mod png;
mod reading;

use serde_json::{Value, json};
use tilestage::formats::atlas::Sheet;
use tilestage::formats::{FormatError, MemoryReader};

/// Reads `text` as the file `art/sheet.json`.
fn read(text: impl ToString) -> Result<Sheet, FormatError> {
    Sheet::load_with(
        &MemoryReader::new().with("art/sheet.json", text.to_string()),
        "art/sheet.json",
    )
}

fn area(x: i32, y: i32, w: i32, h: i32) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

/// A row of `count` frames of 8 x 8, as Aseprite exports it.
fn aseprite(count: i32, meta: Value) -> Value {
    let frame =
        |i| json!({ "filename": format!("f{i}"), "frame": area(i * 8, 0, 8, 8), "duration": 100 });
    json!({ "frames": (0..count).map(frame).collect::<Value>(), "meta": meta })
}

/// The sheets of the corpus, which has ten.
fn corpus_sheets() -> Vec<corpus::Entry> {
    let mut entries = corpus::entries("texturepacker");
    entries.extend(corpus::entries("aseprite"));
    entries
}
