//! Aseprite's own file format as an image, which LDtk accepts for tile sheets and backgrounds.
//!
//! `aseprite_loader` parses the chunks and has the blend modes. Its own compositing trusts the
//! file and knows no cel opacity, hidden groups or tilemaps, so it gets one checked cel at a time.

use std::collections::HashMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_frame::RawFrame;
use aseprite_loader::loader::{self, AsepriteFile, LayerSelection};
use glam::{UVec2, uvec2};

use crate::error::check;
use crate::{Error, Pixels, Result};

/// The most pixels in an Aseprite file's canvas, and in all that its first frame unpacks to.
pub const MAX_PIXELS: u64 = 1 << 27;

const REFERENCE_LAYER: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

pub(super) fn recognizes(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// The first frame of an `.aseprite` or `.ase` file, with its visible layers merged.
///
/// Fails if the file is broken or larger than [`MAX_PIXELS`].
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    let (frames, header) = parse_header(bytes).map_err(|_| broken("its header"))?;
    let frame = first_frame(frames, header.color_depth)?;
    let size = uvec2(header.width.into(), header.height.into());
    check::limit("an Aseprite file's area", area(size), MAX_PIXELS)?;
    let mut canvas = Pixels::new(size.x, size.y, vec![0; area(size) as usize * 4])?;

    let mut unpacker = Unpacker::new(header, &frame)?;
    let layers = layers(&frame, header.flags);
    let mut cels: Vec<_> = frame.cels().collect();
    cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
    for cel in cels {
        let &(layer, opacity) =
            layers.get(usize::from(cel.layer_index)).ok_or_else(|| broken("a cel's layer"))?;
        if opacity > 0 {
            let (size, rgba) = unpacker.cel(cel, layer)?;
            let opacity = multiply(opacity, cel.opacity);
            blend(&mut canvas, header, cel, size, &rgba, layer.blend_mode, opacity)?;
        }
    }
    Ok(canvas)
}

fn broken(part: &str) -> Error {
    Error::Image(format!("an Aseprite file is broken or cut off in {part}"))
}

fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Parses only the chunks that the picture needs, so that no other can refuse the file.
fn first_frame(bytes: &[u8], depth: ColorDepth) -> Result<RawFrame<'_>> {
    /// Splits off a frame or a chunk, which starts with its length and a 16-bit kind.
    fn block(bytes: &[u8]) -> Option<(u16, &[u8], &[u8])> {
        let &[a, b, c, d, low, high] = bytes.first_chunk()?;
        let length = u32::from_le_bytes([a, b, c, d]).max(6);
        let (block, rest) = bytes.split_at_checked(length as usize)?;
        Some((u16::from_le_bytes([low, high]), block, rest))
    }
    let frame = block(bytes).and_then(|(_, frame, _)| frame.get(16..));
    let mut rest = frame.ok_or_else(|| broken("its first frame"))?;
    let mut chunks = Vec::new();
    while !rest.is_empty() {
        let (kind, chunk, after) = block(rest).ok_or_else(|| broken("a chunk"))?;
        let layer_cel_or_tiles = matches!(kind, 0x2004 | 0x2005 | 0x2023);
        let palette = matches!(kind, 0x0004 | 0x0011 | 0x2019);
        if layer_cel_or_tiles || (palette && depth == ColorDepth::Indexed) {
            chunks.push(parse_chunk(chunk).map_err(|_| broken("a chunk"))?.1);
        }
        rest = after;
    }
    Ok(RawFrame { duration: 0, chunks })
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
    unpacked: u64,
}

impl<'a> Unpacker<'a> {
    fn new(header: Header, frame: &'a RawFrame) -> Result<Self> {
        let palette = (header.color_depth == ColorDepth::Indexed)
            .then(|| create_palette(&header, std::slice::from_ref(frame)));
        let tile_sets = frame.chunks.iter().filter_map(|chunk| match chunk {
            Chunk::Tileset(set) => Some((set.id, set)),
            _ => None,
        });
        let palette = palette.transpose().map_err(|_| broken("its palette"))?;
        Ok(Self { header, palette, tile_sets: tile_sets.collect(), unpacked: 0 })
    }

    fn cel(&mut self, cel: &CelChunk, layer: &LayerChunk) -> Result<(UVec2, Vec<[u8; 4]>)> {
        match cel.content {
            CelContent::Image(Image { width, height, data, compressed }) => {
                let size = uvec2(width.into(), height.into());
                let opaque = layer.flags.contains(LayerFlags::BACKGROUND);
                Ok((size, self.colors(data, compressed, area(size), opaque)?))
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                self.tilemap(uvec2(width.into(), height.into()), data, layer)
            }
            _ => Err(broken("a cel of unknown kind")),
        }
    }

