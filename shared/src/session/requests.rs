//! What a session can ask of the room that it is in.

use serde::Serialize;

use super::{link::EntryStatus, state::Session};
use crate::{
    MatchId, PlayerId, Seat,
    game::BotLevel,
    protocol::{ClientMessage, Emote, Format, Lobby, PartyFormat, Payload},
};

impl Session {
    /// Says whether the player is ready for the next match.
    pub fn set_ready(&mut self, ready: bool) {
        self.send_in_room(if ready { ClientMessage::Ready } else { ClientMessage::Unready });
    }

    /// As the host, adds a bot.
    pub fn add_bot(&mut self, level: BotLevel) {
        self.send_in_room(ClientMessage::AddBot { level });
    }

    /// As the host, changes a bot's level.
    pub fn set_bot(&mut self, seat: Seat, level: BotLevel) {
        self.send_in_room(ClientMessage::SetBot { seat, level });
    }

    /// As the host, takes a bot out.
    pub fn remove_bot(&mut self, seat: Seat) {
        self.send_in_room(ClientMessage::RemoveBot { seat });
    }

    /// As the host, replaces the room's options with those of `wanted`.
    pub fn configure(&mut self, wanted: Lobby) {
        let Lobby { settings, seed, public, daily, .. } = wanted;
        self.send_in_room(ClientMessage::Configure { settings, seed, public, daily });
    }

    /// As the host, changes the room's game.
    pub fn switch(&mut self, game: &str) {
        self.send_in_room(ClientMessage::Switch { game: game.into(), revision: None });
    }

    /// As the host, makes another member the host.
    pub fn hand_over(&mut self, player: PlayerId) {
        self.send_in_room(ClientMessage::HandOver { player });
    }

    /// As a party's host, chooses its format.
    pub fn set_format(&mut self, format: PartyFormat) {
        self.send_in_room(ClientMessage::SetFormat(format));
    }

    /// As a party's host, starts the round without those who are not ready.
    pub fn start(&mut self) {
        self.send_in_room(ClientMessage::Start);
    }

    /// As a party's host, ends the matches that are still running.
    pub fn end_round(&mut self) {
        self.send_in_room(ClientMessage::EndRound);
    }

    /// Stays in the party without playing, until the next [`Session::set_ready`].
    pub fn sit_out(&mut self) {
        self.send_in_room(ClientMessage::SitOut);
    }

    /// Watches one of the party's running matches, or with `None` the closest.
    pub fn follow(&mut self, id: Option<MatchId>) {
        self.send_in_room(ClientMessage::Follow { id });
    }

    /// Makes a move for one of this device's seats. In a viewed match, none is sent while another is on its way.
    pub fn make_move(&mut self, seat: Seat, play: &impl Serialize) {
        let Some(nth) = self.lobby().and_then(|lobby| lobby.couch.iter().position(|&own| own == seat)) else {
            return;
        };
        let turn = match (&mut self.room.views, &self.room.mirror) {
            (Some(views), _) => views.answer(seat, self.entry),
            // A mirrored game may take a move that it is not waiting for, and then no turn is checked.
            (_, Some(mirror)) => Some(mirror.confirmed.awaited(seat).map_or(0, |wait| wait.turn)),
            _ => None,
        };
        let (Some(turn), play) =
            (turn.filter(|_| self.entry == EntryStatus::Inside), Payload::of(play, Format::Bincode))
        else {
            return;
        };
        self.send(match nth as u8 {
            0 => ClientMessage::Move { turn, play },
            nth => ClientMessage::CouchMove { nth, turn, play },
        });
    }

    /// As the host, sends a player away.
    pub fn remove(&mut self, player: PlayerId) {
        self.send_in_room(ClientMessage::Remove { player });
    }

    /// Shows the room an emote. The room takes one a second.
    pub fn emote(&mut self, emote: Emote) {
        self.send_in_room(ClientMessage::Emote(emote));
    }

    /// Pauses a match that has no other device in it, or lets it go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.send_in_room(if paused { ClientMessage::Pause } else { ClientMessage::Resume });
    }

    /// Asks this room and every later one for this many seats, whenever no match is running.
    pub fn set_couch(&mut self, seats: u8) {
        self.couch = seats;
        self.ask_for_couch();
    }

    pub(super) fn ask_for_couch(&mut self) {
        let lobby = self.lobby().filter(|lobby| lobby.seat.is_some() && lobby.playing.is_none());
        let Some(held) = lobby.filter(|_| self.entry == EntryStatus::Inside).map(|lobby| lobby.couch.len())
        else {
            return;
        };
        let seats = self.couch;
        // The size may match only because the answer to an earlier request has not come yet. That answer would change
        // it, so the wanted size is asked for again.
        if held == usize::from(seats) && self.room.couch_asked.is_none_or(|asked| asked == seats) {
            self.room.couch_asked = None;
        } else if self.room.couch_asked.replace(seats) != Some(seats) {
            self.send(ClientMessage::Couch { seats });
        }
    }

    fn send_in_room(&mut self, message: ClientMessage) {
        if self.entry != EntryStatus::NotAsked {
            self.send(message);
        }
    }
}
