//! Decides what a bot wants to do, by trying its tactics in order of urgency.

use super::skill::BotSkill;
use crate::{
    games::five_point_five::{
        Phase, Pickup, PowerUp, Rock, Ship, Status, View,
        body::{HasBody, MovingBody},
        buttons::BotIntent,
        constants::ARENA,
        r1::tuning::{GUN, PICKUP},
    },
    math::{Angle, Length, Vec2, px, px_per_s},
};

/// The bot flies towards a target that is further away than this.
const FIGHTING_RANGE: i32 = px(330);
/// How far inside the closing circle the bot wants to be.
const CLOSING_MARGIN: i32 = px(110);
/// The gap that the bot wants between its ship and a passing rock or bullet.
const SAFETY_GAP: i32 = px(10);
/// The bot corrects its course only when its velocity is further than this from the one that it wants.
const COURSE_TOLERANCE: i32 = px_per_s(70);
/// When the bot chooses a target, a half turn costs as much as this distance.
const HALF_TURN_COST: i32 = px(450);
/// How many ticks ahead the bot predicts the path of a rival that it might shove.
const SHOVE_TICKS: u16 = 40;

/// What a bot knows when it makes a decision.
pub(super) struct Tactics<'a> {
    pub(super) view: &'a View,
    pub(super) me: &'a Ship,
    pub(super) skill: &'a BotSkill,
}

