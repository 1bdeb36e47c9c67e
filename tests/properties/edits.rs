//! Every edit that a game can make, with how often it is drawn.
//!
//! An edit may be refused, as when its image has been freed. That must change nothing.

use std::time::Duration;

use tilestage::{
    Align, BVec2, Border, Cap, Insets, NineSliceSprite, Parallax, Placements, Rect,
    RepeatingSprite, Result, Sampling, Shape, SheetGrid, Sort, Span, Sprite, SpriteBatch,
    SpriteData, Text, TextOutline, TextShadow, TileLayer, Vec2, uvec2, vec2,
};

use crate::gpu::Random;
use crate::world::{World, odd_tiles};

pub type Edit = (u32, &'static str, fn(&mut World) -> Result<()>);

/// An edit that is a method of `World`.
macro_rules! call {
    ($weight:literal, $method:ident) => {
        ($weight, stringify!($method), World::$method)
    };
}

/// An edit that calls a setter on a node of a kind, with a random value for each argument.
macro_rules! set {
    ($weight:literal, $kind:ident.$setter:ident($($value:expr),*)) => {
        ($weight, stringify!($setter), |world| {
            let node = set!(@node world, $kind);
            let values = ($(world.draw($value),)*);
            set!(@call world.scene.get_mut(node)?, $setter, values, $($value),*).into_result()
        })
    };
    (@node $world:ident, Any) => { $world.node()? };
    (@node $world:ident, Parent) => { $world.node_or_root() };
    (@node $world:ident, $kind:ident) => { $world.node_of::<$kind>()? };
    (@call $node:expr, $setter:ident, $values:ident,) => {{ let () = $values; $node.$setter() }};
    (@call $node:expr, $setter:ident, $values:ident, $a:expr) => { $node.$setter($values.0) };
    (@call $node:expr, $setter:ident, $values:ident, $a:expr, $b:expr) => {
        $node.$setter($values.0, $values.1)
    };
}

/// Some setters cannot fail.
trait IntoResult {
    fn into_result(self) -> Result<()>;
}

impl IntoResult for () {
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl IntoResult for Result<()> {
    fn into_result(self) -> Result<()> {
        self
    }
}

/// The edits that make nodes, with which a script starts.
pub const MAKERS: usize = 14;

pub const EDITS: &[Edit] = &[
    call!(8, add_container),
    call!(8, add_retained),
    call!(16, add_sprite),
    call!(3, add_nine_slice),
    call!(3, add_repeating),
    call!(5, add_text),
    call!(5, add_shape),
    call!(1, add_barrier),
    call!(4, add_batch),
    call!(4, add_tile_layer),
    call!(4, add_crowd),
    call!(3, add_groups),
    call!(3, add_mesh),
    call!(2, add_light),
    call!(5, remove),
    call!(3, thin_out),
    call!(2, clear),
    call!(2, detach),
    call!(14, reparent),
    call!(10, reorder),
    call!(4, clone_subtree),
    call!(2, show),
    call!(8, set_retained),
    set!(20, Any.set_position(Random::point)),
    set!(6, Parent.translate(|r| r.within(2))),
    set!(4, Any.set_rotation(Random::turn)),
    set!(4, Any.set_scale(Random::scale)),
    set!(1, Any.set_skew(|r| Vec2::splat(r.pick(&[0.0, std::f32::consts::FRAC_PI_2])))),
    set!(3, Any.set_pivot(|r| r.within(4))),
    set!(4, Parent.set_tint(Random::color)),
    set!(2, Any.set_self_tint(Random::color)),
    set!(3, Any.set_opacity(|r| r.pick(&[0.0, 0.6, 1.0, 1.0]))),
    set!(6, Any.set_visible(|r| !r.one_in(3))),
    call!(6, set_snap),
    set!(6, Any.set_snap_root(|r| r.one_in(2))),
    set!(8, Any.set_z_index(|r| r.int(-1..2))),
    set!(12, Parent.set_sort(|r| r.pick(&[Sort::Y, Sort::Y, Sort::Layer]))),
    set!(4, Any.set_sort_offset(|r| r.eighths(-16..16))),
    set!(12, Any.set_joins_sort(|r| !r.one_in(3))),
    set!(6, Any.set_footprint(|r| (!r.one_in(3)).then(|| r.footprint()))),
    set!(4, Any.set_parallax(|r| r.maybe(Random::parallax).unwrap_or(Parallax::NONE))),
    set!(6, Any.set_clip(|r| (!r.one_in(3)).then(|| r.clip()))),
    set!(3, Any.set_on_top(|r| r.one_in(2))),
    set!(2, Any.set_audience(Random::audience)),
    set!(3, Any.set_fixed_size(|r| r.one_in(2))),
    set!(2, Any.set_snaps_as_tile(|r| r.one_in(2))),
    set!(6, Any.set_cached(|r| !r.one_in(3))),
    set!(4, Any.set_picking(Random::picking)),
    set!(5, Any.set_hit_area(|r| (!r.one_in(3)).then(|| r.hit_area()))),
    set!(1, Any.set_name(|r| r.pick(&["a", "b"]))),
    set!(1, Any.set_user_data(Random::bits)),
    call!(5, set_frame),
    set!(1, Sprite.clear_frame()),
    set!(2, Sprite.set_size(|r| r.maybe(Random::size))),
    set!(2, Sprite.set_anchor(|r| r.maybe(Random::anchor))),
    set!(1, Sprite.set_flip(flip)),
    set!(2, Sprite.set_region(|r| r.maybe(Random::region))),
    set!(1, NineSliceSprite.set_size(Random::size)),
    set!(1, NineSliceSprite.set_slices(|r| r.maybe(insets))),
    set!(1, NineSliceSprite.set_borders(|r| r.maybe(insets))),
    set!(1, NineSliceSprite.set_edges(|r| [(); 4].map(|()| r.fill()))),
    set!(1, NineSliceSprite.set_center(Random::fill)),
    set!(1, NineSliceSprite.set_edge_fit(Random::fit)),
    set!(1, NineSliceSprite.set_center_fit(Random::fit)),
    set!(1, NineSliceSprite.clear_frame()),
    set!(1, RepeatingSprite.set_size(Random::size)),
    set!(1, RepeatingSprite.set_flip(flip)),
    set!(1, RepeatingSprite.set_fill(|r| [r.fill(), r.fill()])),
    set!(1, RepeatingSprite.set_fit(|r| [r.fit(), r.fit()])),
    set!(1, RepeatingSprite.set_tile_scale(|r| r.scale().abs())),
    set!(1, RepeatingSprite.set_offset(Random::point)),
    set!(1, RepeatingSprite.set_endless(flip)),
    set!(4, Text.set_text(Random::words)),
    set!(1, Text.set_font_size(|r| r.pick(&[6.0, 16.0, 40.0]))),
    set!(1, Text.set_color(Random::color)),
    set!(1, Text.set_wrap(|r| r.maybe(|r| r.eighths(16..48)))),
    set!(1, Text.set_align(|r| r.pick(&[Align::Center, Align::Right]))),
    set!(1, Text.set_anchor(Random::anchor)),
    set!(1, Text.set_revealed(|r| r.maybe(|r| r.below(6)))),
    set!(1, Text.set_outline(|r| r.maybe(|r| TextOutline { width: 1.0, color: r.color() }))),
    set!(1, Text.set_shadow(|r| r.maybe(|r| TextShadow { offset: r.within(3), color: r.color() }))),
    call!(2, set_spans),
    set!(4, Shape.set_form(Random::form)),
    set!(1, Shape.set_fill(Random::paint)),
    set!(1, Shape.set_border(|r| r.maybe(|r| Border::new(r.eighths(0..3), r.color())))),
    set!(2, Shape.set_shadow(|r| r.maybe(Random::shadow))),
    set!(1, Shape.set_anchor(Random::anchor)),
    set!(1, Shape.set_radius(|r| r.eighths(0..6))),
    set!(1, Shape.set_width(|r| r.eighths(1..5))),
    set!(1, Shape.set_cap(|r| r.pick(&[Cap::Butt, Cap::Round, Cap::Square]))),
    set!(1, Shape.set_closed(|r| r.one_in(2))),
    set!(4, SpriteBatch.push_item(Random::item)),
    set!(4, SpriteBatch.set_item(|r| r.below(3), Random::item)),
    set!(1, SpriteBatch.clear_items()),
    set!(1, SpriteBatch.reserve(|r| r.below(100))),
    call!(5, refill),
    set!(5, TileLayer.set_tile(|r| r.area().origin, Random::tile)),
    set!(4, TileLayer.fill_tiles(Random::area, Random::tile)),
    set!(3, TileLayer.clear_tiles(Random::area)),
    set!(2, TileLayer.set_tile_tint(|r| r.area().origin, Random::color)),
    call!(3, copy_tiles),
    call!(1, add_tile_set),
    call!(8, sync_children),
    call!(2, replace_image),
    call!(1, update_image),
    call!(1, set_sampling),
    call!(1, free_image),
    call!(1, swap_tile_image),
    call!(1, free_tile_set),
    call!(8, set_material),
    call!(1, reload_material),
    call!(1, free_material),
    set!(6, Any.set_params(Random::params)),
    set!(4, Any.set_blend(|r| r.maybe(Random::blend))),
    set!(1, Any.set_depth(|r| r.eighths(0..1))),
    call!(3, play_animation),
    call!(5, set_effects),
    set!(1, Any.set_masks_parent(|r| !r.one_in(3))),
    set!(2, Any.set_speed(|r| r.pick(&[0.0, 0.5, 2.0]))),
    set!(1, Any.set_paused(|r| r.one_in(2))),
    set!(3, Any.set_time_scale(|r| r.pick(&[0.0, 1.0, 2.0]))),
    set!(1, RepeatingSprite.set_velocity(|r| vec2(r.pick(&[0.0, 40.0, -80.0]), 0.0))),
    call!(4, advance),
];

fn flip(random: &mut Random) -> BVec2 {
    BVec2::new(random.one_in(2), random.one_in(2))
}

fn insets(random: &mut Random) -> Insets {
    let [left, top, right, bottom] = [(); 4].map(|()| random.pick(&[0.0, 1.0, 2.0]));
    Insets { left, top, right, bottom }
}

impl World {
    fn show(&mut self) -> Result<()> {
        self.node().map(|node| self.shown.push(node))
    }

    fn set_retained(&mut self) -> Result<()> {
        let (node, retained) = (self.node()?, self.draw(|random| random.one_in(2)));
        self.scene.get_mut(node)?.set_retained(retained && !self.plain);
        Ok(())
    }

    /// The root has nothing to inherit.
    fn set_snap(&mut self) -> Result<()> {
        let (node, snap) = (self.node_or_root(), self.draw(Random::snap));
        let inherits = self.draw(|random| random.one_in(2)) && node != self.root();
        self.scene.get_mut(node)?.set_snap((!inherits).then_some(snap));
        Ok(())
    }

    fn set_frame(&mut self) -> Result<()> {
        let frame = self.frame();
        match self.random.below(4) {
            0 => self.node_of::<NineSliceSprite>().map(|n| self.scene.get_mut(n)?.set_frame(frame)),
            1 => self.node_of::<RepeatingSprite>().map(|n| self.scene.get_mut(n)?.set_frame(frame)),
            _ => self.node_of::<Sprite>().map(|node| self.scene.get_mut(node)?.set_frame(frame)),
        }?
    }

    /// The icon ties a text to an image that other edits replace and free.
    fn set_spans(&mut self) -> Result<()> {
        let (text, icon) = (self.node_of::<Text>()?, self.frame());
        let (words, color) = self.draw(|random| (random.words(), random.color()));
        let spans = [Span::new("A"), Span::icon(icon), Span::new(words).color(color)];
        self.scene.get_mut(text)?.set_spans(spans)
    }

    fn refill(&mut self) -> Result<()> {
        let batch = self.node_of::<SpriteBatch>()?;
        let (count, random) = (self.draw(|r| r.pick(&[0, 2, 3, 9, 80, 300])), &mut self.random);
        let (positions, transforms) =
            (random.many(count, Random::point), random.many(count, Random::transform));
        let rects: Vec<_> = positions.iter().map(|at| Rect::new(at.x, at.y, 8.0, 4.0)).collect();
        let placements = random.pick(&[
            Placements::Positions(&positions),
            Placements::Rects(&rects),
            Placements::Transforms(&transforms),
        ]);
        let sources = random.maybe(|random| random.many(count, Random::region));
        let colors = random.maybe(|random| random.many(count, Random::color));
        self.scene.get_mut(batch)?.refill(placements, sources.as_deref(), colors.as_deref())
    }

    fn copy_tiles(&mut self) -> Result<()> {
        let (layer, area) = (self.node_of::<TileLayer>()?, self.draw(Random::area));
        let (count, random) = (area.size.element_product() as usize, &mut self.random);
        let mut layer = self.scene.get_mut(layer)?;
        match random.one_in(3) {
            true => layer.copy_tile_tints(area, &random.many(count, Random::color)),
            false => layer.copy_tiles(area, &random.many(count, Random::tile)),
        }
    }

    /// Four at once, so that the layer's table of sets must grow.
    fn add_tile_set(&mut self) -> Result<()> {
        let layer = self.node_of::<TileLayer>()?;
        (0..4).try_for_each(|_| self.scene.get_mut(layer)?.add_tile_set(self.sets[0]).map(drop))
    }

    /// Nudges or restyles some of a node's sprites in one call.
    fn sync_children(&mut self) -> Result<()> {
        let (parent, frame) = (self.node_or_root(), self.frame());
        let (step, reach) = self.draw(|r| (r.pick(&[1, 2, 7]), r.pick(&[1, 1, 16, 160])));
        let children = self.children(parent).iter().step_by(step).take(400);
        let sprites: Vec<_> = children.filter_map(|&node| self.scene.downcast(node).ok()).collect();
        let position = |&sprite| self.scene.get::<Sprite>(sprite).unwrap().position();
        let positions: Vec<_> =
            sprites.iter().map(|sprite| position(sprite) + self.random.within(reach)).collect();
        if self.draw(|random| !random.one_in(3)) {
            return self.scene.set_positions(&sprites, &positions);
        }
        let (count, random) = (sprites.len(), &mut self.random);
        let rotations = random.maybe(|random| random.many(count, Random::turn));
        let scales = random.maybe(|random| random.many(count, Random::scale));
        let sizes = random.maybe(|random| vec![random.pick(&[vec2(4.0, 8.0), Vec2::ONE]); count]);
        let tints = random.maybe(|random| random.many(count, Random::color));
        let frames = random.maybe(|_| vec![frame; count]);
        let params = random.maybe(|random| random.many(count, Random::params));
        let data = SpriteData {
            params: params.as_deref(),
            positions: Some(&positions),
            rotations: rotations.as_deref(),
            scales: scales.as_deref(),
            sizes: sizes.as_deref(),
            tints: tints.as_deref(),
            frames: frames.as_deref(),
        };
        self.scene.sync_sprites(&sprites, data)
    }

    /// The new pixels may move the image into the atlas or out of it.
    fn replace_image(&mut self) -> Result<()> {
        let (index, (width, height)) =
            self.draw(|r| (r.below(4), r.pick(&[(4, 8), (16, 16), (16, 16), (2056, 16)])));
        self.scene.assets().replace_image(self.images[index], self.random.pixels(width, height))
    }

    fn update_image(&mut self) -> Result<()> {
        let image = self.images[self.draw(|random| random.below(4))];
        self.scene.assets().update_image(image, uvec2(1, 1), &self.random.pixels(3, 3))
    }

    fn set_sampling(&mut self) -> Result<()> {
        let all = [Sampling::NEAREST, Sampling::LINEAR, Sampling::LINEAR.with_mipmaps()];
        let (index, sampling) = self.draw(|random| (random.below(4), random.pick(&all)));
        self.scene.assets().set_sampling(self.images[index], sampling)
    }

    /// Another image takes its slot and its address at once.
    fn free_image(&mut self) -> Result<()> {
        let (index, assets) = (self.draw(|random| random.below(4)), self.scene.assets().clone());
        let size = assets.image_size(self.images[index])?;
        assets.free_image(self.images[index])?;
        self.images[index] = assets.add_image(self.random.pixels(size.x, size.y))?;
        Ok(())
    }

    fn swap_tile_image(&mut self) -> Result<()> {
        let image = self.scene.assets().add_image(self.random.pixels(16, 16))?;
        self.scene.assets().set_tile_set_image(self.sets[0], image)
    }

    /// Another set takes its slot and its addresses at once.
    fn free_tile_set(&mut self) -> Result<()> {
        let (index, assets) = (self.draw(|random| random.below(2)), self.scene.assets().clone());
        let sheet = assets.add_image(self.random.pixels(16, 16))?;
        let wide = assets.add_image(self.random.pixels(2056, 4))?;
        assets.free_tile_set(self.sets[index])?;
        self.sets[index] = match index {
            0 => assets.add_tile_set(sheet, SheetGrid::new(8, 8))?,
            _ => odd_tiles(&assets, sheet, wide)?,
        };
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        self.scene.advance(Duration::from_millis(100));
        Ok(())
    }
}
