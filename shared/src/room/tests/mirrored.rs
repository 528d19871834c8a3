use super::*;
use crate::{
    Seat,
    early_presses::{self, EarlyPress},
    game::Controls,
    games::{five_point_five as five, installed},
    protocol::ClientMessage,
};

fn controls(test: &TestRoom, viewer: u64, seat: usize) -> &Value {
    &test.last(viewer, "view")["state"]["ships"][seat]["controls"]
}

fn places(finished: &Finished) -> Vec<(u8, u8)> {
    finished.replay.standings().iter().map(|standing| (standing.seat.0, standing.place)).collect()
}

/// Player 1 on a bincode connection against an idle player 2, with what player 1 was sent cleared away.
fn bincode_match() -> Room {
    let mut room = TestRoom::playing(json!({}), 2).room;
    room.join(ConnectionId(11), TestRoom::player(1), Format::Bincode, 0).unwrap();
    room.advance(50);
    sent_to_bincode(&mut room);
    room
}

fn sent_to_bincode(room: &mut Room) -> Vec<ServerMessage> {
    let frames = std::iter::from_fn(|| room.poll_output()).filter_map(|output| match output {
        Output::Send { to: ConnectionId(11), frame } => Some(frame),
        _ => None,
    });
    frames.map(|frame| ServerMessage::decode(&frame, Format::Bincode).unwrap()).collect()
}

fn hold(room: &mut Room, after: i32, now: Millis) {
    room.receive(
        ConnectionId(11),
        &ClientMessage::Hold { after, controls: Controls(8) }.encode(Format::Bincode),
        now,
    );
}

#[test]
fn a_program_gets_twenty_views_a_second_and_its_input_shows_in_the_next() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.inboxes.clear();
    test.wait(1000);
    assert_eq!(test.inboxes[&1].len(), 20);
    test.say(1, json!({"input": {"left": true, "fire": true, "thrust": false}}));
    test.wait(50);
    assert_eq!(controls(&test, 2, 0), 9);
}

#[test]
fn a_slower_rate_gives_four_views_a_second_to_spectators_first_and_then_to_everyone() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.watch(3);
    let views = [ViewRate::SlowForSpectators, ViewRate::Slow, ViewRate::Full].map(|rate| {
        test.room.set_view_rate(rate);
        test.inboxes.clear();
        test.wait(1000);
        [1, 3].map(|id| test.inboxes[&id].len())
    });
    assert_eq!(views, [[20, 4], [4, 4], [20, 20]]);
}

#[test]
fn spectators_share_one_copy_of_each_view_in_every_kind_of_game() {
    for game in ["five-point-five", "whirligig", "acorn"] {
        let mut test = TestRoom::playing(json!({"game": game, "bots": 1}), 1);
        (3..6).for_each(|id| test.watch(id));
        let mut views = Vec::new();
        while views.is_empty() {
            test.room.advance(test.room.deadline());
            views.extend(std::iter::from_fn(|| test.room.poll_output()).filter_map(|output| match output {
                Output::Send { to, frame } | Output::Offer { to, frame } => (to.0 >= 3).then_some(frame),
                _ => None,
            }));
        }
        assert_eq!(
            views[..3].iter().map(|view| view.as_ptr()).collect::<Vec<_>>(),
            [views[0].as_ptr(); 3],
            "{game}"
        );
    }
}

#[test]
fn an_input_that_waits_for_the_next_step_is_played_and_timed_as_if_it_had_been_read_at_once() {
    let sent = |read_at| {
        let mut room = bincode_match();
        assert!(room.can_frames_wait());
        let hold = ClientMessage::Hold { after: 4, controls: Controls(8) };
        for message in [hold, ClientMessage::Probe { after: 0 }] {
            room.receive_waiting(ConnectionId(11), &message.encode(Format::Bincode), 60, read_at);
        }
        room.advance(100);
        sent_to_bincode(&mut room)
    };
    assert!(matches!(sent(60)[..], [ServerMessage::Report { early_ms: 24, .. }, ServerMessage::Batch(_)]));
    assert_eq!(sent(100), sent(60));
    assert!(!TestRoom::playing(json!({"game": "acorn"}), 2).room.can_frames_wait());
}