impl Tactics<'_> {
    /// Chooses the first tactic that applies in this phase of the round.
    pub(super) fn intent(&self) -> BotIntent {
        let intent = match self.view.phase {
            _ if !self.me.status.is_in_play() => None,
            Phase::Countdown => {
                self.shoot_a_rock().map(|aim| BotIntent { heading: aim.heading, ..BotIntent::default() })
            }
            Phase::Rocks => self
                .avoid_a_rock()
                .or_else(|| self.shove_a_rival())
                .or_else(|| self.collect())
                .or_else(|| self.shoot_a_rock()),
            Phase::Duel => self.stay_inside().or_else(|| self.dodge_a_bullet()).or_else(|| self.hunt()),
            Phase::RoundOver { .. } => None,
        };
        intent.unwrap_or_default()
    }

    /// Shoots the rock that is about to hit the ship, or dodges it if that takes a smaller turn.
    fn avoid_a_rock(&self) -> Option<BotIntent> {
        let reach = |rock: &Rock| rock.radius.0 + self.me.radius.0 + SAFETY_GAP;
        let contact =
            |rock: &Rock| self.body().meets_within(self.skill.lookahead_ticks, rock.body(), reach(rock));
        let threats = self.view.rocks.iter().filter_map(|rock| Some((contact(rock)?, rock)));
        let (_, rock) = threats.min_by_key(|&(moment, _)| moment)?;
        let aim = self.aim_at(rock.body());
        let aside = self.way_out_of(rock.body());
        Some(if self.skill.dodges_rocks && self.turn_to(aside) < self.turn_to(aim) {
            BotIntent { heading: Some(aside), thrust: true, fire: true, dash: false }
        } else {
            BotIntent { heading: Some(aim), thrust: false, fire: true, dash: false }
        })
    }

    /// Shoots a rival whom the push would send into a rock, or keep away from a power-up.
    fn shove_a_rival(&self) -> Option<BotIntent> {
        let is_worth_it = |rival: &&Ship| {
            let offset = self.offset_to(rival.pos);
            if !self.skill.pushes || !offset.is_shorter_than(FIGHTING_RANGE) {
                return false;
            }
            let push = GUN.push[usize::from(self.me.power_ups.power_shots)];
            let shoved = MovingBody { pos: rival.pos, vel: rival.vel + offset.with_length(push) };
            let would_hit =
                |rock: &Rock| shoved.meets_within(SHOVE_TICKS, rock.body(), rock.radius.0).is_some();
            let would_collect = |pickup: &Pickup| {
                rival.body().meets_within(SHOVE_TICKS, pickup.body(), 2 * PICKUP.radius).is_some()
            };
            self.turn_to(Angle::of(offset)) < Angle::QUARTER.signed() / 2
                && (self.view.rocks.iter().any(would_hit) || self.view.pickups.iter().any(would_collect))
        };
        self.attack_easiest(self.rivals().filter(is_worth_it).map(Ship::body))
    }

    /// Flies to the nearest power-up that the ship has room for.
    fn collect(&self) -> Option<BotIntent> {
        let wanted = self.view.pickups.iter().filter(|pickup| self.has_room_for(pickup.power_up));
        let pickup = wanted.min_by_key(|pickup| self.offset_to(pickup.pos).length_squared())?;
        let offset = Some(self.offset_to(pickup.pos))
            .filter(|offset| offset.is_shorter_than(self.skill.pickup_range))?;
        self.fly_at(pickup.vel + offset.with_length(self.skill.cruise_speed))
    }

    fn shoot_a_rock(&self) -> Option<BotIntent> {
        self.attack_easiest(self.view.rocks.iter().map(Rock::body))
    }

    /// Flies towards the centre when the closing circle comes near.
    fn stay_inside(&self) -> Option<BotIntent> {
        let Length(radius) = self.view.closing_radius?;
        let inwards = ARENA.centre() - self.me.pos;
        if inwards.is_shorter_than(CLOSING_MARGIN.max(radius - CLOSING_MARGIN)) {
            return None;
        }
        self.fly_at(inwards.with_length(self.skill.cruise_speed))
    }

    /// When the shield is low, gets out of the path of a rival's bullet.
    fn dodge_a_bullet(&self) -> Option<BotIntent> {
        if self.me.shield >= self.skill.dodges_below_shield {
            return None;
        }
        let hostile = self.view.bullets.iter().filter(|bullet| bullet.seat != self.me.seat);
        let threat = hostile
            .map(|bullet| (MovingBody { pos: bullet.pos, vel: bullet.vel }, bullet.ticks_left))
            .find(|&(bullet, ticks)| {
                self.body().meets_within(ticks, bullet, self.me.radius.0 + SAFETY_GAP).is_some()
            });
        threat.map(|(bullet, _)| BotIntent {
            heading: Some(self.way_out_of(bullet)),
            thrust: true,
            fire: true,
            dash: false,
        })
    }

    fn hunt(&self) -> Option<BotIntent> {
        let attack = self.attack_easiest(self.rivals().map(Ship::body))?;
        // The bot keeps moving, because a ship at rest is easy to hit.
        let is_slow = self.me.vel.is_shorter_than(self.skill.cruise_speed * 2 / 3);
        Some(BotIntent { thrust: attack.thrust || is_slow, ..attack })
    }

    /// Attacks the target that takes the least flying and turning to reach.
    fn attack_easiest(&self, targets: impl Iterator<Item = MovingBody>) -> Option<BotIntent> {
        let effort = |target: &MovingBody| {
            let offset = self.offset_to(target.pos);
            offset.length() + HALF_TURN_COST / i32::from(Angle::HALF.0) * self.turn_to(Angle::of(offset))
        };
        let target = targets.min_by_key(effort)?;
        let offset = self.offset_to(target.pos);
        let bullet_range = GUN.bullet_speed * i32::from(GUN.bullet_life);
        Some(BotIntent {
            heading: Some(self.aim_at(target)),
            thrust: !offset.is_shorter_than(FIGHTING_RANGE)
                && self.me.vel.along(offset) < self.skill.cruise_speed,
            fire: offset.is_shorter_than(bullet_range),
            dash: false,
        })
    }

    /// Steers to reach the velocity `vel`. Returns `None` if the ship is already close to it.
    fn fly_at(&self, vel: Vec2) -> Option<BotIntent> {
        let change = vel - self.me.vel;
        let intent = BotIntent { heading: Some(Angle::of(change)), thrust: true, fire: true, dash: false };
        (!change.is_shorter_than(COURSE_TOLERANCE)).then_some(intent)
    }

    /// Aims ahead of a moving target. Bullets inherit the ship's velocity, so only relative motion counts.
    fn aim_at(&self, target: MovingBody) -> Angle {
        let offset = self.offset_to(target.pos);
        let drift = (target.vel - self.me.vel).scaled(self.skill.lead_percent, 100);
        // Each guess at the bullet's time of flight gives a better one.
        let refine = |guess: Vec2| offset + drift.scaled(guess.length(), GUN.bullet_speed);
        Angle::of(refine(refine(offset)))
    }

    /// The heading at a right angle to the threat's path, on the side of it where the ship already is.
    fn way_out_of(&self, threat: MovingBody) -> Angle {
        let aside = Angle::of(threat.vel - self.me.vel) + Angle::QUARTER;
        let leads_into_it = aside.vector(px(1)).dot(self.offset_to(threat.pos)) > 0;
        if leads_into_it { aside + Angle::HALF } else { aside }
    }

    fn has_room_for(&self, power_up: PowerUp) -> bool {
        let held = self.me.power_ups;
        held.cap
            > match power_up {
                PowerUp::RapidFire => held.rapid_fire,
                PowerUp::PowerShots => held.power_shots,
                _ => held.recharge,
            }
    }

    fn rivals(&self) -> impl Iterator<Item = &Ship> {
        self.view.ships.iter().filter(|ship| ship.seat != self.me.seat && ship.status == Status::Flying)
    }

    fn body(&self) -> MovingBody {
        self.me.body()
    }

    fn offset_to(&self, pos: Vec2) -> Vec2 {
        ARENA.offset(self.me.pos, pos)
    }

    fn turn_to(&self, heading: Angle) -> i32 {
        (heading - self.me.heading).signed().abs()
    }
}
