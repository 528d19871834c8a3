//! The title, and the screens that it opens without a server.

use macroquad::prelude::KeyCode;
use serde_json::json;

use super::driver::{Driver, VERSUS_GAME, server};
use crate::platform::{StorageKey, WindowRequest, fake::FakeServices};

#[test]
fn only_a_score_game_offers_runs_beside_its_quick_match() {
    let offers =
        |game| ["Quick match", "Play", "Daily run"].map(|label| Driver::on_title(game).offers(label));
    assert_eq!(offers(VERSUS_GAME), [true, false, false]);
    assert_eq!(offers("hoshi"), [true, true, true]);
}

#[test]
fn each_menu_opens_from_the_title_and_goes_back_to_it() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    for (button, screen) in [
        ("All games", "Games."),
        ("Join a room", "Join."),
        ("Leaderboard", "Leaderboard."),
        ("How to play", "How to play. Five Point Five."),
        ("Settings", "Settings."),
        ("Your player", "Player. You are Ada."),
    ] {
        driver.press(button).says(screen).press("Back").says("Title.");
        driver.press(button).press_key(KeyCode::Escape).says("Title.");
    }
    driver.press("Settings").press("Credits").says("Credits.").press("Back").says("Settings.");
}

#[test]
fn the_games_go_round_and_the_picker_closes_on_a_choice() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let last = crate::games::all().last().unwrap().newest().name;
    driver
        .press("Previous game")
        .says(&format!("Game: {last}."))
        .press("Next game")
        .says("Game: Five Point Five.");
    driver.press("All games").press("Acorn").says("Title. You are Ada. Game: Acorn.");
}

#[test]
fn a_new_device_signs_up_and_tries_again_after_a_failure() {
    let mut services = server(VERSUS_GAME);
    services.token = None;
    let mut driver = Driver::launch("", services);
    driver.refuse("POST players", 503, "Busy.").says("Busy. Trying http://arcade.test/ again…");
    assert!(!driver.offers("Your player") && driver.services.requests.is_empty());
    driver.wait(3000).answer("POST players", 201, json!({ "name": "Ada", "token": "new" }));
    assert_eq!(driver.says("You are Ada.").services.token.as_deref(), Some("new"));
}

#[test]
fn a_daily_run_makes_a_daily_room_and_skips_its_lobby() {
    let mut driver = Driver::on_title("hoshi");
    driver.press("Daily run").says("Entering.");
    let request = driver.answer("POST rooms", 201, json!({ "code": FakeServices::room_code() }));
    assert!(request.body.unwrap().contains(r#""daily":true"#) && request.token.is_some());
    driver.says("Match.");
}

#[test]
fn the_way_into_a_room_can_be_cancelled_and_a_refusal_is_shown() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Make a room").says("On the way to the room…").press("Cancel").says("Title.");
    driver
        .press("Make a room")
        .refuse("POST rooms", 429, "Too many rooms.")
        .says("Title.")
        .says("Too many rooms.");
    assert!(!driver.wait(5000).status.contains("Too many rooms."));
}

#[test]
fn a_changed_setting_is_stored_and_a_volume_stops_at_its_limit() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Settings").press("Effects volume: more").press("Effects volume: more").says("effects 100");
    assert!(!driver.offers("Effects volume: more"));
    driver.press("Sound: auto").says("Sound off");
    assert_eq!(driver.services.stored[&StorageKey::Settings], "[sound]\neffects = 100\noutput = \"off\"\n");
    assert_eq!(driver.press("Full screen").ui.requests, [WindowRequest::SetFullscreen(true)]);
}

#[test]
fn a_broken_settings_file_is_reported_and_left_alone() {
    let mut services = server(VERSUS_GAME);
    services.stored.insert(StorageKey::Settings, "[sound".into());
    let mut driver = Driver::launch("", services);
    driver.says("line 1").wait(5000).press("Settings").press("Sound: auto").says("It is left as it is");
    assert_eq!(driver.services.stored[&StorageKey::Settings], "[sound");
}

#[test]
fn a_key_that_does_two_things_is_a_conflict_until_it_is_reset() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Settings").press("Controls").press("Thrust: ↑").says("Press a key.");
    driver.press_key(KeyCode::C).says("Conflict: C is Thrust here, and also Fire on Keys 2.");
    driver.press("Reset Keys 1").says("Thrust: ↑").says("Alone, any set of keys works.");
}

#[test]
fn escape_cancels_a_rebinding_and_stays_on_the_controls() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Settings").press("Controls").press("Thrust: ↑").press_key(KeyCode::Escape);
    driver.says("Controls. Keys 1.").says("Thrust: ↑");
}
