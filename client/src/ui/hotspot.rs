//! Things in a game that can be pressed, and that the game draws itself.

use macroquad::prelude::{KeyCode, Rect};

use super::{Touching, Ui, Widget, focus::Claim};
use crate::{input::PadButton, platform::Role};

impl Ui {
    /// It works by every means that a button does, and by Space. The first that `is_likely` gets the focus.
    #[track_caller]
    pub(crate) fn hotspot(&mut self, rect: Rect, spoken: &str, is_likely: bool) -> Touching {
        let (id, role) = (self.next_id(), Role::Button { enabled: true, chosen: None });
        let claim = if is_likely { Claim::First } else { Claim::None };
        let touching = self.register(Widget { id, rect, label: spoken.into(), role, claim });
        let has_space = !self.locked && self.focus == Some(id) && self.input.was_pressed(KeyCode::Space);
        Touching { clicked: touching.clicked || has_space, ..touching }
    }

    /// Whether the player has just tapped or confirmed, wherever and at whatever.
    pub(crate) fn was_tapped(&self) -> bool {
        let has_key = [KeyCode::Space, KeyCode::Enter].into_iter().any(|key| self.input.was_pressed(key));
        let has_button = self.input.pads.all().any(|(_, pad)| pad.was_pressed(PadButton::CONFIRM));
        !self.locked && (has_key || has_button || self.input.pointers.iter().any(|pointer| pointer.pressed))
    }
}
