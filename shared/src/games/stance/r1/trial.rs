//! Fast matches between bots, with no log, for measuring how strong each card is.

use std::cmp::Ordering;

use super::{
    bot::StanceBot,
    game::{SEATS, StanceGame},
};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, Game, TurnBasedGame},
    games::stance::{Card, Event, Move, View},
};

/// Plays a match between hard bots, the first of which has `card` added to its deck, and compares their wins.
/// It exists only for `scripts/bench`.
pub fn trial(card: Card, number: u64) -> Ordering {
    let seed = StanceGame::INFO.seed_from(number);
    let mut game = StanceGame::new(&StanceGame::INFO.setup(seed, 2));
    game.fighters[0].cards.push(card);
    let mut bots = SEATS.map(|seat| {
        <StanceBot as Bot<StanceGame>>::new(seat, BotLevel::Hard, Rng::new(seed, &[2, seat.0.into()]))
    });
    play_out(&mut game, |seat, view| bots[seat.index()].choose(view));
    game.fighters[0].wins.cmp(&game.fighters[1].wins)
}

/// Plays a match to its end, asking `choose` for every move.
pub(super) fn play_out(game: &mut StanceGame, mut choose: impl FnMut(Seat, &View) -> Move) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(seat) = SEATS.into_iter().find(|&seat| game.awaited(seat).is_some()) {
        game.act(seat, choose(seat, &game.view(Some(seat))), &mut events).expect("bots make legal moves");
    }
    events
}
