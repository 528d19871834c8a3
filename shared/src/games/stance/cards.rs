//! Every card, as data. These are revision 1's, and their order is in logs and snapshots.

use serde::{Deserialize, Serialize};

use super::{
    Face,
    Perk::*,
    Stance::{self, *},
};

const AIR: &[Stance] = &[Air];
const MID: &[Stance] = &[Standing];
const LOW: &[Stance] = &[Crouching];
const UPPER: &[Stance] = &[Air, Standing];
const GROUND: &[Stance] = &[Standing, Crouching];
const ANY: &[Stance] = &[Air, Standing, Crouching];

macro_rules! cards {
    ($($card:ident = $face:expr;)*) => {
        /// A card. JSON gives its name in snake case.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "`face` says what each does")]
        pub enum Card { $($card),* }

        impl Card {
            /// Every card.
            pub const ALL: &[Self] = &[$(Self::$card),*];

            /// What it does.
            pub fn face(self) -> &'static Face {
                static FACES: &[Face] = &[$($face),*];
                &FACES[self as usize]
            }
        }
    };
}

// A card is its name, the stances it is used from and its speed. An attack adds heights, reach and damage.
cards! {
    Jab = Face::new("Jab", UPPER, 7).hits(UPPER, 1, 3);
    Kick = Face::new("Kick", MID, 4).hits(GROUND, 2, 3);
    Sweep = Face::new("Sweep", LOW, 5).hits(GROUND, 2, 4).leaves(Crouching);
    DiveKick = Face::new("Dive Kick", AIR, 5).steps(1).ends(Standing).hits(GROUND, 1, 6);
    Move = Face::new("Move", MID, 5).steps(2);
    Jump = Face::new("Jump", GROUND, 8).steps(1).ends(Air);
    Crouch = Face::new("Crouch", UPPER, 8).ends(Crouching);
    Block = Face::new("Block", GROUND, 9).guards(5);

    Uppercut = Face::new("Uppercut", MID, 5).hits(UPPER, 1, 4).leaves(Air);
    Roundhouse = Face::new("Roundhouse", MID, 3).hits(UPPER, 2, 4).pushes(1);
    Palm = Face::new("Palm", GROUND, 8).ends(Standing).hits(GROUND, 1, 3).pushes(2);
    Throw = Face::new("Throw", MID, 2).hits(GROUND, 1, 5).piercing().pushes(2);
    Lasso = Face::new("Lasso", MID, 6).hits(UPPER, 4, 2).pushes(-3);
    Fireball = Face::new("Fireball", MID, 2).hits(MID, 6, 4);
    Ember = Face::new("Ember", MID, 4).hits(UPPER, 3, 1).and(Burn(3));
    Quake = Face::new("Quake", GROUND, 1).ends(Crouching).hits(GROUND, 6, 4).once();
    LowJab = Face::new("Low Jab", GROUND, 8).ends(Crouching).hits(GROUND, 1, 2);
    Slide = Face::new("Slide", MID, 4).steps(2).ends(Crouching).hits(GROUND, 1, 2);
    RisingFist = Face::new("Rising Fist", LOW, 7).ends(Air).hits(ANY, 1, 6);
    Knee = Face::new("Knee", MID, 4).steps(1).ends(Air).hits(UPPER, 1, 2);
    Stomp = Face::new("Stomp", AIR, 3).ends(Standing).hits(GROUND, 1, 7).leaves(Crouching);
    Spike = Face::new("Spike", AIR, 6).hits(UPPER, 2, 5).leaves(Crouching);
    Backflip = Face::new("Backflip", GROUND, 9).steps(-1).ends(Air).guards(3);
    Roll = Face::new("Roll", ANY, 9).steps(1).ends(Crouching).guards(2);
    Tea = Face::new("Tea", GROUND, 1).and(Heal(4)).once();
    Focus = Face::new("Focus", ANY, 9).guards(2).and(Draw(2));
    WindUp = Face::new("Wind Up", GROUND, 3).and(OnTop(Card::Haymaker));
    Meditate = Face::new("Meditate", GROUND, 7).ends(Crouching).and(AtBottom(Card::SpiritWave));
    Breathe = Face::new("Breathe", ANY, 6).and(Mend(3));
    OneTwo = Face::new("One-Two", MID, 6).hits(UPPER, 1, 2).and(Under(Card::Cross, Card::Jab));
    Sand = Face::new("Sand", GROUND, 6).hits(GROUND, 2, 2).and(Curse(Card::Dizzy));

    Haymaker = Face::new("Haymaker", MID, 2).hits(UPPER, 2, 6).once();
    Cross = Face::new("Cross", UPPER, 7).hits(UPPER, 2, 4).once();
    SpiritWave = Face::new("Spirit Wave", ANY, 3).hits(ANY, 6, 3).once();
    Dizzy = Face::new("Dizzy", ANY, 1).once();
}

/// What each fighter starts with.
pub(super) const STARTER: [Card; 12] = {
    use Card::*;
    [Jab, Jab, Jab, Kick, Kick, Sweep, DiveKick, Move, Move, Jump, Crouch, Block]
};

/// What a draft offers. The cards after these come only from other cards.
pub(super) fn offered() -> &'static [Card] {
    &Card::ALL[Card::Uppercut as usize..Card::Haymaker as usize]
}
