//! Typing the seed of a level.

use seedcade_shared::{protocol::Lobby, session::Session};

use super::route::Transition;
use crate::{
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

/// The field takes more digits than any seed has, so that a longer number is refused rather than cut short.
const LONGEST_DRAFT: usize = 32;
const NOTE: &str = "The same number always grows the same level.";

pub(super) struct SeedScreen {
    draft: String,
    refusal: String,
}

impl SeedScreen {
    pub(super) fn new(lobby: &Lobby) -> Self {
        Self { draft: lobby.seed.map(|seed| seed.to_string()).unwrap_or_default(), refusal: String::new() }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Choose a seed");
        let mut form = page.middle(460.0, f32::MAX);
        ui.canvas.paragraph(NOTE, form.cut_top(44.0), Text::BODY.centred());
        let is_submitted = ui.form(form.cut_top(52.0), ["Seed", "Set"], &mut self.draft, LONGEST_DRAFT);
        ui.canvas.paragraph(&self.refusal, form.cut_top(48.0), Text::BODY.color(palette::GOLD).centred());
        match self.draft.parse() {
            Ok(seed) if is_submitted => {
                let mut wanted = session.lobby()?.clone();
                (wanted.seed, wanted.daily) = (Some(seed), false);
                session.configure(wanted);
                return Some(Transition::Back);
            }
            Err(refusal) if is_submitted => self.refusal = refusal.message,
            _ => {}
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("Choose a seed. {NOTE} {}", self.refusal)
    }
}
