//! Links, reloads, Back, and what the device remembers between visits.

use macroquad::prelude::KeyCode;
use serde_json::json;

use super::driver::{Driver, VERSUS_GAME, against_a_friend, server};
use crate::platform::{StorageKey, fake::FakeServices};

const HOME: &str = "http://arcade.test/";
const DUCK_RUN: &[u8] = include_bytes!("../../../../shared/golden/flappy-duck-r1-1.seedcade");

fn newcomer(game: &str) -> FakeServices {
    let mut services = server(game);
    services.stored.insert(StorageKey::Notes, String::new());
    services
}

#[test]
fn a_link_names_the_game_and_a_wrong_name_is_reported() {
    let mut driver = Driver::launch("http://arcade.test/?game=Hoshi", server(VERSUS_GAME));
    assert_eq!(driver.says("Game: Hoshi.").bookmark().query, "game=hoshi");
    Driver::launch("http://arcade.test/?game=chess", server(VERSUS_GAME))
        .says("Game: Five Point Five.")
        .says("That link names a game that this arcade does not have.");
}

#[test]
fn a_reload_keeps_the_screens_and_back_closes_them_one_by_one() {
    let mut driver = Driver::on_title("hoshi");
    assert_eq!(driver.press("Settings").press("Credits").bookmark().depth, 2);
    let mut driver = driver.reload();
    driver.says("Credits.").go_back().says("Settings.").go_back().says("Title. You are Ada. Game: Hoshi.");
    assert_eq!(driver.bookmark().depth, 0);
    driver.press("Your player");
    driver.reload().says("You are Ada.").says("Player.");
}

#[test]
fn a_reload_keeps_a_screen_over_the_lobby_unless_the_match_has_begun() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.services.add_friend("Bo");
    driver.press("Ready").press("Match options");
    let mut driver = driver.reload();
    driver.says("Match options.").services.friends[0].set_ready(true);
    driver.services.advance(0);
    driver.reload().says("Match. Room");
}

#[test]
fn a_made_up_list_of_screens_opens_only_those_that_make_sense() {
    let link =
        "http://arcade.test/#at=title&screens=party,board.chess.score,seed,settings,replay.oops,options";
    Driver::launch(link, server(VERSUS_GAME)).says("Settings.").go_back().says("Title.");
}

#[test]
fn the_title_continues_an_online_match_only_while_the_server_still_runs_it() {
    let room = |status| {
        let players = [json!({ "id": FakeServices::player().id, "status": status })];
        json!({ "code": FakeServices::room_code(), "game": "acorn", "players": players })
    };
    let mut driver = against_a_friend("acorn").reopen(HOME);
    driver.answer("GET rooms/", 200, room("playing"));
    assert!(driver.offers("Continue Acorn"));
    driver.wait(3000).answer("GET rooms/", 200, room("away"));
    assert!(!driver.wait(9000).offers("Continue Acorn") && driver.services.requests.is_empty());

    let mut driver = against_a_friend("acorn").reopen(HOME);
    driver.refuse("GET rooms/", 503, "Busy.").wait(3000).answer("GET rooms/", 200, room("playing"));
    driver.press("Continue Acorn").says("You are Ada in seat 1.").press("Menu").press("Leave").press("Leave");
    assert!(driver.reopen(HOME).services.requests.is_empty());
}

#[test]
fn an_offline_run_goes_on_after_a_reload_and_from_the_title() {
    let mut driver = Driver::on_title("dungeon");
    driver.press("Play offline").press("Ready");
    let before = driver.status.clone();
    let step = driver.buttons().remove(0);
    let moved = driver.press(&step).status.clone();
    assert_ne!(moved, before);
    let mut driver = driver.reload();
    assert_eq!(driver.wait(4000).status, moved);

    let mut driver = driver.reopen(HOME);
    driver
        .press("Play offline")
        .says("Your unfinished offline match of Dungeon will be lost.")
        .press("Keep it");
    assert_eq!(driver.press("Continue Dungeon").wait(4000).status, moved);
    driver.press("Pause").press("Leave").says("It ends here").press("Leave");
    assert!(!driver.reopen(HOME).says("Title.").offers("Continue Dungeon"));
}

#[test]
fn a_ghost_race_keeps_its_ghost_through_a_reload_and_the_loser_is_second() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver
        .open_file(DUCK_RUN)
        .refuse("GET matches/", 404, "No such match.")
        .press("Race ghost")
        .press("Race");
    let mut driver = driver.reload();
    driver
        .says("Racing the ghost of")
        .wait_for("Results.")
        .says("1. Ghost ")
        .says(", 2. ")
        .says("The ghost won by");
}

