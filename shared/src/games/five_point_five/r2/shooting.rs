//! How bullets are fired, how they fly, and what they do to whatever they hit.

use super::{
    arena::{self, Contact, Material},
    bullet::{BulletState, lead},
    gear::next_power_up,
    pilot::ScoreReason,
    round::{Round, RoundPhase},
    ship::{Life, ShipState},
    tuning::{BulletTuning, SPEED_LIMIT, dash, gun, mine, pickup, share, ship},
};
use crate::{
    Seat,
    games::five_point_five::{BulletKind, Event, Impact, Perk, RockId, body::MovingBody, constants::ARENA},
    math::{Angle, Moment, Vec2},
};

/// A black hole pulls bullets hard, or they would be too fast to bend visibly.
const BULLET: Material = Material { radius: gun::BULLET_RADIUS, pull: 400, kick: 0 };

/// What a bullet hits.
#[derive(Clone, Copy)]
enum Target {
    Ship(Seat),
    Rock(RockId),
    Pickup(usize),
    Mine(usize),
}

impl Round {
    /// Fires a seat's gun, if it is loaded.
    pub(super) fn fire(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let (ship, pilot) = (&mut self.ships[seat.index()], &mut self.pilots[seat.index()]);
        if ship.reload_wait > 0 || ship.dash.is_active() || ship.hit_stop > 0 {
            return;
        }
        let (kind, reload) = match ship.life {
            Life::AtEdge => (BulletKind::Nudge, gun::EDGE_RELOAD),
            _ => (ship.gear.bullet_kind(), gun::RELOAD[usize::from(ship.gear.rapid_fire)]),
        };
        ship.reload_wait = reload;
        pilot.shots = pilot.shots.wrapping_add(1);
        let (shot, power, heading) = (pilot.shots, ship.gear.power_shots, ship.heading);
        let muzzle = |way: Angle| ARENA.wrap(ship.body.pos + way.vector(ship::RADIUS));
        let mut launch = |kind, way: Angle| {
            let BulletTuning { speed, life, .. } = BulletTuning::of(kind);
            let body = MovingBody { pos: muzzle(way), vel: ship.body.vel + way.vector(speed) };
            self.bullets.push(BulletState { seat, shot, kind, body, power, ticks_left: life, caught: None });
        };
        launch(kind, heading);
        if kind == BulletKind::Spread {
            launch(kind, heading - gun::SPREAD);
            launch(kind, heading + gun::SPREAD);
        }
        if pilot.has(Perk::TailGun) && ship.is_in_play() {
            launch(BulletKind::Plain, heading + Angle::HALF);
        }
        events.push(Event::Fired { seat, shot, pos: muzzle(heading), heading, power, kind });
    }

    /// Moves the bullets by one tick, and applies and removes those that hit something.
    pub(super) fn fly_bullets(&mut self, events: &mut Vec<Event>) {
        let mut bullets = std::mem::take(&mut self.bullets);
        bullets.retain_mut(|bullet| self.fly_bullet(bullet, events));
        self.bullets = bullets;
    }

    /// Returns whether the bullet flies on.
    fn fly_bullet(&mut self, bullet: &mut BulletState, events: &mut Vec<Event>) -> bool {
        match bullet.caught.take() {
            Some((shooter, 0)) => bullet.body.vel = self.course_back(bullet.body.pos, shooter),
            Some((shooter, ticks)) => {
                bullet.caught = Some((shooter, ticks - 1));
                return true;
            }
            None if bullet.kind == BulletKind::Homing => self.guide(bullet),
            None => {}
        }
        if let Some(Contact::Swallowed { .. }) = arena::act_on(&self.hazards, &mut bullet.body, BULLET) {
            return false;
        }
        bullet.body.vel = bullet.body.vel.capped(SPEED_LIMIT);
        let Some((moment, target)) = self.first_in_path(bullet) else {
            bullet.body.drift(1);
            bullet.ticks_left -= 1;
            return bullet.ticks_left > 0;
        };
        let pos = bullet.body.pos_at(moment);
        match target {
            Target::Ship(seat) if parries(&self.ships[seat.index()], bullet) => {
                events.push(Event::Parried { seat, by: bullet.seat, shot: bullet.shot, pos });
                self.credit(Some(seat), ScoreReason::Parry, dash::PARRY_POINTS);
                bullet.catch(seat, pos);
                return true;
            }
            Target::Ship(seat) => {
                let (impact, heading) = (self.push_or_hurt(seat, bullet), Angle::of(bullet.body.vel));
                events.push(Event::Hit { seat, by: bullet.seat, shot: bullet.shot, impact, pos, heading });
            }
            Target::Rock(id) => self.hit_rock(id, Some(bullet.seat), events),
            Target::Mine(index) => self.set_off_mine(index),
            Target::Pickup(index) => {
                let pickup = &mut self.pickups[index];
                (pickup.power_up, pickup.settling) = (next_power_up(pickup.power_up), pickup::SETTLING);
                events.push(Event::PickupChanged { power_up: pickup.power_up, pos: pickup.body.pos });
            }
        }
        false
    }

