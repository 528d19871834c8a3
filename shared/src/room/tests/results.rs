//! Who won, and whether it counts.

use super::{restarts::restarted, *};
use crate::games;

const ABANDONED: Option<&str> = Some("It was abandoned: no player stayed to the end.");

fn versus_games() -> impl Iterator<Item = &'static str> {
    games::all().filter(|game| !game.is_for_score()).map(|game| game.id)
}

/// Plays two people's match until `stop`, or its end. In a game of turns they make their first legal move.
fn played_until(game: &str, stop: Millis) -> TestRoom {
    let mut test = TestRoom::playing(json!({"game": game, "seats": 2}), 2);
    test.keeps_views = false;
    while test.finished.is_empty() && test.now < stop {
        for id in [1, 2] {
            let view = test.last(id, "view");
            if let Some(play) = view["legal"].get(0) {
                test.say(id, json!({"move": {"turn": view["turn"], "move": play}}));
            }
        }
        test.wait(100);
    }
    test
}

fn places(finished: &Finished) -> Vec<(Option<PlayerId>, u8, i64)> {
    finished.replay.standings().iter().map(|seat| (seat.player, seat.place, seat.score)).collect()
}

fn players(ids: &[u64]) -> Vec<PlayerId> {
    ids.iter().copied().map(PlayerId::from_bits).collect()
}

#[test]
fn nothing_that_players_do_while_the_ending_is_shown_changes_the_result() {
    let disturbances: [fn(&mut TestRoom, u64); 4] = [
        |test, winner| test.say(winner, json!("leave")),
        |test, winner| test.drop(winner),
        |test, _| [1, 2].into_iter().for_each(|id| test.say(id, json!("leave"))),
        |test, _| [1, 2].into_iter().for_each(|id| test.drop(id)),
    ];
    for (game, ending_ms) in
        [("five-point-five", 2800), ("whirligig", 3200), ("hoshi", 400), ("squid-run", 400)]
    {
        let mut undisturbed = played_until(game, Millis::MAX);
        let (end, expected) = (undisturbed.now, undisturbed.play_out());
        let winner = if places(&expected)[0].0 == Some(PlayerId::from_bits(1)) { 1 } else { 2 };
        for (nth, disturb) in disturbances.iter().enumerate() {
            let mut test = played_until(game, end - ending_ms);
            disturb(&mut test, winner);
            test.wait(ending_ms);
            let finished = test.finished.pop().unwrap_or_else(|| panic!("{game} {nth} goes on"));
            assert!(finished.replay.verify().is_ok());
            assert_eq!(places(&finished), places(&expected), "{game} {nth}");
            assert_eq!((finished.unranked, finished.leavers), (None, vec![]), "{game} {nth}");
        }
    }
}

#[test]
fn only_a_player_for_whom_a_bot_has_played_is_away_at_the_deciding_moment() {
    let mut undisturbed = played_until("five-point-five", Millis::MAX);
    let (decided_at, expected) = (undisturbed.now - 3000, undisturbed.play_out());
    let winner = if places(&expected)[0].0 == Some(PlayerId::from_bits(1)) { 1 } else { 2 };
    for (away_ms, leavers) in [(2000, players(&[])), (4000, players(&[winner]))] {
        let mut test = played_until("five-point-five", decided_at - away_ms);
        test.drop(winner);
        while !test.room.tables[0].running.as_ref().unwrap().is_decided() {
            test.wait(100);
        }
        test.wait(2000);
        test.join(10 + winner).unwrap();
        assert_eq!(test.play_out().leavers, leavers);
    }
}

#[test]
fn a_rival_who_makes_the_last_move_during_a_reload_wins_nothing_by_it() {
    for drops in [false, true] {
        let mut test = TestRoom::playing(json!({"game": "stance"}), 2);
        let mut last_move = |id: u64| {
            let (view, done) = (test.last(id, "view"), json!("commit"));
            assert!(view["legal"].as_array().unwrap().contains(&done));
            test.say(id, json!({"move": {"turn": view["turn"], "move": done}}));
            if id == 1 && drops {
                test.drop(1);
            } else if drops && test.finished.is_empty() {
                test.join(1).unwrap();
            }
            test.finished.pop()
        };
        let finished = [1, 2].into_iter().cycle().take(200).find_map(&mut last_move).unwrap();
        assert_eq!(places(&finished).iter().map(|seat| seat.1).collect::<Vec<_>>(), [1, 1], "{drops}");
        assert_eq!((finished.unranked, finished.leavers), (None, vec![]));
    }
}

