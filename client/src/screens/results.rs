//! How a match ended.

use macroquad::{
    prelude::{Color, KeyCode, Rect, vec2},
    rand::gen_range,
};
use seedcade_shared::{game::Standing, protocol::MatchResult};

use super::{Screen, Step, emotes::Emotes, leaderboard::Leaderboard, standings::Standings, viewer::Viewer};
use crate::{
    api::{
        self, Remote,
        boards::{DAILY, Page, SCORE},
        matches::Match,
    },
    audio::chimes,
    client::Client,
    fx::{Burst, Particles},
    games::Game,
    gfx::{Lettering, Text, Viewport, palette},
    ui::{Button, Layout, TARGET, Ui},
};

/// Whoever is still hammering at the match must not dismiss its result unseen.
const DEAF_SECONDS: f32 = 1.0;
/// After a run, the wish is to go again.
const DEAF_SECONDS_AFTER_A_RUN: f32 = 0.25;
const SECONDS_BETWEEN_FIREWORKS: f32 = 0.55;

pub(super) struct Results {
    game: &'static dyn Game,
    age: f32,
    fireworks: Particles,
    next_firework: f32,
    record: Remote<Match>,
    emotes: Emotes,
}

impl Results {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self {
            game,
            age: 0.0,
            fireworks: Particles::default(),
            next_firework: 0.0,
            record: Remote::default(),
            emotes: Emotes::default(),
        }
    }

    fn is_deaf(&self) -> bool {
        self.age < if self.game.info().is_for_score() { DEAF_SECONDS_AFTER_A_RUN } else { DEAF_SECONDS }
    }

    fn celebrate(&mut self, ui: &mut Ui, color: Color) {
        if self.age >= self.next_firework {
            self.next_firework = self.age + SECONDS_BETWEEN_FIREWORKS;
            let at = vec2(gen_range(0.1, 0.9), gen_range(0.1, 0.7)) * ui.screen.size();
            let sparks = Burst::round(90, 260.0, 1.8).width(1.8);
            self.fireworks.burst(at, sparks, [color, palette::hue(self.age * 0.3)]);
        }
        self.fireworks.update(ui.dt, ui.detail);
        self.fireworks.draw(&mut ui.canvas, Viewport::whole(ui.screen));
    }

    fn standings<'a>(&'a self, client: &Client, result: &'a MatchResult) -> Standings<'a> {
        Standings {
            game: self.game,
            rows: &result.standings,
            players: Some(&result.players),
            record: self.record.value(),
            own: client.session.player().map(|player| player.id),
        }
    }

    /// `page` is where the leaderboard opens.
    fn menu(&mut self, ui: &mut Ui, client: &mut Client, mut menu: Rect, page: Page) -> Option<Step> {
        let mut step = None;
        let id = client.session.result()?.id;
        let mut row = menu.cut_top(60.0);
        if client.session.lobby()?.seat.is_some() {
            let rematch;
            [rematch, row] = row.columns();
            let is_run = self.game.info().is_for_score();
            let button = Button::primary(if is_run { "Play again" } else { "Rematch" }).color(palette::GREEN);
            if ui.button(rematch, button) || is_run && !self.is_deaf() && ui.input.was_pressed(KeyCode::Space)
            {
                client.session.set_ready(true);
                step = Some(Step::Back);
            }
        }
        if ui.button(row, Button::new("Back to lobby").fallback()) || ui.escaped() {
            step = Some(Step::Back);
        }
        let mut row = menu.cut_top(TARGET + 4.0);
        if let Some(offline) = &client.offline {
            let (replay, _) = offline.last.as_ref()?;
            let players = &client.session.result()?.players;
            return if ui.button(row, "Watch replay") {
                Step::watch(Viewer::of_offline(replay, players))
            } else {
                step
            };
        }
        if client.session.lobby()?.seat.is_some() {
            self.emotes.button(ui, row.cut_right(TARGET));
        }
        let [replay, leaderboard] = row.columns();
        if ui.button(replay, Button::new("Watch replay").enabled(client.session.is_saved())) {
            step = Step::watch(Viewer::of_match(id));
        }
        if ui.button(leaderboard, "Leaderboard") {
            let measure = if client.session.lobby()?.daily { DAILY } else { SCORE };
            let seats = client.session.result()?.standings.len();
            step = Step::open(Leaderboard::new(self.game, measure, page).for_seats(self.game, seats));
        }
        step
    }

    fn page(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let is_new = self.age == 0.0;
        self.age += ui.dt;
        if self.is_deaf() {
            ui.lock();
        }
        let result = client.session.result()?;
        if client.session.is_saved() {
            self.record.ask(&mut client.platform, api::matches::find(result.id));
        }
        let winner = result.standings.first()?;
        let color = palette::seat(winner.seat);
        let is_contest = !is_one_score(self.game, &result.standings);
        if is_contest {
            self.celebrate(ui, color);
        }

        let standings = self.standings(client, result);
        if is_new {
            ui.audio.play(if is_contest && standings.is_own(winner) {
                chimes::VICTORY
            } else {
                chimes::FINISH
            });
        }
        let (mut verdict, table, mut menu);
        if ui.is_tall() {
            let mut page = ui.page().middle(f32::MAX, 378.0 + standings.height());
            (verdict, menu) = (page.cut_top(170.0), page.cut_bottom(160.0));
            table = page;
        } else {
            let mut page = ui.page().middle(f32::MAX, 340.0);
            verdict = page.cut_left(page.w * 0.44).inset(6.0, 0.0);
            menu = verdict.cut_bottom(160.0);
            table = page.inset(6.0, 0.0);
        }

        let (headline, detail) = headline(&standings);
        ui.canvas.text(&detail, verdict.cut_bottom(20.0), Text::BODY.centred());
        ui.canvas.letter(
            &headline,
            verdict.cut_bottom(44.0).inset(22.0, 0.0),
            Lettering::new(34.0, color).glowing(),
        );
        if self.game.awards().is_empty() {
            self.game.draw_emblem(
                &mut ui.canvas,
                winner.seat,
                verdict.center(),
                (verdict.h * 0.36).min(30.0),
            );
        } else {
            standings.draw_awards(ui, verdict);
        }
        standings.draw(ui, table, self.age);
        for (standing, row) in standings.cells(table) {
            self.emotes.draw(ui, row, standing.player);
        }
        let is_best = client.offline.as_ref().is_some_and(|offline| matches!(offline.last, Some((_, true))));
        let style = if is_best { Text::BODY.color(palette::GOLD) } else { Text::SMALL };
        ui.canvas.paragraph(&whether_it_counted(client, result), menu.cut_top(36.0), style.centred());

        let is_on_board = result.unranked.is_none() && standings.rows.iter().any(|row| standings.is_own(row));
        let page = standings.own.filter(|_| is_on_board).map_or(Page::Top, Page::Around);
        self.menu(ui, client, menu, page)
    }
}

