//! Aseprite's own files as sheets.

use tilestage::Direction;
use tilestage::formats::atlas::{Atlas, Sheet};
use tilestage::formats::{Cause, FormatError, MemoryReader};
use tilestage::{Assets, Pixels, Scene, Sprite, View};

use crate::aseprite_file::{VISIBLE, block, cel, film, frame, layer, linked_cel, tags, words};
use crate::corpus;
use crate::gpu::{Rig, assert_same};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn load(assets: &Assets, file: Vec<u8>) -> Result<Atlas, FormatError> {
    Atlas::load_with(assets, &MemoryReader::new().with("art/hero.ase", file), "art/hero.ase")
}

/// All frames in a row.
fn strip(assets: &Assets, atlas: &Atlas) -> Pixels {
    let (mut scene, size) = (Scene::new(assets), atlas.sheet().frames[0].size);
    for (&frame, index) in atlas.frames().iter().zip(0..) {
        scene.add(scene.root(), Sprite::new(frame).at((index * size.x) as f32, 0.0)).unwrap();
    }
    let size = (size.x * atlas.frames().len() as u32, size.y);
    let view = View::of(scene.root(), size);
    Rig::new().draw(&mut scene, view)
}

/// Red, blue, red again by a link, and empty.
fn four_frames() -> Vec<u8> {
    let tags = tags(&[("all", 0, 3, 0, 0), ("bounce", 1, 2, 3, 5)]);
    let frames = [
        frame(10, &[layer(VISIBLE, 0, 0, 0), tags, cel(0, 0, 255, 0, 1, &RED)]),
        frame(20, &[cel(0, 0, 255, 0, 1, &BLUE)]),
        frame(30, &[linked_cel(0, 0)]),
        frame(40, &[]),
    ];
    film([1, 1], 32, &frames)
}

#[test]
fn a_file_gives_the_same_sheet_as_its_export() {
    let Some(root) = corpus::root() else { return };
    let (assets, folder) = (Assets::new(), root.join("atlas/aseprite-test-data"));
    let [own, export] = ["_src/complex.aseprite", "array/complex.aseprite.json"]
        .map(|file| Atlas::load(&assets, folder.join(file)).unwrap());
    let frames = |sheet: &Sheet| {
        sheet
            .frames
            .iter()
            .map(|own| (own.name.clone(), own.size, own.duration))
            .collect::<Vec<_>>()
    };
    assert_eq!(frames(own.sheet()), frames(export.sheet()));
    assert_eq!(own.sheet().animations, export.sheet().animations);
    assert_eq!(own.sheet().slices, export.sheet().slices);
    assert_same(&strip(&assets, &own), &strip(&assets, &export), "its nine frames");
}

#[test]
fn frames_keep_their_pixels_durations_and_tags() {
    let assets = Assets::new();
    let atlas = load(&assets, four_frames()).unwrap();
    assert_eq!(strip(&assets, &atlas).texels(), [RED, BLUE, RED, [0; 4]]);
    let durations = atlas.sheet().frames.iter().map(|own| own.duration.unwrap().as_millis());
    assert!(durations.eq([10, 20, 30, 40]));
    assert_eq!(atlas.frame("hero 2.ase").unwrap(), atlas.frames()[2]);
    let bounce = atlas.animation("bounce").unwrap();
    assert_eq!((&*bounce.frames, bounce.direction), (&[1, 2][..], Direction::PingPongReverse));
    assert_eq!((bounce.repeat.unwrap().get(), atlas.animation("all").unwrap().repeat), (5, None));
}

