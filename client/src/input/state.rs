//! The keys, mouse, fingers and gamepads of one frame.

use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{EventHandler, KeyMods, TouchPhase},
    prelude::{KeyCode, MouseButton, Vec2, simulate_mouse_with_touch, vec2},
};

use super::{
    bindings::{Controller, Device, KeyOrButton},
    pads::Pads,
    pointer::{MOUSE, Pointer},
    touch::TouchControls,
};
use crate::platform::{Keymap, PadReading};

/// This frame's input, in layout units. It is built from events, so a tap between two frames still counts.
#[derive(Default)]
pub(crate) struct Input {
    pub(crate) device: Device,
    pub(crate) pointers: Vec<Pointer>,
    pub(crate) mouse: Vec2,
    pub(crate) typed: String,
    pub(crate) modifiers: KeyMods,
    pub(crate) keymap: Keymap,
    pub(crate) pads: Pads,
    pub(crate) touch: TouchControls,
    /// Whether the player has turned to another window or tab.
    pub(crate) is_unfocused: bool,
    held: Vec<KeyCode>,
    pub(super) pressed: Vec<KeyCode>,
    repeated: Vec<KeyCode>,
    /// Whether the mouse has moved, a gamepad has been pressed or the focus has come back in this frame.
    has_moved: bool,
    density: f32,
    /// Our place in macroquad's list of listeners. Input that has no window, as in a test, has none.
    subscriber: Option<usize>,
    /// What a test has the player do in the next frame.
    #[cfg(test)]
    pub(crate) script: Option<Script>,
}

#[cfg(test)]
type Script = Box<dyn FnOnce(&mut Input)>;

impl Input {
    pub(crate) fn new(device: Device) -> Self {
        simulate_mouse_with_touch(false);
        Self {
            device,
            mouse: Vec2::NEG_ONE,
            subscriber: Some(register_input_subscriber()),
            ..Self::default()
        }
    }

    /// Collects the input since the last frame. `density` is the number of device pixels in a layout unit.
    pub(crate) fn begin_frame(&mut self, density: f32, mut pads: Vec<PadReading>) {
        (self.density, self.has_moved) = (density, false);
        self.pressed.clear();
        self.repeated.clear();
        self.typed.clear();
        self.pointers.retain_mut(|pointer| {
            pointer.pressed = false;
            !pointer.released
        });
        if let Some(subscriber) = self.subscriber {
            repeat_all_miniquad_input(self, subscriber);
        }
        #[cfg(test)]
        if let Some(script) = self.script.take() {
            script(self);
        }
        // Every window can read a gamepad, so one that has no focus must ignore it.
        for pad in pads.iter_mut().filter(|_| self.is_unfocused) {
            *pad = PadReading { id: pad.id, ..PadReading::default() };
        }
        if let Some(number) = self.pads.update(&pads) {
            (self.device, self.has_moved) = (Device::Pad(number), true);
        }
    }

    /// Whether the player is doing anything.
    pub(crate) fn is_in_use(&self) -> bool {
        self.has_moved || !(self.pressed.is_empty() && self.held.is_empty() && self.pointers.is_empty())
    }

    /// Adds a key press that reached the page's text field rather than the canvas.
    pub(crate) fn press(&mut self, key: KeyCode) {
        self.pressed.push(key);
    }

    pub(crate) fn forget(&mut self, key: KeyCode) {
        self.pressed.retain(|&pressed| pressed != key);
    }

    /// A key or button of `controller` that went down this frame and can be bound.
    pub(crate) fn just_pressed(&self, controller: Controller) -> Option<KeyOrButton> {
        controller.sources().find(|&source| self.was_just_pressed(controller, source))
    }

    /// Whether a key or button is down, or was down for a moment since the last frame.
    pub(super) fn is_held(&self, controller: Controller, source: KeyOrButton) -> bool {
        self.was_just_pressed(controller, source)
            || match (controller, source) {
                (_, KeyOrButton::Key(key)) => {
                    self.keymap.code(key).is_some_and(|code| self.held.contains(&code))
                }
                (Controller::Pad(number), KeyOrButton::Button(button)) => {
                    self.pads.get(number).is_some_and(|pad| pad.is_held(button))
                }
                _ => false,
            }
    }

