//! What edits, pans and zooms cost, in counts.

use tilestage::{
    Assets, Color, Container, Instruction, NextFrame, Pixels, Recorder, Scene, Sprite, Text, View,
    vec2,
};

use crate::gpu::Rig;
use crate::{coverage, scene_of, view};

#[test]
fn glyphs_share_a_draw_with_sprites() {
    let assets = Assets::new();
    let image = assets.add_image(Pixels::filled(4, 4, [255; 4])).unwrap();
    let (mut scene, _) = scene_of(&assets, Text::new("a b").outline(1.0, Color::BLACK));
    let root = scene.root();
    scene.add(root, Sprite::new(image)).unwrap();
    scene.add(root, Text::new("c")).unwrap();
    let set = Recorder::new().instruction_set(&mut scene, root).unwrap();
    assert_eq!(set.instructions(), [Instruction::Quads { records: 0..6, texture: None }]);
}

#[test]
fn an_edit_patches_only_what_differs() {
    let (mut scene, text) = scene_of(&Assets::new(), Text::new("Score: 1200"));
    let (mut recorder, view) = (Recorder::new(), view(&scene));
    recorder.record(&mut scene, &[view]).unwrap();
    let mut patched = |edit: &dyn Fn(&mut tilestage::NodeMut<Text>)| {
        edit(&mut scene.get_mut(text).unwrap());
        let stats = recorder.record(&mut scene, &[view]).unwrap().clone();
        assert_eq!((stats.recordings, recorder.next_frame(&scene)), (0, NextFrame::Never));
        stats.records_patched
    };
    assert_eq!(patched(&|text| text.set_text("Score: 1250").unwrap()), 1);
    assert_eq!(patched(&|text| text.set_text("Score: 1250").unwrap()), 0);
    assert_eq!(patched(&|text| text.set_position(vec2(3.0, 4.0)).unwrap()), 1);
    assert_eq!(patched(&|text| text.set_opacity(0.5).unwrap()), 1);
    assert_eq!(patched(&|text| text.set_revealed(8)), 3);
    assert_eq!(patched(&|text| text.set_revealed(9)), 1);
}

#[test]
fn revealing_recolouring_and_moving_allocate_nothing() {
    let (mut scene, text) = scene_of(&Assets::new(), Text::new("Once upon a time"));
    let (mut recorder, view) = (Recorder::new(), view(&scene));
    let mut frame = |count: usize| {
        let mut text = scene.get_mut(text).unwrap();
        text.set_revealed(count);
        text.set_color(Color::hex(count as u32)).unwrap();
        text.set_position(vec2(count as f32, 0.0)).unwrap();
        recorder.record(&mut scene, &[view]).unwrap();
    };
    (0..3).for_each(&mut frame);
    assert_eq!(allocation_counter::measure(|| (3..9).for_each(frame)).count_total, 0);
}

#[test]
fn a_pan_uploads_only_the_view_and_a_zoom_patches_no_record() {
    let assets = Assets::new();
    let (mut scene, _) = scene_of(&assets, Text::new("Near"));
    scene.add(scene.root(), Text::new("Far, 987").font_size(21.0).at(5000.0, 0.0)).unwrap();
    let (mut rig, view) = (Rig::new(), view(&scene));
    rig.draw(&mut scene, view);
    rig.draw(&mut scene, view);
    let idle = rig.stats().upload_bytes;
    assert!(coverage(&rig.draw(&mut scene, view.centered_on((5000.3, 0.7)))) > 50.0);
    assert_eq!((rig.stats().upload_bytes, rig.stats().recordings), (idle, 0));

    let mut recorder = Recorder::new();
    recorder.record(&mut scene, &[view]).unwrap();
    let mut rasterising_frames = 0;
    for step in 1..=400 {
        let (before, zoom) = (assets.glyph_bytes(), (f64::from(step) / 400.0).exp2() * 4.0);
        let stats = recorder.record(&mut scene, &[view.zoomed(zoom)]).unwrap();
        assert_eq!((stats.records_patched, stats.recordings), (0, 0));
        rasterising_frames += u32::from(assets.glyph_bytes() != before);
    }
    assert!((4..30).contains(&rasterising_frames), "{rasterising_frames}");
    assert_eq!(assets.image_count(), 0);
}

#[test]
fn zooming_the_world_rasterises_nothing_for_the_hud() {
    let assets = Assets::new();
    let mut scene = Scene::new(&assets);
    let [world, hud] = [(); 2].map(|()| scene.add(scene.root(), Container::new()).unwrap());
    scene.add(hud, Text::new("Health")).unwrap();
    let mut recorder = Recorder::new();
    let bytes = [1.0, 3.0].map(|zoom| {
        let views = [View::of(world, (64, 64)).zoomed(zoom), View::of(hud, (64, 64))];
        recorder.record(&mut scene, &views).unwrap();
        assets.glyph_bytes()
    });
    assert!(bytes[0] > 0 && bytes[0] == bytes[1], "{bytes:?}");
}

