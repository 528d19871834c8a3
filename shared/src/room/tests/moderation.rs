use super::{restarts::restarted, *};

fn removal(player: u64) -> Value {
    json!({"remove": {"player": PlayerId::from_bits(player)}})
}

#[test]
fn only_the_host_removes_a_player_who_then_stays_out_even_after_a_restart() {
    let mut test = TestRoom::new(json!({}));
    (1..=2).for_each(|id| test.join(id).unwrap());
    assert_eq!(test.refusal(2, removal(1)), "not_host");
    assert_eq!([1, 3].map(|player| test.refusal(1, removal(player))), ["out_of_place"; 2]);
    test.say(1, removal(2));
    assert_eq!(test.names(1), ["Player 1", "open"]);
    assert!(test.last(2, "error")["code"] == "removed" && test.closed.is_empty());

    let mut after = restarted(&mut test);
    assert_eq!(after.join(12).unwrap_err().code, ErrorCode::Removed);
    assert!(after.room.watch(ConnectionId(12), TestRoom::player(2), Format::Json, 0).is_err());
    after.join(3).unwrap();
}

#[test]
fn an_emote_is_one_of_the_presets_from_a_seat_and_at_most_one_a_second() {
    let mut test = TestRoom::new(json!({}));
    test.join(1).unwrap();
    test.watch(2);
    assert_eq!(test.refusal(2, json!({"emote": "hello"})), "out_of_place");
    assert_eq!(test.refusal(1, json!({"emote": "you are bad at this"})), "malformed");
    test.say(1, json!({"emote": "good_luck"}));
    assert_eq!(test.refusal(1, json!({"emote": "wow"})), "too_many");
    assert_eq!(*test.last(2, "emoted"), json!({"player": PlayerId::from_bits(1), "emote": "good_luck"}));
    test.wait(1000);
    test.say(1, json!({"emote": "wow"}));
    assert_eq!(test.last(2, "emoted")["emote"], "wow");
}
