//! A live match with this device's controllers wired to it.

use macroquad::prelude::Rect;
use seedcade_shared::{game::Controls, session::Session};

use crate::{
    games::{Feed, Game, Ghost, Spare, Stage},
    gfx::palette,
    input::{Couch, Device},
    roster::{Roster, Tag},
    ui::{Layout, Ui},
};

pub(super) struct Cockpit {
    stage: Box<dyn Stage>,
    in_turns: bool,
    /// As the match last had it, for after its end seats may move.
    roster: Option<Roster>,
    /// Whether a seat waits for a controller, in words.
    vacancy: String,
    /// As in [`Roster`].
    pub(super) best: Option<(&'static str, i64)>,
}

impl Cockpit {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self {
            stage: game.stage(),
            in_turns: game.info().in_turns,
            roster: None,
            vacancy: String::new(),
            best: None,
        }
    }

    pub(super) fn controls(&mut self, ui: &Ui, session: &Session, couch: &mut Couch) -> Vec<Controls> {
        let seats = session.lobby().map(|lobby| lobby.couch.as_slice()).unwrap_or_default();
        if self.in_turns {
            return Vec::new();
        }
        couch.refill(&ui.input, &ui.settings.bindings, seats.len());
        let call = |nth| format!("{}: press fire on your controller.", Tag::Couch(nth).label(true));
        self.vacancy = couch.vacancy(seats.len()).map(call).unwrap_or_default();
        let intents = couch.intents(&ui.input, &ui.settings.bindings, seats.len());
        seats.iter().zip(intents).map(|(&seat, intent)| self.stage.controls(seat, intent, ui.dt)).collect()
    }

    /// Says where it left room for a button.
    pub(super) fn draw(&mut self, ui: &mut Ui, area: Rect, session: &mut Session) -> Option<Rect> {
        let lobby = session.lobby()?;
        if lobby.playing.is_some() {
            self.roster = Some(Roster::of(lobby));
        }
        let roster = self.roster.as_mut()?;
        roster.best = self.best;
        let Spare { button, thumbs } = self.stage.draw(ui, area, Feed::Live(session), roster)?;
        if let Some((thumbs, &own)) =
            thumbs.zip(roster.own.first()).filter(|_| ui.input.device == Device::Touch)
        {
            ui.input.thumbs.draw(&mut ui.canvas, thumbs, palette::seat(own));
        }
        ui.plaque(&self.vacancy, thumbs.unwrap_or(area).inset(8.0, 10.0).cut_top(30.0));
        Some(button)
    }

    pub(super) fn haunt(&mut self, ghost: &Ghost) {
        self.stage.haunt(ghost);
    }

    pub(super) fn is_busy(&self) -> bool {
        self.stage.is_busy()
    }

    pub(super) fn status(&self) -> String {
        format!("{} {}", self.stage.status(), self.vacancy).trim_end().into()
    }
}
