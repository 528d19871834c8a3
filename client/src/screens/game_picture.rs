//! A game's moving picture: its poster in its landscape.

use macroquad::prelude::Rect;

use crate::{
    gfx::{Canvas, palette},
    stage::ClientGame,
};

/// The radius of the picture's corners, which suits a card that it lies just inside.
const ROUNDING: f32 = 8.0;
/// A picture with a shorter side than this would show nothing, and is left out.
const SMALLEST_SIDE: f32 = 16.0;

/// Fills `rect` with the picture, and draws nothing outside it. `time` is in seconds.
pub(super) fn draw(canvas: &mut Canvas, rect: Rect, game: &dyn ClientGame, time: f32) {
    if rect.size().min_element() >= SMALLEST_SIDE {
        let mark = canvas.mark();
        game.draw_landscape(canvas, rect, time);
        game.draw_poster(canvas, rect, time);
        canvas.clip_since(mark, rect, ROUNDING);
        // The cut edge is not smoothed, and a thin border hides its steps.
        canvas.border(rect, ROUNDING, 1.0, palette::EDGE);
    }
}
