//! What everyone sees, which is all but the enemies' next steps and the floors below.

use serde::{Deserialize, Serialize};

use super::{GLYPHS, floor::Walls};
use crate::game::public_and_confirmed;

/// A column and a row, from the top left.
pub type Cell = [u8; 2];

/// A step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are as on the map")]
pub enum Move {
    Left,
    Right,
    Up,
    Down,
}

impl Move {
    /// Every step.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
}

/// A run between two moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// From 1.
    pub floor: u8,
    /// Its rows, in [`GLYPHS`]. The player is not on it.
    pub map: Vec<String>,
    /// Where the player is.
    pub you: Cell,
    /// Where the way down is.
    pub goal: Cell,
    /// Those still lying there.
    pub items: Vec<Item>,
    /// Those still about.
    pub enemies: Vec<Enemy>,
    /// The run ends with none.
    pub health: u8,
    /// On this floor.
    pub moves_left: u16,
    /// Moves made in the whole run.
    pub steps: u16,
    /// The points so far.
    pub score: u32,
    /// Once the run is over.
    pub ending: Option<Ending>,
}

impl View {
    /// Where a step from `from` leads, unless into a wall.
    pub fn step(&self, from: Cell, way: Move) -> Option<Cell> {
        self.walls().step(from, way)
    }

    pub(super) fn walls(&self) -> Walls {
        let cells = self.map.iter().flat_map(|row| row.chars()).map(|glyph| glyph == GLYPHS[1]);
        Walls { side: self.map.len() as u8, cells: cells.collect() }
    }
}

/// Something that heals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Where it lies.
    pub at: Cell,
    /// The health that it gives.
    pub value: u8,
}

/// Something that hurts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enemy {
    /// Unique on its floor.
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
    /// The floor's moves did.
    OutOfMoves,
    /// The player left, or did not move for ten minutes.
    GaveUp,
}

/// Something that happened.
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
