//! Keeps a room at a revision of its game that all its members have.

use super::{state::Room, table::Table};
use crate::{ErrorCode, Refusal, game::GameInfo, protocol::Revisions};

impl Room {
    /// Checks that a newcomer has the room's revision. A room whose revision is still open goes back to one that
    /// they have.
    pub(super) fn agree_on_revision(&mut self, theirs: &Revisions) -> Result<(), Refusal> {
        let game = self.options.game;
        if theirs.has(game) {
            return Ok(());
        }
        let older = self.arcade.find_revision(game.id, theirs.best_of(game))?;
        let Some((options, seats)) =
            self.options.at_revision(older).zip(self.tables[0].seats.switched_to(older))
        else {
            let message = format!(
                "Room {} plays a newer version of {}. Update Seedcade to play it.",
                self.code, game.name
            );
            return Err(Refusal::new(ErrorCode::WrongVersion, message));
        };
        (self.options, self.tables) = (options, vec![Table::new(seats)]);
        Ok(())
    }

    /// The revision of a game that the room can change to: the one that is named, or else the newest that every
    /// member has. Spectators have no say.
    pub(super) fn shared_revision(&self, id: &str, named: Option<u16>) -> Result<&'static GameInfo, Refusal> {
        let game = self.arcade.requested(id, named)?;
        let lacking = self.members.present().filter(|member| !member.revisions.has(game));
        match lacking.min_by_key(|member| member.revisions.best_of(game)) {
            None => Ok(game),
            Some(member) if named.is_none() => self.arcade.find_revision(id, member.revisions.best_of(game)),
            Some(member) => {
                let (player, GameInfo { name, revision, .. }) = (&member.player.name, game);
                let message = format!("{player} must update Seedcade to play revision {revision} of {name}.");
                Err(Refusal::new(ErrorCode::BadSetup, message))
            }
        }
    }
}
