//! A match and its results.

use macroquad::prelude::KeyCode;

use super::driver::{Driver, VERSUS_GAME, against_a_friend};
use crate::{
    client::{Command, Destination},
    games,
    platform::{StorageKey, fake::FakeServices},
    verifier::GOLDEN,
};

#[test]
fn a_match_with_others_cannot_be_paused_and_leaving_it_asks_first() {
    let mut driver = against_a_friend(VERSUS_GAME);
    assert_eq!(driver.buttons(), ["Menu"]);
    assert_eq!(driver.press("Menu").says("Menu.").buttons(), ["Play on", "How to play", "Settings", "Leave"]);
    driver.press("Leave").says("Leave the match? You give it up").press("Stay").press("Play on");
    assert_eq!(driver.says("Match.").buttons(), ["Menu"]);
    driver.press_key(KeyCode::Escape).press("Leave").press("Leave").says("Title.");
}

#[test]
fn a_match_with_bots_pauses_and_stays_paused_under_the_settings() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Play offline").press("Ready").press("Pause").says("Paused.");
    driver.press("Settings").press("Back").says("Paused.").press("Resume").says("Going on in");
}

#[test]
fn losing_the_focus_pauses_a_real_time_game_but_not_a_game_with_secrets() {
    let pauses = |game| {
        let mut driver = Driver::on_title(game);
        driver.press("Play offline").press("Ready").says("Match.").ui.input.is_unfocused = true;
        driver.settle().status.contains("Paused.")
    };
    assert_eq!([VERSUS_GAME, "acorn"].map(pauses), [true, false]);
}

#[test]
fn a_spectator_is_still_a_spectator_after_a_reload() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    ["Bo", "Cy"].into_iter().for_each(|name| driver.services.add_friend(name));
    driver.settle().services.friends.iter_mut().for_each(|friend| friend.set_ready(true));
    driver.client.commands.push(Command::Enter(Destination::Watch(FakeServices::room_code())));
    assert_eq!(
        driver.settle().says("Watching.").bookmark().query,
        format!("spectate={}", FakeServices::room_code())
    );
    let mut driver = driver.reload();
    assert!(!driver.says("Match.").says("Watching.").client.connection.session.is_member());
    driver.press("Menu").press("Leave").press("Leave").says("Title.");
}

#[test]
fn a_replay_file_does_not_open_during_a_match() {
    against_a_friend(VERSUS_GAME).open_file(GOLDEN).says("Match.").says("Leave the match to watch a replay.");
}

#[test]
fn the_results_offer_no_replay_until_it_is_saved() {
    let mut driver = against_a_friend(VERSUS_GAME);
    driver.wait(4000).services.friends[0].leave();
    driver.wait_for("Results.").says("1. Ada");
    assert_eq!(
        driver.wait(1000).buttons(),
        ["Rematch", "Change game", "Back to lobby", "Say something", "Leaderboard"]
    );
    driver.services.save_result();
    assert!(driver.wait(100).offers("Watch replay"));
    driver.press("Back to lobby").says("Ada (you, host, not ready)");
}

#[test]
fn a_team_is_one_row_and_its_results_lead_to_the_board_for_its_size() {
    let mut driver = against_a_friend("hoshi");
    driver.wait_for("Results.").says(". Ada and Bo ");
    assert!(!driver.status.contains("1. Ada"), "{}", driver.status);
    driver.press("Leaderboard").says("Score, People, Two");
}

#[test]
fn an_offline_run_sets_a_best_that_the_lobby_and_the_next_run_show() {
    let mut driver = Driver::on_title("squid-run");
    driver
        .press("Play offline")
        .press("Ready")
        .wait_for("Results.")
        .settle()
        .says("A new best on this device!");
    assert!(driver.services.stored[&StorageKey::Bests].contains(r#""game": "squid-run@2""#));
    assert_eq!(driver.buttons(), ["Play again", "Change game", "Back to lobby", "Watch replay"]);
    driver.press("Watch replay").says("Replay. Players: Ada.").press("Close replay").says("Results.");
    driver.press("Back to lobby").says("Best on this device:").press("Ready").says("Offline best");
}

#[test]
fn a_match_that_ends_on_a_kill_shows_it_again_before_the_results() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Play offline");
    let session = &mut driver.client.connection.session;
    let mut lobby = session.lobby().unwrap().clone();
    lobby.settings.extend([("wins".into(), 1), ("rocks".into(), 1)]);
    lobby.seed = Some(seedcade_shared::Seed::Open(1));
    session.configure(lobby);
    driver.settle().press("Ready").wait_for("Final kill, in slow motion.").press("Skip").says("Results.");
}

#[test]
fn a_round_that_ends_on_a_kill_is_replayed_in_its_pause_but_the_last_kill_only_before_the_results() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Play offline");
    let session = &mut driver.client.connection.session;
    let mut lobby = session.lobby().unwrap().clone();
    lobby.seed = Some(seedcade_shared::Seed::Open(1));
    session.configure(lobby);
    driver.settle().press("Ready").wait_for("Round 1: won by");
    assert!(!driver.status.contains("Replay: "));
    driver.wait(1500).says("Replay: ").wait(3000);
    assert!(!driver.status.contains("Replay: "));

    let is_decided = |driver: &Driver| {
        let mirror = driver.client.connection.session.mirror().unwrap();
        mirror.confirmed::<seedcade_shared::games::five_point_five::View>().unwrap().decided
    };
    assert!((0..3000).any(|_| is_decided(driver.wait(200))));
    assert!(!driver.wait(1800).status.contains("Replay: "));
    driver.wait_for("Final kill, in slow motion.");
}

#[test]
fn every_game_outlasts_a_window_with_no_room() {
    for game in games::all() {
        let mut driver = Driver::on_title(game.id());
        driver.squeeze().press("Play offline").squeeze().press("Ready").squeeze().squeeze();
        assert!(["Match.", "Results."].iter().any(|it| driver.status.starts_with(it)), "{}", driver.status);
    }
}
