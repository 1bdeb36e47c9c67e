//! Checks a material's WGSL with no GPU, and finds out what it needs.
//!
//! It is compiled alone, ahead of stand-ins for what it may call. So errors have its own line
//! numbers, and it can neither reach nor break the shaders that it is later joined to.

use naga::front::wgsl::{Frontend, Options};
use naga::valid::{Capabilities, FunctionError, ModuleInfo, ValidationFlags, Validator};
use naga::{
    AddressSpace, Expression, ImageClass, ImageDimension, Module, ScalarKind, Span, TypeInner,
};

use super::uniforms::Uniforms;
use crate::error::check;
use crate::id::Id;
use crate::layout::material_bits::{FIRST_SAMPLER, GROUP};
use crate::wgsl::{declared_names, end_of_fields, has_word, is_built_in, is_closed, tokens};
use crate::{Error, Result};

const MAX_SOURCE_BYTES: u64 = 256 << 10;
/// WebGL2 gives a uniform binding 16 KiB, and a stage 16 textures.
const MAX_UNIFORM_BYTES: u32 = 16 << 10;
const MAX_TEXTURES: usize = 8;

/// What every device has.
const CAPABILITIES: Capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32;

const STAND_INS: &str = concat!(
    include_str!("../../../shaders/material_inputs.wgsl"),
    include_str!("../../../shaders/material_stand_ins.wgsl")
);

/// What records depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MaterialTraits {
    /// It returns a `vec4f`. Otherwise a cut-out stays one, and can be drawn front to back.
    pub sets_alpha: bool,
    pub reads_local: bool,
    pub reads_time: bool,
    /// Whether a picture of it is stale once it has moved on the screen, and in the world.
    pub reads_screen: bool,
    pub reads_world: bool,
    pub reads_lights: bool,
    /// How far it may move a corner, in the node's units.
    pub reach: f32,
    /// Whether it only colours pixels, so that a plain drawable can run it and ignore the result.
    pub can_be_skipped: bool,
}

impl MaterialTraits {
    /// The parameters of such a drawable. They are no numbers that a game has a use for.
    pub const SKIP: glam::Vec4 = glam::Vec4::new(-1.234_567_8e30, 8.765_432e30, 0.0, 0.0);
}

#[derive(Default)]
pub(crate) struct MaterialShader {
    /// No other has the same.
    pub serial: u32,
    pub source: String,
    /// What it declares at its top level.
    pub names: Vec<String>,
    pub traits: MaterialTraits,
    pub uniforms: Uniforms,
    /// Each with its binding.
    pub textures: Vec<(Box<str>, u32)>,
}

impl MaterialShader {
    pub(super) fn compile(source: &str) -> Result<Self> {
        check::limit("a shader's size in bytes", source.len() as u64, MAX_SOURCE_BYTES)?;
        let source = Source(source.trim_start_matches('\u{feff}'));
        source.check_names()?;
        let (module, _) = source.compile("")?;
        let mut shader =
            Self { serial: Id::new_owner(), source: source.0.into(), ..Self::default() };
        shader.find_names(source, &module)?;
        shader.find_bindings(source, &module)?;

        let (returned, _) =
            source.function(&module, "fragment", "Pixel", &[3, 4])?.ok_or_else(|| {
                source.error([], "it needs `fn fragment(in: Pixel) -> vec3f`, or `-> vec4f`")
            })?;
        let mut callers =
            String::from("@fragment fn stand_in_fragment() { _ = fragment(Pixel()); }");
        let displace = source.function(&module, "displace", "Corner", &[2])?;
        let bad_reach = |span| {
            source.error([span], "`displace` needs `const MAX_DISPLACEMENT`, an f32 above zero")
        };
        if let Some((_, span)) = displace {
            source
                .compile("const stand_in_reach: f32 = MAX_DISPLACEMENT;")
                .map_err(|_| bad_reach(span))?;
            callers += "const stand_in_reach: f32 = MAX_DISPLACEMENT;
                @vertex fn stand_in_vertex() -> @builtin(position) vec4f { return displace(Corner()).xyxy; }";
        }

        let (module, info) = source.compile(&callers)?;
        let reach =
            module.constants.iter().find(|it| it.1.name.as_deref() == Some("stand_in_reach"));
        let reach = match reach.map(|(_, constant)| &module.global_expressions[constant.init]) {
            Some(&Expression::Literal(naga::Literal::F32(reach))) if reach > 0.0 => reach,
            _ => displace.map_or(Ok(0.0), |(_, span)| Err(bad_reach(span)))?,
        };
        let reads_lights = reads_global(&module, &info, "stand_in_lights");
        shader.traits = MaterialTraits {
            sets_alpha: returned == 4,
            reads_local: reach > 0.0 || reads_field(&module, &info, "local"),
            reads_time: reads_field(&module, &info, "time")
                || reads_global(&module, &info, "stand_in_clock"),
            reads_screen: reads_field(&module, &info, "screen"),
            reads_world: reads_field(&module, &info, "world") || reads_lights,
            reads_lights,
            reach,
            can_be_skipped: returned == 3 && reach == 0.0 && !has_word(source.0, "discard"),
        };
        Ok(shader)
    }

