//! A small scene of coloured boxes, on each kind of target.

use tilestage::glam::{Mat4, vec3, vec4};
use tilestage::wgpu::TextureFormat;
use tilestage::{
    Assets, Color, Container, Effect, Handle, Image, Node, NodeKind, NodeMut, Pixels, Recorder,
    RetainedContainer, Scene, Sprite, Stats, Target, View,
};

use crate::gpu::Rig;
use crate::model::Model;

pub const RED: Color = Color::hex(0xe03020);
pub const GREEN: Color = Color::hex(0x30c060);
pub const BLUE: Color = Color::hex(0x4060f0);
pub const CLEAR: Color = Color::hex(0x707880);
pub const SIDE: i32 = 128;

/// Two boxes that overlap, with a notch between them.
pub const FIGURE: [(Color, [i32; 4]); 2] = [(RED, [40, 40, 30, 24]), (GREEN, [58, 52, 26, 36])];

pub const TARGETS: [Target; 4] = [
    Target::new(TextureFormat::Rgba8Unorm),
    Target::new(TextureFormat::Rgba8UnormSrgb),
    Target::new(TextureFormat::Rgba8Unorm).with_samples(4),
    Target::new(TextureFormat::Rgba16Float),
];

pub struct Stage {
    pub scene: Scene,
    pub root: Handle<RetainedContainer>,
    pub white: Image,
    pub view: View,
    pub target: Target,
    /// Made by the first draw, so that tests of counts need no GPU.
    pub rig: Option<Rig>,
    recorder: Recorder,
}

impl Stage {
    pub fn new() -> Self {
        Self::on(Target::default())
    }

    pub fn on(target: Target) -> Self {
        let assets = Assets::new();
        let white = assets.add_image(Pixels::filled(16, 16, [255; 4])).unwrap();
        let scene = Scene::new(&assets);
        let root = scene.root();
        let view = View::of(root, (SIDE as u32, SIDE as u32));
        Self { scene, root, white, view, target, rig: None, recorder: Recorder::new() }
    }

    pub fn add<P, T: NodeKind>(&mut self, parent: Handle<P>, node: Node<T>) -> Handle<T> {
        self.scene.add(parent, node).unwrap()
    }

    pub fn edit<T>(&mut self, node: Handle<T>) -> NodeMut<'_, T> {
        self.scene.get_mut(node).unwrap()
    }

    /// A box of one colour, from its left, top, width and height.
    pub fn block(&self, color: Color, area: [i32; 4]) -> Node<Sprite> {
        let [x, y, width, height] = area.map(|value| value as f32);
        Sprite::new(self.white).self_tint(color).at(x, y).size(width, height)
    }

    pub fn paint<P>(&mut self, parent: Handle<P>, color: Color, area: [i32; 4]) -> Handle<Sprite> {
        self.add(parent, self.block(color, area))
    }

    pub fn group<P>(&mut self, parent: Handle<P>, effects: &[Effect]) -> Handle<Container> {
        self.add(parent, effects.iter().fold(Container::new(), |node, &effect| node.effect(effect)))
    }

    /// Adds a group of [`FIGURE`], and returns it with the model of that before any effect.
    pub fn figure<P>(
        &mut self,
        parent: Handle<P>,
        effects: &[Effect],
    ) -> (Handle<Container>, Model) {
        let (group, mut model) = (self.group(parent, effects), self.model());
        for (color, area) in FIGURE {
            self.paint(group, color, area);
            model = model.paint(color, area);
        }
        (group, model)
    }

    /// A clear one, as large as the view.
    pub fn model(&self) -> Model {
        let size = self.view.viewport.end().as_ivec2();
        Model::clear(size.x, size.y, self.target.blends_linear())
    }

    pub fn rig(&mut self) -> &mut Rig {
        let rig = self.rig.get_or_insert_with(Rig::new);
        (rig.target, rig.clear) = (self.target, CLEAR);
        rig
    }

    #[track_caller]
    pub fn draw(&mut self) -> Pixels {
        self.draw_views(&[self.view])
    }

    /// On a target as large as the stage's own view.
    #[track_caller]
    pub fn draw_views(&mut self, views: &[View]) -> Pixels {
        self.rig();
        self.rig.as_mut().unwrap().draw_views(&mut self.scene, self.view.viewport.end(), views)
    }

    /// Draws the view, and asserts that it shows the model.
    #[track_caller]
    pub fn expect(&mut self, model: &Model, levels: u8, what: impl std::fmt::Display) {
        model.assert_on(CLEAR, &self.draw(), levels, format!("{what}, on {:?}", self.target));
    }

    /// How many pictures the last draw drew.
    pub fn drawn(&mut self) -> u32 {
        self.rig().stats().pictures_drawn
    }

    /// What a frame costs, with no GPU.
    #[track_caller]
    pub fn record(&mut self) -> Stats {
        self.recorder.record(&mut self.scene, &[self.view]).unwrap().clone()
    }
}

/// The pictures of the same content in a group and out of one.
pub fn both(target: Target, fill: impl Fn(&mut Stage, Handle<Container>)) -> [Pixels; 2] {
    [&[Effect::Group][..], &[]].map(|effects| {
        let mut stage = Stage::on(target);
        let group = stage.group(stage.root, effects);
        fill(&mut stage, group);
        stage.draw()
    })
}

/// Looks down z at the middle of the view, from 100 units away.
pub fn perspective() -> Mat4 {
    let lens = Mat4::from_cols(
        vec4(1.0, 0.0, 0.0, 0.0),
        vec4(0.0, -1.0, 0.0, 0.0),
        vec4(0.0, 0.0, 1.0, 1.0),
        vec4(0.0, 0.0, -1.0, 0.0),
    );
    lens * Mat4::from_translation(vec3(-64.0, -64.0, 100.0))
}