    pub(super) fn was_just_pressed(&self, controller: Controller, source: KeyOrButton) -> bool {
        match (controller, source) {
            (_, KeyOrButton::Key(key)) => self.keymap.code(key).is_some_and(|code| self.was_pressed(code)),
            (Controller::Pad(number), KeyOrButton::Button(button)) => {
                self.pads.get(number).is_some_and(|pad| pad.was_pressed(button))
            }
            _ => false,
        }
    }

    pub(crate) fn was_pressed(&self, key: KeyCode) -> bool {
        self.pressed.contains(&key)
    }

    /// How often `key` was pressed this frame, counting the keyboard's own repeats.
    pub(crate) fn strokes(&self, key: KeyCode) -> usize {
        self.pressed.iter().chain(&self.repeated).filter(|&&other| other == key).count()
    }

    fn point(&mut self, phase: TouchPhase, id: u64, pixel: Vec2) {
        let at = pixel / self.density;
        let is_it = |pointer: &Pointer| pointer.id == id && !pointer.released;
        match phase {
            TouchPhase::Started => {
                self.is_unfocused = false;
                self.pointers.retain(|pointer| !is_it(pointer));
                self.pointers.push(Pointer { id, start: at, at, pressed: true, released: false });
            }
            TouchPhase::Moved | TouchPhase::Ended => {
                if let Some(pointer) = self.pointers.iter_mut().find(|pointer| is_it(pointer)) {
                    pointer.at = at;
                    pointer.released = phase == TouchPhase::Ended;
                }
            }
            TouchPhase::Cancelled => self.pointers.retain(|pointer| !is_it(pointer)),
        }
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        (self.device, self.is_unfocused) = (Device::Keys, false);
        self.modifiers = modifiers;
        if repeat { &mut self.repeated } else { &mut self.pressed }.push(key);
        if !self.held.contains(&key) {
            self.held.push(key);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.held.retain(|&held| held != key);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // Windows reports AltGr, which types characters, as Ctrl and Alt together.
        let shortcut = modifiers.logo || (modifiers.ctrl && !modifiers.alt);
        // macOS reports arrows and function keys as characters from this private range.
        let function_key = ('\u{f700}'..='\u{f8ff}').contains(&character);
        if !(shortcut || function_key || character.is_control()) {
            self.typed.push(character);
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        (self.device, self.has_moved) = (Device::Mouse, true);
        self.mouse = vec2(x, y) / self.density;
        self.point(TouchPhase::Moved, MOUSE, vec2(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point(TouchPhase::Started, MOUSE, vec2(x, y));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point(TouchPhase::Ended, MOUSE, vec2(x, y));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.device = Device::Touch;
        self.point(phase, id, vec2(x, y));
    }

    /// This event also comes when the window loses the focus. No release would arrive after that, so
    /// everything is released now.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.pressed.clear();
        self.pointers.clear();
        self.is_unfocused = true;
    }

    fn window_restored_event(&mut self) {
        (self.is_unfocused, self.has_moved) = (false, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Action, Bindings, Intent};

    fn holds(input: &Input, action: Action) -> bool {
        Intent::of(Controller::Keys(0), input, &Bindings::default()).holds(action)
    }

    #[test]
    fn a_tap_between_two_frames_counts_as_held() {
        let mut input = Input::default();
        input.key_down_event(KeyCode::Space, KeyMods::default(), false);
        input.key_up_event(KeyCode::Space, KeyMods::default());
        assert!(holds(&input, Action::Fire));
    }

    #[test]
    fn touches_are_in_layout_units_and_losing_focus_releases_everything() {
        let mut input = Input { density: 3.0, ..Input::default() };
        input.touch_event(TouchPhase::Started, 7, 300.0, 90.0);
        input.key_down_event(KeyCode::Up, KeyMods::default(), false);
        assert_eq!(input.pointers[0].at, vec2(100.0, 30.0));
        input.window_minimized_event();
        assert!(input.pointers.is_empty() && !holds(&input, Action::Up));
    }
}
