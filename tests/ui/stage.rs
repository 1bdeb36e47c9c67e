//! A small scene of coloured boxes, and assertions on where a colour is drawn.

use tilestage::{
    Assets, Clip, Color, Container, Grid, Handle, Hit, Image, Node, NodeId, NodeKind, NodeMut,
    PixelRect, Pixels, Preset, Recorder, RetainedContainer, Scene, SheetGrid, Sprite, Stats,
    TileLayer, TileRect, View, vec2,
};

use crate::gpu::{Rig, assert_pixels};

pub type Rgba = [u8; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const CLEAR: Rgba = [0; 4];

pub struct Stage {
    pub scene: Scene,
    pub root: Handle<RetainedContainer>,
    pub white: Image,
    /// All of the scene on 160 x 160 pixels, with the origin at the top left.
    pub view: View,
    pub rig: Rig,
}

impl Stage {
    pub fn new() -> Self {
        Self::with(Preset::default())
    }

    pub fn with(preset: Preset) -> Self {
        let assets = Assets::with_preset(preset);
        let white = assets.add_image(Pixels::filled(16, 16, [255; 4])).unwrap();
        let scene = Scene::new(&assets);
        let root = scene.root();
        Self { scene, root, white, view: View::of(root, (160, 160)), rig: Rig::new() }
    }

    pub fn add<P, T: NodeKind>(&mut self, parent: Handle<P>, node: Node<T>) -> Handle<T> {
        self.scene.add(parent, node).unwrap()
    }

    pub fn edit<T>(&mut self, node: Handle<T>) -> NodeMut<'_, T> {
        self.scene.get_mut(node).unwrap()
    }

    /// A box of one colour, from its left, top, width and height.
    pub fn block(&self, color: Rgba, [x, y, width, height]: [i32; 4]) -> Node<Sprite> {
        let sprite = Sprite::new(self.white).self_tint(tint(color));
        sprite.at(x as f32, y as f32).size(width as f32, height as f32)
    }

    pub fn paint<P>(&mut self, parent: Handle<P>, color: Rgba, area: [i32; 4]) -> Handle<Sprite> {
        self.add(parent, self.block(color, area))
    }

    /// Paints further than any view sees.
    pub fn flood<P>(&mut self, parent: Handle<P>, color: Rgba) -> Handle<Sprite> {
        self.paint(parent, color, [-2000, -2000, 4000, 4000])
    }

    pub fn clip<P>(&mut self, parent: Handle<P>, area: [i32; 4]) -> Handle<Container> {
        let [x, y, width, height] = area.map(|value| value as f32);
        self.add(parent, Container::new().clip(Clip::new(x, y, width, height)))
    }

    /// A layer of 16-unit tiles of one colour.
    pub fn tiles<P>(
        &mut self,
        parent: Handle<P>,
        color: Rgba,
        cells: TileRect,
    ) -> Handle<TileLayer> {
        let set = self.scene.assets().add_tile_set(self.white, SheetGrid::new(16, 16)).unwrap();
        let layer = TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]).self_tint(tint(color));
        let layer = self.add(parent, layer);
        self.edit(layer).fill_tiles(cells, 0u32).unwrap();
        layer
    }

    #[track_caller]
    pub fn draw(&mut self) -> Pixels {
        self.rig.draw(&mut self.scene, self.view)
    }

    #[track_caller]
    pub fn draw_views(&mut self, views: &[View]) -> Pixels {
        self.rig.draw_views(&mut self.scene, self.view.viewport.end(), views)
    }

    /// Draws the view, and asserts that it shows these boxes, back to front, and nothing else.
    #[track_caller]
    pub fn expect(&mut self, boxes: &[(Rgba, [u32; 4])]) {
        assert_boxes(&self.draw(), boxes);
    }

    /// The topmost hit at a point of the view.
    #[track_caller]
    pub fn hit(&mut self, x: f32, y: f32) -> Option<Hit> {
        self.rig.renderer().pick(&mut self.scene, &self.view, vec2(x, y)).unwrap()
    }

    #[track_caller]
    pub fn pick(&mut self, x: f32, y: f32) -> Option<NodeId> {
        self.hit(x, y).map(|hit| hit.node)
    }

    /// What a frame costs with no GPU.
    #[track_caller]
    pub fn record(&mut self, recorder: &mut Recorder) -> Stats {
        recorder.record(&mut self.scene, &[self.view]).unwrap().clone()
    }
}

pub fn tint([r, g, b, a]: Rgba) -> Color {
    Color::rgba8(r, g, b, a)
}

/// Asserts that a picture shows these boxes, back to front, and nothing else.
#[track_caller]
pub fn assert_boxes(picture: &Pixels, boxes: &[(Rgba, [u32; 4])]) {
    assert_pixels(picture, 0, format!("{boxes:?}"), |x, y| {
        let holds = |[left, top, width, height]: [u32; 4]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        Some(boxes.iter().rfind(|(_, area)| holds(*area)).map_or(CLEAR, |&(color, _)| color))
    });
}

/// The bounds of the pixels of one colour.
#[track_caller]
pub fn area_of(picture: &Pixels, color: Rgba) -> PixelRect {
    let found = picture.texels().iter().zip(0..).filter(|(texel, _)| **texel == color);
    let places =
        found.map(|(_, index)| tilestage::uvec2(index % picture.width(), index / picture.width()));
    let (min, max) = places
        .map(|place| (place, place + 1))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_else(|| panic!("no pixel is {color:?}"));
    PixelRect::at(min, max - min)
}
