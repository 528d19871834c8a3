//! The real binary, over real sockets.

#![expect(clippy::unwrap_used, reason = "test helpers fail by panicking")]

mod accounts;
mod admin;
mod api;
mod bad_input;
mod boards;
mod cable;
mod harness;
mod hosts;
mod limits;
mod names;
mod operating;
mod outages;
mod play;
mod pooler;
mod postgres;
mod restarts;
mod results;
mod scores;
mod secrets;
mod startup;
mod storage;
