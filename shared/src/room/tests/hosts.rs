use super::{crowd::id_of, restarts::restarted, *};

fn room(config: Value) -> TestRoom {
    let mut test = TestRoom::new(config);
    (1..=3).for_each(|id| test.join(id).unwrap());
    test
}

fn host(test: &TestRoom) -> String {
    test.room.summary().host.unwrap()
}

#[test]
fn whoever_made_the_room_gets_the_role_back_on_returning() {
    for config in [json!({"flexible": true}), json!({"party": true})] {
        let mut test = room(config);
        test.drop(1);
        test.wait(22_000);
        assert_eq!(host(&test), "Player 2");
        test.say(2, json!({"hand_over": {"player": id_of(3)}}));
        let mut test = restarted(&mut test);
        assert_eq!(host(&test), "Player 3");
        test.join(11).unwrap();
        assert_eq!(test.last(11, "lobby")["host"], test.last(11, "lobby")["seat"]);
    }
}

#[test]
fn the_role_can_be_handed_over_for_good() {
    let mut test = room(json!({"flexible": true}));
    test.assert_refused(2, json!({"hand_over": {"player": id_of(2)}}), "not_host");
    test.assert_refused(1, json!({"hand_over": {"player": id_of(7)}}), "out_of_place");
    test.say(1, json!({"hand_over": {"player": id_of(3)}}));
    test.join(11).unwrap();
    assert_eq!(test.last(2, "lobby")["host"], 2);
}

#[test]
fn only_in_a_public_room_does_an_idle_host_lose_the_role_to_whoever_is_waiting() {
    for (public, next) in [(true, "Player 3"), (false, "Player 1")] {
        let mut test = room(json!({"flexible": true, "public": public}));
        test.wait(600_000);
        test.say(3, json!("ready"));
        test.wait(50_000);
        test.say(1, json!({"add_bot": {}}));
        test.wait(59_999);
        assert_eq!(host(&test), "Player 1");
        test.wait(1);
        assert_eq!(host(&test), next);
    }
}

#[test]
fn a_closed_tab_gives_up_its_seat_in_a_quick_lobby_at_once() {
    let mut test = TestRoom::with(&RoomConfig::quick("acorn"));
    test.join(1).unwrap();
    test.drop(1);
    (2..=3).for_each(|id| test.join(id).unwrap());
    assert_eq!(test.names(3), ["Player 2", "Player 3"]);
}

#[test]
fn a_quick_match_is_for_people_or_for_programs() {
    let (person, program) = (TestRoom::player(1), Player { program: true, ..TestRoom::player(2) });
    for first in [&person, &program] {
        let mut test = TestRoom::with(&RoomConfig::quick("five-point-five"));
        test.room.join(ConnectionId(1), first.clone(), Format::Json, 0).unwrap();
        let takes = [&person, &program].map(|player| test.room.summary().is_quick_match_for(player));
        assert_eq!(takes, [!first.program, first.program]);
    }
}

#[test]
fn ready_outlasts_a_reload_and_a_restart_but_counts_only_while_connected() {
    let mut test = room(json!({"seats": 3}));
    test.all_ready(1..=2);
    let mut test = restarted(&mut test);
    [1, 3].into_iter().for_each(|id| test.join(id).unwrap());
    test.say(3, json!("ready"));
    assert!(!test.room.summary().playing);
    test.join(2).unwrap();
    assert!(test.room.summary().playing);
}

#[test]
fn only_a_host_whom_the_round_waits_for_is_idle_and_each_host_gets_the_whole_minute() {
    let mut test = room(json!({"party": true, "public": true}));
    test.say(1, json!("sit_out"));
    test.say(3, json!("ready"));
    test.wait(600_000);
    assert_eq!(host(&test), "Player 1");

    test.say(1, json!("leave"));
    test.wait(59_000);
    test.join(11).unwrap();
    test.say(11, json!("unready"));
    test.wait(59_000);
    test.assert_refused(11, json!({"switch": {"game": "chess"}}), "unknown_game");
    assert_eq!(host(&test), "Player 1");
    test.wait(1000);
    assert_eq!(host(&test), "Player 3");
}

#[test]
fn a_host_who_drops_out_of_a_match_gets_a_stand_in_and_keeps_their_seat() {
    let mut test = TestRoom::party("dungeon", 101..=103);
    test.say(102, json!("sit_out"));
    test.all_ready([101, 103]);
    test.drop(101);
    test.wait(20_000);
    assert_eq!((host(&test).as_str(), test.running_tables().len()), ("Player 102", 2));
    test.join(201).unwrap();
    assert_eq!((host(&test).as_str(), &test.last(201, "lobby")["seat"]), ("Player 101", &json!(0)));
    test.drop(201);
    test.wait(20_000);
    test.say(102, json!("end_round"));
    assert_eq!((test.finished.len(), test.status(102, 101)), (2, json!("gone")));
}
