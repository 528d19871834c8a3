//! The messages that a connection may send while it is in a room, and who may send each when.

use std::collections::BTreeMap;

use super::{
    connections::Role,
    host::require_party,
    members::Readiness,
    options::RequestedOptions,
    output::{ConnectionId, Output},
    state::Room,
    table::{RunningMatch, Table},
};
use crate::{
    ErrorCode, Millis, PlayerId, Refusal, RoomCode, Seat,
    game::{Controls, GameInfo, SeatEvent},
    protocol::{ClientMessage, MAX_PARTY_SIZE, ServerMessage},
};

/// For this long after a result, an input is ignored rather than refused. Its sender may not have known yet.
const LATE_INPUT_GRACE: Millis = 3000;
/// The time between two steps. A frame that waits for longer has met a late server, and its input was late too.
const LONGEST_WAIT: Millis = 50;

impl Room {
    /// Handles a frame from a connection. A refusal is sent back to that connection, and to nobody else.
    pub fn receive(&mut self, id: ConnectionId, frame: &[u8], now: Millis) {
        self.receive_waiting(id, frame, now, now);
    }

    /// Whether a match is stepping, which it does every 50 ms. Until its next step, a bincode frame may be left unread, and it will still take
    /// effect on the same tick. Give it to [`Room::receive_waiting`] before that [`Room::advance`].
    pub fn can_frames_wait(&self) -> bool {
        self.running_matches().any(|running| running.is_stepping())
    }

    /// Like [`Room::receive`], for a frame that has waited since it `arrived`. An input is timed by its arrival, so
    /// that the wait does not make its sender run further ahead.
    pub fn receive_waiting(&mut self, id: ConnectionId, frame: &[u8], arrived: Millis, now: Millis) {
        let Some(sender) = self.connections.get(id) else { return };
        let waited = now.saturating_sub(arrived).min(LONGEST_WAIT);
        let handled = ClientMessage::decode(frame, sender.format)
            .and_then(|message| self.handle(id, message, waited, now));
        if let Err(refusal) = handled {
            let is_fatal = matches!(refusal.code, ErrorCode::Flooding | ErrorCode::TooLarge);
            self.connections.send(id, &ServerMessage::Error(refusal));
            if is_fatal {
                self.output(Output::Close(id));
                self.disconnect(id, now);
            }
        }
        self.finish_if_over(now);
    }

