//! What is behind the screens: a match between bots behind the title, and the backdrop behind other menus.

use super::{
    attract_mode::AttractMode,
    backdrop::Backdrop,
    crossfade::{Crossfade, FADE_SECONDS},
    screen::Screen,
};
use crate::{stage::ClientGame, ui::Ui};

const ATTRACT_OPACITY: f32 = 0.55;

#[derive(Default)]
pub(super) struct Background {
    backdrop: Backdrop,
    backdrop_strength: f32,
    attract_mode: AttractMode,
    /// It goes from 0 behind other screens to 1 behind the title.
    attract_share: f32,
}

impl Background {
    pub(super) fn draw(&mut self, ui: &mut Ui, top: &Screen, game: &dyn ClientGame, crossfade: &Crossfade) {
        let (wanted, step) = (top.backdrop(), ui.dt / FADE_SECONDS);
        self.backdrop_strength += (wanted - self.backdrop_strength) * step.min(1.0);
        let change = if matches!(top, Screen::Title) { step } else { -step };
        self.attract_share = (self.attract_share + change).clamp(0.0, 1.0);
        if (wanted > 0.0 || !crossfade.is_done()) && self.attract_share < 1.0 {
            let mark = ui.canvas.mark();
            self.backdrop.draw(ui, self.backdrop_strength);
            ui.canvas.fade_since(mark, 1.0 - self.attract_share);
        }
        if self.attract_share > 0.0 {
            self.attract_mode.draw(ui, game, self.attract_share * ATTRACT_OPACITY);
        }
    }
}
