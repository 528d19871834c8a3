//! A match, played or watched.

use seedcade_shared::{game::Controls, session::Link};

use super::{Screen, Step, countdown::Countdown};
use crate::{
    client::Client,
    games::{Feed, Game, Stage},
    gfx::{Lettering, Text, Tint, palette},
    roster::Roster,
    ui::{Button, Layout, Ui},
};

pub(super) struct Play {
    stage: Box<dyn Stage>,
    is_asking_to_leave: bool,
    /// Runs while the match waits for its players after the server restarted.
    comeback: Countdown,
}

impl Play {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { stage: game.stage(), is_asking_to_leave: false, comeback: Countdown::default() }
    }

    fn seconds_to_go_on(&self, client: &Client) -> Option<u64> {
        self.comeback.seconds_left(client.platform.now()).filter(|_| client.session.link() == Link::Online)
    }

    /// High up and light, so that players can find their ships meanwhile.
    fn draw_comeback(ui: &mut Ui, seconds: u64, is_anyone_missing: bool) {
        let card = ui.page().inset(0.0, ui.page().h * 0.14).cut_top(96.0).middle(300.0, 96.0);
        ui.marked_card(card, palette::GREEN);
        let mut inside = card.inset(14.0, 12.0);
        let heading = Lettering::new(20.0, palette::GREEN).glowing();
        ui.canvas.letter(&format!("Going on in {seconds}"), inside.cut_top(44.0), heading);
        let line =
            if is_anyone_missing { "Waiting for the others to come back" } else { "The server is back" };
        ui.canvas.text(line, inside, Text::SMALL.color(palette::MUTED).centred());
    }

    fn ask_to_leave(&mut self, ui: &mut Ui, client: &mut Client) {
        ui.canvas.block(ui.screen, palette::NIGHT.faded(0.6));
        let [stay, leave] =
            ui.dialog("Leave the match?", "The others play on without you.", palette::VIOLET).columns();
        if ui.button(stay, Button::primary("Stay")) || ui.escaped() {
            self.is_asking_to_leave = false;
        }
        if ui.button(leave, Button::new("Leave").color(palette::RED)) {
            client.leave();
        }
    }
}

impl Screen for Play {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let lobby = client.session.lobby()?;
        let (roster, is_anyone_missing) = (Roster::of(lobby), lobby.seats.iter().any(|seat| seat.away));
        self.comeback.follow(lobby, client.platform.now());
        let corner = self.stage.draw(ui, ui.safe, Feed::Live(&mut client.session), &roster);
        if let Some(seconds) = self.seconds_to_go_on(client) {
            Self::draw_comeback(ui, seconds, is_anyone_missing && seconds > 3);
        }
        if self.is_asking_to_leave {
            self.ask_to_leave(ui, client);
        } else if corner.is_some_and(|rect| ui.button(rect, Button::cross("Leave match"))) || ui.escaped() {
            match roster.own {
                Some(_) => self.is_asking_to_leave = true,
                None => client.leave(),
            }
        }
        None
    }

    fn status(&self, client: &Client) -> String {
        let Some(lobby) = client.session.lobby() else { return "Match.".into() };
        let role = match lobby.seat {
            Some(seat) => format!("You are {} in seat {}.", Roster::of(lobby).name(seat), seat.index() + 1),
            None if lobby.queued => "Watching until the next match.".into(),
            None => "Watching.".into(),
        };
        let question = if self.is_asking_to_leave { " Leave the match?" } else { "" };
        let comeback = self
            .seconds_to_go_on(client)
            .map(|seconds| format!(" Going on in {seconds}."))
            .unwrap_or_default();
        format!("Match. Room {}. {role} {}{comeback}{question}", lobby.room, self.stage.status())
    }

    fn controls(&mut self, ui: &Ui) -> Controls {
        if self.is_asking_to_leave { Controls::NONE } else { self.stage.controls(ui) }
    }

    fn backdrop(&self) -> f32 {
        0.0
    }
}
