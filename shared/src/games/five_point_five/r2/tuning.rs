//! The numbers that decide how the game plays. Durations are in ticks.

use crate::{
    TICKS_PER_SECOND,
    games::five_point_five::{BlastCause, BulletKind, RockKind, RockSize, turning::tenths_of_a_degree},
    math::{Angle, px, px_per_s},
};

/// The strength of a whole shield or hull.
pub(super) const FULL: u16 = 10_000;
/// Nothing moves faster than this.
pub(super) const SPEED_LIMIT: i32 = px_per_s(1800);

/// The most of each stacking power-up that a ship can have.
pub(super) const POWER_UP_CAP: u8 = 3;
/// A value for each level of a power-up, from none to the cap.
type ByLevel<T> = [T; POWER_UP_CAP as usize + 1];

const fn percent(percent: u16) -> u16 {
    FULL / 100 * percent
}

const fn seconds(seconds: u16) -> u16 {
    seconds * TICKS_PER_SECOND as u16
}

/// An acceleration given in pixels a second, each second.
const fn px_per_s2(pixels: i32) -> i32 {
    px_per_s(pixels) / TICKS_PER_SECOND as i32
}

pub(super) mod round {
    use super::*;

    pub(crate) const COUNTDOWN: u16 = seconds(3);
    /// How long the rocks last before they start to crumble.
    pub(crate) const CRUMBLE_AFTER: u16 = seconds(55);
    /// Hunting the last few pieces is dull, so once no more than this many are left, they crumble soon.
    pub(crate) const FEW_ROCKS: usize = 3;
    pub(crate) const CRUMBLE_FEW_AFTER: u16 = seconds(10);
    pub(crate) const CRUMBLE_EVERY: u32 = 6;
    /// How long a duel lasts before the arena starts to close, or in a race before the round ends.
    pub(crate) const DUEL: u16 = seconds(30);
    /// How long the safe circle takes to shrink to nothing.
    pub(crate) const CLOSE_OVER: u16 = seconds(20);
    /// The first radius of the safe circle, which just reaches the arena's corners.
    pub(crate) const CLOSE_FROM_RADIUS: i32 = px(920);
    pub(crate) const OUTSIDE_DAMAGE_PER_TICK: u16 = percent(1) / 2;
    /// The pause between rounds, in which clients show the deciding kill again.
    pub(crate) const PAUSE: u16 = seconds(9) / 2;
    pub(crate) const LAST_PAUSE: u16 = seconds(3);
    pub(crate) const PERK_PICKING: u16 = seconds(6);
    /// How many more rounds are allowed than a match without draws could need.
    pub(crate) const SPARE_ROUNDS: u8 = 2;
    pub(crate) const SHOVE_POINTS: u32 = 150;
    pub(crate) const KILL_POINTS: u32 = 500;
}

pub(super) mod ship {
    use super::*;

    pub(crate) const RADIUS: i32 = px(20);
    pub(crate) const THRUST: i32 = px_per_s2(500);
    /// Each tick, the velocity loses one part in this many.
    pub(crate) const DRAG: i32 = 110;
    /// Above this speed, as after a shove, the much stronger `FAST_DRAG` applies.
    pub(crate) const CRUISING_SPEED: i32 = px_per_s(420);
    pub(crate) const FAST_DRAG: i32 = 24;
    pub(crate) const TOP_SPEED: i32 = px_per_s(900);
    /// How long after damage the shield starts to recharge.
    pub(crate) const RECHARGE_DELAY: ByLevel<u16> = [180, 150, 125, 105];
    pub(crate) const RECHARGE_PER_TICK: ByLevel<u16> = [25, 35, 45, 55];
    /// The least speed at which a ship bounces off a rock.
    pub(crate) const LEAST_BOUNCE: i32 = px_per_s(110);
    /// After a crash, rocks and hazards do no harm for this long.
    pub(crate) const CRASH_GRACE: u16 = 40;
    /// For how long after a hit its author gets the credit if the ship is wrecked or destroyed.
    pub(crate) const HIT_CREDIT: u16 = seconds(2);
    /// How long a wrecked ship is out of play.
    pub(crate) const WRECKED: u16 = seconds(2);
    /// How long a ship cannot be hit after it comes back.
    pub(crate) const SAFE: u16 = seconds(2);
    /// How long a destroyed ship takes to appear at the edge.
    pub(crate) const TO_THE_EDGE: u16 = 90;
    /// How far inside the arena's border a ship at the edge is.
    pub(crate) const EDGE_INSET: i32 = px(44);
}

pub(super) mod dash {
    use super::*;

