//! How a drawable's pixels meet what is already there: in colour, and in depth.

/// How a drawable's colour is combined with what is behind it.
///
/// In the formulas, `s` is the drawable's premultiplied colour and `d` is that behind it. The modes
/// from [`Overlay`](Self::Overlay) on are those of the W3C's compositing standard, and
/// [read the backdrop](Self::reads_backdrop).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// `s + d * (1 - s.a)`
    #[default]
    Normal,
    /// `s + d`, and the alpha stays as it is: light. It shares draws with `Normal`.
    Add,
    /// `s * d + d * (1 - s.a)`: a shadow, or tinted glass. Where nothing is behind it, it leaves a
    /// shadow that is as dark but has no hue, for whatever is later put behind that.
    Multiply,
    /// `s + d - s * d`: lightens, without burning out.
    Screen,
    /// `d * (1 - s.a)`: cuts a hole.
    Erase,
    /// `s`, where an image is clear too.
    Replace,
    /// Multiplies a dark backdrop and screens a light one.
    Overlay,
    /// The darker of the two, in each channel.
    Darken,
    /// The lighter of the two, in each channel.
    Lighten,
    /// Brightens the backdrop.
    ColorDodge,
    /// Darkens the backdrop.
    ColorBurn,
    /// Multiplies where the drawable is dark and screens where it is light.
    HardLight,
    /// A gentler hard light.
    SoftLight,
    /// The distance between the two, in each channel.
    Difference,
    /// A difference of lower contrast.
    Exclusion,
}

impl Blend {
    /// What a shader must do for it.
    pub(crate) fn features(self) -> u32 {
        match self {
            Self::Multiply => crate::layout::feature::MULTIPLIES,
            Self::Replace => crate::layout::feature::REPLACES,
            _ => 0,
        }
    }

    /// Whether a shader must read what is behind. A node with such a mode is a barrier: its subtree
    /// is drawn to a picture, which is then blended as one.
    pub fn reads_backdrop(self) -> bool {
        use Blend::{Add, Erase, Multiply, Normal, Replace, Screen};
        !matches!(self, Normal | Add | Multiply | Screen | Erase | Replace)
    }
}

/// What a drawable does with the target's depth buffer. With no such buffer, it does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthMode {
    /// It is drawn over whatever is there.
    #[default]
    None,
    /// It is hidden by what is nearer. At an equal depth, painter's order decides.
    Test,
    /// It also hides what is farther and drawn later, wherever it is not wholly clear.
    TestAndWrite,
}
