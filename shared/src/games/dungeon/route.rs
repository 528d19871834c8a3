//! Routes that weigh their length against their danger, for bots and for a player who taps a cell.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    moves::{Cell, Move},
    things::EnemyKind,
    view::View,
};

impl View {
    /// A way to `target` that is short, and keeps out of harm where that costs little. It lists each step with the
    /// cell that it leads to, and is empty if the player is there, or cannot get there.
    pub fn route_to(&self, target: Cell) -> Vec<(Move, Cell)> {
        let (walls, costs) = (self.barriers(), costs(self, target, 3));
        let step_from = |from: Cell| {
            let steps = Move::ALL.into_iter().filter_map(|way| Some((way, walls.step(from, way)?)));
            let priced = steps.filter_map(|(way, to)| Some((costs[walls.index(to)]?, (way, to))));
            priced.min_by_key(|&(cost, _)| cost).map(|(_, step)| step).filter(|_| from != target)
        };
        std::iter::successors(step_from(self.you), |&(_, cell)| step_from(cell)).collect()
    }
}

/// The cost of reaching `target` from each cell, in the order of [`Walls::index`](super::walls::Walls::index). A step
/// costs 1, and each point of health that it is likely to lose costs `caution`.
pub(super) fn costs(view: &View, target: Cell, caution: u32) -> Vec<Option<u32>> {
    let walls = view.barriers();
    let mut tolls = vec![1; walls.cells.len()];
    let mut add = |cell, toll: u32| {
        tolls.get_mut(walls.index(cell)).into_iter().for_each(|sum| *sum += toll);
    };
    for enemy in &view.enemies {
        let harm = u32::from(enemy.strength) * caution;
        match enemy.kind {
            EnemyKind::Guard => {
                add(enemy.at, 2 * harm);
                walls.neighbours(enemy.at).for_each(|beside| add(beside, harm));
            }
            // What moves will be elsewhere by the time that the route gets there.
            _ if steps_between(enemy.at, view.you) > 4 && enemy.kind != EnemyKind::Shooter => {}
            _ => add(enemy.at, harm),
        }
    }
    for threat in view.threats.iter().filter(|threat| steps_between(threat.at, view.you) <= 2) {
        add(threat.at, u32::from(threat.damage) * caution);
    }
    // A route neither spends a key nor leaves the floor unless it must.
    view.doors.iter().chain([&view.goal]).filter(|&&cell| cell != target).for_each(|&cell| add(cell, 1000));

    let mut costs = vec![None; walls.cells.len()];
    let mut queue = BinaryHeap::from_iter(walls.is_open(target).then_some(Reverse((0, target))));
    while let Some(Reverse((cost, cell))) = queue.pop() {
        let index = walls.index(cell);
        if costs[index].is_none() {
            // The goal is safe whatever threatens it, because the floor ends before any enemy acts.
            let cost = cost + if cell == view.goal && cell == target { 1 } else { tolls[index] };
            costs[index] = Some(cost);
            queue.extend(walls.neighbours(cell).map(|next| Reverse((cost, next))));
        }
    }
    costs
}

/// How many steps apart two cells would be with no walls.
pub(super) fn steps_between([x, y]: Cell, [other_x, other_y]: Cell) -> u8 {
    x.abs_diff(other_x).saturating_add(y.abs_diff(other_y))
}
