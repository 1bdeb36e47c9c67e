//! A scene with a few assets, recorded alone or drawn on a device that does nothing.

use tilestage::{
    Assets, Color, Frame, Gpu, Grid, Handle, Image, Instruction, Node, NodeId, NodeKind, Offscreen,
    Pixels, Recorder, Renderer, RetainedContainer, Scene, SheetGrid, Sprite, Stats, Target,
    TileLayer, TileRect, TileSet, Vec2, View, vec2,
};

use crate::gpu::Random;

pub const SCREEN: (u32, u32) = (1920, 1080);
pub const RED: Color = Color::rgb8(255, 0, 0);

pub struct Stage {
    pub assets: Assets,
    pub scene: Scene,
    pub root: Handle<RetainedContainer>,
    /// 64 x 64. The frames and the tiles are its 16 cells.
    pub sheet: Image,
    pub frames: Vec<Frame>,
    pub tiles: TileSet,
    pub view: View,
    pub random: Random,
    pub recorder: Recorder,
    device: Option<(Renderer, Offscreen)>,
}

impl Stage {
    pub fn new() -> Self {
        let assets = Assets::new();
        let sheet = assets.add_image(Pixels::filled(64, 64, [255; 4])).unwrap();
        let scene = Scene::new(&assets);
        Self {
            frames: assets.add_grid(sheet, SheetGrid::new(16, 16)).unwrap(),
            tiles: assets.add_tile_set(sheet, SheetGrid::new(16, 16)).unwrap(),
            root: scene.root(),
            view: View::of(scene.root(), SCREEN),
            random: Random(1),
            recorder: Recorder::new(),
            device: None,
            assets,
            sheet,
            scene,
        }
    }

    /// One of 16 x 16.
    pub fn sprite(&self) -> Node<Sprite> {
        Sprite::new(self.frames[0])
    }

    #[track_caller]
    pub fn add<P, T: NodeKind>(&mut self, parent: Handle<P>, node: Node<T>) -> Handle<T> {
        self.scene.add(parent, node).unwrap()
    }

    /// A random point on the screen.
    pub fn point(&mut self) -> Vec2 {
        vec2(self.random.float(0.0..1904.0), self.random.float(0.0..1064.0))
    }

    /// Sprites all over the screen.
    pub fn scatter<P>(&mut self, parent: Handle<P>, count: usize) -> Vec<Handle<Sprite>> {
        let sprites: Vec<_> = (0..count).map(|_| self.sprite().position(self.point())).collect();
        self.scene.add_many(parent, sprites).unwrap()
    }

    /// A chain of copies of a node, from the top down.
    pub fn nest<P, T: NodeKind + Clone>(
        &mut self,
        parent: Handle<P>,
        node: Node<T>,
        depth: usize,
    ) -> Vec<Handle<T>> {
        let mut chain = vec![self.add(parent, node.clone())];
        (1..depth).for_each(|above| chain.push(self.add(chain[above - 1], node.clone())));
        chain
    }

    /// A full, square map of 16-unit tiles.
    pub fn map<P>(&mut self, parent: Handle<P>, side: u32) -> Handle<TileLayer> {
        let map = self.add(parent, TileLayer::new(Grid::orthogonal(16.0, 16.0), [self.tiles]));
        self.scene.get_mut(map).unwrap().fill_tiles(TileRect::new(0, 0, side, side), 1u32).unwrap();
        map
    }

    /// Moves a node by up to 4 units on each axis.
    pub fn nudge<T>(&mut self, node: Handle<T>) {
        let step = vec2(self.random.float(-4.0..4.0), self.random.float(-4.0..4.0));
        self.scene.get_mut(node).unwrap().translate(step).unwrap();
    }

    /// Records a frame.
    #[track_caller]
    pub fn record(&mut self) -> Stats {
        self.recorder.record(&mut self.scene, &[self.view]).unwrap().clone()
    }

    /// Records a frame, and returns the records patched, the rows patched and the recordings.
    #[track_caller]
    pub fn work(&mut self) -> (u32, u32, u32) {
        let stats = self.record();
        (stats.records_patched, stats.rows_patched, stats.recordings)
    }

    /// Draws a frame on the device that does nothing. Do not mix it with `record`.
    #[track_caller]
    pub fn draw(&mut self) -> Stats {
        let (renderer, offscreen) = self.device.get_or_insert_with(|| {
            let (device, queue) = wgpu::Device::noop(&Default::default());
            let gpu = Gpu::new(device, queue);
            (Renderer::new(&gpu), Offscreen::new(&gpu, SCREEN, Target::default()).unwrap())
        });
        offscreen.draw(renderer, &mut self.scene, &[self.view]).unwrap();
        renderer.gpu().wait().unwrap();
        renderer.stats().clone()
    }

    /// The node of each quad below a node, from back to front.
    pub fn order<T>(&mut self, node: Handle<T>) -> Vec<NodeId> {
        let set = self.recorder.instruction_set(&mut self.scene, node).unwrap();
        let nodes = set.instructions().iter().flat_map(|instruction| match instruction {
            Instruction::Quads { records, .. } => {
                set.records()[records.clone()].iter().map(|record| record.node).collect()
            }
            Instruction::Nested(node) => self.order(*node),
            _ => Vec::new(),
        });
        nodes.collect()
    }

    /// Uses up the recordings that small retained containers get while there are few of them.
    pub fn crowd_out_small_recordings(&mut self) {
        self.scene.add_many(self.root, vec![RetainedContainer::new(); 16]).unwrap();
    }
}

/// The most that a frame uploads for its view.
pub const VIEW_BYTES: u64 = 256;

/// Asserts that a frame recorded nothing and uploaded only its view.
#[track_caller]
pub fn assert_free(stats: &Stats) {
    assert!(stats.recordings == 0 && stats.upload_bytes <= VIEW_BYTES, "{stats}");
}
