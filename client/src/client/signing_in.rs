//! Gets the client a player and a socket, and changes them.

use seedcade_shared::Millis;

use super::{
    Client,
    account::{self, Account},
    connection::ServerConnection,
};
use crate::{
    api::players::Credentials,
    platform::{Network, Services},
};

impl Client {
    pub(super) fn stay_online(&mut self, network: &mut dyn Services, now: Millis) {
        let room = self.entry.invited_to().filter(|_| self.entry.is_under_way());
        let was_signing_up = matches!(self.account, Account::SigningUp(_));
        // Another window may have been quicker, and its player must not be overwritten.
        if was_signing_up && let Some(token) = self.saved_player(network) {
            self.use_token(Some(token), network);
        }
        if let Some(guest) = self.account.sign_up(self.invite.as_deref(), room, &mut self.http, now) {
            self.switch_player(guest, network);
            self.notes.forget_reminder(&self.connection, network);
        }
        if was_signing_up && matches!(self.account, Account::Stranger { .. }) {
            // The player may just have been told that they are a new guest.
            self.notices.clear_news();
            self.entry.halt();
            self.invite = None;
        }
        self.entry.advance(&mut self.connection.session, &mut self.http, &mut self.notices);
        self.flush_http(network);
        if self.account.token().is_some() && self.connection.session.poll_connect(now) {
            network.connect();
        }
    }

    pub(super) fn flush_http(&mut self, network: &mut dyn Network) {
        self.http.flush(network, self.account.token());
        // The refused token may have been an earlier one, so a new socket asks the server about the present one.
        if self.http.take_token_refusal() {
            self.reconnect(network);
        }
    }

    pub(super) fn replace_lost_player(&mut self, network: &mut dyn Network) {
        self.lost_token = self.account.token().map(String::from);
        if let Some(key) = self.link_key.take().filter(|_| self.saved_token(network).is_none()) {
            network.save_token(&key);
            return self.use_token(Some(key), network);
        }
        // Another window may have moved on to a new player, whose token must not be overwritten.
        let newer = self.saved_token(network);
        let outcome = if newer.is_some() { "the one from your other window" } else { "a new guest" };
        let lost = if self.account.only_watches() { "this device's key" } else { "your player" };
        self.notices.announce(format!("This server no longer knows {lost}, so you are now {outcome}."));
        self.use_token(newer, network);
    }

    /// The token or the read key on this device, unless the server has refused it.
    pub(super) fn saved_token(&self, network: &dyn Network) -> Option<String> {
        network.load_token().filter(|saved| Some(saved) != self.lost_token.as_ref())
    }

    pub(super) fn saved_player(&self, network: &dyn Network) -> Option<String> {
        self.saved_token(network).filter(|saved| !account::is_read_key(saved))
    }

    pub(super) fn switch_player(
        &mut self,
        Credentials { token, .. }: Credentials,
        network: &mut dyn Network,
    ) {
        network.save_token(&token);
        self.use_token(Some(token), network);
    }

    pub(super) fn use_token(&mut self, token: Option<String>, network: &mut dyn Network) {
        self.account = Account::new(token);
        self.reconnect(network);
    }

    /// Closes the socket or the offline room. The new session opens another socket when it needs one.
    pub(super) fn reconnect(&mut self, network: &mut dyn Network) {
        network.disconnect();
        self.connection =
            ServerConnection::new(network.server().clone(), self.account.token(), self.notes.seat_names());
    }
}
