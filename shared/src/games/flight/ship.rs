//! How ships fly, fire and spend their energy.

use super::{
    Bullet, Enemy, Event, FIRE, FULL_ENERGY, LEFT, Mission, NORTH, RIGHT, SPACE, Ship, THRUST, View, lead,
};
use crate::{
    Seat,
    game::Controls,
    math::{Angle, Vec2, px, px_per_s},
};

const AIM: Controls = Controls(1 << 4);
const AIM_SHIFT: u32 = 5;
const AIM_STEPS: u8 = 128;

/// How far a ship turns in a tick.
pub const TURN: Angle = Angle::turns(1, 110);
/// The change of speed in a tick, and the share of speed that is kept. Together they cap it near 400 px/s.
const PUSH: i32 = px_per_s(10);
const GLIDE: [i32; 2] = [39, 40];

pub(super) const BULLET_SPEED: i32 = px_per_s(900);
const BULLET_TICKS: u8 = 42;
/// A gun that is not aimed finds a target this near the nose, so that keys are a match for a mouse.
const SEEK: Angle = Angle::degrees(15);
const RELOAD_TICKS: u8 = 9;
pub(super) const SHOT_COST: u16 = 10;
const RECHARGE: u16 = 2;
const DRAINED_BY_SHOT: u8 = 24;

/// The controls that point the gun so many 128ths of a turn clockwise from the top of the picture:
/// from the ship's nose in Sector 7G, and from north in Hoshi.
pub fn aimed(steps: u8) -> Controls {
    Controls(u32::from(steps % AIM_STEPS) << AIM_SHIFT).with(AIM, true)
}

impl Ship {
    pub(super) fn new(seat: Seat) -> Self {
        Self {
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
        }
    }

    /// How far it turns in a tick, with what is held now.
    pub fn turn(&self) -> Angle {
        let way = i32::from(self.controls.has(RIGHT)) - i32::from(self.controls.has(LEFT));
        TURN.times(way * i32::from(self.is_flying))
    }

    fn gun<M: Mission>(&self, enemies: &[Enemy]) -> Angle {
        if self.controls.has(AIM) {
            let top = if M::TURNS_WITH_SHIP { self.heading } else { NORTH };
            let steps = (self.controls.0 >> AIM_SHIFT) % u32::from(AIM_STEPS);
            return top + Angle::turns(steps as i32, AIM_STEPS.into());
        }
        let leads = enemies
            .iter()
            .map(|enemy| lead(SPACE.offset(self.pos, enemy.pos), enemy.vel - self.vel, BULLET_SPEED));
        let aims =
            leads.filter(|lead| lead.is_shorter_than(BULLET_SPEED * i32::from(BULLET_TICKS))).map(Angle::of);
        let error = |aim: &Angle| (*aim - self.heading).signed().abs();
        aims.filter(|aim| error(aim) <= SEEK.signed()).min_by_key(error).unwrap_or(self.heading)
    }
}

pub(super) fn fly_all<M: Mission>(world: &mut View, events: &mut Vec<Event>) {
    for ship in world.ships.iter_mut().filter(|ship| ship.is_flying) {
        ship.heading = ship.heading + ship.turn();
        let push = ship.heading.vector(if ship.controls.has(THRUST) { PUSH } else { 0 });
        ship.vel = (ship.vel + push).scaled(GLIDE[0], GLIDE[1]);
        ship.pos = SPACE.wrap(ship.pos + ship.vel);
        for timer in [&mut ship.reload, &mut ship.drained, &mut ship.safe] {
            *timer = timer.saturating_sub(1);
        }
        if ship.controls.has(FIRE) && ship.reload == 0 && ship.energy >= SHOT_COST {
            ship.energy -= SHOT_COST;
            (ship.reload, ship.drained) = (RELOAD_TICKS, ship.drained.max(DRAINED_BY_SHOT));
            let vel = ship.vel + ship.gun::<M>(&world.enemies).vector(BULLET_SPEED);
            world.bullets.push(Bullet { seat: Some(ship.seat), pos: ship.pos, vel, life: BULLET_TICKS });
            events.push(Event::Fired { seat: ship.seat });
        } else if ship.drained == 0 {
            ship.energy = FULL_ENERGY.min(ship.energy + RECHARGE);
        }
    }
}
