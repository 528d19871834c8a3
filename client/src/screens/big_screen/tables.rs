//! The scores of the tables that the big screen is not showing.

use std::cmp::Reverse;

use macroquad::prelude::Rect;
use seedcade_shared::{
    MatchId, Seat, labels,
    protocol::{SeatScore, TableScore},
};

use crate::{
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    screens::room_view::RoomView,
    ui::{GAP, Layout, Ui},
};

const TEXT_SIZE: f32 = 19.0;
const LINE_HEIGHT: f32 = 24.0;
/// The height of a table's card, besides its lines.
const CARD_MARGINS: f32 = 10.0;

/// With many tables, each shows only its leaders. If even that does not fit, the running ones come first.
pub(super) fn draw(ui: &mut Ui, rect: Rect, view: &RoomView, tables: &[TableScore], shown: MatchId) {
    ui.canvas.fill_rect(rect, palette::NIGHT);
    let mut inside = rect.inset(10.0, 12.0);
    let mut footer = inside.cut_bottom(26.0);
    ui.canvas.text("Join", footer.cut_left(50.0), Text::BODY.sized(TEXT_SIZE).color(palette::MUTED));
    ui.canvas.letter(
        &view.lobby.room.to_string(),
        footer.inset(6.0, 0.0),
        Lettering::new(22.0, palette::GOLD).glowing(),
    );

    let mut others: Vec<_> = tables.iter().filter(|table| table.id != shown).collect();
    let seats = others.iter().map(|table| table.seats.len()).max().unwrap_or(1);
    let pitch = |lines: usize| lines as f32 * LINE_HEIGHT + CARD_MARGINS + GAP;
    let room = inside.h - 14.0;
    let lines =
        (2..=seats).rev().find(|&lines| pitch(lines) * others.len() as f32 <= room).unwrap_or(seats.min(2));
    let fitting = (room / pitch(lines)) as usize;
    let heading = if others.len() > fitting {
        format!("{fitting} of {} others", others.len())
    } else {
        "Other tables".into()
    };
    if others.len() > fitting {
        others
            .sort_by_key(|table| (!table.playing, Reverse(table.seats.iter().map(|seat| seat.score).max())));
    }
    ui.canvas.letter(&heading, inside.cut_top(14.0), Lettering::new(12.0, palette::MUTED));
    for table in others.into_iter().take(fitting) {
        let card = inside.cut_top(lines.min(table.seats.len()) as f32 * LINE_HEIGHT + CARD_MARGINS);
        ui.card_in(card, palette::VIOLET, table.playing);
        for (line, (name, seat)) in leaders(view, table).into_iter().take(lines).enumerate() {
            let top = card.y + CARD_MARGINS / 2.0 + LINE_HEIGHT * line as f32;
            let mut row = Rect { y: top, h: LINE_HEIGHT, ..card }.inset(10.0, 0.0);
            let color = match (table.playing, seat.place) {
                (true, _) => palette::WHITE,
                (false, 1) => palette::GOLD,
                (false, _) => palette::MUTED,
            };
            let (style, score) = (Text::BODY.sized(TEXT_SIZE).color(color), seat.score.to_string());
            ui.canvas.text(
                &score,
                row.cut_right(ui.canvas.text_width(&score, style) + 1.0),
                style.align(Align::Right),
            );
            ui.name(row, &name, style);
        }
    }
}

/// Describes every table, such as "Table 1: Ada 3, Bo 1. Table 2, ended: Cy 5, Di 0."
pub(super) fn describe(view: &RoomView, tables: &[TableScore]) -> String {
    let line = |(number, table): (usize, &TableScore)| {
        let seats: Vec<_> =
            leaders(view, table).iter().map(|(name, seat)| format!("{name} {}", seat.score)).collect();
        format!("Table {number}{}: {}.", if table.playing { "" } else { ", ended" }, seats.join(", "))
    };
    (1..).zip(tables).map(line).collect::<Vec<_>>().join(" ")
}

fn leaders(view: &RoomView, table: &TableScore) -> Vec<(Name, SeatScore)> {
    let named = |(number, seat): (u8, &SeatScore)| {
        (seat.player.map_or(Name::plain(labels::bot(Seat(number))), |player| view.name_of(player)), *seat)
    };
    let mut seats: Vec<_> = (0..).zip(&table.seats).map(named).collect();
    seats.sort_by_key(|(_, seat)| (seat.place, Reverse(seat.score)));
    seats
}
