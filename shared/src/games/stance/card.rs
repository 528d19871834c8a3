//! The cards, and what is printed on each.
//!
//! Released rules play by these numbers, so an existing card must not change.

use self::{Perk::*, Stance::*};

use serde::{Deserialize, Serialize};

/// How a fighter stands, which is also the height at which they can be hit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// The fighter is high, in a jump.
    Air,
    /// The fighter is at middle height. Every turn starts in this stance.
    #[default]
    Standing,
    /// The fighter is low.
    Crouching,
}

/// Everything that is printed on a card.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Face {
    /// The name that players see.
    pub name: &'static str,
    /// The stances in which it can be used.
    pub from: &'static [Stance],
    /// The card's speed. Within a slot, the faster card acts first.
    pub speed: u8,
    /// How many cells its user moves before striking: towards the rival, or away if negative.
    pub step: i8,
    /// The stance that its user takes before striking.
    pub into: Option<Stance>,
    /// How much less damage its user takes in the rest of the slot.
    pub guard: u8,
    /// The stances that it hits. This is empty if the card is not an attack.
    pub hits: &'static [Stance],
    /// The greatest distance at which it hits. Neighbours are 1 apart.
    pub reach: u8,
    /// The health that a hit takes.
    pub damage: u8,
    /// Whether it ignores a guard.
    pub pierces: bool,
    /// How many cells a hit pushes the rival, or pulls them if negative.
    pub push: i8,
    /// The stance that a hit puts the rival in.
    pub victim: Option<Stance>,
    /// The card's extra effect, if it has one.
    pub perk: Option<Perk>,
    /// Whether using it removes it for the rest of the bout.
    pub is_spent: bool,
}

/// A card's extra effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Perk {
    /// Gives this much health back at once.
    Heal(u8),
    /// Gives 1 health at the start of each of this many turns.
    Mend(u8),
    /// Draws this many more cards in the next turn.
    Draw(u8),
    /// Puts a card on top of the deck.
    OnTop(Card),
    /// Puts a card at the bottom of the deck.
    AtBottom(Card),
    /// Puts the first card under the topmost copy of the second in the deck, or else on top.
    Under(Card, Card),
    /// A hit takes 1 health at the end of each of this many turns.
    Burn(u8),
    /// A hit puts a card on top of the rival's deck.
    Curse(Card),
}

impl Face {
    /// A card that does nothing yet. `from` lists the stances in which it can be used.
    pub(super) const fn new(name: &'static str, from: &'static [Stance], speed: u8) -> Self {
        Self {
            name,
            from,
            speed,
            step: 0,
            into: None,
            guard: 0,
            hits: &[],
            reach: 0,
            damage: 0,
            pierces: false,
            push: 0,
            victim: None,
            perk: None,
            is_spent: false,
        }
    }

    pub(super) const fn hits(self, hits: &'static [Stance], reach: u8, damage: u8) -> Self {
        Self { hits, reach, damage, ..self }
    }

    pub(super) const fn steps(self, step: i8) -> Self {
        Self { step, ..self }
    }

    pub(super) const fn ends(self, stance: Stance) -> Self {
        Self { into: Some(stance), ..self }
    }

    pub(super) const fn guards(self, guard: u8) -> Self {
        Self { guard, ..self }
    }

    pub(super) const fn piercing(self) -> Self {
        Self { pierces: true, ..self }
    }

    pub(super) const fn pushes(self, push: i8) -> Self {
        Self { push, ..self }
    }

    pub(super) const fn leaves(self, stance: Stance) -> Self {
        Self { victim: Some(stance), ..self }
    }

    pub(super) const fn and(self, perk: Perk) -> Self {
        Self { perk: Some(perk), ..self }
    }

    pub(super) const fn once(self) -> Self {
        Self { is_spent: true, ..self }
    }
}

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
        #[expect(missing_docs, reason = "`face` says what each card does")]
        pub enum Card { $($card),* }

        impl Card {
            /// Every card.
            pub const ALL: &[Self] = &[$(Self::$card),*];

            /// What the card does.
            pub fn face(self) -> &'static Face {
                static FACES: &[Face] = &[$($face),*];
                &FACES[self as usize]
            }
        }
    };
}

// `new` takes a card's name, the stances that it is used from and its speed. `hits` takes the stances that it
// hits, its reach and its damage. Logs and snapshots store a card by its position here, so add new cards only
// at the end.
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