#[test]
fn tags_are_drawn_with_their_durations_in_every_direction() {
    let tags = tags(&[
        ("forward", 0, 2, 0, 0),
        ("reverse", 0, 2, 1, 1),
        ("there and back", 0, 2, 2, 0),
        ("back and there", 0, 2, 3, 2),
    ]);
    let shade = |index: u8| cel(0, 0, 255, 0, 1, &[index, 0, 0, 255]);
    let frames = [
        frame(10, &[layer(VISIBLE, 0, 0, 0), tags, shade(0)]),
        frame(20, &[shade(1)]),
        frame(10, &[shade(2)]),
        frame(10, &[shade(3)]),
    ];
    let (assets, mut rig) = (Assets::new(), Rig::new());
    let atlas = load(&assets, film([1, 1], 32, &frames)).unwrap();
    let added = |desc| assets.add_animation(&desc).unwrap();
    for (animation, expected) in [
        (atlas.playable("forward").unwrap(), [0, 1, 1, 2, 0, 1, 1, 2, 0]),
        (atlas.playable("reverse").unwrap(), [2, 1, 1, 0, 0, 0, 0, 0, 0]),
        (atlas.playable("there and back").unwrap(), [0, 1, 1, 2, 1, 1, 0, 1, 1]),
        (atlas.playable("back and there").unwrap(), [2, 1, 1, 0, 1, 1, 2, 2, 2]),
        (added(atlas.animation_desc("forward").unwrap().once()), [0, 1, 1, 2, 2, 2, 2, 2, 2]),
        (added(atlas.loop_of_all()), [0, 1, 1, 2, 3, 0, 1, 1, 2]),
    ] {
        let mut scene = Scene::new(&assets);
        scene.add(scene.root(), Sprite::new(animation)).unwrap();
        let view = View::of(scene.root(), (1, 1));
        let shown: [u8; 9] = std::array::from_fn(|step| {
            scene.set_time(std::time::Duration::from_millis(10 * step as u64 + 5));
            rig.draw(&mut scene, view).texels()[0][0]
        });
        assert_eq!(shown, expected);
    }
}

#[test]
fn a_palette_lasts_until_a_frame_has_another() {
    let palette = |color: [u8; 4]| block(0x0004, &[&words(&[1]), &[0, 2, 0, 0, 0], &color[..3]]);
    let frames = [
        frame(1, &[palette(RED), layer(VISIBLE, 0, 0, 0), cel(0, 0, 255, 0, 1, &[1])]),
        frame(1, &[palette(BLUE), linked_cel(0, 0)]),
        frame(1, &[linked_cel(0, 0)]),
    ];
    let assets = Assets::new();
    let atlas = load(&assets, film([1, 1], 8, &frames)).unwrap();
    assert_eq!(strip(&assets, &atlas).texels(), [RED, BLUE, BLUE]);
}

#[test]
fn a_broken_file_is_an_error_and_adds_nothing() {
    let (assets, whole) = (Assets::new(), four_frames());
    assert!((0..whole.len()).all(|end| load(&assets, whole[..end].to_vec()).is_err()));
    for (chunk, ending) in [
        (linked_cel(0, 0), "broken or cut off in a linked cel"),
        (tags(&[("far", 0, 1, 0, 0)]), "tag \"far\": it runs from frame 0 to 1, but there are 1"),
        (tags(&[("odd", 0, 0, 9, 0)]), "tag \"odd\": its direction is unknown"),
    ] {
        let file = film([1, 1], 32, &[frame(1, &[layer(VISIBLE, 0, 0, 0), chunk])]);
        let message = load(&assets, file).unwrap_err().to_string();
        assert!(message.starts_with("art/hero.ase: ") && message.ends_with(ending), "{message}");
    }
    assert_eq!(assets.image_count(), 0);
}

#[test]
fn too_many_pixels_are_refused_before_any_is_unpacked() {
    let vast = block(0x2005, &[&[0; 6], &[255, 2], &[0; 8], &words(&[8192, 8192])]);
    let mut links = vec![frame(1, &[linked_cel(0, 0)]); 5];
    links[0] = frame(1, &[layer(VISIBLE, 0, 0, 0), vast]);
    for (file, words) in [
        (film([4096, 4096], 32, &vec![frame(1, &[]); 9]), "the area of an Aseprite file's frames"),
        (film([1, 1], 32, &links), "the area of an Aseprite file's layers"),
    ] {
        let peak = allocation_counter::measure(|| {
            let error = load(&Assets::new(), file.clone()).unwrap_err();
            assert!(matches!(&error.cause, Cause::Limit(own) if own.contains(words)), "{error}");
        });
        assert!(peak.bytes_max < 1 << 20, "{}", peak.bytes_max);
    }
}
