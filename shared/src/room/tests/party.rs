use std::collections::BTreeSet;

use super::{crowd::id_of, *};
use crate::protocol::{ClientMessage, MemberStatus};

#[test]
fn a_crowd_is_dealt_evenly_and_a_bot_fills_only_an_odd_seat() {
    for (game, people, sizes, bots) in [
        ("five-point-five", 5, vec![5], 0),
        ("five-point-five", 6, vec![3, 3], 0),
        ("five-point-five", 32, vec![5, 5, 5, 5, 4, 4, 4], 0),
        ("acorn", 5, vec![2, 2, 2], 1),
        ("dungeon", 3, vec![1, 1, 1], 0),
    ] {
        let mut test = TestRoom::party(game, 101..=100 + people);
        test.all_ready(101..=100 + people);
        let tables = test.running_tables();
        assert_eq!(tables.iter().map(Vec::len).collect::<Vec<_>>(), sizes, "{people} at {game}");
        assert_eq!(tables.concat().iter().filter(|&&player| player == 0).count(), bots);
        for table in tables {
            let lobby = test.last(table[0], "lobby");
            assert_eq!((&lobby["seat"], lobby["seats"].as_array().unwrap().len()), (&json!(0), table.len()));
        }
    }
}

#[test]
fn a_party_can_ask_for_smaller_tables() {
    let mut test = TestRoom::new(json!({"party": true, "seats": 2}));
    (101..=104).for_each(|id| test.join(id).unwrap());
    test.all_ready(101..=104);
    assert_eq!(test.running_tables().iter().map(Vec::len).collect::<Vec<_>>(), [2, 2]);
}

#[test]
fn the_thirty_third_person_is_refused_and_can_watch() {
    let mut test = TestRoom::party("acorn", 101..=132);
    let refusal = test.join(133).unwrap_err();
    assert!(refusal.code == ErrorCode::RoomFull && refusal.message.contains("32"));
    test.watch(133);
    test.join(232).unwrap();
    test.say(101, json!("leave"));
    test.join(134).unwrap();
    assert_eq!((test.room.summary().players, test.join(201).is_err()), (32, true));
}

#[test]
fn each_member_hears_only_of_their_own_match_and_the_score_follows_the_round() {
    let mut test = TestRoom::party("pennies", 101..=104);
    test.all_ready(101..=104);
    let tables = test.running_tables();
    test.win(tables[0][0]);
    let first = test.finished[0].replay.id();
    test.room.saved(first);
    test.drain();
    let heard = |id| ["result", "saved", "party"].map(|kind| test.count(id, kind));
    assert_eq!((heard(tables[0][1]), heard(tables[1][0])), ([1, 1, 1], [0, 0, 1]));

    test.win(tables[1][1]);
    let standings = tables.concat().into_iter().map(|member| test.standing(101, member)).collect::<Vec<_>>();
    assert_eq!(standings, [(100, 1), (0, 1), (0, 1), (100, 1)]);
    assert_eq!(test.last(104, "party")["matches"], json!([first, test.finished[1].replay.id()]));
    assert_eq!(test.last(104, "party")["standings"][1]["points"], 100);
    assert!(test.finished.iter().all(|finished| finished.unranked.is_none()));
}

#[test]
fn four_players_meet_each_other_once_in_three_rounds() {
    let (mut test, mut pairs) = (TestRoom::party("pennies", 101..=104), BTreeSet::new());
    for _ in 0..3 {
        test.all_ready(101..=104);
        pairs.extend(test.running_tables().into_iter().map(BTreeSet::from_iter));
        test.wait_out_round();
    }
    assert_eq!(pairs.len(), 6);
}

#[test]
fn the_tables_of_a_score_game_share_a_level_but_never_a_secret_seed() {
    for (game, people) in [("flappy-duck", 6), ("dungeon", 2)] {
        let mut test = TestRoom::party(game, 101..=100 + people);
        test.room.set_today(Today::new(1, [0; 32]));
        test.all_ready(101..=100 + people);
        let is_same_map = test.last(101, "view")["state"] == test.last(102, "view")["state"];
        test.wait_out_round();
        let [one, other] = [0, 1].map(|nth| test.finished[nth].replay.setup());
        assert_eq!((one.seed == other.seed, is_same_map || game != "dungeon"), (game != "dungeon", true));
        assert!(
            one.daily_run().is_none()
                && test.finished.iter().all(|it| it.unranked.is_none() && it.replay.verify().is_ok())
        );
    }
}

