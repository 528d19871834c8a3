//! The results screen, which says how a match ended.

mod menu;
mod summary;

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::{
    game::GameInfo,
    protocol::{MatchResult, Player},
};

use self::{
    menu::ResultsMenu,
    summary::{is_new_offline_best, is_one_score, next_intention, score_line, whether_it_counted},
};
use super::{
    emotes::Emotes, fireworks::Fireworks, room_view::RoomView, route::Transition, standings::StandingsTable,
};
use crate::{
    api::{self, Http, Remote, boards::BoardPage, matches::MatchRecord},
    audio::ui_sounds,
    client::ServerConnection,
    gfx::{Lettering, Text, Tint, around, palette},
    stage::ClientGame,
    ui::{Layout, Ui},
};

/// Input is ignored for this long, so that someone who is still hammering a button does not dismiss the
/// results unseen.
const INPUT_DELAY_SECONDS: f32 = 1.0;
/// The delay is shorter after a run, because the player usually wants to go again at once.
const INPUT_DELAY_SECONDS_AFTER_A_RUN: f32 = 0.25;
/// While other tables of a party are playing, the results give way to one of them after this long.
const SECONDS_BEFORE_WATCHING: f32 = 8.0;

pub(super) struct ResultsScreen {
    game: &'static dyn ClientGame,
    rules: &'static GameInfo,
    age: f32,
    fireworks: Fireworks,
    record: Remote<MatchRecord>,
    emotes: Emotes,
}

impl ResultsScreen {
    pub(super) fn new(game: &'static dyn ClientGame, rules: &'static GameInfo) -> Self {
        Self {
            game,
            rules,
            age: 0.0,
            fireworks: Fireworks::default(),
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
        let Some((view, result)) = RoomView::of(&connection.session).zip(connection.session.result()) else {
            return "Results.".into();
        };
        let (standings, counted) =
            (self.standings(connection, result), whether_it_counted(connection, result));
        let (place, said) = (connection.room_name(&view.lobby), self.emotes.status(result.players.iter()));
        let award =
            |(title, winners): (_, Vec<_>)| format!(" {title}: {}.", standings.describe_award(&winners));
        let awards: String = standings.awards().into_iter().map(award).collect();
        let intention =
            |player: &Player| Some(format!(" {}: {}.", player.name, next_intention(&view, player.id)?.0));
        let intentions: String = result.players.iter().filter_map(intention).collect();
        let score = score_line(&view).map(|line| format!(" {line}.")).unwrap_or_default();
        let (places, ratings) = (standings.places(), standings.ratings());
        format!("Results. {place}. {places}{awards} {counted} {ratings}{intentions}{score}{said}")
    }

    fn is_ignoring_input(&self) -> bool {
        self.age
            < if self.rules.is_for_score() { INPUT_DELAY_SECONDS_AFTER_A_RUN } else { INPUT_DELAY_SECONDS }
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
        let (view, result) = (&RoomView::of(&connection.session)?, connection.session.result()?);
        if connection.session.is_saved() {
            self.record.ask(http, api::matches::find(result.id));
        }
        let winner = result.standings.first()?;
        let color = palette::seat(winner.seat);
        let is_contest = !is_one_score(self.rules, &result.standings);
        if is_contest {
            self.fireworks.draw(ui, color);
        }

        let standings = self.standings(connection, result);
        if is_new {
            ui.audio.play(if is_contest && standings.is_own(winner) {
                ui_sounds::VICTORY
            } else {
                ui_sounds::FINISH
            });
        }
        let score = score_line(view);
        let score_height = if score.is_some() { 38.0 } else { 0.0 };
        let (mut banner, mut table, mut menu);
        if ui.is_tall() {
            let mut page = ui.page().middle(f32::MAX, 378.0 + standings.height() + score_height);
            (banner, menu) = (page.cut_top(170.0), page.cut_bottom(160.0));
            table = page;
        } else {
            let mut page = ui.page().middle(f32::MAX, 340.0 + score_height);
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
        if let Some(score) = score {
            table = table.middle(table.w, standings.height() + score_height);
            let line = table.cut_bottom(30.0);
            ui.marked_card(line, palette::GOLD);
            ui.canvas.text(&score, line.inset(8.0, 0.0), Text::SMALL.color(palette::GOLD).centred());
        }
        standings.draw(ui, table, self.age);
        for (standing, row) in standings.cells(table) {
            if let Some(intention) = standing.player.and_then(|player| next_intention(view, player)) {
                draw_intention(ui, row, intention);
            }
            self.emotes.draw(ui, row, standing.player);
        }
        let is_best = is_new_offline_best(connection);
        let style = if is_best { Text::BODY.color(palette::GOLD) } else { Text::SMALL };
        ui.canvas.paragraph(&whether_it_counted(connection, result), menu.cut_top(36.0), style.centred());

        let is_on_board = result.unranked.is_none() && standings.rows.iter().any(|row| standings.is_own(row));
        let page = standings.own.filter(|_| is_on_board).map_or(BoardPage::Top, BoardPage::Around);
        let is_input_taken = !self.is_ignoring_input();
        if view.is_round_running() && self.age > SECONDS_BEFORE_WATCHING && !self.emotes.is_choosing {
            connection.dismiss_result();
        }
        ResultsMenu { game: self.game, rules: self.rules, view, board_page: page, is_input_taken }.frame(
            ui,
            connection,
            &mut self.emotes,
            menu,
        )
    }
}

/// Draws a small label on the top edge of a player's row.
fn draw_intention(ui: &mut Ui, row: Rect, (words, color): (&str, Color)) {
    let style = Lettering::new(7.5, color);
    let label = around(vec2(row.center().x + row.w * 0.2, row.y + 1.0), style.width(words) + 16.0, 16.0);
    ui.canvas.panel(label, 8.0, palette::NIGHT.mixed(color, 0.2));
    ui.canvas.border(label, 8.0, 1.0, color);
    ui.canvas.letter(words, label, style);
}
