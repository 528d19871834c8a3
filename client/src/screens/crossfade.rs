//! The slide and fade from one screen to the next.

use macroquad::prelude::Vec2;

use crate::{
    fx::ease_out,
    gfx::{Canvas, Mark, Picture},
    ui::Ui,
};

pub(super) const FADE_SECONDS: f32 = 0.25;
const SLIDE_DISTANCE: f32 = 36.0;
/// The old screen is gone after this share of the fade.
const OLD_SCREEN_SHARE: f32 = 0.6;
/// A screen that has appeared less than this is not worth fading out.
const BARELY_SHOWN: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forward,
    Back,
}

#[derive(Default)]
pub(super) struct Crossfade {
    /// Where the top screen begins and ends, in the frame that last drew it.
    latest: [Mark; 2],
    /// The screen that the top one is fading in over. It is copied in a fade's first frame.
    outgoing: Option<Picture>,
    /// How far the fade has come, from 0 to 1.
    progress: f32,
    direction: Option<Direction>,
    /// How far the screens slide in this frame's fade.
    slide: Vec2,
}

impl Crossfade {
    pub(super) fn begin(&mut self, direction: Direction) {
        if self.progress > BARELY_SHOWN {
            (self.progress, self.direction, self.outgoing) = (0.0, Some(direction), None);
        }
    }

    /// `backdrop` is how strongly the backdrop shows behind the top screen.
    pub(super) fn update(&mut self, ui: &Ui, backdrop: f32) {
        self.progress = (self.progress + ui.dt / FADE_SECONDS).min(1.0);
        // A match would uncover its edges if it slid, and some players want the picture to keep still.
        self.slide = match self.direction.filter(|_| backdrop > 0.0 && ui.quality.shakes) {
            Some(Direction::Forward) => Vec2::X * SLIDE_DISTANCE,
            Some(Direction::Back) => Vec2::NEG_X * SLIDE_DISTANCE,
            None => Vec2::ZERO,
        };
    }

    pub(super) fn is_done(&self) -> bool {
        self.progress >= 1.0
    }

    pub(super) fn draw_outgoing(&mut self, canvas: &mut Canvas) {
        if self.progress < OLD_SCREEN_SHARE {
            let outgoing = self.outgoing.get_or_insert_with(|| canvas.picture_of_last_frame(self.latest));
            let mark = canvas.mark();
            canvas.picture(outgoing, 1.0 - self.progress / OLD_SCREEN_SHARE);
            canvas.shift_since(mark, -self.slide * self.progress);
        }
    }

    /// Fades in the top screen, which is everything that was drawn since `mark`.
    pub(super) fn apply_to_incoming(&mut self, canvas: &mut Canvas, mark: Mark) {
        canvas.fade_since(mark, self.progress);
        canvas.shift_since(mark, self.slide * (1.0 - ease_out(self.progress)));
        self.latest = [mark, canvas.mark()];
    }
}
