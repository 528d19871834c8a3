//! What a connection in a room may ask for, and when.

use std::collections::BTreeMap;

use super::{ConnectionId, Output, Room, lobby::Quick, play::Play};
use crate::{
    ErrorCode, Millis, Refusal, RoomCode, Seat, Tick,
    game::{Controls, GameInfo, SeatEvent},
    protocol::{ClientMessage, ServerMessage},
};

/// For this long after a result, an input may have been sent before its sender knew.
const STRAGGLER_GRACE: Millis = 3000;

/// A snapshot costs far more to send than to ask for, and a sound client never asks.
const MAX_RESYNCS: u8 = 10;

impl Room {
    /// Handles a frame from a connection. A refusal goes back to it, and to nobody else.
    pub fn receive(&mut self, id: ConnectionId, frame: &[u8], now: Millis) {
        let Some(guest) = self.audience.get(id) else { return };
        let handled =
            ClientMessage::decode(frame, guest.format).and_then(|message| self.handle(id, message, now));
        if let Err(refusal) = handled {
            let is_fatal = matches!(refusal.code, ErrorCode::Flooding | ErrorCode::TooLarge);
            self.audience.send(id, &ServerMessage::Error(refusal));
            if is_fatal {
                self.audience.outbox.push(Output::Close(id));
                self.disconnect(id, now);
            }
        }
        self.finish_if_over(now);
    }

    fn handle(&mut self, id: ConnectionId, message: ClientMessage, now: Millis) -> Result<(), Refusal> {
        let Some(guest) = self.audience.get_mut(id) else { return Ok(()) };
        let (seat, format, player) = (guest.seat(), guest.format, guest.player.id);
        match message {
            ClientMessage::Hold { after, controls } => self.stamped(id, seat, after, Some(controls), now),
            ClientMessage::CouchHold { nth, after, controls } => {
                let seat = guest.couch.get(usize::from(nth)).copied();
                self.stamped(id, seat, after, Some(controls), now)
            }
            ClientMessage::Probe { after } => self.stamped(id, seat, after, None, now),
            ClientMessage::Input(named) => {
                let controls = controls_named(self.options.game, &named.read(format)?)?;
                if self.last_result.as_ref().is_some_and(|last| now < last.at + STRAGGLER_GRACE) {
                    return Ok(());
                }
                let (play, seat) = playing(&mut self.play, seat)?;
                play.hold(seat, controls, now)
            }
            ClientMessage::Move { turn, play: payload } => {
                let (play, seat) = playing(&mut self.play, seat)?;
                play.make_move(seat, turn, (&payload, format), &mut self.audience, now)
            }
            ClientMessage::CouchMove { nth, turn, play: payload } => {
                let (play, seat) = playing(&mut self.play, guest.couch.get(usize::from(nth)).copied())?;
                play.make_move(seat, turn, (&payload, format), &mut self.audience, now)
            }
            ClientMessage::Resync => {
                guest.resyncs += 1;
                if guest.resyncs > MAX_RESYNCS {
                    return Err(Refusal::new(
                        ErrorCode::Flooding,
                        "This client keeps falling out of sync. Update it.",
                    ));
                }
                if let Some(play) = &mut self.play {
                    self.audience.outbox.push(Output::Desynced(id));
                    play.flush(&mut self.audience);
                    play.show(id, &mut self.audience, now);
                }
                Ok(())
            }
            ClientMessage::Ping => {
                self.audience.send(id, &ServerMessage::Pong {});
                Ok(())
            }
            ClientMessage::Leave => {
                self.moved_on(id);
                self.audience.send(id, &ServerMessage::Left { room: self.code });
                self.audience.outbox.push(Output::Release(id));
                self.part(id, SeatEvent::Left, now);
                Ok(())
            }
            ClientMessage::Ready => self.set_ready(id, true, now),
            ClientMessage::Unready => self.set_ready(id, false, now),
            ClientMessage::AddBot { level } => self.as_host(seat, now, |room| room.roster.add_bot(level)),
            ClientMessage::SetBot { seat: bot, level } => {
                self.as_host(seat, now, |room| room.roster.change_bot(bot, Some(level)))
            }
            ClientMessage::RemoveBot { seat: bot } => {
                self.as_host(seat, now, |room| room.roster.change_bot(bot, None))
            }
            ClientMessage::Configure { settings, seed, public, daily } => {
                self.as_host(seat, now, |room| room.options.change(&settings, (seed, daily), public))
            }
            ClientMessage::Remove { player } => self.check_host(seat).and_then(|()| self.remove(player, now)),
            ClientMessage::Couch { seats } => seated(seat).and_then(|_| self.set_couch(player, seats, now)),
            ClientMessage::Emote(emote) => seated(seat).and_then(|_| self.emote(id, emote, now)),
            ClientMessage::Pause => seated(seat).and_then(|_| self.set_paused(player, true, now)),
            ClientMessage::Resume => seated(seat).and_then(|_| self.set_paused(player, false, now)),
            ClientMessage::Join { room } if seat.is_some() && room.parse::<RoomCode>() == Ok(self.code) => {
                self.changed(now);
                Ok(())
            }
            ClientMessage::Join { .. } | ClientMessage::Watch { .. } | ClientMessage::Quick { .. } => {
                Err(out_of_place(format!("You are already in room {}. Leave it first.", self.code)))
            }
            ClientMessage::Hello { .. } => Err(out_of_place("You have already said hello.")),
        }
    }

