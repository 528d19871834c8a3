//! The client's state between frames, in parts that each own their data.
//!
//! No screen sees the whole [`Client`]. Each gets the parts that it needs, and asks for anything larger with a
//! [`Command`].

mod account;
mod command;
mod connection;
mod entry;
mod errands;
mod launch;
mod links;
mod local_players;
mod notes;
mod notices;
mod offline;
mod offline_save;
mod recap;
mod room_change;
mod signing_in;
mod unfinished;

use seedcade_shared::{
    ErrorCode, Millis, Refusal, RoomCode,
    game::Controls,
    room::RoomConfig,
    session::{Link, Session},
};

pub(crate) use self::{
    account::Account,
    command::Command,
    connection::ServerConnection,
    entry::Destination,
    local_players::LocalPlayers,
    notices::{NoticeKind, Notices},
    recap::Recap,
    unfinished::UnfinishedMatch,
};
use self::{
    entry::{Arrival, RoomEntry},
    errands::Errands,
    notes::Notes,
    offline::OfflineRoom,
    offline_save::OfflineSave,
    unfinished::Unfinished,
};
use crate::{
    api::{Http, rooms::LevelRequest},
    bests::Bests,
    games,
    local_room::LocalRoom,
    platform::{Network, Services},
    settings::SettingsStore,
    stage::{ClientGame, Ghost},
    ui::Question,
};

/// Most waits for the server are over sooner than this.
const SERVER_DOWN_AFTER: Millis = 5000;

pub(crate) struct Client {
    pub(crate) account: Account,
    /// The best scores of offline matches.
    pub(crate) bests: Bests,
    pub(crate) connection: ServerConnection,
    pub(crate) errands: Errands,
    pub(crate) http: Http,
    /// The invite to a members-only server, until the server has welcomed this device or refused the invite.
    pub(crate) invite: Option<String>,
    pub(crate) notes: Notes,
    pub(crate) notices: Notices,
    pub(crate) players: LocalPlayers,
    pub(crate) settings_store: SettingsStore,
    /// The game of the room, or outside a room the one that the title offers.
    pub(crate) game: &'static dyn ClientGame,
    /// The ghost to show in each run of this room that is on its level.
    pub(crate) ghost: Option<Ghost>,
    pub(crate) commands: Vec<Command>,
    /// What the player is being asked, and what to do if they agree.
    pub(crate) question: Option<(Question, Command)>,
    /// How many offline rooms have been entered. They all have one code, and this tells them apart.
    pub(crate) offline_rooms: u32,
    /// Whether the player has been trying to get online for a while.
    pub(crate) is_server_down: bool,
    /// When the player was last online, or had no wish to be.
    last_online_at: Millis,
    /// The read key of the link that the game was opened with, until this device has no other token.
    link_key: Option<String>,
    /// The token that the server has last said it does not know. It may still be the saved one.
    lost_token: Option<String>,
    entry: RoomEntry,
    unfinished: Unfinished,
    /// The room that has just turned the player away for want of a seat.
    full_room: Option<RoomCode>,
    /// The id of the room's game in the last frame.
    game_of_room: Option<&'static str>,
    /// Until this is set, no player is made and no socket is opened. Watching a replay needs neither.
    wants_player: bool,
}

impl Client {
    /// Makes a client that sets out for the game or the room that `launch_link` names, if it names one.
    pub(crate) fn new(launch_link: &str, settings_store: SettingsStore, services: &mut dyn Services) -> Self {
        let link_key = Self::keep_read_key(launch_link, services);
        let (account, notes) = (Account::new(services.load_token()), Notes::load(services));
        let mut client = Self {
            connection: ServerConnection::new(services.server().clone(), account.token(), notes.seat_names()),
            account,
            // A broken file is reported on going offline, which is when it matters.
            bests: Bests::load(services).unwrap_or_default(),
            errands: Errands::default(),
            http: Http::default(),
            invite: None,
            notices: Notices::default(),
            players: LocalPlayers::restore(services, None),
            settings_store,
            game: games::all()[0],
            ghost: None,
            commands: Vec::new(),
            question: None,
            offline_rooms: 0,
            is_server_down: false,
            last_online_at: services.now(),
            link_key,
            lost_token: None,
            entry: RoomEntry::default(),
            notes,
            unfinished: Unfinished::new(services),
            full_room: None,
            game_of_room: None,
            wants_player: false,
        };
        client.notices.advance(services.now());
        client.follow_link(launch_link, services);
        if let Some(problem) = client.settings_store.problem() {
            client.notices.report(problem);
        }
        client
    }

