//! Scenes like `static` in which each sprite has a look of its own.

use std::time::Duration;

use tilestage::{
    AnimationDesc, AnyNode, Assets, Blend, Frame, Node, Pixels, Result, Scene, Sort, Sprite, vec2,
    vec4,
};

use crate::args::Args;
use crate::rng::Rng;
use crate::steps::Steps;
use crate::{AREA, Script, art};

const FLASH: &str = "fn fragment(in: Pixel) -> vec3f {
    return mix(in.color.rgb, in.params.rgb, in.params.a);
}";
const FLASH_WITH_ALPHA: &str = "fn fragment(in: Pixel) -> vec4f {
    return vec4f(mix(in.color.rgb, in.params.rgb, in.params.a), in.color.a);
}";
const SHADE: &str = "fn fragment(in: Pixel) -> vec3f {
    return in.color.rgb * in.params.rgb;
}";

/// Makes the sprite of an index from its cell, and draws any further random numbers.
type Look<'a> = Box<dyn Fn(u32, usize, &mut Rng) -> Result<Node<Sprite>> + 'a>;

fn animated(assets: &Assets, cells: &[Frame]) -> Result<Look<'static>> {
    let clips = cells.chunks(8).map(|row| assets.add_animation(&AnimationDesc::at_fps(row, 8.0)));
    let clips = clips.collect::<Result<Vec<_>>>()?;
    Ok(Box::new(move |_, cell, rng| {
        Ok(Sprite::new(clips[cell / 8]).playing_from(Duration::from_millis(rng.below(1000).into())))
    }))
}

/// Sprites take the materials in turn.
fn shaded<'a>(assets: &Assets, cells: &'a [Frame], sources: &[&str]) -> Result<Look<'a>> {
    let materials = sources.iter().map(|source| assets.add_material(source));
    let materials = materials.collect::<Result<Vec<_>>>()?;
    Ok(Box::new(move |index, cell, rng| {
        let params = vec4(rng.unit(), rng.unit(), rng.unit(), rng.unit());
        let material = materials[index as usize % materials.len()];
        Ok(Sprite::new(cells[cell]).material(material).params(params))
    }))
}

fn every_other(cells: &[Frame], blend: Blend) -> Look<'_> {
    Box::new(move |index, cell, _| {
        let sprite = Sprite::new(cells[cell]);
        Ok(if index % 2 == 1 { sprite.blend(blend) } else { sprite })
    })
}

fn own_image(assets: &Assets) -> Look<'_> {
    Box::new(|index, cell, rng| {
        let (width, height) = (8 + rng.below(57), 8 + rng.below(57));
        let pixels = Pixels::filled(width, height, art::cell_color(cell as u32, index));
        Ok(Sprite::new(assets.add_image(pixels)?))
    })
}

/// Only the clock changes.
pub struct Still;

impl Still {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        let assets = &scene.assets().clone();
        let cells = &art::sprite_frames(assets, 0)?;
        let area = if args.scene == "translucent" { vec2(1664.0, 824.0) } else { AREA };
        let look: Look = match args.scene.as_str() {
            "animated" => animated(assets, cells)?,
            "material" => shaded(assets, cells, &[FLASH])?,
            "material-alpha" => shaded(assets, cells, &[FLASH_WITH_ALPHA])?,
            "material-pair" | "material-walk" => shaded(assets, cells, &[FLASH, SHADE])?,
            "blend-add" => every_other(cells, Blend::Add),
            "blend-multiply" => every_other(cells, Blend::Multiply),
            "images" => own_image(assets),
            "translucent" => {
                Box::new(|_, cell, _| Ok(Sprite::new(cells[cell]).size(256.0, 256.0).opacity(0.25)))
            }
            other => unreachable!("`{other}` is not a still scene"),
        };
        for index in 0..args.n {
            let (position, cell) = (rng.point(area), rng.below(256) as usize);
            scene.add(scene.root(), look(index, cell, rng)?.position(position))?;
        }
        Ok(Self)
    }
}

impl Script for Still {
    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        scene.advance(Duration::from_millis(16));
        Ok(())
    }
}

/// `material-walk`: sprites of two materials pass each other in a y-sort.
pub fn walk(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Steps<AnyNode>> {
    Still::new(scene, args, rng)?;
    scene.get_mut(scene.root())?.set_sort(Sort::Y);
    Ok(Steps::new(scene.children(scene.root())?.collect()))
}
