//! What everyone sees: all of the run except the enemies' next steps and the floors below.

use serde::{Deserialize, Serialize};

use super::{
    constants::GLYPHS,
    moves::{Cell, Move},
    walls::Walls,
};

/// A run between two moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The number of the floor, from 1.
    pub floor: u8,
    /// The floor's rows, written in [`GLYPHS`]. The player is not drawn on them.
    pub map: Vec<String>,
    /// Where the player is.
    pub you: Cell,
    /// Where the goal is. It leads to the next floor.
    pub goal: Cell,
    /// The items that have not been picked up.
    pub items: Vec<Item>,
    /// The enemies that have not struck yet.
    pub enemies: Vec<Enemy>,
    /// The player's health. The run ends when it reaches 0.
    pub health: u8,
    /// The moves left on this floor.
    pub moves_left: u16,
    /// Moves made in the whole run.
    pub steps: u16,
    /// The points so far.
    pub score: u32,
    /// Why the run ended, once it has.
    pub ending: Option<Ending>,
}

impl View {
    /// The cell that a step from `from` leads to, or `None` if a wall or the edge is in the way.
    pub fn step(&self, from: Cell, way: Move) -> Option<Cell> {
        self.walls().step(from, way)
    }

    pub(super) fn walls(&self) -> Walls {
        let cells = self.map.iter().flat_map(|row| row.chars()).map(|glyph| glyph == GLYPHS[1]);
        Walls { side: self.map.len() as u8, cells: cells.collect() }
    }
}

/// An item, which heals the player who steps on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Where it lies.
    pub at: Cell,
    /// The health that it gives.
    pub value: u8,
}

/// An enemy, which hurts the player once and disappears.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enemy {
    /// A number that no other enemy on this floor has.
    pub id: u8,
    /// Where it is.
    pub at: Cell,
    /// The health that it takes.
    pub strength: u8,
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The last floor's goal was reached.
    Escaped,
    /// Health ran out.
    Slain,
    /// The floor's moves ran out.
    OutOfMoves,
    /// The player left, or did not move for ten minutes.
    GaveUp,
}
