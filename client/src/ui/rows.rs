//! Rows that change one value.

use macroquad::prelude::Rect;

use super::{Button, Icon, Layout, TARGET, Ui};
use crate::gfx::{Lettering, Text, palette};

/// A control takes what the label leaves of its row, within these limits.
const CONTROL_WIDTHS: [f32; 2] = [148.0, 196.0];
const LABEL_WIDTH: f32 = 152.0;

impl Ui {
    /// Draws a number between two buttons, and returns its new value if it was changed. `range` is its least
    /// value, its step and its greatest value.
    #[track_caller]
    pub(crate) fn stepper(&mut self, row: Rect, label: &str, value: i32, range: [i32; 3]) -> Option<i32> {
        self.stepper_showing(row, label, &value.to_string(), value, range)
    }

    /// Like [`Self::stepper`], but shows the words `shown` in place of the number.
    #[track_caller]
    pub(crate) fn stepper_showing(
        &mut self,
        row: Rect,
        label: &str,
        shown: &str,
        value: i32,
        [min, step, max]: [i32; 3],
    ) -> Option<i32> {
        let mut control = self.labelled(row, label);
        let (less, more) = (format!("{label}: less"), format!("{label}: more"));
        let is_less =
            self.button(control.cut_left(TARGET), Button::icon(Icon::Minus, &less).enabled(value > min));
        let is_more =
            self.button(control.cut_right(TARGET), Button::icon(Icon::Plus, &more).enabled(value < max));
        self.canvas.letter(shown, control, Lettering::new(13.0, palette::WHITE));
        (is_less || is_more).then(|| (value + if is_more { step } else { -step }).clamp(min, max))
    }

    /// Draws a button that shows the present choice, and returns whether it was pressed.
    #[track_caller]
    pub(crate) fn toggle(&mut self, row: Rect, label: &str, choice: &str) -> bool {
        let control = self.labelled(row, label);
        self.button(control, Button::new(choice).spoken(&format!("{label}: {choice}")))
    }

    /// Draws a card with a label, and returns the place for its control.
    pub(crate) fn labelled(&mut self, mut row: Rect, label: &str) -> Rect {
        self.card(row);
        let control = row.cut_right((row.w - LABEL_WIDTH).clamp(CONTROL_WIDTHS[0], CONTROL_WIDTHS[1]));
        self.canvas.text(label, row.inset(7.0, 0.0).offset([7.0, 0.0].into()), Text::BODY);
        control
    }
}
