//! How a match ended.

use macroquad::{
    prelude::{Color, Rect, vec2},
    rand::gen_range,
};
use seedcade_shared::{PlayerId, game::Standing, protocol::MatchResult};

use super::{Screen, Step, leaderboard::Leaderboard};
use crate::{
    api::Page,
    client::Client,
    fx::{Burst, Particles, ease_out},
    games::Game,
    gfx::{Align, Lettering, Text, Viewport, palette},
    roster,
    ui::{Button, GAP, Layout, TARGET, Ui},
};

/// Whoever is still hammering at the match must not dismiss its result unseen.
const DEAF_SECONDS: f32 = 1.0;
const SECONDS_BETWEEN_FIREWORKS: f32 = 0.55;
const ROW_HEIGHT: f32 = 56.0;

pub(super) struct Results {
    game: &'static dyn Game,
    age: f32,
    fireworks: Particles,
    next_firework: f32,
}

impl Results {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { game, age: 0.0, fireworks: Particles::default(), next_firework: 0.0 }
    }

    fn celebrate(&mut self, ui: &mut Ui, color: Color) {
        if self.age >= self.next_firework {
            self.next_firework = self.age + SECONDS_BETWEEN_FIREWORKS;
            let at = vec2(gen_range(0.1, 0.9), gen_range(0.1, 0.7)) * ui.screen.size();
            let sparks = Burst::round(90, 260.0, 1.8).width(1.8);
            self.fireworks.burst(at, sparks, [color, palette::hue(self.age * 0.3)]);
        }
        self.fireworks.update(ui.dt);
        self.fireworks.draw(&mut ui.canvas, Viewport::whole(ui.screen));
    }

    fn draw_standings(&self, ui: &mut Ui, rect: Rect, result: &MatchResult, own: Option<PlayerId>) {
        let rows = result.standings.len();
        let rect = rect.middle(rect.w, (ROW_HEIGHT + GAP) * rows as f32 - GAP);
        for (index, standing) in result.standings.iter().enumerate() {
            let arrival = ease_out(self.age * 2.5 - index as f32 * 0.25);
            let row = rect.cell(1, rows, index).offset(vec2(30.0 * (1.0 - arrival), 0.0));
            let mark = ui.canvas.mark();
            if is_own(standing, own) {
                ui.marked_card(row, palette::seat(standing.seat));
            } else {
                ui.card(row);
            }
            let mut inside = row.inset(14.0, 0.0);
            let place = Lettering::new(17.0, palette::medal(standing.place.into()));
            ui.canvas.letter(&standing.place.to_string(), inside.cut_left(18.0), place);
            self.game.draw_emblem(&mut ui.canvas, standing.seat, inside.cut_left(36.0).center(), 13.0);
            let score = Lettering::new(14.0, palette::WHITE).align(Align::Right);
            ui.canvas.letter(&standing.score.to_string(), inside.cut_right(66.0), score);
            ui.caption(inside, &name(result, standing), &self.game.summarise(standing), palette::MUTED);
            ui.canvas.fade_since(mark, arrival);
        }
    }

    fn menu(&self, ui: &mut Ui, client: &mut Client, mut menu: Rect, page: Page) -> Option<Step> {
        let mut step = None;
        let rematch = menu.cut_top(60.0);
        let is_seated = client.session.lobby()?.seat.is_some();
        if is_seated && ui.button(rematch, Button::primary("Rematch").color(palette::GREEN)) {
            client.session.set_ready(true);
            step = Some(Step::Back);
        }
        let [leaderboard, lobby] = menu.cut_top(TARGET + 4.0).columns();
        if ui.button(leaderboard, "Leaderboard") {
            step = Step::open(Leaderboard::new(self.game, page));
        }
        if ui.button(lobby, Button::new("Back to lobby").fallback()) || ui.escaped() {
            step = Some(Step::Back);
        }
        step
    }
}

impl Screen for Results {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        self.age += ui.dt;
        if self.age < DEAF_SECONDS {
            ui.lock();
        }
        let result = client.session.result()?;
        let own = client.session.player().map(|player| player.id);
        let winner = result.standings.first()?;
        let color = palette::seat(winner.seat);
        self.celebrate(ui, color);

        let (mut verdict, standings, mut menu);
        if ui.is_tall() {
            let rows = (ROW_HEIGHT + GAP) * result.standings.len() as f32;
            let mut page = ui.page().middle(f32::MAX, 370.0 + rows);
            (verdict, menu) = (page.cut_top(170.0), page.cut_bottom(160.0));
            standings = page;
        } else {
            let mut page = ui.page().middle(f32::MAX, 340.0);
            verdict = page.cut_left(page.w * 0.44).inset(6.0, 0.0);
            menu = verdict.cut_bottom(160.0);
            standings = page.inset(6.0, 0.0);
        }

        let (headline, detail) = headline(result, own);
        ui.canvas.text(&detail, verdict.cut_bottom(20.0), Text::BODY.centred());
        ui.canvas.letter(
            headline,
            verdict.cut_bottom(44.0).inset(22.0, 0.0),
            Lettering::new(34.0, color).glowing(),
        );
        self.game.draw_emblem(&mut ui.canvas, winner.seat, verdict.center(), (verdict.h * 0.36).min(30.0));
        self.draw_standings(ui, standings, result, own);
        ui.canvas.paragraph(&whether_it_counted(client, result), menu.cut_top(36.0), Text::SMALL.centred());

        let is_on_board =
            result.unranked.is_none() && result.standings.iter().any(|standing| is_own(standing, own));
        self.menu(ui, client, menu, own.filter(|_| is_on_board).map_or(Page::Top, Page::Around))
    }

    fn status(&self, client: &Client) -> String {
        let Some((lobby, result)) = client.session.lobby().zip(client.session.result()) else {
            return "Results.".into();
        };
        let line = |standing: &Standing| {
            format!("{}. {} {}", standing.place, name(result, standing), standing.score)
        };
        let standings: Vec<_> = result.standings.iter().map(line).collect();
        format!(
            "Results. Room {}. {}. {}",
            lobby.room,
            standings.join(", "),
            whether_it_counted(client, result)
        )
    }
}

fn is_own(standing: &Standing, own: Option<PlayerId>) -> bool {
    own.is_some() && standing.player == own
}

fn name(result: &MatchResult, standing: &Standing) -> String {
    let player = result.players.iter().find(|player| Some(player.id) == standing.player);
    roster::name(standing.seat, player, standing.bot)
}

fn headline(result: &MatchResult, own: Option<PlayerId>) -> (&'static str, String) {
    let winners: Vec<_> = result.standings.iter().filter(|standing| standing.place == 1).collect();
    match winners[..] {
        [winner] if is_own(winner, own) => ("Victory", "You win the match.".into()),
        [winner] => ("Match over", format!("{} wins.", name(result, winner))),
        _ => ("A tie", "First place is shared.".into()),
    }
}

fn whether_it_counted(client: &Client, result: &MatchResult) -> String {
    match &result.unranked {
        Some(why) => format!("Not on the leaderboard. {why}"),
        None if client.session.is_saved() => "Saved. It counts for the leaderboard.".into(),
        None => "Saving…".into(),
    }
}
