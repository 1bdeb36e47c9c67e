//! Where everything goes. This is all taffy: tilestage only draws.

use taffy::TaffyResult;
use taffy::prelude::*;
use tilestage::{Vec2, vec2};

const COLUMNS: usize = 6;
const ROWS: usize = 5;

pub struct Layout {
    tree: TaffyTree,
    root: NodeId,
    size: Vec2,
    pub title: NodeId,
    pub coins: NodeId,
    pub hint: NodeId,
    /// Around the bag, the map and the quests.
    pub panels: [NodeId; 3],
    pub bag_title: NodeId,
    pub slots: Vec<NodeId>,
    pub map: NodeId,
    pub quests_title: NodeId,
    pub quests: NodeId,
}

fn flex(flex_direction: FlexDirection, flex_grow: f32, padding: f32, gap: f32) -> Style {
    Style {
        flex_direction,
        flex_grow,
        padding: length(padding),
        gap: length(gap),
        ..Style::DEFAULT
    }
}

fn line(height: f32) -> Style {
    Style {
        size: Size { width: auto(), height: length(height) },
        flex_shrink: 0.0,
        ..Style::DEFAULT
    }
}

impl Layout {
    pub fn new() -> TaffyResult<Self> {
        use FlexDirection::{Column, Row};
        let (mut tree, fill) = (TaffyTree::new(), || flex(Row, 1.0, 0.0, 0.0));

        let (title, coins) = (tree.new_leaf(fill())?, tree.new_leaf(Style::DEFAULT)?);
        let header = tree.new_with_children(line(36.0), &[title, coins])?;

        let slots = (0..COLUMNS * ROWS).map(|_| tree.new_leaf(Style::DEFAULT));
        let slots = slots.collect::<TaffyResult<Vec<_>>>()?;
        let grid = Style {
            display: Display::Grid,
            grid_template_columns: vec![fr(1.0); COLUMNS],
            grid_template_rows: vec![fr(1.0); ROWS],
            ..flex(Row, 1.0, 0.0, 6.0)
        };
        let (bag_title, grid) = (tree.new_leaf(line(22.0))?, tree.new_with_children(grid, &slots)?);
        let bag = tree.new_with_children(flex(Column, 1.0, 22.0, 12.0), &[bag_title, grid])?;

        let map = tree.new_leaf(fill())?;
        let map_panel = tree.new_with_children(flex(Column, 2.0, 8.0, 0.0), &[map])?;
        let (quests_title, quests) = (tree.new_leaf(line(22.0))?, tree.new_leaf(fill())?);
        let log = tree.new_with_children(flex(Column, 2.4, 18.0, 8.0), &[quests_title, quests])?;
        let size = Size { width: length(crate::quests::WIDTH + 36.0), height: auto() };
        let side = Style { size, flex_shrink: 0.0, ..flex(Column, 0.0, 0.0, 12.0) };
        let side = tree.new_with_children(side, &[map_panel, log])?;

        let body = tree.new_with_children(flex(Row, 1.0, 0.0, 12.0), &[bag, side])?;
        let hint = tree.new_leaf(line(16.0))?;
        let page = Style { size: percent(1.0), ..flex(Column, 0.0, 24.0, 10.0) };
        let root = tree.new_with_children(page, &[header, body, hint])?;
        let (size, panels) = (Vec2::ZERO, [bag, map_panel, log]);
        Ok(Self {
            tree,
            root,
            size,
            title,
            coins,
            hint,
            panels,
            bag_title,
            slots,
            map,
            quests_title,
            quests,
        })
    }

    /// Lays out for a window of `size` logical pixels. Returns whether that is news.
    pub fn resize(&mut self, size: Vec2) -> bool {
        let room = Size { width: size.x, height: size.y }.map(AvailableSpace::Definite);
        std::mem::replace(&mut self.size, size) != size
            && self.tree.compute_layout(self.root, room).is_ok()
    }

    /// A box's place in the window.
    pub fn rect(&self, node: NodeId) -> tilestage::Rect {
        let of = |node| self.tree.layout(node).expect("no box is ever removed");
        let lineage = std::iter::successors(Some(node), |&node| self.tree.parent(node));
        let min: Vec2 = lineage.map(|node| vec2(of(node).location.x, of(node).location.y)).sum();
        tilestage::Rect::new(min.x, min.y, of(node).size.width, of(node).size.height)
    }
}
