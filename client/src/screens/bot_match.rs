//! A match between bots on this device, to watch while a room waits.

use macroquad::rand::rand;
use seedcade_shared::{game::BotLevel, protocol::Lobby, replay::Exhibition};

use super::route::Transition;
use crate::{
    roster::Roster,
    stage::{AutoPlayback, ClientGame, MatchSource, PlaybackSource, Stage},
    ui::{Button, Ui},
};

pub(super) struct BotMatchScreen {
    playback: AutoPlayback,
    stage: Box<dyn Stage>,
    roster: Roster,
}

impl BotMatchScreen {
    /// Starts a match with the lobby's settings and bots. A hard bot takes each of the other seats.
    pub(super) fn new(game: &dyn ClientGame, lobby: &Lobby) -> Option<Self> {
        let levels: Vec<_> = lobby.seats.iter().map(|seat| seat.bot.unwrap_or(BotLevel::Hard)).collect();
        let rules = game.revision(lobby.revision);
        let mut setup = rules.setup(rules.seed_from(rand().into()), 0);
        setup.settings.clone_from(&lobby.settings);
        let playback =
            AutoPlayback::new(PlaybackSource::Bots(Box::new(Exhibition::new(setup, &levels).ok()?)));
        Some(Self { playback, stage: game.stage(), roster: Roster::of_bots(&levels) })
    }

    pub(super) fn frame(&mut self, ui: &mut Ui) -> Option<Transition> {
        let overlay =
            self.stage.draw(ui, ui.safe, MatchSource::AutoPlayback(&mut self.playback), &self.roster);
        let is_closed =
            overlay.is_some_and(|overlay| ui.button(overlay.button, Button::cross("Back to lobby")));
        (is_closed || ui.escaped() || self.playback.has_ended && !self.stage.is_busy())
            .then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("Watching bots. {}", self.stage.status())
    }
}
