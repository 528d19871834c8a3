use super::{restarts::restarted, *};

fn tick(test: &TestRoom, id: u64) -> u64 {
    test.last(id, "view")["tick"].as_u64().unwrap()
}

#[test]
fn a_match_with_two_devices_in_it_cannot_be_paused() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.watch(3);
    assert_eq!([1, 3].map(|id| test.refusal(id, json!("pause"))), ["out_of_place"; 2]);
    test.drop(2);
    assert_eq!(test.refusal(1, json!("pause")), "out_of_place");
}

#[test]
fn a_pause_outlasts_a_restart_and_comings_and_goings_and_ends_with_a_countdown() {
    let mut test = TestRoom::playing(json!({"bots": 1}), 1);
    test.say(1, json!({"input": {"fire": true}}));
    test.wait(5000);
    test.say(1, json!("pause"));
    assert_eq!(test.last(1, "view")["state"]["ships"][0]["controls"], 0);
    test.drop(1);
    let mut test = restarted(&mut test);
    test.wait(300_000);
    test.watch(2);
    test.join(11).unwrap();
    test.wait(60_000);
    assert_eq!((tick(&test, 11), &test.last(11, "lobby")["starts_in_ms"]), (300, &Value::Null));

    test.say(11, json!("resume"));
    test.wait(2999);
    assert_eq!(tick(&test, 11), 300);
    test.wait(1001);
    assert_eq!((tick(&test, 11), &test.last(2, "lobby")["paused"]), (360, &json!(false)));
    assert_eq!(test.play_out().unranked, None);
}

#[test]
fn a_pause_that_nobody_ends_abandons_the_match_after_ten_minutes() {
    let mut test = TestRoom::playing(json!({"bots": 1}), 1);
    test.say(1, json!("pause"));
    test.wait(500_000);
    ["resume", "pause"].iter().for_each(|word| test.say(1, json!(word)));
    test.wait(99_999);
    assert!(test.finished.is_empty());
    test.wait(1);
    assert!(test.finished[0].replay.verify().is_ok());
}

#[test]
fn a_fourth_pause_makes_a_match_unranked_and_a_restart_forgets_none() {
    for (pauses, unranked) in [(3, None), (4, Some("It was paused too often."))] {
        let mut test = TestRoom::playing(json!({"bots": 1}), 1);
        for _ in 0..pauses {
            // Pausing again within the countdown is the same pause.
            ["pause", "pause", "resume", "pause", "resume"].iter().for_each(|word| test.say(1, json!(word)));
            test.wait(4000);
        }
        let mut after = restarted(&mut test);
        after.join(1).unwrap();
        assert_eq!(after.last(1, "lobby")["pauses"], pauses);
        assert_eq!(after.play_out().unranked.as_deref(), unranked);
    }
}

#[test]
fn the_last_device_may_pause_and_its_leaving_lets_the_match_go_on_for_those_who_wait() {
    let mut test = TestRoom::playing(json!({"seats": 4, "bots": 2}), 2);
    assert_eq!(test.last(1, "lobby")["may_pause"], false);
    test.say(2, json!("leave"));
    test.join(3).unwrap();
    assert_eq!([1, 3].map(|id| test.last(id, "lobby")["may_pause"].clone()), [true, false]);
    ["pause", "leave"].iter().for_each(|word| test.say(1, json!(word)));
    test.wait(4000);
    assert_eq!(tick(&test, 3), 60);
}
