//! A room between matches.

mod bests;
mod invite;
mod layout;
mod seats;

use macroquad::prelude::Rect;
use seedcade_shared::{
    Millis,
    protocol::{Lobby, Player},
    session::Session,
};

use self::{
    invite::InviteCard,
    layout::LobbyLayout,
    seats::{SeatList, SeatRequest},
};
use super::{
    countdown::Countdown,
    emotes::Emotes,
    route::{Route, Transition},
    seating::{describe_seat, is_taken, may_change_room, options_summary, waiting_for},
};
use crate::{
    audio::ui_sounds,
    client::{Command, LocalPlayers, Notices, ServerConnection},
    gfx::{Lettering, Text, palette},
    input::{Couch, Device},
    roster::Roster,
    stage::ClientGame,
    ui::{Button, Icon, Layout, TARGET, Ui},
};

/// What the lobby compares between frames, to notice a newcomer or a new host.
#[derive(Clone, Copy)]
struct LobbyAttendance {
    is_host: bool,
    people: usize,
}

pub(super) struct LobbyScreen {
    game: &'static dyn ClientGame,
    invite: InviteCard,
    /// The countdown to the start of a quick match.
    countdown: Countdown,
    emotes: Emotes,
    /// The player whom the host has asked to remove, until the host confirms or cancels.
    removing: Option<Player>,
    /// The attendance in the last frame.
    last_frame: Option<LobbyAttendance>,
}

impl LobbyScreen {
    pub(super) fn new(game: &'static dyn ClientGame, couch: &mut Couch, device: Device) -> Self {
        couch.keep_device(device);
        let (invite, countdown, emotes) = Default::default();
        Self { game, invite, countdown, emotes, removing: None, last_frame: None }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        players: &mut LocalPlayers,
        notices: &mut Notices,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let lobby = &connection.session.lobby()?.clone();
        self.countdown.follow(lobby, ui.now);
        self.emotes.listen(ui, &mut connection.session);
        self.notice_arrivals(ui, players, notices, lobby);
        let (is_choosing, removing) = (self.emotes.is_choosing, self.removing.clone());
        let transition = ui.disabled_if(is_choosing || removing.is_some(), |ui| {
            self.page(ui, connection, players, commands, lobby)
        });
        if let Some(player) = removing {
            self.confirm_removal(ui, &mut connection.session, &player);
        } else if is_choosing {
            self.emotes.choose(ui, &mut connection.session);
        }
        transition
    }

    pub(super) fn status(&self, connection: &ServerConnection, now: Millis) -> String {
        let Some(lobby) = connection.session.lobby() else { return "Lobby.".into() };
        if let Some(player) = &self.removing {
            return format!("Remove {}?", player.name);
        }
        let roster = Roster::of(lobby);
        let taken = lobby.seats.iter().filter(|seat| is_taken(seat));
        let people: Vec<_> = taken
            .map(|seat| format!("{} ({})", roster.name(seat.seat), describe_seat(lobby, seat)))
            .collect();
        let said = self.emotes.status(lobby.seats.iter().filter_map(|seat| seat.player.as_ref()));
        let card = match &connection.offline {
            Some(offline) => bests::describe(&offline.bests, self.game.revision(lobby.revision), lobby),
            None => format!("Invite: {}", connection.public_address().invite(lobby.room)),
        };
        let (place, hint) =
            (connection.room_name(lobby), waiting_for(lobby, self.countdown.seconds_left(now)));
        format!("Lobby. {place}. Players: {}. {hint}{said} {card}", people.join(", "))
    }

