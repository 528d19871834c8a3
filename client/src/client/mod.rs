//! The player's standing with the server: their account, their socket and the room they are bound for.

mod offline;
mod runs;

use seedcade_shared::{
    ErrorCode, Millis, PlayerId, RoomCode,
    game::Controls,
    labels,
    protocol::Lobby,
    session::{Link, Session},
};

use self::offline::Offline;
use crate::{
    address::{self, Address},
    api::{self, Call, Failure, Pending, players::Credentials, rooms::NewRoom},
    games::{GAMES, Game, Ghost},
    input::Couch,
    platform::{Platform, SocketEvent},
    settings::Keeper,
};

const SIGN_UP_AGAIN_AFTER: Millis = 3000;
const NOTICE_SHOWN_FOR: Millis = 5000;

/// A room to enter.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Destination {
    Join(RoomCode),
    Watch(RoomCode),
    Quick { game: &'static str },
    New { game: &'static str, daily: bool },
}

/// A sentence that is shown for a few seconds.
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_problem: bool,
    pub(crate) since: Millis,
    /// It says why the player is offline, so it goes once they are not.
    ends_online: bool,
}

enum Account {
    /// `trouble` is why the last try failed.
    Missing {
        retry_at: Millis,
        request: Pending<Credentials>,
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
    /// The one that the title offers, or the room's.
    pub(crate) game: &'static dyn Game,
    pub(crate) couch: Couch,
    /// How many pass the device round in a game of turns, where any controller serves them all.
    pub(crate) sharers: u8,
    pub(crate) keeper: Keeper,
    /// While this is set, `session` is with a room on this device.
    pub(crate) offline: Option<Offline>,
    /// Joins each run of this room that has its seed.
    pub(crate) ghost: Option<Ghost>,
    /// Whether to start as soon as there is a seat.
    is_eager: bool,
    account: Account,
    /// Until this is set no player is made and no socket opened, for a replay needs neither.
    wants_player: bool,
    /// Held back until the server has accepted the token, so that it outlives a new sign-up.
    destination: Option<Destination>,
    /// The room of the last destination, if it named one to join.
    invited_to: Option<RoomCode>,
    new_room: Pending<NewRoom>,
    notice: Option<Notice>,
}

impl Client {
    pub(crate) fn new(platform: Platform, keeper: Keeper) -> Self {
        let account = Account::new(platform.load_token());
        let session = Session::new(account.token().unwrap_or_default());
        let link = platform.launch_link().to_owned();
        let mut client = Self {
            platform,
            session,
            game: GAMES[0],
            couch: Couch::default(),
            sharers: 1,
            keeper,
            offline: None,
            ghost: None,
            is_eager: false,
            account,
            wants_player: false,
            destination: None,
            invited_to: None,
            new_room: Pending::default(),
            notice: None,
        };
        if address::parameter(&link, "room").is_some() {
            client.follow_invite(&link);
        }
        if let Some(problem) = client.keeper.problem() {
            client.report(problem.into());
        }
        client
    }

    /// Takes in all that has arrived since the last frame.
    pub(crate) fn receive(&mut self) {
        let now = self.platform.now();
        self.notice.take_if(|notice| now > notice.since + NOTICE_SHOWN_FOR);
        while let Some(event) = self.platform.poll_socket() {
            match event {
                SocketEvent::Opened => self.session.opened(now),
                SocketEvent::Received(message) => self.session.receive(&message, now),
                SocketEvent::Closed => self.session.closed(now),
            }
        }
        while let Some(refusal) = self.session.poll_refusal() {
            if refusal.code == ErrorCode::BadToken {
                self.replace_lost_player();
            } else {
                if let Some(lobby) = self.session.lobby().filter(|_| refusal.code == ErrorCode::RoomFull) {
                    self.couch.truncate(lobby.couch.len());
                    self.sharers = lobby.couch.len().max(1) as u8;
                }
                self.report(refusal.message);
                let is_retrying = matches!(self.session.link(), Link::Connecting | Link::Reconnecting);
                self.notice.iter_mut().for_each(|notice| notice.ends_online = is_retrying);
            }
        }
        self.notice.take_if(|notice| notice.ends_online && self.session.link() == Link::Online);
        self.keep_offline_result();
        self.start_if_eager();
        if !self.wants_player || self.offline.is_some() {
            return;
        }
        self.sign_up(now);
        self.travel();
        if self.account.token().is_some() && self.session.poll_connect(now) {
            self.platform.connect();
        }
    }

    pub(crate) fn update(&mut self, controls: &[Controls]) {
        let game = self.game.info();
        self.session.set_couch(if game.in_turns {
            self.sharers
        } else {
            self.couch.size().min(game.max_seats)
        });
        match &mut self.offline {
            Some(offline) => offline.local.update(&mut self.session, controls, self.platform.now()),
            None => self.session.update(controls, self.platform.now()),
        }
        self.transmit();
    }

    pub(crate) fn transmit(&mut self) {
        if let Some(offline) = &mut self.offline {
            offline.local.exchange(&mut self.session);
        }
        while let Some(message) = self.session.poll_transmit() {
            self.platform.send(&message);
        }
    }

