//! A tile layer's cells, in every encoding and compression.

use std::io::{self, Read};

use base64::Engine;
use glam::{IVec2, UVec2};

use super::element::{Element, Node};
use super::field::Raw;
use super::json::Json;
use super::limits::{Budget, MAX_COORDINATE};
use crate::formats::tiled::{Chunk, Gid, TileLayer};
use crate::formats::{Cause, FormatError};

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

pub(super) fn tile_layer(
    layer: &Element,
    map_size: UVec2,
    budget: &mut Budget,
) -> Result<TileLayer, FormatError> {
    // XML has an element for what JSON keeps in the layer.
    let data = layer.spelled(layer.child("data"), None).unwrap_or(*layer);
    let layer_origin = origin(layer)?;
    let mut chunks = Vec::new();
    let mut add = |holder: &Element, origin: IVec2, size: UVec2| {
        let count = u64::from(size.x) * u64::from(size.y);
        budget.take_cells(holder, count)?;
        let gids = cells(&data, holder, count as usize)?;
        if gids.len() != count as usize {
            let found = if gids.len() < count as usize { &gids.len().to_string() } else { "more" };
            let UVec2 { x, y } = size;
            return Err(
                holder.invalid(format!("{x} x {y} needs {count} tiles, but it has {found}"))
            );
        }
        if count > 0 {
            chunks.push(Chunk { origin, size, gids });
        }
        Ok(())
    };
    let listed = data.list("chunk", "chunks")?;
    for chunk in &listed {
        let size = UVec2::new(chunk.required("width")?, chunk.required("height")?);
        add(chunk, layer_origin + origin(chunk)?, size)?;
    }
    // An empty layer of an infinite map has neither chunks nor cells.
    if listed.is_empty() && has_cells(&data) {
        add(&data, layer_origin, layer.pair::<u32, _>("width", "height", map_size)?)?;
    }
    Ok(TileLayer { chunks })
}

fn origin(element: &Element) -> Result<IVec2, FormatError> {
    let origin = element.pair::<i32, _>("x", "y", IVec2::ZERO)?;
    if origin.to_array().iter().any(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(value)) {
        let message = format!("it is over {MAX_COORDINATE} cells from the origin");
        return Err(element.error(Cause::Limit(message)));
    }
    Ok(origin)
}

fn has_cells(data: &Element) -> bool {
    match data.node {
        Node::Xml(_) => data.child("tile").is_some() || !data.text().trim().is_empty(),
        Node::Json(json) => json.get("data").is_some(),
    }
}

/// The cells in `holder`, encoded as `data` says. Compressed data is cut soon after `count`.
fn cells(data: &Element, holder: &Element, count: usize) -> Result<Vec<Gid>, FormatError> {
    let from_base64 = |text: &str| {
        let compression = data.choice(
            "compression",
            &[
                ("none", Compression::None),
                ("zlib", Compression::Zlib),
                ("gzip", Compression::Gzip),
                ("zstd", Compression::Zstd),
            ],
        )?;
        decompress(&base64(holder, text)?, compression, count)
            .map_err(|error| holder.invalid(format!("its tile data is damaged: {error}")))
    };
    match (holder.node, holder.json("data")) {
        (Node::Xml(node), _) => match data.get::<&str>("encoding")? {
            None => {
                let tiles = node.children().filter(|child| child.has_tag_name("tile"));
                tiles
                    .map(|tile| holder.wrap("tile", Node::Xml(tile)).or("gid", 0).map(Gid))
                    .collect()
            }
            Some(_) if data.choice("encoding", &[("base64", true), ("csv", false)])? => {
                from_base64(&holder.text())
            }
            Some(_) => csv(&holder.text(), count).map_err(|message| holder.invalid(message)),
        },
        (_, Some(Json::String(text))) => from_base64(text),
        (_, Some(Json::Numbers(numbers))) => Ok(bytemuck::cast_slice(numbers).to_vec()),
        (_, Some(Json::Array(items))) => {
            items.iter().map(|item| holder.convert("a tile", item.into()).map(Gid)).collect()
        }
        _ => Err(holder.invalid("data should be an array or base64 text")),
    }
}

/// Numbers between commas or white space. Stops at the first one past `count`.
fn csv(text: &str, count: usize) -> Result<Vec<Gid>, String> {
    let bytes = text.as_bytes();
    let mut gids = Vec::with_capacity(count.min(bytes.len() / 2 + 1));
    let mut at = 0;
    while at < bytes.len() && gids.len() <= count {
        let start = at;
        let mut number = 0_u64;
        while let Some(digit @ 0..=9) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
            number = number.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        let separated = matches!(bytes.get(at), None | Some(b',' | b'\n' | b' ' | b'\r' | b'\t'));
        if !separated || at - start > 19 || number > u32::MAX.into() {
            let word = Raw::Text(text[start..].split([',', '\n']).next().unwrap_or(""));
            return Err(format!("tile {} is {word}, which is no tile number", gids.len() + 1));
        }
        if at > start {
            gids.push(Gid(number as u32));
        }
        at += 1;
    }
    Ok(gids)
}

pub(super) fn base64(at: &Element, text: &str) -> Result<Vec<u8>, FormatError> {
    let engine = base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
    // Tiled writes one line, so only look for line breaks when that fails.
    let joined = || text.split_ascii_whitespace().collect::<String>();
    let bytes = engine.decode(text.trim_ascii()).or_else(|_| engine.decode(joined()));
    bytes.map_err(|error| at.invalid(format!("its data is not base64: {error}")))
}

fn decompress(bytes: &[u8], compression: Compression, count: usize) -> io::Result<Vec<Gid>> {
    match compression {
        Compression::None => read_gids(bytes, count),
        // Tiled reads either of the two under either name.
        Compression::Zlib | Compression::Gzip if bytes.starts_with(&[0x1f, 0x8b]) => {
            read_gids(flate2::bufread::GzDecoder::new(bytes), count)
        }
        Compression::Zlib | Compression::Gzip => {
            read_gids(flate2::bufread::ZlibDecoder::new(bytes), count)
        }
        Compression::Zstd => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(bytes);
            read_gids(decoder.map_err(io::Error::other)?, count)
        }
    }
}

/// Stops soon after `count` cells, so that a bomb is never unpacked.
fn read_gids(mut source: impl Read, count: usize) -> io::Result<Vec<Gid>> {
    let mut gids: Vec<Gid> = Vec::new();
    gids.try_reserve_exact(count + 1)?;
    let mut block = vec![Gid(0); count.min(1 << 14) + 1];
    while gids.len() <= count {
        let wanted = block.len().min(count + 1 - gids.len());
        let mut bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut block);
        match io::copy(&mut source.by_ref().take(4 * wanted as u64), &mut bytes)? as usize {
            0 => break,
            read if read.is_multiple_of(4) => gids.extend_from_slice(&block[..read / 4]),
            _ => return Err(io::Error::other("its length is not a multiple of 4 bytes")),
        }
    }
    if cfg!(target_endian = "big") {
        gids.iter_mut().for_each(|gid| gid.0 = gid.0.swap_bytes());
    }
    Ok(gids)
}
