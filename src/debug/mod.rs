//! Tools that show what a frame costs and why. None of them edits the scene that it looks at.

mod dump;
mod history;
#[cfg(feature = "text")]
mod marks;
#[cfg(feature = "text")]
mod overlay;

pub use dump::dump;
pub use history::{History, Recorded};
#[cfg(feature = "text")]
pub use overlay::Overlay;

use crate::{NodeId, Scene};

/// A node's kind and name, as a person would look for it.
fn title(scene: &Scene, id: NodeId) -> String {
    match scene.get(id) {
        Ok(node) => match node.name() {
            Some(name) => format!("{} {name:?}", node.kind_name()),
            None => node.kind_name().to_owned(),
        },
        Err(_) => "a removed node".to_owned(),
    }
}
