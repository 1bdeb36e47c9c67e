//! Collision shapes lie where their tiles are drawn.

use tilestage::formats::MemoryReader;
use tilestage::{Assets, Pixels, Rect, Scene, View, vec2};

use crate::gpu::Rig;
use crate::{load, png, tmx};

/// A tile of 8 x 12, with an offset, whose only opaque pixels are those of its collision box.
const SET: &str = "<tileset firstgid='1' tilewidth='8' tileheight='12' objectalignment='top'>
    <tileoffset x='2' y='1'/><image source='sheet.png'/><tile id='0'><objectgroup>
    <object type='wall' x='1' y='2' width='3' height='5'/></objectgroup></tile></tileset>";

#[test]
fn a_collider_covers_what_is_drawn_in_it_under_every_flip() {
    let solid = |x, y| (1..4).contains(&x) && (2..7).contains(&y);
    let sheet = Pixels::from_fn(8, 12, |x, y| [255 * u8::from(solid(x, y)); 4]);
    let reader = MemoryReader::new().with("maps/sheet.png", png::encode(&sheet));
    let mut rig = Rig::new();
    for gid in (0..8_u32).map(|flips| flips << 29 | 1) {
        let cell = format!("<layer><data encoding='csv'>0,0,0,{gid}</data></layer>");
        let object =
            format!("<object gid='{gid}' x='9' y='3' width='16' height='12' rotation='90'/>");
        for layer in [cell, format!("<objectgroup offsetx='3'>{object}</objectgroup>")] {
            let content = format!("{SET}<group offsetx='24' offsety='20'>{layer}</group>");
            let map = load(&tmx(&content)).unwrap();
            let mut scene = Scene::new(&Assets::new());
            let root = scene.root();
            map.spawn_with(&reader, &mut scene, root, &Default::default()).unwrap();
            let picture = rig.draw(&mut scene, View::of(root, (64, 64)));
            let drawn = (0..64 * 64)
                .filter(|&index| picture.texels()[index][3] > 0)
                .map(|index| Rect::new((index % 64) as f32, (index / 64) as f32, 1.0, 1.0))
                .reduce(Rect::union);

            let [collider] = map.colliders().collect::<Vec<_>>()[..] else { panic!("not one") };
            let Rect { min, max } = collider.bounds();
            assert_eq!(Some(Rect { min: min.round(), max: max.round() }), drawn, "{layer}");
            assert_eq!(collider.object.class, "wall");
        }
    }
}

#[test]
fn polygons_and_points_have_bounds_too() {
    let shapes = "<object x='4' y='4'><polygon points='0,-2 3,1 -1,1'/></object>
        <object x='1' y='2'><point/></object>";
    let set = "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/>";
    let set = format!("{set}<tile id='0'><objectgroup>{shapes}</objectgroup></tile></tileset>");
    let map = load(&tmx(&format!("{set}<layer><data encoding='csv'>2,1,0,0</data></layer>")));
    let found: Vec<_> = map.unwrap().colliders().map(|own| own.bounds()).collect();
    let point = vec2(9.0, 2.0);
    assert_eq!(found, [Rect::new(11.0, 2.0, 4.0, 3.0), Rect::from_corners(point, point)]);
}
