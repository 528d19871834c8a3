//! Telling everyone how the room stands. Most of what a party says is only what has changed, because it has
//! many members and each of them would be sent all of it.

use super::{
    connections::{Connection, Repeats, Role},
    members::{self, Presence, Readiness},
    options::LevelChoice,
    output::{ConnectionId, Output},
    state::Room,
    table::{RunningMatch, absences},
};
use crate::{
    Millis,
    protocol::{Attendance, Lobby, Member, MemberStatus, Party, SeatScore, ServerMessage, TableScore},
};

const LIVE_SCORES_EVERY: Millis = 1000;

impl Room {
    /// The room's members, in order of arrival. A party also lists those who have gone.
    pub fn members(&self) -> Vec<Member> {
        let due = self.due_pairs();
        let status = |member: &members::Member| match (member.presence, member.readiness) {
            (Presence::Gone, _) => MemberStatus::Gone,
            _ if self.is_in_match(member.player.id) => MemberStatus::Playing,
            (_, Readiness::SittingOut) => MemberStatus::SittingOut,
            _ if due.as_ref().is_some_and(|due| !due.as_flattened().contains(&member.player.id)) => {
                MemberStatus::NotDrawn
            }
            (Presence::Away { .. } | Presence::Missing, _) => MemberStatus::Away,
            (_, Readiness::Ready) => MemberStatus::Ready,
            (_, Readiness::NotReady) => MemberStatus::NotReady,
        };
        self.members.list.iter().map(|it| Member { player: it.player.clone(), status: status(it) }).collect()
    }

    /// The score and the format, if the room is a party.
    pub fn party(&self) -> Option<Party> {
        self.party.as_ref().map(|party| party.describe(&self.members))
    }

    /// How each match of the running round stands. Between rounds it is empty.
    pub fn table_scores(&self) -> Vec<TableScore> {
        if !self.is_playing() {
            return Vec::new();
        }
        let ended = |index| {
            let result = &self.results.iter().find(|last| last.table == index)?.result;
            let mut standings: Vec<_> = result.standings.iter().collect();
            standings.sort_by_key(|standing| standing.seat);
            let seats =
                standings.iter().map(|it| SeatScore { player: it.player, place: it.place, score: it.score });
            Some(TableScore { id: result.id, playing: false, seats: seats.collect() })
        };
        self.tables
            .iter()
            .enumerate()
            .filter_map(|(index, table)| table.score().or_else(|| ended(index)))
            .collect()
    }

    /// Sends each connection the lobby of its table, and then the party's news.
    pub(super) fn announce(&mut self, now: Millis) {
        if !self.is_playing() {
            self.place_connections(|_| true, 0);
        }
        let newcomers: Vec<_> =
            self.connections.open.iter().filter(|it| it.is_new()).map(|it| it.id).collect();
        (0..self.tables.len()).for_each(|index| self.send_lobby(index, now));
        if self.party.is_some() {
            self.send_attendance(&newcomers, now);
            self.send_party(&newcomers);
        }
        self.checkpoints.room_changed();
        self.output(Output::Changed);
    }

    /// Sends the lobby, and then the whole match at one table as it is now.
    pub(super) fn send_everything(&mut self, index: usize, now: Millis) {
        self.announce(now);
        self.send_match(index, now);
    }

    pub(super) fn send_match(&mut self, index: usize, now: Millis) {
        let audience = &mut self.connections.at_table(index);
        audience.forget_input_timing();
        if let Some(running) = &mut self.tables[index].running {
            let everyone: Vec<_> = audience.iter().map(|connection| connection.id).collect();
            everyone.into_iter().for_each(|id| running.send_state(id, audience, now));
        }
    }

    /// Sends the scores of a party's tables to those of `receivers` who have no seat at the table that they see.
    pub(super) fn send_scores(&mut self, receivers: impl Fn(&Connection) -> bool) {
        let is_receiver = |to: &Connection| to.seat().is_none() && receivers(to);
        if self.party.is_some() && self.connections.count(is_receiver) > 0 {
            self.connections.send_where(is_receiver, &ServerMessage::Tables(self.table_scores()));
        }
    }

    /// Keeps spectators up to date with the other tables. Members who watch one are not shown those scores.
    pub(super) fn send_live_scores(&mut self, now: Millis) {
        if self.tables.len() == 1 || now < self.last_sent.next_live_scores_at {
            return;
        }
        self.last_sent.next_live_scores_at = now + LIVE_SCORES_EVERY;
        let is_spectator = |connection: &Connection| connection.role == Role::Spectator;
        if self.is_playing() && self.connections.count(is_spectator) > 0 {
            let scores = self.table_scores();
            if scores != self.last_sent.live_scores {
                self.last_sent.live_scores.clone_from(&scores);
                self.connections.send_where(is_spectator, &ServerMessage::Tables(scores));
            }
        }
    }

