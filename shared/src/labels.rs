//! What is shown where a player's name would be. A server gives none of these to a new player.

use crate::Seat;

/// A player who has deleted their account.
pub const DELETED: &str = "Deleted player";
/// A seat that nobody has.
pub const OPEN_SEAT: &str = "Open seat";
/// A seat of which nothing is known.
pub const UNKNOWN: &str = "Someone";
/// A player who has never been online, and so has no name.
pub const OFFLINE: &str = "Player";
/// The player at this device.
pub const YOU: &str = "You";
/// An earlier run that is shown beside this one.
pub const GHOST: &str = "Ghost";
/// Follows the name of a program, in brackets.
pub const PROGRAM: &str = "program";

/// Follows a player's name, in brackets, to tell apart the people who share their device. `nth` counts from 0.
pub fn couch_seat(nth: usize) -> String {
    format!("P{}", nth + 1)
}

/// A bot is named after its seat, so that two of the same level can be told apart.
pub fn bot(seat: Seat) -> String {
    const NAMES: [&str; 6] = ["Ion", "Nova", "Sol", "Vega", "Mars", "Luna"];
    format!("Bot {}", NAMES[seat.index() % NAMES.len()])
}

/// A player in a replay whose name no server has told.
pub fn unnamed(seat: Seat) -> String {
    format!("Player {}", seat.index() + 1)
}

/// Everything that can follow a name.
pub fn tags() -> impl Iterator<Item = String> {
    Seat::all().map(|seat| couch_seat(seat.index())).chain([PROGRAM.into()])
}

/// Everything that can stand in place of a name.
pub fn all() -> impl Iterator<Item = String> {
    let of_seats = Seat::all().flat_map(|seat| [bot(seat), unnamed(seat)]);
    [DELETED, OPEN_SEAT, UNKNOWN, OFFLINE, YOU, GHOST].map(String::from).into_iter().chain(of_seats)
}
