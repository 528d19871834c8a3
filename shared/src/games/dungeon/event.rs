//! The events of Dungeon.

use serde::{Deserialize, Serialize};

use super::{
    moves::Cell,
    things::{EnemyKind, Gift, ItemKind, Tool},
    view::Ending,
};
use crate::{Seat, game::GameEvent};

/// Something that happened in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `View`")]
pub enum Event {
    /// An item that heals was picked up, or a potion was drunk.
    Healed { at: Cell, by: u8 },
    /// The player lost health to what is at this cell. In revision 1 the enemy is then gone.
    Hurt { at: Cell, by: u8 },
    /// A goal was reached.
    Cleared { floor: u8, points: u32 },
    /// The run is over.
    Ended { how: Ending },
    /// An enemy lost health. Revision 1 has none of the events from here on.
    Struck { at: Cell, by: u8 },
    /// An enemy was killed.
    Killed { at: Cell, kind: EnemyKind, points: u32 },
    /// A splitter became two, and the new one is here.
    Split { at: Cell },
    /// An item that does not heal was picked up.
    Found { at: Cell, kind: ItemKind, points: u32 },
    /// A door was unlocked.
    Opened { at: Cell },
    /// A tool was used.
    Used { tool: Tool },
    /// A gift was taken, or with `None` points were taken instead.
    Chose { gift: Option<Gift>, points: u32 },
}

impl GameEvent for Event {
    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
