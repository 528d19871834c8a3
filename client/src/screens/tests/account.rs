//! The player's own screens: their record, their name and their account.

use serde_json::json;

use super::driver::{Driver, VERSUS_GAME};
use crate::platform::{WindowRequest, fake::FakeServices};

fn on_profile() -> Driver {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Your player");
    driver
}

#[test]
fn the_profile_tells_of_the_chosen_game_alone() {
    let record = |game, played| {
        json!({
            "game": game, "played": played, "first_places": 1, "seconds": 120, "stats": { "kills": 3 },
            "boards": { "wins": { "rank": 2, "value": 1, "total": 5 } },
        })
    };
    let mut driver = on_profile();
    driver.answer("GET players/", 200, json!({ "games": [record("acorn", 7), record(VERSUS_GAME, 2)] }));
    driver.says("2 matches · 1 first place · 2 min. 3 kills. Wins 1, 2nd of 5.");
    driver.press("Wins leaderboard").says("Leaderboard. Wins");
}

#[test]
fn the_history_pages_back_by_the_cursors_that_it_came_by() {
    let mut driver = on_profile();
    let mut turn = |button: Option<&str>, next: Option<&str>| {
        button.into_iter().for_each(|button| _ = driver.press(button));
        let path = driver.answer("GET matches", 200, json!({ "matches": [], "next": next })).path;
        let cursor = path.split_once("cursor=").map(|(_, cursor)| cursor.to_owned());
        (cursor, ["Newer matches", "Older matches"].map(|label| driver.offers(label)))
    };
    assert_eq!(turn(None, Some("a")), (None, [false, true]));
    assert_eq!(turn(Some("Older matches"), Some("b")), (Some("a".into()), [true, true]));
    assert_eq!(turn(Some("Older matches"), None), (Some("b".into()), [true, false]));
    assert_eq!(turn(Some("Newer matches"), Some("b")), (Some("a".into()), [true, true]));
}

#[test]
fn a_refused_name_stays_to_be_corrected_and_an_accepted_one_goes_back() {
    let mut driver = on_profile();
    driver.press("Rename").type_text("Bot").press("Save").refuse(
        "PATCH players/me",
        422,
        "That is reserved.",
    );
    driver.says("Name. You are Ada. That is reserved.").type_text("Eve").press("Save");
    let request = driver.answer("PATCH players/me", 200, json!(FakeServices::player()));
    assert_eq!(request.body.unwrap(), r#"{"name":"Eve"}"#);
    driver.says("Player.");
}

#[test]
fn an_empty_name_or_code_is_never_sent() {
    let mut driver = on_profile();
    driver.services.requests.clear();
    driver.press("Rename").type_text("  ").press("Save").says("Player.");
    driver.press("Use a recovery code").press("Use").says("Use a code.");
    assert!(driver.services.requests.is_empty());
}

#[test]
fn a_recovery_code_is_made_only_on_request_and_then_can_be_copied() {
    let mut driver = on_profile();
    driver.press("Get a recovery code").says("A new code replaces your older one.").press("Make a code");
    assert!(!driver.offers("Make a code"));
    driver.answer("POST players/me/recovery-code", 201, json!({ "recovery_code": "AB-CD" }));
    assert_eq!(
        driver.says("Yours is AB-CD.").press("Copy code").ui.requests,
        [WindowRequest::Copy("AB-CD".into())]
    );
}

#[test]
fn recovering_warns_unless_the_present_player_is_known_to_have_no_matches() {
    let mut driver = on_profile();
    driver.press("Use a recovery code").says("Ada and their matches will be left behind").press("Back");
    driver.answer("GET players/", 200, json!({ "games": [] }));
    assert!(!driver.press("Use a recovery code").status.contains("left behind"));
}

#[test]
fn a_good_recovery_code_replaces_the_stored_token_and_a_bad_one_does_not() {
    let mut driver = on_profile();
    driver.press("Use a recovery code").type_text("AB-CD").press("Use");
    driver.refuse("POST tokens", 401, "No such code.").says("No such code.");
    assert_eq!(driver.services.token.as_deref(), Some("ada's token"));
    driver.press("Use").answer("POST tokens", 201, json!({ "name": "Eve", "token": "eve's token" }));
    assert_eq!(driver.says("Welcome back, Eve.").services.token.as_deref(), Some("eve's token"));
}

#[test]
fn deleting_asks_first_cannot_be_called_off_midway_and_ends_as_a_new_guest() {
    let mut driver = on_profile();
    driver.press("Delete your player").says("Ada will be gone for good").press("Keep").says("Player.");
    assert!(driver.press("Delete your player").press("Delete").buttons().is_empty());
    driver.answer("DELETE players/me", 204, json!(null));
    driver.says("Title.").says("Ada is deleted.");
    assert_eq!(driver.answer("POST players", 201, json!({ "name": "Guest", "token": "new" })).token, None);
}
