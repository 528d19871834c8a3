//! Tests of the program and of the library's public API, over real sockets and in real time.

#![expect(clippy::unwrap_used, reason = "test helpers fail by panicking")]

mod accounts;
mod admin;
mod api;
mod backup;
mod bad_input;
mod boards;
mod club;
mod cluster;
mod database_proxy;
mod embed;
mod embedded;
mod events;
mod harness;
mod hosts;
mod json_client;
mod league;
mod league_pages;
mod library;
mod limits;
mod moderation;
mod names;
mod operating;
mod outages;
mod pages;
mod parties;
mod play;
mod pooler;
mod postgres;
mod previews;
mod pruning;
mod released_clients;
mod removed_games;
mod restarts;
mod results;
mod revisions;
mod scores;
mod secrets;
mod startup;
mod storage;
mod time_zones;
mod token_cookie;
mod webhooks;
