//! The timers of a ship's dash.

use serde::{Deserialize, Serialize};

use super::{
    pilot::Pilot,
    tuning::{dash, perk},
};
use crate::games::five_point_five::{Dash, Perk};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DashState {
    /// The ticks left of the dash that is under way, counting this one.
    ticks_left: u16,
    /// The ticks until the ship can dash again.
    wait: u16,
    /// Whether the button has stayed down since the last dash. It must come up before the next.
    is_spent: bool,
}

/// What a dash did in one tick.
#[derive(PartialEq, Eq)]
pub(super) enum DashChange {
    Began,
    Ended,
}

impl DashState {
    /// Runs the timers for one tick. A press that comes early waits for the cooldown, as long as it is held.
    pub(super) fn step(&mut self, is_pressed: bool, pilot: &Pilot) -> Option<DashChange> {
        self.wait = self.wait.saturating_sub(1);
        self.is_spent &= is_pressed;
        if self.is_active() {
            self.ticks_left -= 1;
            return (!self.is_active()).then_some(DashChange::Ended);
        }
        (is_pressed && !self.is_spent && self.wait == 0).then(|| {
            *self = Self { ticks_left: dash::TICKS, wait: cooldown(pilot), is_spent: true };
            DashChange::Began
        })
    }

    /// Ends the dash early, and returns whether one was under way.
    pub(super) fn stop(&mut self) -> bool {
        std::mem::take(&mut self.ticks_left) > 0
    }

    pub(super) fn is_active(self) -> bool {
        self.ticks_left > 0
    }

    pub(super) fn is_parrying(self) -> bool {
        self.ticks_left > dash::TICKS - dash::PARRY_TICKS
    }

    pub(super) fn view(self, pilot: &Pilot) -> Dash {
        let to_go = (u32::from(self.wait) * 100).div_ceil(cooldown(pilot).into()).min(100);
        Dash { charge: 100 - to_go as u8, active: self.is_active(), parrying: self.is_parrying() }
    }
}

fn cooldown(pilot: &Pilot) -> u16 {
    if pilot.has(Perk::QuickDash) { perk::QUICK_COOLDOWN } else { dash::COOLDOWN }
}
