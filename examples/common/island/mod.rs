//! The examples' world: a Tiled map, and villagers who are sorted with its trees and houses.

#![allow(dead_code, reason = "each example uses a part of this module")]

mod route;
mod walker;

use route::Route;
use tilestage::formats::atlas::Atlas;
use tilestage::formats::{MapNodes, tiled};
use tilestage::{Audience, Color, NodeId, Result, Scene, Vec2};
pub use walker::{Action, Walker};

use crate::common::{Outcome, asset, files};

/// The layer that close views show, and the one that a minimap shows.
pub const NEAR: u32 = 1;
pub const MINIMAP: u32 = 2;

/// In map pixels a second.
const VILLAGER_SPEED: f32 = 26.0;

pub struct Island {
    pub map: tiled::Map,
    pub nodes: MapNodes,
    pub sea: Color,
    pub people: Atlas,
    pub villagers: Vec<Villager>,
}

pub struct Villager {
    pub name: String,
    pub says: String,
    pub walker: Walker,
    route: Option<Route>,
    walked: f32,
}

impl Island {
    pub fn load(scene: &mut Scene) -> Outcome<Self> {
        // The objects of these layers are sorted by y with whatever is added to the map's root.
        let y_sort = ["Things", "Glow", "Beacon"].map(String::from).into();
        let options = tiled::SpawnOptions { y_sort, ..Default::default() };
        let map = tiled::Map::load_with(files(), asset("island.tmx"))?;
        let nodes = map.spawn_with(files(), scene, scene.root(), &options)?;

        // A hidden layer has a point for each who stands, and a polygon for each who walks.
        let people = Atlas::load_with(scene.assets(), files(), asset("people.json"))?;
        let mut villagers = Vec::new();
        for who in map.layer("People").ok_or("the map has no people")?.objects() {
            let says = who.properties.get("says").and_then(|says| says.as_str());
            villagers.push(Villager {
                name: who.name.clone(),
                says: says.unwrap_or_default().into(),
                walker: Walker::new(scene, nodes.root, &people, &who.class, who.position)?,
                route: Route::of(who),
                walked: 0.0,
            });
        }

        let island =
            Self { sea: map.background.unwrap_or_default(), map, nodes, people, villagers };
        // On a minimap these would only be noise.
        for name in ["Ripples", "Smoke", "Cloud shadows"] {
            scene.get_mut(island.layer(name)?)?.set_audience(Audience::layers(NEAR))?;
        }
        Ok(island)
    }

    pub fn layer(&self, name: &str) -> Outcome<NodeId> {
        Ok(self.nodes.layer(name).ok_or_else(|| format!("the map has no layer {name:?}"))?)
    }

    /// Takes someone out of the crowd, for a player to move.
    pub fn take(&mut self, name: &str) -> Outcome<Walker> {
        let index = self.villagers.iter().position(|villager| villager.name == name);
        Ok(self.villagers.remove(index.ok_or_else(|| format!("nobody is called {name}"))?).walker)
    }

    /// Everyone goes on their way, but for one who may stop to face a place.
    pub fn advance(
        &mut self,
        scene: &mut Scene,
        seconds: f32,
        stopped: Option<(usize, Vec2)>,
    ) -> Result<()> {
        for (index, Villager { walker, route, walked, .. }) in self.villagers.iter_mut().enumerate()
        {
            let mut action = Action::Stand;
            if let Some((_, place)) = stopped.filter(|&(who, _)| who == index) {
                walker.heading = place - walker.position;
            } else if let Some(route) = route {
                *walked += VILLAGER_SPEED * seconds;
                (walker.position, walker.heading) = route.at(*walked);
                action = Action::Walk;
            } else {
                walker.heading = Vec2::Y;
            }
            walker.show(scene, action)?;
        }
        Ok(())
    }
}
