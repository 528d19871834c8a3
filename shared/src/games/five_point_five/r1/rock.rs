//! One rock, and how it splits. Everything about a rock except its position follows from the seed and its id.

use super::tuning::{FIELD, POWER_UPS, RockTuning};
use crate::{
    Rng, Seed,
    games::five_point_five::{PowerUp, RockId, body::MovingBody, constants::ARENA, rock_id::CHILDREN},
    math::Angle,
};

/// The source of a round's random streams. Each rock has its own, so the order in which rocks break does not
/// matter.
#[derive(Debug, Clone, Copy)]
pub(super) struct LevelSeed {
    pub(super) seed: Seed,
    pub(super) round: u8,
}

impl LevelSeed {
    /// The stream that places the ships and the large rocks.
    pub(super) fn layout(self) -> Rng {
        Rng::new(self.seed, &[self.round.into(), 0])
    }

    /// The stream that decides a rock's radius, spin, outline and power-up.
    fn rock_traits(self, rock: RockId) -> Rng {
        Rng::new(self.seed, &[self.round.into(), 1, rock.0.into()])
    }

    /// The stream that decides a child rock's velocity.
    fn rock_velocity(self, rock: RockId) -> Rng {
        Rng::new(self.seed, &[self.round.into(), 2, rock.0.into()])
    }
}

/// A rock in the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct RockState {
    pub(super) id: RockId,
    pub(super) body: MovingBody,
    pub(super) radius: i32,
    pub(super) angle: Angle,
    pub(super) spin: Angle,
    /// The seed of the rock's outline.
    pub(super) shape: u32,
    /// The power-up that the rock releases when it breaks.
    pub(super) drop: Option<PowerUp>,
    /// The direction in which the rock's first child and its power-up fly.
    pub(super) split_direction: Angle,
}

impl RockState {
    pub(super) fn new(id: RockId, body: MovingBody, seed: LevelSeed) -> Self {
        let kind = RockTuning::of(id.size());
        let mut rng = seed.rock_traits(id);
        let top_spin = kind.top_spin.signed();
        let power_up = POWER_UPS[rng.below(POWER_UPS.len() as u32) as usize];
        Self {
            id,
            body,
            radius: rng.between(kind.radius.0, kind.radius.1),
            angle: Angle::ZERO,
            spin: Angle(rng.between(-top_spin, top_spin) as u16),
            shape: rng.bits() as u32,
            drop: rng.chance(kind.drop_percent).then_some(power_up),
            split_direction: Angle::random(&mut rng),
        }
    }

    pub(super) fn drift(&mut self, ticks: u16) {
        self.body.drift(ticks);
        self.angle = self.angle + self.spin.times(ticks.into());
    }

    /// The rocks that this one would split into now. They fly apart at roughly even angles.
    pub(super) fn children(self, seed: LevelSeed) -> impl Iterator<Item = Self> {
        self.id.children().zip(0..).map(move |(id, nth)| {
            let mut rng = seed.rock_velocity(id);
            let (slowest, fastest) = RockTuning::of(id.size()).speed;
            let way = self.split_direction
                + Angle::turns(nth, CHILDREN.into())
                + Angle::degrees(rng.between(-35, 35));
            let vel = self.body.vel.scaled(1, 2) + way.vector(rng.between(slowest, fastest));
            let pos = ARENA.wrap(self.body.pos + way.vector(self.radius / 2));
            Self::new(id, MovingBody { pos, vel: vel.capped(FIELD.top_speed) }, seed)
        })
    }
}
