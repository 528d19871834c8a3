//! A screen that asks for one line of text.

use crate::{
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

/// The field takes more than any answer may have, so that a long one is refused rather than cut short.
const LONGEST_DRAFT: usize = 64;

pub(super) enum FormEvent {
    Submitted,
    WentBack,
}

#[derive(Default)]
pub(super) struct TextForm {
    pub(super) draft: String,
    /// Why the last answer was refused.
    pub(super) refusal: String,
}

impl TextForm {
    pub(super) fn new(draft: String) -> Self {
        Self { draft, refusal: String::new() }
    }

    /// `labels` are those of the field and of its button.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        note: &str,
        labels: [&str; 2],
    ) -> Option<FormEvent> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, heading);
        // The form is near the top, where a phone's keyboard does not cover it.
        let mut form = page.middle(460.0, f32::MAX);
        ui.canvas.paragraph(note, form.cut_top(44.0), Text::BODY.centred());
        let is_submitted = ui.form(form.cut_top(52.0), labels, &mut self.draft, LONGEST_DRAFT);
        ui.canvas.paragraph(&self.refusal, form.cut_top(66.0), Text::BODY.color(palette::GOLD).centred());
        went_back.then_some(FormEvent::WentBack).or(is_submitted.then_some(FormEvent::Submitted))
    }
}
