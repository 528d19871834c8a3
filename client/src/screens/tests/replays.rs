//! The replay viewer.

use macroquad::prelude::KeyCode;
use seedcade_shared::replay::Replay;
use serde_json::{Value, json};

use super::driver::{Driver, VERSUS_GAME, server};
use crate::{
    platform::{ControlRole, HttpResponse, PageEvent, WindowRequest, fake::FakeServices},
    verifier::GOLDEN,
};

const DUCK_RUN: &[u8] = include_bytes!("../../../../shared/golden/flappy-duck-r2-1.seedcade");
const DAY: &str = "2026-01-05";

/// The server's record of the match in `file`.
fn record(file: &[u8], daily: Option<&str>) -> Value {
    let replay = Replay::from_bytes(file).unwrap();
    json!({
        "id": replay.id(), "game": replay.setup().game, "at": format!("{DAY}T10:00:00Z"), "daily": daily,
        "standings": replay.standings(), "players": [], "ratings": [],
    })
}

fn follow_link() -> Driver {
    let id = Replay::from_bytes(GOLDEN).unwrap().id();
    Driver::launch(&format!("http://arcade.test/?replay={id}"), server(VERSUS_GAME))
}

/// Answers the newest request for a replay's file.
fn send_file(driver: &mut Driver, file: &[u8]) {
    let requests = &mut driver.services.requests;
    let index = requests.iter().rposition(|(request, _)| request.path.ends_with("/replay")).unwrap();
    requests.remove(index).1.send(HttpResponse { status: 200, body: file.into() }).unwrap();
    driver.settle();
}

/// Opens a ghost of the Daily run of `DAY`, on a server whose date is `today`.
fn open_daily_ghost(driver: &mut Driver, today: &str) {
    driver.open_file(DUCK_RUN).answer("GET matches/", 200, record(DUCK_RUN, Some(DAY)));
    let board = json!({ "date": today, "counts": "", "entries": [], "total": 0 });
    driver.answer("GET leaderboards/flappy-duck?board=daily", 200, board);
}

/// The slider's index among the controls, its value, its greatest value and its words.
fn slider(driver: &Driver) -> (usize, u32, u32, String) {
    let mut controls = driver.ui.controls().into_iter().enumerate();
    let found = controls.find_map(|(index, control)| match control.role {
        ControlRole::Slider { value, max, text } => Some((index, value, max, text)),
        _ => None,
    });
    found.unwrap()
}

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
    driver.press("Race ghost").says("Race offline?").says("will not count for the leaderboard, because only");
    driver.press("Race").says("Match. Offline.").says("Racing the ghost of");
}

#[test]
fn a_ghost_of_today_s_daily_run_is_raced_at_once() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    open_daily_ghost(&mut driver, DAY);
    driver.says("Game: Flappy Duck, Daily run of 5 Jan 2026.").press("Race ghost").says("Entering.");
    assert!(driver.answer("POST rooms", 503, json!({})).body.unwrap().contains(r#""daily":true"#));
}

#[test]
fn the_question_says_why_a_race_will_not_count() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    open_daily_ghost(&mut driver, "2026-01-06");
    driver.press("Race ghost").says("because this Daily run is from an earlier day.");
    driver.open_file(DUCK_RUN).refuse("GET matches/", 503, "Busy.");
    driver.press("Race ghost").says("because the server could not say");
}

#[test]
fn racing_a_ghost_leaves_a_room_only_once_the_player_has_agreed() {
    let mut driver = Driver::in_room(server(VERSUS_GAME));
    let leaving = format!("You will leave room {}.", FakeServices::room_code());
    open_daily_ghost(&mut driver, DAY);
    assert!(!driver.press("Race ghost").says(&leaving).status.contains("not count"));
    driver.press("Stay").press("Close replay").says("Lobby.");
    driver.open_file(DUCK_RUN).refuse("GET matches/", 404, "No such match.");
    driver.press("Race ghost").says(&leaving).says("will not count");
    assert!(driver.client.connection.offline.is_none());
    driver.press("Leave and race").says("Match. Offline.");
}

#[test]
fn the_replay_waits_under_the_question_and_escape_closes_only_the_question() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.open_file(DUCK_RUN).refuse("GET matches/", 404, "No such match.").press("Race ghost");
    assert_eq!(driver.buttons(), ["Cancel", "Race"]);
    driver.wait(20_000).press_key(KeyCode::End).press_key(KeyCode::Escape).says("Playing at 1×.");
    assert!(slider(&driver).1 < 5);
}

#[test]
fn a_replay_from_the_server_starts_only_once_it_can_name_its_game_players_and_day() {
    let mut driver = follow_link();
    send_file(&mut driver, GOLDEN);
    driver.says("Replay. Loading.").answer("GET matches/", 200, record(GOLDEN, None));
    driver.says("Replay. Players: Bot Ion, Bot Nova. Game: Five Point Five, 5 Jan 2026. Playing");
    assert!(driver.squeeze().offers("Save replay") && driver.services.requests.is_empty());
}

#[test]
fn only_a_replay_that_might_load_next_time_offers_retry() {
    let mut driver = follow_link();
    driver.refuse("GET matches/", 503, "No database.").says("No replay. No database.").press("Retry");
    send_file(&mut driver, GOLDEN);
    driver.answer("GET matches/", 200, record(GOLDEN, None));
    driver.says("Playing");

    assert_eq!(follow_link().refuse("GET matches/", 404, "Gone.").buttons(), ["Back"]);
    let mut driver = follow_link();
    send_file(&mut driver, &GOLDEN[..99]);
    driver.answer("GET matches/", 200, record(GOLDEN, None));
    assert_eq!(driver.says("This replay is damaged").buttons(), ["Back"]);
}

#[test]
fn a_saved_replay_is_the_same_file_under_the_name_of_its_game_and_match() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let name = format!("five-point-five-{}.seedcade", Replay::from_bytes(GOLDEN).unwrap().id());
    driver.open_file(GOLDEN).press("Save replay");
    assert_eq!(driver.ui.requests, [WindowRequest::SaveFile { name, bytes: GOLDEN.into() }]);
}

#[test]
fn an_offline_run_can_be_saved_and_opened_again() {
    let mut driver = Driver::on_title("flappy-duck");
    driver.press("Play offline").press("Ready").wait_for("Results.").wait(2000).press("Watch replay");
    let Some(WindowRequest::SaveFile { bytes, .. }) = driver.press("Save replay").ui.requests.pop() else {
        panic!("nothing was saved");
    };
    Driver::on_title(VERSUS_GAME).open_file(&bytes).says("Game: Flappy Duck. Playing");
}

#[test]
fn a_screen_reader_moves_the_playhead_by_the_slider_as_far_as_the_very_end() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    let (index, _, max, _) = slider(driver.open_file(GOLDEN).press("Pause"));
    driver.send_each([PageEvent::Slid { index, value: 7 }]).says("Paused at 0:07.00");
    assert_eq!(slider(&driver), (index, 7, max, format!("0:07 of {}", crate::wording::clock(max))));
    driver.send_each([PageEvent::Slid { index, value: u32::MAX }]).says("Ended.");
    assert_eq!(slider(&driver).1, max);
}

#[test]
fn a_fast_replay_tells_its_time_only_once_a_second() {
    let mut driver = Driver::on_title(VERSUS_GAME);
    driver.open_file(GOLDEN).press("Faster").press("Faster").says("4×");
    let mut told: Vec<_> = (0..=30).map(|_| slider(driver.wait(100)).1).collect();
    told.dedup();
    assert_eq!(told.len(), 4, "{told:?}");
}
