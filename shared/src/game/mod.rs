//! What every game has in common.

mod info;
mod rules;
mod standing;

pub(crate) use info::SyncMode;
pub use info::{GameInfo, Setting, Settings, Setup};
pub(crate) use rules::{Bot, BotPlan, Effect, Game, NoMove, SeatEvent};
pub use rules::{BotLevel, Controls};
pub use standing::Standing;
pub(crate) use standing::{Placing, Presence, places};
