use std::collections::BTreeSet;

use super::{crowd::id_of, *};

pub(super) fn knockout(members: std::ops::RangeInclusive<u64>) -> TestRoom {
    let mut test = TestRoom::party("acorn", members);
    test.say(101, json!({"set_format": {"knockout": {"game": "pennies"}}}));
    test
}

pub(super) fn podium(test: &TestRoom, viewer: u64) -> Vec<(Value, u64)> {
    let places = test.last(viewer, "party")["podium"].as_array().unwrap().iter();
    places.map(|it| (it["player"].clone(), it["place"].as_u64().unwrap())).collect()
}

#[test]
fn a_playlist_moves_from_game_to_game_and_ends_on_a_podium_of_its_own_points() {
    let mut test = TestRoom::party("pennies", 101..=102);
    test.all_ready(101..=102);
    test.win(101);
    test.say(101, json!({"set_format": {"playlist": {"games": ["flappy-duck", "pennies"]}}}));
    test.assert_refused(101, json!({"switch": {"game": "acorn"}}), "out_of_place");
    test.all_ready(101..=102);
    test.wait_out_round();
    assert_eq!((&test.last(102, "lobby")["game"], podium(&test, 102)), (&json!("pennies"), vec![]));
    test.all_ready(101..=102);
    test.win(102);
    assert_eq!(podium(&test, 101), [(id_of(102), 1), (id_of(101), 2)]);
    assert_eq!([101, 102].map(|member| test.standing(101, member)), [(150, 3); 2]);

    test.all_ready(101..=102);
    test.wait(9999);
    assert_eq!(podium(&test, 101).len(), 2);
    test.wait(1);
    assert_eq!((&test.last(101, "party")["playlist"], podium(&test, 101)), (&Value::Null, vec![]));
}

#[test]
fn a_drawn_playlist_has_different_games() {
    let mut test = TestRoom::party("acorn", 101..=101);
    test.say(101, json!({"set_format": {"drawn": {"count": 5}}}));
    let games = test.last(101, "party")["playlist"]["games"].as_array().unwrap();
    assert_eq!(games.iter().map(Value::as_str).collect::<BTreeSet<_>>().len(), 5);
    assert_eq!(test.last(101, "lobby")["game"], games[0]);
}

#[test]
fn a_format_that_cannot_be_is_refused_and_changes_nothing() {
    let mut test = TestRoom::party("acorn", 101..=101);
    for (format, code) in [
        (json!({"playlist": {"games": []}}), "bad_setup"),
        (json!({"playlist": {"games": vec!["acorn"; 13]}}), "bad_setup"),
        (json!({"playlist": {"games": ["stance", "chess"]}}), "unknown_game"),
        (json!({"drawn": {"count": 0}}), "bad_setup"),
        (json!({"drawn": {"count": 99}}), "bad_setup"),
        (json!({"knockout": {"game": "hoshi"}}), "bad_setup"),
        (json!({"knockout": {"game": "stance"}}), "bad_setup"),
        (json!("league"), "malformed"),
    ] {
        test.assert_refused(101, json!({"set_format": format}), code);
    }
    assert_eq!((test.room.summary().game, test.room.party().unwrap().playlist), ("acorn", None));
}

#[test]
fn a_knockout_of_thirteen_ends_with_one_champion() {
    let mut test = knockout(101..=113);
    let mut rounds = Vec::new();
    while podium(&test, 101).is_empty() {
        test.all_ready(101..=113);
        let tables = test.running_tables();
        rounds.push(tables.len());
        tables.iter().for_each(|table| test.win(*table.iter().max().unwrap()));
    }
    assert_eq!((rounds, test.finished.len()), (vec![5, 4, 2, 1], 12));
    let podium = podium(&test, 105);
    assert_eq!(
        (&podium[0].0, podium.iter().map(|it| it.1).collect::<Vec<_>>()),
        (&id_of(113), vec![1, 2, 3, 3])
    );
    assert!(test.running_tables().is_empty() && test.status(101, 101) == "not_ready");
}

#[test]
fn the_leader_gets_the_bye_and_a_latecomer_is_drawn_only_before_the_first_match() {
    let mut test = TestRoom::party("pennies", 101..=102);
    test.all_ready(101..=102);
    test.win(102);
    test.say(101, json!({"set_format": {"knockout": {"game": "pennies"}}}));
    test.join(103).unwrap();
    assert_eq!(test.status(101, 102), "not_drawn");
    test.all_ready([101, 103]);
    test.join(104).unwrap();
    test.win(103);
    test.all_ready(101..=104);
    assert_eq!((test.running_tables(), test.status(101, 104)), (vec![vec![102, 103]], json!("not_drawn")));
}

