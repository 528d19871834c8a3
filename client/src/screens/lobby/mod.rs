//! A room between matches.

mod bests;
mod crowd;
mod invite;
mod layout;
mod ready;
mod seats;

use macroquad::prelude::Rect;
use seedcade_shared::{Millis, protocol::Player};

use self::{
    invite::InviteCard,
    layout::LobbyLayout,
    seats::{SeatList, SeatRequest},
};
use super::{
    countdown::Countdown,
    emotes::Emotes,
    room_view::{RoomView, describe_score, describe_status},
    route::{Route, Transition},
    seating::{describe_seat, is_taken, options_summary, ranking_warning, waiting_for},
    teams::Teams,
};
use crate::{
    audio::ui_sounds,
    bests::Bests,
    client::{Command, LocalPlayers, Notices, ServerConnection},
    gfx::{Lettering, Text, palette},
    input::{Couch, Device},
    roster::Name,
    stage::ClientGame,
    ui::{Button, Icon, Layout, Question, TARGET, Ui},
};

const LINE_HEIGHT: f32 = 16.0;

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
        bests: &Bests,
        notices: &mut Notices,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let view = &RoomView::of(connection)?;
        if connection.take_new_podium() {
            return Some(Transition::Open(Route::Party));
        }
        self.countdown.follow(&view.lobby, ui.now);
        self.emotes.listen(ui, &mut connection.session);
        self.notice_arrivals(ui, players, notices, view);
        let (is_choosing, is_enlarged, removing) =
            (self.emotes.is_choosing, self.invite.is_enlarged, self.removing.clone());
        let transition =
            ui.disabled_if(self.is_covered(), |ui| self.page(ui, connection, players, bests, commands, view));
        if let Some(player) = removing {
            let answer = ui.ask(&removal_question(&player));
            if answer == Some(true) {
                connection.session.remove(player.id);
            }
            self.removing.take_if(|_| answer.is_some());
        } else if is_choosing {
            self.emotes.choose(ui, &mut connection.session);
        } else if is_enlarged {
            self.invite.draw_enlarged(ui, view.lobby.room);
        }
        transition
    }

    pub(super) fn status(&self, connection: &ServerConnection, bests: &Bests, now: Millis) -> String {
        let Some(view) = &RoomView::of(connection) else { return "Lobby.".into() };
        if let Some(player) = &self.removing {
            return format!("Remove {}?", player.name);
        }
        let (lobby, rules) = (&view.lobby, self.game.revision(view.lobby.revision));
        let said = self.emotes.status(view.present().map(|person| &person.player));
        let card = match &connection.offline {
            Some(_) => bests::describe(bests, rules, lobby),
            None => format!("Invite: {}", connection.public_address().invite(lobby.room)),
        };
        let (place, hint) =
            (connection.room_name(lobby), waiting_for(view, rules, self.countdown.seconds_left(now), now));
        let progress = view.progress().map(|progress| format!(" {progress}.")).unwrap_or_default();
        let score = view.running_score();
        let score =
            if score.is_empty() { String::new() } else { format!(" Score: {}", describe_score(&score)) };
        let warning = ranking_warning(connection, rules).map(|it| format!(" {it}")).unwrap_or_default();
        let teams = if view.is_crowd() {
            String::new()
        } else {
            Teams::in_lobby(self.game, lobby).describe(&view.roster())
        };
        format!(
            "Lobby. {place}. Players: {}{teams} {hint}{said} Game: {}.{progress}{score}{warning} {card}",
            describe_people(view),
            rules.name
        )
    }

    fn is_covered(&self) -> bool {
        self.emotes.is_choosing || self.invite.is_enlarged || self.removing.is_some()
    }

    /// Lets people at this device join. It also plays a sound for a newcomer, and tells a new host that they
    /// are the host.
    fn notice_arrivals(
        &mut self,
        ui: &mut Ui,
        players: &mut LocalPlayers,
        notices: &mut Notices,
        view: &RoomView,
    ) {
        let rules = self.game.revision(view.lobby.revision);
        if view.lobby.seat.is_some() && !self.is_covered() && !ui.is_covered() && !rules.in_turns {
            let has_joined =
                players.couch.join_and_leave(&ui.input, &ui.settings.bindings, rules.max_seats.into());
            // Only the first gamepad works the menu. Otherwise the button with which a friend joins would
            // press Ready too.
            ui.listen_only_to_pad(players.couch.first_pad());
            if has_joined {
                ui.audio.play(ui_sounds::JOIN);
            }
        }
        let (is_host, people) = (view.is_host(), view.present().count());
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
        bests: &Bests,
        commands: &mut Vec<Command>,
        view: &RoomView,
    ) -> Option<Transition> {
        let (lobby, rules) = (&view.lobby, self.game.revision(view.lobby.revision));
        let warning = ranking_warning(connection, rules);
        let hint_height = if warning.is_some() { 2.0 * LINE_HEIGHT } else { LINE_HEIGHT };
        let layout = match ui.is_tall() {
            true => LobbyLayout::tall(ui.page(), if view.is_crowd() { 142.0 } else { 180.0 }, hint_height),
            false => LobbyLayout::wide(ui.page(), ready::most_buttons(view), hint_height),
        };
        // When several people share the device, B gives up one seat rather than leaving the room.
        let backed_out = ui.escaped() && (lobby.couch.len() < 2 || rules.in_turns || ui.interrupted());
        if ui.button(layout.leave, Button::new("Leave").fallback()) || backed_out {
            commands.push(Command::ask_to_leave("Leave the room?", cost_of_leaving(connection, view)));
        }
        let mut route = self.heading(ui, view, layout.heading);
        route = ui
            .button(layout.settings, Button::icon(Icon::Sliders, "Settings"))
            .then_some(Route::Settings)
            .or(route);
        let help =
            if ui.is_tall() { Button::icon(Icon::Help, "How to play") } else { Button::new("How to play") };
        route = ui.button(layout.help, help).then_some(Route::Help).or(route);
        match &connection.offline {
            Some(_) => bests::draw(ui, layout.card, bests, rules, lobby),
            None => self.invite.frame(ui, connection, self.game, layout.card, lobby.room),
        }
        if view.is_crowd() {
            route = crowd::frame(ui, view, players, &self.emotes, layout.seats).or(route);
        } else {
            let teams = Teams::in_lobby(self.game, &view.lobby);
            let list = SeatList { game: self.game, rules, view, emotes: &self.emotes, teams };
            match list.frame(ui, connection, players, layout.seats) {
                Some(SeatRequest::Rename) => route = Some(Route::Rename),
                Some(SeatRequest::NameSeat(nth)) => route = Some(Route::SeatName(nth)),
                Some(SeatRequest::Remove(player)) => self.removing = Some(player),
                None => {}
            }
        }
        route = self.tools(ui, connection, view, layout.tools).or(route);
        if layout.hint.h > 0.0 {
            let is_urgent = lobby.starts_in_ms.is_some() || view.seconds_to_forfeit(ui.now).is_some();
            let style = Text::SMALL.color(if is_urgent { palette::GOLD } else { palette::MUTED }).centred();
            let line = Rect { h: LINE_HEIGHT, ..layout.hint };
            ui.canvas.text(
                &waiting_for(view, rules, self.countdown.seconds_left(ui.now), ui.now),
                line,
                style,
            );
            let below = line.offset([0.0, LINE_HEIGHT].into());
            let warning = warning.unwrap_or_default();
            ui.canvas.text(
                &warning,
                below,
                ui.canvas.fitted(&warning, below.w, style.color(palette::ORANGE), 10.0),
            );
        }
        ready::frame(ui, view, &mut connection.session, layout.ready);
        route.map(Transition::Open)
    }

    /// Draws the game's name. For the host, it is also the button that changes the game.
    fn heading(&self, ui: &mut Ui, view: &RoomView, rect: Rect) -> Option<Route> {
        let (title, color) = match self.countdown.seconds_left(ui.now) {
            Some(seconds) => (format!("Starts in {seconds}"), palette::GREEN),
            None => (self.game.newest().name.into(), palette::CYAN),
        };
        let is_pressed = view.may_switch() && ui.button(rect, Button::card("Change game"));
        let game = self.countdown.seconds_left(ui.now).map(|_| self.game.newest().name.into());
        match game.or(view.progress()).or(view.may_switch().then(|| "Change game".into())) {
            Some(note) => {
                let [upper, lower] = rect.inset(8.0, 0.0).two_lines();
                ui.canvas.letter(&title, upper, Lettering::new(13.0, color).glowing());
                ui.canvas.text(&note, lower, Text::SMALL.color(palette::WHITE).centred());
            }
            None => ui.canvas.letter(&title, rect.inset(4.0, 0.0), Lettering::new(20.0, color).glowing()),
        }
        is_pressed.then_some(Route::SwitchGame)
    }

    fn tools(
        &mut self,
        ui: &mut Ui,
        connection: &ServerConnection,
        view: &RoomView,
        mut row: Rect,
    ) -> Option<Route> {
        let rules = self.game.revision(view.lobby.revision);
        if view.own_status().is_some() && connection.offline.is_none() {
            self.emotes.button(ui, row.cut_right(TARGET));
        }
        let mut route = None;
        if view.party.is_some() || view.is_host() {
            let label = if view.party.is_some() { "Party" } else { "People" };
            route = ui
                .button(row.cut_left((row.w * 0.21).max(64.0)), Button::new(label).color(palette::GOLD))
                .then_some(Route::Party);
        }
        let warm_up = row.cut_right(row.w * 0.43);
        let options = row;
        route = ui.button(options, Button::card("Match options")).then_some(Route::MatchOptions).or(route);
        let [upper, lower] = options.inset(5.0, 0.0).two_lines();
        ui.canvas.letter("Options", upper, Lettering::new(10.0, palette::WHITE));
        ui.canvas.text(&options_summary(rules, &view.lobby), lower, Text::SMALL.centred());
        if rules.in_turns {
            ui.button(warm_up, "Watch bots").then_some(Route::BotMatch).or(route)
        } else {
            (view.lobby.seat.is_some() && ui.button(warm_up, "Warm up")).then_some(Route::WarmUp).or(route)
        }
    }
}

fn removal_question(player: &Player) -> Question {
    let text = format!("{} will not be able to come back to this room.", player.name);
    Question { heading: "Remove this player?", text, answers: ["Keep", "Remove"] }
}

fn cost_of_leaving(connection: &ServerConnection, view: &RoomView) -> String {
    match connection.offline {
        Some(_) => "Its bots, options and points go. Your best scores stay.".into(),
        None => format!("To come back, you will need its code: {}.", view.lobby.room),
    }
}

fn describe_people(view: &RoomView) -> String {
    let (lobby, roster) = (&view.lobby, view.roster());
    let seats = lobby.seats.iter().filter(|seat| is_taken(seat));
    let seated = seats.map(|seat| format!("{} ({})", roster.name(seat.seat), describe_seat(lobby, seat)));
    let others = view.present().filter(|person| !view.is_at_own_table(person.player.id));
    let others =
        others.map(|person| format!("{} ({})", Name::of(&person.player), describe_status(person.status)));
    let table = if view.is_crowd() { format!(" {}", crowd::describe_table(view)) } else { String::new() };
    format!("{}.{table}", seated.chain(others).collect::<Vec<_>>().join(", "))
}
