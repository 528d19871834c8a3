//! A player's end of a connection: the room, the clock, prediction and rollback.
//!
//! A [`Session`] is a state machine. Its owner opens sockets, passes frames both ways and calls
//! [`Session::update`] once a frame.

mod clock;
mod effects;
mod inbound;
mod link;
mod mirror;
mod requests;
mod rewind;
#[cfg(test)]
mod tests;
mod views;

use std::collections::VecDeque;

use bytes::Bytes;
use link::Connection;
pub use link::Link;
pub use mirror::Mirror;
pub use rewind::Rewind;
pub use views::Views;

use crate::{
    Millis, PlayerId, Refusal, RoomCode, SeedHash, Tick,
    game::Controls,
    protocol::{self, ClientMessage, Emote, Format, Lobby, MatchResult, Player},
};

/// Counters since the session began, for an overlay or a test.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The last tick that the server confirmed.
    pub confirmed_tick: Tick,
    /// The round trip, in milliseconds.
    pub ping_ms: Millis,
    /// Message bytes received, without WebSocket framing.
    pub bytes_down: u64,
    /// Message bytes sent, without WebSocket framing.
    pub bytes_up: u64,
    /// How often a guess was wrong and ticks were simulated again.
    pub rollbacks: u64,
    /// How many state hashes were compared with the server's.
    pub hashes_checked: u64,
    /// How often the copy of a match disagreed with the server's.
    pub desyncs: u64,
}

/// The room that the player wants to be in, on this socket and on any later one.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Goal {
    Join(RoomCode),
    Watch(RoomCode),
    Quick(String),
}

/// What belongs to one stay in one room.
#[derive(Default)]
struct Visit {
    lobby: Option<Lobby>,
    mirror: Option<Mirror>,
    /// Whether batches continue `mirror`; not so while a snapshot is awaited.
    is_following: bool,
    views: Option<Views>,
    /// As announced while the match was running.
    seed_hash: Option<SeedHash>,
    result: Option<MatchResult>,
    is_saved: bool,
    /// The tick that the next stamp counts from.
    stamp: Tick,
    /// The size of couch that has been asked for and not granted.
    couch_asked: Option<u8>,
    emotes: VecDeque<(PlayerId, Emote)>,
}

/// One player's connection to one server, through any number of sockets and rooms.
pub struct Session {
    token: String,
    connection: Connection,
    welcome: Option<(Player, String)>,
    goal: Option<Goal>,
    /// Whether this socket has been answered about `goal`, or `None` if it has not asked.
    entered: Option<bool>,
    pongs_due: u32,
    /// Each `Leave` is followed by a `Ping`. Until this many `Pong`s, messages are about a room we left.
    pongs_until_left: u32,
    /// How many seats this device wants.
    couch: u8,
    visit: Visit,
    outbox: VecDeque<ClientMessage>,
    refusals: VecDeque<Refusal>,
    stats: Stats,
}

impl Session {
    /// A session that has not connected yet.
    pub fn new(token: impl Into<String>) -> Self {
        Self {
            token: token.into(),
            connection: Connection::new(),
            welcome: None,
            goal: None,
            entered: None,
            pongs_due: 0,
            pongs_until_left: 0,
            couch: 1,
            visit: Visit::default(),
            outbox: VecDeque::new(),
            refusals: VecDeque::new(),
            stats: Stats::default(),
        }
    }

    /// Whether to open a socket now. Drop any earlier one first, and pass on nothing more from it.
    pub fn poll_connect(&mut self, now: Millis) -> bool {
        self.connection.poll_connect(now)
    }

    /// The socket has opened.
    pub fn opened(&mut self, now: Millis) {
        self.connection.opened(now);
        self.outbox =
            [ClientMessage::Hello { protocol: protocol::VERSION, token: self.token.clone() }].into();
    }

    /// The socket has closed, or could not be opened.
    pub fn closed(&mut self, now: Millis) {
        self.connection.closed(now);
        self.outbox.clear();
        (self.entered, self.pongs_due, self.pongs_until_left) = (None, 0, 0);
        (self.visit.is_following, self.visit.stamp, self.visit.couch_asked) = (false, Tick(0), None);
        self.visit.views.iter_mut().for_each(Views::closed);
    }

    /// The next frame to send.
    pub fn poll_transmit(&mut self) -> Option<Bytes> {
        let frame = self.outbox.pop_front()?.encode(Format::Bincode);
        self.stats.bytes_up += frame.len() as u64;
        Some(frame)
    }

