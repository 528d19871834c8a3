//! A match as bytes.

use serde::{Deserialize, Serialize};

use super::{
    layout::{SavedCircle, SavedShot, SavedTank},
    ruleset::Ruleset,
    state::{FlightState, Whirligig},
    tanks::SeatState,
};
use crate::{
    Seat,
    codec::{self, Malformed},
    games::whirligig::{FIELD, MOST_SHOTS, Phase, Sky, View, sky::FINE},
    math::{Vec2, px},
};

/// A match as snapshots store it.
#[derive(Serialize, Deserialize)]
struct MatchSnapshot {
    phase: Phase,
    ticks_left: u32,
    round: u8,
    rounds: u8,
    turns_left: u8,
    is_shop_always_open: bool,
    mover: Seat,
    winner: Option<Seat>,
    /// This list is always empty, because the planets follow from the seed.
    planets: Vec<SavedCircle>,
    craters: Vec<SavedCircle>,
    tanks: Vec<SavedTank>,
    shots: Vec<SavedShot>,
    seat_states: Vec<SeatState>,
    flight: FlightState,
    aims: u8,
}

/// What a later revision stores after a [`MatchSnapshot`].
#[derive(Serialize, Deserialize)]
struct LaterFields {
    is_sudden_death: bool,
    /// For each tank, whether it is shielded and whether it allows a skip.
    tanks: Vec<[bool; 2]>,
}

pub(super) fn encode<R: Ruleset>(game: &Whirligig<R>) -> Vec<u8> {
    let world = &game.world;
    let mut bytes = codec::encode(&MatchSnapshot {
        phase: world.phase,
        ticks_left: world.ticks_left,
        round: world.round,
        rounds: world.rounds,
        turns_left: world.turns_left,
        is_shop_always_open: world.is_shop_always_open,
        mover: world.mover,
        winner: world.winner,
        planets: Vec::new(),
        craters: world.sky.craters.iter().copied().map(SavedCircle).collect(),
        tanks: world.tanks.iter().cloned().map(SavedTank).collect(),
        shots: world.shots.iter().copied().map(SavedShot).collect(),
        seat_states: game.seat_states.clone(),
        flight: game.flight,
        aims: game.aims,
    });
    if R::INFO.revision > 1 {
        let tanks = world.tanks.iter().map(|tank| [tank.is_shielded, tank.allows_skip]).collect();
        bytes.extend(codec::encode(&LaterFields { is_sudden_death: world.is_sudden_death, tanks }));
    }
    bytes
}

/// Decodes a snapshot. `fresh` is a new match with the same setup.
pub(super) fn decode<R: Ruleset>(fresh: &Whirligig<R>, bytes: &[u8]) -> Result<Whirligig<R>, Malformed> {
    let (saved, later): (MatchSnapshot, _) = match R::INFO.revision {
        1 => (codec::decode(bytes)?, LaterFields { is_sudden_death: false, tanks: Vec::new() }),
        _ => codec::decode(bytes)?,
    };
    let craters = saved.craters.into_iter().map(|SavedCircle(crater)| crater).collect();
    let mut world = View {
        phase: saved.phase,
        ticks_left: saved.ticks_left,
        round: saved.round,
        rounds: saved.rounds,
        turns_left: saved.turns_left,
        is_shop_always_open: saved.is_shop_always_open,
        mover: saved.mover,
        winner: saved.winner,
        sky: Sky { planets: Vec::new(), craters },
        tanks: saved.tanks.into_iter().map(|SavedTank(tank)| tank).collect(),
        shots: saved.shots.into_iter().map(|SavedShot(shot)| shot).collect(),
        can_hurry: R::CAN_HURRY,
        is_sudden_death: later.is_sudden_death,
    };
    for (tank, flags) in world.tanks.iter_mut().zip(later.tanks) {
        [tank.is_shielded, tank.allows_skip] = flags;
    }
    let mut game =
        Whirligig { world, seat_states: saved.seat_states, flight: saved.flight, aims: saved.aims, ..*fresh };
    game.world.sky.planets = game.level().planets;
    is_valid(&game, fresh).then_some(game).ok_or(Malformed::Invalid)
}

/// Whether a decoded state is safe to play on. `fresh` is a new match with the same setup.
fn is_valid<R: Ruleset>(game: &Whirligig<R>, fresh: &Whirligig<R>) -> bool {
    let (View { sky, tanks, shots, mover, round, rounds, .. }, seats) =
        (&game.world, fresh.seat_states.len());
    let is_near = |pos: Vec2| pos.fits(2 * FIELD.x);
    let is_valid_fall = |seat_state: &SeatState| {
        [seat_state.height, seat_state.fallen, seat_state.speed].iter().all(|n| (-px(1)..px(300)).contains(n))
    };
    (tanks.len(), game.seat_states.len(), *rounds) == (seats, seats, fresh.world.rounds)
        && mover.index() < seats
        && u16::from(*round) + u16::from(game.world.phase == Phase::Shop) <= u16::from(*rounds)
        && game.flight.aim.check().is_ok()
        && game.seat_states.iter().all(is_valid_fall)
        && tanks.iter().all(|tank| {
            is_near(tank.pos) && usize::from(tank.planet) < sky.planets.len() && tank.aim.check().is_ok()
        })
        && sky.craters.iter().all(|crater| is_near(crater.pos) && (0..px(100)).contains(&crater.radius.0))
        && shots.len() <= MOST_SHOTS
        && shots.iter().all(|shot| is_near(shot.pos) && shot.vel.fits(px(30) * FINE))
}
