//! A room between matches.

mod bests;
mod invite;
mod options;
mod plan;
mod seats;
mod warm_up;

use macroquad::prelude::Rect;
use seedcade_shared::{Millis, protocol};

use self::{
    invite::Invite,
    options::Options,
    plan::Plan,
    seats::{Request, Seats},
    warm_up::WarmUp,
};
use super::{
    Screen, Step, bot_match::BotMatch, countdown::Countdown, emotes::Emotes, rename::Rename,
    settings::SettingsPage,
};
use crate::{
    audio::chimes,
    client::Client,
    games::Game,
    gfx::{Lettering, Text, palette},
    input::Device,
    roster::Roster,
    ui::{Button, Icon, Layout, TARGET, Ui},
    words::count,
};

pub(super) struct Lobby {
    game: &'static dyn Game,
    invite: Invite,
    /// A quick match's wait as last announced, and when that ends.
    countdown: Countdown,
    emotes: Emotes,
    /// Whom the host is about to send away.
    removing: Option<protocol::Player>,
    /// In the last frame: whether this player was the host, and how many seats people had.
    before: Option<(bool, usize)>,
}

impl Lobby {
    pub(super) fn new(game: &'static dyn Game, client: &mut Client, device: Device) -> Self {
        client.couch.arrive(device);
        let (invite, countdown, emotes) = Default::default();
        Self { game, invite, countdown, emotes, removing: None, before: None }
    }

    /// Lets people at this device join, and says who else has come or taken charge.
    fn greet(&mut self, ui: &mut Ui, client: &mut Client, lobby: &protocol::Lobby) {
        let is_covered = self.emotes.is_choosing || self.removing.is_some();
        if lobby.seat.is_some() && !is_covered && !self.game.info().in_turns {
            let has_joined =
                client.couch.gather(&ui.input, &ui.settings.bindings, self.game.info().max_seats.into());
            // Or a guest's button for joining would press Ready too.
            ui.heed_only(client.couch.first_pad());
            if has_joined {
                ui.audio.play(chimes::PRESS);
            }
        }
        let (is_host, people) =
            (seats::may_change_room(lobby), lobby.seats.iter().filter(|seat| seat.player.is_some()).count());
        let Some((was_host, people_before)) = self.before.replace((is_host, people)) else { return };
        if people > people_before {
            ui.audio.play(chimes::JOIN);
        }
        if is_host && !was_host {
            client.announce("You are the host now.");
        }
    }

    fn page(&mut self, ui: &mut Ui, client: &mut Client, lobby: &protocol::Lobby) -> Option<Step> {
        let plan = if ui.is_tall() { Plan::tall(ui.page()) } else { Plan::wide(ui.page()) };
        let (now, mut step) = (client.platform.now(), None);
        // On a couch, B gives up one seat rather than the room.
        let backed_out =
            ui.escaped() && (lobby.couch.len() < 2 || self.game.info().in_turns || ui.interrupted());
        let left = ui.button(plan.leave, Button::new("Leave").fallback()) || backed_out;
        let (heading, color) = match self.countdown.seconds_left(now) {
            Some(seconds) => (format!("Starts in {seconds}"), palette::GREEN),
            None => (self.game.info().name.into(), palette::CYAN),
        };
        ui.canvas.letter(&heading, plan.heading.inset(4.0, 0.0), Lettering::new(20.0, color).glowing());
        if ui.button(plan.settings, Button::icon(Icon::Sliders, "Settings")) {
            step = Step::open(SettingsPage::new(self.game));
        }
        match &client.offline {
            Some(offline) => bests::draw(ui, plan.card, &offline.bests, lobby),
            None => self.invite.frame(ui, client, plan.card, lobby.room),
        }
        match (Seats { game: self.game, lobby, emotes: &self.emotes }).frame(ui, client, plan.seats) {
            Some(Request::Rename) => step = Step::open(Rename::new(client.name())),
            Some(Request::Remove(player)) => self.removing = Some(player),
            None => {}
        }
        step = self.tools(ui, client, lobby, plan.tools).or(step);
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

    fn tools(
        &mut self,
        ui: &mut Ui,
        client: &mut Client,
        lobby: &protocol::Lobby,
        mut row: Rect,
    ) -> Option<Step> {
        let mut step = None;
        if lobby.seat.is_some() && client.offline.is_none() {
            self.emotes.button(ui, row.cut_right(TARGET));
        }
        let [options, warm_up] = row.columns();
        if ui.button(options, Button::card("Match options")) {
            step = Step::open(Options::new(self.game));
        }
        let [upper, lower] = options.inset(8.0, 0.0).two_lines();
        ui.canvas.letter("Options", upper, Lettering::new(10.0, palette::WHITE));
        ui.canvas.text(&options::gist(self.game, lobby), lower, Text::SMALL.centred());
        if self.game.info().in_turns {
            step = ui
                .button(warm_up, "Watch bots")
                .then(|| Step::open(BotMatch::new(self.game, lobby)?))
                .flatten()
                .or(step);
        } else if lobby.seat.is_some() && ui.button(warm_up, "Try controls") {
            step = WarmUp::new(self.game, client).and_then(Step::open);
        }
        step
    }

    fn confirm_removal(&mut self, ui: &mut Ui, client: &mut Client, player: &protocol::Player) {
        ui.veil(0.7);
        let text = format!("{} will not be able to come back to this room.", player.name);
        let [keep, remove] = ui.dialog("Remove this player?", &text, palette::RED).columns();
        let is_kept = ui.button(keep, Button::primary("Keep")) || ui.escaped();
        let is_removed = ui.button(remove, Button::new("Remove").color(palette::RED));
        if is_removed {
            client.session.remove(player.id);
        }
        self.removing.take_if(|_| is_kept || is_removed);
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
        self.countdown.follow(lobby, client.platform.now());
        self.emotes.listen(ui, &mut client.session);
        self.greet(ui, client, lobby);
        let (is_choosing, removing) = (self.emotes.is_choosing, self.removing.clone());
        let step = ui.under(is_choosing || removing.is_some(), |ui| self.page(ui, client, lobby));
        if let Some(player) = removing {
            self.confirm_removal(ui, client, &player);
        } else if is_choosing {
            self.emotes.choose(ui, &mut client.session);
        }
        step
    }

    fn needs_room(&self) -> bool {
        true
    }

    fn status(&self, client: &Client) -> String {
        let Some(lobby) = client.session.lobby() else { return "Lobby.".into() };
        if let Some(player) = &self.removing {
            return format!("Remove {}?", player.name);
        }
        let roster = Roster::of(lobby);
        let taken = lobby.seats.iter().filter(|seat| seats::is_taken(seat));
        let people: Vec<_> = taken
            .map(|seat| format!("{} ({})", roster.name(seat.seat), seats::describe(lobby, seat)))
            .collect();
        let said = self.emotes.status(lobby.seats.iter().filter_map(|seat| seat.player.as_ref()));
        let card = match &client.offline {
            Some(offline) => bests::describe(&offline.bests, lobby),
            None => format!("Invite: {}", client.public_address().invite(lobby.room)),
        };
        let (place, hint) = (client.whereabouts(lobby), self.hint(lobby, client.platform.now()));
        format!("Lobby. {place}. Players: {}. {hint}{said} {card}", people.join(", "))
    }
}
