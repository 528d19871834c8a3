//! One rock, and how it splits. All that never changes about a rock follows from the seed and its id.

use serde::{Deserialize, Serialize};

use super::{
    gear::random_power_up,
    tuning::{RockTuning, field},
};
use crate::{
    Rng, Seat, Seed,
    games::five_point_five::{
        PowerUp, RockId, RockKind, RockSize, body::MovingBody, constants::ARENA, rock_id::CHILDREN,
    },
    math::Angle,
};

/// The first family of every round is the rich rock.
pub(super) const RICH_FAMILY: u16 = 0;

/// The source of a round's random streams. Each rock has its own, so the order in which rocks break does not
/// matter.
#[derive(Debug, Clone, Copy)]
pub(super) struct LevelSeed {
    pub(super) seed: Seed,
    pub(super) round: u8,
}

/// What a random stream decides.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Layout,
    RockTraits,
    RockVelocity,
    RichDrops,
    DuelPickups,
    Perks,
}

impl LevelSeed {
    pub(super) fn stream(self, stream: Stream, number: u32) -> Rng {
        Rng::new(self.seed, &[self.round.into(), stream as u64, number.into()])
    }
}

/// The part of a rock that changes, which is all that a snapshot holds of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RockState {
    pub(super) id: RockId,
    pub(super) body: MovingBody,
    pub(super) hits_taken: u8,
    pub(super) fuse: Option<Fuse>,
}

/// An explosive rock's countdown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fuse {
    pub(super) ticks_left: u16,
    /// The seat that began the chain.
    pub(super) lit_by: Option<Seat>,
}

/// A rock in the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rock {
    pub(super) state: RockState,
    pub(super) kind: RockKind,
    pub(super) radius: i32,
    pub(super) spin: Angle,
    /// The seed of the rock's outline.
    pub(super) shape: u32,
    /// The power-up that the rock releases when it breaks.
    pub(super) drop: Option<PowerUp>,
    /// The direction in which the rock's first child and its power-up fly.
    pub(super) split_direction: Angle,
}

impl Rock {
    pub(super) fn new(id: RockId, body: MovingBody, seed: LevelSeed) -> Self {
        Self::with_state(RockState { id, body, hits_taken: 0, fuse: None }, seed)
    }

    pub(super) fn with_state(state: RockState, seed: LevelSeed) -> Self {
        let tuning = RockTuning::of(state.id.size());
        let mut rng = seed.stream(Stream::RockTraits, state.id.0.into());
        let (top_spin, power_up) = (tuning.top_spin.signed(), random_power_up(&mut rng));
        Self {
            state,
            kind: kind_of(state.id, &mut rng),
            radius: rng.between(tuning.radius.0, tuning.radius.1),
            spin: Angle(rng.between(-top_spin, top_spin) as u16),
            shape: rng.bits() as u32,
            drop: rng.chance(tuning.drop_percent).then_some(power_up),
            split_direction: Angle::random(&mut rng),
        }
    }

    pub(super) fn hits(&self) -> u8 {
        RockTuning::hits(self.kind, self.state.id.size())
    }

    pub(super) fn hits_left(&self) -> u8 {
        self.hits().saturating_sub(self.state.hits_taken)
    }

    /// The rocks that this one leaves when `by` breaks it. They fly apart at roughly even angles, and those of a
    /// large explosive rock are already lit.
    pub(super) fn children(self, by: Option<Seat>, seed: LevelSeed) -> impl Iterator<Item = Self> {
        let RockState { id, body, .. } = self.state;
        let is_explosive = self.kind == RockKind::Explosive;
        let leaves_nothing = self.kind == RockKind::Rich || is_explosive && id.size() != RockSize::Large;
        id.children().filter(move |_| !leaves_nothing).zip(0..).map(move |(id, nth)| {
            let mut rng = seed.stream(Stream::RockVelocity, id.0.into());
            let (slowest, fastest) = RockTuning::of(id.size()).speed;
            let way = self.split_direction
                + Angle::turns(nth, CHILDREN.into())
                + Angle::degrees(rng.between(-35, 35));
            let speed = if is_explosive { field::TOP_SPEED } else { rng.between(slowest, fastest) };
            let vel = (body.vel.scaled(1, 2) + way.vector(speed)).capped(field::TOP_SPEED);
            let body = MovingBody { pos: ARENA.wrap(body.pos + way.vector(self.radius / 2)), vel };
            let fuse = Fuse { ticks_left: field::PIECE_FUSE * (nth as u16 + 1), lit_by: by };
            Self::with_state(RockState { id, body, hits_taken: 0, fuse: is_explosive.then_some(fuse) }, seed)
        })
    }
}

/// Kinds go round the families in turn, so that even the smallest field has every kind.
fn kind_of(id: RockId, rng: &mut Rng) -> RockKind {
    let is_explosive_piece = rng.chance(field::EXPLOSIVE_PIECES);
    match (id.family() % 6, id.size()) {
        _ if id.family() == RICH_FAMILY => RockKind::Rich,
        (_, RockSize::Small) => RockKind::Plain,
        (1, _) => RockKind::Explosive,
        (3 | 5, _) => RockKind::Armoured,
        (_, RockSize::Medium) if is_explosive_piece => RockKind::Explosive,
        _ => RockKind::Plain,
    }
}
