//! The messages on `/ws`, in both formats.
//!
//! bincode has no field names, so a released type here only ever gains variants at its end.

mod lobby;

pub use lobby::{Lobby, MatchResult, Occupant, Player};
