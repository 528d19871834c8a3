//! A race as everyone sees it.

use serde::{Deserialize, Serialize};

use super::{FLOOR, FULL_INK, Sport};
use crate::{
    Seat,
    game::GameEvent,
    math::{
        Length, Vec2,
        float::{per_second, plain},
        px,
    },
};

/// A race at one tick.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct View {
    /// Ticks until the start.
    pub countdown: u32,
    /// Ticks since the start.
    pub ticks: u32,
    /// Whole pixels since the start.
    pub distance: u32,
    /// Of the course, towards the runners.
    #[serde(serialize_with = "per_second")]
    pub speed: Length,
    /// What is near.
    pub things: Vec<Thing>,
    /// In seat order.
    pub runners: Vec<Runner>,
}

/// A box on the course.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Thing {
    /// Unique in its course.
    pub id: u32,
    /// What it is.
    pub kind: Kind,
    /// Its top left corner: how far ahead of the runners, and how far below the ceiling.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its width and height.
    #[serde(serialize_with = "plain")]
    pub size: Vec2,
}

/// What a thing is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the methods sort them")]
pub enum Kind {
    Crate,
    Bin,
    Fan,
    Lamp,
    Duct,
    Fish,
    Jar,
    Crab,
    Post,
    /// Never a thing, but a duck can crash into it.
    Water,
}

impl Kind {
    /// Whether it can be walked on.
    pub fn stacks(self) -> bool {
        matches!(self, Self::Crate | Self::Bin)
    }

    /// Whether it knocks a squid down.
    pub fn hangs(self) -> bool {
        matches!(self, Self::Fan | Self::Lamp | Self::Duct)
    }

    /// Whether ink breaks it. It is in nobody's way.
    pub fn breaks(self) -> bool {
        matches!(self, Self::Fish | Self::Jar | Self::Crab)
    }
}

impl Thing {
    /// In pixels.
    pub(super) fn new(kind: Kind, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Self { id: 0, kind, pos: Vec2::new(px(x), px(y)), size: Vec2::new(px(width), px(height)) }
    }

    pub(super) fn end(&self) -> Vec2 {
        self.pos + self.size
    }

    /// Whether any of it is within `reach` of `x`, sideways.
    pub(super) fn is_beside(&self, x: i32, reach: i32) -> bool {
        self.pos.x < x + reach && self.end().x > x - reach
    }

    pub(super) fn is_between(&self, top: i32, bottom: i32) -> bool {
        self.pos.y < bottom && self.end().y > top
    }
}

/// All that decides where a runner goes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// How far below the ceiling a squid's feet are, or a duck's middle.
    #[serde(serialize_with = "plain")]
    pub y: Length,
    /// Its speed downwards.
    #[serde(serialize_with = "per_second")]
    pub fall: Length,
    /// Up to [`FULL_INK`].
    pub ink: u8,
    /// Whether a squid stands on something, or a duck has yet to flap.
    pub is_resting: bool,
    /// Whether a squid is spending ink.
    pub is_jetting: bool,
    /// Whether the button was held in the last tick.
    pub was_held: bool,
}

/// One seat's run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Runner {
    /// Its seat.
    pub seat: Seat,
    /// Where it is.
    pub body: Body,
    /// Whether its button is held.
    pub is_holding: bool,
    /// It is out with none.
    pub hearts: u8,
    /// Ticks for which it still passes through things.
    pub dazed: u8,
    /// Its points.
    pub score: u32,
    /// Wares broken, or gaps passed.
    pub feats: u32,
    /// How long it has run.
    pub ticks: u32,
    /// How far below the ceiling each drop of its ink is, in whole pixels. They fall straight below it.
    pub drops: Vec<u16>,
    /// The things nearby that it has broken. Each runner has its own to break.
    pub broken: Vec<u32>,
}

impl Runner {
    pub(super) fn new<S: Sport>(seat: Seat) -> Self {
        let (drops, broken) = Default::default();
        let (body, hearts) = (S::START, S::HEARTS);
        Self { seat, body, is_holding: false, hearts, dazed: 0, score: 0, feats: 0, ticks: 0, drops, broken }
    }

    /// Whether its run has ended.
    pub fn is_out(&self) -> bool {
        self.hearts == 0
    }

    pub(super) fn is_valid<S: Sport>(&self) -> bool {
        Vec2::new(self.body.y.0, self.body.fall.0).fits(2 * FLOOR.0)
            && self.body.ink <= FULL_INK
            && self.hearts <= S::HEARTS
            && self.score.max(self.feats) < 1 << 30
            && self.drops.len() + self.broken.len() <= 64
            && self.drops.iter().all(|&drop| px(drop.into()) <= FLOOR.0)
    }
}

/// Something that happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `Runner` and `Thing`")]
pub enum Event {
    /// A jump or a flap.
    Rose { seat: Seat },
    /// Ink has broken a thing.
    Broke { seat: Seat, thing: u32, points: u32 },
    /// A duck is through a gap.
    Passed { seat: Seat, score: u32 },
    /// It cost a heart.
    Crashed { seat: Seat, into: Kind, hearts: u8 },
}

impl GameEvent for Event {
    fn key(&self) -> u64 {
        let (kind, seat, which) = match *self {
            Self::Rose { seat } => (0, seat, 0),
            Self::Broke { seat, thing, .. } => (1, seat, thing),
            Self::Passed { seat, score } => (2, seat, score),
            Self::Crashed { seat, .. } => (3, seat, 0),
        };
        kind << 40 | u64::from(seat.0) << 32 | u64::from(which)
    }

    fn needs_confirming(&self) -> bool {
        matches!(self, Self::Crashed { .. })
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
