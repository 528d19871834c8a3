//! One projectile: how it flies, splits and bounces, and the damage of its blast.
//!
//! The bot and the released rules both use this physics, so its results must not change.

use serde::{Deserialize, Serialize, Serializer};

use super::{
    constants::FIELD,
    sky::{Circle, FINE, Ray, Sky},
    tank::{TANK_RADIUS, Tank},
    weapon::{Aim, Shell},
};
use crate::{
    Seat, TICKS_PER_SECOND,
    math::{
        Angle, Length, Vec2,
        float::{per_second, plain},
        px, px_per_s,
    },
};

/// A shot's speed at full power.
const MUZZLE_SPEED: i32 = px_per_s(480) * FINE;
/// How far from the tank's centre a shot starts.
const BARREL_LENGTH: i32 = px(20);
/// A shot expires after this long, together with all that it has split into.
pub(super) const LIFE_TICKS: u16 = 10 * TICKS_PER_SECOND as u16;
/// A shot that is further than this from the centre, on either axis, is lost.
pub(super) const OUTER_SPACE: i32 = FIELD.x * 3 / 2;
/// The angle between the shots that a fuse splits a shot into.
const SPREAD: Angle = Angle::degrees(7);
/// How much of its speed a shot keeps when it bounces.
const BOUNCE_PERCENT: i32 = 70;
/// The speed of the shells that leap up from a split on the ground.
const LEAP_SPEED: i32 = px_per_s(190) * FINE;
/// The angle between the shells that leap up.
const LEAP_SPREAD: Angle = Angle::degrees(32);
/// A shot that leaves the ground starts this far from it.
const CLEARANCE: i32 = px(2);

/// A projectile in flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// A number that no other projectile in this turn has.
    pub id: u8,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity per tick, in [`FINE`] units.
    #[serde(serialize_with = "velocity")]
    pub(super) vel: Vec2,
    /// What it will do on the ground.
    pub shell: Shell,
}

fn velocity<S: Serializer>(fine: &Vec2, to: S) -> Result<S::Ok, S::Error> {
    per_second(&if to.is_human_readable() { fine.scaled(1, FINE) } else { *fine }, to)
}

/// What a shot hit.
pub(super) enum Collision {
    /// The ground, with the direction that points out of it.
    Ground(Vec2),
    Tank(Seat),
    OuterSpace,
}

impl Shot {
    pub(super) fn fired(from: Vec2, aim: Aim) -> Self {
        Self {
            id: 0,
            pos: from + aim.direction().vector(BARREL_LENGTH),
            vel: aim.velocity(MUZZLE_SPEED),
            shell: aim.weapon.shell,
        }
    }

    /// Its velocity per tick.
    pub fn velocity(&self) -> Vec2 {
        self.vel.scaled(1, FINE)
    }

    /// Flies for one tick, or until it hits something.
    pub(super) fn fly(&mut self, sky: &Sky, tanks: &[Tank]) -> Option<Collision> {
        // Gravity is measured half way through the step, which keeps orbits from drifting.
        let before = self.vel;
        self.vel += sky.pull(self.pos + before.scaled(1, 2 * FINE));
        let ray = Ray::new(self.pos, (before + self.vel).scaled(1, 2 * FINE));
        let living = Seat::all().zip(tanks).filter(|(_, tank)| tank.health > 0);
        let tanks = living.filter_map(|(seat, tank)| {
            let [enters, _] = ray.through(Circle { pos: tank.pos, radius: TANK_RADIUS })?;
            Some((enters.max(0), Collision::Tank(seat)))
        });
        let ground = sky.sweep(ray).map(|contact| (contact.along, Collision::Ground(contact.normal)));
        let first = tanks.chain(ground).min_by_key(|(along, _)| *along);
        self.pos = first.as_ref().map_or(ray.end(), |(along, _)| ray.at(*along));
        first
            .map(|(_, collision)| collision)
            .or((!self.pos.fits(OUTER_SPACE)).then_some(Collision::OuterSpace))
    }

    /// The shots that this one becomes when its fuse has burnt.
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

    /// The normal shells that leap up from where this one hit.
    pub(super) fn scatter(self, normal: Vec2, count: u8) -> impl Iterator<Item = Self> {
        let pos = self.pos + normal.with_length(CLEARANCE);
        fan(count, LEAP_SPREAD).map(move |turn| Self {
            pos,
            vel: turn.rotate(normal.with_length(LEAP_SPEED)),
            shell: Shell::Normal,
            ..self
        })
    }
}

/// Returns `count` angles that are `apart` from each other, and centred on zero.
fn fan(count: u8, apart: Angle) -> impl Iterator<Item = Angle> {
    (0..i32::from(count)).map(move |nth| Angle(apart.0 / 2).times(2 * nth + 1 - i32::from(count)))
}

/// The damage that a blast does to a tank. It is greatest when the blast touches the tank, and falls to none
/// at the crater's edge.
pub(super) fn blast_damage(aim: Aim, blast: Vec2, tank: Vec2) -> u8 {
    let (Length(radius), most) = aim.weapon.projectile.blast();
    let gap = ((tank - blast).length() - TANK_RADIUS.0).clamp(0, radius);
    ((i32::from(most) * (radius - gap) + radius / 2) / radius) as u8
}
