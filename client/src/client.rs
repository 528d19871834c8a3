//! The player's standing with the server: their account, their socket and the room they are bound for.

use seedcade_shared::{
    ErrorCode, Millis, RoomCode,
    game::Controls,
    session::{Link, Session},
};

use crate::{
    address::{self, Address},
    api::{self, Call, NewPlayer, NewRoom, Pending},
    platform::{Platform, SocketEvent},
};

const SIGN_UP_AGAIN_AFTER: Millis = 3000;
const PROBLEM_SHOWN_FOR: Millis = 5000;

/// A room to enter.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Destination {
    Join(RoomCode),
    Watch(RoomCode),
    Quick { game: &'static str },
    New { game: &'static str },
}

enum Account {
    /// `trouble` is why the last try failed.
    Missing {
        retry_at: Millis,
        request: Pending<NewPlayer>,
        trouble: Option<String>,
    },
    Token(String),
}

impl Account {
    fn new(token: Option<String>) -> Self {
        token.map_or(Self::Missing { retry_at: 0, request: Pending::default(), trouble: None }, Self::Token)
    }

    fn token(&self) -> Option<&str> {
        if let Self::Token(token) = self { Some(token) } else { None }
    }
}

pub(crate) struct Client {
    pub(crate) platform: Platform,
    pub(crate) session: Session,
    account: Account,
    /// Held back until the server has accepted the token, so that it outlives a new sign-up.
    destination: Option<Destination>,
    /// The room of the last destination, if it named one to join.
    invited_to: Option<RoomCode>,
    new_room: Pending<NewRoom>,
    /// A sentence for the player, and when it came up.
    problem: Option<(String, Millis)>,
}

impl Client {
    pub(crate) fn new(platform: Platform) -> Self {
        let account = Account::new(platform.load_token());
        let session = Session::new(account.token().unwrap_or_default());
        let link = platform.launch_link().to_owned();
        let mut client = Self {
            platform,
            session,
            account,
            destination: None,
            invited_to: None,
            new_room: Pending::default(),
            problem: None,
        };
        if address::names_room(&link) {
            client.follow_invite(&link);
        }
        client
    }

    /// Takes in all that has arrived since the last frame.
    pub(crate) fn receive(&mut self) {
        let now = self.platform.now();
        self.problem.take_if(|(_, since)| now > *since + PROBLEM_SHOWN_FOR);
        while let Some(event) = self.platform.poll_socket() {
            match event {
                SocketEvent::Opened => self.session.opened(now),
                SocketEvent::Received(message) => self.session.receive(&message, now),
                SocketEvent::Closed => self.session.closed(now),
            }
        }
        while let Some(refusal) = self.session.poll_refusal() {
            if refusal.code == ErrorCode::BadToken {
                self.account = Account::new(None);
                self.restart_session();
            } else {
                self.report(refusal.message);
            }
        }
        self.sign_up(now);
        self.travel();
        if self.account.token().is_some() && self.session.poll_connect(now) {
            self.platform.connect();
        }
    }

    pub(crate) fn update(&mut self, controls: Controls) {
        self.session.update(controls, self.platform.now());
        self.transmit();
    }

    pub(crate) fn transmit(&mut self) {
        while let Some(message) = self.session.poll_transmit() {
            self.platform.send(&message);
        }
    }

    pub(crate) fn call<T>(&mut self, call: Call<T>) -> Pending<T> {
        call.send(&mut self.platform, self.account.token())
    }

    pub(crate) fn go(&mut self, destination: Destination) {
        if self.session.link() == Link::Stopped {
            self.restart_session();
        }
        self.invited_to = if let Destination::Join(room) = destination { Some(room) } else { None };
        (self.destination, self.problem) = (Some(destination), None);
    }

    /// Joins the room that a code or a link names, on the link's own server where that is possible.
    pub(crate) fn follow_invite(&mut self, invite: &str) {
        let room = match invite.parse::<RoomCode>() {
            Ok(room) => room,
            Err(refusal) => return self.report(refusal.message),
        };
        let is_here = |server: &Address| server == self.platform.server() || *server == self.public_address();
        if let Some(server) = Address::find(invite).filter(|server| !is_here(server))
            && self.platform.switch_server(server)
        {
            self.account = Account::new(self.platform.load_token());
            self.restart_session();
        }
        self.go(Destination::Join(room));
    }

    /// Leaves the room, or stops trying to enter one.
    pub(crate) fn leave(&mut self) {
        (self.destination, self.new_room) = (None, Pending::default());
        self.session.leave();
    }

    /// Whether the player is in a room or on the way into one.
    pub(crate) fn wants_room(&self) -> bool {
        self.destination.is_some() || self.new_room.is_waiting() || self.session.wants_room()
    }

    /// Where a reload should lead. A spectator has no seat to come back to.
    pub(crate) fn room_to_return_to(&self) -> Option<RoomCode> {
        match self.session.lobby() {
            Some(lobby) => (lobby.seat.is_some() || lobby.queued).then_some(lobby.room),
            None => self.invited_to.filter(|_| self.wants_room()),
        }
    }

    /// The server's address as another device can reach it.
    pub(crate) fn public_address(&self) -> Address {
        let own = self.platform.server();
        let announced = self.session.address().and_then(Address::parse);
        announced.filter(|_| own.is_loopback()).unwrap_or_else(|| own.clone())
    }

    /// A room announces a new name by itself; outside one, only a new welcome does.
    pub(crate) fn learn_new_name(&mut self) {
        if !self.wants_room() {
            self.restart_session();
        }
    }

    /// Whether the player is in a room that has gone quiet.
    pub(crate) fn is_reconnecting(&self) -> bool {
        let is_stalled = self.session.result().is_none()
            && self.session.mirror().is_some_and(|mirror| mirror.is_stalled());
        self.session.lobby().is_some() && (self.session.link() != Link::Online || is_stalled)
    }

    /// Why the player is not online, if they are not.
    pub(crate) fn offline_reason(&self) -> Option<String> {
        let server = self.platform.server();
        match (&self.account, self.session.link()) {
            (Account::Missing { trouble: Some(trouble), .. }, _) => {
                Some(format!("{trouble} Trying {server} again…"))
            }
            (_, Link::Online | Link::Stopped) => None,
            _ => Some(format!("Connecting to {server}…")),
        }
    }

    /// Shows the player a sentence for a few seconds.
    pub(crate) fn report(&mut self, problem: String) {
        self.problem = Some((problem, self.platform.now()));
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        self.problem.as_ref().map(|(problem, _)| problem.as_str())
    }

    fn restart_session(&mut self) {
        self.platform.disconnect();
        self.session = Session::new(self.account.token().unwrap_or_default());
    }

    fn sign_up(&mut self, now: Millis) {
        let Account::Missing { retry_at, request, trouble } = &mut self.account else { return };
        match request.poll() {
            Some(Ok(NewPlayer { token })) => {
                self.platform.save_token(&token);
                self.account = Account::Token(token);
                self.restart_session();
            }
            Some(Err(why)) => (*retry_at, *trouble) = (now + SIGN_UP_AGAIN_AFTER, Some(why)),
            None if request.is_waiting() || now < *retry_at => {}
            None => *request = api::create_player().send(&mut self.platform, None),
        }
    }

    fn travel(&mut self) {
        match self.new_room.poll() {
            Some(Ok(room)) => self.session.join(room.code),
            Some(Err(why)) => self.report(why),
            None => {}
        }
        match self.session.link() {
            Link::Online => match self.destination.take() {
                Some(Destination::Join(room)) => self.session.join(room),
                Some(Destination::Watch(room)) => self.session.watch(room),
                Some(Destination::Quick { game }) => self.session.quick(game),
                Some(Destination::New { game }) => self.new_room = self.call(api::create_room(game)),
                None => {}
            },
            Link::Stopped => self.destination = None,
            _ => {}
        }
    }
}
