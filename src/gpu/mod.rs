//! Everything that touches wgpu. It decides nothing: it uploads what `record` wrote, and runs its plan.

mod ahead;
pub(crate) mod allocation;
pub(crate) mod attachments;
mod bundles;
mod calls;
mod canvas;
mod data_texture;
pub(crate) mod device;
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

pub use device::Gpu;
pub use external::Alpha;
use external::External;
use frame::DrawCallback;
pub use frame::{DrawInfo, PreparedFrame};
pub use offscreen::Offscreen;
pub use renderer::Renderer;
pub use target::Target;