    /// Takes in everything that has arrived since the last frame.
    pub(crate) fn receive(&mut self, services: &mut dyn Services) {
        let now = services.now();
        self.connection.receive(services, now);
        while let Some(refusal) = self.connection.session.poll_refusal() {
            self.handle_refusal(refusal, services);
        }
        if self.connection.session.link() == Link::Online {
            self.notices.clear_connection_problem();
            self.invite.take_if(|_| self.connection.offline.is_none());
        }
        if let Some(Err(why)) =
            self.connection.offline.as_mut().map(|room| room.record_result(&mut self.bests, services))
        {
            self.notices.report(why);
        }
        self.follow_game(services);
        if let Some(change) = self.connection.session.poll_change() {
            room_change::announce(&change, self.game.newest().name, &self.connection, &mut self.notices);
        }
        self.notes.follow_results(&self.connection, services);
        self.unfinished.update(&self.connection, &mut self.http, services, now);
        if self.wants_player && self.connection.offline.is_none() {
            self.stay_online(services, now);
        }
        if !self.wants_player || self.account.offline_reason(&self.connection).is_none() {
            self.last_online_at = now;
        }
        self.is_server_down = now > self.last_online_at + SERVER_DOWN_AFTER;
    }

    /// Moves the match on, and sends the controls at once rather than after the frame has been drawn.
    pub(crate) fn update(&mut self, controls: &[Controls], services: &mut dyn Services) {
        let session = &mut self.connection.session;
        let rules = session.lobby().map_or(self.game.newest(), |lobby| self.game.revision(lobby.revision));
        session.set_couch(self.players.seats_wanted(rules));
        // The big screen chooses its own tables.
        if self.big_screen_room().is_none() {
            self.connection.watch_while_waiting(services.now());
        }
        let room = self.room_to_return_to().or(self.connection.offline.as_ref().map(|_| LocalRoom::code()));
        self.players.store_changes(services, room);
        self.connection.update(controls, services.now());
        self.connection.transmit(services);
    }

    /// Sends the screens' requests, and carries out their commands.
    pub(crate) fn run_commands(&mut self, services: &mut dyn Services) {
        self.flush_http(services);
        for command in std::mem::take(&mut self.commands) {
            self.run(command, services);
        }
    }

    /// Ends a frame: sends what the screens have said to the room, and stores an offline room.
    pub(crate) fn transmit(&mut self, services: &mut dyn Services) {
        self.connection.transmit(services);
        if let Some(offline) = &mut self.connection.offline {
            let now = services.now();
            offline.save(&self.connection.session, self.ghost.as_ref(), services, now);
        }
    }

    /// Skips the lobby that is on the screen, if the player asked to start at once.
    pub(crate) fn start_if_asked(&mut self) {
        self.entry.start_if_asked(&mut self.connection.session);
    }

    pub(crate) fn unfinished_match(&self) -> Option<UnfinishedMatch> {
        self.unfinished.offer(&self.connection)
    }

    /// Whether the player is in a room or on the way into one.
    pub(crate) fn wants_room(&self) -> bool {
        self.entry.is_under_way() || self.connection.session.wants_room()
    }

    /// The room that a reload should lead to, if the player has a place in it.
    pub(crate) fn room_to_return_to(&self) -> Option<RoomCode> {
        match self.connection.session.lobby() {
            Some(_) if self.connection.offline.is_some() => None,
            Some(lobby) => self.connection.session.is_member().then_some(lobby.room),
            None => self.entry.invited_to().filter(|_| self.wants_room()),
        }
    }

    /// The room for which this device is the big screen.
    pub(crate) fn big_screen_room(&self) -> Option<RoomCode> {
        let Some(Destination::BigScreen(room)) = self.entry.last_asked else { return None };
        self.wants_room().then_some(room)
    }

