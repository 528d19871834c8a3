//! What a game's rules are made of: its description, the traits that it implements, and its standings.
//!
//! Start at [`Game`]. With [`math`](crate::math), [`codec`](crate::codec) and [`Rng`](crate::Rng), this is all that
//! the built-in games use.

mod bot_level;
mod controls;
mod event;
mod info;
mod info_check;
mod prediction;
mod presence;
mod rules;
mod setting;
mod standing;

pub use bot_level::BotLevel;
pub use controls::Controls;
pub use event::GameEvent;
pub(crate) use info::SyncMode;
pub use info::{Contest, GameInfo, LONGEST_RUN, Setup};
pub(crate) use info_check::{check_id, check_text};
pub use prediction::PredictionHints;
pub use presence::{Attendance, Presence, SeatEvent};
pub use rules::{AwaitedMove, Bot, BotPlan, Game, RealTimeGame, Secrets, TurnBasedGame};
pub use setting::{Setting, Settings};
pub use standing::{Placing, Standing, places};