#[test]
fn an_absent_player_forfeits_after_a_visible_wait_unless_they_come_back() {
    let mut test = knockout(101..=104);
    test.drop(104);
    test.all_ready(101..=103);
    assert_eq!(test.last(102, "attendance")["forfeit_in_ms"], 30_000);
    test.wait(29_000);
    test.join(204).unwrap();
    test.wait(60_000);
    assert_eq!(
        (&test.last(102, "attendance")["forfeit_in_ms"], test.running_tables().len()),
        (&Value::Null, 0)
    );

    test.say(204, json!("leave"));
    test.wait(30_000);
    let [playing] = &test.running_tables()[..] else { panic!() };
    let first_stage = test.last(101, "party")["knockout"]["stages"][0].as_array().unwrap();
    let forfeited = first_stage.iter().find(|pairing| pairing["forfeited"] == true).unwrap();
    assert_eq!(forfeited["winner"], id_of((101..=103).find(|id| !playing.contains(id)).unwrap()));
}

#[test]
fn the_host_can_call_a_forfeit_on_an_idle_finalist() {
    let mut test = knockout(101..=102);
    test.say(101, json!("start"));
    test.wait(29_999);
    assert!(podium(&test, 101).is_empty());
    test.wait(1);
    assert_eq!(podium(&test, 102), [(id_of(101), 1), (id_of(102), 2)]);
    assert!(test.finished.is_empty() && test.running_tables().is_empty());
}

#[test]
fn a_removed_player_forfeits_at_once() {
    let mut test = knockout(101..=103);
    test.all_ready(101..=103);
    let table = test.running_tables().remove(0);
    test.win(*table.iter().min().unwrap());
    let finalist = (102..=103).find(|id| test.status(101, *id) != "not_drawn").unwrap();
    test.say(101, json!({"remove": {"player": id_of(finalist)}}));
    assert_eq!(podium(&test, 101)[0].0, id_of(101));
}

#[test]
fn a_tie_is_played_again_once() {
    let mut test = knockout(101..=102);
    test.join(103).unwrap();
    test.say(101, json!("sit_out"));
    for ties in 1..=2 {
        test.all_ready(102..=103);
        test.say(101, json!("end_round"));
        assert_eq!(podium(&test, 101).len(), if ties == 1 { 0 } else { 2 });
    }
}

#[test]
fn the_podium_stands_when_a_finalist_is_removed_while_the_others_are_ready() {
    let mut test = knockout(101..=103);
    test.all_ready(101..=103);
    let table = test.running_tables().remove(0);
    test.win(*table.iter().min().unwrap());
    let (loser, finalist) = if test.status(101, 102) == "not_drawn" { (102, 103) } else { (103, 102) };
    test.all_ready([101, loser]);
    test.say(101, json!({"remove": {"player": id_of(finalist)}}));
    test.all_ready([101, loser]);
    test.wait(9999);
    assert_eq!((podium(&test, loser).remove(0), test.running_tables().len()), ((id_of(101), 1), 0));
}

#[test]
fn the_podium_stands_when_a_finalist_is_banned_during_the_final() {
    let mut test = knockout(101..=102);
    test.all_ready(101..=102);
    test.join(103).unwrap();
    let ban = Refusal::new(ErrorCode::Removed, "Banned.");
    test.room.expel(PlayerId::from_bits(102), &ban, test.now);
    test.wait_out_round();
    test.all_ready([101, 103]);
    assert_eq!((podium(&test, 103).remove(0), test.running_tables().len()), ((id_of(101), 1), 0));
}

#[test]
fn a_ready_player_who_drops_just_before_a_forfeit_gets_the_time_to_come_back() {
    for (is_back, running_tables) in [(true, 1), (false, 0)] {
        let mut test = knockout(101..=104);
        let first_stage = test.last(101, "party")["knockout"]["stages"][0].as_array().unwrap();
        let has = |pairing: &&Value, id| pairing["players"].as_array().unwrap().contains(&id_of(id));
        let own = first_stage.iter().find(|pairing| has(pairing, 101)).unwrap();
        let [rival, absent] =
            [true, false].map(|is_own| (102..=104).find(|&id| has(&own, id) == is_own).unwrap());
        test.drop(absent);
        test.all_ready((101..=104).filter(|&id| id != absent));
        test.wait(29_500);
        test.drop(rival);
        assert_eq!(test.last(101, "attendance")["forfeit_in_ms"], 20_000);
        test.wait(19_999);
        assert!(test.running_tables().is_empty());
        if is_back {
            test.join(rival + 100).unwrap();
        }
        test.wait(1);
        let is_on = |table: &&Vec<u64>| table.contains(&rival);
        assert_eq!(test.running_tables().iter().filter(is_on).count(), running_tables);
        assert_eq!(test.last(101, "attendance")["forfeit_in_ms"], Value::Null);
    }
}

#[test]
fn a_party_that_calls_off_a_knockout_is_dealt_to_full_tables_again() {
    for format in [json!("free"), json!({"playlist": {"games": ["five-point-five"]}})] {
        let mut test = TestRoom::party("five-point-five", 101..=108);
        test.say(101, json!({"set_format": {"knockout": {"game": "five-point-five"}}}));
        test.say(101, json!({"set_format": format}));
        test.all_ready(101..=108);
        assert_eq!(test.running_tables().iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
    }
}
