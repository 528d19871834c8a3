//! What everyone sees. These games have no secrets.

use serde::{Deserialize, Serialize};

use crate::{
    Seat,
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
    /// The ticks until the race starts.
    pub countdown: u32,
    /// The ticks since the race started.
    pub ticks: u32,
    /// How far the runners have come, in whole pixels.
    pub distance: u32,
    /// The speed at which the course moves towards the runners.
    #[serde(serialize_with = "per_second")]
    pub speed: Length,
    /// The things that are near the runners.
    pub things: Vec<Thing>,
    /// Each seat's runner, in seat order.
    pub runners: Vec<Runner>,
}

/// A rectangular object on the course.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Thing {
    /// A number that no other thing on this course has.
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
#[expect(missing_docs, reason = "the methods say what each kind does")]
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
    /// The water under a duck's course. It is never a [`Thing`], but a duck can crash into it.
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

    /// Whether ink breaks it. Runners pass through such things.
    pub fn breaks(self) -> bool {
        matches!(self, Self::Fish | Self::Jar | Self::Crab)
    }
}

// Released rules depend on these methods, so their results must not change.
impl Thing {
    /// Makes a thing from its top left corner and its size, in whole pixels.
    pub(super) fn new(kind: Kind, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Self { id: 0, kind, pos: Vec2::new(px(x), px(y)), size: Vec2::new(px(width), px(height)) }
    }

    /// Its bottom right corner.
    pub(super) fn end(&self) -> Vec2 {
        self.pos + self.size
    }

    /// Whether any part of it is horizontally within `reach` of `x`.
    pub(super) fn is_beside(&self, x: i32, reach: i32) -> bool {
        self.pos.x < x + reach && self.end().x > x - reach
    }

    /// Whether any part of it lies between two levels.
    pub(super) fn is_between(&self, top: i32, bottom: i32) -> bool {
        self.pos.y < bottom && self.end().y > top
    }
}

/// Everything that decides where a runner goes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// How far below the ceiling a squid's feet are, or a duck's middle.
    #[serde(serialize_with = "plain")]
    pub y: Length,
    /// Its speed downwards.
    #[serde(serialize_with = "per_second")]
    pub fall: Length,
    /// A squid's ink, up to [`FULL_INK`](super::FULL_INK).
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
    /// Its position and motion.
    pub body: Body,
    /// Whether its button is held.
    pub is_holding: bool,
    /// The crashes that it can still take. It is out at 0.
    pub hearts: u8,
    /// The ticks for which it still passes through things after a crash.
    pub dazed: u8,
    /// Its points.
    pub score: u32,
    /// How many wares it has broken, or how many gaps it has passed.
    pub feats: u32,
    /// How long it has run.
    pub ticks: u32,
    /// How far below the ceiling each drop of its ink is, in whole pixels. Drops stay directly below the
    /// runner.
    pub drops: Vec<u16>,
    /// The ids of the nearby things that it has broken. A thing that one runner breaks is still there for the
    /// others.
    pub broken: Vec<u32>,
}

impl Runner {
    /// Whether its run has ended.
    pub fn is_out(&self) -> bool {
        self.hearts == 0
    }
}