    /// A stamped message that finds no match running was overtaken by the news, which is nobody's fault.
    fn stamped(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        after: i32,
        controls: Option<Controls>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let Some(guest) = self.audience.get_mut(id) else { return Ok(()) };
        let stamp = Tick(guest.stamp.0.saturating_add_signed(after));
        guest.stamp = stamp;
        if self.play.as_ref().is_none_or(|play| play.halt().is_some()) {
            return Ok(());
        }
        let (play, seat) = playing(&mut self.play, seat)?;
        let early_ms = play.stamped(seat, stamp, controls, now)?;
        if controls.is_some() {
            guest.tardiest = guest.tardiest.into_iter().chain([(early_ms, stamp)]).min();
        } else {
            self.audience.send(id, &ServerMessage::Report { stamp, early_ms });
        }
        Ok(())
    }

    fn set_ready(&mut self, id: ConnectionId, ready: bool, now: Millis) -> Result<(), Refusal> {
        if ready && self.play.is_some() {
            // It was overtaken by the start, or answers the lobby message that announced it.
            return Ok(());
        }
        self.between_matches()?;
        self.moved_on(id);
        let seated = self.audience.get(id).filter(|guest| guest.seat().is_some());
        if let Some(guest) = seated {
            let mut is_news = false;
            for person in self.roster.couch_mut(guest.player.id) {
                is_news |= std::mem::replace(&mut person.ready, ready) != ready;
            }
            // A program may answer every lobby message with `ready`, so a repeat must not cause another.
            if is_news {
                self.changed(now);
            }
        } else if ready && self.roster.bots() == self.roster.slots.len() {
            self.start(now);
        } else {
            return Err(no_seat());
        }
        Ok(())
    }

    fn as_host(
        &mut self,
        seat: Option<Seat>,
        now: Millis,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.check_host(seat)?;
        change(self)?;
        self.changed(now);
        Ok(())
    }

    fn check_host(&self, seat: Option<Seat>) -> Result<(), Refusal> {
        self.between_matches()?;
        if seat.is_none() || seat != self.roster.host() {
            return Err(Refusal::new(ErrorCode::NotHost, "Only the host can change the room."));
        }
        if self.quick != Quick::No {
            return Err(out_of_place("A quick match is shared with strangers, so it cannot be changed."));
        }
        Ok(())
    }

    fn between_matches(&self) -> Result<(), Refusal> {
        if self.play.is_some() { Err(out_of_place("The match has already started.")) } else { Ok(()) }
    }

    /// This player no longer needs to be told the last result.
    fn moved_on(&mut self, id: ConnectionId) {
        if let (Some(last), Some(guest)) = (&mut self.last_result, self.audience.get(id)) {
            last.owed_to.retain(|&player| player != guest.player.id);
        }
    }
}

fn seated(seat: Option<Seat>) -> Result<Seat, Refusal> {
    seat.ok_or_else(no_seat)
}

fn playing(play: &mut Option<Play>, seat: Option<Seat>) -> Result<(&mut Play, Seat), Refusal> {
    let play = play.as_mut().ok_or_else(|| out_of_place("No match is running."))?;
    Ok((play, seated(seat)?))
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

pub(super) fn check_turn(answered: u32, present: u32) -> Result<(), Refusal> {
    if answered == present {
        return Ok(());
    }
    let message = format!("That move answers turn {answered}, and this is turn {present}.");
    Err(Refusal::new(ErrorCode::StaleMove, message))
}

fn no_seat() -> Refusal {
    out_of_place("You are watching, and have no seat.")
}

pub(super) fn out_of_place(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::OutOfPlace, message)
}
