//! A button that copies text, and says whether it did.

use macroquad::prelude::Rect;

use super::Ui;
use crate::platform::WindowRequest;

const OUTCOME_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(crate) struct CopyButton {
    /// Whether the last copy worked, and until when the button says so.
    outcome: Option<(bool, f32)>,
}

impl CopyButton {
    pub(crate) fn frame(&mut self, ui: &mut Ui, rect: Rect, label: &str, text: &str) {
        if self.button(ui, rect, label) {
            ui.requests.push(WindowRequest::Copy(text.into()));
        }
    }

    /// Passes a link on through the system's share sheet, or through the clipboard where there is none. A
    /// page also copies the link if its sheet fails to open.
    pub(crate) fn link(&mut self, ui: &mut Ui, rect: Rect, link: &str) {
        if !ui.can_share {
            self.frame(ui, rect, "Copy link", link);
        } else if self.button(ui, rect, "Share link") {
            ui.requests.push(WindowRequest::Share(link.into()));
        }
    }

    fn button(&mut self, ui: &mut Ui, rect: Rect, label: &str) -> bool {
        self.outcome = ui.copied.map(|has_worked| (has_worked, ui.time + OUTCOME_SECONDS)).or(self.outcome);
        let label = match self.outcome.filter(|&(_, until)| ui.time < until) {
            Some((true, _)) => "Copied",
            Some((false, _)) => "Cannot copy",
            None => label,
        };
        ui.button(rect, label)
    }
}
