//! The database. The same queries run on PostgreSQL and on SQLite.
//!
//! [`Store`] is little more than a connection pool. Each file adds the queries about one subject to it.
//!
//! A transaction takes its locks in this order, so two can never deadlock: the backlog, players in order of id,
//! the seasons, and last the rows that all results share.

mod accounts;
mod admin_log;
mod backlog;
mod backup;
mod batch;
mod blocks;
mod boards;
mod cluster;
mod copy;
mod cursors;
mod daily;
mod database;
mod decode;
mod error;
mod events;
mod games;
mod history;
mod invites;
mod keys;
mod leaders;
mod match_rows;
mod matches;
mod migrations;
mod moderation;
mod names;
mod new_match;
mod open;
mod personal_data;
mod players;
mod postgres;
mod pruning;
mod rated_match;
mod rebuild;
mod records;
mod rerating;
mod results;
mod rooms;
mod script;
mod seasons;
mod skills;
mod small_boards;
mod sqlite;
mod stats;
mod tallies;
mod tasks;
mod time_zones;
mod webhooks;

pub(crate) use accounts::{Account, AccountList};
pub(crate) use admin_log::LogEntry;
pub(crate) use backup::{BackupError, back_up};
pub(crate) use boards::{BoardSummary, PageOfRows, PageStart};
pub(crate) use cluster::{
    ClusterStore, ClusterView, LEASE, LeaseConnection, NewRoom, Node, NodeId, Placement, Renewal,
    RoomLocator, RoomOwner, RoomWrite, TakeoverConnection,
};
pub(crate) use copy::CopyError;
pub(crate) use cursors::{BoardCursor, EventId, HistoryCursor, TimeCursor};
pub(crate) use database::{BACKGROUND_TIMEOUT, REQUEST_TIMEOUT, Store, with_timeout};
pub(crate) use error::{InviteError, OpenError, StoreError, unavailable};
pub(crate) use events::{Change, Event};
pub(crate) use invites::{Admission, Invite};
pub(crate) use keys::ReadKey;
pub(crate) use matches::{MatchFilter, StoredMatch, StoredStanding};
pub(crate) use names::Actor;
#[cfg(test)]
pub(crate) use personal_data::PERSONAL_DATA;
pub(crate) use players::AccountStatus;
pub(crate) use postgres::UrlError;
pub(crate) use pruning::PRUNED_AT_ONCE;
pub(crate) use rooms::{ClaimedRoom, RoomChange, RoomId, RoomKey};
