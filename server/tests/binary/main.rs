//! The real binary, over real sockets.

#![expect(clippy::unwrap_used, reason = "test helpers fail by panicking")]

mod accounts;
mod api;
mod bad_input;
mod boards;
mod harness;
mod play;
mod postgres;
mod startup;
