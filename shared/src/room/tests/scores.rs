//! What rooms do differently for games that are played for a score.

use super::{restarts::restarted, *};
use crate::game::Setup;

fn tick(bench: &Bench, id: u64) -> u64 {
    bench.last(id, "view")["tick"].as_u64().unwrap()
}

fn left(mut bench: Bench, people: u64) -> Finished {
    (1..=people).for_each(|id| bench.say(id, json!("leave")));
    bench.play_out()
}

/// The setup of a daily run that starts on `day` and ends on the next.
fn daily_run(game: &str, day: u32, key: u8, entropy: u8) -> Setup {
    let config = serde_json::from_value(json!({"game": game, "daily": true})).unwrap();
    let mut bench = Bench::around(Room::new(RoomCode::from_bits(0), &config, [entropy; 32], 0).unwrap());
    bench.room.set_today(Today::new(day, [key; 32]));
    bench.join(1).unwrap();
    assert_eq!(
        (&bench.last(1, "lobby")["daily"], &bench.last(1, "lobby")["seed"]),
        (&json!(true), &Value::Null)
    );
    bench.say(1, json!("ready"));
    bench.room.set_today(Today::new(day + 1, [key; 32]));
    let finished = left(bench, 1);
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
        let mut bench = Bench::new(json!({"game": game}));
        bench.join(1).unwrap();
        assert_eq!(bench.refusal(1, json!({"configure": {"daily": true, "seed": seed}})), code);
        let mut after = restarted(&mut bench);
        after.join(1).unwrap();
        assert_eq!(after.last(1, "lobby")["daily"], code.is_null());
    }
}

#[test]
fn a_solo_run_waits_for_a_dropped_link_whoever_watches_and_goes_on_after_a_countdown() {
    let mut bench = Bench::playing(json!({"game": "flappy-duck"}), 1);
    bench.watch(8);
    bench.wait(1000);
    bench.drop(1);
    bench.watch(9);
    bench.wait(100_000);
    bench.join(11).unwrap();
    assert_eq!(bench.last(11, "lobby")["starts_in_ms"], 3000);
    bench.wait(2999);
    assert_eq!([8, 9, 11].map(|id| tick(&bench, id)), [60; 3]);
    bench.wait(501);
    assert_eq!((tick(&bench, 11), bench.play_out().unranked), (90, None));
}

#[test]
fn a_link_that_is_replaced_pauses_a_run_too_and_the_fourth_time_unranks_it() {
    let mut bench = Bench::playing(json!({"game": "hoshi"}), 1);
    for id in [11, 21, 31, 41] {
        bench.join(id).unwrap();
        assert_eq!(bench.last(id, "lobby")["starts_in_ms"], 3000);
        bench.wait(3100);
    }
    assert_eq!(bench.play_out().unranked.unwrap(), "It was paused too often.");
}

#[test]
fn a_link_that_is_lost_to_the_servers_own_stall_is_no_pause() {
    let mut bench = Bench::playing(json!({"game": "sector-7g"}), 1);
    bench.room.excuse_stall(bench.now);
    let pauses = [11, 21].map(|id| {
        bench.join(id).unwrap();
        bench.wait(10_000);
        bench.last(id, "lobby")["pauses"].clone()
    });
    assert_eq!(pauses, [0, 1]);
}

#[test]
fn a_run_that_nobody_comes_back_to_keeps_the_score_so_far() {
    let mut bench = Bench::playing(json!({"game": "squid-run"}), 1);
    bench.wait(2000);
    let score = bench.last(1, "view")["state"]["runners"][0]["score"].as_i64().unwrap();
    bench.drop(1);
    let finished = bench.play_out();
    assert!(score > 0 && bench.now >= 122_000);
    assert_eq!((finished.replay.standings()[0].score, finished.unranked), (score, None));
}

#[test]
fn coming_back_only_to_drop_again_holds_a_run_for_ten_minutes_and_repeating_a_pause_logs_nothing() {
    let mut bench = Bench::playing(json!({"game": "hoshi"}), 1);
    for id in (1..7).map(|nth| 10 * nth + 1) {
        assert!(bench.finished.is_empty());
        bench.join(id).unwrap();
        bench.drop(id);
        bench.wait(110_000);
    }
    assert_eq!(bench.finished.len(), 1);

    let mut bench = Bench::playing(json!({"game": "hoshi"}), 1);
    let lengths = [(); 2].map(|()| {
        bench.say(1, json!("pause"));
        bench.room.play.as_ref().unwrap().recorder().log().len()
    });
    assert_eq!(lengths[0], lengths[1]);
}

#[test]
fn an_absent_seat_stands_idle_while_the_others_play_on() {
    let mut bench = Bench::playing(json!({"game": "sector-7g", "seats": 2}), 2);
    let start = bench.last(1, "view")["state"]["ships"][1]["pos"].clone();
    bench.drop(2);
    bench.wait(8000);
    assert_eq!((tick(&bench, 1), &bench.last(1, "view")["state"]["ships"][1]["pos"]), (480, &start));
}

#[test]
fn a_bot_on_the_team_unranks_a_run_and_a_bot_in_a_race_does_not() {
    let unranked = |game| left(Bench::playing(json!({"game": game, "bots": 1}), 1), 1).unranked;
    assert_eq!(unranked("hoshi").unwrap(), "A bot or a program was on its team.");
    assert_eq!(unranked("squid-run"), None);
}

#[test]
fn a_quick_run_brings_no_bots() {
    let mut bench = Bench::with(&RoomConfig::quick("hoshi"));
    bench.join(1).unwrap();
    bench.wait(7000);
    assert!(bench.room.summary().playing);
    assert_eq!(bench.names(1), ["Player 1"]);
}
