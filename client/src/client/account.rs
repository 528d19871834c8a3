//! The token with which this device acts as a player, and signing up for one.

use seedcade_shared::{Millis, session::Link};

use super::connection::ServerConnection;
use crate::api::{self, Http, Pending, players::Credentials};

const SIGN_UP_AGAIN_AFTER: Millis = 3000;

pub(crate) enum Account {
    SigningUp { request: Pending<Credentials>, retry_at: Millis, last_failure: Option<String> },
    SignedUp { token: String },
}

impl Account {
    pub(super) fn new(token: Option<String>) -> Self {
        match token {
            Some(token) => Self::SignedUp { token },
            None => Self::SigningUp { request: Pending::default(), retry_at: 0, last_failure: None },
        }
    }

    pub(super) fn token(&self) -> Option<&str> {
        if let Self::SignedUp { token } = self { Some(token) } else { None }
    }

    /// Keeps asking the server for a new guest until it gives one, and then returns that guest.
    pub(super) fn sign_up(&mut self, http: &mut Http, now: Millis) -> Option<Credentials> {
        let Self::SigningUp { request, retry_at, last_failure } = self else { return None };
        match request.poll() {
            Some(Ok(guest)) => return Some(guest),
            Some(Err(failure)) => (*retry_at, *last_failure) = (now + SIGN_UP_AGAIN_AFTER, Some(failure.why)),
            None if request.is_waiting() || now < *retry_at => {}
            None => *request = http.send(api::players::create()),
        }
        None
    }

    /// Says why the player is not online, if they are not.
    pub(crate) fn offline_reason(&self, connection: &ServerConnection) -> Option<String> {
        let server = &connection.server;
        match (self, connection.session.link()) {
            (Self::SigningUp { last_failure: Some(why), .. }, _) => {
                Some(format!("{why} Trying {server} again…"))
            }
            (_, Link::Online | Link::Stopped) => None,
            _ => Some(format!("Connecting to {server}…")),
        }
    }
}
