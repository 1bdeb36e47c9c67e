//! A failure is one message on stderr and exit status 1, and leaves every file as it was.

use crate::folder::{Folder, layer, tmx};

#[track_caller]
fn assert_fails(folder: &Folder, arguments: &str, cause: &str) {
    folder.write("out.png", "the last picture");
    let files = || std::fs::read_dir(&folder.0).unwrap().count();
    let (before, output) = (files(), folder.command(arguments).output().unwrap());
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments}: {stderr}");
    assert!(stderr.starts_with("error: ") && stderr.contains(cause), "{arguments}: {stderr}");
    assert!(stderr.matches("error: ").count() == 1 && output.stdout.is_empty(), "{stderr}");
    assert_eq!((files(), &*folder.read("out.png")), (before, "the last picture"));
}

#[test]
fn a_bad_map_is_named_with_its_cause() {
    let folder = Folder::new();
    folder.write("cut.tmx", &folder.read("map.tmx")[..150]);
    folder.write("cut.ldtk", &folder.read("game.ldtk")[..50]);
    folder.write("short.tmx", tmx(&layer("name='Ground'", "1")));
    folder.write("bare.tmx", folder.read("map.tmx").replace("art.png", "gone.png"));
    folder.write("none.world", r#"{"type": "world", "maps": []}"#);
    for (map, cause) in [
        ("gone.tmx", "gone.tmx: cannot read it"),
        ("cut.tmx", "cut.tmx: "),
        ("cut.ldtk", "cut.ldtk: "),
        ("short.tmx", "Ground"),
        ("bare.tmx", "gone.png: cannot read it"),
        ("art.png", "art.png: "),
        ("none.world", "none.world: it is empty"),
        ("game.ldtk --level Moon", r#"no level "Moon"; it has Cave, Lake"#),
        ("all.world --level west", r#"no level "west"; it has map, east"#),
        ("map.tmx --level Cave", "--level does not apply"),
    ] {
        assert_fails(&folder, &format!("render {map} -o out.png"), cause);
    }
}

#[test]
fn a_bad_option_is_named() {
    let folder = Folder::new();
    for (option, cause) in [
        ("--zoom 0", "above 0"),
        ("--zoom -1", "above 0"),
        ("--zoom NaN", "above 0"),
        ("--zoom 1e9", "over the limit"),
        ("--size 0x10", "1280x720"),
        ("--size 100000x100000", "over the limit"),
        ("--center 5", "two numbers"),
        ("--center 1e300,0", "two numbers"),
        ("--time -5", "--time"),
        ("--snap sideways", "geometry"),
    ] {
        assert_fails(&folder, &format!("render map.tmx -o out.png {option}"), cause);
    }
    assert_fails(&folder, "render map.tmx", "--output");
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    assert_fails(&folder, "render map.tmx -o gone/out.png", "gone/out.png: cannot write it");
    assert_fails(&folder, "render map.tmx -o map.tmx", "only PNG");
}

#[test]
fn a_failure_while_drawing_keeps_the_old_picture() {
    // The zoom is zero in the GPU's precision, which only the renderer finds.
    assert_fails(&Folder::new(), "render map.tmx -o out.png --zoom 1e-60", "zoom");
}

#[test]
fn the_viewer_needs_a_good_map_and_a_display() {
    let folder = Folder::new();
    assert_fails(&folder, "view gone.tmx", "gone.tmx: cannot read it");
    if cfg!(target_os = "linux") {
        assert_fails(&folder, "view map.tmx", "cannot open a window: neither");
    }
}

#[test]
fn asking_for_help_is_no_failure() {
    let folder = Folder::new();
    for (arguments, topic) in
        [("--help", "render"), ("render -h", "Examples"), ("view -h", "Controls")]
    {
        let output = folder.command(arguments).output().unwrap();
        assert!(
            output.status.success() && String::from_utf8(output.stdout).unwrap().contains(topic)
        );
    }
}
