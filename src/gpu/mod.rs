//! Everything that touches wgpu. It decides nothing: it uploads what `record` wrote, and runs its plan.

mod ahead;
mod allocation;
mod attachments;
mod bundles;
mod calls;
mod canvas;
mod data_texture;
mod device;
mod effects;
mod external;
mod frame;
mod materials;
mod offscreen;
mod overdraw;
mod pipelines;
mod prepare;
mod renderer;
mod replay;
mod resolve;
mod scene_data;
mod shaders;
mod staging;
mod target;
mod texels;
mod textures;
mod triangles;
mod uniform;
mod warm_up;
#[cfg(feature = "window")]
pub(crate) mod window;

pub use device::Gpu;
#[cfg(feature = "text")]
pub(crate) use device::begin_pass;
pub use external::Alpha;
use external::External;
use frame::DrawCallback;
pub use frame::{DrawInfo, PreparedFrame};
pub use offscreen::Offscreen;
pub use renderer::Renderer;
pub use target::Target;
