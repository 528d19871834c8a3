//! The token with which this device acts as a player, and signing up for one.

use seedcade_shared::{Millis, RoomCode, session::Link};

use super::connection::ServerConnection;
use crate::api::{self, Http, Pending, players::Credentials};

const SIGN_UP_AGAIN_AFTER: Millis = 3000;

pub(crate) enum Account {
    SigningUp(SignUp),
    SignedUp {
        token: String,
    },
    /// A members-only server would not make a player, for this reason.
    Stranger {
        why: String,
    },
    /// The token can still download the player's data and delete them.
    Banned {
        token: String,
    },
}

#[derive(Default)]
pub(crate) struct SignUp {
    request: Pending<Credentials>,
    retry_at: Millis,
    last_failure: Option<String>,
    /// A room's code is sent only once the server has asked for an invite, since an older one would refuse the
    /// field.
    offers_room: bool,
}

/// Whether a token is a read key, which can watch and cannot play.
pub(super) fn is_read_key(token: &str) -> bool {
    token.starts_with("sck_")
}

impl Account {
    pub(super) fn new(token: Option<String>) -> Self {
        token.map_or(Self::SigningUp(SignUp::default()), |token| Self::SignedUp { token })
    }

    pub(super) fn token(&self) -> Option<&str> {
        if let Self::SignedUp { token } | Self::Banned { token } = self { Some(token) } else { None }
    }

    pub(crate) fn only_watches(&self) -> bool {
        self.token().is_some_and(is_read_key)
    }

    /// Whether this device has no player with whom it could play online, and is not getting one.
    pub(crate) fn is_shut_out(&self) -> bool {
        matches!(self, Self::Stranger { .. } | Self::Banned { .. }) || self.only_watches()
    }

    pub(super) fn note_ban(&mut self) {
        if let Self::SignedUp { token } = self {
            *self = Self::Banned { token: std::mem::take(token) };
        }
    }

    /// Keeps asking the server for a new guest until it gives one or wants an invite, and returns that guest.
    /// `room` is the one that the player is on the way to, whose code some servers take as an invite.
    pub(super) fn sign_up(
        &mut self,
        invite: Option<&str>,
        room: Option<RoomCode>,
        http: &mut Http,
        now: Millis,
    ) -> Option<Credentials> {
        let Self::SigningUp(SignUp { request, retry_at, last_failure, offers_room }) = self else {
            return None;
        };
        match request.poll() {
            Some(Ok(guest)) => return Some(guest),
            Some(Err(failure)) if failure.is_bad_token() && room.is_some() && !*offers_room => {
                *offers_room = true;
            }
            Some(Err(failure)) if failure.is_bad_token() || failure.is_forbidden() => {
                *self = Self::Stranger { why: failure.why };
            }
            Some(Err(failure)) => (*retry_at, *last_failure) = (now + SIGN_UP_AGAIN_AFTER, Some(failure.why)),
            None if request.is_waiting() || now < *retry_at => {}
            None => {
                let room = room.filter(|_| *offers_room).map(|room| room.to_string());
                *request = http.send(api::players::create(invite.or(room.as_deref())));
            }
        }
        None
    }

    /// Says why the player is not online, if they are trying to be.
    pub(crate) fn offline_reason(&self, connection: &ServerConnection) -> Option<String> {
        let server = &connection.server;
        match (self, connection.session.link()) {
            (Self::SigningUp(SignUp { last_failure: Some(why), .. }), _) => {
                Some(format!("{why} Trying {server} again…"))
            }
            (Self::Stranger { .. } | Self::Banned { .. }, _) | (_, Link::Online | Link::Stopped) => None,
            _ => Some(format!("Connecting to {server}…")),
        }
    }
}
