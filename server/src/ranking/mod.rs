//! How a result changes ratings, totals and leaderboards. Nothing here touches the database.

mod board;
mod rating;
mod rows;
mod rules;

pub(crate) use board::{BoardKey, BoardKind, Period, PlayerKind};
pub(crate) use rating::{Participant, PlayerStats, RatingChange, rate};
pub(crate) use rows::{BoardRow, BoardRows, RankedResult};
pub(crate) use rules::{rules_of, team_size};
