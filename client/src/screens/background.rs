//! What is behind the screens: a match between bots, a game's landscape, or the plain backdrop.

use super::{
    attract_mode::AttractMode,
    backdrop::Backdrop,
    crossfade::{Crossfade, FADE_SECONDS},
};
use crate::{stage::ClientGame, ui::Ui};

const ATTRACT_OPACITY: f32 = 0.4;

/// What a screen wants behind it.
#[derive(Clone, Copy)]
pub(super) enum Scenery {
    Plain,
    /// The game's own landscape.
    Game(&'static dyn ClientGame),
    /// A match of the game between bots.
    Demo(&'static dyn ClientGame),
}

impl Scenery {
    /// Whether one layer draws both. Only one match between bots runs at a time, so all demos share a layer.
    fn shares_layer(self, other: Self) -> bool {
        match (self, other) {
            (Self::Plain, Self::Plain) | (Self::Demo(_), Self::Demo(_)) => true,
            (Self::Game(one), Self::Game(other)) => one.id() == other.id(),
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Background {
    backdrop: Backdrop,
    backdrop_strength: f32,
    attract_mode: AttractMode,
    /// Each scenery that shows, with its opacity. The last is fading in, and the others are fading out.
    layers: Vec<(Scenery, f32)>,
}

impl Background {
    /// `wanted` is how strongly the plain backdrop shows. It is 0 while a match hides every scenery.
    pub(super) fn draw(&mut self, ui: &mut Ui, wanted: f32, scenery: Scenery, crossfade: &Crossfade) {
        let step = ui.dt / FADE_SECONDS;
        self.backdrop_strength += (wanted - self.backdrop_strength) * step.min(1.0);
        self.fade_towards(scenery, step);
        if wanted <= 0.0 && crossfade.is_done() {
            return;
        }
        for &(scenery, opacity) in &self.layers {
            let mark = ui.canvas.mark();
            match scenery {
                Scenery::Plain => self.backdrop.draw(ui, self.backdrop_strength),
                Scenery::Game(game) => {
                    game.draw_landscape(&mut ui.canvas, ui.screen, ui.time);
                    ui.canvas.tint_since(mark, game.landscape_tint());
                }
                Scenery::Demo(game) => self.attract_mode.draw(ui, game, ATTRACT_OPACITY),
            }
            ui.canvas.fade_since(mark, opacity);
        }
    }

    fn fade_towards(&mut self, scenery: Scenery, step: f32) {
        let shown =
            self.layers.iter().find(|layer| layer.0.shares_layer(scenery)).map_or(0.0, |layer| layer.1);
        self.layers.retain_mut(|(other, opacity)| {
            *opacity -= step;
            *opacity > 0.0 && !other.shares_layer(scenery)
        });
        self.layers.push((scenery, (shown + step).min(1.0)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games;

    #[test]
    fn one_landscape_fades_into_the_next_and_then_only_that_one_is_drawn() {
        let mut background = Background::default();
        let mut show = |game: usize, step| {
            background.fade_towards(Scenery::Game(games::all()[game]), step);
            background.layers.iter().map(|layer| layer.1).collect::<Vec<_>>()
        };
        assert_eq!(show(0, 1.0), [1.0]);
        assert_eq!(show(1, 0.25), [0.75, 0.25]);
        // Going back halfway picks up where the fade was.
        assert_eq!(show(0, 0.125), [0.125, 0.875]);
        assert_eq!(show(0, 0.125), [1.0]);
    }
}
