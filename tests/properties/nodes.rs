//! Edits that make, move and remove nodes. Each keeps the model of the tree in step.

use tilestage::{
    Axis, Container, CustomDraw, Error, Geometry, Grid, Handle, Light, Mesh, NineSliceSprite, Node,
    NodeId, NodeKind, Parity, Placements, RenderOrder, RepeatingSprite, Result, RetainedContainer,
    Shape, Sort, Sprite, SpriteBatch, Text, TileLayer, vec2,
};

use crate::gpu::Random;
use crate::world::World;

/// Cloning stops at this many nodes, as it doubles them.
const MAX_CLONED: usize = 700;

impl World {
    /// Adds a node somewhere, with a few of the properties that decide how it is recorded.
    fn add<T: NodeKind>(&mut self, node: Node<T>) -> Result<Handle<T>> {
        let parent = self.node_or_root();
        let mut node = node.position(self.draw(Random::point));
        for _ in 0..2 {
            let styles =
                ["y-sort", "joins", "retained", "z", "snap", "cached", "", "", "", "", "", ""];
            node = match self.draw(|random| random.pick(&styles)) {
                "y-sort" => node.sort(Sort::Y),
                "joins" => node.joins_sort(true),
                "retained" => node.retained(!self.plain),
                "cached" => node.cached(true),
                "z" => node.z_index(self.draw(|random| random.int(-1..2))),
                "snap" => node.snap(self.draw(Random::snap)),
                _ => node,
            };
        }
        let count = self.children(parent).len();
        let index = self.draw(|random| random.maybe(|random| random.below(count + 1)));
        let (handle, parent) = match index {
            _ if self.draw(|random| random.one_in(16)) => (self.scene.create(node)?, None),
            Some(index) => (self.scene.insert(parent, index, node)?, Some(parent)),
            None => (self.scene.add(parent, node)?, Some(parent)),
        };
        self.learn(handle.any());
        self.place(handle.any(), parent, index);
        self.keep(handle.any());
        Ok(handle)
    }

    pub fn add_container(&mut self) -> Result<()> {
        self.add(Container::new()).map(drop)
    }

    pub fn add_retained(&mut self) -> Result<()> {
        self.add(RetainedContainer::new().retained(!self.plain)).map(drop)
    }

    pub fn add_sprite(&mut self) -> Result<()> {
        let frame = self.frame();
        let sprite = Sprite::new(frame);
        self.add(if frame == self.images[3].into() { sprite.size(16.0, 8.0) } else { sprite })
            .map(drop)
    }

    pub fn add_nine_slice(&mut self) -> Result<()> {
        let (frame, size) = (self.frame(), self.draw(Random::size));
        self.add(NineSliceSprite::new(frame).slices(1.0).size(size.x, size.y)).map(drop)
    }

    pub fn add_repeating(&mut self) -> Result<()> {
        let (frame, size) = (self.frame(), self.draw(Random::size));
        self.add(RepeatingSprite::new(frame).size(size.x, size.y)).map(drop)
    }

    pub fn add_text(&mut self) -> Result<()> {
        let (words, size) = self.draw(|random| (random.words(), random.pick(&[8.0, 12.0])));
        self.add(Text::new(words).font_size(size)).map(drop)
    }

    pub fn add_shape(&mut self) -> Result<()> {
        let (form, fill) = (self.draw(Random::form), self.draw(Random::paint));
        let shape = self.add(Shape::circle(4.0).fill(fill))?;
        self.scene.get_mut(shape)?.set_form(form)
    }

    pub fn add_mesh(&mut self) -> Result<()> {
        let (size, color) = self.draw(|random| (random.size() + 1.0, random.color()));
        self.add(Mesh::new(&Geometry::cuboid(size.extend(4.0))?).color(color)).map(drop)
    }

    pub fn add_light(&mut self) -> Result<()> {
        let (color, radius) = self.draw(|random| (random.color(), random.pick(&[0.0, 16.0, 64.0])));
        self.add(if radius == 0.0 { Light::ambient(color) } else { Light::point(color, radius) })
            .map(drop)
    }

    pub fn add_barrier(&mut self) -> Result<()> {
        self.add(CustomDraw::new(0)).map(drop)
    }

    pub fn add_batch(&mut self) -> Result<()> {
        let (frame, positions) = (self.frame(), self.random.many(3, Random::point));
        let batch = self.add(SpriteBatch::new(frame))?;
        self.scene.get_mut(batch)?.refill(Placements::Positions(&positions), None, None)
    }

