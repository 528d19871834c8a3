//! A room as its screens need it: who is there, the score, and the words for both. Nothing here draws.

use seedcade_shared::{
    Millis, PlayerId, Seat,
    game::GameInfo,
    games, labels,
    protocol::{Knockout, Lobby, MemberStatus, Occupant, Party, PartyStanding, Player},
    room::party_standings,
};

use crate::{
    client::ServerConnection,
    roster::{Name, NameTag, Roster},
    wording::count,
};

/// A member of a party, or a player who has a seat in any other room.
pub(super) struct Person {
    pub(super) player: Player,
    pub(super) status: MemberStatus,
}

/// One line of a score.
pub(super) struct ScoreRow {
    pub(super) name: Name,
    pub(super) standing: PartyStanding,
}

impl ScoreRow {
    /// Describes the line, such as "1. Ada 200".
    pub(super) fn describe(&self) -> String {
        format!("{}. {} {}", self.standing.place, self.name, self.standing.points)
    }
}

pub(super) struct RoomView {
    pub(super) lobby: Lobby,
    pub(super) party: Option<Party>,
    /// In a party, this includes those who have gone.
    people: Vec<Person>,
    pub(super) host: Option<PlayerId>,
    /// This device's player, unless it only watches.
    pub(super) own: Option<PlayerId>,
    forfeit_at: Option<Millis>,
    pub(super) is_quick_match: bool,
    /// The names of the seats of this device.
    pub(super) seat_names: Vec<String>,
}

impl RoomView {
    pub(super) fn of(connection: &ServerConnection) -> Option<Self> {
        let session = &connection.session;
        let lobby = session.lobby()?.clone();
        let (people, host) = match session.attendance() {
            Some(attendance) => {
                let members = attendance.members.iter();
                (
                    members.map(|it| Person { player: it.player.clone(), status: it.status }).collect(),
                    attendance.host,
                )
            }
            None => {
                let host = lobby.host.and_then(|seat| lobby.seats.get(seat.index())?.player.as_ref());
                (seated_people(&lobby), host.map(|player| player.id))
            }
        };
        Some(Self {
            party: session.party().cloned(),
            people,
            host,
            own: session.player().filter(|_| session.is_member()).map(|player| player.id),
            forfeit_at: session.forfeit_at(),
            is_quick_match: session.is_quick_match(),
            seat_names: connection.seat_names.clone(),
            lobby,
        })
    }

    /// Those who have not gone, in order of arrival.
    pub(super) fn present(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.status != MemberStatus::Gone)
    }

    pub(super) fn status_of(&self, player: PlayerId) -> MemberStatus {
        self.find(player).map_or(MemberStatus::Gone, |person| person.status)
    }

    pub(super) fn own_status(&self) -> Option<MemberStatus> {
        Some(self.find(self.own?)?.status)
    }

    pub(super) fn name_of(&self, player: PlayerId) -> Name {
        self.find(player).map_or(Name::plain(labels::UNKNOWN), |person| Name::of(&person.player))
    }

    pub(super) fn roster(&self) -> Roster {
        Roster::of(&self.lobby, &self.seat_names)
    }

    /// Whether this player is the host of a room that can be changed. Nobody can change a quick match.
    pub(super) fn is_host(&self) -> bool {
        self.own.is_some()
            && self.own == self.host
            && (self.party.is_some() || self.lobby.starts_in_ms.is_none())
    }

    /// Whether this player can pick another game now.
    pub(super) fn may_switch(&self) -> bool {
        self.is_host() && !self.is_quick_match && !self.is_round_running() && !self.is_contest_open()
    }

    pub(super) fn is_round_running(&self) -> bool {
        self.people.iter().any(|person| person.status == MemberStatus::Playing)
    }

    /// Whether a playlist or a knockout is under way.
    pub(super) fn is_contest_open(&self) -> bool {
        self.party
            .as_ref()
            .is_some_and(|it| (it.playlist.is_some() || it.knockout.is_some()) && it.podium.is_empty())
    }

    pub(super) fn has_podium(&self) -> bool {
        self.party.as_ref().is_some_and(|party| !party.podium.is_empty())
    }

    pub(super) fn knockout(&self) -> Option<&Knockout> {
        self.party.as_ref()?.knockout.as_ref()
    }

    /// The bracket of a knockout that has no champion yet.
    pub(super) fn open_knockout(&self) -> Option<&Knockout> {
        self.knockout().filter(|_| self.is_contest_open())
    }

    /// Whether the lobby's own seats leave out someone who wants to play.
    pub(super) fn is_crowd(&self) -> bool {
        let is_elsewhere =
            |it: &Person| it.status != MemberStatus::SittingOut && !self.is_at_own_table(it.player.id);
        self.party.is_some() && (self.present().any(is_elsewhere) || self.open_knockout().is_some())
    }

    pub(super) fn is_at_own_table(&self, player: PlayerId) -> bool {
        self.lobby.seats.iter().any(|seat| seat.player.as_ref().is_some_and(|seated| seated.id == player))
    }

    /// Those whom the next round is waiting for. A knockout also waits for a player who has gone.
    pub(super) fn awaited(&self) -> Vec<PlayerId> {
        if let Some(bracket) = self.open_knockout() {
            let due = bracket.due().into_iter().flatten();
            return due.filter(|&player| self.status_of(player) != MemberStatus::Ready).collect();
        }
        let is_awaited =
            |person: &&Person| matches!(person.status, MemberStatus::NotReady | MemberStatus::Away);
        self.people.iter().filter(is_awaited).map(|person| person.player.id).collect()
    }

    pub(super) fn seconds_to_forfeit(&self, now: Millis) -> Option<u64> {
        self.forfeit_at.map(|time| time.saturating_sub(now).div_ceil(1000))
    }

    /// The score of the whole evening, best first.
    pub(super) fn evening_score(&self) -> Vec<ScoreRow> {
        let all: Vec<_> =
            self.party.iter().flat_map(|it| it.standings.iter().chain(&it.bots)).copied().collect();
        self.rows_with_newcomers(&all)
    }

    /// The score that people care about now, which during a playlist is the playlist's own.
    pub(super) fn score(&self) -> Vec<ScoreRow> {
        let playlist = self.party.as_ref().and_then(|party| party.playlist.as_ref());
        playlist
            .map_or_else(|| self.evening_score(), |playlist| self.rows_with_newcomers(&playlist.standings))
    }

    /// [`Self::score`], once at least two have played. Before that it says nothing.
    pub(super) fn running_score(&self) -> Vec<ScoreRow> {
        let score = self.score();
        if score.iter().filter(|row| row.standing.played > 0).count() > 1 { score } else { Vec::new() }
    }

    pub(super) fn podium(&self) -> Vec<ScoreRow> {
        self.party.as_ref().map(|party| self.rows(&party.podium)).unwrap_or_default()
    }

    /// Says where a playlist or a knockout has got to, such as "Game 2 of 5".
    pub(super) fn progress(&self) -> Option<String> {
        let party = self.party.as_ref().filter(|_| self.is_contest_open())?;
        if let Some(playlist) = &party.playlist {
            return Some(format!("Game {} of {}", playlist.played + 1, playlist.games.len()));
        }
        let stage =
            party.knockout.as_ref()?.stages.iter().find(|stage| stage.iter().any(|it| it.winner.is_none()));
        Some(stage.map_or("Knockout".into(), |stage| stage_name(stage.len())))
    }

    /// The server does not send the score again when someone comes or goes, so those who have not played are
    /// taken from the list of members.
    fn rows_with_newcomers(&self, standings: &[PartyStanding]) -> Vec<ScoreRow> {
        let played: Vec<_> = standings.iter().filter(|it| it.played > 0).copied().collect();
        let entrants = self
            .present()
            .filter(|person| self.party.is_some() && person.status != MemberStatus::SittingOut)
            .map(|person| person.player.id);
        self.rows(&party_standings(&played, entrants))
    }

    fn rows(&self, standings: &[PartyStanding]) -> Vec<ScoreRow> {
        let name = |&PartyStanding { player, nth, .. }: &PartyStanding| match player {
            None => Name::plain(labels::bot(Seat(nth))),
            Some(id) if standings.iter().any(|other| other.player == player && other.nth > 0) => {
                let given = if self.own == player { self.seat_names.as_slice() } else { &[] };
                Name { tag: Some(NameTag::Couch(nth.into())), ..self.name_of(id) }.on_this_device(given)
            }
            Some(id) => self.name_of(id),
        };
        standings.iter().map(|standing| ScoreRow { name: name(standing), standing: *standing }).collect()
    }

    fn find(&self, player: PlayerId) -> Option<&Person> {
        self.people.iter().find(|person| person.player.id == player)
    }
}

