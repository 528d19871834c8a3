//! The results screen, which says how a match ended.

mod summary;

use macroquad::{
    prelude::{Color, KeyCode, Rect, vec2},
    rand::gen_range,
};
use seedcade_shared::{game::GameInfo, protocol::MatchResult};

use self::summary::{board_of_match, is_new_offline_best, is_one_score, whether_it_counted};
use super::{
    emotes::Emotes,
    route::{ReplayOrigin, Route, Transition},
    standings::StandingsTable,
};
use crate::{
    api::{
        self, Http, Remote,
        boards::{BoardPage, DAILY, SCORE},
        matches::MatchRecord,
    },
    audio::ui_sounds,
    client::ServerConnection,
    fx::{Burst, Particles},
    gfx::{Lettering, Text, Viewport, palette},
    stage::ClientGame,
    ui::{Button, Layout, TARGET, Ui},
};

/// Input is ignored for this long, so that someone who is still hammering a button does not dismiss the
/// results unseen.
const INPUT_DELAY_SECONDS: f32 = 1.0;
/// The delay is shorter after a run, because the player usually wants to go again at once.
const INPUT_DELAY_SECONDS_AFTER_A_RUN: f32 = 0.25;
const SECONDS_BETWEEN_FIREWORKS: f32 = 0.55;

pub(super) struct ResultsScreen {
    game: &'static dyn ClientGame,
    rules: &'static GameInfo,
    age: f32,
    fireworks: Particles,
    next_firework: f32,
    record: Remote<MatchRecord>,
    emotes: Emotes,
}

impl ResultsScreen {
    pub(super) fn new(game: &'static dyn ClientGame, revision: u16) -> Self {
        Self {
            game,
            rules: game.revision(revision),
            age: 0.0,
            fireworks: Particles::default(),
            next_firework: 0.0,
            record: Remote::default(),
            emotes: Emotes::default(),
        }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        http: &mut Http,
    ) -> Option<Transition> {
        self.emotes.listen(ui, &mut connection.session);
        let is_choosing = self.emotes.is_choosing;
        let transition = ui.disabled_if(is_choosing, |ui| self.page(ui, connection, http));
        if is_choosing {
            self.emotes.choose(ui, &mut connection.session);
        }
        transition
    }

    pub(super) fn status(&self, connection: &ServerConnection) -> String {
        let Some((lobby, result)) = connection.session.lobby().zip(connection.session.result()) else {
            return "Results.".into();
        };
        let (standings, counted) =
            (self.standings(connection, result), whether_it_counted(connection, result));
        let (place, said) = (connection.room_name(lobby), self.emotes.status(result.players.iter()));
        let award =
            |(title, winners): (_, Vec<_>)| format!(" {title}: {}.", standings.describe_award(&winners));
        let awards: String = standings.awards().into_iter().map(award).collect();
        format!("Results. {place}. {}{awards} {counted} {}{said}", standings.places(), standings.ratings())
    }

    fn is_ignoring_input(&self) -> bool {
        self.age
            < if self.rules.is_for_score() { INPUT_DELAY_SECONDS_AFTER_A_RUN } else { INPUT_DELAY_SECONDS }
    }

    fn celebrate(&mut self, ui: &mut Ui, color: Color) {
        if self.age >= self.next_firework {
            self.next_firework = self.age + SECONDS_BETWEEN_FIREWORKS;
            let at = vec2(gen_range(0.1, 0.9), gen_range(0.1, 0.7)) * ui.screen.size();
            let sparks = Burst::round(90, 260.0, 1.8).width(1.8);
            self.fireworks.burst(at, sparks, [color, palette::hue(self.age * 0.3)]);
        }
        self.fireworks.update(ui.dt, ui.quality);
        self.fireworks.draw(&mut ui.canvas, Viewport::whole(ui.screen));
    }

    fn standings<'a>(&'a self, connection: &ServerConnection, result: &'a MatchResult) -> StandingsTable<'a> {
        StandingsTable {
            game: self.game,
            rows: &result.standings,
            players: Some(&result.players),
            record: self.record.value(),
            own: connection.session.player().map(|player| player.id),
        }
    }

