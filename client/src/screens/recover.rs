//! Becoming another player, with their recovery code.

use super::route::Transition;
use crate::{
    api::{self, Http, Pending, players::Credentials},
    client::{Command, Notices},
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

const PROMPT: &str = "Bring your player to this device.";
/// The field is long enough for a code with spaces round every character.
const LONGEST_DRAFT: usize = 80;

pub(super) struct RecoverScreen {
    warning: String,
    draft: String,
    request: Pending<Credentials>,
    refusal: String,
}

impl RecoverScreen {
    /// `left_behind` is the present player's name, if they have anything to lose.
    pub(super) fn new(left_behind: Option<String>) -> Self {
        let warn = |name| {
            format!("{name} and their matches will be left behind, unless you get a code for them first.")
        };
        Self {
            warning: left_behind.map(warn).unwrap_or_default(),
            draft: String::new(),
            request: Pending::default(),
            refusal: String::new(),
        }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        http: &mut Http,
        notices: &mut Notices,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Use a code");
        let mut form = page.middle(460.0, f32::MAX);
        ui.canvas.paragraph(PROMPT, form.cut_top(36.0), Text::BODY.centred());
        let is_submitted =
            ui.form(form.cut_top(52.0), ["Recovery code", "Use"], &mut self.draft, LONGEST_DRAFT);
        for (text, color) in [(&self.refusal, palette::ORANGE), (&self.warning, palette::GOLD)] {
            if !text.is_empty() {
                ui.canvas.paragraph(text, form.cut_top(66.0), Text::BODY.color(color).centred());
            }
        }

        if is_submitted && !self.draft.trim().is_empty() && !self.request.is_waiting() {
            self.request = http.send(api::players::recover(&self.draft));
        }
        match self.request.poll() {
            Some(Ok(player)) => {
                notices.announce(format!("Welcome back, {}.", player.name));
                commands.extend([Command::SwitchPlayer(player), Command::SettleReminder]);
                return Some(Transition::Back);
            }
            Some(Err(failure)) => self.refusal = failure.why,
            None => {}
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        let sentences = ["Use a code.", PROMPT, &self.warning, &self.refusal];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
