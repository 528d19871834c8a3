//! The two games that share this folder, and how their cameras differ.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::flight::{SPACE_SIZE, View};

use crate::{gfx::Viewport, stage::px};

/// Sector 7G's camera looks this far ahead of the ship, which always flies up the screen.
const LOOK_AHEAD: f32 = 90.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FlightVariant {
    #[default]
    Sector7G,
    Hoshi,
}

impl FlightVariant {
    pub(super) fn pick<T>(self, sector: T, hoshi: T) -> T {
        if self == Self::Sector7G { sector } else { hoshi }
    }

    pub(super) fn level(self, number: u16) -> String {
        format!("{} {number}", self.pick("Sector", "Wave"))
    }

    /// Makes the camera that shows, in `rect`, a ship at `pos` whose nose points along `nose`.
    pub(super) fn viewport(self, view: &View, rect: Rect, pos: Vec2, nose: Vec2) -> Viewport {
        let axis = self.pick(vec2(-nose.y, -nose.x), Vec2::X);
        let focus = pos + nose * self.pick(LOOK_AHEAD, 0.0);
        Viewport::camera(rect, focus, (rect.w * rect.h).sqrt() / view.shown().to_px(), axis)
            .repeating(px(SPACE_SIZE))
    }
}
