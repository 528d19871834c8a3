use super::*;
use crate::games::pennies::TURN_MS;

fn pennies() -> TestRoom {
    TestRoom::playing(json!({"game": "pennies"}), 2)
}

fn choice(test: &TestRoom, id: u64, side: &str) -> Value {
    json!({"move": {"turn": test.last(id, "view")["turn"], "move": side}})
}

#[test]
fn both_seats_move_at_once_and_the_match_is_played_to_its_result() {
    let mut test = pennies();
    for _ in 0..2 {
        assert_eq!(test.last(1, "view")["legal"], json!(["heads", "tails"]));
        let moves = [1, 2].map(|id| (id, choice(&test, id, "heads")));
        moves.into_iter().for_each(|(id, play)| test.say(id, play));
    }
    assert_eq!(
        test.last(2, "view")["events"],
        json!([{"chose": [1, "heads"]}, {"shown": ["heads", "heads"]}])
    );
    assert_eq!(test.last(2, "view")["first_event"], 2);
    assert_eq!(test.play_out().replay.standings()[0].score, 2);
}

#[test]
fn a_secret_move_changes_nothing_that_others_are_sent() {
    let sent_to_others = |side: Option<&str>| {
        let mut test = pennies();
        test.watch(3);
        side.into_iter().for_each(|side| test.say(1, choice(&test, 1, side)));
        test.join(12).unwrap();
        test.watch(4);
        test.inboxes.remove(&1);
        test.inboxes
    };
    assert_eq!(sent_to_others(Some("heads")), sent_to_others(Some("tails")));
    assert_eq!(sent_to_others(Some("heads")), sent_to_others(None));
}

#[test]
fn a_move_that_is_repeated_illegal_or_unknown_is_refused() {
    let mut test = pennies();
    let first = choice(&test, 1, "heads");
    test.say(1, first.clone());
    let second = choice(&test, 1, "tails");
    assert_eq!(test.last(1, "view")["legal"], json!([]));
    assert_eq!(test.refusal(1, first), "stale_move");
    assert_eq!(test.refusal(1, second), "illegal_move");
    assert_eq!(test.refusal(2, choice(&test, 2, "edge")), "malformed");
    assert_eq!(test.refusal(2, json!({"input": {}})), "out_of_place");
}

#[test]
fn a_rivals_move_shows_the_same_turn_again_and_a_second_answer_is_refused() {
    let mut test = TestRoom::playing(json!({"game": "stance"}), 2);
    let (mut before, mut refusals) = (test.last(1, "view").clone(), Vec::new());
    while test.finished.is_empty() {
        test.say(2, choice(&test, 2, "commit"));
        let again = test.last(1, "view");
        assert!(again["tick"] != before["tick"] && again["turn"] == before["turn"]);
        let answer = choice(&test, 1, "commit");
        test.say(1, answer.clone());
        before = test.last(1, "view").clone();
        refusals.push(test.refusal(1, answer));
    }
    refusals.dedup();
    assert_eq!(refusals, ["stale_move", "out_of_place"]);
}

#[test]
fn an_idle_room_sleeps_until_its_turn_times_out() {
    let mut test = pennies();
    assert_eq!(test.room.deadline(), TURN_MS);
    test.wait(TURN_MS);
    assert_eq!(test.room.deadline(), 2 * TURN_MS);
    assert!(test.play_out().replay.ticks() >= Tick::after(2 * TURN_MS));
}

#[test]
fn a_bot_takes_over_a_dropped_seat_after_a_minute() {
    let mut test = pennies();
    test.say(1, choice(&test, 1, "heads"));
    test.drop(2);
    test.wait(59_900);
    assert_eq!(test.last(1, "view")["legal"], json!([]));
    test.wait(200);
    assert_eq!(test.last(1, "view")["legal"], json!(["heads", "tails"]));
}

#[test]
fn a_room_of_bots_plays_once_for_a_spectator_and_again_when_asked() {
    let mut test = TestRoom::new(json!({"game": "pennies", "bots": 2}));
    test.watch(1);
    test.play_out();
    assert!(!test.room.summary().playing);
    test.say(1, json!("ready"));
    assert!(test.room.summary().playing);
}

#[test]
fn a_move_is_refused_while_the_match_stands_still_and_asked_for_again_when_it_goes_on() {
    let mut test = TestRoom::playing(json!({"game": "pennies", "bots": 1}), 1);
    let play = choice(&test, 1, "heads");
    ["pause", "resume"].iter().for_each(|word| test.say(1, json!(word)));
    assert_eq!(test.refusal(1, play.clone()), "out_of_place");
    test.wait(3000);
    assert_eq!(test.last(1, "view")["ms_left"], TURN_MS);
    assert_eq!(test.refusal(1, play), Value::Null);
}

#[test]
fn a_card_room_wakes_only_for_timeouts_and_an_idle_player_soon_loses() {
    for (game, wakes) in [("acorn", 5), ("stance", 3)] {
        let mut test = TestRoom::playing(json!({"game": game}), 2);
        for _ in 0..wakes {
            assert!(test.finished.is_empty() && test.room.deadline() >= test.now + 90_000);
            test.wait(test.room.deadline() - test.now);
        }
        assert_eq!(test.finished.len(), 1, "{game}");
    }
}
