//! A scene under test, with a naive copy of its tree and the handles that edits pick from.

use std::collections::HashMap;
use std::fmt::Debug;
use std::time::Duration;

use tilestage::{
    Assets, Error, Frame, Handle, Image, NodeId, NodeKind, PixelRect, Result, Scene, SheetGrid,
    TileDesc, TileSet, View, vec2,
};

use crate::gpu::Random;

/// Edits name nodes by register, so that dropping one edit leaves the meaning of the others.
const REGISTERS: usize = 12;

/// How far below its cell each tile of a set sorts.
pub const TILE_SORT_OFFSETS: [f32; 4] = [0.0, 0.0, -8.0, 6.0];

pub struct World {
    pub scene: Scene,
    /// Whether nodes are never made retained, whatever the edits say.
    pub plain: bool,
    pub random: Random,
    /// The last is too wide for the atlas.
    pub images: [Image; 4],
    pub sets: [TileSet; 2],
    pub materials: [tilestage::Material; 2],
    /// The nodes that views have shown on their own.
    pub shown: Vec<NodeId>,
    /// What has been done, for the message of a failure.
    pub log: Vec<String>,
    registers: [Option<NodeId>; REGISTERS],
    nodes: HashMap<NodeId, Family>,
}

#[derive(Default)]
struct Family {
    /// The same in every world that has had the same edits.
    number: usize,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

impl World {
    pub fn new(plain: bool) -> Self {
        let (assets, mut random) = (Assets::new(), Random(1));
        let images = [(4, 4), (8, 8), (16, 16), (2056, 4)]
            .map(|(width, height)| assets.add_image(random.pixels(width, height)).unwrap());
        let sets = [
            assets.add_tile_set(images[2], SheetGrid::new(8, 8)).unwrap(),
            odd_tiles(&assets, images[2], images[3]).unwrap(),
        ];
        let scene = Scene::new(&assets);
        let nodes = HashMap::from([(scene.root().any(), Family::default())]);
        let (shown, log, registers) = (Vec::new(), Vec::new(), [None; REGISTERS]);
        Self {
            scene,
            plain,
            random,
            images,
            sets,
            materials: crate::styles::materials(&assets),
            shown,
            log,
            registers,
            nodes,
        }
    }

    pub fn root(&self) -> NodeId {
        self.scene.root().any()
    }

    pub fn number(&self, node: NodeId) -> usize {
        self.nodes[&node].number
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[&node].parent
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[&node].children
    }

    /// A node and all below it, parents first.
    pub fn subtree(&self, node: NodeId) -> Vec<NodeId> {
        let below = self.children(node).iter().flat_map(|&child| self.subtree(child));
        [node].into_iter().chain(below).collect()
    }

    pub fn is_inside(&self, node: NodeId, top: NodeId) -> bool {
        node == top || self.parent(node).is_some_and(|parent| self.is_inside(parent, top))
    }

    /// Notes a value in the log, and returns it.
    pub fn note<T: Debug>(&mut self, value: T) -> T {
        let mut text = format!(" {value:?}");
        text.truncate(160);
        self.log.last_mut().unwrap().push_str(&text);
        value
    }

    /// Draws a value and notes it.
    pub fn draw<T: Debug>(&mut self, make: impl FnOnce(&mut Random) -> T) -> T {
        let value = make(&mut self.random);
        self.note(value)
    }

    /// The node in a register or, now and then, one of its children.
    pub fn node(&mut self) -> Result<NodeId> {
        let (register, child) = (self.random.below(REGISTERS), self.random.below(1 << 20));
        let node = self.live(register).ok_or(Error::Stale("register"))?;
        let children = self.children(node).to_vec();
        let descends = self.random.one_in(if children.len() > 20 { 2 } else { 6 });
        let child = children.get(child % children.len().max(1)).filter(|_| descends);
        Ok(self.note(*child.unwrap_or(&node)))
    }

    pub fn node_or_root(&mut self) -> NodeId {
        let node = if self.random.one_in(5) { None } else { self.node().ok() };
        node.unwrap_or_else(|| self.note(self.root()))
    }

