//! The public constructors that need a list of games.
//!
//! The engine names no game: it takes an arcade as an argument. These functions pass it the installed one or the
//! built-in one, which is why they stand here, above both the engine and the games.

use crate::{
    Arcade, Millis, Refusal, RoomCode, Seat,
    game::{BotLevel, Setup},
    games::{installed, seedcade},
    replay::{Exhibition, Playback, Replay, ReplayError},
    room::{Room, RoomConfig, StoredRoom},
    session::Session,
};

impl Arcade {
    /// Adds one of Seedcade's own games, with all its revisions. The ids are `five-point-five`, `acorn`, `stance`,
    /// `whirligig`, `sector-7g`, `hoshi`, `squid-run`, `flappy-duck` and `dungeon`.
    pub fn built_in(self, id: &str) -> Self {
        self.with_game_of(&seedcade(), id)
    }

    /// Adds all of Seedcade's own games.
    pub fn every_built_in(self) -> Self {
        let built_in = seedcade();
        built_in.games().fold(self, |arcade, game| arcade.with_game_of(&built_in, game.id))
    }
}

impl Room {
    /// A room with nobody in it. `entropy` must come from the operating system, since secret seeds are drawn
    /// from it.
    pub fn new(code: RoomCode, config: &RoomConfig, entropy: [u8; 32], now: Millis) -> Result<Self, Refusal> {
        Self::new_in(installed(), code, config, entropy, now)
    }

    /// Rebuilds a room from a [`Checkpoint`](crate::room::Checkpoint), with nobody connected. Its match stays
    /// paused until its players are back. For each of [`Room::all_unsettled`] that is already stored, call
    /// [`Room::settle`] next.
    pub fn resume(whole: &[u8], tail: &[u8], entropy: [u8; 32], now: Millis) -> Result<Self, Refusal> {
        Self::resume_with_log(whole, &[], tail, entropy, now)
    }

    /// Like [`Room::resume`], but also for an incremental checkpoint. `log` is its log parts, joined in order.
    pub fn resume_with_log(
        whole: &[u8],
        log: &[u8],
        tail: &[u8],
        entropy: [u8; 32],
        now: Millis,
    ) -> Result<Self, Refusal> {
        Self::resume_in(installed(), StoredRoom { whole, log, tail }, entropy, now)
    }
}

impl Session {
    /// A session that has not connected yet.
    pub fn new(token: impl Into<String>) -> Self {
        Self::new_in(installed(), token.into())
    }
}

impl Exhibition {
    /// Starts a match with one bot for each of `levels`, whatever number of seats `setup` names.
    pub fn new(setup: Setup, levels: &[BotLevel]) -> Result<Self, Refusal> {
        Self::new_in(installed(), setup, levels)
    }
}

impl Replay {
    /// Starts to play the match again.
    pub fn play(&self) -> Result<Playback, ReplayError> {
        Playback::new(installed(), self)
    }

    /// Plays the match again and returns the hash of its final state. This proves that the standings follow
    /// from the log. It does not prove which server the replay came from.
    pub fn verify(&self) -> Result<u64, ReplayError> {
        Ok(self.play()?.into_end()?.hash())
    }

    /// Plays the match again, and returns the seats whose players were there when it was decided.
    pub fn seats_that_stayed(&self) -> Result<Vec<Seat>, ReplayError> {
        Ok(self.play()?.into_end()?.seats_that_stayed())
    }
}