fn seated_people(lobby: &Lobby) -> Vec<Person> {
    let mut people: Vec<Person> = Vec::new();
    for Occupant { player, ready, away, .. } in &lobby.seats {
        let status = match (away, lobby.playing, ready) {
            (true, ..) => MemberStatus::Away,
            (_, Some(_), _) => MemberStatus::Playing,
            (.., true) => MemberStatus::Ready,
            (.., false) => MemberStatus::NotReady,
        };
        let unlisted =
            player.clone().filter(|player| people.iter().all(|known| known.player.id != player.id));
        people.extend(unlisted.map(|player| Person { player, status }));
    }
    people
}

pub(super) fn describe_status(status: MemberStatus) -> &'static str {
    match status {
        MemberStatus::Ready => "ready",
        MemberStatus::Playing => "playing",
        MemberStatus::SittingOut => "sitting out",
        MemberStatus::NotDrawn => "no match",
        MemberStatus::Away => "away",
        MemberStatus::Gone => "left",
        _ => "not ready",
    }
}

/// Describes a score, such as "1. Ada 200, 2. Bo 100."
pub(super) fn describe_score(rows: &[ScoreRow]) -> String {
    rows.iter().map(ScoreRow::describe).collect::<Vec<_>>().join(", ") + "."
}

/// Describes a podium, such as "Podium: 1. Ada, 2. Bo."
pub(super) fn describe_podium(rows: &[ScoreRow]) -> String {
    let places: Vec<_> = rows.iter().map(|row| format!("{}. {}", row.standing.place, row.name)).collect();
    format!("Podium: {}.", places.join(", "))
}

/// Names the stage of a knockout that has this many pairings.
pub(super) fn stage_name(pairings: usize) -> String {
    match pairings {
        1 => "Final".into(),
        2 => "Semi-finals".into(),
        4 => "Quarter-finals".into(),
        _ => format!("Last {}", 2 * pairings),
    }
}

pub(super) fn game_name(id: &str) -> &str {
    games::find(id).map_or(id, |game: &GameInfo| game.name)
}

/// Says who is holding up a party's next round, if anyone is.
pub(super) fn waiting_for_party(view: &RoomView, now: Millis) -> Option<String> {
    let awaited = view.awaited();
    let who = match awaited[..] {
        [] => return None,
        [player] => view.name_of(player).to_string(),
        [one, other] => format!("{} and {}", view.name_of(one), view.name_of(other)),
        _ => count(awaited.len() as u32, "player"),
    };
    Some(match view.seconds_to_forfeit(now) {
        Some(seconds) => format!("Forfeit in {seconds} s: {who}."),
        None => format!("Waiting for {who}."),
    })
}
