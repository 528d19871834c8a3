//! Going straight into a run of a score game, alone or against a ghost.

use super::{Client, Destination};
use crate::games::{Game, Ghost};

impl Client {
    /// In a room of its own, to which friends can be invited afterwards.
    pub(crate) fn run(&mut self, daily: bool) {
        self.go(Destination::New { game: self.game.id(), daily });
        // A couch gets the lobby, in case some of it no longer wants a seat.
        self.is_eager = self.couch.size() == 1;
    }

    /// Today's daily level is raced on the server, where it counts. Any other seed would not count there either.
    pub(crate) fn race(&mut self, game: &'static dyn Game, ghost: Ghost, is_todays_level: bool) {
        self.game = game;
        if is_todays_level {
            self.leave();
            self.run(true);
        } else {
            self.go_offline(Some(ghost.replay.setup()));
        }
        (self.ghost, self.is_eager) = (Some(ghost), self.couch.size() == 1);
    }

    pub(super) fn start_if_eager(&mut self) {
        if self.session.lobby().is_some_and(|lobby| lobby.seat.is_some())
            && std::mem::take(&mut self.is_eager)
        {
            self.session.set_ready(true);
        }
    }
}
