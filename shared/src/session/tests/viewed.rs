use super::*;
use crate::games::{
    pennies::{Event, Side, TURN_MS, View},
    stance,
};

const OWN: Seat = Seat(0);

impl Pair {
    fn view(&mut self) -> View {
        self.session.views().unwrap().view(Some(OWN)).unwrap()
    }

    /// What is on its way in either direction is lost.
    fn drop_link(&mut self) {
        self.room.disconnect(ConnectionId(1), self.now);
        while self.room.poll_output().is_some() {}
        self.session.closed(self.now);
    }

    fn reconnect(&mut self) {
        self.now += 4000;
        connect(&mut self.session, self.now);
        said(&mut self.session);
        self.room.join(ConnectionId(1), player(), Format::Bincode, self.now).unwrap();
        self.run(Controls::NONE, 16);
    }
}

#[test]
fn a_viewed_match_is_played_through_the_same_session_and_its_deal_is_checked() {
    let mut pair = Pair::new("pennies");
    let mut shown = 0;
    while pair.session.result().is_none() {
        assert_eq!(pair.session.was_dealt_fairly(), None);
        pair.session.make_move(OWN, &Side::Tails);
        pair.run(Controls::NONE, 1000);
        let events = pair.session.views().unwrap().take_events();
        assert!(matches!(events[..], [Event::Chose(OWN, _), Event::Shown(_)]));
        shown += 1;
    }
    assert_eq!((pair.view().points.iter().sum::<u8>(), pair.session.was_dealt_fairly()), (shown, Some(true)));
    let forged = MatchResult { seed: crate::Seed::Secret([1; 32]), ..pair.session.result().unwrap().clone() };
    hear(&mut pair.session, &ServerMessage::Result(forged.into()));
    assert_eq!(pair.session.was_dealt_fairly(), Some(false));
}

#[test]
fn a_double_tap_sends_one_move_and_a_refusal_frees_the_next() {
    let mut pair = Pair::against("pennies", 0);
    [Side::Heads, Side::Tails].iter().for_each(|side| pair.session.make_move(OWN, side));
    pair.run(Controls::NONE, 16);
    assert_eq!((pair.view().own, pair.session.poll_refusal()), (Some(Side::Heads), None));
    for _ in 0..2 {
        pair.session.make_move(OWN, &Side::Tails);
        pair.run(Controls::NONE, 16);
        assert_eq!(pair.session.poll_refusal().unwrap().code, ErrorCode::IllegalMove);
    }
}

#[test]
fn a_move_sent_as_the_link_drops_is_applied_once_or_visibly_not_at_all() {
    for (arrives, restarts) in [(true, false), (false, false), (true, true), (false, true)] {
        let mut pair = Pair::against("pennies", 0);
        pair.session.make_move(OWN, &Side::Heads);
        let frame = pair.session.poll_transmit().unwrap();
        if arrives {
            pair.room.receive(ConnectionId(1), &frame, pair.now);
        }
        pair.drop_link();
        if restarts {
            pair.room =
                Room::resume(&pair.room.checkpoint().unwrap().whole.unwrap(), &[], [4; 32], 0).unwrap();
        }
        pair.reconnect();
        let told = pair.session.poll_refusal().map(|refusal| refusal.message.contains("Make it again"));
        assert_eq!(
            (pair.view().own, told),
            if arrives { (Some(Side::Heads), None) } else { (None, Some(true)) }
        );
        pair.run(Controls::NONE, 11_000);
        pair.session.make_move(OWN, &Side::Tails);
        pair.run(Controls::NONE, 16);
        assert_eq!(pair.view().own, Some(if arrives { Side::Heads } else { Side::Tails }));
    }
}

#[test]
fn after_missing_events_a_session_skips_to_the_present() {
    let mut pair = Pair::against("pennies", 0);
    pair.session.make_move(OWN, &Side::Heads);
    pair.run(Controls::NONE, 16);
    pair.drop_link();
    pair.room.receive(ConnectionId(2), br#"{"move":{"turn":1,"move":"heads"}}"#, pair.now);
    pair.drop_link();
    pair.reconnect();
    let views = pair.session.views().unwrap();
    assert_eq!((views.take_skip(), views.take_skip(), views.take_events::<Event>()), (true, false, vec![]));
    assert_eq!(pair.view().points, [1, 0]);
}

#[test]
fn the_time_left_counts_down_between_views() {
    let mut pair = Pair::against("pennies", 0);
    pair.run(Controls::NONE, 8000);
    assert_eq!(pair.session.views().unwrap().ms_left(OWN), Some(TURN_MS - 8000));
}

#[test]
fn a_couch_gets_each_seats_view_moves_for_either_and_has_twice_the_time() {
    let mut room = Room::new(RoomCode::from_bits(0), &RoomConfig::new(stance::ID), [3; 32], 0).unwrap();
    room.join(ConnectionId(1), player(), Format::Bincode, 0).unwrap();
    let mut pair = Pair { session: joining(), room, now: 0 };
    pair.session.set_couch(2);
    pair.run(Controls::NONE, 32);
    pair.session.set_ready(true);
    pair.run(Controls::NONE, 16);
    pair.session.make_move(Seat(1), &stance::Move::Cut(stance::Card::Jab));
    pair.run(Controls::NONE, 16);
    let views = pair.session.views().unwrap();
    let cuts = [0, 1].map(|seat| views.view::<stance::View>(Some(Seat(seat))).unwrap().own.unwrap().cut);
    assert_eq!(cuts, [None, Some(stance::Card::Jab)]);
    assert!(views.ms_left(Seat(1)) > Some(179_000) && views.view::<stance::View>(None).is_none());
}
