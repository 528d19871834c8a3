//! A button that copies text, and says that it did.

use macroquad::prelude::Rect;

use super::Ui;
use crate::platform::Platform;

const COPIED_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(crate) struct CopyButton {
    copied_until: f32,
}

impl CopyButton {
    pub(crate) fn frame(&mut self, ui: &mut Ui, platform: &Platform, rect: Rect, label: &str, text: &str) {
        if ui.button(rect, if ui.time < self.copied_until { "Copied" } else { label }) {
            platform.copy(text);
            self.copied_until = ui.time + COPIED_SECONDS;
        }
    }
}
