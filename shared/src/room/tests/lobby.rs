use super::*;

#[test]
fn seats_default_to_the_fewest_that_fit() {
    for (bots, seats) in [(0, 2), (1, 2), (3, 4), (5, 5)] {
        assert_eq!(TestRoom::new(json!({ "bots": bots })).room.summary().seats, seats);
    }
}

#[test]
fn a_room_that_cannot_be_is_refused_with_the_cause() {
    for (config, cause) in [
        (json!({"game": "chess"}), "no game \"chess\""),
        (json!({"game": "five-point-five", "seats": 6}), "2 to 5 seats, not 6"),
        (json!({"game": "five-point-five", "seats": 2, "bots": 3}), "3 bots do not fit in 2 seats"),
        (json!({"game": "five-point-five", "settings": {"wins": 0}}), "from 1 to 5, not 0"),
        (json!({"game": "five-point-five", "settings": {"lives": 3}}), "no setting \"lives\""),
        (json!({"game": "five-point-five", "revision": 99}), "not 99"),
        (json!({"game": "pennies", "seed": "1"}), "cannot be chosen"),
    ] {
        let refusal =
            Room::new(RoomCode::from_bits(0), &serde_json::from_value(config).unwrap(), [0; 32], 0).err();
        assert!(refusal.as_ref().unwrap().message.contains(cause), "{refusal:?}");
    }
}

#[test]
fn a_match_starts_when_every_seat_is_filled_and_ready() {
    let mut test = TestRoom::new(json!({}));
    test.join(1).unwrap();
    test.say(1, json!("ready"));
    test.join(2).unwrap();
    assert_eq!(test.last(1, "lobby")["playing"], Value::Null);
    assert_eq!(test.join(3).unwrap_err().code, ErrorCode::RoomFull);
    test.say(2, json!("ready"));
    assert!(test.last(1, "lobby")["playing"].is_string());
    assert_eq!(test.last(2, "view")["tick"], 0);
}

