//! 100,000 frames of random edits, loads and frees.

use std::time::Duration;

use tilestage::glam::Vec4;
use tilestage::{
    AnimationDesc, Clip, Color, Container, Effect, Error, Frame, Geometry, Grid, Handle, Image,
    Light, Material, Mesh, NineSliceSprite, Node, NodeId, NodeKind, PixelRect, Pixels, Placements,
    Result, RetainedContainer, Sampling, Scene, Shape, SheetGrid, Sort, Sprite, SpriteBatch, Text,
    TileLayer, TileRect, TileSet, Vec2, View, uvec2, vec2,
};

use crate::gpu::Random;
use crate::stage::*;

/// A game that plays for ever. It has a fixed number of places for nodes and assets, and what is
/// put in one removes what was there, so what it holds is bounded.
struct Game {
    stage: Stage,
    random: Random,
    /// These last for the whole run, as does all that the renderer keeps for them.
    groups: [NodeId; 4],
    label: Handle<Text>,
    crowd: Handle<SpriteBatch>,
    world_map: Handle<TileLayer>,
    nodes: [Option<NodeId>; 48],
    images: [Image; 12],
    sets: [TileSet; 3],
    materials: [Material; 2],
    animations: [Frame; 3],
    side_scene: Option<Scene>,
}

const EDITS: &[fn(&mut Game) -> Result<()>] = &[
    |game| game.with_image(Sprite::new),
    |game| game.with_image(|image| Sprite::new(image).rotation(0.5).retained(true)),
    |game| game.with_image(|image| NineSliceSprite::new(image).slices(1.0).size(30.0, 20.0)),
    Game::add_text,
    Game::add_shape,
    Game::add_mesh,
    Game::add_batch,
    Game::move_crowd,
    Game::add_map,
    Game::add_cached,
    Game::add_copy,
    Game::move_in_tree,
    Game::restyle,
    Game::restyle,
    Game::stream_tiles,
    Game::relabel,
    Game::load_image,
    Game::edit_image,
    Game::load_tile_set,
    Game::load_material,
    Game::use_material,
    Game::load_animation,
    Game::play,
    Game::pick,
    Game::switch_scenes,
];

impl Game {
    fn new() -> Self {
        let mut stage = Stage::idle();
        stage.assets.set_glyph_budget(256 << 10).unwrap();
        let groups = [
            stage.add(Container::new()).any(),
            stage.add(RetainedContainer::new()).any(),
            stage.add(Container::new().sort(Sort::Y)).any(),
            stage.add(Container::new().clip(Clip::new(0.0, 0.0, 200.0, 200.0))).any(),
        ];
        let ground = stage.solid(16, 16, GREEN);
        let set = || stage.assets.add_tile_set(ground, SheetGrid::new(8, 8)).unwrap();
        let (map, sets) =
            (TileLayer::new(Grid::orthogonal(8.0, 8.0), [set()]), [set(), set(), set()]);
        let still = AnimationDesc::at_fps(&[ground.into()], 1.0);
        Self {
            label: stage.add(Text::new("")),
            crowd: stage.add(SpriteBatch::new(ground)),
            world_map: stage.add(map),
            images: [(); 12].map(|()| stage.solid(8, 8, RED)),
            materials: [0, 1].map(|number| stage.assets.add_material(&shader(number)).unwrap()),
            animations: [(); 3].map(|()| stage.assets.add_animation(&still).unwrap()),
            nodes: [None; 48],
            random: Random(1),
            side_scene: None,
            stage,
            groups,
            sets,
        }
    }

    fn frame(&mut self) {
        for _ in 0..self.random.below(3) {
            // A place may be empty, its node gone with its parent, or a choice impossible.
            match self.random.pick(EDITS)(self) {
                Ok(())
                | Err(
                    Error::Stale(_) | Error::Cycle | Error::Animation(_) | Error::Region { .. },
                ) => {}
                Err(error) => panic!("{error}"),
            }
        }
        self.stage.scene.advance(Duration::from_millis(16));
        let zoom = if self.random.one_in(50) { self.random.float(0.2..3.0) } else { 1.0 };
        self.stage.view = self.stage.view.centered_on(self.point()).zoomed(zoom.into());
        self.stage.draw();
    }

