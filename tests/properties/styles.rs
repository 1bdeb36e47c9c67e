//! Edits of materials, blending, effects, depth and time.

use tilestage::{
    AnimationDesc, Assets, Blend, Color, ColorMatrix, Direction, Effect, Frame, Mask, Material,
    Outline, Result, Shadow, Vec4, vec2,
};

use crate::gpu::Random;
use crate::world::World;

/// Each needs other things of a record. Their results are in steps, so that rounding does not show.
const SOURCES: [&str; 4] = [
    "fn fragment(in: Pixel) -> vec3f { return mix(in.color.rgb, in.params.rgb, 0.5); }",
    "fn fragment(in: Pixel) -> vec4f { return vec4f(in.color.gbr, in.color.a * in.tint.a * in.params.w); }",
    "fn fragment(in: Pixel) -> vec3f {
        return vec3f(step(vec2f(2.03), in.local), step(0.52, cycle(1.0)));
    }",
    "const MAX_DISPLACEMENT = 16;
    fn displace(in: Corner) -> vec2f { return in.params.xy * 16.0; }
    fn fragment(in: Pixel) -> vec3f { return in.color.rgb; }",
];

pub fn materials(assets: &Assets) -> [Material; 2] {
    [0, 3].map(|index| assets.add_material(SOURCES[index]).unwrap())
}

impl Random {
    pub fn params(&mut self) -> Vec4 {
        Vec4::from_array([(); 4].map(|()| self.pick(&[0.0, 0.0, 0.5, 1.0])))
    }

    pub fn blend(&mut self) -> Blend {
        use Blend::{Add, Darken, Difference, Multiply, Normal, Screen};
        self.pick(&[Normal, Add, Add, Multiply, Screen, Darken, Difference])
    }
}

impl World {
    pub fn set_material(&mut self) -> Result<()> {
        let all = [
            None,
            Some(Material::PLAIN),
            Some(self.scene.assets().lit_material()),
            Some(self.materials[0]),
            Some(self.materials[1]),
        ];
        let (node, material) = (self.node()?, self.draw(|random| random.pick(&all)));
        self.scene.get_mut(node)?.set_material(material)
    }

    pub fn reload_material(&mut self) -> Result<()> {
        let (index, source) = self.draw(|random| (random.below(2), random.below(SOURCES.len())));
        self.scene.assets().reload_material(self.materials[index], SOURCES[source])
    }

    /// Another takes its slot at once.
    pub fn free_material(&mut self) -> Result<()> {
        let index = self.draw(|random| random.below(2));
        self.scene.assets().free_material(self.materials[index])?;
        self.materials[index] = self.scene.assets().add_material(SOURCES[2])?;
        Ok(())
    }

    pub fn set_effects(&mut self) -> Result<()> {
        let all = [
            Effect::Group,
            Mask::Outside.into(),
            Effect::Blur(2.0),
            ColorMatrix::saturation(0.5).into(),
            Outline::new(1.0, Color::WHITE).into(),
            Shadow::new(vec2(3.0, 2.0), 0.0, Color::BLACK).into(),
            Effect::Shader { material: self.materials[0], reach: 0.0 },
        ];
        let node = self.node()?;
        let effects = self.draw(|random| {
            let count = random.below(3);
            random.many(count, |random| random.pick(&all))
        });
        self.scene.get_mut(node)?.set_effects(&effects)
    }

    pub fn animation(&mut self) -> Result<Frame> {
        let frames = [0, 1, 2].map(|index| self.images[index].into());
        let (direction, passes) =
            self.draw(|r| (r.pick(&[Direction::Forward, Direction::PingPong]), r.below(3)));
        let desc = AnimationDesc::at_fps(&frames, 10.0).direction(direction).passes(passes as u32);
        self.scene.assets().add_animation(&desc)
    }

    pub fn play_animation(&mut self) -> Result<()> {
        let (sprite, animation) = (self.node_of::<tilestage::Sprite>()?, self.animation()?);
        self.scene.get_mut(sprite)?.play(animation)
    }
}
