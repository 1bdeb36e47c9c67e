//! Effects: a blurred world behind cards that show masks, group opacity, filters and blend modes.
//!
//! Space brings the world into focus and back. The arrow keys pan it.

mod common;
#[path = "common/island/mod.rs"]
mod island;
#[path = "common/theme.rs"]
mod theme;

use std::f32::consts::TAU;

use tilestage::formats::atlas::Atlas;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{
    Assets, Blend, Clip, Color, ColorMatrix, Container, Effect, Frame, Gradient, Handle, Mask,
    Node, Outline, Preset, Result, Scene, Shadow, Shape, Sprite, Text, Vec2, Window, vec2,
};

use common::{Outcome, asset, files};
use island::Island;
use theme::{CREAM, GOLD, INK};

const CARD: Vec2 = vec2(216.0, 236.0);
const GAP: f32 = 24.0;
const SKY: Color = Color::hex(0x6fe3ff);

const RIPPLE: &str = "
fn fragment(in: Pixel) -> vec4f {
    let wave = sin(in.local.y * 0.16 - cycle(1.5) * 6.2832) * 5.0;
    let uv = in.uv + vec2f(wave, 0.0) / frame_size();
    let split = vec2f(2.5, 0.0) / frame_size();
    let red = color_at(uv + split);
    let green = color_at(uv);
    let blue = color_at(uv - split);
    return vec4f(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}";

fn main() -> Outcome {
    common::start(effects)
}

fn effects() -> Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let mut scene = Scene::new(&assets);
    let mut island = Island::load(&mut scene)?;
    let (world, ui) = (island.nodes.root, Atlas::load_with(&assets, files(), asset("ui.json"))?);
    let gallery = Gallery::new(&mut scene, &island.people, &ui)?;

    let (mut camera, mut is_open, mut shown) = (vec2(640.0, 460.0), true, 1.0f32);
    let window = Window::new("Effects").clear(island.sea).debug_key(KeyCode::F3);
    common::run(window, &mut scene, |scene, tick| {
        let dt = tick.dt.as_secs_f32();
        island.advance(scene, dt, None)?;
        camera += tick.input.direction() * 200.0 * dt;
        is_open ^= tick.input.key_pressed(KeyCode::Space);
        shown = (shown + if is_open { dt } else { -dt } * 4.0).clamp(0.0, 1.0);

        let dusk = ColorMatrix::saturation(1.0 - 0.25 * shown)
            .then(ColorMatrix::brightness(1.0 - 0.3 * shown));
        let effects = [Effect::Blur(7.0 * shown), dusk.into()];
        scene.get_mut(world)?.set_effects(if shown > 0.0 { &effects } else { &[] })?;
        gallery.animate(scene, shown)?;

        let view = tick.view(gallery.root).centered_on(Vec2::ZERO);
        let fit = view.viewport.size().as_vec2() / vec2(1280.0, 720.0);
        tick.show(tick.view(world).centered_on(camera).zoomed(2.0));
        tick.show(view.zoomed(f64::from(fit.min_element()) / view.scale_factor));
        Ok(())
    })
}

/// The cards, and the nodes on them that move.
struct Gallery {
    root: Handle<Container>,
    outlined: Handle<Container>,
    blurred: Handle<Container>,
    recolored: Handle<Container>,
    stripes: Handle<Container>,
    torch: Handle<Shape>,
}

