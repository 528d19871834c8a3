//! The state of a session, and the calls that drive it.

use std::collections::VecDeque;

use bytes::Bytes;

use super::{
    link::{EntryStatus, Link, LinkMonitor, Urgency},
    mirror::{Mirror, StampedInput},
    views::Views,
};
use crate::{
    Millis, PlayerId, Refusal, RoomCode, Seat, SeedHash, Tick,
    game::{Controls, GameInfo},
    protocol::{
        self, Absence, Attendance, ClientMessage, Emote, Format, Lobby, MatchResult, Party, Player,
        TableScore,
    },
    sim::Arcade,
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
    /// How often a prediction was wrong and ticks were simulated again.
    pub rollbacks: u64,
    /// How many state hashes were compared with the server's.
    pub hashes_checked: u64,
    /// How often the copy of a match disagreed with the server's.
    pub desyncs: u64,
}

/// The room that the player wants to be in, on this socket and on any later one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum WantedRoom {
    Join(RoomCode),
    Watch(RoomCode),
    Quick(String),
}

/// All that a session knows about the table that it sees. Each new match resets it.
#[derive(Default)]
pub(super) struct RoomState {
    pub(super) lobby: Option<Lobby>,
    pub(super) mirror: Option<Mirror>,
    /// Whether the next batch continues `mirror`. It does not while a new snapshot is awaited.
    pub(super) is_in_sync: bool,
    pub(super) views: Option<Views>,
    /// The hash of the secret seed, as it was announced while the match was running.
    pub(super) seed_hash: Option<SeedHash>,
    pub(super) result: Option<MatchResult>,
    /// The game of `result`. A playlist has moved on to its next game by the time that the result is shown.
    pub(super) result_game: Option<&'static GameInfo>,
    pub(super) is_saved: bool,
    pub(super) absences: Vec<(Seat, Absence)>,
    pub(super) absences_heard_at: Millis,
    /// The tick of the last input sent. The next input gives its own tick as an offset from this.
    pub(super) stamp: Tick,
    /// The size of couch that has been asked for and not granted.
    pub(super) couch_asked: Option<u8>,
    pub(super) emotes: VecDeque<(PlayerId, Emote)>,
}

/// What a session knows about its room that outlasts a match. Leaving the room resets it.
#[derive(Default)]
pub(super) struct RoomNews {
    pub(super) party: Option<Party>,
    pub(super) attendance: Option<Attendance>,
    pub(super) tables: Vec<TableScore>,
    /// When the missing players of a knockout forfeit.
    pub(super) forfeit_at: Option<Millis>,
    pub(super) change: Option<RoomChange>,
    /// Whether the last lobby had another game than the one before it.
    pub(super) has_just_switched: bool,
    pub(super) is_quick_match: bool,
}

/// A change that the host has made to the game or its options.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomChange {
    /// Whether the game itself has changed, and not only its options.
    pub is_new_game: bool,
    /// Why the next match will not count for the leaderboard, in a sentence; none if it will.
    pub unranked: Option<String>,
}

/// One player's connection to one server, through any number of sockets and rooms.
pub struct Session {
    pub(super) arcade: &'static Arcade,
    token: String,
    pub(super) monitor: LinkMonitor,
    pub(super) welcome: Option<(Player, String)>,
    pub(super) destination: Option<WantedRoom>,
    pub(super) entry: EntryStatus,
    pub(super) pongs_due: u32,
    /// Until this many `Pong`s have come, any other message is ignored. The end of each stay in a room is followed
    /// by a `Ping`, so that nothing more is heard of that room.
    pub(super) pongs_until_left: u32,
    /// How many seats this device wants.
    pub(super) couch: u8,
    pub(super) room: RoomState,
    pub(super) news: RoomNews,
    outbox: VecDeque<ClientMessage>,
    pub(super) refusals: VecDeque<Refusal>,
    pub(super) stats: Stats,
}

impl Session {
    pub(crate) fn new_in(arcade: &'static Arcade, token: String) -> Self {
        Self {
            arcade,
            monitor: LinkMonitor::new(&token),
            token,
            welcome: None,
            destination: None,
            entry: EntryStatus::NotAsked,
            pongs_due: 0,
            pongs_until_left: 0,
            couch: 1,
            room: RoomState::default(),
            news: RoomNews::default(),
            outbox: VecDeque::new(),
            refusals: VecDeque::new(),
            stats: Stats::default(),
        }
    }

    /// Whether to open a socket now. Drop any earlier one first, and pass on nothing more from it.
    pub fn poll_connect(&mut self, now: Millis) -> bool {
        self.monitor.poll_connect(now)
    }

    /// The socket has opened.
    pub fn opened(&mut self, now: Millis) {
        self.monitor.opened(now);
        self.outbox =
            [ClientMessage::Hello { protocol: protocol::VERSION, token: self.token.clone() }].into();
    }

