//! Checks that a client could play a game that only the server runs.

use super::{
    fault::{Fault, FaultKind::Unplayable, require},
    players::{seats, viewers},
};
use crate::{Millis, sim::Sim};

const SHORTEST_TURN: Millis = 1000;

pub(super) fn check(sim: &dyn Sim, count: u8) -> Result<(), Fault> {
    if !sim.info().has_secrets() {
        return Ok(());
    }
    require(viewers(count).all(|viewer| sim.can_be_decoded(viewer)), Unplayable, || {
        "has a view or an event that a client cannot decode.\nBoth are sent with no field names, so remove serde's \
         `tag`, `untagged` and `skip_serializing_if` from them."
            .into()
    })?;
    seats(count).filter_map(|seat| sim.awaited(seat)).try_for_each(|wait| {
        require(wait.allowed >= SHORTEST_TURN, Unplayable, || {
            format!(
                "allows {} ms for a move.\n`AwaitedMove::new` takes milliseconds, and not seconds.",
                wait.allowed
            )
        })
    })
}
