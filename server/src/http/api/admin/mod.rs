//! `/api/v1/admin`. These routes exist only if the server has an admin token.

mod health;
mod invites;
mod keys;
mod log;
mod moderation;
mod players;
mod rooms;
mod routes;
mod seasons;
mod webhook;

pub(super) use routes::routes;
