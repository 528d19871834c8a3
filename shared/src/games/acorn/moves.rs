//! The moves of Acorn.

use serde::{Deserialize, Serialize};

/// What a squirrel can do on its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Turns a card of the row face up, counting from 0.
    Flip(u8),
    /// Saves this turn's acorns, and ends the turn.
    Keep,
}
