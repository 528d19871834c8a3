//! The list of a room's people, in which the host can hand over the role or remove someone.

use macroquad::prelude::Rect;
use seedcade_shared::{PlayerId, protocol::MemberStatus, session::Session};

use crate::{
    gfx::palette,
    roster::Name,
    screens::{
        list,
        name_grid::draw_status,
        room_view::{Person, RoomView, describe_status},
        route::Route,
    },
    ui::{Button, GAP, Layout, TARGET, Ui},
};

const NARROWEST_COLUMN: f32 = 160.0;

#[derive(Default)]
pub(super) struct PeopleList {
    page: usize,
    /// The player whom the host has pressed.
    selected: Option<PlayerId>,
}

impl PeopleList {
    pub(super) fn has_dialog(&self) -> bool {
        self.selected.is_some()
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, view: &RoomView, mut rect: Rect) -> Option<Route> {
        let mut route = None;
        let people: Vec<_> = view.present().collect();
        let most_columns = ((rect.w / NARROWEST_COLUMN) as usize).clamp(1, 3);
        let columns = people.len().div_ceil(rect.rows_of_targets()).clamp(1, most_columns);
        let pager = (people.len() > columns * rect.rows_of_targets()).then(|| rect.cut_bottom(TARGET));
        let rows = rect.rows_of_targets();
        let pages = people.len().div_ceil(columns * rows).max(1);
        self.page =
            pager.map_or(0, |row| list::turn_page(ui, row, "people", self.page.min(pages - 1), pages));
        rect.h = rect.h.min((TARGET + 4.0 + GAP) * rows as f32 - GAP);
        for (index, person) in
            people.into_iter().skip(self.page * columns * rows).take(columns * rows).enumerate()
        {
            let (cell, name, id) =
                (rect.cell(columns, rows, index), Name::of(&person.player), person.player.id);
            if view.own == Some(id) {
                route = ui.button(cell, Button::card("Rename").marked(true)).then_some(Route::Rename);
            } else if view.is_host() {
                self.selected =
                    ui.button(cell, Button::card(&name.to_string())).then_some(id).or(self.selected);
            } else {
                ui.card(cell);
            }
            let mut inside = cell.inset(10.0, 0.0);
            draw_status(&mut ui.canvas, inside.cut_right(14.0).center(), 7.0, person.status);
            let detail = if view.own == Some(id) { "press to rename".into() } else { describe(view, person) };
            ui.caption(inside, &name, &detail, palette::MUTED);
        }
        route
    }

    pub(super) fn dialog(&mut self, ui: &mut Ui, view: &RoomView, session: &mut Session) {
        self.selected.take_if(|&mut player| !view.is_host() || view.status_of(player) == MemberStatus::Gone);
        let Some(player) = self.selected else { return };
        ui.dim_screen(0.7);
        let text = format!(
            "You can make {} the host, or remove them from this room for good.",
            view.name_of(player)
        );
        let [cancel, promote, remove] = ui.dialog("This player", &text, palette::VIOLET).columns();
        let mut is_done = ui.button(cancel, Button::new("Cancel").focused_first()) || ui.escaped();
        if ui.button(promote, "Make host") {
            session.hand_over(player);
            is_done = true;
        }
        if ui.button(remove, Button::new("Remove").color(palette::RED).enabled(!view.is_round_running())) {
            session.remove(player);
            is_done = true;
        }
        self.selected.take_if(|_| is_done);
    }

    pub(super) fn status(&self, view: &RoomView) -> String {
        if let Some(player) = self.selected {
            return format!("Make {} the host, or remove them?", view.name_of(player));
        }
        let lines =
            view.present().map(|person| format!("{} ({})", Name::of(&person.player), describe(view, person)));
        lines.collect::<Vec<_>>().join(", ") + "."
    }
}

fn describe(view: &RoomView, person: &Person) -> String {
    let role = if view.host == Some(person.player.id) { "host, " } else { "" };
    format!("{role}{}", describe_status(person.status))
}
