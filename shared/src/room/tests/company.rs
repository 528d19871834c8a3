use super::{restarts::restarted, *};

fn removal(player: u64) -> Value {
    json!({"remove": {"player": PlayerId::from_bits(player)}})
}

fn tick(bench: &Bench, id: u64) -> u64 {
    bench.last(id, "view")["tick"].as_u64().unwrap()
}

#[test]
fn only_the_host_removes_a_player_who_then_stays_out_even_after_a_restart() {
    let mut bench = Bench::new(json!({}));
    (1..=2).for_each(|id| bench.join(id).unwrap());
    assert_eq!(bench.refusal(2, removal(1)), "not_host");
    assert_eq!([1, 3].map(|player| bench.refusal(1, removal(player))), ["out_of_place"; 2]);
    bench.say(1, removal(2));
    assert_eq!(bench.names(1), ["Player 1", "open"]);
    assert!(bench.last(2, "error")["code"] == "removed" && bench.closed.is_empty());

    let mut after = restarted(&mut bench);
    assert_eq!(after.join(12).unwrap_err().code, ErrorCode::Removed);
    assert!(after.room.watch(ConnectionId(12), Bench::player(2), Format::Json, 0).is_err());
    after.join(3).unwrap();
}

#[test]
fn an_emote_is_one_of_the_presets_from_a_seat_and_at_most_one_a_second() {
    let mut bench = Bench::new(json!({}));
    bench.join(1).unwrap();
    bench.watch(2);
    assert_eq!(bench.refusal(2, json!({"emote": "hello"})), "out_of_place");
    assert_eq!(bench.refusal(1, json!({"emote": "you are bad at this"})), "malformed");
    bench.say(1, json!({"emote": "good_luck"}));
    assert_eq!(bench.refusal(1, json!({"emote": "wow"})), "too_many");
    assert_eq!(*bench.last(2, "emoted"), json!({"player": PlayerId::from_bits(1), "emote": "good_luck"}));
    bench.wait(1000);
    bench.say(1, json!({"emote": "wow"}));
    assert_eq!(bench.last(2, "emoted")["emote"], "wow");
}

#[test]
fn a_match_with_two_devices_in_it_cannot_be_paused() {
    let mut bench = Bench::playing(json!({}), 2);
    bench.watch(3);
    assert_eq!([1, 3].map(|id| bench.refusal(id, json!("pause"))), ["out_of_place"; 2]);
    bench.drop(2);
    assert_eq!(bench.refusal(1, json!("pause")), "out_of_place");
}

#[test]
fn a_pause_outlasts_a_restart_and_comings_and_goings_and_ends_with_a_countdown() {
    let mut bench = Bench::playing(json!({"bots": 1}), 1);
    bench.say(1, json!({"input": {"fire": true}}));
    bench.wait(5000);
    bench.say(1, json!("pause"));
    assert_eq!(bench.last(1, "view")["state"]["ships"][0]["controls"], 0);
    bench.drop(1);
    let mut bench = restarted(&mut bench);
    bench.wait(300_000);
    bench.watch(2);
    bench.join(11).unwrap();
    bench.wait(60_000);
    assert_eq!((tick(&bench, 11), &bench.last(11, "lobby")["starts_in_ms"]), (300, &Value::Null));

    bench.say(11, json!("resume"));
    bench.wait(2999);
    assert_eq!(tick(&bench, 11), 300);
    bench.wait(1001);
    assert_eq!((tick(&bench, 11), &bench.last(2, "lobby")["paused"]), (360, &json!(false)));
    assert_eq!(bench.play_out().unranked, None);
}

#[test]
fn a_pause_that_nobody_ends_abandons_the_match_after_ten_minutes() {
    let mut bench = Bench::playing(json!({"bots": 1}), 1);
    bench.say(1, json!("pause"));
    bench.wait(500_000);
    ["resume", "pause"].iter().for_each(|word| bench.say(1, json!(word)));
    bench.wait(99_999);
    assert!(bench.finished.is_empty());
    bench.wait(1);
    assert!(bench.finished[0].replay.verify().is_ok());
}

#[test]
fn a_fourth_pause_makes_a_match_unranked_and_a_restart_forgets_none() {
    for (pauses, unranked) in [(3, None), (4, Some("It was paused too often."))] {
        let mut bench = Bench::playing(json!({"bots": 1}), 1);
        for _ in 0..pauses {
            // Pausing again within the countdown is the same pause.
            ["pause", "pause", "resume", "pause", "resume"].iter().for_each(|word| bench.say(1, json!(word)));
            bench.wait(4000);
        }
        let mut after = restarted(&mut bench);
        after.join(1).unwrap();
        assert_eq!(after.last(1, "lobby")["pauses"], pauses);
        assert_eq!(after.play_out().unranked.as_deref(), unranked);
    }
}

#[test]
fn the_last_device_may_pause_and_its_leaving_lets_the_match_go_on_for_those_who_wait() {
    let mut bench = Bench::playing(json!({"seats": 4, "bots": 2}), 2);
    assert_eq!(bench.last(1, "lobby")["may_pause"], false);
    bench.say(2, json!("leave"));
    bench.join(3).unwrap();
    assert_eq!([1, 3].map(|id| bench.last(id, "lobby")["may_pause"].clone()), [true, false]);
    ["pause", "leave"].iter().for_each(|word| bench.say(1, json!(word)));
    bench.wait(4000);
    assert_eq!(tick(&bench, 3), 60);
}