#[test]
fn leaving_while_a_rival_reloads_erases_no_loss() {
    for game in versus_games() {
        let mut test = TestRoom::playing(json!({"game": game}), 2);
        test.drop(2);
        test.wait(1000);
        test.say(1, json!("leave"));
        let finished = test.play_out();
        assert_eq!(places(&finished)[0], (Some(PlayerId::from_bits(2)), 1, 0), "{game}");
        assert_eq!((finished.unranked, finished.leavers), (None, players(&[1])), "{game}");
    }
}

#[test]
fn a_link_that_drops_after_the_last_crash_is_no_fourth_pause() {
    let paused_thrice = |stop: Millis| {
        let mut test = TestRoom::playing(json!({"game": "flappy-duck"}), 1);
        for _ in 0..RANKED_PAUSES {
            ["pause", "resume"].iter().for_each(|word| test.say(1, json!(word)));
            test.wait(3100);
        }
        while test.finished.is_empty() && test.now < stop {
            test.wait(100);
        }
        test
    };
    let mut test = paused_thrice(paused_thrice(Millis::MAX).now - 400);
    test.say(1, json!("pause"));
    test.drop(1);
    assert_eq!(test.play_out().unranked, None);
}

#[test]
fn whoever_stays_gets_a_ranked_win_even_at_the_first_tick() {
    for game in versus_games() {
        let mut test = TestRoom::playing(json!({"game": game}), 2);
        test.say(1, json!("leave"));
        let finished = test.play_out();
        assert_eq!(places(&finished)[0], (Some(PlayerId::from_bits(2)), 1, 0), "{game}");
        assert_eq!((finished.unranked, finished.leavers), (None, players(&[1])), "{game}");
    }
}

#[test]
fn a_versus_match_that_no_player_stays_in_is_unranked_even_if_bots_finish_it_for_a_spectator() {
    for (game, is_watched) in versus_games().flat_map(|game| [(game, false), (game, true)]) {
        let mut test = TestRoom::playing(json!({"game": game}), 2);
        test.keeps_views = false;
        if is_watched {
            test.watch(9);
        }
        [1, 2].into_iter().for_each(|id| test.drop(id));
        let finished = test.play_out();
        assert_eq!((finished.unranked.as_deref(), finished.leavers), (ABANDONED, players(&[1, 2])), "{game}");
    }
}

#[test]
fn two_people_who_both_leave_two_bots_win_nothing() {
    let mut test = TestRoom::playing(json!({"seats": 4, "bots": 2}), 2);
    [1, 2].into_iter().for_each(|id| test.say(id, json!("leave")));
    let finished = test.play_out();
    assert_eq!((finished.unranked.as_deref(), finished.leavers), (ABANDONED, players(&[1, 2])));
}

#[test]
fn whoever_times_out_three_times_is_a_leaver() {
    for game in ["acorn", "stance", "whirligig"] {
        let finished = TestRoom::playing(json!({"game": game, "bots": 1}), 1).play_out();
        assert_eq!((finished.unranked.as_deref(), finished.leavers), (ABANDONED, players(&[1])), "{game}");
    }
}

#[test]
fn a_result_that_a_resumed_room_takes_in_keeps_its_reason_and_is_not_called_saved_before_it_is() {
    let mut before = TestRoom::playing(json!({}), 2);
    let mut after = restarted(&mut before);
    [1, 2].into_iter().for_each(|id| before.drop(id));
    let replay = before.play_out().replay;
    after.room.conclude(&replay, 0);
    after.join(1).unwrap();
    assert_eq!(
        (after.last(1, "result")["unranked"].as_str(), after.last(1, "saved")),
        (ABANDONED, &Value::Null)
    );
    assert_eq!((after.room.summary().playing, after.room.unsettled()), (false, Some(replay.id())));
}
