//! The power-ups that a ship holds: three kinds that stack, one gun and one gadget.

use serde::{Deserialize, Serialize};

use super::tuning::POWER_UP_CAP;
use crate::{
    Rng,
    games::five_point_five::{BulletKind, PowerUp, PowerUps},
};

/// Every power-up, in the order in which shots change a pickup.
pub(super) const POWER_UPS: [PowerUp; 7] = [
    PowerUp::RapidFire,
    PowerUp::Spread,
    PowerUp::PowerShots,
    PowerUp::Mines,
    PowerUp::Recharge,
    PowerUp::Homing,
    PowerUp::ShockWave,
];

pub(super) fn random_power_up(rng: &mut Rng) -> PowerUp {
    rng.pick(&POWER_UPS)
}

/// What a pickup turns into when it is shot.
pub(super) fn next_power_up(power_up: PowerUp) -> PowerUp {
    let index = POWER_UPS.iter().position(|&each| each == power_up).unwrap_or_default();
    POWER_UPS[(index + 1) % POWER_UPS.len()]
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Gear {
    pub(super) rapid_fire: u8,
    pub(super) power_shots: u8,
    pub(super) recharge: u8,
    pub(super) gun: Option<PowerUp>,
    pub(super) gadget: Option<PowerUp>,
}

impl Gear {
    /// Adds a power-up, and returns how many of its kind the ship now has. A gun or a gadget replaces the last.
    pub(super) fn gain(&mut self, power_up: PowerUp) -> u8 {
        let stack = |level: &mut u8| {
            *level = POWER_UP_CAP.min(*level + 1);
            *level
        };
        match power_up {
            PowerUp::RapidFire => return stack(&mut self.rapid_fire),
            PowerUp::PowerShots => return stack(&mut self.power_shots),
            PowerUp::Recharge => return stack(&mut self.recharge),
            PowerUp::Spread | PowerUp::Homing => self.gun = Some(power_up),
            PowerUp::Mines | PowerUp::ShockWave => self.gadget = Some(power_up),
        }
        1
    }

    /// Removes and returns the gun, or else the gadget, or else one of the power-up that the ship has most of.
    pub(super) fn lose(&mut self) -> Option<PowerUp> {
        self.gun.take().or_else(|| self.gadget.take()).or_else(|| {
            let stacks = [
                (&mut self.rapid_fire, PowerUp::RapidFire),
                (&mut self.power_shots, PowerUp::PowerShots),
                (&mut self.recharge, PowerUp::Recharge),
            ];
            let (level, power_up) = stacks.into_iter().max_by_key(|(level, _)| **level)?;
            *level = level.checked_sub(1)?;
            Some(power_up)
        })
    }

    pub(super) fn bullet_kind(self) -> BulletKind {
        match self.gun {
            Some(PowerUp::Spread) => BulletKind::Spread,
            Some(PowerUp::Homing) => BulletKind::Homing,
            _ => BulletKind::Plain,
        }
    }

    pub(super) fn stacks(self) -> PowerUps {
        let Self { rapid_fire, power_shots, recharge, .. } = self;
        PowerUps { rapid_fire, power_shots, recharge, cap: POWER_UP_CAP }
    }

    pub(super) fn is_valid(self) -> bool {
        self.rapid_fire.max(self.power_shots).max(self.recharge) <= POWER_UP_CAP
    }
}