    pub(crate) fn call<T>(&mut self, call: Call<T>) -> Pending<T> {
        call.send(&mut self.platform, self.account.token())
    }

    /// Polls a call that needed the player's token.
    pub(crate) fn poll<T>(&mut self, pending: &mut Pending<T>) -> Option<Result<T, Failure>> {
        let answer = pending.poll()?;
        if answer.as_ref().is_err_and(Failure::is_bad_token) {
            // The refusal may be of an earlier token, so a new socket asks about the present one.
            self.restart_session();
        }
        Some(answer)
    }

    /// Goes online, as a new guest if this device has no player.
    pub(crate) fn sign_in(&mut self) {
        self.wants_player = true;
    }

    /// Becomes this player, now and on later visits.
    pub(crate) fn adopt(&mut self, Credentials { token, .. }: Credentials) {
        self.platform.save_token(&token);
        self.switch_account(Some(token));
    }

    /// Starts again as a new guest, unless the socket has already told of this player's end.
    pub(crate) fn forget(&mut self, deleted: PlayerId) {
        if self.session.player().is_some_and(|player| player.id == deleted) {
            self.switch_account(None);
        }
    }

    pub(crate) fn go(&mut self, destination: Destination) {
        self.sign_in();
        if self.session.link() == Link::Stopped {
            self.restart_session();
        }
        self.invited_to = if let Destination::Join(room) = destination { Some(room) } else { None };
        (self.destination, self.notice) = (Some(destination), None);
        (self.ghost, self.is_eager) = (None, false);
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
            self.switch_account(self.platform.load_token());
        }
        self.go(Destination::Join(room));
    }

    /// Leaves the room, or stops trying to enter one.
    pub(crate) fn leave(&mut self) {
        (self.destination, self.new_room, self.sharers) = (None, Pending::default(), 1);
        (self.ghost, self.is_eager) = (None, false);
        self.session.leave();
        if self.offline.take().is_some() {
            self.restart_session();
        }
    }

    /// Such as "Room KM7QX".
    pub(crate) fn whereabouts(&self, lobby: &Lobby) -> String {
        if self.offline.is_some() { "Offline".into() } else { format!("Room {}", lobby.room) }
    }

    /// What to call the player in a room on this device.
    pub(crate) fn name(&self) -> &str {
        self.session.player().map_or(labels::OFFLINE, |player| &player.name)
    }

    /// Whether the player is in a room or on the way into one.
    pub(crate) fn wants_room(&self) -> bool {
        self.destination.is_some() || self.new_room.is_waiting() || self.session.wants_room()
    }

    /// Where a reload should lead. A spectator has no seat to come back to.
    pub(crate) fn room_to_return_to(&self) -> Option<RoomCode> {
        match self.session.lobby() {
            Some(_) if self.offline.is_some() => None,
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
        let is_running = self.session.lobby().is_some_and(|lobby| !lobby.paused);
        let is_stalled = is_running
            && self.session.result().is_none()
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

    /// Tells the player of something that went wrong.
    pub(crate) fn report(&mut self, text: String) {
        self.notice = Some(Notice { text, is_problem: true, since: self.platform.now(), ends_online: false });
    }

    /// Tells the player of something that they should know.
    pub(crate) fn announce(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            is_problem: false,
            since: self.platform.now(),
            ends_online: false,
        });
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    fn replace_lost_player(&mut self) {
        // Another window may have moved on to a new player, whose token must not be overwritten.
        let newer = self.platform.load_token().filter(|saved| Some(saved.as_str()) != self.account.token());
        let outcome = if newer.is_some() { "the one from your other window" } else { "a new guest" };
        self.announce(format!("This server no longer knows your player, so you are now {outcome}."));
        self.switch_account(newer);
    }

    fn switch_account(&mut self, token: Option<String>) {
        self.account = Account::new(token);
        self.restart_session();
    }

    fn restart_session(&mut self) {
        self.platform.disconnect();
        self.offline = None;
        self.session = Session::new(self.account.token().unwrap_or_default());
    }

    fn sign_up(&mut self, now: Millis) {
        let Account::Missing { retry_at, request, trouble } = &mut self.account else { return };
        match request.poll() {
            Some(Ok(guest)) => self.adopt(guest),
            Some(Err(failure)) => (*retry_at, *trouble) = (now + SIGN_UP_AGAIN_AFTER, Some(failure.why)),
            None if request.is_waiting() || now < *retry_at => {}
            None => *request = api::players::create().send(&mut self.platform, None),
        }
    }

    fn travel(&mut self) {
        let mut new_room = std::mem::take(&mut self.new_room);
        match self.poll(&mut new_room) {
            Some(Ok(room)) => self.session.join(room.code),
            Some(Err(failure)) => self.report(failure.why),
            None => self.new_room = new_room,
        }
        match self.session.link() {
            Link::Online => match self.destination.take() {
                Some(Destination::Join(room)) => self.session.join(room),
                Some(Destination::Watch(room)) => self.session.watch(room),
                Some(Destination::Quick { game }) => self.session.quick(game),
                Some(Destination::New { game, daily }) => {
                    self.new_room = self.call(api::rooms::create(game, daily));
                }
                None => {}
            },
            Link::Stopped => self.destination = None,
            _ => {}
        }
    }
}
