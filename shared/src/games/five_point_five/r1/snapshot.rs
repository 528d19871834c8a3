//! A round as bytes. A snapshot lists the splits of rocks and not the rocks themselves, which follow from the
//! seed.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    bullet::BulletState,
    field::SplitHistory,
    pickup::PickupState,
    pilot::Pilot,
    round::{Round, RoundPhase},
    settings::{CONTROL_NAMES, MatchRules},
    ship::ShipState,
};
use crate::{
    TICKS_PER_SECOND,
    codec::{self, Malformed},
};

/// These limits are far beyond what play can reach, and far below what could overflow.
const MOST_PHASE_TICKS: u32 = 3600 * TICKS_PER_SECOND;
const MOST_BULLETS_AND_PICKUPS: usize = 256;

/// A round as snapshots store it. Every struct in it belongs to this revision.
#[derive(Serialize, Deserialize)]
struct RoundSnapshot<'a> {
    round: u8,
    phase: RoundPhase,
    phase_ticks: u32,
    pilots: Cow<'a, [Pilot]>,
    ships: Cow<'a, [ShipState]>,
    bullets: Cow<'a, [BulletState]>,
    pickups: Cow<'a, [PickupState]>,
    field: Cow<'a, SplitHistory>,
}

pub(super) fn encode(round: &Round) -> Vec<u8> {
    codec::encode(&RoundSnapshot {
        round: round.number,
        phase: round.phase,
        phase_ticks: round.phase_ticks,
        pilots: Cow::from(&round.pilots),
        ships: Cow::from(&round.ships),
        bullets: Cow::from(&round.bullets),
        pickups: Cow::from(&round.pickups),
        field: Cow::Borrowed(round.field.history()),
    })
}

pub(super) fn decode(rules: &MatchRules, bytes: &[u8]) -> Result<Round, Malformed> {
    let snapshot: RoundSnapshot = codec::decode(bytes)?;
    if !snapshot.is_valid(rules) {
        return Err(Malformed::Invalid);
    }
    let mut round = Round::new(rules, snapshot.round, snapshot.pilots.into_owned());
    round.phase = snapshot.phase;
    round.phase_ticks = snapshot.phase_ticks;
    round.ships = snapshot.ships.into_owned();
    round.bullets = snapshot.bullets.into_owned();
    round.pickups = snapshot.pickups.into_owned();
    round.field.replay(&snapshot.field)?;
    Ok(round)
}

impl RoundSnapshot<'_> {
    /// Whether a decoded snapshot is safe to play on.
    fn is_valid(&self, rules: &MatchRules) -> bool {
        let seats = usize::from(rules.seats);
        let is_valid_pilot =
            |pilot: &Pilot| pilot.wins <= rules.wins_needed && pilot.controls.0 >> CONTROL_NAMES.len() == 0;
        (1..=rules.most_rounds()).contains(&self.round)
            && !matches!(self.phase, RoundPhase::Over { winner: Some(seat) } if seat.index() >= seats)
            && self.phase_ticks <= MOST_PHASE_TICKS
            && self.pilots.len() == seats
            && self.ships.len() == seats
            && self.bullets.len() + self.pickups.len() <= MOST_BULLETS_AND_PICKUPS
            && self.pilots.iter().all(is_valid_pilot)
            && self.ships.iter().all(|ship| ship.is_valid(seats))
            && self.bullets.iter().all(|bullet| bullet.is_valid(seats))
            && self.pickups.iter().all(|pickup| pickup.is_valid())
    }
}
