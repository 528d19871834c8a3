//! A party, from its lobby to its podium, and its big screen.

use macroquad::prelude::KeyCode;
use seedcade_shared::{protocol::PartyFormat, room::RoomConfig};

use super::driver::{Driver, VERSUS_GAME, server};
use crate::platform::{PageEvent, WindowRequest, fake::FakeServices};

const FRIENDS: [&str; 5] = ["Bo", "Cy", "Di", "Ed", "Flo"];

fn party_server(game: &str, friends: usize) -> FakeServices {
    let mut config = RoomConfig::new(game);
    config.party = Some(true);
    let mut services = FakeServices::new(&config);
    FRIENDS[..friends].iter().for_each(|name| services.add_friend(name));
    services
}

/// Ada is the host of a party with this many friends.
fn hosting(game: &str, friends: usize) -> Driver {
    let mut driver = Driver::in_room(party_server(game, 0));
    FRIENDS[..friends].iter().for_each(|name| driver.services.add_friend(name));
    driver.settle();
    driver
}

fn friends_ready(driver: &mut Driver) -> &mut Driver {
    driver.settle().services.friends.iter_mut().for_each(|friend| friend.set_ready(true));
    driver.settle()
}

/// Has Ada's rival give up, and come back to the party.
fn win_by_resignation(driver: &mut Driver) -> &mut Driver {
    let playing = driver.client.connection.session.lobby().unwrap().playing;
    let rival = driver.services.friends.iter_mut().find(|it| it.lobby().unwrap().playing == playing).unwrap();
    rival.leave();
    rival.join(FakeServices::room_code());
    driver.wait_for("Results.").wait(1000)
}

#[test]
fn the_host_changes_the_game_in_two_taps_from_the_lobby_or_the_results() {
    let mut driver = hosting(VERSUS_GAME, 1);
    driver.press("Change game").press("Acorn").says("Game: Acorn.");
    friends_ready(&mut driver).press("Ready");
    win_by_resignation(&mut driver).says("Party: 1. Ada 100 · 2. Bo 0.");
    driver.press("Change game").press("Hoshi").says("Game: Hoshi. Score: 1. Ada 100, 2. Bo 0.");
    let friend = &driver.services.friends[0];
    assert_eq!((friend.lobby().unwrap().game.as_str(), friend.result()), ("hoshi", None));
}

#[test]
fn a_guest_follows_a_change_is_no_longer_ready_and_is_told_whether_it_counts() {
    let mut driver = Driver::in_room(party_server(VERSUS_GAME, 1));
    assert!(!driver.offers("Change game"));
    driver.press("Ready").press("Warm up").services.friends[0].switch("stance");
    driver.settle().says("Ada (you, not ready)").says("Game: Stance.").says("The next match will count");
    let mut lobby = driver.services.friends[0].lobby().unwrap().clone();
    lobby.settings.values_mut().take(1).for_each(|value| *value += 1);
    driver.services.friends[0].configure(lobby);
    driver.settle().says("will not count for the leaderboard. Its settings are not the defaults.");
}

#[test]
fn offline_a_score_runs_on_from_game_to_game_and_a_versus_game_brings_its_bots() {
    let mut driver = Driver::on_title("flappy-duck");
    driver.press("Play offline").press_key(KeyCode::Space).press_key(KeyCode::C).wait(1000).press("Ready");
    driver.wait_for("Results.").wait(1000).press("Change game").press("Acorn");
    driver
        .says("Players: Ada (P1) (you, host, not ready), Ada (P2)")
        .says("Score: 1. Ada (P1) 50, 1. Ada (P2) 50.");
    driver.press("Remove Ada (P2)").press("Change game").press("Five Point Five").says("Bot Vega (medium)");
}

#[test]
fn a_double_tap_on_ready_counts_once() {
    let mut driver = hosting(VERSUS_GAME, 1);
    let ready = driver.ui.controls().iter().position(|control| control.label == "Ready").unwrap();
    driver.send_each([ready, ready, ready].map(PageEvent::Activated)).says("Ada (you, host, ready)");
    driver.wait(1000).press("Not ready").says("Ada (you, host, not ready)");
}

#[test]
fn the_results_show_who_wants_a_rematch_and_who_has_left() {
    let mut driver = Driver::in_room(server("flappy-duck"));
    FRIENDS[..2].iter().for_each(|name| driver.services.add_friend(name));
    friends_ready(&mut driver).press("Ready").wait_for("Results.");
    driver.services.friends[0].set_ready(true);
    driver.services.friends[1].leave();
    driver.settle().says("Bo: ready. Cy: left.");
}

#[test]
fn a_reload_remembers_who_shares_the_keyboard_and_in_which_order() {
    let mut driver = Driver::in_room(party_server(VERSUS_GAME, 0));
    let before = driver.press_key(KeyCode::C).press_key(KeyCode::Space).client.players.couch.controllers();
    let mut driver = driver.reload();
    assert_eq!(
        (driver.client.players.couch.controllers(), driver.says("Ada (P2)").offers("Ready")),
        (before, true)
    );
}

#[test]
fn whoever_finishes_early_watches_the_other_tables_and_flicks_between_them() {
    let mut driver = hosting("acorn", 5);
    friends_ready(driver.says("At your table: ")).press("Ready");
    assert!(win_by_resignation(&mut driver).offers("Watch others"));
    driver.wait_for("Table 1 of 2 still playing.").press("Next table").says("Table 2 of 2 still playing.");
    driver
        .press("Menu")
        .press("Party")
        .press("End round")
        .press("End it")
        .wait_for("Lobby.")
        .says("Score: 1. Ada 100, 2.");
}

