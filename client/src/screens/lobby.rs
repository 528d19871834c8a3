//! A room between matches.

use macroquad::prelude::Rect;
use seedcade_shared::{Millis, protocol};

use super::{
    Screen, Step,
    countdown::Countdown,
    invite::Invite,
    seats::{self, Seats},
};
use crate::{
    client::Client,
    games::Game,
    gfx::{Lettering, Text, palette},
    roster::Roster,
    ui::{Button, Layout, TARGET, Ui},
    words::count,
};

/// Where each part of the lobby goes.
struct Plan {
    leave: Rect,
    heading: Rect,
    invite: Rect,
    seats: Rect,
    options: Rect,
    ready: Rect,
    hint: Rect,
}

impl Plan {
    fn tall(mut page: Rect) -> Self {
        let mut heading = page.cut_top(TARGET);
        let leave = heading.cut_left(84.0);
        let invite = page.cut_top((page.h - 410.0).clamp(136.0, 180.0));
        let ready = page.cut_bottom(if page.h > 450.0 { 60.0 } else { TARGET });
        let hint = page.cut_bottom(14.0);
        let options = page.cut_bottom(TARGET);
        Self { leave, heading, invite, seats: page, options, ready, hint }
    }

    fn wide(mut page: Rect) -> Self {
        let mut invite = page.cut_left((page.w * 0.33).max(216.0));
        let mut heading = invite.cut_top(TARGET);
        let leave = heading.cut_left(84.0);
        let mut options = page.cut_bottom(if page.h > 400.0 { 54.0 } else { TARGET });
        let ready = options.cut_right(options.w * 0.34);
        let hint = if page.h >= 274.0 { page.cut_bottom(14.0) } else { Rect::default() };
        Self { leave, heading, invite, seats: page, options, ready, hint }
    }
}

pub(super) struct Lobby {
    game: &'static dyn Game,
    invite: Invite,
    /// A quick match's wait as last announced, and when that ends.
    countdown: Countdown,
}

impl Lobby {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { game, invite: Invite::default(), countdown: Countdown::default() }
    }

    fn options(&self, ui: &mut Ui, client: &mut Client, lobby: &protocol::Lobby, mut rect: Rect) {
        let setting = self.game.lobby_setting();
        let value = setting.value_in(&lobby.settings);
        let setting_label = format!("{}: {value}", setting.label);
        let access = if lobby.public { "Public" } else { "Private" };
        if !seats::may_change_room(lobby) {
            let summary = format!("{setting_label}  ·  {access}");
            return ui.canvas.text(&summary, rect, Text::BODY.color(palette::MUTED).centred());
        }
        let access_rect = rect.cut_right(rect.w * 0.35);
        if ui.button(rect, setting_label.as_str()) {
            let mut settings = lobby.settings.clone();
            settings.insert(setting.name.into(), if value < setting.max { value + 1 } else { setting.min });
            client.session.configure(settings, lobby.seed, lobby.public);
        }
        if ui.button(access_rect, access) {
            client.session.configure(lobby.settings.clone(), lobby.seed, !lobby.public);
        }
    }

    /// What the room is waiting for.
    fn hint(&self, lobby: &protocol::Lobby, now: Millis) -> String {
        let roster = Roster::of(lobby);
        let unready: Vec<_> = lobby.seats.iter().filter(|seat| !seat.ready).map(|seat| seat.seat).collect();
        match (self.countdown.seconds_left(now), lobby.seat) {
            (Some(seconds), _) => format!("Starting in {seconds}. Bots fill the open seats."),
            (_, None) if lobby.queued => "You get the next seat that comes free.".into(),
            (_, None) => "You are watching.".into(),
            _ if !lobby.seats.iter().all(seats::is_taken) => {
                let remedy = if seats::may_change_room(lobby) {
                    "Invite a friend, or add a bot."
                } else {
                    "Invite a friend."
                };
                format!("A seat must be filled. {remedy}")
            }
            (_, Some(own)) if unready.contains(&own) => "The match starts when everyone is ready.".into(),
            _ => match unready[..] {
                [seat] => format!("Waiting for {}.", roster.name(seat)),
                _ => format!("Waiting for {}.", count(unready.len() as u32, "player")),
            },
        }
    }
}

impl Screen for Lobby {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let lobby = &client.session.lobby()?.clone();
        let now = client.platform.now();
        self.countdown.follow(lobby, now);

        let plan = if ui.is_tall() { Plan::tall(ui.page()) } else { Plan::wide(ui.page()) };
        let left = ui.button(plan.leave, Button::new("Leave").fallback()) || ui.escaped();
        let (heading, color) = match self.countdown.seconds_left(now) {
            Some(seconds) => (format!("Starts in {seconds}"), palette::GREEN),
            None => ("Lobby".into(), palette::CYAN),
        };
        ui.canvas.letter(&heading, plan.heading.inset(10.0, 0.0), Lettering::new(20.0, color).glowing());
        self.invite.frame(ui, client, plan.invite, lobby.room);
        let step = Seats { game: self.game, lobby }.frame(ui, client, plan.seats);
        self.options(ui, client, lobby, plan.options);
        if plan.hint.h > 0.0 {
            let color = if lobby.starts_in_ms.is_some() { palette::GOLD } else { palette::MUTED };
            ui.canvas.text(&self.hint(lobby, now), plan.hint, Text::SMALL.color(color).centred());
        }
        if let Some(own) = lobby.seat.and_then(|seat| lobby.seats.get(seat.index())) {
            let button = match (own.ready, lobby.starts_in_ms) {
                (true, _) => Button::primary("Not ready").color(palette::VIOLET),
                (false, Some(_)) => Button::primary("Start now").color(palette::GREEN),
                (false, None) => Button::primary("Ready").color(palette::GREEN),
            };
            if ui.button(plan.ready, button) {
                client.session.set_ready(!own.ready);
            }
        }
        if left {
            client.leave();
        }
        step
    }

    fn status(&self, client: &Client) -> String {
        let Some(lobby) = client.session.lobby() else { return "Lobby.".into() };
        let roster = Roster::of(lobby);
        let taken = lobby.seats.iter().filter(|seat| seats::is_taken(seat));
        let people: Vec<_> = taken
            .map(|seat| format!("{} ({})", roster.name(seat.seat), seats::describe(lobby, seat)))
            .collect();
        let (room, hint) = (lobby.room, self.hint(lobby, client.platform.now()));
        let invite = client.public_address().invite(room);
        format!("Lobby. Room {room}. Players: {}. {hint} Invite: {invite}", people.join(", "))
    }
}
