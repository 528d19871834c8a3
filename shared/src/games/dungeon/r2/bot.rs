//! The computer player.
//!
//! The easy bot is a route-finder: it heads for the goal round the enemies, and strikes only what is in its way. The
//! medium bot also waits, fights and uses its tools. The hard bot also fetches items, and chooses its gifts well.

use super::hero::{BOMB_STEPS, POTION_HEALTH};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Game},
    games::dungeon::{
        Cell, EnemyKind, Gift, Item, ItemKind, Move, Pack, Tool, View,
        route::{self, steps_between},
    },
};

const TICKS_BETWEEN_MOVES: u32 = 16;
/// How many steps a bot walks to save 1 health, while it has moves to spare.
const CAUTION: u32 = 3;

/// A computer player of Dungeon.
pub(crate) struct DungeonBot {
    level: BotLevel,
    rng: Rng,
    /// Its floor, and the cell that it was in at each of its turns there.
    trail: (u8, Vec<Cell>),
}

impl<G: Game<View = View>> Bot<G> for DungeonBot {
    type Choice = Option<Move>;

    fn new(_seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { level, rng, trail: (0, Vec::new()) }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        if std::mem::replace(&mut self.trail.0, view.floor) != view.floor {
            self.trail.1.clear();
        }
        self.trail.1.push(view.you);
        let play = match (view.offer, &view.pack) {
            (Some(offer), _) if self.level == BotLevel::Hard => Some(best_gift(view, offer)),
            (Some(_), _) => Some(self.rng.pick(&Move::GIFTS)),
            (None, Some(pack)) if self.level != BotLevel::Easy => self.play_well(view, pack),
            _ => self.skirt(view),
        };
        BotPlan::new(play, TICKS_BETWEEN_MOVES)
    }
}

impl DungeonBot {
    /// A cost that grows with each return to a cell, which ends a dance with an enemy that mirrors the bot.
    fn boredom(&self, cell: Cell) -> u32 {
        let visits = self.trail.1.iter().filter(|&&visited| visited == cell).count() as u32;
        2 * visits.saturating_sub(1).pow(2)
    }

    fn skirt(&self, view: &View) -> Option<Move> {
        let (walls, costs) = (view.barriers(), route::costs(view, view.goal, CAUTION));
        let cost = |way| {
            walls.step(view.you, way).and_then(|cell| Some(costs[walls.index(cell)]? + self.boredom(cell)))
        };
        Move::ALL
            .into_iter()
            .filter_map(|way| Some((cost(way)?, way)))
            .min_by_key(|&(cost, _)| cost)
            .map(|(_, way)| way)
    }

    fn play_well(&self, view: &View, pack: &Pack) -> Option<Move> {
        let walls = view.barriers();
        let (from_you, from_goal) = (walls.distances(view.you), walls.distances(view.goal));
        let steps = |distances: &[Option<u16>], cell| distances[walls.index(cell)].unwrap_or(u16::MAX / 4);
        // It keeps some moves in hand for fights and for ways round enemies.
        let spare = 4 + view.map.len() as u16;
        let has_time_for = |cell| steps(&from_you, cell) + steps(&from_goal, cell) + spare <= view.moves_left;
        let wanted = view.items.iter().filter(|item| {
            self.level == BotLevel::Hard
                && item.at != view.you
                && has_time_for(item.at)
                && is_worth_fetching(view, pack, item)
        });
        let target = wanted.map(|item| item.at).min_by_key(|&at| steps(&from_you, at)).unwrap_or(view.goal);
        let is_hurried = steps(&from_goal, view.you) + 6 > view.moves_left;
        let caution = if is_hurried { 1 } else { CAUTION };
        let costs = route::costs(view, target, caution);

        // Each option is a move, the health that it loses at once, and the cost of the route from there on.
        let onwards = |cell| walls.neighbours(cell).filter_map(|next| costs[walls.index(next)]).min();
        let staying = onwards(view.you).unwrap_or(0);
        let options = Move::ALL.into_iter().filter_map(|way| {
            let cell = walls.step(view.you, way)?;
            Some(match view.enemies.iter().find(|enemy| enemy.at == cell) {
                Some(enemy) => (
                    way,
                    enemy.cost_to_strike,
                    staying.saturating_sub(if enemy.kind == EnemyKind::Chaser { 6 } else { 1 }),
                ),
                None if cell == target => (way, view.threat(cell), 0),
                None if cell == view.goal || view.doors.contains(&cell) => {
                    (way, view.threat(cell), costs[walls.index(cell)]?)
                }
                None => (way, view.threat(cell), onwards(cell)? + self.boredom(cell)),
            })
        });
        let waiting =
            (!is_hurried).then_some((Move::Wait, view.threat(view.you), staying + self.boredom(view.you)));
        let (play, harm, _) =
            options.chain(waiting).min_by_key(|&(_, harm, cost)| u32::from(harm) * (caution + 1) + cost)?;
        Some(tool_to_use(view, pack, harm).map_or(play, Tool::to_move))
    }
}

fn is_worth_fetching(view: &View, pack: &Pack, item: &Item) -> bool {
    let is_guarded = view
        .enemies
        .iter()
        .any(|enemy| enemy.kind == EnemyKind::Guard && steps_between(enemy.at, item.at) <= 1);
    let is_wanted = match item.kind {
        ItemKind::Health => view.health.saturating_add(item.value) <= view.full_health,
        ItemKind::Gold | ItemKind::Key => view.health + 2 >= view.full_health,
        _ => pack.tools.len() < pack.room.into(),
    };
    is_wanted && !is_guarded
}

/// The tool that is worth using before a move that would cost this much health.
fn tool_to_use(view: &View, pack: &Pack, harm: u8) -> Option<Tool> {
    let near = view.enemies.iter().filter(|enemy| steps_between(enemy.at, view.you) <= BOMB_STEPS).count();
    let is_serious = harm >= 4 || (harm > 0 && view.health <= 2 * harm + 2);
    let is_useful = |tool: &&Tool| match tool {
        Tool::Potion => view.health + POTION_HEALTH <= view.full_health,
        Tool::Bomb => is_serious && near > 0,
        Tool::Frost => is_serious,
    };
    pack.tools.iter().find(is_useful).copied()
}

fn best_gift(view: &View, offer: [Gift; 3]) -> Move {
    let worth = |gift| match gift {
        Gift::Feast => view.full_health - view.health,
        Gift::Shield => 14,
        Gift::Sword | Gift::Satchel => 11,
        Gift::Heart | Gift::Fang => 8,
        Gift::Lantern => 4,
        Gift::Purse | Gift::Keys => 1,
    };
    offer.into_iter().zip(Move::GIFTS).max_by_key(|&(gift, _)| worth(gift)).map_or(Move::Down, |(_, way)| way)
}
