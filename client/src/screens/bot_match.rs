//! Computer against computer, on this device, to watch while a room waits.

use macroquad::rand::rand;
use seedcade_shared::{game::BotLevel, protocol::Lobby, replay::Exhibition};

use super::{Screen, Step};
use crate::{
    client::Client,
    games::{Feed, Film, Game, Source, Stage},
    roster::Roster,
    ui::{Button, Ui},
};

pub(super) struct BotMatch {
    film: Film,
    stage: Box<dyn Stage>,
    roster: Roster,
}

impl BotMatch {
    /// With the lobby's settings and bots, and a hard bot in every other seat.
    pub(super) fn new(game: &dyn Game, lobby: &Lobby) -> Option<Self> {
        let levels: Vec<_> = lobby.seats.iter().map(|seat| seat.bot.unwrap_or(BotLevel::Hard)).collect();
        let mut setup = game.info().setup(game.info().seed_from(rand().into()), 0);
        setup.settings.clone_from(&lobby.settings);
        let film = Film::new(Source::Bots(Box::new(Exhibition::new(setup, &levels).ok()?)));
        Some(Self { film, stage: game.stage(), roster: Roster::of_bots(&levels) })
    }
}

impl Screen for BotMatch {
    fn frame(&mut self, ui: &mut Ui, _: &mut Client) -> Option<Step> {
        let spare = self.stage.draw(ui, ui.safe, Feed::Film(&mut self.film), &self.roster);
        let is_closed = spare.is_some_and(|spare| ui.button(spare.button, Button::cross("Back to lobby")));
        (is_closed || ui.escaped() || self.film.has_ended && !self.stage.is_busy()).then_some(Step::Back)
    }

    fn status(&self, _: &Client) -> String {
        format!("Watching bots. {}", self.stage.status())
    }

    fn backdrop(&self) -> f32 {
        0.0
    }
}
