//! Checks that a turn-based game accepts the moves that it offers, and refuses others cleanly.

use super::{
    fault::{Fault, FaultKind::WrongMoves, require},
    json::quote,
    players::seats,
};
use crate::{Rng, Seat, log::LogAction, protocol::Format, sim::Sim};

/// Applies an action to `sim`, and checks how it is refused or accepted. Returns whether it was accepted.
pub(super) fn apply_checked(sim: &mut dyn Sim, seat: Seat, action: &LogAction) -> Result<bool, Fault> {
    if !matches!(action, LogAction::Move(_)) || !sim.info().in_turns {
        return Ok(sim.apply(seat, action).is_ok());
    }
    let state = |sim: &dyn Sim| (sim.snapshot(), sim.events().count());
    let (before, is_out_of_turn) = (state(sim), sim.legal(seat, Format::Bincode).is_empty());
    let Err(refusal) = sim.apply(seat, action) else {
        return require(!is_out_of_turn || !sim.info().has_secrets(), WrongMoves, || {
            format!(
                "accepts a move from seat {} while `legal` offers that seat none.\nAny seat can send a move at any \
                 time, so `act` must check whose turn it is.",
                seat.0
            )
        })
        .map(|()| true);
    };
    require(state(sim) == before, WrongMoves, || {
        format!(
            "refuses a move with {:?}, but has already changed its state or reported an event.\nA refused move is \
             not logged, so its replay would differ. Make every check in `act` before the first change.",
            refusal.message
        )
    })
    .map(|()| false)
}

/// Tries one of the moves on offer to each seat, in both encodings.
pub(super) fn check_offers(sim: &dyn Sim, count: u8, rng: &mut Rng) -> Result<(), Fault> {
    for seat in seats(count).filter(|_| !sim.is_over()) {
        let [binary, json] = [Format::Bincode, Format::Json].map(|format| sim.legal(seat, format));
        if json.is_empty() {
            require(sim.awaited(seat).is_none(), WrongMoves, || {
                format!(
                    "awaits a move from seat {}, but `legal` offers it none.\nPass the turn on, or offer a move \
                     that passes.",
                    seat.0
                )
            })?;
            continue;
        }
        let nth = rng.below(json.len() as u32) as usize;
        let fault = |what| {
            Fault::new(WrongMoves, format!("offers seat {} the move {}, {what}", seat.0, quote(&json[nth])))
        };
        let read = sim.read_move(&json[nth], Format::Json).and(sim.read_move(&binary[nth], Format::Bincode));
        let action = read.map_err(|_| {
            fault("which cannot be decoded.\nA move cannot use serde's `tag`, `untagged` or `skip_serializing_if`.".into())
        })?;
        sim.fork().apply(seat, &action).map_err(|refusal| {
            fault(format!("but refuses it with {:?}.\nMake `legal` and `act` agree.", refusal.message))
        })?;
    }
    Ok(())
}
