//! A mirrored game that is played by moves.

use super::*;
use crate::{game::Controls, protocol::ClientMessage};

/// With the connections of the mover and of the other.
fn whirligig() -> (Bench, u64, u64) {
    let bench = Bench::playing(json!({"game": "whirligig", "settings": {"shop": 1}}), 2);
    let mover = bench.last(1, "view")["state"]["mover"].as_u64().unwrap();
    (bench, mover + 1, 2 - mover)
}

fn answer(bench: &Bench, id: u64, play: Value) -> Value {
    json!({"move": {"turn": bench.last(id, "view")["turn"], "move": play}})
}

#[test]
fn a_program_gets_a_view_for_each_change_with_its_own_legal_moves() {
    let (mut bench, mover, other) = whirligig();
    let heard = bench.inboxes[&other].len();
    bench.wait(5000);
    assert_eq!((bench.inboxes[&other].len(), &bench.last(other, "view")["legal"]), (heard, &json!([])));
    assert_eq!(
        (bench.last(mover, "view")["legal"].as_array().unwrap().len(), &bench.last(mover, "view")["ms_left"]),
        (2, &json!(30_000))
    );

    bench.say(mover, answer(&bench, mover, json!({"aim": {"angle": 450, "power": 70}})));
    bench.wait(100);
    assert_eq!(bench.last(other, "view")["state"]["tanks"][mover as usize - 1]["aim"]["angle"], 450);
    assert_eq!(bench.inboxes[&other].len(), heard + 1);
}

#[test]
fn a_move_out_of_turn_sent_twice_or_from_an_earlier_turn_is_refused() {
    let (mut bench, mover, other) = whirligig();
    let up = |bench: &Bench, id: u64| {
        let aim = &bench.last(id, "view")["state"]["tanks"][id as usize - 1]["aim"];
        answer(bench, id, json!({"fire": {"angle": aim["angle"], "power": 1000}}))
    };
    assert_eq!(bench.refusal(other, up(&bench, other)), "illegal_move");
    let shot = up(&bench, mover);
    bench.say(mover, shot.clone());
    assert_eq!(bench.refusal(mover, shot.clone()), "illegal_move");
    bench.wait(12_000);
    bench.say(other, up(&bench, other));
    bench.wait(12_000);
    assert_eq!(bench.refusal(mover, shot), "stale_move");
    assert_eq!(
        bench.refusal(
            mover,
            json!({"move": {"turn": 2, "move": {"fire": {"angle": 0, "power": 1, "pow": 2}}}})
        ),
        "malformed"
    );
    bench.play_out();
}

#[test]
fn holding_nothing_and_joining_again_add_nothing_to_the_log() {
    let mut bench = Bench::playing(json!({"game": "whirligig"}), 2);
    for id in 3..100 {
        bench.room.join(ConnectionId(id), Bench::player(1), Format::Bincode, bench.now).unwrap();
        let hold = ClientMessage::Hold { after: 0, controls: Controls::NONE };
        bench.room.receive(ConnectionId(id), &hold.encode(Format::Bincode), bench.now);
        bench.now += 50;
        bench.room.advance(bench.now);
    }
    assert_eq!(bench.room.play.as_ref().unwrap().recorder().log(), [0_u8; 0]);
}
