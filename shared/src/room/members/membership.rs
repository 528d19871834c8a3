//! The rules that join connections to seats: who may enter, who sits where, and who has been removed.

use super::{
    connections::{Connection, Connections, Role},
    seats::Seats,
};
use crate::{
    ErrorCode, PlayerId, Refusal, RoomCode,
    protocol::{Format, Lobby, Player, ServerMessage},
    room::output::{ConnectionId, Output},
};

const MAX_SPECTATORS: usize = 100;
/// A room remembers this many removed players. Beyond that, it forgets the earliest.
const MAX_REMOVED: usize = 64;

/// The members of a room. They outlast its matches.
pub(crate) struct Members {
    room: RoomCode,
    pub(crate) seats: Seats,
    pub(crate) connections: Connections,
    /// The players whom a host has removed, latest first.
    pub(crate) removed: Vec<PlayerId>,
}

impl Members {
    pub(crate) fn new(room: RoomCode, seats: Seats) -> Self {
        Self { room, seats, connections: Connections::default(), removed: Vec::new() }
    }

    /// Whether a newcomer would get a seat, at the latest in the next match.
    pub(crate) fn is_joinable(&self) -> bool {
        self.seats.vacancies() > self.connections.count(|connection| connection.role == Role::Queued)
    }

    /// Checks that `player` may join on the connection `id`. Returns their older connection, if they have one.
    pub(crate) fn check_join(
        &self,
        id: ConnectionId,
        player: PlayerId,
    ) -> Result<Option<ConnectionId>, Refusal> {
        self.check_not_removed(player)?;
        let claims_a_seat = |other: &&Connection| other.player.id == player && other.role != Role::Watching;
        match self.connections.open.iter().find(claims_a_seat).map(|other| other.id) {
            None if self.seats.seat_of(player).is_none() && !self.is_joinable() => {
                Err(Refusal::new(ErrorCode::RoomFull, format!("Room {} is full.", self.room)))
            }
            // This join was delayed on its way, and the player has already joined on a newer connection.
            Some(other) if other > id => Err(replaced()),
            older => Ok(older),
        }
    }

    pub(crate) fn check_watch(&self, player: PlayerId) -> Result<(), Refusal> {
        self.check_not_removed(player)?;
        if self.connections.count(|connection| connection.role == Role::Watching) >= MAX_SPECTATORS {
            let message = format!("Room {} already has {MAX_SPECTATORS} spectators.", self.room);
            return Err(Refusal::new(ErrorCode::RoomFull, message));
        }
        Ok(())
    }

    /// Closes a connection whose player has joined on a newer one.
    pub(crate) fn replace(&mut self, older: ConnectionId) {
        self.connections.send(older, &ServerMessage::Error(replaced()));
        self.connections.remove(older);
        self.connections.outbox.push(Output::Close(older));
    }

    /// Takes a seated player's connections out of the room, and refuses them from now on. They stay open, so
    /// that the player can enter another room.
    pub(crate) fn remove(&mut self, player: PlayerId) -> Result<(), Refusal> {
        match self.seats.seat_of(player) {
            None => return Err(Refusal::out_of_place("That player has no seat here.")),
            seat if seat == self.seats.host() => {
                return Err(Refusal::out_of_place("You cannot remove yourself. Leave."));
            }
            Some(_) => {}
        }
        self.removed.insert(0, player);
        self.removed.truncate(MAX_REMOVED);
        self.connections.evict(player, &self.removal(), Output::Release);
        Ok(())
    }

    pub(crate) fn rename(&mut self, player: &Player) {
        let seated = self.seats.people_mut().map(|person| &mut person.player);
        let connected = self.connections.open.iter_mut().map(|connection| &mut connection.player);
        seated
            .chain(connected)
            .filter(|known| known.id == player.id)
            .for_each(|known| known.clone_from(player));
    }

    /// Gives the vacant seats to those who are queued, in order of arrival.
    pub(crate) fn seat_the_queue(&mut self) {
        for queued in self.connections.open.iter_mut().filter(|connection| connection.role == Role::Queued) {
            if self.seats.vacancies() > 0 {
                self.seats.seat(queued.player.clone());
                queued.role = self.seats.seat_of(queued.player.id).map_or(Role::Queued, Role::Seated);
            }
        }
    }

    /// Updates each connection's seat number, since seats move up when an earlier one is removed.
    pub(crate) fn renumber_seats(&mut self) {
        for seated in self.connections.open.iter_mut().filter(|connection| connection.seat().is_some()) {
            seated.role = self.seats.seat_of(seated.player.id).map_or(Role::Queued, Role::Seated);
        }
    }

    /// Whether people have seats and none of them is connected.
    pub(crate) fn are_all_players_away(&self) -> bool {
        self.seats.has_people() && self.connections.count(|connection| connection.seat().is_some()) == 0
    }

    /// The seated players, except those who are connected over JSON now.
    pub(crate) fn players_not_on_json(&self) -> Vec<PlayerId> {
        let is_on_json = |seat| {
            self.connections
                .count(|connection| connection.seat() == Some(seat) && connection.format == Format::Json)
                > 0
        };
        self.seats
            .people()
            .filter(|(seat, _)| !is_on_json(*seat))
            .map(|(_, person)| person.player.id)
            .collect()
    }

    /// Everyone who has a seat or a connection.
    pub(crate) fn ids(&self) -> Vec<PlayerId> {
        let seated = self.seats.people().map(|(_, person)| person.player.id);
        let unseated = self.connections.open.iter().filter(|connection| connection.seat().is_none());
        seated.chain(unseated.map(|connection| connection.player.id)).collect()
    }

    /// Sends `lobby` to each connection, after filling in the fields that describe the receiver.
    pub(crate) fn send_lobby(&mut self, mut lobby: Lobby) {
        for connection in &mut self.connections.open {
            let (player, is_seated) = (connection.player.id, connection.seat().is_some());
            (lobby.seat, lobby.queued) = (connection.seat(), connection.role == Role::Queued);
            lobby.may_pause = is_seated && self.seats.is_alone(player);
            lobby.couch = self.seats.seats_of(player).filter(|_| is_seated).collect();
            connection.couch.clone_from(&lobby.couch);
            self.connections.outbox.send(connection, &ServerMessage::Lobby(Box::new(lobby.clone())));
        }
    }

    fn check_not_removed(&self, player: PlayerId) -> Result<(), Refusal> {
        if self.removed.contains(&player) { Err(self.removal()) } else { Ok(()) }
    }

    fn removal(&self) -> Refusal {
        Refusal::new(ErrorCode::Removed, format!("The host has removed you from room {}.", self.room))
    }
}

fn replaced() -> Refusal {
    Refusal::new(ErrorCode::Replaced, "You joined this room from another tab or device.")
}
