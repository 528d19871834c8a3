//! What a session makes of each message from the server.

use super::{Goal, Link, Mirror, Session, Views, Visit};
use crate::{
    ErrorCode, Millis, Refusal, games,
    protocol::{Batch, ClientMessage, Format, Lobby, ServerMessage, Snapshot, ViewUpdate},
};

const MAX_REFUSALS: usize = 8;
const MAX_EMOTES: usize = 8;

impl Session {
    /// Handles a frame from the server.
    pub fn receive(&mut self, frame: &[u8], now: Millis) {
        if !self.connection.is_open() {
            return;
        }
        self.stats.bytes_down += frame.len() as u64;
        let Ok(message) = ServerMessage::decode(frame, Format::Bincode) else {
            let why = "This client cannot read what the server sends. Update Seedcade.";
            return self.refused(Refusal::new(ErrorCode::WrongVersion, why), now);
        };
        self.connection.heard(matches!(message, ServerMessage::Pong {} | ServerMessage::Welcome { .. }), now);
        match message {
            ServerMessage::Pong {} => {
                self.pongs_due = self.pongs_due.saturating_sub(1);
                self.pongs_until_left = self.pongs_until_left.saturating_sub(1);
            }
            _ if self.pongs_until_left > 0 => {}
            ServerMessage::Error(refusal) => self.refused(refusal, now),
            ServerMessage::Welcome { player, address } => {
                self.welcome = Some((player, address));
                self.connection.welcomed();
                self.enter();
            }
            ServerMessage::Lobby(lobby) => self.on_lobby(*lobby),
            ServerMessage::Snapshot(snapshot) => self.on_snapshot(*snapshot, now),
            ServerMessage::Batch(batch) => self.on_batch(&batch, None, now),
            ServerMessage::CheckedBatch(batch, hash) => self.on_batch(&batch, Some(hash), now),
            ServerMessage::Report { stamp, early_ms } => {
                if let Some(mirror) = &mut self.visit.mirror {
                    mirror.clock.reported(stamp, early_ms);
                }
            }
            ServerMessage::View(view) => self.on_view(*view, now),
            ServerMessage::Result(result) => {
                (self.visit.result, self.visit.is_following) = (Some(*result), false);
            }
            ServerMessage::Saved { id } => {
                self.visit.is_saved |= self.result().is_some_and(|result| result.id == id);
            }
            ServerMessage::Emoted { player, emote } => {
                let emotes = &mut self.visit.emotes;
                emotes.push_back((player, emote));
                emotes.drain(..emotes.len().saturating_sub(MAX_EMOTES));
            }
            ServerMessage::Left { .. } | ServerMessage::Other => {}
        }
    }

    fn refused(&mut self, refusal: Refusal, now: Millis) {
        match refusal.code {
            ErrorCode::WrongVersion | ErrorCode::BadToken | ErrorCode::Replaced | ErrorCode::Banned => {
                self.connection.link = Link::Stopped;
                self.closed(now);
                self.leave();
            }
            ErrorCode::Restarting => self.closed(now),
            ErrorCode::RoomClosed | ErrorCode::Removed => self.forget_room(),
            _ if self.entered == Some(false) => self.forget_room(),
            _ => self.visit.views.iter_mut().for_each(Views::refused),
        }
        self.tell(refusal);
    }

    fn forget_room(&mut self) {
        self.entered = None;
        self.leave();
    }

    fn tell(&mut self, refusal: Refusal) {
        if self.refusals.len() < MAX_REFUSALS && !self.refusals.contains(&refusal) {
            self.refusals.push_back(refusal);
        }
    }

    fn on_lobby(&mut self, lobby: Lobby) {
        if let Err(refusal) = games::find(&lobby.game).and_then(|game| game.check_revision(lobby.revision)) {
            self.leave();
            let why = format!("This room plays a game that this client lacks. {refusal}");
            return self.tell(Refusal::new(ErrorCode::WrongVersion, why));
        }
        self.entered = Some(true);
        if let Some(Goal::Quick(_)) = self.goal {
            self.goal = Some(Goal::Join(lobby.room));
        }
        // A finished match stays on show with its result. One that ended unseen is dropped.
        let has_changed = lobby.playing != self.lobby().and_then(|known| known.playing);
        if has_changed && (lobby.playing.is_some() || self.result().is_none()) {
            self.visit = Visit { stamp: self.visit.stamp, ..Visit::default() };
        }
        let own_seat = lobby.seat.and_then(|seat| lobby.seats.get(seat.index())?.player.as_ref());
        if let (Some((player, _)), Some(renamed)) = (&mut self.welcome, own_seat) {
            player.clone_from(renamed);
        }
        self.visit.seed_hash = self.visit.seed_hash.or(lobby.seed_hash);
        self.visit.lobby = Some(lobby);
        self.ask_for_couch();
    }

    fn on_snapshot(&mut self, snapshot: Snapshot, now: Millis) {
        let couch = self.lobby().map(|lobby| lobby.couch.as_slice()).unwrap_or_default();
        match Mirror::new(snapshot, couch, self.connection.round_trip, now) {
            Ok(mirror) => (self.visit.mirror, self.visit.is_following) = (Some(mirror), true),
            Err(refusal) => {
                self.leave();
                self.tell(refusal);
            }
        }
    }

    fn on_batch(&mut self, batch: &Batch, hash: Option<[u8; 4]>, now: Millis) {
        let Some(mirror) = self.visit.mirror.as_mut().filter(|_| self.visit.is_following) else { return };
        self.stats.hashes_checked += u64::from(hash.is_some());
        if mirror.confirm(batch, hash, now).is_err() {
            self.stats.desyncs += 1;
            self.visit.is_following = false;
            self.send(ClientMessage::Resync);
        }
    }

    fn on_view(&mut self, view: ViewUpdate, now: Millis) {
        if self.visit.views.get_or_insert_default().receive(view, now) {
            let why = "The connection dropped before your last move arrived. Make it again.";
            self.tell(Refusal::new(ErrorCode::Unavailable, why));
        }
    }
}
