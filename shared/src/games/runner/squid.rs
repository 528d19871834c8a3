//! Squid Run: jump and jet through a fish market, and break its wares with ink.

use super::{
    Body, Event, FLOOR, FULL_INK, Kind, Runner, SQUID_RUN, Sport, Thing,
    course::{Course, ramp},
};
use crate::{
    game::{Contest, GameInfo, SyncMode},
    math::{Length, px, px_per_s},
    rng::Rng,
};

const HALF_WIDTH: i32 = px(20);
const HEIGHT: i32 = px(68);
/// A ledge that is missed by no more than this is climbed.
const STEP_UP: i32 = px(16);
/// Changes of speed in a tick.
const GRAVITY: i32 = px_per_s(32);
const JET: i32 = px_per_s(34);
const JUMP: i32 = px_per_s(520);
const FASTEST_RISE: i32 = px_per_s(420);
const FASTEST_FALL: i32 = px_per_s(820);
/// Downwards, from a thing that hangs.
pub(super) const KNOCK: i32 = px_per_s(600);
/// Ink in a tick: spent on the jet, and regained on foot and in free fall.
const INK_SPENT: u8 = 2;
const INK_REGAINED: [u8; 2] = [5, 1];

const TICKS_BETWEEN_DROPS: u32 = 4;
const DROP_PX_PER_TICK: u16 = 16;
const DROP_REACH: i32 = px(16);
const PX_PER_POINT: u32 = 20;
const POINTS_PER_WARE: u32 = 25;

/// The layout is in pixels.
const GROUND: i32 = FLOOR.0 / px(1);
const BLOCK: [i32; 2] = [100, 80];
const WARE: [i32; 2] = [50, 40];
const HARDEST_STRETCH: u32 = 50;

#[derive(Clone)]
pub(crate) struct Squid;

impl Sport for Squid {
    const INFO: GameInfo = GameInfo {
        id: SQUID_RUN,
        name: "Squid Run",
        summary: "Flee a fish market on a jet of ink, and break what you can on the way.",
        min_seats: 1,
        max_seats: 5,
        revision: 1,
        settings: &[],
        controls: &["rise"],
        in_turns: false,
        contest: Contest::Score,
        sync: SyncMode::Mirrored,
    };
    const HEARTS: u8 = 3;
    const START: Body = Body {
        y: FLOOR,
        fall: Length(0),
        ink: FULL_INK,
        is_resting: true,
        is_jetting: false,
        was_held: false,
    };
    const SPEEDS: [i32; 2] = [px_per_s(300), px_per_s(520)];
    const STRETCH: i32 = px(900);
    const FEATS: &'static str = "wares";

    /// Each stretch ends in open floor, on which the ink comes back.
    fn lay(nth: u32, rng: &mut Rng) -> Vec<Thing> {
        let mut market = Market { things: Vec::new(), rng };
        let tallest = ramp([1, 4], nth + 10, HARDEST_STRETCH);
        let gap = ramp([300, 190], nth, HARDEST_STRETCH);
        match market.rng.below(nth.clamp(1, 5)) {
            _ if nth == 0 => (0..3).for_each(|ware| market.ware(620 + 70 * ware, GROUND)),
            0 => {
                let mut height = 0;
                for column in 0..market.rng.between(2, 4) {
                    height = (height + market.rng.between(0, 1)).clamp(1, tallest);
                    market.stack(100 + column * BLOCK[0], height);
                }
                let ceiling = market.rng.between(110, 150);
                market.hang(560, ceiling);
            }
            1 => {
                let (low, high) = (market.rng.between(110, 170), market.rng.between(130, 230));
                market.hang(140, GROUND - low);
                market.hang(400, high);
                (0..4).for_each(|ware| market.ware(380 + 70 * ware, GROUND));
            }
            2 => {
                let height = market.rng.between(1, tallest.min(3));
                (0..2).for_each(|column| market.stack(200 + column * BLOCK[0], height));
                market.hang(230, GROUND - height * BLOCK[1] - gap);
            }
            3 => {
                let height = market.rng.between(1, tallest);
                market.stack(60, height);
                market.hang(520, GROUND - gap + 30);
                (0..2).for_each(|ware| market.ware(220 + 70 * ware, GROUND));
            }
            _ => {
                let heights = [1, 2].map(|least| market.rng.between(least.min(tallest), tallest));
                market.stack(60, heights[0]);
                market.stack(480, heights[1]);
                market.hang(250, GROUND - heights[0].max(heights[1]) * BLOCK[1] - gap + 40);
                market.ware(300, GROUND);
            }
        }
        market.things
    }

    fn fly(body: &mut Body, is_held: bool, things: &[Thing], x: i32) -> Option<Kind> {
        body.is_jetting = is_held && body.ink >= INK_SPENT;
        body.ink = match body.is_resting {
            _ if body.is_jetting => body.ink - INK_SPENT,
            true => body.ink + INK_REGAINED[0],
            false => body.ink + if is_held { 0 } else { INK_REGAINED[1] },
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
        beside().find(|thing| !thing.kind.breaks() && thing.is_between(y - HEIGHT, y)).map(|thing| thing.kind)
    }

    fn reward(runner: &mut Runner, course: &Course<Self>, events: &mut Vec<Event>) {
        let Runner { seat, body, drops, broken, feats, .. } = runner;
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
        if body.is_jetting && course.ticks().is_multiple_of(TICKS_BETWEEN_DROPS) {
            drops.push((body.y.0 / px(1)) as u16);
        }
        runner.score =
            course.distance() / PX_PER_POINT + runner.feats.saturating_mul(POINTS_PER_WARE).min(1 << 29);
    }

    fn is_too_low(body: &Body, things: &[Thing], x: i32) -> bool {
        let ahead = things.iter().filter(|thing| thing.is_beside(x + px(130), px(150)));
        ahead.filter(|thing| !thing.kind.hangs()).any(|thing| thing.pos.y < body.y.0 + body.fall.0 * 6)
    }
}

/// A stretch that is being laid.
struct Market<'a> {
    things: Vec<Thing>,
    rng: &'a mut Rng,
}

impl Market<'_> {
    fn stack(&mut self, x: i32, height: i32) {
        for level in 1..=height {
            let kind = self.rng.pick(&[Kind::Crate, Kind::Crate, Kind::Bin]);
            self.things.push(Thing::new(kind, [x, GROUND - level * BLOCK[1]], BLOCK));
        }
        if self.rng.chance(60) {
            self.ware(x + (BLOCK[0] - WARE[0]) / 2, GROUND - height * BLOCK[1]);
        }
    }

    fn ware(&mut self, x: i32, base: i32) {
        let kind = self.rng.pick(&[Kind::Fish, Kind::Jar, Kind::Crab]);
        self.things.push(Thing::new(kind, [x, base - WARE[1]], WARE));
    }

    fn hang(&mut self, x: i32, bottom: i32) {
        let (kind, size) =
            self.rng.pick(&[(Kind::Fan, [130, 30]), (Kind::Lamp, [70, 50]), (Kind::Duct, [196, 76])]);
        self.things.push(Thing::new(kind, [x, bottom - size[1]], size));
    }
}
