//! Generates a round's level from the seed: where the ships start, and how the large rocks lie.

use serde::{Deserialize, Serialize};

use super::{
    rock::{LevelSeed, RockState},
    tuning::{FIELD, RockTuning},
};
use crate::{
    games::five_point_five::{
        Formation, RockId, RockSize,
        body::MovingBody,
        constants::ARENA,
        formation::{FORMATIONS, RockPlacer, start_bearings},
    },
    math::{Angle, Vec2},
};

/// The starting state of a round.
pub(super) struct Level {
    pub(super) formation: Formation,
    /// Where each seat's ship starts.
    pub(super) spawns: Vec<SpawnPoint>,
    pub(super) rocks: Vec<RockState>,
}

/// Where a ship starts, and where it comes back after a wreck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SpawnPoint {
    /// The direction of the point from the centre of the arena, which is also the way that the ship faces.
    pub(super) bearing: Angle,
}

impl SpawnPoint {
    pub(super) fn body(self) -> MovingBody {
        MovingBody { pos: ARENA.centre() + self.bearing.vector(FIELD.spawn_distance), vel: Vec2::ZERO }
    }

    /// Whether a large rock stays well away from this point in the first seconds of the round.
    fn is_clear_of(self, rock: MovingBody) -> bool {
        let reach = RockTuning::of(RockSize::Large).radius.1 + FIELD.spawn_clearance;
        rock.meets_within(FIELD.spawn_clear_for, self.body(), reach).is_none()
    }
}

impl Level {
    pub(super) fn new(seed: LevelSeed, seats: u8, multiplier: u8) -> Self {
        let mut rng = seed.layout();
        let spawns: Vec<_> =
            start_bearings(seats, &mut rng).into_iter().map(|bearing| SpawnPoint { bearing }).collect();
        let formation = FORMATIONS[rng.below(FORMATIONS.len() as u32) as usize];
        let count = (FIELD.large_rocks[usize::from(seats)] + rng.between(-1, 1)) * i32::from(multiplier);
        let mut placer = RockPlacer::new(count, RockTuning::of(RockSize::Large).speed, rng);

        let mut rocks = Vec::new();
        for nth in 0..count {
            let is_clear = |body| spawns.iter().all(|spawn| spawn.is_clear_of(body));
            let body = placer.place(formation, is_clear);
            rocks.push(RockState::new(RockId::first_of_family(nth as u16), body, seed));
        }
        Self { formation, spawns, rocks }
    }
}