    /// Lets people at this device join. It also plays a sound for a newcomer, and tells a new host that they
    /// are the host.
    fn notice_arrivals(
        &mut self,
        ui: &mut Ui,
        players: &mut LocalPlayers,
        notices: &mut Notices,
        lobby: &Lobby,
    ) {
        let rules = self.game.revision(lobby.revision);
        let is_covered = self.emotes.is_choosing || self.removing.is_some();
        if lobby.seat.is_some() && !is_covered && !rules.in_turns {
            let has_joined =
                players.couch.join_and_leave(&ui.input, &ui.settings.bindings, rules.max_seats.into());
            // Only the first gamepad works the menu. Otherwise the button with which a friend joins would
            // press Ready too.
            ui.listen_only_to_pad(players.couch.first_pad());
            if has_joined {
                ui.audio.play(ui_sounds::PRESS);
            }
        }
        let (is_host, people) =
            (may_change_room(lobby), lobby.seats.iter().filter(|seat| seat.player.is_some()).count());
        let Some(before) = self.last_frame.replace(LobbyAttendance { is_host, people }) else { return };
        if people > before.people {
            ui.audio.play(ui_sounds::JOIN);
        }
        if is_host && !before.is_host {
            notices.announce("You are the host now.");
        }
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        players: &mut LocalPlayers,
        commands: &mut Vec<Command>,
        lobby: &Lobby,
    ) -> Option<Transition> {
        let rules = self.game.revision(lobby.revision);
        let layout = if ui.is_tall() { LobbyLayout::tall(ui.page()) } else { LobbyLayout::wide(ui.page()) };
        let (now, mut transition) = (ui.now, None);
        // When several people share the device, B gives up one seat rather than leaving the room.
        let backed_out = ui.escaped() && (lobby.couch.len() < 2 || rules.in_turns || ui.interrupted());
        let left = ui.button(layout.leave, Button::new("Leave").fallback()) || backed_out;
        let (heading, color) = match self.countdown.seconds_left(now) {
            Some(seconds) => (format!("Starts in {seconds}"), palette::GREEN),
            None => (rules.name.into(), palette::CYAN),
        };
        ui.canvas.letter(&heading, layout.heading.inset(4.0, 0.0), Lettering::new(20.0, color).glowing());
        if ui.button(layout.settings, Button::icon(Icon::Sliders, "Settings")) {
            transition = Some(Transition::Open(Route::Settings));
        }
        match &connection.offline {
            Some(offline) => bests::draw(ui, layout.card, &offline.bests, rules, lobby),
            None => self.invite.frame(ui, connection, layout.card, lobby.room),
        }
        match (SeatList { game: self.game, rules, lobby, emotes: &self.emotes }).frame(
            ui,
            connection,
            players,
            layout.seats,
        ) {
            Some(SeatRequest::Rename) => transition = Some(Transition::Open(Route::Rename)),
            Some(SeatRequest::Remove(player)) => self.removing = Some(player),
            None => {}
        }
        transition = self.tools(ui, connection, lobby, layout.tools).or(transition);
        if layout.hint.h > 0.0 {
            let color = if lobby.starts_in_ms.is_some() { palette::GOLD } else { palette::MUTED };
            ui.canvas.text(
                &waiting_for(lobby, self.countdown.seconds_left(now)),
                layout.hint,
                Text::SMALL.color(color).centred(),
            );
        }
        if let Some(own) = lobby.seat.and_then(|seat| lobby.seats.get(seat.index())) {
            let button = match (own.ready, lobby.starts_in_ms) {
                (true, _) => Button::primary("Not ready").color(palette::VIOLET),
                (false, Some(_)) => Button::primary("Start now").color(palette::GREEN),
                (false, None) => Button::primary("Ready").color(palette::GREEN),
            };
            if ui.button(layout.ready, button) {
                connection.session.set_ready(!own.ready);
            }
        }
        if left {
            commands.push(Command::Leave);
        }
        transition
    }

    fn tools(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        lobby: &Lobby,
        mut row: Rect,
    ) -> Option<Transition> {
        let rules = self.game.revision(lobby.revision);
        let mut transition = None;
        if lobby.seat.is_some() && connection.offline.is_none() {
            self.emotes.button(ui, row.cut_right(TARGET));
        }
        let [options, warm_up] = row.columns();
        if ui.button(options, Button::card("Match options")) {
            transition = Some(Transition::Open(Route::MatchOptions));
        }
        let [upper, lower] = options.inset(8.0, 0.0).two_lines();
        ui.canvas.letter("Options", upper, Lettering::new(10.0, palette::WHITE));
        ui.canvas.text(&options_summary(rules, lobby), lower, Text::SMALL.centred());
        if rules.in_turns {
            if ui.button(warm_up, "Watch bots") {
                transition = Some(Transition::Open(Route::BotMatch));
            }
        } else if lobby.seat.is_some() && ui.button(warm_up, "Try controls") {
            transition = Some(Transition::Open(Route::WarmUp));
        }
        transition
    }

    fn confirm_removal(&mut self, ui: &mut Ui, session: &mut Session, player: &Player) {
        ui.dim_screen(0.7);
        let text = format!("{} will not be able to come back to this room.", player.name);
        let [keep, remove] = ui.dialog("Remove this player?", &text, palette::RED).columns();
        let is_kept = ui.button(keep, Button::primary("Keep")) || ui.escaped();
        let is_removed = ui.button(remove, Button::new("Remove").color(palette::RED));
        if is_removed {
            session.remove(player.id);
        }
        self.removing.take_if(|_| is_kept || is_removed);
    }
}
