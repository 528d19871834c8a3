//! The lobby's list when a party does not fit at one table.

use macroquad::prelude::Rect;
use seedcade_shared::protocol::MemberStatus;

use crate::{
    client::LocalPlayers,
    gfx::{Text, palette},
    roster::Name,
    screens::{
        bracket,
        emotes::Emotes,
        name_grid::{self, NameCell},
        room_view::RoomView,
        route::Route,
        seating::is_taken,
    },
    ui::{Button, Layout, TARGET, Ui},
    wording::count,
};

pub(super) fn frame(
    ui: &mut Ui,
    view: &RoomView,
    players: &mut LocalPlayers,
    emotes: &Emotes,
    mut rect: Rect,
) -> Option<Route> {
    let sharing = view.lobby.couch.len();
    if sharing > 1 {
        let mut row = rect.cut_bottom(TARGET);
        if ui.button(row.cut_right(TARGET), Button::cross("Give up a seat on this device")) {
            players.shrink_to(sharing - 1);
        }
        ui.canvas.text(&format!("{sharing} of you play on this device."), row, Text::BODY.centred());
    }
    let mut caption = rect.cut_top(TARGET);
    let renames = view.own.is_some() && ui.button(caption.cut_right(92.0), "Rename");
    ui.canvas.paragraph(
        &describe_table(view),
        caption.inset(4.0, 0.0),
        Text::SMALL.sized(14.0).color(palette::WHITE),
    );
    match view.open_knockout() {
        Some(knockout) => bracket::draw(ui, rect, view, knockout, 15.0),
        None => {
            let cells = NameCell::of_members(view);
            for (cell, place) in cells.iter().zip(name_grid::draw(ui, rect, &cells, 16.0)) {
                emotes.draw(ui, Rect { w: place.w + TARGET, ..place }, cell.player);
            }
        }
    }
    renames.then_some(Route::Rename)
}

/// Says whom this player meets next.
pub(super) fn describe_table(view: &RoomView) -> String {
    let lobby = &view.lobby;
    let others = lobby.seats.iter().filter(|seat| is_taken(seat) && !lobby.couch.contains(&seat.seat));
    let others: Vec<_> = others.map(|seat| Name::in_lobby(seat, lobby).text).collect();
    let has_match_to_come = |own| {
        let pairings = view.knockout().into_iter().flat_map(|bracket| bracket.stages.iter().flatten());
        pairings
            .filter(|pairing| pairing.winner.is_none())
            .any(|pairing| pairing.players.contains(&Some(own)))
    };
    match view.own_status() {
        Some(MemberStatus::NotDrawn) if view.own.is_some_and(has_match_to_come) => {
            "You are through to the next round.".into()
        }
        Some(MemberStatus::NotDrawn) => "You have no more matches in this knockout.".into(),
        _ if view.is_round_running() || lobby.seat.is_none() => {
            format!("The party has {}.", count(view.present().count() as u32, "player"))
        }
        _ if others.is_empty() => "Everyone plays the same level.".into(),
        _ => format!("At your table: {}.", others.join(", ")),
    }
}
