//! Finished matches: recording them, their file format, and playing them again.

mod bot_player;
mod exhibition;
mod file;
pub(crate) mod headless;
mod playback;
mod recorder;
mod standings;
#[cfg(test)]
mod tests;

pub(crate) use bot_player::BotPlayer;
pub use exhibition::Exhibition;
pub use file::{MAX_FILE_BYTES, Replay, ReplayError};
pub use playback::Playback;
#[cfg(test)]
pub(crate) use recorder::MAX_LOG_BYTES;
pub(crate) use recorder::{Recorder, Recording, SeatRecord};
pub(crate) use standings::SeatOwner;
