//! The track, and what one slot's cards do on it.
//!
//! Each fighter's position counts from their own end, so the rules treat both seats alike.

use serde::{Deserialize, Serialize};

use crate::games::stance::{Body, Card, Deed, Outcome, Perk, Stance, TRACK};

/// How many cells from their own end the fighters start.
const START_ADVANCE: u8 = 2;

/// Both fighters' positions, stances and health.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "TrackLayout", into = "TrackLayout")]
pub(super) struct FightTrack {
    pub(super) bodies: [Body; 2],
    pub(super) full_health: u8,
}

impl FightTrack {
    pub(super) fn new(full_health: u8) -> Self {
        Self {
            bodies: [Body { advance: START_ADVANCE, stance: Stance::Standing, health: full_health }; 2],
            full_health,
        }
    }

    /// Whether a decoded track is safe to play on.
    pub(super) fn is_valid(&self) -> bool {
        let [one, other] = self.bodies;
        one.advance.saturating_add(other.advance) < TRACK - 1
            && one.health.max(other.health) <= self.full_health
    }

    /// How many cells apart the fighters are. Neighbours are 1 apart.
    pub(super) fn distance(&self) -> u8 {
        TRACK - 1 - self.bodies[0].advance - self.bodies[1].advance
    }

    pub(super) fn has_knockout(&self) -> bool {
        self.bodies.iter().any(|body| body.health == 0)
    }

    /// Heals a fighter by up to `health`, and returns how much they gained.
    pub(super) fn heal(&mut self, side: usize, health: u8) -> u8 {
        let healed = health.min(self.full_health - self.bodies[side].health);
        self.bodies[side].health += healed;
        healed
    }

    /// Plays one slot. The faster card acts first, and cards of equal speed act at once. `acted` is called
    /// after each action.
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
                acted(self.play_together(acting, &mut guards), self);
            }
        }
    }

    /// Plays cards that act at the same moment. Both users move, then both attacks are judged, and then both
    /// hits land.
    fn play_together(&mut self, cards: [Option<Card>; 2], guards: &mut [u8; 2]) -> [Option<Deed>; 2] {
        let stances = self.bodies.map(|body| body.stance);
        let faces =
            [0, 1].map(|side| cards[side].map(Card::face).filter(|face| face.from.contains(&stances[side])));
        self.move_fighters(faces.map(|face| face.map_or(0, |face| face.step)));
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
        let mut pushes = [0; 2];
        for side in [0, 1] {
            if let (Some(face), Outcome::Hit(damage)) = (faces[side], outcomes[side]) {
                let victim = &mut self.bodies[1 - side];
                victim.health = victim.health.saturating_sub(damage);
                victim.stance = face.victim.unwrap_or(victim.stance);
                pushes[1 - side] = -face.push;
            }
        }
        self.move_fighters(pushes);
        [0, 1].map(|side| cards[side].map(|card| Deed { card, outcome: outcomes[side] }))
    }

    /// Moves the fighters forwards or back. Retreats come first. Advances go one cell at a time, and neither
    /// fighter gets a cell that both want.
    fn move_fighters(&mut self, steps: [i8; 2]) {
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

/// A track as snapshots store it. [`Body`] belongs to the view and may gain fields, so it is not stored directly.
#[derive(Serialize, Deserialize)]
struct TrackLayout {
    bodies: [BodyLayout; 2],
    full_health: u8,
}

#[derive(Serialize, Deserialize)]
struct BodyLayout {
    advance: u8,
    stance: Stance,
    health: u8,
}

impl From<FightTrack> for TrackLayout {
    fn from(FightTrack { bodies, full_health }: FightTrack) -> Self {
        let bodies = bodies.map(|Body { advance, stance, health }| BodyLayout { advance, stance, health });
        Self { bodies, full_health }
    }
}

impl From<TrackLayout> for FightTrack {
    fn from(TrackLayout { bodies, full_health }: TrackLayout) -> Self {
        let bodies = bodies.map(|BodyLayout { advance, stance, health }| Body { advance, stance, health });
        Self { bodies, full_health }
    }
}
