//! The state of one round, and the timers of its phases.

use serde::{Deserialize, Serialize};

use super::{
    bullet::BulletState,
    field::RockField,
    level::Level,
    pickup::PickupState,
    pilot::Pilot,
    rock::LevelSeed,
    settings::MatchRules,
    ship::{LifeState, ShipState},
    tuning::ROUND,
};
use crate::{Seat, games::five_point_five::Formation};

/// The part of a round that is being played. The view's [`Phase`](crate::games::five_point_five::Phase) is a
/// separate type, because its encoding suits JSON and not snapshots.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum RoundPhase {
    Countdown,
    Rocks,
    Duel,
    Over { winner: Option<Seat> },
}

/// The state of one round.
#[derive(Clone)]
pub(super) struct Round {
    /// The number of the round, from 1.
    pub(super) number: u8,
    pub(super) formation: Formation,
    /// How many rocks crumble at once. A field with more rocks crumbles faster, so that it takes no longer.
    pub(super) crumble_batch: u8,
    pub(super) phase: RoundPhase,
    /// The ticks since the phase began.
    pub(super) phase_ticks: u32,
    pub(super) field: RockField,
    /// Each seat's pilot, in seat order.
    pub(super) pilots: Vec<Pilot>,
    /// Each seat's ship, in seat order.
    pub(super) ships: Vec<ShipState>,
    pub(super) bullets: Vec<BulletState>,
    pub(super) pickups: Vec<PickupState>,
}

impl Round {
    pub(super) fn new(rules: &MatchRules, number: u8, pilots: Vec<Pilot>) -> Self {
        let seed = LevelSeed { seed: rules.seed, round: number };
        let level = Level::new(seed, rules.seats, rules.rock_multiplier);
        let ships = level.spawns.iter().zip(&pilots).map(|(&spawn, pilot)| {
            let mut ship = ShipState::new(spawn);
            if pilot.has_left() {
                ship.life = LifeState::Destroyed;
            }
            ship
        });
        Self {
            number,
            formation: level.formation,
            crumble_batch: rules.rock_multiplier,
            phase: RoundPhase::Countdown,
            phase_ticks: 0,
            field: RockField::new(level.rocks, seed),
            ships: ships.collect(),
            pilots,
            bullets: Vec::new(),
            pickups: Vec::new(),
        }
    }

    /// The ticks until the countdown ends, rocks start to crumble, the arena starts to close or the pause
    /// ends.
    pub(super) fn ticks_left(&self) -> u32 {
        self.phase_length().saturating_sub(self.phase_ticks)
    }

    /// The ticks since the phase's time ran out, or `None` if it has not.
    pub(super) fn overtime(&self) -> Option<u32> {
        self.phase_ticks.checked_sub(self.phase_length())
    }

    fn phase_length(&self) -> u32 {
        u32::from(match self.phase {
            RoundPhase::Countdown => ROUND.countdown,
            RoundPhase::Rocks => ROUND.crumble_after,
            RoundPhase::Duel => ROUND.close_after,
            RoundPhase::Over { .. } => ROUND.pause,
        })
    }

    /// Whether the round and the pause after it are both over.
    pub(super) fn is_finished(&self) -> bool {
        matches!(self.phase, RoundPhase::Over { .. }) && self.ticks_left() == 0
    }

    /// The radius of the safe circle, once the arena has started to close.
    pub(super) fn closing_radius(&self) -> Option<i32> {
        let overtime = self.overtime().filter(|_| self.phase == RoundPhase::Duel)?;
        let ticks_to_go = u32::from(ROUND.close_over).saturating_sub(overtime);
        Some(ROUND.close_from_radius / i32::from(ROUND.close_over) * ticks_to_go as i32)
    }
}