#[test]
fn whoever_finishes_early_can_watch_each_other_table_and_get_ready() {
    let mut test = TestRoom::party("pennies", 101..=106);
    test.all_ready(101..=106);
    let tables = test.running_tables();
    let (early, matches) =
        (tables[0][0], [1, 2].map(|nth| test.last(tables[nth][0], "lobby")["playing"].clone()));
    test.assert_refused(early, json!({"follow": {"match": matches[0]}}), "out_of_place");
    test.win(early);
    for id in &matches {
        test.wait(100);
        test.say(early, json!({"follow": {"match": id}}));
        assert_eq!(
            (&test.last(early, "lobby")["playing"], &test.last(early, "view")["seat"]),
            (id, &Value::Null)
        );
    }
    test.assert_refused(early, json!({"follow": {"match": matches[0]}}), "too_many");
    assert_eq!(
        test.last(early, "tables").as_array().unwrap().iter().map(|it| &it["playing"]).collect::<Vec<_>>(),
        [false, true, true]
    );

    test.say(early, json!("ready"));
    test.win(tables[2][0]);
    assert_eq!((test.count(early, "result"), &test.last(early, "lobby")["seat"]), (1, &json!(0)));
    test.win(tables[1][0]);
    test.all_ready((101..=106).filter(|&id| id != early));
    assert_eq!(test.running_tables().len(), 3);
}

#[test]
fn a_spectator_follows_the_closest_table_and_gets_the_scores_of_all() {
    let mut test = TestRoom::party("pennies", 101..=104);
    test.watch(9);
    test.all_ready(101..=104);
    let tables = test.running_tables();
    for &id in &tables[0] {
        test.say(id, json!({"move": {"turn": test.last(id, "view")["turn"], "move": "heads"}}));
    }
    test.wait(1000);
    test.room.advance(test.now);
    test.say(9, json!({"follow": {}}));
    assert_eq!(test.last(9, "lobby")["playing"], test.last(tables[1][0], "lobby")["playing"]);
    assert_eq!(
        test.last(9, "tables")[0]["seats"][0],
        json!({"player": id_of(tables[0][0]), "place": 1, "score": 1})
    );
    assert_eq!((test.room.summary().players, test.count(101, "tables")), (4, 0));
}

#[test]
fn a_latecomer_watches_and_then_plays_and_a_leaver_keeps_their_points() {
    let mut test = TestRoom::party("pennies", 101..=102);
    test.all_ready(101..=102);
    test.join(103).unwrap();
    assert_eq!(
        (&test.last(103, "lobby")["queued"], test.status(101, 103)),
        (&json!(true), json!("not_ready"))
    );
    test.win(102);
    test.say(102, json!("leave"));
    test.all_ready([101, 103]);
    test.win(103);
    assert_eq!([101, 102, 103].map(|member| test.standing(101, member)), [(0, 2), (100, 1), (100, 1)]);
    let (summary, leaver) = (test.room.summary(), TestRoom::player(102).id);
    assert!(summary.knows(leaver) && !summary.members.contains(&leaver));
    assert_eq!((test.status(103, 102), test.count(103, "result")), (json!("gone"), 1));
}

#[test]
fn sitting_out_lasts_until_the_member_comes_back_in() {
    let mut test = TestRoom::party("pennies", 101..=103);
    test.say(101, json!("sit_out"));
    for _ in 0..2 {
        test.all_ready(102..=103);
        assert_eq!(test.running_tables(), [[102, 103]]);
        test.wait_out_round();
    }
    test.drop(101);
    test.wait(60_000);
    test.join(201).unwrap();
    assert_eq!(
        (test.status(102, 101), &test.last(102, "attendance")["host"]),
        (json!("sitting_out"), &id_of(101))
    );
    test.all_ready([201, 102, 103]);
    assert_eq!(test.running_tables().len(), 2);
}

#[test]
fn the_host_can_start_without_the_idle_who_are_dealt_in_again_afterwards() {
    let mut test = TestRoom::party("pennies", 101..=105);
    test.all_ready(102..=104);
    test.assert_refused(102, json!("start"), "not_host");
    test.say(101, json!("start"));
    assert_eq!(BTreeSet::from_iter(test.running_tables().concat()), (101..=104).collect());
    test.assert_refused(101, json!("start"), "out_of_place");
    test.wait_out_round();
    assert!(test.last(105, "lobby")["seat"].is_number());
}

#[test]
fn an_organiser_runs_a_party_without_playing() {
    let mut config = RoomConfig::new("acorn");
    (config.party, config.maker) = (Some(true), Some(TestRoom::player(9).id));
    let mut test = TestRoom::with(&config);
    (101..=103).for_each(|id| test.join(id).unwrap());
    test.watch(9);
    test.say(9, json!({"switch": {"game": "pennies"}}));
    test.assert_refused(9, json!("start"), "out_of_place");
    test.all_ready(102..=103);
    test.say(9, json!("start"));
    assert_eq!(test.running_tables(), [[102, 103]]);
}

