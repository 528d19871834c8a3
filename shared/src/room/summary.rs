//! What a server needs to know about a room in order to list it and to match players to it.

use crate::{PlayerId, RoomCode};

/// A room as people outside it see it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// The room's code.
    pub code: RoomCode,
    /// The game's id.
    pub game: &'static str,
    /// The host's name, once there is one.
    pub host: Option<String>,
    /// How many seats people and programs have.
    pub players: usize,
    /// How many seats bots have.
    pub bots: usize,
    /// How many seats there are now.
    pub seats: usize,
    /// Whether a newcomer gets a seat, at the latest in the next match.
    pub joinable: bool,
    /// Whether a match is running.
    pub playing: bool,
    /// Whether the room is listed: it is public, and not everyone has left it.
    pub public: bool,
    /// Whether it is a quick match that takes strangers: it has not started, and has no couch.
    pub quick: bool,
    /// Everyone who is connected or has a seat.
    pub members: Vec<PlayerId>,
}
