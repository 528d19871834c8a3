//! One ship in one round: how it flies, fires and takes damage.

use serde::{Deserialize, Serialize};

use super::{
    level::SpawnPoint,
    tuning::{FULL, GUN, MAX_SEATS, POWER_UP_CAP, POWER_UPS, SHIP},
};
use crate::{
    Seat,
    game::Controls,
    games::five_point_five::{
        FIRE, Impact, PowerUp, THRUST, body::MovingBody, constants::ARENA, turning::Turning,
    },
    math::{Angle, Vec2},
};

/// Whether a ship is in play, as in [`Status`](crate::games::five_point_five::Status), with its timers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum LifeState {
    Flying,
    Safe { ticks_left: u16 },
    Wrecked { ticks_left: u16 },
    Destroyed,
}

/// A ship in the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ShipState {
    pub(super) life: LifeState,
    pub(super) body: MovingBody,
    pub(super) heading: Angle,
    pub(super) shield: u16,
    pub(super) hull: u16,
    spawn: SpawnPoint,
    /// How many of each power-up the ship has, in the order of [`POWER_UPS`].
    levels: [u8; POWER_UPS.len()],
    pub(super) turning: Turning,
    /// The ticks until the gun can fire.
    reload_wait: u16,
    /// The ticks until the shield starts to recharge.
    recharge_wait: u16,
    /// The ticks for which rocks only bounce the ship, because it has just been bumped.
    bump_grace: u16,
    /// For each seat, the ticks for which its last hit on this ship can still earn it a shove or a kill.
    hit_credits: [u8; MAX_SEATS],
}

impl ShipState {
    pub(super) fn new(spawn: SpawnPoint) -> Self {
        Self {
            life: LifeState::Flying,
            body: spawn.body(),
            heading: spawn.bearing,
            shield: FULL,
            hull: FULL,
            spawn,
            levels: Default::default(),
            turning: Turning::default(),
            reload_wait: 0,
            recharge_wait: 0,
            bump_grace: 0,
            hit_credits: Default::default(),
        }
    }

    /// Puts the ship back at its spawn point, repaired and briefly safe. It keeps its power-ups.
    pub(super) fn respawn(&mut self) {
        let life = LifeState::Safe { ticks_left: SHIP.safe };
        *self = Self { life, levels: self.levels, ..Self::new(self.spawn) };
    }

    pub(super) fn is_in_play(&self) -> bool {
        matches!(self.life, LifeState::Flying | LifeState::Safe { .. })
    }

    pub(super) fn can_be_hit(&self) -> bool {
        self.life == LifeState::Flying
    }

    /// Runs the ship's timers, and recharges its shield if it has not been hit lately.
    pub(super) fn recover(&mut self) {
        self.life = match self.life {
            LifeState::Safe { ticks_left: 0 | 1 } => LifeState::Flying,
            LifeState::Safe { ticks_left } => LifeState::Safe { ticks_left: ticks_left - 1 },
            LifeState::Wrecked { ticks_left } => {
                LifeState::Wrecked { ticks_left: ticks_left.saturating_sub(1) }
            }
            life => life,
        };
        for wait in [&mut self.reload_wait, &mut self.recharge_wait, &mut self.bump_grace] {
            *wait = wait.saturating_sub(1);
        }
        self.hit_credits = self.hit_credits.map(|ticks| ticks.saturating_sub(1));
        if self.recharge_wait == 0 && self.is_in_play() {
            let recharge = SHIP.recharge_per_tick[usize::from(self.level(PowerUp::Recharge))];
            self.shield = FULL.min(self.shield + recharge);
        }
    }

    pub(super) fn steer(&mut self, controls: Controls) {
        self.heading = self.heading + self.turning.steer(controls);
    }

    pub(super) fn accelerate(&mut self, controls: Controls) {
        if controls.has(THRUST) {
            self.body.vel += self.heading.vector(SHIP.thrust);
        }
        self.body.vel = self.body.vel.scaled(SHIP.drag - 1, SHIP.drag).capped(SHIP.top_speed);
    }

    /// Returns a new bullet's body if the fire button is held and the gun is loaded.
    pub(super) fn fire(&mut self, controls: Controls) -> Option<MovingBody> {
        if !controls.has(FIRE) || self.reload_wait > 0 {
            return None;
        }
        self.reload_wait = GUN.reload[usize::from(self.level(PowerUp::RapidFire))];
        Some(MovingBody {
            pos: ARENA.wrap(self.body.pos + self.heading.vector(SHIP.radius)),
            vel: self.body.vel + self.heading.vector(GUN.bullet_speed),
        })
    }

    /// Bounces off a surface that faces `outward` and moves at `surface_vel`.
    pub(super) fn bounce(&mut self, outward: Vec2, surface_vel: Vec2) {
        let inward_speed = (surface_vel - self.body.vel).along(outward);
        let rebound = SHIP.least_bounce.max(inward_speed / 2);
        self.body.vel = (self.body.vel + outward.with_length(inward_speed + rebound)).capped(SHIP.top_speed);
    }

    pub(super) fn was_just_bumped(&self) -> bool {
        self.bump_grace > 0
    }

    /// Takes the damage of hitting a rock, which drains the shield but never the hull.
    pub(super) fn bump(&mut self, drain: u16) {
        self.damage(drain.min(self.shield));
        self.bump_grace = SHIP.bump_grace;
    }

    /// Takes damage from the shield first, and then from the hull.
    pub(super) fn damage(&mut self, amount: u16) -> Impact {
        let through = amount.saturating_sub(self.shield);
        self.shield = self.shield.saturating_sub(amount);
        self.hull = self.hull.saturating_sub(through);
        self.recharge_wait = SHIP.recharge_delay;
        if through == 0 { Impact::Shield } else { Impact::Hull }
    }

    /// Records that `seat` has just hit this ship.
    pub(super) fn record_hit_by(&mut self, seat: Seat) {
        self.hit_credits[seat.index()] = SHIP.hit_credit;
    }

    /// The seat that hit this ship last, if that was recent. There are several if they hit in the same tick.
    pub(super) fn last_attackers(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let latest = self.hit_credits.into_iter().fold(1, u8::max);
        Seat::all().zip(self.hit_credits).filter(move |&(_, ticks)| ticks == latest).map(|(seat, _)| seat)
    }

    pub(super) fn level(&self, power_up: PowerUp) -> u8 {
        self.levels[power_up as usize]
    }

    pub(super) fn gain(&mut self, power_up: PowerUp) {
        self.levels[power_up as usize] = POWER_UP_CAP.min(self.level(power_up) + 1);
    }

    /// Removes one of the power-up that the ship has most of, and returns it.
    pub(super) fn lose_power_up(&mut self) -> Option<PowerUp> {
        let most = POWER_UPS.into_iter().max_by_key(|&power_up| self.level(power_up))?;
        self.levels[most as usize] = self.level(most).checked_sub(1)?;
        Some(most)
    }

    pub(super) fn is_valid(&self, seats: usize) -> bool {
        self.body.is_valid(SHIP.top_speed)
            && self.shield <= FULL
            && self.hull <= FULL
            && self.levels.iter().all(|&level| level <= POWER_UP_CAP)
            && self.turning.is_valid()
            && self.hit_credits[seats..].iter().all(|&ticks| ticks == 0)
    }
}
