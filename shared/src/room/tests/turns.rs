//! A mirrored game that is played by moves.

use super::*;
use crate::{game::Controls, protocol::ClientMessage};

/// Starts a match, and also returns the connections of the player to move and of the other player.
fn whirligig() -> (TestRoom, u64, u64) {
    let test = TestRoom::playing(json!({"game": "whirligig", "settings": {"shop": 1}}), 2);
    let mover = test.last(1, "view")["state"]["mover"].as_u64().unwrap();
    (test, mover + 1, 2 - mover)
}

fn answer(test: &TestRoom, id: u64, play: Value) -> Value {
    json!({"move": {"turn": test.last(id, "view")["turn"], "move": play}})
}

#[test]
fn a_program_gets_a_view_for_each_change_with_its_own_legal_moves() {
    let (mut test, mover, other) = whirligig();
    let heard = test.inboxes[&other].len();
    test.wait(5000);
    assert_eq!((test.inboxes[&other].len(), &test.last(other, "view")["legal"]), (heard, &json!([])));
    assert_eq!(
        (test.last(mover, "view")["legal"].as_array().unwrap().len(), &test.last(mover, "view")["ms_left"]),
        (2, &json!(30_000))
    );

    test.say(mover, answer(&test, mover, json!({"aim": {"angle": 450, "power": 70}})));
    test.wait(100);
    assert_eq!(test.last(other, "view")["state"]["tanks"][mover as usize - 1]["aim"]["angle"], 450);
    assert_eq!(test.inboxes[&other].len(), heard + 1);
}

#[test]
fn a_move_out_of_turn_sent_twice_or_from_an_earlier_turn_is_refused() {
    let (mut test, mover, other) = whirligig();
    let up = |test: &TestRoom, id: u64| {
        let aim = &test.last(id, "view")["state"]["tanks"][id as usize - 1]["aim"];
        answer(test, id, json!({"fire": {"angle": aim["angle"], "power": 1000}}))
    };
    assert_eq!(test.refusal(other, up(&test, other)), "illegal_move");
    let shot = up(&test, mover);
    test.say(mover, shot.clone());
    assert_eq!(test.refusal(mover, shot.clone()), "illegal_move");
    test.wait(12_000);
    test.say(other, up(&test, other));
    test.wait(12_000);
    assert_eq!(test.refusal(mover, shot), "stale_move");
    assert_eq!(
        test.refusal(
            mover,
            json!({"move": {"turn": 2, "move": {"fire": {"angle": 0, "power": 1, "pow": 2}}}})
        ),
        "malformed"
    );
    test.play_out();
}

#[test]
fn holding_nothing_and_joining_again_add_nothing_to_the_log() {
    let mut test = TestRoom::playing(json!({"game": "whirligig"}), 2);
    for id in 3..100 {
        test.room.join(ConnectionId(id), TestRoom::player(1), Format::Bincode, test.now).unwrap();
        let hold = ClientMessage::Hold { after: 0, controls: Controls::NONE };
        test.room.receive(ConnectionId(id), &hold.encode(Format::Bincode), test.now);
        test.now += 50;
        test.room.advance(test.now);
    }
    assert_eq!(test.room.tables[0].running.as_ref().unwrap().recorder().log(), [0_u8; 0]);
}
