//! Which keys and buttons do what, for each controller.

use std::{collections::BTreeMap, fmt};

use super::PadButton;
use crate::platform::{Key, Keymap, MAX_PADS};

/// The default keys of each set, for left, right, up, down and fire. None uses Ctrl, because Ctrl+W closes a
/// browser's tab.
const KEY_SETS: [[&[&str]; 5]; 5] = [
    [&["Left"], &["Right"], &["Up"], &["Down"], &["Space", "Right Shift"]],
    [&["A"], &["D"], &["W"], &["S"], &["C"]],
    [&["J"], &["L"], &["I"], &["K"], &["M"]],
    [&["Num 4"], &["Num 6"], &["Num 8"], &["Num 5"], &["Num 0"]],
    [&["F"], &["H"], &["T"], &["G"], &["B"]],
];
const PAD: [&[&str]; 5] = [&["Left"], &["Right"], &["Up", "LT"], &["Down"], &["A", "RT"]];

/// What a player can do in any game. Each game says what it means there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Left,
    Right,
    Up,
    Down,
    Fire,
}

impl Action {
    pub(crate) const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Fire];

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "up", "down", "fire"][self as usize]
    }
}

/// What one person plays with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Controller {
    /// One of the sets of keys that share the keyboard.
    Keys(u8),
    Pad(u8),
    Touch,
}

impl Controller {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..KEY_SETS.len() as u8)
            .map(Self::Keys)
            .chain((0..MAX_PADS as u8).map(Self::Pad))
            .chain([Self::Touch])
    }

    /// Finds this controller's key or button by its name, in any letter case and with or without spaces.
    pub(crate) fn input_named(self, name: &str) -> Option<KeyOrButton> {
        let plain = |name: &str| name.replace([' ', '_'], "").to_lowercase();
        self.sources().find(|source| plain(&source.name()) == plain(name))
    }

    /// Lists every key or button that can be bound on this controller.
    pub(super) fn sources(self) -> impl Iterator<Item = KeyOrButton> {
        let keys = Key::all().map(KeyOrButton::Key).filter(move |_| matches!(self, Self::Keys(_)));
        keys.chain(PadButton::all().map(KeyOrButton::Button).filter(move |_| matches!(self, Self::Pad(_))))
    }

    fn shares_device_with(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Keys(_), Self::Keys(_)))
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys(set) => write!(f, "Keys {}", set + 1),
            Self::Pad(number) => write!(f, "Gamepad {}", number + 1),
            Self::Touch => write!(f, "Touch"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyOrButton {
    Key(Key),
    Button(PadButton),
}

impl KeyOrButton {
    /// The name that the settings file uses.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Key(key) => key.name(),
            Self::Button(button) => button.name().into(),
        }
    }

    /// The name that the player sees, which follows their keyboard's layout.
    pub(crate) fn label(self, keymap: &Keymap) -> String {
        match self {
            Self::Key(key) => keymap.label(key),
            Self::Button(button) => button.label(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Bindings(BTreeMap<(Controller, Action), Vec<KeyOrButton>>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(BTreeMap::new());
        Controller::all().for_each(|controller| bindings.reset(controller));
        bindings
    }
}

impl Bindings {
    pub(crate) fn of(&self, controller: Controller, action: Action) -> &[KeyOrButton] {
        self.0.get(&(controller, action)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn bind(&mut self, controller: Controller, action: Action, source: KeyOrButton) {
        self.0.insert((controller, action), vec![source]);
    }

    pub(crate) fn reset(&mut self, controller: Controller) {
        let defaults = match controller {
            Controller::Keys(set) => KEY_SETS[usize::from(set)],
            Controller::Pad(_) => PAD,
            Controller::Touch => return,
        };
        for (action, names) in Action::ALL.into_iter().zip(defaults) {
            let sources = names.iter().filter_map(|name| controller.input_named(name));
            self.0.insert((controller, action), sources.collect());
        }
    }

    /// Finds a key or button of this binding that is also bound to something else. Returns it with that other
    /// controller and action.
    pub(crate) fn conflict(
        &self,
        controller: Controller,
        action: Action,
    ) -> Option<(KeyOrButton, Controller, Action)> {
        let others = self.0.iter().filter(|(other, _)| **other != (controller, action));
        others.filter(|((other, _), _)| controller.shares_device_with(*other)).find_map(|(other, theirs)| {
            let shared = self.of(controller, action).iter().find(|source| theirs.contains(source))?;
            Some((*shared, other.0, other.1))
        })
    }

    pub(crate) fn iter_mut(
        &mut self,
    ) -> impl Iterator<Item = (&(Controller, Action), &mut Vec<KeyOrButton>)> {
        self.0.iter_mut()
    }
}

/// The device that the player used last, which decides the hints and highlights that are shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keys,
    Mouse,
    Touch,
    Pad(u8),
}

impl Device {
    /// The controller that someone who has just used this device is assumed to play with.
    pub(crate) fn controller(self) -> Controller {
        match self {
            Self::Keys | Self::Mouse => Controller::Keys(0),
            Self::Pad(number) => Controller::Pad(number),
            Self::Touch => Controller::Touch,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{Controller::*, *};
    use crate::platform::keys::tests::{AZERTY, DVORAK, keymap};

    #[test]
    fn the_defaults_are_all_different_keys_on_azerty_and_dvorak_too() {
        let bindings = Bindings::default();
        for keymap in [Keymap::default(), keymap(AZERTY, true), keymap(DVORAK, true)] {
            let codes: HashSet<_> = (bindings.0.values().flatten())
                .filter_map(
                    |source| if let KeyOrButton::Key(key) = source { keymap.code(*key) } else { None },
                )
                .collect();
            assert_eq!(codes.len(), KEY_SETS.as_flattened().concat().len());
        }
        assert!(
            bindings.0.keys().all(|&(controller, action)| bindings.conflict(controller, action).is_none())
        );
        assert_eq!(Action::ALL.map(|action| bindings.of(Pad(4), action).len()), PAD.map(<[_]>::len));
    }

    #[test]
    fn keys_conflict_across_sets_and_buttons_only_on_their_own_pad() {
        let (mut bindings, w) = (Bindings::default(), Keys(0).input_named("w").unwrap());
        bindings.bind(Keys(0), Action::Fire, w);
        assert_eq!(bindings.conflict(Keys(1), Action::Up), Some((w, Keys(0), Action::Fire)));
        bindings.bind(Pad(0), Action::Up, Pad(0).input_named("rt").unwrap());
        assert!(bindings.conflict(Pad(0), Action::Fire).is_some());
        assert!(bindings.conflict(Pad(1), Action::Fire).is_none());
        [Keys(0), Pad(0)].into_iter().for_each(|controller| bindings.reset(controller));
        assert_eq!(bindings, Bindings::default());
    }
}
