//! The screen about a party as a whole: its score, its playlist or bracket, and its people.

mod people;

use macroquad::prelude::Rect;
use seedcade_shared::protocol::{MemberStatus, Playlist};

use self::people::PeopleList;
use super::{
    bracket,
    fireworks::Fireworks,
    name_grid::{self, NameCell},
    podium,
    room_view::{RoomView, ScoreRow, describe_podium, describe_score, game_name},
    route::{Route, Transition},
};
use crate::{
    audio::ui_sounds,
    client::{Notices, ServerConnection},
    gfx::{Text, palette},
    platform::WindowRequest,
    ui::{Button, Layout, Question, TARGET, Ui},
    wording::count,
};

const POINTS: &str = "A match gives 100 points for first place, down to 0 for last.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Playlist,
    Bracket,
    Score,
    People,
}

impl Tab {
    fn all_of(view: &RoomView, connection: &ServerConnection) -> Vec<Self> {
        let party = view.party.as_ref();
        let tabs = [
            party.and_then(|party| party.playlist.as_ref()).map(|_| Self::Playlist),
            view.knockout().map(|_| Self::Bracket),
            party.map(|_| Self::Score),
            connection.offline.is_none().then_some(Self::People),
        ];
        tabs.into_iter().flatten().collect()
    }

    fn label(self) -> &'static str {
        match self {
            Self::Playlist => "Playlist",
            Self::Bracket => "Bracket",
            Self::Score => "Score",
            Self::People => "People",
        }
    }
}

#[derive(Default)]
pub(super) struct PartyScreen {
    /// Until the player chooses a tab, the first is shown.
    chosen: Option<Tab>,
    people: PeopleList,
    is_asking_to_end_round: bool,
    /// For how many seconds the podium has been shown.
    podium_age: f32,
    fireworks: Fireworks,
}

impl PartyScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        notices: &mut Notices,
    ) -> Option<Transition> {
        let view = &RoomView::of(connection)?;
        let (was_asking, has_dialog) = (self.is_asking_to_end_round, self.people.has_dialog());
        let transition =
            ui.disabled_if(was_asking || has_dialog, |ui| self.page(ui, view, connection, notices));
        if has_dialog {
            self.people.dialog(ui, view, &mut connection.session);
        } else if was_asking {
            self.confirm_end_of_round(ui, view, connection);
        }
        transition
    }

    pub(super) fn status(&self, connection: &ServerConnection) -> String {
        let Some(view) = &RoomView::of(connection) else { return "Party.".into() };
        let tab = self.tab(&Tab::all_of(view, connection));
        let body = match (tab, view.knockout()) {
            _ if self.is_asking_to_end_round => "End the round?".into(),
            (Tab::People, _) => self.people.status(view),
            (Tab::Score, _) => describe_score(&view.evening_score()),
            _ if view.has_podium() => describe_podium(&view.podium()),
            (_, Some(knockout)) => bracket::describe(view, knockout),
            (_, None) => describe_score(&view.score()),
        };
        let progress = view.progress().map(|progress| format!(" {progress}.")).unwrap_or_default();
        format!("Party.{progress} {}: {body}", tab.label())
    }

    fn tab(&self, tabs: &[Tab]) -> Tab {
        self.chosen.filter(|tab| tabs.contains(tab)).or(tabs.first().copied()).unwrap_or(Tab::Score)
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        view: &RoomView,
        connection: &mut ServerConnection,
        notices: &mut Notices,
    ) -> Option<Transition> {
        let tabs = Tab::all_of(view, connection);
        let tab = self.tab(&tabs);
        let has_podium = view.has_podium() && matches!(tab, Tab::Playlist | Tab::Bracket);
        if has_podium {
            self.fireworks.draw(ui, palette::GOLD);
        }
        let mut page = ui.page();
        let went_back = ui.header(&mut page, if view.party.is_some() { "Party" } else { "People" });
        // A wide screen has the tabs and the actions in a column, to leave the list its height.
        let (tab_area, action_area) = if ui.is_tall() {
            (page.cut_top(TARGET), page.cut_bottom(TARGET))
        } else {
            let mut side = page.cut_left(130.0);
            (side.cut_top(3.0 * TARGET + 16.0), side.cut_bottom((3.0 * TARGET + 16.0).min(side.h)))
        };
        for (index, &other) in tabs.iter().enumerate() {
            let cell =
                if ui.is_tall() { tab_area.cell(tabs.len(), 1, index) } else { tab_area.cell(1, 3, index) };
            if ui.button(cell, Button::option(other.label(), other == tab)) {
                self.chosen = Some(other);
            }
        }
        if has_podium {
            self.draw_podium(ui, view, &mut page);
        }
        let mut route = None;
        match (tab, view.knockout(), view.party.as_ref().and_then(|party| party.playlist.as_ref())) {
            (Tab::People, ..) => route = self.people.frame(ui, view, page),
            _ if page.h < 80.0 => {}
            (Tab::Bracket, Some(knockout), _) => bracket::draw(ui, page, view, knockout, 16.0),
            (Tab::Playlist, _, Some(playlist)) => {
                draw_score(ui, page, view, view.score(), &describe_games(playlist));
            }
            _ => {
                let rounds = view.party.as_ref().map_or(0, |party| party.rounds);
                draw_score(
                    ui,
                    page,
                    view,
                    view.evening_score(),
                    &format!("{} so far. {POINTS}", count(rounds, "round")),
                );
            }
        }
        route = self.actions(ui, view, connection, notices, action_area).or(route);
        route.map(Transition::Open).or(went_back.then_some(Transition::Back))
    }

    /// Cuts the podium off the top of `page`. On a low screen it takes all of it.
    fn draw_podium(&mut self, ui: &mut Ui, view: &RoomView, page: &mut Rect) {
        if self.podium_age == 0.0 {
            ui.audio.play(ui_sounds::VICTORY);
        }
        self.podium_age += ui.dt;
        let area = page.cut_top(if page.h < 380.0 { page.h } else { (page.h * 0.3).max(140.0) });
        podium::draw(ui, area.middle(560.0, 240.0), &view.podium(), self.podium_age, 22.0);
    }

    fn actions(
        &mut self,
        ui: &mut Ui,
        view: &RoomView,
        connection: &mut ServerConnection,
        notices: &mut Notices,
        area: Rect,
    ) -> Option<Route> {
        let actions = Action::all_of(view, connection);
        let mut pressed = None;
        for (index, &action) in actions.iter().enumerate() {
            let cell = if ui.is_tall() {
                area.cell(actions.len(), 1, index)
            } else {
                area.cell(1, 3, 3 - actions.len() + index)
            };
            pressed = ui.button(cell, action.button()).then_some(action).or(pressed);
        }
        match pressed? {
            Action::Format => return Some(Route::PartyFormat),
            Action::EndRound => self.is_asking_to_end_round = true,
            Action::SitOut => connection.session.sit_out(),
            Action::JoinIn => connection.session.set_ready(false),
            Action::BigScreen => {
                let link = connection.public_address().big_screen(view.lobby.room);
                notices.announce(format!("Open {link} on a television or a projector."));
                ui.requests.push(WindowRequest::Copy(link));
            }
        }
        None
    }

    fn confirm_end_of_round(&mut self, ui: &mut Ui, view: &RoomView, connection: &mut ServerConnection) {
        let text = "The matches that are still running end now, and their places count as they stand.".into();
        let answer = ui.ask(&Question { heading: "End the round?", text, answers: ["Wait", "End it"] });
        if answer == Some(true) {
            connection.session.end_round();
        }
        self.is_asking_to_end_round = answer.is_none() && view.is_round_running();
    }
}

