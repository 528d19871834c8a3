//! A game can gain a revision without disturbing what an earlier build played, stored or still has open.

use std::sync::LazyLock;

use serde_json::json;

use crate::{
    ErrorCode, PlayerId, RoomCode, Seed,
    connection::SingleRoom,
    game::{BotLevel, GameInfo, Setup},
    games::{self, installed, pennies},
    protocol::{Format, Player},
    replay::{Exhibition, Playback, ReplayError},
    room::{ConnectionId, Finished, Output, Room, RoomConfig, StoredRoom},
    session::Session,
    sim::Arcade,
};

/// The games of a build from before revision 2 of pennies.
static EARLIER_BUILD: LazyLock<Arcade> =
    LazyLock::new(|| Arcade::new("seedcade", "Seedcade").turn_based::<pennies::r1::Pennies>());

fn pennies(revision: u16) -> &'static GameInfo {
    games::find_revision(pennies::ID, revision).unwrap()
}

fn room(arcade: &'static Arcade, mut config: serde_json::Value) -> Result<Room, crate::Refusal> {
    (config["game"], config["bots"]) = (json!(pennies::ID), json!(1));
    let config: RoomConfig = serde_json::from_value(config).unwrap();
    Room::new_in(arcade, RoomCode::from_bits(0), &config, [1; 32], 0)
}

fn player() -> Player {
    Player::new(PlayerId::from_bits(1), "Ada")
}

fn join_and_start(room: &mut Room) {
    room.join(ConnectionId(1), player(), Format::Json, 0).unwrap();
    room.receive(ConnectionId(1), br#""ready""#, 0);
}

/// The player never moves, so each of their turns times out.
fn play_out(room: &mut Room) -> Finished {
    loop {
        match room.poll_output() {
            Some(Output::Finished(finished)) => return *finished,
            Some(_) => {}
            None => room.advance(room.deadline()),
        }
    }
}

#[test]
fn a_room_plays_the_newest_revision_unless_asked_and_every_revision_is_ranked() {
    for (config, revision, has_heads) in [(json!({}), 2, true), (json!({"revision": 1}), 1, false)] {
        let mut room = room(installed(), config).unwrap();
        join_and_start(&mut room);
        let Finished { replay, unranked, .. } = play_out(&mut room);
        assert_eq!((replay.setup().revision, unranked), (revision, None));
        assert_eq!(replay.standings()[0].stats.contains_key("heads"), has_heads);
        assert!(replay.verify().is_ok());
    }
}

#[test]
fn each_revision_has_its_own_settings() {
    let mut longer = room(installed(), json!({"settings": {"points": 5}})).unwrap();
    join_and_start(&mut longer);
    assert_eq!(play_out(&mut longer).replay.standings()[0].score, 5);

    let refusal = room(installed(), json!({"revision": 1, "settings": {"points": 5}})).err().unwrap();
    assert_eq!(refusal.message, "Pennies has no setting \"points\". It has: none.");
    let refusal = room(installed(), json!({"revision": 3})).err().unwrap();
    assert_eq!(refusal.message, "This build has revisions 1 to 2 of Pennies, not 3. Update Seedcade.");
}

#[test]
fn a_replay_of_an_earlier_build_verifies_and_one_of_a_later_build_asks_for_an_update() {
    let record = |arcade: &Arcade, revision| {
        let setup = pennies(revision).setup(Seed::Secret([5; 32]), 2);
        Exhibition::new_in(arcade, setup, &[BotLevel::Medium; 2]).unwrap().finish()
    };
    let (earlier, later) = (record(&EARLIER_BUILD, 1), record(installed(), 2));
    assert_ne!(earlier.verify().unwrap(), later.verify().unwrap());
    let Err(ReplayError::Unplayable(why)) = Playback::new(&EARLIER_BUILD, &later) else { panic!() };
    assert_eq!(why.code, ErrorCode::WrongVersion);
}

#[test]
fn a_match_that_runs_through_an_upgrade_keeps_its_revision_and_still_counts() {
    let mut before = room(&EARLIER_BUILD, json!({})).unwrap();
    join_and_start(&mut before);
    before.advance(before.deadline());
    let whole = before.checkpoint().unwrap().whole.unwrap();

    let mut after =
        Room::resume_in(installed(), StoredRoom { whole: &whole, log: &[], tail: &[] }, [2; 32], 0).unwrap();
    after.join(ConnectionId(2), player(), Format::Json, 0).unwrap();
    let Finished { replay, unranked, .. } = play_out(&mut after);
    let Setup { revision, settings, .. } = replay.setup();
    assert_eq!((*revision, settings.len(), unranked), (1, 0, None));
    assert!(replay.verify().is_ok());
}

#[test]
fn a_client_of_an_earlier_build_plays_the_revision_that_it_has_and_is_told_to_update_for_a_later_one() {
    let outcomes = [1, 2].map(|revision| {
        let mut server = SingleRoom::new(room(installed(), json!({"revision": revision})).unwrap());
        let mut session = Session::new_in(&EARLIER_BUILD, String::new());
        server.connect(ConnectionId(1), player());
        session.join(RoomCode::from_bits(0));
        session.poll_connect(0);
        session.opened(0);
        for _ in 0..3 {
            session.set_ready(true);
            while let Some(frame) = session.poll_transmit() {
                server.receive(ConnectionId(1), &frame, 0);
            }
            while let Some(output) = server.poll_output() {
                if let Output::Send { frame, .. } = output {
                    session.receive(&frame, 0);
                }
            }
        }
        let view = session.views().and_then(|views| views.view::<pennies::View>(Some(crate::Seat(0))));
        (view.is_some(), session.poll_refusal().map(|refusal| refusal.code))
    });
    assert_eq!(outcomes, [(true, None), (false, Some(ErrorCode::WrongVersion))]);
}
