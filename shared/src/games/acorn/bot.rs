//! The computer player. It needs only the view, so it plays every revision.

use super::{constants::GOAL, moves::Move, odds, view::View};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Game},
};

/// The pause between moves, which is long enough for a child to follow them.
const TICKS_BETWEEN_MOVES: u32 = 75;
/// The medium bot keeps once this many acorns are at risk, which is a little too careful.
const MEDIUM_KEEPS_AT: u8 = 3;

/// A computer player of Acorn.
pub(crate) struct AcornBot {
    seat: Seat,
    level: BotLevel,
    rng: Rng,
}

impl AcornBot {
    fn should_keep(&self, view: &View) -> bool {
        let [own, rival] = [self.seat, self.seat.rival()].map(|seat| view.saved[seat.index()]);
        match self.level {
            _ if view.at_risk == 0 => false,
            // The easy bot never builds a large lead: once it is ahead, it flips until it meets a zero.
            BotLevel::Easy => own <= rival,
            BotLevel::Medium => view.at_risk >= MEDIUM_KEEPS_AT || own + view.at_risk >= GOAL,
            _ => odds::should_keep([own, rival], view.unseen),
        }
    }
}

impl<G: Game<View = View>> Bot<G> for AcornBot {
    type Choice = Option<Move>;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { seat, level, rng }
    }

    fn think(&mut self, view: &View) -> BotPlan<Option<Move>> {
        let mut moves = view.legal(self.seat);
        moves.retain(|&play| (play == Move::Keep) == self.should_keep(view));
        BotPlan::new((!moves.is_empty()).then(|| self.rng.pick(&moves)), TICKS_BETWEEN_MOVES)
    }
}