#[test]
fn a_member_who_is_away_holds_up_a_round_only_for_a_while() {
    let mut test = TestRoom::party("pennies", 101..=105);
    test.drop(105);
    test.all_ready(101..=104);
    test.wait(19_999);
    assert!(test.running_tables().is_empty());
    test.wait(1);
    assert_eq!(test.running_tables().len(), 2);
}

#[test]
fn the_host_can_end_a_round_that_waits_for_one_idle_player_but_not_their_own_match() {
    let mut test = TestRoom::party("dungeon", 101..=102);
    test.assert_refused(101, json!("end_round"), "out_of_place");
    test.say(101, json!("sit_out"));
    test.join(103).unwrap();
    test.all_ready(102..=103);
    test.assert_refused(102, json!("pause"), "out_of_place");
    test.say(101, json!("end_round"));
    assert_eq!((test.finished.len(), test.standing(101, 102)), (2, (50, 1)));
    test.all_ready(101..=103);
    test.assert_refused(101, json!("end_round"), "out_of_place");
}

#[test]
fn a_table_that_everyone_has_left_does_not_hold_up_the_party() {
    let mut test = TestRoom::party("five-point-five", 101..=106);
    test.watch(9);
    test.all_ready(101..=106);
    test.running_tables()[0].iter().for_each(|&id| test.say(id, json!("leave")));
    test.wait(5000);
    assert_eq!((test.finished.len(), test.running_tables().len()), (1, 1));
}

#[test]
fn a_removed_player_loses_their_place_in_the_score() {
    let mut test = TestRoom::party("pennies", 101..=102);
    test.all_ready(101..=102);
    test.win(102);
    test.say(101, json!({"remove": {"player": id_of(102)}}));
    assert_eq!(test.last(101, "party")["standings"].as_array().unwrap().len(), 1);
}

#[test]
fn a_party_with_a_score_outlasts_a_meal() {
    let mut test = TestRoom::party("pennies", 101..=102);
    test.all_ready(101..=102);
    test.win(102);
    (101..=102).for_each(|id| test.drop(id));
    test.wait(2 * 3_600_000 - 1);
    test.join(202).unwrap();
    assert_eq!((test.has_ended, test.standing(202, 102)), (false, (100, 1)));
    test.drop(202);
    test.wait(2 * 3_600_000);
    assert!(test.has_ended);
}

#[test]
fn what_only_a_party_can_do_is_refused_elsewhere() {
    let mut test = TestRoom::new(json!({}));
    test.join(1).unwrap();
    for message in [json!("start"), json!("sit_out"), json!("end_round"), json!({"set_format": "free"})] {
        test.assert_refused(1, message, "out_of_place");
    }
    assert_eq!(test.count(1, "party") + test.count(1, "attendance"), 0);
    TestRoom::party("acorn", 101..=104).assert_refused(101, json!({"add_bot": {}}), "out_of_place");
}

#[test]
fn a_bot_that_fills_in_for_an_idle_guest_goes_after_its_round_and_keeps_no_score() {
    let mut test = TestRoom::party("five-point-five", 101..=102);
    test.say(101, json!("start"));
    assert_eq!(test.running_tables(), [[101, 0]]);
    test.wait_out_round();
    assert_eq!(
        (test.names(101), &test.last(101, "party")["bots"]),
        (vec!["Player 101", "Player 102"], &json!([]))
    );
}

#[test]
fn a_couch_that_would_be_the_thirty_third_person_is_refused_and_stays_ready() {
    let mut test = TestRoom::party("acorn", 101..=131);
    let (id, player) = (ConnectionId(132), TestRoom::player(132));
    test.room.join(id, player, Format::Bincode, 0).unwrap();
    for message in [ClientMessage::Ready, ClientMessage::Couch { seats: 2 }] {
        test.room.receive(id, &message.encode(Format::Bincode), 0);
    }
    assert_eq!((test.room.summary().players, test.room.members()[31].status), (32, MemberStatus::Ready));
}

#[test]
fn the_party_is_dealt_again_however_someone_goes_from_its_lobby() {
    for (sender, message) in
        [(107, json!("leave")), (107, json!("sit_out")), (101, json!({"remove": {"player": id_of(107)}}))]
    {
        let mut test = TestRoom::party("squid-run", 101..=107);
        test.say(sender, message);
        test.all_ready(101..=106);
        assert_eq!(test.running_tables().iter().map(Vec::len).collect::<Vec<_>>(), [3, 3]);
    }
}