    /// Empties every place, so that two moments can be compared, and lets the renderer settle.
    fn rest(&mut self) -> (u64, u32) {
        let Stage { scene, assets, .. } = &mut self.stage;
        self.groups.iter().for_each(|&group| scene.clear_children(group).unwrap());
        self.nodes.iter().flatten().for_each(|&node| _ = scene.remove(node));
        scene.get_mut(self.world_map).unwrap().clear_tiles(EVERYWHERE);
        for image in &mut self.images {
            assets.free_image(*image).unwrap();
            *image = assets.add_image(Pixels::filled(8, 8, RED)).unwrap();
        }
        self.side_scene = None;
        (self.stage.settle(), self.stage.renderer.stats().bind_groups)
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.random.float(0.0..256.0), self.random.float(0.0..256.0))
    }

    fn node(&mut self) -> Result<NodeId> {
        self.random.pick(&self.nodes).ok_or(Error::Stale("place"))
    }

    fn put<T: NodeKind>(&mut self, node: Node<T>) -> Result<Handle<T>> {
        let (place, group) = (self.random.below(self.nodes.len()), self.random.pick(&self.groups));
        let node = node.position(self.point());
        let handle = self.stage.scene.add(group, node)?;
        if let Some(old) = self.nodes[place].replace(handle.any()) {
            _ = self.stage.scene.remove(old);
        }
        Ok(handle)
    }

    fn with_image<T: NodeKind>(&mut self, make: fn(Image) -> Node<T>) -> Result<()> {
        let node = make(self.random.pick(&self.images));
        self.put(node).map(drop)
    }

    fn add_text(&mut self) -> Result<()> {
        let text = Text::new(self.random.below(1_000_000).to_string());
        let size = self.random.float(8.0..40.0);
        self.put(text.font_size(size)).map(drop)
    }

    fn add_shape(&mut self) -> Result<()> {
        let count = self.random.int(2..20);
        let points: Vec<_> = (0..count).map(|_| self.point()).collect();
        self.put(Shape::polyline(points).width(2.0)).map(drop)
    }

    /// It has a new geometry, and carries a light.
    fn add_mesh(&mut self) -> Result<()> {
        let cloth = Geometry::grid(vec2(20.0, 20.0), (self.random.int(1..6) as u32, 1))?;
        let mesh = self.put(Mesh::new(&cloth).material(self.stage.assets.lit_material()))?;
        self.stage.scene.add(mesh, Light::point(Color::WHITE, 40.0)).map(drop)
    }

    fn add_batch(&mut self) -> Result<()> {
        let image = self.random.pick(&self.images);
        let batch = self.put(SpriteBatch::new(image))?;
        self.scatter(batch, 20)
    }

    /// The crowd is large enough to be culled by cells.
    fn move_crowd(&mut self) -> Result<()> {
        if self.random.one_in(100) { self.scatter(self.crowd, 2000) } else { Ok(()) }
    }

    fn scatter(&mut self, batch: Handle<SpriteBatch>, most: usize) -> Result<()> {
        let places: Vec<_> = (0..self.random.below(most)).map(|_| self.point() * 20.0).collect();
        self.stage.scene.get_mut(batch)?.refill(Placements::Positions(&places), None, None)
    }

    fn add_map(&mut self) -> Result<()> {
        let layer = TileLayer::new(Grid::orthogonal(8.0, 8.0), [self.random.pick(&self.sets)]);
        let joins = self.random.one_in(8);
        let map = self.put(layer.joins_sort(joins))?;
        self.stage.scene.get_mut(map)?.fill_tiles(TileRect::new(0, 0, 4, 2), 0u32)
    }

    /// It holds nothing that is edited later, as each mix of kinds in a recording has its own shader.
    fn add_cached(&mut self) -> Result<()> {
        let (panel, side) = (self.put(Container::new())?, self.random.float(4.0..100.0));
        let panel_art = match self.random.below(8) {
            0 => Shape::rect(side, side).effect(Effect::Blur(4.0)),
            _ => Shape::rect(side, side).cached(true),
        };
        self.stage.scene.add(panel, panel_art).map(drop)
    }

    fn add_copy(&mut self) -> Result<()> {
        let original = self.node()?;
        if self.stage.scene.descendants(original)?.count() < 8 {
            let holder = self.put(Container::new())?;
            let copy = self.stage.scene.clone_subtree(original)?;
            self.stage.scene.reparent(copy, holder)?;
        }
        Ok(())
    }

    fn move_in_tree(&mut self) -> Result<()> {
        let (node, group, other) = (self.node()?, self.random.pick(&self.groups), self.node()?);
        match self.random.below(4) {
            0 => self.stage.scene.detach(node),
            1 => self.stage.scene.reparent(node, other),
            _ => self.stage.scene.reparent_at(node, group, 0),
        }
    }

    fn restyle(&mut self) -> Result<()> {
        let (node, point) = (self.node()?, self.point());
        let mut node = self.stage.scene.get_mut(node)?;
        node.set_name(&self.random.bits().to_string());
        node.set_visible(!self.random.one_in(5));
        node.set_z_index(self.random.int(0..3));
        node.set_tint(Color::hex(self.random.bits() as u32 >> 8))?;
        node.set_position(point)
    }

    /// The map has a few chunks at a time, ever in new places.
    fn stream_tiles(&mut self) -> Result<()> {
        let mut map = self.stage.scene.get_mut(self.world_map)?;
        if self.random.one_in(4) {
            map.clear_tiles(EVERYWHERE);
        }
        let [x, y] = [(); 2].map(|()| self.random.int(-100_000..100_000));
        map.fill_tiles(TileRect::new(x, y, 3, 3), self.random.below(4) as u32)
    }

    fn relabel(&mut self) -> Result<()> {
        self.stage.scene.get_mut(self.label)?.set_text(&format!("{:x}", self.random.bits()))
    }

    /// Now and then one fills most of a page, or needs a texture of its own.
    fn load_image(&mut self) -> Result<()> {
        let (width, height) = match self.random.below(400) {
            0 => (1100, 1100),
            1..10 => (2100, 4),
            _ => (self.random.int(4..40) as u32, self.random.int(4..40) as u32),
        };
        let (place, image) = (self.random.below(12), self.stage.solid(width, height, BLUE));
        self.stage.assets.add_frame(image, PixelRect::new(0, 0, 4, 4))?;
        self.stage.assets.free_image(std::mem::replace(&mut self.images[place], image))
    }

    fn edit_image(&mut self) -> Result<()> {
        let (image, assets) = (self.random.pick(&self.images), &self.stage.assets);
        let side = self.random.int(4..20) as u32;
        match self.random.below(3) {
            0 => assets.replace_image(image, pattern(side, side, 0)),
            1 => assets.update_image(image, uvec2(1, 1), &pattern(2, 2, 0)),
            _ => {
                assets.set_sampling(image, self.random.pick(&[Sampling::LINEAR, Sampling::NEAREST]))
            }
        }
    }

    fn load_tile_set(&mut self) -> Result<()> {
        let (image, assets) = (self.random.pick(&self.images), &self.stage.assets);
        let tile = tilestage::TileDesc::new(image, PixelRect::new(0, 0, 4, 4));
        let set = assets.add_tiles(vec![tile; self.random.int(1..40) as usize])?;
        assets.free_tile_set(std::mem::replace(&mut self.sets[self.random.below(3)], set))
    }

    /// Each source is new, and needs pipelines of its own.
    fn load_material(&mut self) -> Result<()> {
        let (assets, place) = (&self.stage.assets, self.random.below(2));
        let (material, source) = (&mut self.materials[place], shader(self.random.bits()));
        match self.random.below(100) {
            0 => assets.reload_material(*material, &source),
            1 => assets.free_material(std::mem::replace(material, assets.add_material(&source)?)),
            2..20 => assets.set_material_image(*material, "mask", self.random.pick(&self.images)),
            _ => assets.set_uniform(*material, "amount", self.random.float(0.0..1.0)),
        }
    }

    fn use_material(&mut self) -> Result<()> {
        let (material, image) = (self.random.pick(&self.materials), self.random.pick(&self.images));
        let params = Vec4::splat(self.random.float(0.0..1.0));
        self.put(Sprite::new(image).material(material).params(params)).map(drop)
    }

    fn load_animation(&mut self) -> Result<()> {
        let frames: Vec<Frame> =
            (0..self.random.int(1..30)).map(|_| self.random.pick(&self.images).into()).collect();
        let (assets, place) = (&self.stage.assets, self.random.below(3));
        let new = assets.add_animation(&AnimationDesc::at_fps(&frames, 12.0))?;
        assets.free_animation(std::mem::replace(&mut self.animations[place], new))
    }

    fn play(&mut self) -> Result<()> {
        let (sprite, group) = (self.put(Sprite::empty())?, self.random.pick(&self.groups));
        let mut sprite = self.stage.scene.get_mut(sprite)?;
        sprite.play(self.random.pick(&self.animations))?;
        sprite.set_speed(self.random.float(0.5..2.0))?;
        self.stage.scene.get_mut(group)?.set_time_scale(self.random.pick(&[0.0, 1.0, 2.0]))
    }

    fn pick(&mut self) -> Result<()> {
        let point = self.point();
        self.stage.renderer.pick_all(&mut self.stage.scene, &self.stage.view, point).map(drop)
    }

    /// A menu that is made, drawn to an image, and dropped.
    fn switch_scenes(&mut self) -> Result<()> {
        if !self.random.one_in(10) {
            return Ok(());
        }
        let Stage { assets, renderer, offscreen, .. } = &mut self.stage;
        let scene = self.side_scene.insert(Scene::new(assets));
        scene.add(scene.root(), Text::new("Paused"))?;
        let image = assets.add_render_image((32, 32))?;
        offscreen.draw(renderer, scene, &[View::of(scene.root(), (32, 32)).to_image(image)])?;
        assets.free_image(image)
    }
}

