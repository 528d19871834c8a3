//! Things in a game that can be pressed, and that the game draws itself.

use macroquad::prelude::{KeyCode, Rect};

use super::{
    Interaction, Ui,
    focus::{FocusPriority, Widget},
};
use crate::{
    input::{Controller, Intent, PadButton, Pointer},
    platform::ControlRole,
};

impl Ui {
    /// Makes `rect` work as a button does, and by Space too, but draws nothing. It counts as a new control when
    /// what is `spoken` changes.
    #[track_caller]
    pub(crate) fn hotspot(&mut self, rect: Rect, spoken: &str, priority: FocusPriority) -> Interaction {
        let (id, role) = (self.next_id(), ControlRole::Button { enabled: true, chosen: None });
        let interaction =
            self.register_with_meaning(Widget { id, rect, label: spoken.into(), role, priority }, spoken);
        let has_space = self.focus.current == Some(id) && self.has_space_for(id);
        Interaction { clicked: interaction.clicked || has_space, ..interaction }
    }

    /// The intent of whoever holds the device, for a game of turns. It is empty while a dialog covers the
    /// game. Fingers press buttons in such a game, so the touch stick and trigger have no part in it.
    pub(crate) fn intent(&self) -> Intent {
        let controllers = Controller::all().filter(|&it| !self.locked && it != Controller::Touch);
        Intent::of_any(controllers, &self.input, &self.settings.bindings)
    }

    /// A finger or the mouse that came down within `area`, and on no control.
    pub(crate) fn drag(&self, area: Rect) -> Option<Pointer> {
        let is_free = |at| area.contains(at) && !self.widgets.iter().any(|widget| widget.rect.contains(at));
        self.input.pointers.iter().copied().find(|pointer| !self.locked && is_free(pointer.start))
    }

    /// Whether the player asked for a game's own menu, by Enter while no control has the focus or by X on a
    /// gamepad.
    pub(crate) fn wants_menu(&self) -> bool {
        let has_key = self.activated.is_none() && self.input.was_pressed(KeyCode::Enter);
        !self.locked && (has_key || self.input.pads.all().any(|(_, pad)| pad.was_pressed(PadButton::MORE)))
    }

    /// Consumes a press of Esc, so that it closes a game's own menu and does not also pause the match.
    pub(crate) fn take_escape(&mut self) -> bool {
        let has_escaped = self.escaped();
        if has_escaped {
            self.input.forget(KeyCode::Escape);
        }
        has_escaped
    }

    /// Whether the player has just tapped or pressed a confirming key, on a control or not.
    pub(crate) fn was_tapped_anywhere(&self) -> bool {
        let has_key = [KeyCode::Space, KeyCode::Enter].into_iter().any(|key| self.input.was_pressed(key));
        let has_button = self.input.pads.all().any(|(_, pad)| pad.was_pressed(PadButton::CONFIRM));
        !self.locked && (has_key || has_button || self.input.pointers.iter().any(|pointer| pointer.pressed))
    }
}
