//! The computer's fighters. They plan from their own view, against guesses at the rival's hand.

use super::{
    Card, Deed, Duel, Move, Outcome, PICKS, Perk, Phase, Plan, Private, SLOTS, View, cards::STARTER,
    ring::Ring,
};
use crate::{
    Seat, TICKS_PER_SECOND,
    game::{Bot, BotLevel, BotPlan},
    rng::Rng,
};

/// A bot commits this long after it first looks, however many cards it places, so that its timing tells nothing.
const TICKS_TO_DRAFT: u32 = TICKS_PER_SECOND;
const TICKS_TO_PLAN: u32 = 4 * TICKS_PER_SECOND;
/// How many of the rival's plans the hard bot imagines.
const GUESSES: usize = 12;
/// What a point of health is worth beside a perk.
const HEALTH: i32 = 4;

pub(crate) struct Sparrer {
    level: BotLevel,
    rng: Rng,
    /// The bout and turn that `moves` are for.
    planned: (u8, u8),
    /// Still to be made, the first at the end.
    moves: Vec<Move>,
}

impl Bot<Duel> for Sparrer {
    type Choice = Option<Move>;

    fn new(_: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { level, rng, planned: (0, 0), moves: Vec::new() }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        let Some(own) = &view.own else { return BotPlan::new(None, TICKS_TO_PLAN) };
        if std::mem::replace(&mut self.planned, (view.bout, view.turn)) == self.planned {
            return BotPlan::new(self.moves.pop().or(Some(Move::Commit)), 1);
        }
        let (moves, ticks) = match view.phase {
            Phase::Draft => (self.draft(own), TICKS_TO_DRAFT),
            _ => (self.plan(view, own), TICKS_TO_PLAN),
        };
        self.moves = moves.into_iter().rev().collect();
        BotPlan::new(None, ticks - self.moves.len() as u32)
    }
}

impl Sparrer {
    /// Its next move, with no pause for thought.
    pub(super) fn choose(&mut self, view: &View) -> Move {
        self.think(view).choice.or_else(|| self.think(view).choice).unwrap_or(Move::Commit)
    }

    /// It may be finishing what an absent player began.
    fn draft(&mut self, own: &Private) -> Vec<Move> {
        let mut offers: Vec<_> = own.offers.iter().filter(|offer| !offer.1).map(|offer| offer.0).collect();
        let picks = PICKS.saturating_sub(own.offers.len() - offers.len());
        if self.level != BotLevel::Easy {
            offers.sort_by_key(|&card| -worth(card));
        }
        let is_cutting = self.level == BotLevel::Hard && own.cut.is_none();
        let weakest =
            [Card::Move, Card::Block].into_iter().find(|card| is_cutting && own.cards.contains(card));
        offers.into_iter().take(picks).map(Move::Pick).chain(weakest.map(Move::Cut)).collect()
    }

    fn plan(&mut self, view: &View, own: &Private) -> Vec<Move> {
        let [me, rival] = [own.seat, own.seat.rival()].map(|seat| &view.fighters[seat.index()]);
        let ring = Ring { bodies: [me.body, rival.body], full_health: view.full_health };
        let idle = [Plan::default()];
        let hand: Vec<_> = own.hand.iter().chain(own.slots.iter().flatten()).copied().collect();
        let plan = match self.level {
            BotLevel::Easy => self.climb(ring, &hand, &idle, 2),
            BotLevel::Medium => self.climb(ring, &hand, &idle, 25),
            BotLevel::Hard => {
                let theirs = Ring { bodies: [rival.body, me.body], ..ring };
                let mut deck = [&STARTER, rival.shown.as_slice()].concat();
                let guesses: [Plan; GUESSES] = std::array::from_fn(|nth| {
                    self.rng.shuffle(&mut deck);
                    self.climb(theirs, &deck[..SLOTS + 1], &idle, 4 * nth as u32)
                });
                self.climb(ring, &hand, &guesses, 120)
            }
        };
        let taken = (0..).zip(own.slots).filter_map(|(slot, card)| card.map(|_| Move::TakeBack(slot)));
        taken
            .chain((0..).zip(plan).filter_map(|(slot, card)| Some(Move::Place { card: card?, slot })))
            .collect()
    }

    /// Starts from any plan, and keeps those of so many changes that do no worse against `rivals`.
    fn climb(&mut self, ring: Ring, hand: &[Card], rivals: &[Plan], changes: u32) -> Plan {
        let mut order: Vec<_> = hand.iter().copied().map(Some).collect();
        self.rng.shuffle(&mut order);
        order.resize(order.len().max(SLOTS) + 1, None);
        let plan = |order: &[Option<Card>]| std::array::from_fn(|slot| order[slot]);
        let merit = |order: &[Option<Card>]| {
            rivals.iter().map(|&rival| merit(ring, [plan(order), rival])).sum::<i32>()
        };
        let mut best = merit(&order);
        for _ in 0..changes {
            let mut changed = order.clone();
            let [from, to] = [order.len(), SLOTS].map(|bound| self.rng.below(bound as u32) as usize);
            if self.rng.chance(50) {
                changed.swap(from, to);
            } else {
                changed[from.min(to)..=from.max(to)].rotate_right(1);
            }
            let merit = merit(&changed);
            if merit >= best {
                (order, best) = (changed, merit);
            }
        }
        plan(&order)
    }
}

/// How well the first of two plans does.
fn merit(mut ring: Ring, plans: [Plan; 2]) -> i32 {
    let mut perks = 0;
    for slot in 0..SLOTS {
        ring.resolve(plans.map(|plan| plan[slot]), |[deed, _], _| perks += deed.map_or(0, promise));
    }
    let [own, rival] = ring.bodies.map(|body| if body.health == 0 { -10 } else { i32::from(body.health) });
    HEALTH * (own - rival) + perks
}

/// What a deed is worth in later turns.
fn promise(Deed { card, outcome }: Deed) -> i32 {
    match (card.face().perk, outcome) {
        (_, Outcome::Skipped(_)) => -1,
        (Some(Perk::Burn(turns)), Outcome::Hit(_)) | (Some(Perk::Mend(turns)), _) => 3 * i32::from(turns),
        (Some(Perk::Curse(_)), Outcome::Hit(_)) => HEALTH,
        (Some(Perk::Draw(cards)), _) => 3 * i32::from(cards),
        (Some(Perk::OnTop(added) | Perk::AtBottom(added) | Perk::Under(added, _)), _) => {
            2 * i32::from(added.face().damage)
        }
        _ => (card == Card::Dizzy).into(),
    }
}

/// A rough measure, for drafting.
fn worth(card: Card) -> i32 {
    let face = card.face();
    let range = face.from.len() + face.hits.len() + usize::from(face.reach.min(3));
    i32::from(face.damage) * range as i32 / 2
        + promise(Deed { card, outcome: Outcome::Hit(0) })
        + i32::from(face.guard)
}
