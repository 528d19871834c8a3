//! The screen on which a party's host chooses free play, a playlist or a knockout.

use macroquad::prelude::Rect;
use seedcade_shared::protocol::{MemberStatus, PartyFormat};

use super::{room_view::RoomView, route::Transition};
use crate::{
    client::ServerConnection,
    games,
    gfx::{Lettering, Text, palette},
    stage::ClientGame,
    ui::{Button, Layout, TARGET, Ui},
};

/// The lengths of playlist that the server can be asked to draw.
const DRAWS: [(&str, u8); 2] = [("Draw 3", 3), ("Draw 5", 5)];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    Free,
    #[default]
    Playlist,
    Knockout,
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::Free => "Free play",
            Self::Playlist => "Playlist",
            Self::Knockout => "Knockout",
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::Free => "You pick each game, and the evening's score adds up.",
            Self::Playlist => {
                "One round of each game, and then a podium. Pick the games in order, or have them drawn."
            }
            Self::Knockout => "Pairs play one game until one champion is left. The leaders get any byes.",
        }
    }
}

#[derive(Default)]
pub(super) struct PartyFormatScreen {
    kind: Kind,
    /// The games that have been picked, in order. A knockout has at most one.
    picked: Vec<&'static str>,
}

impl PartyFormatScreen {
    pub(super) fn frame(&mut self, ui: &mut Ui, connection: &mut ServerConnection) -> Option<Transition> {
        let view = &RoomView::of(connection)?;
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Format") || !view.is_host();
        let has_knockouts =
            connection.offline.is_none() && games::all().iter().any(|it| !it.newest().is_for_score());
        let kinds = &[Kind::Free, Kind::Playlist, Kind::Knockout][..if has_knockouts { 3 } else { 2 }];
        let row = page.cut_top(TARGET);
        for (index, &kind) in kinds.iter().enumerate() {
            if ui.button(row.cell(kinds.len(), 1, index), Button::option(kind.label(), kind == self.kind))
                && kind != self.kind
            {
                (self.kind, self.picked) = (kind, Vec::new());
            }
        }
        let (text, style) = (self.explanation(view), Text::SMALL.color(palette::WHITE).centred());
        ui.canvas.paragraph(&text, page.cut_top(ui.canvas.paragraph_height(&text, page.w, style)), style);
        let actions = page.cut_bottom(if page.h > 260.0 { 54.0 } else { TARGET });
        self.pick_games(ui, page);
        if let Some(format) = self.actions(ui, view, actions) {
            connection.session.set_format(format);
            return Some(Transition::ToRoom);
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self, connection: &ServerConnection) -> String {
        let explanation = RoomView::of(connection).map(|view| self.explanation(&view));
        format!("Format. {}. {}", self.kind.label(), explanation.unwrap_or_default())
    }

    fn explanation(&self, view: &RoomView) -> String {
        let warning = match view.knockout() {
            _ if !view.is_contest_open() => "",
            Some(_) => " Starting this ends the knockout that is under way.",
            None => " Starting this ends the playlist that is under way.",
        };
        format!("{}{warning}", self.kind.explanation())
    }

    fn pick_games(&mut self, ui: &mut Ui, rect: Rect) {
        let is_offered = |game: &&dyn ClientGame| match self.kind {
            Kind::Free => false,
            Kind::Playlist => true,
            Kind::Knockout => !game.newest().is_for_score(),
        };
        let games: Vec<_> = games::all().iter().copied().filter(is_offered).collect();
        let columns = if ui.is_tall() { games.len().isqrt() } else { games.len().min(5) }.max(1);
        let rows = games.len().div_ceil(columns);
        for (index, game) in games.into_iter().enumerate() {
            let card = rect.middle(rect.w, 170.0 * rows as f32).cell(columns, rows, index);
            let position = self.picked.iter().position(|&picked| picked == game.id());
            if ui.button(
                card,
                Button::card(game.newest().name).chosen(position.is_some()).color(palette::GOLD),
            ) {
                self.picked.retain(|&picked| picked != game.id() && self.kind == Kind::Playlist);
                self.picked.extend(position.is_none().then_some(game.id()));
            }
            let mut inside = card.inset(6.0, 7.0);
            if let Some(position) = position.filter(|_| self.kind == Kind::Playlist) {
                let corner = Rect { w: 14.0, h: 18.0, ..inside };
                ui.canvas.letter(&(position + 1).to_string(), corner, Lettering::new(13.0, palette::GOLD));
            }
            ui.canvas.text(
                game.newest().name,
                inside.cut_bottom(12.0),
                Text::SMALL.color(palette::WHITE).centred(),
            );
            game.draw_poster(&mut ui.canvas, inside.middle(inside.h * 1.6, inside.w * 0.8), ui.time);
        }
    }

    fn actions(&self, ui: &mut Ui, view: &RoomView, row: Rect) -> Option<PartyFormat> {
        let start = |label| Button::primary(label).color(palette::GREEN);
        match self.kind {
            Kind::Free => {
                ui.button(row.middle(320.0, row.h), start("Play freely")).then_some(PartyFormat::Free)
            }
            Kind::Knockout => {
                let players = view.present().filter(|it| it.status != MemberStatus::SittingOut).count();
                let button = if players < 2 { start("Needs two players") } else { start("Start knockout") };
                let game = self.picked.first().filter(|_| players > 1);
                let is_pressed = ui.button(row.middle(320.0, row.h), button.enabled(game.is_some()));
                game.filter(|_| is_pressed).map(|&game| PartyFormat::Knockout { game: game.into() })
            }
            Kind::Playlist => {
                let [draws, chosen] = row.columns();
                let mut format = None;
                for ((label, count), cell) in DRAWS.into_iter().zip(draws.columns::<2>()) {
                    format = ui
                        .button(cell, Button::new(label).enabled(usize::from(count) <= games::all().len()))
                        .then_some(PartyFormat::Drawn { count })
                        .or(format);
                }
                let is_pressed = ui.button(chosen, start("Start playlist").enabled(!self.picked.is_empty()));
                let games = self.picked.iter().map(|&game| game.into()).collect();
                is_pressed.then_some(PartyFormat::Playlist { games }).or(format)
            }
        }
    }
}
