//! What people in a room may do about each other: share a couch, emote, send someone away, and pause.

use super::{ConnectionId, Output, Room, lobby::Quick, requests::out_of_place};
use crate::{
    ErrorCode, Millis, PlayerId, Refusal,
    game::SeatEvent,
    protocol::{Emote, ServerMessage},
};

const BETWEEN_EMOTES: Millis = 1000;
/// Beyond this many, the first to be removed is forgotten.
const MAX_REMOVED: usize = 64;

impl Room {
    pub(super) fn set_couch(&mut self, player: PlayerId, seats: u8, now: Millis) -> Result<(), Refusal> {
        let game = self.options.game;
        let most = game.max_seats;
        if !(1..=most).contains(&seats) {
            let message = format!("A device can have 1 to {most} seats in {}, not {seats}.", game.name);
            return Err(Refusal::new(ErrorCode::BadSetup, message));
        }
        // A couch that was overtaken by the start asks again after the match.
        if self.play.is_some() || self.roster.seats_of(player).count() == usize::from(seats) {
            return Ok(());
        }
        // It would make their match unranked.
        if self.quick != Quick::No && seats > 1 && !self.roster.is_alone(player) {
            let why =
                "A quick match with strangers takes one seat for each device. Make a room for your couch.";
            return Err(Refusal::new(ErrorCode::RoomFull, why));
        }
        let fits = self.roster.resize_couch(player, seats.into());
        self.changed(now);
        fits.then_some(()).ok_or_else(|| Refusal::new(ErrorCode::RoomFull, "The room has no more seats."))
    }

    pub(super) fn emote(&mut self, id: ConnectionId, emote: Emote, now: Millis) -> Result<(), Refusal> {
        let Some(guest) = self.audience.get_mut(id) else { return Ok(()) };
        if emote == Emote::Other {
            return Err(Refusal::new(ErrorCode::Malformed, "This server has no such emote."));
        }
        if now < guest.may_emote_at {
            return Err(Refusal::new(ErrorCode::TooMany, "Wait a second between emotes."));
        }
        guest.may_emote_at = now + BETWEEN_EMOTES;
        let player = guest.player.id;
        self.audience.broadcast(&ServerMessage::Emoted { player, emote });
        Ok(())
    }

    /// Sends a player away for as long as the room lasts. Their connections stay open.
    pub(super) fn remove(&mut self, player: PlayerId, now: Millis) -> Result<(), Refusal> {
        match self.roster.seat_of(player) {
            None => return Err(out_of_place("That player has no seat here.")),
            seat if seat == self.roster.host() => {
                return Err(out_of_place("You cannot remove yourself. Leave."));
            }
            Some(_) => {}
        }
        self.removed.insert(0, player);
        self.removed.truncate(MAX_REMOVED);
        let why = ServerMessage::Error(self.removal());
        for guest in self.audience.guests.extract_if(.., |guest| guest.player.id == player) {
            self.audience.outbox.send(&guest, &why);
            self.audience.outbox.push(Output::Release(guest.id));
        }
        self.vacate(Some(player), SeatEvent::Left, now);
        Ok(())
    }

    pub(super) fn check_welcome(&self, player: PlayerId) -> Result<(), Refusal> {
        if self.removed.contains(&player) { Err(self.removal()) } else { Ok(()) }
    }

    /// Asking when the match has just ended is nobody's fault.
    pub(super) fn set_paused(&mut self, player: PlayerId, paused: bool, now: Millis) -> Result<(), Refusal> {
        let Some(play) = &mut self.play else { return Ok(()) };
        if !self.roster.is_alone(player) {
            return Err(out_of_place("Only a match with one device in it can be paused."));
        }
        if paused && !play.is_decided() && play.pause(&mut self.audience, now) {
            // The client ran ahead, so it is shown where the match will go on from.
            self.show_everyone(now);
        } else if !paused && play.unpause(now) {
            self.changed(now);
        }
        Ok(())
    }

    /// Whether a run in real time has players, and none of them is connected.
    pub(super) fn is_run_unattended(&self) -> bool {
        let game = self.options.game;
        game.is_for_score()
            && !game.in_turns
            && self.roster.people().next().is_some()
            && self.audience.count(|guest| guest.seat().is_some()) == 0
    }

    /// No bot minds a run, so it waits.
    pub(super) fn interrupt_an_unattended_run(&mut self, now: Millis) {
        let is_unattended = self.is_run_unattended();
        if let Some(play) = self.play.as_mut().filter(|play| is_unattended && !play.is_decided()) {
            let pauses = play.pauses;
            play.interrupt(&mut self.audience, now);
            if now < self.excused_until {
                play.pauses = pauses;
            }
        }
    }

    fn removal(&self) -> Refusal {
        Refusal::new(ErrorCode::Removed, format!("The host has removed you from room {}.", self.code))
    }
}
