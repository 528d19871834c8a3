//! The cells of a floor, and what a player can do in a turn.

use serde::{Deserialize, Serialize};

/// A cell's column and row, counted from the top left.
pub type Cell = [u8; 2];

/// What a player does in a turn. Revision 1 has only the four steps.
///
/// A step onto an enemy strikes it, and a step onto a door unlocks it. While gifts are on offer, the four steps
/// choose among them: see [`Move::GIFTS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants are directions on the map, and the tools")]
pub enum Move {
    Left,
    Right,
    Up,
    Down,
    /// Lets the enemies move.
    Wait,
    Bomb,
    Frost,
    Potion,
}

impl Move {
    /// All four steps.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
    /// The steps that take the first, second and third gift. A step down takes points instead.
    pub const GIFTS: [Self; 3] = [Self::Left, Self::Up, Self::Right];
}
