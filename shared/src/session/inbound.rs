//! How a session handles each message from the server.

use super::{
    link::{EntryStatus, Link},
    mirror::{BatchKind, Mirror},
    state::{RoomChange, RoomState, Session, WantedRoom},
    views::Views,
};
use crate::{
    ErrorCode, Millis, Refusal,
    protocol::{Batch, ClientMessage, Format, Lobby, MemberStatus, ServerMessage, Snapshot, ViewUpdate},
};

const MAX_REFUSALS: usize = 8;
const MAX_EMOTES: usize = 8;

impl Session {
    /// Handles a frame from the server.
    pub fn receive(&mut self, frame: &[u8], now: Millis) {
        if !self.monitor.is_open() {
            return;
        }
        self.stats.bytes_down += frame.len() as u64;
        let Ok(message) = ServerMessage::decode(frame, Format::Bincode) else {
            let why = "This client cannot read what the server sends. Update Seedcade.";
            return self.refused(Refusal::new(ErrorCode::WrongVersion, why), now);
        };
        if let ServerMessage::Pong {} | ServerMessage::Welcome { .. } = message {
            self.monitor.answered(now);
        }
        self.monitor.heard(now);
        match message {
            ServerMessage::Pong {} => {
                self.pongs_due = self.pongs_due.saturating_sub(1);
                self.pongs_until_left = self.pongs_until_left.saturating_sub(1);
            }
            _ if self.pongs_until_left > 0 => {}
            ServerMessage::Error(refusal) => self.refused(refusal, now),
            ServerMessage::Welcome { player, address } => {
                self.welcome = Some((player, address));
                self.monitor.welcomed();
                if !self.wants_room() {
                    self.monitor.arrived();
                }
                self.tell_revisions();
                self.enter();
            }
            ServerMessage::Lobby(lobby) => self.on_lobby(*lobby),
            ServerMessage::Snapshot(snapshot) => self.on_snapshot(*snapshot, now),
            ServerMessage::Batch(batch) => self.on_batch(&batch, BatchKind::Plain, now),
            ServerMessage::CheckedBatch(batch, hash) => self.on_batch(&batch, BatchKind::Checked(hash), now),
            ServerMessage::EarlyBatch(batch) => self.on_batch(&batch, BatchKind::Early, now),
            ServerMessage::Report { stamp, early_ms } => {
                if let Some(mirror) = &mut self.room.mirror {
                    mirror.clock.reported(stamp, early_ms);
                }
            }
            ServerMessage::View(view) => self.on_view(*view, now),
            ServerMessage::Result(result) => {
                (self.room.result, self.room.is_in_sync) = (Some(*result), false);
            }
            ServerMessage::Saved { id } => {
                self.room.is_saved |= self.result().is_some_and(|result| result.id == id);
            }
            ServerMessage::Emoted { player, emote } => {
                let emotes = &mut self.room.emotes;
                emotes.push_back((player, emote));
                emotes.drain(..emotes.len().saturating_sub(MAX_EMOTES));
            }
            ServerMessage::Reconfigured { unranked } => self.on_change(unranked),
            ServerMessage::Party(party) => self.news.party = Some(*party),
            ServerMessage::Attendance(attendance) => {
                self.news.forfeit_at = attendance.forfeit_in_ms.map(|wait| now + Millis::from(wait));
                self.news.attendance = Some(*attendance);
            }
            ServerMessage::Statuses(statuses) => self.on_statuses(&statuses),
            ServerMessage::Tables(tables) => self.news.tables = tables,
            ServerMessage::Absences(absences) => {
                (self.room.absences, self.room.absences_heard_at) = (absences, now);
            }
            ServerMessage::Left { .. } | ServerMessage::Other => {}
        }
    }

    fn refused(&mut self, refusal: Refusal, now: Millis) {
        match refusal.code {
            ErrorCode::WrongVersion | ErrorCode::BadToken | ErrorCode::Replaced | ErrorCode::Banned => {
                self.monitor.link = Link::Stopped;
                self.closed(now);
                self.leave();
            }
            ErrorCode::GameChanged => return,
            ErrorCode::Restarting => self.closed(now),
            ErrorCode::RoomClosed | ErrorCode::Removed => self.forget_room(),
            _ if self.entry == EntryStatus::Asked => self.forget_room(),
            _ => self.room.views.iter_mut().for_each(Views::refused),
        }
        self.report(refusal);
    }

