//! A room plays a revision that all its members have. Pennies has two.

use super::*;
use crate::protocol::Revisions;

fn released() -> Revisions {
    Revisions::assumed(Format::Bincode)
}

fn pennies(mut config: Value) -> TestRoom {
    config["game"] = json!("pennies");
    TestRoom::new(config)
}

impl TestRoom {
    fn join_with(&mut self, id: u64, revisions: &Revisions) -> Result<(), Refusal> {
        let joined =
            self.room.join_with(ConnectionId(id), Self::player(id), Format::Json, revisions, self.now);
        joined.map(|()| self.drain())
    }

    fn watch_as_released(&mut self, id: u64) -> Result<(), Refusal> {
        self.room.watch_with(ConnectionId(id), Self::player(id), Format::Json, &released(), self.now)
    }

    fn rules(&self) -> (&str, u16) {
        (self.room.summary().game, self.room.summary().revision)
    }

    fn restarted(mut self) -> Self {
        let whole = self.room.checkpoint().unwrap().whole.unwrap();
        Self::around(Room::resume(&whole, &[], [8; 32], 0).unwrap())
    }
}

#[test]
fn a_room_made_without_a_revision_plays_the_newest_that_its_first_player_has() {
    let up_to = |newest| Revisions::UpTo(vec![("no-such-game".into(), 7), ("pennies".into(), newest)]);
    for (revisions, expected) in
        [(released(), 1), (up_to(0), 1), (up_to(2), 2), (up_to(3), 2), (Revisions::Every, 2)]
    {
        let mut test = pennies(json!({"bots": 1, "bot_level": "hard", "public": true})).restarted();
        test.join_with(1, &revisions).unwrap();
        let lobby = test.last(1, "lobby");
        assert_eq!(json!([lobby["revision"], lobby["public"]]), json!([expected, true]));
        assert_eq!(test.names(1), ["Player 1", "hard"]);
        test.say(1, json!("ready"));
        let Finished { replay, unranked, .. } = test.play_out();
        assert_eq!((replay.setup().revision, unranked), (expected, None));
    }
}

#[test]
fn a_rematch_and_a_restart_keep_the_revision() {
    let mut test = pennies(json!({}));
    test.join_with(1, &released()).unwrap();
    test.join(2).unwrap();
    for _ in 0..2 {
        (1..=2).for_each(|id| test.say(id, json!("ready")));
        assert_eq!(test.play_out().replay.setup().revision, 1);
        test = test.restarted();
        test.join(2).unwrap();
        test.join_with(1, &released()).unwrap();
    }
}

#[test]
fn a_client_that_lacks_the_revision_is_told_to_update_and_gets_no_seat() {
    let mut joined = pennies(json!({}));
    joined.join(1).unwrap();
    let mut played_by_bots = pennies(json!({"bots": 2}));
    played_by_bots.watch(1);
    let named = pennies(json!({"revision": 2}));
    let with_a_new_setting = pennies(json!({"settings": {"points": 3}}));
    for test in [joined, played_by_bots, named, with_a_new_setting] {
        let mut test = test.restarted();
        for refusal in [test.join_with(2, &released()).unwrap_err(), test.watch_as_released(2).unwrap_err()] {
            assert_eq!(refusal.code, ErrorCode::WrongVersion);
            assert_eq!(
                refusal.message,
                "Room CCCCC plays a newer version of Pennies. Update Seedcade to play it."
            );
        }
        assert_eq!(test.rules(), ("pennies", 2));
        assert!(!test.room.summary().knows(TestRoom::player(2).id));
    }
}

#[test]
fn an_outdated_device_does_not_take_its_players_seat_from_a_newer_one() {
    let mut test = pennies(json!({}));
    test.join(1).unwrap();
    assert!(test.join_with(11, &released()).is_err());
    assert!(test.closed.is_empty());
}

#[test]
fn a_spectator_who_comes_first_gets_a_revision_that_they_have_and_keeps_no_player_out() {
    let mut test = pennies(json!({}));
    test.watch_as_released(1).unwrap();
    assert_eq!(test.rules(), ("pennies", 1));

    let mut test = pennies(json!({}));
    test.watch(1);
    test.join_with(2, &released()).unwrap();
    assert_eq!(test.last(1, "lobby")["revision"], 1);
}

#[test]
fn a_switch_goes_to_the_newest_revision_that_every_member_has_even_if_one_is_away() {
    let mut test = TestRoom::new(json!({"game": "acorn"}));
    test.join(1).unwrap();
    test.join_with(2, &released()).unwrap();
    let mut test = test.restarted();
    test.join(1).unwrap();
    assert_eq!(test.refusal(1, json!({"switch": {"game": "pennies", "revision": 2}})), "bad_setup");
    assert_eq!(
        test.last(1, "error")["message"],
        "Player 2 must update Seedcade to play revision 2 of Pennies."
    );
    test.say(1, json!({"switch": {"game": "pennies"}}));
    assert_eq!(test.rules(), ("pennies", 1));

    // Player 2 has updated, and a spectator has no say.
    test.join(12).unwrap();
    test.watch_as_released(3).unwrap();
    test.say(1, json!({"switch": {"game": "pennies"}}));
    assert_eq!(test.rules(), ("pennies", 2));
}

#[test]
fn a_partys_playlist_and_knockout_keep_to_what_every_member_has() {
    let mut test = TestRoom::new(json!({"game": "acorn", "party": true}));
    test.join(1).unwrap();
    test.join_with(3, &released()).unwrap();
    test.say(1, json!({"set_format": {"playlist": {"games": ["flappy-duck", "pennies"]}}}));
    test.join_with(2, &released()).unwrap();
    test.say(3, json!("leave"));
    (1..=2).for_each(|id| test.say(id, json!("ready")));
    test.play_out();
    assert_eq!(test.rules(), ("pennies", 1));

    test.say(1, json!({"set_format": {"knockout": {"game": "pennies"}}}));
    assert_eq!(test.rules(), ("pennies", 1));
    test.say(2, json!("leave"));
    test.say(1, json!({"set_format": {"playlist": {"games": ["pennies"]}}}));
    assert_eq!(test.rules(), ("pennies", 2));
}
