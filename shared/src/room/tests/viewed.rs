use super::*;
use crate::games::pennies::TURN_MS;

fn pennies() -> Bench {
    Bench::playing(json!({"game": "pennies"}), 2)
}

fn choice(bench: &Bench, id: u64, side: &str) -> Value {
    json!({"move": {"turn": bench.last(id, "view")["turn"], "move": side}})
}

#[test]
fn both_seats_move_at_once_and_the_match_is_played_to_its_result() {
    let mut bench = pennies();
    for _ in 0..2 {
        assert_eq!(bench.last(1, "view")["legal"], json!(["heads", "tails"]));
        let moves = [1, 2].map(|id| (id, choice(&bench, id, "heads")));
        moves.into_iter().for_each(|(id, play)| bench.say(id, play));
    }
    assert_eq!(
        bench.last(2, "view")["events"],
        json!([{"chose": [1, "heads"]}, {"shown": ["heads", "heads"]}])
    );
    assert_eq!(bench.last(2, "view")["first_event"], 2);
    assert_eq!(bench.play_out().replay.standings()[0].score, 2);
}

#[test]
fn a_secret_move_changes_nothing_that_others_are_sent() {
    let sent_to_others = |side: Option<&str>| {
        let mut bench = pennies();
        bench.watch(3);
        side.into_iter().for_each(|side| bench.say(1, choice(&bench, 1, side)));
        bench.join(12).unwrap();
        bench.watch(4);
        bench.inboxes.remove(&1);
        bench.inboxes
    };
    assert_eq!(sent_to_others(Some("heads")), sent_to_others(Some("tails")));
    assert_eq!(sent_to_others(Some("heads")), sent_to_others(None));
}

#[test]
fn a_move_that_is_repeated_illegal_or_unknown_is_refused() {
    let mut bench = pennies();
    let first = choice(&bench, 1, "heads");
    bench.say(1, first.clone());
    let second = choice(&bench, 1, "tails");
    assert_eq!(bench.last(1, "view")["legal"], json!([]));
    assert_eq!(bench.refusal(1, first), "stale_move");
    assert_eq!(bench.refusal(1, second), "illegal_move");
    assert_eq!(bench.refusal(2, choice(&bench, 2, "edge")), "malformed");
    assert_eq!(bench.refusal(2, json!({"input": {}})), "out_of_place");
}

#[test]
fn a_rivals_move_shows_the_same_turn_again_and_a_second_answer_is_refused() {
    let mut bench = Bench::playing(json!({"game": "stance"}), 2);
    let (mut before, mut refusals) = (bench.last(1, "view").clone(), Vec::new());
    while bench.finished.is_empty() {
        bench.say(2, choice(&bench, 2, "commit"));
        let again = bench.last(1, "view");
        assert!(again["tick"] != before["tick"] && again["turn"] == before["turn"]);
        let answer = choice(&bench, 1, "commit");
        bench.say(1, answer.clone());
        before = bench.last(1, "view").clone();
        refusals.push(bench.refusal(1, answer));
    }
    refusals.dedup();
    assert_eq!(refusals, ["stale_move", "out_of_place"]);
}

#[test]
fn an_idle_room_sleeps_until_its_turn_times_out() {
    let mut bench = pennies();
    assert_eq!(bench.room.deadline(), TURN_MS);
    bench.wait(TURN_MS);
    assert_eq!(bench.room.deadline(), 2 * TURN_MS);
    assert!(bench.play_out().replay.ticks() >= Tick::after(2 * TURN_MS));
}

#[test]
fn a_bot_minds_a_dropped_seat_after_a_minute() {
    let mut bench = pennies();
    bench.say(1, choice(&bench, 1, "heads"));
    bench.drop(2);
    bench.wait(59_900);
    assert_eq!(bench.last(1, "view")["legal"], json!([]));
    bench.wait(200);
    assert_eq!(bench.last(1, "view")["legal"], json!(["heads", "tails"]));
}

#[test]
fn a_room_of_bots_plays_once_for_a_spectator_and_again_when_asked() {
    let mut bench = Bench::new(json!({"game": "pennies", "bots": 2}));
    bench.watch(1);
    bench.play_out();
    assert!(!bench.room.summary().playing);
    bench.say(1, json!("ready"));
    assert!(bench.room.summary().playing);
}

#[test]
fn a_move_is_refused_while_the_match_stands_still_and_asked_for_again_when_it_goes_on() {
    let mut bench = Bench::playing(json!({"game": "pennies", "bots": 1}), 1);
    let play = choice(&bench, 1, "heads");
    ["pause", "resume"].iter().for_each(|word| bench.say(1, json!(word)));
    assert_eq!(bench.refusal(1, play.clone()), "out_of_place");
    bench.wait(3000);
    assert_eq!(bench.last(1, "view")["ms_left"], TURN_MS);
    assert_eq!(bench.refusal(1, play), Value::Null);
}

#[test]
fn a_card_room_wakes_only_for_timeouts_and_an_idle_player_soon_loses() {
    for (game, wakes) in [("acorn", 5), ("stance", 3)] {
        let mut bench = Bench::playing(json!({"game": game}), 2);
        for _ in 0..wakes {
            assert!(bench.finished.is_empty() && bench.room.deadline() >= bench.now + 90_000);
            bench.wait(bench.room.deadline() - bench.now);
        }
        assert_eq!(bench.finished.len(), 1, "{game}");
    }
}
