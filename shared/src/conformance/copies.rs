//! Checks that a second run of a match, a clone of it and a restored snapshot of it all go on as it does.

use super::{
    fault::{Fault, FaultKind, require},
    json::first_difference,
    players::{self, viewer_name, viewers},
};
use crate::{Arcade, Refusal, Tick, game::Setup, log::LogEntry, protocol::Format, sim::Sim};

/// Two more copies of a match, which get all of its input.
pub(super) struct Copies {
    /// It was started from the same setup.
    twin: Box<dyn Sim>,
    /// It was restored from a snapshot at the last comparison.
    restored: Box<dyn Sim>,
}

impl Copies {
    pub(super) fn new(arcade: &Arcade, setup: &Setup) -> Result<Self, Refusal> {
        Ok(Self { twin: arcade.start(setup)?, restored: arcade.start(setup)? })
    }

    pub(super) fn each(&mut self) -> [&mut dyn Sim; 2] {
        [&mut *self.twin, &mut *self.restored]
    }

    /// Compares the copies with `sim`, and then restores one of them afresh.
    pub(super) fn compare(&mut self, sim: &dyn Sim, setup: &Setup) -> Result<(), Fault> {
        if let Some(part) = difference(sim, &*self.twin, setup.seats) {
            return Err(not_deterministic(&part));
        }
        check_clone(sim, setup.seats)?;
        self.compare_restored(sim, setup.seats)?;
        self.restored.restore(setup, sim.tick(), &sim.snapshot()).map_err(|why| {
            let message = format!(
                "does not restore: `restore` refuses its own snapshot, because {why}.\nDecode the type that \
                 `snapshot` encodes. That type cannot use serde's `tag`, `untagged` or `skip_serializing_if`."
            );
            Fault::new(FaultKind::DoesNotRestore, message)
        })?;
        self.twin.clear_events();
        self.compare_restored(&*sim.fork(), setup.seats)
    }

    fn compare_restored(&self, sim: &dyn Sim, seats: u8) -> Result<(), Fault> {
        let Some(part) = difference(sim, &*self.restored, seats) else { return Ok(()) };
        let message = format!(
            "does not restore: a match and a copy that was restored from its snapshot differ in {part}.\nSome state \
             is missing from `snapshot`, or is reset by `restore`. Look for `#[serde(skip)]`, and for what the \
             seats hold. Deriving `Serialize` and `Deserialize` for the whole game is the safe way."
        );
        Err(Fault::new(FaultKind::DoesNotRestore, message))
    }
}

pub(super) fn not_deterministic(part: &str) -> Fault {
    let message = format!(
        "is not deterministic: two matches with the same setup and input differ in {part}.\nLook for a `HashMap` or \
         `HashSet`, the clock, a `static` that changes, or random numbers that are not from `Rng`. Use `BTreeMap` \
         or `Vec`, count ticks, and draw from `Rng::new(setup.seed, ..)`."
    );
    Fault::new(FaultKind::NotDeterministic, message)
}

/// A client predicts on a clone, so playing on one must leave the original alone.
fn check_clone(sim: &dyn Sim, seats: u8) -> Result<(), Fault> {
    let (before, mut clone) = (sim.snapshot(), sim.fork());
    let LogEntry { tick, seat, action } = players::idle(sim, seats);
    clone.run_to(Tick::min(tick, sim.tick() + 2));
    clone.apply(seat, &action).ok();
    require(sim.snapshot() == before, FaultKind::NotDeterministic, || {
        "is not deterministic: playing on a clone of it changes the original.\nA clone must share nothing that \
         changes, so take the `Arc` or the `static` out of its state."
            .into()
    })
}

/// The first thing in which two matches differ.
fn difference(one: &dyn Sim, other: &dyn Sim, seats: u8) -> Option<String> {
    for viewer in viewers(seats) {
        let [ours, theirs] = [one, other].map(|sim| sim.encoded_view(viewer, Format::Json));
        if ours != theirs {
            return Some(format!("the view of {}{}", viewer_name(viewer), first_difference(&ours, &theirs)));
        }
        if one.encoded_events(viewer, Format::Json) != other.encoded_events(viewer, Format::Json) {
            return Some(format!("the events that {} sees", viewer_name(viewer)));
        }
    }
    let parts = [
        (one.snapshot() != other.snapshot(), "their snapshots"),
        (one.placings() != other.placings(), "their placings"),
        (one.is_over() != other.is_over(), "whether they are over"),
    ];
    parts.into_iter().find(|(differs, _)| *differs).map(|(_, part)| part.into())
}
