//! The list of screens, and the parts of the [`Client`] that each one gets.

use seedcade_shared::{Millis, RoomCode, game::Controls};

use super::{
    background::Scenery,
    big_screen::BigScreen,
    bot_match::BotMatchScreen,
    controls::ControlsScreen,
    credits::CreditsScreen,
    delete_player::DeletePlayerScreen,
    entering::EnteringScreen,
    game_picker::GamePickerScreen,
    help::HelpScreen,
    highlight::HighlightScreen,
    invite::InviteScreen,
    join::JoinScreen,
    leaderboard::LeaderboardScreen,
    lobby::LobbyScreen,
    match_options::MatchOptionsScreen,
    party::PartyScreen,
    party_format::PartyFormatScreen,
    play::MatchScreen,
    profile::ProfileScreen,
    recover::RecoverScreen,
    recovery_code::RecoveryCodeScreen,
    rename::RenameScreen,
    replay::ReplayScreen,
    results::ResultsScreen,
    room_full,
    route::{Route, Transition},
    seat_name::SeatNameScreen,
    seed::SeedScreen,
    settings::SettingsScreen,
    shut_out,
    title::Title,
    warm_up::WarmUpScreen,
};
use crate::{
    client::{Client, Command},
    games,
    ui::Ui,
};

/// How strongly the backdrop's rocks and fireworks show behind a menu.
const MENU_BACKDROP: f32 = 0.45;

/// An open screen. Only the top one of the stack runs.
#[expect(clippy::large_enum_variant, reason = "only a few screens are open at once")]
pub(super) enum Screen {
    Title,
    GamePicker(GamePickerScreen),
    Help(HelpScreen),
    Join(JoinScreen),
    Invite(InviteScreen),
    Settings(SettingsScreen),
    Controls(ControlsScreen),
    Credits(CreditsScreen),
    Leaderboard(LeaderboardScreen),
    Profile(ProfileScreen),
    Rename(RenameScreen),
    SeatName(SeatNameScreen),
    RecoveryCode(RecoveryCodeScreen),
    Recover(RecoverScreen),
    DeletePlayer(DeletePlayerScreen),
    Replay(ReplayScreen),
    RoomFull(RoomCode),
    SwitchGame(GamePickerScreen),
    Party(PartyScreen),
    PartyFormat(PartyFormatScreen),
    MatchOptions(MatchOptionsScreen),
    Seed(SeedScreen),
    BotMatch(BotMatchScreen),
    WarmUp(WarmUpScreen),
    Entering(EnteringScreen),
    Lobby(LobbyScreen),
    Match(MatchScreen),
    Results(ResultsScreen),
    Highlight(HighlightScreen),
    Big(BigScreen),
}

impl Screen {
    /// Makes the screen that `route` names, unless it would have nothing to show.
    pub(super) fn open(route: Route, ui: &Ui, client: &mut Client) -> Option<Self> {
        let Client { game, connection, players, .. } = client;
        let (game, lobby, played) = (*game, connection.session.lobby(), connection.session.result_game());
        let rules = lobby.map_or(game.newest(), |lobby| game.revision(lobby.revision));
        let needs_room =
            matches!(route, Route::SwitchGame | Route::Party | Route::PartyFormat | Route::MatchOptions);
        Some(match route {
            _ if needs_room && lobby.is_none() => return None,
            Route::GamePicker => Self::GamePicker(GamePickerScreen::new(game)),
            Route::Help => Self::Help(HelpScreen::new(game, rules)),
            Route::Join => Self::Join(JoinScreen::default()),
            Route::Invite => Self::Invite(InviteScreen::default()),
            Route::Settings => Self::Settings(SettingsScreen::default()),
            Route::Controls => Self::Controls(ControlsScreen::new(game, rules, ui.input.device)),
            Route::Credits => Self::Credits(CreditsScreen::default()),
            Route::Leaderboard(query, page) => Self::Leaderboard(LeaderboardScreen::new(query, page)),
            Route::Profile => Self::Profile(ProfileScreen::default()),
            Route::Player(player) => Self::Profile(ProfileScreen::visiting(player)),
            Route::Rename => Self::Rename(RenameScreen::default()),
            Route::SeatName(nth) => Self::SeatName(SeatNameScreen::new(nth, &connection.seat_names)),
            Route::RecoveryCode => Self::RecoveryCode(RecoveryCodeScreen::default()),
            Route::Recover { left_behind } => Self::Recover(RecoverScreen::new(left_behind)),
            Route::DeletePlayer(player) => Self::DeletePlayer(DeletePlayerScreen::new(player)),
            Route::Replay(origin) => Self::Replay(ReplayScreen::new(origin)),
            Route::RoomFull(room) => Self::RoomFull(room),
            Route::SwitchGame => Self::SwitchGame(GamePickerScreen::new(game)),
            Route::Party => Self::Party(PartyScreen::default()),
            Route::PartyFormat => Self::PartyFormat(PartyFormatScreen::default()),
            Route::MatchOptions => Self::MatchOptions(MatchOptionsScreen::new(game)),
            Route::Seed => Self::Seed(SeedScreen::new(lobby?)),
            Route::BotMatch => Self::BotMatch(BotMatchScreen::new(game, lobby?)?),
            Route::WarmUp => Self::WarmUp(WarmUpScreen::new(game, connection, &players.couch, ui.now)?),
            Route::Entering => Self::Entering(EnteringScreen::default()),
            Route::Lobby => Self::Lobby(LobbyScreen::new(game, &mut players.couch, ui.input.device)),
            Route::Match => Self::Match(MatchScreen::new(game, lobby?.revision)),
            Route::Results => Self::Results(ResultsScreen::new(games::find(played?.id)?, played?)),
            Route::Highlight => {
                Self::Highlight(HighlightScreen::new(games::find(played?.id)?, &connection.session)?)
            }
            Route::BigScreen => Self::Big(BigScreen::default()),
        })
    }