    /// The socket has closed, or could not be opened.
    pub fn closed(&mut self, now: Millis) {
        self.monitor.closed(self.urgency(), now);
        self.outbox.clear();
        (self.entry, self.pongs_due, self.pongs_until_left) = (EntryStatus::NotAsked, 0, 0);
        (self.room.is_in_sync, self.room.stamp, self.room.couch_asked) = (false, Tick(0), None);
        self.room.views.iter_mut().for_each(Views::closed);
    }

    /// The next frame to send.
    pub fn poll_transmit(&mut self) -> Option<Bytes> {
        let frame = self.outbox.pop_front()?.encode(Format::Bincode);
        self.stats.bytes_up += frame.len() as u64;
        Some(frame)
    }

    /// Advances to the time `now`. `controls` says what each seat of [`Lobby::couch`] holds, and a seat that is
    /// left out holds nothing. Call this once a frame, after [`Session::receive`] has had the frames that arrived.
    pub fn update(&mut self, controls: &[Controls], now: Millis) {
        // A server may take some seconds to answer a join, while the room moves to another node.
        let urgency = if self.entry == EntryStatus::Asked { Urgency::Relaxed } else { self.urgency() };
        if self.monitor.poll_dead(urgency, now) {
            self.closed(now);
        }
        if self.monitor.poll_ping(urgency, now) {
            self.ping();
        }
        let is_paused = self.lobby().is_some_and(|lobby| lobby.paused);
        self.room.views.iter_mut().filter(|_| !is_paused).for_each(|views| views.update(now));
        let Some(mirror) = self.room.mirror.as_mut().filter(|_| !is_paused) else { return };
        let stamped = mirror.update(controls, now);
        self.stats.rollbacks += u64::from(mirror.has_rolled_back());
        if !self.room.is_in_sync {
            return;
        }
        for StampedInput { stamp, change } in stamped {
            let after = stamp.0.wrapping_sub(std::mem::replace(&mut self.room.stamp, stamp).0) as i32;
            self.send(match change {
                None => ClientMessage::Probe { after },
                Some((0, controls)) => ClientMessage::Hold { after, controls },
                Some((nth, controls)) => ClientMessage::CouchHold { nth, after, controls },
            });
        }
    }

    /// Takes a seat in a room, leaving any other.
    pub fn join(&mut self, room: RoomCode) {
        self.go_to(WantedRoom::Join(room));
    }

    /// Watches a room, leaving any other.
    pub fn watch(&mut self, room: RoomCode) {
        self.go_to(WantedRoom::Watch(room));
    }

    /// Joins a quick match, leaving any other room.
    pub fn quick(&mut self, game: &str) {
        self.go_to(WantedRoom::Quick(game.into()));
    }

    /// Leaves the room, or stops trying to enter it.
    pub fn leave(&mut self) {
        if std::mem::replace(&mut self.entry, EntryStatus::NotAsked) != EntryStatus::NotAsked {
            self.send(ClientMessage::Leave);
            self.ignore_answers_so_far();
        }
        (self.destination, self.room, self.news) = (None, RoomState::default(), RoomNews::default());
    }

    /// The state of the connection to the server.
    pub fn link(&self) -> Link {
        self.monitor.link
    }

    /// Whether the player is in a room that the present socket has not entered yet. The link may be online
    /// meanwhile, since a server holds a join while the room moves to another node.
    pub fn is_rejoining(&self) -> bool {
        self.lobby().is_some() && self.entry != EntryStatus::Inside
    }

    /// The player whom the server has welcomed.
    pub fn player(&self) -> Option<&Player> {
        self.welcome.as_ref().map(|(player, _)| player)
    }

    /// The server's address as other devices can reach it, ending in `/`.
    pub fn address(&self) -> Option<&str> {
        self.welcome.as_ref().map(|(_, address)| address.as_str())
    }

    /// Whether the session is in a room or on its way into one.
    pub fn wants_room(&self) -> bool {
        self.destination.is_some()
    }

