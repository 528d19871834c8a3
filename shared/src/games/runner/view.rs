//! What everyone sees. These games have no secrets.

use serde::{Deserialize, Serialize};

use super::zone::{Zone, ZoneStart};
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
    /// Whether the race waits for its only runner to press the button.
    pub is_waiting: bool,
    /// The zones that are near the runners, in order. Revision 1 has none.
    pub zones: Vec<ZoneStart>,
}

impl View {
    /// The zone that the runners are in.
    pub fn zone(&self) -> Option<Zone> {
        self.zones.iter().rfind(|start| start.x.0 <= 0).map(|start| start.zone)
    }
}

/// A moving thing goes up and down once while the course moves this far.
const SWAY_LENGTH: i32 = px(760);
/// The ids that are set aside for each stretch of a course. No stretch has this many things.
pub(super) const IDS_PER_STRETCH: u32 = 32;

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
    /// How far it moves up and down from its middle place.
    #[serde(serialize_with = "plain")]
    pub sway: Length,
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
    Ice,
    Freezer,
    Barrel,
    Icicles,
    Tuna,
    Net,
    Gull,
    Pearl,
    InkPot,
    Heart,
    Bubble,
    /// A gust that lifts a duck.
    Updraught,
    /// A gust that presses a duck down.
    Downdraught,
}

impl Kind {
    /// Whether it can be walked on.
    pub fn stacks(self) -> bool {
        matches!(self, Self::Crate | Self::Bin | Self::Ice | Self::Freezer | Self::Barrel)
    }

    /// Whether it knocks a squid down.
    pub fn hangs(self) -> bool {
        matches!(
            self,
            Self::Fan | Self::Lamp | Self::Duct | Self::Icicles | Self::Tuna | Self::Net | Self::Gull
        )
    }

    /// Whether it is a ware, which ink breaks in every revision. Runners pass through such things.
    pub fn breaks(self) -> bool {
        matches!(self, Self::Fish | Self::Jar | Self::Crab)
    }

    /// Whether a squid collects it by touching it.
    pub fn is_pickup(self) -> bool {
        matches!(self, Self::Pearl | Self::InkPot | Self::Heart | Self::Bubble)
    }
}

// Released rules depend on these methods, so their results must not change.
impl Thing {
    /// Makes a thing from its top left corner and its size, in whole pixels.
    pub(super) fn new(kind: Kind, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        let (pos, size) = (Vec2::new(px(x), px(y)), Vec2::new(px(width), px(height)));
        Self { id: 0, kind, pos, size, sway: Length(0) }
    }

    pub(super) fn swaying(self, reach: i32) -> Self {
        Self { sway: Length(reach), ..self }
    }

    /// The thing as it will be once the runners have come `distance` further.
    pub(super) fn after(self, distance: i32) -> Self {
        let x = self.pos.x - distance;
        Self { pos: Vec2::new(x, self.pos.y - self.swing_at(self.pos.x) + self.swing_at(x)), ..self }
    }

    /// How far below its middle place it is, when it is `x` ahead of the runners.
    pub(super) fn swing_at(&self, x: i32) -> i32 {
        if self.sway.0 == 0 {
            return 0;
        }
        // The things of one stretch move together, and each stretch arrives in another part of its swing.
        let phase = (self.id / IDS_PER_STRETCH % 7) as i32 * 3 * (SWAY_LENGTH / 7);
        let (along, half) = (i64::from((x + phase).rem_euclid(SWAY_LENGTH)), i64::from(SWAY_LENGTH / 2));
        let depth = i64::from(self.sway.0) * 4 * (along % half) / half * (half - along % half) / half;
        (if along < half { depth } else { -depth }) as i32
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
    /// The ticks for which it still passes through things, after a crash or in a bubble.
    pub dazed: u8,
    /// Its points.
    pub score: u32,
    /// How many things it has broken, or how many gaps it has passed.
    pub feats: u32,
    /// How long it has run.
    pub ticks: u32,
    /// How far below the ceiling each drop of its ink is, in whole pixels. Drops stay directly below the
    /// runner.
    pub drops: Vec<u16>,
    /// The ids of the nearby things that it has broken or collected. They are still there for the others.
    pub broken: Vec<u32>,
}

impl Runner {
    /// Whether its run has ended.
    pub fn is_out(&self) -> bool {
        self.hearts == 0
    }

    /// Whether a thing is still there for this runner.
    pub fn has_left_whole(&self, thing: &Thing) -> bool {
        !self.broken.contains(&thing.id)
    }
}