    /// The room that the player only watches.
    pub(crate) fn watched_room(&self) -> Option<RoomCode> {
        let Some(Destination::Watch(room)) = self.entry.last_asked else { return None };
        self.wants_room().then_some(room)
    }

    pub(crate) fn take_full_room(&mut self) -> Option<RoomCode> {
        self.full_room.take()
    }

    /// Makes the room's game the chosen one.
    fn follow_game(&mut self, services: &mut dyn Services) {
        let Some(lobby) = self.connection.session.lobby() else { return self.game_of_room = None };
        let Some(game) = games::find(&lobby.game) else {
            self.leave(services);
            return self.notices.report("This client cannot show that room's game. Update it.");
        };
        let before = std::mem::replace(&mut self.game, game);
        if self.game_of_room.replace(game.id()).is_some_and(|id| id != game.id()) {
            let rules = game.revision(lobby.revision);
            self.ghost = None;
            self.players.leave_game(before.newest());
            if self.connection.offline.is_some() && self.players.seats_wanted(rules) == 1 {
                OfflineRoom::add_bots(&mut self.connection.session, rules);
            }
        }
    }

    fn run(&mut self, command: Command, services: &mut dyn Services) {
        match command {
            // There is one place for an offline room, so a new one would replace the stored match.
            Command::PlayOffline | Command::Race { level: LevelRequest::Ordinary, .. }
                if let Some(game) =
                    OfflineSave::running_game(services).filter(|_| self.connection.offline.is_none()) =>
            {
                let text = format!("Your unfinished offline match of {} will be lost.", game.newest().name);
                let question = Question { heading: "Start another?", text, answers: ["Keep it", "Start"] };
                self.question = Some((question, Command::DiscardOfflineThen(Box::new(command))));
            }
            Command::DiscardOfflineThen(command) => {
                OfflineSave::delete(services);
                self.run(*command, services);
            }
            Command::Confirm(question, command) => self.question = Some((question, *command)),
            Command::Continue(UnfinishedMatch { room: Some(room), .. }) => {
                self.players = LocalPlayers::restore(services, Some(room));
                self.enter(Destination::Join(room), services);
            }
            Command::Continue(_) => self.resume_offline(services),
            Command::NameSeat { nth, name } => {
                self.notes.name_seat(nth, name, services);
                self.connection.seat_names = self.notes.seat_names();
            }
            Command::SettleReminder => self.notes.settle_reminder(&self.connection, services),
            Command::SignIn => self.wants_player = true,
            Command::SignInAgain => self.use_token(self.saved_player(services), services),
            Command::DownloadData => self.errands.download_data(&mut self.http),
            Command::OpenPage(path) => self.errands.open_page(path, &self.account, &mut self.http),
            Command::Enter(destination) => self.enter(destination, services),
            Command::FollowInvite(invite) => self.follow_invite(&invite, services),
            Command::StartRun(level) => {
                self.enter(Destination::New { game: self.game.id(), level }, services);
                self.skip_lobby_if_alone();
            }
            Command::PlayOffline => self.go_offline(&OfflineRoom::config(self.game.newest(), None), services),
            Command::Race { game, ghost, level } => self.race(game, *ghost, level, services),
            Command::Leave => self.leave(services),
            Command::SwitchPlayer(player) => self.switch_player(player, services),
            Command::ForgetPlayer(deleted) => {
                // The socket may have told of the deletion first, and then there is a new guest already.
                if self.connection.session.player().map(|player| player.id) == deleted {
                    self.lost_token = self.account.token().map(String::from);
                    self.use_token(None, services);
                }
            }
            // A room announces a new name by itself. Outside a room, only a new socket learns it.
            Command::RefreshName if self.wants_room() => {}
            Command::RefreshName => self.reconnect(services),
        }
    }

