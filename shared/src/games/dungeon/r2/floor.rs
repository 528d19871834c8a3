//! The floor that the player is on.

use serde::{Deserialize, Serialize};

use crate::games::dungeon::{Cell, EnemyKind, FLOORS, GLYPHS, ItemKind, walls::Walls};

pub(super) const SMALLEST_SIDE: u8 = 5;
pub(super) const LARGEST_SIDE: u8 = 20;
/// No splitter splits once a floor has this many enemies.
pub(super) const MOST_ENEMIES: usize = 60;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Floor {
    /// The number of the floor, from 1.
    pub(super) number: u8,
    /// A locked door is a wall here too.
    #[serde(with = "WallsLayout")]
    pub(super) walls: Walls,
    pub(super) doors: Vec<Cell>,
    /// The player's cell.
    pub(super) you: Cell,
    pub(super) goal: Cell,
    pub(super) items: Vec<FloorItem>,
    pub(super) enemies: Vec<FloorEnemy>,
    pub(super) moves_left: u16,
    /// For how many more turns the enemies are frozen.
    pub(super) frozen_for: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FloorItem {
    pub(super) at: Cell,
    pub(super) kind: ItemKind,
    pub(super) value: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FloorEnemy {
    pub(super) id: u8,
    pub(super) kind: EnemyKind,
    pub(super) at: Cell,
    pub(super) strength: u8,
    pub(super) health: u8,
    /// Whether it has yet to notice the player. Only the kinds that chase ever sleep.
    pub(super) is_asleep: bool,
    /// Whether this is the turn in which a shooter or a splitter does nothing.
    pub(super) is_pausing: bool,
}

/// The fields of [`Walls`] that snapshots store.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Walls")]
struct WallsLayout {
    side: u8,
    cells: Vec<bool>,
}

impl Floor {
    pub(super) fn enemy_at(&self, cell: Cell) -> Option<usize> {
        self.enemies.iter().position(|enemy| enemy.at == cell)
    }

    /// Whether an enemy may move into a cell. None stands on an item or the goal, so every glyph always shows.
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        cell != self.you && self.glyph(cell) == GLYPHS[0]
    }

    /// Turns a wall or a door into open floor.
    pub(super) fn open(&mut self, cell: Cell) {
        self.walls.set(cell, false);
        self.doors.retain(|&door| door != cell);
    }

    /// The floor as rows of glyphs, without the player.
    pub(super) fn map(&self) -> Vec<String> {
        let side = self.walls.side;
        (0..side).map(|y| (0..side).map(|x| self.glyph([x, y])).collect()).collect()
    }

    fn glyph(&self, cell: Cell) -> char {
        let [floor, wall, goal, item, enemy] = GLYPHS;
        match cell {
            _ if !self.walls.is_open(cell) => wall,
            _ if cell == self.goal => goal,
            _ if self.items.iter().any(|item| item.at == cell) => item,
            _ if self.enemy_at(cell).is_some() => enemy,
            _ => floor,
        }
    }

    /// Whether a decoded floor is safe to play on.
    pub(super) fn is_valid(&self) -> bool {
        let side = self.walls.side;
        let mut places = (self.items.iter().map(|item| item.at))
            .chain(self.enemies.iter().map(|enemy| enemy.at))
            .chain([self.you, self.goal]);
        (1..=FLOORS).contains(&self.number)
            && (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side)
            && self.walls.cells.len() == usize::from(side).pow(2)
            && self.items.len().max(self.doors.len()).max(self.enemies.len()) <= MOST_ENEMIES
            && self.moves_left < 1 << 12
            && self.doors.as_flattened().iter().all(|&along| along < side)
            && places.all(|cell| self.walls.is_open(cell))
    }
}
