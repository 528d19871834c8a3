//! The input of a real-time game.

use serde::{Deserialize, Serialize};

/// The buttons that a seat holds. Bit `n` is the button named at index `n` of
/// [`GameInfo::controls`](super::GameInfo::controls).
///
/// ```
/// use seedcade_shared::{game::Controls, games::five_point_five::{FIRE, LEFT}};
///
/// let held = Controls::NONE.with(FIRE, true);
/// assert!(held.has(FIRE) && !held.has(LEFT));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls(pub u32);

impl Controls {
    /// Nothing held.
    pub const NONE: Self = Self(0);

    /// Whether all of `buttons` are held.
    pub fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// These controls with `buttons` held or released.
    #[must_use]
    pub fn with(self, buttons: Self, held: bool) -> Self {
        Self(if held { self.0 | buttons.0 } else { self.0 & !buttons.0 })
    }
}
