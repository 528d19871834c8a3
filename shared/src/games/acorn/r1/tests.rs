//! Tests of the rules and the bot.

#![expect(clippy::float_arithmetic, reason = "the independent solution uses floats")]

use crate::games::acorn::{Event::*, Move::*};

use std::collections::HashMap;

use super::game::Acorn;
use crate::{
    Rng, Seat, Seed,
    game::{Bot, BotLevel, Game, SeatEvent, TurnBasedGame},
    games::acorn::{Event, Move, View, bot::AcornBot, constants::DECK},
    replay::Exhibition,
};

const BLUE: Seat = Seat(0);
const RED: Seat = Seat(1);

fn game(number: u64) -> Acorn {
    Acorn::new(&Acorn::INFO.setup(Acorn::INFO.seed_from(number), 2))
}

/// A match at Blue's turn, with these cards on top of the deck.
fn dealt(top: &[u8]) -> Acorn {
    let mut game = Acorn { mover: BLUE, ..game(1) };
    for (index, worth) in top.iter().enumerate() {
        let found = game.deck.iter().rposition(|card| card == worth).unwrap();
        game.deck.swap(index, found);
    }
    game
}

fn play(game: &mut Acorn, moves: &[Move]) -> Vec<Event> {
    let mut events = Vec::new();
    moves.iter().for_each(|&play| game.act(game.mover, play, &mut events).unwrap());
    events
}

#[test]
fn four_cards_lie_face_down_from_a_deck_of_4_zeros_11_ones_and_5_twos() {
    let mut game = game(1);
    assert_eq!((game.view(None).row, game.view(None).unseen), ([None; 4], [4, 11, 5]));
    game.deck.sort();
    assert_eq!(game.deck, [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2]);
}

#[test]
fn cards_are_flipped_one_at_a_time_in_any_order() {
    let mut game = dealt(&[1, 0, 2, 0]);
    assert_eq!(play(&mut game, &[Flip(2)]), [Flipped { seat: BLUE, card: 2, acorns: 2 }]);
    assert_eq!((game.view(None).row, game.view(None).at_risk), ([None, None, Some(2), None], 2));
    assert_eq!((game.legal(BLUE), game.legal(RED)), (vec![Flip(0), Flip(1), Flip(3), Keep], vec![]));
}

#[test]
fn keeping_saves_the_acorns_and_ends_the_turn() {
    let mut game = dealt(&[1, 2]);
    let events = play(&mut game, &[Flip(0), Flip(1), Keep]);
    assert_eq!(events[2..], [Kept { seat: BLUE, acorns: 3, saved: 3 }, TurnBegan { seat: RED }]);
    assert_eq!((game.view(None).saved, game.view(None).at_risk), ([3, 0], 0));
}

#[test]
fn a_zero_ends_the_turn_and_loses_only_its_acorns() {
    let mut game = dealt(&[2, 0]);
    game.squirrels[0].saved = 5;
    let events = play(&mut game, &[Flip(0), Flip(1)]);
    assert_eq!(events[2..], [Lost { seat: BLUE, acorns: 2 }, TurnBegan { seat: RED }]);
    assert_eq!(game.view(None).saved, [5, 0]);
}

#[test]
fn a_cleared_row_brings_a_new_one_with_the_acorns_still_at_risk() {
    let mut game = dealt(&[1, 1, 2, 1, 0]);
    assert_eq!(play(&mut game, &[3, 0, 2, 1].map(Flip)).last(), Some(&NewRow));
    assert_eq!((game.view(None).row, game.view(None).at_risk), ([None; 4], 5));
    assert_eq!(play(&mut game, &[Flip(0)])[1], Lost { seat: BLUE, acorns: 5 });
}

#[test]
fn the_longest_turn_ends_on_a_row_of_zeros() {
    let mut game = dealt(&[[1; 11].as_slice(), &[2; 5]].concat());
    let events = play(&mut game, &[0, 1, 2, 3].map(Flip).repeat(5)[..17]);
    assert!(events.contains(&Lost { seat: BLUE, acorns: 21 }));
}

#[test]
fn the_starter_is_drawn_and_the_deck_is_shuffled_whole_for_each_turn() {
    assert!((420..580).contains(&(0..1000).filter(|&seed| game(seed).mover == BLUE).count()));
    let mut game = dealt(&[2]);
    let first = game.deck;
    play(&mut game, &[Flip(0), Keep]);
    assert!(game.deck != first && game.view(None).unseen == DECK);
}

#[test]
fn ten_acorns_win_only_once_they_are_saved() {
    let mut game = dealt(&[2]);
    (game.squirrels[0].saved, game.squirrels[1].saved) = (9, 7);
    play(&mut game, &[Flip(0)]);
    assert!(!game.is_over());
    assert_eq!(play(&mut game, &[Keep])[1], Ended { winner: Some(BLUE) });
    assert_eq!((game.placings()[0].place, game.placings()[0].score), (1, 20 + 100 + 30));
    assert_eq!((game.legal(BLUE), game.legal(RED)), (vec![], vec![]));
}

