use proptest::prelude::*;

use super::{
    super::{bot::Sparrer, trial::play_out},
    *,
};
use crate::{
    Seed,
    game::{Bot, BotLevel},
    rng::Rng,
};

fn bot(level: BotLevel, number: u64) -> Sparrer {
    Sparrer::new(FOX, level, Rng::new(Seed::Open(number), &[]))
}

/// Takes all the cards it can and fills every slot, at random.
fn random_move(view: &View, rng: &mut Rng) -> Move {
    let own = view.own.as_ref().unwrap();
    let open: Vec<_> = own.offers.iter().filter(|offer| !offer.1).map(|offer| offer.0).collect();
    match own.slots.iter().position(Option::is_none) {
        _ if own.offers.len() - open.len() < PICKS && !open.is_empty() => Move::Pick(rng.pick(&open)),
        Some(slot) if !own.hand.is_empty() => Move::Place { card: rng.pick(&own.hand), slot: slot as u8 },
        _ => Move::Commit,
    }
}

/// How many of 200 matches a level wins, in either seat, against another or against random play.
fn wins(level: BotLevel, against: Option<BotLevel>) -> usize {
    let has_won = |&number: &u64| {
        let (mut duel, own, mut rng) =
            (drafting(number), Seat(number as u8 % 2), Rng::new(Seed::Open(number), &[9]));
        let (mut ours, mut theirs) = (bot(level, number), against.map(|level| bot(level, !number)));
        play_out(&mut duel, |seat, view| match &mut theirs {
            _ if seat == own => ours.choose(view),
            Some(theirs) => theirs.choose(view),
            None => random_move(view, &mut rng),
        });
        duel.placings()[own.rival().index()].place == 2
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
    let mut duel = apart(2);
    let mut rng = Rng::new(Seed::Open(1), &[]);
    (0..3)
        .for_each(|_| duel.act(FOX, random_move(&duel.view(Some(FOX)), &mut rng), &mut Vec::new()).unwrap());
    let mut bots = [1, 2].map(|number| bot(BotLevel::Medium, number));
    play_out(&mut duel, |seat, view| bots[seat.index()].choose(view));
    assert!(duel.is_over());
}

fn mirrored(mut duel: Duel) -> Duel {
    duel.fighters.reverse();
    duel.ring.bodies.reverse();
    duel
}

proptest! {
    #![proptest_config(crate::testing::seeded(96))]

    #[test]
    fn swapping_seats_decks_and_random_streams_mirrors_the_result_exactly(
        number: u64,
        decks in prop::array::uniform2(prop::collection::vec(prop::sample::select(Card::ALL), 6..14)),
    ) {
        let mut duel = drafting(number);
        duel.fighters.iter_mut().zip(decks).for_each(|(fighter, deck)| fighter.cards = deck);
        let [(straight, blows), (swapped, swapped_blows)] = [(duel.clone(), 0), (mirrored(duel), 1)].map(|(mut duel, swap)| {
            let mut bots = [bot(BotLevel::Medium, number), bot(BotLevel::Easy, !number)];
            let events = play_out(&mut duel, |seat, view| bots[seat.index() ^ swap].choose(view));
            let blow = |event| match event {
                Event::Acted { slot, deeds, bodies } => Some((slot, [0, 1].map(|side| (deeds[side ^ swap], bodies[side ^ swap])))),
                _ => None,
            };
            (duel, events.into_iter().filter_map(blow).collect::<Vec<_>>())
        });
        prop_assert_eq!(blows, swapped_blows);
        prop_assert!(straight == mirrored(swapped));
    }
}
