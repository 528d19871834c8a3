//! The match between bots that plays behind the title.

use macroquad::rand::rand;
use seedcade_shared::{Seed, TICKS_PER_SECOND, game::BotLevel, replay::Exhibition};

use crate::{
    games::{Feed, Film, Game, Source, Stage},
    roster::Roster,
    ui::Ui,
};

/// Long enough for any game's opening to be over.
const SKIPPED_TICKS: u32 = 5 * TICKS_PER_SECOND;

pub(super) struct Demo {
    game: &'static dyn Game,
    show: Option<(Film, Box<dyn Stage>)>,
}

impl Demo {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { game, show: None }
    }

    /// It makes no sound, and never shakes the menu.
    pub(super) fn draw(&mut self, ui: &mut Ui, opacity: f32) {
        if self.show.as_ref().is_none_or(|(film, _)| film.has_ended) {
            self.show = self.begin();
        }
        let Some((film, stage)) = &mut self.show else { return };
        let (cues, mark) = (std::mem::take(&mut ui.audio), ui.canvas.mark());
        let shakes = std::mem::replace(&mut ui.detail.shakes, false);
        stage.draw(ui, ui.screen, Feed::Film(film), &Roster::of_demo());
        ui.canvas.fade_since(mark, opacity);
        (ui.audio, ui.detail.shakes) = (cues, shakes);
    }

    fn begin(&self) -> Option<(Film, Box<dyn Stage>)> {
        let info = self.game.info();
        let bots = vec![BotLevel::Medium; info.max_seats.into()];
        let mut exhibition =
            Exhibition::new(info.setup(Seed::Open(rand().into()), info.max_seats), &bots).ok()?;
        while exhibition.tick().0 < SKIPPED_TICKS && exhibition.step() {}
        Some((Film::new(Source::Bots(Box::new(exhibition))), self.game.stage()))
    }
}
