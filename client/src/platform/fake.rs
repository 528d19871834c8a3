//! A clock, a server and storage for tests, all in memory.

use std::{
    collections::{HashMap, VecDeque},
    sync::mpsc::Sender,
};

use seedcade_shared::{
    ErrorCode, MatchId, Millis, PlayerId, Refusal, RoomCode,
    connection::SingleRoom,
    protocol::{Format, Player, ServerMessage},
    room::{ConnectionId, Output, Room, RoomConfig},
    session::Session,
};

use super::{HttpRequest, HttpResponse, Network, Services, SocketEvent, Storage, StorageKey};
use crate::address::Address;

/// The connection of the client under test. Friends have the ones after it.
const CLIENT: ConnectionId = ConnectionId(0);

/// The socket leads to one real room, where the client is welcomed as Ada. HTTP requests wait for the test to answer.
pub(crate) struct FakeServices {
    pub(crate) token: Option<String>,
    pub(crate) stored: HashMap<StorageKey, String>,
    pub(crate) requests: Vec<(HttpRequest, Sender<HttpResponse>)>,
    /// The other players' sessions.
    pub(crate) friends: Vec<Session>,
    now: Millis,
    address: Address,
    server: SingleRoom,
    is_reachable: bool,
    has_socket: bool,
    unsaved: Option<MatchId>,
    events: VecDeque<SocketEvent>,
}

impl FakeServices {
    pub(crate) fn new(config: &RoomConfig) -> Self {
        Self {
            token: Some("ada's token".into()),
            stored: HashMap::new(),
            requests: Vec::new(),
            friends: Vec::new(),
            now: 0,
            address: Address::parse("http://arcade.test/").unwrap(),
            server: SingleRoom::new(Room::new(Self::room_code(), config, [7; _], 0).unwrap()),
            is_reachable: true,
            has_socket: false,
            unsaved: None,
            events: VecDeque::new(),
        }
    }

    pub(crate) fn room_code() -> RoomCode {
        RoomCode::from_bits(0)
    }

    pub(crate) fn player() -> Player {
        Player::new(PlayerId::from_bits(0), "Ada")
    }

    /// Seats another player in the room.
    pub(crate) fn add_friend(&mut self, name: &str) {
        let mut session = Session::new("");
        session.join(Self::room_code());
        session.poll_connect(self.now);
        session.opened(self.now);
        self.friends.push(session);
        let number = self.friends.len() as u64;
        self.server.connect(ConnectionId(number), Player::new(PlayerId::from_bits(number), name));
        self.advance(0);
    }

    /// Cuts a friend's socket. `nth` counts from 0.
    pub(crate) fn drop_friend(&mut self, nth: usize) {
        self.friends[nth].closed(self.now);
        self.server.disconnect(ConnectionId(nth as u64 + 1), self.now);
    }

    pub(crate) fn bring_friend_back(&mut self, nth: usize) {
        let player = self.friends[nth].player().unwrap().clone();
        self.friends[nth].poll_connect(Millis::MAX / 2);
        self.friends[nth].opened(self.now);
        self.server.connect(ConnectionId(nth as u64 + 1), player);
    }

    /// Cuts the client's socket, and refuses every new one.
    pub(crate) fn go_down(&mut self) {
        let had_socket = self.has_socket;
        self.disconnect();
        self.is_reachable = false;
        self.events.extend(had_socket.then_some(SocketEvent::Closed));
    }

    pub(crate) fn come_up(&mut self) {
        self.is_reachable = true;
    }

    /// Sends the client a refusal that ends its socket.
    pub(crate) fn turn_away(&mut self, code: ErrorCode) {
        let error = ServerMessage::Error(Refusal::new(code, "No."));
        self.events.push_back(SocketEvent::Received(error.encode(Format::Bincode).into()));
    }

    /// Tells the client that the last match's result is in the database.
    pub(crate) fn save_result(&mut self) {
        let saved = ServerMessage::Saved { id: self.unsaved.take().unwrap() };
        self.events.push_back(SocketEvent::Received(saved.encode(Format::Bincode).into()));
    }

    pub(crate) fn advance(&mut self, elapsed: Millis) {
        self.now += elapsed;
        self.server.advance(self.now);
        for (number, friend) in (1..).zip(&mut self.friends) {
            friend.update(&[], self.now);
            while let Some(frame) = friend.poll_transmit() {
                self.server.receive(ConnectionId(number), &frame, self.now);
            }
        }
        while let Some(output) = self.server.poll_output() {
            if let Output::Finished(finished) = &output {
                self.unsaved = Some(finished.replay.id());
            }
            let (Output::Send { to, frame } | Output::Offer { to, frame }) = output else { continue };
            match to {
                CLIENT => self.events.push_back(SocketEvent::Received(frame.into())),
                ConnectionId(number) => self.friends[number as usize - 1].receive(&frame, self.now),
            }
        }
    }
}

impl Services for FakeServices {
    fn now(&self) -> Millis {
        self.now
    }
}

impl Network for FakeServices {
    fn server(&self) -> &Address {
        &self.address
    }

    fn switch_server(&mut self, _: Address) -> bool {
        false
    }

    fn load_token(&self) -> Option<String> {
        self.token.clone()
    }

    fn save_token(&mut self, token: &str) {
        self.token = Some(token.into());
    }

    fn connect(&mut self) {
        self.disconnect();
        self.has_socket = true;
        if self.is_reachable {
            self.server.connect(CLIENT, Self::player());
        }
        self.events.push_back(if self.is_reachable { SocketEvent::Opened } else { SocketEvent::Closed });
    }

    fn disconnect(&mut self) {
        self.advance(0);
        self.server.disconnect(CLIENT, self.now);
        self.events.clear();
        self.has_socket = false;
    }

    fn send(&mut self, message: &[u8]) {
        self.server.receive(CLIENT, message, self.now);
    }

    fn poll_socket(&mut self) -> Option<SocketEvent> {
        self.events.pop_front()
    }

    fn fetch(&mut self, request: HttpRequest, answer: Sender<HttpResponse>) {
        self.requests.push((request, answer));
    }
}

impl Storage for FakeServices {
    fn locate(&self, key: StorageKey) -> String {
        format!("{key:?}")
    }

    fn load(&self, key: StorageKey) -> Result<Vec<u8>, String> {
        Ok(self.stored.get(&key).cloned().unwrap_or_default().into())
    }

    fn store(&mut self, key: StorageKey, text: &str) -> Result<(), String> {
        self.stored.insert(key, text.into());
        Ok(())
    }
}