    /// Whether a player may pause the match at a table. At one of several tables, that would hold up the others.
    pub(super) fn may_pause(&self, connection: &Connection) -> bool {
        connection.seat().is_some()
            && matches!(&self.tables[..], [table] if table.seats.is_alone(connection.player))
    }

    fn send_lobby(&mut self, index: usize, now: Millis) {
        let (options, table) = (&self.options, &self.tables[index]);
        let running = table.running.as_ref();
        let starts_at = self.quick_start.starts_at().or(running.and_then(RunningMatch::countdown_ends_at));
        let lobby = Lobby {
            room: self.code,
            game: options.game.id.into(),
            revision: options.game.revision,
            settings: options.settings.clone(),
            seed: options.level.chosen_seed(),
            daily: options.level == LevelChoice::Daily,
            public: options.is_public,
            flexible: table.seats.is_flexible(),
            host: self.members.host().and_then(|host| table.seats.seat_of(host)),
            seats: table.seats.occupants(&self.members),
            spectators: self.connections.count(|it| it.table == index && it.seat().is_none()) as u32,
            starts_in_ms: starts_at.map(|time| time.saturating_sub(now) as u32),
            playing: running.map(RunningMatch::id),
            paused: running.is_some_and(RunningMatch::is_paused),
            pauses: running.map_or(0, RunningMatch::pauses),
            seed_hash: running.and_then(|running| running.recorder().setup.seed.hash()),
            // These four are filled in for each receiver.
            seat: None,
            couch: Vec::new(),
            queued: false,
            may_pause: false,
        };
        let absences = running.map(|running| absences(&table.seats, running, now)).unwrap_or_default();
        // Most changes in a party of several tables are about another table.
        let repeats = if self.tables.len() > 1 { Repeats::Skip } else { Repeats::Send };
        for at in 0..self.connections.open.len() {
            let to = &self.connections.open[at];
            if to.table == index {
                let wants_seat = to.role == Role::Member
                    && self.members.get(to.player).is_some_and(|it| it.wants_to_play());
                let (seat, couch, may_pause) = (to.seat(), to.couch.clone(), self.may_pause(to));
                let lobby =
                    Lobby { seat, couch, queued: wants_seat && seat.is_none(), may_pause, ..lobby.clone() };
                self.connections.outbox.send_lobby(&mut self.connections.open[at], lobby, repeats);
                self.connections.outbox.send_absences(&self.connections.open[at], &absences);
            }
        }
    }

    fn send_attendance(&mut self, newcomers: &[ConnectionId], now: Millis) {
        let forfeit_at = self.waits.forfeit.map(|wait| wait.ends_at);
        let forfeit_in_ms = forfeit_at.map(|time| time.saturating_sub(now) as u32);
        let attendance = Attendance { host: self.members.host(), members: self.members(), forfeit_in_ms };
        let before = std::mem::replace(&mut self.last_sent.attendance, attendance.clone());
        let pairs = || attendance.members.iter().zip(&before.members);
        let differs_only_in_statuses = std::mem::replace(&mut self.last_sent.forfeit_at, forfeit_at)
            == forfeit_at
            && (attendance.host, attendance.members.len()) == (before.host, before.members.len())
            && pairs().all(|(new, old)| new.player == old.player);
        let changed = (0..=u8::MAX).zip(pairs()).filter(|(_, (new, old))| new.status != old.status);
        let statuses: Vec<_> = changed.map(|(index, (new, _))| (index, new.status)).collect();
        let needs_all = |to: &Connection| !differs_only_in_statuses || newcomers.contains(&to.id);
        if !statuses.is_empty() {
            self.connections.send_where(|to| !needs_all(to), &ServerMessage::Statuses(statuses));
        }
        self.connections.send_where(needs_all, &ServerMessage::Attendance(Box::new(attendance)));
    }

    fn send_party(&mut self, newcomers: &[ConnectionId]) {
        let Some(party) = &mut self.party else { return };
        let has_news = std::mem::take(&mut party.has_news);
        if has_news || !newcomers.is_empty() {
            let message = ServerMessage::Party(Box::new(party.describe(&self.members)));
            self.connections.send_where(|to| has_news || newcomers.contains(&to.id), &message);
        }
    }
}
