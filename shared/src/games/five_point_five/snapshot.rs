//! A round as bytes. It lists splits, never rocks: the seed supplies those.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    FivePointFive, Terms,
    bullets::Bullet,
    field::History,
    pickups::Pickup,
    pilot::Pilot,
    round::{Round, Stage},
    ship::Ship,
};
use crate::{
    TICKS_PER_SECOND,
    codec::{self, Malformed},
    game::Game,
};

/// Far beyond what play can reach, and far below what could overflow.
const MOST_STAGE_TICKS: u32 = 3600 * TICKS_PER_SECOND;
const MOST_LOOSE_THINGS: usize = 256;

#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    round: u8,
    stage: Stage,
    stage_ticks: u32,
    pilots: Cow<'a, [Pilot]>,
    ships: Cow<'a, [Ship]>,
    bullets: Cow<'a, [Bullet]>,
    pickups: Cow<'a, [Pickup]>,
    field: Cow<'a, History>,
}

pub(super) fn encode(round: &Round) -> Vec<u8> {
    codec::encode(&Snapshot {
        round: round.number,
        stage: round.stage,
        stage_ticks: round.stage_ticks,
        pilots: Cow::from(&round.pilots),
        ships: Cow::from(&round.ships),
        bullets: Cow::from(&round.bullets),
        pickups: Cow::from(&round.pickups),
        field: Cow::Borrowed(round.field.history()),
    })
}

pub(super) fn decode(terms: &Terms, bytes: &[u8]) -> Result<Round, Malformed> {
    let snapshot: Snapshot = codec::decode(bytes)?;
    if !snapshot.is_valid(terms) {
        return Err(Malformed::Invalid);
    }
    let mut round = Round::new(terms, snapshot.round, snapshot.pilots.into_owned());
    round.stage = snapshot.stage;
    round.stage_ticks = snapshot.stage_ticks;
    round.ships = snapshot.ships.into_owned();
    round.bullets = snapshot.bullets.into_owned();
    round.pickups = snapshot.pickups.into_owned();
    round.field.relive(&snapshot.field)?;
    Ok(round)
}

impl Snapshot<'_> {
    fn is_valid(&self, terms: &Terms) -> bool {
        let (seats, tuning) = (usize::from(terms.seats), terms.tuning);
        let is_valid_pilot = |pilot: &Pilot| {
            pilot.wins <= terms.wins_needed && FivePointFive::INFO.has_controls(pilot.controls)
        };
        (1..=terms.most_rounds()).contains(&self.round)
            && !matches!(self.stage, Stage::Over { winner: Some(seat) } if seat.index() >= seats)
            && self.stage_ticks <= MOST_STAGE_TICKS
            && self.pilots.len() == seats
            && self.ships.len() == seats
            && self.bullets.len() + self.pickups.len() <= MOST_LOOSE_THINGS
            && self.pilots.iter().all(is_valid_pilot)
            && self.ships.iter().all(|ship| ship.is_valid(seats, &tuning.ship))
            && self.bullets.iter().all(|bullet| bullet.is_valid(seats, tuning))
            && self.pickups.iter().all(|pickup| pickup.is_valid(&tuning.pickup))
    }
}
