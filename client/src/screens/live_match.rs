//! Connects this device's controllers to the stage of a live match.

use macroquad::prelude::Rect;
use seedcade_shared::{
    game::{Controls, GameInfo},
    session::Session,
};

use super::{absences::AbsenceNews, couch_keys, teams::Teams};
use crate::{
    input::{Controller, Couch, Device},
    roster::{NameTag, Roster, ScoreToBeat},
    stage::{ClientGame, DashButton, Ghost, MatchSource, OverlayAreas, Stage},
    ui::{Layout, Ui},
};

/// A shared device shows its keys for this long, which covers the countdown of a game that has one.
const BRIEFING_SECONDS: f32 = 3.5;

pub(super) struct LiveMatch {
    game: &'static dyn ClientGame,
    stage: Box<dyn Stage>,
    rules: &'static GameInfo,
    /// The roster is kept from the match's last frame, because seats may move once the match has ended.
    roster: Option<Roster>,
    /// Asks someone to press fire, while one of this device's seats has no controller.
    controller_prompt: String,
    absences: AbsenceNews,
    /// The controllers of this device's seats, as the last frame's input left them.
    couch: Couch,
    /// The goal and each player's keys, while a shared device shows them.
    briefing: String,
    played_seconds: f32,
    /// The score to beat, which is passed on to the stage in the [`Roster`].
    pub(super) best: Option<ScoreToBeat>,
}

impl LiveMatch {
    pub(super) fn new(game: &'static dyn ClientGame, rules: &'static GameInfo) -> Self {
        Self {
            game,
            stage: game.stage(),
            rules,
            roster: None,
            controller_prompt: String::new(),
            absences: AbsenceNews::default(),
            couch: Couch::default(),
            briefing: String::new(),
            played_seconds: 0.0,
            best: None,
        }
    }

    pub(super) fn controls(&mut self, ui: &Ui, session: &Session, couch: &mut Couch) -> Vec<Controls> {
        let seats = session.lobby().map(|lobby| lobby.couch.as_slice()).unwrap_or_default();
        if self.rules.in_turns {
            return Vec::new();
        }
        couch.reassign(&ui.input, &ui.settings.bindings, seats.len());
        self.couch.clone_from(couch);
        let call = |nth| format!("{}: press fire on your controller.", NameTag::Couch(nth).label());
        self.controller_prompt = couch.unassigned_seat(seats.len()).map(call).unwrap_or_default();
        let intents = couch.intents(&ui.input, &ui.settings.bindings, seats.len());
        seats.iter().zip(intents).map(|(&seat, intent)| self.stage.controls(seat, intent, ui.dt)).collect()
    }

    /// Draws the match, and returns the place that the stage left for the menu's button. `seat_names` are the
    /// names of this device's seats.
    pub(super) fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        session: &mut Session,
        seat_names: &[String],
    ) -> Option<Rect> {
        let lobby = session.lobby()?;
        self.played_seconds += if lobby.paused { 0.0 } else { ui.dt };
        if lobby.playing.is_some() {
            let (roster, absences) = (Roster::of(lobby, seat_names), session.absences(ui.now));
            self.absences.update(&absences, &roster, ui.dt);
            self.roster = Some(roster.with_absences(&absences));
        }
        let teams = Teams::in_lobby(self.game, lobby);
        let roster = self.roster.as_mut()?;
        roster.best = self.best;
        let OverlayAreas { button, touch_controls } =
            self.stage.draw(ui, area, MatchSource::Live(session), roster)?;
        // On a shared device, the thumbs keep their controls while someone else presses a key.
        let thumbs = (0..roster.own.len()).find(|&nth| self.couch.controller(nth) == Some(Controller::Touch));
        let thumbs =
            thumbs.filter(|_| roster.own.len() > 1).or((ui.input.device == Device::Touch).then_some(0));
        if let Some((touch, &own)) = touch_controls.zip(thumbs.and_then(|nth| roster.own.get(nth))) {
            let color = teams.color(own);
            ui.input.touch.draw(&mut ui.canvas, touch, color, self.stage.touch_labels());
            if let Some(DashButton { label, charge }) = self.stage.dash_button(own) {
                ui.input.touch.draw_dash(&mut ui.canvas, touch, label, color, charge);
            }
        }
        ui.text_pill(&self.controller_prompt, touch_controls.unwrap_or(area).inset(8.0, 10.0).cut_top(30.0));
        self.absences.draw(
            ui,
            Rect { y: button.bottom() + if ui.is_tall() { 60.0 } else { 16.0 }, ..area }.inset(8.0, 0.0),
        );
        let is_briefing =
            roster.own.len() > 1 && !self.rules.in_turns && self.played_seconds < BRIEFING_SECONDS;
        self.briefing = if is_briefing {
            couch_keys::draw(ui, area, self.game, self.rules, roster, &teams, &self.couch)
        } else {
            String::new()
        };
        Some(button)
    }

    pub(super) fn set_ghost(&mut self, ghost: &Ghost) {
        self.stage.set_ghost(ghost);
    }

    pub(super) fn ending(&self) -> Option<&str> {
        self.stage.ending()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.stage.is_busy()
    }

    pub(super) fn status(&self) -> String {
        let parts = [self.stage.status(), &self.briefing, &self.controller_prompt];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
            + &self.absences.describe()
    }
}
