//! The computer player.
//!
//! Every level heads for the goal. The medium and hard bots avoid enemies, and the hard bot also fetches
//! items.

use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Game},
    games::dungeon::{Cell, FULL_HEALTH, Move, View},
};

const TICKS_BETWEEN_MOVES: u32 = 16;
/// The bot fetches an item only if that leaves this many moves for walking round enemies.
const SPARE_MOVES: u16 = 6;

/// A computer player of Dungeon.
pub(crate) struct DungeonBot {
    level: BotLevel,
    rng: Rng,
}

impl<G: Game<View = View>> Bot<G> for DungeonBot {
    type Choice = Option<Move>;

    fn new(_seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { level, rng }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        let walls = view.walls();
        let steps = |distances: &[Option<u16>], cell| distances[walls.index(cell)].unwrap_or(0);
        let (from_you, from_goal) = (walls.distances(view.you), walls.distances(view.goal));
        let needs_health = self.level == BotLevel::Hard && view.health + 4 <= FULL_HEALTH;
        let is_in_reach =
            |&at: &Cell| steps(&from_you, at) + steps(&from_goal, at) + SPARE_MOVES <= view.moves_left;
        let items = view.items.iter().map(|item| item.at).filter(|at| needs_health && is_in_reach(at));
        let from_target = walls.distances(items.min_by_key(|&at| steps(&from_you, at)).unwrap_or(view.goal));

        let avoids_enemies =
            self.level != BotLevel::Easy && steps(&from_goal, view.you) + 2 <= view.moves_left;
        let danger = |[x, y]: Cell| -> u16 {
            let threat =
                |at: Cell| [3, 1].get(usize::from(at[0].abs_diff(x) + at[1].abs_diff(y))).unwrap_or(&0);
            view.enemies.iter().map(|enemy| u16::from(enemy.strength) * threat(enemy.at)).sum()
        };
        let cost =
            |to| 3 * steps(&from_target, to) + if avoids_enemies && to != view.goal { danger(to) } else { 0 };
        let mut ways = Move::ALL;
        self.rng.shuffle(&mut ways);
        let open = ways.into_iter().filter_map(|way| Some((way, cost(walls.step(view.you, way)?))));
        BotPlan::new(open.min_by_key(|&(_, cost)| cost).map(|(way, _)| way), TICKS_BETWEEN_MOVES)
    }
}
