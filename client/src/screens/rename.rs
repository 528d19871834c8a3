//! Changing the player's name.

use seedcade_shared::protocol::Player;

use super::{
    route::Transition,
    text_form::{FormEvent, TextForm},
};
use crate::{
    api::{self, Http, Pending},
    client::Command,
    ui::Ui,
};

#[derive(Default)]
pub(super) struct RenameScreen {
    form: TextForm,
    saving: Pending<Player>,
}

impl RenameScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        current: &str,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        match self.form.frame(ui, "Your name", &format!("Others see you as {current}."), ["New name", "Save"])
        {
            Some(FormEvent::Submitted) if self.saving.is_waiting() => {}
            Some(FormEvent::Submitted) if !self.form.draft.trim().is_empty() => {
                self.saving = http.send(api::players::rename(&self.form.draft));
            }
            Some(_) => return Some(Transition::Back),
            None => {}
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
                // The admin has locked the name, and this device may not have heard what it is now.
                commands.extend(failure.is_forbidden().then_some(Command::RefreshName));
                self.form.refusal = failure.why;
                None
            }
        }
    }

    pub(super) fn status(&self, current: &str) -> String {
        format!("Name. You are {current}. {}", self.form.refusal)
    }
}
