//! The computer's squirrels.

use super::{Acorn, GOAL, Move, View, odds};
use crate::{
    Seat,
    game::{Bot, BotLevel, BotPlan},
    rng::Rng,
};

/// Slow enough for a child to follow.
const TICKS_BETWEEN_MOVES: u32 = 75;
/// The medium bot keeps this many acorns, or more. It is a little too careful.
const A_GOOD_HAUL: u8 = 3;

pub(crate) struct Forager {
    seat: Seat,
    level: BotLevel,
    rng: Rng,
}

impl Forager {
    fn keeps(&self, view: &View) -> bool {
        let [own, rival] = [self.seat, self.seat.rival()].map(|seat| view.saved[seat.index()]);
        match self.level {
            _ if view.at_risk == 0 => false,
            // It never runs away with the match: once ahead, it flips until the crow comes.
            BotLevel::Easy => own <= rival,
            BotLevel::Medium => view.at_risk >= A_GOOD_HAUL || own + view.at_risk >= GOAL,
            BotLevel::Hard => odds::should_keep([own, rival], view.unseen),
        }
    }
}

impl Bot<Acorn> for Forager {
    type Choice = Option<Move>;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { seat, level, rng }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        let mut moves = view.legal(self.seat);
        moves.retain(|&play| (play == Move::Keep) == self.keeps(view));
        BotPlan::new((!moves.is_empty()).then(|| self.rng.pick(&moves)), TICKS_BETWEEN_MOVES)
    }
}
