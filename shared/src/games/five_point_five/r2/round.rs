//! The state of one round, and the timers of its phases.

use serde::{Deserialize, Serialize};

use super::{
    arena,
    bullet::BulletState,
    level::Level,
    loose::{MineState, PickupState},
    pilot::{Pilot, ScoreReason},
    rock::{LevelSeed, Rock},
    settings::MatchRules,
    ship::{Life, ShipState},
    tuning::round,
};
use crate::{
    Seat,
    games::five_point_five::{BlastCause, Formation, Hazard, Mode},
    math::Vec2,
};

/// The part of a round that is being played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum RoundPhase {
    Countdown,
    Rocks,
    Duel,
    /// The pause after the round, and then the picking of perks.
    Over {
        winner: Option<Seat>,
    },
}

/// A blast that is due in this tick.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blast {
    pub(super) cause: BlastCause,
    pub(super) by: Option<Seat>,
    pub(super) pos: Vec2,
}

/// The state of one round.
#[derive(Clone)]
pub(super) struct Round {
    pub(super) rules: MatchRules,
    pub(super) seed: LevelSeed,
    pub(super) formation: Formation,
    /// The hazards as they were laid out, and as they are now.
    first_hazards: Vec<Hazard>,
    pub(super) hazards: Vec<Hazard>,
    pub(super) phase: RoundPhase,
    /// The ticks since the phase began.
    pub(super) phase_ticks: u32,
    /// The tick of the rocks phase at which the rocks start to crumble.
    pub(super) crumble_at: u16,
    /// The ticks since the countdown ended.
    age: u32,
    /// Each seat's pilot, in seat order.
    pub(super) pilots: Vec<Pilot>,
    /// Each seat's ship, in seat order.
    pub(super) ships: Vec<ShipState>,
    /// The rocks, sorted by id.
    pub(super) rocks: Vec<Rock>,
    pub(super) bullets: Vec<BulletState>,
    /// The pickups and the mines, oldest first.
    pub(super) pickups: Vec<PickupState>,
    pub(super) mines: Vec<MineState>,
    /// This is empty between ticks, so snapshots leave it out.
    pub(super) blasts: Vec<Blast>,
}

impl Round {
    pub(super) fn new(rules: MatchRules, number: u8, pilots: Vec<Pilot>) -> Self {
        let seed = LevelSeed { seed: rules.seed, round: number };
        let Level { formation, hazards, bearings, rocks } = Level::new(&rules, seed);
        let ships = bearings.into_iter().zip(&pilots).map(|(bearing, pilot)| {
            let mut ship = ShipState::new(bearing);
            if pilot.has_left() {
                ship.life = Life::Left;
            }
            ship
        });
        Self {
            rules,
            seed,
            formation,
            first_hazards: hazards.clone(),
            hazards,
            phase: RoundPhase::Countdown,
            phase_ticks: 0,
            crumble_at: round::CRUMBLE_AFTER,
            age: 0,
            ships: ships.collect(),
            pilots,
            rocks,
            bullets: Vec::new(),
            pickups: Vec::new(),
            mines: Vec::new(),
            blasts: Vec::new(),
        }
    }

    /// The number of the round, from 1.
    pub(super) fn number(&self) -> u8 {
        self.seed.round
    }

    pub(super) fn age(&self) -> u32 {
        self.age
    }

    /// Sets the round's age, and moves the hazards to match.
    pub(super) fn set_age(&mut self, age: u32) {
        self.age = age;
        for (hazard, first) in self.hazards.iter_mut().zip(&self.first_hazards) {
            *hazard = arena::aged(*first, age);
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.phase, RoundPhase::Over { .. })
    }

    /// Whether a seat has reached what wins the match.
    pub(super) fn has_champion(&self) -> bool {
        self.pilots.iter().any(|pilot| match self.rules.goal {
            Some(goal) => pilot.score >= goal && !pilot.has_left(),
            None => pilot.wins >= self.rules.wins_needed,
        })
    }

    /// Whether this round has ended, and is the last.
    pub(super) fn has_decided_match(&self) -> bool {
        self.has_ended() && (self.has_champion() || self.number() == self.rules.most_rounds())
    }

    /// Whether the round, the pause after it and the picking of perks are all over.
    pub(super) fn is_finished(&self) -> bool {
        self.has_ended() && self.ticks_left() == 0
    }

    /// Awards points, unless the round has ended.
    pub(super) fn credit(&mut self, seat: Option<Seat>, reason: ScoreReason, points: u32) {
        if let Some(seat) = seat.filter(|_| !self.has_ended()) {
            self.pilots[seat.index()].credit(reason, points);
        }
    }

    /// The ships that `seat` can hit.
    pub(super) fn targets_of(&self, seat: Seat) -> impl Iterator<Item = (Seat, &ShipState)> {
        let ships = Seat::all().zip(&self.ships);
        ships.filter(move |&(other, ship)| ship.can_be_hit() && self.rules.are_rivals(seat, other))
    }

    /// The ticks until the phase's time runs out.
    pub(super) fn ticks_left(&self) -> u32 {
        self.phase_length().saturating_sub(self.phase_ticks)
    }

    /// The ticks since the phase's time ran out, or `None` if it has not.
    pub(super) fn overtime(&self) -> Option<u32> {
        self.phase_ticks.checked_sub(self.phase_length())
    }

    fn phase_length(&self) -> u32 {
        u32::from(match self.phase {
            RoundPhase::Countdown => round::COUNTDOWN,
            RoundPhase::Rocks => self.crumble_at,
            RoundPhase::Duel => round::DUEL,
            RoundPhase::Over { .. } if self.has_decided_match() => round::LAST_PAUSE,
            RoundPhase::Over { .. } if self.pilots.iter().any(|pilot| pilot.offer.is_some()) => {
                round::PAUSE + round::PERK_PICKING
            }
            RoundPhase::Over { .. } => round::PAUSE,
        })
    }

    /// The radius of the safe circle, once the arena has started to close. In a race it never does.
    pub(super) fn closing_radius(&self) -> Option<i32> {
        let closes = self.phase == RoundPhase::Duel && self.rules.mode != Mode::Race;
        let ticks_to_go = u32::from(round::CLOSE_OVER).saturating_sub(self.overtime().filter(|_| closes)?);
        Some(round::CLOSE_FROM_RADIUS / i32::from(round::CLOSE_OVER) * ticks_to_go as i32)
    }
}
