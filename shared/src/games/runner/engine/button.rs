//! The state of the only button.

use crate::{game::Controls, games::runner::RISE};

/// Whether a runner's button is down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RiseButton {
    Released,
    Held,
}

impl RiseButton {
    pub(super) fn held_if(condition: bool) -> Self {
        if condition { Self::Held } else { Self::Released }
    }

    pub(super) fn controls(self) -> Controls {
        Controls::NONE.with(RISE, self == Self::Held)
    }
}
