//! A scene with a rig to draw it, test pictures, and ways to look at what was drawn.

use std::fmt::Display;
use std::rc::Rc;

use tilestage::{
    Assets, Color, Frame, Grid, Handle, IVec2, Image, Node, NodeId, NodeKind, NodeMut, PixelRect,
    PixelSnap, Pixels, Preset, Sampling, Scene, SheetGrid, Tile, TileLayer, TileRect, TileSet,
    UVec2, View, uvec2,
};

use crate::gpu::{Random, Rig, assert_pixels};
use crate::model::Item;

pub const CLEAR: [u8; 4] = [0; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const MAGENTA: [u8; 4] = [255, 0, 255, 255];
pub const SNAPS: [PixelSnap; 3] = [PixelSnap::None, PixelSnap::Position, PixelSnap::Geometry];

/// A frame, with the picture that it must show.
#[derive(Clone, Debug)]
pub struct Art {
    pub frame: Frame,
    pub pixels: Rc<Pixels>,
}

/// A scene that is drawn over black.
pub struct Stage {
    pub assets: Assets,
    pub scene: Scene,
    pub rig: Rig,
    pub random: Random,
}

impl Stage {
    pub fn new() -> Self {
        Self::with(Preset::default(), Rig::new())
    }

    pub fn pixel_art() -> Self {
        Self::with(Preset::pixel_art(), Rig::new())
    }

    pub fn sampling(sampling: Sampling, snap: PixelSnap) -> Self {
        Self::with(Preset { sampling, snap, smooth_edges: false }, Rig::new())
    }

    pub fn with(preset: Preset, rig: Rig) -> Self {
        let (assets, rig) = (Assets::with_preset(preset), rig.with_clear(Color::BLACK));
        Self { scene: Scene::new(&assets), assets, rig, random: Random(7) }
    }

    pub fn image(&self, pixels: &Pixels) -> Image {
        self.assets.add_image(pixels.clone()).unwrap()
    }

    pub fn solid(&self, width: u32, height: u32, rgba: [u8; 4]) -> Image {
        self.image(&Pixels::filled(width, height, rgba))
    }

    /// An opaque picture in which each texel has a colour of its own.
    pub fn noise(&mut self, width: u32, height: u32) -> Pixels {
        Pixels::from_fn(width, height, |_, _| self.random.rgba())
    }

    /// Noise in which a third of the texels are clear.
    pub fn cut_out(&mut self, width: u32, height: u32) -> Pixels {
        let random = &mut self.random;
        Pixels::from_fn(width, height, |_, _| if random.one_in(3) { CLEAR } else { random.rgba() })
    }

    /// A picture as the middle cell of an unpadded sheet whose other eight are magenta.
    pub fn framed(&self, pixels: Pixels) -> Art {
        let rect = PixelRect::at(pixels.size(), pixels.size());
        let frame = self.assets.add_frame(self.image(&surrounded(&pixels)), rect).unwrap();
        Art { frame, pixels: Rc::new(pixels) }
    }

    /// Framed noise.
    pub fn art(&mut self, width: u32, height: u32) -> Art {
        let pixels = self.noise(width, height);
        self.framed(pixels)
    }

    pub fn tile_set(&self, sheet: &Pixels, width: u32, height: u32) -> TileSet {
        self.assets.add_tile_set(self.image(sheet), SheetGrid::new(width, height)).unwrap()
    }

    /// Adds a layer with one tile all over an area.
    pub fn layer(
        &mut self,
        grid: Grid,
        set: TileSet,
        area: TileRect,
        id: u32,
    ) -> Handle<TileLayer> {
        let layer = self.add(TileLayer::new(grid, [set]));
        self.edit(layer).fill_tiles(area, Tile::new(id)).unwrap();
        layer
    }

    pub fn add<T: NodeKind>(&mut self, node: Node<T>) -> Handle<T> {
        self.add_to(self.scene.root(), node)
    }

    pub fn add_to<P, T: NodeKind>(&mut self, parent: Handle<P>, node: Node<T>) -> Handle<T> {
        self.scene.add(parent, node).unwrap()
    }

    pub fn spawn(&mut self, item: &Item) -> NodeId {
        let root = self.scene.root().any();
        item.spawn(&mut self.scene, root)
    }

    pub fn edit<T>(&mut self, node: Handle<T>) -> NodeMut<'_, T> {
        self.scene.get_mut(node).unwrap()
    }

    /// Removes every node.
    pub fn clear(&mut self) {
        self.scene.clear_children(self.scene.root()).unwrap();
    }

    pub fn view(&self, width: u32, height: u32) -> View {
        View::of(self.scene.root(), (width, height))
    }

    #[track_caller]
    pub fn draw(&mut self, view: View) -> Pixels {
        self.rig.draw(&mut self.scene, view)
    }

    /// Draws with the world's origin at the top left.
    #[track_caller]
    pub fn shot(&mut self, width: u32, height: u32) -> Pixels {
        self.draw(self.view(width, height))
    }

    /// Asserts that the scene, which holds `item` alone, draws as the reference does.
    #[track_caller]
    pub fn assert_shows(&mut self, item: &Item, view: View, what: impl Display) -> Pixels {
        let picture = self.draw(view);
        item.reference(view).assert_matches(&picture, format_args!("{what}, in {view:?}"));
        picture
    }

    /// Makes `item` the whole scene, and asserts that it draws as the reference does.
    #[track_caller]
    pub fn check(&mut self, item: &Item, view: View, what: impl Display) -> Pixels {
        self.clear();
        self.spawn(item);
        self.assert_shows(item, view, what)
    }
}

