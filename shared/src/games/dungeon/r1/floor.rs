//! One floor: how it is generated from a seed, and how its enemies move.

use serde::{Deserialize, Serialize};

use crate::{
    Rng,
    games::dungeon::{Cell, FLOORS, GLYPHS, walls::Walls},
};

/// The width and height of each floor, in cells.
const SIDES: [u8; FLOORS as usize] = [5, 6, 8, 9, 11, 13, 15, 17, 18, 20];
const WALL_PERCENT: u32 = 26;
/// A snapshot with a stronger enemy or a more valuable item is refused.
const MAX_STRENGTH: u8 = 9;
/// No enemy starts fewer than this many steps from the player.
const MIN_ENEMY_DISTANCE: u16 = 3;

/// An item as snapshots store it. The view has its own type, which may gain fields.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct FloorItem {
    pub(super) at: Cell,
    pub(super) value: u8,
}

/// An enemy as snapshots store it. The view has its own type, which may gain fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FloorEnemy {
    pub(super) id: u8,
    pub(super) at: Cell,
    pub(super) strength: u8,
}

/// The fields of [`Walls`] that snapshots store.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Walls")]
struct WallsLayout {
    side: u8,
    cells: Vec<bool>,
}

/// The floor that the player is on.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Floor {
    /// The number of the floor, from 1.
    pub(super) number: u8,
    #[serde(with = "WallsLayout")]
    pub(super) walls: Walls,
    /// The player's cell.
    pub(super) you: Cell,
    pub(super) goal: Cell,
    pub(super) items: Vec<FloorItem>,
    pub(super) enemies: Vec<FloorEnemy>,
    pub(super) moves_left: u16,
}

impl Floor {
    /// Generates a floor. The player starts in a corner, and the goal is the cell that takes the most steps
    /// to reach.
    pub(super) fn new(number: u8, rng: &mut Rng) -> Self {
        let side = SIDES[usize::from(number - 1)];
        let you = [(); 2].map(|()| rng.pick(&[0, side - 1]));
        let walls = random_walls(you, side, rng);
        let distances = walls.distances(you);
        let distance = |cell: &Cell| distances[walls.index(*cell)].unwrap_or(0);
        let goal = walls.open_cells().max_by_key(distance).unwrap_or(you);
        // Items and enemies start off one shortest path, so the goal can be reached in time.
        let path: Vec<_> = std::iter::successors(Some(goal), |cell| {
            walls.neighbours(*cell).find(|nearer| distance(nearer) < distance(cell))
        })
        .collect();
        let mut spots: Vec<_> = walls.open_cells().filter(|cell| !path.contains(cell)).collect();
        rng.shuffle(&mut spots);

        let item_spots = spots.split_off(spots.len().saturating_sub(usize::from(side) / 2));
        let items =
            item_spots.into_iter().map(|at| FloorItem { at, value: rng.between(2, 6) as u8 }).collect();
        let strengths = [1 + i32::from(number) / 4, 3 + i32::from(number) / 2];
        let enemies = (0..(walls.cells.len() * (5 + usize::from(number) / 5) / 100) as u8)
            .zip(spots.into_iter().filter(|cell| distance(cell) >= MIN_ENEMY_DISTANCE))
            .map(|(id, at)| FloorEnemy { id, at, strength: rng.between(strengths[0], strengths[1]) as u8 })
            .collect();
        let moves_left = distance(&goal) * 3 / 2 + u16::from(side) + 4;
        Self { number, you, goal, items, enemies, moves_left, walls }
    }

    /// Moves each enemy to a random neighbouring cell that is empty or holds the player. An enemy with no
    /// such cell stays.
    pub(super) fn move_enemies(&mut self, rng: &mut Rng) {
        for index in 0..self.enemies.len() {
            let is_free = |&cell: &Cell| self.glyph(cell) == GLYPHS[0];
            let free: Vec<_> = self.walls.neighbours(self.enemies[index].at).filter(is_free).collect();
            if !free.is_empty() {
                self.enemies[index].at = rng.pick(&free);
            }
        }
    }

    /// The floor as rows of glyphs, without the player.
    pub(super) fn map(&self) -> Vec<String> {
        let side = self.walls.side;
        (0..side).map(|y| (0..side).map(|x| self.glyph([x, y])).collect()).collect()
    }

    /// Whether a decoded floor is safe to play on.
    pub(super) fn is_valid(&self) -> bool {
        let items = self.items.iter().map(|item| (item.at, item.value));
        let mut things = items.chain(self.enemies.iter().map(|enemy| (enemy.at, enemy.strength)));
        (1..=FLOORS).contains(&self.number)
            && self.walls.side == SIDES[usize::from(self.number - 1)]
            && self.walls.cells.len() == usize::from(self.walls.side).pow(2)
            && self.items.len() + self.enemies.len() <= self.walls.cells.len()
            && usize::from(self.moves_left) <= 2 * self.walls.cells.len()
            && self.walls.is_open(self.you)
            && self.walls.is_open(self.goal)
            && things.all(|(at, amount)| self.walls.is_open(at) && amount <= MAX_STRENGTH)
    }

    fn glyph(&self, cell: Cell) -> char {
        let [floor, wall, goal, item, enemy] = GLYPHS;
        match cell {
            _ if !self.walls.is_open(cell) => wall,
            _ if cell == self.goal => goal,
            _ if self.items.iter().any(|item| item.at == cell) => item,
            _ if self.enemies.iter().any(|enemy| enemy.at == cell) => enemy,
            _ => floor,
        }
    }
}

/// Scatters walls until at least three fifths of the floor can be reached from `start`, and then fills in
/// the cells that cannot.
fn random_walls(start: Cell, side: u8, rng: &mut Rng) -> Walls {
    loop {
        let mut walls =
            Walls { side, cells: (0..u16::from(side).pow(2)).map(|_| rng.chance(WALL_PERCENT)).collect() };
        let start_index = walls.index(start);
        walls.cells[start_index] = false;
        walls.cells = walls.distances(start).iter().map(Option::is_none).collect();
        if 5 * walls.open_cells().count() >= 3 * walls.cells.len() {
            return walls;
        }
    }
}
