//! The lobby's list of seats.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat,
    game::BotLevel,
    labels,
    protocol::{Lobby, Occupant, Player},
};

use crate::{
    client::Client,
    games::Game,
    gfx::{Ink, Text, Tint, palette},
    input::{Action, Controller, Device, Intent},
    roster::{Name, Tag},
    screens::emotes::Emotes,
    ui::{Button, Layout, TARGET, Ui},
};

/// Keeps the rows of a small game from growing tall.
const FEWEST_ROWS: usize = 4;

/// What a row asks of the lobby.
pub(super) enum Request {
    Rename,
    Remove(Player),
}

pub(super) struct Seats<'a> {
    pub(super) game: &'static dyn Game,
    pub(super) lobby: &'a Lobby,
    pub(super) emotes: &'a Emotes,
}

impl Seats<'_> {
    pub(super) fn frame(&self, ui: &mut Ui, client: &mut Client, rect: Rect) -> Option<Request> {
        let most = usize::from(self.game.info().max_seats);
        let (rows, seats) =
            (most.max(FEWEST_ROWS), if self.lobby.flexible { most } else { self.lobby.seats.len() });
        let occupant = |index: usize| self.lobby.seats.get(index).filter(|seat| is_taken(seat));
        let first_open = (0..seats).find(|&index| occupant(index).is_none());
        let mut request = None;
        for index in 0..seats {
            let row = rect.cell(1, rows, index);
            match occupant(index) {
                Some(occupant) => request = self.taken(ui, client, row, occupant).or(request),
                None => self.open(ui, client, row, Seat(index as u8), Some(index) == first_open),
            }
        }
        request
    }

    fn taken(&self, ui: &mut Ui, client: &mut Client, row: Rect, occupant: &Occupant) -> Option<Request> {
        let Occupant { seat, bot, ready, .. } = *occupant;
        let (name, is_host) = (Name::in_lobby(occupant, self.lobby), may_change_room(self.lobby));
        let own = self.lobby.couch.iter().position(|&own| own == seat);
        ui.card_in(row, palette::seat(seat), own.is_some());
        let intents = || client.couch.intents(&ui.input, &ui.settings.bindings, self.lobby.couch.len());
        let is_stirring = own.is_some_and(|nth| intents()[nth] != Intent::default());
        let mut inside = self.draw_emblem(ui, row, seat, is_stirring);
        let (mut request, in_turns) = (None, self.game.info().in_turns);

        let is_removable = if own.is_some() { self.lobby.couch.len() > 1 } else { is_host };
        if is_removable && ui.button(inside.cut_right(TARGET), Button::cross(&format!("Remove {name}"))) {
            match (own, &occupant.player) {
                (Some(_), _) if in_turns => client.sharers = self.lobby.couch.len() as u8 - 1,
                (Some(nth), _) => client.couch.remove(nth),
                (None, Some(player)) => request = Some(Request::Remove(player.clone())),
                (None, None) => client.session.remove_bot(seat),
            }
        }
        if let Some(level) = bot.filter(|_| is_host) {
            let spoken = format!("{name}: {}", self.game.bot_level(level));
            if ui.button(inside.cut_right(92.0), Button::new(self.game.bot_level(level)).spoken(&spoken)) {
                client.session.set_bot(seat, next_level(level));
            }
        } else {
            draw_readiness(ui, inside.cut_right(if is_removable { 28.0 } else { TARGET }), ready);
        }
        let may_rename = own.is_some() && !is_removable && client.offline.is_none();
        if may_rename && ui.button(inside.cut_right(92.0), "Rename") {
            request = Some(Request::Rename);
        }

        let color = if ready && bot.is_none() { palette::GREEN } else { palette::MUTED };
        let controller = own
            .filter(|_| self.lobby.couch.len() > 1 && !in_turns)
            .and_then(|nth| client.couch.controller(nth));
        let detail = controller.map(|controller| describe_controller(ui, controller));
        let detail = detail.or(bot.map(|level| character(level).into()));
        ui.caption(inside, &name, &detail.unwrap_or_else(|| describe(self.lobby, occupant)), color);
        if !matches!(name.tag, Some(Tag::Couch(1..))) {
            self.emotes.draw(ui, row, occupant.player.as_ref().map(|player| player.id));
        }
        request
    }

    fn open(&self, ui: &mut Ui, client: &mut Client, row: Rect, seat: Seat, is_first: bool) {
        let mark = ui.canvas.mark();
        ui.card(row);
        let mut inside = self.draw_emblem(ui, row, seat, false);
        ui.canvas.fade_since(mark, 0.35);
        if is_first && may_change_room(self.lobby) && ui.button(inside.cut_right(100.0), "Add bot") {
            client.session.add_bot(BotLevel::default());
        }
        let (is_offered, in_turns) = (is_first && self.lobby.seat.is_some(), self.game.info().in_turns);
        let sharer = Button::new("Add player").spoken("Add a player on this device");
        if is_offered && in_turns && ui.button(inside.cut_right(112.0), sharer) {
            client.sharers = self.lobby.couch.len() as u8 + 1;
        }
        let style = if inside.w < 80.0 { Text::TINY } else { Text::BODY }.color(palette::MUTED.faded(0.6));
        if !is_offered || in_turns || ui.input.device == Device::Touch {
            return ui.canvas.text(labels::OPEN_SEAT, inside, style);
        }
        let [upper, lower] = inside.two_lines();
        ui.canvas.text(labels::OPEN_SEAT, upper, style);
        ui.canvas.text(&invitation(ui, client), lower, Text::SMALL);
    }

    /// It is ringed while its controller `is_stirring`. Gives back the rest of the row.
    fn draw_emblem(&self, ui: &mut Ui, row: Rect, seat: Seat, is_stirring: bool) -> Rect {
        let mut inside = row.inset(((row.h - TARGET) / 2.0).clamp(0.0, 8.0), 0.0).middle(row.w, TARGET);
        let centre = inside.cut_left(TARGET).center() + vec2(2.0, 1.0);
        if is_stirring {
            ui.canvas.ring(centre, 20.0, 2.0, Ink::neon(palette::seat(seat), 10.0));
        }
        self.game.draw_emblem(&mut ui.canvas, seat, centre, 13.0);
        inside
    }
}

