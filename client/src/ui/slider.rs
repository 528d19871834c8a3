//! A bar with a knob that can be dragged along it.

use macroquad::prelude::{Rect, vec2};

use super::{
    Layout, Ui,
    focus::{FocusPriority, Widget},
};
use crate::{
    gfx::{Paint, palette},
    platform::ControlRole,
};

/// A slider, before it is drawn.
pub(crate) struct Slider<'a> {
    pub(crate) label: &'a str,
    /// How far along the knob is drawn, from 0 to 1.
    pub(crate) share: f32,
    /// The value for a screen reader, from 0 to `max`. It can be coarser than `share`.
    pub(crate) value: u32,
    pub(crate) max: u32,
    /// The value in words.
    pub(crate) text: String,
}

#[derive(Clone, Copy)]
pub(crate) enum SliderMove {
    /// A finger or the mouse holds the knob this share of the way along.
    Held(f32),
    /// A screen reader has set this value, which is at most the slider's `max`.
    Set(u32),
}

impl Ui {
    /// Draws a slider, and returns what the player is doing to it.
    #[track_caller]
    pub(crate) fn slider(&mut self, rect: Rect, slider: Slider) -> Option<SliderMove> {
        let Slider { label, share, value, max, text } = slider;
        let (id, role) = (self.next_id(), ControlRole::Slider { value, max, text });
        let interaction =
            self.register(Widget { id, rect, label: label.into(), role, priority: FocusPriority::None });

        let track = rect.inset(10.0, 0.0);
        let pointer = self.input.pointers.iter().find(|pointer| rect.contains(pointer.start));
        let held = pointer.map(|pointer| ((pointer.at.x - track.x) / track.w).clamp(0.0, 1.0));
        let held = held.filter(|_| !self.locked);
        let set = self.slid.filter(|&(moved, _)| moved == id && !self.locked);

        let at = |share: f32| vec2(track.x + track.w * share, track.center().y);
        let knob = at(held.unwrap_or(share));
        self.canvas.line(at(0.0), at(1.0), 4.0, palette::EDGE);
        self.canvas.line(at(0.0), knob, 4.0, Paint::neon(palette::CYAN, 6.0));
        self.canvas.disc(knob, if held.is_some() { 9.0 } else { 7.0 }, Paint::neon(palette::WHITE, 8.0));
        if interaction.highlighted {
            self.canvas.ring(knob, 13.0, 2.0, Paint::neon(palette::CYAN, 6.0));
        }
        held.map(SliderMove::Held).or(set.map(|(_, value)| SliderMove::Set(value.min(max))))
    }
}
