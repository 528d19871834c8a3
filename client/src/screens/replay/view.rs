//! Shows a verified replay, with its playback bar and its final standings.

use macroquad::prelude::Rect;
use seedcade_shared::{protocol::Player, replay::Replay};

use super::playback_bar::{self, PlaybackBar};
use crate::{
    api::{
        self, Http, Remote,
        boards::{Board, BoardPage, BoardQuery, DAILY},
        matches::MatchRecord,
        rooms::LevelRequest,
    },
    client::{Command, ServerConnection},
    games,
    gfx::palette,
    roster::Roster,
    screens::standings::StandingsTable,
    stage::{ClientGame, Ghost, MatchSource, OverlayAreas, ReplayPlayer, Stage},
    ui::{Button, GAP, Layout, TARGET, Ui},
    verifier::ReplayVerifier,
};

pub(super) struct ReplayView {
    game: &'static dyn ClientGame,
    replay: Replay,
    /// The server's record of the match. A replay holds no names, so they come from here.
    record: Remote<MatchRecord>,
    /// Today's daily board. It is loaded for the server's date, because a device's date may be wrong.
    daily_board: Remote<Board>,
    /// The players of an offline match. No server knows them.
    players: Option<Vec<Player>>,
    player: ReplayPlayer,
    stage: Box<dyn Stage>,
    playback_bar: PlaybackBar,
    /// Seconds since the replay reached its end.
    ended_for: f32,
    /// A description of what the stage last drew. The playhead may have moved since.
    status: String,
}

impl ReplayView {
    pub(super) fn new(
        ReplayVerifier { replay, playback }: ReplayVerifier,
        players: Option<Vec<Player>>,
    ) -> Result<Self, String> {
        let game =
            games::find(&replay.setup().game).ok_or("This client cannot show that game. Update Seedcade.")?;
        Ok(Self {
            game,
            replay,
            record: Remote::default(),
            daily_board: Remote::default(),
            players,
            player: ReplayPlayer::new(playback),
            stage: game.stage(),
            playback_bar: PlaybackBar::default(),
            ended_for: 0.0,
            status: "Loading.".into(),
        })
    }

    /// Draws the replay, and returns whether the player closed it.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &ServerConnection,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> bool {
        if self.players.is_none() {
            self.record.ask(http, api::matches::find(self.replay.id()));
        }
        let daily =
            self.known_match().and_then(|record| record.daily.clone()).filter(|_| self.game.has_ghosts());
        if daily.is_some() {
            self.daily_board.ask(http, BoardQuery::new(self.game.id(), DAILY).page(&BoardPage::Top, 1));
        }
        if !self.playback_bar.is_scrubbing() && !self.stage.is_busy() {
            let run = if self.game.revision(self.replay.setup().revision).has_secrets() {
                ReplayPlayer::run_turns
            } else {
                ReplayPlayer::run
            };
            run(&mut self.player, ui.dt);
        }
        if self.player.take_jump() {
            self.stage = self.game.stage();
        }

        let area = Rect { h: ui.safe.h - PlaybackBar::height(ui), ..ui.safe };
        let bar = Rect { y: area.bottom(), h: PlaybackBar::height(ui), ..ui.safe };
        let roster = self.roster();
        let mark = ui.canvas.mark();
        let overlay = self.stage.draw(ui, area, MatchSource::Replay(&mut self.player), &roster);
        ui.audio.music.take_if(|_| self.player.is_paused() || self.has_ended());
        self.ended_for = if self.has_ended() { self.ended_for + ui.dt } else { 0.0 };
        if self.has_ended() {
            ui.canvas.fade_since(mark, (1.0 - self.ended_for * 3.0).max(0.0));
            let room = if ui.is_tall() { area.inset(14.0, TARGET + 14.0) } else { area.inset(0.0, 10.0) };
            self.table().draw(ui, room.middle(440.0, f32::MAX), self.ended_for);
        }

        self.status = self.describe();

        let link = self.known_match().map(|_| connection.public_address().replay(self.replay.id()));
        self.playback_bar.frame(ui, bar, &mut self.player, link.as_deref());
        let Some(OverlayAreas { button, .. }) = overlay else { return false };
        let race = Rect { x: button.right() - 124.0, y: button.bottom() + GAP, w: 124.0, h: TARGET };
        let is_asking = self.record.is_waiting() || self.daily_board.is_waiting();
        let offer = Button::new("Race ghost").color(palette::GOLD).enabled(!is_asking);
        if self.game.has_ghosts() && ui.button(race, offer) {
            commands.extend(self.race(daily.as_deref()));
        }
        ui.button(button, Button::cross("Close replay"))
    }

    /// The command that races the winner's ghost. `daily` is the day whose level the replay was played on.
    fn race(&self, daily: Option<&str>) -> Option<Command> {
        let winner = self.replay.standings().first()?;
        let ghost = Box::new(Ghost {
            replay: self.replay.clone(),
            seat: winner.seat,
            name: self.table().name(winner),
        });
        let is_today = self.daily_board.value().is_some_and(|today| today.date.as_deref() == daily);
        // A new room on the server plays the newest revision, in which an older ghost would run another course.
        let is_newest = self.replay.setup().revision == self.game.newest().revision;
        Some(Command::Race {
            game: self.game,
            ghost,
            level: if is_today && is_newest { LevelRequest::Daily } else { LevelRequest::Ordinary },
        })
    }

    pub(super) fn has_ended(&self) -> bool {
        self.player.has_ended() && !self.stage.is_busy()
    }

    pub(super) fn status(&self) -> &str {
        &self.status
    }

    /// Describes the replay. The time is given only during a pause, or a screen reader would never stop
    /// talking.
    fn describe(&self) -> String {
        let (player, stage) = (&self.player, self.stage.status());
        let state = if self.has_ended() {
            format!("Ended. {}", self.table().places())
        } else if player.is_paused() {
            let (now, length) =
                (playback_bar::exact_time(player.tick()), playback_bar::exact_time(player.length()));
            format!("Paused at {now} of {length}. {stage}")
        } else {
            format!("Playing at {}×. {stage}", player.speed())
        };
        format!("Players: {}. {state}", self.roster().list())
    }

    /// The server's record, if it agrees with the replay. A file can claim any id, and must not put real
    /// names on a made-up result.
    fn known_match(&self) -> Option<&MatchRecord> {
        self.record.value().filter(|record| record.standings == self.replay.standings())
    }

    fn table(&self) -> StandingsTable<'_> {
        let record = self.known_match();
        let players = record.map(|record| record.players.as_slice()).or(self.players.as_deref());
        StandingsTable { record, ..StandingsTable::new(self.game, self.replay.standings(), players) }
    }

    fn roster(&self) -> Roster {
        Roster::of_replay(self.replay.standings(), self.table().players)
    }
}
