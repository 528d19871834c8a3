//! The track, and what one slot's cards do on it. Each fighter counts from their own wall, so no seat is special.

use serde::{Deserialize, Serialize};

use super::{Card, Perk, Stance, TRACK};

const START: u8 = 2;

/// A fighter on the track.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Cells from their own end of the track, from 0.
    pub advance: u8,
    /// How they stand.
    pub stance: Stance,
    /// The bout is lost at 0.
    pub health: u8,
}

/// A card, and what came of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deed {
    /// The card.
    pub card: Card,
    /// What came of it.
    pub outcome: Outcome,
}

/// What came of a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It cannot be used in this stance, which its user was in.
    Skipped(Stance),
    /// It is no attack, and did what it says.
    Done,
    /// The rival was out of reach.
    TooFar,
    /// It does not hit this stance, which the rival was in.
    Missed(Stance),
    /// A guard took all of it.
    Blocked,
    /// It did this much damage.
    Hit(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ring {
    pub(super) bodies: [Body; 2],
    pub(super) full_health: u8,
}

impl Ring {
    pub(super) fn new(full_health: u8) -> Self {
        Self {
            bodies: [Body { advance: START, stance: Stance::Standing, health: full_health }; 2],
            full_health,
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let [one, other] = self.bodies;
        one.advance.saturating_add(other.advance) < TRACK - 1
            && one.health.max(other.health) <= self.full_health
    }

    pub(super) fn distance(&self) -> u8 {
        TRACK - 1 - self.bodies[0].advance - self.bodies[1].advance
    }

    pub(super) fn has_knockout(&self) -> bool {
        self.bodies.iter().any(|body| body.health == 0)
    }

    /// Gives back as much as was missing, at most `health`.
    pub(super) fn heal(&mut self, side: usize, health: u8) -> u8 {
        let healed = health.min(self.full_health - self.bodies[side].health);
        self.bodies[side].health += healed;
        healed
    }

    /// Plays one slot. The faster card acts first, and equal speeds trade; `acted` hears of each beat.
    pub(super) fn resolve(
        &mut self,
        cards: [Option<Card>; 2],
        mut acted: impl FnMut([Option<Deed>; 2], &Self),
    ) {
        let speeds = cards.map(|card| card.map(|card| card.face().speed));
        let (fastest, mut guards) = (speeds[0].max(speeds[1]), [0; 2]);
        for is_first in [true, false] {
            let acting = [0, 1].map(|side| cards[side].filter(|_| (speeds[side] == fastest) == is_first));
            if acting != [None; 2] && !self.has_knockout() {
                acted(self.beat(acting, &mut guards), self);
            }
        }
    }

    /// Both move, then both aim, then both land their blows.
    fn beat(&mut self, cards: [Option<Card>; 2], guards: &mut [u8; 2]) -> [Option<Deed>; 2] {
        let stances = self.bodies.map(|body| body.stance);
        let faces =
            [0, 1].map(|side| cards[side].map(Card::face).filter(|face| face.from.contains(&stances[side])));
        self.shift(faces.map(|face| face.map_or(0, |face| face.step)));
        for (side, face) in faces.into_iter().enumerate().filter_map(|(side, face)| Some((side, face?))) {
            self.bodies[side].stance = face.into.unwrap_or(stances[side]);
            guards[side] = face.guard;
            if let Some(Perk::Heal(health)) = face.perk {
                self.heal(side, health);
            }
        }
        let outcomes = [0, 1].map(|side| {
            let Some(face) = faces[side] else { return Outcome::Skipped(stances[side]) };
            let target = self.bodies[1 - side].stance;
            match face.damage.saturating_sub(if face.pierces { 0 } else { guards[1 - side] }) {
                _ if face.hits.is_empty() => Outcome::Done,
                _ if self.distance() > face.reach => Outcome::TooFar,
                _ if !face.hits.contains(&target) => Outcome::Missed(target),
                0 => Outcome::Blocked,
                damage => Outcome::Hit(damage),
            }
        });
        let mut knocks = [0; 2];
        for side in [0, 1] {
            if let (Some(face), Outcome::Hit(damage)) = (faces[side], outcomes[side]) {
                let victim = &mut self.bodies[1 - side];
                victim.health = victim.health.saturating_sub(damage);
                victim.stance = face.victim.unwrap_or(victim.stance);
                knocks[1 - side] = -face.push;
            }
        }
        self.shift(knocks);
        [0, 1].map(|side| cards[side].map(|card| Deed { card, outcome: outcomes[side] }))
    }

    /// Those who go back go first. Then both go on in step, and neither takes a cell that both want.
    fn shift(&mut self, steps: [i8; 2]) {
        for (body, step) in self.bodies.iter_mut().zip(steps) {
            body.advance = body.advance.saturating_add_signed(step.min(0));
        }
        for nth in 1..=steps[0].max(steps[1]) {
            let going = steps.map(|step| u8::from(step >= nth));
            if self.distance() > going[0] + going[1] {
                self.bodies.iter_mut().zip(going).for_each(|(body, step)| body.advance += step);
            }
        }
    }
}
