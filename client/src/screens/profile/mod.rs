//! The player's own page: their name, their record in every game, and their account.

mod games;
mod history;

use macroquad::prelude::Rect;
use seedcade_shared::protocol::Player;

use self::{games::GameList, history::History};
use super::route::{Route, Transition};
use crate::{
    api::{self, Http, Remote, players::Profile},
    client::{Account, ServerConnection},
    gfx::{Text, palette},
    roster::Name,
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::{count, duration},
};

const ACCOUNT_HEIGHT: f32 = 14.0 + GAP + TARGET;

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Tab {
    #[default]
    Games,
    Matches,
}

#[derive(Default)]
pub(super) struct ProfileScreen {
    profile: Remote<Profile>,
    tab: Tab,
    games: GameList,
    history: History,
}

impl ProfileScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        player: Option<&Player>,
        http: &mut Http,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let back = ui.header(&mut page, "Your player").then_some(Transition::Back);
        let Some(player) = player else {
            ui.spinner(page);
            return back;
        };
        self.profile.ask(http, api::players::profile(player.id));

        let (name, totals, account);
        if ui.is_tall() {
            (name, totals) = (page.cut_top(TARGET), page.cut_top(TARGET));
            account = page.cut_bottom(ACCOUNT_HEIGHT);
        } else {
            let mut side = page.cut_left(page.w * 0.44);
            page.cut_left(0.0);
            (name, account) = (side.cut_top(TARGET), side.cut_bottom(ACCOUNT_HEIGHT));
            totals = side.cut_bottom(TARGET + GAP);
            games::draw_favourite(ui, side, self.profile.value());
        }
        self.draw_totals(ui, totals);
        let routes = [
            draw_name(ui, player, name),
            self.lists(ui, http, player, page),
            self.account(ui, player, account),
        ];
        routes.into_iter().flatten().next().map(Transition::Open).or(back)
    }

    pub(super) fn status(&self, account: &Account, connection: &ServerConnection) -> String {
        let Some(player) = connection.session.player() else {
            return format!("Player. {}", account.offline_reason(connection).unwrap_or_default());
        };
        let totals = self.totals().filter(|totals| totals.matches > 0).map(|totals| {
            let (matches, games) = (count(totals.matches, "match"), count(totals.games, "game"));
            format!("{matches} in {games}, {}. ", duration(totals.seconds))
        });
        let list = match self.tab {
            Tab::Games => games::status(&self.profile),
            Tab::Matches => self.history.status(player.id),
        };
        format!("Player. You are {}. {}{list}", Name::of(player), totals.unwrap_or_default())
    }

    fn totals(&self) -> Option<Totals> {
        let games = &self.profile.value()?.games;
        Some(Totals {
            matches: games.iter().map(|game| game.played).sum(),
            games: games.len() as i64,
            seconds: games.iter().map(|game| game.seconds).sum(),
        })
    }

    fn draw_totals(&self, ui: &mut Ui, rect: Rect) {
        let values =
            self.totals().map_or(["-"; 3].map(String::from), |Totals { matches, games, seconds }| {
                [matches.to_string(), games.to_string(), duration(seconds)]
            });
        let labels = ["Matches", "Games", "Time played"];
        for ((label, value), tile) in labels.into_iter().zip(values).zip(rect.columns::<3>()) {
            ui.card(tile);
            let [upper, lower] = tile.inset(4.0, 0.0).two_lines();
            ui.canvas.text(&value, upper, Text::BODY.color(palette::GOLD).centred());
            ui.canvas.text(label, lower, Text::SMALL.centred());
        }
    }

    fn lists(&mut self, ui: &mut Ui, http: &mut Http, player: &Player, mut rect: Rect) -> Option<Route> {
        let [left, right] = rect.cut_top(TARGET).columns();
        for (cell, label, tab) in [(left, "Games", Tab::Games), (right, "Matches", Tab::Matches)] {
            if ui.button(cell, Button::option(label, self.tab == tab)) {
                self.tab = tab;
            }
        }
        match self.tab {
            Tab::Games => self.games.frame(ui, rect, player, &mut self.profile),
            Tab::Matches => self.history.frame(ui, http, rect, player.id),
        }
    }

    fn account(&self, ui: &mut Ui, player: &Player, mut rect: Rect) -> Option<Route> {
        let [get, recover, delete] = rect.cut_bottom(TARGET).columns();
        ui.canvas.text("A recovery code brings you to another device.", rect, Text::SMALL.centred());
        let mut route = None;
        if ui.button(get, Button::new("Get code").spoken("Get a recovery code")) {
            route = Some(Route::RecoveryCode);
        }
        if ui.button(recover, Button::new("Use code").spoken("Use a recovery code")) {
            // If the profile has not loaded, the player may have matches to lose, so they are warned.
            let has_played = self.profile.value().is_none_or(|profile| !profile.games.is_empty());
            route = Some(Route::Recover { left_behind: has_played.then(|| player.name.clone()) });
        }
        if ui.button(delete, Button::new("Delete").spoken("Delete your player").color(palette::RED)) {
            route = Some(Route::DeletePlayer(player.clone()));
        }
        route
    }
}

/// What the player has played, summed over all games.
struct Totals {
    matches: i64,
    games: i64,
    seconds: u64,
}

fn draw_name(ui: &mut Ui, player: &Player, mut row: Rect) -> Option<Route> {
    let rename = row.cut_right(row.cell(3, 1, 2).w);
    ui.card(row);
    ui.name(row.inset(14.0, 0.0), &Name::of(player), Text::BODY);
    ui.button(rename, "Rename").then_some(Route::Rename)
}
