//! `tilestage view` in a real window. The map opens at zoom 8, from (576, 328) to (704, 392).

use std::fs::File;

use image::RgbaImage;

use crate::folder::{BLUE, CLEAR, Folder, GREEN, RED, layer, tmx};
use crate::screen::{Process, Screen, eventually};

fn open(folder: &Folder) -> (Screen, Process) {
    let (screen, log) = (Screen::start(&folder.0), File::create(folder.0.join("log")).unwrap());
    let viewer = screen.launch(folder.command("view map.tmx").stderr(log));
    screen.expect(&[(575, 360, BLUE), (576, 360, RED), (703, 360, GREEN), (704, 360, BLUE)]);
    screen.input("search --name tilestage windowfocus --sync");
    (screen, viewer)
}

#[test]
fn it_pans_zooms_about_the_cursor_and_toggles_layers() {
    let folder = Folder::new();
    let (screen, mut viewer) = open(&folder);
    screen.input("mousemove 600 360 mousedown 1 mousemove 500 360 mouseup 1");
    screen.expect(&[(475, 360, BLUE), (476, 360, RED), (603, 360, GREEN), (604, 360, BLUE)]);
    // The edge between the tiles is under the cursor, so it stays.
    screen.input("mousemove 540 360 click --repeat 4 --delay 1 4");
    screen.expect(&[(420, 360, RED), (539, 360, RED), (540, 360, GREEN), (660, 360, GREEN)]);
    screen.input("key f");
    screen.expect(&[(575, 360, BLUE), (576, 360, RED)]);
    screen.input("key 1");
    screen.expect(&[(600, 360, BLUE)]);
    screen.input("mousemove 40 28 click 1");
    screen.expect(&[(600, 360, RED)]);
    screen.input("key q");
    viewer.assert_ends_well();
}

#[test]
fn it_reloads_on_a_save_and_keeps_the_last_good_picture() {
    let folder = Folder::new();
    let (screen, _viewer) = open(&folder);
    let shows_error = |picture: &RgbaImage| picture[(30, 700)].0 != BLUE;

    folder.write("map.tmx", "<map");
    screen.expect_that(|picture| shows_error(picture) && picture[(600, 360)].0 == RED);
    assert!(eventually(|| folder.read("log").contains("error: map.tmx: ")));
    folder.write("map.tmx", tmx(&layer("name='Ground'", "2,1")));
    screen.expect_that(|picture| !shows_error(picture) && picture[(600, 360)].0 == GREEN);

    // An image that is missing is watched too.
    std::fs::remove_file(folder.0.join("art.png")).unwrap();
    screen.expect_that(|picture| shows_error(picture) && picture[(600, 360)].0 == GREEN);
    folder.paint([RED, [250, 240, 10, 255], BLUE, CLEAR]);
    screen.expect(&[(600, 360, [250, 240, 10, 255])]);

    // A hidden layer stays hidden.
    screen.input("key 1");
    screen.expect(&[(600, 360, BLUE)]);
    folder.write("map.tmx", tmx(&(layer("name='Under'", "0,1") + &layer("name='Ground'", "2,2"))));
    screen.expect(&[(600, 360, BLUE), (680, 360, RED)]);
}
