//! The replay viewer.

use macroquad::prelude::KeyCode;

use super::driver::{Driver, VERSUS_GAME, server};
use crate::verifier::GOLDEN;

const DUCK_RUN: &[u8] = include_bytes!("../../../../shared/golden/flappy-duck-r1-1.seedcade");

#[test]
fn a_replay_link_makes_no_player_and_a_broken_one_says_so() {
    let mut services = server(VERSUS_GAME);
    services.token = None;
    let mut driver = Driver::launch("http://arcade.test/?replay=oops", services);
    assert!(driver.says("No replay. This link is not whole.").services.requests.is_empty());
    driver.press("Back").says("Title.");
}

#[test]
fn a_second_file_replaces_the_first() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver
        .open_file(GOLDEN)
        .says("Playing at 1×.")
        .open_file(b"GIF89a")
        .says("This is not a Seedcade replay.");
    driver.press("Back").says("Title.");
}

#[test]
fn the_bar_and_the_keys_move_one_playhead_and_the_speed_has_limits() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.open_file(GOLDEN).press("Pause").press_key(KeyCode::Home).says("Paused at 0:00.00");
    driver.press("Forward 5 seconds").press_key(KeyCode::Period).says("Paused at 0:05.01");
    assert!(!driver.press("Slower").press("Slower").press("Play").says("0.25×").offers("Slower"));
    assert!(driver.press_key(KeyCode::End).says("Ended.").offers("Play again"));
}

#[test]
fn a_ghost_is_raced_offline_once_the_server_has_said_that_it_is_no_daily_run() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    assert!(!driver.open_file(DUCK_RUN).offers("Race ghost"));
    assert!(!driver.refuse("GET matches/", 404, "No such match.").offers("Copy link"));
    driver.press("Race ghost").says("Match. Offline.").says("Racing the ghost of");
}
