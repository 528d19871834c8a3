//! The lobby's list of seats.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::{
    Seat,
    game::BotLevel,
    protocol::{Lobby, Occupant},
};

use super::{Step, rename::Rename};
use crate::{
    client::Client,
    games::Game,
    gfx::{Ink, Text, Tint, palette},
    roster::Name,
    ui::{Button, Layout, TARGET, Ui},
};

pub(super) struct Seats<'a> {
    pub(super) game: &'static dyn Game,
    pub(super) lobby: &'a Lobby,
}

impl Seats<'_> {
    pub(super) fn frame(&self, ui: &mut Ui, client: &mut Client, rect: Rect) -> Option<Step> {
        let rows = usize::from(self.game.info().max_seats);
        let seats = if self.lobby.flexible { rows } else { self.lobby.seats.len() };
        let occupant = |index: usize| self.lobby.seats.get(index).filter(|seat| is_taken(seat));
        let first_open = (0..seats).find(|&index| occupant(index).is_none());
        let mut step = None;
        for index in 0..seats {
            let row = rect.cell(1, rows, index);
            match occupant(index) {
                Some(occupant) => step = self.taken(ui, client, row, occupant).or(step),
                None => self.open(ui, client, row, Seat(index as u8), Some(index) == first_open),
            }
        }
        step
    }

    fn taken(&self, ui: &mut Ui, client: &mut Client, row: Rect, occupant: &Occupant) -> Option<Step> {
        let Occupant { seat, bot, ready, .. } = *occupant;
        let name = Name::in_seat(seat, occupant.player.as_ref(), bot);
        let is_own = self.lobby.seat == Some(seat);
        if is_own {
            ui.marked_card(row, palette::seat(seat));
        } else {
            ui.card(row);
        }
        let mut inside = self.draw_emblem(ui, row, seat);
        let corner = inside.cut_right(TARGET);
        let mut step = None;
        if let Some(level) = bot.filter(|_| may_change_room(self.lobby)) {
            let spoken = format!("{name}: {}", level.name());
            if ui.button(inside.cut_right(92.0), Button::new(level.name()).spoken(&spoken)) {
                client.session.set_bot(seat, next_level(level));
            }
            if ui.button(corner, Button::cross(&format!("Remove {name}"))) {
                client.session.remove_bot(seat);
            }
        } else {
            draw_readiness(ui, corner, ready);
        }
        if is_own && ui.button(inside.cut_right(92.0), "Rename") {
            step = Step::open(Rename::new(&name.text));
        }
        let color = if ready && bot.is_none() { palette::GREEN } else { palette::MUTED };
        let detail = bot.map_or_else(|| describe(self.lobby, occupant), |level| character(level).into());
        ui.caption(inside, &name, &detail, color);
        step
    }

    fn open(&self, ui: &mut Ui, client: &mut Client, row: Rect, seat: Seat, is_first: bool) {
        let mark = ui.canvas.mark();
        ui.card(row);
        let mut inside = self.draw_emblem(ui, row, seat);
        ui.canvas.fade_since(mark, 0.35);
        let may_add = is_first && may_change_room(self.lobby);
        if may_add && ui.button(inside.cut_right(92.0 + 8.0 + TARGET), "Add bot") {
            client.session.add_bot(BotLevel::default());
        }
        ui.canvas.text("Open seat", inside, Text::BODY.color(palette::MUTED.faded(0.6)));
    }

    /// Gives back the rest of the row.
    fn draw_emblem(&self, ui: &mut Ui, row: Rect, seat: Seat) -> Rect {
        let mut inside = row.inset(((row.h - TARGET) / 2.0).clamp(0.0, 8.0), 0.0).middle(row.w, TARGET);
        self.game.draw_emblem(&mut ui.canvas, seat, inside.cut_left(TARGET).center() + vec2(2.0, 1.0), 13.0);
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
    let words = [role(lobby.seat, "you"), role(host, "host"), Some(state)];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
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
