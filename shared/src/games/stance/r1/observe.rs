//! Turns a fighter's state into the parts of a view.

use super::fighter::Fighter;
use crate::{
    Seat,
    games::stance::{Body, Card, Private, Public, SLOTS, Stance},
};

/// What everyone can see of a fighter.
pub(super) fn public_view(fighter: &Fighter, body: Body) -> Public {
    Public {
        body,
        wins: fighter.wins,
        committed: fighter.is_committed,
        burn: fighter.burn,
        mend: fighter.mend,
        deck: fighter.deck.len() as u8,
        hand: (fighter.hand.len() + fighter.slots.iter().flatten().count()) as u8,
        discard: fighter.discard.len() as u8,
        removed: fighter.removed.len() as u8,
        shown: fighter.shown.clone(),
    }
}

/// What only the fighter's own player can see. `stance` is the fighter's stance now.
pub(super) fn private_view(fighter: &Fighter, seat: Seat, stance: Stance) -> Private {
    let mut preview = [stance; SLOTS + 1];
    for (slot, card) in fighter.slots.into_iter().enumerate() {
        let face = card.map(Card::face).filter(|face| face.from.contains(&preview[slot]));
        preview[slot + 1] = face.and_then(|face| face.into).unwrap_or(preview[slot]);
    }
    let offers = fighter.offers.iter().map(|offer| (offer.card, offer.is_picked)).collect();
    let (cards, hand) = (fighter.cards.clone(), fighter.hand.clone());
    Private { seat, cards, offers, cut: fighter.cut, hand, slots: fighter.slots, preview }
}
