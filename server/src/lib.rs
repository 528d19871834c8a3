//! The Seedcade server. It gives each room a task and its sockets, stores the results, and serves the API,
//! the leaderboard pages and the browser client. The games' rules and the rooms' logic are in
//! `seedcade-shared`.
//!
//! [`run`] runs one server inside your own program. [`run_command_line`] is the whole program
//! `seedcade-server`, and [`run_arcade`] is the same program with games of your own.

#![warn(missing_docs)]

// The modules are grouped in layers, from the bottom up. A module imports only from its own layer and those
// below it, and no two files import each other.

// Small parts that know nothing about the rest of the server.
mod address;
mod base64_text;
mod branding;
mod data_folder;
mod files;
mod flag_values;
mod ids;
mod json_time;
mod listing;
mod metrics;
mod mutex;
mod names;
mod random;
mod ranking;
mod secrets;

// The database, and what clients may do.
mod access;
mod limits;
mod store;

// What a room needs: sockets, players, and a way to the database that never makes it wait.
mod persistence;
mod players;
mod transport;

// The live rooms, and the tasks that follow the database.
mod backlog;
mod feed;
mod rooms;
mod webhooks;

// Several servers as one, and the way to a room on any of them.
mod cluster;
mod routing;

// The shared state, and the tasks that use it.
mod app;
mod connection;
mod database_tasks;
mod pruning;

// The routes.
mod http;

// One whole server.
mod banner;
mod config;
mod server;

// The program.
mod cli;

#[cfg(test)]
mod tests;

pub use cli::{run_arcade, run_command_line};
pub use config::{Config, ConfigError};
pub use http::BrowserClient;
pub use server::{ServerError, install, run};
