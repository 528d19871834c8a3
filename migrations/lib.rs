//! The SQL files of this folder, as a crate, so that `seedcade-server` can be packaged. Only that crate uses it.

#![warn(missing_docs)]

macro_rules! files {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!($name, ".sql")))),*] };
}

/// Each file's name without its extension, and its text. Add each new migration here. A test of the server fails if
/// this list differs from the folder.
pub const FILES: &[(&str, &str)] = files![
    "0001_players_matches_boards",
    "0002_rooms_and_bans",
    "0003_daily_levels",
    "0004_true_results",
    "0005_revisions",
    "0006_rooms_of_matches",
    "0007_leagues",
    "0008_webhooks",
    "0009_cluster",
    "0010_club",
    "0011_games",
];