    /// The next node of a kind, from a random register on.
    pub fn node_of<T: NodeKind>(&mut self) -> Result<Handle<T>> {
        let first = self.random.below(REGISTERS);
        let nodes = (0..REGISTERS).filter_map(|step| self.live((first + step) % REGISTERS));
        let found = nodes.filter_map(|node| self.scene.downcast(node).ok()).next();
        Ok(self.note(found.ok_or(Error::Stale("register"))?))
    }

    fn live(&self, register: usize) -> Option<NodeId> {
        self.registers[register].filter(|&node| self.scene.contains(node))
    }

    /// An image or, now and then, an animated tile.
    pub fn frame(&mut self) -> Frame {
        let index = self.draw(|random| random.pick(&[0, 0, 1, 1, 1, 2, 2, 3, 4]));
        let animated = self.scene.assets().tile_frame(self.sets[1], 0).ok().flatten();
        animated.filter(|_| index == 4).unwrap_or(self.images[index % 4].into())
    }

    /// Tells the model of a new node with no parent.
    pub fn learn(&mut self, node: NodeId) {
        self.nodes.insert(node, Family { number: self.nodes.len(), ..Family::default() });
    }

    /// Puts a node in a register, for later edits to pick.
    pub fn keep(&mut self, node: NodeId) {
        self.registers[self.random.below(REGISTERS)] = Some(self.note(node));
    }

    /// Tells the model that a node is now at an index of a parent, or at its end, or has none.
    pub fn place(&mut self, node: NodeId, parent: Option<NodeId>, index: Option<usize>) {
        let old = std::mem::replace(&mut self.nodes.get_mut(&node).unwrap().parent, parent);
        if let Some(old) = old {
            self.nodes.get_mut(&old).unwrap().children.retain(|&child| child != node);
        }
        if let Some(parent) = parent {
            let children = &mut self.nodes.get_mut(&parent).unwrap().children;
            children.insert(index.unwrap_or(children.len()), node);
        }
    }

    /// The shown nodes that are in the tree now.
    pub fn shown_now(&self) -> Vec<NodeId> {
        self.shown.iter().copied().filter(|&node| self.is_inside(node, self.root())).collect()
    }

    /// `view`, and a view of no size of each shown node, since a node that is shown sorts as one.
    pub fn views(&self, view: View) -> Vec<View> {
        self.shown_now().into_iter().map(|node| View::of(node, (0, 0))).chain([view]).collect()
    }

    pub fn assert_tree_matches_model(&self) {
        let nodes = self.subtree(self.root());
        assert!(self.scene.descendants(self.root()).unwrap().eq(nodes[1..].iter().copied()));
        for node in nodes {
            assert_eq!(self.scene.parent(node).unwrap(), self.parent(node));
            let children = self.children(node);
            assert_eq!(self.scene.child_count(node).unwrap(), children.len());
            for (index, &child) in children.iter().enumerate().step_by(17) {
                assert_eq!(self.scene.child_at(node, index).unwrap(), Some(child));
                assert_eq!(self.scene.child_index(child).unwrap(), Some(index));
            }
        }
    }
}

/// Tiles that overlap their neighbours. One is animated, and one is too large for the atlas.
pub fn odd_tiles(assets: &Assets, sheet: Image, wide: Image) -> Result<TileSet> {
    let mut tiles = [(0, 0, 4, 4), (4, 0, 8, 16), (8, 8, 8, 8)]
        .map(|(x, y, width, height)| TileDesc::new(sheet, PixelRect::new(x, y, width, height)))
        .to_vec();
    tiles.push(TileDesc::new(wide, PixelRect::new(0, 0, 2056, 4)));
    tiles[0].animation = [0, 2].map(|id| (id, Duration::from_millis(100))).to_vec();
    (tiles[2].offset, tiles[3].size) = (vec2(-3.0, 2.0), Some(vec2(8.0, 8.0)));
    tiles.iter_mut().zip(TILE_SORT_OFFSETS).for_each(|(tile, offset)| tile.sort_offset = offset);
    assets.add_tiles(tiles)
}
