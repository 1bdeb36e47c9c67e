//! What `tilestage render` draws.

use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};

use crate::corpus;
use crate::folder::{BLUE, CLEAR, Folder, GREEN, RED, layer, tmx};

/// Asserts that a picture is made of squares of `side` pixels in these colours.
#[track_caller]
fn assert_squares<const N: usize>(picture: &RgbaImage, side: u32, rows: &[[[u8; 4]; N]]) {
    assert_eq!(picture.dimensions(), (side * N as u32, side * rows.len() as u32));
    for (x, y, pixel) in picture.enumerate_pixels() {
        assert_eq!(pixel.0, rows[(y / side) as usize][(x / side) as usize], "at {x}, {y}");
    }
}

#[test]
fn the_whole_map_is_on_a_clear_canvas_that_offsets_grow_and_parallax_leaves_alone() {
    let folder = Folder::new();
    folder.write("map.tmx", tmx(&layer("offsetx='-8' parallaxx='0.5'", "1,2")));
    assert_squares(&folder.render("map.tmx"), 8, &[[RED, GREEN, CLEAR]]);
    assert_squares(&folder.render("map.tmx --zoom 2.5"), 20, &[[RED, GREEN, CLEAR]]);
}

#[test]
fn a_centre_or_a_size_makes_a_camera_with_parallax() {
    let folder = Folder::new();
    assert_squares(&folder.render("map.tmx --size 32x8"), 8, &[[CLEAR, RED, GREEN, CLEAR]]);
    assert_squares(&folder.render("map.tmx --center 16,4"), 8, &[[GREEN, CLEAR]]);
    let shot = "map.tmx --center -8,4 --size 64x16 --zoom 2";
    assert_squares(&folder.render(shot), 16, &[[CLEAR, CLEAR, CLEAR, RED]]);
    folder.write("map.tmx", tmx(&layer("parallaxx='0'", "1,2")));
    assert_squares(&folder.render(shot), 16, &[[CLEAR, CLEAR, RED, GREEN]]);
}

#[test]
fn a_frame_still_shows_at_the_end_of_its_time_as_in_tiled() {
    let folder = Folder::new();
    folder.write("map.tmx", tmx(&layer("", "4,0")));
    for (time, color) in [(0, RED), (100, RED), (101, GREEN), (200, GREEN), (201, RED)] {
        assert_squares(&folder.render(&format!("map.tmx --time {time}")), 8, &[[color, CLEAR]]);
    }
}

#[test]
fn a_world_is_drawn_whole_or_one_level_of_it() {
    let folder = Folder::new();
    let world = [[RED, GREEN, CLEAR, CLEAR], [CLEAR, CLEAR, BLUE, CLEAR]];
    assert_squares(&folder.render("all.world"), 8, &world);
    assert_squares(&folder.render("all.world --level east"), 8, &[[BLUE, CLEAR]]);
    assert_squares(&folder.render("game.ldtk"), 8, &[[RED, CLEAR, BLUE]]);
    assert_squares(&folder.render("game.ldtk --level Lake"), 8, &[[BLUE]]);
}

#[test]
fn the_format_is_found_under_any_name() {
    let folder = Folder::new();
    for (file, names) in [
        ("map.tmx", ["A.TMX", "b.xml"]),
        ("all.world", ["C.World", "d.json"]),
        ("game.ldtk", ["E.LDTK", "f.json"]),
    ] {
        let expected = folder.render(file);
        for name in names {
            folder.write(name, format!("\u{feff}{}", folder.read(file)));
            assert!(folder.render(name) == expected, "{name}");
        }
    }
}

#[test]
fn snapping_is_on_unless_it_is_switched_off() {
    let folder = Folder::new();
    let objects =
        "<objectgroup><object gid='1' x='0.4' y='8' width='4.4' height='8'/></objectgroup>";
    folder.write("map.tmx", tmx(objects));
    // It spans 0.4 to 4.8, and the camera's 0.4 is rounded apart from that or added to it.
    let width = |snap: &str| {
        let picture = folder.render(&format!("map.tmx --center 8.4,4 {snap}"));
        (0..16).filter(|&x| picture[(x, 4)].0 == RED).count()
    };
    assert_eq!(["", "--snap geometry", "--snap NONE"].map(width), [5, 5, 4]);
}

#[test]
fn pieces_join_exactly_in_a_picture_longer_than_any_texture() {
    let folder = Folder::new();
    let noise = RgbaImage::from_fn(37, 29, |x, y| Rgba([(x * 7) as u8, (y * 9) as u8, 0, 255]));
    noise.save(folder.0.join("noise.png")).unwrap();
    let sky = "<imagelayer repeatx='1' repeaty='1' parallaxx='0.25' parallaxy='0.625'>
        <image source='noise.png'/></imagelayer>";
    folder.write("map.tmx", tmx(&format!("{sky}{}", layer("", "1,2"))));
    let shot =
        |size| folder.render(&format!("map.tmx --zoom 1.375 --center 3.25,1.5 --size {size}"));
    // Ten pieces across and two down, so joins cross in the middle.
    let (large, small) = (shot("40001x131"), shot("1001x131"));
    assert!(crop_imm(&large, 19_500, 0, 1001, 131).to_image() == small);
    // Another width puts every join somewhere else.
    assert!(crop_imm(&shot("42001x131"), 1000, 0, 40_001, 131).to_image() == large);
    assert!(large.pixels().all(|pixel| pixel.0[3] == 255));
}

#[test]
fn a_missing_image_that_is_not_seen_is_a_warning() {
    let folder = Folder::new();
    let hidden = "<imagelayer visible='0'><image source='gone.png'/></imagelayer>";
    folder.write("map.tmx", tmx(&format!("{}{hidden}", layer("", "1,2"))));
    let (picture, stderr) = folder.picture_from(folder.command("render map.tmx"));
    assert_squares(&picture, 8, &[[RED, GREEN]]);
    assert!(stderr.starts_with("warning: gone.png") && stderr.lines().count() == 1, "{stderr}");
}

#[test]
fn real_animated_maps_match_tiled_at_a_later_time() {
    let folder = Folder::new();
    for entry in corpus::entries("tiled").iter().filter(|entry| entry.has("also-t1130")) {
        let mut command = folder.command("render --time 1130");
        command.arg(std::path::absolute(&entry.path).unwrap());
        let expected = entry.path.with_extension("t1130.expected.png");
        let (picture, _) = folder.picture_from(command);
        corpus::compare(&entry.name, &picture, &expected, corpus::UNSCALED).unwrap();
    }
}

#[test]
fn text_objects_are_drawn_on_request() {
    let folder = Folder::new();
    let object =
        "<object width='16' height='8'><text color='#ff0000' pixelsize='7'>██</text></object>";
    folder.write("map.tmx", tmx(&format!("<objectgroup>{object}</objectgroup>")));
    assert_squares(&folder.render("map.tmx"), 8, &[[CLEAR, CLEAR]]);
    assert_eq!(folder.render("map.tmx --text").get_pixel(2, 4).0, [255, 0, 0, 255]);
}
