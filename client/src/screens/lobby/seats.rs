//! The lobby's list of seats.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat,
    game::{BotLevel, GameInfo},
    labels,
    protocol::{MemberStatus, Occupant, Player},
};

use crate::{
    client::{LocalPlayers, ServerConnection},
    gfx::{Lettering, Paint, Text, palette},
    input::{Action, Controller, Couch, Device, Intent},
    roster::NameTag,
    screens::{
        couch_keys::describe_controller,
        emotes::Emotes,
        name_grid::draw_status,
        room_view::RoomView,
        seating::{Removal, describe_bot, describe_seat, is_taken, next_bot_level, points_of, removal},
        teams::Teams,
    },
    stage::ClientGame,
    ui::{Button, Icon, Layout, TARGET, Ui},
};

/// The list is laid out for at least this many rows, so that the rows of a two-player game do not grow tall.
const FEWEST_ROWS: usize = 4;

/// Something that a seat's row needs the lobby screen to do.
pub(super) enum SeatRequest {
    Rename,
    /// Names this one of the device's seats, counted from 0.
    NameSeat(usize),
    Remove(Player),
}

pub(super) struct SeatList<'a> {
    pub(super) game: &'static dyn ClientGame,
    pub(super) rules: &'static GameInfo,
    pub(super) view: &'a RoomView,
    pub(super) emotes: &'a Emotes,
    pub(super) teams: Teams,
}