    fn find_names(&mut self, source: Source, module: &Module) -> Result<()> {
        if !(module.entry_points.is_empty() && module.overrides.is_empty()) {
            let message =
                "it must have plain functions only: no `@fragment`, `@vertex` or `override`";
            let bodies = module.entry_points.iter().flat_map(|it| it.function.body.span_iter());
            return Err(source.error(bodies.map(|(_, span)| *span), message));
        }
        self.names.extend(declared_names(source.0).map(|(_, name)| name.into()));
        Ok(())
    }

    fn find_bindings(&mut self, source: Source, module: &Module) -> Result<()> {
        for (handle, global) in module.global_variables.iter() {
            let (span, inner) =
                (module.global_variables.get_span(handle), &module.types[global.ty].inner);
            let fail = |message: &str| Err(source.error([span], message));
            if global.binding.is_none() && global.space != AddressSpace::Private {
                return fail("a variable with no binding must be `var<private>`");
            }
            let Some(place) = global.binding.filter(|_| source.holds(span)) else { continue };
            if place.group != GROUP || place.binding >= FIRST_SAMPLER {
                return fail(&format!(
                    "it must be in `@group({GROUP})`, at a binding below {FIRST_SAMPLER}"
                ));
            }
            let has_uniforms = self.uniforms.bytes > 0;
            if self.textures.iter().any(|texture| texture.1 == place.binding)
                || has_uniforms && self.uniforms.binding == place.binding
            {
                return fail("another variable has this binding");
            }
            match *inner {
                _ if global.space == AddressSpace::Uniform && !has_uniforms => {
                    self.uniforms = Uniforms::of(module, inner, place.binding)
                        .map_err(|reason| source.error([span], reason))?;
                    if self.uniforms.bytes > MAX_UNIFORM_BYTES {
                        return fail("its uniforms are over the limit of 16 KiB");
                    }
                    // WebGL2 needs the size to be a multiple of 16.
                    let declaration =
                        module.types.get_span(global.ty).to_range().unwrap_or_default();
                    let words = (self.uniforms.bytes - inner.size(module.to_ctx())) / 4;
                    let padding: String =
                        (0..words).map(|it| format!(" stand_in_padding{it}: u32,")).collect();
                    if let Some((at, has_comma)) =
                        source.0.get(declaration.clone()).and_then(end_of_fields)
                    {
                        let comma = if has_comma { "" } else { "," };
                        self.source
                            .insert_str(declaration.start + at, &format!("{comma}{padding}"));
                    }
                }
                TypeInner::Image {
                    dim: ImageDimension::D2,
                    arrayed: false,
                    class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
                } if self.textures.len() < MAX_TEXTURES => {
                    self.textures
                        .push((global.name.as_deref().unwrap_or_default().into(), place.binding));
                }
                _ => {
                    return fail(&format!(
                        "a material binds one uniform struct and up to {MAX_TEXTURES} of `texture_2d<f32>`; \
                         for a sampler, use `linear_repeat`, `linear_clamp`, `nearest_repeat` or `nearest_clamp`"
                    ));
                }
            }
        }
        Ok(())
    }
}