#[test]
fn each_wrong_move_is_told_why() {
    let mut game = dealt(&[1]);
    let why = |game: &mut Acorn, seat, play| game.act(seat, play, &mut Vec::new()).unwrap_err();
    assert!(why(&mut game, BLUE, Keep).contains("nothing to keep"));
    assert!(why(&mut game, RED, Flip(0)).contains("other squirrel"));
    assert!(why(&mut game, BLUE, Flip(4)).contains("0 to 3"));
    play(&mut game, &[Flip(0)]);
    assert!(why(&mut game, BLUE, Flip(0)).contains("face up"));
}

#[test]
fn a_timeout_keeps_the_acorns_and_the_third_in_a_row_gives_the_match_away() {
    let mut game = dealt(&[2]);
    play(&mut game, &[Flip(0)]);
    for seat in [BLUE, RED, BLUE, RED, BLUE] {
        assert!(!game.is_over());
        game.seat_event(seat, SeatEvent::TimedOut, &mut Vec::new());
    }
    assert_eq!((game.view(None).saved, game.view(None).winner), ([2, 0], Some(RED)));
}

#[test]
fn what_a_bot_saves_for_an_absent_player_scores_nothing() {
    let mut game = dealt(&[2]);
    game.seat_event(BLUE, SeatEvent::Away, &mut Vec::new());
    play(&mut game, &[Flip(0), Keep]);
    assert_eq!((game.view(None).saved[0], game.placings()[0].score), (2, 0));
}

/// Finds the best chances independently of `odds`: it uses floats, and looks a fixed number of turns ahead.
#[derive(Default)]
struct Solver(HashMap<(u8, u8, u8, [u8; 3]), [f64; 2]>);

impl Solver {
    /// The mover's chance after keeping, and after flipping.
    fn chances(&mut self, turns: u8, own: u8, rival: u8, unseen: [u8; 3]) -> [f64; 2] {
        if let Some(&known) = self.0.get(&(turns, own, rival, unseen)) {
            return known;
        }
        let mut pass = |saved| match (saved, turns) {
            (10.., _) => 1.0,
            (_, 0) => 0.5,
            _ => 1.0 - self.chances(turns - 1, rival, saved, [4, 11, 5])[1],
        };
        let (keep, bust) = (pass(own + (11 - unseen[1]) + 2 * (5 - unseen[2])), pass(own));
        let mut flip = bust * 4.0;
        for worth in (1..3).filter(|&worth| unseen[worth] > 0) {
            let mut after = unseen;
            after[worth] -= 1;
            let [keep, again] = self.chances(turns, own, rival, after);
            flip += f64::from(unseen[worth]) * keep.max(again);
        }
        let chances = [keep, flip / f64::from(unseen.iter().sum::<u8>())];
        self.0.insert((turns, own, rival, unseen), chances);
        chances
    }
}

#[test]
fn in_every_state_the_hard_bot_is_within_a_thousandth_of_the_best_chance() {
    let (mut solver, mut keeps) = (Solver::default(), 0);
    let mut bot = <AcornBot as Bot<Acorn>>::new(BLUE, BotLevel::Hard, Rng::new(Seed::Open(0), &[]));
    for (own, rival) in (0..10).flat_map(|own| (0..10).map(move |rival| (own, rival))) {
        for (ones, twos) in (0..=11).flat_map(|ones| (0..=5).map(move |twos| (ones, twos))) {
            let (unseen, at_risk) = ([4, 11 - ones, 5 - twos], ones + 2 * twos);
            let view = View { mover: Some(BLUE), saved: [own, rival], at_risk, unseen, ..View::default() };
            let [keep, flip] = solver.chances(80, own, rival, unseen);
            let chosen =
                if Bot::<Acorn>::think(&mut bot, &view).choice.unwrap() == Keep { keep } else { flip };
            assert!(chosen > keep.max(flip) - 0.001, "{view:?}: keep {keep}, flip {flip}");
            keeps += u32::from(keep > flip);
        }
    }
    assert!((4000..7000).contains(&keeps), "{keeps} of 7200");
    let [near, far] = [60, 80].map(|turns| solver.chances(turns, 0, 0, DECK)[1]);
    assert!((near - far).abs() < 1e-6, "80 turns are too few");
}

#[test]
fn the_easy_bot_lets_a_child_who_keeps_at_random_win() {
    let has_won = |&seed: &u64| {
        let (mut game, mut child) = (game(seed), Rng::new(Seed::Open(seed), &[1]));
        let mut bot = <AcornBot as Bot<Acorn>>::new(RED, BotLevel::Easy, Rng::new(Seed::Open(seed), &[2]));
        while let view @ View { mover: Some(mover), .. } = game.view(None) {
            let choice = if mover == BLUE {
                child.pick(&view.legal(BLUE))
            } else {
                Bot::<Acorn>::think(&mut bot, &view).choice.unwrap()
            };
            play(&mut game, &[choice]);
        }
        game.winner() == Some(BLUE)
    };
    assert!((0..400).filter(has_won).count() >= 300);
}

#[test]
fn each_level_of_bot_beats_the_one_below() {
    for levels in [[BotLevel::Medium, BotLevel::Easy], [BotLevel::Hard, BotLevel::Medium]] {
        let setup = |seed| Acorn::INFO.setup(Acorn::INFO.seed_from(seed), 2);
        let winner = |seed| Exhibition::new(setup(seed), &levels).unwrap().finish().standings()[0].seat;
        assert!((0..600).filter(|&seed| winner(seed) == BLUE).count() > 300, "{levels:?}");
    }
}
