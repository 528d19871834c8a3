use super::*;

fn switch(game: &str) -> Value {
    json!({"switch": {"game": game}})
}

#[test]
fn everyone_stays_through_a_switch_and_must_get_ready_again() {
    let mut test = TestRoom::new(json!({"public": true, "seed": "7", "settings": {"wins": 3}}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    test.say(2, json!("ready"));
    test.say(1, switch("acorn"));
    let lobby = test.last(2, "lobby");
    assert_eq!(
        (&lobby["game"], &lobby["public"], &lobby["seed"]),
        (&json!("acorn"), &json!(true), &Value::Null)
    );
    assert_eq!((test.names(2), &lobby["seats"][1]["ready"]), (vec!["Player 1", "Player 2"], &json!(false)));
    test.all_ready(1..=2);
    assert_eq!(test.play_out().replay.setup().game, "acorn");
}

#[test]
fn a_switch_that_cannot_be_made_is_refused_and_changes_nothing() {
    let mut test = TestRoom::new(json!({"seats": 3}));
    (1..=3).for_each(|id| test.join(id).unwrap());
    test.assert_refused(2, switch("whirligig"), "not_host");
    test.assert_refused(1, switch("chess"), "unknown_game");
    test.assert_refused(1, switch("acorn"), "room_full");
    test.all_ready(1..=3);
    test.assert_refused(1, switch("whirligig"), "out_of_place");

    let mut quick = TestRoom::with(&RoomConfig::quick("pennies"));
    quick.join(1).unwrap();
    quick.assert_refused(1, switch("acorn"), "out_of_place");
    quick.play_out();
    quick.assert_refused(1, switch("acorn"), "out_of_place");
}

#[test]
fn a_room_keeps_its_size_and_its_bots_as_far_as_each_game_allows() {
    let mut test = TestRoom::new(json!({"seats": 4, "bots": 2}));
    test.join(1).unwrap();
    test.say(1, switch("acorn"));
    assert_eq!(test.names(1), ["Player 1", "medium"]);
    test.say(1, switch("whirligig"));
    assert_eq!(test.names(1), ["Player 1", "medium", "open", "open"]);

    let mut flexible = TestRoom::new(json!({"flexible": true, "bots": 3}));
    flexible.join(1).unwrap();
    flexible.say(1, switch("hoshi"));
    assert_eq!(flexible.names(1), ["Player 1"]);
}

#[test]
fn a_party_is_dealt_again_for_each_game() {
    let mut test = TestRoom::party("five-point-five", 101..=104);
    for (game, tables) in [("dungeon", 4), ("acorn", 2), ("hoshi", 1)] {
        test.say(101, switch(game));
        assert_eq!(test.room.tables.len(), tables);
        assert!(
            (101..=104).all(
                |id| test.last(id, "lobby")["game"] == game && test.last(id, "lobby")["seat"].is_number()
            )
        );
    }
}

#[test]
fn a_binary_client_is_warned_of_a_switch_and_a_program_is_not() {
    let mut test = TestRoom::new(json!({}));
    test.join(1).unwrap();
    test.room.join(ConnectionId(2), TestRoom::player(2), Format::Bincode, 0).unwrap();
    test.room.receive(ConnectionId(1), switch("acorn").to_string().as_bytes(), 0);
    let warnings: Vec<_> = std::iter::from_fn(|| test.room.poll_output())
        .filter_map(|output| {
            let Output::Send { to, frame } = output else { return None };
            let format = if to.0 == 2 { Format::Bincode } else { Format::Json };
            let Ok(ServerMessage::Error(warning)) = ServerMessage::decode(&frame, format) else {
                return None;
            };
            Some((to.0, warning.code, warning.message.contains("Acorn. Update")))
        })
        .collect();
    assert_eq!(warnings, [(2, ErrorCode::GameChanged, true)]);
}

#[test]
fn a_change_of_rules_clears_ready_and_says_whether_the_match_will_count() {
    let mut test = TestRoom::new(json!({"seats": 3, "bots": 1}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    for (change, told) in [
        (
            json!({"configure": {"settings": {"wins": 3}}}),
            json!({"unranked": "Its settings are not the defaults."}),
        ),
        (json!({"configure": {}}), json!({"unranked": null})),
        (json!({"configure": {"public": true}}), Value::Null),
        (json!({"set_bot": {"seat": 2, "level": "hard"}}), Value::Null),
        (json!({"set_bot": {"seat": 2, "level": "easy"}}), json!({"unranked": "An easy bot plays in it."})),
    ] {
        test.say(2, json!("ready"));
        test.inboxes.clear();
        test.say(1, change.clone());
        let is_still_ready = &test.last(2, "lobby")["seats"][1]["ready"];
        assert_eq!(
            (test.last(2, "reconfigured"), is_still_ready),
            (&told, &json!(told.is_null())),
            "{change}"
        );
    }
}
