//! `/api/v1`. Each resource has one file, with its routes and the types of their requests and answers.
//!
//! The doc comments on handlers and on those types become the OpenAPI document. A type's `#[schema(as = …)]`
//! is its name there, which generated clients depend on.

mod account;
mod admin;
mod admission;
mod board_csv;
pub(super) mod board_entry;
mod board_lookup;
pub(super) mod board_page;
pub(super) mod board_params;
mod cursor;
mod docs;
mod etag;
mod events;
mod export;
mod games;
pub(super) mod leaderboards;
mod match_csv;
mod match_json;
pub(super) mod matches;
mod openapi;
pub(super) mod overall;
pub(super) mod paging;
mod personal_data;
pub(super) mod players;
pub(super) mod rooms;
mod routes;
pub(super) mod schema;
pub(super) mod scope_params;
pub(super) mod season_json;
pub(super) mod seasons;
pub(super) mod time;
pub(super) mod versus;

pub(super) use routes::routes;