    /// The velocity that takes a returned bullet from `pos` to the ship that fired it.
    fn course_back(&self, pos: Vec2, shooter: Seat) -> Vec2 {
        let (target, speed) =
            (self.ships[shooter.index()].motion(), BulletTuning::of(BulletKind::Returned).speed);
        lead(ARENA.offset(pos, target.pos), target.vel, speed).vector(speed)
    }

    /// A homing bullet follows rivals in the duel, and rocks before it.
    fn guide(&self, bullet: &mut BulletState) {
        let from = bullet.body.pos;
        if self.phase == RoundPhase::Duel {
            bullet.home_in(self.targets_of(bullet.seat).map(|(_, ship)| ARENA.offset(from, ship.body.pos)));
        } else {
            bullet.home_in(self.rocks.iter().map(|rock| ARENA.offset(from, rock.state.body.pos)));
        }
    }

    fn first_in_path(&self, bullet: &BulletState) -> Option<(Moment, Target)> {
        let meets = |other, radius| bullet.body.meets(other, gun::BULLET_RADIUS + radius);
        let radius = |ship: &ShipState| if parries(ship, bullet) { dash::PARRY_RADIUS } else { ship::RADIUS };
        let ships = self.targets_of(bullet.seat);
        let ships =
            ships.filter_map(|(seat, ship)| Some((meets(ship.motion(), radius(ship))?, Target::Ship(seat))));
        let rocks = self.rocks_in_path(bullet.body, gun::BULLET_RADIUS);
        let rocks = rocks.map(|(moment, rock)| (moment, Target::Rock(rock.state.id)));
        let pickups = self.pickups.iter().enumerate().filter(|(_, pickup)| pickup.settling == 0);
        let pickups =
            pickups.filter_map(|(nth, it)| Some((meets(it.body, pickup::SHOT_RADIUS)?, Target::Pickup(nth))));
        let mines = self.mines.iter().enumerate().filter(|(_, it)| {
            bullet.kind != BulletKind::Nudge && self.rules.are_rivals(bullet.seat, it.seat)
        });
        let mines = mines.filter_map(|(nth, it)| {
            Some((meets(MovingBody::still(it.pos), mine::RADIUS)?, Target::Mine(nth)))
        });
        ships.chain(rocks).chain(pickups).chain(mines).min_by_key(|&(moment, _)| moment)
    }

    /// A bullet pushes a ship, and in the duel also damages it. A shot from the edge always only
    /// pushes, and earns nothing.
    fn push_or_hurt(&mut self, seat: Seat, bullet: &BulletState) -> Impact {
        let BulletTuning { push, damage, .. } = BulletTuning::of(bullet.kind);
        let power = gun::POWER[usize::from(bullet.power)];
        let impact = match bullet.kind {
            BulletKind::Nudge => Impact::Push,
            _ => self.attack(seat, bullet.seat, share(damage, power)),
        };
        let power = if impact == Impact::Push { power } else { share(power, gun::DUEL_PUSH) };
        self.ships[seat.index()].body.vel += bullet.body.vel.with_length(push).scaled(power.into(), 100);
        impact
    }
}

/// A shot from the edge cannot be parried, because that would turn it into one that does damage.
fn parries(ship: &ShipState, bullet: &BulletState) -> bool {
    ship.dash.is_parrying() && bullet.kind != BulletKind::Nudge
}
