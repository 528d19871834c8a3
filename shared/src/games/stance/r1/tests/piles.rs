//! Tests of how cards move between the piles.

use super::*;

fn counts(game: &StanceGame) -> [u8; 4] {
    let Public { deck, hand, discard, removed, .. } = game.view(None).fighters[0];
    [deck, hand, discard, removed]
}

/// What `deck` becomes when `card` is used. Both lists have the top card first.
fn deck_after(card: Card, deck: &[Card]) -> Vec<Card> {
    let mut fighter = apart(2).fighters[0].clone();
    fighter.deck = deck.iter().rev().copied().collect();
    fighter.use_card(0, card);
    fighter.deck.into_iter().rev().collect()
}

#[test]
fn there_are_at_least_24_different_cards_to_draft_or_start_with() {
    let mut faces: Vec<_> = STARTER_DECK.iter().chain(draft_pool()).map(|card| card.face()).collect();
    faces.dedup_by_key(|face| face.name);
    let rules: std::collections::BTreeSet<_> =
        faces.iter().map(|&&face| format!("{:?}", Face { name: "", ..face })).collect();
    assert!(rules.len() == faces.len() && rules.len() >= 24);
}

#[test]
fn a_turn_draws_six_and_discards_them_and_an_empty_deck_is_refilled_from_the_discards() {
    let mut game = apart(2);
    assert_eq!(counts(&game), [6, 6, 0, 0]);
    assert!(!commit(&mut game).contains(&Event::Shuffled { seat: FOX }));
    assert_eq!(counts(&game), [0, 6, 6, 0]);
    assert!(commit(&mut game).contains(&Event::Shuffled { seat: FOX }));
    assert_eq!(counts(&game), [6, 6, 0, 0]);
}

#[test]
fn a_spent_card_is_removed_until_the_next_bout_unless_it_was_skipped() {
    let mut game = apart(6);
    fight(&mut game, [&[Tea, Jump, Quake], &[]]);
    assert_eq!((&game.fighters[0].removed, &game.fighters[0].discard), (&vec![Tea], &vec![Jump, Quake]));
    game.turn = MOST_TURNS;
    (0..2).for_each(|_| drop(commit(&mut game)));
    assert_eq!(counts(&game), [6, 6, 0, 0]);
}

#[test]
fn cards_put_others_on_top_at_the_bottom_or_under_a_given_card() {
    assert_eq!(deck_after(WindUp, &[Kick, Jab]), [Haymaker, Kick, Jab]);
    assert_eq!(deck_after(Meditate, &[Kick, Jab]), [Kick, Jab, SpiritWave]);
    assert_eq!(deck_after(OneTwo, &[Kick, Jab, Block, Jab]), [Kick, Jab, Cross, Block, Jab]);
    assert_eq!(deck_after(OneTwo, &[Kick]), [Cross, Kick]);
}

#[test]
fn sand_that_hits_puts_dizzy_in_the_rivals_next_hand_and_focus_draws_two_more() {
    for (answer, is_dizzy, cards) in [(Kick, true, 6), (Focus, false, 7)] {
        let mut game = apart(2);
        fight(&mut game, [&[Sand], &[answer]]);
        let hand = &game.fighters[1].hand;
        assert_eq!((hand.contains(&Dizzy), hand.len()), (is_dizzy, cards));
    }
    let mut game = apart(2);
    fight(&mut game, [&[Focus, Jab, Jab], &[]]);
    assert_eq!(counts(&game)[1], 8);
}

#[test]
fn pile_counts_are_public_but_not_how_many_cards_are_placed() {
    let mut game = apart(2);
    let before = game.view(Some(PANDA));
    game.act(FOX, Move::Place { card: game.fighters[0].hand[0], slot: 3 }, &mut Vec::new()).unwrap();
    assert_eq!((game.view(Some(PANDA)), game.view(None).own), (before, None));
}
