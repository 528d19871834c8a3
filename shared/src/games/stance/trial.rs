//! Matches between bots, with no log around them, for weighing cards.

use std::cmp::Ordering;

use super::{Card, Duel, Event, Move, SEATS, View, bot::Sparrer};
use crate::{
    Seat,
    game::{Bot, BotLevel, Game, TurnBasedGame},
    rng::Rng,
};

/// How a hard bot with `card` forced into its deck fares against one without. Only for `scripts/bench`.
pub fn trial(card: Card, number: u64) -> Ordering {
    let seed = Duel::INFO.seed_from(number);
    let mut duel = Duel::new(&Duel::INFO.setup(seed, 2));
    duel.fighters[0].cards.push(card);
    let mut bots = SEATS.map(|seat| Sparrer::new(seat, BotLevel::Hard, Rng::new(seed, &[2, seat.0.into()])));
    play_out(&mut duel, |seat, view| bots[seat.index()].choose(view));
    duel.fighters[0].wins.cmp(&duel.fighters[1].wins)
}

pub(super) fn play_out(duel: &mut Duel, mut choose: impl FnMut(Seat, &View) -> Move) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(seat) = SEATS.into_iter().find(|&seat| duel.awaited(seat).is_some()) {
        duel.act(seat, choose(seat, &duel.view(Some(seat))), &mut events).expect("bots make legal moves");
    }
    events
}
