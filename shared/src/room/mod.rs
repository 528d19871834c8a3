//! The authority over one room: seats, matches, and what to send to whom.
//!
//! A [`Room`] is a state machine. Connections, their frames and the time go in; [`Output`]s and
//! the next deadline come out.

mod audience;
mod checkpoint;
mod company;
mod config;
mod halt;
mod lobby;
mod mirrored;
mod play;
mod requests;
mod result;
mod roster;
#[cfg(test)]
mod tests;
mod viewed;

use audience::{Audience, Guest, Role};
use bytes::Bytes;
pub use checkpoint::{Checkpoint, LogPart};
use checkpoint::{Position, Progress};
use config::Options;
pub use config::RoomConfig;
use lobby::{LastResult, Quick};
use play::Play;
pub use result::Finished;
use roster::Roster;

use crate::{
    ErrorCode, MatchId, Millis, PlayerId, Refusal, RoomCode, Seed, Today,
    game::SeatEvent,
    protocol::{Format, Player, ServerMessage},
    rng::Rng,
};

const EMPTY_LOBBY_LASTS: Millis = 10 * 60_000;
/// Time for the links that were given up during a stall to close, and for their players to come back.
const EXCUSED_AFTER_STALL: Millis = 10_000;
const MAX_SPECTATORS: usize = 100;

/// A match that is paused more often than this does not count for the leaderboard.
pub const RANKED_PAUSES: u8 = 3;

/// Names a connection. The caller counts upward, so that an old socket's close, or its join
/// arriving late, cannot touch a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What a room wants done.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    /// Send this frame, in order.
    Send {
        /// The receiver.
        to: ConnectionId,
        /// In its format.
        frame: Bytes,
    },
    /// Send this frame unless the receiver is behind: the next one says all that it does.
    Offer {
        /// The receiver.
        to: ConnectionId,
        /// In its format.
        frame: Bytes,
    },
    /// This connection has left, and may enter another room.
    Release(ConnectionId),
    /// Close this connection once its frames are sent.
    Close(ConnectionId),
    /// This connection's copy of the match had a wrong hash, which is a bug.
    Desynced(ConnectionId),
    /// [`Room::summary`] may have changed.
    Changed,
    /// Store this, then call [`Room::saved`].
    Finished(Box<Finished>),
    /// The room is over; drop it.
    Ended,
}

impl Output {
    fn reliable(to: ConnectionId, frame: Bytes) -> Self {
        Self::Send { to, frame }
    }

    fn skippable(to: ConnectionId, frame: Bytes) -> Self {
        Self::Offer { to, frame }
    }
}

/// A room from outside.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// The room's code.
    pub code: RoomCode,
    /// The game's id.
    pub game: &'static str,
    /// The host's name, once there is one.
    pub host: Option<String>,
    /// How many seats people and programs have.
    pub players: usize,
    /// How many seats bots have.
    pub bots: usize,
    /// How many seats there are now.
    pub seats: usize,
    /// Whether a newcomer gets a seat, at the latest in the next match.
    pub joinable: bool,
    /// Whether a match is running.
    pub playing: bool,
    /// Whether the room is listed: it is public, and not everyone has left it.
    pub public: bool,
    /// Whether it is a quick match that takes strangers: it has not started, and has no couch.
    pub quick: bool,
    /// Everyone who is connected or has a seat.
    pub members: Vec<PlayerId>,
}

/// One room, through any number of matches.
pub struct Room {
    code: RoomCode,
    options: Options,
    roster: Roster,
    audience: Audience,
    /// Seeds and match ids come from here, so it must stay unguessable.
    rng: Rng,
    today: Option<Today>,
    quick: Quick,
    play: Option<Play>,
    last_result: Option<LastResult>,
    /// Those whom a host has sent away, and who may not come back.
    removed: Vec<PlayerId>,
    /// When the last connection went, or the last match ended.
    idle_since: Millis,
    /// Until then a lost link is the server's fault.
    excused_until: Millis,
    /// `None` once anything but the match has changed.
    checkpointed: Option<Progress>,
    /// Where the last [`LogPart`] ended.
    log_stored: Option<Position>,
}

impl Room {
    /// A room with nobody in it. `entropy` must come from the operating system.
    pub fn new(code: RoomCode, config: &RoomConfig, entropy: [u8; 32], now: Millis) -> Result<Self, Refusal> {
        let options = Options::new(config)?;
        Ok(Self {
            code,
            roster: Roster::new(options.game, config)?,
            options,
            audience: Audience::default(),
            rng: Rng::new(Seed::Secret(entropy), &[]),
            today: None,
            quick: if config.quick { Quick::Empty } else { Quick::No },
            play: None,
            last_result: None,
            removed: Vec::new(),
            idle_since: now,
            excused_until: now,
            checkpointed: None,
            log_stored: None,
        })
    }

