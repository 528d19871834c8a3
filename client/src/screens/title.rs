//! The first screen.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2};

use super::{
    Screen, Step, help::Help, join::Join, leaderboard::Leaderboard, list, picker::Picker, player::OwnPage,
    settings::SettingsPage,
};
use crate::{
    api::boards::{Page, SCORE},
    client::{Client, Destination},
    games::GAMES,
    gfx::{Canvas, Lettering, Text, Tint, palette},
    platform::Platform,
    ui::{Button, Icon, Layout, TARGET, Ui},
};

const MENU_HEIGHT: f32 = 288.0;

pub(super) struct Title;

impl Title {
    fn menu(ui: &mut Ui, client: &mut Client, mut menu: Rect) -> Option<Step> {
        let game = client.game.id();
        let row = menu.cut_top(60.0);
        if client.game.info().is_for_score() {
            let [play, daily] = row.columns();
            if ui.button(play, Button::primary("Play")) {
                client.run(false);
            }
            if ui.button(daily, Button::new("Daily run").color(palette::GOLD)) {
                client.run(true);
            }
        } else if ui.button(row, Button::primary("Quick match")) {
            client.go(Destination::Quick { game });
        }
        let [[make, join], [offline, leaderboard], [help, settings]] =
            [(); 3].map(|()| menu.cut_top(48.0).columns());
        let mut step = None;
        if ui.button(make, "Make a room") {
            client.go(Destination::New { game, daily: false });
        }
        if ui.button(join, "Join a room") {
            step = Step::open(Join::default());
        }
        if ui.button(offline, "Play offline") {
            client.go_offline(None);
        }
        if ui.button(leaderboard, "Leaderboard") {
            step = Step::open(Leaderboard::new(client.game, SCORE, Page::Top));
        }
        if ui.button(help, "How to play") {
            step = Step::open(Help::new(client.game));
        }

        if ui.button(settings, "Settings") {
            step = Step::open(SettingsPage::new(client.game));
        }

        let mut foot = menu.cut_bottom(TARGET);
        if Platform::PICKS_FILES
            && ui.button(foot.cut_right(108.0), Button::new("Replay").spoken("Open a replay file"))
        {
            client.platform.pick_file();
        }
        if let Some(reason) = client.offline_reason() {
            ui.canvas.paragraph(&reason, foot, Text::SMALL.centred());
        } else if let Some(player) = client.session.player()
            && ui.button(foot, Button::text(&format!("☺  {}", player.name)).spoken("Your player"))
        {
            step = Step::open(OwnPage::new(client.game));
        }
        step
    }
}

impl Screen for Title {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        client.sign_in();
        let (mut banner, menu) = if ui.is_tall() {
            let mut page = ui.page().middle(360.0, 680.0);
            let menu = page.cut_bottom(MENU_HEIGHT);
            (page.inset(16.0, 24.0), menu)
        } else {
            let mut page = ui.page();
            let menu = page.cut_right((page.w * 0.4).max(290.0)).middle(f32::MAX, MENU_HEIGHT);
            (page.middle(page.w - 70.0, 360.0).offset([-12.0, 0.0].into()), menu)
        };
        shade(&mut ui.canvas, banner);
        ui.canvas.letter("Seedcade", banner.cut_top(72.0), Lettering::new(48.0, palette::CYAN).glowing());
        let picks = draw_game(ui, client, banner);
        let corner = ui.safe.inset(8.0, 8.0).cut_top(TARGET).cut_right(TARGET);
        if let Some(fills) = client.platform.fullscreen()
            && ui.button(corner, Button::icon(Icon::Expand, "Full screen").marked(fills))
        {
            client.platform.set_fullscreen(!fills);
        }
        Self::menu(ui, client, menu).or(picks)
    }

    fn status(&self, client: &Client) -> String {
        let you = client.session.player().map(|player| format!("You are {}.", player.name));
        format!(
            "Title. {} Game: {}.",
            client.offline_reason().or(you).unwrap_or_default(),
            client.game.info().name
        )
    }
}

/// The chosen game, and the ways to another.
fn draw_game(ui: &mut Ui, client: &mut Client, mut rect: Rect) -> Option<Step> {
    let mut row = rect.cut_bottom(TARGET).middle(290.0, TARGET);
    ui.canvas.text(client.game.tagline(), rect.cut_bottom(20.0), Text::BODY.color(palette::MUTED).centred());
    ui.canvas.letter(
        client.game.info().name,
        rect.cut_bottom(22.0),
        Lettering::new(16.0, palette::PINK).glowing(),
    );
    client.game.draw_poster(&mut ui.canvas, rect, ui.time);

    let index = GAMES.iter().position(|game| game.id() == client.game.id()).unwrap_or(0);
    let neighbours = [GAMES.len() - 1, 1].map(|step| Some(GAMES[(index + step) % GAMES.len()]));
    let [previous, next] = list::arrows(ui, &mut row, ["Previous game", "Next game"], neighbours);
    client.game = previous.or(next).unwrap_or(client.game);
    ui.button(row, "All games").then(|| Step::open(Picker))?
}

/// Dims the match behind `rect`, with a soft edge.
fn shade(canvas: &mut Canvas, rect: Rect) {
    const STEPS: u32 = 32;
    let (dark, clear) = (palette::NIGHT.faded(0.8), palette::NIGHT.faded(0.0));
    let rim = |step: u32, reach: f32| {
        rect.center() + Vec2::from_angle(TAU * step as f32 / STEPS as f32) * rect.size() * reach
    };
    canvas.fan(rect.center(), (0..STEPS).map(|step| rim(step, 0.5)), dark, dark);
    for (one, next) in (0..STEPS).zip(1..) {
        canvas.gradient([
            (rim(one, 0.5), dark),
            (rim(one, 0.8), clear),
            (rim(next, 0.8), clear),
            (rim(next, 0.5), dark),
        ]);
    }
}
