//! Checks that nothing which a viewer is sent depends on what they may not know.

use super::{
    fault::{Fault, FaultKind::LeaksSecret, require},
    json::{first_difference, quote},
    players::{legal_actions, seats, viewer_name, viewers},
};
use crate::{
    Rng, Seat, Seed, codec,
    game::{Secrets, Setup},
    log::LogAction,
    protocol::{Format, Payload},
    sim::Sim,
};

pub(super) fn check(sim: &dyn Sim, setup: &Setup, rng: &mut Rng) -> Result<(), Fault> {
    // The seed is published when the match ends, and with it every secret.
    let (Seed::Secret(seed), false) = (setup.seed, sim.is_over()) else { return Ok(()) };
    let mover = rng.pick(&Vec::from_iter(seats(setup.seats)));
    let legal = legal_actions(sim, mover);
    for viewer in viewers(setup.seats) {
        check_state(sim, viewer, &seed, rng)?;
        if !legal.is_empty() {
            let [one, other] = [(); 2].map(|()| rng.pick(&legal));
            check_events(sim, viewer, mover, &one, rng)?;
            if viewer != Some(mover) {
                check_secret_move(sim, viewer, mover, [&one, &other], rng)?;
            }
        }
    }
    Ok(())
}

fn disguised(sim: &dyn Sim, viewer: Option<Seat>, secrets: Secrets, rng: &mut Rng) -> Box<dyn Sim> {
    let mut copy = sim.fork();
    copy.disguise(viewer, secrets, rng);
    copy
}

fn after(sim: &dyn Sim, seat: Seat, action: &LogAction) -> Option<Box<dyn Sim>> {
    let mut copy = sim.fork();
    copy.apply(seat, action).ok().map(|()| copy)
}

fn check_state(sim: &dyn Sim, viewer: Option<Seat>, seed: &[u8], rng: &mut Rng) -> Result<(), Fault> {
    let (name, other) = (viewer_name(viewer), disguised(sim, viewer, Secrets::All, rng));
    let has_seed = |bytes: &[u8]| bytes.windows(seed.len()).any(|window| window == seed);
    let sent = (sim.encoded_view(viewer, Format::Bincode), sim.encoded_events(viewer, Format::Bincode));
    require(!has_seed(&codec::encode(&sent)), LeaksSecret, || {
        format!(
            "leaks a secret: {name} is sent the seed, from which every draw can be worked out.\nKeep it out of \
             `View` and `Event`."
        )
    })?;
    require(!has_seed(&other.snapshot()), LeaksSecret, || {
        "may leak a secret: `disguise` leaves its seed as it is, so the suite cannot tell.\nAdd \
         `self.seed = rng.secret_seed()`, and replace whatever else a player may not know."
            .into()
    })?;
    let [ours, theirs] = [sim, &*other].map(|sim| sim.encoded_view(viewer, Format::Json));
    require(ours == theirs, LeaksSecret, || {
        format!(
            "leaks a secret: {name} can tell a match from its disguised copy{}.\nLeave that out of `view` for this \
             viewer. If they may know it, leave it alone in `disguise`.",
            first_difference(&ours, &theirs)
        )
    })?;
    let offer = |sim: &dyn Sim| viewer.map(|seat| (sim.legal(seat, Format::Bincode), sim.awaited(seat)));
    require(offer(sim) == offer(&*other), LeaksSecret, || {
        format!(
            "leaks a secret: the moves on offer to {name} change when the match is disguised.\nMake `legal` and \
             `awaited` depend only on what the seat may know."
        )
    })?;
    let scores = |sim: &dyn Sim| Vec::from_iter(sim.placings().iter().map(|placing| placing.score));
    require(scores(sim) == scores(&*other), LeaksSecret, || {
        "leaks a secret: the scores change when the match is disguised, and a party shows them during a match.\n\
         Leave hidden points out of `placings` until the match is over."
            .into()
    })
}

/// A move may reveal a secret, and then the view shows that it did. So whenever a move leaves the same view in a
/// match and in its disguised copy, it must give the same events too.
fn check_events(
    sim: &dyn Sim,
    viewer: Option<Seat>,
    mover: Seat,
    action: &LogAction,
    rng: &mut Rng,
) -> Result<(), Fault> {
    let other = disguised(sim, viewer, Secrets::Lasting, rng);
    let (Some(one), Some(other)) = (after(sim, mover, action), after(&*other, mover, action)) else {
        return Ok(());
    };
    let is_same_view =
        one.encoded_view(viewer, Format::Bincode) == other.encoded_view(viewer, Format::Bincode);
    if is_same_view { require_same_events(&*one, &*other, viewer) } else { Ok(()) }
}

/// Two moves whose outcomes differ only in secrets must give the same events.
fn check_secret_move(
    sim: &dyn Sim,
    viewer: Option<Seat>,
    mover: Seat,
    actions: [&LogAction; 2],
    rng: &Rng,
) -> Result<(), Fault> {
    let [Some(one), Some(other)] = actions.map(|action| after(sim, mover, action)) else { return Ok(()) };
    let public = |sim: &dyn Sim| disguised(sim, viewer, Secrets::All, &mut rng.clone()).snapshot();
    let is_secret = one.snapshot() != other.snapshot() && public(&*one) == public(&*other);
    // A move that ends a round may show itself, since it has then had its effect.
    let is_pending = one.awaited(mover).is_none() && !one.is_over();
    if is_secret && is_pending { require_same_events(&*one, &*other, viewer) } else { Ok(()) }
}

fn require_same_events(one: &dyn Sim, other: &dyn Sim, viewer: Option<Seat>) -> Result<(), Fault> {
    let [ours, theirs] = [one, other].map(|sim| sim.encoded_events(viewer, Format::Json));
    require(ours == theirs, LeaksSecret, || {
        let [ours, theirs] = [&ours, &theirs].map(|events| quote(&Payload::of(events, Format::Json)));
        format!(
            "leaks a secret: two matches look the same to {}, who is sent the events {ours} in one and {theirs} in \
             the other.\nHide the secret part in `GameEvent::seen_by`. If the event is meant to reveal it, show it \
             in the view too, or leave it alone in `disguise` for `Secrets::Lasting`.",
            viewer_name(viewer)
        )
    })
}