pub(super) fn is_taken(occupant: &Occupant) -> bool {
    occupant.player.is_some() || occupant.bot.is_some()
}

/// A quick match is nobody's to change.
pub(super) fn may_change_room(lobby: &Lobby) -> bool {
    lobby.seat.is_some() && lobby.seat == lobby.host && lobby.starts_in_ms.is_none()
}

/// Such as "you, host, ready".
pub(super) fn describe(lobby: &Lobby, occupant: &Occupant) -> String {
    let state = match occupant {
        Occupant { bot: Some(level), .. } => level.name(),
        Occupant { away: true, .. } => "away",
        Occupant { ready: true, .. } => "ready",
        _ => "not ready",
    };
    let role = |seat, role| (seat == Some(occupant.seat)).then_some(role);
    let host = lobby.host.filter(|_| lobby.starts_in_ms.is_none());
    let words = [lobby.couch.contains(&occupant.seat).then_some("you"), role(host, "host"), Some(state)];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn describe_controller(ui: &Ui, controller: Controller) -> String {
    let [left, right, up, _, fire] = ui.main_bindings(controller);
    match controller {
        Controller::Keys(_) => format!("{left} {up} {right} fly · {fire} fires"),
        Controller::Pad(_) | Controller::Touch => controller.to_string(),
    }
}

/// How someone else at this device can sit down.
fn invitation(ui: &Ui, client: &Client) -> String {
    let free = Controller::all().filter(|&controller| !client.couch.has(controller));
    let keys = free.filter(|controller| matches!(controller, Controller::Keys(_))).take(3);
    let keys: Vec<_> = keys.map(|controller| ui.main_binding(controller, Action::Fire)).collect();
    format!("Couch: each press fire ({}, gamepad)", keys.join(", "))
}

fn character(level: BotLevel) -> &'static str {
    match level {
        BotLevel::Easy => "gentle, but unranked",
        BotLevel::Medium => "a fair opponent",
        _ => "knows every trick",
    }
}

fn next_level(level: BotLevel) -> BotLevel {
    match level {
        BotLevel::Easy => BotLevel::Medium,
        BotLevel::Medium => BotLevel::Hard,
        _ => BotLevel::Easy,
    }
}

fn draw_readiness(ui: &mut Ui, rect: Rect, ready: bool) {
    let centre = rect.center();
    if ready {
        for arm in [vec2(-5.0, -5.0), vec2(10.0, -11.0)] {
            let foot = centre + vec2(-2.5, 5.5);
            ui.canvas.line(foot, foot + arm, 2.5, Ink::neon(palette::GREEN, 8.0));
        }
    } else {
        ui.canvas.ring(centre, 8.0, 1.5, palette::EDGE);
    }
}