#[test]
fn the_host_can_sit_out_and_start_without_the_idle() {
    let mut driver = hosting("acorn", 3);
    driver.press("Sit out").says("You are sitting out. Waiting for 3 players.").wait(1000);
    assert!(!driver.offers("Start without the others"));
    driver.services.friends[..2].iter_mut().for_each(|friend| friend.set_ready(true));
    driver
        .settle()
        .says("Waiting for Di.")
        .press("Start without the others")
        .says("Match.")
        .says("Watching.");
    assert_eq!(driver.client.room_to_return_to(), Some(FakeServices::room_code()));
}

#[test]
fn the_host_hands_over_the_role_in_any_room() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.services.add_friend("Bo");
    driver
        .settle()
        .press("People")
        .press("Bo")
        .press("Make host")
        .says("Ada (not ready), Bo (host, not ready).");
}

#[test]
fn a_playlist_shows_each_result_in_its_own_game_and_ends_on_a_podium() {
    let mut driver = hosting(VERSUS_GAME, 1);
    driver.press("Party").press("Format").press("Stance").press("Acorn").press("Start playlist");
    assert!(!driver.says("Game: Stance. Game 1 of 2.").offers("Change game"));
    for next in ["Game: Acorn. Game 2 of 2.", "Podium: 1. Ada, 2. Bo."] {
        friends_ready(&mut driver).press("Ready");
        win_by_resignation(&mut driver).press("Continue").says(next);
    }
    assert!(driver.press("Back").says("Lobby.").offers("Change game"));
}

#[test]
fn a_knockout_counts_down_to_a_forfeit_and_names_its_champion() {
    let mut driver = hosting(VERSUS_GAME, 1);
    driver
        .press("Party")
        .press("Format")
        .press("Knockout")
        .press("Stance")
        .press("Start knockout")
        .says("Final.");
    driver.press("Ready").wait(1000).press("Last call").says("Forfeit in 30 s: Bo.");
    driver.wait_for("Podium: 1. Ada, 2. Bo.");
}

#[test]
fn the_big_screen_goes_from_who_has_joined_to_the_tables_and_the_podium_by_itself() {
    let link = format!("http://arcade.test/?watch={}", FakeServices::room_code());
    assert_eq!(
        hosting("acorn", 0).press("Party").press("Big screen").ui.requests,
        [WindowRequest::Copy(link.clone())]
    );
    let mut driver = Driver::launch(&link, party_server("acorn", 4));
    driver.says("Big screen.").says("Joined: Bo, Cy, Di, Ed.");
    driver.services.friends[0].set_format(PartyFormat::Playlist { games: vec!["stance".into()] });
    friends_ready(&mut driver).says("Table 1: ").says("Table 2: ");
    assert!(driver.buttons().is_empty() && driver.client.big_screen_room().is_some());
    for _ in 0..2 {
        let shown = driver.client.connection.session.lobby().unwrap().playing;
        driver
            .services
            .friends
            .iter_mut()
            .find(|it| it.lobby().is_some_and(|it| it.playing == shown))
            .unwrap()
            .leave();
        driver.wait(15_000);
    }
    driver.says("Podium: 1. ");
}

#[test]
fn a_link_to_a_full_room_offers_to_watch() {
    let mut services = server("acorn");
    FRIENDS[..2].iter().for_each(|name| services.add_friend(name));
    Driver::in_room(services)
        .says("is full. You can watch it instead.")
        .press("Watch")
        .says("You are watching.");
}

#[test]
fn a_score_game_has_a_quick_match_unless_it_has_one_seat() {
    assert_eq!(["hoshi", "dungeon"].map(|game| Driver::on_title(game).offers("Quick match")), [true, false]);
    let mut driver = Driver::launch("", FakeServices::new(&RoomConfig::quick("hoshi")));
    assert!(!driver.press("Quick match").says("with whoever is here.").offers("Change game"));
}

#[test]
fn a_podium_and_the_big_screen_outlast_a_window_with_no_room() {
    let mut driver = hosting(VERSUS_GAME, 1);
    driver.press("Party").squeeze().press("Format").squeeze().press("Acorn").press("Start playlist");
    friends_ready(&mut driver).press("Ready");
    win_by_resignation(&mut driver).squeeze().press("Continue").squeeze().says("Podium: 1. Ada, 2. Bo.");

    let link = format!("http://arcade.test/?watch={}", FakeServices::room_code());
    let mut driver = Driver::launch(&link, party_server("acorn", 4));
    friends_ready(driver.squeeze()).squeeze().says("Table 2: ");
}

#[test]
fn the_score_follows_those_who_come_and_go_between_rounds() {
    let mut driver = hosting("acorn", 1);
    friends_ready(&mut driver).press("Ready");
    win_by_resignation(&mut driver).press("Back to lobby").press("Party");
    ["Cy", "Di"].iter().for_each(|name| driver.services.add_friend(name));
    driver.settle().says("1. Ada 100, 2. Bo 0, 2. Cy 0, 2. Di 0.");
    driver.services.friends[1].leave();
    driver.settle().says("1. Ada 100, 2. Bo 0, 2. Di 0.");
}
