//! Tests that need several layers of the server, and its private parts. Those in `server/tests/` use only
//! what is public.

mod closed_routes;
#[path = "../../tests/binary/json_client.rs"]
#[expect(dead_code, reason = "only the tests of the program use all of it")]
mod json_client;
mod lease;
mod overload;
mod paused_server;
mod store;
mod timers;