impl SeatList<'_> {
    pub(super) fn frame(
        &self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        players: &mut LocalPlayers,
        rect: Rect,
    ) -> Option<SeatRequest> {
        let most = usize::from(self.rules.max_seats);
        let (rows, seats) = (
            most.max(FEWEST_ROWS),
            if self.view.lobby.flexible { most } else { self.view.lobby.seats.len() },
        );
        let occupant = |index: usize| self.view.lobby.seats.get(index).filter(|seat| is_taken(seat));
        let first_open = (0..seats).find(|&index| occupant(index).is_none());
        let mut request = None;
        for index in 0..seats {
            let row = rect.cell(1, rows, index);
            match occupant(index) {
                Some(occupant) => request = self.taken(ui, connection, players, row, occupant).or(request),
                None => {
                    let seat = Seat(index as u8);
                    let mut inside = self.draw_open_seat(ui, row, seat);
                    let hint = if Some(index) == first_open {
                        self.offer_seat(ui, connection, players, &mut inside)
                    } else {
                        None
                    };
                    label_open_seat(ui, inside, hint);
                }
            }
        }
        request
    }

    fn taken(
        &self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        players: &mut LocalPlayers,
        row: Rect,
        occupant: &Occupant,
    ) -> Option<SeatRequest> {
        let Occupant { seat, bot, ready, .. } = *occupant;
        let (name, is_host) = (self.view.roster().name(seat), self.view.is_host());
        let own = self.view.lobby.couch.iter().position(|&own| own == seat);
        ui.card_in(row, self.teams.color(seat), own.is_some());
        self.teams.draw_label(&mut ui.canvas, row, seat);
        let intents = || players.couch.intents(&ui.input, &ui.settings.bindings, self.view.lobby.couch.len());
        let is_active = own.is_some_and(|nth| intents()[nth] != Intent::default());
        let mut inside = self.draw_seat_icon(ui, row, seat, is_active);
        let (mut request, in_turns) = (None, self.rules.in_turns);

        let removal = removal(self.view, occupant);
        let is_removable = removal.is_some();
        if let Some(removal) = removal
            && ui.button(inside.cut_right(TARGET), Button::cross(&format!("Remove {name}")))
        {
            match removal {
                Removal::OwnSeat(_) if in_turns => players.shrink_to(self.view.lobby.couch.len() - 1),
                Removal::OwnSeat(nth) => players.couch.remove(nth),
                Removal::Player(player) => request = Some(SeatRequest::Remove(player)),
                Removal::Bot(seat) => connection.session.remove_bot(seat),
            }
        }
        if let Some(level) = bot.filter(|_| is_host) {
            let spoken = format!("{name}: {}", self.game.bot_level(level));
            if ui.button(inside.cut_right(92.0), Button::new(self.game.bot_level(level)).spoken(&spoken)) {
                connection.session.set_bot(seat, next_bot_level(level));
            }
        } else {
            let sign = inside.cut_right(if is_removable { 28.0 } else { TARGET }).center();
            draw_status(
                &mut ui.canvas,
                sign,
                8.0,
                if ready { MemberStatus::Ready } else { MemberStatus::NotReady },
            );
        }
        let points = points_of(self.view, occupant);
        if let Some(points) = points.map(|points| points.to_string()) {
            let style = Lettering::new(14.0, palette::GOLD);
            ui.canvas.letter(&points, inside.cut_right(style.width(&points) + 4.0), style);
        }
        let may_rename = own.is_some() && !is_removable && connection.offline.is_none();
        if may_rename && ui.button(inside.cut_right(TARGET), Button::icon(Icon::Pencil, "Rename")) {
            request = Some(SeatRequest::Rename);
        }
        if let Some(nth) = own.filter(|_| is_removable)
            && ui.button(inside.cut_right(TARGET), Button::icon(Icon::Pencil, &format!("Name {name}")))
        {
            request = Some(SeatRequest::NameSeat(nth));
        }

        let color = if ready && bot.is_none() { palette::GREEN } else { palette::MUTED };
        // Someone alone shows their keys too once they have pressed fire, so that the press is seen to take the seat.
        let controller = own.filter(|_| !in_turns).and_then(|nth| players.couch.controller(nth));
        let controller = controller.filter(|&it| is_removable || matches!(it, Controller::Keys(_)));
        let color = if controller.is_some() && !ready { self.teams.color(seat) } else { color };
        let detail = controller.map(|controller| describe_controller(ui, self.game, self.rules, controller));
        let detail = detail.or(bot.map(|level| describe_bot(level).into()));
        ui.caption(
            inside,
            &name,
            &detail.unwrap_or_else(|| describe_seat(&self.view.lobby, occupant)),
            color,
        );
        if !matches!(name.tag, Some(NameTag::Couch(1..))) {
            self.emotes.draw(ui, row, occupant.player.as_ref().map(|player| player.id));
        }
        request
    }

    /// Draws the faint card of a seat that nobody has, and returns the rest of its row.
    fn draw_open_seat(&self, ui: &mut Ui, row: Rect, seat: Seat) -> Rect {
        let mark = ui.canvas.mark();
        ui.card(row);
        let inside = self.draw_seat_icon(ui, row, seat, false);
        ui.canvas.fade_since(mark, 0.6);
        inside
    }

    /// Cuts the buttons that fill the first open seat off `row`. Returns a hint on joining by a key, if that is possible.
    fn offer_seat(
        &self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        players: &mut LocalPlayers,
        row: &mut Rect,
    ) -> Option<String> {
        if self.view.is_host() && ui.button(row.cut_right(100.0), "Add bot") {
            connection.session.add_bot(BotLevel::default());
        }
        // Only a device that has a seat already can take another.
        self.view.lobby.seat?;
        let sharer = Button::new("Add player").spoken("Add a player on this device");
        if self.rules.in_turns && ui.button(row.cut_right(112.0), sharer) {
            players.sharers = self.view.lobby.couch.len() as u8 + 1;
        }
        (!self.rules.in_turns && ui.input.device != Device::Touch).then(|| invitation(ui, &players.couch))
    }

    /// Draws a seat's icon, with a ring while its controller `is_active`. Returns the rest of the row.
    fn draw_seat_icon(&self, ui: &mut Ui, row: Rect, seat: Seat, is_active: bool) -> Rect {
        let mut inside = row.inset(((row.h - TARGET) / 2.0).clamp(0.0, 8.0), 0.0).middle(row.w, TARGET);
        let centre = inside.cut_left(TARGET).center() + vec2(2.0, 1.0);
        if is_active {
            ui.canvas.ring(centre, 20.0, 2.0, Paint::neon(self.teams.color(seat), 10.0));
        }
        self.game.draw_team_icon(&mut ui.canvas, seat, self.teams.of(seat), centre, 13.0);
        inside
    }
}

/// Says how someone else at this device can take a seat.
fn invitation(ui: &Ui, couch: &Couch) -> String {
    let free = Controller::all().filter(|&controller| !couch.has(controller));
    let keys = free.filter(|controller| matches!(controller, Controller::Keys(_))).take(3);
    let keys: Vec<_> = keys.map(|controller| ui.main_binding(controller, Action::Fire)).collect();
    let who = if couch.controller(0).is_some() { "Next player:" } else { "Sharing? Each of you" };
    format!("{who} press fire ({}, gamepad)", keys.join(", "))
}

fn label_open_seat(ui: &mut Ui, rect: Rect, hint: Option<String>) {
    if rect.w < 56.0 {
        return;
    }
    let style = if rect.w < 80.0 { Text::TINY } else { Text::BODY }.color(palette::MUTED);
    let Some(hint) = hint else { return ui.canvas.text(labels::OPEN_SEAT, rect, style) };
    let [upper, lower] = rect.two_lines();
    ui.canvas.text(labels::OPEN_SEAT, upper, style);
    ui.canvas.text(&hint, lower, Text::SMALL);
}
