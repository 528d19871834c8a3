//! What only a room's host may do.

use super::{
    connections::Role,
    members::{Member, Readiness},
    options::{Options, RequestedOptions},
    output::ConnectionId,
    party::PartyState,
    quick_start::QuickStart,
    state::{Room, Waits},
    table::{RunningMatch, Seats},
};
use crate::{
    ErrorCode, Millis, PlayerId, Refusal,
    protocol::{PartyFormat, ServerMessage, Unranked},
};

impl Room {
    /// Checks that a connection is the host's, and returns its player. A party's owner can also run it while
    /// only watching.
    fn require_host(&self, id: ConnectionId) -> Result<PlayerId, Refusal> {
        let host = self.connections.get(id).filter(|it| match it.role {
            Role::Member => self.members.host() == Some(it.player),
            Role::Spectator => self.party.is_some() && self.members.owner == Some(it.player),
        });
        let host =
            host.ok_or_else(|| Refusal::new(ErrorCode::NotHost, "Only the host can change the room."))?;
        if self.quick_start.is_pending() {
            return Err(Refusal::out_of_place(
                "A quick match is shared with strangers, so it cannot be changed.",
            ));
        }
        Ok(host.player)
    }

    /// Makes one of the host's changes between rounds. If it alters what the others have said that they are
    /// ready for, they are told, and must say so again.
    pub(super) fn change_as_host(
        &mut self,
        id: ConnectionId,
        now: Millis,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.require_lobby()?;
        self.require_host(id)?;
        let (before, was_ranked) = (self.options.clone(), self.unranked_at(0).is_none());
        change(self)?;
        (self.waits.idle_host, self.waits.podium_until) = (None, None);
        self.seat_members();
        let is_changed = !self.options.plays_like(&before)
            || self.tables.len() == 1 && was_ranked && self.unranked_at(0).is_some();
        if is_changed {
            self.members.unready_all();
        }
        self.after_change(now);
        for index in (0..self.tables.len()).filter(|_| is_changed) {
            let unranked = self.unranked_at(index).map(|reason| reason.before_match().into());
            self.connections.send_where(|to| to.table == index, &ServerMessage::Reconfigured { unranked });
        }
        self.warn_released_clients(before.game.id);
        Ok(())
    }

    pub(super) fn configure(&mut self, requested: RequestedOptions) -> Result<(), Refusal> {
        Options::new(self.options.game, requested).map(|options| self.options = options)
    }

    /// The seats whose bots the host may choose.
    pub(super) fn seats_for_bots(&mut self) -> Result<&mut Seats, Refusal> {
        if self.due_pairs().is_some() {
            return Err(Refusal::out_of_place("A knockout has no bots."));
        }
        match &mut self.tables[..] {
            [table] => Ok(&mut table.seats),
            _ => Err(Refusal::out_of_place(
                "At several tables, the party adds a bot only where a seat is left over.",
            )),
        }
    }

    pub(super) fn switch(&mut self, game: &str, revision: Option<u16>) -> Result<(), Refusal> {
        let game = self.shared_revision(game, revision)?;
        if self.quick_start != QuickStart::Off {
            return Err(Refusal::out_of_place("A quick match keeps its game. Make a room to play another."));
        }
        if self.party.as_ref().is_some_and(|party| party.is_contest_open()) {
            return Err(Refusal::out_of_place(
                "The party's format chooses the game. Go back to free play first.",
            ));
        }
        self.switch_to(game)?;
        self.options.fix_revision();
        self.party.iter_mut().for_each(|party| party.clear_podium());
        Ok(())
    }

    pub(super) fn set_format(&mut self, format: PartyFormat) -> Result<(), Refusal> {
        let first =
            require_party(&mut self.party)?.set_format(format, self.arcade, &self.members, &mut self.rng)?;
        first.map_or(Ok(()), |game| self.switch_to(self.shared_revision(game.id, None)?))?;
        self.clear_tables_if_several();
        self.members.unready_all();
        self.waits = Waits::default();
        Ok(())
    }

    pub(super) fn remove_as_host(
        &mut self,
        id: ConnectionId,
        player: PlayerId,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.require_lobby()?;
        if self.require_host(id)? == player {
            return Err(Refusal::out_of_place("You cannot remove yourself. Leave."));
        }
        self.require_member(player)?;
        self.waits.idle_host = None;
        self.remove(player, now);
        Ok(())
    }

    pub(super) fn hand_over(&mut self, id: ConnectionId, to: PlayerId, now: Millis) -> Result<(), Refusal> {
        let from = self.require_host(id)?;
        self.require_member(to)?;
        self.members.hand_over(from, to);
        self.after_change(now);
        Ok(())
    }

    /// Starts the round with the host and whoever else is ready.
    pub(super) fn start_without_the_rest(&mut self, id: ConnectionId, now: Millis) -> Result<(), Refusal> {
        self.require_lobby()?;
        let host = self.require_host(id)?;
        require_party(&mut self.party)?;
        let due = self.due_pairs();
        let is_host_playing =
            self.members.is_connected(host) && self.members.get(host).is_some_and(Member::wants_to_play);
        match &due {
            Some(due) if due.is_empty() => {
                return Err(Refusal::out_of_place("A knockout needs two players or more."));
            }
            None if !is_host_playing && !self.members.list.iter().any(Member::is_ready) => {
                return Err(Refusal::out_of_place("Nobody is ready yet."));
            }
            _ => {}
        }
        if let Some(member) = self.members.get_mut(host).filter(|_| is_host_playing) {
            member.readiness = Readiness::Ready;
        }
        if due.is_some() {
            self.waits.is_forfeit_called = true;
            self.after_change(now);
        } else {
            self.seat(Member::is_ready);
            self.tables.iter_mut().for_each(|table| table.seats.fill_odd_seats());
            self.start_round(now);
        }
        Ok(())
    }

    /// Ends the matches that are still running, as they stand. A host cannot escape a defeat in this way.
    pub(super) fn end_round(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        let host = self.require_host(id)?;
        require_party(&mut self.party)?;
        if !self.is_playing() {
            return Err(Refusal::out_of_place("No match is running."));
        }
        if self.is_in_match(host) {
            return Err(Refusal::out_of_place("You can end the round once your own match is over."));
        }
        // A decided match has its places, and is about to end by itself.
        self.running_matches_mut().filter(|running| !running.is_decided()).for_each(RunningMatch::abandon);
        Ok(())
    }

    fn unranked_at(&self, index: usize) -> Option<Unranked> {
        self.options.unranked_reason(&self.tables[index].seats)
    }

    fn require_member(&self, player: PlayerId) -> Result<(), Refusal> {
        self.members
            .is_present(player)
            .then_some(())
            .ok_or_else(|| Refusal::out_of_place("That player is not here."))
    }

    pub(super) fn require_lobby(&self) -> Result<(), Refusal> {
        if self.is_playing() { Err(Refusal::out_of_place("The match has already started.")) } else { Ok(()) }
    }
}

pub(super) fn require_party(party: &mut Option<Box<PartyState>>) -> Result<&mut PartyState, Refusal> {
    party
        .as_deref_mut()
        .ok_or_else(|| Refusal::out_of_place("Only a party can do that, and this room is not one."))
}