#[derive(Clone, Copy)]
enum Action {
    Format,
    EndRound,
    SitOut,
    JoinIn,
    BigScreen,
}

impl Action {
    fn all_of(view: &RoomView, connection: &ServerConnection) -> Vec<Self> {
        let (is_party, is_online) = (view.party.is_some(), connection.offline.is_none());
        let as_host = if view.is_round_running() { Self::EndRound } else { Self::Format };
        let as_member =
            if view.own_status() == Some(MemberStatus::SittingOut) { Self::JoinIn } else { Self::SitOut };
        let actions = [
            (is_party && view.is_host()).then_some(as_host),
            (is_party && is_online && view.own.is_some()).then_some(as_member),
            is_online.then_some(Self::BigScreen),
        ];
        actions.into_iter().flatten().collect()
    }

    fn button(self) -> Button<'static> {
        match self {
            Self::Format => Button::new("Format").color(palette::GOLD).marked(true),
            Self::EndRound => Button::new("End round").color(palette::RED),
            Self::SitOut => Button::new("Sit out"),
            Self::JoinIn => Button::new("Join in"),
            Self::BigScreen => Button::new("Big screen"),
        }
    }
}

fn draw_score(ui: &mut Ui, mut rect: Rect, view: &RoomView, rows: Vec<ScoreRow>, caption: &str) {
    let style = Text::SMALL.centred();
    ui.canvas.paragraph(caption, rect.cut_top(ui.canvas.paragraph_height(caption, rect.w, style)), style);
    let cells: Vec<_> = rows.into_iter().map(|row| NameCell::of_score(view, row)).collect();
    name_grid::draw(ui, rect, &cells, 17.0);
}

fn describe_games(playlist: &Playlist) -> String {
    let (played, to_come) = playlist.games.split_at(playlist.games.len().min(playlist.played.into()));
    let list = |label: &str, games: &[String]| {
        let names: Vec<_> = games.iter().map(|game| game_name(game)).collect();
        if names.is_empty() { String::new() } else { format!("{label}: {}. ", names.join(", ")) }
    };
    (list("Played", played) + &list("To come", to_come)).trim_end().into()
}