#[test]
fn a_label_that_grows_in_ten_thousand_steps_stays_in_the_budget() {
    const BUDGET: usize = 96 << 10;
    let assets = Assets::new();
    assets.set_glyph_budget(BUDGET).unwrap();
    let (mut scene, text) = scene_of(&assets, Text::new("Hg8").outline(1.0, Color::WHITE));
    let (mut rig, view) = (Rig::fresh(crate::gpu::gpu()), View::of(scene.root(), (96, 48)));
    let (target, mut evicted) = (rig.offscreen((96, 48)), false);
    let mut sweep = |steps: u32| {
        for step in 0..=steps {
            let (before, size) = (assets.glyph_bytes(), 20.0 + 20.0 * step as f32 / steps as f32);
            scene.get_mut(text).unwrap().set_font_size(size).unwrap();
            target.draw(rig.renderer(), &mut scene, &[view]).unwrap();
            let ink = coverage(&target.read().unwrap()) / (size * size);
            assert!((0.6..1.5).contains(&ink), "size {size} covers {ink} square ems");
            assert!(assets.glyph_bytes() <= BUDGET);
            evicted |= assets.glyph_bytes() < before;
        }
        rig.stats().gpu_bytes
    };
    // The atlas has gaps between its shelves, but evicted room is used again.
    let gpu_bytes = [10_000, 80, 80, 80, 80, 80, 80].map(&mut sweep);
    assert!(evicted && gpu_bytes[6] <= gpu_bytes[1] && gpu_bytes[6] < 6 << 20, "{gpu_bytes:?}");
}

#[test]
fn glyphs_too_large_for_the_budget_are_stretched_until_there_is_room() {
    let alphabet = || Text::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ").font_size(100.0);
    let (assets, mut rig) = (Assets::new(), Rig::new());
    assets.set_glyph_budget(128 << 10).unwrap();
    let (mut scene, text) = scene_of(&assets, alphabet());
    let view = view(&scene);
    let (stretched, sharp) = (rig.draw(&mut scene, view), crate::draw(&Assets::new(), alphabet()));
    assert!(assets.glyph_bytes() <= 64 << 10);
    assert!((coverage(&stretched) / coverage(&sharp) - 1.0).abs() < 0.1);
    assert_ne!(stretched, sharp);
    scene.get_mut(text).unwrap().set_text("A").unwrap();
    let alone = crate::draw(&Assets::new(), Text::new("A").font_size(100.0));
    crate::gpu::assert_same(&rig.draw(&mut scene, view), &alone, "one letter");
}

#[test]
fn one_scene_never_evicts_what_another_shows() {
    let (assets, mut rig) = (Assets::new(), Rig::new());
    assets.set_glyph_budget(64 << 10).unwrap();
    let ((mut still, _), (mut busy, _)) =
        (scene_of(&assets, Text::new("Menu")), scene_of(&assets, Text::new("Busy")));
    let (still_view, busy_view) = (view(&still), view(&busy));
    let before = rig.draw(&mut still, still_view);
    for step in 0..40 {
        rig.draw(&mut busy, busy_view.zoomed(1.5 + f64::from(step) / 16.0));
    }
    crate::gpu::assert_same(&rig.draw(&mut still, still_view), &before, "the still scene");
}

#[test]
fn a_glyph_takes_as_much_memory_whatever_the_largest_texture() {
    let bytes = [8192, 32_768].map(|max_texture_dimension_2d| {
        let required_limits = wgpu::Limits { max_texture_dimension_2d, ..Default::default() };
        let (device, queue) =
            wgpu::Device::noop(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let assets = Assets::new();
        let (mut scene, _) = scene_of(&assets, Text::new("a"));
        let image = assets.add_image(Pixels::filled(16, 16, [255; 4])).unwrap();
        scene.add(scene.root(), Sprite::new(image)).unwrap();
        let (mut rig, view) = (Rig::fresh(&tilestage::Gpu::new(device, queue)), view(&scene));
        rig.draw(&mut scene, view);
        rig.stats().gpu_bytes
    });
    assert!(bytes[0] == bytes[1] && bytes[0] < 2 << 20, "{bytes:?}");
}

#[test]
fn a_label_that_changes_each_frame_reuses_its_room() {
    let (mut scene, text) = scene_of(&Assets::new(), Text::new("Score: 12345"));
    let (mut recorder, view) = (Recorder::new(), view(&scene));
    let labels = ["Score: 54321", "Score: 21", "Score: 12345"].into_iter().cycle();
    let counts = labels.take(24).map(|label| {
        let edit = || scene.get_mut(text).unwrap().set_text(label).unwrap();
        let count = allocation_counter::measure(edit).count_total;
        recorder.record(&mut scene, &[view]).unwrap();
        count
    });
    // Both are made and freed by parley's line breaker.
    assert!(counts.skip(6).max().unwrap() <= 2);
}
