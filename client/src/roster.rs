//! The names of players and seats.

use std::fmt;

use seedcade_shared::{
    Seat,
    game::{BotLevel, Standing},
    labels,
    protocol::{Absence, Lobby, Occupant, Player},
};

/// A small label beside a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameTag {
    Program,
    /// The seat is one of several that share a device. The number says which, from 0.
    Couch(usize),
    Absent(Absence),
}

impl NameTag {
    pub(crate) fn label(self) -> String {
        match self {
            Self::Program => labels::PROGRAM.into(),
            Self::Couch(nth) => labels::couch_seat(nth),
            Self::Absent(Absence::Away { bot_in_ms: Some(0) }) => "bot".into(),
            Self::Absent(Absence::Away { .. }) => "away".into(),
            Self::Absent(Absence::OutOfTime) => "timed out".into(),
            Self::Absent(_) => "left".into(),
        }
    }

    /// The label for a narrow place.
    pub(crate) fn short_label(self) -> String {
        if self == Self::Program { "prg".into() } else { self.label() }
    }
}

/// A name as it is shown.
#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) tag: Option<NameTag>,
}

impl Name {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), tag: None }
    }

    pub(crate) fn of(player: &Player) -> Self {
        Self { text: player.name.clone(), tag: player.program.then_some(NameTag::Program) }
    }

    pub(crate) fn in_lobby(occupant: &Occupant, lobby: &Lobby) -> Self {
        let couch =
            lobby.seats.iter().filter(|other| other.player.is_some() && other.player == occupant.player);
        Self::in_seat(occupant.seat, occupant.player.as_ref(), occupant.bot)
            .on_couch(occupant.seat, couch.map(|other| other.seat))
    }

    /// Names a seat in a match's standings. `players` lists the match's players who still have accounts, if
    /// the server has said.
    pub(crate) fn in_standings(standing: &Standing, all: &[Standing], players: Option<&[Player]>) -> Self {
        let player = players.into_iter().flatten().find(|player| Some(player.id) == standing.player);
        let couch = all.iter().filter(|other| player.is_some() && other.player == standing.player);
        match (player, standing.bot, players) {
            (None, None, Some(_)) => Self::plain(labels::DELETED),
            (None, None, None) => Self::plain(labels::unnamed(standing.seat)),
            _ => Self::in_seat(standing.seat, player, standing.bot)
                .on_couch(standing.seat, couch.map(|other| other.seat)),
        }
    }

    /// Gives one of this device's seats the name that it has here, if it has one.
    pub(crate) fn on_this_device(self, seat_names: &[String]) -> Self {
        let given = if let Some(NameTag::Couch(nth)) = self.tag { seat_names.get(nth) } else { None };
        Self { text: given.filter(|given| !given.is_empty()).cloned().unwrap_or(self.text), ..self }
    }

    /// Tags the name if `seat` is among `absences`.
    pub(crate) fn or_absent(self, seat: Seat, absences: &[(Seat, Absence)]) -> Self {
        let absence = absences.iter().find(|(absent, _)| *absent == seat);
        Self { tag: absence.map(|&(_, absence)| NameTag::Absent(absence)).or(self.tag), ..self }
    }

    fn in_seat(seat: Seat, player: Option<&Player>, bot: Option<BotLevel>) -> Self {
        match (player, bot) {
            (Some(player), _) => Self::of(player),
            (None, Some(_)) => Self::plain(labels::bot(seat)),
            (None, None) => Self::plain(labels::OPEN_SEAT),
        }
    }

    fn on_couch(self, seat: Seat, couch: impl Iterator<Item = Seat> + Clone) -> Self {
        let nth = couch.clone().filter(|&other| other < seat).count();
        Self { tag: self.tag.or((couch.count() > 1).then_some(NameTag::Couch(nth))), ..self }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.tag.map_or(Ok(()), |tag| write!(f, " ({})", tag.label()))
    }
}

/// Why a match is on the screen, which decides what is drawn round it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ViewMode {
    Live,
    /// The player watches this match, and plays in the next.
    Queued,
    Replay,
    /// The finish of a match that has just ended is shown again, with no HUD.
    Highlight,
    /// Bots play behind the title, and fill the screen.
    Demo,
}

/// A best score, shown beside the score of a run.
#[derive(Clone, Copy)]
pub(crate) struct ScoreToBeat {
    pub(crate) label: &'static str,
    pub(crate) score: i64,
}

/// The names of a match's seats, and which seats belong to this device.
#[derive(Clone)]
pub(crate) struct Roster {
    names: Vec<Name>,
    pub(crate) own: Vec<Seat>,
    pub(crate) mode: ViewMode,
    /// The score to beat, in a run that has one.
    pub(crate) best: Option<ScoreToBeat>,
}

impl Roster {
    /// Names a seat at the start of a sentence.
    pub(crate) fn subject(&self, seat: Seat) -> String {
        if self.solo() == Some(seat) { "You".into() } else { self.name(seat).to_string() }
    }

    /// `seat_names` are the names of the seats of this device.
    pub(crate) fn of(lobby: &Lobby, seat_names: &[String]) -> Self {
        let names = lobby.seats.iter().map(|occupant| {
            let given = if lobby.couch.contains(&occupant.seat) { seat_names } else { &[] };
            Name::in_lobby(occupant, lobby).on_this_device(given)
        });
        let mode = if lobby.queued { ViewMode::Queued } else { ViewMode::Live };
        Self { names: names.collect(), own: lobby.couch.clone(), mode, best: None }
    }

    /// Names the seats of a finished match. See [`Name::in_standings`] for `players`.
    pub(crate) fn of_replay(standings: &[Standing], players: Option<&[Player]>) -> Self {
        let mut seats: Vec<_> = standings.iter().collect();
        seats.sort_by_key(|standing| standing.seat);
        let names = seats.into_iter().map(|standing| Name::in_standings(standing, standings, players));
        Self { names: names.collect(), own: Vec::new(), mode: ViewMode::Replay, best: None }
    }

    pub(crate) fn of_bots(levels: &[BotLevel]) -> Self {
        let names = (0..).zip(levels).map(|(seat, &level)| Name::in_seat(Seat(seat), None, Some(level)));
        Self { names: names.collect(), own: Vec::new(), mode: ViewMode::Replay, best: None }
    }

    pub(crate) fn of_demo() -> Self {
        Self { names: Vec::new(), own: Vec::new(), mode: ViewMode::Demo, best: None }
    }

    pub(crate) fn with_absences(self, absences: &[(Seat, Absence)]) -> Self {
        let names = (0..).zip(self.names).map(|(seat, name)| name.or_absent(Seat(seat), absences));
        Self { names: names.collect(), ..self }
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.names.len() as u8).map(Seat)
    }

    pub(crate) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub(crate) fn is_own(&self, seat: Seat) -> bool {
        self.own.contains(&seat)
    }

    /// The device's seat, if it has exactly one.
    pub(crate) fn solo(&self) -> Option<Seat> {
        if let [seat] = self.own[..] { Some(seat) } else { None }
    }

    pub(crate) fn name(&self, seat: Seat) -> Name {
        self.names.get(seat.index()).cloned().unwrap_or_else(|| Name::plain(labels::UNKNOWN))
    }

    /// Every name, in seat order.
    pub(crate) fn list(&self) -> String {
        self.names.iter().map(Name::to_string).collect::<Vec<_>>().join(", ")
    }
}