fn shader(number: u64) -> String {
    format!(
        "struct Glow {{ amount: f32 }}
        @group(1) @binding(0) var<uniform> glow: Glow;
        @group(1) @binding(1) var mask: texture_2d<f32>;
        fn fragment(in: Pixel) -> vec3f {{
            return textureLoad(mask, vec2i(), 0).rgb * glow.amount + in.params.x / {number}.5;
        }}"
    )
}

const EVERYWHERE: TileRect = TileRect::new(-200_000, -200_000, 400_000, 400_000);

/// Buffers are in the CPU's count too, since the idle device keeps them in plain memory.
#[test]
fn memory_is_flat_over_100_000_frames() {
    let (mut game, mut cpu) = (Game::new(), 0);
    let usage = [(); 10].map(|()| {
        let mut gpu = (0, 0);
        let heap = allocation_counter::measure(|| {
            (0..10_000).for_each(|_| game.frame());
            gpu = game.rest();
        });
        cpu += heap.bytes_current;
        [cpu, gpu.0 as i64, gpu.1.into()]
    });
    let what = format!("CPU bytes, GPU bytes and bind groups each 10,000 frames: {usage:?}");
    println!("{what}");
    // Where the glyphs of the moment lie decides the atlas's size, so one sample may be high.
    let (early, late) = (&usage[..5], &usage[7..]);
    let growth = |part: usize| {
        let [early, late] = [early, late].map(|all| all.iter().map(move |sample| sample[part]));
        late.min().unwrap() - early.max().unwrap()
    };
    // That is under two bytes a frame.
    assert!(growth(0) < 60_000 && growth(1) <= 0 && growth(2) <= 0, "{what}");
}