    /// Says what day it is. Until then, a daily room plays on new seeds like any other.
    pub fn set_today(&mut self, today: Today) {
        self.today = Some(today);
    }

    /// Says that the server has just stood still. Clients give a silent link up, and that is no pause of theirs.
    pub fn excuse_stall(&mut self, now: Millis) {
        self.excused_until = now + EXCUSED_AFTER_STALL;
    }

    /// Gives `player` a seat, or their own back. During a match a newcomer watches until the next.
    pub fn join(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.check_welcome(player.id)?;
        let claims_a_seat = |guest: &&Guest| guest.player.id == player.id && guest.role != Role::Watching;
        let other = self.audience.guests.iter().find(claims_a_seat).map(|guest| guest.id);
        let seat = self.roster.seat_of(player.id);
        if other.is_none() && seat.is_none() && !self.is_joinable() {
            return Err(Refusal::new(ErrorCode::RoomFull, format!("Room {} is full.", self.code)));
        }
        let why = Refusal::new(ErrorCode::Replaced, "You joined this room from another tab or device.");
        if other > Some(id) {
            return Err(why);
        }
        if let Some(older) = other.and_then(|older| self.audience.remove(older)) {
            self.audience.outbox.send(&older, &ServerMessage::Error(why));
            self.audience.outbox.push(Output::Close(older.id));
            // The player has noticed a dead link before the server did.
            self.interrupt_an_unattended_run(now);
        }
        self.tell_match(player.id, SeatEvent::Back, now);
        for person in self.roster.couch_mut(player.id) {
            (person.player, person.away_since) = (player.clone(), None);
        }
        self.admit(Guest::new(id, player, format, seat.map_or(Role::Queued, Role::Seated)), now);
        Ok(())
    }

    /// Lets `player` in as a spectator.
    pub fn watch(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.check_welcome(player.id)?;
        if self.audience.count(|guest| guest.role == Role::Watching) >= MAX_SPECTATORS {
            let message = format!("Room {} already has {MAX_SPECTATORS} spectators.", self.code);
            return Err(Refusal::new(ErrorCode::RoomFull, message));
        }
        self.admit(Guest::new(id, player, format, Role::Watching), now);
        Ok(())
    }

