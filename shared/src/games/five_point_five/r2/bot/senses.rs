//! What a bot works out from the view in every phase: where things are, how to aim and fly, and what to avoid.

use super::skill::BotSkill;
use crate::{
    games::five_point_five::{
        BulletKind, Hazard, HazardKind, Pickup, PowerUp, Ship, Status, View,
        body::{HasBody, MovingBody},
        buttons::BotIntent,
        constants::ARENA,
        r2::{
            arena,
            bullet::lead,
            tuning::{BulletTuning, dash, ship},
        },
    },
    math::{Angle, Vec2, px, px_per_s},
};

/// The gap that the bot wants between its ship and something that passes it.
pub(super) const SAFETY_GAP: i32 = px(10);
pub(super) const DASH_LENGTH: i32 = dash::SPEED * dash::TICKS as i32;
const BULLET: BulletTuning = BulletTuning::of(BulletKind::Plain);
/// The bot corrects its course only when its velocity is further than this from the one that it wants.
const COURSE_TOLERANCE: i32 = px_per_s(70);
/// When the bot chooses a target, a half turn costs as much as this distance.
const HALF_TURN_COST: i32 = px(450);
/// The bot keeps this far from the centre of a black hole.
const HOLE_MARGIN: i32 = px(150);

/// What a bot knows when it makes a decision.
pub(super) struct Senses<'a> {
    pub(super) view: &'a View,
    pub(super) me: &'a Ship,
    pub(super) skill: &'a BotSkill,
    /// Whether the dash is ready, and the bot is alert enough to use it now.
    pub(super) may_dash: bool,
}