    /// Draws the screen and acts on what the player did. `clock` is for work that must fit in one frame.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        client: &mut Client,
        clock: &dyn Fn() -> Millis,
    ) -> Option<Transition> {
        let title = title(client);
        let Client {
            account,
            bests,
            connection,
            http,
            notices,
            players,
            settings_store,
            game,
            ghost,
            commands,
            ..
        } = client;
        match self {
            Self::Title if account.is_shut_out() => {
                commands.push(Command::SignIn);
                shut_out::frame(ui, account, connection.session.player(), commands)
            }
            Self::Title => title.frame(ui, game, commands),
            Self::GamePicker(screen) => screen.frame(ui, connection.session.player(), bests, http, game),
            Self::Help(screen) => screen.frame(ui),
            Self::Join(screen) => screen.frame(ui, http, commands),
            Self::Invite(screen) => screen.frame(ui, account, commands),
            Self::Settings(screen) => screen.frame(ui, settings_store),
            Self::Controls(screen) => screen.frame(ui, settings_store),
            Self::Credits(screen) => screen.frame(ui),
            Self::Leaderboard(screen) => screen.frame(ui, &connection.session, http, commands),
            Self::Profile(screen) => screen.frame(ui, connection.session.player(), http, commands),
            Self::Rename(screen) => screen.frame(ui, connection.player_name(), http, commands),
            Self::SeatName(screen) => screen.frame(ui, commands),
            Self::RecoveryCode(screen) => screen.frame(ui, http, notices, commands),
            Self::Recover(screen) => screen.frame(ui, http, notices, commands),
            Self::DeletePlayer(screen) => {
                screen.frame(ui, connection.session.player(), http, notices, commands)
            }
            Self::Replay(screen) => screen.frame(ui, connection, http, commands, clock),
            Self::RoomFull(room) => room_full::frame(ui, *room, commands),
            Self::SwitchGame(screen) => screen.switch(ui, connection, bests, http),
            Self::Party(screen) => screen.frame(ui, connection, notices),
            Self::PartyFormat(screen) => screen.frame(ui, connection),
            Self::MatchOptions(screen) => screen.frame(ui, connection),
            Self::Seed(screen) => screen.frame(ui, &mut connection.session),
            Self::BotMatch(screen) => screen.frame(ui),
            Self::WarmUp(screen) => screen.frame(ui, connection, &mut players.couch),
            Self::Entering(screen) => screen.frame(ui, account, connection, commands),
            Self::Lobby(screen) => screen.frame(ui, connection, players, bests, notices, commands),
            Self::Match(screen) => screen.frame(ui, connection, bests, http, ghost.as_ref(), commands),
            Self::Results(screen) => screen.frame(ui, connection, http, ghost.as_ref()),
            Self::Highlight(screen) => screen.frame(ui),
            Self::Big(screen) => screen.frame(ui, connection, commands),
        }
    }

    /// Describes the screen for a screen reader, in words that start with the screen's name.
    pub(super) fn status(&self, ui: &Ui, client: &Client) -> String {
        let Client { account, bests, connection, settings_store, game, .. } = client;
        match self {
            Self::Title if account.is_shut_out() => shut_out::status(account),
            Self::Title => title(client).status(*game),
            Self::GamePicker(screen) | Self::SwitchGame(screen) => screen.status(),
            Self::Help(screen) => screen.status(),
            Self::Join(screen) => screen.status(),
            Self::Invite(screen) => screen.status(account),
            Self::Settings(screen) => screen.status(settings_store),
            Self::Controls(screen) => screen.status(),
            Self::Credits(screen) => screen.status(),
            Self::Leaderboard(screen) => screen.status(&connection.session),
            Self::Profile(screen) => screen.status(account, connection),
            Self::Rename(screen) => screen.status(connection.player_name()),
            Self::SeatName(screen) => screen.status(),
            Self::Seed(screen) => screen.status(),
            Self::RecoveryCode(screen) => screen.status(),
            Self::Recover(screen) => screen.status(),
            Self::DeletePlayer(screen) => screen.status(),
            Self::Replay(screen) => screen.status(),
            Self::RoomFull(room) => room_full::status(*room),
            Self::Party(screen) => screen.status(connection),
            Self::PartyFormat(screen) => screen.status(connection),
            Self::MatchOptions(screen) => screen.status(connection.session.lobby()),
            Self::BotMatch(screen) => screen.status(),
            Self::WarmUp(screen) => screen.status(connection.session.lobby()),
            Self::Entering(screen) => screen.status(account, connection),
            Self::Lobby(screen) => screen.status(connection, bests, ui.now),
            Self::Match(screen) => screen.status(connection, ui.now),
            Self::Results(screen) => screen.status(connection, client.ghost.as_ref()),
            Self::Highlight(screen) => screen.status(),
            Self::Big(screen) => screen.status(connection, ui.now),
        }
    }

    /// The game's buttons that are held in each of this device's seats.
    pub(super) fn controls(&mut self, ui: &Ui, client: &mut Client) -> Vec<Controls> {
        match self {
            Self::Match(screen) => screen.controls(ui, &client.connection.session, &mut client.players),
            _ => Vec::new(),
        }
    }

    /// How strongly the backdrop shows behind the screen. It is 0 where a match fills the window.
    pub(super) fn backdrop(&self) -> f32 {
        match self {
            Self::Match(_) | Self::WarmUp(_) | Self::BotMatch(_) | Self::Highlight(_) => 0.0,
            Self::Replay(screen) if screen.is_showing_match() => 0.0,
            Self::Big(screen) if screen.is_showing_match() => 0.0,
            _ => MENU_BACKDROP,
        }
    }

    /// What is behind the screen.
    pub(super) fn scenery(&self, client: &Client) -> Scenery {
        let played = client.connection.session.result_game().and_then(|rules| games::find(rules.id));
        match self {
            Self::Title => Scenery::Demo(client.game),
            Self::Results(_) => Scenery::Game(played.unwrap_or(client.game)),
            Self::Help(_) => Scenery::Game(client.game),
            _ if client.connection.session.lobby().is_some() => Scenery::Game(client.game),
            _ => Scenery::Plain,
        }
    }

    /// Whether the screen may come to rest. People watch the others without touching them.
    pub(super) fn may_rest(&self) -> bool {
        self.backdrop() > 0.0
            && !matches!(self, Self::Help(_) | Self::Big(_) | Self::Replay(_) | Self::Entering(_))
    }

    /// Whether the screen has more of its match to show, which the results should wait for.
    pub(super) fn is_busy(&self) -> bool {
        matches!(self, Self::Match(screen) if screen.is_busy())
    }

    /// Whether the screen is of no use while the room cannot be reached.
    pub(super) fn needs_room(&self) -> bool {
        matches!(
            self,
            Self::Lobby(_)
                | Self::MatchOptions(_)
                | Self::Seed(_)
                | Self::Match(_)
                | Self::SwitchGame(_)
                | Self::Party(_)
                | Self::PartyFormat(_)
                | Self::Big(_)
        )
    }
}

fn title(client: &Client) -> Title {
    Title {
        player: client.connection.session.player().map(|player| player.name.clone()),
        offline_reason: client.account.offline_reason(&client.connection),
        is_server_down: client.is_server_down,
        unfinished: client.unfinished_match(),
        needs_recovery_code: client.notes.needs_recovery_code(&client.connection),
    }
}
