//! The picture on each card.

use seedcade_shared::games::stance::Card;

use crate::art::{Figure, cards::*};

pub(super) fn of(card: Card) -> &'static Figure {
    match card {
        Card::Jab => &JAB,
        Card::Kick => &KICK,
        Card::Sweep => &SWEEP,
        Card::DiveKick => &DIVE_KICK,
        Card::Move => &STRIDE,
        Card::Jump => &JUMP,
        Card::Crouch => &CROUCH,
        Card::Block => &BLOCK,
        Card::Uppercut => &UPPERCUT,
        Card::Roundhouse => &ROUNDHOUSE,
        Card::Palm => &PALM,
        Card::Throw => &THROW,
        Card::Lasso => &LASSO,
        Card::Fireball => &FIREBALL,
        Card::Ember => &EMBER,
        Card::Quake => &QUAKE,
        Card::LowJab => &LOW_JAB,
        Card::Slide => &SLIDE,
        Card::RisingFist => &RISING_FIST,
        Card::Knee => &KNEE,
        Card::Stomp => &STOMP,
        Card::Spike => &SPIKE,
        Card::Backflip => &BACKFLIP,
        Card::Roll => &ROLL,
        Card::Tea => &TEA,
        Card::Focus => &FOCUS,
        Card::WindUp => &WIND_UP,
        Card::Meditate => &MEDITATE,
        Card::Breathe => &BREATHE,
        Card::OneTwo => &ONE_TWO,
        Card::Sand => &SAND,
        Card::Haymaker => &HAYMAKER,
        Card::Cross => &CROSS,
        Card::SpiritWave => &SPIRIT_WAVE,
        _ => &DIZZY,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_card_has_a_picture_of_its_own() {
        let pictures: BTreeSet<_> = Card::ALL.iter().map(|&card| std::ptr::from_ref(of(card))).collect();
        assert_eq!(pictures.len(), Card::ALL.len());
    }
}
