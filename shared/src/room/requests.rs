//! The messages that a connection may send while it is in a room, and who may send each when.

use std::collections::BTreeMap;

use super::{
    lifecycle::Room,
    members::PlayerStatus,
    options::{Options, RequestedOptions},
    output::{ConnectionId, Output},
    table::Table,
};
use crate::{
    ErrorCode, Millis, PlayerId, Refusal, RoomCode, Seat,
    game::{Controls, GameInfo, SeatEvent},
    protocol::{ClientMessage, ServerMessage},
};

/// For this long after a result, an input is ignored rather than refused. Its sender may not have known yet.
const LATE_INPUT_GRACE: Millis = 3000;

impl Room {
    /// Handles a frame from a connection. A refusal is sent back to that connection, and to nobody else.
    pub fn receive(&mut self, id: ConnectionId, frame: &[u8], now: Millis) {
        let Some(sender) = self.members.connections.get(id) else { return };
        let handled =
            ClientMessage::decode(frame, sender.format).and_then(|message| self.handle(id, message, now));
        if let Err(refusal) = handled {
            let is_fatal = matches!(refusal.code, ErrorCode::Flooding | ErrorCode::TooLarge);
            self.members.connections.send(id, &ServerMessage::Error(refusal));
            if is_fatal {
                self.output(Output::Close(id));
                self.disconnect(id, now);
            }
        }
        self.finish_if_over(now);
    }

    fn handle(&mut self, id: ConnectionId, message: ClientMessage, now: Millis) -> Result<(), Refusal> {
        let Some(sender) = self.members.connections.get_mut(id) else { return Ok(()) };
        let (seat, format, player) = (sender.seat(), sender.format, sender.player.id);
        let couch_seat = |nth: u8| sender.couch.get(usize::from(nth)).copied();
        match message {
            ClientMessage::Hold { after, controls } => {
                self.take_stamped(id, seat, after, Some(controls), now)
            }
            ClientMessage::CouchHold { nth, after, controls } => {
                let seat = couch_seat(nth);
                self.take_stamped(id, seat, after, Some(controls), now)
            }
            ClientMessage::Probe { after } => self.take_stamped(id, seat, after, None, now),
            ClientMessage::Input(named) => {
                let controls = controls_named(self.options.game, &named.read(format)?)?;
                if self.last_result.as_ref().is_some_and(|last| now < last.announced_at + LATE_INPUT_GRACE) {
                    return Ok(());
                }
                require_match(&mut self.table)?.hold(require_seat(seat)?, controls, now)
            }
            ClientMessage::Move { turn, play } => {
                let (table, seat) = (require_match(&mut self.table)?, require_seat(seat)?);
                table.make_move(seat, turn, (&play, format), &mut self.members.connections, now)
            }
            ClientMessage::CouchMove { nth, turn, play } => {
                let (table, seat) = (require_match(&mut self.table)?, require_seat(couch_seat(nth))?);
                table.make_move(seat, turn, (&play, format), &mut self.members.connections, now)
            }
            ClientMessage::Resync => sender.count_resync().map(|()| self.resync(id, now)),
            ClientMessage::Ping => {
                self.members.connections.send(id, &ServerMessage::Pong {});
                Ok(())
            }
            ClientMessage::Leave => {
                self.acknowledge_result(player);
                self.members.connections.send(id, &ServerMessage::Left { room: self.code });
                self.output(Output::Release(id));
                self.drop_connection(id, SeatEvent::Left, now);
                Ok(())
            }
            ClientMessage::Ready => self.set_readiness(player, seat, PlayerStatus::Ready, now),
            ClientMessage::Unready => self.set_readiness(player, seat, PlayerStatus::NotReady, now),
            ClientMessage::AddBot { level } => {
                self.as_host(seat, now, |room| room.members.seats.add_bot(level))
            }
            ClientMessage::SetBot { seat: bot, level } => {
                self.as_host(seat, now, |room| room.members.seats.change_bot(bot, Some(level)))
            }
            ClientMessage::RemoveBot { seat: bot } => {
                self.as_host(seat, now, |room| room.members.seats.change_bot(bot, None))
            }
            ClientMessage::Configure { settings, seed, public, daily } => self.as_host(seat, now, |room| {
                room.options =
                    Options::new(room.options.game, RequestedOptions { settings, seed, daily, public })?;
                Ok(())
            }),
            ClientMessage::Remove { player } => {
                self.require_host(seat)?;
                self.members.remove(player).map(|()| self.depart(Some(player), SeatEvent::Left, now))
            }
            ClientMessage::Couch { seats } => {
                require_seat(seat).and_then(|_| self.set_couch(player, seats, now))
            }
            ClientMessage::Emote(emote) => {
                require_seat(seat).and_then(|_| self.members.connections.emote(id, emote, now))
            }
            ClientMessage::Pause => self.require_sole_player(player, seat).map(|()| self.pause(now)),
            ClientMessage::Resume => self.require_sole_player(player, seat).map(|()| self.unpause(now)),
            ClientMessage::Join { room } if seat.is_some() && room.parse::<RoomCode>() == Ok(self.code) => {
                self.after_change(now);
                Ok(())
            }
            ClientMessage::Join { .. } | ClientMessage::Watch { .. } | ClientMessage::Quick { .. } => {
                Err(Refusal::out_of_place(format!("You are already in room {}. Leave it first.", self.code)))
            }
            ClientMessage::Hello { .. } => Err(Refusal::out_of_place("You have already said hello.")),
        }
    }

