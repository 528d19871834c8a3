//! Seedcade's benchmarks and its simulation of bad links. Nothing here is for other programs to use.

// The wasm module takes one function from the simulation.
#![cfg_attr(target_arch = "wasm32", expect(dead_code))]

#[cfg(not(target_arch = "wasm32"))]
mod arena;
mod balance;
#[cfg(not(target_arch = "wasm32"))]
mod boards;
#[cfg(not(target_arch = "wasm32"))]
mod cards;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod drills;
#[cfg(target_arch = "wasm32")]
mod exports;
#[cfg(not(target_arch = "wasm32"))]
mod gunners;
mod links;
mod masher;
#[cfg(not(target_arch = "wasm32"))]
mod postgres;
#[cfg(not(target_arch = "wasm32"))]
mod process;
mod report;
#[cfg(not(target_arch = "wasm32"))]
mod server;
#[cfg(not(target_arch = "wasm32"))]
mod sizes;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main;
