//! How people enter a room, move between its tables, and go.

use super::{
    connections::{Connection, Role},
    members::Presence,
    output::{ConnectionId, Output},
    state::Room,
    table::Blame,
};
use crate::{
    ErrorCode, MatchId, Millis, PlayerId, Refusal,
    game::SeatEvent,
    protocol::{Format, MAX_PARTY_SIZE, Player, Revisions, ServerMessage},
};

const MAX_SPECTATORS: usize = 100;

impl Room {
    /// Like [`Room::join_with`], for a client that has every revision.
    pub fn join(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.join_with(id, player, format, &Revisions::Every, now)
    }

    /// Like [`Room::watch_with`], for a client that has every revision.
    pub fn watch(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.watch_with(id, player, format, &Revisions::Every, now)
    }

    /// Makes `player` a member, or gives them their own seat back. A newcomer who joins during a match watches
    /// until the next one. `revisions` are those that their client can play.
    pub fn join_with(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        revisions: &Revisions,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.check_not_removed(player.id)?;
        self.agree_on_revision(revisions)?;
        let home = self.table_of(player.id);
        match self.connections.of_member(player.id) {
            // This join was delayed on its way, and the player has already joined on a newer connection.
            Some(newer) if newer > id => return Err(replaced()),
            Some(older) => {
                self.connections.send(older, &ServerMessage::Error(replaced()));
                self.connections.remove(older);
                self.output(Output::Close(older));
                // The player may have noticed a dead connection before the server did, which is still an interruption.
                home.into_iter().for_each(|table| self.interrupt_if_unattended(table, now));
            }
            None if self.members.is_present(player.id) || self.is_joinable() => {}
            None => return Err(self.full()),
        }
        if let Some(index) = home {
            let table = &mut self.tables[index];
            table.seat_event(player.id, SeatEvent::Back, &mut self.connections.at_table(index), now);
            table.seats.rename(&player);
        }
        let connection = Connection::new(id, player.id, format, Role::Member);
        self.members.arrive(player, revisions.among(self.arcade.games()));
        self.options.fix_revision();
        self.admit(connection, home, now);
        Ok(())
    }

    /// Lets `player` in as a spectator. `revisions` are those that their client can play.
    pub fn watch_with(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        revisions: &Revisions,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.check_not_removed(player.id)?;
        if self.connections.count(|connection| connection.role == Role::Spectator) >= MAX_SPECTATORS {
            let message = format!("Room {} already has {MAX_SPECTATORS} spectators.", self.code);
            return Err(Refusal::new(ErrorCode::RoomFull, message));
        }
        self.agree_on_revision(revisions)?;
        self.admit(Connection::new(id, player.id, format, Role::Spectator), None, now);
        Ok(())
    }

