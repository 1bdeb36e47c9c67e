//! Empties the last pages of the atlas into room that has been freed, so that its texture can shrink.

use std::cmp::Reverse;

use super::{Assets, Change, Store};

impl Assets {
    /// Empties one page if the atlas is sparse, which bounds a frame's uploads, and as many as it
    /// takes to come within `max_pages`. Costs O(images) a page.
    pub(crate) fn compact(&self, max_pages: u32) {
        if self.read().packer.page_to_clear(max_pages).is_none() {
            return;
        }
        profiling::scope!("compact atlas");
        let mut store = self.write();
        while let Some(page) = store.packer.page_to_clear(max_pages) {
            if !store.clear_page(page) || page <= max_pages {
                break;
            }
        }
    }
}

impl Store {
    /// Returns whether there was room for all its pieces.
    fn clear_page(&mut self, page: u32) -> bool {
        let pieces = self.images.iter_mut().flat_map(|(key, image)| {
            image.pieces.values_mut().filter(|piece| piece.page == page).map(move |it| (key, it))
        });
        let mut pieces: Vec<_> = pieces.collect();
        // The largest first: they pack best so, and if one does not fit, little was moved in vain.
        pieces.sort_by_key(|(_, piece)| Reverse((piece.source.height, piece.source.width)));
        let mut moved: Vec<_> = pieces.iter().map(|(key, piece)| (*key, piece.source)).collect();
        let (count, pieces) = (moved.len(), pieces.into_iter().map(|(_, piece)| piece));
        match page {
            0 => self.packer.start_again(pieces),
            _ => moved.truncate(pieces.map_while(|piece| self.packer.move_down(piece)).count()),
        }

        let mut images = rustc_hash::FxHashSet::default();
        for &(key, source) in &moved {
            self.note(Change::Placed(key, source));
            if images.insert(key) {
                self.describe_all(key);
            }
        }
        #[cfg(feature = "text")]
        self.follow_rasters(&images);
        moved.len() == count
    }
}
