//! What is behind the screens: a match between bots behind the title, and the backdrop behind other menus.

use super::{
    attract_mode::AttractMode,
    backdrop::Backdrop,
    crossfade::{Crossfade, FADE_SECONDS},
};
use crate::{stage::ClientGame, ui::Ui};

const ATTRACT_OPACITY: f32 = 0.55;

/// What a screen wants behind it.
#[derive(Clone, Copy)]
pub(super) enum Scenery {
    Plain,
    /// The game's own landscape.
    Game(&'static dyn ClientGame),
    /// A match of the game between bots.
    Demo(&'static dyn ClientGame),
}

#[derive(Default)]
pub(super) struct Background {
    backdrop: Backdrop,
    backdrop_strength: f32,
    attract_mode: AttractMode,
    /// It goes from 0 behind other screens to 1 behind the title.
    attract_share: f32,
}

impl Background {
    pub(super) fn draw(&mut self, ui: &mut Ui, wanted: f32, scenery: Scenery, crossfade: &Crossfade) {
        let step = ui.dt / FADE_SECONDS;
        self.backdrop_strength += (wanted - self.backdrop_strength) * step.min(1.0);
        let change = if matches!(scenery, Scenery::Demo(_)) { step } else { -step };
        self.attract_share = (self.attract_share + change).clamp(0.0, 1.0);
        if (wanted > 0.0 || !crossfade.is_done()) && self.attract_share < 1.0 {
            let mark = ui.canvas.mark();
            self.backdrop.draw(ui, self.backdrop_strength);
            ui.canvas.fade_since(mark, 1.0 - self.attract_share);
        }
        if let Scenery::Demo(game) | Scenery::Game(game) = scenery
            && self.attract_share > 0.0
        {
            self.attract_mode.draw(ui, game, self.attract_share * ATTRACT_OPACITY);
        }
    }
}
