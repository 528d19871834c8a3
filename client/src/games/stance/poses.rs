//! Chooses the animation clip for each card and stance.

use seedcade_shared::games::stance::{Card, Perk, Stance};

use crate::art::{Clip, fighter::*};

fn by_stance(stance: Stance, [air, standing, crouching]: [&'static Clip; 3]) -> &'static Clip {
    match stance {
        Stance::Air => air,
        Stance::Standing => standing,
        Stance::Crouching => crouching,
    }
}

pub(super) fn resting(stance: Stance) -> &'static Clip {
    by_stance(stance, [&AIR, &STAND, &CROUCH])
}

pub(super) fn hurt(stance: Stance) -> &'static Clip {
    by_stance(stance, [&AIR_HURT, &HURT, &LOW_HURT])
}

pub(super) fn shrug(stance: Stance) -> &'static Clip {
    by_stance(stance, [&AIR_SHRUG, &SHRUG, &LOW_SHRUG])
}

/// The clip for a card that is used in `stance`.
pub(super) fn action(card: Card, stance: Stance) -> &'static Clip {
    match card {
        Card::Jab | Card::OneTwo | Card::Cross => by_stance(stance, [&AIR_JAB, &JAB, &LOW_JAB]),
        Card::Fireball | Card::Ember | Card::SpiritWave | Card::Sand => {
            by_stance(stance, [&AIR_JAB, &CAST, &LOW_JAB])
        }
        Card::Focus | Card::WindUp | Card::Breathe => by_stance(stance, [&LEAP, &CHARGE, &MEDITATE]),
        Card::Block => by_stance(stance, [&AIR, &BLOCK, &LOW_BLOCK]),
        Card::Tea => by_stance(stance, [&AIR, &SIP, &MEDITATE]),
        Card::Kick => &KICK,
        Card::Sweep => &SWEEP,
        Card::DiveKick => &DIVE_KICK,
        Card::Move => &WALK,
        Card::Jump => &LEAP,
        Card::Crouch => &CROUCH,
        Card::Uppercut => &UPPERCUT,
        Card::Roundhouse => &ROUNDHOUSE,
        Card::Palm => &PALM,
        Card::Throw => &THROW,
        Card::Lasso => &PULL,
        Card::Quake => &POUND,
        Card::LowJab => &LOW_JAB,
        Card::Slide => &SLIDE,
        Card::RisingFist => &RISING_FIST,
        Card::Knee => &KNEE,
        Card::Stomp => &STOMP,
        Card::Spike => &SPIKE,
        Card::Backflip => &BACKFLIP,
        Card::Roll => &ROLL,
        Card::Meditate => &MEDITATE,
        Card::Haymaker => &HAYMAKER,
        _ => shrug(stance),
    }
}

/// Whether the card sends something flying from its user to the rival.
pub(super) fn is_thrown(card: Card) -> bool {
    card.face().reach > 2 || matches!(card.face().perk, Some(Perk::Curse(_)))
}
