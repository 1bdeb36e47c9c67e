//! Unpacks cels, and merges those of a frame into a picture.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_frame::RawFrame;
use aseprite_loader::loader;
use glam::{UVec2, uvec2};

use super::blend::{blend, multiply};
use super::{File, MAX_PIXELS, area, broken};
use crate::error::check;
use crate::{Pixels, Result};

/// Pixels in the visible cels of all frames that are drawn, and in their tile sets.
const MAX_UNPACKED: u64 = 1 << 28;

const REFERENCE_LAYER: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

/// A cel that shows.
struct Shown<'a> {
    cel: &'a CelChunk<'a>,
    /// Its own, or that of the cel that it is linked to.
    content: &'a CelContent<'a>,
    layer: &'a LayerChunk<'a>,
    opacity: u8,
}

impl File<'_> {
    pub fn first_frame(&self) -> Result<Pixels> {
        self.draw(1)?.next().expect("a file has a frame")
    }

    /// The first `count` frames. It fails at once if they are too much work.
    pub fn draw(&self, count: usize) -> Result<impl Iterator<Item = Result<Pixels>>> {
        let tile_sets = self.chunks().filter_map(|chunk| match chunk {
            Chunk::Tileset(set) => Some((set.id, set)),
            _ => None,
        });
        let (header, size, tile_sets) = (self.header, self.size(), tile_sets.collect());
        let mut unpacker = Unpacker { header, palette: None, tile_sets, tiles: HashMap::new() };
        let shown = self.shown(count)?;
        unpacker.check_work(shown.iter().flatten())?;
        Ok(self.frames.iter().zip(shown).map(move |(frame, cels)| {
            unpacker.take_palette(frame)?;
            let mut canvas = Pixels::new(size.x, size.y, vec![0; area(size) as usize * 4])?;
            for shown in cels {
                if let BlendMode::Unknown(_) = shown.layer.blend_mode {
                    return Err(broken("a layer's blend mode"));
                }
                let (size, rgba) = unpacker.cel(shown.content, shown.layer)?;
                paint(&mut canvas, &shown, size.x as usize, &rgba);
            }
            Ok(canvas)
        }))
    }

    /// The cels of each of the first `count` frames, lowest first.
    fn shown(&self, count: usize) -> Result<Vec<Vec<Shown<'_>>>> {
        let layers = layers(&self.frames[0], self.header.flags);
        let (mut frames, mut contents) = (Vec::new(), HashMap::new());
        for (index, frame) in self.frames[..count].iter().enumerate() {
            let mut shown = Vec::new();
            for cel in frame.cels() {
                let layer = layers.get(usize::from(cel.layer_index));
                let &(layer, opacity) = layer.ok_or_else(|| broken("a cel's layer"))?;
                let content = match cel.content {
                    CelContent::LinkedCel { frame_position } => {
                        let linked = contents.get(&(frame_position.into(), cel.layer_index));
                        *linked.ok_or_else(|| broken("a linked cel"))?
                    }
                    _ => &cel.content,
                };
                contents.insert((index, cel.layer_index), content);
                let opacity = multiply(opacity, cel.opacity);
                shown.extend((opacity > 0).then_some(Shown { cel, content, layer, opacity }));
            }
            shown.sort_by_key(|Shown { cel, .. }| {
                (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index)
            });
            frames.push(shown);
        }
        Ok(frames)
    }
}

fn size_of_words(width: u16, height: u16) -> UVec2 {
    uvec2(width.into(), height.into())
}

/// Each layer with its opacity through its groups, which is 0 if it does not show.
fn layers<'a>(frame: &'a RawFrame, file_flags: u32) -> Vec<(&'a LayerChunk<'a>, u8)> {
    let (mut layers, mut groups) = (Vec::new(), Vec::new());
    for chunk in &frame.chunks {
        let Chunk::Layer(layer) = chunk else { continue };
        let is_group = layer.layer_type == LayerType::Group;
        let flag = if is_group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let own = if file_flags & flag == 0 { 255 } else { layer.opacity };
        let shows =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        groups.truncate(layer.child_level.into());
        let opacity = multiply(own * u8::from(shows), groups.last().copied().unwrap_or(255));
        groups.push(opacity);
        layers.push((layer, opacity));
    }
    layers
}

/// Turns cels into straight RGBA.
struct Unpacker<'a> {
    header: Header,
    palette: Option<Palette>,
    tile_sets: HashMap<u32, &'a TilesetChunk<'a>>,
    /// The unpacked bytes of the sets that have been used.
    tiles: HashMap<u32, Vec<u8>>,
}

