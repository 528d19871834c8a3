//! Squid Run: jump and jet through a fish market, and break its wares with ink.

use crate::{
    Rng, Seed,
    game::{Contest, GameInfo},
    games::runner::{
        Body, Event, FLOOR, FULL_INK, Kind, Runner, SQUID_RUN, Thing,
        engine::{Course, CourseGenerator, RiseButton, RunnerMode, ramp},
    },
    math::{Length, px, px_per_s},
};

pub(crate) const HALF_WIDTH: i32 = px(20);
pub(crate) const HEIGHT: i32 = px(68);
/// A squid climbs onto a ledge that it misses by no more than this.
const STEP_UP: i32 = px(16);
/// The speed that a squid gains in each tick of falling.
const GRAVITY: i32 = px_per_s(32);
/// The upward speed that a squid gains in each tick of jetting.
const JET: i32 = px_per_s(34);
const JUMP: i32 = px_per_s(520);
const FASTEST_RISE: i32 = px_per_s(420);
const FASTEST_FALL: i32 = px_per_s(820);
/// The ink that the jet uses in each tick.
const INK_SPENT: u8 = 2;
const INK_REGAINED_ON_FOOT: u8 = 5;
const INK_REGAINED_FALLING: u8 = 1;

const TICKS_BETWEEN_DROPS: u32 = 4;
pub(crate) const DROP_PX_PER_TICK: u16 = 16;
pub(crate) const DROP_REACH: i32 = px(16);
pub(crate) const PX_PER_POINT: u32 = 20;
const POINTS_PER_WARE: u32 = 25;

/// The level of the floor. Courses are laid out in whole pixels.
pub(crate) const GROUND: i32 = FLOOR.0 / px(1);
/// The width and height of a crate or a bin.
pub(crate) const BLOCK: [i32; 2] = [100, 80];
/// The width and height of a ware, which is a thing that ink breaks.
pub(crate) const WARE: [i32; 2] = [50, 40];
/// Stacks get taller and gaps get narrower until this stretch.
const HARDEST_STRETCH: u32 = 50;

#[derive(Clone)]
pub(crate) struct Squid;

impl CourseGenerator for Squid {
    const SPEEDS: [i32; 2] = [px_per_s(300), px_per_s(520)];
    const STRETCH_LENGTH: i32 = px(900);

    /// Each stretch ends in open floor, where a squid regains its ink.
    fn generate_stretch(_: Seed, nth: u32, rng: &mut Rng) -> Vec<Thing> {
        let mut stretch = StretchBuilder { things: Vec::new(), rng };
        let tallest = ramp([1, 4], nth + 10, HARDEST_STRETCH);
        let gap = ramp([300, 190], nth, HARDEST_STRETCH);
        match stretch.rng.below(nth.clamp(1, 5)) {
            _ if nth == 0 => (0..3).for_each(|ware| stretch.ware(620 + 70 * ware, GROUND)),
            0 => {
                let mut height = 0;
                for column in 0..stretch.rng.between(2, 4) {
                    height = (height + stretch.rng.between(0, 1)).clamp(1, tallest);
                    stretch.stack(100 + column * BLOCK[0], height);
                }
                let ceiling = stretch.rng.between(110, 150);
                stretch.hang(560, ceiling);
            }
            1 => {
                let (low, high) = (stretch.rng.between(110, 170), stretch.rng.between(130, 230));
                stretch.hang(140, GROUND - low);
                stretch.hang(400, high);
                (0..4).for_each(|ware| stretch.ware(380 + 70 * ware, GROUND));
            }
            2 => {
                let height = stretch.rng.between(1, tallest.min(3));
                (0..2).for_each(|column| stretch.stack(200 + column * BLOCK[0], height));
                stretch.hang(230, GROUND - height * BLOCK[1] - gap);
            }
            3 => {
                let height = stretch.rng.between(1, tallest);
                stretch.stack(60, height);
                stretch.hang(520, GROUND - gap + 30);
                (0..2).for_each(|ware| stretch.ware(220 + 70 * ware, GROUND));
            }
            _ => {
                let heights = [1, 2].map(|least| stretch.rng.between(least.min(tallest), tallest));
                stretch.stack(60, heights[0]);
                stretch.stack(480, heights[1]);
                stretch.hang(250, GROUND - heights[0].max(heights[1]) * BLOCK[1] - gap + 40);
                stretch.ware(300, GROUND);
            }
        }
        stretch.things
    }
}

impl RunnerMode for Squid {
    const INFO: GameInfo = GameInfo::real_time(
        SQUID_RUN,
        "Squid Run",
        "Flee a fish market on a jet of ink, and break what you can on the way.",
        &["rise"],
    )
    .with_seats(1, 5)
    .with_contest(Contest::Score);
    const HEARTS: u8 = 3;
    const START: Body = Body {
        y: FLOOR,
        fall: Length(0),
        ink: FULL_INK,
        is_resting: true,
        is_jetting: false,
        was_held: false,
    };
    const FEATS_STAT: &'static str = "wares";

