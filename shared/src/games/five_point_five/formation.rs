//! Lays out a round's large rocks, and its starting places. Released rules depend on every draw.

use super::{
    body::MovingBody,
    constants::{ARENA, ARENA_SIZE},
    view::Formation,
};
use crate::{
    Rng,
    math::{Angle, Vec2, px},
};

pub(super) const FORMATIONS: [Formation; 5] =
    [Formation::Belt, Formation::Clusters, Formation::Ring, Formation::Swarm, Formation::Scatter];
/// How many places are tried for a rock before the requirements are relaxed.
const TRIES: usize = 16;
/// The preferred least distance between rocks' centres. Nearer rocks look like one.
const MIN_ROCK_SPACING: i32 = px(85);
const CLUSTERS: i32 = 3;

/// The direction of each seat's starting place from the centre. The places are evenly spaced, and go to the seats
/// at random.
pub(super) fn start_bearings(seats: u8, rng: &mut Rng) -> Vec<Angle> {
    let (first, seats) = (Angle::random(rng), i32::from(seats));
    let mut bearings: Vec<_> = (0..seats).map(|nth| first + Angle::turns(nth, seats)).collect();
    rng.shuffle(&mut bearings);
    bearings
}

/// The way that a belt of rocks runs across the arena.
#[derive(Clone, Copy)]
enum BeltDirection {
    Horizontal,
    Vertical,
}

/// Places the large rocks. It holds the random choices that all rocks of a formation share.
pub(super) struct RockPlacer {
    rng: Rng,
    count: i32,
    /// The least and greatest speed of a large rock.
    speeds: (i32, i32),
    /// The direction that the formation is turned to.
    bearing: Angle,
    /// Either 1 or -1. It picks the formation's side of the arena and its direction of travel.
    side: i32,
    belt: BeltDirection,
    /// Where the rocks so far lie.
    placed: Vec<Vec2>,
}

impl RockPlacer {
    pub(super) fn new(count: i32, speeds: (i32, i32), mut rng: Rng) -> Self {
        Self {
            count,
            speeds,
            placed: Vec::new(),
            bearing: Angle::random(&mut rng),
            side: if rng.chance(50) { 1 } else { -1 },
            belt: if rng.chance(50) { BeltDirection::Vertical } else { BeltDirection::Horizontal },
            rng,
        }
    }

    /// Finds a place for the next large rock that passes `is_clear`. It first looks for an uncrowded place
    /// in the formation, then for any place in the formation, and then anywhere.
    pub(super) fn place(
        &mut self,
        formation: Formation,
        is_clear: impl Fn(MovingBody) -> bool,
    ) -> MovingBody {
        let nth = self.placed.len() as i32;
        let mut tries = 0;
        loop {
            let body = self.propose(if tries < 2 * TRIES { formation } else { Formation::Scatter }, nth);
            let crowds = |&other: &Vec2| ARENA.offset(body.pos, other).is_shorter_than(MIN_ROCK_SPACING);
            if is_clear(body) && (tries >= TRIES || !self.placed.iter().any(crowds)) {
                self.placed.push(body.pos);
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

pub(super) fn on_ellipse(bearing: Angle, half_width: i32, half_height: i32) -> Vec2 {
    Vec2::new(bearing.vector(half_width).x, bearing.vector(half_height).y)
}
