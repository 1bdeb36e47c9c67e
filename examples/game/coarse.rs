//! With no GPU, lighting each pixel of the window is slow. This lights each texel of the art.

use tilestage::wgpu::DeviceType;
use tilestage::{LowResolution, Result, Scene, Tick, UVec2, View};

/// The small picture that the world is drawn to, and its size.
#[derive(Default)]
pub struct Coarse(Option<(LowResolution, UVec2)>);

impl Coarse {
    /// Shows the world, by way of the small picture if the window is drawn in software.
    pub fn show(&mut self, scene: &mut Scene, tick: &mut Tick, world: View) -> Result<()> {
        let in_software =
            || tick.renderer.gpu().device.adapter_info().device_type == DeviceType::Cpu;
        if tick.window.is_none() || !in_software() {
            tick.show(world);
            return Ok(());
        }
        let size = (tick.size / world.zoom as u32).max(UVec2::ONE);
        if let Some((screen, _)) = self.0.take_if(|(_, old)| *old != size) {
            screen.remove(scene)?;
        }
        let (screen, _) = match self.0 {
            Some(kept) => kept,
            None => *self.0.insert((LowResolution::new(scene, size)?, size)),
        };
        screen.views(world.zoomed(1.0)).into_iter().for_each(|view| tick.show(view));
        Ok(())
    }
}