/// The game's own text.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    /// Refuses the names that would mean one thing here, and another beside our own source.
    fn check_names(self) -> Result<()> {
        let built_in = declared_names(self.0).find(|(_, name)| is_built_in(name));
        let reserved = tokens(self.0).find(|(_, name)| name.starts_with("stand_in"));
        let found = built_in.zip(Some("is built into WGSL")).or(reserved.zip(Some("is reserved")));
        found.map_or(Ok(()), |((at, name), why)| {
            Err(self.error([Span::from(at..at + name.len())], format!("`{name}` {why}")))
        })
    }

    fn compile(self, callers: &str) -> Result<(Module, ModuleInfo)> {
        let text =
            format!("{}\n{}{STAND_INS}{callers}", self.0, crate::layout::material_constants());
        let options = Options { capabilities: CAPABILITIES, ..Options::new() };
        let module = Frontend::new_with_options(options).parse(&text).map_err(|error| {
            let mut message = error.message().to_owned();
            if !is_closed(self.0) && error.labels().all(|(span, _)| !self.holds(span)) {
                message = "the source ends too soon: a bracket is not closed".into();
            }
            self.error(error.labels().map(|(span, _)| span), message)
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), CAPABILITIES);
        let info = validator.validate(&module).map_err(|error| {
            let inner: &(dyn std::error::Error + 'static) = error.as_inner();
            let causes = std::iter::successors(Some(inner), |cause| cause.source());
            let message = match causes.last().map(|cause| (cause, cause.downcast_ref())) {
                // naga's words for the commonest mistake name types by number.
                Some((_, Some(FunctionError::InvalidReturnType { .. }))) => {
                    "what is returned does not have the function's return type".into()
                }
                other => other.map(|cause| cause.0.to_string()).unwrap_or_default(),
            };
            // The innermost place comes last.
            let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            self.error(spans.into_iter().rev(), message)
        })?;
        Ok((module, info))
    }

    /// The length of the vector that a function returns, and its place, if there is that function.
    fn function(
        self,
        module: &Module,
        name: &str,
        input: &str,
        lengths: &[u8],
    ) -> Result<Option<(u8, Span)>> {
        let found =
            module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name));
        let Some((handle, function)) = found else { return Ok(None) };
        let (span, inputs) = (module.functions.get_span(handle), function.arguments.iter());
        let takes_input = inputs.map(|it| module.types[it.ty].name.as_deref()).eq([Some(input)]);
        match function.result.as_ref().map(|result| &module.types[result.ty].inner) {
            Some(&TypeInner::Vector { size, scalar: naga::Scalar::F32 })
                if takes_input && lengths.contains(&(size as u8)) =>
            {
                Ok(Some((size as u8, span)))
            }
            _ => {
                let types: Vec<_> = lengths.iter().map(|len| format!("vec{len}f")).collect();
                let message =
                    format!("`{name}` must take a `{input}` and return a {}", types.join(" or "));
                Err(self.error([span], message))
            }
        }
    }

    fn holds(self, span: Span) -> bool {
        span.to_range().is_some_and(|range| range.start < self.0.len())
    }

    /// At the first of the places that is in this text, or else at its end.
    fn error(self, places: impl IntoIterator<Item = Span>, message: impl Into<String>) -> Error {
        let place = places.into_iter().find(|&span| self.holds(span)).and_then(Span::to_range);
        let before = &self.0[..place.map_or(self.0.trim_end().len(), |range| range.start)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Error::Shader { line: before.matches('\n').count() + 1, column, message: message.into() }
    }
}

/// Whether any function reads this field of a `Pixel` or a `Corner`.
fn reads_field(module: &Module, info: &ModuleInfo, field: &str) -> bool {
    module.functions.iter().any(|(handle, function)| {
        function.expressions.iter().any(|(_, expression)| {
            let Expression::AccessIndex { base, index } = *expression else { return false };
            let mut inner = info[handle][base].ty.inner_with(&module.types);
            if let TypeInner::Pointer { base, .. } = *inner {
                inner = &module.types[base].inner;
            }
            matches!(inner, TypeInner::Struct { members, .. }
                if members[index as usize].name.as_deref() == Some(field))
        })
    })
}

/// Whether it calls the stand-in that reads this variable.
fn reads_global(module: &Module, info: &ModuleInfo, name: &str) -> bool {
    module.global_variables.iter().any(|(handle, global)| {
        global.name.as_deref() == Some(name)
            && (0..module.entry_points.len())
                .any(|entry| !info.get_entry_point(entry)[handle].is_empty())
    })
}