    /// Tells the room that a connection has closed. Its player keeps their seat for a while.
    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        self.drop_connection(id, SeatEvent::Away, now);
    }

    /// Makes a player leave, whether or not they are connected, and closes their connections with `why`.
    pub fn expel(&mut self, player: PlayerId, why: &Refusal, now: Millis) {
        self.connections.evict(player, why, Output::Close);
        self.members.forget(player);
        self.depart(Some(player), SeatEvent::Left, now);
    }

    /// Shows a player's new name.
    pub fn rename(&mut self, player: &Player, now: Millis) {
        let member = self.members.get_mut(player.id).map(|member| &mut member.player);
        let in_results = self.results.iter_mut().flat_map(|last| &mut last.result.players);
        for shown in member.into_iter().chain(in_results).filter(|shown| shown.id == player.id) {
            shown.name.clone_from(&player.name);
        }
        self.tables.iter_mut().for_each(|table| table.seats.rename(player));
        self.after_change(now);
    }

    /// Whether a newcomer would get a seat, at the latest in the next match.
    pub(super) fn is_joinable(&self) -> bool {
        if self.party.is_some() {
            return self.members.headcount() < MAX_PARTY_SIZE;
        }
        let queued = self.members.present().filter(|member| self.table_of(member.player.id).is_none());
        self.tables[0].seats.vacancies() > queued.count()
    }

    /// Takes a member's connections out of the room, and refuses them from now on. They stay open, so that the
    /// player can enter another room.
    pub(super) fn remove(&mut self, player: PlayerId, now: Millis) {
        self.members.bar(player);
        self.members.forget(player);
        self.connections.evict(player, &self.removal(), Output::Release);
        self.depart(Some(player), SeatEvent::Left, now);
    }

    /// Takes a connection out of the room. `how` is `Away` or `Left`.
    pub(super) fn drop_connection(&mut self, id: ConnectionId, how: SeatEvent, now: Millis) {
        if let Some(connection) = self.connections.remove(id) {
            self.depart((connection.role == Role::Member).then_some(connection.player), how, now);
        }
    }

    /// Moves a connection to the running match that it asks for, or else to the closest one.
    pub(super) fn follow(
        &mut self,
        id: ConnectionId,
        wanted: Option<MatchId>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let is_wanted = |id| Some(id) == wanted;
        let named =
            self.tables.iter().position(|it| it.running.as_ref().is_some_and(|it| is_wanted(it.id())));
        // The round may have ended while this message was on its way.
        let Some(table) = named.or_else(|| self.closest_table()) else { return Ok(()) };
        let Some(connection) = self.connections.get_mut(id).filter(|it| it.table != table) else {
            return Ok(());
        };
        if connection.seat().is_some() && self.tables[connection.table].is_playing() {
            return Err(Refusal::out_of_place("Finish your own match before you watch another."));
        }
        connection.count_follow(now)?;
        if let Some(connection) = self.connections.remove(id) {
            self.stop_unwatched_matches(now);
            self.attach(connection, table, now);
        }
        Ok(())
    }

    fn admit(&mut self, connection: Connection, home: Option<usize>, now: Millis) {
        for last in self.results.iter().filter(|last| last.owed_to.contains(&connection.player)) {
            last.send(&mut self.connections.outbox, &connection);
        }
        let table = home.or_else(|| self.closest_table()).unwrap_or(0);
        self.attach(connection, table, now);
        self.finish_if_over(now);
    }

    /// Puts a connection at a table, and shows it the match there.
    fn attach(&mut self, mut connection: Connection, index: usize, now: Millis) {
        let (id, table) = (connection.id, &mut self.tables[index]);
        connection.sit_at(index, table.seats.seats_of(connection.player));
        let audience = &mut self.connections.at_table(index);
        // A spectator must not restart a run whose own player is still away.
        let may_go_on = connection.seat().is_some() || !table.is_unattended_run(audience);
        let was_playing = table.is_playing();
        if let Some(running) = &mut table.running {
            // The newcomer's snapshot is of this moment, so the others must be sent everything up to it first.
            running.flush(audience);
            if may_go_on {
                running.connected(now);
            }
        }
        self.connections.open.push(connection);
        self.after_change(now);
        if was_playing && let Some(running) = &mut self.tables[index].running {
            running.send_state(id, &mut self.connections.at_table(index), now);
            self.send_scores(|to| to.id == id);
        }
    }

    /// Follows someone's going. `member` is their id unless they were a spectator, and `how` is `Away` or `Left`.
    fn depart(&mut self, member: Option<PlayerId>, how: SeatEvent, now: Millis) {
        self.idle_since = now;
        match member.and_then(|player| self.members.get_mut(player)) {
            Some(member) if how == SeatEvent::Left => member.go(),
            Some(member) => member.presence = Presence::Away { since: now },
            None => {}
        }
        if let Some((player, index)) = member.and_then(|player| Some((player, self.table_of(player)?))) {
            let table = &mut self.tables[index];
            table.seat_event(player, how, &mut self.connections.at_table(index), now);
            if how == SeatEvent::Left {
                table.seats.leave(player);
            }
            match &mut table.running {
                // Nobody is left who could end a pause.
                Some(running) if !table.seats.has_people() => _ = running.resume(now),
                _ => self.interrupt_if_unattended(index, now),
            }
        }
        self.stop_unwatched_matches(now);
        if !self.finish_if_over(now) {
            self.after_change(now);
        }
    }

    fn stop_unwatched_matches(&mut self, now: Millis) {
        for (index, table) in self.tables.iter_mut().enumerate() {
            // Bots play a match out for its spectators, but not while a party waits for it.
            let is_left_to_bots = self.party.is_some() && !table.seats.has_people();
            if is_left_to_bots || self.connections.count(|connection| connection.table == index) == 0 {
                table.stop_unwatched(now);
            }
        }
    }

    fn interrupt_if_unattended(&mut self, index: usize, now: Millis) {
        let blame = if now < self.recovering_until { Blame::Server } else { Blame::Player };
        self.tables[index].interrupt_if_unattended(blame, &mut self.connections.at_table(index), now);
    }

    fn check_not_removed(&self, player: PlayerId) -> Result<(), Refusal> {
        if self.members.removed.contains(&player) { Err(self.removal()) } else { Ok(()) }
    }

    fn removal(&self) -> Refusal {
        Refusal::new(ErrorCode::Removed, format!("The host has removed you from room {}.", self.code))
    }

    fn full(&self) -> Refusal {
        let limit = self.party.as_ref().map(|_| format!(" A party takes {MAX_PARTY_SIZE} people."));
        Refusal::new(ErrorCode::RoomFull, format!("Room {} is full.{}", self.code, limit.unwrap_or_default()))
    }
}

fn replaced() -> Refusal {
    Refusal::new(ErrorCode::Replaced, "You joined this room from another tab or device.")
}
