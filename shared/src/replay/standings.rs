//! Joins the places that the rules give to the players who sat in those seats.

use crate::{
    PlayerId, Seat,
    game::{BotLevel, Standing},
    sim::Sim,
};

/// Who played in a seat.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SeatOwner {
    pub(crate) player: Option<PlayerId>,
    pub(crate) bot: Option<BotLevel>,
}

/// The standings as the match is now, best place first.
pub(super) fn standings(sim: &dyn Sim, owner_of: impl Fn(Seat) -> SeatOwner) -> Vec<Standing> {
    let mut standings: Vec<_> = Seat::all()
        .zip(sim.placings())
        .map(|(seat, placing)| {
            let SeatOwner { player, bot } = owner_of(seat);
            let stats = placing.stats.into_iter().map(|(name, value)| (name.into(), value)).collect();
            Standing { seat, player, bot, place: placing.place, score: placing.score, stats }
        })
        .collect();
    standings.sort_by_key(|standing| standing.place);
    standings
}
