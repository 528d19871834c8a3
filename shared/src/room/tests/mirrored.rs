use super::*;
use crate::{game::Controls, protocol::ClientMessage};

fn controls(bench: &Bench, viewer: u64, seat: usize) -> &Value {
    &bench.last(viewer, "view")["state"]["ships"][seat]["controls"]
}

fn places(finished: &Finished) -> Vec<(u8, u8)> {
    finished.replay.standings().iter().map(|standing| (standing.seat.0, standing.place)).collect()
}

/// Player 1 on a bincode connection against an idle player 2, with what player 1 was sent cleared away.
fn bincode_match() -> Room {
    let mut room = Bench::playing(json!({}), 2).room;
    room.join(ConnectionId(11), Bench::player(1), Format::Bincode, 0).unwrap();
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
    let mut bench = Bench::playing(json!({}), 2);
    bench.inboxes.clear();
    bench.wait(1000);
    assert_eq!(bench.inboxes[&1].len(), 20);
    bench.say(1, json!({"input": {"left": true, "fire": true, "thrust": false}}));
    bench.wait(50);
    assert_eq!(controls(&bench, 2, 0), 9);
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
        assert!(room.audience.get(ConnectionId(11)).is_none());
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
fn a_dropped_seat_lets_go_then_a_bot_minds_it_for_no_points_until_its_player_is_back() {
    let mut bench = Bench::playing(json!({}), 2);
    bench.wait(3000);
    bench.say(1, json!({"input": {"left": true}}));
    bench.wait(100);
    bench.drop(1);
    let mut pressed = Vec::new();
    for _ in 0..150 {
        bench.wait(100);
        pressed.push(controls(&bench, 2, 0) != 0);
    }
    assert!(!pressed[..29].contains(&true) && pressed[30..].contains(&true));
    assert_eq!(bench.last(2, "view")["state"]["ships"][0]["score"], 0);
    bench.join(11).unwrap();
    for _ in 0..20 {
        bench.wait(100);
        assert_eq!(controls(&bench, 11, 0), 0);
    }
}

#[test]
fn with_nobody_connected_a_match_pauses_and_after_two_minutes_is_abandoned() {
    let mut bench = Bench::playing(json!({"bots": 1}), 1);
    bench.wait(1000);
    bench.drop(1);
    bench.wait(119_000);
    bench.join(11).unwrap();
    bench.wait(1000);
    assert_eq!(bench.last(11, "view")["tick"], 120);
    bench.drop(11);
    bench.wait(119_999);
    assert!(bench.finished.is_empty());
    bench.wait(1);
    assert_eq!(places(&bench.play_out()), [(1, 1), (0, 2)]);
}

#[test]
fn whoever_leaves_places_last_and_with_one_seat_left_the_match_ends() {
    let mut bench = Bench::playing(json!({}), 2);
    bench.wait(500);
    bench.say(1, json!("leave"));
    bench.wait(100);
    assert_eq!(bench.last(2, "result")["standings"][1]["player"], "p_0000000000000001");
    assert_eq!(places(&bench.play_out()), [(1, 1), (0, 2)]);
    assert_eq!(bench.names(2), ["open", "Player 2"]);
}

#[test]
fn bots_do_not_play_on_after_the_last_person_leaves() {
    let mut bench = Bench::playing(json!({"bots": 3}), 1);
    bench.say(1, json!("leave"));
    assert_eq!(places(&bench.finished[0])[3], (0, 4));
}

#[test]
fn after_a_result_nobody_is_ready_and_a_rematch_has_a_new_id_and_seed() {
    let mut bench = Bench::playing(json!({}), 2);
    let mut replays = Vec::new();
    for _ in 0..2 {
        bench.say(2, json!("leave"));
        replays.push(bench.play_out().replay);
        assert_eq!(bench.last(1, "lobby")["seats"][0]["ready"], false);
        bench.join(2).unwrap();
        (1..=2).for_each(|id| bench.say(id, json!("ready")));
    }
    assert!(replays[0].id() != replays[1].id() && replays[0].setup().seed != replays[1].setup().seed);
}

#[test]
fn someone_who_arrives_mid_match_watches_and_has_a_seat_in_the_next() {
    let mut bench = Bench::playing(json!({"flexible": true}), 2);
    bench.join(3).unwrap();
    assert_eq!(
        (&bench.last(3, "lobby")["queued"], &bench.last(3, "view")["tick"]),
        (&json!(true), &json!(0))
    );
    bench.say(1, json!("leave"));
    bench.play_out();
    assert_eq!(bench.names(3), ["Player 3", "Player 2"]);
}

#[test]
fn a_player_who_missed_the_result_gets_it_on_coming_back() {
    let mut bench = Bench::playing(json!({}), 2);
    bench.watch(3);
    bench.drop(1);
    bench.say(2, json!("leave"));
    let id = bench.play_out().replay.id();
    bench.room.saved(id);
    bench.join(11).unwrap();
    assert_eq!(
        (bench.last(11, "result"), bench.last(11, "saved")),
        (bench.last(3, "result"), &json!({"match": id}))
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
        let mut bench = Bench::new(config);
        bench.join(1).unwrap();
        for message in [json!({"set_bot": {"seat": 1, "level": level}}), json!("ready")] {
            bench.say(1, message);
        }
        bench.keeps_views = false;
        assert_eq!(bench.play_out().unranked.as_deref(), why);
    }
}

#[test]
fn a_host_that_slept_does_not_fast_forward_the_match() {
    let mut bench = Bench::playing(json!({}), 2);
    bench.room.advance(600_000);
    bench.drain();
    assert_eq!(bench.last(1, "view")["tick"], 33);
}

#[test]
fn a_program_that_heard_the_result_does_not_hear_it_again() {
    let mut bench = Bench::playing(json!({}), 2);
    bench.say(2, json!("leave"));
    bench.play_out();
    bench.join(11).unwrap();
    assert!(bench.last(1, "result").is_object() && bench.last(11, "result").is_null());
}

#[test]
fn a_real_time_view_has_no_turn_or_legal_moves() {
    let bench = Bench::playing(json!({}), 2);
    let fields: Vec<_> = bench.last(1, "view").as_object().unwrap().keys().collect();
    assert_eq!(fields, ["events", "first_event", "ms_left", "seat", "state", "tick"]);
}
