//! Five Point Five: two to five ships clear a field of rocks, and then duel.
//!
//! While any rock is left, bullets only push. When the last one breaks they do damage, and the last ship wins
//! the round.

mod body;
mod buttons;
mod constants;
mod controls;
mod equipment;
mod event;
mod formation;
mod hazard;
pub(crate) mod r1;
pub(crate) mod r2;
mod rock_id;
mod turning;
mod view;

pub use constants::{ARENA_SIZE, ID};
pub use controls::{DASH, FIRE, LEFT, PICK_PERK, RIGHT, THRUST};
pub use equipment::{Perk, PowerUp, PowerUps};
pub use event::{BlastCause, Event, Impact};
pub use hazard::{ArenaKind, Hazard, HazardKind};
pub use rock_id::{RockId, RockSize};
pub use view::{
    Bullet, BulletKind, Dash, Formation, Mine, Mode, Phase, Pickup, Rock, RockKind, Ship, Status, View,
};
// Only the balance benchmark uses this, so it is no part of the promised API.
#[doc(hidden)]
pub use r2::trial::{Entrant, Trial};