    /// Takes an input, or with no `controls` a probe. One that finds the match ended or paused is ignored, since
    /// it was sent before its sender knew.
    fn take_stamped(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        offset: i32,
        controls: Option<Controls>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let Some(sender) = self.members.connections.get_mut(id) else { return Ok(()) };
        let stamp = sender.next_stamp(offset);
        let Some(table) = self.table.as_mut().filter(|table| !table.is_paused()) else { return Ok(()) };
        let early_ms = table.take_stamped(require_seat(seat)?, stamp, controls, now)?;
        match controls {
            Some(_) => sender.note_timing(stamp, early_ms),
            None => self.members.connections.send(id, &ServerMessage::Report { stamp, early_ms }),
        }
        Ok(())
    }

    fn resync(&mut self, id: ConnectionId, now: Millis) {
        if let Some(table) = &mut self.table {
            let connections = &mut self.members.connections;
            connections.outbox.push(Output::Desynced(id));
            table.flush(connections);
            table.send_state(id, connections, now);
        }
    }

    fn set_readiness(
        &mut self,
        player: PlayerId,
        seat: Option<Seat>,
        status: PlayerStatus,
        now: Millis,
    ) -> Result<(), Refusal> {
        if status == PlayerStatus::Ready && self.table.is_some() {
            // The match started while this message was on its way, or it answers the lobby message of that start.
            return Ok(());
        }
        self.require_lobby()?;
        self.acknowledge_result(player);
        let seats = &mut self.members.seats;
        if seat.is_none() && status == PlayerStatus::Ready && seats.bots() == seats.len() {
            self.start(now);
            return Ok(());
        }
        require_seat(seat)?;
        // A program may answer every lobby message with `ready`, so a repeat must not cause another one.
        if seats.set_status(player, status) {
            self.after_change(now);
        }
        Ok(())
    }

    fn set_couch(&mut self, player: PlayerId, wanted: u8, now: Millis) -> Result<(), Refusal> {
        let (GameInfo { name, max_seats, .. }, seats) = (self.options.game, &mut self.members.seats);
        if !(1..=*max_seats).contains(&wanted) {
            let message = format!("A device can have 1 to {max_seats} seats in {name}, not {wanted}.");
            return Err(Refusal::new(ErrorCode::BadSetup, message));
        }
        // If the match started while this message was on its way, the client asks again after the match.
        if self.table.is_some() || seats.seats_of(player).count() == usize::from(wanted) {
            return Ok(());
        }
        // A couch would make the match unranked for the strangers in it too.
        if self.quick_start.is_pending() && wanted > 1 && !seats.is_alone(player) {
            let why =
                "A quick match with strangers takes one seat for each device. Make a room for your couch.";
            return Err(Refusal::new(ErrorCode::RoomFull, why));
        }
        let fits = seats.resize_couch(player, wanted.into());
        self.after_change(now);
        fits.then_some(()).ok_or_else(|| Refusal::new(ErrorCode::RoomFull, "The room has no more seats."))
    }

    fn pause(&mut self, now: Millis) {
        let table = self.table.as_mut().filter(|table| !table.is_decided());
        if table.is_some_and(|table| table.pause(&mut self.members.connections, now)) {
            // The client has predicted past the pause, so it is sent the state that the match will go on from.
            self.send_everything(now);
        }
    }

    fn unpause(&mut self, now: Millis) {
        if self.table.as_mut().is_some_and(|table| table.resume(now)) {
            self.after_change(now);
        }
    }

    /// This player has shown that they saw the last result, so it need not be sent to them again.
    fn acknowledge_result(&mut self, player: PlayerId) {
        if let Some(last) = &mut self.last_result {
            last.owed_to.retain(|&owed| owed != player);
        }
    }

    fn as_host(
        &mut self,
        seat: Option<Seat>,
        now: Millis,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.require_host(seat)?;
        change(self)?;
        self.after_change(now);
        Ok(())
    }

    fn require_host(&self, seat: Option<Seat>) -> Result<(), Refusal> {
        self.require_lobby()?;
        if seat.is_none() || seat != self.members.seats.host() {
            return Err(Refusal::new(ErrorCode::NotHost, "Only the host can change the room."));
        }
        if self.quick_start.is_pending() {
            return Err(Refusal::out_of_place(
                "A quick match is shared with strangers, so it cannot be changed.",
            ));
        }
        Ok(())
    }

    /// Checks the right to pause. A request that arrives just after the match has ended is not an error.
    fn require_sole_player(&self, player: PlayerId, seat: Option<Seat>) -> Result<(), Refusal> {
        require_seat(seat)?;
        if self.table.is_some() && !self.members.seats.is_alone(player) {
            return Err(Refusal::out_of_place("Only a match with one device in it can be paused."));
        }
        Ok(())
    }

    fn require_lobby(&self) -> Result<(), Refusal> {
        if self.table.is_some() {
            Err(Refusal::out_of_place("The match has already started."))
        } else {
            Ok(())
        }
    }
}

fn require_seat(seat: Option<Seat>) -> Result<Seat, Refusal> {
    seat.ok_or_else(|| Refusal::out_of_place("You are watching, and have no seat."))
}

fn require_match(table: &mut Option<Table>) -> Result<&mut Table, Refusal> {
    table.as_mut().ok_or_else(|| Refusal::out_of_place("No match is running."))
}

fn controls_named(game: &GameInfo, named: &BTreeMap<String, bool>) -> Result<Controls, Refusal> {
    named.iter().try_fold(Controls::NONE, |controls, (name, &held)| {
        let bit = game.controls.iter().position(|known| known == name).ok_or_else(|| {
            let message =
                format!("{} has no control {name:?}. It has: {}.", game.name, game.controls.join(", "));
            Refusal::new(ErrorCode::Malformed, message)
        })?;
        Ok(controls.with(Controls(1 << bit), held))
    })
}
