//! Generates a round's level from the seed: where the ships start, and how the large rocks lie.

use serde::{Deserialize, Serialize};

use super::{
    body::MovingBody,
    rock::{LevelSeed, RockState},
    tuning::{FIELD, RockTuning},
};
use crate::{
    games::five_point_five::{ARENA_SIZE, Formation, RockId, RockSize, constants::ARENA},
    math::{Angle, Vec2, px},
    rng::Rng,
};

const FORMATIONS: [Formation; 5] =
    [Formation::Belt, Formation::Clusters, Formation::Ring, Formation::Swarm, Formation::Scatter];
/// How many places are tried for a rock before the requirements are relaxed.
const TRIES: usize = 16;
/// The preferred least distance between rocks' centres. Nearer rocks look like one.
const MIN_ROCK_SPACING: i32 = px(85);
const CLUSTERS: i32 = 3;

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
        let spawns = spawn_points(seats.into(), &mut rng);
        let formation = FORMATIONS[rng.below(FORMATIONS.len() as u32) as usize];
        let count = (FIELD.large_rocks[usize::from(seats)] + rng.between(-1, 1)) * i32::from(multiplier);
        let mut placer = RockPlacer::new(count, rng);

        let mut rocks = Vec::new();
        for nth in 0..count {
            let is_clear = |body| spawns.iter().all(|spawn| spawn.is_clear_of(body));
            let body = placer.place(formation, nth, &rocks, is_clear);
            rocks.push(RockState::new(RockId::first_of_family(nth as u16), body, seed));
        }
        Self { formation, spawns, rocks }
    }
}

/// Spaces the ships evenly round the centre, facing outwards, and assigns the places to seats at random.
fn spawn_points(seats: i32, rng: &mut Rng) -> Vec<SpawnPoint> {
    let first = Angle::random(rng);
    let mut spawns: Vec<_> =
        (0..seats).map(|nth| SpawnPoint { bearing: first + Angle::turns(nth, seats) }).collect();
    rng.shuffle(&mut spawns);
    spawns
}

/// The way that a belt of rocks runs across the arena.
#[derive(Clone, Copy)]
enum BeltDirection {
    Horizontal,
    Vertical,
}

/// Places the large rocks. It holds the random choices that all rocks of a formation share.
struct RockPlacer {
    rng: Rng,
    count: i32,
    /// The least and greatest speed of a large rock.
    speeds: (i32, i32),
    /// The direction that the formation is turned to.
    bearing: Angle,
    /// Either 1 or -1. It picks the formation's side of the arena and its direction of travel.
    side: i32,
    belt: BeltDirection,
}

impl RockPlacer {
    fn new(count: i32, mut rng: Rng) -> Self {
        Self {
            count,
            speeds: RockTuning::of(RockSize::Large).speed,
            bearing: Angle::random(&mut rng),
            side: if rng.chance(50) { 1 } else { -1 },
            belt: if rng.chance(50) { BeltDirection::Vertical } else { BeltDirection::Horizontal },
            rng,
        }
    }

    /// Finds a place for the `nth` large rock that passes `is_clear`. It first looks for an uncrowded place
    /// in the formation, then for any place in the formation, and then anywhere.
    fn place(
        &mut self,
        formation: Formation,
        nth: i32,
        others: &[RockState],
        is_clear: impl Fn(MovingBody) -> bool,
    ) -> MovingBody {
        let is_crowded = |body: MovingBody| {
            others
                .iter()
                .any(|other| ARENA.offset(body.pos, other.body.pos).is_shorter_than(MIN_ROCK_SPACING))
        };
        let mut tries = 0;
        loop {
            let body = self.propose(if tries < 2 * TRIES { formation } else { Formation::Scatter }, nth);
            if is_clear(body) && (tries >= TRIES || !is_crowded(body)) {
                return body;
            }
            tries += 1;
        }
    }

    /// Draws a position and a velocity for the `nth` rock of a formation.
    fn propose(&mut self, formation: Formation, nth: i32) -> MovingBody {
        let (slow, fast) = self.speeds;
        let (from_centre, vel) = match formation {
            Formation::Belt => {
                let speed = self.rng.between(fast * 2 / 3, fast) * self.side;
                let (place, vel) = match self.belt {
                    BeltDirection::Vertical => {
                        (Vec2::new(px(520) * self.side, ARENA_SIZE.y / self.count * nth), Vec2::new(0, speed))
                    }
                    BeltDirection::Horizontal => {
                        (Vec2::new(ARENA_SIZE.x / self.count * nth, px(385) * self.side), Vec2::new(speed, 0))
                    }
                };
                (place + self.within(px(70)), vel)
            }
            Formation::Clusters => {
                let bearing = self.bearing + Angle::turns(nth % CLUSTERS, CLUSTERS);
                let centre = on_ellipse(bearing, px(620), px(390));
                (centre + self.within(px(135)), self.round_the_centre(bearing, slow) + self.within(slow / 4))
            }
            Formation::Ring => {
                let bearing = self.bearing + Angle::turns(nth, self.count);
                let place = on_ellipse(bearing, px(480), px(400)) + self.within(px(20));
                (place, self.round_the_centre(bearing, slow))
            }
            Formation::Swarm => {
                let centre = Vec2::new(px(580) * self.side, 0);
                (centre + self.within(px(240)), self.bearing.vector(fast * 5 / 4) + self.within(slow / 2))
            }
            Formation::Scatter => {
                let place = Vec2::new(self.rng.between(0, ARENA_SIZE.x), self.rng.between(0, ARENA_SIZE.y));
                (place, Angle::random(&mut self.rng).vector(self.rng.between(slow, fast)))
            }
        };
        MovingBody { pos: ARENA.wrap(ARENA.centre() + from_centre), vel }
    }

    /// The velocity of a rock that circles the centre of the arena.
    fn round_the_centre(&self, bearing: Angle, speed: i32) -> Vec2 {
        (bearing + Angle::QUARTER).vector(speed * self.side)
    }

    /// A random offset, spread evenly over a disc.
    fn within(&mut self, radius: i32) -> Vec2 {
        let distance = self.rng.between(0, radius).max(self.rng.between(0, radius));
        Angle::random(&mut self.rng).vector(distance)
    }
}

fn on_ellipse(bearing: Angle, half_width: i32, half_height: i32) -> Vec2 {
    Vec2::new(bearing.vector(half_width).x, bearing.vector(half_height).y)
}
