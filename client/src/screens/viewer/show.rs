//! A replay on the stage.

use macroquad::prelude::Rect;
use seedcade_shared::{protocol::Player, replay::Replay};

use super::transport::{self, Transport};
use crate::{
    api::{
        self, Remote,
        boards::{Board, DAILY, Page, Selection},
        matches::Match,
    },
    client::Client,
    games::{self, Feed, Game, Ghost, Spare, Stage},
    gfx::palette,
    replay::{Check, Reel},
    roster::Roster,
    screens::standings::Standings,
    ui::{Button, GAP, Layout, TARGET, Ui},
};

pub(super) struct Show {
    game: &'static dyn Game,
    replay: Replay,
    /// A replay holds no names, so they are looked up.
    record: Remote<Match>,
    /// Has the server's date, for a device's may be wrong.
    daily_board: Remote<Board>,
    /// Those of a match that no server knows.
    players: Option<Vec<Player>>,
    reel: Reel,
    stage: Box<dyn Stage>,
    transport: Transport,
    /// Seconds since the replay reached its end.
    ended_for: f32,
    /// What the stage last showed, in words. The reel may have been moved since.
    status: String,
}

impl Show {
    pub(super) fn new(
        Check { replay, playback }: Check,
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
            reel: Reel::new(playback),
            stage: game.stage(),
            transport: Transport::default(),
            ended_for: 0.0,
            status: "Loading.".into(),
        })
    }

    /// Says whether the player closed the replay.
    pub(super) fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> bool {
        if self.players.is_none() {
            self.record.ask(&mut client.platform, api::matches::find(self.replay.id()));
        }
        let daily =
            self.known_match().and_then(|record| record.daily.clone()).filter(|_| self.game.has_ghosts());
        if daily.is_some() {
            self.daily_board
                .ask(&mut client.platform, Selection::new(self.game.id(), DAILY).page(&Page::Top, 1));
        }
        if !self.transport.is_scrubbing() && !self.stage.is_busy() {
            let run = if self.game.info().has_secrets() { Reel::run_turns } else { Reel::run };
            run(&mut self.reel, ui.dt);
        }
        if self.reel.take_jump() {
            self.stage = self.game.stage();
        }

        let area = Rect { h: ui.safe.h - Transport::height(ui), ..ui.safe };
        let bar = Rect { y: area.bottom(), h: Transport::height(ui), ..ui.safe };
        let roster = self.roster();
        let mark = ui.canvas.mark();
        let spare = self.stage.draw(ui, area, Feed::Replay(&mut self.reel), &roster);
        ui.audio.music.take_if(|_| self.reel.is_paused() || self.has_ended());
        self.ended_for = if self.has_ended() { self.ended_for + ui.dt } else { 0.0 };
        if self.has_ended() {
            ui.canvas.fade_since(mark, (1.0 - self.ended_for * 3.0).max(0.0));
            let room = if ui.is_tall() { area.inset(14.0, TARGET + 14.0) } else { area.inset(0.0, 10.0) };
            self.table().draw(ui, room.middle(440.0, f32::MAX), self.ended_for);
        }

        self.status = self.describe();

        let link = self.known_match().map(|_| client.public_address().replay(self.replay.id()));
        self.transport.frame(ui, &client.platform, bar, &mut self.reel, link.as_deref());
        let Some(Spare { button, .. }) = spare else { return false };
        let race = Rect { x: button.right() - 124.0, y: button.bottom() + GAP, w: 124.0, h: TARGET };
        let is_asking = self.record.is_waiting() || self.daily_board.is_waiting();
        let offer = Button::new("Race ghost").color(palette::GOLD).enabled(!is_asking);
        if self.game.has_ghosts() && ui.button(race, offer) {
            self.race(client, self.daily_board.value().is_some_and(|today| today.date == daily));
        }
        ui.button(button, Button::cross("Close replay"))
    }

    /// Against the winner.
    fn race(&self, client: &mut Client, is_todays_level: bool) {
        let Some(winner) = self.replay.standings().first() else { return };
        let ghost = Ghost { replay: self.replay.clone(), seat: winner.seat, name: self.table().name(winner) };
        client.race(self.game, ghost, is_todays_level);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.reel.has_ended() && !self.stage.is_busy()
    }

    pub(super) fn status(&self) -> &str {
        &self.status
    }

    /// The time is told only when it stands still, or a screen reader would never stop.
    fn describe(&self) -> String {
        let (reel, stage) = (&self.reel, self.stage.status());
        let state = if self.has_ended() {
            format!("Ended. {}", self.table().places())
        } else if reel.is_paused() {
            let (now, length) = (transport::exact_time(reel.tick()), transport::exact_time(reel.length()));
            format!("Paused at {now} of {length}. {stage}")
        } else {
            format!("Playing at {}×. {stage}", reel.speed())
        };
        format!("Players: {}. {state}", self.roster().list())
    }

    /// A file can claim any id, but lends nobody's name to a result that the server does not have.
    fn known_match(&self) -> Option<&Match> {
        self.record.value().filter(|record| record.standings == self.replay.standings())
    }

    fn table(&self) -> Standings<'_> {
        let record = self.known_match();
        let players = record.map(|record| record.players.as_slice()).or(self.players.as_deref());
        Standings { game: self.game, rows: self.replay.standings(), players, record, own: None }
    }

    fn roster(&self) -> Roster {
        Roster::of_replay(self.replay.standings(), self.table().players)
    }
}