    fn handle_refusal(&mut self, refusal: Refusal, services: &mut dyn Services) {
        match refusal.code {
            ErrorCode::BadToken => return self.replace_lost_player(services),
            ErrorCode::Banned => return self.account.note_ban(),
            // Its message is about the player's room.
            ErrorCode::Restarting if !self.wants_room() => return,
            ErrorCode::RoomClosed | ErrorCode::Removed => self.unfinished.forget_online(services),
            _ => {}
        }
        let session = &self.connection.session;
        match (refusal.code, session.lobby(), self.entry.invited_to()) {
            (ErrorCode::RoomFull, Some(lobby), _) => self.players.shrink_to(lobby.couch.len()),
            (ErrorCode::RoomFull, None, Some(room)) => return self.full_room = Some(room),
            _ => {}
        }
        let kind = match session.link() {
            Link::Connecting | Link::Reconnecting => NoticeKind::ConnectionProblem,
            _ => NoticeKind::Problem,
        };
        self.notices.show(kind, refusal.message);
    }

    fn enter(&mut self, destination: Destination, network: &mut dyn Network) {
        if self.account.is_shut_out() {
            let saved = if destination.is_for_watching() {
                self.saved_token(network)
            } else {
                self.saved_player(network)
            };
            self.use_token(saved, network);
        } else if self.connection.session.link() == Link::Stopped {
            self.reconnect(network);
        }
        self.entry.begin(destination);
        self.notices.clear();
        (self.wants_player, self.ghost) = (true, None);
    }

    fn race(
        &mut self,
        game: &'static dyn ClientGame,
        ghost: Ghost,
        level: LevelRequest,
        services: &mut dyn Services,
    ) {
        self.game = game;
        let setup = ghost.replay.setup();
        match level {
            LevelRequest::Daily => {
                self.leave(services);
                self.enter(Destination::New { game: game.id(), level }, services);
            }
            LevelRequest::Ordinary => self
                .go_offline(&OfflineRoom::config(game.revision(setup.revision), Some(setup.seed)), services),
        }
        self.ghost = Some(ghost);
        self.skip_lobby_if_alone();
    }

    /// Several people at one device get the lobby, in case one of them no longer wants a seat.
    fn skip_lobby_if_alone(&mut self) {
        self.entry.arrival =
            if self.players.couch.size() == 1 { Arrival::StartAtOnce } else { Arrival::WaitInLobby };
    }

    /// Leaves the server, and enters a new room on this device.
    fn go_offline(&mut self, config: &RoomConfig, services: &mut dyn Services) {
        match LocalRoom::open(config, self.connection.player_name(), services.now()) {
            Ok(opened) => self.enter_local_room(opened, services),
            Err(refusal) => self.notices.report(refusal.message),
        }
    }

    /// Enters the offline room that is stored on this device.
    fn resume_offline(&mut self, services: &mut dyn Services) {
        self.unfinished.check_soon();
        let Some(saved) = OfflineSave::load(services) else { return };
        match LocalRoom::resume(&saved.checkpoint(), &saved.player_name, services.now()) {
            Ok(opened) => {
                self.enter_local_room(opened, services);
                (self.players, self.ghost) =
                    (LocalPlayers::restore(services, Some(LocalRoom::code())), saved.ghost());
            }
            Err(_) => {
                OfflineSave::delete(services);
                self.notices.report("The offline match on this device is damaged, and cannot go on.");
            }
        }
    }

    fn enter_local_room(
        &mut self,
        (mut room, mut session): (LocalRoom, Session),
        services: &mut dyn Services,
    ) {
        room.exchange(&mut session);
        self.leave(services);
        self.connection.transmit(services);
        services.disconnect();
        self.notices.clear();
        self.bests = Bests::load(services).map_err(|why| self.notices.report(why)).unwrap_or_default();
        (self.connection.session, self.offline_rooms) = (session, self.offline_rooms + 1);
        self.connection.offline = Some(OfflineRoom::new(room));
    }

    fn leave(&mut self, services: &mut dyn Services) {
        // A server that cannot be told keeps the seat, and then the title should offer it again.
        if let Some(offline) = &self.connection.offline {
            offline.delete_save(services);
        } else if self.connection.session.is_member() && self.connection.session.link() == Link::Online {
            self.unfinished.forget_online(services);
        }
        self.entry.cancel();
        self.game_of_room = None;
        (self.ghost, self.players.sharers) = (None, 1);
        self.connection.session.leave();
        if self.connection.offline.is_some() {
            self.reconnect(services);
        }
    }
}
