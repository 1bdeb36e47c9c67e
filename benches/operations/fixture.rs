//! A recorded scene of a shape and size, at the same density whatever its size.

use tilestage::{
    AnimationDesc, Assets, Container, Frame, Grid, Handle, Image, Material, NineSliceSprite,
    NodeId, Pixels, Placements, Recorder, RepeatingSprite, Result, RetainedContainer, Scene,
    SheetGrid, Sort, Sprite, SpriteBatch, TileLayer, TileRect, TileSet, Vec2, View, dvec2,
};

/// A name, and calls that do something when `Fixture::on` is true and undo it when it is false.
pub type Operation = (&'static str, fn(&mut Fixture) -> Result<()>);

pub const FLASH: &str = "
struct Settings { glow: f32 }
@group(1) @binding(0) var<uniform> settings: Settings;
@group(1) @binding(1) var noise: texture_2d<f32>;

fn fragment(in: Pixel) -> vec3f {
    let grain = textureSample(noise, linear_repeat, in.uv).rgb;
    return mix(in.color.rgb, grain * settings.glow, in.params.x);
}";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Sprites with one parent.
    Wide,
    /// The same, sorted by y.
    Sorted,
    /// Each sprite is the only child of the one before.
    Deep,
    /// Items of one batch.
    Batch,
    /// Cells of a square tile layer.
    Tiles,
}

pub struct Fixture {
    pub shape: Shape,
    /// Changes before each run of an operation.
    pub on: bool,
    pub scene: Scene,
    pub recorder: Recorder,
    pub view: View,
    pub sheet: Image,
    /// An image that only `panel` shows.
    pub icon: Image,
    pub frames: Vec<Frame>,
    pub tiles: TileSet,
    pub animation: Frame,
    /// Of `FLASH`.
    pub material: Material,
    /// It holds `plain`, which holds all the rest.
    pub retained: Handle<RetainedContainer>,
    pub plain: Handle<Container>,
    pub sprites: Vec<Handle<Sprite>>,
    /// A sprite in the middle of a wide tree or at the bottom of a deep one, and its place.
    pub leaf: Handle<Sprite>,
    pub parent: NodeId,
    pub index: usize,
    /// Siblings of `leaf`.
    pub panel: Handle<NineSliceSprite>,
    pub pattern: Handle<RepeatingSprite>,
    pub batch: Handle<SpriteBatch>,
    pub map: Handle<TileLayer>,
    pub area: TileRect,
    /// Where the sprites or items are, and the same a little further on.
    pub positions: [Vec<Vec2>; 2],
}

impl Fixture {
    pub fn new(shape: Shape, size: usize) -> Result<Self> {
        let assets = Assets::new();
        let (sheet, icon) = (assets.add_image(square(64))?, assets.add_image(square(16))?);
        let frames = assets.add_grid(sheet, SheetGrid::new(16, 16))?;
        let tiles = assets.add_tile_set(sheet, SheetGrid::new(16, 16))?;
        let mut scene = Scene::new(&assets);
        let retained = scene.add(scene.root(), RetainedContainer::new())?;
        let sort = if shape == Shape::Sorted { Sort::Y } else { Sort::Layer };
        let plain = scene.add(retained, Container::new().sort(sort))?;

        let side = size.isqrt() as u32;
        let mut positions = scattered(size, f64::from(side) * 16.0);
        let mut sprites: Vec<Handle<Sprite>> = Vec::new();
        if shape == Shape::Deep {
            (1..size)
                .rev()
                .for_each(|index| positions[index] = positions[index] - positions[index - 1]);
            for &position in &positions {
                let above = sprites.last().map_or(plain.any(), |sprite| sprite.any());
                sprites.push(scene.add(above, Sprite::new(frames[0]).position(position))?);
            }
        } else {
            let count = if matches!(shape, Shape::Wide | Shape::Sorted) { size } else { 1 };
            let nodes = positions[..count].iter().map(|&at| Sprite::new(frames[0]).position(at));
            sprites = scene.add_many(plain, nodes)?;
        }
        let leaf = sprites[if shape == Shape::Deep { size - 1 } else { sprites.len() / 2 }];
        let parent = scene.parent(leaf)?.expect("it was added to one");

        let (area, grid) = (TileRect::new(0, 0, side, side), Grid::orthogonal(16.0, 16.0));
        let batch = scene.add(retained, SpriteBatch::new(frames[0]))?;
        let map = scene.add(retained, TileLayer::new(grid, [tiles]))?;
        match shape {
            Shape::Batch => {
                scene.get_mut(batch)?.refill(Placements::Positions(&positions), None, None)?;
            }
            Shape::Tiles => scene.get_mut(map)?.fill_tiles(area, 0u32)?,
            _ => {}
        }

        let moved = positions.iter().map(|&position| position + 2.0).collect();
        let mut fixture = Self {
            on: false,
            animation: assets.add_animation(&AnimationDesc::at_fps(&frames, 8.0))?,
            material: assets.add_material(FLASH)?,
            recorder: Recorder::new(),
            view: View::of(scene.root(), (1280, 720)),
            index: scene.child_index(leaf)?.expect("it has a parent"),
            panel: scene.add(parent, NineSliceSprite::new(icon).slices(4.0))?,
            pattern: scene.add(parent, RepeatingSprite::new(frames[0]))?,
            positions: [positions, moved],
            shape,
            scene,
            sheet,
            icon,
            frames,
            tiles,
            retained,
            plain,
            sprites,
            leaf,
            parent,
            batch,
            map,
            area,
        };
        fixture.record()?;
        Ok(fixture)
    }

    /// Runs an operation, and the frame that does the work that it put off.
    pub fn run(&mut self, operation: fn(&mut Self) -> Result<()>) -> Result<()> {
        self.on = !self.on;
        operation(self)?;
        let edited = self.recorder.next_frame(&self.scene) == tilestage::NextFrame::Now;
        if edited { self.record() } else { Ok(()) }
    }

    pub fn record(&mut self) -> Result<()> {
        self.recorder.record(&mut self.scene, &[self.view]).map(drop)
    }

    /// The first value to do something, or the second to undo it.
    pub fn either<T>(&self, on: T, off: T) -> T {
        if self.on { on } else { off }
    }
}

pub fn square(side: u32) -> Pixels {
    Pixels::filled(side, side, [255; 4])
}

/// Points spread evenly over a square, in no spatial order.
fn scattered(count: usize, side: f64) -> Vec<Vec2> {
    let step = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    (0..count).map(|index| ((step * index as f64).fract() * side).as_vec2()).collect()
}

/// An operation that gives a node's setter one value, then the other.
macro_rules! toggle {
    ($prefix:literal, $node:ident.$setter:ident($on:expr, $off:expr)) => {
        (concat!($prefix, stringify!($setter)), |fixture| {
            let value = fixture.either($on, $off);
            std::hint::black_box(&fixture.scene.get_mut(fixture.$node)?.$setter(value));
            Ok(())
        })
    };
}

/// An operation whose result is thrown away.
macro_rules! read {
    ($name:literal, |$fixture:ident| $value:expr) => {
        ($name, |$fixture| {
            std::hint::black_box(&$value);
            Ok(())
        })
    };
}

pub(crate) use {read, toggle};