    /// The room, as the server last described it.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.room.lobby.as_ref()
    }

    /// Whether the session has entered its room to play, rather than as a spectator.
    pub fn is_member(&self) -> bool {
        self.lobby().is_some() && !matches!(self.destination, Some(WantedRoom::Watch(_)))
    }

    /// Whether the room began as a quick match, as far as this session has seen. Such a room keeps its game.
    pub fn is_quick_match(&self) -> bool {
        self.news.is_quick_match
    }

    /// The score and the format, if the room is a party.
    pub fn party(&self) -> Option<&Party> {
        self.news.party.as_ref()
    }

    /// The members, if the room is a party.
    pub fn attendance(&self) -> Option<&Attendance> {
        self.news.attendance.as_ref()
    }

    /// The matches of the party's round, while this session is watching one.
    pub fn tables(&self) -> &[TableScore] {
        &self.news.tables
    }

    /// When the missing players of a knockout forfeit, if that wait is running.
    pub fn forfeit_at(&self) -> Option<Millis> {
        self.news.forfeit_at
    }

    /// The players who are not playing the running match, or who were not when the last one ended.
    pub fn absences(&self, now: Millis) -> Vec<(Seat, Absence)> {
        // The wait is counted on the match's clock, which stands still in a pause.
        let now = if self.lobby().is_some_and(|lobby| lobby.paused) { 0 } else { now };
        let passed = u32::try_from(now.saturating_sub(self.room.absences_heard_at)).unwrap_or(u32::MAX);
        let as_now = |&(seat, absence)| match absence {
            Absence::Away { bot_in_ms } => {
                (seat, Absence::Away { bot_in_ms: bot_in_ms.map(|wait| wait.saturating_sub(passed)) })
            }
            _ => (seat, absence),
        };
        self.room.absences.iter().map(as_now).collect()
    }

    /// The host's latest change of the game or its options, once.
    pub fn poll_change(&mut self) -> Option<RoomChange> {
        self.news.change.take()
    }

    /// The running mirrored match, or the last one until another starts.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.room.mirror.as_ref()
    }

    /// The running viewed match, or the last one until another starts.
    pub fn views(&mut self) -> Option<&mut Views> {
        self.room.views.as_mut()
    }

    /// The last match's result, until another starts.
    pub fn result(&self) -> Option<&MatchResult> {
        self.room.result.as_ref()
    }

    /// The game that [`Session::result`] is from, which need not be the lobby's any more.
    pub fn result_game(&self) -> Option<&'static GameInfo> {
        self.room.result_game.filter(|_| self.result().is_some())
    }

    /// Whether the seed that [`Session::result`] reveals has the hash that was announced, if this client heard one.
    pub fn was_dealt_fairly(&self) -> Option<bool> {
        Some(self.result()?.seed.hash() == Some(self.room.seed_hash?))
    }

    /// Whether [`Session::result`] is in the database.
    pub fn is_saved(&self) -> bool {
        self.room.is_saved
    }

    /// What has happened in a mirrored match since the last call, each event once.
    pub fn take_events<E: 'static>(&mut self) -> Vec<E> {
        self.room.mirror.as_mut().map(Mirror::take_events).unwrap_or_default()
    }

    /// The next refusal to show to the player.
    pub fn poll_refusal(&mut self) -> Option<Refusal> {
        self.refusals.pop_front()
    }

    /// The next emote to show, and whose it is.
    pub fn poll_emote(&mut self) -> Option<(PlayerId, Emote)> {
        self.room.emotes.pop_front()
    }

    /// The counters so far.
    pub fn stats(&self) -> Stats {
        let mirror = self.room.mirror.as_ref();
        let in_match = mirror.filter(|_| self.room.is_in_sync);
        Stats {
            confirmed_tick: mirror.map_or(Tick(0), |mirror| mirror.confirmed.tick()),
            ping_ms: in_match.map_or(self.monitor.round_trip, |mirror| mirror.clock.round_trip()),
            ..self.stats
        }
    }

    fn urgency(&self) -> Urgency {
        if self.lobby().is_some_and(|lobby| lobby.playing.is_some()) {
            Urgency::InMatch
        } else {
            Urgency::Relaxed
        }
    }

    fn go_to(&mut self, destination: WantedRoom) {
        if self.destination.as_ref() == Some(&destination) {
            return;
        }
        self.leave();
        self.destination = Some(destination);
        match self.link() {
            Link::Online => self.enter(),
            Link::Stopped => self.monitor = LinkMonitor::new(&self.token),
            Link::Connecting | Link::Reconnecting => {}
        }
    }

    pub(super) fn tell_revisions(&mut self) {
        let newest = protocol::later_revisions(self.arcade.games().map(|game| (game.id, game.revision)));
        if !newest.is_empty() {
            self.send(ClientMessage::Revisions(newest));
            // A server from before this message answers it with an error, and then carries on.
            self.ignore_answers_so_far();
        }
    }

    pub(super) fn enter(&mut self) {
        let Some(destination) = &self.destination else { return };
        self.entry = EntryStatus::Asked;
        self.send(match destination {
            WantedRoom::Join(room) => ClientMessage::Join { room: room.to_string() },
            WantedRoom::Watch(room) => ClientMessage::Watch { room: room.to_string() },
            WantedRoom::Quick(game) => ClientMessage::Quick { game: game.clone() },
        });
    }

    /// Drops whatever the server sends until it has read all that this session has said.
    pub(super) fn ignore_answers_so_far(&mut self) {
        self.ping();
        self.pongs_until_left = self.pongs_due;
    }

    fn ping(&mut self) {
        self.pongs_due += 1;
        self.send(ClientMessage::Ping);
    }

    pub(super) fn send(&mut self, message: ClientMessage) {
        if self.monitor.is_open() {
            self.outbox.push_back(message);
        }
    }
}
