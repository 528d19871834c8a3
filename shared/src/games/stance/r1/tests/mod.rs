//! Tests of drafts, plans and bouts, and the helpers of the other tests.

mod bots;
mod piles;
mod slots;

use crate::games::stance::{Card::*, Outcome::*, Stance::*};

use super::{
    bot::StanceBot,
    decks::{STARTER_DECK, draft_pool},
    game::{SEATS, StanceGame},
    trial::play_out,
};
use crate::{
    Seat, Seed,
    game::{Bot, BotLevel, Game, SeatEvent, TurnBasedGame},
    games::stance::{Body, Card, Event, Face, MOST_TURNS, Move, Outcome, PICKS, Phase, Public, TRACK, View},
};

const FOX: Seat = Seat(0);
const PANDA: Seat = Seat(1);

fn drafting(number: u64) -> StanceGame {
    StanceGame::new(&StanceGame::INFO.setup(StanceGame::INFO.seed_from(number), 2))
}

fn commit(game: &mut StanceGame) -> Vec<Event> {
    let mut events = Vec::new();
    SEATS.into_iter().for_each(|seat| game.act(seat, Move::Commit, &mut events).unwrap());
    events
}

/// A match at its first turn, with the fighters this far apart.
fn apart(distance: u8) -> StanceGame {
    let mut game = drafting(1);
    commit(&mut game);
    game.track.bodies[0].advance = (TRACK - 1 - distance) / 2;
    game.track.bodies[1].advance = (TRACK - distance) / 2;
    game
}

/// Plays a turn in which each fighter holds exactly these cards, and places them from the left.
fn fight(game: &mut StanceGame, plans: [&[Card]; 2]) -> Vec<Event> {
    for (seat, plan) in SEATS.into_iter().zip(plans) {
        game.fighters[seat.index()].hand = plan.into();
        for (slot, &card) in (0..).zip(plan) {
            game.act(seat, Move::Place { card, slot }, &mut Vec::new()).unwrap();
        }
    }
    commit(game)
}

/// Plays a turn, and returns the outcomes of each action and the bodies after the last.
fn outcomes_of(distance: u8, plans: [&[Card]; 2]) -> (Vec<[Option<Outcome>; 2]>, [Body; 2]) {
    let (mut outcomes, mut last) = (Vec::new(), Default::default());
    for event in fight(&mut apart(distance), plans) {
        if let Event::Acted { deeds, bodies, .. } = event {
            outcomes.push(deeds.map(|deed| deed.map(|deed| deed.outcome)));
            last = bodies;
        }
    }
    (outcomes, last)
}

fn health(game: &StanceGame) -> [u8; 2] {
    game.track.bodies.map(|body| body.health)
}

fn why(game: &mut StanceGame, play: Move) -> &'static str {
    game.act(FOX, play, &mut Vec::new()).unwrap_err()
}

#[test]
fn a_draft_offers_four_cards_of_which_two_are_taken_and_one_may_be_removed() {
    let mut game = drafting(1);
    let [one, two, three, _] = game.fighters[0].offers.iter().map(|offer| offer.card).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    for play in
        [Move::Pick(one), Move::Pick(two), Move::Cut(Block), Move::Uncut, Move::Cut(Kick), Move::Cut(Jab)]
    {
        game.act(FOX, play, &mut Vec::new()).unwrap();
    }
    assert!(why(&mut game, Move::Pick(three)).contains("picked two"));
    assert!(why(&mut game, Move::Pick(Dizzy)).contains("not on offer"));
    assert!(why(&mut game, Move::Cut(one)).contains("not in your deck"));
    assert!(why(&mut game, Move::TakeBack(0)).contains("This is the draft"));
    [Move::Unpick(one), Move::Pick(three)]
        .into_iter()
        .for_each(|play| game.act(FOX, play, &mut Vec::new()).unwrap());
    commit(&mut game);
    assert_eq!(game.fighters[0].cards, [&STARTER_DECK[1..], &[two.min(three), two.max(three)]].concat());
    assert_eq!(game.fighters[1].cards, STARTER_DECK);
}

