//! Names keys by their place on the keyboard, so that W, A, S and D keep their shape on any layout.

use std::collections::BTreeMap;

use macroquad::prelude::KeyCode::{self, *};

/// Each key that types a character: what it types on a US keyboard, and its code in a browser.
#[rustfmt::skip]
const PRINTING: [(KeyCode, char, &str); 46] = [
    (Key1, '1', "Digit1"), (Key2, '2', "Digit2"), (Key3, '3', "Digit3"), (Key4, '4', "Digit4"),
    (Key5, '5', "Digit5"), (Key6, '6', "Digit6"), (Key7, '7', "Digit7"), (Key8, '8', "Digit8"),
    (Key9, '9', "Digit9"), (Key0, '0', "Digit0"), (Minus, '-', "Minus"), (Equal, '=', "Equal"),
    (Q, 'q', "KeyQ"), (W, 'w', "KeyW"), (E, 'e', "KeyE"), (R, 'r', "KeyR"), (T, 't', "KeyT"), (Y, 'y', "KeyY"),
    (U, 'u', "KeyU"), (I, 'i', "KeyI"), (O, 'o', "KeyO"), (P, 'p', "KeyP"),
    (LeftBracket, '[', "BracketLeft"), (RightBracket, ']', "BracketRight"),
    (A, 'a', "KeyA"), (S, 's', "KeyS"), (D, 'd', "KeyD"), (F, 'f', "KeyF"), (G, 'g', "KeyG"), (H, 'h', "KeyH"),
    (J, 'j', "KeyJ"), (K, 'k', "KeyK"), (L, 'l', "KeyL"), (Semicolon, ';', "Semicolon"), (Apostrophe, '\'', "Quote"),
    (Backslash, '\\', "Backslash"),
    (Z, 'z', "KeyZ"), (X, 'x', "KeyX"), (C, 'c', "KeyC"), (V, 'v', "KeyV"), (B, 'b', "KeyB"), (N, 'n', "KeyN"),
    (M, 'm', "KeyM"), (Comma, ',', "Comma"), (Period, '.', "Period"), (Slash, '/', "Slash"),
];

/// The other keys that can be bound, with their names. Esc, Enter and Tab are kept for the menus.
#[rustfmt::skip]
const NAMED: [(KeyCode, &str); 34] = [
    (Left, "Left"), (Right, "Right"), (Up, "Up"), (Down, "Down"), (Space, "Space"), (Backspace, "Backspace"),
    (LeftShift, "Left Shift"), (RightShift, "Right Shift"), (LeftControl, "Left Ctrl"), (RightControl, "Right Ctrl"),
    (LeftAlt, "Left Alt"), (RightAlt, "Right Alt"), (Menu, "Menu"),
    (Insert, "Insert"), (Delete, "Delete"), (Home, "Home"), (End, "End"), (PageUp, "Page Up"), (PageDown, "Page Down"),
    (Kp0, "Num 0"), (Kp1, "Num 1"), (Kp2, "Num 2"), (Kp3, "Num 3"), (Kp4, "Num 4"), (Kp5, "Num 5"), (Kp6, "Num 6"),
    (Kp7, "Num 7"), (Kp8, "Num 8"), (Kp9, "Num 9"), (KpDecimal, "Num ."), (KpDivide, "Num /"),
    (KpMultiply, "Num *"), (KpSubtract, "Num -"), (KpAdd, "Num +"),
];

/// A key that can be bound, known by what a US keyboard has in its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key(KeyCode);

impl Key {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        PRINTING.iter().map(|key| key.0).chain(NAMED.iter().map(|key| key.0)).map(Self)
    }

    /// The name that the settings file uses.
    pub(crate) fn name(self) -> String {
        let named = NAMED.iter().find(|key| key.0 == self.0).map(|key| key.1.into());
        named.or(self.printing().map(|(_, us, _)| us.to_ascii_uppercase().into())).unwrap_or_default()
    }

    fn printing(self) -> Option<(KeyCode, char, &'static str)> {
        PRINTING.into_iter().find(|key| key.0 == self.0)
    }
}

/// The keyboard's layout, as far as it is known.
#[derive(Debug, Clone, Default)]
pub(crate) struct Keymap {
    /// The character that each key types, by the browser's code for that key.
    pub(crate) characters: BTreeMap<String, char>,
    /// Whether key events name the character rather than the place, as they do under X11.
    pub(crate) events_follow_layout: bool,
}

impl Keymap {
    /// What is printed on a key.
    pub(crate) fn label(&self, key: Key) -> String {
        match (key.0, self.character(key)) {
            (_, Some(character)) => character.to_uppercase().collect(),
            (Left, _) => "←".into(),
            (Right, _) => "→".into(),
            (Up, _) => "↑".into(),
            (Down, _) => "↓".into(),
            _ => key.name(),
        }
    }

    /// Returns the code that a key's events carry, or `None` if they cannot tell it from other keys.
    pub(crate) fn code(&self, key: Key) -> Option<KeyCode> {
        match self.character(key).filter(|_| self.events_follow_layout) {
            Some(character) => PRINTING.iter().find(|key| key.1 == character).map(|key| key.0),
            None => Some(key.0),
        }
    }

    fn character(&self, key: Key) -> Option<char> {
        self.characters.get(key.printing()?.2).copied()
    }
}

/// The browser's code for each key that types a character, with its number under X11.
#[cfg(any(test, target_os = "linux"))]
pub(crate) fn x11_places() -> impl Iterator<Item = (&'static str, u8)> {
    PRINTING.iter().map(|key| key.2).zip((10..=21).chain(24..=35).chain(38..=48).chain(51..=61))
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) const AZERTY: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù*wxcvbn,;:!";
    pub(crate) const DVORAK: &str = "1234567890[]',.pyfgcrl/=aoeuidhtns-\\;qjkxbmwvz";

    pub(crate) fn keymap(layout: &str, events_follow_layout: bool) -> Keymap {
        assert_eq!(layout.chars().count(), x11_places().count());
        let characters = x11_places().map(|(code, _)| code.to_owned()).zip(layout.chars()).collect();
        Keymap { characters, events_follow_layout }
    }

    #[test]
    fn a_key_is_labelled_as_the_layout_has_it_and_found_however_events_name_it() {
        let (page, x11) = (keymap(AZERTY, false), keymap(AZERTY, true));
        assert_eq!(
            [page.label(Key(W)), Keymap::default().label(Key(W)), x11.label(Key(Up))],
            ["Z", "W", "↑"]
        );
        assert_eq!([page.code(Key(W)), x11.code(Key(W)), x11.code(Key(Key2))], [Some(W), Some(Z), None]);
    }
}
