//! How ships fly, fire and spend their energy.

use super::mode::FlightMode;
use crate::{
    Seat,
    game::Controls,
    games::flight::{
        Bullet, Enemy, Event, FIRE, FULL_ENERGY, Ship, THRUST, TURN, Upgrades, View,
        aim::intercept,
        constants::{NORTH, SPACE},
        controls::aim_in,
    },
    math::{Angle, Vec2, px, px_per_s},
};

/// The speed that thrust adds in each tick.
const ACCELERATION: i32 = px_per_s(10);
/// The fraction of its speed that a ship keeps in each tick. With thrust, this limits it to about 400 px/s.
const SPEED_KEPT: [i32; 2] = [39, 40];

pub(super) const BULLET_SPEED: i32 = px_per_s(900);
const BULLET_TICKS: u8 = 42;
/// A gun that is not aimed finds a target within this angle of the nose, so that keys can compete with a
/// mouse.
const AUTO_AIM_ANGLE: Angle = Angle::degrees(15);
const RELOAD_TICKS: u8 = 9;
/// The energy that a shot costs.
pub(super) const SHOT_COST: u16 = 10;
/// The energy that a ship regains in each tick.
const RECHARGE: u16 = 2;
/// For how long a ship that has fired does not recharge.
const RECHARGE_DELAY_AFTER_SHOT: u8 = 24;

/// A seat's ship at the start of a run.
pub(super) fn new(seat: Seat) -> Ship {
    Ship {
        seat,
        pos: SPACE.centre() + Vec2::new(px(90) * i32::from(seat.0), 0),
        vel: Vec2::ZERO,
        heading: NORTH,
        controls: Controls::NONE,
        energy: FULL_ENERGY,
        reload: 0,
        drained: 0,
        safe: 0,
        is_flying: true,
        left_with: None,
        kills: 0,
        nodes: 0,
        turn_rate: TURN,
        power: None,
        multiplier: None,
        upgrades: Upgrades::default(),
        offer: None,
    }
}

/// The direction in which a ship fires.
fn gun_direction<M: FlightMode>(ship: &Ship, enemies: &[Enemy]) -> Angle {
    if let Some(from_top) = aim_in(ship.controls) {
        let top = if M::TURNS_WITH_SHIP { ship.heading } else { NORTH };
        return top + from_top;
    }
    let intercepts = enemies
        .iter()
        .map(|enemy| intercept(SPACE.offset(ship.pos, enemy.pos), enemy.vel - ship.vel, BULLET_SPEED));
    let aims = intercepts
        .filter(|intercept| intercept.is_shorter_than(BULLET_SPEED * i32::from(BULLET_TICKS)))
        .map(Angle::of);
    let error = |aim: &Angle| (*aim - ship.heading).signed().abs();
    aims.filter(|aim| error(aim) <= AUTO_AIM_ANGLE.signed()).min_by_key(error).unwrap_or(ship.heading)
}

/// Applies every ship's controls for one tick.
pub(super) fn fly_all<M: FlightMode>(world: &mut View, events: &mut Vec<Event>) {
    for ship in world.ships.iter_mut().filter(|ship| ship.is_flying) {
        ship.heading = ship.heading + ship.turn();
        let push = ship.heading.vector(if ship.controls.has(THRUST) { ACCELERATION } else { 0 });
        ship.vel = (ship.vel + push).scaled(SPEED_KEPT[0], SPEED_KEPT[1]);
        ship.pos = SPACE.wrap(ship.pos + ship.vel);
        for timer in [&mut ship.reload, &mut ship.drained, &mut ship.safe] {
            *timer = timer.saturating_sub(1);
        }
        if ship.controls.has(FIRE) && ship.reload == 0 && ship.energy >= SHOT_COST {
            ship.energy -= SHOT_COST;
            (ship.reload, ship.drained) = (RELOAD_TICKS, ship.drained.max(RECHARGE_DELAY_AFTER_SHOT));
            let vel = ship.vel + gun_direction::<M>(ship, &world.enemies).vector(BULLET_SPEED);
            world.bullets.push(Bullet { seat: Some(ship.seat), pos: ship.pos, vel, life: BULLET_TICKS });
            events.push(Event::Fired { seat: ship.seat });
        } else if ship.drained == 0 {
            ship.energy = FULL_ENERGY.min(ship.energy + RECHARGE);
        }
    }
}
