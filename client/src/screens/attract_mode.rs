//! The match between bots that plays behind the title.

use crate::{
    roster::Roster,
    stage::{AutoPlayback, ClientGame, MatchSource, Stage},
    ui::Ui,
};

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
            self.current = AutoPlayback::of_bots(game.newest()).map(|playback| (playback, game.stage()));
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
}
