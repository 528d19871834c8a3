//! The big screen between rounds: how to join, and then who is there, the score, the bracket or the podium.

use macroquad::prelude::Rect;
use seedcade_shared::Millis;

use crate::{
    client::ServerConnection,
    games,
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    screens::{
        bracket,
        fireworks::Fireworks,
        name_grid::{self, NameCell},
        podium,
        room_view::{RoomView, describe_podium, describe_score, game_name, waiting_for_party},
    },
    ui::{Layout, Qr, Ui},
};

const LARGEST_TEXT: f32 = 24.0;

#[derive(Default)]
pub(super) struct BigLobby {
    link: String,
    qr: Option<Qr>,
    podium_age: f32,
    fireworks: Fireworks,
}

impl BigLobby {
    pub(super) fn draw(&mut self, ui: &mut Ui, view: &RoomView, connection: &ServerConnection) {
        self.podium_age = if view.has_podium() { self.podium_age + ui.dt } else { 0.0 };
        if view.has_podium() {
            self.fireworks.draw(ui, palette::GOLD);
        }
        // Televisions often crop their edges.
        let mut page = ui.safe.inset(ui.safe.w * 0.03, ui.safe.h * 0.04);
        let is_gathering =
            view.running_score().is_empty() && view.knockout().is_none() && view.present().count() <= 16;
        let invite = match ui.is_tall() {
            true => page.cut_top(page.h * 0.36),
            false => page.cut_left(page.w * if is_gathering { 0.36 } else { 0.2 }),
        };
        self.draw_invite(ui, invite, view, connection);
        page = page.inset(6.0, 0.0);
        draw_heading(ui, page.cut_top(44.0), view);
        let color = if view.seconds_to_forfeit(ui.now).is_some() { palette::ORANGE } else { palette::MUTED };
        ui.canvas.text(
            &hint(view, ui.now),
            page.cut_bottom(24.0),
            Text::BODY.sized(20.0).color(color).centred(),
        );
        match view.knockout() {
            _ if view.has_podium() => {
                podium::draw(ui, page.inset(0.0, 10.0), &view.podium(), self.podium_age, 36.0);
            }
            Some(knockout) => bracket::draw(ui, page, view, knockout, 20.0),
            None => {
                let cells = name_grid::draw(ui, page, &NameCell::of_members(view), LARGEST_TEXT);
                page.cut_top(cells.iter().map(|cell| cell.bottom() - page.y).fold(0.0, f32::max));
                if let Some(game) = games::find(&view.lobby.game).filter(|_| page.h > 110.0) {
                    game.draw_poster(&mut ui.canvas, page.middle(page.h * 1.3, page.h * 0.85), ui.time);
                }
            }
        }
    }

    fn draw_invite(&mut self, ui: &mut Ui, card: Rect, view: &RoomView, connection: &ServerConnection) {
        let link = connection.public_address().invite(view.lobby.room);
        if link != self.link {
            (self.qr, self.link) = (Qr::new(&link), link);
        }
        ui.card(card);
        let unit = (card.w / 300.0).min(card.h / 480.0).clamp(0.4, 1.0);
        let mut inside = card.inset(12.0, 12.0).middle(card.w, card.w + 150.0 * unit);
        ui.canvas.letter(
            "Scan to join",
            inside.cut_top(34.0 * unit),
            Lettering::new(22.0 * unit, palette::WHITE),
        );
        let address = connection.public_address().to_string();
        let address = address.split_once("://").map_or("", |(_, rest)| rest.trim_end_matches('/'));
        let style = ui.canvas.fitted(address, inside.w, Text::BODY.sized(22.0).centred(), 10.0);
        ui.canvas.text(address, inside.cut_bottom(26.0), style);
        let code = Lettering::new(54.0 * unit, palette::GOLD).glowing();
        ui.canvas.letter(&view.lobby.room.to_string(), inside.cut_bottom(70.0 * unit).inset(8.0, 0.0), code);
        self.qr.iter().for_each(|qr| qr.draw(&mut ui.canvas, inside));
    }
}

pub(super) fn describe(view: &RoomView, now: Millis) -> String {
    let (score, names) = (view.running_score(), view.present().map(|it| Name::of(&it.player).to_string()));
    let body = match view.knockout() {
        _ if view.has_podium() => describe_podium(&view.podium()),
        Some(knockout) => bracket::describe(view, knockout),
        None if score.is_empty() => format!("Joined: {}.", names.collect::<Vec<_>>().join(", ")),
        None => format!("Score: {}", describe_score(&score)),
    };
    format!("{}. {body} {}", title(view), hint(view, now))
}

fn title(view: &RoomView) -> &str {
    match view.knockout() {
        _ if !view.has_podium() => game_name(&view.lobby.game),
        Some(_) => "Champion",
        None => "Podium",
    }
}

fn draw_heading(ui: &mut Ui, mut row: Rect, view: &RoomView) {
    if let Some(progress) = view.progress() {
        let style = Lettering::new(16.0, palette::PINK).align(Align::Right);
        ui.canvas.letter(&progress, row.cut_right(style.width(&progress).min(row.w * 0.4)), style);
    }
    let align = if view.progress().is_some() { Align::Left } else { Align::Centre };
    ui.canvas.letter(
        title(view),
        row.inset(6.0, 0.0),
        Lettering::new(30.0, palette::CYAN).glowing().align(align),
    );
}

fn hint(view: &RoomView, now: Millis) -> String {
    match waiting_for_party(view, now) {
        _ if view.is_round_running() => "The round is being played.".into(),
        _ if view.has_podium() => "The host picks what comes next.".into(),
        Some(waiting) => waiting,
        None => "Waiting for players to join.".into(),
    }
}
