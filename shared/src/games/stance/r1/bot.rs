//! The computer player. It tries plans by this revision's rules, against guesses at its rival's hand.

use super::{decks::STARTER_DECK, track::FightTrack};
use crate::{
    Rng, Seat, TICKS_PER_SECOND,
    game::{Bot, BotLevel, BotPlan, Game},
    games::stance::{Card, Deed, Move, Outcome, PICKS, Perk, Phase, Plan, Private, SLOTS, View},
};

/// A bot commits after a fixed time, however many moves it makes, so its timing reveals nothing.
const TICKS_TO_DRAFT: u32 = TICKS_PER_SECOND;
const TICKS_TO_PLAN: u32 = 4 * TICKS_PER_SECOND;
/// How many plans the hard bot guesses for its rival.
const GUESSES: usize = 12;
/// The value of one point of health when a bot scores a plan.
const HEALTH_VALUE: i32 = 4;

/// A computer player of Stance.
pub(crate) struct StanceBot {
    level: BotLevel,
    rng: Rng,
    /// The bout and turn that `moves` are for.
    planned: (u8, u8),
    /// The moves still to make, in reverse order.
    moves: Vec<Move>,
}

impl<G: Game<View = View>> Bot<G> for StanceBot {
    type Choice = Option<Move>;

    fn new(_: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { level, rng, planned: (0, 0), moves: Vec::new() }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        self.decide(view)
    }
}

impl StanceBot {
    /// Plans a new turn, or hands out the next move of the plan that the bot has.
    fn decide(&mut self, view: &View) -> BotPlan<Option<Move>> {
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

    /// The bot's next move, without its usual pause.
    pub(super) fn choose(&mut self, view: &View) -> Move {
        self.decide(view).choice.or_else(|| self.decide(view).choice).unwrap_or(Move::Commit)
    }

    /// Chooses the moves of a draft. The bot may be taking over from an absent player who has already picked
    /// cards.
    fn draft(&mut self, own: &Private) -> Vec<Move> {
        let mut offers: Vec<_> = own.offers.iter().filter(|offer| !offer.1).map(|offer| offer.0).collect();
        let picks = PICKS.saturating_sub(own.offers.len() - offers.len());
        if self.level != BotLevel::Easy {
            offers.sort_by_key(|&card| -draft_value(card));
        }
        let is_cutting = self.level == BotLevel::Hard && own.cut.is_none();
        let weakest =
            [Card::Move, Card::Block].into_iter().find(|card| is_cutting && own.cards.contains(card));
        offers.into_iter().take(picks).map(Move::Pick).chain(weakest.map(Move::Cut)).collect()
    }

    /// Chooses the moves that take back any placed cards and then place a new plan.
    fn plan(&mut self, view: &View, own: &Private) -> Vec<Move> {
        let [me, rival] = [own.seat, own.seat.rival()].map(|seat| &view.fighters[seat.index()]);
        let track = FightTrack { bodies: [me.body, rival.body], full_health: view.full_health };
        let idle = [Plan::default()];
        let hand: Vec<_> = own.hand.iter().chain(own.slots.iter().flatten()).copied().collect();
        let plan = match self.level {
            BotLevel::Easy => self.search_plan(track, &hand, &idle, 2),
            BotLevel::Medium => self.search_plan(track, &hand, &idle, 25),
            _ => {
                let theirs = FightTrack { bodies: [rival.body, me.body], ..track };
                let mut deck = [&STARTER_DECK, rival.shown.as_slice()].concat();
                let guesses: [Plan; GUESSES] = std::array::from_fn(|nth| {
                    self.rng.shuffle(&mut deck);
                    self.search_plan(theirs, &deck[..SLOTS + 1], &idle, 4 * nth as u32)
                });
                self.search_plan(track, &hand, &guesses, 120)
            }
        };
        let taken = (0..).zip(own.slots).filter_map(|(slot, card)| card.map(|_| Move::TakeBack(slot)));
        taken
            .chain((0..).zip(plan).filter_map(|(slot, card)| Some(Move::Place { card: card?, slot })))
            .collect()
    }

    /// Starts from a random plan and tries `changes` random changes, keeping each one that scores no worse
    /// against the plans in `rivals`.
    fn search_plan(&mut self, track: FightTrack, hand: &[Card], rivals: &[Plan], changes: u32) -> Plan {
        let mut order: Vec<_> = hand.iter().copied().map(Some).collect();
        self.rng.shuffle(&mut order);
        order.resize(order.len().max(SLOTS) + 1, None);
        let plan = |order: &[Option<Card>]| std::array::from_fn(|slot| order[slot]);
        let score = |order: &[Option<Card>]| {
            rivals.iter().map(|&rival| score_plans(track, [plan(order), rival])).sum::<i32>()
        };
        let mut best = score(&order);
        for _ in 0..changes {
            let mut changed = order.clone();
            let [from, to] = [order.len(), SLOTS].map(|bound| self.rng.below(bound as u32) as usize);
            if self.rng.chance(50) {
                changed.swap(from, to);
            } else {
                changed[from.min(to)..=from.max(to)].rotate_right(1);
            }
            let changed_score = score(&changed);
            if changed_score >= best {
                (order, best) = (changed, changed_score);
            }
        }
        plan(&order)
    }
}

/// Plays both plans, and scores the result for the first one.
fn score_plans(mut track: FightTrack, plans: [Plan; 2]) -> i32 {
    let mut perks = 0;
    for slot in 0..SLOTS {
        track.resolve(plans.map(|plan| plan[slot]), |[deed, _], _| perks += deed.map_or(0, later_value));
    }
    let [own, rival] = track.bodies.map(|body| if body.health == 0 { -10 } else { i32::from(body.health) });
    HEALTH_VALUE * (own - rival) + perks
}

/// Estimates what a played card is worth in later turns.
fn later_value(Deed { card, outcome }: Deed) -> i32 {
    match (card.face().perk, outcome) {
        (_, Outcome::Skipped(_)) => -1,
        (Some(Perk::Burn(turns)), Outcome::Hit(_)) | (Some(Perk::Mend(turns)), _) => 3 * i32::from(turns),
        (Some(Perk::Curse(_)), Outcome::Hit(_)) => HEALTH_VALUE,
        (Some(Perk::Draw(cards)), _) => 3 * i32::from(cards),
        (Some(Perk::OnTop(added) | Perk::AtBottom(added) | Perk::Under(added, _)), _) => {
            2 * i32::from(added.face().damage)
        }
        _ => (card == Card::Dizzy).into(),
    }
}

/// Estimates what a card is worth in a draft.
fn draft_value(card: Card) -> i32 {
    let face = card.face();
    let range = face.from.len() + face.hits.len() + usize::from(face.reach.min(3));
    i32::from(face.damage) * range as i32 / 2
        + later_value(Deed { card, outcome: Outcome::Hit(0) })
        + i32::from(face.guard)
}
