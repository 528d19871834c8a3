//! Finding paths between walls. The view, the bot and the released rules all use this, so its results must
//! not change.

use std::collections::VecDeque;

use super::moves::{Cell, Move};

/// Which cells of a square floor are walls.
#[derive(Clone)]
pub(super) struct Walls {
    /// The width and height, in cells.
    pub(super) side: u8,
    /// Whether each cell is a wall, row by row.
    pub(super) cells: Vec<bool>,
}

impl Walls {
    /// The position of a cell in `cells`, and in the result of `distances`.
    pub(super) fn index(&self, [x, y]: Cell) -> usize {
        usize::from(y) * usize::from(self.side) + usize::from(x)
    }

    /// The cell that a step leads to, or `None` if a wall or the edge is in the way.
    pub(super) fn step(&self, from: Cell, way: Move) -> Option<Cell> {
        self.adjacent(from, way).filter(|&to| self.is_open(to))
    }

    /// The next cell in a direction, wall or not, or `None` at the edge.
    pub(super) fn adjacent(&self, [x, y]: Cell, way: Move) -> Option<Cell> {
        let to = match way {
            Move::Left => [x.checked_sub(1)?, y],
            Move::Right => [x.checked_add(1)?, y],
            Move::Up => [x, y.checked_sub(1)?],
            Move::Down => [x, y.checked_add(1)?],
            _ => return None,
        };
        to.iter().all(|&along| along < self.side).then_some(to)
    }

    pub(super) fn set(&mut self, cell: Cell, is_wall: bool) {
        let index = self.index(cell);
        self.cells[index] = is_wall;
    }

    /// A cell and the eight round it, as far as they are on the floor.
    pub(super) fn around(&self, [x, y]: Cell) -> Vec<Cell> {
        let near = |along: u8| along.saturating_sub(1)..(along + 2).min(self.side);
        near(y).flat_map(|y| near(x).map(move |x| [x, y])).collect()
    }

    /// The number of steps from `start` to each cell, or `None` for a cell that cannot be reached.
    pub(super) fn distances(&self, start: Cell) -> Vec<Option<u16>> {
        let (mut distances, mut queue) = (vec![None; self.cells.len()], VecDeque::from([(start, 0)]));
        distances[self.index(start)] = Some(0);
        while let Some((cell, distance)) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if distances[self.index(next)].is_none() {
                    distances[self.index(next)] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Move::ALL.into_iter().filter_map(move |way| self.step(cell, way))
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        cell.iter().all(|&along| along < self.side) && self.cells.get(self.index(cell)) == Some(&false)
    }

    pub(super) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.side).flat_map(|y| (0..self.side).map(move |x| [x, y])).filter(|&cell| self.is_open(cell))
    }
}
