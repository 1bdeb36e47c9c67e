//! The one stream of random numbers that every engine draws alike: splitmix64.

use tilestage::{Color, Vec2, vec2};

pub struct Rng(u64);

impl Rng {
    pub fn new() -> Self {
        Self(1)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, n: u32) -> u32 {
        (((self.next() >> 32) * u64::from(n)) >> 32) as u32
    }

    pub fn point(&mut self, area: Vec2) -> Vec2 {
        vec2(self.unit(), self.unit()) * area
    }

    pub fn light_color(&mut self) -> Color {
        let [r, g, b] = [(); 3].map(|()| 128 + self.below(128) as u8);
        Color::rgb8(r, g, b)
    }

    pub fn step(&mut self) -> Vec2 {
        self.point(Vec2::splat(8.0)) - 4.0
    }
}

/// Picks distinct items, from a permutation that lasts through the run.
pub struct Picker(Vec<u32>);

impl Picker {
    pub fn new(n: u32) -> Self {
        Self((0..n).collect())
    }

    pub fn pick(&mut self, rng: &mut Rng, count: u32) -> impl Iterator<Item = usize> + use<'_> {
        let n = self.0.len() as u32;
        let count = count.clamp(1, n);
        for index in 0..count {
            self.0.swap(index as usize, (index + rng.below(n - index)) as usize);
        }
        self.0[..count as usize].iter().map(|&index| index as usize)
    }
}
