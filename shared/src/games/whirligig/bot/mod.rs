//! The computer's gunners. The lower levels judge a first shot by eye, and correct it by how near it came.
//! The hard one is the genius, which tries shots in its mind until one hits.

mod search;

use self::search::{Search, nudged};
use super::{Aim, Item, Move, Phase, Tank, View, Weapon, Whirligig};
use crate::{
    Seat, TICKS_PER_SECOND, codec,
    game::{Bot, BotLevel, BotPlan},
    math::px,
    rng::Rng,
};

/// Ticks of flight that a bot imagines in one tick, so that no other room notices it thinking.
pub(super) const STEPS_PER_TICK: u32 = 400;
/// The genius settles for its best after thinking for this long, or when its turn is nearly up.
const LONGEST_THOUGHT: u32 = 16 * TICKS_PER_SECOND;
/// Others see it aim for this long.
const AIMING_TICKS: u32 = 50;
const IDLE_TICKS: u32 = 20;
/// A shot that came no nearer than this is not worth correcting.
const HOPELESS: i32 = px(170);

pub(crate) struct Gunner {
    seat: Seat,
    level: BotLevel,
    rng: Rng,
    /// The round and turn that the next three are about.
    turn: (u8, u8),
    search: Search,
    thought: u32,
    chosen: Option<Aim>,
    /// Its nearest shot at these rivals from this place, and how near that came.
    nearest: Option<(Aim, i32)>,
    situation: u64,
}

impl Bot<Whirligig> for Gunner {
    type Choice = Option<Move>;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self {
            seat,
            level,
            rng,
            turn: (0, 0),
            search: Search::default(),
            thought: 0,
            chosen: None,
            nearest: None,
            situation: 0,
        }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        let tank = &view.tanks[self.seat.index()];
        if !view.awaits(self.seat) {
            return BotPlan::new(None, IDLE_TICKS);
        }
        if view.phase == Phase::Shop {
            return BotPlan::new(Some(self.purchase(tank).map_or(Move::Done, Move::Buy)), IDLE_TICKS);
        }
        if std::mem::replace(&mut self.turn, (view.round, tank.turn)) != self.turn {
            (self.search, self.thought, self.chosen) = Default::default();
            self.take_stock(view, tank);
        }
        if let Some(aim) = self.chosen {
            return BotPlan::new(Some(Move::Fire(aim)), IDLE_TICKS);
        }
        self.chosen = self.choose(view, tank);
        BotPlan::new(self.chosen.map(Move::Aim), if self.chosen.is_some() { AIMING_TICKS } else { 1 })
    }
}

impl Gunner {
    fn take_stock(&mut self, view: &View, tank: &Tank) {
        let living: Vec<_> = view.tanks.iter().filter(|tank| tank.health > 0).map(|tank| tank.pos).collect();
        let situation = codec::hash(&codec::encode(&(view.round, living)));
        let is_same = std::mem::replace(&mut self.situation, situation) == situation;
        let last = tank.miss.map(|miss| (tank.aim, miss.0));
        self.nearest = last.into_iter().chain(self.nearest).min_by_key(|&(_, miss)| miss).filter(|_| is_same);
    }

    /// None while it is still thinking.
    fn choose(&mut self, view: &View, tank: &Tank) -> Option<Aim> {
        let (glances, wobble) = match self.level {
            BotLevel::Easy => (5, px(110)),
            BotLevel::Medium => (40, px(22)),
            BotLevel::Hard => (u32::MAX, 0),
        };
        if let Some((aim, miss)) = self.nearest.filter(|&(_, miss)| wobble > 0 && miss < HOPELESS) {
            let aim = nudged(aim, miss / 2 + wobble / 2, &mut self.rng);
            return Some(Aim { weapon: Self::arm(tank, miss < px(80), false), ..aim });
        }
        self.search.run(view, STEPS_PER_TICK, glances, &mut self.rng);
        self.thought += 1;
        let is_late = self.thought >= LONGEST_THOUGHT || view.ticks_left <= 2 * AIMING_TICKS;
        let best = self
            .search
            .best
            .filter(|_| is_late || self.search.has_direct_hit() || self.search.trials >= glances)?;
        if wobble > 0 {
            return Some(nudged(best.aim, wobble, &mut self.rng));
        }
        // It splits just before it lands, and only well away from home.
        let is_far = !(best.end - tank.pos).is_shorter_than(px(320));
        let fuse = (u32::from(best.ticks) * 10 / TICKS_PER_SECOND)
            .saturating_sub(2)
            .clamp(Aim::FUSES[0].into(), Aim::FUSES[1].into());
        let weapon = Self::arm(tank, !(best.end - tank.pos).is_shorter_than(px(130)), is_far);
        Some(Aim { weapon, fuse: fuse as u8, ..best.aim })
    }

    /// The best that it has of what leaves the path of a plain shot as it is.
    fn arm(tank: &Tank, goes_large: bool, scatters: bool) -> Weapon {
        let large = [Item::Large, Item::Huge, Item::Nova].into_iter().filter(|_| goes_large);
        let wide = [Item::ThreeShots, Item::FiveShots, Item::Cluster].into_iter().filter(|_| scatters);
        large
            .chain(wide)
            .filter(|&item| tank.has(item) > 0)
            .fold(Weapon::default(), |weapon, item| item.fitted_to(weapon))
    }

    fn purchase(&mut self, tank: &Tank) -> Option<Item> {
        let wanted: &[Item] = match self.level {
            BotLevel::Easy => &[Item::Large],
            BotLevel::Medium => &[Item::Large, Item::Huge, Item::Nova],
            BotLevel::Hard => &[Item::Huge, Item::Nova, Item::ThreeShots, Item::Cluster],
        };
        let affordable: Vec<_> = wanted.iter().copied().filter(|&item| tank.can_buy(item).is_ok()).collect();
        (!affordable.is_empty()).then(|| self.rng.pick(&affordable))
    }
}
