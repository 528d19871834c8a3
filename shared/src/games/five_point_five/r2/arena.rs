//! The five kinds of arena: where their hazards are, and what each does to a moving body.

use super::tuning::hazard;
use crate::{
    Rng,
    games::five_point_five::{
        ArenaKind, Hazard, HazardKind, body::MovingBody, constants::ARENA, formation::on_ellipse,
    },
    math::{Angle, Length, Vec2, px},
};

/// The hazards of an arena. They are symmetrical about the centre, and clear of the circle on which ships start.
pub(super) fn hazards(kind: ArenaKind, rng: &mut Rng) -> Vec<Hazard> {
    let centre = ARENA.centre();
    let at = |pos, radius, kind| Hazard { pos, radius: Length(radius), kind };
    let (side, reach) = (rng.pick(&[-1, 1]), Length(hazard::FIRST_REACH));
    match kind {
        ArenaKind::BlackHole => vec![at(centre, hazard::HOLE_RADIUS, HazardKind::BlackHole { reach })],
        ArenaKind::Portals => {
            let out = on_ellipse(Angle::degrees(side * rng.between(20, 50)), px(560), px(340));
            let portal =
                |out| at(centre + out, hazard::PORTAL_RADIUS, HazardKind::Portal { exit: centre - out });
            vec![portal(out), portal(-out)]
        }
        ArenaKind::Pulsar => {
            let (angle, spin) = (Angle::random(rng), hazard::BEAM_SPIN.times(side));
            vec![at(centre, hazard::PULSAR_RADIUS, HazardKind::Pulsar { angle, spin, reach })]
        }
        ArenaKind::Bumpers => {
            let (x, y) = (px(rng.between(400, 470)), px(rng.between(190, 270)));
            let offsets = [(0, 0), (x, y), (-x, y), (x, -y), (-x, -y), (px(690), 0), (-px(690), 0)];
            offsets
                .map(|(x, y)| at(centre + Vec2::new(x, y), hazard::BUMPER_RADIUS, HazardKind::Bumper))
                .into()
        }
        ArenaKind::Current => {
            let ((inner, outer), speed) = (hazard::CURRENT_BANKS, Length(hazard::CURRENT_SPEED * side));
            vec![at(centre, outer, HazardKind::Current { inner_radius: Length(inner), speed })]
        }
    }
}

/// How the hazards treat one kind of body.
#[derive(Clone, Copy)]
pub(super) struct Material {
    pub(super) radius: i32,
    /// How strongly a black hole pulls it, in percent.
    pub(super) pull: i32,
    /// The least speed at which it leaves a bumper.
    pub(super) kick: i32,
}

/// What a hazard did to a body, beyond bending its path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    /// It touched a black hole's core, which lies this way from it.
    Swallowed {
        inward: Vec2,
    },
    Bounced,
    Teleported {
        from: Vec2,
    },
}

/// Lets every hazard act on a body for one tick.
#[inline]
pub(super) fn act_on(hazards: &[Hazard], body: &mut MovingBody, material: Material) -> Option<Contact> {
    hazards.iter().find_map(|hazard| {
        // Most bodies are far from most hazards, and this is the commonest call in a tick.
        let pull = if let HazardKind::BlackHole { reach } = hazard.kind { reach.0 } else { 0 };
        let is_near = (hazard.pos - body.pos).is_shorter_than(pull.max(hazard.radius.0 + material.radius));
        if is_near { act_alone(hazard, body, material) } else { None }
    })
}

/// How far the arena's current carries something at `pos` in one tick.
pub(super) fn flow_at(hazards: &[Hazard], pos: Vec2) -> Vec2 {
    hazards.first().map_or(Vec2::ZERO, |hazard| flow_of(hazard, pos))
}

/// The hazard as it is `age` ticks after it was laid out.
pub(super) fn aged(hazard: Hazard, age: u32) -> Hazard {
    let grown = |full: i32| {
        let growth = (full - hazard::FIRST_REACH) / i32::from(hazard::GROWING);
        Length(hazard::FIRST_REACH + growth * age.min(hazard::GROWING.into()) as i32)
    };
    let kind = match hazard.kind {
        HazardKind::BlackHole { .. } => HazardKind::BlackHole { reach: grown(hazard::HOLE_REACH) },
        HazardKind::Pulsar { angle, spin, .. } => HazardKind::Pulsar {
            angle: angle + spin.times(age as i32),
            spin,
            reach: grown(hazard::BEAM_REACH),
        },
        still => still,
    };
    Hazard { kind, ..hazard }
}

/// Whether a circle touches one of a pulsar's beams.
pub(super) fn beam_touches(hazard: &Hazard, pos: Vec2, radius: i32) -> bool {
    let HazardKind::Pulsar { angle, reach, .. } = hazard.kind else { return false };
    let along_beam = (-angle).rotate(pos - hazard.pos);
    along_beam.x.abs() < reach.0 && along_beam.y.abs() < radius + hazard::BEAM_HALF_WIDTH
}

/// Whether a hazard's core stops what flies into it.
pub(super) fn is_obstacle(hazard: &Hazard) -> bool {
    !matches!(hazard.kind, HazardKind::Current { .. })
}

fn flow_of(hazard: &Hazard, pos: Vec2) -> Vec2 {
    let outward = pos - hazard.pos;
    match hazard.kind {
        HazardKind::Current { inner_radius, speed }
            if outward.is_shorter_than(hazard.radius.0) && !outward.is_shorter_than(inner_radius.0) =>
        {
            outward.perpendicular().with_length(speed.0)
        }
        _ => Vec2::ZERO,
    }
}

fn act_alone(hazard: &Hazard, body: &mut MovingBody, material: Material) -> Option<Contact> {
    // No hazard reaches an edge of the arena, so these offsets need not wrap.
    let inward = hazard.pos - body.pos;
    let touches = inward.is_shorter_than(hazard.radius.0 + material.radius);
    let is_closing = body.vel.dot(inward) > 0;
    match hazard.kind {
        HazardKind::BlackHole { .. } if touches => Some(Contact::Swallowed { inward }),
        HazardKind::BlackHole { reach: Length(reach) } if inward.is_shorter_than(reach) => {
            let distance = inward.length();
            let pull = hazard::HOLE_PULL * material.pull / 100;
            body.vel += inward.scaled(reach - distance, distance).scaled(pull, reach);
            None
        }
        // It comes out on the far side of the other portal, already leaving, so it cannot go straight back.
        HazardKind::Portal { exit } if is_closing && inward.is_shorter_than(hazard.radius.0) => {
            Some(Contact::Teleported { from: std::mem::replace(&mut body.pos, exit + inward) })
        }
        HazardKind::Pulsar { .. } | HazardKind::Bumper if touches && is_closing => {
            let speed = body.vel.along(inward);
            body.vel -= inward.with_length(speed + speed.max(material.kick));
            Some(Contact::Bounced)
        }
        _ => {
            body.pos += flow_of(hazard, body.pos);
            None
        }
    }
}
