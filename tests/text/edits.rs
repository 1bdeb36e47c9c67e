//! Random edits give the pixels of a fresh build.

use tilestage::{
    Align, Assets, Color, Container, Handle, Node, Rect, Scene, Text, TextOutline, TextShadow,
    TextStyle, Vec2, vec2,
};

use crate::gpu::{Random, Rig, assert_same};
use crate::{coverage, scene_of, view};

const WORDS: [&str; 6] =
    ["", "1", "office 27", "two\nlines", "שלום abc", "A longer sentence to wrap"];

#[derive(Clone, Copy)]
struct Label {
    group: usize,
    words: &'static str,
    style: TextStyle,
    revealed: usize,
    position: Vec2,
    scale: f32,
    retained: bool,
}

#[derive(Clone, Copy)]
struct Group {
    scale: f32,
    retained: bool,
    clip: Option<Rect>,
}

impl Label {
    fn random(random: &mut Random) -> Self {
        let mut style = TextStyle::default();
        style.font_size = Some(random.pick(&[9.0, 13.5, 16.0, 30.0]));
        style.color = Color::hex(random.bits() as u32);
        style.wrap = random.pick(&[None, Some(60.0)]);
        style.max_lines = random.pick(&[None, Some(2)]);
        style.align = random.pick(&[Align::Start, Align::Center]);
        style.outline = random.one_in(3).then_some(TextOutline { width: 1.0, color: Color::BLACK });
        style.shadow =
            random.one_in(3).then_some(TextShadow { offset: Vec2::ONE, color: Color::BLACK });
        Self {
            group: random.below(3),
            words: random.pick(&WORDS),
            style,
            revealed: random.pick(&[2, 99, 99]),
            position: vec2(random.eighths(0..120), random.eighths(0..60)),
            scale: random.pick(&[0.5, 1.0, 2.0]),
            retained: random.one_in(4),
        }
    }

    fn node(&self) -> Node<Text> {
        let text = Text::new(self.words).style(self.style).revealed(self.revealed);
        text.position(self.position).scale(Vec2::splat(self.scale)).retained(self.retained)
    }
}

impl Group {
    fn random(random: &mut Random) -> Self {
        let clip = random.one_in(3).then_some(Rect::new(10.0, 10.0, 90.0, 50.0));
        Self { scale: random.pick(&[0.5, 1.0, 2.0]), retained: random.one_in(2), clip }
    }

    fn apply(&self, scene: &mut Scene, node: Handle<Container>) {
        let mut node = scene.get_mut(node).unwrap();
        node.set_scale(Vec2::splat(self.scale)).unwrap();
        node.set_retained(self.retained);
        node.set_clip(self.clip.map(Into::into)).unwrap();
    }
}

/// Each group lies inside the one before it.
fn build(groups: &[Group], labels: &[Label]) -> (Scene, Vec<Handle<Container>>, Vec<Handle<Text>>) {
    let mut scene = Scene::new(&Assets::new());
    let mut parents: Vec<Handle<Container>> = Vec::new();
    for group in groups {
        let above = parents.last().map_or(scene.root().any(), |last| last.any());
        parents.push(scene.add(above, Container::new()).unwrap());
        group.apply(&mut scene, parents[parents.len() - 1]);
    }
    let add = |(label, z): (&Label, i32)| scene.add(parents[label.group], label.node().z_index(z));
    let texts = labels.iter().zip(1..).map(add).map(Result::unwrap).collect();
    (scene, parents, texts)
}

