//! The whole quest, from the first word to the fireworks.

use tilestage::winit::keyboard::KeyCode::*;

use crate::gpu::{Rig, assert_same};
use crate::items::SUNSTONE;
use crate::player::{Player, around, brightness};
use crate::quest::Quest;

#[test]
fn the_quest_is_played_to_its_end_and_walking_records_nothing() {
    let mut player = Player::new();
    let keeper = player.game.waiting_keeper().unwrap();
    player.walk_to(keeper, 10.0);
    player.press(Space);
    player.wait(3.0);
    player.picture("asked");
    player.finish_talking();
    assert_eq!(player.game.quest, Quest::Searching);

    let mut walked = Vec::new();
    for found in 1..=5 {
        let away = |stone: &_| player.position().distance(*stone) as u32;
        let stone = player.game.soil.sunstones().min_by_key(away).unwrap();
        let start = player.costs.len();
        player.walk_to(stone, 4.0);
        walked.extend_from_slice(&player.costs[start..]);

        // Whoever has stopped by would be spoken to.
        assert_eq!(player.game.listener(), None);
        let start = player.costs.len();
        player.dig();
        let rows: u32 = player.costs[start..].iter().map(|cost| cost.tile_rows_patched).sum();
        assert_eq!(rows, 1, "a hole is one row of tiles");
        assert_eq!(player.game.bag.stacks[1], (SUNSTONE, found));
        player.picture(&format!("found-{found}"));
    }
    assert!(walked.len() > 500, "only {} frames", walked.len());
    let recorded: Vec<_> = walked.iter().flat_map(|cost| &cost.reasons).collect();
    assert_eq!(walked.iter().map(|cost| cost.recordings).sum::<u32>(), 0, "{recorded:?}");
    assert!(walked.iter().all(|cost| cost.tile_rows_patched == 0));
    let mean = walked.iter().map(|cost| cost.upload_bytes).sum::<u64>() / walked.len() as u64;
    assert!(mean < 4096, "a frame uploads {mean} bytes");

    player.walk_to(keeper, 10.0);
    player.press(Space);
    assert_eq!((player.game.quest, player.game.bag.stacks.len()), (Quest::Thanking, 1));
    player.wait(6.0);
    let finale = player.picture("finale");
    assert_eq!(player.game.daylight.darkness(), 1.0);
    let lantern = brightness(&finale.of_world(around(player.game.beacon.position, 4.0)));
    assert!(lantern > 170.0, "the lantern is {lantern} bright");

    let afresh = Rig::new().draw_views(&mut player.scene, player.size, &finale.views);
    assert_same(&finale.pixels, &afresh, "all those edits, beside a new renderer");
    player.finish_talking();
    assert_eq!(player.game.quest, Quest::Done);
}
