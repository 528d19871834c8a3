//! How ships aim and fire.

use super::{
    mission::Style,
    ship::ShipState,
    world::{BulletState, World},
};
use crate::{
    games::flight::{
        Event, FIRE, Power, Upgrade,
        aim::intercept,
        constants::{NORTH, SPACE},
        controls::aim_in,
    },
    math::{Angle, Vec2, px, px_per_s},
};

pub(super) const BULLET_SPEED: i32 = px_per_s(950);
const BULLET_TICKS: u8 = 28;
/// How far a shot flies. It is short enough that a ship fights what its player can see.
pub(super) const GUN_RANGE: i32 = BULLET_SPEED * BULLET_TICKS as i32;
/// The ticks that two volleys take, for each rank of rapid fire.
const TICKS_FOR_TWO: [u8; 4] = [20, 16, 13, 11];
/// With its power in its guns a ship has two barrels, which take this much longer to load.
const SECOND_BARREL_TICKS: u8 = 4;
/// A gun that is not aimed finds a target within this angle of the nose, so that keys can compete with a mouse.
const NOSE_ASSIST: Angle = Angle::degrees(25);
/// An aimed gun finds a target within this angle, so that a thumb can.
const AIM_ASSIST: Angle = Angle::degrees(6);
const TAIL_ASSIST: Angle = Angle::degrees(110);
const SPREAD_ANGLE: Angle = Angle::degrees(26);
/// The shots of a spread fade sooner.
const SPREAD_TICKS: u8 = 15;

impl World {
    /// Fires a volley from each ship that holds fire and is loaded.
    pub(super) fn fire_guns(&mut self, style: Style, events: &mut Vec<Event>) {
        for index in 0..self.ships.len() {
            let ship = &mut self.ships[index];
            if !ship.is_flying || !ship.controls.has(FIRE) || ship.reload > 0 {
                continue;
            }
            ship.reload = (TICKS_FOR_TWO[usize::from(ship.rank(Upgrade::RapidFire))] + ship.volleys % 2) / 2;
            ship.reload += if ship.power == Some(Power::Guns) { SECOND_BARREL_TICKS } else { 0 };
            ship.volleys = ship.volleys.wrapping_add(1);
            let ship = *ship;
            let top = if style.turns_with_ship { ship.heading } else { NORTH };
            let aim = match aim_in(ship.controls) {
                Some(from_top) => self.assisted(&ship, top + from_top, AIM_ASSIST),
                None => self.assisted(&ship, ship.heading, NOSE_ASSIST),
            };
            self.fire_volley(&ship, aim);
            events.push(Event::Fired { seat: ship.seat });
        }
    }

    fn fire_volley(&mut self, ship: &ShipState, aim: Angle) {
        let barrels: &[i32] = if ship.power == Some(Power::Guns) { &[-8, 8] } else { &[0] };
        for &aside in barrels {
            self.fire(shot(ship, aim, aim.vector(px(aside)).perpendicular()));
        }
        if ship.fires(Upgrade::Spread) {
            for side in [-SPREAD_ANGLE, SPREAD_ANGLE] {
                let shot = shot(ship, aim + side, Vec2::ZERO);
                self.fire(BulletState { life: SPREAD_TICKS, ..shot });
            }
        }
        if ship.fires(Upgrade::TailGun) {
            let shot = shot(ship, self.assisted(ship, aim + Angle::HALF, TAIL_ASSIST), Vec2::ZERO);
            self.fire(BulletState { damage: shot.damage + ship.volleys % 2, ..shot });
        }
    }

    /// The direction that would hit an enemy and is nearest to `aim`. It is `aim` if none is `within` that angle.
    fn assisted(&self, ship: &ShipState, aim: Angle, within: Angle) -> Angle {
        let targets = self.enemies.iter().filter(|enemy| {
            enemy.is_present()
                && !enemy.is_cloaked()
                && enemy.parts == 0
                && enemy.is_within(GUN_RANGE, ship.pos)
        });
        let aims = targets.map(|enemy| {
            Angle::of(intercept(SPACE.offset(ship.pos, enemy.pos), enemy.vel - ship.vel, BULLET_SPEED))
        });
        let error = |other: &Angle| (*other - aim).signed().abs();
        aims.filter(|other| error(other) <= within.signed()).min_by_key(error).unwrap_or(aim)
    }
}

/// A shot that leaves from `aside` of the ship's middle.
fn shot(ship: &ShipState, way: Angle, aside: Vec2) -> BulletState {
    let (vel, pierces) = (ship.vel + way.vector(BULLET_SPEED), ship.rank(Upgrade::Pierce));
    // Each rank of piercing doubles the damage of one more volley in eight.
    let damage = 1 + u8::from(ship.volleys % 8 < pierces);
    BulletState { damage, pierces, ..BulletState::new(Some(ship.seat), ship.pos + aside, vel, BULLET_TICKS) }
}
