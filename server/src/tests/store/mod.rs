//! The store's tests. Each runs on SQLite and on PostgreSQL.

mod boards;
mod club;
mod events;
mod league;
mod long_histories;
mod players;
#[path = "../../../tests/binary/postgres.rs"]
mod postgres;
mod recomputation;
mod rerating;
mod results;
mod support;