#[test]
fn a_dash_is_passed_on_before_its_tick() {
    let mut room = bincode_match();
    let dash = ClientMessage::Hold { after: 8, controls: five::DASH };
    room.receive(ConnectionId(11), &dash.encode(Format::Bincode), 60);
    room.advance(100);
    let [ServerMessage::EarlyBatch(batch)] = &sent_to_bincode(&mut room)[..] else { panic!() };
    let press = EarlyPress { after: 2, button: 1, seat: Seat(0) };
    assert_eq!(early_presses::unpack(&batch.log), Ok((vec![press], &[][..])));
    room.advance(150);
    assert!(matches!(sent_to_bincode(&mut room)[..], [ServerMessage::Batch(_)]));
}

#[test]
fn no_first_revision_sends_a_batch_that_a_released_client_would_skip() {
    for game in installed().all_revisions().filter(|game| game.revision == 1) {
        let sim = installed().start(&game.setup(game.seed_from(0), game.min_seats)).unwrap();
        assert_eq!(sim.prediction_hints().early, [], "{}", game.id);
    }
}

#[test]
fn an_input_leaves_at_most_two_ticks_after_its_own() {
    for stamp in 6..12 {
        let mut room = bincode_match();
        hold(&mut room, stamp, 60);
        let left_at = loop {
            let now = room.deadline();
            room.advance(now);
            if !sent_to_bincode(&mut room).is_empty() {
                break now;
            }
        };
        let own_tick_ends = Tick(stamp as u32 + 1);
        assert!(
            (own_tick_ends.millis()..=(own_tick_ends + 2).millis()).contains(&left_at),
            "{stamp}: {left_at}"
        );
    }
}

#[test]
fn a_quiet_match_sends_four_heartbeats_and_one_hash_a_second() {
    let mut room = bincode_match();
    (2..=41).for_each(|wake| room.advance(wake * 50));
    let sent = sent_to_bincode(&mut room);
    assert_eq!(sent.len(), 8);
    assert_eq!(sent.iter().filter(|message| matches!(message, ServerMessage::CheckedBatch(..))).count(), 2);
}

#[test]
fn a_connection_that_stamps_far_ahead_or_floods_is_closed() {
    for (after, times) in [(500, 1), (0, 600)] {
        let mut room = bincode_match();
        (0..times).for_each(|_| hold(&mut room, after, 60));
        let sent = sent_to_bincode(&mut room);
        assert!(
            matches!(&sent[..], [ServerMessage::Error(why)] if why.code == ErrorCode::Flooding),
            "{sent:?}"
        );
        assert!(room.connections.get(ConnectionId(11)).is_none());
    }
}

#[test]
fn snapshots_cannot_be_asked_for_without_end() {
    let mut room = bincode_match();
    (0..50).for_each(|_| room.receive(ConnectionId(11), &ClientMessage::Resync.encode(Format::Bincode), 60));
    let sent = sent_to_bincode(&mut room);
    assert_eq!(sent.iter().filter(|message| matches!(message, ServerMessage::Snapshot(_))).count(), 10);
    assert!(matches!(&sent[..], [.., ServerMessage::Error(why)] if why.code == ErrorCode::Flooding));
}

#[test]
fn a_dropped_seat_lets_go_then_a_bot_takes_over_it_for_no_points_until_its_player_is_back() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.wait(3000);
    test.say(1, json!({"input": {"left": true}}));
    test.wait(100);
    test.drop(1);
    let mut pressed = Vec::new();
    for _ in 0..150 {
        test.wait(100);
        pressed.push(controls(&test, 2, 0) != 0);
    }
    assert!(!pressed[..29].contains(&true) && pressed[30..].contains(&true));
    assert_eq!(test.last(2, "view")["state"]["ships"][0]["score"], 0);
    test.join(11).unwrap();
    for _ in 0..20 {
        test.wait(100);
        assert_eq!(controls(&test, 11, 0), 0);
    }
}

