//! Checks that input which says nothing new changes nothing, because a replay leaves such input out.

use super::fault::{Fault, FaultKind::NotDeterministic, require};
use crate::{Seat, log::LogAction, replay::SeatRecord, sim::Sim};

/// `records` has what each seat has done so far.
pub(super) fn check(sim: &dyn Sim, records: &[SeatRecord]) -> Result<(), Fault> {
    let (before, mut copy) = (sim.hash(), sim.fork());
    for (seat, record) in Seat::all().zip(records) {
        for action in record.repeats() {
            require(copy.apply(seat, &action).is_err() || copy.hash() == before, NotDeterministic, || {
                match action {
                LogAction::Seat(event) => format!(
                    "changes when it hears `SeatEvent::{event:?}` for a seat that it makes no difference to.\nA replay \
                     leaves such an event out. Act only if `Presence::after` differs from the seat's presence."
                ),
                _ => "changes when a seat holds again what it already holds.\nA replay leaves such input out. Only \
                      store the controls in `hold`, act on them in `tick`, and change them nowhere else."
                    .into(),
            }
            })?;
        }
    }
    Ok(())
}