    pub(crate) const TICKS: u16 = 12;
    /// For how many of its first ticks a dash turns back bullets.
    pub(crate) const PARRY_TICKS: u16 = 9;
    pub(crate) const PARRY_RADIUS: i32 = px(36);
    pub(crate) const PARRY_POINTS: u32 = 25;
    pub(crate) const SPEED: i32 = px_per_s(850);
    pub(crate) const EXIT_SPEED: i32 = px_per_s(240);
    pub(crate) const COOLDOWN: u16 = seconds(2);
    /// How long a bullet hangs still before it flies back. The shooter hears of a parry late, and this lets them
    /// still see the bullet leave.
    pub(crate) const CATCH: u16 = 10;
    /// How long both ships stand still when one rams the other.
    pub(crate) const HIT_STOP: u16 = 6;
    pub(crate) const SHOVE: i32 = px_per_s(620);
    pub(crate) const RECOIL: i32 = px_per_s(90);
    pub(crate) const DAMAGE: u16 = percent(18);
}

pub(super) mod gun {
    use super::*;

    pub(crate) const RELOAD: ByLevel<u16> = [22, 20, 18, 16];
    /// What power shots make of a bullet's push and damage, in percent.
    pub(crate) const POWER: ByLevel<u16> = [100, 110, 120, 130];
    /// How much of its push a bullet keeps in the duel, in percent.
    pub(crate) const DUEL_PUSH: u16 = 45;
    pub(crate) const BULLET_RADIUS: i32 = px(4);
    /// The angle between neighbouring bullets of a three-way shot.
    pub(crate) const SPREAD: Angle = Angle::degrees(9);
    /// How far a homing bullet turns in a tick.
    pub(crate) const HOMING_TURN: Angle = tenths_of_a_degree(8);
    /// A homing bullet follows only what is within this angle of its course.
    pub(crate) const HOMING_CONE: Angle = Angle::degrees(35);
    pub(crate) const HOMING_RANGE: i32 = px(420);
    pub(crate) const EDGE_RELOAD: u16 = 50;
}

pub(super) struct BulletTuning {
    /// A bullet's speed, which is added to its ship's velocity.
    pub(super) speed: i32,
    pub(super) life: u16,
    pub(super) push: i32,
    pub(super) damage: u16,
}

impl BulletTuning {
    pub(super) const fn of(kind: BulletKind) -> Self {
        let (speed, life, push, damage) = match kind {
            BulletKind::Plain => (720, 50, 200, 11),
            BulletKind::Spread => (720, 44, 130, 8),
            BulletKind::Homing => (720, 50, 160, 10),
            BulletKind::Returned => (900, 50, 320, 11),
            BulletKind::Nudge => (480, 130, 170, 0),
        };
        Self { speed: px_per_s(speed), life, push: px_per_s(push), damage: percent(damage) }
    }
}

pub(super) struct BlastTuning {
    pub(super) radius: i32,
    pub(super) push: i32,
    pub(super) damage: u16,
}

impl BlastTuning {
    pub(super) const fn of(cause: BlastCause) -> Self {
        let (radius, push, damage) = match cause {
            BlastCause::Rock => (130, 340, 40),
            BlastCause::Mine => (110, 380, 22),
            BlastCause::ShockWave => (130, 380, 14),
        };
        Self { radius: px(radius), push: px_per_s(push), damage: percent(damage) }
    }
}

pub(super) mod mine {
    use super::*;

    /// A ship that touches this circle sets the mine off.
    pub(crate) const TRIGGER_RADIUS: i32 = px(46);
    /// A bullet that touches this circle sets the mine off.
    pub(crate) const RADIUS: i32 = px(12);
    pub(crate) const ARMING: u16 = 30;
    pub(crate) const LIFE: u16 = seconds(12);
    /// When a ship leaves one more than this, its oldest disappears.
    pub(crate) const MOST_EACH: usize = 3;
}

pub(super) mod pickup {
    use super::*;

    pub(crate) const RADIUS: i32 = px(22);
    /// A bullet must come this near to change a pickup. It is small, so that stray shots seldom do.
    pub(crate) const SHOT_RADIUS: i32 = px(14);
    pub(crate) const SPEED: i32 = px_per_s(35);
    /// Each tick, a pickup that is faster than `SPEED` loses one part in this many of its velocity.
    pub(crate) const DRAG: i32 = 30;
    pub(crate) const LIFE: u16 = seconds(14);
    /// Bullets pass through a new or newly changed pickup for this long, so that a volley changes it only once.
    pub(crate) const SETTLING: u16 = 36;
    /// The most pickups in the arena at once, which keeps snapshots small. Beyond it, the oldest disappear.
    pub(crate) const MOST_AT_ONCE: usize = 12;
    /// How often a pickup appears during a duel.
    pub(crate) const IN_DUEL_EVERY: u32 = seconds(6) as u32;
    /// How many pickups a rich rock holds.
    pub(crate) const IN_RICH_ROCK: i32 = 3;
    /// How fast they fly out of it.
    pub(crate) const BURST_SPEED: i32 = px_per_s(220);
}

pub(super) mod perk {
    use super::*;

