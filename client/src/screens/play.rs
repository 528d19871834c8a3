//! A match, played or watched.

use seedcade_shared::game::Controls;

use super::{Screen, Step};
use crate::{
    client::Client,
    games::{Feed, Game, Stage},
    gfx::{Tint, palette},
    roster::Roster,
    ui::{Button, Layout, Ui},
};

pub(super) struct Play {
    stage: Box<dyn Stage>,
    is_asking_to_leave: bool,
}

impl Play {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { stage: game.stage(), is_asking_to_leave: false }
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
        let roster = Roster::of(client.session.lobby()?);
        let corner = self.stage.draw(ui, ui.safe, Feed::Live(&mut client.session), &roster);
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
        format!("Match. Room {}. {role} {}{question}", lobby.room, self.stage.status())
    }

    fn controls(&mut self, ui: &Ui) -> Controls {
        if self.is_asking_to_leave { Controls::NONE } else { self.stage.controls(ui) }
    }

    fn backdrop(&self) -> f32 {
        0.0
    }
}
