//! The limits that a host can set. The doc comments on the fields are the text of `--help`.

use std::time::Duration;

use clap::Args;
use seedcade_shared::protocol::MAX_MESSAGE_BYTES;

use crate::flag_values::{self, OnOff, at_least};

/// The defaults are high enough for a class of thirty who share one address.
#[derive(Args, Clone, Copy)]
pub(crate) struct Limits {
    /// Off lifts the limit on messages a second, and every limit on one address
    #[arg(long, env = "SEEDCADE_RATE_LIMITS", default_value = "on", value_name = "on|off",
          value_parser = flag_values::switch)]
    pub(super) rate_limits: OnOff,

    /// The most connections that may be open at once
    #[arg(long, env = "SEEDCADE_MAX_CONNECTIONS", default_value_t = 10_000, value_parser = at_least(1))]
    pub(super) max_connections: u32,

    /// The most rooms that may be open at once
    #[arg(long, env = "SEEDCADE_MAX_ROOMS", default_value_t = 10_000, value_parser = at_least(1))]
    pub(crate) max_rooms: u32,

    /// The most streams of events that may be open at once. Each also counts as a connection
    #[arg(long, env = "SEEDCADE_MAX_STREAMS", default_value_t = 2000, value_parser = at_least(1))]
    pub(crate) max_streams: u32,

    /// The largest WebSocket message that a client may send
    #[arg(long, env = "SEEDCADE_MAX_MESSAGE_BYTES", default_value_t = MAX_MESSAGE_BYTES as u32,
          value_parser = flag_values::number(256..=MAX_MESSAGE_BYTES as u32))]
    pub(crate) max_message_bytes: u32,

    /// The largest request body that a client may send
    #[arg(long, env = "SEEDCADE_MAX_BODY_BYTES", default_value_t = 16 << 10, value_parser = at_least(256))]
    pub(crate) max_body_bytes: u32,

    /// How long a client may take to send a request, to say hello, or to read more of an answer
    #[arg(long, env = "SEEDCADE_HELLO_SECONDS", default_value_t = 10, value_parser = at_least(1))]
    pub(crate) hello_seconds: u32,

    /// The most messages a second on one WebSocket. Five seconds' worth may come at once
    #[arg(long, env = "SEEDCADE_MESSAGES_PER_SECOND", default_value_t = 150, value_parser = at_least(1))]
    pub(super) messages_per_second: u32,

    /// The most connections that one address may have open
    #[arg(long, env = "SEEDCADE_CONNECTIONS_PER_ADDRESS", default_value_t = 300, value_parser = at_least(1))]
    pub(super) connections_per_address: u32,

    /// The most rooms that one address may be in at once. Twice as many are allowed for going back to one's own seat
    #[arg(long, env = "SEEDCADE_ROOMS_PER_ADDRESS", default_value_t = 60, value_parser = at_least(1))]
    pub(super) rooms_per_address: u32,

    /// The most kilobytes a second of JSON views of real-time matches to one address. Further views are skipped
    #[arg(long, env = "SEEDCADE_VIEW_KILOBYTES_PER_SECOND", default_value_t = 8000, value_parser = at_least(1))]
    pub(super) view_kilobytes_per_second: u32,

    /// The most HTTP requests a minute from one address
    #[arg(long, env = "SEEDCADE_REQUESTS_PER_MINUTE", default_value_t = 3000, value_parser = at_least(1))]
    pub(super) requests_per_minute: u32,

    /// The most new players an hour from one address
    #[arg(long, env = "SEEDCADE_PLAYERS_PER_HOUR", default_value_t = 200, value_parser = at_least(1))]
    pub(super) players_per_hour: u32,

    /// The most changes of name an hour from one address
    #[arg(long, env = "SEEDCADE_RENAMES_PER_HOUR", default_value_t = 1000, value_parser = at_least(1))]
    pub(super) renames_per_hour: u32,

    /// The most new rooms a minute from one address
    #[arg(long, env = "SEEDCADE_ROOMS_PER_MINUTE", default_value_t = 60, value_parser = at_least(1))]
    pub(super) rooms_per_minute: u32,

    /// The most entries into a room a minute from one address. Going back to one's own seat does not count
    #[arg(long, env = "SEEDCADE_JOINS_PER_MINUTE", default_value_t = 120, value_parser = at_least(1))]
    pub(super) joins_per_minute: u32,

    /// The most wrong room codes, recovery codes, invites, read keys and admin tokens a minute from one address
    #[arg(long, env = "SEEDCADE_WRONG_CODES_PER_MINUTE", default_value_t = 60, value_parser = at_least(1))]
    pub(super) wrong_codes_per_minute: u32,
}

impl Limits {
    pub(crate) fn hello_timeout(&self) -> Duration {
        Duration::from_secs(self.hello_seconds.into())
    }

    /// The most messages a second on one socket, or `None` if rate limits are off.
    pub(crate) fn message_rate(&self) -> Option<u32> {
        (self.rate_limits == OnOff::On).then_some(self.messages_per_second)
    }
}
