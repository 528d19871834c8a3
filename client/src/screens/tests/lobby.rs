//! A room between matches.

use macroquad::prelude::KeyCode;
use seedcade_shared::{protocol::Emote, room::RoomConfig};

use super::driver::{Driver, VERSUS_GAME, server};
use crate::platform::{ControlDescription, ControlRole, WindowRequest, fake::FakeServices};

/// Ada is the host, and Bo her guest.
fn as_host(game: &str) -> Driver {
    let mut driver = Driver::in_room(server(game));
    driver.services.add_friend("Bo");
    driver.settle();
    driver
}

fn as_guest(game: &str) -> Driver {
    let mut services = server(game);
    services.add_friend("Bo");
    Driver::in_room(services)
}

#[test]
fn only_the_host_can_add_bots_or_remove_players() {
    let offers =
        |driver: Driver| ["Add bot", "Remove Bo", "Ready", "Rename"].map(|label| driver.offers(label));
    assert_eq!(offers(as_host(VERSUS_GAME)), [true; 4]);
    assert_eq!(offers(as_guest(VERSUS_GAME)), [false, false, true, true]);
}

#[test]
fn the_lobby_says_what_it_waits_for_until_the_match_begins() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.says("A seat must be filled. Invite a friend, or add a bot.");
    ["Bo", "Cy"].into_iter().for_each(|name| driver.services.add_friend(name));
    driver
        .settle()
        .says("The match starts when everyone is ready.")
        .press("Ready")
        .says("Waiting for Bo and Cy.");
    driver.services.friends[0].set_ready(true);
    assert!(driver.settle().says("Waiting for Cy.").offers("Not ready"));
    driver.services.friends[1].set_ready(true);
    driver.settle().says("Match.");
}

#[test]
fn a_quick_match_counts_down_and_has_no_host() {
    let mut driver = Driver::launch("", FakeServices::new(&RoomConfig::quick(VERSUS_GAME)));
    driver.press("Quick match").says("Bots fill the open seats.");
    assert!(driver.offers("Start now") && !driver.offers("Add bot") && !driver.status.contains("host"));
    driver.wait_for("Starting in 1.").wait_for("Match.");
}

#[test]
fn removing_a_player_asks_first() {
    let mut driver = as_host(VERSUS_GAME);
    assert_eq!(driver.press("Remove Bo").says("Remove Bo?").buttons(), ["Keep", "Remove"]);
    driver.press_key(KeyCode::Escape).says("Bo (not ready)");
    assert!(!driver.press("Remove Bo").press("Remove").says("Lobby.").status.contains("Bo ("));
}

#[test]
fn a_guest_is_told_on_becoming_the_host() {
    let mut driver = as_guest(VERSUS_GAME);
    driver.services.friends[0].leave();
    assert!(driver.settle().says("You are the host now.").offers("Add bot"));
}

#[test]
fn a_real_time_game_is_shared_by_pressing_fire_and_a_game_of_turns_by_a_button() {
    let seats = |driver: &Driver| driver.client.connection.session.lobby().unwrap().couch.len();
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    assert!(!driver.offers("Add a player on this device"));
    assert_eq!(seats(driver.press_key(KeyCode::Space).press_key(KeyCode::C)), 2);

    let mut driver = Driver::in_room(server("acorn"));
    assert_eq!(seats(driver.press_key(KeyCode::Space).press_key(KeyCode::C)), 1);
    assert_eq!(seats(driver.press("Add a player on this device")), 2);
}

#[test]
fn the_invitation_is_a_link_that_an_offline_lobby_does_not_have() {
    let link = format!("http://arcade.test/?room={}", FakeServices::room_code());
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    assert_eq!(driver.says(&link).press("Copy link").ui.requests, [WindowRequest::Copy(link)]);
    driver
        .press("Leave")
        .press("Leave")
        .says("Title.")
        .press("Play offline")
        .says("Lobby. Offline.")
        .says("No scores yet");
    assert!(["Copy link", "Rename", "Say something"].iter().all(|label| !driver.offers(label)));
}

#[test]
fn an_emote_shows_for_a_while_and_cannot_be_repeated_at_once() {
    let mut driver = as_host(VERSUS_GAME);
    assert!(!driver.press("Say something").press("Hello!").says("Ada says: Hello!").offers("Say something"));
    driver.services.friends[0].emote(Emote::Wow);
    driver.settle().says("Bo says: Wow!").wait(4000);
    assert!(!driver.status.contains("says") && driver.offers("Say something"));
}

