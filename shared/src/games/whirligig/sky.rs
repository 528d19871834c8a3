//! Planets, their craters and their gravity. Ground is circles with other circles cut out, so the point where
//! a path meets it can be found exactly.
//!
//! The bot and the released rules both use this physics, so its results must not change.

use serde::{Deserialize, Serialize};

use crate::math::{Length, Vec2, float::plain, px};

/// The radius of a planet's core, which no blast can carve.
pub const CORE: Length = Length(px(20));

/// A shot's velocity is stored in units this many times smaller than usual. Otherwise weak gravity would
/// round to nothing.
pub(super) const FINE: i32 = 256;
/// The pull at the surface of any planet, in [`FINE`] units: about 500 px/s each second.
pub(super) const SURFACE_PULL: i64 = 36_700;

/// A planet or a crater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Circle {
    /// Its centre, measured from the centre of the field.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its radius.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
}

/// The terrain.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sky {
    /// The planets, which follow from the seed.
    pub planets: Vec<Circle>,
    /// The craters, oldest first. They last for the round.
    pub craters: Vec<Circle>,
}

/// A straight piece of a path.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    from: Vec2,
    step: Vec2,
    length: i32,
}

/// Where a ray meets something.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The distance from the start of the ray.
    pub(super) along: i32,
    /// A vector of any length that points out of the surface.
    pub(super) normal: Vec2,
}

impl Ray {
    pub(super) fn new(from: Vec2, step: Vec2) -> Self {
        let step = if step == Vec2::ZERO { Vec2::new(0, 1) } else { step };
        Self { from, step, length: step.length() }
    }

    pub(super) fn at(self, along: i32) -> Vec2 {
        self.from + self.step.scaled(along, self.length)
    }

    pub(super) fn end(self) -> Vec2 {
        self.from + self.step
    }

    /// The distances at which the ray enters and leaves a circle, if it touches it. The first is negative if
    /// the ray starts inside.
    pub(super) fn through(self, Circle { pos, radius: Length(radius) }: Circle) -> Option<[i32; 2]> {
        let gap = pos - self.from;
        if gap.longer_axis() > radius + self.length {
            return None;
        }
        let [nearest, aside] =
            [self.step, self.step.perpendicular()].map(|axis| gap.dot(axis) / i64::from(self.length));
        let half = (i64::from(radius).pow(2) - aside.pow(2)).checked_isqrt()?;
        let [enters, leaves] = [nearest - half, nearest + half].map(|along| along as i32);
        (enters <= self.length && leaves > 0).then_some([enters, leaves])
    }
}

impl Sky {
    /// Whether `pos` is inside a planet's original outline.
    pub(super) fn is_within_a_planet(&self, pos: Vec2) -> bool {
        self.planets.iter().any(|planet| (pos - planet.pos).is_shorter_than(planet.radius.0))
    }

    /// The gravity at a point, in [`FINE`] units. Craters do not affect it. Inside a planet, it fades to
    /// nothing at the centre.
    pub(super) fn pull(&self, at: Vec2) -> Vec2 {
        let pull = |planet: &Circle| {
            let gap = planet.pos - at;
            let nearness = (i64::from(planet.radius.0) << 20) / i64::from(gap.length().max(planet.radius.0));
            let strength = (nearness.pow(3) >> 30) * SURFACE_PULL / i64::from(planet.radius.0);
            gap.scaled(strength as i32, 1 << 30)
        };
        self.planets.iter().map(pull).fold(Vec2::ZERO, |sum, pull| sum + pull)
    }

    /// The first ground that a ray meets, however thin that ground is.
    pub(super) fn sweep(&self, ray: Ray) -> Option<Contact> {
        let contacts = self.planets.iter().flat_map(|&planet| {
            let core = ray.through(Circle { radius: CORE, ..planet }).map(|[enters, _]| enters.max(0));
            [
                core.map(|along| Contact { along, normal: ray.at(along) - planet.pos }),
                self.first_ground_of(ray, planet),
            ]
        });
        contacts.flatten().min_by_key(|contact| contact.along)
    }

    /// The first point of a ray that is inside `planet` and outside every crater.
    fn first_ground_of(&self, ray: Ray, planet: Circle) -> Option<Contact> {
        let [enters, leaves] = ray.through(planet)?;
        let mut contact = Contact { along: enters.max(0), normal: ray.at(enters.max(0)) - planet.pos };
        while contact.along <= leaves.min(ray.length) {
            let hollow = self.craters.iter().rev().find_map(|&crater| {
                let [_, leaves] = ray
                    .through(crater)
                    .filter(|&[enters, leaves]| (enters..leaves).contains(&contact.along))?;
                Some(Contact { along: leaves, normal: crater.pos - ray.at(leaves) })
            });
            match hollow {
                Some(wall) => contact = wall,
                None => return Some(contact),
            }
        }
        None
    }

    /// Adds a crater, unless it misses every planet or lies inside an older crater.
    pub(super) fn carve(&mut self, new: Circle) {
        let bites = |planet: &Circle| (planet.pos - new.pos).is_shorter_than(planet.radius.0 + new.radius.0);
        let holds = |old: &Circle| (old.pos - new.pos).length() + new.radius.0 <= old.radius.0;
        if self.planets.iter().any(bites) && !self.craters.iter().any(holds) {
            self.craters.push(new);
        }
    }
}