#[test]
fn any_number_of_cards_go_in_any_slots_and_can_be_taken_back_until_the_commit() {
    let mut game = apart(1);
    game.fighters[0].hand = vec![Jab, Sweep];
    let place = |card, slot| Move::Place { card, slot };
    for play in [place(Sweep, 4), place(Jab, 0), Move::TakeBack(0), place(Jab, 2)] {
        game.act(FOX, play, &mut Vec::new()).unwrap();
    }
    assert_eq!(game.legal(FOX), [Move::Commit, Move::TakeBack(2), Move::TakeBack(4)]);
    assert!(why(&mut game, place(Jab, 1)).contains("not in your hand"));
    assert!(why(&mut game, Move::TakeBack(5)).contains("0 to 4"));
    assert!(why(&mut game, Move::Uncut).contains("draft is over"));
    game.act(FOX, Move::Commit, &mut Vec::new()).unwrap();
    assert!(why(&mut game, Move::TakeBack(2)).contains("have committed"));
    let mut events = Vec::new();
    game.act(PANDA, Move::Commit, &mut events).unwrap();
    assert_eq!(events[0], Event::Revealed { plans: [[None, None, Some(Jab), None, Some(Sweep)], [None; 5]] });
}

#[test]
fn endless_changes_of_mind_are_cut_off_and_commit_still_works() {
    let mut game = drafting(1);
    let changes = [Move::Cut(Jab), Move::Uncut].into_iter().cycle();
    assert_eq!(changes.take_while(|&play| game.act(FOX, play, &mut Vec::new()).is_ok()).count(), 200);
    assert_eq!(game.legal(FOX), [Move::Commit]);
}

#[test]
fn the_preview_follows_ones_own_stance_and_passes_over_what_would_be_skipped() {
    let mut game = apart(2);
    game.fighters[0].slots = [Some(Crouch), Some(Knee), None, Some(Jump), Some(DiveKick)];
    let preview = game.view(Some(FOX)).own.unwrap().preview;
    assert_eq!(preview, [Standing, Crouching, Crouching, Crouching, Air, Standing]);
}

#[test]
fn a_bout_ends_at_zero_health_and_the_match_at_two_bouts_with_a_draft_before_each() {
    let mut game = apart(2);
    for (bout, plans, winner) in
        [(1, [&[Kick][..], &[]], FOX), (2, [&[], &[Kick]], PANDA), (3, [&[Kick], &[]], FOX)]
    {
        assert_eq!((game.bout, health(&game)), (bout, [20, 20]));
        game.track.bodies[winner.rival().index()].health = 2;
        assert_eq!(fight(&mut game, plans).last(), Some(&Event::BoutEnded { winner: Some(winner) }));
        if bout < 3 {
            assert_eq!(game.phase, Phase::Draft);
            commit(&mut game);
        }
    }
    let results: Vec<_> = game.placings().iter().map(|placing| (placing.place, placing.score)).collect();
    assert!(game.is_over() && results == [(1, 1060), (2, 530)]);
}

#[test]
fn after_eight_turns_health_decides_and_three_drawn_bouts_are_a_tie() {
    let mut game = apart(2);
    fight(&mut game, [&[], &[Kick]]);
    let last = (1..MOST_TURNS).map(|_| commit(&mut game)).last().unwrap();
    assert_eq!(last.last(), Some(&Event::BoutEnded { winner: Some(PANDA) }));

    let mut game = drafting(1);
    (0..3 * (MOST_TURNS + 1)).for_each(|_| drop(commit(&mut game)));
    assert!(game.is_over() && game.placings().iter().all(|placing| placing.place == 1));
}

#[test]
fn a_timeout_commits_the_plan_as_it_stands_and_the_third_in_a_row_gives_the_match_away() {
    let mut game = apart(2);
    game.fighters[0].slots[1] = Some(Kick);
    for _ in 0..2 {
        game.seat_event(FOX, SeatEvent::TimedOut, &mut Vec::new());
        game.act(PANDA, Move::Commit, &mut Vec::new()).unwrap();
    }
    assert_eq!((health(&game), game.turn), ([20, 17], 3));
    game.seat_event(FOX, SeatEvent::TimedOut, &mut Vec::new());
    assert!(game.is_over() && game.placings()[1].place == 1);
}
