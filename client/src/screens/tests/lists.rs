//! The lists that come from the server: public rooms and leaderboards.

use macroquad::prelude::KeyCode;
use seedcade_shared::{MatchId, PlayerId, RoomCode, protocol::Player};
use serde_json::{Value, json};

use super::driver::{Driver, VERSUS_GAME};
use crate::platform::{WindowRequest, fake::FakeServices};

/// Only the first room has a free seat.
fn rooms(count: u64) -> Value {
    let room = |number| {
        json!({
            "code": RoomCode::from_bits(number), "game": VERSUS_GAME, "host": "Bo",
            "players": 1, "bots": 2, "joinable": number == 0, "playing": false,
        })
    };
    json!({ "rooms": (0..count).map(room).collect::<Vec<_>>() })
}

fn board(next: Option<&str>) -> Value {
    let entry =
        json!({ "rank": 1, "player": FakeServices::player(), "value": 40, "match": MatchId::from_bits(9) });
    json!({ "counts": "Standard matches count.", "entries": [entry], "total": 12, "next": next })
}

#[test]
fn a_full_room_can_be_watched_but_not_joined() {
    let [open, full] = [0, 1].map(RoomCode::from_bits);
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Join a room").answer("GET rooms", 200, rooms(2));
    driver.says("Five Point Five, 1 player, 2 bots");
    assert!(!driver.offers(&format!("Join {full}")) && !driver.offers("More rooms"));
    assert!(driver.offers(&format!("Watch {full}")));
    driver.press(&format!("Join {open}")).says("Lobby.");
}

#[test]
fn a_list_of_rooms_that_shrinks_does_not_leave_the_player_on_an_empty_page() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let watch = |number| format!("Watch {}", RoomCode::from_bits(number));
    driver.press("Join a room").answer("GET rooms", 200, rooms(10));
    assert!(driver.offers(&watch(0)) && !driver.offers("Previous rooms"));
    driver.press("More rooms").press("More rooms");
    assert!(driver.offers(&watch(9)) && !driver.offers("More rooms"));
    driver.wait(3000).answer("GET rooms", 200, rooms(6));
    assert!(driver.offers(&watch(5)) && !driver.offers("More rooms"));
}

#[test]
fn a_mistyped_code_is_refused_on_the_spot_and_a_link_is_followed() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Join a room").type_text("AB").press("Join").says("Join. Type a room code");
    assert!(driver.client.notices.current().is_some());
    let link = format!("http://arcade.test/?room={}", FakeServices::room_code());
    driver.type_text(&link).press("Join").says("Lobby.");
}

#[test]
fn a_board_pages_by_cursor_and_a_new_filter_starts_at_the_top() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Leaderboard").says("Loading.").answer(
        "GET leaderboards/five-point-five?",
        200,
        board(Some("abc")),
    );
    assert!(!driver.says("1. Ada 40 (you)").offers("Previous page"));
    let second = driver.press("Next page").answer("GET leaderboards/five-point-five?", 200, board(None));
    assert!(second.path.ends_with("cursor=abc") && second.token.is_some() && !driver.offers("Next page"));
    let wins = driver.press("Wins").answer("GET leaderboards/five-point-five?", 200, board(None));
    assert!(wins.path.contains("board=wins") && !wins.path.contains("cursor"));
}

#[test]
fn only_a_player_who_is_on_the_board_can_be_found_on_it() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Leaderboard").answer("GET leaderboards/five-point-five?", 200, board(None));
    driver
        .refuse("GET leaderboards/five-point-five/players", 404, "No.")
        .says("12 on this board, but not you");
    assert!(!driver.offers("Find me"));
    driver.press("Wins").answer(
        "GET leaderboards/five-point-five/players",
        200,
        json!({ "rank": 3, "value": 1, "total": 12 }),
    );
    assert!(driver.press("Find me").answer("GET leaderboards", 200, board(None)).path.contains("around="));
}

#[test]
fn a_board_has_only_the_filters_that_its_game_and_measure_have() {
    let mut driver = Driver::on_title("hoshi");
    driver.press("Leaderboard");
    assert_eq!(
        ["Four", "Daily run", "Week", "Rating"].map(|label| driver.offers(label)),
        [true, true, true, false]
    );
    assert!(!driver.press("Daily run").says("Hoshi: Daily run, People, Solo, Day.").offers("Week"));
    assert!(!Driver::on_title(VERSUS_GAME).press("Leaderboard").offers("Solo"));
}

#[test]
fn a_board_that_failed_to_load_can_be_asked_for_again_and_its_rows_open_replays() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver
        .press("Leaderboard")
        .refuse("GET leaderboards/five-point-five?", 503, "No database.")
        .says("No database.");
    driver.press("Retry").answer("GET leaderboards/five-point-five?", 200, board(None));
    driver.press("Watch Ada").says("Replay. Loading.");
    driver
        .refuse(&format!("GET matches/{}/replay", MatchId::from_bits(9)), 404, "Gone.")
        .says("No replay. This server does not have that match.");
    driver.press("Back").says("Leaderboard.");
}

