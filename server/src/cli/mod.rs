//! The program `seedcade-server`: everything that belongs to the process rather than to one server.

mod args;
mod commands;
mod logging;
mod program;
mod signals;

pub use program::{run_arcade, run_command_line};
