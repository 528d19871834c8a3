//! Working the menus without pointing: by keys, gamepad and screen reader.

use macroquad::prelude::{KeyCode, Vec2};

use super::{
    Ui,
    focus::{self, Claim},
};
use crate::{
    audio::chimes,
    input::PadButton,
    platform::{FieldKey, PageEvent, Role},
};

/// In the order of [`PadButton::ARROWS`].
const ARROW_KEYS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right];

impl Ui {
    /// Leaves moving the focus to Tab and gamepads, on a screen that has its own use for the arrow keys.
    pub(crate) fn take_arrows(&mut self) {
        self.arrows_are_taken = true;
    }

    /// Keeps all gamepads but this one, if any, from working the menus.
    pub(crate) fn heed_only(&mut self, pad: Option<u8>) {
        self.heeded_pads[1] = pad.map_or(0, |number| 1 << number);
    }

    /// Esc, or B on a gamepad.
    pub(crate) fn escaped(&self) -> bool {
        !self.locked && (self.input.was_pressed(KeyCode::Escape) || self.pad_commands(PadButton::BACK))
    }

    /// Esc, or Start on any gamepad: what no player can have bound to play.
    pub(crate) fn interrupted(&self) -> bool {
        let has_start = self.input.pads.starter().is_some();
        !self.locked && (self.input.was_pressed(KeyCode::Escape) || has_start)
    }

    pub(super) fn handle_page_event(&mut self, event: PageEvent) {
        match event {
            PageEvent::Activated(index) => {
                if let Some(widget) = self.widgets.get(index) {
                    self.focus = Some(widget.id);
                    self.activated = matches!(widget.role, Role::Button { .. }).then_some(widget.id);
                }
            }
            PageEvent::Edited(text) => self.edited = Some(text),
            PageEvent::Key(key) => self.input.press(match key {
                FieldKey::Enter => KeyCode::Enter,
                FieldKey::Escape => KeyCode::Escape,
                FieldKey::Tab => KeyCode::Tab,
                FieldKey::ArrowUp => KeyCode::Up,
                FieldKey::ArrowDown => KeyCode::Down,
            }),
        }
    }

    /// Moves the focus among the controls of the last frame, which are what the player saw.
    pub(super) fn navigate(&mut self) {
        let find = |id| self.widgets.iter().position(|widget| Some(widget.id) == id);
        let (kept, regained) = (find(self.focus), find(self.lost_focus));
        if kept.is_none() && (regained.is_some() || self.lost_focus.is_none()) {
            self.lost_focus = self.focus.filter(|_| regained.is_none());
        }
        let (Self { widgets, input, .. }, focused) = (&*self, kept.or(regained));
        let claimant = |claim| widgets.iter().position(|widget| widget.claim == claim);
        let default = claimant(Claim::First).or(claimant(Claim::Fallback));
        // With no default, as in a match, only Tab brings the focus: arrows may be steering.
        let is_summoned = !widgets.is_empty() && input.was_pressed(KeyCode::Tab);
        let Some(from) = focused.or(default).or(is_summoned.then(|| widgets.len() - 1)) else { return };
        let mut index = from;
        for direction in self.arrows() {
            let rects = widgets.iter().map(|widget| widget.rect);
            index = focus::neighbour(widgets[index].rect, direction, rects).unwrap_or(index);
        }
        if input.was_pressed(KeyCode::Tab) {
            index = (index + if input.modifiers.shift { widgets.len() - 1 } else { 1 }) % widgets.len();
        }
        let has_enter = input.was_pressed(KeyCode::Enter) || input.was_pressed(KeyCode::KpEnter);
        self.focus = Some(widgets[index].id);
        if has_enter || self.pad_commands(PadButton::CONFIRM) {
            self.activated = self.focus;
        }
        if index != from {
            self.audio.play(chimes::MOVE);
        }
    }

    /// Repeats are left out, or an arrow still held from a match would wander off.
    fn arrows(&self) -> impl Iterator<Item = Vec2> {
        ARROW_KEYS.into_iter().zip(PadButton::ARROWS).filter_map(|(key, (button, direction))| {
            (self.input.was_pressed(key) && !self.arrows_are_taken || self.pad_commands(button))
                .then_some(direction)
        })
    }

    fn pad_commands(&self, button: PadButton) -> bool {
        self.input
            .pads
            .all()
            .any(|(number, pad)| self.heeded_pads[0] >> number & 1 == 1 && pad.commands(button))
    }
}
