//! The names of the keys that the player has bound, for hints and help.

use super::context::Ui;
use crate::input::{Action, Controller};

impl Ui {
    /// Names the keys or buttons for an action, such as "Space or Right Shift".
    pub(crate) fn binding(&self, controller: Controller, action: Action) -> String {
        let sources = self.settings.bindings.of(controller, action);
        let labels: Vec<_> = sources.iter().map(|source| source.label(&self.input.keymap)).collect();
        if labels.is_empty() { "nothing".into() } else { labels.join(" or ") }
    }

    /// Names only the first key or button for an action.
    pub(crate) fn main_binding(&self, controller: Controller, action: Action) -> String {
        let first = self.settings.bindings.of(controller, action).first().copied();
        first.map_or("nothing".into(), |source| source.label(&self.input.keymap))
    }

    /// The sides of the thumb that steers and of the thumb that fires.
    pub(crate) fn thumb_sides(&self) -> [&'static str; 2] {
        if self.settings.swaps_thumbs { ["right", "left"] } else { ["left", "right"] }
    }

    /// Names the first key or button for each of [`Action::ALL`].
    pub(crate) fn main_bindings(&self, controller: Controller) -> [String; Action::ALL.len()] {
        Action::ALL.map(|action| self.main_binding(controller, action))
    }
}
