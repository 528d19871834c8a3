//! What the server allows, in all and to one address.

mod gate;
mod pace;

use std::time::Duration;

use clap::Args;
pub(crate) use gate::{Gate, Pass, Quota, Visitor};
pub(crate) use pace::{Pace, Rate};
use seedcade_shared::{ErrorCode, Refusal, protocol::MAX_MESSAGE_BYTES};

use crate::{
    metrics::METRICS,
    values::{self, Switch, at_least},
};

/// The defaults let a class of thirty play behind one address.
#[derive(Args, Clone, Copy)]
pub(crate) struct Limits {
    /// Off lifts the message rate, and every limit on one address
    #[arg(long, env = "SEEDCADE_RATE_LIMITS", default_value = "on", value_name = "on|off", value_parser = values::switch)]
    rate_limits: Switch,

    /// Open connections in all
    #[arg(long, env = "SEEDCADE_MAX_CONNECTIONS", default_value_t = 10_000, value_parser = at_least(1))]
    max_connections: u32,

    /// Rooms in all
    #[arg(long, env = "SEEDCADE_MAX_ROOMS", default_value_t = 10_000, value_parser = at_least(1))]
    pub(crate) max_rooms: u32,

    /// The size of one WebSocket message
    #[arg(long, env = "SEEDCADE_MAX_MESSAGE_BYTES", default_value_t = MAX_MESSAGE_BYTES as u32,
          value_parser = values::number(256..=MAX_MESSAGE_BYTES as u32))]
    pub(crate) max_message_bytes: u32,

    /// The size of one request's body
    #[arg(long, env = "SEEDCADE_MAX_BODY_BYTES", default_value_t = 16 << 10, value_parser = at_least(256))]
    pub(crate) max_body_bytes: u32,

    /// How long a connection may take to send a request, to say hello, or to read more of an answer
    #[arg(long, env = "SEEDCADE_HELLO_SECONDS", default_value_t = 10, value_parser = at_least(1))]
    pub(crate) hello_seconds: u32,

    /// On one WebSocket, which may send five seconds' worth at once
    #[arg(long, env = "SEEDCADE_MESSAGES_PER_SECOND", default_value_t = 150, value_parser = at_least(1))]
    messages_per_second: u32,

    /// Open connections from one address
    #[arg(long, env = "SEEDCADE_CONNECTIONS_PER_ADDRESS", default_value_t = 300, value_parser = at_least(1))]
    connections_per_address: u32,

    /// HTTP requests from one address
    #[arg(long, env = "SEEDCADE_REQUESTS_PER_MINUTE", default_value_t = 3000, value_parser = at_least(1))]
    requests_per_minute: u32,

    /// New players from one address
    #[arg(long, env = "SEEDCADE_PLAYERS_PER_HOUR", default_value_t = 200, value_parser = at_least(1))]
    players_per_hour: u32,

    /// New rooms from one address
    #[arg(long, env = "SEEDCADE_ROOMS_PER_MINUTE", default_value_t = 60, value_parser = at_least(1))]
    rooms_per_minute: u32,

    /// Entries into a room from one address, not counting a return to one's own seat
    #[arg(long, env = "SEEDCADE_JOINS_PER_MINUTE", default_value_t = 120, value_parser = at_least(1))]
    joins_per_minute: u32,

    /// Wrong room codes, recovery codes and admin tokens from one address
    #[arg(long, env = "SEEDCADE_WRONG_CODES_PER_MINUTE", default_value_t = 60, value_parser = at_least(1))]
    wrong_codes_per_minute: u32,
}

impl Limits {
    pub(crate) fn hello_within(&self) -> Duration {
        Duration::from_secs(self.hello_seconds.into())
    }

    /// Messages a second on one socket, if they are limited.
    pub(crate) fn message_rate(&self) -> Option<u32> {
        (self.rate_limits == Switch::On).then_some(self.messages_per_second)
    }
}

/// A limit that was reached.
#[derive(Debug)]
pub(crate) struct Exceeded {
    pub(crate) sentence: String,
    /// Whether it is the server that is full, through no fault of this visitor.
    pub(crate) is_global: bool,
    pub(crate) retry_seconds: Option<u64>,
}

impl Exceeded {
    /// `limit` is the name of the flag, which the metrics count refusals by.
    pub(crate) fn in_all(limit: &'static str, sentence: String) -> Self {
        Self { is_global: true, ..Self::by_visitor(limit, sentence, None) }
    }

    fn by_visitor(limit: &'static str, sentence: String, retry_seconds: Option<u64>) -> Self {
        METRICS.refused(limit);
        Self { sentence, is_global: false, retry_seconds }
    }
}

impl From<Exceeded> for Refusal {
    fn from(exceeded: Exceeded) -> Self {
        Self::new(
            if exceeded.is_global { ErrorCode::Unavailable } else { ErrorCode::TooMany },
            exceeded.sentence,
        )
    }
}
