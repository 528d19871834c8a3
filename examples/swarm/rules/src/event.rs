//! What the rules report, so that a client can show it.

use seedcade_shared::{Seat, game::GameEvent, math::Vec2};
use serde::{Deserialize, Serialize};

use crate::Kind;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Fired { seat: Seat },
    Killed { id: u32, kind: Kind, at: Vec2 },
    Collected { id: u32, at: Vec2 },
    Upgraded { barrels: i32 },
    Crashed { seat: Seat, at: Vec2 },
    WaveCleared { bonus: u32 },
}

impl GameEvent for Event {
    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(self.clone())
    }

    /// Small things show at once. A lost life waits for the server, because taking it back would confuse.
    fn needs_confirming(&self) -> bool {
        !matches!(self, Self::Fired { .. } | Self::Killed { .. } | Self::Collected { .. })
    }

    fn key(&self) -> u64 {
        match *self {
            Self::Fired { seat } => 3 * seat.index() as u64,
            Self::Killed { id, .. } => 3 * u64::from(id) + 1,
            Self::Collected { id, .. } => 3 * u64::from(id) + 2,
            _ => 0,
        }
    }
}