#[test]
fn the_host_changes_the_options_and_a_guest_only_reads_them() {
    let mut driver = as_host(VERSUS_GAME);
    driver.press("Match options").press("Type a seed").type_text(" 42 ").press("Set").press("Room: private");
    driver.says("Next match: Seed 42.").says("Room: public.");
    assert_eq!(
        as_guest(VERSUS_GAME).press("Match options").says("Next match: Random level.").buttons(),
        ["Back"]
    );
}

#[test]
fn the_seed_field_shows_the_present_seed_and_a_bad_or_empty_one_changes_nothing() {
    let mut driver = as_host(VERSUS_GAME);
    let seed =
        driver.press("Match options").press("Roll a seed").client.connection.session.lobby().unwrap().seed;
    let is_shown = |it: &ControlDescription| matches!(&it.role, ControlRole::Field { text, .. } if text.parse().ok() == seed);
    assert!(driver.press("Type a seed").ui.controls().iter().any(is_shown));
    for bad in ["forty", ""] {
        driver.type_text(bad).press("Set").says("A seed is a whole number, such as 42");
    }
    driver.press("Back").says(&format!("Next match: Seed {}.", seed.unwrap()));
    driver.press("Random level").says("Next match: Random level.");
}

#[test]
fn the_lobby_warns_of_a_match_that_will_not_count() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    assert!(!driver.press("Add bot").status.contains("will not count"));
    driver
        .press("Bot Nova: medium")
        .press("Bot Nova: hard")
        .says("This match will not count. An easy bot plays in it.");
    Driver::on_title("hoshi").press("Play offline").says("This match will not count. It is played offline.");
}

#[test]
fn only_a_room_for_friends_has_a_qr_code_and_it_can_be_enlarged() {
    let mut driver = Driver::launch("", FakeServices::new(&RoomConfig::quick(VERSUS_GAME)));
    assert!(!driver.press("Quick match").offers("Enlarge the QR code") && driver.offers("Copy link"));
    let mut driver = as_host(VERSUS_GAME);
    assert_eq!(driver.press("Enlarge the QR code").buttons(), ["Close"]);
    assert!(driver.go_back().says("Lobby.").offers("Ready"));
}

#[test]
fn a_shared_device_s_seats_get_names_that_last_into_the_match_and_its_results() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.press_key(KeyCode::Space).press_key(KeyCode::C).press("Name Ada (P2)");
    driver.type_text("A name that is much too long").press("Save").says("at most 16 characters");
    driver.type_text("  Little \u{a0}Bo ").press("Save").says("Little Bo (P2)");
    let mut driver = driver.reload();
    driver
        .press("Ready")
        .says("Ada (P1): ← → ↑ · Fire: Space · Dash: ↓. Little Bo (P2): A D W · Fire: C · Dash: S.");
    assert!(!driver.wait(6000).status.contains("Fire: Space"));
}

#[test]
fn a_game_with_secrets_has_no_seed_to_choose() {
    assert!(!as_host("acorn").press("Match options").offers("Roll a seed"));
}

#[test]
fn the_wait_is_spent_on_a_warm_up_or_in_a_game_of_turns_on_watching_bots() {
    let mut driver = as_host(VERSUS_GAME);
    driver.press("Warm up").says("Warm-up. 1 other in the lobby, 0 ready.");
    driver.press("Back to lobby").says("Lobby.");
    let mut driver = as_host("acorn");
    assert!(!driver.offers("Warm up"));
    driver.press("Watch bots").says("Watching bots.").press_key(KeyCode::Escape).says("Lobby.");
}

#[test]
fn the_match_starts_whatever_is_open_over_the_lobby() {
    let mut driver = as_host(VERSUS_GAME);
    driver.press("Ready").press("Settings").press("Credits").services.friends[0].set_ready(true);
    driver.settle().says("Match.");
}

#[test]
fn a_short_outage_gets_a_banner_and_a_long_one_covers_the_lobby() {
    let mut driver = as_host(VERSUS_GAME);
    driver.services.go_down();
    assert!(driver.settle().says("Reconnecting.").offers("Ready"));
    assert_eq!(driver.wait(2000).says("Reconnecting.").buttons(), ["Leave"]);
    driver.press("Leave").says("Leave the room?").press("Leave").says("Title.");
}
