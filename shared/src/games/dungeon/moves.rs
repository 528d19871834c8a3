//! The cells of a floor, and the steps between them.

use serde::{Deserialize, Serialize};

/// A cell's column and row, counted from the top left.
pub type Cell = [u8; 2];

/// A step to a neighbouring cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants are directions on the map")]
pub enum Move {
    Left,
    Right,
    Up,
    Down,
}

impl Move {
    /// All four steps.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
}
