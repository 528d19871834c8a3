//! The match that was still running when the game was last closed, so that the title can offer to continue it.

use seedcade_shared::{RoomCode, protocol::MemberStatus};
use serde::{Deserialize, Serialize};

use super::{connection::ServerConnection, saved_room::SavedRoom};
use crate::{
    api::{self, Failure, Http, Remote, rooms::RoomDetails},
    games,
    platform::{Storage, StorageKey},
    stage::ClientGame,
};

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

pub(super) struct Unfinished {
    online: Option<OnlineSeat>,
    /// Says whether the online match is still running.
    room: Remote<RoomDetails>,
    pub(super) offline: Option<&'static dyn ClientGame>,
}

impl Unfinished {
    pub(super) fn load(storage: &dyn Storage) -> Self {
        let offline = SavedRoom::load(storage).and_then(|saved| games::find(&saved.running_game?));
        Self { online: storage.recall(StorageKey::Room), room: Remote::default(), offline }
    }

    /// In a room, notes whether the player has a match running. Outside, asks the server about the one noted.
    pub(super) fn update(
        &mut self,
        connection: &ServerConnection,
        http: &mut Http,
        storage: &mut dyn Storage,
    ) {
        let server = connection.server.to_string();
        match (connection.session.lobby(), &self.online) {
            (Some(lobby), _) if connection.offline.is_none() && connection.session.is_member() => {
                let is_playing = lobby.playing.is_some() && lobby.seat.is_some();
                self.note(is_playing.then_some(OnlineSeat { server, room: lobby.room }), storage);
            }
            (None, Some(seat)) if seat.server == server && !connection.session.wants_room() => {
                self.room.ask(http, api::rooms::find(seat.room));
                if self.room.failure().is_some_and(Failure::is_not_found) {
                    self.forget_online(storage);
                }
            }
            _ => {}
        }
    }

    pub(super) fn forget_online(&mut self, storage: &mut dyn Storage) {
        self.note(None, storage);
    }

    pub(super) fn forget_offline(&mut self, storage: &mut dyn Storage) {
        self.offline = None;
        SavedRoom::delete(storage);
    }

    /// The online match comes first, because it will not wait for long.
    pub(super) fn offer(&self, connection: &ServerConnection) -> Option<UnfinishedMatch> {
        let online = self.room.value().zip(connection.session.player()).and_then(|(room, player)| {
            room.players.iter().find(|it| it.id == player.id && it.status == MemberStatus::Playing)?;
            Some(UnfinishedMatch { game: games::find(&room.game)?, room: Some(room.code) })
        });
        online.or(self.offline.map(|game| UnfinishedMatch { game, room: None }))
    }

    fn note(&mut self, online: Option<OnlineSeat>, storage: &mut dyn Storage) {
        self.room.forget();
        if online != self.online {
            storage.remember(StorageKey::Room, &online);
            self.online = online;
        }
    }
}
