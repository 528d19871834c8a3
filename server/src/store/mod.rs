//! The database. The same queries run on PostgreSQL and on SQLite.
//!
//! [`Store`] is only a connection pool. Each file adds the queries about one subject to it.

mod batch;
mod boards;
mod copy;
mod cursors;
mod daily;
mod database;
mod decode;
mod entries;
mod error;
mod matches;
mod migrations;
mod moderation;
mod names;
mod open;
mod players;
mod postgres;
mod results;
mod rooms;
mod sqlite;
mod stats;

pub(crate) use boards::{BoardSummary, PageStart, RankedRow};
pub(crate) use copy::CopyError;
pub(crate) use cursors::{BoardCursor, HistoryCursor};
pub(crate) use database::{BACKGROUND_TIMEOUT, REQUEST_TIMEOUT, Store, with_timeout};
pub(crate) use error::{OpenError, StoreError, unavailable};
pub(crate) use matches::{MatchFilter, StoredMatch, StoredStanding};
pub(crate) use players::AccountStatus;
pub(crate) use postgres::UrlError;
pub(crate) use rooms::{RoomChange, RoomId, RoomKey, StoredLogPart};
