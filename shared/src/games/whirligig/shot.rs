//! One projectile in flight.

use serde::{Deserialize, Serialize, Serializer};

use super::{
    Aim, Circle, FIELD, Shell, Sky, TANK_RADIUS, Tank,
    sky::{FINE, Ray},
};
use crate::{
    Seat, TICKS_PER_SECOND,
    math::{
        Angle, Vec2,
        float::{per_second, plain},
        px, px_per_s,
    },
};

/// At full power.
const MUZZLE_SPEED: i32 = px_per_s(480) * FINE;
const BARREL: i32 = px(20);
/// A shot that orbits for this long expires, with all that has come of it.
pub(super) const LIFE_TICKS: u16 = 10 * TICKS_PER_SECOND as u16;
/// Further than this from the middle on either axis, it is lost.
pub(super) const OUTER_SPACE: i32 = FIELD.x * 3 / 2;
/// Between the shots that come of one.
const SPREAD: Angle = Angle::degrees(7);
const BOUNCE_PERCENT: i32 = 70;
/// What splits on the ground leaps up so fast, and so far apart.
const LEAP: i32 = px_per_s(190) * FINE;
const LEAP_SPREAD: Angle = Angle::degrees(32);
/// What leaves the ground starts this far clear of it.
const CLEARANCE: i32 = px(2);

/// A projectile in flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// Tells it from the others of its turn.
    pub id: u8,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    #[serde(serialize_with = "velocity")]
    pub(super) vel: Vec2,
    /// What it will do on the ground.
    pub shell: Shell,
}

fn velocity<S: Serializer>(fine: &Vec2, to: S) -> Result<S::Ok, S::Error> {
    per_second(&if to.is_human_readable() { fine.scaled(1, FINE) } else { *fine }, to)
}

/// What ends a tick of flight.
pub(super) enum Meeting {
    /// With the way out of it.
    Ground(Vec2),
    Tank(Seat),
    OuterSpace,
}

impl Shot {
    pub(super) fn fired(from: Vec2, aim: Aim) -> Self {
        Self {
            id: 0,
            pos: from + aim.direction().vector(BARREL),
            vel: aim.velocity(MUZZLE_SPEED),
            shell: aim.weapon.shell,
        }
    }

    /// Per tick.
    pub fn velocity(&self) -> Vec2 {
        self.vel.scaled(1, FINE)
    }

    /// Flies for a tick, or up to what it meets.
    pub(super) fn fly(&mut self, sky: &Sky, tanks: &[Tank]) -> Option<Meeting> {
        // The pull is taken half way, which keeps orbits from drifting.
        let before = self.vel;
        self.vel += sky.pull(self.pos + before.scaled(1, 2 * FINE));
        let ray = Ray::new(self.pos, (before + self.vel).scaled(1, 2 * FINE));
        let living = Seat::all().zip(tanks).filter(|(_, tank)| tank.health > 0);
        let tanks = living.filter_map(|(seat, tank)| {
            let [enters, _] = ray.through(Circle { pos: tank.pos, radius: TANK_RADIUS })?;
            Some((enters.max(0), Meeting::Tank(seat)))
        });
        let ground = sky.sweep(ray).map(|contact| (contact.along, Meeting::Ground(contact.normal)));
        let first = tanks.chain(ground).min_by_key(|(along, _)| *along);
        self.pos = first.as_ref().map_or(ray.end(), |(along, _)| ray.at(*along));
        first.map(|(_, meeting)| meeting).or((!self.pos.fits(OUTER_SPACE)).then_some(Meeting::OuterSpace))
    }

    /// What it becomes when its fuse has burnt.
    pub(super) fn split(self, count: u8) -> impl Iterator<Item = Self> {
        fan(count, SPREAD).map(move |turn| Self { vel: turn.rotate(self.vel), ..self })
    }

    pub(super) fn bounced(self, normal: Vec2) -> Self {
        let vel = self.vel - normal.with_length(2 * self.vel.along(normal).min(0));
        let shell = if self.shell == Shell::DoubleBounce { Shell::Bounce } else { Shell::Normal };
        Self {
            pos: self.pos + normal.with_length(CLEARANCE),
            vel: vel.scaled(BOUNCE_PERCENT, 100),
            shell,
            ..self
        }
    }

    /// Normal shells that leap from where it met something.
    pub(super) fn scatter(self, normal: Vec2, count: u8) -> impl Iterator<Item = Self> {
        let pos = self.pos + normal.with_length(CLEARANCE);
        fan(count, LEAP_SPREAD).map(move |turn| Self {
            pos,
            vel: turn.rotate(normal.with_length(LEAP)),
            shell: Shell::Normal,
            ..self
        })
    }
}

/// Turns that are `apart` from each other, and even about none.
fn fan(count: u8, apart: Angle) -> impl Iterator<Item = Angle> {
    (0..i32::from(count)).map(move |nth| Angle(apart.0 / 2).times(2 * nth + 1 - i32::from(count)))
}
