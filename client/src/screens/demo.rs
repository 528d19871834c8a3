//! The match between bots that plays behind the title.

use macroquad::rand::rand;
use seedcade_shared::{TICKS_PER_SECOND, game::BotLevel, replay::Exhibition};

use crate::{
    games::{Feed, Film, Game, Source, Stage},
    roster::Roster,
    ui::Ui,
};

/// Long enough for any game's opening to be over.
const SKIPPED_TICKS: u32 = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Demo {
    game: &'static str,
    show: Option<(Film, Box<dyn Stage>)>,
}

impl Demo {
    /// It makes no sound, and never shakes the menu.
    pub(super) fn draw(&mut self, ui: &mut Ui, game: &dyn Game, opacity: f32) {
        let is_over = self.show.as_ref().is_none_or(|(film, stage)| film.has_ended && !stage.is_busy());
        if std::mem::replace(&mut self.game, game.id()) != game.id() || is_over {
            self.show = Self::begin(game);
        }
        let Some((film, stage)) = &mut self.show else { return };
        let (cues, mark) = (std::mem::take(&mut ui.audio), ui.canvas.mark());
        let shakes = std::mem::replace(&mut ui.detail.shakes, false);
        ui.under(true, |ui| stage.draw(ui, ui.screen, Feed::Film(film), &Roster::of_demo()));
        ui.canvas.fade_since(mark, opacity);
        (ui.audio, ui.detail.shakes) = (cues, shakes);
    }

    fn begin(game: &dyn Game) -> Option<(Film, Box<dyn Stage>)> {
        let info = game.info();
        let bots = vec![BotLevel::Medium; info.max_seats.into()];
        let mut exhibition =
            Exhibition::new(info.setup(info.seed_from(rand().into()), info.max_seats), &bots).ok()?;
        while exhibition.tick().0 < SKIPPED_TICKS && exhibition.step() {}
        Some((Film::new(Source::Bots(Box::new(exhibition))), game.stage()))
    }
}
