//! The match between bots that plays behind the title.

use macroquad::rand::rand;
use seedcade_shared::{TICKS_PER_SECOND, game::BotLevel, replay::Exhibition};

use crate::{
    roster::Roster,
    stage::{AutoPlayback, ClientGame, MatchSource, PlaybackSource, Stage},
    ui::Ui,
};

/// The match starts this far in, so that any game's countdown is over.
const SKIPPED_TICKS: u32 = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct AttractMode {
    game: &'static str,
    current: Option<(AutoPlayback, Box<dyn Stage>)>,
}

impl AttractMode {
    /// Draws the match. It makes no sound, and never shakes the menu.
    pub(super) fn draw(&mut self, ui: &mut Ui, game: &dyn ClientGame, opacity: f32) {
        let is_over =
            self.current.as_ref().is_none_or(|(playback, stage)| playback.has_ended && !stage.is_busy());
        if std::mem::replace(&mut self.game, game.id()) != game.id() || is_over {
            self.current = Self::begin(game);
        }
        let Some((playback, stage)) = &mut self.current else { return };
        let (audio, mark) = (std::mem::take(&mut ui.audio), ui.canvas.mark());
        let shakes = std::mem::replace(&mut ui.quality.shakes, false);
        ui.disabled_if(true, |ui| {
            stage.draw(ui, ui.screen, MatchSource::AutoPlayback(playback), &Roster::of_demo())
        });
        ui.canvas.fade_since(mark, opacity);
        (ui.audio, ui.quality.shakes) = (audio, shakes);
    }

    fn begin(game: &dyn ClientGame) -> Option<(AutoPlayback, Box<dyn Stage>)> {
        let info = game.newest();
        let bots = vec![BotLevel::Medium; info.max_seats.into()];
        let mut exhibition =
            Exhibition::new(info.setup(info.seed_from(rand().into()), info.max_seats), &bots).ok()?;
        while exhibition.tick().0 < SKIPPED_TICKS && exhibition.step() {}
        Some((AutoPlayback::new(PlaybackSource::Bots(Box::new(exhibition))), game.stage()))
    }
}
