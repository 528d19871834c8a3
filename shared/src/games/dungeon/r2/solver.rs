//! A search for a way through one floor, which keeps unfair floors out of the game.

use std::collections::BTreeMap;

use super::game::Dungeon;
use crate::{
    Seat,
    game::{Game, Setup, TurnBasedGame},
};

/// The search keeps this many states after each turn. It tries the cheap widths first.
const WIDTHS: [usize; 5] = [1, 6, 40, 300, 3000];

/// Whether a floor of revision 2 can be finished within its moves, by a player who has only what a run starts with:
/// its health and one bomb. The search plays by the real rules, so it knows the steps that the walkers will take.
pub fn can_be_finished(setup: &Setup, number: u8) -> bool {
    let mut start = Dungeon::new(setup);
    start.enter_floor(number);
    WIDTHS.into_iter().any(|width| [2, 5, 12].into_iter().any(|haste| start.has_way_through(width, haste)))
}

impl Dungeon {
    /// Searches for a way to this floor's goal, keeping the best `width` states after each turn. A step
    /// nearer the goal counts for `haste`, and a point of health for 3.
    pub(super) fn has_way_through(&self, width: usize, haste: i32) -> bool {
        let (walls, from_goal) = (&self.floor.walls, self.floor.walls.distances(self.floor.goal));
        let steps = |game: &Self| from_goal[walls.index(game.floor.you)].unwrap_or(u16::MAX);
        let mut beam = vec![self.clone()];
        while !beam.is_empty() {
            let mut children = Vec::new();
            for (game, play) in
                beam.iter().flat_map(|game| game.legal(Seat(0)).into_iter().map(move |play| (game, play)))
            {
                if game.floor.walls.step(game.floor.you, play) == Some(game.floor.goal) {
                    return true;
                }
                let mut child = game.clone();
                child.act(Seat(0), play, &mut Vec::new()).ok();
                if child.hero.health > 0 && steps(&child) <= child.floor.moves_left {
                    children.push(child);
                }
            }
            children.sort_by_cached_key(|game| {
                let enemy_health: i32 = game.floor.enemies.iter().map(|enemy| i32::from(enemy.health)).sum();
                haste * i32::from(steps(game)) - 3 * i32::from(game.hero.health) + enemy_health
            });
            // Only a few states share a cell, so that a wide beam tries other ways round.
            let mut crowds = BTreeMap::new();
            children.retain(|game| {
                *crowds.entry(game.floor.you).and_modify(|crowd| *crowd += 1).or_insert(0) <= width / 60
            });
            children.truncate(width);
            beam = children;
        }
        false
    }
}
