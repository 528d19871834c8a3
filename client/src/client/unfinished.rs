//! The match that was still running when the game was last closed, so that the title can offer to continue it.

use seedcade_shared::{Millis, RoomCode, protocol::MemberStatus};
use serde::{Deserialize, Serialize};

use super::{connection::ServerConnection, offline_save::OfflineSave};
use crate::{
    api::{self, Http, Pending, rooms::RoomDetails},
    games,
    platform::{Storage, StorageKey},
    stage::ClientGame,
};

/// The online match may end, the server may come up, and another window may store a match, so all are checked
/// this often.
const BETWEEN_CHECKS: Millis = 3000;

/// A match that can be continued.
#[derive(Clone, Copy)]
pub(crate) struct UnfinishedMatch {
    pub(crate) game: &'static dyn ClientGame,
    /// An offline match has no room.
    pub(crate) room: Option<RoomCode>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct OnlineSeat {
    server: String,
    room: RoomCode,
}

#[derive(Default)]
pub(super) struct Unfinished {
    seat: Option<OnlineSeat>,
    request: Pending<RoomDetails>,
    /// The room of `seat`, as the server last described it.
    room: Option<RoomDetails>,
    offline: Option<&'static dyn ClientGame>,
    next_check_at: Millis,
}

impl Unfinished {
    pub(super) fn new(storage: &dyn Storage) -> Self {
        Self { seat: storage.recall(StorageKey::Room), ..Self::default() }
    }

    /// In a room, notes whether the player has a match running. Outside, finds out what can be continued.
    pub(super) fn update(
        &mut self,
        connection: &ServerConnection,
        http: &mut Http,
        storage: &mut dyn Storage,
        now: Millis,
    ) {
        let (session, server) = (&connection.session, connection.server.to_string());
        if session.wants_room() {
            *self = Self { seat: self.seat.take(), ..Self::default() };
            if let Some(lobby) =
                session.lobby().filter(|_| connection.offline.is_none() && session.is_member())
            {
                let is_playing = lobby.playing.is_some() && lobby.seat.is_some();
                self.note(is_playing.then_some(OnlineSeat { server, room: lobby.room }), storage);
            }
            return;
        }
        match self.request.poll() {
            Some(Ok(room)) if room.players.iter().any(|it| it.status == MemberStatus::Playing) => {
                self.room = Some(room);
            }
            Some(Err(failure)) if !failure.is_not_found() => {}
            Some(_) => self.forget_online(storage),
            None => {}
        }
        if now >= self.next_check_at && !self.request.is_waiting() {
            (self.offline, self.next_check_at) = (OfflineSave::running_game(storage), now + BETWEEN_CHECKS);
            if let Some(seat) = self.seat.as_ref().filter(|seat| seat.server == server) {
                self.request = http.send(api::rooms::find(seat.room));
            }
        }
    }

    pub(super) fn forget_online(&mut self, storage: &mut dyn Storage) {
        self.note(None, storage);
        self.room = None;
    }

    /// Has the next frame look at the storage again.
    pub(super) fn check_soon(&mut self) {
        self.next_check_at = 0;
    }

    /// The online match comes first, because it will not wait for long.
    pub(super) fn offer(&self, connection: &ServerConnection) -> Option<UnfinishedMatch> {
        let online = self.room.as_ref().zip(connection.session.player()).and_then(|(room, player)| {
            room.players.iter().find(|it| it.id == player.id && it.status == MemberStatus::Playing)?;
            Some(UnfinishedMatch { game: games::find(&room.game)?, room: Some(room.code) })
        });
        online.or(self.offline.map(|game| UnfinishedMatch { game, room: None }))
    }

    fn note(&mut self, seat: Option<OnlineSeat>, storage: &mut dyn Storage) {
        if seat != self.seat {
            storage.remember(StorageKey::Room, &seat);
            self.seat = seat;
        }
    }
}
