//! Joining by code or link, or from the list of public rooms.

use macroquad::prelude::Rect;
use seedcade_shared::Millis;

use super::{list, room_view::game_name, route::Transition};
use crate::{
    address::LONGEST_LINK,
    api::{
        self, Http, Pending,
        rooms::{PublicRoom, RoomList},
    },
    client::{Command, Destination},
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::count,
};

const REFRESH_EVERY: Millis = 3000;
const ROW_HEIGHT: f32 = 54.0;

#[derive(Default)]
pub(super) struct JoinScreen {
    invite: String,
    /// The public rooms, or the reason why they could not be loaded.
    listing: Option<Result<Vec<PublicRoom>, String>>,
    request: Pending<RoomList>,
    refresh_at: Millis,
    page: usize,
}

impl JoinScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        self.refresh(http, ui.now);
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Join a room");
        let mut form = page.middle(560.0, f32::MAX).inset(0.0, 4.0);
        if ui.form(form.cut_top(52.0), ["Room code or link", "Join"], &mut self.invite, LONGEST_LINK) {
            commands.push(Command::FollowInvite(self.invite.clone()));
        }
        self.list(ui, commands, form);
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        let listing = match &self.listing {
            None => String::new(),
            Some(Err(why)) => why.clone(),
            Some(Ok(rooms)) if rooms.is_empty() => "No public rooms.".into(),
            Some(Ok(rooms)) => {
                let rooms: Vec<_> =
                    rooms.iter().map(|room| format!("{}, {}", room.code, occupancy(room))).collect();
                format!("Public rooms: {}.", rooms.join("; "))
            }
        };
        format!("Join. Type a room code or paste a link. {listing}")
    }

    fn refresh(&mut self, http: &mut Http, now: Millis) {
        if let Some(answer) = self.request.poll() {
            self.listing = Some(answer.map(|list| list.rooms).map_err(|failure| failure.why));
            self.refresh_at = now + REFRESH_EVERY;
        }
        if now >= self.refresh_at && !self.request.is_waiting() {
            self.request = http.send(api::rooms::public());
        }
    }

    fn list(&mut self, ui: &mut Ui, commands: &mut Vec<Command>, mut rect: Rect) {
        let heading = Lettering::new(10.0, palette::MUTED).align(Align::Left);
        ui.canvas.letter("Public rooms", rect.cut_top(20.0).inset(4.0, 0.0), heading);
        let note = match &self.listing {
            None => return ui.spinner(rect.cut_top(ROW_HEIGHT)),
            Some(Err(why)) => why,
            Some(Ok(rooms)) if rooms.is_empty() => "None just now. Make a room and set it to public.",
            Some(Ok(rooms)) => {
                let rows_in = |rect: Rect| (((rect.h + GAP) / (ROW_HEIGHT + GAP)) as usize).max(1);
                let pager = (rooms.len() > rows_in(rect)).then(|| rect.cut_bottom(TARGET));
                let (rows, pages) = (rows_in(rect), rooms.len().div_ceil(rows_in(rect)));
                self.page =
                    pager.map_or(0, |row| list::turn_page(ui, row, "rooms", self.page.min(pages - 1), pages));
                for room in rooms.iter().skip(self.page * rows).take(rows) {
                    room_row(ui, commands, rect.cut_top(ROW_HEIGHT), room);
                }
                return;
            }
        };
        let card = rect.cut_top(90.0);
        ui.card(card);
        ui.canvas.paragraph(note, card.inset(20.0, 0.0), Text::BODY.color(palette::MUTED).centred());
    }
}

fn room_row(ui: &mut Ui, commands: &mut Vec<Command>, row: Rect, room: &PublicRoom) {
    ui.card(row);
    let code = room.code;
    let mut inside = row.inset(5.0, 0.0).middle(row.w, TARGET);
    let watch = inside.cut_right(80.0);
    if room.joinable && ui.button(inside.cut_right(68.0), Button::new("Join").spoken(&format!("Join {code}")))
    {
        commands.push(Command::Enter(Destination::Join(code)));
    }
    if ui.button(watch, Button::new("Watch").spoken(&format!("Watch {code}"))) {
        commands.push(Command::Enter(Destination::Watch(code)));
    }
    let name = room.host.as_ref().map_or(format!("Room {code}"), |host| format!("{host}’s room"));
    ui.caption(inside.inset(9.0, 0.0), &Name::plain(name), &occupancy(room), palette::MUTED);
}

fn occupancy(room: &PublicRoom) -> String {
    let bots = if room.bots > 0 { format!(", {}", count(room.bots, "bot")) } else { String::new() };
    let game = game_name(&room.game);
    format!("{game}, {}{bots}{}", count(room.players, "player"), if room.playing { ", playing" } else { "" })
}
