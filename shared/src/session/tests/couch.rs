use proptest::prelude::*;

use super::*;

/// A session in the lobby of such a room, which asked for a couch before it entered.
fn lobby(config: serde_json::Value, couch: u8) -> Pair {
    let mut config: RoomConfig = serde_json::from_value(config).unwrap();
    config.game = five::ID.into();
    let mut room = Room::new(RoomCode::from_bits(0), &config, [3; 32], 0).unwrap();
    room.join(ConnectionId(1), player(), Format::Bincode, 0).unwrap();
    let mut pair = Pair { session: joining(), room, now: 0 };
    pair.session.set_couch(couch);
    pair.run_couch(&[], 64);
    pair
}

fn playing(seats: u8, couch: u8) -> Pair {
    let mut pair = lobby(serde_json::json!({"game": "", "seats": seats, "bots": seats - couch}), couch);
    pair.session.set_ready(true);
    pair.run_couch(&[], 64);
    pair
}

fn held(pair: &Pair) -> Vec<Controls> {
    let view: five::View = pair.session.mirror().unwrap().confirmed().unwrap();
    pair.session.lobby().unwrap().couch.iter().map(|seat| view.ships[seat.index()].controls).collect()
}

#[test]
fn a_couch_grows_and_shrinks_and_bots_make_way_for_it() {
    let mut pair = lobby(serde_json::json!({"game": "", "flexible": true, "bots": 2}), 2);
    for (asked, seats) in [(2, vec![0, 3]), (5, vec![0, 1, 2, 3, 4]), (1, vec![0])] {
        pair.session.set_couch(asked);
        pair.run_couch(&[], 64);
        assert_eq!(pair.session.lobby().unwrap().couch, seats.into_iter().map(Seat).collect::<Vec<_>>());
    }
    assert_eq!((pair.session.lobby().unwrap().seats.len(), pair.session.poll_refusal()), (2, None));
}

#[test]
fn a_couch_that_does_not_fit_gets_what_there_is_and_is_told_once() {
    let mut pair = lobby(serde_json::json!({"game": "", "seats": 3, "bots": 1}), 4);
    assert_eq!(pair.session.poll_refusal().unwrap().code, ErrorCode::RoomFull);
    pair.run_couch(&[], 1000);
    assert_eq!((pair.session.lobby().unwrap().couch.len(), pair.session.poll_refusal()), (2, None));
    pair.session.set_couch(6);
    pair.run_couch(&[], 64);
    assert!(pair.session.poll_refusal().unwrap().message.contains("1 to 5 seats"));
}

#[test]
fn a_couch_drops_and_comes_back_together_and_its_match_is_unranked() {
    let mut pair = playing(3, 2);
    pair.run_couch(&[five::LEFT, five::FIRE], 1000);
    pair.room.watch(ConnectionId(2), Player::new(PlayerId::from_bits(2), "Fan"), Format::Json, 0).unwrap();
    pair.room.disconnect(ConnectionId(1), pair.now);
    pair.session.closed(pair.now);
    pair.now += 250;
    connect(&mut pair.session, pair.now);
    said(&mut pair.session);
    pair.room.join(ConnectionId(1), player(), Format::Bincode, pair.now).unwrap();
    pair.run_couch(&[five::RIGHT, five::THRUST], 5000);
    assert_eq!(held(&pair), [five::RIGHT, five::THRUST]);

    while pair.session.result().is_none() {
        pair.run_couch(&[], 1000);
    }
    let result = pair.session.result().unwrap();
    let own = result.standings.iter().filter(|standing| standing.player == Some(player().id));
    assert_eq!((own.count(), result.players.as_slice()), (2, [player()].as_slice()));
    assert_eq!(result.unranked.as_deref(), Some("Some of its players shared a device."));
}

#[test]
fn a_couch_has_a_quick_match_to_itself_or_not_at_all() {
    for (has_stranger, seats) in [(false, 2), (true, 1)] {
        let mut room = Room::new(RoomCode::from_bits(0), &RoomConfig::quick(five::ID), [3; 32], 0).unwrap();
        room.join(ConnectionId(1), player(), Format::Bincode, 0).unwrap();
        if has_stranger {
            room.join(ConnectionId(2), Player::new(PlayerId::from_bits(2), "Bo"), Format::Json, 0).unwrap();
        }
        let mut pair = Pair { session: joining(), room, now: 0 };
        pair.session.set_couch(2);
        pair.run_couch(&[], 64);
        assert_eq!(pair.session.lobby().unwrap().couch.len(), seats);
        assert_eq!([pair.room.summary().quick, pair.session.poll_refusal().is_some()], [has_stranger; 2]);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(16))]

    #[test]
    fn every_seat_of_a_couch_is_predicted_and_applied_as_it_was_held(
        changes in prop::collection::vec(prop::array::uniform5(0..16_u32), 1..30),
    ) {
        let mut pair = playing(5, 5);
        pair.run_couch(&[], 3000);

        for controls in changes.into_iter().map(|bits| bits.map(Controls)) {
            pair.run_couch(&controls, 32);
            let view: five::View = pair.session.mirror().unwrap().predicted().unwrap();
            prop_assert!(view.ships.iter().map(|ship| ship.controls).eq(controls));
            pair.run_couch(&controls, 160);
            prop_assert_eq!(held(&pair), controls);
        }
        prop_assert_eq!(pair.session.stats().desyncs, 0);
    }
}
