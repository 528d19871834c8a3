//! The state of a power-up that is waiting to be collected.

use serde::{Deserialize, Serialize};

use super::tuning::{PICKUP, POWER_UPS};
use crate::games::five_point_five::{PowerUp, body::MovingBody};

/// A power-up that is drifting in the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PickupState {
    pub(super) power_up: PowerUp,
    pub(super) body: MovingBody,
    pub(super) ticks_left: u16,
}

impl PickupState {
    pub(super) fn is_valid(&self) -> bool {
        POWER_UPS.contains(&self.power_up)
            && self.body.is_valid(PICKUP.speed)
            && (1..=PICKUP.life).contains(&self.ticks_left)
    }
}
