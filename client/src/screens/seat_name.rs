//! Naming one of the people who share this device.

use seedcade_shared::labels;
use unicode_segmentation::UnicodeSegmentation;

use super::route::Transition;
use crate::{
    client::Command,
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

const LONGEST_NAME: usize = 16;
/// The field takes more than a name may have, so that a longer one is refused rather than cut short.
const LONGEST_DRAFT: usize = 64;
const NOTE: &str = "Only this device shows it. Leave it empty for the player’s own name.";

pub(super) struct SeatNameScreen {
    nth: usize,
    draft: String,
    refusal: String,
}

impl SeatNameScreen {
    pub(super) fn new(nth: usize, seat_names: &[String]) -> Self {
        Self { nth, draft: seat_names.get(nth).cloned().unwrap_or_default(), refusal: String::new() }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, &self.heading());
        let mut form = page.middle(460.0, f32::MAX);
        ui.canvas.paragraph(NOTE, form.cut_top(44.0), Text::BODY.centred());
        let is_submitted = ui.form(form.cut_top(52.0), ["Name", "Save"], &mut self.draft, LONGEST_DRAFT);
        ui.canvas.paragraph(&self.refusal, form.cut_top(48.0), Text::BODY.color(palette::GOLD).centred());
        if is_submitted {
            let name = self.draft.split_whitespace().collect::<Vec<_>>().join(" ");
            if name.graphemes(true).count() <= LONGEST_NAME {
                commands.push(Command::NameSeat { nth: self.nth, name });
                return Some(Transition::Back);
            }
            self.refusal = format!("A name has at most {LONGEST_NAME} characters.");
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("{}. {NOTE} {}", self.heading(), self.refusal)
    }

    fn heading(&self) -> String {
        format!("Name for {}", labels::couch_seat(self.nth))
    }
}
