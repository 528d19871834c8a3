//! The moves of Whirligig.

use serde::{Deserialize, Serialize};

use super::weapon::{Aim, Item};

/// What a seat can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Ends the turn with a shot.
    Fire(Aim),
    /// Shows the others where the barrel points.
    Aim(Aim),
    /// Buys one of an item.
    Buy(Item),
    /// Leaves the shop.
    Done,
    /// Says that the others may skip a round in which this seat is still alive. Revision 1 lacks it.
    AllowSkip,
    /// Ends the round at once, if [`View::can_skip`](super::View::can_skip). It needs no turn.
    Skip,
}