#[test]
fn with_nobody_connected_a_match_pauses_and_after_two_minutes_is_abandoned() {
    let mut test = TestRoom::playing(json!({"bots": 1}), 1);
    test.wait(1000);
    test.drop(1);
    test.wait(119_000);
    test.join(11).unwrap();
    test.wait(1000);
    assert_eq!(test.last(11, "view")["tick"], 120);
    test.drop(11);
    test.wait(119_999);
    assert!(test.finished.is_empty());
    test.wait(1);
    assert_eq!(places(&test.play_out()), [(1, 1), (0, 2)]);
}

#[test]
fn whoever_leaves_places_last_and_with_one_seat_left_the_match_ends() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.wait(500);
    test.say(1, json!("leave"));
    test.wait(100);
    assert_eq!(test.last(2, "result")["standings"][1]["player"], "p_0000000000000001");
    assert_eq!(places(&test.play_out()), [(1, 1), (0, 2)]);
    assert_eq!(test.names(2), ["open", "Player 2"]);
}

#[test]
fn bots_do_not_play_on_after_the_last_person_leaves() {
    let mut test = TestRoom::playing(json!({"bots": 3}), 1);
    test.say(1, json!("leave"));
    assert_eq!(places(&test.finished[0])[3], (0, 4));
}

#[test]
fn after_a_result_nobody_is_ready_and_a_rematch_has_a_new_id_and_seed() {
    let mut test = TestRoom::playing(json!({}), 2);
    let mut replays = Vec::new();
    for _ in 0..2 {
        test.say(2, json!("leave"));
        replays.push(test.play_out().replay);
        assert_eq!(test.last(1, "lobby")["seats"][0]["ready"], false);
        test.join(2).unwrap();
        (1..=2).for_each(|id| test.say(id, json!("ready")));
    }
    assert!(replays[0].id() != replays[1].id() && replays[0].setup().seed != replays[1].setup().seed);
}

#[test]
fn someone_who_arrives_mid_match_watches_and_has_a_seat_in_the_next() {
    let mut test = TestRoom::playing(json!({"flexible": true}), 2);
    test.join(3).unwrap();
    assert_eq!((&test.last(3, "lobby")["queued"], &test.last(3, "view")["tick"]), (&json!(true), &json!(0)));
    test.say(1, json!("leave"));
    test.play_out();
    assert_eq!(test.names(3), ["Player 3", "Player 2"]);
}

#[test]
fn a_player_who_missed_the_result_gets_it_on_coming_back() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.watch(3);
    test.drop(1);
    test.say(2, json!("leave"));
    let id = test.play_out().replay.id();
    test.room.saved(id);
    test.join(11).unwrap();
    assert_eq!(
        (test.last(11, "result"), test.last(11, "saved")),
        (test.last(3, "result"), &json!({"match": id}))
    );
}

#[test]
fn a_result_says_why_it_is_not_ranked() {
    for (config, level, why) in [
        (json!({"bots": 1, "settings": {"wins": 2}}), "hard", None),
        (json!({"bots": 1, "settings": {"wins": 1}}), "hard", Some("Its settings were not the defaults.")),
        (json!({"bots": 1, "seed": "5"}), "hard", Some("Its seed was chosen.")),
        (json!({"bots": 1}), "easy", Some("An easy bot played in it.")),
    ] {
        let mut test = TestRoom::new(config);
        test.join(1).unwrap();
        for message in [json!({"set_bot": {"seat": 1, "level": level}}), json!("ready")] {
            test.say(1, message);
        }
        test.keeps_views = false;
        assert_eq!(test.play_out().unranked.as_deref(), why);
    }
}

#[test]
fn a_host_that_slept_does_not_fast_forward_the_match() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.room.advance(600_000);
    test.drain();
    assert_eq!(test.last(1, "view")["tick"], 33);
}

#[test]
fn a_program_that_heard_the_result_does_not_hear_it_again() {
    let mut test = TestRoom::playing(json!({}), 2);
    test.say(2, json!("leave"));
    test.play_out();
    test.join(11).unwrap();
    assert!(test.last(1, "result").is_object() && test.last(11, "result").is_null());
}

#[test]
fn a_real_time_view_has_no_turn_or_legal_moves() {
    let test = TestRoom::playing(json!({}), 2);
    let fields: Vec<_> = test.last(1, "view").as_object().unwrap().keys().collect();
    assert_eq!(fields, ["events", "first_event", "ms_left", "seat", "state", "tick"]);
}