    fn tilemap(
        &mut self,
        cells: UVec2,
        data: &[u8],
        layer: &LayerChunk,
    ) -> Result<(UVec2, Vec<[u8; 4]>)> {
        let set = layer.tileset_index.and_then(|id| self.tile_sets.get(&id).copied());
        let (set, packed) = set
            .and_then(|set| Some((set, set.tiles.as_ref()?.data)))
            .ok_or_else(|| broken("a tilemap's tile set"))?;
        let tile = uvec2(set.width.into(), set.height.into());
        let count = area(tile) * u64::from(set.number_of_tiles);
        let tiles = self.colors(packed, true, count, false)?;
        let ids = self.bytes(data, true, area(cells), 4)?;
        let size = cells * tile;
        self.count(area(size))?;
        let color = |at: UVec2| {
            let (cell, mut inside) = (at / tile, at % tile);
            let id = u32::from_le_bytes(ids.as_chunks().0[(cell.y * cells.x + cell.x) as usize]);
            let [flip_x, flip_y, diagonal] = [31, 30, 29].map(|bit| id >> bit & 1 == 1);
            inside = UVec2::select([flip_x, flip_y].into(), tile - 1 - inside, inside);
            let (x, y) = if diagonal { (inside.y, inside.x) } else { inside.into() };
            let first = u64::from(id & 0x1FFF_FFFF) * area(tile);
            let index = usize::try_from(first + u64::from(y * tile.x + x)).ok();
            index.and_then(|index| tiles.get(index).copied()).unwrap_or_default()
        };
        let pixels = (0..area(size) as u32).map(|i| color(uvec2(i % size.x, i / size.x)));
        Ok((size, pixels.collect()))
    }

    /// In a background layer, which is `opaque`, no palette index is clear.
    fn colors(
        &mut self,
        data: &[u8],
        compressed: bool,
        count: u64,
        opaque: bool,
    ) -> Result<Vec<[u8; 4]>> {
        let step =
            self.header.color_depth.pixel_size().ok_or_else(|| broken("its colour depth"))?;
        let bytes = self.bytes(data, compressed, count, step)?;
        let color = |pixel: &[u8]| match (pixel, &self.palette) {
            (&[r, g, b, a], _) => [r, g, b, a],
            (&[grey, a], _) => [grey, grey, grey, a],
            (&[index], Some(palette)) => {
                let color = palette.colors[usize::from(index)];
                [color.red, color.green, color.blue, if opaque { 255 } else { color.alpha }]
            }
            _ => [0; 4],
        };
        Ok(bytes.chunks_exact(step).map(color).collect())
    }

    fn bytes(&mut self, data: &[u8], compressed: bool, count: u64, step: usize) -> Result<Vec<u8>> {
        self.count(count)?;
        let length = count as usize * step;
        if !compressed {
            return Ok(data.get(..length).ok_or_else(|| broken("a cel's pixels"))?.to_vec());
        }
        let mut bytes = vec![0; length];
        loader::decompress(data, &mut bytes).map_err(|_| broken("a cel's pixels"))?;
        Ok(bytes)
    }

    fn count(&mut self, pixels: u64) -> Result<()> {
        self.unpacked = self.unpacked.saturating_add(pixels);
        check::limit("the area of an Aseprite file's layers", self.unpacked, MAX_PIXELS)
    }
}

/// The crate's blend functions are reached only through a file, so this makes one of a single cel.
fn blend(
    canvas: &mut Pixels,
    header: Header,
    cel: &CelChunk,
    size: UVec2,
    rgba: &[[u8; 4]],
    blend_mode: BlendMode,
    opacity: u8,
) -> Result<()> {
    let (Ok(width), Ok(height)) = (size.x.try_into(), size.y.try_into()) else {
        return Err(broken("a tilemap's size"));
    };
    if let BlendMode::Unknown(_) = blend_mode {
        return Err(broken("a layer's blend mode"));
    }
    let header = Header { color_depth: ColorDepth::Rgba, ..header };
    let (name, layer_type) = (String::new(), LayerType::Normal);
    let (origin, size) = ((cel.x, cel.y), (width, height));
    let cels = vec![loader::FrameCel { origin, size, layer_index: 0, image_index: 0 }];
    let (layers, frames, tags, slices) = Default::default();
    let file = AsepriteFile {
        file: File { header, palette: None, layers, frames, tags, slices },
        layers: vec![loader::Layer { name, opacity, blend_mode, visible: true, layer_type }],
        frames: vec![loader::Frame { duration: 0, origin: (0, 0), cels }],
        tags: Vec::new(),
        images: vec![Image { width, height, data: rgba.as_flattened(), compressed: false }],
    };
    file.render_frame(0, canvas.texels_mut().as_flattened_mut(), &LayerSelection::All)
        .map_err(|error| Error::Image(error.to_string()))
}
