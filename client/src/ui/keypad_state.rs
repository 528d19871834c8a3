//! What has been typed on the on-screen keyboard.

use super::focus::WidgetId;

#[derive(PartialEq, Eq)]
pub(super) enum KeypadState {
    Open,
    Done,
    Cancelled,
}

pub(super) struct Keypad {
    pub(super) field: WidgetId,
    pub(super) label: String,
    pub(super) text: String,
    pub(super) is_lower_case: bool,
    pub(super) state: KeypadState,
}

impl Keypad {
    pub(super) fn new(field: WidgetId, label: &str, text: &str) -> Self {
        Self { field, label: label.into(), text: text.into(), is_lower_case: false, state: KeypadState::Open }
    }

    pub(super) fn is_open(&self) -> bool {
        self.state == KeypadState::Open
    }
}
