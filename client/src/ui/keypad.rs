//! A keyboard on the screen, for typing with a gamepad.

use super::{
    Button, Layout, TARGET, Ui,
    focus::WidgetId,
    keypad_state::{Keypad, KeypadState},
};
use crate::gfx::{Text, palette};

const KEYS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.'";
const COLUMNS: usize = 10;

impl Ui {
    /// Draws the keypad over the screen if it is open, and returns its status.
    pub(crate) fn keypad(&mut self) -> Option<String> {
        let mut keypad = self.keypad.take_if(|keypad| keypad.is_open())?;
        self.locked = false;
        draw(&mut keypad, self);
        let status = format!("Typing {}: {}", keypad.label, keypad.text);
        self.keypad = Some(keypad);
        Some(status)
    }

    /// Returns what was typed for a field, once the player has pressed Done.
    pub(super) fn typed_on_keypad(&mut self, field: WidgetId) -> Option<String> {
        let keypad = self.keypad.take_if(|keypad| keypad.field == field && !keypad.is_open())?;
        (keypad.state == KeypadState::Done).then_some(keypad.text)
    }
}

fn draw(keypad: &mut Keypad, ui: &mut Ui) {
    ui.dim_screen(0.88);
    let mut rect = ui.page().middle(560.0, 6.0 * (TARGET + 8.0));
    let line = rect.cut_top(TARGET);
    ui.marked_card(line, palette::CYAN);
    let (text, color) =
        if keypad.text.is_empty() { (&keypad.label, palette::MUTED) } else { (&keypad.text, palette::WHITE) };
    ui.canvas.text(text, line.inset(16.0, 0.0), Text::BODY.color(color));

    let [case, space, erase, cancel, done] = rect.cut_bottom(TARGET).columns();
    for (index, key) in KEYS.chars().enumerate() {
        let key = String::from(if keypad.is_lower_case { key.to_ascii_lowercase() } else { key });
        let cell = rect.cell(COLUMNS, KEYS.len() / COLUMNS, index);
        if ui.button(cell, Button::card(&key).fallback()) {
            keypad.text += &key;
        }
        ui.canvas.text(&key, cell, Text::BODY.centred());
    }
    keypad.is_lower_case ^= ui.button(case, Button::text(if keypad.is_lower_case { "ABC" } else { "abc" }));
    if ui.button(space, "Space") {
        keypad.text.push(' ');
    }
    if ui.button(erase, "Erase") {
        keypad.text.pop();
    }
    if ui.button(cancel, "Cancel") || ui.escaped() {
        keypad.state = KeypadState::Cancelled;
    }
    if ui.button(done, Button::new("Done").marked(true)) || ui.interrupted() && keypad.is_open() {
        keypad.state = KeypadState::Done;
    }
}
