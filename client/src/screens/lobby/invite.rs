//! The lobby's card for inviting others: the code, the link and a QR code.

use macroquad::prelude::Rect;
use seedcade_shared::RoomCode;

use crate::{
    client::ServerConnection,
    gfx::{Lettering, Text, palette},
    screens::game_picture,
    stage::ClientGame,
    ui::{Button, CopyButton, FocusPriority, GAP, Layout, Qr, TARGET, Ui},
};

const QR_SIDE: f32 = 100.0;
const LINK_HEIGHT: f32 = 14.0;
const MARGIN: f32 = 10.0;
/// Less room than this is not worth a picture of the game.
const LOWEST_PICTURE: f32 = 56.0;

#[derive(Default)]
pub(super) struct InviteCard {
    link: String,
    qr: Option<Qr>,
    copy: CopyButton,
    /// Whether the QR code fills the screen, for those who sit further away.
    pub(super) is_enlarged: bool,
}

impl InviteCard {
    /// Draws the invitation. Any room that is left over shows the game.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &ServerConnection,
        game: &dyn ClientGame,
        mut rect: Rect,
        room: RoomCode,
    ) {
        let link = connection.public_address().invite(room);
        if link != self.link {
            (self.qr, self.link) = (Qr::new(&link), link);
        }
        // Strangers find a quick match by themselves, so it offers only the link.
        if connection.session.is_quick_match() {
            self.copy.link(ui, rect.cut_bottom(TARGET), &self.link);
            return game_picture::draw(&mut ui.canvas, rect, game, ui.time);
        }
        let needed =
            2.0 * MARGIN + QR_SIDE + GAP + LINK_HEIGHT + if ui.is_tall() { 0.0 } else { GAP + TARGET };
        if rect.h >= needed + GAP + LOWEST_PICTURE {
            game_picture::draw(&mut ui.canvas, rect.cut_top(rect.h - needed - GAP), game, ui.time);
        }

        ui.card(rect);
        let mut inside = rect.inset(MARGIN, MARGIN);
        let copy = (!ui.is_tall()).then(|| inside.cut_bottom(TARGET));
        let without_scheme = self.link.split_once("://").map_or("", |(_, rest)| rest);
        ui.canvas.text(without_scheme, inside.cut_bottom(LINK_HEIGHT), Text::SMALL.centred());
        let qr = inside.cut_left(inside.h.min(inside.w * 0.46));
        self.is_enlarged |= ui.hotspot(qr, "Enlarge the QR code", FocusPriority::None).clicked;
        self.qr.iter().for_each(|picture| picture.draw(&mut ui.canvas, qr));
        let copy = copy.unwrap_or_else(|| inside.cut_bottom(TARGET));
        draw_code(ui, inside.middle(inside.w, 52.0), room);
        self.copy.link(ui, copy, &self.link);
    }

    /// Draws the QR code over the whole screen, until the player closes it.
    pub(super) fn draw_enlarged(&mut self, ui: &mut Ui, room: RoomCode) {
        ui.dim_screen(0.9);
        let mut page = ui.page().middle(f32::MAX, 520.0);
        draw_code(ui, page.cut_top(52.0), room);
        let close = page.cut_bottom(TARGET).middle(200.0, TARGET);
        self.qr.iter().for_each(|picture| picture.draw(&mut ui.canvas, page));
        self.is_enlarged = !(ui.button(close, Button::primary("Close")) || ui.escaped());
    }
}

fn draw_code(ui: &mut Ui, mut rect: Rect, room: RoomCode) {
    ui.canvas.text("Room code", rect.cut_top(12.0), Text::SMALL.centred());
    let style = Lettering::new(rect.h * 0.8, palette::GOLD).glowing();
    ui.canvas.letter(&room.to_string(), rect.inset(4.0, 0.0), style);
}
