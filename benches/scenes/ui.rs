//! Scenes of widgets: a nine-slice panel with an icon and a repeating bar.

use tilestage::{
    Assets, Clip, Color, Frame, Handle, NineSliceSprite, NodeId, PixelRect, RepeatingSprite,
    Result, RetainedContainer, Scene, Sprite, Vec2, View, vec2,
};

use crate::args::Args;
use crate::rng::{Picker, Rng};
use crate::{Script, art};

struct Skin {
    cells: Vec<Frame>,
    /// The top left quarter of each cell.
    bars: Vec<Frame>,
}

impl Skin {
    fn new(assets: &Assets) -> Result<Self> {
        let cells = art::sprite_frames(assets, 0)?;
        let quarter = |&cell: &Frame| {
            let (image, desc) = assets.frame(cell)?;
            assets.add_frame(image, PixelRect { width: 8, height: 8, ..desc.rect })
        };
        Ok(Self { bars: cells.iter().map(quarter).collect::<Result<_>>()?, cells })
    }

    fn add_widget(
        &self,
        scene: &mut Scene,
        parent: NodeId,
        at: Vec2,
        rng: &mut Rng,
    ) -> Result<Widget> {
        let [panel, icon, bar] = [(); 3].map(|()| rng.below(256) as usize);
        let panel = scene.add(
            parent,
            NineSliceSprite::new(self.cells[panel]).slices(4.0).size(48.0, 24.0).position(at),
        )?;
        scene.add(panel, Sprite::new(self.cells[icon]).at(4.0, 4.0))?;
        Ok((
            panel,
            scene.add(
                panel,
                RepeatingSprite::new(self.bars[bar]).size(bar_width(rng), 8.0).at(20.0, 8.0),
            )?,
        ))
    }
}

type Widget = (Handle<NineSliceSprite>, Handle<RepeatingSprite>);

fn bar_width(rng: &mut Rng) -> f32 {
    (8 + rng.below(17)) as f32
}

/// `ui`: each frame, ten panels change tint and ten bars change width.
pub struct Widgets {
    widgets: Vec<Widget>,
    picker: Picker,
    tints: Vec<(usize, Color)>,
    widths: Vec<(usize, f32)>,
}

impl Widgets {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        let (skin, root) = (Skin::new(scene.assets())?, scene.root().any());
        let place = |i: u32| {
            vec2(
                (48 * (i % 40) + 5 * (i / 1800) % 48) as f32,
                (24 * (i / 40 % 45) + 7 * (i / 1800) % 24) as f32,
            )
        };
        let widgets = (0..n)
            .map(|index| skin.add_widget(scene, root, place(index), rng))
            .collect::<Result<_>>()?;
        Ok(Self { widgets, picker: Picker::new(n), tints: Vec::new(), widths: Vec::new() })
    }
}

impl Script for Widgets {
    fn roll(&mut self, rng: &mut Rng, _view: &View) {
        self.tints.clear();
        self.tints.extend(self.picker.pick(rng, 10).map(|index| (index, rng.light_color())));
        self.widths.clear();
        self.widths.extend(self.picker.pick(rng, 10).map(|index| (index, bar_width(rng))));
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        for &(index, tint) in &self.tints {
            scene.get_mut(self.widgets[index].0)?.set_self_tint(tint)?;
        }
        self.widths.iter().try_for_each(|&(index, width)| {
            scene.get_mut(self.widgets[index].1)?.set_size(vec2(width, 8.0))
        })
    }
}

/// `containers`: each widget is in a retained container, and twenty of those move each frame.
/// In `windows` each also has a clip, which cuts the widget's right and bottom edges.
pub struct Windows {
    windows: Vec<Handle<RetainedContainer>>,
    picker: Picker,
    steps: Vec<(usize, Vec2)>,
}

impl Windows {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        let (skin, n) = (Skin::new(scene.assets())?, args.n);
        let mut add = || {
            let mut window = RetainedContainer::new().position(rng.point(vec2(1872.0, 1056.0)));
            if args.scene == "windows" {
                window = window.clip(Clip::new(0.0, 0.0, 40.0, 18.0));
            }
            let window = scene.add(scene.root(), window)?;
            skin.add_widget(scene, window.any(), Vec2::ZERO, rng).map(|_| window)
        };
        Ok(Self {
            windows: (0..n).map(|_| add()).collect::<Result<_>>()?,
            picker: Picker::new(n),
            steps: Vec::new(),
        })
    }
}

impl Script for Windows {
    fn roll(&mut self, rng: &mut Rng, _view: &View) {
        self.steps.clear();
        self.steps.extend(self.picker.pick(rng, 20).map(|index| (index, rng.step())));
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        self.steps
            .iter()
            .try_for_each(|&(index, step)| scene.get_mut(self.windows[index])?.translate(step))
    }
}
