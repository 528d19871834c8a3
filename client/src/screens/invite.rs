//! Typing or pasting an invite to a members-only server.

use super::route::Transition;
use crate::{
    address::LONGEST_LINK,
    client::{Account, Command},
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

#[derive(Default)]
pub(super) struct InviteScreen {
    draft: String,
    was_sent: bool,
}

impl InviteScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        account: &Account,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, heading(account));
        let mut form = page.middle(520.0, f32::MAX);
        ui.canvas.paragraph(prompt(account), form.cut_top(44.0), Text::BODY.centred());
        let is_submitted = ui.form(form.cut_top(52.0), ["Link or code", "Go"], &mut self.draft, LONGEST_LINK);
        ui.canvas.paragraph(
            self.refusal(account),
            form.cut_top(88.0),
            Text::BODY.color(palette::GOLD).centred(),
        );
        // A second press while the first is under way would use the invite twice.
        if is_submitted && !self.draft.trim().is_empty() && account.is_shut_out() {
            commands.push(Command::FollowInvite(self.draft.clone()));
            self.was_sent = true;
        }
        let is_in = matches!(account, Account::SignedUp { .. }) && !account.only_watches();
        (went_back || is_in).then_some(Transition::Back)
    }

    pub(super) fn status(&self, account: &Account) -> String {
        format!("{}. {} {}", heading(account), prompt(account), self.refusal(account))
    }

    fn refusal<'a>(&self, account: &'a Account) -> &'a str {
        match account {
            Account::Stranger { why } if self.was_sent => why,
            _ => "",
        }
    }
}

fn heading(account: &Account) -> &'static str {
    if account.only_watches() { "Code" } else { "Invite" }
}

fn prompt(account: &Account) -> &'static str {
    match account.only_watches() {
        true => "Type a room's code to show it here, or paste an invite to play.",
        false => "Paste the link that this arcade's host gave you.",
    }
}
