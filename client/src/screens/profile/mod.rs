//! A player's page: their name, their record in every game and against others, and on one's own page the account.

mod games;
mod history;
mod rivals;

use macroquad::prelude::Rect;
use seedcade_shared::{PlayerId, protocol::Player};

use self::{
    games::GameList,
    history::History,
    rivals::{Rivals, Versus},
};
use super::{
    list,
    route::{Route, Transition},
    tally,
};
use crate::{
    api::{self, Http, Remote, players::Profile},
    client::{Account, Command, ServerConnection},
    gfx::{Text, palette},
    roster::Name,
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::{count, duration},
};

const ACCOUNT_HEIGHT: f32 = 14.0 + GAP + TARGET;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Versus,
    Games,
    Matches,
    Rivals,
}

impl Tab {
    fn label(self) -> &'static str {
        match self {
            Self::Versus => "Versus",
            Self::Games => "Games",
            Self::Matches => "Matches",
            Self::Rivals => "Rivals",
        }
    }
}

#[derive(Default)]
pub(super) struct ProfileScreen {
    /// The player whose page this is, if it was opened from a list of players. Such a page never has the
    /// account's buttons, because it can be open in a room.
    pub(super) visited: Option<PlayerId>,
    profile: Remote<Profile>,
    chosen_tab: Option<Tab>,
    games: GameList,
    history: History,
    rivals: Rivals,
    versus: Versus,
}

impl ProfileScreen {
    pub(super) fn visiting(player: PlayerId) -> Self {
        Self { visited: Some(player), ..Self::default() }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        own: Option<&Player>,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let title = if self.visited.is_some() { "Player" } else { "Your player" };
        let back = ui.header(&mut page, title).then_some(Transition::Back);
        self.load(own, http);
        let Some(player) = &self.player(own).cloned() else {
            ui.spinner(page);
            list::offer_retry(ui, page, &mut self.profile);
            return back;
        };

        let (has_account, has_tally) = (self.visited.is_none(), self.tabs(own).contains(&Tab::Versus));
        let (name, totals, account, tally);
        if ui.is_tall() {
            (name, totals) = (page.cut_top(TARGET), page.cut_top(TARGET));
            account = has_account.then(|| page.cut_bottom(ACCOUNT_HEIGHT));
            tally = has_tally.then(|| page.cut_top(tally::PAIR_HEIGHT));
        } else {
            let mut side = page.cut_left(page.w * 0.44);
            page.cut_left(0.0);
            name = side.cut_top(TARGET);
            account = has_account.then(|| side.cut_bottom(ACCOUNT_HEIGHT));
            tally = has_tally.then(|| side.cut_bottom(tally::PAIR_HEIGHT));
            totals = side.cut_bottom(TARGET + GAP);
            games::draw_favourite(ui, side, self.profile.value());
        }
        self.draw_totals(ui, totals);
        if let Some(card) = tally {
            self.versus.draw_total(ui, card, player);
        }
        let routes = [
            draw_name(ui, player, name, has_account),
            self.lists(ui, http, player, own, page),
            account.and_then(|rect| self.account(ui, player, rect, commands)),
        ];
        routes.into_iter().flatten().next().map(Transition::Open).or(back)
    }

    pub(super) fn status(&self, account: &Account, connection: &ServerConnection) -> String {
        let own = connection.session.player();
        let Some(player) = self.player(own) else {
            return match self.visited {
                Some(_) => format!("Player. {}", games::status(&self.profile)),
                None => format!("Player. {}", account.offline_reason(connection).unwrap_or_default()),
            };
        };
        let totals = self.totals().filter(|totals| totals.matches > 0).map(|totals| {
            let (matches, games) = (count(totals.matches, "match"), count(totals.games, "game"));
            format!("{matches} in {games}, {}. ", duration(totals.seconds))
        });
        let list = match self.tab(own) {
            Tab::Versus => self.versus.status(),
            Tab::Games => games::status(&self.profile),
            Tab::Matches => self.history.status(player.id),
            Tab::Rivals => self.rivals.status(),
        };
        let you_are = if self.is_own(own) { "You are " } else { "" };
        format!("Player. {you_are}{}. {}{list}", Name::of(player), totals.unwrap_or_default())
    }

    fn load(&mut self, own: Option<&Player>, http: &mut Http) {
        let own = own.map(|own| own.id);
        let Some(player) = self.visited.or(own) else { return };
        match own {
            Some(own) if own == player => self.rivals.load(http, own),
            Some(own) => self.versus.load(http, own, player),
            None => {}
        }
        self.profile.ask(http, api::players::profile(player));
    }

    fn is_own(&self, own: Option<&Player>) -> bool {
        own.is_some_and(|own| self.visited.is_none_or(|visited| visited == own.id))
    }

    /// The player whose page this is, once they are known.
    fn player<'a>(&'a self, own: Option<&'a Player>) -> Option<&'a Player> {
        if self.visited.is_some() { self.profile.value()?.player.as_ref() } else { own }
    }

    fn tabs(&self, own: Option<&Player>) -> &'static [Tab] {
        match self.is_own(own) {
            true if self.rivals.is_offered() => &[Tab::Games, Tab::Matches, Tab::Rivals],
            false if own.is_some() && self.versus.is_offered() => &[Tab::Versus, Tab::Games, Tab::Matches],
            _ => &[Tab::Games, Tab::Matches],
        }
    }

    /// The page of someone whom the player has met opens on the tally between them.
    fn tab(&self, own: Option<&Player>) -> Tab {
        let tab = self.chosen_tab.or(self.versus.may_have_met().then_some(Tab::Versus));
        tab.filter(|tab| self.tabs(own).contains(tab)).unwrap_or(Tab::Games)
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

    fn lists(
        &mut self,
        ui: &mut Ui,
        http: &mut Http,
        player: &Player,
        own: Option<&Player>,
        mut rect: Rect,
    ) -> Option<Route> {
        let (row, tabs) = (rect.cut_top(TARGET), self.tabs(own));
        for (index, &tab) in tabs.iter().enumerate() {
            if ui.button(row.cell(tabs.len(), 1, index), Button::option(tab.label(), self.tab(own) == tab)) {
                self.chosen_tab = Some(tab);
            }
        }
        match self.tab(own) {
            Tab::Versus => {
                self.versus.frame(ui, rect);
                None
            }
            Tab::Games => self.games.frame(ui, rect, player, &mut self.profile),
            Tab::Matches => self.history.frame(ui, http, rect, player.id),
            Tab::Rivals => self.rivals.frame(ui, rect),
        }
    }

    fn account(
        &self,
        ui: &mut Ui,
        player: &Player,
        mut rect: Rect,
        commands: &mut Vec<Command>,
    ) -> Option<Route> {
        let [get, recover, data, delete] = rect.cut_bottom(TARGET).columns();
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
        if ui.button(data, Button::new("My data").spoken("Download your data")) {
            commands.push(Command::DownloadData);
        }
        if ui.button(delete, Button::new("Delete").spoken("Delete your player").color(palette::RED)) {
            route = Some(Route::DeletePlayer(Some(player.clone())));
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

fn draw_name(ui: &mut Ui, player: &Player, mut row: Rect, may_rename: bool) -> Option<Route> {
    let rename = may_rename.then(|| row.cut_right(row.cell(3, 1, 2).w));
    ui.card(row);
    ui.name(row.inset(14.0, 0.0), &Name::of(player), Text::BODY);
    ui.button(rename?, "Rename").then_some(Route::Rename)
}