/// A sheet of 3 x 3 cells with this picture in the middle, which is cell 4, and magenta around it.
pub fn surrounded(pixels: &Pixels) -> Pixels {
    pasted(Pixels::filled(pixels.width() * 3, pixels.height() * 3, MAGENTA), pixels.size(), pixels)
}

pub fn pasted(mut below: Pixels, at: impl Into<UVec2>, above: &Pixels) -> Pixels {
    below.paste(at.into(), above).unwrap();
    below
}

pub fn crop(pixels: &Pixels, rect: PixelRect) -> Pixels {
    Pixels::from_fn(rect.width, rect.height, |x, y| pixels.get(rect.x + x, rect.y + y).unwrap())
}

/// The bounds of the pixels that are not black.
pub fn covered(picture: &Pixels) -> Option<PixelRect> {
    let width = picture.width();
    let lit = picture.texels().iter().zip(0..).filter(|(pixel, _)| **pixel != BLACK);
    let lit = lit.map(|(_, index)| uvec2(index % width, index / width));
    let (low, high) = (lit.clone().reduce(UVec2::min)?, lit.reduce(UVec2::max)?);
    Some(PixelRect::at(low, high - low + 1))
}

/// The part of a picture that is not black.
pub fn trimmed(picture: &Pixels) -> Pixels {
    crop(picture, covered(picture).expect("nothing was drawn"))
}

#[track_caller]
pub fn assert_all(picture: &Pixels, rgba: [u8; 4], levels: u8, what: impl Display) {
    assert_pixels(picture, levels, what, |_, _| Some(rgba));
}

/// Asserts that a picture is black but for `shown`, with its top left at `at`.
#[track_caller]
pub fn assert_only(picture: &Pixels, shown: &Pixels, at: impl Into<IVec2>, what: impl Display) {
    let at = at.into();
    assert_pixels(picture, 0, what, |x, y| moved(shown, at, x, y).or(Some(BLACK)));
}

/// Asserts that a picture is `before` moved by `step`, wherever both show the same place.
#[track_caller]
pub fn assert_shifted(picture: &Pixels, before: &Pixels, step: IVec2, what: impl Display) {
    assert!(step.abs().as_uvec2().cmplt(before.size()).all(), "{what}: no place is in both");
    assert_pixels(picture, 0, what, |x, y| moved(before, step, x, y));
}

fn moved(pixels: &Pixels, step: IVec2, x: u32, y: u32) -> Option<[u8; 4]> {
    pixels.get(x.checked_add_signed(-step.x)?, y.checked_add_signed(-step.y)?)
}
