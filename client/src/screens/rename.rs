//! Changing the player's name.

use seedcade_shared::protocol::Player;

use super::route::Transition;
use crate::{
    api::{self, Http, Pending},
    client::Command,
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

/// This only bounds the field. The server decides what a name may be.
const LONGEST_DRAFT: usize = 64;

#[derive(Default)]
pub(super) struct RenameScreen {
    draft: String,
    saving: Pending<Player>,
    refusal: String,
}

impl RenameScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        current: &str,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Your name");

        // The form is near the top, where a phone's keyboard does not cover it.
        let mut form = page.middle(460.0, f32::MAX);
        ui.canvas.text(&format!("Others see you as {current}."), form.cut_top(36.0), Text::BODY.centred());
        let submitted = ui.form(form.cut_top(52.0), ["New name", "Save"], &mut self.draft, LONGEST_DRAFT);
        ui.canvas.paragraph(&self.refusal, form.cut_top(48.0), Text::BODY.color(palette::GOLD).centred());

        if went_back || (submitted && self.draft.trim().is_empty()) {
            return Some(Transition::Back);
        }
        if submitted && !self.saving.is_waiting() {
            self.saving = http.send(api::players::rename(&self.draft));
        }
        match http.poll_as_player(&mut self.saving)? {
            Ok(_) => {
                commands.push(Command::RefreshName);
                Some(Transition::Back)
            }
            // The server no longer knows this player. The client is about to say so, and there is nothing
            // left to rename.
            Err(failure) if failure.is_bad_token() => Some(Transition::Back),
            Err(failure) => {
                self.refusal = failure.why;
                None
            }
        }
    }

    pub(super) fn status(&self, current: &str) -> String {
        format!("Name. You are {current}. {}", self.refusal)
    }
}
