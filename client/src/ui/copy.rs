//! A button that copies text, and says that it did.

use macroquad::prelude::Rect;

use super::Ui;
use crate::platform::WindowRequest;

const COPIED_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(crate) struct CopyButton {
    copied_until: f32,
}

impl CopyButton {
    pub(crate) fn frame(&mut self, ui: &mut Ui, rect: Rect, label: &str, text: &str) {
        if ui.button(rect, if ui.time < self.copied_until { "Copied" } else { label }) {
            ui.requests.push(WindowRequest::Copy(text.into()));
            self.copied_until = ui.time + COPIED_SECONDS;
        }
    }
}
