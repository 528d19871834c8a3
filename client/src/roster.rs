//! What to call each seat.

use std::fmt;

use seedcade_shared::{
    Seat,
    game::{BotLevel, Standing},
    protocol::{Lobby, Player},
};

/// What someone is called, and whether they must be labelled as a program.
#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) is_program: bool,
}

impl Name {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_program: false }
    }

    pub(crate) fn of(player: &Player) -> Self {
        Self { text: player.name.clone(), is_program: player.program }
    }

    /// A bot is named after its seat, so that two of the same level can be told apart.
    pub(crate) fn in_seat(seat: Seat, player: Option<&Player>, bot: Option<BotLevel>) -> Self {
        const BOTS: [&str; 6] = ["Ion", "Nova", "Sol", "Vega", "Mars", "Luna"];
        match (player, bot) {
            (Some(player), _) => Self::of(player),
            (None, Some(_)) => Self::plain(format!("Bot {}", BOTS[seat.index() % BOTS.len()])),
            (None, None) => Self::plain("Open seat"),
        }
    }

    /// `players` are those of the match who still have accounts, if the server has said.
    pub(crate) fn in_standings(standing: &Standing, players: Option<&[Player]>) -> Self {
        let player = players.into_iter().flatten().find(|player| Some(player.id) == standing.player);
        match (player, standing.bot, players) {
            (None, None, Some(_)) => Self::plain("Deleted player"),
            (None, None, None) => Self::plain(format!("Player {}", standing.seat.index() + 1)),
            _ => Self::in_seat(standing.seat, player, standing.bot),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.text, if self.is_program { " (program)" } else { "" })
    }
}

/// How the player comes to see a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Live,
    /// They watch now and play in the next match.
    Queued,
    Replay,
}

/// The names of a match's seats, and which is the player's own.
pub(crate) struct Roster {
    names: Vec<Name>,
    pub(crate) own: Option<Seat>,
    pub(crate) occasion: Occasion,
}

impl Roster {
    pub(crate) fn of(lobby: &Lobby) -> Self {
        let names = lobby.seats.iter().map(|seat| Name::in_seat(seat.seat, seat.player.as_ref(), seat.bot));
        let occasion = if lobby.queued { Occasion::Queued } else { Occasion::Live };
        Self { names: names.collect(), own: lobby.seat, occasion }
    }

    /// `players` are as for [`Name::in_standings`].
    pub(crate) fn of_replay(standings: &[Standing], players: Option<&[Player]>) -> Self {
        let mut seats: Vec<_> = standings.iter().collect();
        seats.sort_by_key(|standing| standing.seat);
        let names = seats.into_iter().map(|standing| Name::in_standings(standing, players));
        Self { names: names.collect(), own: None, occasion: Occasion::Replay }
    }

    pub(crate) fn name(&self, seat: Seat) -> Name {
        self.names.get(seat.index()).cloned().unwrap_or_else(|| Name::plain("Someone"))
    }

    /// Every name, in seat order.
    pub(crate) fn list(&self) -> String {
        self.names.iter().map(Name::to_string).collect::<Vec<_>>().join(", ")
    }
}
