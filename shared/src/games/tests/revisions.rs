//! A game can gain a revision without disturbing what an earlier build played, stored or still has open.

use serde_json::json;

use crate::{
    ErrorCode, PlayerId, RoomCode, Seed,
    connection::SingleRoom,
    game::{BotLevel, GameInfo, Setup},
    games::{self, BUILT_IN, pennies},
    protocol::{Format, Player},
    replay::{Exhibition, Playback, ReplayError},
    room::{ConnectionId, Finished, Output, Room, RoomConfig, StoredRoom},
    session::Session,
    sim::{Registry, Revision},
};

/// The games of a build from before revision 2 of pennies.
const EARLIER_BUILD: Registry = Registry(&[Revision::turn_based::<pennies::r1::Pennies>()]);

fn pennies(revision: u16) -> &'static GameInfo {
    games::find_revision(pennies::ID, revision).unwrap()
}

fn room(registry: Registry, mut config: serde_json::Value) -> Result<Room, crate::Refusal> {
    (config["game"], config["bots"]) = (json!(pennies::ID), json!(1));
    let config: RoomConfig = serde_json::from_value(config).unwrap();
    Room::new_in(registry, RoomCode::from_bits(0), &config, [1; 32], 0)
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
fn a_games_revisions_count_up_from_one_and_are_the_same_kind_of_game_with_the_same_view() {
    let listed: Vec<_> = BUILT_IN.all_revisions().map(|game| (game.id, game.revision)).collect();
    let expected = games::all().flat_map(|game| (1..=game.revision).map(|revision| (game.id, revision)));
    assert_eq!(listed, expected.collect::<Vec<_>>());
    let kind = |game: &GameInfo| {
        let view = BUILT_IN.start(&game.setup(game.seed_from(0), game.min_seats)).unwrap().view(None);
        ((*view).type_id(), game.in_turns, game.contest, game.sync)
    };
    for game in BUILT_IN.all_revisions() {
        assert_eq!(kind(game), kind(games::find(game.id).unwrap()), "{} {}", game.id, game.revision);
    }
}

#[test]
fn a_room_plays_the_newest_revision_unless_asked_and_every_revision_is_ranked() {
    for (config, revision, has_heads) in [(json!({}), 2, true), (json!({"revision": 1}), 1, false)] {
        let mut room = room(BUILT_IN, config).unwrap();
        join_and_start(&mut room);
        let Finished { replay, unranked, .. } = play_out(&mut room);
        assert_eq!((replay.setup().revision, unranked), (revision, None));
        assert_eq!(replay.standings()[0].stats.contains_key("heads"), has_heads);
        assert!(replay.verify().is_ok());
    }
}

#[test]
fn each_revision_has_its_own_settings() {
    let mut longer = room(BUILT_IN, json!({"settings": {"points": 5}})).unwrap();
    join_and_start(&mut longer);
    assert_eq!(play_out(&mut longer).replay.standings()[0].score, 5);

    let refusal = room(BUILT_IN, json!({"revision": 1, "settings": {"points": 5}})).err().unwrap();
    assert_eq!(refusal.message, "Pennies has no setting \"points\". It has: none.");
    let refusal = room(BUILT_IN, json!({"revision": 3})).err().unwrap();
    assert_eq!(refusal.message, "This build has revisions 1 to 2 of Pennies, not 3. Update Seedcade.");
}

#[test]
fn a_replay_of_an_earlier_build_verifies_and_one_of_a_later_build_asks_for_an_update() {
    let record = |registry, revision| {
        let setup = pennies(revision).setup(Seed::Secret([5; 32]), 2);
        Exhibition::new_in(registry, setup, &[BotLevel::Medium; 2]).unwrap().finish()
    };
    let (earlier, later) = (record(EARLIER_BUILD, 1), record(BUILT_IN, 2));
    assert_ne!(earlier.verify().unwrap(), later.verify().unwrap());
    let Err(ReplayError::Unplayable(why)) = Playback::new(EARLIER_BUILD, &later) else { panic!() };
    assert_eq!(why.code, ErrorCode::WrongVersion);
}

#[test]
fn a_match_that_runs_through_an_upgrade_keeps_its_revision_and_still_counts() {
    let mut before = room(EARLIER_BUILD, json!({})).unwrap();
    join_and_start(&mut before);
    before.advance(before.deadline());
    let whole = before.checkpoint().unwrap().whole.unwrap();

    let mut after =
        Room::resume_in(BUILT_IN, StoredRoom { whole: &whole, log: &[], tail: &[] }, [2; 32], 0).unwrap();
    after.join(ConnectionId(2), player(), Format::Json, 0).unwrap();
    let Finished { replay, unranked, .. } = play_out(&mut after);
    let Setup { revision, settings, .. } = replay.setup();
    assert_eq!((*revision, settings.len(), unranked), (1, 0, None));
    assert!(replay.verify().is_ok());
}

#[test]
fn a_client_of_an_earlier_build_plays_the_revision_that_it_has_and_is_told_to_update_for_a_later_one() {
    let outcomes = [1, 2].map(|revision| {
        let mut server = SingleRoom::new(room(BUILT_IN, json!({"revision": revision})).unwrap());
        let mut session = Session::new_in(EARLIER_BUILD, String::new());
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
