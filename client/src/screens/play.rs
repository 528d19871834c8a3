//! A match, played or watched.

use seedcade_shared::{Millis, game::Controls, protocol::Lobby, room::RANKED_PAUSES, session::Link};

use super::{Screen, Step, cockpit::Cockpit, countdown::Countdown, settings::SettingsPage};
use crate::{
    api::{self, Remote, boards::SCORE, players::Profile},
    client::Client,
    games::Game,
    gfx::{Lettering, Text, palette},
    roster::Roster,
    ui::{Button, Icon, Layout, Ui},
    words::count,
};

/// A pause that the room has not granted by then is asked for again.
const ASK_AGAIN_AFTER: Millis = 500;

/// Whoever is still playing as the menu opens must not work it.
const DEAF_SECONDS: f32 = 0.7;

pub(super) struct Play {
    game: &'static dyn Game,
    cockpit: Cockpit,
    /// The menu of a match that cannot be paused.
    is_asking_to_leave: bool,
    /// Runs at the end of a pause, and while the match waits for its players after a restart.
    countdown: Countdown,
    may_ask_to_pause_at: Millis,
    /// How long the menu has been open, and the gamepad that opened it.
    menu_age: f32,
    menu_pad: Option<u8>,
    /// Whether the stage has been given the match's last events.
    has_seen_end: bool,
    /// Holds the score to beat.
    profile: Remote<Profile>,
}

impl Play {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        let (cockpit, countdown) = (Cockpit::new(game), Countdown::default());
        Self {
            game,
            cockpit,
            is_asking_to_leave: false,
            countdown,
            may_ask_to_pause_at: 0,
            menu_age: 0.0,
            menu_pad: None,
            has_seen_end: false,
            profile: Remote::default(),
        }
    }

    fn best(&mut self, client: &mut Client, lobby: &Lobby) -> Option<(&'static str, i64)> {
        let game = self.game.info();
        let is_own_score = game.largest_team() == 1 || lobby.seats.len() == 1;
        (game.is_for_score() && is_own_score && lobby.seat.is_some()).then_some(())?;
        if let Some(offline) = &client.offline {
            return Some(("Offline best", offline.bests.of(game.id, &lobby.settings, 1).next()?.score));
        }
        self.profile.ask(&mut client.platform, api::players::profile(client.session.player()?.id));
        let career = self.profile.value()?.games.iter().find(|career| career.game == game.id)?;
        Some(("Best", career.boards.get(SCORE.id)?.value))
    }

    fn seconds_to_go_on(&self, client: &Client) -> Option<u64> {
        self.countdown.seconds_left(client.platform.now()).filter(|_| client.session.link() == Link::Online)
    }

    /// High up and light, so that players can find their ships meanwhile.
    fn draw_wait(ui: &mut Ui, heading: &str, line: &str) {
        let card = ui.page().inset(0.0, ui.page().h * 0.14).cut_top(96.0).middle(300.0, 96.0);
        ui.marked_card(card, palette::GREEN);
        let mut inside = card.inset(14.0, 12.0);
        ui.canvas.letter(heading, inside.cut_top(44.0), Lettering::new(20.0, palette::GREEN).glowing());
        ui.canvas.text(line, inside, Text::SMALL.color(palette::MUTED).centred());
    }

    fn pause(&mut self, client: &mut Client) {
        let now = client.platform.now();
        if now >= self.may_ask_to_pause_at {
            self.may_ask_to_pause_at = now + ASK_AGAIN_AFTER;
            client.session.set_paused(true);
        }
    }

    fn menu(&mut self, ui: &mut Ui, client: &mut Client, lobby: &Lobby) -> Option<Step> {
        self.menu_age += ui.dt;
        if self.menu_age < DEAF_SECONDS {
            ui.take_arrows();
            ui.heed_only(None);
        } else if let Some(pad) = self.menu_pad.filter(|&pad| ui.input.pads.get(pad).is_some()) {
            ui.heed_only(Some(pad));
        }
        ui.veil(0.6);
        let (heading, text, stay) = match lobby.is_paused_by_player() {
            true => ("Paused", pause_terms(client, lobby), "Resume"),
            false => ("Leave the match?", "The others play on without you.".into(), "Stay"),
        };
        let [stay_rect, settings, leave] = ui.dialog(heading, &text, palette::VIOLET).columns();
        if ui.button(stay_rect, Button::primary(stay)) || ui.escaped() || ui.interrupted() {
            self.is_asking_to_leave = false;
            if lobby.is_paused_by_player() {
                client.session.set_paused(false);
            }
        }
        let opens_settings = ui.button(settings, "Settings");
        if ui.button(leave, Button::new("Leave").color(palette::RED)) {
            client.leave();
        }
        opens_settings.then(|| Step::open(SettingsPage::new(self.game)))?
    }
}

