//! Normal maps. One belongs to an image, and each frame's entry says where its part of it lies, so
//! drawables with different maps share a draw.

use slotmap::DefaultKey;

use super::{Assets, Image, Store, TextureFilter};
use crate::layout::{frame_flags, pack_pair};
use crate::{Error, PixelRect, Result};

/// How an image is tied to others.
#[derive(Default)]
pub(crate) struct NormalLinks {
    /// Its normal map, which may have been freed since.
    map: Option<DefaultKey>,
    /// The images whose normal map it is.
    pub users: Vec<DefaultKey>,
}

impl Assets {
    /// Gives an image, and so all its frames and tiles, a normal map for the
    /// [lit material](Self::lit_material), or takes it away.
    ///
    /// The map has the image's size and layout. Red is to the right, green is up and blue is toward
    /// the viewer, as in OpenGL; where it is clear, the surface is flat. It is not used while either
    /// image is reserved, once it is freed, or for a frame too large for the atlas.
    ///
    /// Fails if the sizes differ, or either is the game's own texture.
    pub fn set_normal_map(&self, image: Image, normals: impl Into<Option<Image>>) -> Result<()> {
        let (normals, mut store) = (normals.into(), self.write());
        let (data, key) = (store.image(image)?, image.id.key);
        if let Some(map) = normals.map(|map| store.image(map)).transpose()? {
            if data.external_size().is_ok() || map.external_size().is_ok() {
                return Err(Error::NoPixels);
            }
            let (size, found) = (data.size(), map.size());
            if size != found && data.pixels().and(map.pixels()).is_some() {
                let sizes = format!("the normal map's size is {found}, but its image's is {size}");
                return Err(Error::Image(sizes));
            }
        }
        let map = normals.map(|map| map.id.key);
        if data.normals.map != map {
            store.unlink_normal_map(key);
            store.images[key].normals.map = map;
            map.into_iter().for_each(|map| store.images[map].normals.users.push(key));
            store.describe_frames(key);
        }
        Ok(())
    }
}

impl Store {
    /// Takes an image off the list of its normal map's users.
    pub(super) fn unlink_normal_map(&mut self, image: DefaultKey) {
        if let Some(map) = self.images[image].normals.map.and_then(|map| self.images.get_mut(map)) {
            map.normals.users.retain(|&user| user != image);
        }
    }

    /// The last two words of the entry of a frame at `rect`: where its normals are in the atlas, and
    /// how they are sampled. Both are zero if it has none.
    pub(super) fn normal_words(&mut self, image: DefaultKey, rect: PixelRect) -> [u32; 2] {
        let size = self.images[image].size();
        let fits = |&map: &DefaultKey| self.images.get(map).is_some_and(|map| map.size() == size);
        let Some(map) = self.images[image].normals.map.filter(fits) else { return [0; 2] };
        let Some(piece) = self.piece_of(map, rect) else { return [0; 2] };
        let linear = self.images[map].sampling.filter == TextureFilter::Linear;
        let info = piece.page
            | (piece.max_level << frame_flags::LEVEL_SHIFT)
            | (u32::from(linear) * frame_flags::LINEAR);
        [pack_pair(piece.at + rect.origin() - piece.source.origin()), info | frame_flags::NORMALS]
    }
}