#[test]
fn a_damaged_offline_match_is_reported() {
    let mut services = server(VERSUS_GAME);
    let saved = json!({ "player_name": "Ada", "running_game": "hoshi", "whole": "AAAA", "tail": "?" });
    services.stored.insert(StorageKey::Offline, saved.to_string());
    let mut driver = Driver::launch(HOME, services);
    assert!(!driver.press("Continue Hoshi").says("is damaged").offers("Continue Hoshi"));
}

#[test]
fn a_guest_sees_the_rules_once_and_can_open_them_in_the_lobby_and_in_the_match() {
    let mut services = newcomer("acorn");
    services.add_friend("Bo");
    let mut driver = Driver::in_room(services);
    driver.says("How to play.").go_back().says("Lobby.");
    let mut driver = driver.reload();
    driver.says("Lobby.").press("How to play").says("How to play.").go_back().services.friends[0]
        .set_ready(true);
    driver
        .press("Ready")
        .press_key(KeyCode::Escape)
        .press("How to play")
        .says("How to play.")
        .go_back()
        .says("Match.");
}

#[test]
fn a_first_run_waits_until_its_rules_are_closed() {
    let mut driver = Driver::launch("http://arcade.test/?game=hoshi", newcomer("hoshi"));
    driver.press("Play").answer("POST rooms", 201, json!({ "code": FakeServices::room_code() }));
    driver.wait(5000).says("How to play.").go_back().says("Match.");
}

#[test]
fn the_title_suggests_a_recovery_code_once_a_result_is_saved_until_one_is_made() {
    let mut driver = against_a_friend(VERSUS_GAME);
    driver.wait(4000).services.friends[0].leave();
    driver.wait_for("Results.").services.save_result();
    driver.settle();
    let mut driver = driver.reopen(HOME);
    driver.press("Keep your scores safe: get a recovery code.").press("Make a code");
    driver.answer("POST players/me/recovery-code", 201, json!({ "recovery_code": "AAAA-BBBB" }));
    assert!(!driver.reopen(HOME).says("Title.").status.contains("recovery code"));
    assert!(!Driver::on_title(VERSUS_GAME).status.contains("recovery code"));
}

#[test]
fn the_wait_for_a_server_that_does_not_answer_offers_to_play_offline() {
    let mut services = server("hoshi");
    services.go_down();
    Driver::launch("http://arcade.test/?game=hoshi", services)
        .press("Play")
        .wait(500)
        .says("Entering.")
        .press("Play offline")
        .says("Lobby. Offline.");
}

#[test]
fn the_title_leads_with_playing_offline_while_the_server_is_down() {
    let mut driver = Driver::on_title("hoshi");
    driver.services.go_down();
    assert!(driver.wait(2000).offers("Daily run"));
    assert!(!driver.wait(4000).offers("Daily run") && driver.offers("Play offline"));
    driver.services.come_up();
    assert!(driver.wait_for("You are Ada.").settle().offers("Daily run"));
}

#[test]
fn a_window_neither_replaces_nor_deletes_the_offline_match_of_another_unasked() {
    let mut other = Driver::on_title("dungeon");
    let saved = other.press("Play offline").press("Ready").services.stored[&StorageKey::Offline].clone();

    let mut driver = Driver::on_title("hoshi");
    driver.services.stored.insert(StorageKey::Offline, saved.clone());
    driver.press("Play offline").says("Start another?").press("Start").says("Lobby. Offline.");
    driver.services.stored.insert(StorageKey::Offline, saved);
    assert!(driver.press("Leave").press("Leave").offers("Continue Dungeon"));
}

#[test]
fn a_first_quick_match_is_not_sought_until_its_rules_are_closed() {
    let mut driver = Driver::launch(HOME, newcomer(VERSUS_GAME));
    assert!(!driver.press("Quick match").wait(10_000).says("How to play.").client.wants_room());
    driver.press("Got it").says("Lobby.");
}

#[test]
fn a_ghost_race_starts_from_the_offline_lobby_of_its_own_game() {
    let mut driver = Driver::on_title("flappy-duck");
    driver.press("Play offline").open_file(DUCK_RUN).refuse("GET matches/", 404, "No such match.");
    driver.press("Race ghost").press("Leave and race").says("Racing the ghost of");
}

#[test]
fn nobody_takes_a_seat_under_a_question() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    driver.press("Leave").press_key(KeyCode::C).press_key(KeyCode::M).press("Stay");
    assert!(!driver.says("Lobby.").status.contains("(P2)"));
}
