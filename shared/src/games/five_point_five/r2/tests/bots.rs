//! What the bots do in whole matches. `scripts/bench balance` measures how well they do it.

use std::collections::BTreeSet;

use super::*;

fn bot(level: BotLevel) -> Entrant {
    Entrant { bot: Some(level), ..Entrant::default() }
}

/// Plays a match, and returns its events and the seats' places.
fn play(setup: &Setup, entrants: &[Entrant]) -> (Vec<Event>, Vec<u8>) {
    let (mut trial, mut all) = (Trial::new(setup, entrants), Vec::new());
    while let Some(events) = trial.step() {
        all.extend(events);
    }
    (all, trial.places())
}

#[test]
fn each_level_beats_the_one_below_in_most_matches() {
    use BotLevel::*;

    for (better, worse) in [(Hard, Medium), (Medium, Easy)] {
        let wins = (0..20).filter(|&seed| play(&setup(seed, 2, &[]), &[bot(worse), bot(better)]).1 == [2, 1]);
        assert!(wins.count() >= 15, "{better:?} against {worse:?}");
    }
}

#[test]
fn bots_use_every_part_of_the_game() {
    let events = (0..8).flat_map(|seed| play(&setup(seed, 5, &[]), &[bot(BotLevel::Medium); 5]).0);
    let use_of = |event| {
        Some(match event {
            Event::Parried { .. } => "parry".into(),
            Event::Rammed { .. } => "ram".into(),
            Event::Fired { kind, .. } => format!("{kind:?}"),
            Event::Blast { cause, .. } => format!("{cause:?}"),
            Event::PerkTaken { perk, .. } => format!("{perk:?}"),
            Event::RockBroke { kind: RockKind::Rich, by: Some(_), .. } => "rich rock".into(),
            _ => return None,
        })
    };
    let used: BTreeSet<String> = events.filter_map(use_of).collect();
    assert_eq!(used.len(), 2 + 4 + 3 + 6 + 1, "{used:?}");
}

#[test]
fn a_bot_that_is_denied_its_dash_never_dashes() {
    let entrants = [Entrant { never_dashes: true, ..bot(BotLevel::Hard) }, bot(BotLevel::Hard)];
    let (events, _) = play(&setup(1, 2, &[]), &entrants);
    let dashers: BTreeSet<_> = events
        .iter()
        .filter_map(|event| if let Event::Dashed { seat, .. } = event { Some(*seat) } else { None })
        .collect();
    assert_eq!(dashers, [B].into());
}

#[test]
fn an_easy_bot_loses_to_a_player_who_only_turns_and_fires_at_what_is_ahead() {
    let wins = (0..10).filter(|&seed| {
        let mut trial = Trial::new(&setup(seed, 2, &[]), &[Entrant::default(), bot(BotLevel::Easy)]);
        for tick in 0.. {
            // This player decides four times a second, does not lead a target, and never dashes.
            if tick % 15 == 0 {
                let view = trial.view();
                let target = view.rocks.first().map_or(view.ships[1].pos, |rock| rock.pos);
                let (me, offset) = (&view.ships[0], ARENA.offset(view.ships[0].pos, target));
                let error = (Angle::of(offset) - me.heading).signed();
                let turn = if error < 0 { LEFT } else { RIGHT };
                let is_far = !offset.is_shorter_than(px(400));
                trial
                    .hold(A, FIRE.with(turn, error.abs() > Angle::degrees(12).signed()).with(THRUST, is_far));
            } else if tick % 15 == 8 {
                trial.hold(A, FIRE);
            }
            if trial.step().is_none() {
                break;
            }
        }
        trial.places() == [1, 2]
    });
    let wins = wins.count();
    assert!(wins >= 7, "{wins} of 10");
}