    /// Moves to `now` with these controls held, one for each seat of [`Lobby::couch`]; any that are left out
    /// hold nothing. Call it once a frame, after passing on what arrived.
    pub fn update(&mut self, controls: &[Controls], now: Millis) {
        if self.connection.is_dead(now) {
            self.closed(now);
        }
        if self.connection.poll_ping(now) {
            self.ping();
        }
        let is_paused = self.lobby().is_some_and(|lobby| lobby.paused);
        self.visit.views.iter_mut().filter(|_| !is_paused).for_each(|views| views.update(now));
        let Some(mirror) = self.visit.mirror.as_mut().filter(|_| !is_paused) else { return };
        let stamped = mirror.update(controls, now);
        self.stats.rollbacks += u64::from(mirror.has_rolled_back());
        if !self.visit.is_following {
            return;
        }
        for (stamp, change) in stamped {
            let after = stamp.0.wrapping_sub(std::mem::replace(&mut self.visit.stamp, stamp).0) as i32;
            self.send(match change {
                None => ClientMessage::Probe { after },
                Some((0, controls)) => ClientMessage::Hold { after, controls },
                Some((nth, controls)) => ClientMessage::CouchHold { nth, after, controls },
            });
        }
    }

    /// Takes a seat in a room, leaving any other.
    pub fn join(&mut self, room: RoomCode) {
        self.pursue(Goal::Join(room));
    }

    /// Watches a room, leaving any other.
    pub fn watch(&mut self, room: RoomCode) {
        self.pursue(Goal::Watch(room));
    }

    /// Joins a quick match, leaving any other room.
    pub fn quick(&mut self, game: &str) {
        self.pursue(Goal::Quick(game.into()));
    }

    /// Leaves the room, or stops trying to enter it.
    pub fn leave(&mut self) {
        if self.entered.take().is_some() {
            self.send(ClientMessage::Leave);
            self.ping();
            self.pongs_until_left = self.pongs_due;
        }
        (self.goal, self.visit) = (None, Visit::default());
    }

    /// How the session stands with the server.
    pub fn link(&self) -> Link {
        self.connection.link
    }

    /// Who the server says we are.
    pub fn player(&self) -> Option<&Player> {
        self.welcome.as_ref().map(|(player, _)| player)
    }

    /// The server's address as other devices can reach it, ending in `/`.
    pub fn address(&self) -> Option<&str> {
        self.welcome.as_ref().map(|(_, address)| address.as_str())
    }

    /// Whether the session is in a room or on its way into one.
    pub fn wants_room(&self) -> bool {
        self.goal.is_some()
    }

    /// The room, as last heard of.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.visit.lobby.as_ref()
    }

    /// The running mirrored match, or the last one until another starts.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.visit.mirror.as_ref()
    }

    /// The running viewed match, or the last one until another starts.
    pub fn views(&mut self) -> Option<&mut Views> {
        self.visit.views.as_mut()
    }

    /// The last match's result, until another starts.
    pub fn result(&self) -> Option<&MatchResult> {
        self.visit.result.as_ref()
    }

    /// Whether the seed that [`Session::result`] reveals has the hash that was announced, if this client heard one.
    pub fn was_dealt_fairly(&self) -> Option<bool> {
        Some(self.result()?.seed.hash() == Some(self.visit.seed_hash?))
    }

    /// Whether [`Session::result`] is in the database.
    pub fn is_saved(&self) -> bool {
        self.visit.is_saved
    }

    /// What has happened in a mirrored match since the last call, each event once.
    pub fn take_events<E: 'static>(&mut self) -> Vec<E> {
        self.visit.mirror.as_mut().map(Mirror::take_events).unwrap_or_default()
    }

    /// The next refusal to show to the player.
    pub fn poll_refusal(&mut self) -> Option<Refusal> {
        self.refusals.pop_front()
    }

    /// The next emote to show, and whose it is.
    pub fn poll_emote(&mut self) -> Option<(PlayerId, Emote)> {
        self.visit.emotes.pop_front()
    }

    /// The counters so far.
    pub fn stats(&self) -> Stats {
        let mirror = self.visit.mirror.as_ref();
        let in_match = mirror.filter(|_| self.visit.is_following);
        Stats {
            confirmed_tick: mirror.map_or(Tick(0), |mirror| mirror.confirmed.tick()),
            ping_ms: in_match.map_or(self.connection.round_trip, |mirror| mirror.clock.round_trip()),
            ..self.stats
        }
    }

    fn pursue(&mut self, goal: Goal) {
        if self.goal.as_ref() == Some(&goal) {
            return;
        }
        self.leave();
        self.goal = Some(goal);
        match self.link() {
            Link::Online => self.enter(),
            Link::Stopped => self.connection = Connection::new(),
            Link::Connecting | Link::Reconnecting => {}
        }
    }

    fn enter(&mut self) {
        let Some(goal) = &self.goal else { return };
        self.entered = Some(false);
        self.send(match goal {
            Goal::Join(room) => ClientMessage::Join { room: room.to_string() },
            Goal::Watch(room) => ClientMessage::Watch { room: room.to_string() },
            Goal::Quick(game) => ClientMessage::Quick { game: game.clone() },
        });
    }

    fn ping(&mut self) {
        self.pongs_due += 1;
        self.send(ClientMessage::Ping);
    }

    fn send(&mut self, message: ClientMessage) {
        if self.connection.is_open() {
            self.outbox.push_back(message);
        }
    }
}
