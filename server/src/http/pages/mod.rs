//! The HTML pages: `/leaderboard` and `/embed`, which show the API's data, the page that loads the client, the API
//! reference, the admin page, and errors.

mod admin;
mod api_reference;
mod board;
mod board_choices;
mod board_link;
mod board_table;
mod board_view;
mod chart;
mod choose;
mod client;
mod embed;
mod embed_layout;
mod error;
mod files;
mod game;
mod layout;
mod lineup;
mod live;
mod match_list;
mod match_result;
mod page;
mod player;
mod preview;
mod routes;
mod rules;
mod search;
mod season_menu;
mod seasons;
mod versus;
mod widgets;

pub(super) use error::explain_to_browsers;
pub(super) use files::paths as file_paths;
pub(super) use routes::routes;
