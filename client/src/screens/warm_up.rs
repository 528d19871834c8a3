//! A practice match on this device, in which to try the controls until the room's own match begins.

use macroquad::prelude::Rect;
use seedcade_shared::{Millis, game::BotLevel, protocol::Lobby, room::RoomConfig, session::Session};

use super::{live_match::LiveMatch, route::Transition};
use crate::{
    client::ServerConnection,
    gfx::{Text, palette},
    input::Couch,
    local_room::LocalRoom,
    stage::ClientGame,
    ui::{Button, Layout, Ui},
    wording::count,
};

pub(super) struct WarmUpScreen {
    room: LocalRoom,
    session: Session,
    live_match: LiveMatch,
}

impl WarmUpScreen {
    pub(super) fn new(
        game: &'static dyn ClientGame,
        connection: &ServerConnection,
        couch: &Couch,
        now: Millis,
    ) -> Option<Self> {
        let rules = game.revision(connection.session.lobby()?.revision);
        let mut config = RoomConfig::new(game.id());
        (config.revision, config.flexible) = (Some(rules.revision), Some(true));
        let (mut room, mut session) = LocalRoom::open(&config, connection.player_name(), now).ok()?;
        session.set_couch(couch.size());
        room.exchange(&mut session);
        (couch.size()..rules.min_seats).for_each(|_| session.add_bot(BotLevel::Easy));
        Some(Self { room, session, live_match: LiveMatch::new(game, rules) })
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &ServerConnection,
        couch: &mut Couch,
    ) -> Option<Transition> {
        if self.session.lobby()?.playing.is_none() {
            self.session.set_ready(true);
        }
        let controls = self.live_match.controls(ui, &self.session, couch);
        self.room.update(&mut self.session, &controls, ui.now);
        let area = Rect { h: ui.safe.h - 20.0, ..ui.safe };
        let corner = self.live_match.draw(ui, area, &mut self.session, &connection.seat_names);
        let foot = ui.safe.inset(8.0, 4.0).cut_bottom(16.0);
        ui.canvas.text(
            &describe_room(connection.session.lobby()),
            foot,
            Text::SMALL.color(palette::GOLD).centred(),
        );
        let is_closed = corner.is_some_and(|rect| ui.button(rect, Button::cross("Back to lobby")));
        (is_closed || ui.interrupted()).then_some(Transition::Back)
    }

    pub(super) fn status(&self, lobby: Option<&Lobby>) -> String {
        format!("{} {}", describe_room(lobby), self.live_match.status())
    }
}

/// Says who is waiting in the real room.
fn describe_room(lobby: Option<&Lobby>) -> String {
    let Some(lobby) = lobby else { return String::new() };
    let others =
        || lobby.seats.iter().filter(|seat| seat.player.is_some() && !lobby.couch.contains(&seat.seat));
    match (others().count(), others().filter(|seat| seat.ready).count()) {
        (0, _) => "Warm-up. Nothing here counts.".into(),
        (others, ready) => format!("Warm-up. {} in the lobby, {ready} ready.", count(others as u32, "other")),
    }
}
