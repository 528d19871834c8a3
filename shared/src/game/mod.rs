//! What every game has in common.

mod info;
mod rules;
mod sim;
mod standing;

pub use info::{Contest, GameInfo, Setting, Settings, Setup};
pub(crate) use info::{LONGEST_RUN, SyncMode};
pub(crate) use rules::{Bot, BotPlan, Effect, Game, NoMove, SeatEvent, Wait, public_and_confirmed};
pub use rules::{BotLevel, Controls};
pub(crate) use sim::{Listing, Sim};
pub use standing::Standing;
pub(crate) use standing::{Attendance, Placing, Presence, places};