#[test]
fn edited_texts_draw_as_fresh_ones_do() {
    let (mut rig, mut drawn) = (Rig::new(), 0.0);
    for seed in 0..4 {
        let random = &mut Random(seed);
        let mut groups = [(); 3].map(|()| Group::random(random));
        let mut labels = [(); 5].map(|()| Label::random(random));
        let (mut scene, parents, mut texts) = build(&groups, &labels);
        scene.assets().set_glyph_budget(4 << 20).unwrap();
        let mut zoom = 1.0;
        for step in 0..30 {
            for _ in 0..random.below(4) {
                let (index, new) = (random.below(5), Label::random(random));
                let (label, mut text) = (&mut labels[index], scene.get_mut(texts[index]).unwrap());
                match random.below(9) {
                    0 => label.words = new.words,
                    1 => label.style = new.style,
                    2 => (label.revealed, label.position) = (new.revealed, new.position),
                    3 => (label.scale, label.retained) = (new.scale, new.retained),
                    4 => label.group = new.group,
                    5 => zoom = random.pick(&[0.5, 1.0, 2.0]),
                    6 => {
                        *label = new;
                        scene.remove(texts[index]).unwrap();
                        let node = new.node().z_index(index as i32 + 1);
                        texts[index] = scene.add(parents[new.group], node).unwrap();
                        continue;
                    }
                    _ => {
                        groups[new.group] = Group::random(random);
                        groups[new.group].apply(&mut scene, parents[new.group]);
                        continue;
                    }
                }
                text.set_text(label.words).unwrap();
                text.set_style(label.style).unwrap();
                text.set_revealed(label.revealed);
                text.set_position(label.position).unwrap();
                text.set_scale(Vec2::splat(label.scale)).unwrap();
                text.set_retained(label.retained);
                if label.group == new.group {
                    scene.reparent(texts[index], parents[label.group]).unwrap();
                }
            }
            let mut picture = |scene: &mut Scene| rig.draw(scene, view(scene).zoomed(zoom));
            let (edited, fresh) = (picture(&mut scene), picture(&mut build(&groups, &labels).0));
            assert_same(&edited, &fresh, format!("seed {seed}, step {step}"));
            drawn += coverage(&edited);
        }
    }
    assert!(drawn > 10_000.0);
}

#[test]
fn culling_never_cuts_a_glyph() {
    let label = |index: u32| {
        let text = Text::new("Wjf Åg").font_size(14.0).italic(true).outline(2.0, Color::BLACK);
        text.rotation(if index.is_multiple_of(7) { 0.4 } else { 0.0 })
    };
    let place = |index: u32| vec2((index % 50) as f32 * 61.3, (index / 50) as f32 * 47.1);
    let (assets, mut rig) = (Assets::new(), Rig::new());
    let mut all = Scene::new(&assets);
    all.add_many(all.root(), (0..2500).map(|index| label(index).position(place(index)))).unwrap();
    for (center, zoom) in [(512.0, 1.0), (1024.0, 1.37), (1024.0, 3.1)] {
        let near = (0..2500).filter(|&index| (place(index) - center).abs().max_element() < 190.0);
        let mut few = Scene::new(&assets);
        few.add_many(few.root(), near.map(|index| label(index).position(place(index)))).unwrap();
        let [whole, culled] = [&mut few, &mut all].map(|scene| {
            rig.draw(scene, view(scene).centered_on(Vec2::splat(center)).zoomed(zoom))
        });
        assert!(rig.stats().quads < 12_500);
        assert_same(&culled, &whole, format!("zoom {zoom}"));
    }
}

#[test]
fn editing_a_copy_leaves_its_original_alone() {
    let (mut scene, text) = scene_of(&Assets::new(), Text::new("one"));
    let (mut rig, view) = (Rig::new(), view(&scene));
    for label in ["two", "three"] {
        rig.draw(&mut scene, view);
        scene.get_mut(text).unwrap().set_text(label).unwrap();
    }
    let copy = scene.clone_subtree(text).unwrap();
    for label in ["four", "five", "six"] {
        scene.get_mut(copy).unwrap().set_text(label).unwrap();
    }
    let (mut fresh, _) = scene_of(&Assets::new(), Text::new("three"));
    let fresh_view = crate::view(&fresh);
    assert_same(&rig.draw(&mut scene, view), &rig.draw(&mut fresh, fresh_view), "the original");
}
