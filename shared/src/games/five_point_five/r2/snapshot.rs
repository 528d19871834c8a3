//! A round as bytes. A snapshot leaves out all that follows from the seed, such as the hazards and the rocks' shapes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    bullet::BulletState,
    loose::{MineState, PickupState},
    pilot::Pilot,
    rock::{Rock, RockState},
    round::{Round, RoundPhase},
    settings::{CONTROL_NAMES, MatchRules},
    ship::ShipState,
    tuning::{field, perk},
};
use crate::{
    TICKS_PER_SECOND,
    codec::{self, Malformed},
};

/// These limits are far beyond what play can reach, and far below what could overflow.
const MOST_TICKS: u32 = 3600 * TICKS_PER_SECOND;
const MOST_LOOSE_THINGS: usize = 512;
const MOST_FAMILIES: u16 = 256;

/// A round as snapshots store it.
#[derive(Serialize, Deserialize)]
struct RoundSnapshot<'a> {
    round: u8,
    phase: RoundPhase,
    phase_ticks: u32,
    crumble_at: u16,
    age: u32,
    pilots: Cow<'a, [Pilot]>,
    ships: Cow<'a, [ShipState]>,
    rocks: Vec<RockState>,
    bullets: Cow<'a, [BulletState]>,
    pickups: Cow<'a, [PickupState]>,
    mines: Cow<'a, [MineState]>,
}

pub(super) fn encode(round: &Round) -> Vec<u8> {
    codec::encode(&RoundSnapshot {
        round: round.number(),
        phase: round.phase,
        phase_ticks: round.phase_ticks,
        crumble_at: round.crumble_at,
        age: round.age(),
        pilots: Cow::from(&round.pilots),
        ships: Cow::from(&round.ships),
        rocks: round.rocks.iter().map(|rock| rock.state).collect(),
        bullets: Cow::from(&round.bullets),
        pickups: Cow::from(&round.pickups),
        mines: Cow::from(&round.mines),
    })
}

pub(super) fn decode(rules: MatchRules, bytes: &[u8]) -> Result<Round, Malformed> {
    let snapshot: RoundSnapshot = codec::decode(bytes)?;
    if !snapshot.is_valid(&rules) {
        return Err(Malformed::Invalid);
    }
    let mut round = Round::new(rules, snapshot.round, snapshot.pilots.into_owned());
    round.phase = snapshot.phase;
    round.phase_ticks = snapshot.phase_ticks;
    round.crumble_at = snapshot.crumble_at;
    round.set_age(snapshot.age);
    round.ships = snapshot.ships.into_owned();
    round.rocks = snapshot.rocks.into_iter().map(|state| Rock::with_state(state, round.seed)).collect();
    round.bullets = snapshot.bullets.into_owned();
    round.pickups = snapshot.pickups.into_owned();
    round.mines = snapshot.mines.into_owned();
    Ok(round)
}

impl RoundSnapshot<'_> {
    /// Whether a decoded snapshot is safe to play on.
    fn is_valid(&self, rules: &MatchRules) -> bool {
        let seats = rules.seats;
        let is_valid_pilot = |pilot: &Pilot| {
            pilot.wins <= rules.wins_needed
                && pilot.perks.len() <= perk::MOST
                && pilot.controls.0 >> CONTROL_NAMES.len() == 0
        };
        let is_valid_rock = |rock: &RockState| {
            rock.id.family() < MOST_FAMILIES
                && rock.body.is_valid(field::TOP_SPEED)
                && rock.fuse.and_then(|fuse| fuse.lit_by).is_none_or(|seat| seat.0 < seats)
        };
        (1..=rules.most_rounds()).contains(&self.round)
            && !matches!(self.phase, RoundPhase::Over { winner: Some(seat) } if seat.0 >= seats)
            && self.phase_ticks.max(self.age) <= MOST_TICKS
            && [self.pilots.len(), self.ships.len()] == [usize::from(seats); 2]
            && self.bullets.len() + self.pickups.len() + self.mines.len() <= MOST_LOOSE_THINGS
            && self.pilots.iter().all(is_valid_pilot)
            && self.ships.iter().all(|ship| ship.is_valid(seats))
            && self.rocks.is_sorted_by(|one, next| one.id < next.id)
            && self.rocks.iter().all(is_valid_rock)
            && self.bullets.iter().all(|bullet| bullet.is_valid(seats))
            && self.pickups.iter().all(PickupState::is_valid)
            && self.mines.iter().all(|mine| mine.is_valid(seats))
    }
}
