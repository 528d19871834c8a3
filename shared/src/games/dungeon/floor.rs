//! One floor: how it grows from a seed, and how its enemies wander.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Cell, Enemy, FLOORS, GLYPHS, Item, Move};
use crate::rng::Rng;

pub(super) const SIDES: [u8; 10] = [5, 6, 8, 9, 11, 13, 15, 17, 18, 20];
const WALL_PERCENT: u32 = 26;
const STRONGEST: u8 = 9;
/// No enemy starts nearer than this many steps.
const ELBOW_ROOM: u16 = 3;

/// A square of cells, row by row.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Walls {
    pub(super) side: u8,
    pub(super) cells: Vec<bool>,
}

impl Walls {
    pub(super) fn index(&self, [x, y]: Cell) -> usize {
        usize::from(y) * usize::from(self.side) + usize::from(x)
    }

    pub(super) fn step(&self, [x, y]: Cell, way: Move) -> Option<Cell> {
        let to = match way {
            Move::Left => [x.checked_sub(1)?, y],
            Move::Right => [x.checked_add(1)?, y],
            Move::Up => [x, y.checked_sub(1)?],
            Move::Down => [x, y.checked_add(1)?],
        };
        self.is_open(to).then_some(to)
    }

    /// The steps from `start` to each cell that can be reached.
    pub(super) fn distances(&self, start: Cell) -> Vec<Option<u16>> {
        let (mut distances, mut queue) = (vec![None; self.cells.len()], VecDeque::from([(start, 0)]));
        while let Some((cell, distance)) = queue.pop_front() {
            if distances[self.index(cell)].is_none() {
                distances[self.index(cell)] = Some(distance);
                queue.extend(self.neighbours(cell).map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Move::ALL.into_iter().filter_map(move |way| self.step(cell, way))
    }

    fn is_open(&self, cell: Cell) -> bool {
        cell.iter().all(|&along| along < self.side) && self.cells.get(self.index(cell)) == Some(&false)
    }

    fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.side).flat_map(|y| (0..self.side).map(move |x| [x, y])).filter(|&cell| self.is_open(cell))
    }

    /// Scatters walls until most of the square hangs together, and fills in the rest.
    fn around(start: Cell, side: u8, rng: &mut Rng) -> Self {
        loop {
            let mut walls =
                Self { side, cells: (0..u16::from(side).pow(2)).map(|_| rng.chance(WALL_PERCENT)).collect() };
            let start_index = walls.index(start);
            walls.cells[start_index] = false;
            walls.cells = walls.distances(start).iter().map(Option::is_none).collect();
            if 5 * walls.open_cells().count() >= 3 * walls.cells.len() {
                return walls;
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Floor {
    pub(super) number: u8,
    pub(super) walls: Walls,
    pub(super) you: Cell,
    pub(super) goal: Cell,
    pub(super) items: Vec<Item>,
    pub(super) enemies: Vec<Enemy>,
    pub(super) moves_left: u16,
}

impl Floor {
    pub(super) fn new(number: u8, rng: &mut Rng) -> Self {
        let side = SIDES[usize::from(number - 1)];
        let you = [(); 2].map(|()| rng.pick(&[0, side - 1]));
        let walls = Walls::around(you, side, rng);
        let distances = walls.distances(you);
        let distance = |cell: &Cell| distances[walls.index(*cell)].unwrap_or(0);
        let goal = walls.open_cells().max_by_key(distance).unwrap_or(you);
        // One shortest way starts clear of enemies.
        let way: Vec<_> = std::iter::successors(Some(goal), |cell| {
            walls.neighbours(*cell).find(|nearer| distance(nearer) < distance(cell))
        })
        .collect();
        let mut spots: Vec<_> = walls.open_cells().filter(|cell| !way.contains(cell)).collect();
        rng.shuffle(&mut spots);

        let item_spots = spots.split_off(spots.len().saturating_sub(usize::from(side) / 2));
        let items = item_spots.into_iter().map(|at| Item { at, value: rng.between(2, 6) as u8 }).collect();
        let strengths = [1 + i32::from(number) / 4, 3 + i32::from(number) / 2];
        let enemies = (0..(walls.cells.len() * (5 + usize::from(number) / 5) / 100) as u8)
            .zip(spots.into_iter().filter(|cell| distance(cell) >= ELBOW_ROOM))
            .map(|(id, at)| Enemy { id, at, strength: rng.between(strengths[0], strengths[1]) as u8 })
            .collect();
        let moves_left = distance(&goal) * 3 / 2 + u16::from(side) + 4;
        Self { number, you, goal, items, enemies, moves_left, walls }
    }

    /// Each steps onto a cell with nothing on it but perhaps the player, if there is one.
    pub(super) fn move_enemies(&mut self, rng: &mut Rng) {
        for index in 0..self.enemies.len() {
            let is_free = |&cell: &Cell| self.glyph(cell) == GLYPHS[0];
            let free: Vec<_> = self.walls.neighbours(self.enemies[index].at).filter(is_free).collect();
            if !free.is_empty() {
                self.enemies[index].at = rng.pick(&free);
            }
        }
    }

    pub(super) fn map(&self) -> Vec<String> {
        let side = self.walls.side;
        (0..side).map(|y| (0..side).map(|x| self.glyph([x, y])).collect()).collect()
    }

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
            && things.all(|(at, amount)| self.walls.is_open(at) && amount <= STRONGEST)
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
