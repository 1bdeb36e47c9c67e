//! Straight sRGB pixels to premultiplied texels in a blending space, mipmaps too, and back.

use std::sync::LazyLock;

use glam::{UVec2, Vec4};

use crate::color::{decode, encode};
use crate::{PixelRect, Pixels};

static LINEAR_FROM_BYTE: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| decode(byte as f32 / 255.0)));
/// By linear light in 16 bits, which is fine enough to tell the darkest bytes apart.
static BYTE_FROM_LINEAR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=u16::MAX).map(|value| (encode(f32::from(value) / 65535.0) * 255.0 + 0.5) as u8).collect()
});

/// The bytes of a texture whose texels hold colour in one blending space.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub linear: bool,
}

impl Encoding {
    pub fn format(self) -> wgpu::TextureFormat {
        if self.linear {
            wgpu::TextureFormat::Rgba8UnormSrgb
        } else {
            wgpu::TextureFormat::Rgba8Unorm
        }
    }

    #[inline]
    pub fn load(self, bytes: [u8; 4]) -> Vec4 {
        let plain = Vec4::from_array(bytes.map(f32::from)) / 255.0;
        if !self.linear {
            return plain;
        }
        let [r, g, b, _] = bytes.map(|byte| LINEAR_FROM_BYTE[usize::from(byte)]);
        Vec4::new(r, g, b, plain.w)
    }

    #[inline]
    fn store(self, color: Vec4) -> [u8; 4] {
        let plain = (color * 255.0 + 0.5).to_array().map(|value| value as u8);
        if !self.linear {
            return plain;
        }
        let [r, g, b, _] = color
            .to_array()
            .map(|value| BYTE_FROM_LINEAR[usize::from((value * 65535.0 + 0.5) as u16)]);
        [r, g, b, plain[3]]
    }

    /// Premultiplied, so that a filter blends no colour out of clear texels.
    pub fn premultiply(self, pixels: &Pixels, rect: PixelRect) -> Vec<[u8; 4]> {
        let mut texels = Vec::with_capacity(rect.size().element_product() as usize);
        for y in 0..rect.height {
            texels.extend(pixels.row(rect, y).iter().map(|&texel| match texel[3] {
                255 => texel,
                0 => [0; 4],
                _ => {
                    let color = self.load(texel);
                    let mut bytes = self.store((color * color.w).with_w(color.w));
                    // White is rounded up, or over white it could come out a level darker.
                    for (byte, _) in bytes.iter_mut().zip(&texel[..3]).filter(|it| *it.1 == 255) {
                        *byte +=
                            u8::from(self.linear && LINEAR_FROM_BYTE[usize::from(*byte)] < color.w);
                    }
                    bytes
                }
            }));
        }
        texels
    }

    /// The straight sRGB bytes of a premultiplied colour in the blending space.
    #[inline]
    pub fn straighten(self, color: Vec4) -> [u8; 4] {
        // What was added has more colour than alpha, which straight alpha cannot hold.
        let alpha = color.w.max(color.truncate().max_element().min(1.0) - 0.01);
        if alpha > 0.0 { self.store((color / alpha).with_w(alpha)) } else { [0; 4] }
    }

    /// The next mipmap level. An odd last row or column is dropped: it is never sampled.
    pub fn halve(self, texels: &[[u8; 4]], size: UVec2) -> Vec<[u8; 4]> {
        let width = size.x as usize;
        let rows = texels.chunks_exact(width * 2).flat_map(|rows| {
            let (top, bottom) = rows.split_at(width);
            top.as_chunks::<2>().0.iter().zip(bottom.as_chunks::<2>().0)
        });
        rows.map(|(top, bottom)| {
            self.store(top.iter().chain(bottom).map(|&texel| self.load(texel)).sum::<Vec4>() * 0.25)
        })
        .collect()
    }
}
