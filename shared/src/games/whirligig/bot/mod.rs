//! The computer player. It needs only the view, so it plays every revision.
//!
//! The hard bot simulates shots until one hits. The easy and medium bots simulate only a few, fire with some
//! error, and correct their later shots by how far they missed.

mod search;

use self::search::{AimSearch, nudged};
use super::{
    moves::Move,
    tank::Tank,
    view::{Phase, View},
    weapon::{Aim, Item, Weapon},
};
use crate::{
    Rng, Seat, TICKS_PER_SECOND, codec,
    game::{Bot, BotLevel, BotPlan, Game},
    math::px,
};

/// How many ticks of flight a bot simulates in each tick of the match. The limit keeps it from slowing other
/// rooms.
const STEPS_PER_TICK: u32 = 400;
/// After searching for this long, or when its turn is nearly over, a bot fires the best shot that it has
/// found.
const MOST_SEARCH_TICKS: u32 = 16 * TICKS_PER_SECOND;
/// How long a bot shows its aim before it fires.
const AIMING_TICKS: u32 = 50;
const IDLE_TICKS: u32 = 20;
/// The bot does not try to correct a shot that missed by this much or more.
const WIDEST_CORRECTED_MISS: i32 = px(170);

/// A computer player of Whirligig.
pub(crate) struct WhirligigBot {
    seat: Seat,
    level: BotLevel,
    rng: Rng,
    /// The round and the turn that `search`, `search_ticks` and `chosen` belong to.
    turn: (u8, u8),
    search: AimSearch,
    search_ticks: u32,
    chosen: Option<Aim>,
    /// The bot's best shot since any tank moved or was destroyed, and how far that shot missed.
    nearest: Option<(Aim, i32)>,
    /// A hash of the round and of the living tanks' positions, which shows when `nearest` is out of date.
    tanks_hash: u64,
}

impl<G: Game<View = View>> Bot<G> for WhirligigBot {
    type Choice = Option<Move>;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self {
            seat,
            level,
            rng,
            turn: (0, 0),
            search: AimSearch::default(),
            search_ticks: 0,
            chosen: None,
            nearest: None,
            tanks_hash: 0,
        }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        let tank = &view.tanks[self.seat.index()];
        if view.can_hurry && !tank.allows_skip && view.phase != Phase::Over {
            return BotPlan::new(Some(Move::AllowSkip), 1);
        }
        if !view.awaits(self.seat) {
            return BotPlan::new(None, IDLE_TICKS);
        }
        if view.phase == Phase::Shop {
            return BotPlan::new(Some(self.purchase(tank).map_or(Move::Done, Move::Buy)), IDLE_TICKS);
        }
        if std::mem::replace(&mut self.turn, (view.round, tank.turn)) != self.turn {
            (self.search, self.search_ticks, self.chosen) = Default::default();
            self.remember_last_shot(view, tank);
        }
        if let Some(aim) = self.chosen {
            return BotPlan::new(Some(Move::Fire(aim)), IDLE_TICKS);
        }
        self.chosen = self.choose(view, tank);
        BotPlan::new(self.chosen.map(Move::Aim), if self.chosen.is_some() { AIMING_TICKS } else { 1 })
    }
}

impl WhirligigBot {
    /// Keeps the last shot if it was the best so far, and forgets all shots if the tanks have changed.
    fn remember_last_shot(&mut self, view: &View, tank: &Tank) {
        let living: Vec<_> = view.tanks.iter().filter(|tank| tank.health > 0).map(|tank| tank.pos).collect();
        let tanks_hash = codec::hash(&codec::encode(&(view.round, living)));
        let is_same = std::mem::replace(&mut self.tanks_hash, tanks_hash) == tanks_hash;
        let last = tank.miss.map(|miss| (tank.aim, miss.0));
        self.nearest = last.into_iter().chain(self.nearest).min_by_key(|&(_, miss)| miss).filter(|_| is_same);
    }

    /// Chooses an aim, or returns `None` while the search needs more time.
    fn choose(&mut self, view: &View, tank: &Tank) -> Option<Aim> {
        let (most_trials, error) = self.level.pick([(5, px(110)), (40, px(22)), (u32::MAX, 0)]);
        if let Some((aim, miss)) = self.nearest.filter(|&(_, miss)| error > 0 && miss < WIDEST_CORRECTED_MISS)
        {
            let aim = nudged(aim, miss / 2 + error / 2, &mut self.rng);
            let upgrades = if miss < px(80) { Upgrades::Blast } else { Upgrades::None };
            return Some(Aim { weapon: best_weapon(tank, upgrades), ..aim });
        }
        self.search.run(view, STEPS_PER_TICK, most_trials, &mut self.rng);
        self.search_ticks += 1;
        let is_late = self.search_ticks >= MOST_SEARCH_TICKS || view.ticks_left <= 2 * AIMING_TICKS;
        let best = self
            .search
            .best
            .filter(|_| is_late || self.search.has_direct_hit() || self.search.trials >= most_trials)?;
        if error > 0 {
            return Some(nudged(best.aim, error, &mut self.rng));
        }
        // Larger weapons are safe only when the shot lands well away from the bot's own tank.
        let upgrades = match best.end - tank.pos {
            offset if offset.is_shorter_than(px(130)) => Upgrades::None,
            offset if offset.is_shorter_than(px(320)) => Upgrades::Blast,
            _ => Upgrades::BlastAndSpread,
        };
        // The shot splits just before it lands.
        let fuse = (u32::from(best.ticks) * 10 / TICKS_PER_SECOND)
            .saturating_sub(2)
            .clamp(Aim::FUSES[0].into(), Aim::FUSES[1].into());
        let weapon = best_weapon(tank, upgrades);
        Some(Aim { weapon, fuse: fuse as u8, ..best.aim })
    }

    /// Picks an item to buy from those that the bot's level likes and it can afford.
    fn purchase(&mut self, tank: &Tank) -> Option<Item> {
        let wanted: &[Item] = match self.level {
            BotLevel::Easy => &[Item::Large],
            BotLevel::Medium => &[Item::Large, Item::Huge, Item::Nova],
            _ => &[Item::Huge, Item::Nova, Item::ThreeShots, Item::Cluster],
        };
        let affordable: Vec<_> = wanted.iter().copied().filter(|&item| tank.can_buy(item).is_ok()).collect();
        (!affordable.is_empty()).then(|| self.rng.pick(&affordable))
    }
}

/// Which kinds of item a bot dares to use. None of them changes the path of a shot before it splits or lands.
#[derive(Clone, Copy)]
enum Upgrades {
    None,
    /// A larger blast.
    Blast,
    /// A larger blast, and a shot that splits.
    BlastAndSpread,
}

/// The strongest weapon that a tank can fire with these upgrades.
fn best_weapon(tank: &Tank, upgrades: Upgrades) -> Weapon {
    // A later item replaces an earlier one of the same kind, so each kind goes from weakest to strongest.
    let items: &[Item] = match upgrades {
        Upgrades::None => &[],
        Upgrades::Blast => &[Item::Large, Item::Huge, Item::Nova],
        Upgrades::BlastAndSpread => {
            &[Item::Large, Item::Huge, Item::Nova, Item::ThreeShots, Item::FiveShots, Item::Cluster]
        }
    };
    let owned = items.iter().filter(|&&item| tank.has(item) > 0);
    owned.fold(Weapon::default(), |weapon, item| item.fitted_to(weapon))
}
