//! What to call each seat.

use seedcade_shared::{
    Seat,
    game::BotLevel,
    protocol::{Lobby, Player},
};

/// The names of a room's seats, and which is the player's own.
pub(crate) struct Roster {
    names: Vec<String>,
    pub(crate) own: Option<Seat>,
    /// Whether the player watches now and plays in the next match.
    pub(crate) is_queued: bool,
}

impl Roster {
    pub(crate) fn of(lobby: &Lobby) -> Self {
        let names = lobby.seats.iter().map(|seat| name(seat.seat, seat.player.as_ref(), seat.bot));
        Self { names: names.collect(), own: lobby.seat, is_queued: lobby.queued }
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.names.get(seat.index()).map_or("Someone", String::as_str)
    }
}

/// A bot is named after its seat, so that two of the same level can be told apart.
pub(crate) fn name(seat: Seat, player: Option<&Player>, bot: Option<BotLevel>) -> String {
    const BOTS: [&str; 6] = ["Ion", "Nova", "Sol", "Vega", "Mars", "Luna"];
    match (player, bot) {
        (Some(player), _) => player.name.clone(),
        (None, Some(_)) => format!("Bot {}", BOTS[seat.index() % BOTS.len()]),
        (None, None) => "Open seat".into(),
    }
}

/// Such as "1 bot" or "2 bots".
pub(crate) fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
