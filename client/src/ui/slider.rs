//! A bar with a knob that can be dragged along it.

use macroquad::prelude::{Rect, vec2};

use super::{Layout, Ui};
use crate::gfx::{Paint, palette};

impl Ui {
    /// Draws a bar with a knob `share` of the way along. While the bar is held, returns the share that it is
    /// held at.
    pub(crate) fn slider(&mut self, rect: Rect, share: f32) -> Option<f32> {
        let track = rect.inset(10.0, 0.0);
        let pointer = self.input.pointers.iter().find(|pointer| rect.contains(pointer.start) && !self.locked);
        let held = pointer.map(|pointer| ((pointer.at.x - track.x) / track.w).clamp(0.0, 1.0));
        let at = |share: f32| vec2(track.x + track.w * share, track.center().y);
        let knob = at(held.unwrap_or(share));
        self.canvas.line(at(0.0), at(1.0), 4.0, palette::EDGE);
        self.canvas.line(at(0.0), knob, 4.0, Paint::neon(palette::CYAN, 6.0));
        self.canvas.disc(knob, if held.is_some() { 9.0 } else { 7.0 }, Paint::neon(palette::WHITE, 8.0));
        held
    }
}
