//! Past a limit there is an error, and little memory is taken. `tests/cli` has the maps' cases.

use tilestage::formats::{Cause, MemoryReader};
use tilestage::{Assets, Error, Pixels};

use crate::load;
use crate::oversized::{image, image_header, repeat};

/// The error, and the most bytes that were held on the way to it.
fn refusal(file: &str, text: String) -> (Cause, u64) {
    let images =
        MemoryReader::new().with("a", image(1, 1)).with("b", image_header(16_384, 16_384, 4));
    let (reader, mut error) = (images.with(file, text), None);
    let peak = allocation_counter::measure(|| error = load(&reader, file).err()).bytes_max;
    (error.unwrap().cause, peak)
}

#[test]
fn the_pages_of_a_sheet_or_font_share_one_limit() {
    let sheet = r#"{"textures": [{"image": "a", "frames": []}, {"image": "b", "frames": []}]}"#;
    let page = |n| {
        format!(
            "page id={n} file={}\nchar id={n} width=1 height=1 page={n} xadvance=1\n",
            ["a", "b"][n]
        )
    };
    for (file, text) in
        [("a.json", sheet.into()), ("a.fnt", repeat(2, page, "") + "common lineHeight=1")]
    {
        let (cause, peak) = refusal(file, text);
        assert!(matches!(&cause, Cause::Limit(own) if own.contains("in all images")), "{cause}");
        assert!(peak < 1 << 20, "{file}: {peak}");
    }
}

#[test]
fn a_sheet_cannot_name_packs_without_bound() {
    let packs = repeat(1024, |n| format!("\"{n}\""), ",");
    let text = format!(r#"{{"textures": [], "meta": {{"related_multi_packs": [{packs}]}}}}"#);
    assert_eq!(refusal("a.json", text).0.to_string(), "the sheet has more than 1024 files");
}

#[test]
fn json_of_the_wrong_shape_takes_little_more_memory_than_its_text() {
    let junk = format!("[{}]", ["[0]"; 100_000].join(","));
    for (file, text) in [
        ("a.json", format!(r#"{{"frames": [], "animations": {{"walk": {junk}}}}}"#)),
        ("a.json", format!(r#"{{"frames": [], "meta": {{"scale": {junk}}}}}"#)),
        ("a.fnt", format!(r#"{{"info": {{"padding": {junk}}}}}"#)),
        ("a.fnt", "=  ".repeat(junk.len() / 3)),
    ] {
        let (cause, peak) = refusal(file, text);
        assert!(cause.to_string().len() < 200 && peak < 3 * junk.len() as u64, "{file}: {peak}");
    }
}

#[test]
fn images_and_fonts_on_disk_have_the_limit_of_all_files() {
    let huge = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("huge");
    std::fs::File::create(&huge).unwrap().set_len((512 << 20) + 1).unwrap();
    let errors = [Pixels::load(&huge).unwrap_err(), Assets::new().load_font(&huge).unwrap_err()];
    std::fs::remove_file(&huge).unwrap();
    assert!(errors.iter().all(|error| error.to_string().ends_with("over the limit of 512 MiB")));
    let in_memory = Assets::new().add_font(vec![0; (512 << 20) + 1]);
    assert!(matches!(in_memory, Err(Error::Limit { .. })));
}