    fn handle(
        &mut self,
        id: ConnectionId,
        message: ClientMessage,
        waited: Millis,
        now: Millis,
    ) -> Result<(), Refusal> {
        let Some(sender) = self.connections.get_mut(id) else { return Ok(()) };
        let (seat, format, player, table) = (sender.seat(), sender.format, sender.player, sender.table);
        let member = (sender.role == Role::Member).then_some(player);
        let couch_seat = |nth: u8| sender.couch.get(usize::from(nth)).copied();
        match message {
            ClientMessage::Hold { after, controls } => {
                self.take_stamped(id, seat, after, Some(controls), waited, now)
            }
            ClientMessage::CouchHold { nth, after, controls } => {
                let seat = couch_seat(nth);
                self.take_stamped(id, seat, after, Some(controls), waited, now)
            }
            ClientMessage::Probe { after } => self.take_stamped(id, seat, after, None, waited, now),
            ClientMessage::Input(named) => {
                // The input may be for the last round's game, which a playlist has replaced since.
                let is_late = !self.is_in_match(player)
                    && self.results.iter().any(|it| now < it.announced_at + LATE_INPUT_GRACE);
                if is_late {
                    return Ok(());
                }
                let controls = controls_named(self.options.game, &named.read(format)?)?;
                require_match(&mut self.tables[table])?.hold(require_seat(seat)?, controls, now - waited)
            }
            ClientMessage::Move { turn, play } => {
                let (running, seat) = (require_match(&mut self.tables[table])?, require_seat(seat)?);
                running.make_move(seat, turn, (&play, format), &mut self.connections.at_table(table), now)
            }
            ClientMessage::CouchMove { nth, turn, play } => {
                let (running, seat) =
                    (require_match(&mut self.tables[table])?, require_seat(couch_seat(nth))?);
                running.make_move(seat, turn, (&play, format), &mut self.connections.at_table(table), now)
            }
            ClientMessage::Resync => sender.count_resync().map(|()| self.resync(id, table, now)),
            ClientMessage::Ping => {
                self.connections.send(id, &ServerMessage::Pong {});
                Ok(())
            }
            ClientMessage::Leave => {
                self.acknowledge_result(player);
                self.connections.send(id, &ServerMessage::Left { room: self.code });
                self.output(Output::Release(id));
                self.drop_connection(id, SeatEvent::Left, now);
                Ok(())
            }
            ClientMessage::Ready => self.set_readiness(member, Readiness::Ready, now),
            ClientMessage::Unready => self.set_readiness(member, Readiness::NotReady, now),
            ClientMessage::SitOut => {
                require_party(&mut self.party)?;
                self.set_readiness(member, Readiness::SittingOut, now)
            }
            ClientMessage::Follow { id: wanted } => self.follow(id, wanted, now),
            ClientMessage::AddBot { level } => {
                self.change_as_host(id, now, |room| room.seats_for_bots()?.add_bot(level))
            }
            ClientMessage::SetBot { seat, level } => {
                self.change_as_host(id, now, |room| room.seats_for_bots()?.change_bot(seat, Some(level)))
            }
            ClientMessage::RemoveBot { seat } => {
                self.change_as_host(id, now, |room| room.seats_for_bots()?.change_bot(seat, None))
            }
            ClientMessage::Configure { settings, seed, public, daily } => {
                self.change_as_host(id, now, |room| {
                    room.configure(RequestedOptions { settings, seed, daily, public })
                })
            }
            ClientMessage::Switch { game, revision } => {
                self.change_as_host(id, now, |room| room.switch(&game, revision))
            }
            ClientMessage::SetFormat(format) => self.change_as_host(id, now, |room| room.set_format(format)),
            ClientMessage::Remove { player } => self.remove_as_host(id, player, now),
            ClientMessage::HandOver { player } => self.hand_over(id, player, now),
            ClientMessage::Start => self.start_without_the_rest(id, now),
            ClientMessage::EndRound => self.end_round(id),
            ClientMessage::Couch { seats } => self.set_couch(require_seat(member)?, seats, now),
            ClientMessage::Emote(emote) => {
                require_seat(member).and_then(|_| self.connections.emote(id, emote, now))
            }
            ClientMessage::Pause => self.require_sole_player(id).map(|()| self.pause(now)),
            ClientMessage::Resume => self.require_sole_player(id).map(|()| self.unpause(now)),
            ClientMessage::Join { room } if member.is_some() && room.parse::<RoomCode>() == Ok(self.code) => {
                sender.forget_lobby();
                self.after_change(now);
                Ok(())
            }
            ClientMessage::Join { .. } | ClientMessage::Watch { .. } | ClientMessage::Quick { .. } => {
                Err(Refusal::out_of_place(format!("You are already in room {}. Leave it first.", self.code)))
            }
            ClientMessage::Revisions(_) => {
                Err(Refusal::out_of_place("Say which revisions you have before you enter a room."))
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
        waited: Millis,
        now: Millis,
    ) -> Result<(), Refusal> {
        let Some(sender) = self.connections.get_mut(id) else { return Ok(()) };
        let stamp = sender.next_stamp(offset);
        let running = self.tables[sender.table].running.as_mut();
        let Some(running) = running.filter(|running| !running.is_paused()) else { return Ok(()) };
        let early_ms =
            running.take_stamped(require_seat(seat)?, stamp, controls, now)?.saturating_add(waited as i32);
        match controls {
            Some(_) => sender.note_timing(stamp, early_ms),
            None => self.connections.send(id, &ServerMessage::Report { stamp, early_ms }),
        }
        Ok(())
    }

    fn resync(&mut self, id: ConnectionId, table: usize, now: Millis) {
        if let Some(running) = &mut self.tables[table].running {
            self.connections.outbox.push(Output::Desynced(id));
            let audience = &mut self.connections.at_table(table);
            running.flush(audience);
            running.send_state(id, audience, now);
        }
    }

    /// A party's member can get ready for the next round as soon as their own match has ended.
    fn set_readiness(
        &mut self,
        member: Option<PlayerId>,
        wanted: Readiness,
        now: Millis,
    ) -> Result<(), Refusal> {
        let is_on_bench = self.party.is_some() && member.is_some_and(|player| !self.is_in_match(player));
        if self.is_playing() && !is_on_bench {
            // The match started while `ready` was on its way, or it answers the lobby message of that start.
            return if wanted == Readiness::Ready { Ok(()) } else { self.require_lobby() };
        }
        let seats = &self.tables[0].seats;
        if member.is_none()
            && wanted == Readiness::Ready
            && self.party.is_none()
            && seats.bots() == seats.len()
        {
            self.start_round(now);
            return Ok(());
        }
        let player = require_seat(member)?;
        self.acknowledge_result(player);
        // A program may answer every lobby message with `ready`, so a repeat must not cause another one.
        if self
            .members
            .get_mut(player)
            .is_some_and(|it| std::mem::replace(&mut it.readiness, wanted) != wanted)
        {
            self.after_change(now);
        }
        Ok(())
    }

    fn set_couch(&mut self, player: PlayerId, wanted: u8, now: Millis) -> Result<(), Refusal> {
        let (GameInfo { name, max_seats, .. }, seats) = (self.options.game, &self.tables[0].seats);
        if !(1..=*max_seats).contains(&wanted) {
            let message = format!("A device can have 1 to {max_seats} seats in {name}, not {wanted}.");
            return Err(Refusal::new(ErrorCode::BadSetup, message));
        }
        // A couch would make the match unranked for the strangers in it too.
        if self.quick_start.is_pending() && wanted > 1 && !seats.is_alone(player) {
            let why =
                "A quick match with strangers takes one seat for each device. Make a room for your couch.";
            return Err(Refusal::new(ErrorCode::RoomFull, why));
        }
        let spare = self
            .party
            .as_ref()
            .map_or(seats.vacancies(), |_| MAX_PARTY_SIZE.saturating_sub(self.members.headcount()));
        // If the match started while this message was on its way, the client asks again after the match.
        let is_too_late = if self.party.is_some() { self.is_in_match(player) } else { self.is_playing() };
        let Some(member) = self.members.get_mut(player).filter(|it| !is_too_late && it.couch != wanted)
        else {
            return Ok(());
        };
        let granted = wanted.min(member.couch.saturating_add(spare as u8));
        if std::mem::replace(&mut member.couch, granted) != granted {
            member.unready();
            self.after_change(now);
        }
        (granted == wanted)
            .then_some(())
            .ok_or_else(|| Refusal::new(ErrorCode::RoomFull, "The room has no more seats."))
    }

    fn pause(&mut self, now: Millis) {
        let running = self.tables[0].running.as_mut().filter(|running| !running.is_decided());
        if running.is_some_and(|running| running.pause(&mut self.connections.at_table(0), now)) {
            // The client has predicted past the pause, so it is sent the state that the match will go on from.
            self.send_everything(0, now);
        }
    }

    fn unpause(&mut self, now: Millis) {
        if self.tables[0].running.as_mut().is_some_and(|running| running.resume(now)) {
            self.after_change(now);
        }
    }

    /// This player has shown that they saw their last result, so it need not be sent to them again.
    fn acknowledge_result(&mut self, player: PlayerId) {
        self.results.iter_mut().for_each(|last| last.owed_to.retain(|&owed| owed != player));
    }

    /// Checks the right to pause. A request that arrives just after the match has ended is not an error.
    fn require_sole_player(&self, id: ConnectionId) -> Result<(), Refusal> {
        let sender = require_seat(self.connections.get(id).filter(|sender| sender.seat().is_some()))?;
        if self.is_playing() && !self.may_pause(sender) {
            return Err(Refusal::out_of_place("Only a match with one device in it can be paused."));
        }
        Ok(())
    }
}

/// Unwraps something that a spectator does not have.
fn require_seat<T>(seat: Option<T>) -> Result<T, Refusal> {
    seat.ok_or_else(|| Refusal::out_of_place("You are watching, and have no seat."))
}

fn require_match(table: &mut Table) -> Result<&mut RunningMatch, Refusal> {
    table.running.as_mut().ok_or_else(|| Refusal::out_of_place("No match is running."))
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