impl Gallery {
    fn new(scene: &mut Scene, people: &Atlas, ui: &Atlas) -> Outcome<Self> {
        let root = scene.add(scene.root(), Container::new())?;
        let title = Text::new("Effects").font_size(48.0).color(CREAM).anchor(0.5, 0.5);
        scene
            .add(root, title.at(0.0, -300.0).effect(Outline::new(4.0, INK)).effect(shadow(10.0)))?;
        let mut cards = Cards { scene, root, count: 0 };
        let person = |name: &str| people.frame(&format!("{name}/stand/down/0"));
        let (hero, mage, sword) = (person("hero")?, person("mage")?, ui.frame("sword")?);

        let outline = Container::new().effect(Outline::new(5.0, GOLD).square());
        let outlined = cards.add("Outline", outline, &[(hero, -10.0, 0.0), (sword, 34.0, 16.0)])?;
        let cast = Shadow::new(vec2(14.0, 12.0), 8.0, Color::BLACK.with_alpha(0.8));
        cards.add(
            "Drop shadow",
            Container::new().effect(cast),
            &[(person("farmer")?, 0.0, 0.0)],
        )?;
        let glow = Shadow::new(Vec2::ZERO, 22.0, SKY.with_alpha(1.6)).spread(3.0);
        cards.add("Glow", Container::new().effect(glow), &[(mage, 0.0, 0.0)])?;
        let blurred = cards.add("Blur", Container::new(), &[(person("maid")?, 0.0, 0.0)])?;
        let recolored = cards.add("Colour matrix", Container::new(), &[(hero, 0.0, 0.0)])?;

        let ghost = Container::new().effect(Effect::Group).opacity(0.5);
        let pair = [(person("sailor")?, -20.0, -8.0), (hero, 16.0, 8.0)];
        cards.add("Group opacity", ghost, &pair)?;

        let lettering = Container::new().effect(Mask::Inside).effect(Outline::new(3.0, CREAM));
        let lettering = cards.add("Mask by text", lettering, &[])?;
        let stripes = cards.scene.add(lettering, Container::new())?;
        for (index, color) in
            [0xff5d73, 0xffb347, 0x5fd38d, 0x4aa8ff].repeat(7).into_iter().enumerate()
        {
            let stripe = Shape::rect(15.0, 300.0).fill(Color::hex(color)).rotation(0.5);
            cards.scene.add(stripes, stripe.at(index as f32 * 16.0 - 160.0, -150.0))?;
        }
        let word = Text::new("2D").font_size(112.0).outline(3.0, CREAM).anchor(0.5, 0.5);
        cards.scene.add(lettering, word.masks_parent(true))?;

        let crowd = [(mage, -56.0, -14.0), (hero, 0.0, 10.0), (person("maid")?, 56.0, -14.0)];
        let lit = cards.add("Soft mask", Container::new().effect(Mask::Inside), &crowd)?;
        cards.scene.insert(lit, 0, backing(GOLD, Color::hex(0xd9733d)))?;
        let torch = cards
            .scene
            .add(lit, Shape::circle(52.0).effect(Effect::Blur(20.0)).masks_parent(true))?;

        let material = cards.scene.assets().add_material(RIPPLE)?;
        let ripple = Container::new().effect(Effect::Shader { material, reach: 8.0 });
        cards.add("Your own WGSL", ripple, &[(mage, 0.0, 0.0)])?;

        let blended = cards.add("Difference", Container::new(), &[(hero, 0.0, 0.0)])?;
        let disc = Shape::circle(50.0).fill(CREAM).blend(Blend::Difference);
        cards.scene.add(blended, disc.at(30.0, 18.0))?;
        Ok(Self { root, outlined, blurred, recolored, stripes, torch })
    }

    fn animate(&self, scene: &mut Scene, opacity: f32) -> Result<()> {
        let time = scene.time().as_secs_f32();
        scene.get_mut(self.root)?.set_opacity(opacity)?;
        // Moving a group reuses its picture.
        scene
            .get_mut(self.outlined)?
            .set_position(CARD * vec2(0.5, 0.43) + Vec2::Y * (time * 3.0).sin() * 5.0)?;
        scene.get_mut(self.blurred)?.set_effects(&[Effect::Blur(7.0 + 7.0 * time.sin())])?;
        let hue = ColorMatrix::hue(TAU * (0.5 + time / 6.0));
        scene.get_mut(self.recolored)?.set_effects(&[hue.into()])?;
        scene.get_mut(self.stripes)?.set_position(Vec2::X * -(time * 30.0 % 64.0))?;
        scene
            .get_mut(self.torch)?
            .set_position(vec2((time * 1.3).sin() * 44.0, (time * 2.0).sin() * 14.0))
    }
}

struct Cards<'a> {
    scene: &'a mut Scene,
    root: Handle<Container>,
    count: u32,
}

impl Cards<'_> {
    /// Adds a card with `group` in its middle, and these frames in that.
    fn add(
        &mut self,
        name: &str,
        group: Node<Container>,
        frames: &[(Frame, f32, f32)],
    ) -> Result<Handle<Container>> {
        let place = vec2((self.count % 5) as f32 - 2.5, (self.count / 5) as f32 - 0.9);
        self.count += 1;
        let fill = Gradient::vertical(Color::hex(0x56508a), Color::hex(0x2f2950));
        // The clip comes before the shadow, and the card is all that its blend modes see.
        let card =
            Shape::rect(CARD.x, CARD.y).radius(16.0).fill(fill).border(2.0, CREAM.with_alpha(0.3));
        let card =
            card.clip(Clip::new(0.0, 0.0, CARD.x, CARD.y).rounded(16.0)).effect(shadow(24.0));
        let card =
            self.scene.add(self.root, card.position((place * (CARD + GAP) + GAP * 0.5).round()))?;
        let label = Text::new(name).font_size(19.0).color(CREAM).anchor(0.5, 0.5);
        self.scene.add(card, label.at(CARD.x * 0.5, CARD.y - 28.0))?;
        let group = self.scene.add(card, group.position(CARD * vec2(0.5, 0.43)))?;
        for &(frame, x, y) in frames {
            self.scene
                .add(group, Sprite::new(frame).anchor(0.5, 0.5).scale(Vec2::splat(5.0)).at(x, y))?;
        }
        Ok(group)
    }
}

fn shadow(blur: f32) -> Shadow {
    Shadow::new(vec2(0.0, blur * 0.4), blur, Color::BLACK.with_alpha(0.6))
}

fn backing(top: Color, bottom: Color) -> Node<Shape> {
    Shape::rect(CARD.x, 180.0).anchor(0.5, 0.5).fill(Gradient::vertical(top, bottom))
}
