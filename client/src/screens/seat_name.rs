//! Naming one of the people who share this device.

use seedcade_shared::labels;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    route::Transition,
    text_form::{FormEvent, TextForm},
};
use crate::{client::Command, ui::Ui};

const LONGEST_NAME: usize = 16;
const NOTE: &str = "Only this device shows it. Leave it empty for the player’s own name.";

pub(super) struct SeatNameScreen {
    nth: usize,
    form: TextForm,
}

impl SeatNameScreen {
    pub(super) fn new(nth: usize, seat_names: &[String]) -> Self {
        Self { nth, form: TextForm::new(seat_names.get(nth).cloned().unwrap_or_default()) }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> Option<Transition> {
        if let FormEvent::Submitted = self.form.frame(ui, &self.heading(), NOTE, ["Name", "Save"])? {
            let name = self.form.draft.split_whitespace().collect::<Vec<_>>().join(" ");
            if name.graphemes(true).count() > LONGEST_NAME {
                self.form.refusal = format!("A name has at most {LONGEST_NAME} characters.");
                return None;
            }
            commands.push(Command::NameSeat { nth: self.nth, name });
        }
        Some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("{}. {NOTE} {}", self.heading(), self.form.refusal)
    }

    fn heading(&self) -> String {
        format!("Name for {}", labels::couch_seat(self.nth))
    }
}
