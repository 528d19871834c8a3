//! Typing the seed of a level.

use seedcade_shared::{Seed, protocol::Lobby, session::Session};

use super::{
    route::Transition,
    text_form::{FormEvent, TextForm},
};
use crate::ui::Ui;

const NOTE: &str = "The same number always grows the same level.";

pub(super) struct SeedScreen(TextForm);

impl SeedScreen {
    pub(super) fn new(lobby: &Lobby) -> Self {
        Self(TextForm::new(lobby.seed.map(|seed| seed.to_string()).unwrap_or_default()))
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Transition> {
        if let FormEvent::Submitted = self.0.frame(ui, "Choose a seed", NOTE, ["Seed", "Set"])? {
            let seed =
                self.0.draft.parse::<Seed>().map_err(|refusal| self.0.refusal = refusal.message).ok()?;
            let mut wanted = session.lobby()?.clone();
            (wanted.seed, wanted.daily) = (Some(seed), false);
            session.configure(wanted);
        }
        Some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("Choose a seed. {NOTE} {}", self.0.refusal)
    }
}