    /// The connection is gone. Its player keeps the seat for a while.
    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        self.part(id, SeatEvent::Away, now);
    }

    /// Makes a player leave, connected or not, and closes their connections with `why`.
    pub fn expel(&mut self, player: PlayerId, why: &Refusal, now: Millis) {
        for guest in self.audience.guests.extract_if(.., |guest| guest.player.id == player) {
            self.audience.outbox.send(&guest, &ServerMessage::Error(why.clone()));
            self.audience.outbox.push(Output::Close(guest.id));
        }
        self.vacate(Some(player), SeatEvent::Left, now);
    }

    /// Ends the room. A running match is stored as it stands, unranked for this reason.
    pub fn close(&mut self, unranked: &str, now: Millis) {
        if let Some(mut play) = self.play.take() {
            play.abandon();
            self.finish(play, Some(unranked), now);
        }
        self.audience.outbox.push(Output::Ended);
    }

    /// Shows a player's new name.
    pub fn rename(&mut self, player: &Player, now: Millis) {
        let seated = self.roster.people_mut().map(|person| &mut person.player);
        let connected = self.audience.guests.iter_mut().map(|guest| &mut guest.player);
        seated
            .chain(connected)
            .filter(|known| known.id == player.id)
            .for_each(|known| known.clone_from(player));
        self.changed(now);
    }

    /// Tells everyone that a result has been stored.
    pub fn saved(&mut self, id: MatchId) {
        if let Some(last) = self.last_result.as_mut().filter(|last| last.result.id == id) {
            (last.saved, self.checkpointed) = (true, None);
        }
        self.audience.broadcast(&ServerMessage::Saved { id });
    }

    /// Does what is due. Call it once [`Room::deadline`] has come; calling it sooner is harmless.
    pub fn advance(&mut self, now: Millis) {
        if now < self.deadline() {
            return;
        }
        if let Some(play) = &mut self.play {
            if play.go_on(&mut self.audience, now) {
                self.show_everyone(now);
            } else {
                play.advance(&mut self.audience, now);
            }
            self.finish_if_over(now);
        } else if self.closes_at().is_some_and(|closing| now >= closing) {
            self.audience.outbox.push(Output::Ended);
        } else {
            self.roster.unseat_overdue(now);
            self.changed(now);
        }
    }

    /// When [`Room::advance`] next has something to do.
    pub fn deadline(&self) -> Millis {
        let deadline = match &self.play {
            Some(play) => play.deadline(),
            None => [self.closes_at(), self.roster.next_overdue(), self.quick.starts_at()]
                .into_iter()
                .flatten()
                .min(),
        };
        deadline.unwrap_or(Millis::MAX)
    }

    /// The next thing to do. Drain this after every other call.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.audience.outbox.0.pop_front()
    }

    /// The room from outside.
    pub fn summary(&self) -> Summary {
        let host = self.roster.people().find(|(seat, _)| Some(*seat) == self.roster.host());
        let seated = self.roster.people().map(|(_, person)| person.player.id);
        let unseated = self.audience.guests.iter().filter(|guest| guest.seat().is_none());
        Summary {
            code: self.code,
            game: self.options.game.id,
            host: host.map(|(_, person)| person.player.name.clone()),
            players: self.roster.people().count(),
            bots: self.roster.bots(),
            seats: self.roster.slots.len(),
            joinable: self.is_joinable(),
            playing: self.play.is_some(),
            public: self.options.public && !self.roster.is_deserted(),
            quick: self.quick != Quick::No && !self.roster.has_couch(),
            members: seated.chain(unseated.map(|guest| guest.player.id)).collect(),
        }
    }

    fn is_joinable(&self) -> bool {
        self.roster.vacancies() > self.audience.count(|guest| guest.role == Role::Queued)
    }

    fn closes_at(&self) -> Option<Millis> {
        self.audience.guests.is_empty().then_some(self.idle_since + EMPTY_LOBBY_LASTS)
    }

    fn admit(&mut self, guest: Guest, now: Millis) {
        let (id, player) = (guest.id, guest.player.id);
        let may_go_on = guest.seat().is_some() || !self.is_run_unattended();
        if let Some(play) = &mut self.play {
            // The newcomer starts from now, so the others must have heard everything up to now.
            play.flush(&mut self.audience);
            if may_go_on {
                play.wake(now);
            }
        }
        let was_playing = self.play.is_some();
        self.audience.guests.push(guest);
        if let Some(last) = self.last_result.as_ref().filter(|last| last.owed_to.contains(&player)) {
            last.messages().for_each(|message| self.audience.send(id, &message));
        }
        self.changed(now);
        if let Some(play) = self.play.as_mut().filter(|_| was_playing) {
            play.show(id, &mut self.audience, now);
        }
        self.finish_if_over(now);
    }

    /// Takes a connection out of the room, with its player `Away` or `Left`.
    fn part(&mut self, id: ConnectionId, how: SeatEvent, now: Millis) {
        let Some(guest) = self.audience.remove(id) else { return };
        self.vacate(guest.seat().map(|_| guest.player.id), how, now);
    }

    /// Logs an event for each of a player's seats, if a match is running.
    fn tell_match(&mut self, player: PlayerId, event: SeatEvent, now: Millis) {
        if let Some(play) = &mut self.play {
            self.roster
                .seats_of(player)
                .for_each(|seat| play.seat_event(seat, event, &mut self.audience, now));
        }
    }

    /// Someone has gone, from their seats if they are `seated`.
    fn vacate(&mut self, seated: Option<PlayerId>, how: SeatEvent, now: Millis) {
        self.idle_since = now;
        if let Some(player) = seated {
            self.tell_match(player, how, now);
            for person in self.roster.couch_mut(player) {
                (person.ready, person.away_since, person.left) = (false, Some(now), how == SeatEvent::Left);
            }
            match &mut self.play {
                None => _ = self.roster.unseat(|person| person.left),
                // Nobody is left who could end a pause.
                Some(play) if self.roster.people().next().is_none() => _ = play.unpause(now),
                Some(_) => self.interrupt_an_unattended_run(now),
            }
        }
        if let Some(play) = self.play.as_mut().filter(|_| self.audience.guests.is_empty()) {
            match self.roster.people().next() {
                Some(_) if !play.is_decided() => play.stop_clock(now),
                // A run's score is final by now, and whoever left it is waiting to see it kept.
                None if !play.is_decided() || self.options.game.is_for_score() => play.abandon(),
                _ => {}
            }
        }
        if !self.finish_if_over(now) {
            self.changed(now);
        }
    }
}
