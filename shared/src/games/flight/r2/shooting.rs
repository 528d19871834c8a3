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
/// The ticks between volleys, for each rank of rapid fire.
const RELOAD_TICKS: [u8; 4] = [11, 9, 8, 7];
/// A gun that is not aimed finds a target within this angle of the nose, so that keys can compete with a mouse.
const NOSE_ASSIST: Angle = Angle::degrees(25);
/// An aimed gun finds a target within this angle, so that a thumb can.
const AIM_ASSIST: Angle = Angle::degrees(6);
const TAIL_ASSIST: Angle = Angle::degrees(80);

impl World {
    /// Fires a volley from each ship that holds fire and is loaded.
    pub(super) fn fire_guns(&mut self, style: Style, events: &mut Vec<Event>) {
        for index in 0..self.ships.len() {
            let ship = &mut self.ships[index];
            if !ship.is_flying || !ship.controls.has(FIRE) || ship.reload > 0 {
                continue;
            }
            ship.reload = RELOAD_TICKS[usize::from(ship.rank(Upgrade::RapidFire))];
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
            self.fire_shot(ship, aim, aim.vector(px(aside)).perpendicular());
        }
        for nth in 0..ship.rank(Upgrade::Spread) {
            // The sides take turns, so that an odd number of shots is even over two volleys.
            let side = if (ship.volleys ^ nth).is_multiple_of(2) { 1 } else { -1 };
            self.fire_shot(ship, aim + Angle::degrees(side * (11 + 11 * i32::from(nth / 2))), Vec2::ZERO);
        }
        let tail_guns = ship.rank(Upgrade::TailGun);
        if tail_guns > 0 && ship.volleys % 4 <= tail_guns {
            self.fire_shot(ship, self.assisted(ship, aim + Angle::HALF, TAIL_ASSIST), Vec2::ZERO);
        }
    }

    fn fire_shot(&mut self, ship: &ShipState, way: Angle, aside: Vec2) {
        let vel = ship.vel + way.vector(BULLET_SPEED);
        let shot = BulletState::new(Some(ship.seat), ship.pos + aside, vel, BULLET_TICKS);
        self.fire(BulletState { pierces: ship.rank(Upgrade::Pierce), ..shot });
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