#[test]
fn a_board_changes_game_and_keeps_the_filters_that_the_new_game_has() {
    let mut driver = Driver::on_title("hoshi");
    driver.press("Leaderboard").press("Daily run").press("Two").press("Programs");
    driver.press("Change game: Hoshi").press("Sector 7G").says("Sector 7G: Daily run, Programs, Two, Day.");
    driver.press("Change game: Sector 7G").press("Acorn").says("Acorn: Score, Programs, All time.");
    let request = driver.answer("GET leaderboards/acorn?", 200, board(None));
    assert!(!request.path.contains("team="));
}

#[test]
fn a_small_phone_folds_the_filters_into_a_sheet_that_closes_before_the_screen_does() {
    let mut driver = Driver::on_title("hoshi");
    driver.press("Leaderboard").hold_upright();
    assert!(driver.answer("GET leaderboards/hoshi?", 200, board(None)).path.ends_with("limit=8"));
    assert!(!driver.offers("Week"));
    assert!(!driver.press("Filters").says("Choose a board.").offers("Watch Ada"));
    driver.press("Week").press("Done").says("Hoshi: Score, People, Solo, Week.");
    driver.press("Filters").squeeze().press_key(KeyCode::Escape).says("Week. Loading.");
    driver.press_key(KeyCode::Escape).says("Title.");
}

#[test]
fn the_web_page_is_that_of_the_shown_board() {
    let mut driver = Driver::on_title("hoshi");
    driver.press("Leaderboard").press("Week").press("Three").press("Open this board as a web page");
    let path = "leaderboard?game=hoshi&board=score&period=week&team=3&who=people";
    let pages = [(200, json!({ "key": null })), (404, json!({})), (200, json!({ "key": "scp_1" }))].map(
        |(status, body)| {
            driver.answer("POST players/me/page-key", status, body);
            driver.press("Open this board as a web page").ui.requests.remove(0)
        },
    );
    assert_eq!(pages, [path.into(), path.into(), format!("{path}&key=scp_1")].map(WindowRequest::OpenPage));
}

/// A board whose entries come from these matches. Ada has the second entry.
fn team_board(matches: impl IntoIterator<Item = u64>) -> Value {
    let entry = |(rank, id): (u64, u64)| {
        let other = Player::new(PlayerId::from_bits(rank), format!("P{rank}"));
        let player = if rank == 2 { FakeServices::player() } else { other };
        json!({ "rank": rank, "player": player, "value": 90 - id, "match": MatchId::from_bits(id) })
    };
    let entries: Vec<_> = (1..).zip(matches).map(entry).collect();
    json!({ "counts": "", "entries": entries, "total": 30, "next": "abc" })
}

#[test]
fn a_team_is_one_row_with_one_rank() {
    let mut driver = Driver::on_title("hoshi");
    driver.press("Leaderboard").press("Two").answer("GET leaderboards/hoshi?", 200, team_board([0, 0, 1]));
    driver.answer("GET leaderboards/hoshi/players", 200, json!({ "rank": 2, "value": 90, "total": 30 }));
    driver.says("1. P1 and Ada 90 (you), 3. P3 and 1 team-mate 89. You are 1st of 30.");
    driver.press("Solo").answer("GET leaderboards/hoshi?", 200, team_board([0, 0]));
    driver.says("1. P1 90, 2. Ada 90 (you).");
}

#[test]
fn a_page_with_more_teams_than_rows_skips_none_of_them() {
    let mut driver = Driver::on_title("hoshi");
    let request =
        driver.press("Leaderboard").press("Two").answer("GET leaderboards/hoshi?", 200, team_board(0..14));
    assert!(request.path.ends_with("limit=14"));
    assert!(!driver.says("7. P7").status.contains("8. P8"));
    driver.press("Next page").says("8. P8").says("14. P14").press("Previous page").says("1. P1 ");
    driver.press("Next page").press("Next page");
    assert!(driver.answer("GET leaderboards/hoshi?", 200, board(None)).path.ends_with("cursor=abc"));
}

#[test]
fn a_rank_that_failed_to_load_can_be_asked_for_again() {
    let rank = "GET leaderboards/five-point-five/players";
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.press("Leaderboard").answer("GET leaderboards/five-point-five?", 200, board(None));
    driver.refuse(rank, 503, "Busy.").says("Your rank did not load").press("Retry");
    driver.answer(rank, 200, json!({ "rank": 1, "value": 40, "total": 12 }));
    driver.says("You are 1st of 12");
}