    /// The most perks that a seat can have. Three kinds are still left to offer for the last.
    pub(crate) const MOST: usize = 4;
    pub(crate) const QUICK_COOLDOWN: u16 = 84;
    /// How much of the damage to its hull a plated ship takes, in percent.
    pub(crate) const PLATED_DAMAGE: u16 = 88;
    pub(crate) const MAGNET_REACH: i32 = px(150);
    pub(crate) const MAGNET_SPEED: i32 = px_per_s(150);
    /// How much of the damage that it does a leech gains as shield, in percent. A kill fills its shield.
    pub(crate) const LEECHED: u16 = 7;
    /// What the ram makes of a dash's shove and damage, in percent.
    pub(crate) const RAM_POWER: u16 = 135;
    /// How much further the ram reaches than a bare ship.
    pub(crate) const RAM_REACH: i32 = px(10);
}

pub(super) mod hazard {
    use super::*;

    /// A black hole's pull and a pulsar's beams start short of the ships, and grow for `GROWING`.
    pub(crate) const FIRST_REACH: i32 = px(200);
    pub(crate) const GROWING: u16 = seconds(6);
    pub(crate) const HOLE_RADIUS: i32 = px(36);
    pub(crate) const HOLE_REACH: i32 = px(440);
    /// The pull at the very centre. It falls to nothing at the end of its reach.
    pub(crate) const HOLE_PULL: i32 = px_per_s2(480);
    pub(crate) const HOLE_THROW: i32 = px_per_s(760);
    pub(crate) const HOLE_DAMAGE: u16 = percent(35);
    pub(crate) const PORTAL_RADIUS: i32 = px(62);
    pub(crate) const PULSAR_RADIUS: i32 = px(32);
    pub(crate) const BEAM_REACH: i32 = px(420);
    pub(crate) const BEAM_HALF_WIDTH: i32 = px(5);
    pub(crate) const BEAM_SPIN: Angle = tenths_of_a_degree(4);
    pub(crate) const BEAM_DAMAGE: u16 = percent(20);
    pub(crate) const BUMPER_RADIUS: i32 = px(50);
    /// The least speed at which a ship leaves a bumper.
    pub(crate) const BUMPER_KICK: i32 = px_per_s(520);
    pub(crate) const CURRENT_BANKS: (i32, i32) = (px(160), px(400));
    pub(crate) const CURRENT_SPEED: i32 = px_per_s(150);
}

pub(super) mod field {
    use super::*;

    /// The number of large rocks for each number of seats, give or take one.
    pub(crate) const LARGE_ROCKS: [i32; 6] = [0, 0, 8, 12, 15, 18];
    /// How far from the centre of the arena the ships start.
    pub(crate) const SPAWN_DISTANCE: i32 = px(270);
    /// No rock's edge comes this near a spawn point at the start of a round.
    pub(crate) const SPAWN_CLEARANCE: i32 = px(80);
    /// For how long rocks stay clear of the spawn points.
    pub(crate) const SPAWN_CLEAR_FOR: u16 = seconds(3);
    /// The rich rock starts at least this far from every ship.
    pub(crate) const RICH_DISTANCE: i32 = px(430);
    pub(crate) const TOP_SPEED: i32 = px_per_s(160);
    /// The chance that a medium piece of a plain rock is explosive, in percent.
    pub(crate) const EXPLOSIVE_PIECES: u32 = 15;
    /// How long after a blast reaches it an explosive rock blows up.
    pub(crate) const FUSE: u16 = 14;
    /// The pieces of an explosive rock blow up one after another, this long apart.
    pub(crate) const PIECE_FUSE: u16 = 26;
    pub(crate) const RICH_HIT_POINTS: u32 = 20;
    pub(crate) const RICH_BREAK_POINTS: u32 = 250;
}

pub(super) struct RockTuning {
    /// The least and greatest radius.
    pub(super) radius: (i32, i32),
    /// The least and greatest speed. A child adds it to half of its parent's velocity.
    pub(super) speed: (i32, i32),
    pub(super) top_spin: Angle,
    pub(super) shield_drain: u16,
    pub(super) drop_percent: u32,
    pub(super) points: u32,
}

impl RockTuning {
    pub(super) const fn of(size: RockSize) -> Self {
        let (radius, speed, top_spin, shield_drain, drop_percent, points) = match size {
            RockSize::Large => ((52, 66), (25, 60), 6, 80, 20, 10),
            RockSize::Medium => ((30, 38), (45, 85), 14, 55, 9, 20),
            RockSize::Small => ((17, 21), (55, 110), 28, 35, 4, 30),
        };
        Self {
            radius: (px(radius.0), px(radius.1)),
            speed: (px_per_s(speed.0), px_per_s(speed.1)),
            top_spin: tenths_of_a_degree(top_spin),
            shield_drain: percent(shield_drain),
            drop_percent,
            points,
        }
    }

    /// How many hits break a rock.
    pub(super) const fn hits(kind: RockKind, size: RockSize) -> u8 {
        match (kind, size) {
            (RockKind::Rich, _) => 10,
            (RockKind::Armoured, RockSize::Large) => 5,
            (RockKind::Armoured, _) => 3,
            (RockKind::Plain, RockSize::Large) => 2,
            _ => 1,
        }
    }
}

/// `percent` percent of an amount of damage or shield.
pub(super) fn share(amount: u16, percent: u16) -> u16 {
    (u32::from(amount) * u32::from(percent) / 100) as u16
}
