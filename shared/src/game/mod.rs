//! What every game has in common: its description, the traits that its rules implement, and its standings.

mod bot_level;
mod controls;
mod event;
mod info;
mod prediction;
mod presence;
mod rules;
mod standing;

pub use bot_level::BotLevel;
pub use controls::Controls;
pub(crate) use event::{GameEvent, public_and_confirmed};
pub use info::{Contest, GameInfo, Setting, Settings, Setup};
pub(crate) use info::{LONGEST_RUN, SyncMode};
pub(crate) use prediction::PredictionHints;
pub(crate) use presence::{Attendance, Presence, SeatEvent};
#[cfg(test)]
pub(crate) use rules::Secrets;
pub(crate) use rules::{AwaitedMove, Bot, BotPlan, Game, RealTimeGame, TurnBasedGame};
pub use standing::Standing;
pub(crate) use standing::{Placing, places};