impl Senses<'_> {
    /// Flies to the nearest power-up within `range` that would improve the ship.
    pub(super) fn collect(&self, range: i32) -> Option<BotIntent> {
        let wanted = self.view.pickups.iter().filter(|pickup| self.wants(pickup));
        let pickup = wanted.min_by_key(|pickup| self.offset_to(pickup.pos).length_squared())?;
        let offset = Some(self.offset_to(pickup.pos)).filter(|offset| offset.is_shorter_than(range))?;
        // A shot would change the pickup into another kind.
        Some(BotIntent {
            fire: false,
            ..self.fly_at(pickup.vel + offset.with_length(self.skill.cruise_speed))?
        })
    }

    /// Steers away from a black hole or a mine, and dashes through a pulsar's beam.
    pub(super) fn avoid_hazards(&self) -> Option<BotIntent> {
        if !self.skill.is_cunning {
            return None;
        }
        let hole = |hazard: &Hazard| {
            matches!(hazard.kind, HazardKind::BlackHole { .. }).then_some((hazard.pos, HOLE_MARGIN))
        };
        let mines = self.view.mines.iter().filter(|mine| self.is_rival(&self.view.ships[mine.seat.index()]));
        let mut dangers = self
            .view
            .hazards
            .iter()
            .filter_map(hole)
            .chain(mines.map(|mine| (mine.pos, mine.radius.0 + ship::RADIUS)));
        let ahead = self.skill.lookahead_ticks / 2;
        let danger = dangers.find(|&(pos, radius)| {
            self.me.body().meets_within(ahead, MovingBody::still(pos), radius).is_some()
        });
        if let Some((pos, _)) = danger {
            let away = (-self.offset_to(pos)).with_length(px(1))
                + self.way_out_of(MovingBody::still(pos)).vector(px(1));
            return Some(self.escape(Angle::of(away)));
        }
        let soon = self.me.pos + self.me.vel * (self.skill.reaction as i32 + 2);
        let is_beam_near = self
            .view
            .hazards
            .iter()
            .any(|hazard| arena::beam_touches(hazard, soon, ship::RADIUS + SAFETY_GAP));
        (is_beam_near && self.can_dash()).then(|| BotIntent { dash: true, ..BotIntent::default() })
    }

    /// Whether the bot may dash now without ending up in a black hole.
    pub(super) fn can_dash(&self) -> bool {
        let path = MovingBody { pos: self.me.pos, vel: self.me.heading.vector(dash::SPEED) };
        let swallows = |hazard: &Hazard| {
            matches!(hazard.kind, HazardKind::BlackHole { .. })
                && path
                    .meets_within(
                        dash::TICKS + 6,
                        MovingBody::still(hazard.pos),
                        2 * hazard.radius.0 + ship::RADIUS,
                    )
                    .is_some()
        };
        self.may_dash && !self.view.hazards.iter().any(swallows)
    }

    /// Thrusts in a direction, with a dash if the ship already faces it.
    pub(super) fn escape(&self, way: Angle) -> BotIntent {
        let dash = self.turn_to(way) < Angle::degrees(40).signed() && self.can_dash();
        BotIntent { heading: Some(way), thrust: true, fire: true, dash }
    }

    /// How much flying and turning it takes to attack a target, as a distance.
    pub(super) fn effort(&self, target: MovingBody) -> i32 {
        let offset = self.offset_to(target.pos);
        offset.length() + HALF_TURN_COST / i32::from(Angle::HALF.0) * self.turn_to(Angle::of(offset))
    }

    /// Aims and fires at a target, and closes in if it is far. If a hazard is in the way, flies round that first.
    pub(super) fn attack(&self, target: MovingBody) -> BotIntent {
        let offset = self.offset_to(target.pos);
        let line = MovingBody { pos: self.me.pos, vel: offset };
        let blocks = |hazard: &&Hazard| {
            arena::is_obstacle(hazard) && line.meets(MovingBody::still(hazard.pos), hazard.radius.0).is_some()
        };
        let detour = self.view.hazards.iter().find(blocks).and_then(|hazard| {
            let aside = self.side_of(Angle::of(offset), hazard.pos);
            self.fly_at(aside.vector(self.skill.cruise_speed))
        });
        detour.unwrap_or(BotIntent {
            heading: Some(self.aim_at(target)),
            thrust: !offset.is_shorter_than(self.skill.fighting_range)
                && self.me.vel.along(offset) < self.skill.cruise_speed,
            fire: offset.is_shorter_than(BULLET.speed * i32::from(BULLET.life + 10)),
            dash: false,
        })
    }

    /// Steers to reach the velocity `vel`. Returns `None` if the ship is already close to it.
    pub(super) fn fly_at(&self, vel: Vec2) -> Option<BotIntent> {
        let change = vel - self.me.vel;
        let intent = BotIntent { heading: Some(Angle::of(change)), thrust: true, fire: true, dash: false };
        (!change.is_shorter_than(COURSE_TOLERANCE)).then_some(intent)
    }

    /// Aims ahead of a moving target, from where both will be when the ship has turned. Bullets inherit the ship's
    /// velocity, so only relative motion counts.
    pub(super) fn aim_at(&self, target: MovingBody) -> Angle {
        let drift = (target.vel - self.me.vel).capped(ship::CRUISING_SPEED * 3 / 2);
        let drift = drift - drift.capped(self.skill.unnoticed_speed);
        lead(self.offset_to(target.pos) + drift * self.skill.reaction as i32, drift, BULLET.speed)
    }

    /// The heading at a right angle to the threat's path, on the side of it where the ship already is.
    pub(super) fn way_out_of(&self, threat: MovingBody) -> Angle {
        self.side_of(Angle::of(threat.vel - self.me.vel), threat.pos)
    }

    /// The heading at a right angle to `course` that leads away from `pos`.
    fn side_of(&self, course: Angle, pos: Vec2) -> Angle {
        let aside = course + Angle::QUARTER;
        if aside.vector(px(1)).dot(self.offset_to(pos)) > 0 { aside + Angle::HALF } else { aside }
    }

    fn wants(&self, pickup: &Pickup) -> bool {
        let held = self.me.power_ups;
        match pickup.power_up {
            PowerUp::RapidFire => held.rapid_fire < held.cap,
            PowerUp::PowerShots => held.power_shots < held.cap,
            PowerUp::Recharge => held.recharge < held.cap,
            PowerUp::Spread | PowerUp::Homing => self.me.gun.is_none(),
            PowerUp::Mines | PowerUp::ShockWave => self.me.gadget.is_none(),
        }
    }

    pub(super) fn is_rival(&self, ship: &Ship) -> bool {
        ship.seat != self.me.seat && (ship.team.is_none() || ship.team != self.me.team)
    }

    /// The rivals that can be hit.
    pub(super) fn rivals(&self) -> impl Iterator<Item = &Ship> {
        self.view.ships.iter().filter(|ship| self.is_rival(ship) && ship.status == Status::Flying)
    }

    /// Whether a dash from here would come within `reach` of a target.
    pub(super) fn dash_reaches(&self, target: MovingBody, reach: i32) -> bool {
        let path = MovingBody { pos: self.me.pos, vel: self.me.heading.vector(dash::SPEED) };
        path.meets_within(dash::TICKS, target, reach).is_some()
    }

    pub(super) fn offset_to(&self, pos: Vec2) -> Vec2 {
        ARENA.offset(self.me.pos, pos)
    }

    pub(super) fn turn_to(&self, heading: Angle) -> i32 {
        (heading - self.me.heading).signed().abs()
    }
}
