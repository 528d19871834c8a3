//! Five Point Five: two to five ships clear a field of rocks, and then duel.
//!
//! While any rock is left, bullets only push. When the last one breaks they do damage, and the last ship wins
//! the round.

mod constants;
mod controls;
mod event;
pub(crate) mod r1;
mod rock_id;
mod view;

pub use constants::{ARENA_SIZE, ID};
pub use controls::{FIRE, LEFT, RIGHT, THRUST};
pub use event::{Event, Impact};
pub use rock_id::{RockId, RockSize};
pub use view::{Bullet, Formation, Phase, Pickup, PowerUp, PowerUps, Rock, Ship, Status, View};
