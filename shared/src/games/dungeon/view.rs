//! What everyone sees: all of the run except the enemies' next steps and the floors below.

use serde::{Deserialize, Serialize};

use super::{
    constants::GLYPHS,
    moves::{Cell, Move},
    things::{EnemyKind, Gift, ItemKind, Tool},
    walls::Walls,
};

/// A run between two moves.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The number of the floor, from 1.
    pub floor: u8,
    /// The floor's rows, written in [`GLYPHS`]. The player is not drawn on them. Every kind of item or enemy
    /// has the same glyph, and a locked door is a wall.
    pub map: Vec<String>,
    /// Where the player is.
    pub you: Cell,
    /// Where the goal is. It leads to the next floor.
    pub goal: Cell,
    /// The items that have not been picked up.
    pub items: Vec<Item>,
    /// The enemies on this floor.
    pub enemies: Vec<Enemy>,
    /// The player's health. The run ends when it reaches 0.
    pub health: u8,
    /// The moves left on this floor. From revision 2, each move beyond them costs 1 health.
    pub moves_left: u16,
    /// Moves made in the whole run.
    pub steps: u16,
    /// The points so far.
    pub score: u32,
    /// Why the run ended, once it has.
    pub ending: Option<Ending>,
    /// The most health that the player can have.
    pub full_health: u8,
    /// The locked doors. Revision 1 has nothing in this field or the later ones.
    pub doors: Vec<Cell>,
    /// The cells in which the player would be hurt at the end of this turn, unless they strike an enemy away.
    pub threats: Vec<Threat>,
    /// For how many more turns the enemies are frozen.
    pub frozen_for: u8,
    /// What the player carries.
    pub pack: Option<Pack>,
    /// The gifts from which the player must choose before they walk on.
    pub offer: Option<[Gift; 3]>,
}

impl View {
    /// The cell that a step from `from` leads to, or `None` if a wall or the edge is in the way. A door is in the
    /// way unless the player has a key.
    pub fn step(&self, from: Cell, way: Move) -> Option<Cell> {
        self.barriers().step(from, way)
    }

    /// The health that the player would lose for ending this turn in `cell`.
    pub fn threat(&self, cell: Cell) -> u8 {
        self.threats.iter().find(|threat| threat.at == cell).map_or(0, |threat| threat.damage)
    }

    /// The health that enemies would take if the player stepped into `cell`, or struck what is in it.
    pub fn cost_of_step(&self, cell: Cell) -> u8 {
        let enemy = self.enemies.iter().find(|enemy| enemy.at == cell);
        enemy.map_or_else(|| self.threat(cell), |enemy| enemy.cost_to_strike)
    }

    /// How many steps the shortest way to the goal has, without any key or bomb.
    pub fn steps_to_goal(&self) -> Option<u16> {
        let walls = self.walls();
        *walls.distances(self.goal).get(walls.index(self.you))?
    }

    /// The walls, without the doors that the player can unlock.
    pub(super) fn barriers(&self) -> Walls {
        let mut walls = self.walls();
        for &door in self.doors.iter().filter(|_| self.pack.as_ref().is_some_and(|pack| pack.keys > 0)) {
            let index = walls.index(door);
            walls.cells.get_mut(index).into_iter().for_each(|is_wall| *is_wall = false);
        }
        walls
    }

    pub(super) fn walls(&self) -> Walls {
        let cells = self.map.iter().flat_map(|row| row.chars()).map(|glyph| glyph == GLYPHS[1]);
        Walls { side: self.map.len() as u8, cells: cells.collect() }
    }
}

/// Something that the player picks up by stepping on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Where it lies.
    pub at: Cell,
    /// The health that it gives, or a tenth of the points for gold.
    pub value: u8,
    /// What it is.
    #[serde(default)]
    pub kind: ItemKind,
}

impl Item {
    /// The only item of revision 1.
    pub(super) fn healing(at: Cell, value: u8) -> Self {
        Self { at, value, kind: ItemKind::Health }
    }
}

/// An enemy. In revision 1 it hurts the player once and disappears.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enemy {
    /// A number that no other enemy on this floor has.
    pub id: u8,
    /// Where it is.
    pub at: Cell,
    /// The health that it takes.
    pub strength: u8,
    /// How it behaves.
    #[serde(default)]
    pub kind: EnemyKind,
    /// Its own health. It is 0 in revision 1, where enemies cannot be struck.
    #[serde(default)]
    pub health: u8,
    /// Whether it is asleep, or is a shooter or a splitter that sits out this turn. A sleeper still strikes.
    #[serde(default)]
    pub is_resting: bool,
    /// The health that all enemies would take this turn if the player struck this one. It is 0 for one out of reach.
    #[serde(default)]
    pub cost_to_strike: u8,
}

impl Enemy {
    /// The only enemy of revision 1.
    pub(super) fn walker(id: u8, at: Cell, strength: u8) -> Self {
        Self { id, at, strength, kind: EnemyKind::Walker, health: 0, is_resting: false, cost_to_strike: 0 }
    }
}

/// A cell that enemies will strike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Threat {
    /// Where it is.
    pub at: Cell,
    /// The health that a player there would lose.
    pub damage: u8,
}

/// What the player carries from floor to floor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pack {
    /// How many doors they can unlock.
    pub keys: u8,
    /// Their tools.
    pub tools: Vec<Tool>,
    /// How many tools they can carry.
    pub room: u8,
    /// The gifts that they have taken, in order.
    pub gifts: Vec<Gift>,
    /// The health that their blow takes from an enemy.
    pub blow: u8,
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
    /// The floor's moves ran out, and from revision 2 the health that stands in for them.
    OutOfMoves,
    /// The player left, or did not move for ten minutes.
    GaveUp,
}