    pub fn add_tile_layer(&mut self) -> Result<()> {
        let grids = [
            Grid::orthogonal(8.0, 8.0),
            Grid::orthogonal(8.0, 8.0).render_order(RenderOrder::LeftUp),
            Grid::isometric(16.0, 8.0),
            Grid::hexagonal(8.0, 8.0, 4.0, Axis::X, Parity::Even),
            Grid::oblique(8.0, 8.0, vec2(2.0, 0.0)),
        ];
        let grid = self.draw(|random| random.pick(&grids));
        let layer = self.add(TileLayer::new(grid, self.sets))?;
        let (area, tile) = (self.draw(Random::area), self.draw(Random::tile));
        self.scene.get_mut(layer)?.fill_tiles(area, tile)
    }

    /// Enough sprites to fill blocks and chunks of children, and to earn a recording of their own.
    pub fn add_crowd(&mut self) -> Result<()> {
        let (parent, count) = (self.node_or_root(), self.draw(|r| r.pick(&[5, 40, 70, 270])));
        let sprites = self.random.many(count, |random| {
            Sprite::new(self.images[random.below(2)]).position(random.point())
        });
        self.add_all(parent, sprites)
    }

    /// Enough retained containers that later ones share their parent's recording.
    pub fn add_groups(&mut self) -> Result<()> {
        let group = RetainedContainer::new().retained(!self.plain);
        self.add_all(self.root(), vec![group; 7])
    }

    pub fn add_all<T: NodeKind>(&mut self, parent: NodeId, nodes: Vec<Node<T>>) -> Result<()> {
        for handle in self.scene.add_many(parent, nodes)? {
            self.learn(handle.any());
            self.place(handle.any(), Some(parent), None);
        }
        Ok(())
    }

    pub fn remove(&mut self) -> Result<()> {
        let node = self.node()?;
        self.scene.remove(node).unwrap();
        self.place(node, None, None);
        Ok(())
    }

    /// Removes a stretch of children, which thins blocks until they merge.
    pub fn thin_out(&mut self) -> Result<()> {
        let (parent, step) = (self.node_or_root(), self.draw(|random| random.pick(&[1, 2, 3])));
        let children = self.children(parent).to_vec();
        let first = self.draw(|random| random.below(children.len() + 1));
        for &child in children[first..].iter().step_by(step).take(children.len().min(400) / 3) {
            self.scene.remove(child).unwrap();
            self.place(child, None, None);
        }
        Ok(())
    }

    pub fn clear(&mut self) -> Result<()> {
        let node = self.node()?;
        self.scene.clear_children(node).unwrap();
        self.children(node).to_vec().into_iter().for_each(|child| self.place(child, None, None));
        Ok(())
    }

    pub fn detach(&mut self) -> Result<()> {
        let node = self.node()?;
        self.scene.detach(node).unwrap();
        self.place(node, None, None);
        Ok(())
    }

    pub fn reparent(&mut self) -> Result<()> {
        let (node, parent) = (self.node()?, self.node_or_root());
        let others = self.children(parent).iter().filter(|&&child| child != node).count();
        let index = self.draw(|random| random.maybe(|random| random.below(others + 1)));
        let result = match index {
            Some(index) => self.scene.reparent_at(node, parent, index),
            None if self.draw(|r| r.one_in(2)) => self.scene.reparent_keeping_world(node, parent),
            None => self.scene.reparent(node, parent),
        };
        assert_eq!(matches!(result, Err(Error::Cycle)), self.is_inside(parent, node));
        result.map(|()| self.place(node, Some(parent), index))
    }

    pub fn reorder(&mut self) -> Result<()> {
        let node = self.node()?;
        let parent = self.parent(node).ok_or(Error::Detached)?;
        let count = self.children(parent).len();
        let index = self.draw(|random| random.below(count));
        self.scene.reorder(node, index).unwrap();
        self.place(node, Some(parent), Some(index));
        Ok(())
    }

    pub fn clone_subtree(&mut self) -> Result<()> {
        let (node, parent) = (self.node()?, self.node_or_root());
        if self.subtree(node).len() > MAX_CLONED {
            return Ok(());
        }
        let copy = self.scene.clone_subtree(node).unwrap();
        self.learn_copy(node, copy);
        self.scene.reparent(copy, parent).unwrap();
        self.place(copy, Some(parent), None);
        self.keep(copy);
        Ok(())
    }

    fn learn_copy(&mut self, original: NodeId, copy: NodeId) {
        self.learn(copy);
        let copies: Vec<_> = self.scene.children(copy).unwrap().collect();
        assert_eq!(copies.len(), self.children(original).len());
        for (child, child_copy) in self.children(original).to_vec().into_iter().zip(copies) {
            self.learn_copy(child, child_copy);
            self.place(child_copy, Some(copy), None);
        }
    }
}