#[test]
fn a_flexible_room_grows_and_shrinks_and_its_bots_make_way() {
    let mut test = TestRoom::new(json!({"flexible": true}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    (0..3).for_each(|_| test.say(1, json!({"add_bot": {"level": "hard"}})));
    assert_eq!(test.refusal(1, json!({"add_bot": {}})), "room_full");
    test.join(3).unwrap();
    assert_eq!(test.names(3), ["Player 1", "Player 2", "hard", "hard", "Player 3"]);
    test.say(1, json!({"remove_bot": {"seat": 2}}));
    test.say(2, json!("leave"));
    assert_eq!(test.names(3), ["Player 1", "hard", "Player 3"]);
    assert_eq!(test.last(3, "lobby")["seat"], 2);
}

#[test]
fn only_the_host_changes_the_room_and_the_role_passes_on() {
    let mut test = TestRoom::new(json!({}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    let configure = json!({"configure": {"settings": {"wins": 3}}});
    assert_eq!(test.refusal(2, configure.clone()), "not_host");
    test.say(1, json!("leave"));
    test.join(3).unwrap();
    assert_eq!(test.refusal(2, configure), Value::Null);
    assert_eq!(test.last(3, "lobby")["settings"]["wins"], 3);
}

#[test]
fn the_newest_connection_wins_and_the_old_one_cannot_touch_it() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.join(11).unwrap();
    assert_eq!(
        (&test.last(1, "error")["code"], test.closed.as_slice()),
        (&json!("replaced"), [1].as_slice())
    );
    test.say(1, json!("leave"));
    test.drop(1);
    assert_eq!(test.last(11, "lobby")["seat"], 0);
    assert_eq!(test.last(2, "lobby")["seats"][0]["away"], false);
}

#[test]
fn a_lobby_keeps_a_dropped_players_seat_for_a_while() {
    let mut test = TestRoom::new(json!({}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    test.drop(1);
    test.wait(19_000);
    assert_eq!(test.names(2), ["Player 1", "Player 2"]);
    test.wait(2000);
    assert_eq!(test.names(2), ["open", "Player 2"]);
}

#[test]
fn an_empty_lobby_lasts_ten_minutes() {
    let mut test = TestRoom::new(json!({}));
    test.join(1).unwrap();
    test.wait(3_600_000);
    test.drop(1);
    test.wait(599_999);
    assert!(!test.has_ended);
    test.wait(1);
    assert!(test.has_ended);
}

#[test]
fn a_quick_match_waits_a_few_seconds_and_then_bots_fill_in() {
    let mut test = TestRoom::with(&RoomConfig::quick("five-point-five"));
    test.join(1).unwrap();
    test.wait(5000);
    test.join(2).unwrap();
    assert_eq!(test.last(2, "lobby")["starts_in_ms"], 1000);
    test.wait(1000);
    assert_eq!(test.names(1), ["Player 1", "Player 2", "medium", "medium"]);
    assert!(test.room.summary().playing && !test.room.summary().quick);
}

#[test]
fn a_quick_match_starts_at_once_if_everyone_is_ready() {
    let mut test = TestRoom::with(&RoomConfig::quick("five-point-five"));
    test.join(1).unwrap();
    test.say(1, json!("ready"));
    assert!(test.room.summary().playing);
}

#[test]
fn a_message_out_of_place_is_refused_to_its_sender_alone() {
    let mut test = TestRoom::new(json!({}));
    test.join(1).unwrap();
    test.watch(2);
    test.inboxes.clear();
    for (message, code) in [
        (json!("ready"), "out_of_place"),
        (json!({"input": {"fire": true}}), "out_of_place"),
        (json!({"hello": {"token": ""}}), "out_of_place"),
        (json!({"join": {"room": "DDDDD"}}), "out_of_place"),
        (json!({"add_bot": {}}), "not_host"),
        (json!({"input": {"thurst": true}}), "malformed"),
        (json!(42), "malformed"),
    ] {
        assert_eq!(test.refusal(2, message), code);
    }
    assert!(!test.inboxes.contains_key(&1) && test.closed.is_empty());
}

#[test]
fn a_new_name_reaches_the_lobby() {
    let mut test = TestRoom::new(json!({}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    test.room.rename(&Player::new(PlayerId::from_bits(1), "Ace"), 0);
    test.drain();
    assert_eq!(test.names(2), ["Ace", "Player 2"]);
}

#[test]
fn an_old_connection_whose_join_arrives_late_does_not_displace_a_newer_one() {
    let mut test = TestRoom::new(json!({}));
    test.join(11).unwrap();
    assert_eq!(test.join(1).unwrap_err().code, ErrorCode::Replaced);
    assert!(test.closed.is_empty());
}

#[test]
fn a_program_may_answer_every_lobby_with_ready() {
    let mut test = TestRoom::new(json!({}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    for id in [1, 2] {
        test.say(id, json!("ready"));
        test.inboxes.clear();
        test.say(1, json!("ready"));
        assert!(test.inboxes.is_empty());
    }
}

#[test]
fn a_seat_that_was_added_for_a_bot_goes_with_it() {
    let mut test = TestRoom::new(json!({}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    test.say(1, json!({"add_bot": {}}));
    test.say(1, json!({"remove_bot": {"seat": 2}}));
    assert_eq!(test.names(1), ["Player 1", "Player 2"]);
}

#[test]
fn a_quick_match_cannot_be_changed_and_is_not_listed_once_deserted() {
    let mut test = TestRoom::with(&RoomConfig::quick("five-point-five"));
    test.join(1).unwrap();
    assert_eq!(test.refusal(1, json!({"configure": {"seed": "1"}})), "out_of_place");
    assert!(test.room.summary().public);
    test.say(1, json!("leave"));
    assert!(!test.room.summary().public);
}

#[test]
fn an_expelled_player_leaves_whether_connected_or_away() {
    let mut test = TestRoom::playing(json!({"seats": 3}), 3);
    let why = Refusal::new(ErrorCode::BadToken, "Gone.");
    test.watch(11);
    test.drop(2);
    for player in [1, 2] {
        test.room.expel(PlayerId::from_bits(player), &why, test.now);
        test.drain();
    }
    assert_eq!((test.closed.as_slice(), &test.last(11, "error")["message"]), (&[1, 11][..], &json!("Gone.")));
    assert_eq!(test.play_out().replay.standings()[0].player, Some(PlayerId::from_bits(3)));
    assert_eq!(test.names(3), ["open", "open", "Player 3"]);
}

#[test]
fn configure_refuses_a_game_and_ignores_other_unknown_fields() {
    let mut test = TestRoom::new(json!({"settings": {"wins": 3}}));
    test.join(1).unwrap();
    let mut wins_after = |options: Value| {
        test.say(1, json!({"configure": options}));
        (test.last(1, "error")["code"].clone(), test.last(1, "lobby")["settings"]["wins"].clone())
    };
    assert_eq!(wins_after(json!({"settings": {"wins": 4}, "colour": "red"})), (Value::Null, json!(4)));
    assert_eq!(wins_after(json!({"game": "acorn"})), (json!("bad_setup"), json!(4)));
}
