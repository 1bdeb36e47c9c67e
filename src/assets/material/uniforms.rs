//! A material's uniform struct: its fields, and values for them.

use glam::{Mat4, Vec2, Vec3, Vec4};
use naga::{ArraySize, Module, Scalar, TypeInner, VectorSize};
use rustc_hash::FxHashMap;

use crate::error::check;
use crate::{Color, Error, Result};

/// A value for [`Assets::set_uniform`](crate::Assets::set_uniform). Each kind converts into it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Uniform {
    /// For an `f32`.
    Float(f32),
    /// For an `i32`.
    Int(i32),
    /// For a `u32`.
    Unsigned(u32),
    /// For a `vec2f`.
    Vec2(Vec2),
    /// For a `vec3f`.
    Vec3(Vec3),
    /// For a `vec4f`.
    Vec4(Vec4),
    /// For a `vec4f` or `vec3f`. The shader gets it in the blending space, with straight alpha.
    Color(Color),
    /// For a `mat4x4f`.
    Mat4(Mat4),
    /// For an `array<vec4f, N>`, from its start. The rest is zero.
    Array(Vec<Vec4>),
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Uniform {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(Float(f32), Int(i32), Unsigned(u32), Vec2(Vec2), Vec3(Vec3), Vec4(Vec4));
conversions!(Color(Color), Mat4(Mat4), Array(&[Vec4]));

impl Uniform {
    /// Its numbers, unless it is an integer or a colour.
    fn floats(&self) -> &[f32] {
        match self {
            Self::Float(value) => std::slice::from_ref(value),
            Self::Vec2(value) => value.as_ref(),
            Self::Vec3(value) => value.as_ref(),
            Self::Vec4(value) => value.as_ref(),
            Self::Mat4(value) => value.as_ref(),
            Self::Array(values) => bytemuck::cast_slice(values),
            Self::Int(_) | Self::Unsigned(_) | Self::Color(_) => &[],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    Unsigned,
    /// A number or a vector, of this many.
    Floats(usize),
    Mat4,
    Array(usize),
}

impl Type {
    fn of(module: &Module, inner: &TypeInner) -> Option<Self> {
        use VectorSize::Quad;
        Some(match *inner {
            TypeInner::Scalar(Scalar::I32) => Self::Int,
            TypeInner::Scalar(Scalar::U32) => Self::Unsigned,
            TypeInner::Scalar(Scalar::F32) => Self::Floats(1),
            TypeInner::Vector { size, scalar: Scalar::F32 } => Self::Floats(size as usize),
            TypeInner::Matrix { columns: Quad, rows: Quad, .. } => Self::Mat4,
            TypeInner::Array { base, size: ArraySize::Constant(len), .. }
                if Self::of(module, &module.types[base].inner)? == Self::Floats(4) =>
            {
                Self::Array(len.get() as usize)
            }
            _ => return None,
        })
    }

    fn takes(self, value: &Uniform) -> bool {
        match (self, value) {
            (Self::Int, Uniform::Int(_)) | (Self::Unsigned, Uniform::Unsigned(_)) => true,
            (Self::Floats(3 | 4), Uniform::Color(_)) | (Self::Mat4, Uniform::Mat4(_)) => true,
            (Self::Array(len), Uniform::Array(values)) => values.len() <= len,
            (Self::Floats(len), _) => {
                !matches!(value, Uniform::Array(_)) && value.floats().len() == len
            }
            _ => false,
        }
    }

    fn name(self) -> String {
        match self {
            Self::Int => "i32".into(),
            Self::Unsigned => "u32".into(),
            Self::Floats(1) => "f32".into(),
            Self::Floats(len) => format!("vec{len}f"),
            Self::Mat4 => "mat4x4f".into(),
            Self::Array(len) => format!("array<vec4f, {len}>"),
        }
    }
}

/// The layout of a uniform struct.
#[derive(Default)]
pub(crate) struct Uniforms {
    pub binding: u32,
    /// A multiple of 16, or 0 if there is no struct.
    pub bytes: u32,
    /// Each with its offset in words.
    fields: Vec<(Box<str>, usize, Type)>,
}

impl Uniforms {
    /// Fails with the reason, if `inner` is no struct of the types that a [`Uniform`] can fill.
    pub(super) fn of(module: &Module, inner: &TypeInner, binding: u32) -> Result<Self, String> {
        let TypeInner::Struct { members, span } = inner else {
            return Err("a uniform variable must be a struct".into());
        };
        let field = |member: &naga::StructMember| {
            let name = member.name.as_deref().unwrap_or_default();
            let kind = Type::of(module, &module.types[member.ty].inner).ok_or_else(|| {
                format!("the uniform `{name}` must be an f32, i32, u32, vec2f, vec3f, vec4f, mat4x4f or array of vec4f")
            })?;
            Ok((name.into(), member.offset as usize / 4, kind))
        };
        let fields = members.iter().map(field).collect::<Result<_, String>>()?;
        Ok(Self { binding, bytes: span.next_multiple_of(16), fields })
    }

    pub(super) fn check(&self, name: &str, value: &Uniform) -> Result<()> {
        let Some((.., kind)) = self.fields.iter().find(|field| *field.0 == *name) else {
            return Err(no_such("uniform", name, self.fields.iter().map(|field| &*field.0)));
        };
        if !kind.takes(value) {
            let kind = kind.name();
            return Err(Error::Uniform(format!(
                "the uniform `{name}` is {kind}, so it cannot be {value:?}"
            )));
        }
        match value {
            Uniform::Color(color) => check::color("a uniform", *color),
            _ => check::finite("a uniform", value.floats()),
        }
    }

    /// Fills `words` with the struct, as a shader that blends in this space reads it.
    pub fn write(&self, values: &FxHashMap<Box<str>, Uniform>, linear: bool, words: &mut Vec<u32>) {
        words.clear();
        words.resize(self.bytes as usize / 4, 0);
        for &(ref name, at, kind) in &self.fields {
            let mut put = |floats: &[f32]| {
                words[at..][..floats.len()].copy_from_slice(bytemuck::cast_slice(floats));
            };
            match (values.get(name).filter(|value| kind.takes(value)), kind) {
                (None, _) => {}
                (Some(&Uniform::Int(value)), _) => words[at] = value as u32,
                (Some(&Uniform::Unsigned(value)), _) => words[at] = value,
                (Some(Uniform::Color(color)), Type::Floats(len)) => {
                    put(&if linear { color.to_linear() } else { color.to_array() }[..len]);
                }
                (Some(value), _) => put(value.floats()),
            }
        }
    }
}

pub(super) fn no_such<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let known: Vec<_> = known.collect();
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    Error::Uniform(format!("the material has no {what} `{name}`; it has {known}"))
}