impl Screen for Play {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let lobby = &client.session.lobby()?.clone();
        self.countdown.follow(lobby, client.platform.now());
        self.cockpit.best = self.best(client, lobby);
        let seed = client.session.mirror().map(|mirror| mirror.setup().seed);
        if let Some(ghost) = client.ghost.as_ref().filter(|ghost| Some(ghost.replay.setup().seed) == seed) {
            self.cockpit.haunt(ghost);
        }
        let is_covered = self.is_asking_to_leave || lobby.paused;
        let corner = ui.under(is_covered, |ui| self.cockpit.draw(ui, ui.safe, &mut client.session));
        self.has_seen_end = lobby.playing.is_none();
        if self.has_seen_end {
            return None;
        }
        if lobby.paused {
            ui.audio.music = None;
        }
        if let Some(seconds) = self.seconds_to_go_on(client) {
            let is_waiting = seconds > 3 && lobby.seats.iter().any(|seat| seat.away);
            let line = if is_waiting { "Waiting for the others to come back" } else { "Get ready" };
            Self::draw_wait(ui, &format!("Going on in {seconds}"), line);
        } else if lobby.is_paused_by_player() && lobby.seat.is_none() {
            Self::draw_wait(ui, "Paused", "Waiting for the player");
        }
        if self.is_asking_to_leave || lobby.is_paused_by_player() && lobby.seat.is_some() {
            return self.menu(ui, client, lobby);
        }

        let may_pause = lobby.may_pause && client.session.link() == Link::Online;
        let button =
            if may_pause { Button::icon(Icon::Pause, "Pause") } else { Button::cross("Leave match") };
        let is_pressed = corner.is_some_and(|rect| ui.button(rect, button)) || ui.interrupted();
        // Cards can wait.
        let is_distracted =
            !self.game.info().has_secrets() && (ui.input.is_unfocused || ui.input.pads.unplugged.is_some());
        self.menu_age = 0.0;
        if is_pressed || is_distracted {
            self.menu_pad = ui.input.pads.starter();
        }
        if may_pause && (is_pressed || is_distracted) {
            self.pause(client);
        } else if lobby.seat.is_some() {
            self.is_asking_to_leave = is_pressed;
        } else if is_pressed || ui.escaped() {
            client.leave();
        }
        None
    }

    fn is_busy(&self) -> bool {
        self.game.info().has_secrets() && (!self.has_seen_end || self.cockpit.is_busy())
    }

    fn needs_room(&self) -> bool {
        true
    }

    fn status(&self, client: &Client) -> String {
        let Some(lobby) = client.session.lobby() else { return "Match.".into() };
        let roster = Roster::of(lobby);
        let seats =
            lobby.couch.iter().map(|&seat| format!("{} in seat {}", roster.name(seat), seat.index() + 1));
        let role = match lobby.seat {
            Some(_) => format!("You are {}.", seats.collect::<Vec<_>>().join(" and ")),
            None if lobby.queued => "Watching until the next match.".into(),
            None => "Watching.".into(),
        };
        let halt = match self.seconds_to_go_on(client) {
            Some(seconds) => format!(" Going on in {seconds}."),
            None if lobby.is_paused_by_player() => " Paused.".into(),
            None => String::new(),
        };
        let question = if self.is_asking_to_leave { " Leave the match?" } else { "" };
        format!("Match. {}. {role} {}{halt}{question}", client.whereabouts(lobby), self.cockpit.status())
    }

    fn controls(&mut self, ui: &Ui, client: &mut Client) -> Vec<Controls> {
        // So that a couch outlasts a reload.
        if let Some(lobby) = client.session.lobby().filter(|lobby| lobby.playing.is_some()) {
            client.sharers = lobby.couch.len().max(1) as u8;
        }
        let controls = self.cockpit.controls(ui, &client.session, &mut client.couch);
        if self.is_asking_to_leave { Vec::new() } else { controls }
    }

    fn backdrop(&self) -> f32 {
        0.0
    }
}

fn pause_terms(client: &Client, lobby: &Lobby) -> String {
    let ranking = match RANKED_PAUSES.checked_sub(lobby.pauses) {
        _ if client.offline.is_some() => return "Take your time.".into(),
        Some(0) => "One more pause keeps this match off the leaderboard.".into(),
        Some(left) => format!("A match for the leaderboard may have {} more.", count(left, "pause")),
        None => "It has been paused too often for the leaderboard.".into(),
    };
    format!("The server waits for ten minutes. {ranking}")
}
