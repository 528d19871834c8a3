//! The buttons under a result.

use macroquad::prelude::Rect;
use seedcade_shared::{game::GameInfo, protocol::MemberStatus};

use crate::{
    api::boards::{BoardPage, BoardQuery},
    client::ServerConnection,
    gfx::palette,
    screens::{
        emotes::Emotes,
        room_view::RoomView,
        route::{ReplayOrigin, Route, Transition},
    },
    ui::{Button, GAP, Layout, TARGET, Ui},
};

pub(super) struct ResultsMenu<'a> {
    pub(super) rules: &'static GameInfo,
    pub(super) view: &'a RoomView,
    /// The leaderboard that the match counts for, and the page on which it opens.
    pub(super) board: BoardQuery,
    pub(super) board_page: BoardPage,
}

impl ResultsMenu<'_> {
    pub(super) const HEIGHT: f32 = 56.0 + GAP + TARGET;

    pub(super) fn frame(
        self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        emotes: &mut Emotes,
        mut rect: Rect,
    ) -> Option<Transition> {
        let next = self.what_next(ui, connection, rect.cut_top(56.0));
        let mut row = rect.cut_top(TARGET);
        if self.view.own_status().is_some() && connection.offline.is_none() {
            emotes.button(ui, row.cut_right(TARGET));
        }
        self.look_back(ui, connection, row).or(next).map(Transition::Open)
    }

    /// In a playlist or a knockout the next match is not a rematch, so the player sees its lobby first.
    fn what_next(&self, ui: &mut Ui, connection: &mut ServerConnection, row: Rect) -> Option<Route> {
        let (view, is_run) = (self.view, self.rules.is_for_score());
        let is_free_play = !view.is_contest_open() && !view.has_podium();
        let may_play_again =
            is_free_play && matches!(view.own_status(), Some(MemberStatus::NotReady | MemberStatus::Ready));
        let may_switch = is_free_play && view.may_switch();
        let columns = 1 + usize::from(may_play_again) + usize::from(may_switch);
        let again = Button::primary(if is_run { "Play again" } else { "Rematch" }).color(palette::GREEN);
        let plays_again = may_play_again && ui.button(row.cell(columns, 1, 0), again.on_space(is_run));
        let switches = may_switch && ui.button(row.cell(columns, 1, columns - 2), "Change game");
        let back = match view.is_round_running() {
            true => Button::new("Watch others").fallback(),
            false if is_free_play => Button::new(if columns > 2 { "Lobby" } else { "Back to lobby" })
                .spoken("Back to lobby")
                .fallback(),
            false => Button::primary("Continue").color(palette::GREEN),
        };
        if plays_again {
            connection.session.set_ready(true);
        }
        if ui.button(row.cell(columns, 1, columns - 1), back) || ui.escaped() || plays_again {
            connection.dismiss_result();
        }
        switches.then_some(Route::SwitchGame)
    }

    fn look_back(self, ui: &mut Ui, connection: &ServerConnection, row: Rect) -> Option<Route> {
        let result = connection.session.result()?;
        if let Some(offline) = &connection.offline {
            let replay = &offline.last_match.as_ref()?.replay;
            let origin =
                || ReplayOrigin::Offline { file: replay.to_bytes(), players: result.players.clone() };
            return ui.button(row, "Watch replay").then(|| Route::Replay(origin()));
        }
        let [replay, leaderboard] = row.columns();
        let is_replayed =
            ui.button(replay, Button::new("Watch replay").enabled(connection.session.is_saved()));
        if ui.button(leaderboard, "Leaderboard") {
            return Some(Route::Leaderboard(self.board, self.board_page));
        }
        is_replayed.then_some(Route::Replay(ReplayOrigin::Server(result.id)))
    }
}
