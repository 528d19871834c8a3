//! A keyboard on the screen, for typing with a gamepad.

use super::{Button, Layout, TARGET, Ui, focus::Id};
use crate::gfx::{Text, palette};

const KEYS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.'";
const COLUMNS: usize = 10;

#[derive(PartialEq, Eq)]
enum State {
    Open,
    Done,
    Cancelled,
}

pub(super) struct Keypad {
    field: Id,
    label: String,
    text: String,
    is_lower_case: bool,
    state: State,
}

impl Keypad {
    pub(super) fn new(field: Id, label: &str, text: &str) -> Self {
        Self { field, label: label.into(), text: text.into(), is_lower_case: false, state: State::Open }
    }

    pub(super) fn is_open(&self) -> bool {
        self.state == State::Open
    }

    fn frame(&mut self, ui: &mut Ui) {
        ui.veil(0.88);
        let mut rect = ui.page().middle(560.0, 6.0 * (TARGET + 8.0));
        let line = rect.cut_top(TARGET);
        ui.marked_card(line, palette::CYAN);
        let (text, color) =
            if self.text.is_empty() { (&self.label, palette::MUTED) } else { (&self.text, palette::WHITE) };
        ui.canvas.text(text, line.inset(16.0, 0.0), Text::BODY.color(color));

        let [case, space, erase, cancel, done] = rect.cut_bottom(TARGET).columns();
        for (index, key) in KEYS.chars().enumerate() {
            let key = String::from(if self.is_lower_case { key.to_ascii_lowercase() } else { key });
            let cell = rect.cell(COLUMNS, KEYS.len() / COLUMNS, index);
            if ui.button(cell, Button::card(&key).fallback()) {
                self.text += &key;
            }
            ui.canvas.text(&key, cell, Text::BODY.centred());
        }
        self.is_lower_case ^= ui.button(case, Button::text(if self.is_lower_case { "ABC" } else { "abc" }));
        if ui.button(space, "Space") {
            self.text.push(' ');
        }
        if ui.button(erase, "Erase") {
            self.text.pop();
        }
        if ui.button(cancel, "Cancel") || ui.escaped() {
            self.state = State::Cancelled;
        }
        if ui.button(done, Button::new("Done").marked(true)) || ui.interrupted() && self.is_open() {
            self.state = State::Done;
        }
    }
}

impl Ui {
    /// Draws the keypad over the screen if it is open, and gives its status.
    pub(crate) fn keypad(&mut self) -> Option<String> {
        let mut keypad = self.keypad.take_if(|keypad| keypad.is_open())?;
        self.locked = false;
        keypad.frame(self);
        let status = format!("Typing {}: {}", keypad.label, keypad.text);
        self.keypad = Some(keypad);
        Some(status)
    }

    /// What was typed for a field, once the player is done.
    pub(super) fn typed_on_keypad(&mut self, field: Id) -> Option<String> {
        let keypad = self.keypad.take_if(|keypad| keypad.field == field && !keypad.is_open())?;
        (keypad.state == State::Done).then_some(keypad.text)
    }
}
