//! The events of Dungeon.

use serde::{Deserialize, Serialize};

use super::{moves::Cell, view::Ending};
use crate::game::public_and_confirmed;

/// Something that happened in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `View`")]
pub enum Event {
    /// An item was picked up.
    Healed { at: Cell, by: u8 },
    /// An enemy struck, and is gone.
    Hurt { at: Cell, by: u8 },
    /// A goal was reached.
    Cleared { floor: u8, points: u32 },
    /// The run is over.
    Ended { how: Ending },
}

public_and_confirmed!(Event);