    fn fly(body: &mut Body, button: RiseButton, things: &[Thing], x: i32) -> Option<Kind> {
        let is_held = button == RiseButton::Held;
        body.is_jetting = is_held && body.ink >= INK_SPENT;
        body.ink = match body.is_resting {
            _ if body.is_jetting => body.ink - INK_SPENT,
            true => body.ink + INK_REGAINED_ON_FOOT,
            false => body.ink + if is_held { 0 } else { INK_REGAINED_FALLING },
        }
        .min(FULL_INK);
        let fall = match body.fall.0 {
            _ if is_held && body.is_resting && !body.was_held => -JUMP,
            fall if body.is_jetting && fall >= -FASTEST_RISE => (fall - JET).max(-FASTEST_RISE),
            fall => (fall + GRAVITY).min(FASTEST_FALL),
        };
        let beside = || things.iter().filter(|thing| thing.is_beside(x, HALF_WIDTH));
        let ledges = beside().filter(|thing| thing.kind.stacks()).map(|thing| thing.pos.y);
        let ground = ledges.filter(|&top| body.y.0 <= top + STEP_UP).min().unwrap_or(FLOOR.0);
        let y = (body.y.0 + fall).clamp(HEIGHT, ground);
        body.is_resting = y == ground && fall >= 0;
        body.fall = Length(if body.is_resting || y == HEIGHT { 0 } else { fall });
        (body.y, body.was_held) = (Length(y), is_held);
        let is_solid = |kind: Kind| kind.stacks() || kind.hangs();
        beside()
            .find(|thing| is_solid(thing.kind) && thing.after(x).is_between(y - HEIGHT, y))
            .map(|thing| thing.kind)
    }

    fn reward(runner: &mut Runner, course: &Course<Self>, events: &mut Vec<Event>) {
        let Runner { seat, drops, broken, feats, .. } = runner;
        broken.retain(|&id| course.things().iter().any(|thing| thing.id == id));
        drops.retain_mut(|drop| {
            *drop += DROP_PX_PER_TICK;
            let y = px((*drop).into());
            let is_hit = |thing: &&Thing| {
                thing.is_beside(0, DROP_REACH) && thing.is_between(y, y) && !broken.contains(&thing.id)
            };
            let hit = course.things().iter().find(is_hit);
            if let Some(ware) = hit.filter(|thing| thing.kind.breaks()) {
                broken.push(ware.id);
                *feats += 1;
                events.push(Event::Broke { seat: *seat, thing: ware.id, points: POINTS_PER_WARE });
            }
            hit.is_none() && y < FLOOR.0
        });
        emit_drop(runner, course.ticks());
        runner.score =
            course.distance() / PX_PER_POINT + runner.feats.saturating_mul(POINTS_PER_WARE).min(1 << 29);
    }

    fn is_too_low(body: &Body, things: &[Thing], x: i32) -> bool {
        let ahead = things.iter().filter(|thing| thing.is_beside(x + px(130), px(150)));
        ahead
            .filter(|thing| !thing.kind.hangs() && !thing.kind.is_pickup())
            .any(|thing| thing.pos.y < body.y.0 + body.fall.0 * 6)
    }
}

/// Lets a drop of ink fall from a jetting squid, if one is due.
pub(crate) fn emit_drop(runner: &mut Runner, ticks: u32) {
    if runner.body.is_jetting && ticks.is_multiple_of(TICKS_BETWEEN_DROPS) {
        runner.drops.push((runner.body.y.0 / px(1)) as u16);
    }
}

/// Collects the things of one stretch of the market.
struct StretchBuilder<'a> {
    things: Vec<Thing>,
    rng: &'a mut Rng,
}

impl StretchBuilder<'_> {
    /// Adds a stack of crates and bins, sometimes with a ware on top.
    fn stack(&mut self, x: i32, height: i32) {
        for level in 1..=height {
            let kind = self.rng.pick(&[Kind::Crate, Kind::Crate, Kind::Bin]);
            self.things.push(Thing::new(kind, [x, GROUND - level * BLOCK[1]], BLOCK));
        }
        if self.rng.chance(60) {
            self.ware(x + (BLOCK[0] - WARE[0]) / 2, GROUND - height * BLOCK[1]);
        }
    }

    /// Adds a ware that stands at the level `base`.
    fn ware(&mut self, x: i32, base: i32) {
        let kind = self.rng.pick(&[Kind::Fish, Kind::Jar, Kind::Crab]);
        self.things.push(Thing::new(kind, [x, base - WARE[1]], WARE));
    }

    /// Adds a hanging thing whose lower edge is at the level `bottom`.
    fn hang(&mut self, x: i32, bottom: i32) {
        let (kind, size) =
            self.rng.pick(&[(Kind::Fan, [130, 30]), (Kind::Lamp, [70, 50]), (Kind::Duct, [196, 76])]);
        self.things.push(Thing::new(kind, [x, bottom - size[1]], size));
    }
}
