//! Asks a live match about its turns, whether the client has views of it or runs its rules.

use seedcade_shared::{Millis, Seat, session::Session};
use serde::de::DeserializeOwned;

pub(super) fn legal<M: DeserializeOwned>(session: &mut Session, seat: Seat) -> Vec<M> {
    let mirrored = session.mirror().map(|mirror| mirror.legal(seat));
    mirrored.or_else(|| Some(session.views()?.legal(seat))).unwrap_or_default()
}

/// How long one of this device's seats has left, if its move is awaited.
pub(super) fn ms_left(session: &mut Session, seat: Seat) -> Option<Millis> {
    let mirrored = session.mirror().map(|mirror| mirror.ms_left(seat));
    mirrored.unwrap_or_else(|| session.views()?.ms_left(seat))
}

/// Whether the match has reached this device, with a view for each of its seats.
pub(super) fn has_arrived(session: &mut Session, own: &[Seat]) -> bool {
    session.mirror().is_some()
        || session.views().is_some_and(|views| own.iter().all(|&seat| views.has_view(Some(seat))))
}

/// Whether two of this device's seats may look at one screen, because they see the same.
pub(super) fn see_alike(session: &mut Session, one: Seat, other: Seat) -> bool {
    session.views().is_none_or(|views| views.see_alike(one, other))
}