impl<'a> Unpacker<'a> {
    /// Must pass before any of these cels is unpacked.
    fn check_work<'s>(&self, cels: impl Iterator<Item = &'s Shown<'s>>) -> Result<()> {
        let checked =
            |area| check::limit("an Aseprite cel's area", area, MAX_PIXELS).map(|()| area);
        let (mut total, mut sets) = (0, HashMap::new());
        for shown in cels {
            total += checked(match *shown.content {
                CelContent::Image(Image { width, height, .. }) => {
                    area(size_of_words(width, height))
                }
                CelContent::CompressedTilemap { width, height, .. } => {
                    let (set, tile, _) = self.tile_set(shown.layer)?;
                    sets.insert(set.id, checked(area(tile) * u64::from(set.number_of_tiles))?);
                    area(size_of_words(width, height) * tile)
                }
                _ => 0,
            })?;
        }
        let in_sets = checked(sets.values().sum())?;
        check::limit("the area of an Aseprite file's layers", total + in_sets, MAX_UNPACKED)
    }

    /// A frame keeps the palette of the one before, unless it has its own.
    fn take_palette(&mut self, frame: &RawFrame) -> Result<()> {
        if self.header.color_depth == ColorDepth::Indexed {
            let own = create_palette(&self.header, std::slice::from_ref(frame)).ok();
            self.palette = Some(own.or(self.palette.take()).ok_or_else(|| broken("its palette"))?);
        }
        Ok(())
    }

    /// A tilemap layer's set, the size of a tile, and the packed pixels of all.
    fn tile_set(&self, layer: &LayerChunk) -> Result<(&'a TilesetChunk<'a>, UVec2, &'a [u8])> {
        let set = layer.tileset_index.and_then(|id| self.tile_sets.get(&id).copied());
        set.filter(|set| set.width > 0 && set.height > 0)
            .and_then(|set| {
                Some((set, size_of_words(set.width, set.height), set.tiles.as_ref()?.data))
            })
            .ok_or_else(|| broken("a tilemap's tile set"))
    }

    fn cel(&mut self, content: &CelContent, layer: &LayerChunk) -> Result<(UVec2, Vec<[u8; 4]>)> {
        let step =
            self.header.color_depth.pixel_size().ok_or_else(|| broken("its colour depth"))?;
        match *content {
            CelContent::Image(Image { width, height, data, compressed }) => {
                let size = size_of_words(width, height);
                let bytes = unpack(data, compressed, area(size) as usize * step)?;
                let opaque = layer.flags.contains(LayerFlags::BACKGROUND);
                Ok((size, bytes.chunks_exact(step).map(|own| self.color(own, opaque)).collect()))
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                self.tilemap(size_of_words(width, height), data, layer, step)
            }
            _ => Err(broken("a cel of unknown kind")),
        }
    }

    /// A pixel has `step` bytes.
    fn tilemap(
        &mut self,
        cells: UVec2,
        data: &[u8],
        layer: &LayerChunk,
        step: usize,
    ) -> Result<(UVec2, Vec<[u8; 4]>)> {
        let (set, tile, packed) = self.tile_set(layer)?;
        if let Entry::Vacant(entry) = self.tiles.entry(set.id) {
            let count = area(tile) * u64::from(set.number_of_tiles);
            entry.insert(unpack(packed, true, count as usize * step)?);
        }
        let (tiles, ids) = (&self.tiles[&set.id], unpack(data, true, area(cells) as usize * 4)?);
        let size = cells * tile;
        let color = |at: UVec2| {
            let (cell, mut inside) = (at / tile, at % tile);
            let id = u32::from_le_bytes(ids.as_chunks().0[(cell.y * cells.x + cell.x) as usize]);
            let [flip_x, flip_y, diagonal] = [31, 30, 29].map(|bit| id >> bit & 1 == 1);
            inside = UVec2::select([flip_x, flip_y].into(), tile - 1 - inside, inside);
            let (x, y) = if diagonal { (inside.y, inside.x) } else { inside.into() };
            let first = u64::from(id & 0x1FFF_FFFF) * area(tile);
            let index = usize::try_from(first + u64::from(y * tile.x + x)).ok();
            let pixel = index.and_then(|index| tiles.chunks_exact(step).nth(index));
            pixel.map_or([0; 4], |pixel| self.color(pixel, false))
        };
        let pixels = (0..area(size) as u32).map(|i| color(uvec2(i % size.x, i / size.x)));
        Ok((size, pixels.collect()))
    }

    /// In a background layer, which is `opaque`, no palette index is clear.
    fn color(&self, pixel: &[u8], opaque: bool) -> [u8; 4] {
        match (pixel, &self.palette) {
            (&[r, g, b, a], _) => [r, g, b, a],
            (&[grey, a], _) => [grey, grey, grey, a],
            (&[index], Some(palette)) => {
                let color = palette.colors[usize::from(index)];
                [color.red, color.green, color.blue, if opaque { 255 } else { color.alpha }]
            }
            _ => [0; 4],
        }
    }
}

fn unpack(data: &[u8], compressed: bool, length: usize) -> Result<Vec<u8>> {
    if !compressed {
        return Ok(data.get(..length).ok_or_else(|| broken("a cel's pixels"))?.to_vec());
    }
    let mut bytes = vec![0; length];
    loader::decompress(data, &mut bytes).map_err(|_| broken("a cel's pixels"))?;
    Ok(bytes)
}

/// Draws a cel's pixels, which are `width` to a row. What lies outside the canvas is left out.
fn paint(canvas: &mut Pixels, shown: &Shown, width: usize, rgba: &[[u8; 4]]) {
    let Shown { cel, layer, opacity, .. } = *shown;
    let skipped = |at: i16| [at.max(0), at.min(0)].map(|part| usize::from(part.unsigned_abs()));
    let ([left, cut_left], [top, cut_top]) = (skipped(cel.x), skipped(cel.y));
    let canvas_width = canvas.width() as usize;
    let rows = canvas.texels_mut().chunks_mut(canvas_width).skip(top);
    for (below, above) in rows.zip(rgba.chunks(width.max(1)).skip(cut_top)) {
        for (below, &above) in below.iter_mut().skip(left).zip(above.iter().skip(cut_left)) {
            *below = blend(layer.blend_mode, *below, above, opacity);
        }
    }
}
