//! The store's tests. Each runs on SQLite and on PostgreSQL.

mod boards;
mod players;
#[path = "../../../tests/binary/postgres.rs"]
mod postgres;
mod results;
mod support;
