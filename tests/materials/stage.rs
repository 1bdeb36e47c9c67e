//! A small scene over black, and one of each kind of drawable.

use std::time::Duration;

use tilestage::wgpu::TextureFormat;
use tilestage::{
    AnimationDesc, Assets, Color, Frame, Grid, Handle, Image, Material, NineSliceSprite, Node,
    NodeId, NodeKind, NodeMut, Pixels, Placements, Preset, RepeatingSprite, Scene, Shape,
    SheetGrid, Sprite, SpriteBatch, Target, TileLayer, TileRect, Vec2, View,
};

use crate::gpu::{Rig, distance};

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const SIDE: u32 = 64;
/// The most that a frame uploads for its view.
pub const VIEW_BYTES: u64 = 256;

pub const SHOWS_PARAMS: &str = "fn fragment(in: Pixel) -> vec3f { return in.params.rgb; }";

pub struct Stage {
    pub assets: Assets,
    pub scene: Scene,
    pub rig: Rig,
    pub view: View,
}

impl Stage {
    pub fn new() -> Self {
        Self::with(Preset::default())
    }

    pub fn with(preset: Preset) -> Self {
        let assets = Assets::with_preset(preset);
        let (scene, rig) = (Scene::new(&assets), Rig::new().with_clear(Color::BLACK));
        Self { view: View::of(scene.root(), (SIDE, SIDE)), assets, scene, rig }
    }

    pub fn with_depth() -> Self {
        let mut stage = Self::new();
        stage.rig.target = Target::default().with_depth(TextureFormat::Depth32Float);
        stage
    }

    /// 16 x 16.
    pub fn solid(&self, rgba: [u8; 4]) -> Image {
        self.assets.add_image(Pixels::filled(16, 16, rgba)).unwrap()
    }

    /// 16 x 16, with x in red and y in green.
    pub fn ramp(&self) -> Image {
        let texel = |x: u32, y: u32| [x as u8 * 16, y as u8 * 16, 200, 255];
        self.assets.add_image(Pixels::from_fn(16, 16, texel)).unwrap()
    }

    /// Frames of 4 x 4 whose red is their number.
    pub fn numbered(&self, count: u32) -> Vec<Frame> {
        let sheet = Pixels::from_fn(count * 4, 4, |x, _| [(x / 4) as u8, 255, 0, 255]);
        self.assets.add_grid(self.assets.add_image(sheet).unwrap(), SheetGrid::new(4, 4)).unwrap()
    }

    /// A loop of numbered frames.
    pub fn counter(&self, count: u32, fps: f32) -> Frame {
        self.assets.add_animation(&AnimationDesc::at_fps(&self.numbered(count), fps)).unwrap()
    }

    #[track_caller]
    pub fn material(&self, source: &str) -> Material {
        self.assets.add_material(source).unwrap_or_else(|error| panic!("{error}"))
    }

    /// One whose colour is this expression of `in`.
    #[track_caller]
    pub fn showing(&self, color: &str) -> Material {
        self.material(&format!("fn fragment(in: Pixel) -> vec3f {{ return {color}; }}"))
    }

    #[track_caller]
    pub fn add<T: NodeKind>(&mut self, node: Node<T>) -> Handle<T> {
        self.scene.add(self.scene.root(), node).unwrap()
    }

    pub fn edit<T>(&mut self, node: Handle<T>) -> NodeMut<'_, T> {
        self.scene.get_mut(node).unwrap()
    }

    pub fn clear(&mut self) {
        self.scene.clear_children(self.scene.root()).unwrap();
    }

    pub fn advance(&mut self, millis: u64) {
        self.scene.advance(Duration::from_millis(millis));
    }

    #[track_caller]
    pub fn draw(&mut self) -> Pixels {
        self.rig.draw(&mut self.scene, self.view)
    }

    #[track_caller]
    pub fn pixel(&mut self, x: u32, y: u32) -> [u8; 4] {
        self.draw().get(x, y).unwrap()
    }

    /// Makes the scene one node of a kind, which shows `image` over 0..16 of its own space, or is white.
    pub fn only(&mut self, kind: Kind, image: Image) -> NodeId {
        self.clear();
        self.add_kind(kind, image)
    }

    pub fn add_kind(&mut self, kind: Kind, image: Image) -> NodeId {
        let tiles = |stage: &mut Self, side: u32| {
            let set = stage.assets.add_tile_set(image, SheetGrid::new(side, side)).unwrap();
            let layer =
                stage.add(TileLayer::new(Grid::orthogonal(side as f32, side as f32), [set]));
            let (count, ids) = (16 / side, Vec::from_iter(0..(16 / side).pow(2)));
            stage.edit(layer).copy_tiles(TileRect::new(0, 0, count, count), &ids).unwrap();
            layer.any()
        };
        match kind {
            Kind::Sprite => self.add(Sprite::new(image)).any(),
            Kind::NineSlice => self.add(NineSliceSprite::new(image).slices(4.0)).any(),
            Kind::Repeat => self.add(RepeatingSprite::new(image)).any(),
            Kind::Shape => self.add(Shape::rect(16.0, 16.0).fill(Color::WHITE)).any(),
            Kind::NearTiles => tiles(self, 8),
            Kind::FarTiles => tiles(self, 2),
            Kind::Batch => {
                let batch = self.add(SpriteBatch::new(image));
                self.edit(batch).refill(Placements::Positions(&[Vec2::ZERO]), None, None).unwrap();
                batch.any()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sprite,
    NineSlice,
    Repeat,
    Batch,
    Shape,
    NearTiles,
    FarTiles,
}

pub const KINDS: [Kind; 7] = {
    use Kind::{Batch, FarTiles, NearTiles, NineSlice, Repeat, Shape, Sprite};
    [Sprite, NineSlice, Repeat, Batch, Shape, NearTiles, FarTiles]
};

pub fn bytes(red: f32, green: f32, blue: f32) -> [u8; 4] {
    [red, green, blue, 1.0].map(|value| (value.clamp(0.0, 1.0) * 255.0).round() as u8)
}

#[track_caller]
pub fn assert_near(found: [u8; 4], expected: [u8; 4], what: impl std::fmt::Debug) {
    assert!(distance(found, expected) <= 1, "{what:?}: {found:?}, not {expected:?}");
}

pub fn lit_count(picture: &Pixels) -> usize {
    picture.texels().iter().filter(|&&pixel| pixel != BLACK).count()
}
