//! The examples' world: a Tiled map, and villagers who are sorted with its trees and houses.

#![allow(dead_code, reason = "each example uses a part of this module")]

mod route;
mod walker;

pub use route::Route;
use tilestage::formats::atlas::Atlas;
use tilestage::formats::{DiskReader, MapNodes, tiled};
use tilestage::{Color, Result, Scene};
pub use walker::Walker;

use crate::common::{Outcome, asset};

/// In map pixels a second.
const VILLAGER_SPEED: f32 = 26.0;

pub struct Island {
    pub nodes: MapNodes,
    pub sea: Color,
    pub people: Atlas,
    /// A way for a camera past the sights.
    pub tour: Route,
    pub villagers: Vec<(Walker, Route)>,
    walked: f32,
}

impl Island {
    /// The villagers named in `players` are left out, for the game to move.
    pub fn load(scene: &mut Scene, players: &[&str]) -> Outcome<Self> {
        // The objects of "Things" are sorted by y with whatever is added to the map's root.
        let map = tiled::Map::load(asset("island.tmx"))?;
        let options = tiled::SpawnOptions { y_sort: vec!["Things".into()], ..Default::default() };
        let nodes = map.spawn_with(&DiskReader, scene, scene.root(), &options)?;

        // A hidden layer of polygons says where the camera and each villager go.
        let people = Atlas::load(scene.assets(), asset("people.json"))?;
        let routes = map.layer("Routes").ok_or("the map has no routes")?.objects();
        let (tour, walks) = routes.split_last().ok_or("the camera has no route")?;
        let mut villagers = Vec::new();
        for walk in walks.iter().filter(|walk| !players.contains(&walk.name.as_str())) {
            villagers
                .push((Walker::new(scene, nodes.root, &people, &walk.name)?, Route::of(walk)?));
        }
        let (sea, tour) = (map.background.unwrap_or_default(), Route::of(tour)?);
        let mut island = Self { nodes, sea, people, tour, villagers, walked: 0.0 };
        island.advance(scene, 0.0)?;
        Ok(island)
    }

    pub fn advance(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        self.walked += VILLAGER_SPEED * seconds;
        self.villagers.iter().try_for_each(|(walker, route)| {
            let (position, heading) = route.at(self.walked);
            walker.pose(scene, position, heading, self.walked)
        })
    }
}