impl Screen for Results {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        self.emotes.listen(ui, &mut client.session);
        let is_choosing = self.emotes.is_choosing;
        let step = ui.under(is_choosing, |ui| self.page(ui, client));
        if is_choosing {
            self.emotes.choose(ui, &mut client.session);
        }
        step
    }

    fn status(&self, client: &Client) -> String {
        let Some((lobby, result)) = client.session.lobby().zip(client.session.result()) else {
            return "Results.".into();
        };
        let (standings, counted) = (self.standings(client, result), whether_it_counted(client, result));
        let (place, said) = (client.whereabouts(lobby), self.emotes.status(result.players.iter()));
        let award =
            |(title, winners): (_, Vec<_>)| format!(" {title}: {}.", standings.describe_award(&winners));
        let awards: String = standings.awards().into_iter().map(award).collect();
        format!("Results. {place}. {}{awards} {counted} {}{said}", standings.places(), standings.ratings())
    }
}

/// Whether there was nobody to beat.
fn is_one_score(game: &dyn Game, standings: &[Standing]) -> bool {
    standings.len() <= game.info().largest_team().into()
}

fn headline(standings: &Standings) -> (String, String) {
    let winners: Vec<_> = standings.rows.iter().filter(|standing| standing.place == 1).collect();
    let is_couch = standings.rows.iter().filter(|row| standings.is_own(row)).count() > 1;
    let (headline, detail) = match winners[..] {
        [first, ..] if is_one_score(standings.game, standings.rows) => {
            let whose = if standings.rows.len() > 1 { "The team’s" } else { "Final" };
            return (first.score.to_string(), format!("{whose} score"));
        }
        [winner] if standings.is_own(winner) && is_couch => {
            ("Victory", format!("{} wins.", standings.name(winner)))
        }
        [winner] if standings.is_own(winner) => ("Victory", "You win the match.".into()),
        [winner] => ("Match over", format!("{} wins.", standings.name(winner))),
        _ => ("A tie", "First place is shared.".into()),
    };
    (headline.into(), detail)
}

fn whether_it_counted(client: &Client, result: &MatchResult) -> String {
    let deal = match client.session.was_dealt_fairly().filter(|_| client.offline.is_none()) {
        Some(true) => " The deal checks out.",
        Some(false) => " The seed is not the one that was announced!",
        None => "",
    };
    let counted: String = match &result.unranked {
        _ if let Some(offline) = &client.offline => match offline.last {
            Some((_, true)) => "A new best on this device!".into(),
            _ => "Played offline, so it is not on the leaderboard.".into(),
        },
        Some(why) => format!("Not on the leaderboard. {why}"),
        None if client.session.is_saved() => "Saved. It counts for the leaderboard.".into(),
        None => "Saving…".into(),
    };
    counted + deal
}
