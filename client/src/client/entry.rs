//! The way into a room, from the player's request until the session has joined.

use seedcade_shared::{
    RoomCode,
    session::{Link, Session},
};

use super::notices::Notices;
use crate::api::{
    self, Http, Pending,
    rooms::{LevelRequest, NewRoom},
};

/// A room to enter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Destination {
    Join(RoomCode),
    Watch(RoomCode),
    BigScreen(RoomCode),
    Quick { game: &'static str },
    New { game: &'static str, level: LevelRequest },
}

impl Destination {
    pub(super) fn is_for_watching(self) -> bool {
        matches!(self, Self::Watch(_) | Self::BigScreen(_))
    }
}

/// What happens when the player has a seat.
#[derive(Default, PartialEq, Eq)]
pub(super) enum Arrival {
    #[default]
    WaitInLobby,
    StartAtOnce,
}

#[derive(Default)]
pub(super) struct RoomEntry {
    /// It is held back until the server has accepted the token, so that it survives a new sign-up.
    destination: Option<Destination>,
    /// The last destination that was asked for. A reload on the way there should still lead to it.
    pub(super) last_asked: Option<Destination>,
    new_room: Pending<NewRoom>,
    pub(super) arrival: Arrival,
}

impl RoomEntry {
    pub(super) fn begin(&mut self, destination: Destination) {
        self.last_asked = Some(destination);
        (self.destination, self.arrival) = (Some(destination), Arrival::WaitInLobby);
    }

    pub(super) fn cancel(&mut self) {
        *self = Self::default();
    }

    /// Stops on the way to the room, and remembers which it was.
    pub(super) fn halt(&mut self) {
        self.destination = None;
    }

    pub(super) fn invited_to(&self) -> Option<RoomCode> {
        if let Some(Destination::Join(room)) = self.last_asked { Some(room) } else { None }
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.destination.is_some() || self.new_room.is_waiting()
    }

    /// Takes the next step towards the room.
    pub(super) fn advance(&mut self, session: &mut Session, http: &mut Http, notices: &mut Notices) {
        match http.poll_as_player(&mut self.new_room) {
            Some(Ok(room)) => session.join(room.code),
            Some(Err(failure)) => notices.report(failure.why),
            None => {}
        }
        match session.link() {
            Link::Online => match self.destination.take() {
                Some(Destination::Join(room)) => session.join(room),
                Some(Destination::Watch(room) | Destination::BigScreen(room)) => session.watch(room),
                Some(Destination::Quick { game }) => session.quick(game),
                Some(Destination::New { game, level }) => {
                    self.new_room = http.send(api::rooms::create(game, level));
                }
                None => {}
            },
            Link::Stopped => self.destination = None,
            _ => {}
        }
    }

    /// Says that the player is ready, once, if they have a seat and asked to start at once.
    pub(super) fn start_if_asked(&mut self, session: &mut Session) {
        let is_seated = session.lobby().is_some_and(|lobby| lobby.seat.is_some());
        if is_seated && std::mem::take(&mut self.arrival) == Arrival::StartAtOnce {
            session.set_ready(true);
        }
    }
}
