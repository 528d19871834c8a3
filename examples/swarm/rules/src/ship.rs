//! A player's ship, its controls and its gun.

use seedcade_shared::{
    Seat,
    game::{Controls, Presence},
    math::{Angle, Vec2, px, px_per_s},
};
use serde::{Deserialize, Serialize};

use crate::{CENTRE, kept_inside};

/// The last six bits count the 64 directions of aim.
pub(crate) const CONTROL_NAMES: &[&str] =
    &["right", "down", "left", "up", "fire", "aim_1", "aim_2", "aim_4", "aim_8", "aim_16", "aim_32"];
const DIRECTIONS: [Vec2; 4] = [Vec2::new(1, 0), Vec2::new(0, 1), Vec2::new(-1, 0), Vec2::new(0, -1)];
const FIRE: Controls = Controls(1 << 4);
const AIM_SHIFT: u32 = 5;
const AIM_STEP: u16 = Angle::turns(1, 64).0;

const SPEED: i32 = px_per_s(270);
const BULLET_SPEED: i32 = px_per_s(780);
const RELOAD_TICKS: u32 = 7;
const DOWN_TICKS: u32 = 75;
const SHIELD_TICKS: u32 = 150;

/// The controls that move a ship roughly along `movement`, and fire it along `aim`.
pub fn controls(movement: Vec2, aim: Option<Vec2>) -> Controls {
    let is_towards = |direction| movement.dot(direction) * 5 > i64::from(movement.length()) * 2;
    let moving: u32 = (0..).zip(DIRECTIONS).map(|(bit, way)| u32::from(is_towards(way)) << bit).sum();
    let step = |aim| u32::from((Angle::of(aim) + Angle(AIM_STEP / 2)).0 / AIM_STEP);
    Controls(moving | aim.map_or(0, |aim| FIRE.0 | step(aim) << AIM_SHIFT))
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Ship {
    pub at: Vec2,
    pub velocity: Vec2,
    pub aim: Angle,
    /// The ticks until it is back after a crash.
    pub down: u32,
    /// The ticks for which nothing can hurt it.
    pub shield: u32,
    pub kills: u32,
    pub gems: u32,
    pub presence: Presence,
    /// The score when its player left. They get no share of what the others earn later.
    pub(crate) left_with: Option<u32>,
    pub(crate) held: Controls,
    reload: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bullet {
    pub seat: Seat,
    pub at: Vec2,
    pub velocity: Vec2,
}

impl Ship {
    /// It is smaller than it looks, so that a near miss is a miss.
    pub(crate) const RADIUS: i32 = px(8);

    pub(crate) fn new(seat: u8, seats: u8) -> Self {
        let aim = Angle::turns(seat.into(), seats.into()) - Angle::degrees(90);
        Self { at: CENTRE + aim.vector(px(20) * i32::from(seats - 1)), aim, ..Self::default() }
    }

    /// The ship of a player who has dropped out waits off the field, so that it costs the team no lives.
    pub fn is_flying(&self) -> bool {
        self.down == 0 && self.presence == Presence::Here
    }

    pub(crate) fn crash(&mut self) {
        (self.down, self.velocity) = (DOWN_TICKS, Vec2::ZERO);
    }

    /// Moves for one tick, and returns whether it fires.
    pub(crate) fn fly(&mut self) -> bool {
        self.down = self.down.saturating_sub(1);
        if !self.is_flying() {
            self.shield = SHIELD_TICKS;
            return false;
        }
        let held = (0..).zip(DIRECTIONS).filter(|(bit, _)| self.held.has(Controls(1 << bit)));
        let push = held.fold(Vec2::ZERO, |sum, (_, way)| sum + way * SPEED).capped(SPEED);
        let wanted = self.at + self.velocity + (push - self.velocity).scaled(1, 4);
        let from = std::mem::replace(&mut self.at, kept_inside(wanted, 2 * Self::RADIUS));
        self.velocity = self.at - from;
        (self.shield, self.reload) = (self.shield.saturating_sub(1), self.reload.saturating_sub(1));
        if self.held.has(FIRE) {
            self.aim = Angle(AIM_STEP).times((self.held.0 >> AIM_SHIFT) as i32);
        }
        let fires = self.held.has(FIRE) && self.reload == 0;
        self.reload = if fires { RELOAD_TICKS } else { self.reload };
        fires
    }

    /// A fan of bullets, one from each barrel.
    pub(crate) fn volley(&self, seat: Seat, barrels: i32) -> impl Iterator<Item = Bullet> {
        (0..barrels).map(move |barrel| {
            let aim = self.aim + Angle::degrees(2).times(2 * barrel + 1 - barrels);
            Bullet { seat, at: self.at + aim.vector(Self::RADIUS), velocity: aim.vector(BULLET_SPEED) }
        })
    }
}
