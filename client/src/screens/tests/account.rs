//! The player's own screens: their record, their name and their account.

use seedcade_shared::{MatchId, PlayerId, protocol::Player};
use serde_json::{Value, json};

use super::driver::{Driver, VERSUS_GAME};
use crate::{
    games,
    platform::{WindowRequest, fake::FakeServices},
};

fn on_profile() -> Driver {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Your player");
    driver
}

fn game_record(game: &str, played: u32, boards: Value) -> Value {
    let mut record =
        json!({ "game": game, "played": played, "first_places": 1, "seconds": 120, "stats": { "kills": 3 } });
    record["boards"] = boards;
    record
}

/// A match in which Ada comes first, with Bo if it has two seats.
fn match_record(game: &str, seats: u64, daily: Option<&str>) -> Value {
    let standing = |seat| json!({ "seat": seat, "player": PlayerId::from_bits(seat), "place": seat + 1, "score": 40, "stats": {} });
    let bo = Player::new(PlayerId::from_bits(1), "Bo");
    json!({
        "id": MatchId::from_bits(9), "game": game, "at": "2026-01-05T10:00:00Z", "daily": daily, "ratings": [],
        "standings": (0..seats).map(standing).collect::<Vec<_>>(), "players": [FakeServices::player(), bo],
    })
}

#[test]
fn the_profile_names_every_played_game_and_each_leads_to_the_board_that_has_the_best() {
    let boards = json!({
        "score": { "rank": 3, "value": 900, "total": 8, "revision": 1 },
        "wins": { "rank": 2, "value": 1, "total": 5 },
    });
    let games = [game_record("hoshi", 2, json!({})), game_record("whirligig", 7, boards)];
    let mut driver = on_profile();
    driver.answer("GET players/", 200, json!({ "games": games }));
    driver
        .says("9 matches in 2 games, 4 min. Whirligig: Best 900, 3rd of 8. 7 matches · 2 min · Wins 1 (2nd)");
    driver.says("Hoshi: No solo rank. 2 matches · 2 min · 3 kills.");
    driver.press("Whirligig leaderboard").says("Leaderboard. Whirligig: Score");
    let path = driver.answer("GET leaderboards/whirligig?", 200, json!({})).path;
    assert!(path.contains("revision=1") && path.contains("around="), "{path}");
}

#[test]
fn a_small_phone_reaches_every_played_game_by_turning_pages() {
    let games: Vec<_> = games::all().iter().map(|game| game_record(game.id(), 1, json!({}))).collect();
    let mut driver = on_profile();
    driver.answer("GET players/", 200, json!({ "games": games }));
    let mut offered = driver.squeeze().hold_upright().buttons();
    for _ in 0..2 {
        offered.extend(driver.press("More games").buttons());
    }
    offered.retain(|label| label.ends_with(" leaderboard"));
    let expected: Vec<_> =
        games::all().iter().map(|game| format!("{} leaderboard", game.newest().name)).collect();
    assert_eq!(offered, expected);
}

#[test]
fn a_match_is_dated_by_the_server_s_day() {
    let mut played = match_record("acorn", 2, None);
    played["day"] = json!("2026-01-04");
    let mut driver = on_profile();
    driver.press("Matches").answer("GET matches?", 200, json!({ "matches": [played] }));
    driver.says("score 40, 4 Jan 2026");
}

#[test]
fn the_history_covers_all_games_and_only_rivals_are_played_against() {
    let matches = [
        match_record("acorn", 2, None),
        match_record("hoshi", 2, None),
        match_record("dungeon", 1, None),
        match_record("flappy-duck", 1, Some("2026-01-05")),
        match_record("from-the-future", 2, None),
    ];
    let mut driver = on_profile();
    let request = driver.press("Matches").answer("GET matches", 200, json!({ "matches": matches }));
    assert!(!request.path.contains("game="));
    for row in [
        "Acorn, 1st vs Bo",
        "Hoshi, With Bo",
        "Dungeon, Solo run",
        "Flappy Duck, Daily run",
        "from-the-future, 1st vs Bo",
    ] {
        assert!(driver.says(row).offers(&format!("Watch: {row}, score 40, 5 Jan 2026")));
    }
}

#[test]
fn a_record_or_a_history_that_failed_to_load_can_be_asked_for_again() {
    let mut driver = on_profile();
    driver.refuse("GET players/", 503, "No database.").says("No database.").press("Retry");
    driver.answer("GET players/", 200, json!({ "games": [] }));
    driver.says("Finish a match").press("Matches").refuse("GET matches", 503, "Busy.").says("Busy.");
    driver.press("Retry").answer("GET matches", 200, json!({ "matches": [] }));
    assert!(!driver.says("No matches yet.").offers("Retry"));
}

#[test]
fn the_history_pages_back_by_the_cursors_that_it_came_by() {
    let mut driver = on_profile();
    driver.press("Matches");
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
    driver.press("Get a recovery code").says("A new code replaces any older one.").press("Make a code");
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
