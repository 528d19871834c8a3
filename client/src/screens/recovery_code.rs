//! Making a recovery code.

use macroquad::prelude::Rect;

use super::route::Transition;
use crate::{
    api::{self, Http, Pending, players::RecoveryCode},
    client::{Command, Notices},
    gfx::{Lettering, Text, palette},
    ui::{Button, CopyButton, Layout, Ui},
};

const PURPOSE: &str = "A code brings your player to another device, or back to this one.";
const WARNING: &str = "A new code replaces any older one.";
const ADVICE: &str = "Write it down: it is shown only now. Anyone who has it can be you.";

#[derive(Default)]
pub(super) struct RecoveryCodeScreen {
    request: Pending<RecoveryCode>,
    code: Option<String>,
    copy: CopyButton,
}

impl RecoveryCodeScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        http: &mut Http,
        notices: &mut Notices,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        match http.poll_as_player(&mut self.request) {
            Some(Ok(made)) => {
                self.code = Some(made.recovery_code);
                commands.push(Command::SettleReminder);
            }
            Some(Err(failure)) => notices.report(failure.why),
            None => {}
        }
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Recovery code");
        let mut rest = page.middle(680.0, if ui.is_tall() { 380.0 } else { 270.0 });
        let button = rest.cut_bottom(52.0).middle(240.0, 52.0);
        let note = rest.cut_bottom(66.0);
        let warning = Text::BODY.color(palette::GOLD).centred();
        ui.card(rest);
        let card = rest.inset(24.0, 20.0);
        if let Some(code) = &self.code {
            draw_code(ui, card, code);
            ui.canvas.paragraph(ADVICE, note, Text::BODY.centred());
            self.copy.frame(ui, button, "Copy code", code);
        } else {
            ui.canvas.paragraph(PURPOSE, card, Text::BODY.centred());
            ui.canvas.paragraph(WARNING, note, warning);
            if ui.button(button, Button::primary("Make a code").enabled(!self.request.is_waiting())) {
                self.request = http.send(api::players::new_recovery_code());
            }
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        match &self.code {
            Some(code) => format!("Recovery code. Yours is {code}. {ADVICE}"),
            None => format!("Recovery code. {PURPOSE} {WARNING}"),
        }
    }
}

/// Draws the code on one line, or with two groups to a line on a tall screen.
fn draw_code(ui: &mut Ui, rect: Rect, code: &str) {
    let groups: Vec<_> = code.split_inclusive('-').collect();
    let lines: Vec<_> = groups.chunks(if ui.is_tall() { 2 } else { groups.len().max(1) }).collect();
    for (index, line) in lines.iter().enumerate() {
        let style = Lettering::new(28.0, palette::GOLD).glowing();
        ui.canvas.letter(&line.concat(), rect.cell(1, lines.len(), index), style);
    }
}
