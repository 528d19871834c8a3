//! What rooms do differently for games that are played for a score.

use super::{restarts::restarted, *};
use crate::game::Setup;

fn tick(test: &TestRoom, id: u64) -> u64 {
    test.last(id, "view")["tick"].as_u64().unwrap()
}

fn left(mut test: TestRoom, people: u64) -> Finished {
    (1..=people).for_each(|id| test.say(id, json!("leave")));
    test.play_out()
}

/// The setup of a daily run that starts on `day` and ends on the next.
fn daily_run(game: &str, day: u32, key: u8, entropy: u8) -> Setup {
    let config = serde_json::from_value(json!({"game": game, "daily": true})).unwrap();
    let mut test = TestRoom::around(Room::new(RoomCode::from_bits(0), &config, [entropy; 32], 0).unwrap());
    test.room.set_today(Today::new(day, [key; 32]));
    test.join(1).unwrap();
    assert_eq!(
        (&test.last(1, "lobby")["daily"], &test.last(1, "lobby")["seed"]),
        (&json!(true), &Value::Null)
    );
    test.say(1, json!("ready"));
    test.room.set_today(Today::new(day + 1, [key; 32]));
    let finished = left(test, 1);
    assert_eq!((finished.unranked, finished.replay.setup().daily.unwrap().day), (None, day));
    finished.replay.setup().clone()
}

#[test]
fn a_daily_level_is_the_same_in_every_room_and_differs_by_day_game_and_key() {
    let seed = daily_run("hoshi", 9, 1, 1).seed;
    assert_eq!(seed, daily_run("hoshi", 9, 1, 2).seed);
    for other in [daily_run("hoshi", 10, 1, 1), daily_run("squid-run", 9, 1, 1), daily_run("hoshi", 9, 2, 1)]
    {
        assert_ne!(seed, other.seed);
    }
}

#[test]
fn a_daily_run_with_secrets_shares_its_level_and_not_its_seed() {
    let [one, other] = [1, 2].map(|entropy| daily_run("dungeon", 9, 1, entropy));
    assert!(one.daily == other.daily && one.seed != other.seed);
}

#[test]
fn only_a_score_game_with_no_chosen_seed_can_be_daily_and_a_restart_keeps_it_so() {
    for (game, seed, code) in [
        ("acorn", None, json!("bad_setup")),
        ("hoshi", Some("1"), json!("bad_setup")),
        ("hoshi", None, Value::Null),
    ] {
        let mut test = TestRoom::new(json!({"game": game}));
        test.join(1).unwrap();
        assert_eq!(test.refusal(1, json!({"configure": {"daily": true, "seed": seed}})), code);
        let mut after = restarted(&mut test);
        after.join(1).unwrap();
        assert_eq!(after.last(1, "lobby")["daily"], code.is_null());
    }
}

#[test]
fn a_solo_run_waits_for_a_dropped_link_whoever_watches_and_goes_on_after_a_countdown() {
    let mut test = TestRoom::playing(json!({"game": "flappy-duck"}), 1);
    test.watch(8);
    test.wait(1000);
    test.drop(1);
    test.watch(9);
    test.wait(100_000);
    test.join(11).unwrap();
    assert_eq!(test.last(11, "lobby")["starts_in_ms"], 3000);
    test.wait(2999);
    assert_eq!([8, 9, 11].map(|id| tick(&test, id)), [60; 3]);
    test.wait(501);
    assert_eq!((tick(&test, 11), test.play_out().unranked), (90, None));
}

#[test]
fn a_link_that_is_replaced_pauses_a_run_too_and_the_fourth_time_unranks_it() {
    let mut test = TestRoom::playing(json!({"game": "hoshi"}), 1);
    for id in [11, 21, 31, 41] {
        test.join(id).unwrap();
        assert_eq!(test.last(id, "lobby")["starts_in_ms"], 3000);
        test.wait(3100);
    }
    assert_eq!(test.play_out().unranked.unwrap(), "It was paused too often.");
}

#[test]
fn a_link_that_is_lost_to_the_servers_own_stall_is_no_pause() {
    let mut test = TestRoom::playing(json!({"game": "sector-7g"}), 1);
    test.room.excuse_stall(test.now);
    let pauses = [11, 21].map(|id| {
        test.join(id).unwrap();
        test.wait(10_000);
        test.last(id, "lobby")["pauses"].clone()
    });
    assert_eq!(pauses, [0, 1]);
}

#[test]
fn a_run_that_nobody_comes_back_to_keeps_the_score_so_far() {
    let mut test = TestRoom::playing(json!({"game": "squid-run"}), 1);
    test.wait(2000);
    let score = test.last(1, "view")["state"]["runners"][0]["score"].as_i64().unwrap();
    test.drop(1);
    let finished = test.play_out();
    assert!(score > 0 && test.now >= 122_000);
    assert_eq!((finished.replay.standings()[0].score, finished.unranked), (score, None));
}

#[test]
fn coming_back_only_to_drop_again_holds_a_run_for_ten_minutes_and_repeating_a_pause_logs_nothing() {
    let mut test = TestRoom::playing(json!({"game": "hoshi"}), 1);
    for id in (1..7).map(|nth| 10 * nth + 1) {
        assert!(test.finished.is_empty());
        test.join(id).unwrap();
        test.drop(id);
        test.wait(110_000);
    }
    assert_eq!(test.finished.len(), 1);

    let mut test = TestRoom::playing(json!({"game": "hoshi"}), 1);
    let lengths = [(); 2].map(|()| {
        test.say(1, json!("pause"));
        test.room.tables[0].running.as_ref().unwrap().recorder().log().len()
    });
    assert_eq!(lengths[0], lengths[1]);
}

#[test]
fn an_absent_seat_stands_idle_while_the_others_play_on() {
    let mut test = TestRoom::playing(json!({"game": "sector-7g", "seats": 2}), 2);
    let start = test.last(1, "view")["state"]["ships"][1]["pos"].clone();
    test.drop(2);
    test.wait(8000);
    assert_eq!((tick(&test, 1), &test.last(1, "view")["state"]["ships"][1]["pos"]), (480, &start));
}

#[test]
fn a_bot_on_the_team_unranks_a_run_and_a_bot_in_a_race_does_not() {
    let unranked = |game| left(TestRoom::playing(json!({"game": game, "bots": 1}), 1), 1).unranked;
    assert_eq!(unranked("hoshi").unwrap(), "A bot or a program was on its team.");
    assert_eq!(unranked("squid-run"), None);
}

#[test]
fn a_quick_run_brings_no_bots() {
    let mut test = TestRoom::with(&RoomConfig::quick("hoshi"));
    test.join(1).unwrap();
    test.wait(7000);
    assert!(test.room.summary().playing);
    assert_eq!(test.names(1), ["Player 1"]);
}