    fn forget_room(&mut self) {
        self.entry = EntryStatus::NotAsked;
        // The server refuses the controls that are still on their way, and that would hide the real reason.
        self.ignore_answers_so_far();
        self.leave();
    }

    fn report(&mut self, refusal: Refusal) {
        if self.refusals.len() < MAX_REFUSALS && !self.refusals.contains(&refusal) {
            self.refusals.push_back(refusal);
        }
    }

    fn on_lobby(&mut self, lobby: Lobby) {
        let game = match self.arcade.find_revision(&lobby.game, lobby.revision) {
            Ok(game) => game,
            Err(refusal) => {
                self.leave();
                let why = format!("This room plays a game that this client lacks. {refusal}");
                return self.report(Refusal::new(ErrorCode::WrongVersion, why));
            }
        };
        self.entry = EntryStatus::Inside;
        self.monitor.arrived();
        if let Some(WantedRoom::Quick(_)) = self.destination {
            self.destination = Some(WantedRoom::Join(lobby.room));
            self.news.is_quick_match = true;
        }
        // A finished match stays on screen behind its result. A match whose result never came is dropped.
        let has_changed = lobby.playing != self.lobby().and_then(|known| known.playing);
        if has_changed && (lobby.playing.is_some() || self.result().is_none()) {
            self.room = RoomState { stamp: self.room.stamp, ..RoomState::default() };
        }
        if lobby.playing.is_some() {
            self.room.absences.clear();
        }
        if self.result().is_none() || self.room.result_game.is_none() {
            self.room.result_game = Some(game);
        }
        self.news.has_just_switched = self.lobby().is_some_and(|known| known.game != lobby.game);
        if self.news.has_just_switched {
            self.couch = self.couch.min(game.max_seats);
        }
        let own_seat = lobby.seat.and_then(|seat| lobby.seats.get(seat.index())?.player.as_ref());
        if let (Some((player, _)), Some(renamed)) = (&mut self.welcome, own_seat) {
            player.clone_from(renamed);
        }
        self.room.seed_hash = self.room.seed_hash.or(lobby.seed_hash);
        self.room.lobby = Some(lobby);
        self.ask_for_couch();
    }

    /// When the host picks another game, everyone goes from the results to its lobby.
    fn on_change(&mut self, unranked: Option<String>) {
        let is_new_game = std::mem::take(&mut self.news.has_just_switched);
        if is_new_game {
            let RoomState { lobby, stamp, couch_asked, .. } = std::mem::take(&mut self.room);
            self.room = RoomState { lobby, stamp, couch_asked, ..RoomState::default() };
        }
        self.news.change = Some(RoomChange { is_new_game, unranked });
    }

    fn on_statuses(&mut self, statuses: &[(u8, MemberStatus)]) {
        let Some(attendance) = &mut self.news.attendance else { return };
        for &(index, status) in statuses {
            attendance
                .members
                .get_mut(usize::from(index))
                .into_iter()
                .for_each(|member| member.status = status);
        }
    }

    fn on_snapshot(&mut self, snapshot: Snapshot, now: Millis) {
        let couch = self.lobby().map(|lobby| lobby.couch.as_slice()).unwrap_or_default();
        match Mirror::new(self.arcade, snapshot, couch, self.monitor.round_trip, now) {
            Ok(mirror) => (self.room.mirror, self.room.is_in_sync) = (Some(mirror), true),
            Err(refusal) => {
                self.leave();
                self.report(refusal);
            }
        }
    }

    fn on_batch(&mut self, batch: &Batch, kind: BatchKind, now: Millis) {
        let Some(mirror) = self.room.mirror.as_mut().filter(|_| self.room.is_in_sync) else { return };
        self.stats.hashes_checked += u64::from(matches!(kind, BatchKind::Checked(_)));
        if mirror.confirm(batch, kind, now).is_err() {
            self.stats.desyncs += 1;
            self.room.is_in_sync = false;
            self.send(ClientMessage::Resync);
        }
    }

    fn on_view(&mut self, view: ViewUpdate, now: Millis) {
        if self.room.views.get_or_insert_default().receive(view, now) {
            let why = "The connection dropped before your last move arrived. Make it again.";
            self.report(Refusal::new(ErrorCode::Unavailable, why));
        }
    }
}
