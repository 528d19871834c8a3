//! `/leaderboard`: the API's data as HTML pages that need no script.

mod board;
mod chart;
mod layout;
mod matches;
mod player;
mod routes;
mod widgets;

pub(super) use routes::routes;
