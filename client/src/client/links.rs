//! Follows a link or a code: the one that the game was opened with, or one that the player has typed.

use seedcade_shared::RoomCode;

use super::{
    Client,
    account::{self, Account},
    entry::Destination,
    errands::Errands,
    launch::{self, LaunchRoom},
    local_players::LocalPlayers,
};
use crate::{
    address::{self, Address},
    platform::{Network, Services},
};

const NO_INVITE: &str =
    "That is no invite. Paste its whole link, or type the 20 letters and digits at its end.";

impl Client {
    /// Makes a link's read key this device's token. It never takes the place of a player, and is then returned in
    /// case the server no longer knows that player.
    pub(super) fn keep_read_key(link: &str, services: &mut dyn Services) -> Option<String> {
        let key = address::parameter(link, "key").filter(|key| account::is_read_key(key))?;
        if services.load_token().is_some_and(|token| !account::is_read_key(&token)) {
            return Some(key.into());
        }
        services.save_token(key);
        None
    }

    pub(super) fn follow_link(&mut self, link: &str, services: &mut dyn Services) {
        match launch::game(link) {
            Ok(game) => self.game = game,
            Err(why) => self.notices.report(why),
        }
        self.invite = launch::invite(link);
        match launch::room(link) {
            Some(LaunchRoom::Invite(room)) => {
                self.players = LocalPlayers::restore(services, room);
                self.follow_invite(link, services);
            }
            Some(LaunchRoom::Spectate(Ok(room))) => self.enter(Destination::Watch(room), services),
            Some(LaunchRoom::Spectate(Err(refusal))) => self.notices.report(refusal.message),
            Some(LaunchRoom::Offline) => self.resume_offline(services),
            None if self.invite.is_some() => self.follow_invite(link, services),
            None => {}
        }
    }

    pub(super) fn follow_invite(&mut self, text: &str, network: &mut dyn Network) {
        let (invite, room) = (launch::invite(text), text.parse::<RoomCode>());
        if let (None, Err(refusal)) = (&invite, &room) {
            let is_stranger = matches!(self.account, Account::Stranger { .. });
            return self.notices.report(if is_stranger { NO_INVITE } else { &refusal.message });
        }
        let is_here =
            |server: &Address| server == network.server() || *server == self.connection.public_address();
        if let Some(server) = Address::find(text).filter(|server| !is_here(server))
            && network.switch_server(server)
        {
            self.entry.cancel();
            (self.errands, self.link_key) = (Errands::default(), None);
            self.use_token(network.load_token(), network);
        }
        let has = |name| address::parameter(text, name).is_some();
        let has_key = self.saved_token(network).is_some_and(|token| account::is_read_key(&token));
        let is_big_screen = !has("room") && (has("watch") || has_key);
        // A guest who needed an invite goes on to the room that they were on the way to.
        let interrupted =
            self.entry.invited_to().filter(|_| matches!(self.account, Account::Stranger { .. }));
        if invite.is_some() && self.account.is_shut_out() {
            self.use_token(self.saved_player(network), network);
        }
        (self.invite, self.wants_player) = (invite, true);
        match (room, interrupted) {
            (Ok(room), _) if is_big_screen => self.enter(Destination::BigScreen(room), network),
            (Ok(room), _) | (_, Some(room)) => self.enter(Destination::Join(room), network),
            (Err(_), None) if self.connection.session.player().is_some() => {
                self.notices.announce("You have a player here already, so you need no invite.");
            }
            (Err(_), None) => {}
        }
    }
}
