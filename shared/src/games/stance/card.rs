//! What a card can say.

use serde::{Deserialize, Serialize};

use super::Card;

/// How a fighter stands, and so also the height at which they can be hit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// High.
    Air,
    /// In the middle. Every turn starts so.
    #[default]
    Standing,
    /// Low.
    Crouching,
}

/// All that is printed on a card.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Face {
    /// Its name for people.
    pub name: &'static str,
    /// The stances in which it can be used.
    pub from: &'static [Stance],
    /// Within a slot, the greater acts first.
    pub speed: u8,
    /// Cells that its user moves before striking: towards the rival, or away if negative.
    pub step: i8,
    /// The stance that its user takes before striking.
    pub into: Option<Stance>,
    /// Damage that its user does not take in the rest of the slot.
    pub guard: u8,
    /// The stances that it hits; none if it is no attack.
    pub hits: &'static [Stance],
    /// The greatest distance at which it hits. Neighbours are 1 apart.
    pub reach: u8,
    /// The health that a hit takes.
    pub damage: u8,
    /// Whether it ignores a guard.
    pub pierces: bool,
    /// Cells that a hit pushes the rival, or pulls if negative.
    pub push: i8,
    /// The stance that a hit puts the rival in.
    pub victim: Option<Stance>,
    /// What else it does.
    pub perk: Option<Perk>,
    /// Whether using it removes it for the rest of the bout.
    pub is_spent: bool,
}

/// What a card does beyond its slot.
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
