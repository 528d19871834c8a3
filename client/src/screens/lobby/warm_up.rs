//! Trying the controls in a match on this device, until the room's own begins.

use macroquad::prelude::Rect;
use seedcade_shared::{game::BotLevel, room::RoomConfig, session::Session};

use crate::{
    client::Client,
    games::Game,
    gfx::{Text, palette},
    local::Local,
    screens::{Screen, Step, cockpit::Cockpit},
    ui::{Button, Layout, Ui},
    words::count,
};

pub(super) struct WarmUp {
    local: Local,
    session: Session,
    cockpit: Cockpit,
}

impl WarmUp {
    pub(super) fn new(game: &'static dyn Game, client: &Client) -> Option<Self> {
        let mut config = RoomConfig::new(game.id());
        config.flexible = Some(true);
        let (mut local, mut session) = Local::open(&config, client.name(), client.platform.now()).ok()?;
        session.set_couch(client.couch.size());
        local.exchange(&mut session);
        (client.couch.size()..game.info().min_seats).for_each(|_| session.add_bot(BotLevel::Easy));
        Some(Self { local, session, cockpit: Cockpit::new(game) })
    }
}

impl Screen for WarmUp {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        if self.session.lobby()?.playing.is_none() {
            self.session.set_ready(true);
        }
        let controls = self.cockpit.controls(ui, &self.session, &mut client.couch);
        self.local.update(&mut self.session, &controls, client.platform.now());
        let area = Rect { h: ui.safe.h - 20.0, ..ui.safe };
        let corner = self.cockpit.draw(ui, area, &mut self.session);
        let foot = ui.safe.inset(8.0, 4.0).cut_bottom(16.0);
        ui.canvas.text(&news(client), foot, Text::SMALL.color(palette::GOLD).centred());
        let is_closed = corner.is_some_and(|rect| ui.button(rect, Button::cross("Back to lobby")));
        (is_closed || ui.interrupted()).then_some(Step::Back)
    }

    fn status(&self, client: &Client) -> String {
        format!("{} {}", news(client), self.cockpit.status())
    }

    fn backdrop(&self) -> f32 {
        0.0
    }
}

/// How the real room stands.
fn news(client: &Client) -> String {
    let Some(lobby) = client.session.lobby() else { return String::new() };
    let others =
        || lobby.seats.iter().filter(|seat| seat.player.is_some() && !lobby.couch.contains(&seat.seat));
    match (others().count(), others().filter(|seat| seat.ready).count()) {
        (0, _) => "Warm-up. Nothing here counts.".into(),
        (others, ready) => format!("Warm-up. {} in the lobby, {ready} ready.", count(others as u32, "other")),
    }
}
