//! How a result changes ratings, totals and leaderboards. Nothing here touches the database.

mod board;
mod calendar;
mod overall;
mod rating;
mod record;
mod result;
mod rows;
mod rules;
mod season;
mod stats;
mod unranked;

pub(crate) use board::{BoardKey, BoardKind, BoardScope, PlayerKind};
pub(crate) use calendar::{Calendar, FIRST_DAY, Period};
pub(crate) use overall::{COUNTED_ROWS, OVERALL_FORMULA, Overall, main_boards, overall};
pub(crate) use rating::{Contestant, RatingChange, Skill, rate, restore};
pub(crate) use record::{PlayerRecord, Tally, TallyKey, differences};
pub(crate) use result::{RankedResult, Rating, Rival};
pub(crate) use rows::{BoardRow, Evidence, RankedRow, rank};
pub(crate) use rules::{is_versus, known_game, known_games, remember_uninstalled, rules_of, team_size};
pub(crate) use season::{Season, SeasonError, SeasonId, SeasonIdError, SeasonStatus};
pub(crate) use stats::PlayerStats;
pub(crate) use unranked::{ROOM_CLOSED, VOIDED, unranked_code};