    /// Draws the buttons. `page` is the page on which the leaderboard opens.
    fn menu(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        mut menu: Rect,
        page: BoardPage,
    ) -> Option<Transition> {
        let mut transition = None;
        let id = connection.session.result()?.id;
        let mut row = menu.cut_top(60.0);
        if connection.session.lobby()?.seat.is_some() {
            let rematch;
            [rematch, row] = row.columns();
            let is_run = self.rules.is_for_score();
            let button = Button::primary(if is_run { "Play again" } else { "Rematch" }).color(palette::GREEN);
            if ui.button(rematch, button)
                || is_run && !self.is_ignoring_input() && ui.input.was_pressed(KeyCode::Space)
            {
                connection.session.set_ready(true);
                transition = Some(Transition::Back);
            }
        }
        if ui.button(row, Button::new("Back to lobby").fallback()) || ui.escaped() {
            transition = Some(Transition::Back);
        }
        let mut row = menu.cut_top(TARGET + 4.0);
        if let Some(offline) = &connection.offline {
            let replay = &offline.last_match.as_ref()?.replay;
            let players = &connection.session.result()?.players;
            return if ui.button(row, "Watch replay") {
                Some(Transition::Open(Route::Replay(ReplayOrigin::Offline {
                    file: replay.to_bytes(),
                    players: players.clone(),
                })))
            } else {
                transition
            };
        }
        if connection.session.lobby()?.seat.is_some() {
            self.emotes.button(ui, row.cut_right(TARGET));
        }
        let [replay, leaderboard] = row.columns();
        if ui.button(replay, Button::new("Watch replay").enabled(connection.session.is_saved())) {
            transition = Some(Transition::Open(Route::Replay(ReplayOrigin::Server(id))));
        }
        if ui.button(leaderboard, "Leaderboard") {
            let measure = if connection.session.lobby()?.daily { DAILY } else { SCORE };
            let seats = connection.session.result()?.standings.len();
            transition = Some(Transition::Open(Route::Leaderboard(
                board_of_match(self.game, self.rules, measure, seats),
                page,
            )));
        }
        transition
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        http: &mut Http,
    ) -> Option<Transition> {
        let is_new = self.age == 0.0;
        self.age += ui.dt;
        if self.is_ignoring_input() {
            ui.lock();
        }
        let result = connection.session.result()?;
        if connection.session.is_saved() {
            self.record.ask(http, api::matches::find(result.id));
        }
        let winner = result.standings.first()?;
        let color = palette::seat(winner.seat);
        let is_contest = !is_one_score(self.rules, &result.standings);
        if is_contest {
            self.celebrate(ui, color);
        }

        let standings = self.standings(connection, result);
        if is_new {
            ui.audio.play(if is_contest && standings.is_own(winner) {
                ui_sounds::VICTORY
            } else {
                ui_sounds::FINISH
            });
        }
        let (mut banner, table, mut menu);
        if ui.is_tall() {
            let mut page = ui.page().middle(f32::MAX, 378.0 + standings.height());
            (banner, menu) = (page.cut_top(170.0), page.cut_bottom(160.0));
            table = page;
        } else {
            let mut page = ui.page().middle(f32::MAX, 340.0);
            banner = page.cut_left(page.w * 0.44).inset(6.0, 0.0);
            menu = banner.cut_bottom(160.0);
            table = page.inset(6.0, 0.0);
        }

        let (headline, detail) = summary::headline(self.rules, &standings);
        ui.canvas.text(&detail, banner.cut_bottom(20.0), Text::BODY.centred());
        ui.canvas.letter(
            &headline,
            banner.cut_bottom(44.0).inset(22.0, 0.0),
            Lettering::new(34.0, color).glowing(),
        );
        if self.game.awards().is_empty() {
            self.game.draw_seat_icon(
                &mut ui.canvas,
                winner.seat,
                banner.center(),
                (banner.h * 0.36).min(30.0),
            );
        } else {
            standings.draw_awards(ui, banner);
        }
        standings.draw(ui, table, self.age);
        for (standing, row) in standings.cells(table) {
            self.emotes.draw(ui, row, standing.player);
        }
        let is_best = is_new_offline_best(connection);
        let style = if is_best { Text::BODY.color(palette::GOLD) } else { Text::SMALL };
        ui.canvas.paragraph(&whether_it_counted(connection, result), menu.cut_top(36.0), style.centred());

        let is_on_board = result.unranked.is_none() && standings.rows.iter().any(|row| standings.is_own(row));
        let page = standings.own.filter(|_| is_on_board).map_or(BoardPage::Top, BoardPage::Around);
        self.menu(ui, connection, menu, page)
    }
}
