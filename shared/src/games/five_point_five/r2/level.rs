//! Generates a round's level from the seed: the hazards, where the ships start, and how the large rocks lie.

use super::{
    arena,
    rock::{LevelSeed, RICH_FAMILY, Rock, Stream},
    settings::MatchRules,
    ship::spawn_point,
    tuning::{RockTuning, field},
};
use crate::{
    games::five_point_five::{
        Formation, Hazard, RockId, RockSize,
        body::MovingBody,
        constants::ARENA,
        formation::{FORMATIONS, RockPlacer, start_bearings},
    },
    math::Angle,
};

/// The starting state of a round.
pub(super) struct Level {
    pub(super) formation: Formation,
    pub(super) hazards: Vec<Hazard>,
    /// The direction of each seat's starting place from the centre.
    pub(super) bearings: Vec<Angle>,
    pub(super) rocks: Vec<Rock>,
}

impl Level {
    pub(super) fn new(rules: &MatchRules, seed: LevelSeed) -> Self {
        let mut rng = seed.stream(Stream::Layout, 0);
        let hazards = arena::hazards(rules.arena_of(seed.round), &mut rng);
        let bearings = start_bearings(rules.seats, &mut rng);
        let formation = rng.pick(&FORMATIONS);
        let usual_count = field::LARGE_ROCKS[usize::from(rules.seats)] + rng.between(-1, 1);
        let count = usual_count * i32::from(rules.rock_multiplier);

        let RockTuning { radius: (_, widest), speed, .. } = RockTuning::of(RockSize::Large);
        let is_clear = |rock: MovingBody, distance: i32| {
            let spares = |&bearing: &Angle| {
                let ship = MovingBody::still(spawn_point(bearing));
                !ARENA.offset(rock.pos, ship.pos).is_shorter_than(distance)
                    && rock
                        .meets_within(field::SPAWN_CLEAR_FOR, ship, widest + field::SPAWN_CLEARANCE)
                        .is_none()
            };
            let overlaps = |hazard: &Hazard| {
                arena::is_obstacle(hazard)
                    && (hazard.pos - rock.pos).is_shorter_than(hazard.radius.0 + widest)
            };
            bearings.iter().all(spares) && !hazards.iter().any(overlaps)
        };
        let mut placer = RockPlacer::new(count, speed, rng);
        let rock = |family: u16| {
            let distance = if family == RICH_FAMILY { field::RICH_DISTANCE } else { 0 };
            let body = placer.place(formation, |body| is_clear(body, distance));
            Rock::new(RockId::first_of_family(family), body, seed)
        };
        let rocks = (0..count as u16).map(rock).collect();
        Self { formation, hazards, bearings, rocks }
    }
}
