//! Tests of the bots, and of the fairness of the seats.

use proptest::prelude::*;

use super::*;
use crate::Rng;

fn bot(level: BotLevel, number: u64) -> StanceBot {
    <StanceBot as Bot<StanceGame>>::new(FOX, level, Rng::new(Seed::Open(number), &[]))
}

/// A player that takes all the cards it can and fills every slot, at random.
fn random_move(view: &View, rng: &mut Rng) -> Move {
    let own = view.own.as_ref().unwrap();
    let open: Vec<_> = own.offers.iter().filter(|offer| !offer.1).map(|offer| offer.0).collect();
    match own.slots.iter().position(Option::is_none) {
        _ if own.offers.len() - open.len() < PICKS && !open.is_empty() => Move::Pick(rng.pick(&open)),
        Some(slot) if !own.hand.is_empty() => Move::Place { card: rng.pick(&own.hand), slot: slot as u8 },
        _ => Move::Commit,
    }
}

/// How many of 200 matches a bot wins against another bot or, with `None`, against random play. It plays half
/// from each seat.
fn wins(level: BotLevel, against: Option<BotLevel>) -> usize {
    let has_won = |&number: &u64| {
        let (mut game, own, mut rng) =
            (drafting(number), Seat(number as u8 % 2), Rng::new(Seed::Open(number), &[9]));
        let (mut ours, mut theirs) = (bot(level, number), against.map(|level| bot(level, !number)));
        play_out(&mut game, |seat, view| match &mut theirs {
            _ if seat == own => ours.choose(view),
            Some(theirs) => theirs.choose(view),
            None => random_move(view, &mut rng),
        });
        game.placings()[own.rival().index()].place == 2
    };
    (0..200).filter(has_won).count()
}

#[test]
fn the_hard_bot_beats_random_play_at_least_85_times_in_100() {
    let wins = wins(BotLevel::Hard, None);
    assert!(wins >= 170, "{wins} of 200");
}

#[test]
fn each_level_of_bot_beats_the_one_below() {
    let wins = [wins(BotLevel::Hard, Some(BotLevel::Medium)), wins(BotLevel::Medium, Some(BotLevel::Easy))];
    assert!(wins.iter().all(|&wins| wins >= 120), "{wins:?} of 200");
}

#[test]
fn a_bot_finishes_the_plan_of_a_player_who_has_gone() {
    let mut game = apart(2);
    let mut rng = Rng::new(Seed::Open(1), &[]);
    (0..3)
        .for_each(|_| game.act(FOX, random_move(&game.view(Some(FOX)), &mut rng), &mut Vec::new()).unwrap());
    let mut bots = [1, 2].map(|number| bot(BotLevel::Medium, number));
    play_out(&mut game, |seat, view| bots[seat.index()].choose(view));
    assert!(game.is_over());
}

fn mirrored(mut game: StanceGame) -> StanceGame {
    game.fighters.reverse();
    game.track.bodies.reverse();
    game
}

proptest! {
    #![proptest_config(crate::testing::seeded(96))]

    #[test]
    fn swapping_seats_decks_and_random_streams_mirrors_the_result_exactly(
        number: u64,
        decks in prop::array::uniform2(prop::collection::vec(prop::sample::select(Card::ALL), 6..14)),
    ) {
        let mut game = drafting(number);
        game.fighters.iter_mut().zip(decks).for_each(|(fighter, deck)| fighter.cards = deck);
        let [(straight, actions), (swapped, swapped_actions)] = [(game.clone(), 0), (mirrored(game), 1)].map(|(mut game, swap)| {
            let mut bots = [bot(BotLevel::Medium, number), bot(BotLevel::Easy, !number)];
            let events = play_out(&mut game, |seat, view| bots[seat.index() ^ swap].choose(view));
            let action = |event| match event {
                Event::Acted { slot, deeds, bodies } => Some((slot, [0, 1].map(|side| (deeds[side ^ swap], bodies[side ^ swap])))),
                _ => None,
            };
            (game, events.into_iter().filter_map(action).collect::<Vec<_>>())
        });
        prop_assert_eq!(actions, swapped_actions);
        prop_assert!(straight == mirrored(swapped));
    }
}
