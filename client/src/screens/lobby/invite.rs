//! The lobby's card for inviting others: the code, the link and a QR code.

use macroquad::prelude::Rect;
use seedcade_shared::RoomCode;

use crate::{
    client::ServerConnection,
    gfx::{Lettering, Text, palette},
    ui::{CopyButton, Layout, Qr, TARGET, Ui},
};

#[derive(Default)]
pub(super) struct InviteCard {
    link: String,
    qr: Option<Qr>,
    copy: CopyButton,
}

impl InviteCard {
    pub(super) fn frame(&mut self, ui: &mut Ui, connection: &ServerConnection, card: Rect, room: RoomCode) {
        let link = connection.public_address().invite(room);
        if link != self.link {
            (self.qr, self.link) = (Qr::new(&link), link);
        }

        ui.card(card);
        let mut inside = card.inset(10.0, 10.0);
        let (code, qr, link, copy);
        if ui.is_tall() {
            link = inside.cut_bottom(14.0);
            qr = inside.cut_left(inside.h);
            copy = inside.cut_bottom(TARGET);
            code = inside.middle(inside.w, 56.0);
        } else {
            code = inside.cut_top(if inside.h > 300.0 { 56.0 } else { 44.0 });
            copy = inside.cut_bottom(TARGET);
            link = inside.cut_bottom(14.0);
            qr = inside;
        }

        draw_code(ui, code, room);
        if let Some(picture) = &self.qr {
            picture.draw(&mut ui.canvas, qr);
        }
        let without_scheme = self.link.split_once("://").map_or("", |(_, rest)| rest);
        ui.canvas.text(without_scheme, link, Text::SMALL.centred());
        self.copy.link(ui, copy, &self.link);
    }
}

fn draw_code(ui: &mut Ui, mut rect: Rect, room: RoomCode) {
    ui.canvas.text("Room code", rect.cut_top(12.0), Text::SMALL.centred());
    let style = Lettering::new(rect.h * 0.8, palette::GOLD).glowing();
    ui.canvas.letter(&room.to_string(), rect.inset(8.0, 0.0), style);
}
