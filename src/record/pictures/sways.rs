//! What a picture depends on besides its records: time, materials, and the game's own drawing.

use glam::{DAffine2, DVec2};

use crate::assets::{Content, MaterialData, Store};
use crate::clock::micros;
use crate::drawable::{Kind, frame_data};
use crate::record::Recorder;
use crate::record::plan::Stage;
use crate::record::rows::Row;
use crate::{Blend, DepthMode, Image};

/// When and where a picture is drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    /// The scene's clock, in microseconds, and when anything in the picture next changes, once known.
    time: i64,
    until: Option<i64>,
    material_edits: u64,
    pub on_screen: DVec2,
    in_world: (DAffine2, f32),
}

impl Moment {
    pub fn new(stage: &Stage, on_screen: DVec2, row: &Row) -> Self {
        Self {
            time: micros(stage.scene.time()),
            until: None,
            material_edits: stage.store.materials.edits,
            on_screen,
            in_world: (row.world.transform, row.world.depth),
        }
    }
}

#[derive(Default)]
pub(super) struct Sways {
    /// Whether it may differ in any frame.
    is_live: bool,
    /// Whether it would look different if it were drawn apart from what is behind it.
    needs_backdrop: bool,
    /// Its nodes that animate, and the slots of its materials.
    timed: Vec<u32>,
    materials: Vec<u32>,
}

impl Sways {
    pub fn can_be_cached(&self) -> bool {
        !(self.is_live || self.needs_backdrop)
    }

    /// Whether a picture that was drawn `then` is right `now`.
    pub fn holds(
        &self,
        recorder: &Recorder,
        stage: &Stage,
        then: &mut Moment,
        now: &Moment,
    ) -> bool {
        let (scene, store) = (stage.scene, stage.store);
        let has_changed = |data: &MaterialData| {
            let traits = data.shader.traits;
            data.edited > then.material_edits
                || traits.reads_screen && then.on_screen != now.on_screen
                || traits.reads_world && then.in_world != now.in_world
                || data.images.values().any(|&image| is_external(store, image))
        };
        let mut materials = self.materials.iter().filter_map(|&slot| store.materials.in_slot(slot));
        if self.is_live || materials.any(|(_, data)| has_changed(data)) {
            return false;
        }
        let until = then.until.get_or_insert_with(|| {
            let mut soonest = i64::MAX;
            for &node in &self.timed {
                soonest = soonest
                    .min(recorder.next_change(scene, store, node, then.time).unwrap_or(soonest));
                if soonest <= now.time {
                    break;
                }
            }
            soonest
        });
        self.timed.is_empty() || (then.time..*until).contains(&now.time)
    }
}

fn is_external(store: &Store, image: Image) -> bool {
    store.image(image).is_ok_and(|data| matches!(data.content, Content::External(_)))
}

impl Recorder {
    /// Costs O(subtree).
    pub(super) fn sways(&self, &Stage { scene, store, .. }: &Stage, top: u32) -> Sways {
        let (mut sways, style) = (Sways::default(), self.home(top).style);
        let needs_backdrop = |blend: Blend, depth_mode: DepthMode| {
            !matches!(blend, Blend::Normal | Blend::Add) || depth_mode != DepthMode::None
        };
        sways.needs_backdrop = needs_backdrop(style.blend, style.depth_mode);
        sways.materials.extend((style.material != 0).then_some(style.material));
        for node in scene.tree.subtree(top) {
            let (props, kind) = (scene.props_of(node), &scene.slots[node as usize].kind);
            let frame = frame_data(store, kind.drawable().shown());
            sways.is_live |= matches!(kind, Kind::CustomDraw(_))
                || frame.is_some_and(|frame| frame.own_texture && is_external(store, frame.image));
            sways.needs_backdrop |= needs_backdrop(
                props.blend.unwrap_or_default(),
                props.depth_mode.unwrap_or_default(),
            );
            sways.timed.extend(self.timed.contains_key(&node).then_some(node));
            for slot in
                props.effects.materials().chain(props.material).filter_map(|it| Some(it.0?.index()))
            {
                sways.materials.extend((sways.materials.last() != Some(&slot)).then_some(slot));
            }
        }
        sways.materials.sort_unstable();
        sways.materials.dedup();
        sways
    }
}
