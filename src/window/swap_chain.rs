//! Getting a surface's next texture, and repairing the surface when it gives none.

use glam::UVec2;
use wgpu::CurrentSurfaceTexture;

use crate::{Error, Result};

/// The calls that reach the window system.
pub(super) trait Port {
    type Surface;

    fn create(&self) -> Result<Self::Surface>;
    fn configure(&self, surface: &Self::Surface, size: UVec2) -> Result<()>;
    fn texture(&self, surface: &Self::Surface) -> CurrentSurfaceTexture;
}

pub(super) struct SwapChain<P: Port> {
    /// `None` once it is lost.
    surface: Option<P::Surface>,
    /// The size that it is configured for, while that holds.
    configured: Option<UVec2>,
}

impl<P: Port> SwapChain<P> {
    pub fn new(surface: P::Surface) -> Self {
        Self { surface: Some(surface), configured: None }
    }

    /// The texture to draw to, or `None` if this frame must be skipped. `size` is not zero.
    pub fn acquire(&mut self, port: &P, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        // The second try follows a repair.
        for _ in 0..2 {
            let surface = match &mut self.surface {
                Some(surface) => surface,
                none => none.insert(port.create()?),
            };
            if self.configured.take() != Some(size) {
                // wgpu panics when a surface that failed to configure is asked for a texture.
                port.configure(surface, size)?;
            }
            match port.texture(surface) {
                CurrentSurfaceTexture::Success(output) => {
                    self.configured = Some(size);
                    return Ok(Some(output));
                }
                CurrentSurfaceTexture::Suboptimal(output) => return Ok(Some(output)),
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                    self.configured = Some(size);
                    break;
                }
                CurrentSurfaceTexture::Outdated => {}
                CurrentSurfaceTexture::Lost => self.surface = None,
                CurrentSurfaceTexture::Validation => {
                    return Err(Error::Gpu("the surface gave no texture".into()));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout, Validation};

    use super::*;

    /// A window system that gives these answers, last first, and notes what it is asked.
    #[derive(Default)]
    struct Script {
        answers: RefCell<Vec<CurrentSurfaceTexture>>,
        calls: RefCell<Vec<String>>,
    }

    const REFUSED_SIDE: u32 = 13;

    impl Port for Script {
        type Surface = ();

        fn create(&self) -> Result<()> {
            self.calls.borrow_mut().push("create".into());
            Ok(())
        }

        fn configure(&self, (): &(), size: UVec2) -> Result<()> {
            self.calls.borrow_mut().push(format!("size={}", size.x));
            if size.x == REFUSED_SIDE { Err(Error::Gpu("refused".into())) } else { Ok(()) }
        }

        fn texture(&self, (): &()) -> CurrentSurfaceTexture {
            self.calls.borrow_mut().push("texture".into());
            self.answers.borrow_mut().pop().expect("no more tries")
        }
    }

    /// The calls that one frame makes, and then its error.
    fn frame<const N: usize>(
        chain: &mut SwapChain<Script>,
        side: u32,
        answers: [CurrentSurfaceTexture; N],
    ) -> String {
        let script = Script::default();
        script.answers.borrow_mut().extend(answers.into_iter().rev());
        let error = chain.acquire(&script, UVec2::splat(side)).err();
        script.calls.borrow_mut().extend(error.map(|error| error.to_string()));
        script.calls.into_inner().join(" ")
    }

    #[test]
    fn a_hidden_or_busy_surface_skips_the_frame_and_is_kept() {
        let chain = &mut SwapChain::new(());
        assert_eq!(frame(chain, 8, [Occluded]), "size=8 texture");
        assert_eq!(frame(chain, 8, [Timeout]), "texture");
        assert_eq!(frame(chain, 9, [Occluded]), "size=9 texture");
    }

    #[test]
    fn an_outdated_surface_is_configured_again_within_the_frame() {
        let chain = &mut SwapChain::new(());
        frame(chain, 8, [Timeout]);
        assert_eq!(frame(chain, 8, [Outdated, Timeout]), "texture size=8 texture");
        assert_eq!(frame(chain, 8, [Outdated, Outdated]), "texture size=8 texture");
        assert_eq!(frame(chain, 8, [Timeout]), "size=8 texture");
    }

    #[test]
    fn a_lost_surface_is_made_anew_within_the_frame() {
        let chain = &mut SwapChain::new(());
        frame(chain, 8, [Timeout]);
        assert_eq!(frame(chain, 8, [Lost, Lost]), "texture create size=8 texture");
        assert_eq!(frame(chain, 8, [Timeout]), "create size=8 texture");
    }

    #[test]
    fn a_surface_that_failed_is_not_asked_for_a_texture_until_it_is_configured() {
        let chain = &mut SwapChain::new(());
        frame(chain, 8, [Timeout]);
        assert_eq!(frame(chain, REFUSED_SIDE, []), "size=13 GPU: refused");
        assert_eq!(
            frame(chain, 8, [Validation]),
            "size=8 texture GPU: the surface gave no texture"
        );
    }
}
