//! Compiles the built-in games as a crate of their own, which proves that their rules use only the public API.
//!
//! In their source, `crate::game` and the like now lead to these imports.

#![expect(dead_code, unused_imports, unreachable_pub, reason = "it is compiled, and never run")]
#![allow(unfulfilled_lint_expectations, reason = "nothing here is exported, so no documentation is missed")]

use seedcade_shared::{
    Arcade, ArcadeError, Millis, Refusal, Rng, Seat, Seed, TICKS_PER_SECOND, Tick, codec, game, math,
};

#[path = "../src/games/mod.rs"]
mod games;
